//! The tools: small state machines driven by press, drag, release and cancel. None of them needs a window.

mod gesture;
mod objects;
mod outline;
mod paint;
mod select;
mod tool;

use glam::{DVec2, IVec2};

pub use gesture::{Gesture, Pointer};
pub use objects::{Placing, aim_handle};
pub use outline::{Outline, Target};
pub use paint::Plan;
pub use tool::Tool;

use crate::level::edit::{Cell, Editor, LayerGrid, Region, Stamp, TerrainBrush};
use crate::level::{Block, Content, Flips, LayerId, Level, Tile};

/// The current tool, what it paints with and what is selected, for one level.
#[derive(Debug)]
pub struct Tools {
    tool: Tool,
    layer: LayerId,
    pub stamp: Stamp,
    /// Cells along each side of the eraser, and of the brush while its stamp is one cell.
    pub size: i32,
    /// Paints one of the stamp's cells at random instead of the whole stamp.
    pub random: bool,
    pub terrain: Option<TerrainBrush>,
    pub snap: bool,
    pub placing: Placing,
    pub selected_cells: Region,
    pub selected_objects: Vec<u64>,
    pub outline: Option<Outline>,
    pub measured: Option<(DVec2, DVec2)>,
    gesture: Gesture,
    /// Whether the pointer has gone far enough since the press to mean a drag.
    dragged: bool,
    /// The layers of cells that were used before, each with its stamp, latest last.
    earlier: Vec<(LayerId, Stamp)>,
    last_painted: Option<IVec2>,
    seed: u64,
}

impl Tools {
    pub const LARGEST_SIZE: i32 = 32;

    /// The brush, on solid collision.
    pub fn new(level: &Level) -> Self {
        let mut tools = Self {
            tool: Tool::Brush,
            layer: 0,
            stamp: Stamp::single(Cell::Block(Block::Solid)),
            size: 1,
            random: false,
            terrain: TerrainBrush::suggest(level),
            snap: true,
            placing: Placing::Sprite(0),
            selected_cells: Region::default(),
            selected_objects: Vec::new(),
            outline: None,
            measured: None,
            gesture: Gesture::Idle,
            dragged: false,
            earlier: Vec::new(),
            last_painted: None,
            seed: 0,
        };
        tools.choose_layer_for(level, Cell::Block(Block::Solid));
        tools.forget_missing(level);
        tools
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn layer(&self) -> LayerId {
        self.layer
    }

    pub fn gesture(&self) -> &Gesture {
        &self.gesture
    }

    /// Takes up a tool, going back to the last layer of cells if it needs one.
    pub fn choose_tool(&mut self, level: &Level, tool: Tool) {
        if tool.uses_cells() && LayerGrid::of(level, self.layer).is_none() {
            self.choose_layer_for(level, Cell::Empty);
        }
        if !matches!(tool, Tool::Move | Tool::Place) {
            self.selected_objects.clear();
        }
        (self.tool, self.gesture, self.outline, self.measured) = (tool, Gesture::Idle, None, None);
    }

    /// Goes to a layer, with a tool and a stamp that suit it.
    pub fn choose_layer(&mut self, level: &Level, id: LayerId) {
        let Some(layer) = level.layer(id).filter(|_| id != self.layer) else { return };
        if LayerGrid::of(level, self.layer).is_some() {
            self.earlier.retain(|(earlier, _)| *earlier != self.layer);
            self.earlier.push((self.layer, self.stamp.clone()));
        }
        (self.layer, self.gesture, self.last_painted) = (id, Gesture::Idle, None);
        let suits = |stamp: &&Stamp| stamp.filled().next().is_some_and(|c| c.for_content(&layer.content) == Some(c));
        let known = self.earlier.iter().rev().map(|(_, stamp)| stamp).find(suits).cloned();
        let first = match &layer.content {
            Content::Collision(_) => Cell::Block(Block::Solid),
            Content::Values { legend, .. } => Cell::Value(legend.first().map_or(1, |entry| entry.value)),
            Content::Tiles(_) if level.tilesets.is_empty() => Cell::Empty,
            Content::Tiles(_) => Tile::new(0, 0, Flips::default()).map_or(Cell::Empty, Cell::Tile),
            Content::Objects(_) if self.tool.uses_cells() => return self.choose_tool(level, Tool::Move),
            _ => return,
        };
        self.stamp = known.unwrap_or_else(|| Stamp::single(first));
        if matches!(self.tool, Tool::Move | Tool::Place | Tool::Polygon) {
            self.choose_tool(level, Tool::Brush);
        }
    }

    /// Goes to a layer that holds cells like this one: the current, else the last used, else the topmost.
    pub fn choose_layer_for(&mut self, level: &Level, cell: Cell) {
        let used = self.earlier.iter().map(|(id, _)| *id).chain([self.layer]);
        let mut all = level.placed_layers().into_iter().map(|placed| placed.layer.id).chain(used);
        let holds = |id: &LayerId| level.layer(*id).is_some_and(|layer| cell.for_content(&layer.content) == Some(cell));
        if let Some(id) = all.rfind(holds) {
            self.choose_layer(level, id);
        }
    }

    /// Paints with this from now on.
    pub fn choose_stamp(&mut self, level: &Level, stamp: Stamp) {
        if let Some(cell) = stamp.filled().next()
            && level.layer(self.layer).is_none_or(|layer| cell.for_content(&layer.content).is_none())
        {
            self.choose_layer_for(level, cell);
        }
        self.stamp = stamp;
        if !self.tool.paints() {
            self.choose_tool(level, Tool::Brush);
        }
    }

    /// Lets go of whatever an undo or a reload has taken out of the level.
    pub fn forget_missing(&mut self, level: &Level) {
        if level.layer(self.layer).is_none() {
            self.choose_layer_for(level, Cell::Empty);
        }
        self.selected_objects.retain(|&id| level.objects().any(|(.., object)| object.id == id));
        if self.terrain.is_some_and(|terrain| !terrain.is_in(level)) {
            self.terrain = TerrainBrush::suggest(level);
        }
        if self.outline.is_some_and(|outline| outline.target.polygons(level).is_empty()) {
            self.outline = None;
        }
    }

    /// Why the current tool can do nothing here, if that is so.
    pub fn obstacle(&self, level: &Level) -> Option<String> {
        if !self.tool.uses_cells() {
            return None;
        }
        let Some(placed) = level.placed_layer(self.layer).filter(|_| LayerGrid::of(level, self.layer).is_some()) else {
            return Some("Choose a collision or art layer to paint on.".to_owned());
        };
        let state = [(placed.locked, "locked"), (placed.hidden, "hidden")].into_iter().find(|(is, _)| *is)?;
        Some(format!("The layer {} is {}.", placed.layer.name, state.1))
    }

    /// The current layer's cells, if they can be edited.
    pub fn grid(&self, level: &Level) -> Option<LayerGrid> {
        level.placed_layer(self.layer).filter(|placed| !placed.locked && !placed.hidden)?;
        LayerGrid::of(level, self.layer)
    }

    pub fn press(&mut self, editor: &mut Editor, pointer: Pointer) {
        editor.finish();
        self.dragged = false;
        match self.tool {
            Tool::Select | Tool::Wand | Tool::SameTile => self.press_to_select(editor.level(), pointer),
            Tool::Move => self.press_to_move(editor.level(), pointer),
            Tool::Place => self.place(editor, pointer),
            Tool::Polygon => self.add_corner(editor, pointer),
            Tool::Outline => self.press_on_outline(editor, pointer),
            Tool::Ruler => self.gesture = Gesture::Measure { from: self.snapped(editor.level(), pointer) },
            Tool::Jump => {}
            _ => self.press_to_paint(editor, pointer),
        }
    }

    /// The right button.
    pub fn press_to_pick(&mut self, editor: &mut Editor, pointer: Pointer) {
        if self.gesture != Gesture::Idle {
            self.cancel(editor);
        } else if let Some(grid) = self.grid(editor.level()).filter(|_| self.tool.uses_cells()) {
            self.gesture = Gesture::Pick { from: pointer.cell(grid) };
        }
    }

    pub fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        match self.gesture {
            Gesture::Stroke { .. } => self.continue_stroke(editor, pointer),
            Gesture::MoveObjects { .. } | Gesture::Resize { .. } | Gesture::Aim { .. } => {
                self.drag_objects(editor, pointer);
            }
            Gesture::Vertex { from } => self.drag_vertex(editor, from, pointer),
            Gesture::Measure { from } => self.measured = Some((from, self.snapped(editor.level(), pointer))),
            _ => {}
        }
    }

