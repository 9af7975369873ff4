//! The images of `assets/`, embedded in the binary.

use std::path::Path;

/// The PNG file that a `builtin:NAME` path stands for.
pub fn builtin_image(path: &Path) -> Option<&'static [u8]> {
    match path.to_str()?.strip_prefix("builtin:")? {
        "tiles.png" => Some(include_bytes!("../../assets/tiles.png")),
        "sprites.png" => Some(include_bytes!("../../assets/sprites.png")),
        _ => None,
    }
}
