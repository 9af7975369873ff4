//! Using the tools, and the edits that also change what is in hand.

use glam::IVec2;

use crate::app::state::{BottomTab, Document, Ghost, Stride, ToolRequest, Wish, starter_tileset};
use crate::geometry::CellRect;
use crate::level::edit::{Cell, Stamp, TerrainBrush, TerrainId, layers, marking, resize, tilesets};
use crate::level::tools::{Tool, mouse, select};
use crate::level::{Block, Content, Flips, Grid, Level, Tile, Tileset};

/// Screen points by which an arrow key moves the view.
const PAN_STEP: f32 = 48.0;

pub fn use_tool(document: &mut Document, request: ToolRequest) {
    let Document { editor, tools, .. } = document;
    match request {
        ToolRequest::Press(pointer) if tools.tool() == Tool::Route => {
            document.reach.ask(Wish::Ledge(pointer.world), Ghost::Wanted);
            document.bottom_tab = BottomTab::Reach;
        }
        ToolRequest::Press(pointer) => mouse::press(tools, editor, pointer),
        ToolRequest::PressToPick(pointer) => mouse::press_to_pick(tools, editor, pointer),
        ToolRequest::Drag(pointer) => mouse::drag(tools, editor, pointer),
        ToolRequest::Release(pointer) => mouse::release(tools, editor, pointer),
        ToolRequest::LetGo => tools.let_go(),
        ToolRequest::ForgetMissing => tools.forget_missing(editor.level()),
        ToolRequest::Hover(pointer) => document.pointer = pointer,
        ToolRequest::Nudge(direction, stride) => nudge(document, direction, stride),
        ToolRequest::ChooseLayer(id) => tools.choose_layer(editor.level(), id),
        ToolRequest::ChooseStamp(stamp) => tools.choose_stamp(editor.level(), stamp),
        ToolRequest::DropStamp => tools.stamp = Stamp::single(Cell::Empty),
        ToolRequest::ChooseTerrain(terrain) => tools.choose_terrain(editor.level(), terrain),
        ToolRequest::ChooseTiles(stamp) => {
            tools.choose_layer_for(editor.level(), Cell::Tile(Tile::EMPTY));
            tools.choose_stamp(editor.level(), stamp);
        }
        ToolRequest::ChooseInk(terrain) => tools.choose_ink(editor.level(), terrain),
        ToolRequest::TakeUp(terrain) => take_up(document, terrain),
        ToolRequest::ChooseSize(size) => tools.size = size,
        ToolRequest::Place(placing) => {
            tools.placing = placing;
            tools.choose_tool(editor.level(), Tool::Place);
        }
        ToolRequest::ChooseOutline(outline) => tools.outline = Some(outline),
        ToolRequest::Rename(layer) => document.renaming = layer,
    }
}

fn nudge(document: &mut Document, direction: IVec2, stride: Stride) {
    let Document { editor, tools, camera, .. } = document;
    if !tools.has_selection() {
        return camera.view.pan(egui::vec2(direction.x as f32, direction.y as f32) * -PAN_STEP);
    }
    let by_tiles = stride == Stride::Tile && !tools.selected_objects.is_empty();
    let step = if by_tiles { editor.level().tile_size.as_ivec2() } else { IVec2::ONE };
    select::nudge(tools, editor, direction * step);
}

pub fn end_undo_step(document: &mut Document) {
    if document.tools.is_idle() {
        document.editor.finish();
    }
}

pub fn resize_level(document: &mut Document, bounds: CellRect) {
    document.editor.edit("Resize the level", |level| resize(level, bounds));
    document.camera.fit_again();
}

pub fn add_layer(document: &mut Document, name: &str, content: Content) {
    let Document { editor, tools, .. } = document;
    let added = editor.edit("Add a layer", |level| layers::add(level, name, content, Some(tools.layer())));
    tools.choose_layer(editor.level(), added);
}

pub fn add_tileset(document: &mut Document, tileset: &Tileset) {
    let index = document.editor.edit("Add a tileset", |level| {
        layers::ensure(level, "Art", Content::Tiles(Grid::default()));
        tilesets::adopt(level, tileset)
    });
    if let Some(first) = index.and_then(|index| Tile::new(index, 0, Flips::default())) {
        document.tools.paint_with(document.editor.level(), Cell::Tile(first));
    }
}

pub fn ensure_terrain(document: &mut Document, tileset: usize) {
    if TerrainId::all(document.level()).all(|(terrain, _)| terrain.tileset != tileset) {
        document.editor.edit("Add a terrain", |level| marking::add_terrain(level, tileset));
    }
}

pub fn redraw_terrain(document: &mut Document) {
    let Document { editor, tools, .. } = document;
    tools.choose_layer_for(editor.level(), Cell::Block(Block::Solid));
    select::redraw_terrain(tools, editor);
}

fn has_collision_layer(level: &Level) -> bool {
    level.placed_layers().iter().any(|placed| matches!(placed.layer.content, Content::Collision(_)))
}

/// The brush with a terrain: the one in hand, or else the level's own, or else the bundled one.
pub fn take_up_terrain(document: &mut Document) {
    let Document { editor, tools, .. } = document;
    let level = editor.level();
    let following = tools.terrain().map(|brush| brush.terrain).or_else(|| tools.stranded_terrain(level));
    let in_hand = if has_collision_layer(level) { following } else { tools.ink(level).or(following) };
    let terrain = in_hand.or_else(|| {
        editor.edit("Set up terrain", |level| {
            layers::ensure(level, "Terrain", Content::Tiles(Grid::default()));
            if TerrainBrush::suggest(level).is_none() {
                layers::ensure(level, "Collision", Content::Collision(Grid::default()));
                tilesets::adopt(level, &starter_tileset(level.tile_size));
            }
            TerrainBrush::suggest(level).map(|brush| brush.terrain)
        })
    });
    terrain.into_iter().for_each(|terrain| take_up(document, terrain));
}

/// Adds an art layer if need be. A level with no collision layer, such as a Tiled map, is not given one.
fn take_up(document: &mut Document, terrain: TerrainId) {
    let Document { editor, tools, .. } = document;
    if !has_collision_layer(editor.level()) {
        editor.edit("Set up terrain", |level| layers::ensure(level, "Terrain", Content::Tiles(Grid::default())));
        return tools.choose_ink(editor.level(), terrain);
    }
    let is_stranded = tools.stranded_terrain(editor.level()).is_some();
    let art = editor.edit("Set up terrain", |level| {
        let known = tools.terrain().or_else(|| TerrainBrush::suggest(level).filter(|_| !is_stranded));
        let mut layers = level.placed_layers().into_iter().map(|placed| placed.layer);
        let collision = layers.rfind(|layer| matches!(layer.content, Content::Collision(_))).map(|layer| layer.id);
        known.map_or_else(|| layers::add(level, "Terrain", Content::Tiles(Grid::default()), collision), |it| it.art)
    });
    tools.choose_terrain(editor.level(), Some(TerrainBrush { terrain, art }));
    tools.paint_with(editor.level(), Cell::Block(Block::Solid));
}
