//! One way to read and write the three kinds of grid layer.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::Region;

use crate::geometry::{CellRect, Rect, cell_at};
use crate::level::{Block, Content, Grid, LayerId, Level, PlacedLayer, Tile, bake, for_each_layer};
use crate::limits;

/// What one cell of any grid layer holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cell {
    #[default]
    Empty,
    Block(Block),
    Tile(Tile),
    Value(u32),
}

impl Cell {
    /// Whether it adds anything to the terrain on this layer.
    pub fn collides(self, level: &Level, placed: &PlacedLayer) -> bool {
        match self {
            Self::Empty => false,
            Self::Block(block) => block.material().is_some(),
            Self::Tile(tile) => !bake::cell_stamp(level, placed, tile).is_empty(),
            Self::Value(value) => !bake::value_stamp(level, placed, value).is_empty(),
        }
    }

    /// What it becomes in a layer with this content, if it can go there. Any art or number is solid collision.
    pub fn for_content(self, content: &Content) -> Option<Self> {
        match (self, content) {
            (_, Content::Objects(_) | Content::Image { .. } | Content::Group(_)) => None,
            (Self::Tile(_) | Self::Value(_), Content::Collision(_)) => Some(Self::Block(Block::Solid)),
            (Self::Empty, _)
            | (Self::Block(_), Content::Collision(_))
            | (Self::Tile(_), Content::Tiles(_))
            | (Self::Value(_), Content::Values { .. }) => Some(self),
            _ => None,
        }
    }
}

/// Cells side by side in one row of one layer.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub layer: LayerId,
    pub y: i32,
    pub span: Range<i32>,
    /// What they all hold, unless they are `varied`.
    cell: Cell,
    /// A tile for each cell, or none. A terrain's variants would otherwise cut a fill into millions of runs.
    varied: Vec<Tile>,
}

impl Run {
    /// A run of one tile that is longer than this is cheaper left as it is.
    const SHORT: usize = 64;

    /// Adds one cell to a list of runs, lengthening the last if it can.
    pub fn push(runs: &mut Vec<Self>, layer: LayerId, at: IVec2, cell: Cell) {
        if let Some(last) = runs.last_mut().filter(|last| (last.layer, last.y, last.span.end) == (layer, at.y, at.x)) {
            if last.varied.is_empty() && last.cell == cell {
                return last.span.end += 1;
            }
            if let (Cell::Tile(first), Cell::Tile(tile)) = (last.cell, cell)
                && (!last.varied.is_empty() || last.span.len() < Self::SHORT)
            {
                last.varied.resize(last.span.len(), first);
                last.varied.push(tile);
                return last.span.end += 1;
            }
        }
        runs.push(Self { layer, y: at.y, span: at.x..at.x + 1, cell, varied: Vec::new() });
    }

    /// Writes it, and adds to `undo` the cells that it changed, as they were.
    pub fn write(&self, level: &mut Level, undo: &mut Vec<Self>) {
        let Some(layer) = level.layer_mut(self.layer) else { return };
        let Some(cell) = self.cell.for_content(&layer.content) else { return };
        let varied = if matches!(cell, Cell::Tile(_)) { &self.varied[..] } else { &[] };
        let mut changes = false;
        for (index, old) in read_row(&layer.content, self.y, self.span.clone()).into_iter().enumerate() {
            if old != varied.get(index).map_or(cell, |&tile| Cell::Tile(tile)) {
                Self::push(undo, self.layer, IVec2::new(self.span.start + index as i32, self.y), old);
                changes = true;
            }
        }
        let start = IVec2::new(self.span.start, self.y);
        let length = self.span.len();
        match (&mut layer.content, cell) {
            _ if !changes => {}
            (Content::Collision(grid), Cell::Block(block)) => grid.set_row(start, &vec![block; length]),
            (Content::Tiles(grid), _) if !varied.is_empty() => grid.set_row(start, varied),
            (Content::Tiles(grid), Cell::Tile(tile)) => grid.set_row(start, &vec![tile; length]),
            (Content::Values { grid, .. }, Cell::Value(value)) => grid.set_row(start, &vec![value; length]),
            (content, _) => erase(content, start, length),
        }
    }
}

fn erase(content: &mut Content, start: IVec2, length: usize) {
    match content {
        Content::Collision(grid) => grid.set_row(start, &vec![Block::Empty; length]),
        Content::Tiles(grid) => grid.set_row(start, &vec![Tile::EMPTY; length]),
        Content::Values { grid, .. } => grid.set_row(start, &vec![0; length]),
        _ => {}
    }
}

