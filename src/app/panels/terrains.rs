//! Setting up a terrain by pointing at a standard template in a tileset.

use std::sync::Arc;

use egui::{Button, Color32, Painter, Popup, Stroke, StrokeKind, Ui, vec2};

use super::properties;
use crate::app::state::{Document, Requests, ToolRequest};
use crate::app::theme::colours;
use crate::app::widgets::{Icon, icon_button, section_with, with_icon};
use crate::level::edit::autotile::{AROUND, TerrainBrush};
use crate::level::edit::layers;
use crate::level::{Autotile, AutotileKind, Block, Tile};

/// A template to show over the sheet.
#[derive(Clone, Copy)]
pub(super) struct Template {
    pub kind: AutotileKind,
    pub first: u32,
}

/// For the tileset at `index`. Returns the template that the pointer is asking about.
pub(super) fn show(ui: &mut Ui, document: &Document, index: usize, requests: &mut Requests) -> Option<Template> {
    let tileset = document.level().tilesets.get(index)?;
    let picked = document.tools.picked_tile(document.level()).filter(|tile| tile.tileset() == index).map(Tile::id);
    let mut autotiles = tileset.autotiles.clone();
    let mut shown = None;
    section_with(ui, "Terrains", |ui| {
        for (kind, label) in [(AutotileKind::Sides16, "16"), (AutotileKind::Blob47, "47")] {
            let first = picked.filter(|&first| kind.fits(tileset, first));
            let size = kind.size();
            let button = Button::new(with_icon(Icon::Plus, label));
            let tip =
                format!("Pick the top-left tile of a {label}-tile template, {} wide and {} high.", size.x, size.y);
            let button = ui.add_enabled(first.is_some(), button).accessible_name(format!("Add a {label}-tile terrain"));
            let button = button.on_disabled_hover_text(&tip).on_hover_text(tip);
            let Some(first) = first else { continue };
            shown = shown.or(button.hovered().then_some(Template { kind, first }));
            if button.clicked() {
                let name = layers::unused_name("Terrain", autotiles.iter().map(|autotile| autotile.name.as_str()));
                autotiles.push(Autotile { name, kind, first, extras: Default::default() });
            }
        }
    });
    let mut number = 0;
    autotiles.retain_mut(|autotile| {
        number += 1;
        let row = ui.horizontal(|ui| {
            let is_removed = icon_button(ui, Icon::X, &format!("Remove the terrain {}", autotile.name)).clicked();
            let more = icon_button(ui, Icon::TriangleRight, &format!("Slopes and more for {}", autotile.name));
            Popup::menu(&more).show(|ui| extras(ui, autotile, picked));
            ui.name_inputs(format!("Terrain {number}"), |ui| properties::text(ui, &mut autotile.name));
            is_removed
        });
        if ui.rect_contains_pointer(row.response.rect) {
            shown = Some(Template { kind: autotile.kind, first: autotile.first });
        }
        !row.inner
    });
    if autotiles.len() > tileset.autotiles.len() {
        let brush = TerrainBrush { tileset: index, autotile: autotiles.len() - 1, art: document.tools.layer() };
        requests.push(ToolRequest::ChooseTerrain(Some(brush)));
    }
    if autotiles != tileset.autotiles {
        requests.edit("Set up terrain", move |level| {
            if let Some(tileset) = level.tilesets.get_mut(index) {
                Arc::make_mut(tileset).autotiles = autotiles;
            }
        });
    }
    shown
}

fn extras(ui: &mut Ui, autotile: &mut Autotile, picked: Option<u32>) {
    ui.weak("Use the picked tile for");
    for block in Block::all().filter(|block| !matches!(block, Block::Empty | Block::Solid)) {
        let now = autotile.extras.get(&block.symbol()).map_or_else(String::new, |id| format!("tile {id}"));
        if ui.add_enabled(picked.is_some(), Button::new(block.label()).shortcut_text(now)).clicked() {
            autotile.extras.extend(picked.map(|id| (block.symbol(), id)));
        }
    }
}

/// Marks on each tile of a template where it must join its neighbours.
pub(super) fn paint_guide(painter: &Painter, kind: AutotileKind, rect: egui::Rect) {
    let accent = colours(painter.ctx()).accent;
    let tile = rect.size() / vec2(kind.size().x as f32, kind.size().y as f32);
    painter.rect(rect, 0.0, Color32::from_black_alpha(90), Stroke::new(2.0, accent), StrokeKind::Outside);
    for mask in kind.masks() {
        let place = kind.place(mask).as_vec2() + 0.5;
        let joined = (0..8).filter(|bit| mask >> bit & 1 == 1).map(|bit| AROUND[bit]);
        for [x, y] in joined.chain([[0, 0]]) {
            let centre = rect.min + (vec2(place.x, place.y) + vec2(x as f32, y as f32) / 3.0) * tile;
            painter.rect_filled(egui::Rect::from_center_size(centre, tile / 3.0), 0.0, accent.gamma_multiply(0.7));
        }
    }
}
