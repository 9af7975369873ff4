//! A tileset's tiles, to pick stamps from: in the side panel, or large in a window of their own.

use std::collections::BTreeSet;

use egui::{Popup, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use glam::IVec2;

use super::commands::{command_icon, command_item};
use super::sheet_view::{SheetView, Shown};
use super::terrains;
use crate::app::command::Command;
use crate::app::paint::colour32;
use crate::app::state::{Document, Requests, State, ToolRequest};
use crate::app::theme::{ROW, colours};
use crate::app::widgets::{Icon, choice, hint, icon_button, section_with};
use crate::draw::palette;
use crate::geometry::CellRect;
use crate::level::edit::{Cell, Stamp, tilesets};
use crate::level::{Flips, Tile};

/// Screen points. A tile that is smaller is shown enlarged, among its neighbours, while the pointer is on it.
const SMALLEST_LEGIBLE: f32 = 24.0;
const LOUPE_TILE: f32 = 48.0;
const LARGE_WIDTH: f32 = 520.0;

#[derive(Default)]
pub(super) struct Scratch {
    tileset: usize,
    /// The stamp's first tile when last seen. The sheet turns to its tileset whenever it changes.
    followed: Option<Cell>,
    small: SheetView,
    large: SheetView,
    pressed: Option<IVec2>,
}

impl Scratch {
    fn follow(&mut self, document: &Document) {
        let first = document.tools.stamp.filled().next();
        if std::mem::replace(&mut self.followed, first) != first
            && let Some(Cell::Tile(tile)) = first
        {
            self.tileset = tile.tileset();
        }
        self.tileset = self.tileset.min(document.level().tilesets.len().saturating_sub(1));
    }
}

pub(super) fn show(ui: &mut Ui, state: &State, sheet: &mut Scratch, requests: &mut Requests) {
    let document = state.document();
    let has_tilesets = !document.level().tilesets.is_empty();
    sheet.follow(document);
    section_with(ui, "Tiles", |ui| {
        if has_tilesets {
            let button = icon_button(ui, Icon::Ellipsis, "More for this tileset");
            Popup::menu(&button).show(|ui| more(ui, state, sheet.tileset, requests));
            command_icon(ui, state, requests, Command::LargePalette, ROW);
            if !document.tools.has_large_palette {
                sheet.small.buttons(ui);
            }
        }
        command_icon(ui, state, requests, Command::AddTileset, ROW);
    });
    if !has_tilesets {
        hint(ui, "Add a tileset image, or paste or drop its file here.");
        return;
    }
    if document.tools.has_large_palette {
        return terrains::show(ui, document, sheet.tileset, requests);
    }
    choose_tileset(ui, document, sheet);
    let below = egui::Panel::bottom("terrains").frame(egui::Frame::NONE).show_separator_line(false).resizable(false);
    below.show(ui, |ui| terrains::show(ui, document, sheet.tileset, requests));
    if let Some(shown) = sheet.small.show(ui, "Tile sheet", document, sheet.tileset) {
        pick(&shown, document, sheet, requests);
    }
}

/// It opens over the right panel, which painting has no need of.
pub(super) fn show_large(ui: &Ui, state: &State, sheet: &mut Scratch, requests: &mut Requests) {
    let document = state.document();
    let screen = ui.ctx().content_rect().shrink2(vec2(4.0, 36.0));
    sheet.follow(document);
    let window = egui::Window::new("Large palette").title_bar(false).constrain_to(screen).min_size([240.0, 200.0]);
    let window = window.default_pos(screen.right_top() - vec2(LARGE_WIDTH, 0.0));
    window.default_size([LARGE_WIDTH, screen.height().min(LARGE_WIDTH * 1.5)]).show(ui.ctx(), |ui| {
        section_with(ui, "Tiles", |ui| {
            if icon_button(ui, Icon::X, "Close the large palette").clicked() {
                requests.push(Command::LargePalette);
            }
            sheet.large.buttons(ui);
        });
        choose_tileset(ui, document, sheet);
        match sheet.large.show(ui, "Large tile sheet", document, sheet.tileset) {
            Some(shown) => pick(&shown, document, sheet, requests),
            None => _ = hint(ui, "Add a tileset image, or paste or drop its file here."),
        }
    });
}

fn choose_tileset(ui: &mut Ui, document: &Document, sheet: &mut Scratch) {
    let tilesets = &document.level().tilesets;
    if tilesets.len() > 1 {
        choice(ui, "Tileset", &mut sheet.tileset, tilesets.iter().map(|tileset| &tileset.name).enumerate());
    }
}

fn more(ui: &mut Ui, state: &State, tileset: usize, requests: &mut Requests) {
    command_item(ui, state, requests, Command::AddTileset);
    if ui.button("Remove this tileset and its placed tiles").clicked() {
        requests.edit("Remove a tileset", move |level| tilesets::remove(level, tileset));
        requests.push(ToolRequest::DropStamp);
    }
}

fn pick(shown: &Shown, document: &Document, sheet: &mut Scratch, requests: &mut Requests) {
    let Shown { response, painter, .. } = shown;
    let tools = &document.tools;
    let accent = colours(painter.ctx()).accent;
    let index = sheet.tileset;
    let tile_at = |at| shown.layout.id_at(at).and_then(|id| Tile::new(index, id, Flips::default()));
    let has_ink = tools.ink(document.level()).is_some();
    let is_picking = response.ctx.input(|input| input.pointer.primary_down() || input.pointer.primary_released());
    if let Some(at) = response.interact_pointer_pos().filter(|_| is_picking).map(|at| shown.cell_at(at)) {
        let area = CellRect::spanning(*sheet.pressed.get_or_insert(at), at);
        let stamp = Stamp::from_fn(area.size(), |at| tile_at(area.min + at).map_or(Cell::Empty, Cell::Tile));
        if stamp != tools.stamp || !tools.tool().paints() || has_ink || tools.carried.is_some() {
            requests.push(ToolRequest::ChooseTiles(stamp));
        }
    }
    sheet.pressed.take_if(|_| !response.is_pointer_button_down_on());

    let own_id = |cell| if let Cell::Tile(tile) = cell { (tile.tileset() == index).then_some(tile.id()) } else { None };
    let in_stamp: BTreeSet<u32> = tools.stamp.filled().take(4096).filter_map(own_id).filter(|_| !has_ink).collect();
    for (_, rect) in shown.tiles().filter(|(id, _)| in_stamp.contains(id)) {
        painter.rect(rect, 0.0, accent.gamma_multiply(0.25), Stroke::new(1.5, accent), StrokeKind::Inside);
    }
    let Some(at) = response.hover_pos().map(|at| shown.cell_at(at)) else { return };
    painter.rect_stroke(shown.place_of(at), 0.0, Stroke::new(1.0, accent), StrokeKind::Inside);
    if shown.cell.max_elem() < SMALLEST_LEGIBLE {
        let beside = egui::pos2(painter.clip_rect().right() + 12.0, shown.place_of(at).center().y);
        let area = egui::Area::new(response.id.with("loupe")).order(egui::Order::Tooltip).interactable(false);
        area.pivot(egui::Align2::LEFT_CENTER).fixed_pos(beside).accessible_name("Loupe").show(&response.ctx, |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| loupe(ui, document, |way| tile_at(at + way)));
        });
    }
}

fn loupe(ui: &mut Ui, document: &Document, tile_at: impl Fn(IVec2) -> Option<Tile>) {
    let level = document.level();
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(3.0 * LOUPE_TILE), Sense::hover());
    let middle = egui::Rect::from_center_size(rect.center(), Vec2::splat(LOUPE_TILE));
    ui.painter().rect_filled(rect, 0.0, colour32(level.background.unwrap_or(palette::BACKGROUND)));
    for way in CellRect::spanning(IVec2::NEG_ONE, IVec2::ONE).cells() {
        let place = middle.translate(vec2(way.x as f32, way.y as f32) * LOUPE_TILE);
        tile_at(way).into_iter().for_each(|tile| document.pictures.tile(ui.painter(), level, tile, place));
    }
    ui.painter().rect_stroke(middle, 0.0, Stroke::new(1.5, colours(ui.ctx()).accent), StrokeKind::Outside);
}
