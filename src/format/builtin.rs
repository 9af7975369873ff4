//! The images of `assets/`, embedded in the binary.

use std::path::Path;

use super::error::InFile;
use super::files::write_if_changed;
use super::{Result, limits, paths};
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
            if outcome.is_ok() {
                outcome = if path.exists() { add_new_rows(path, bytes) } else { write_if_changed(path, bytes) };
            }
        }
    });
    outcome.map(|()| level)
}

/// A copy that is there may have been painted over, and so keeps its pixels. One from a release with fewer tiles gains the rest.
fn add_new_rows(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut whole = image::load_from_memory(bytes).in_file(path)?.into_rgba8();
    if !limits::image_size(path).is_ok_and(|size| size.x == whole.width() && size.y < whole.height()) {
        return Ok(());
    }
    image::imageops::replace(&mut whole, &image::open(path).in_file(path)?.into_rgba8(), 0, 0);
    let mut png = std::io::Cursor::new(Vec::new());
    whole.write_to(&mut png, image::ImageFormat::Png).in_file(path)?;
    write_if_changed(path, png.get_ref())
}