    pub fn release(&mut self, editor: &mut Editor, pointer: Pointer) {
        self.drag(editor, pointer);
        match self.gesture {
            Gesture::Idle | Gesture::Polygon { .. } => return,
            Gesture::Figure { .. } => self.paint(editor, pointer),
            Gesture::Pick { .. } if self.tool == Tool::Eraser => self.paint(editor, pointer),
            Gesture::Pick { from } => self.pick(editor.level(), from, pointer),
            Gesture::Marquee { from } => self.end_marquee(editor.level(), from, pointer),
            Gesture::MoveCells { from } => self.drop_cells(editor, from, pointer),
            Gesture::Band { from } => self.end_band(editor.level(), from, pointer),
            _ => {}
        }
        self.gesture = Gesture::Idle;
        self.seed = fastrand::u64(..);
        editor.finish();
    }

    /// Ends a drag whose release went elsewhere, such as to another tab, keeping what it has done so far.
    pub fn let_go(&mut self) {
        if !matches!(self.gesture, Gesture::Polygon { .. }) {
            self.gesture = Gesture::Idle;
        }
    }

    /// Escape: takes back the gesture under way, or else selects nothing.
    pub fn cancel(&mut self, editor: &mut Editor) {
        if std::mem::take(&mut self.gesture) == Gesture::Idle {
            self.select_nothing();
        } else {
            editor.cancel();
        }
        self.measured = None;
    }

    /// The nearest quarter of a tile if that is within reach, or else the nearest pixel.
    pub fn snapped(&self, level: &Level, pointer: Pointer) -> DVec2 {
        if self.snap == pointer.command {
            return (pointer.world * 100.0).round() / 100.0;
        }
        let on_grid = nearest_multiple(pointer.world, level.tile() / 4.0);
        DVec2::select(
            (on_grid - pointer.world).abs().cmple(DVec2::splat(pointer.reach)),
            on_grid,
            pointer.world.round(),
        )
    }
}

fn nearest_multiple(value: DVec2, step: DVec2) -> DVec2 {
    (value / step).round() * step
}
