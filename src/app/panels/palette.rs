//! What there is to paint or place on the current layer.

use egui::{RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};

use super::{objects, sheet};
use crate::app::paint::colour32;
use crate::app::pictures::paint_block;
use crate::app::state::{Document, Requests, State, ToolRequest};
use crate::app::theme::colours;
use crate::app::widgets::{Icon, TextRow, choice, hint, number, property, section};
use crate::draw::palette;
use crate::level::edit::{Cell, Stamp, TerrainBrush};
use crate::level::tools::Tool;
use crate::level::{Block, Content, IntValue};

/// The mask of a tile that is joined on every side but the top.
const SURFACE: u8 = 0b0111_1100;

#[derive(Default)]
pub(super) struct Scratch {
    sheet: sheet::Scratch,
    new_kind: String,
}

pub(super) fn show(ui: &mut Ui, state: &State, scratch: &mut Scratch, requests: &mut Requests) {
    let document = state.document();
    let places = matches!(document.tools.tool(), Tool::Place | Tool::Move);
    let area = ScrollArea::vertical().id_salt("palette").auto_shrink(false);
    match document.level().layer(document.tools.layer()).map(|layer| &layer.content) {
        Some(Content::Tiles(_)) if !places => sheet::show(ui, state, &mut scratch.sheet, requests),
        Some(Content::Collision(_)) if !places => _ = area.show(ui, |ui| blocks(ui, document, requests)),
        Some(Content::Values { legend, .. }) if !places => {
            _ = area.show(ui, |ui| values(ui, document, legend, requests))
        }
        _ => _ = area.show(ui, |ui| objects::show(ui, document, &mut scratch.new_kind, requests)),
    }
}

fn blocks(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    section(ui, "Collision");
    let level = document.editor.level();
    let tools = &document.tools;
    let colours = colours(ui.ctx());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(3.0);
        for block in Block::all().skip(1) {
            let stamp = Stamp::single(Cell::Block(block));
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(36.0), Sense::click());
            let is_chosen = tools.stamp == stamp;
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, block.label()));
            let edge = if is_chosen { Stroke::new(2.0, colours.accent) } else { Stroke::NONE };
            let fill = colour32(palette::BACKGROUND).gamma_multiply(if response.hovered() { 0.7 } else { 1.0 });
            ui.painter().rect(rect, 4.0, fill, edge, StrokeKind::Inside);
            paint_block(ui.painter(), block, rect.shrink(6.0));
            if response.on_hover_text(block.label()).clicked() {
                requests.push(ToolRequest::ChooseStamp(stamp));
            }
        }
    });
    section(ui, "Art that follows");
    let Some(suggested) = tools.terrain.or_else(|| TerrainBrush::suggest(level)) else {
        hint(
            ui,
            "Press T to paint with the bundled terrain, or go to an art layer and point at a template of your own.",
        );
        return;
    };
    let terrains = level.tilesets.iter().enumerate().flat_map(|(tileset, set)| {
        let brush = move |autotile| TerrainBrush { tileset, autotile, ..suggested };
        set.autotiles.iter().enumerate().map(move |(index, autotile)| (Some(brush(index)), autotile.name.as_str()))
    });
    for (terrain, name) in terrains.chain([(None, "None: collision only")]) {
        let row = TextRow { label: format!("        {name}"), selected: tools.terrain == terrain }
            .show(ui)
            .accessible_name(name);
        let swatch = egui::Rect::from_center_size(row.rect.left_center() + Vec2::X * 15.0, Vec2::splat(16.0));
        match terrain.and_then(|terrain| terrain.tile(level, Block::Solid, SURFACE)) {
            Some(tile) => document.pictures.tile(ui.painter(), level, tile, swatch),
            None => paint_block(ui.painter(), Block::Solid, swatch),
        }
        if row.clicked() {
            requests.push(ToolRequest::ChooseTerrain(terrain));
        }
    }
    if let Some(mut terrain) = tools.terrain {
        let layers = level.placed_layers().into_iter().rev().map(|placed| placed.layer);
        let art =
            layers.filter(|layer| matches!(layer.content, Content::Tiles(_))).map(|layer| (layer.id, &layer.name));
        if property(ui, "On the layer", |ui| choice(ui, "Terrain layer", &mut terrain.art, art)) {
            requests.push(ToolRequest::ChooseTerrain(Some(terrain)));
        }
    }
}

fn values(ui: &mut Ui, document: &Document, legend: &[IntValue], requests: &mut Requests) {
    section(ui, "Values");
    let current = if let Some(Cell::Value(value)) = document.tools.stamp.filled().next() { value } else { 1 };
    let mut value = current;
    let mut is_chosen = property(ui, "Value", |ui| number(ui, &mut value, 1..=u32::MAX, "")).changed();
    for entry in legend {
        ui.horizontal(|ui| {
            ui.label(RichText::new(Icon::Square.unicode()).color(colour32(entry.colour)));
            let row = TextRow {
                label: format!("{}  {}", IntValue::symbol_of(entry.value, Some(entry)), entry.name),
                selected: current == entry.value,
            };
            if row.show(ui).clicked() {
                value = entry.value;
                is_chosen = true;
            }
        });
    }
    if is_chosen {
        requests.push(ToolRequest::ChooseStamp(Stamp::single(Cell::Value(value))));
    }
}
