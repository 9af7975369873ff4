//! The collision shape that is being edited on the map.

use egui::{Popup, Ui};
use glam::DVec2;

use super::inspector;
use crate::app::document::Document;
use crate::app::tools::{Outline, Target};
use crate::app::widgets::{Icon, hint, icon_button, pair, section_with, with_icon};
use crate::geometry::Rect;
use crate::level::edit::{objects, tilesets};
use crate::limits;

/// A shape with more corners shows only the chosen one.
const MOST_LISTED: usize = 12;

pub(super) fn show(ui: &mut Ui, document: &mut Document) {
    let (editor, tools) = (&mut document.editor, &mut document.tools);
    let Some(outline @ Outline { target, shape, .. }) = tools.outline else { return };
    let (tile, shapes) = (target.tile(editor.level()), target.shapes(editor.level()));
    let Some(mut points) = target.polygons(editor.level()).into_iter().nth(shape) else { return };
    let frame = tile.map_or_else(|| Rect::around(points.iter().copied()), |(.., place)| place);
    let title = tile.map_or("Free shape".to_owned(), |(tile, ..)| format!("Shape of tile {}", tile.id()));
    section_with(ui, &title, |ui| {
        if !shapes.is_empty() && icon_button(ui, Icon::Trash2, "Delete the shape").clicked() {
            tools.outline = Some(Outline { vertex: None, ..outline });
            tools.delete(editor);
        }
        if tile.is_some() && icon_button(ui, Icon::Plus, "Add a shape to the tile").clicked() {
            let corners =
                frame.grown(if shapes.is_empty() { 0.0 } else { -frame.size().min_element() / 4.0 }).corners();
            editor.edit("Add a shape", |level| target.set_polygon(level, shapes.len(), &corners));
            tools.outline = Some(Outline { target, shape: shapes.len(), vertex: None });
        }
    });
    if tile.is_some() {
        let text = if shapes.is_empty() { "It has no shape yet. Drag a corner or choose a preset." } else { "" };
        hint(ui, format!("Changes reach every tile like this one. {text}"));
    }
    Popup::menu(&ui.button(with_icon(Icon::TriangleRight, "Presets"))).show(|ui| {
        for (name, corners) in tilesets::SHAPE_PRESETS {
            if ui.button(name).clicked() {
                let corners: Vec<_> =
                    corners.iter().map(|&share| frame.min() + DVec2::from(share) * frame.size()).collect();
                editor.edit("Use a preset shape", |level| target.set_polygon(level, shape, &corners));
            }
        }
    });
    if let Some(before) = shapes.get(shape).map(|object| object.material) {
        let mut material = before;
        inspector::material(ui, &mut material);
        if material != before {
            editor.edit("Change a shape", |level| match (target, tile) {
                (Target::Object(id), _) => objects::change(level, id, |object| object.material = material),
                (_, Some((tile, ..))) => tilesets::change_shapes(level, tile, |shapes| {
                    shapes.get_mut(shape).into_iter().for_each(|object| object.material = material);
                }),
                _ => {}
            });
        }
    }
    let (origin, lists_all) = (tile.map_or(DVec2::ZERO, |_| frame.min()), points.len() <= MOST_LISTED);
    let mut is_changed = false;
    for (vertex, point) in points.iter_mut().enumerate().filter(|(i, _)| lists_all || outline.vertex == Some(*i)) {
        let mut typed = *point - origin;
        if pair(ui, &format!("Corner {}", vertex + 1), typed.as_mut(), limits::COORDINATE, "") {
            (*point, is_changed) = (typed + origin, true);
            tools.outline = Some(Outline { vertex: Some(vertex), ..outline });
        }
    }
    if is_changed {
        outline.change(editor, |old| *old = points);
    }
}
