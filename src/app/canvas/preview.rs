//! The selected cells, and what the tool in hand is about to do to cells.

use egui::{Color32, Mesh, Painter, Stroke, StrokeKind};
use glam::IVec2;

use super::caption::caption;
use crate::app::paint::colour32;
use crate::app::pictures::{Pictures, paint_blocks};
use crate::app::state::Document;
use crate::app::theme::colours;
use crate::app::view::View;
use crate::geometry::{CellRect, Rect};
use crate::level::edit::objects::editable;
use crate::level::edit::{Carried, Cell, LayerGrid, Placement, Region, Span, Stamp, cells_under, row_block};
use crate::level::tools::paint::{self, Plan};
use crate::level::tools::{Gesture, Pointer, Tool, select};
use crate::level::{Content, LayerId, Level, Shape};

/// Past this many cells or spans a preview shows only its outline, so that its cost has a ceiling.
const MOST_PIECES: usize = 4000;
/// How many cells from the pointer a fill or a wand is previewed.
const FLOOD_REACH: i32 = 160;
const OPACITY: f64 = 0.75;

/// The last flood that was previewed, which holds until the level changes or the pointer leaves it.
#[derive(Default)]
pub struct Previews {
    flood: Option<((u64, LayerId, Tool), Plan)>,
    /// The selection that is being dragged, and what it carries.
    moving: Option<(Stamp, Option<Carried>)>,
}

pub(super) fn paint(painter: &Painter, document: &Document, previews: &mut Previews) {
    let Document { editor, tools, pictures, .. } = document;
    let view = &document.camera.view;
    let level = editor.level();
    let colours = colours(painter.ctx());
    let Some(grid) = LayerGrid::of(level, tools.layer()) else { return };
    let visible = grid.cells_in(view.visible());
    let outline = |region: &Region, colour, fill| paint_region(painter, view, grid, region, colour, fill);
    let place = |cell: IVec2| grid.pixels(CellRect::spanning(cell, cell));
    outline(&tools.selected_cells, colours.accent, 0.22);

    previews.moving.take_if(|_| !matches!(tools.gesture(), Gesture::MoveCells { .. }));
    if tools.span == Span::AllLayers && !tools.selected_cells.is_empty() {
        let areas = editable(level).map(|(offset, object)| object.bounds().moved(offset));
        for area in areas.filter(|area| tools.selected_cells.contains(grid.cell_at(area.centre()))).take(MOST_PIECES) {
            painter.rect_stroke(view.rect_to_screen(area), 0.0, Stroke::new(1.5, colours.accent), StrokeKind::Outside);
        }
    }

    let is_usable = tools.tool().uses_cells() && tools.grid(level).is_some();
    let Some(pointer) = document.pointer.filter(|_| is_usable) else { return };
    let cell = pointer.cell(grid);
    if let Gesture::MoveCells { from } = *tools.gesture() {
        let moved = tools.selected_cells.moved(cell - from);
        let selected = &tools.selected_cells;
        let lift = || (Stamp::capture(level, grid.layer, selected), tools.carried_by(level, selected));
        let corner = moved.bounds().min;
        match previews.moving.get_or_insert_with(lift) {
            (stamp, Some(carried)) => {
                let placement = Placement { label: "", grid, stamp, carried, terrain: tools.terrain(), corner };
                paint_placement(painter, document, &placement, &moved);
            }
            (stamp, None) => {
                let cells = moved.cells_in(visible).take(MOST_PIECES).map(|at| (stamp.get(at - corner), place(at)));
                paint_cells(painter, view, pictures, level, grid.layer, cells);
            }
        }
        return outline(&moved, colours.accent, 0.1);
    }
    let plan_within = |grid: LayerGrid, pointer: Pointer| match tools.gesture() {
        Gesture::Pick { from } => Plan::of(Region::rect(CellRect::spanning(*from, cell).intersection(&grid.bounds))),
        _ if tools.tool().selects_cells() => Plan::of(select::would_select(tools, level, grid, pointer)),
        _ => paint::plan(tools, level, grid, pointer),
    };
    let floods = matches!(tools.tool(), Tool::Fill | Tool::Wand | Tool::SameTile) && tools.is_idle();
    let plan = if floods {
        let key = (editor.revision(), grid.layer, tools.tool());
        let kept = previews.flood.take().filter(|(old, plan)| *old == key && plan.region.contains(cell));
        let near = CellRect::spanning(cell, cell).grown(FLOOD_REACH).intersection(&grid.bounds);
        let fresh = || (key, plan_within(LayerGrid { bounds: near, ..grid }, pointer));
        &previews.flood.insert(kept.unwrap_or_else(fresh)).1
    } else if tools.tool() == Tool::Fill && matches!(tools.gesture(), Gesture::Stroke { .. }) {
        return;
    } else {
        &plan_within(grid, pointer)
    };

    let shows_cells = tools.tool().paints() && matches!(tools.gesture(), Gesture::Idle | Gesture::Figure { .. });
    let cells: Vec<IVec2> = plan.region.cells_in(visible).take(MOST_PIECES).collect();
    if shows_cells && cells.len() < MOST_PIECES {
        if let Some(stroke) = paint::terrain_stroke(tools, level, grid, plan) {
            let cells = stroke.region.cells_in(visible).filter_map(|at| Some((stroke.cell(at)?, place(at))));
            paint_cells(painter, view, pictures, level, grid.layer, cells);
        } else if let Some(placement) = paint::placement(tools, grid, plan) {
            paint_placement(painter, document, &placement, &plan.region);
        } else {
            let planned = |at| paint::planned(tools, level, plan, at);
            let mut art_at = tools.terrain().map(|brush| brush.preview(level, grid, &plan.region, planned));
            let mut plain = Vec::new();
            let with_art = cells.into_iter().filter_map(|at| {
                let cell = planned(at)?;
                let art = art_at.as_mut().and_then(|art_at| art_at(at));
                plain.extend(art.is_none().then(|| (cell, place(at))));
                Some((art?, place(at)))
            });
            pictures.tiles(painter, view, level, with_art, OPACITY);
            paint_cells(painter, view, pictures, level, grid.layer, plain.into_iter());
        }
    }
    outline(&plan.region, if tools.tool() == Tool::Eraser { colours.error } else { colours.accent }, 0.12);
    if matches!(tools.gesture(), Gesture::Figure { .. } | Gesture::Marquee { .. } | Gesture::Pick { .. }) {
        let size = plan.region.bounds().size();
        caption(painter, view, view.to_screen(pointer.world), format!("{} × {}", size.x, size.y));
    }
}

