//! A tileset's tiles laid out to point at: whole to begin with, and then zoomed and panned as the canvas is.

use egui::scroll_area::ScrollBarVisibility;
use egui::{Painter, PointerButton, Pos2, Response, Role, ScrollArea, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};
use glam::IVec2;

use crate::app::paint::colour32;
use crate::app::state::Document;
use crate::app::widgets::{Icon, IconButton, icon_button};
use crate::draw::palette;
use crate::geometry::CellRect;
use crate::level::{Flips, Tile, Tileset};

/// Screen points along a tile's longer side.
const TILE_SIDE: std::ops::RangeInclusive<f32> = 4.0..=256.0;
const LARGEST_FITTED: f32 = 96.0;
/// A tall sheet whose tiles would be smaller than this is fitted across, and scrolls.
const SMALLEST_WHOLE: f32 = 9.0;
/// Tiles smaller than this have no lines between them.
const SMALLEST_RULED: f32 = 14.0;
const ZOOM_STEP: f32 = std::f32::consts::SQRT_2;
/// Room for a scroll bar.
const BAR: f32 = 10.0;

/// A tileset's ids, laid out in rows.
pub struct Layout {
    pub size: IVec2,
    /// For a collection, whose ids have gaps.
    ids: Option<Vec<u32>>,
    count: u32,
}

impl Layout {
    pub fn of(tileset: &Tileset) -> Self {
        let own_images = || tileset.tiles.iter().filter(|(_, tile)| tile.image.is_some()).map(|(&id, _)| id).collect();
        let ids: Option<Vec<u32>> = tileset.image.is_none().then(own_images);
        // A tileset whose images are unknown offers placeholders, so that it can still be painted with.
        let ids = ids.filter(|ids| !ids.is_empty());
        let count = ids.as_ref().map_or(tileset.count, |ids| ids.len() as u32).min(Tile::MOST_IDS);
        let columns =
            if tileset.image.is_none() { count.isqrt().max(5) } else { tileset.columns.clamp(1, Tile::MOST_IDS) };
        Self { size: IVec2::new(columns as i32, count.div_ceil(columns).max(1) as i32), ids, count }
    }

    pub fn id_at(&self, at: IVec2) -> Option<u32> {
        let is_inside = CellRect::new(IVec2::ZERO, self.size).contains(at);
        let index = is_inside.then(|| (at.y * self.size.x + at.x) as u32).filter(|&index| index < self.count)?;
        self.ids.as_ref().map_or(Some(index), |ids| ids.get(index as usize).copied())
    }
}

/// How closely one sheet is being looked at.
#[derive(Default)]
pub struct SheetView {
    /// Screen points along a tile's longer side. `None` fits the sheet.
    side: Option<f32>,
    /// What a button has asked the next frame to zoom by.
    step: Option<f32>,
    offset: Vec2,
    tileset: usize,
}

/// The sheet as it is on screen.
pub struct Shown {
    pub response: Response,
    pub painter: Painter,
    pub layout: Layout,
    /// The size of a tile.
    pub cell: Vec2,
    corner: Pos2,
}

impl Shown {
    pub fn place(&self, cells: CellRect) -> egui::Rect {
        let [min, max] = [cells.min, cells.max].map(|at| self.corner + vec2(at.x as f32, at.y as f32) * self.cell);
        egui::Rect::from_min_max(min, max)
    }

    pub fn place_of(&self, at: IVec2) -> egui::Rect {
        self.place(CellRect::spanning(at, at))
    }

    /// The nearest, for a point off the sheet.
    pub fn cell_at(&self, point: Pos2) -> IVec2 {
        let at = (point - self.corner) / self.cell;
        IVec2::new(at.x as i32, at.y as i32).min(self.layout.size - 1).max(IVec2::ZERO)
    }

    fn cells_in_view(&self) -> CellRect {
        let clip = self.painter.clip_rect();
        CellRect::spanning(self.cell_at(clip.min), self.cell_at(clip.max))
    }

    /// The id and place of each tile that is in view.
    pub fn tiles(&self) -> impl Iterator<Item = (u32, egui::Rect)> {
        self.cells_in_view().cells().filter_map(|at| Some((self.layout.id_at(at)?, self.place_of(at))))
    }
}

