//! A small island drawn in a terrain, which shows at once what a mark has done.

use egui::{Sense, Ui, Vec2, vec2};
use glam::IVec2;

use crate::app::paint::colour32;
use crate::app::pictures::paint_block;
use crate::app::state::Document;
use crate::app::widgets::{hint, section};
use crate::draw::palette;
use crate::geometry::CellRect;
use crate::level::Block;
use crate::level::edit::{Around, Fitter, TerrainId, marking};

const ISLAND: [&str; 13] = [
    "...............",
    ".####..#..--H^.",
    "............H..",
    "......./#\\..H..",
    "...ab#####cd...",
    ".############..",
    ".#############.",
    ".###...######..",
    ".###...####F...",
    ".#########...#.",
    "..7#######..##.",
    "....##.......#.",
    "...............",
];

pub fn show(ui: &mut Ui, document: &Document, terrain: TerrainId) {
    let level = document.level();
    let bounds = CellRect::new(IVec2::ZERO, IVec2::new(ISLAND[0].len() as i32, ISLAND.len() as i32));
    let side = (ui.available_width() / bounds.max.x as f32).floor();
    let scaled = |at: IVec2| vec2(at.x as f32, at.y as f32) * side;
    section(ui, "How it paints");
    let (rect, _) = ui.allocate_exact_size(scaled(bounds.max), Sense::hover());
    ui.painter().rect_filled(rect, 4.0, colour32(level.background.unwrap_or(palette::BACKGROUND)));
    let block_at =
        |at: IVec2| Block::from_symbol(ISLAND[at.y as usize].as_bytes()[at.x as usize].into()).unwrap_or_default();
    let mut fitter = Fitter::new(level);
    let mut faint = ui.painter().clone();
    faint.multiply_opacity(0.3);
    for at in bounds.cells() {
        let place = egui::Rect::from_min_size(rect.min + scaled(at), Vec2::splat(side));
        match fitter.choices(terrain, Around::of(at, bounds, block_at)).pick(at) {
            Some(tile) => document.pictures.tile(ui.painter(), level, tile, place),
            None => paint_block(&faint, block_at(at), place),
        }
    }
    hint(
        ui,
        match marking::coverage(level, terrain) {
            0 => "No solid ground is marked yet.".to_owned(),
            47.. => "Every way to meet its neighbours has a tile.".to_owned(),
            some => format!("{some} of the 47 ways to meet its neighbours have a tile. The rest take the nearest."),
        },
    );
}
