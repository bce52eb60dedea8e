//! Faults that show only when a program is linked or run, found before that.
//!
//! ```
//! use disan::diagnostics::Level;
//! use disan::hazards::{Checker, Split};
//!
//! let mut checker = Checker::new(Split::PerSource);
//! let checked = checker.add("libc.so".as_ref(), std::io::Cursor::new("GROUP ( libc.so.6 )"));
//! assert_eq!(checked.messages[0].level, Level::Note);
//! assert!(checker.finish().is_empty());
//! ```

mod checker;
mod ctors;
mod device_global;
mod device_program;
mod message;
mod weak_kernels;

pub use checker::{Checked, Checker};
pub use device_global::Split;
pub use message::Message;
