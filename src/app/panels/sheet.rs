//! A tileset's tiles, to pick stamps from.

use egui::{Popup, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use glam::IVec2;

use super::commands::{command_icon, command_item};
use super::terrains;
use crate::app::command::Command;
use crate::app::paint::colour32;
use crate::app::state::{Document, Requests, State, ToolRequest};
use crate::app::theme::{ROW, colours};
use crate::app::widgets::{Icon, choice, hint, icon_button, section_with};
use crate::draw::palette;
use crate::geometry::CellRect;
use crate::level::edit::{Cell, Stamp, tilesets};
use crate::level::{Flips, Tile, Tileset};

/// Screen points along a tile's longer side.
const TILE_SIDE: std::ops::RangeInclusive<f32> = 12.0..=128.0;
const COLLECTION_COLUMNS: i32 = 5;

#[derive(Default)]
pub(super) struct Scratch {
    tileset: usize,
    /// The stamp's first tile when last seen. The sheet turns to its tileset whenever it changes.
    followed: Option<Cell>,
    /// Times two for each step, from the size that fits the panel.
    zoom: f32,
    pressed: Option<IVec2>,
}

/// A tileset's ids, laid out in rows.
struct Layout {
    size: IVec2,
    /// For a collection, whose ids have gaps.
    ids: Option<Vec<u32>>,
    count: u32,
}

impl Layout {
    fn of(tileset: &Tileset) -> Self {
        let own_images = || tileset.tiles.iter().filter(|(_, tile)| tile.image.is_some()).map(|(&id, _)| id).collect();
        let ids: Option<Vec<u32>> = tileset.image.is_none().then(own_images);
        // A tileset whose images are unknown offers placeholders, so that it can still be painted with.
        let ids = ids.filter(|ids| !ids.is_empty());
        let count = ids.as_ref().map_or(tileset.count, |ids| ids.len() as u32).min(Tile::MOST_IDS);
        let columns =
            if tileset.image.is_none() { COLLECTION_COLUMNS as u32 } else { tileset.columns.clamp(1, Tile::MOST_IDS) };
        Self { size: IVec2::new(columns as i32, count.div_ceil(columns) as i32), ids, count }
    }

    fn id_at(&self, at: IVec2) -> Option<u32> {
        let index = u32::try_from(at.y * self.size.x + at.x).ok().filter(|&index| index < self.count)?;
        self.ids.as_ref().map_or(Some(index), |ids| ids.get(index as usize).copied())
    }
}

pub(super) fn show(ui: &mut Ui, state: &State, sheet: &mut Scratch, requests: &mut Requests) {
    let document = state.document();
    let count = document.level().tilesets.len();
    let first = document.tools.stamp.filled().next();
    if std::mem::replace(&mut sheet.followed, first) != first
        && let Some(Cell::Tile(tile)) = first
    {
        sheet.tileset = tile.tileset();
    }
    sheet.tileset = sheet.tileset.min(count.saturating_sub(1));
    section_with(ui, "Tiles", |ui| {
        if count > 0 {
            let button = icon_button(ui, Icon::Ellipsis, "More for this tileset");
            Popup::menu(&button).show(|ui| more(ui, state, sheet.tileset, requests));
            for (icon, label, step) in [(Icon::ZoomIn, "Larger tiles", 0.5), (Icon::ZoomOut, "Smaller tiles", -0.5)] {
                if icon_button(ui, icon, label).clicked() {
                    sheet.zoom = (sheet.zoom + step).clamp(-1.0, 3.0);
                }
            }
        }
        command_icon(ui, state, requests, Command::AddTileset, ROW);
    });
    if count == 0 {
        hint(ui, "Add a tileset image, or drop one on the window.");
        return;
    }
    if count > 1 {
        let names = document.level().tilesets.iter().map(|tileset| &tileset.name).enumerate();
        choice(ui, "Tileset", &mut sheet.tileset, names);
    }
    let below = egui::Panel::bottom("terrains").frame(egui::Frame::NONE).show_separator_line(false);
    let template = below.show(ui, |ui| terrains::show(ui, document, sheet.tileset, requests)).inner;
    let area = ScrollArea::both().id_salt(("sheet", sheet.tileset)).auto_shrink(false);
    let width = ui.available_width();
    area.show(ui, |ui| tiles(ui, document, sheet, width, template, requests));
}

fn more(ui: &mut Ui, state: &State, tileset: usize, requests: &mut Requests) {
    command_item(ui, state, requests, Command::AddTileset);
    if ui.button("Remove this tileset and its placed tiles").clicked() {
        requests.edit("Remove a tileset", move |level| tilesets::remove(level, tileset));
        requests.push(ToolRequest::DropStamp);
    }
}

fn tiles(
    ui: &mut Ui,
    document: &Document,
    sheet: &mut Scratch,
    width: f32,
    template: Option<terrains::Template>,
    requests: &mut Requests,
) {
    let level = document.level();
    let Some(tileset) = level.tilesets.get(sheet.tileset) else { return };
    let layout = Layout::of(tileset);
    let colours = colours(ui.ctx());
    let fitting = (width / layout.size.x as f32).clamp(14.0, 48.0);
    let side = (fitting * sheet.zoom.exp2()).clamp(*TILE_SIDE.start(), *TILE_SIDE.end()).floor();
    let shape =
        if layout.ids.is_some() { Vec2::splat(1.0) } else { Vec2::from(tileset.tile_size.as_vec2().to_array()) };
    let cell = (shape / shape.max_elem().max(1.0) * side).round().max(Vec2::splat(4.0));
    let scaled = |at: IVec2| vec2(at.x as f32, at.y as f32) * cell;
    let (rect, response) = ui.allocate_exact_size(scaled(layout.size), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tile sheet"));
    let place = |cells: CellRect| egui::Rect::from_min_max(rect.min + scaled(cells.min), rect.min + scaled(cells.max));
    let cell_at = |at: egui::Pos2| {
        let at = (at - rect.min) / cell;
        IVec2::new(at.x as i32, at.y as i32).min(layout.size - 1).max(IVec2::ZERO)
    };
    let index = sheet.tileset;
    let tile_at = |at| layout.id_at(at).and_then(|id| Tile::new(index, id, Flips::default()));

    if let Some(at) = response.interact_pointer_pos().map(cell_at) {
        let area = CellRect::spanning(*sheet.pressed.get_or_insert(at), at);
        let stamp = Stamp::from_fn(area.size(), |at| tile_at(area.min + at).map_or(Cell::Empty, Cell::Tile));
        if stamp != document.tools.stamp || !document.tools.tool().paints() {
            requests.push(ToolRequest::ChooseStamp(stamp));
        }
    }
    sheet.pressed.take_if(|_| !response.is_pointer_button_down_on());

    let painter = ui.painter();
    painter.rect_filled(rect, 0.0, colour32(level.background.unwrap_or(palette::BACKGROUND)));
    let shown = CellRect::spanning(cell_at(ui.clip_rect().min), cell_at(ui.clip_rect().max));
    let shown = || shown.cells().filter_map(|at| Some((tile_at(at)?, place(CellRect::spanning(at, at)))));
    shown().for_each(|(tile, rect)| document.pictures.tile(painter, level, tile, rect));
    let unflipped = |cell| if let Cell::Tile(tile) = cell { Some(tile.with_flips(Flips::default())) } else { None };
    let in_stamp: std::collections::BTreeSet<Tile> =
        document.tools.stamp.filled().take(4096).filter_map(unflipped).collect();
    for (_, rect) in shown().filter(|(tile, _)| in_stamp.contains(tile)) {
        painter.rect(
            rect,
            0.0,
            colours.accent.gamma_multiply(0.25),
            Stroke::new(1.5, colours.accent),
            StrokeKind::Inside,
        );
    }
    if let Some(at) = response.hover_pos().map(cell_at) {
        let stroke = Stroke::new(1.0, colours.accent);
        painter.rect_stroke(place(CellRect::spanning(at, at)), 0.0, stroke, StrokeKind::Inside);
    }
    if let Some(template) = template {
        let corner = IVec2::new(template.first as i32 % layout.size.x, template.first as i32 / layout.size.x);
        terrains::paint_guide(painter, template.kind, place(CellRect::new(corner, template.kind.size().as_ivec2())));
    }
}
