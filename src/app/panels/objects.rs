//! The sprites and entities that can be placed, and the entity kinds behind them.

use egui::{Key, TextEdit, Ui};

use super::properties::{self, Holder};
use crate::app::paint::colour32;
use crate::app::state::{Document, Requests, ToolRequest};
use crate::app::widgets::{Icon, TextRow, pair, property, section, with_icon};
use crate::draw::entities::{kind_colour, named_colour};
use crate::level::edit::objects;
use crate::level::tools::{Placing, Tool};
use crate::level::{EntityKind, Level};
use crate::limits;

/// In the order of [`objects::new_sprites`].
const SPRITES: [(Icon, &str, &str); 4] = [
    (Icon::PersonStanding, "Player", "Follows the keyboard"),
    (Icon::Footprints, "Walker", "Patrols, and turns at walls"),
    (Icon::Crosshair, "Bullet emitter", "Drag to aim it"),
    (Icon::ArrowDownToLine, "Dropped body", "Falls from where it is put; drag to throw it"),
];

/// `draft` is the name typed so far for a new entity kind.
pub(super) fn show(ui: &mut Ui, document: &Document, draft: &mut String, requests: &mut Requests) {
    let level = document.level();
    let tools = &document.tools;
    let current = Some(tools.placing.clone()).filter(|_| tools.tool() == Tool::Place);
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 1.0;
    section(ui, "Test sprites");
    for (index, (icon, name, tip)) in SPRITES.into_iter().enumerate() {
        let row = TextRow { label: with_icon(icon, name), selected: current == Some(Placing::Sprite(index)) }
            .show(ui)
            .accessible_name(name);
        chosen = chosen.or(row.on_hover_text(tip).clicked().then_some(Placing::Sprite(index)));
    }
    section(ui, "Entities");
    let label = with_icon(Icon::MoveHorizontal, "Moving platform");
    let row =
        TextRow { label, selected: current == Some(Placing::Platform) }.show(ui).accessible_name("Moving platform");
    chosen = chosen.or(row.on_hover_text("Drag to size it, then drag its path").clicked().then_some(Placing::Platform));
    let kinds = objects::entity_kinds(level);
    for kind in &kinds {
        let placing = Placing::Entity(kind.name.clone());
        let row =
            TextRow { label: format!("       {}", kind.name), selected: current.as_ref() == Some(&placing) }.show(ui);
        let swatch =
            egui::Rect::from_center_size(row.rect.left_center() + egui::vec2(14.0, 0.0), egui::Vec2::splat(11.0));
        ui.painter().rect_filled(swatch, 3.0, colour32(kind_colour(kind)));
        chosen = chosen.or(row.accessible_name(&kind.name).clicked().then_some(placing));
    }
    ui.add_space(3.0);
    let field = TextEdit::singleline(draft).hint_text("Name a new kind…").desired_width(f32::INFINITY);
    if ui.add(field).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !draft.trim().is_empty() {
        let name = std::mem::take(draft).trim().to_owned();
        chosen = Some(Placing::Entity(name.clone()));
        if kinds.iter().all(|kind| kind.name != name) {
            let colour = named_colour(&name);
            let size = level.tile();
            let kind = EntityKind { name, colour, size, ..EntityKind::default() };
            requests.edit("Add an entity kind", |level| objects::define_kind(level, kind));
        }
    }
    if let Some(kind) = kinds.iter().find(|kind| current == Some(Placing::Entity(kind.name.clone()))) {
        edit_kind(ui, level, kind, requests);
    }
    if let Some(placing) = chosen {
        requests.push(ToolRequest::Place(placing));
    }
}

fn edit_kind(ui: &mut Ui, level: &Level, kind: &EntityKind, requests: &mut Requests) {
    let mut edited = kind.clone();
    ui.spacing_mut().item_spacing.y = 3.0;
    section(ui, &format!("Every new {}", kind.name));
    let mut colour = kind_colour(kind);
    property(ui, "Colour", |ui| properties::colour(ui, &mut colour));
    if colour != kind_colour(kind) {
        edited.colour = colour;
    }
    pair(ui, "Size", edited.size.as_mut(), 0.0..=*limits::BODY_SIZE.end(), "");
    let mut holder = Holder { choices: Some(&mut edited.choices), ..Holder::in_level(level) };
    properties::show(ui, "kind", &mut edited.properties, &mut holder);
    if edited != *kind {
        requests.edit("Change an entity kind", |level| objects::define_kind(level, edited));
    }
    if level.entity_kinds.contains(kind) && ui.button("Remove this kind").clicked() {
        let kind = kind.clone();
        requests.edit("Remove an entity kind", move |level| level.entity_kinds.retain(|own| *own != kind));
    }
}
