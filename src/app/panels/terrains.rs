//! The terrains in the palette: to paint straight on an art layer, or to follow collision.

use egui::{Button, Response, ScrollArea, Ui, Vec2};

use crate::app::command::Command;
use crate::app::paint::colour32;
use crate::app::pictures::paint_block;
use crate::app::state::{Document, Requests, ToolRequest};
use crate::app::theme::ROW;
use crate::app::widgets::{Icon, TextRow, choice, hint, icon_button, property, section_with, warning, with_icon};
use crate::level::edit::{Cell, LayerGrid, TerrainBrush, TerrainId};
use crate::level::{Block, Content, Tileset};

/// A row of a list: a terrain's picture and its name. With none it is plain collision.
pub struct TerrainRow {
    pub terrain: Option<TerrainId>,
    pub selected: bool,
}

impl TerrainRow {
    pub fn show(self, ui: &mut Ui, document: &Document) -> Response {
        let level = document.level();
        let art = self.terrain.and_then(|terrain| terrain.art(level));
        let name = art.map_or("None: collision only", |art| if art.name.is_empty() { "Unnamed" } else { &art.name });
        let row = TextRow { label: format!("        {name}"), selected: self.selected }.show(ui).accessible_name(name);
        let swatch = egui::Rect::from_center_size(row.rect.left_center() + Vec2::X * 15.0, Vec2::splat(16.0));
        if ui.is_rect_visible(swatch) {
            match (self.terrain.and_then(|terrain| terrain.icon(level)), art) {
                (Some(tile), _) => document.pictures.tile(ui.painter(), level, tile, swatch),
                (None, Some(art)) => _ = ui.painter().rect_filled(swatch.shrink(2.0), 3.0, colour32(art.colour)),
                (None, None) => paint_block(ui.painter(), Block::Solid, swatch),
            }
        }
        row
    }
}

/// Those of the tileset at `index`, to paint with.
pub(super) fn show(ui: &mut Ui, document: &Document, index: usize, requests: &mut Requests) {
    let level = document.level();
    let terrains: Vec<_> = TerrainId::all(level).map(|(id, _)| id).filter(|id| id.tileset == index).collect();
    if terrains.is_empty() {
        ui.add_space(4.0);
        let button = Button::new(with_icon(Icon::Mountain, "Make a terrain of these tiles…"));
        if ui.add_sized([ui.available_width(), ROW], button).accessible_name("Make a terrain").clicked() {
            requests.push(Command::MarkTileset(index));
        }
        return;
    }
    section_with(ui, "Terrains", |ui| {
        if icon_button(ui, Icon::Pencil, "Mark this tileset's terrains").clicked() {
            requests.push(Command::MarkTileset(index));
        }
    });
    let ink = document.tools.ink(level);
    let height = (terrains.len().div_ceil(2) as f32).min(2.5) * ROW;
    ScrollArea::vertical().id_salt("inks").min_scrolled_height(height).max_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(1.0);
        for pair in terrains.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, &terrain) in columns.iter_mut().zip(pair) {
                    let row = TerrainRow { terrain: Some(terrain), selected: ink == Some(terrain) }.show(ui, document);
                    if row.on_hover_text("Paint it on this layer, with no collision").clicked() {
                        requests.push(ToolRequest::ChooseInk(terrain));
                    }
                }
            });
        }
    });
}

/// All the level's, to follow collision.
pub(super) fn following(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    let level = document.level();
    let current = document.tools.terrain();
    section_with(ui, "Art that follows", |ui| {
        if icon_button(ui, Icon::Pencil, "Mark the terrains").clicked() {
            requests.push(Command::MarkTerrains);
        }
        let redraw = |ui: &mut Ui| icon_button(ui, Command::RedrawTerrain.icon(), Command::RedrawTerrain.label());
        if ui.add_enabled_ui(current.is_some(), redraw).inner.clicked() {
            requests.push(Command::RedrawTerrain);
        }
    });
    if document.tools.stranded_terrain(level).is_some() {
        warning(ui, "The terrain's layer is gone, so no art follows. Undo, or press T for a new layer.");
    }
    if TerrainId::all(level).next().is_none() {
        hint(ui, "Press T to paint with the bundled terrain, or add a tileset and mark one of your own.");
        return;
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for terrain in TerrainId::all(level).map(|(id, _)| Some(id)).chain([None]) {
            let selected = current.map(|brush| brush.terrain) == terrain;
            if (TerrainRow { terrain, selected }).show(ui, document).clicked() {
                requests.push(terrain.map_or(ToolRequest::ChooseTerrain(None), ToolRequest::Follow));
            }
        }
    });
    if let Some(mut brush) = current {
        let layers = level.placed_layers().into_iter().rev().map(|placed| placed.layer);
        let art =
            layers.filter(|layer| matches!(layer.content, Content::Tiles(_))).map(|layer| (layer.id, &layer.name));
        if property(ui, "On the layer", |ui| choice(ui, "Terrain layer", &mut brush.art, art)) {
            requests.push(ToolRequest::ChooseTerrain(Some(brush)));
        }
        troubles(ui, document, brush, requests);
    }
}

/// Why painting would not give the art, or the collision, that the user expects.
fn troubles(ui: &mut Ui, document: &Document, brush: TerrainBrush, requests: &mut Requests) {
    let level = document.level();
    let (Some(art), Some(grid)) = (level.placed_layer(brush.art), LayerGrid::of(level, document.tools.layer())) else {
        return;
    };
    let name = &art.layer.name;
    let is_bare = |cell| matches!(cell, Cell::Block(block) if brush.lacks(level, block));
    if art.locked {
        warning(ui, &format!("{name} is locked, so no art follows."));
    } else if art.cell != grid.cell {
        warning(ui, &format!("{name} has cells of another size, so no art follows."));
    } else if brush.collides(level) {
        warning(ui, &format!("The solid rule makes this art collide on {name}, which can turn slopes into steps."));
    } else if document.tools.stamp.size().element_product() <= 2 && document.tools.stamp.filled().any(is_bare) {
        warning(ui, "The terrain has no tile for this block, so it gets no art.");
        let starter = crate::draw::starter_tileset();
        let path = |tileset: &Tileset| tileset.image.as_ref().map(|image| image.path.clone());
        let own = &level.tilesets[brush.terrain.tileset];
        if path(own) == path(&starter) && own.count < starter.count {
            if ui.button("Add the new bundled tiles").clicked() {
                requests.push(ToolRequest::UpdateStarter);
            }
        } else if ui.button("Mark one").clicked() {
            requests.push(Command::MarkTileset(brush.terrain.tileset));
        }
    }
}
