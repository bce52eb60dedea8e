//! Facts about a module's code, which the sanitizer and the generator both go by.

mod code_types;
mod screen;
mod storage;
mod target;

pub use code_types::CodeTypes;
pub use screen::screen;
pub use storage::Storage;
pub use target::{Target, address_space, adopt};
