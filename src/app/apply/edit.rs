//! Using the tools, and the edits that also change what is in hand.

use glam::IVec2;

use crate::app::state::{BottomTab, Document, Ghost, Stride, ToolRequest, Wish, starter_tileset};
use crate::geometry::CellRect;
use crate::level::edit::{Cell, Stamp, TerrainBrush, TerrainId, layers, marking, resize, tilesets};
use crate::level::tools::{Tool, follow_history, mouse, select};
use crate::level::{Block, Content, Flips, Grid, Layer, Level, Tile, Tileset};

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
        ToolRequest::ForgetMissing => {
            tools.forget_missing(editor.level());
            follow_history(tools, editor);
        }
        ToolRequest::Hover(pointer) => document.pointer = pointer,
        ToolRequest::Nudge(direction, stride) => nudge(document, direction, stride),
        ToolRequest::ChooseLayer(id) => tools.choose_layer(editor.level(), id),
        ToolRequest::ChooseStamp(stamp) => tools.choose_stamp(editor.level(), stamp),
        ToolRequest::DropStamp => tools.stamp = Stamp::single(Cell::Empty),
        ToolRequest::ChooseTerrain(terrain) => tools.choose_terrain(editor.level(), terrain),
        // It may be meant for the selected entity's picture.
        ToolRequest::ChooseTiles(stamp) if !tools.selected_objects.is_empty() => {
            tools.stamp = stamp;
            tools.carried = None;
        }
        ToolRequest::ChooseTiles(stamp) => {
            tools.choose_layer_for(editor.level(), Cell::Tile(Tile::EMPTY));
            tools.choose_stamp(editor.level(), stamp);
        }
        ToolRequest::Follow(terrain) => aim_terrain(document, terrain),
        ToolRequest::UpdateStarter => {
            editor.edit("Add the bundled tiles", |level| tilesets::adopt(level, &starter_tileset(level.tile_size)));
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

/// Whether the level's collision is painted. An imported map's comes from its tiles, until some is painted here.
fn paints_collision(level: &Level) -> bool {
    let is_ours = level.link.is_none() && level.solid == Default::default();
    let is_in_use = |layer: &Layer| matches!(&layer.content, Content::Collision(grid) if is_ours || !grid.is_empty());
    level.placed_layers().iter().any(|placed| is_in_use(placed.layer))
}

/// The brush with a terrain: the one in hand, or else the level's own, or else the bundled one.
pub fn take_up_terrain(document: &mut Document) {
    let Document { editor, tools, .. } = document;
    let level = editor.level();
    let following = tools.terrain().map(|brush| brush.terrain).or_else(|| tools.stranded_terrain(level));
    let in_hand = if paints_collision(level) { following } else { tools.ink(level).or(following) };
    let own =
        || TerrainBrush::suggest(level).map(|brush| brush.terrain).or(TerrainId::all(level).next().map(|it| it.0));
    if let Some(terrain) = in_hand.or_else(own) {
        return take_up(document, terrain);
    }
    let added = editor.edit("Set up terrain", |level| {
        layers::ensure(level, "Collision", Content::Collision(Grid::default()));
        tilesets::adopt(level, &starter_tileset(level.tile_size));
        TerrainId::all(level).next().map(|(terrain, _)| terrain)
    });
    added.into_iter().for_each(|terrain| follow_collision(document, terrain));
}

fn take_up(document: &mut Document, terrain: TerrainId) {
    if paints_collision(document.level()) || document.tools.terrain().is_some() {
        return follow_collision(document, terrain);
    }
    let Document { editor, tools, .. } = document;
    editor.edit("Set up terrain", |level| layers::ensure(level, "Terrain", Content::Tiles(Grid::default())));
    let level = editor.level();
    let is_on_art = level.layer(tools.layer()).is_some_and(|layer| matches!(layer.content, Content::Tiles(_)));
    if let Some(drawn) = TerrainBrush::suggest(level).filter(|_| !is_on_art) {
        tools.choose_layer(level, drawn.art);
    }
    tools.choose_ink(level, terrain);
}

fn follow_collision(document: &mut Document, terrain: TerrainId) {
    aim_terrain(document, terrain);
    document.tools.paint_with(document.editor.level(), Cell::Block(Block::Solid));
}

/// On a new art layer if none suits, or if the one that it was on has been deleted.
fn aim_terrain(document: &mut Document, terrain: TerrainId) {
    let Document { editor, tools, .. } = document;
    let is_stranded = tools.stranded_terrain(editor.level()).is_some();
    let art = editor.edit("Set up terrain", |level| {
        layers::ensure(level, "Collision", Content::Collision(Grid::default()));
        let chosen = tools.terrain().map(|brush| brush.art);
        let known = chosen.or_else(|| TerrainBrush::layer_for(level, terrain).filter(|_| !is_stranded));
        let mut layers = level.placed_layers().into_iter().map(|placed| placed.layer);
        let collision = layers.rfind(|layer| matches!(layer.content, Content::Collision(_))).map(|layer| layer.id);
        known.unwrap_or_else(|| layers::add(level, "Terrain", Content::Tiles(Grid::default()), collision))
    });
    tools.choose_terrain(editor.level(), Some(TerrainBrush { terrain, art }));
}
