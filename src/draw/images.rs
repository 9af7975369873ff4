//! Decoded images, loaded when first drawn.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;
use image::{ImageReader, RgbaImage};

use crate::format::builtin_image;
use crate::format::limits::{self, UnusableImage};
use crate::geometry::Rect;
use crate::level::{Colour, ImageRef};

/// Pixels in reading order, as premultiplied sRGBA.
#[derive(Debug)]
pub struct Bitmap {
    pub size: UVec2,
    pub pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    pub fn bounds(&self) -> Rect {
        Rect::new(glam::DVec2::ZERO, self.size.as_dvec2())
    }

    /// Clamped to its edges.
    pub fn pixel(&self, at: UVec2) -> [u8; 4] {
        let at = at.min(self.size - 1);
        self.pixels[at.y as usize * self.size.x as usize + at.x as usize]
    }

    /// The mean of an even sample of a region.
    pub fn average(&self, region: Rect) -> [u8; 4] {
        const SIDE: u32 = 8;
        let mut sum = [0; 4];
        for sample in (0..SIDE * SIDE).map(|i| UVec2::new(i % SIDE, i / SIDE).as_dvec2()) {
            let pixel = self.pixel((region.min() + region.size() * (sample + 0.5) / f64::from(SIDE)).as_uvec2());
            sum = std::array::from_fn(|i| sum[i] + u32::from(pixel[i]));
        }
        sum.map(|channel| (channel / (SIDE * SIDE)) as u8)
    }
}

/// Each image by its path and colour key. One that cannot be read is remembered as missing.
#[derive(Debug, Default)]
pub struct Images {
    loaded: HashMap<PathBuf, HashMap<Option<Colour>, Option<Arc<Bitmap>>>>,
}

impl Images {
    pub fn get(&mut self, image: &ImageRef) -> Option<Arc<Bitmap>> {
        if let Some(known) = self.loaded.get(&image.path).and_then(|by_key| by_key.get(&image.key)) {
            return known.clone();
        }
        let bitmap = decode(&image.path).ok().filter(|pixels| !pixels.is_empty()).map(|pixels| {
            let keyed = |pixel: [u8; 4]| image.key.is_some_and(|key| key.0[..3] == pixel[..3]);
            let convert =
                |pixel: &image::Rgba<u8>| if keyed(pixel.0) { [0; 4] } else { Colour(pixel.0).premultiplied() };
            Arc::new(Bitmap { size: pixels.dimensions().into(), pixels: pixels.pixels().map(convert).collect() })
        });
        self.loaded.entry(image.path.clone()).or_default().insert(image.key, bitmap.clone());
        bitmap
    }

    pub(super) fn forget(&mut self, path: &Path) {
        self.loaded.remove(path);
    }
}

fn decode(path: &Path) -> Result<RgbaImage, UnusableImage> {
    let read = || ImageReader::open(path)?.with_guessed_format()?.decode();
    let decoded = match builtin_image(path) {
        Some(bytes) => image::load_from_memory(bytes),
        None => limits::image_size(path).map(|_| read())?,
    };
    Ok(decoded?.into_rgba8())
}

/// The size of an image that can be drawn, or why it cannot.
pub fn image_size(path: &Path) -> Result<UVec2, UnusableImage> {
    decode(path).map(|pixels| pixels.dimensions().into())
}
