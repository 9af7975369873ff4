//! The tools on a level, with no window.

use glam::{DVec2, IVec2, UVec2};
use snagless::app::state::new_level;
use snagless::collision::Terrain;
use snagless::level::bake::bake;
use snagless::level::edit::{Cell, Editor, LayerGrid, Region, Stamp, TerrainBrush, TerrainId};
use snagless::level::tools::{Pointer, Tool, Tools, mouse};
use snagless::level::{Block, Flips, LayerId, Level, Tile};

pub const BACKGROUND: LayerId = 1;
pub const COLLISION: LayerId = 2;
pub const TERRAIN: LayerId = 3;

pub struct Desk {
    pub editor: Editor,
    pub tools: Tools,
}

pub fn pixel(x: f64, y: f64) -> Pointer {
    Pointer { world: DVec2::new(x, y), reach: 2.0, ..Pointer::default() }
}

/// The middle of a cell.
pub fn at(x: i32, y: i32) -> Pointer {
    pixel(f64::from(x) * 16.0 + 8.0, f64::from(y) * 16.0 + 8.0)
}

pub fn tile(id: u32) -> Cell {
    Cell::Tile(Tile::new(0, id, Flips::default()).unwrap())
}

pub fn cell(level: &Level, layer: LayerId, x: i32, y: i32) -> Cell {
    LayerGrid::of(level, layer).unwrap().get(level, IVec2::new(x, y))
}

/// The painted collision, as in a level file.
pub fn rows(level: &Level) -> Vec<String> {
    let symbol = |x, y| if let Cell::Block(block) = cell(level, COLLISION, x, y) { block.symbol() } else { '.' };
    let min = level.bounds.min;
    let max = level.bounds.max;
    (min.y..max.y).map(|y| (min.x..max.x).map(|x| symbol(x, y)).collect()).collect()
}

/// Every cell's flags and every piece, in an order that does not depend on how they got there.
fn contents(terrain: &Terrain) -> (Vec<u8>, Vec<String>) {
    let mut pieces = Vec::new();
    terrain.pieces_in(terrain.bounds().grown(1e4), |piece| pieces.push(format!("{piece:?}")));
    pieces.sort();
    pieces.dedup();
    (terrain.cells().cells().map(|cell| terrain.flags(cell)).collect(), pieces)
}

#[track_caller]
pub fn assert_baked(editor: &Editor) {
    assert_eq!(contents(editor.terrain()), contents(&bake(editor.level())), "the terrain is stale");
}

impl Desk {
    pub fn new(width: i32, height: i32) -> Self {
        Self::on(new_level("Test", UVec2::splat(16), IVec2::new(width, height)))
    }

    pub fn on(level: Level) -> Self {
        Self { tools: Tools::new(&level), editor: Editor::new(level) }
    }

    /// Paints these blocks from the top left in one stroke.
    pub fn draw(&mut self, rows: &[&str]) -> &mut Self {
        let block = |_: &Level, at: IVec2| {
            let symbol = rows.get(at.y as usize)?.chars().nth(at.x as usize).filter(|&symbol| symbol != '.')?;
            Some(Cell::Block(Block::from_symbol(symbol).unwrap()))
        };
        self.editor.paint("Draw", COLLISION, &Region::rect(self.level().bounds), self.tools.terrain(), block);
        self.editor.finish();
        self
    }

    /// Has a terrain of the starter tileset follow collision: 0 is grass and 1 is stone.
    pub fn follow_with(&mut self, set: usize) -> &mut Self {
        let brush = TerrainBrush { terrain: TerrainId { tileset: 0, set, number: 1 }, art: TERRAIN };
        self.tools.choose_terrain(self.editor.level(), Some(brush));
        self
    }

    /// One undo step, after which the tools catch up as they do in the window.
    pub fn change(&mut self, change: impl FnOnce(&mut Level)) -> &mut Self {
        self.editor.edit("Change", change);
        self.editor.finish();
        self.tools.forget_missing(self.editor.level());
        self
    }

    pub fn undo(&mut self) -> &mut Self {
        self.editor.undo();
        self.tools.forget_missing(self.editor.level());
        self
    }

    pub fn level(&self) -> &Level {
        self.editor.level()
    }

    pub fn rows(&self) -> Vec<String> {
        rows(self.level())
    }

    pub fn take(&mut self, tool: Tool) -> &mut Self {
        self.tools.choose_tool(self.editor.level(), tool);
        self
    }

    pub fn stamp(&mut self, stamp: Stamp) -> &mut Self {
        self.tools.choose_stamp(self.editor.level(), stamp);
        self
    }

    pub fn block(&mut self, block: Block) -> &mut Self {
        self.stamp(Stamp::single(Cell::Block(block)))
    }

    pub fn drag(&mut self, from: Pointer, to: Pointer) -> &mut Self {
        mouse::press(&mut self.tools, &mut self.editor, from);
        mouse::release(&mut self.tools, &mut self.editor, to);
        self
    }

    pub fn click(&mut self, pointer: Pointer) -> &mut Self {
        self.drag(pointer, pointer)
    }

    pub fn right_drag(&mut self, from: Pointer, to: Pointer) -> &mut Self {
        mouse::press_to_pick(&mut self.tools, &mut self.editor, from);
        mouse::release(&mut self.tools, &mut self.editor, to);
        self
    }
}
