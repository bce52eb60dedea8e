//! What becomes of every type, list, constant and global. It is decided once, and both back ends only encode it.

mod decided;
mod limits;
mod shapes;
mod sources;
mod walk;

pub use decided::{Catalog, Content};
pub use limits::{Constant, MAX_LIST, MAX_STRING, MAX_WORDS, shortened};
pub use shapes::{CompositeKind, Enumeration, Member, Shape, composite_kind};
pub use sources::language_code;
