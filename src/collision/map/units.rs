use glam::DVec2;

use crate::collision::Platform;
use crate::geometry::Rect;

pub type Points = Vec<[f64; 2]>;

/// How a map's coordinates relate to the level's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    pub pixels_per_unit: f64,
    pub y_up: bool,
}

impl Units {
    pub const PIXELS: Self = Self { pixels_per_unit: 1.0, y_up: false };

    fn scale(self) -> DVec2 {
        DVec2::new(1.0, if self.y_up { -1.0 } else { 1.0 }) * self.pixels_per_unit
    }

    pub fn point_from_pixels(self, point: DVec2) -> [f64; 2] {
        (point / self.scale() + 0.0).into()
    }

    pub fn point_to_pixels(self, point: [f64; 2]) -> DVec2 {
        DVec2::from(point) * self.scale()
    }

    pub fn rect_from_pixels(self, rect: Rect) -> Rect {
        let corner = DVec2::new(rect.x, if self.y_up { rect.y + rect.h } else { rect.y });
        Rect::new(self.point_from_pixels(corner).into(), rect.size() / self.pixels_per_unit)
    }

    pub fn rect_to_pixels(self, rect: Rect) -> Rect {
        let corner = [rect.x, if self.y_up { rect.y + rect.h } else { rect.y }];
        Rect::new(self.point_to_pixels(corner), rect.size() * self.pixels_per_unit)
    }

    pub fn points_from_pixels(self, points: &[DVec2]) -> Points {
        self.wound(points.iter().map(|&point| self.point_from_pixels(point)))
    }

    pub fn points_to_pixels(self, points: &[[f64; 2]]) -> Vec<DVec2> {
        self.wound(points.iter().map(|&point| self.point_to_pixels(point)))
    }

    pub fn platform_from_pixels(self, platform: &Platform) -> Platform {
        let Rect { x, y, w, h } = self.rect_from_pixels(platform.home());
        let path = platform.path.iter().map(|&offset| self.point_from_pixels(offset.into())).collect();
        Platform { x, y, w, h, path, speed: platform.speed / self.pixels_per_unit, ..*platform }
    }

    pub fn platform_to_pixels(self, platform: &Platform) -> Platform {
        let Rect { x, y, w, h } = self.rect_to_pixels(platform.home());
        let path = platform.path.iter().map(|&offset| self.point_to_pixels(offset).into()).collect();
        Platform { x, y, w, h, path, speed: platform.speed * self.pixels_per_unit, ..*platform }
    }

    fn wound<T>(self, points: impl DoubleEndedIterator<Item = T>) -> Vec<T> {
        if self.y_up { points.rev().collect() } else { points.collect() }
    }
}
