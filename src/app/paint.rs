//! Puts a [`Scene`] on screen.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Context, FontId, Id, Mesh, Painter, Pos2, Stroke, TextureHandle, TextureId};
use egui::{TextureFilter, TextureOptions, vec2};
use glam::{DVec2, UVec2, Vec2};

use super::view::View;
use crate::draw::{Bitmap, Label, Quad, Scene, Shape, palette};
use crate::level::Colour;

/// Each bitmap's texture, by its address. The weak pointer keeps that address from being used again.
type Textures = HashMap<usize, (Weak<Bitmap>, TextureHandle)>;

pub fn colour32(colour: Colour) -> Color32 {
    let [r, g, b, a] = colour.premultiplied();
    Color32::from_rgba_premultiplied(r, g, b, a)
}

/// Paints whatever `draw` adds to a scene of the view.
pub fn in_view(painter: &Painter, view: &View, draw: impl FnOnce(&mut Scene)) {
    let mut scene = Scene::new(view.visible(), view.zoom);
    draw(&mut scene);
    paint(painter, view, &scene, Tags::WhereTheyAre);
}

/// The same for a small picture, in which every tag must be read.
pub fn in_pane(ui: &egui::Ui, view: &View, draw: impl FnOnce(&mut Scene)) {
    let mut scene = Scene::new(view.visible(), view.zoom);
    draw(&mut scene);
    paint(&ui.painter_at(view.screen), view, &scene, Tags::WholeAndApart);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tags {
    WhereTheyAre,
    /// Each is brought into view, and moved up or down off any before it.
    WholeAndApart,
}

/// The same for a picture in screen points, which `draw` is given the room for.
pub fn in_rect(painter: &Painter, rect: egui::Rect, draw: impl FnOnce(&mut Scene, crate::geometry::Rect)) {
    let view = View { centre: DVec2::ZERO, zoom: 1.0, screen: rect };
    in_view(painter, &view, |scene| draw(scene, view.visible()));
}

fn paint(painter: &Painter, view: &View, scene: &Scene, tags: Tags) {
    let mut plates = Vec::new();
    let on_screen = |points: &[DVec2]| points.iter().map(|&point| view.to_screen(point)).collect::<Vec<Pos2>>();
    let mut shapes = Vec::with_capacity(scene.shapes.len());
    for shape in &scene.shapes {
        match shape {
            Shape::Quads { image, quads } => shapes.push(mesh(painter.ctx(), view, image.as_ref(), quads).into()),
            Shape::Fill { points, colour } => {
                shapes.push(egui::Shape::convex_polygon(on_screen(points), colour32(*colour), Stroke::NONE));
            }
            Shape::Line { points, closed, width, colour } => {
                let mut points = on_screen(points);
                let stroke = Stroke::new(*width, colour32(*colour));
                // A side of no length has no direction, and would be drawn as a spike.
                points.dedup_by(|a, b| a.distance_sq(*b) < 0.01);
                shapes.push(if *closed {
                    egui::Shape::closed_line(points, stroke)
                } else {
                    egui::Shape::line(points, stroke)
                });
            }
            Shape::Label(label) => shapes.extend(text(painter, view, label, tags, &mut plates)),
        }
    }
    painter.extend(shapes);
}

fn text(painter: &Painter, view: &View, label: &Label, tags: Tags, plates: &mut Vec<egui::Rect>) -> [egui::Shape; 2] {
    let galley = painter.layout_no_wrap(label.text.clone(), FontId::proportional(label.size), colour32(label.colour));
    let corner = view.to_screen(label.at) - galley.size() * vec2(label.anchor.x, label.anchor.y);
    let margin = vec2(4.0, 1.5);
    let on_plate = |corner| egui::Rect::from_min_size(corner, galley.size()).expand2(margin);
    let in_view = |corner: Pos2| corner.min(view.screen.max - galley.size() - margin).max(view.screen.min + margin);
    let corner = if label.plate && tags == Tags::WholeAndApart {
        let pitch = vec2(0.0, galley.size().y / 2.0 + margin.y);
        let mut places =
            (0..16_u8).flat_map(|rows| [1.0, -1.0].map(|way| in_view(corner + pitch * way * f32::from(rows))));
        let free = places.find(|&place| !plates.iter().any(|plate| plate.shrink(1.0).intersects(on_plate(place))));
        let corner = free.unwrap_or(in_view(corner));
        plates.push(on_plate(corner));
        corner
    } else if label.plate && view.screen.expand(galley.size().y).contains(view.to_screen(label.at)) {
        // A tag on something in view is not cut off by the edge.
        in_view(corner)
    } else {
        corner
    };
    let plate = on_plate(corner);
    let fill = if label.plate { colour32(palette::INK.faded(0.85)) } else { Color32::TRANSPARENT };
    [egui::Shape::rect_filled(plate, 3.0, fill), egui::Shape::galley(corner, galley, Color32::WHITE)]
}

fn mesh(ctx: &Context, view: &View, image: Option<&Arc<Bitmap>>, quads: &[Quad]) -> Mesh {
    let mut mesh = Mesh::with_texture(image.map_or_else(TextureId::default, |image| texture(ctx, image)));
    mesh.reserve_vertices(quads.len() * 4);
    mesh.reserve_triangles(quads.len() * 2);
    let texel = image.map_or(Vec2::ZERO, |image| image.size.as_vec2().recip());
    // Sampling stays inside each tile, or its neighbours in the sheet would show as hairlines.
    let inset = if view.zoom * f64::from(ctx.pixels_per_point()) < 1.0 { 0.5 } else { 0.02 };
    for quad in quads {
        let min = (quad.source[0] + inset) * texel;
        let max = (quad.source[1] - inset) * texel;
        let uvs = [[min.x, min.y], [max.x, min.y], [max.x, max.y], [min.x, max.y]];
        let first = mesh.vertices.len() as u32;
        let color = colour32(quad.tint);
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        let vertex = |i: usize| Vertex { pos: view.to_screen(quad.corners[i]), uv: uvs[i].into(), color };
        mesh.vertices.extend([0, 1, 2, 3].map(vertex));
    }
    mesh
}

fn texture(ctx: &Context, bitmap: &Arc<Bitmap>) -> TextureId {
    let id = Id::unique("bitmap textures");
    let address = Arc::as_ptr(bitmap) as usize;
    let known = ctx.data_mut(|data| data.get_temp_mut_or_default::<Textures>(id).get(&address).map(|kept| kept.1.id()));
    known.unwrap_or_else(|| {
        let options = TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
        let handle = ctx.load_texture("bitmap", shrunk(bitmap, ctx.input(|input| input.max_texture_side)), options);
        let texture = handle.id();
        ctx.data_mut(|data| {
            let textures = data.get_temp_mut_or_default::<Textures>(id);
            textures.retain(|_, (bitmap, _)| bitmap.strong_count() > 0);
            textures.insert(address, (Arc::downgrade(bitmap), handle));
        });
        texture
    })
}

/// No larger than the graphics card takes.
fn shrunk(bitmap: &Bitmap, longest_side: usize) -> ColorImage {
    let stride = bitmap.size.map(|side| side.div_ceil(longest_side as u32));
    let size = bitmap.size / stride;
    let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| bitmap.pixel(UVec2::new(x, y) * stride)));
    let pixels = pixels.map(|[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a));
    ColorImage::new([size.x as usize, size.y as usize], pixels.collect())
}