/// A stamp with all that it carries, as it would go down in `region`.
fn paint_placement(painter: &Painter, document: &Document, placement: &Placement, region: &Region) {
    let Document { pictures, camera, .. } = document;
    let level = document.level();
    let view = &camera.view;
    let shown: Region = region.spans_in(placement.grid.cells_in(view.visible()).grown(1)).collect();
    let order = level.placed_layers();
    let mut layers = placement.layers(level);
    layers.sort_by_key(|(_, grid, _)| order.iter().position(|placed| placed.layer.id == grid.layer));
    let art = layers.iter().find(|(_, grid, _)| placement.terrain.is_some_and(|brush| brush.art == grid.layer));
    let has_art = |at: IVec2| art.is_some_and(|(stamp, _, corner)| stamp.get(at - corner) != Cell::Empty);
    for &(stamp, grid, corner) in &layers {
        let cells = cells_under(placement.grid, &shown, grid);
        let cells = cells.cells_in(grid.bounds).take(MOST_PIECES);
        // A block would show through its own art.
        let cells = cells.filter(|&at| !matches!(stamp.get(at - corner), Cell::Block(_)) || !has_art(at));
        let cells = cells.map(|at| (stamp.get(at - corner), grid.pixels(CellRect::spanning(at, at))));
        paint_cells(painter, view, pictures, level, grid.layer, cells);
    }
    let accent = colours(painter.ctx()).accent;
    for (_, object) in placement.objects(level).into_iter().take(MOST_PIECES) {
        let place = view.rect_to_screen(object.bounds());
        if let Shape::Tile(tile) = object.shape {
            pictures.tile(painter, level, tile, place);
        }
        painter.rect(place, 0.0, accent.gamma_multiply(0.2), Stroke::new(1.0, accent), StrokeKind::Outside);
    }
}

/// Cells as they would look in a layer, each in its own part of the world.
fn paint_cells(
    painter: &Painter,
    view: &View,
    pictures: &Pictures,
    level: &Level,
    layer: LayerId,
    cells: impl Iterator<Item = (Cell, Rect)>,
) {
    let Some(layer) = level.layer(layer) else { return };
    let mut blocks = Vec::new();
    let mut tiles = Vec::new();
    for (cell, place) in cells {
        match (cell.for_content(&layer.content), &layer.content) {
            (Some(Cell::Block(block)), _) => blocks.push((block, place)),
            (Some(Cell::Tile(tile)), _) => tiles.push((tile, place)),
            (Some(Cell::Value(value)), Content::Values { legend, .. }) => {
                let entry = legend.iter().find(|entry| entry.value == value);
                let colour = entry.map_or(Color32::GRAY, |entry| colour32(entry.colour));
                painter.rect_filled(view.rect_to_screen(place), 0.0, colour.gamma_multiply(OPACITY as f32));
            }
            _ => {}
        }
    }
    paint_blocks(painter, view, blocks, OPACITY);
    pictures.tiles(painter, view, level, tiles, OPACITY);
}

fn paint_region(painter: &Painter, view: &View, grid: LayerGrid, region: &Region, colour: Color32, fill: f32) {
    let on_screen = |y, span| view.rect_to_screen(grid.pixels(row_block(y, span)));
    let spans: Vec<_> = region.spans_in(grid.cells_in(view.visible()).grown(1)).take(MOST_PIECES).collect();
    if spans.len() == MOST_PIECES {
        let bounds = view.rect_to_screen(grid.pixels(region.bounds()));
        painter.rect(bounds, 0.0, colour.gamma_multiply(fill), Stroke::new(1.5, colour), StrokeKind::Middle);
        return;
    }
    let shown: Region = spans.into_iter().collect();
    let mut mesh = Mesh::default();
    shown.spans().for_each(|(y, span)| mesh.add_colored_rect(on_screen(y, span), colour.gamma_multiply(fill)));
    let mut line = |from, to| mesh.add_colored_rect(egui::Rect::from_two_pos(from, to).expand(0.75), colour);
    for rect in shown.spans().map(|(y, span)| on_screen(y, span)) {
        line(rect.left_top(), rect.left_bottom());
        line(rect.right_top(), rect.right_bottom());
    }
    for towards in [IVec2::Y, IVec2::NEG_Y] {
        let mut open = shown.clone();
        open.subtract(&shown.moved(towards));
        for rect in open.spans().map(|(y, span)| on_screen(y, span)) {
            let y = if towards == IVec2::Y { rect.top() } else { rect.bottom() };
            line(egui::pos2(rect.left(), y), egui::pos2(rect.right(), y));
        }
    }
    painter.add(mesh);
}
