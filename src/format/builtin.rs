//! The images of `assets/`, embedded in the binary.

use std::path::Path;

use super::files::write_if_changed;
use super::{Result, paths};
use crate::level::Level;

/// The PNG file that a `builtin:NAME` path stands for.
pub fn builtin_image(path: &Path) -> Option<&'static [u8]> {
    match path.to_str()?.strip_prefix("builtin:")? {
        "tiles.png" => Some(include_bytes!("../../assets/tiles.png")),
        "sprites.png" => Some(include_bytes!("../../assets/sprites.png")),
        _ => None,
    }
}

/// The level with its built-in images written out beside `file`, for programs that do not have them.
pub(super) fn unpacked(level: &Level, file: &Path) -> Result<Level> {
    let mut level = level.clone();
    let mut outcome = Ok(());
    paths::for_each(&mut level, |path| {
        if let Some(bytes) = builtin_image(path) {
            *path = paths::resolve(path.to_string_lossy().replace("builtin:", "snagless-"), file);
            // One that is there may have been painted over.
            if outcome.is_ok() && !path.exists() {
                outcome = write_if_changed(path, bytes);
            }
        }
    });
    outcome.map(|()| level)
}
