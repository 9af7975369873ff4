//! Using the tools, and the edits that also change what is in hand.

use glam::IVec2;

use crate::app::state::{BottomTab, Document, Ghost, Stride, ToolRequest, Wish, starter_tileset};
use crate::geometry::CellRect;
use crate::level::edit::{Cell, Stamp, TerrainBrush, layers, resize, tilesets};
use crate::level::tools::{Tool, mouse, select};
use crate::level::{Block, Content, Flips, Grid, Tile, Tileset};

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
        ToolRequest::ChooseTerrain(terrain) => tools.terrain = terrain,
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

/// The brush on solid collision with art that follows, adding what the level lacks for that.
pub fn take_up_terrain(document: &mut Document) {
    let Document { editor, tools, .. } = document;
    editor.edit("Set up terrain", |level| {
        layers::ensure(level, "Collision", Content::Collision(Grid::default()));
        layers::ensure(level, "Terrain", Content::Tiles(Grid::default()));
        if TerrainBrush::suggest(level).is_none() {
            tilesets::adopt(level, &starter_tileset(level.tile_size));
        }
    });
    tools.terrain = tools.terrain.or_else(|| TerrainBrush::suggest(editor.level()));
    tools.paint_with(editor.level(), Cell::Block(Block::Solid));
}
