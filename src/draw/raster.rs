//! A scene as pixels, with no display.

use egui::epaint::text::{FontDefinitions, Fonts, TextOptions};
use egui::{Color32, FontId};
use glam::{DAffine2, DVec2, UVec2};
use image::RgbaImage;
use tiny_skia::{FillRule, LineJoin, Paint, PathBuilder, Pixmap, PremultipliedColorU8, Stroke, Transform};

use super::{Bitmap, Label, Quad, Scene, Shape, palette};
use crate::geometry::{CellRect, Rect};
use crate::level::Colour;

struct Canvas<'a> {
    scene: &'a Scene,
    pixmap: Pixmap,
    fonts: Fonts,
}

/// One pixel for each screen point of the scene. `None` if that makes no pixels.
pub fn rasterise(scene: &Scene) -> Option<RgbaImage> {
    let size = (scene.area.size() * scene.zoom).round().as_uvec2();
    let fonts = Fonts::new(TextOptions::default(), FontDefinitions::default());
    let mut canvas = Canvas { scene, pixmap: Pixmap::new(size.x, size.y)?, fonts };
    for shape in &scene.shapes {
        match shape {
            Shape::Quads { image: Some(image), quads } => quads.iter().for_each(|quad| canvas.image(image, quad)),
            Shape::Quads { image: None, quads } => {
                quads.iter().for_each(|quad| canvas.fill(&quad.corners, crisp(quad.tint)))
            }
            Shape::Fill { points, colour } => canvas.fill(points, smooth(*colour)),
            Shape::Line { points, closed, width, colour } => {
                let mut path = canvas.path(points);
                if *closed {
                    path.close();
                }
                canvas.stroke(path, *width, *colour);
            }
            Shape::Label(label) => canvas.label(label),
        }
    }
    let straight = canvas.pixmap.pixels().iter().map(PremultipliedColorU8::demultiply);
    RgbaImage::from_raw(size.x, size.y, straight.flat_map(|c| [c.red(), c.green(), c.blue(), c.alpha()]).collect())
}

fn smooth(Colour([r, g, b, a]): Colour) -> Paint<'static> {
    let mut paint = Paint { anti_alias: true, ..Paint::default() };
    paint.set_color_rgba8(r, g, b, a);
    paint
}

/// Without anti-aliasing, so that neighbouring shapes leave no line between them.
fn crisp(colour: Colour) -> Paint<'static> {
    Paint { anti_alias: false, ..smooth(colour) }
}

impl Canvas<'_> {
    fn to_pixels(&self, world: DVec2) -> DVec2 {
        (world - self.scene.area.min()) * self.scene.zoom
    }

    fn path(&self, points: &[DVec2]) -> PathBuilder {
        let mut path = PathBuilder::new();
        for point in points.iter().map(|&point| self.to_pixels(point).as_vec2()) {
            if path.is_empty() { path.move_to(point.x, point.y) } else { path.line_to(point.x, point.y) }
        }
        path
    }

    fn fill(&mut self, points: &[DVec2], paint: Paint) {
        let mut path = self.path(points);
        path.close();
        if let Some(path) = path.finish() {
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    fn stroke(&mut self, path: PathBuilder, width: f32, colour: Colour) {
        if let Some(path) = path.finish() {
            let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
            self.pixmap.stroke_path(&path, &smooth(colour), &stroke, Transform::identity(), None);
        }
    }

    /// Nearest-pixel sampling, done here because the library's patterns can be neither tinted nor cropped.
    fn image(&mut self, image: &Bitmap, quad: &Quad) {
        let corners = quad.corners.map(|corner| self.to_pixels(corner));
        let to_share = DAffine2::from_cols(corners[1] - corners[0], corners[3] - corners[0], corners[0]).inverse();
        let whole = CellRect::new(glam::IVec2::ZERO, UVec2::new(self.pixmap.width(), self.pixmap.height()).as_ivec2());
        let source = quad.source.map(|corner| corner.as_dvec2());
        let tint = Colour(quad.tint.premultiplied());
        let pixels = self.pixmap.data_mut().as_chunks_mut::<4>().0;
        for at in CellRect::covering(Rect::around(corners), DVec2::ONE).intersection(&whole).cells() {
            // Slightly off centre, so that a pixel on the edge between two tiles belongs to exactly one.
            let share = to_share.transform_point2(at.as_dvec2() + 0.5001);
            let texel = (source[0] + share * (source[1] - source[0])).as_uvec2();
            if share.cmpge(DVec2::ZERO).all() && share.cmplt(DVec2::ONE).all() && texel.cmplt(image.size).all() {
                let over = Colour(image.pixel(texel)).tinted(tint).0;
                let under = &mut pixels[at.y as usize * whole.max.x as usize + at.x as usize];
                let showing = Colour(*under).tinted(Colour([255 - over[3]; 4])).0;
                *under = std::array::from_fn(|i| over[i].saturating_add(showing[i]));
            }
        }
    }

    fn label(&mut self, label: &Label) {
        let font = FontId::proportional(label.size);
        let galley = self.fonts.with_pixels_per_point(1.0).layout_no_wrap(label.text.clone(), font, Color32::WHITE);
        let atlas = self.fonts.texture_atlas().image();
        let size = UVec2::new(atlas.width() as u32, atlas.height() as u32);
        let atlas = Bitmap { size, pixels: atlas.pixels().iter().map(Color32::to_array).collect() };
        let wide = |vector: egui::Vec2| DVec2::new(vector.x.into(), vector.y.into());
        let corner = (self.to_pixels(label.at) - wide(galley.size()) * label.anchor.as_dvec2()).round();
        let in_world = |rect: Rect| rect.corners().map(|at| self.scene.area.min() + (corner + at) / self.scene.zoom);
        let plate = in_world(Rect::between(DVec2::new(-4.0, -1.0), wide(galley.size()) + DVec2::new(4.0, 1.0)));
        let mut glyphs = Vec::new();
        for row in &galley.rows {
            for glyph in &row.glyphs {
                let uv = glyph.uv_rect;
                let at = wide(row.pos.to_vec2() + glyph.pos.to_vec2() + uv.offset).round();
                let source = [uv.min, uv.max].map(|[x, y]| glam::Vec2::new(x.into(), y.into()));
                glyphs.push(Quad { corners: in_world(Rect::new(at, wide(uv.size))), source, tint: label.colour });
            }
        }
        if label.plate {
            self.fill(&plate, crisp(palette::INK.faded(0.85)));
        }
        glyphs.iter().for_each(|glyph| self.image(&atlas, glyph));
    }
}
