//! Tiled cuts a sheet by the size of its image, whatever `columns` says. Where that would give tiles other ids, the
//! map gets a copy of the image that Tiled cuts as we do. Renumbering would break rules and code that know the ids,
//! and could not reach a tile that is cut short.

use std::path::Path;
use std::sync::Arc;

use glam::UVec2;

use crate::format::error::InFile;
use crate::format::files::write_if_changed;
use crate::format::limits::{self, MOST_IMAGE_PIXELS, MOST_IMAGE_SIDE};
use crate::format::{Result, paths};
use crate::level::{ImageRef, Level, Tileset};

/// Writes the copies beside `map`, points the level's tilesets at them, and returns a warning for each.
pub fn recut(level: &mut Level, map: &Path) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for tileset in &mut level.tilesets {
        let Some(image) = &tileset.image else { continue };
        let found = limits::image_size(&image.path).ok();
        let Some(size) = size_for_tiled(tileset, found.unwrap_or(image.size)) else { continue };
        let fault =
            format!("Tiled would cut {} into other tiles than tileset {:?} has", image.path.display(), tileset.name);
        match found.and_then(|_| resized(&image.path, size)) {
            None => warnings.push(format!("{fault}; make the image {} by {} px", size.x, size.y)),
            Some(pixels) => {
                let copy = write_copy(image, &pixels, map)?;
                let name = paths::file_name(&copy.path);
                warnings.push(format!("{fault}, so the map uses {name}, a copy of {} by {} px", size.x, size.y));
                Arc::make_mut(tileset).image = Some(copy);
            }
        }
    }
    Ok(warnings)
}

/// The size that an image must have for Tiled to find the tileset's tiles in it, unless `size` will do.
fn size_for_tiled(tileset: &Tileset, size: UVec2) -> Option<UVec2> {
    let Tileset { tile_size, margin, spacing, columns, count, .. } = *tileset;
    if columns == 0 || size.min_element() == 0 || tile_size.min_element() == 0 {
        return None;
    }
    let step = tile_size.saturating_add(UVec2::splat(spacing));
    // Rows past the bottom of the image have no art to lose.
    let rows = count.div_ceil(columns).min(size.y.saturating_sub(margin).div_ceil(step.y));
    let counted = Tileset::tiles_in(size, tile_size, margin, spacing);
    if counted.x == columns && counted.y >= rows {
        return None;
    }
    let tiles = UVec2::new(columns, rows.max(counted.y).max(1)).saturating_mul(step) - spacing;
    // Phaser wants a margin on the far sides too, and Tiled would find another tile in a wide one.
    let far_margin = UVec2::splat(margin).min(step - 1);
    Some(tiles.saturating_add(far_margin).saturating_add(UVec2::splat(margin)))
}

/// The image, cropped or padded with nothing; `None` if it cannot be read or would be too large.
fn resized(path: &Path, size: UVec2) -> Option<image::RgbaImage> {
    if size.max_element() > MOST_IMAGE_SIDE || size.as_u64vec2().element_product() > MOST_IMAGE_PIXELS {
        return None;
    }
    let original = image::ImageReader::open(path).ok()?.with_guessed_format().ok()?.decode().ok()?;
    let mut pixels = image::RgbaImage::new(size.x, size.y);
    image::imageops::replace(&mut pixels, &original.into_rgba8(), 0, 0);
    Some(pixels)
}

fn write_copy(image: &ImageRef, pixels: &image::RgbaImage, map: &Path) -> Result<ImageRef> {
    let size = UVec2::from(pixels.dimensions());
    // Images in different folders may share a name, and maps in one folder share their copies.
    let mut origin = flate2::Crc::new();
    origin.update(format!("{} {size}", paths::relative(&image.path, map)).as_bytes());
    let path = paths::resolve(format!("snagless-{}-{:08x}.png", paths::stem(&image.path), origin.sum()), map);
    let mut png = std::io::Cursor::new(Vec::new());
    pixels.write_to(&mut png, image::ImageFormat::Png).in_file(&path)?;
    write_if_changed(&path, png.get_ref())?;
    Ok(ImageRef { path, size, key: image.key })
}