pub(super) fn read_row(content: &Content, y: i32, span: Range<i32>) -> Vec<Cell> {
    fn read<T: Copy + Default + Eq>(grid: &Grid<T>, y: i32, span: Range<i32>, wrap: fn(T) -> Cell) -> Vec<Cell> {
        let mut values = vec![T::default(); span.len()];
        grid.read_row(IVec2::new(span.start, y), &mut values);
        values.into_iter().map(|value| if value == T::default() { Cell::Empty } else { wrap(value) }).collect()
    }
    match content {
        Content::Collision(grid) => read(grid, y, span, Cell::Block),
        Content::Tiles(grid) => read(grid, y, span, Cell::Tile),
        Content::Values { grid, .. } => read(grid, y, span, Cell::Value),
        _ => vec![Cell::Empty; span.len()],
    }
}

/// Whether the user can see and change what a layer holds. One that is hidden still shows in the art that rules draw from it.
pub fn is_open(level: &Level, placed: &PlacedLayer) -> bool {
    let draws_it = |other: PlacedLayer| other.layer.rules.as_ref().is_some_and(|rules| rules.source == placed.layer.id);
    !placed.locked && ruling(placed).is_none() && (!placed.hidden || level.placed_layers().into_iter().any(draws_it))
}

/// The layer from which rules draw this one, or the group that it is in.
pub fn ruling(placed: &PlacedLayer) -> Option<LayerId> {
    placed.parents.iter().chain([&placed.layer]).find_map(|layer| Some(layer.rules.as_ref()?.source))
}

/// Where a grid layer's cells lie in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerGrid {
    pub layer: LayerId,
    pub offset: DVec2,
    pub cell: DVec2,
    /// The cells that can be painted.
    pub bounds: CellRect,
}

impl LayerGrid {
    /// `None` unless the layer holds cells, and no more of them cover the level than a level may have.
    pub fn of(level: &Level, layer: LayerId) -> Option<Self> {
        let placed = level.placed_layer(layer).filter(|placed| placed.layer.has_cells())?;
        let bounds = level.bounds_in(placed.layer.grid_size);
        (bounds.count() <= limits::CELLS).then_some(Self { layer, offset: placed.offset, cell: placed.cell, bounds })
    }

    pub fn cell_at(&self, world: DVec2) -> IVec2 {
        cell_at(world - self.offset, self.cell)
    }

    pub fn cells_in(&self, world: Rect) -> CellRect {
        CellRect::covering(world.moved(-self.offset), self.cell)
    }

    pub fn pixels(&self, cells: CellRect) -> Rect {
        cells.pixels(self.cell).moved(self.offset)
    }

    pub fn get(&self, level: &Level, cell: IVec2) -> Cell {
        level.layer(self.layer).map_or(Cell::Empty, |layer| read_row(&layer.content, cell.y, cell.x..cell.x + 1)[0])
    }

    /// The cells joined to `start` that hold the same as it.
    pub fn flood(&self, level: &Level, start: IVec2) -> Region {
        let wanted = self.get(level, start);
        Region::flood(start, |y| self.spans_holding(level, y, wanted))
    }

    /// Every cell that holds the same as `sample`.
    pub fn matching(&self, level: &Level, sample: IVec2) -> Region {
        let wanted = self.get(level, sample);
        let row = |y| self.spans_holding(level, y, wanted).into_iter().map(move |span| (y, span));
        (self.bounds.min.y..self.bounds.max.y).flat_map(row).collect()
    }

    fn spans_holding(&self, level: &Level, y: i32, wanted: Cell) -> Vec<Range<i32>> {
        let CellRect { min, max } = self.bounds;
        let Some(layer) = level.layer(self.layer).filter(|_| (min.y..max.y).contains(&y)) else { return Vec::new() };
        let mut x = min.x;
        let cells = read_row(&layer.content, y, min.x..max.x);
        let spans = cells.chunk_by(|a, b| a == b).filter_map(|equal| {
            let span = x..x + equal.len() as i32;
            x = span.end;
            (equal[0] == wanted).then_some(span)
        });
        spans.collect()
    }
}

/// Gives the level new bounds. Nothing moves, and cells left outside are dropped.
pub fn resize(level: &mut Level, bounds: CellRect) {
    let grids = |level: &Level| -> Vec<LayerGrid> {
        level.placed_layers().iter().filter_map(|placed| LayerGrid::of(level, placed.layer.id)).collect()
    };
    let before = grids(level);
    level.bounds = bounds;
    let after = grids(level);
    for_each_layer(&mut level.layers, &mut |layer| {
        let [Some(old), Some(new)] = [&before, &after].map(|all| all.iter().find(|grid| grid.layer == layer.id)) else {
            return;
        };
        let mut dropped = Region::rect(old.bounds);
        dropped.subtract(&Region::rect(new.bounds));
        dropped.spans().for_each(|(y, span)| erase(&mut layer.content, IVec2::new(span.start, y), span.len()));
    });
}