impl SheetView {
    /// From right to left.
    pub fn buttons(&mut self, ui: &mut Ui) {
        if IconButton::new(Icon::Maximize, "Fit the sheet").lit(self.side.is_none()).show_with_tooltip(ui).clicked() {
            self.side = None;
        }
        let steps = [(Icon::ZoomIn, "Larger tiles", ZOOM_STEP), (Icon::ZoomOut, "Smaller tiles", 1.0 / ZOOM_STEP)];
        for (icon, label, step) in steps {
            if icon_button(ui, icon, label).clicked() {
                self.step = Some(step);
            }
        }
    }

    /// Fills the room that is left. `name` is for screen readers.
    pub fn show(&mut self, ui: &mut Ui, name: &str, document: &Document, index: usize) -> Option<Shown> {
        let level = document.level();
        let tileset = level.tilesets.get(index)?;
        if self.tileset != index {
            *self = Self { tileset: index, ..Self::default() };
        }
        let layout = Layout::of(tileset);
        let shape = if layout.ids.is_some() { Vec2::ONE } else { Vec2::from(tileset.tile_size.as_vec2().to_array()) };
        let shape = (shape / shape.max_elem().max(1.0)).max(Vec2::splat(0.25));
        let tiles = vec2(layout.size.x as f32, layout.size.y as f32);
        let room = ui.available_rect_before_wrap();
        let whole = (room.size() / (tiles * shape)).min_elem();
        let fitted =
            if whole >= SMALLEST_WHOLE { whole } else { whole.max((room.width() - BAR) / (tiles.x * shape.x)) };
        // On whole pixels, so that no hairline shows between tiles.
        let scale = ui.ctx().pixels_per_point();
        let cell_for = |side: f32| (shape * side.clamp(*TILE_SIDE.start(), *TILE_SIDE.end()) * scale).floor() / scale;
        let mut side = self.side.unwrap_or(fitted.min(LARGEST_FITTED));

        let pointer = ui.ctx().pointer_latest_pos().filter(|_| ui.rect_contains_pointer(room));
        let pinch = pointer.map(|at| (ui.input(|input| input.zoom_delta()), at)).filter(|(factor, _)| *factor != 1.0);
        if let Some((factor, anchor)) = self.step.take().map(|step| (step, room.min)).or(pinch) {
            let before = cell_for(side);
            side = (side * factor).clamp(*TILE_SIDE.start(), *TILE_SIDE.end());
            self.side = Some(side);
            self.offset = (self.offset + (anchor - room.min)) * cell_for(side) / before - (anchor - room.min);
        }
        let cell = cell_for(side);

        let overflows = (tiles * cell - room.size()).max_elem() > 0.5;
        let bars = if overflows { ScrollBarVisibility::VisibleWhenNeeded } else { ScrollBarVisibility::AlwaysHidden };
        let area = ScrollArea::both().id_salt(name).auto_shrink(false).scroll_bar_visibility(bars);
        let output = ui.scope(|ui| {
            // Bars that are always there say that there is more, and cover no tile.
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            area.scroll_offset(if overflows { self.offset.max(Vec2::ZERO) } else { Vec2::ZERO }).show(ui, |ui| {
                let (rect, response) = ui.allocate_exact_size(tiles * cell, Sense::CLICK | Sense::DRAG);
                response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
                Shown { response, painter: ui.painter().clone(), layout, cell, corner: rect.min }
            })
        });
        let shown = output.inner.inner;
        self.offset = output.inner.state.clamped_offset();
        if shown.response.dragged_by(PointerButton::Middle) {
            self.offset -= shown.response.drag_delta();
        }

        let painter = &shown.painter;
        painter.rect_filled(shown.response.rect, 0.0, colour32(level.background.unwrap_or(palette::BACKGROUND)));
        for (id, place) in shown.tiles() {
            let Some(tile) = Tile::new(index, id, Flips::default()) else { continue };
            document.pictures.tile(painter, level, tile, place);
        }
        if cell.min_elem() >= SMALLEST_RULED {
            let line = Stroke::new(1.0 / scale, egui::Color32::from_gray(128).gamma_multiply(0.22));
            let CellRect { min, max } = shown.cells_in_view();
            let all = shown.place(CellRect { min, max });
            (min.x..max.x).for_each(|x| _ = painter.vline(shown.place_of(IVec2::splat(x)).left(), all.y_range(), line));
            (min.y..max.y).for_each(|y| _ = painter.hline(all.x_range(), shown.place_of(IVec2::splat(y)).top(), line));
        }
        Some(shown)
    }
}
