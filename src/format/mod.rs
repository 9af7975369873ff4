//! Reading and writing levels: our RON, Tiled, LDtk and CSV.

mod builtin;
pub use builtin::builtin_image;
