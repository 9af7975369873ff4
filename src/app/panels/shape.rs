//! The collision shape that is being edited on the map.

use egui::{Popup, Ui};
use glam::DVec2;

use super::inspector;
use crate::app::command::Command;
use crate::app::state::{Document, Requests, ToolRequest};
use crate::app::widgets::{Icon, hint, icon_button, pair, section_with, with_icon};
use crate::geometry::Rect;
use crate::level::edit::{objects, tilesets};
use crate::level::tools::{Outline, Target};
use crate::limits;

/// A shape with more corners shows only the chosen one.
const MOST_LISTED: usize = 12;

pub(super) fn show(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    let Document { editor, tools, .. } = document;
    let Some(outline @ Outline { target, shape, .. }) = tools.outline else { return };
    let tile = target.tile(editor.level());
    let shapes = target.shapes(editor.level());
    let Some(mut points) = target.polygons(editor.level()).into_iter().nth(shape) else { return };
    let frame = tile.map_or_else(|| Rect::around(points.iter().copied()), |(.., place)| place);
    let title = tile.map_or("Free shape".to_owned(), |(tile, ..)| format!("Shape of tile {}", tile.id()));
    section_with(ui, &title, |ui| {
        if !shapes.is_empty() && icon_button(ui, Icon::Trash2, "Delete the shape").clicked() {
            requests.push(ToolRequest::ChooseOutline(Outline { vertex: None, ..outline }));
            requests.push(Command::Delete);
        }
        if tile.is_some() && icon_button(ui, Icon::Plus, "Add a shape to the tile").clicked() {
            let corners =
                frame.grown(if shapes.is_empty() { 0.0 } else { -frame.size().min_element() / 4.0 }).corners();
            let added = shapes.len();
            requests.edit("Add a shape", move |level| target.set_polygon(level, added, &corners));
            requests.push(ToolRequest::ChooseOutline(Outline { target, shape: added, vertex: None }));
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
                requests.edit("Use a preset shape", move |level| target.set_polygon(level, shape, &corners));
            }
        }
    });
    if let Some(before) = shapes.get(shape).map(|object| object.material) {
        let mut material = before;
        inspector::material(ui, &mut material);
        if material != before {
            requests.edit("Change a shape", move |level| match (target, tile) {
                (Target::Object(id), _) => objects::change(level, id, |object| object.material = material),
                (_, Some((tile, ..))) => tilesets::change_shapes(level, tile, |shapes| {
                    shapes.get_mut(shape).into_iter().for_each(|object| object.material = material);
                }),
                _ => {}
            });
        }
    }
    let origin = tile.map_or(DVec2::ZERO, |_| frame.min());
    let lists_all = points.len() <= MOST_LISTED;
    let before = points.clone();
    for (vertex, point) in points.iter_mut().enumerate().filter(|(i, _)| lists_all || outline.vertex == Some(*i)) {
        let mut typed = *point - origin;
        if pair(ui, &format!("Corner {}", vertex + 1), typed.as_mut(), limits::COORDINATE, "") {
            *point = typed + origin;
            requests.push(ToolRequest::ChooseOutline(Outline { vertex: Some(vertex), ..outline }));
        }
    }
    if points != before {
        requests.edit(Outline::LABEL, move |level| target.set_polygon(level, shape, &points));
    }
}
