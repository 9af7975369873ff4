//! A picture as a list of shapes. Places are in world pixels; line widths and text sizes are in screen points.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::Bitmap;
use crate::geometry::Rect;
use crate::level::Colour;

const CIRCLE_SIDES: usize = 48;
/// Screen points from the start of one dash to the next.
const DASH: f64 = 8.0;

/// Four corners with hard edges, so that neighbours join without a hairline.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    pub corners: [DVec2; 4],
    /// The part of the image that it shows, in pixels: the first corner gets `source[0]` and the third `source[1]`.
    pub source: [Vec2; 2],
    pub tint: Colour,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub at: DVec2,
    /// Which point of the text is put there, from (0, 0) for its top left to (1, 1).
    pub anchor: Vec2,
    pub text: String,
    pub size: f32,
    pub colour: Colour,
    /// Whether it has a dark plate behind it.
    pub plate: bool,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// Plain colour where there is no image.
    Quads {
        image: Option<Arc<Bitmap>>,
        quads: Vec<Quad>,
    },
    /// Convex.
    Fill {
        points: Vec<DVec2>,
        colour: Colour,
    },
    Line {
        points: Vec<DVec2>,
        closed: bool,
        width: f32,
        colour: Colour,
    },
    Label(Label),
}

/// What is to be drawn of one area at one zoom, bottom first.
#[derive(Clone, Debug)]
pub struct Scene {
    pub area: Rect,
    /// Screen points for each world pixel.
    pub zoom: f64,
    pub shapes: Vec<Shape>,
}

impl Scene {
    pub fn new(area: Rect, zoom: f64) -> Self {
        Self { area, zoom, shapes: Vec::new() }
    }

    /// A length on screen, in world pixels.
    pub fn points(&self, length: f64) -> f64 {
        length / self.zoom
    }

    /// Whether something within a marker's reach of `bounds` could be seen.
    pub fn shows(&self, bounds: Rect) -> bool {
        self.area.grown(self.points(16.0)).touches(&bounds)
    }

    pub fn quad(&mut self, image: Option<&Arc<Bitmap>>, quad: Quad) {
        match self.shapes.last_mut() {
            Some(Shape::Quads { image: last, quads }) if last.as_ref().map(Arc::as_ptr) == image.map(Arc::as_ptr) => {
                quads.push(quad);
            }
            _ => self.shapes.push(Shape::Quads { image: image.cloned(), quads: vec![quad] }),
        }
    }

    pub fn patch(&mut self, corners: [DVec2; 4], tint: Colour) {
        self.quad(None, Quad { corners, source: [Vec2::ZERO; 2], tint });
    }

    pub fn rect(&mut self, rect: Rect, colour: Colour) {
        // Cut down, because a rectangle many screens wide loses precision in the painter's f32.
        if let Some(seen) = rect.intersection(&self.area.grown(self.points(2.0))) {
            self.patch(seen.corners(), colour);
        }
    }

    pub fn image(&mut self, image: &Arc<Bitmap>, corners: [DVec2; 4], source: Rect, tint: Colour) {
        self.quad(Some(image), Quad { corners, source: [source.min().as_vec2(), source.max().as_vec2()], tint });
    }

    pub fn fill(&mut self, points: impl Into<Vec<DVec2>>, colour: Colour) {
        self.shapes.push(Shape::Fill { points: points.into(), colour });
    }

    pub fn line(&mut self, points: impl Into<Vec<DVec2>>, width: f32, colour: Colour) {
        self.shapes.push(Shape::Line { points: points.into(), closed: false, width, colour });
    }

    pub fn outline(&mut self, points: impl Into<Vec<DVec2>>, width: f32, colour: Colour) {
        self.shapes.push(Shape::Line { points: points.into(), closed: true, width, colour });
    }

    /// A straight line that is cheap enough to draw by the thousand.
    pub fn bar(&mut self, a: DVec2, b: DVec2, width: f64, colour: Colour) {
        if a.x == b.x || a.y == b.y {
            let room = self.area.grown(self.points(width + 2.0));
            let a = room.nearest_to(a);
            let b = room.nearest_to(b);
            let side = (b - a).normalize_or_zero().perp() * self.points(width / 2.0);
            self.patch([a - side, b - side, b + side, a + side], colour);
        } else {
            self.line([a, b], width as f32, colour);
        }
    }

    pub fn dashes(&mut self, a: DVec2, b: DVec2, width: f64, colour: Colour) {
        let along = (b - a).normalize_or_zero();
        let dash = self.points(DASH);
        // Only the stretch that can be seen, however long the line is.
        let middle = (self.area.centre() - a).dot(along);
        let reach = self.area.size().length() / 2.0;
        let end = a.distance(b).min(middle + reach);
        for index in ((middle - reach).max(0.0) / dash) as u64..(end / dash).ceil() as u64 {
            let start = index as f64 * dash;
            self.bar(a + along * start, a + along * (start + dash * 0.55).min(end), width, colour);
        }
    }

    pub fn arrow(&mut self, from: DVec2, to: DVec2, width: f32, colour: Colour) {
        let Some(along) = (to - from).try_normalize() else { return };
        let head = self.points(4.0 + 2.5 * f64::from(width)).min(from.distance(to));
        let neck = to - along * head;
        let side = along.perp() * head * 0.5;
        self.line([from, neck], width, colour);
        self.fill([to, neck + side, neck - side], colour);
    }

    /// Adds what `draw` draws, moved by `offset`.
    pub fn moved(&mut self, offset: DVec2, draw: impl FnOnce(&mut Self)) {
        self.scaled_and_moved(1.0, offset, draw);
    }

    /// The same, scaled about the origin first.
    pub fn scaled_and_moved(&mut self, scale: f64, offset: DVec2, draw: impl FnOnce(&mut Self)) {
        let area = Rect::new((self.area.min() - offset) / scale, self.area.size() / scale);
        let mut own = Self::new(area, self.zoom * scale);
        draw(&mut own);
        let place = |point: &mut DVec2| *point = *point * scale + offset;
        for shape in &mut own.shapes {
            match shape {
                Shape::Quads { quads, .. } => quads.iter_mut().flat_map(|it| &mut it.corners).for_each(place),
                Shape::Fill { points, .. } | Shape::Line { points, .. } => points.iter_mut().for_each(place),
                Shape::Label(label) => place(&mut label.at),
            }
        }
        self.shapes.append(&mut own.shapes);
    }

    /// Small text on a plate.
    pub fn tag(&mut self, at: DVec2, anchor: [f32; 2], text: impl Into<String>, colour: Colour) {
        let label = Label { at, anchor: anchor.into(), text: text.into(), size: 11.5, colour, plate: true };
        self.shapes.push(Shape::Label(label));
    }
}

/// The vertices of a regular polygon, clockwise on screen from the top.
pub fn regular(centre: DVec2, radius: f64, sides: usize) -> Vec<DVec2> {
    let turn = std::f64::consts::TAU / sides as f64;
    (0..sides).map(|i| centre - DVec2::from_angle(turn * i as f64).perp() * radius).collect()
}

pub fn circle(centre: DVec2, radius: f64) -> Vec<DVec2> {
    regular(centre, radius, CIRCLE_SIDES)
}
