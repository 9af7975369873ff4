//! Art that follows painted collision.

use std::sync::LazyLock;

use glam::{DVec2, IVec2, UVec2};

use super::cells::{Run, read_row};
use super::{Cell, LayerGrid, Region};
use crate::collision::Material;
use crate::level::{Autotile, AutotileKind, Block, Content, Flips, LayerId, Level, Tile, Tileset};

/// A cell's neighbours clockwise from the one above, which is also the order of the bits in a mask.
pub const AROUND: [[i32; 2]; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

/// The bits of a mask that are not corners.
const SIDES: u8 = 0b0101_0101;

/// The masks of the 47-tile template, in reading order.
static BLOB: LazyLock<Vec<u8>> = LazyLock::new(|| (0..=u8::MAX).filter(|&mask| mask == tidy(mask)).collect());

/// For each block, a mask of the directions in which it joins the cell that has it as that neighbour.
static JOINS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let joins = |block: Block, [x, y]: [i32; 2]| {
        let corners: Vec<DVec2> = block.outline(DVec2::ONE).collect();
        let facing = |corner: &DVec2| (corner - 0.5).dot(IVec2::new(x, y).as_dvec2()) <= -0.5;
        let mut shared = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].into_iter().filter(facing);
        block.material() == Some(Material::Solid) && shared.all(|corner| corners.contains(&corner))
    };
    let mask = |block| (0..8).map(|bit| u8::from(joins(block, AROUND[bit])) << bit).sum::<u8>();
    Block::all().map(mask).collect()
});

/// Drops each corner that lacks one of the sides next to it, since it cannot show.
fn tidy(mask: u8) -> u8 {
    mask & (SIDES | (mask.rotate_left(1) & mask.rotate_right(1)))
}

/// Which neighbours are joined to a cell. Beyond its edge the level is taken to go on as it ends.
fn mask(grid: LayerGrid, at: IVec2, block_at: impl Fn(IVec2) -> Block) -> u8 {
    let neighbour = |bit: usize| (at + IVec2::from(AROUND[bit])).clamp(grid.bounds.min, grid.bounds.max - 1);
    (0..8).map(|bit| JOINS[block_at(neighbour(bit)) as usize] & 1 << bit).sum()
}

impl AutotileKind {
    /// The template's size in tiles.
    pub fn size(self) -> UVec2 {
        match self {
            Self::Sides16 => UVec2::new(4, 4),
            Self::Blob47 => UVec2::new(8, 6),
        }
    }

    /// Whether the whole template is inside a tileset when its top-left tile is `first`.
    pub fn fits(self, tileset: &Tileset, first: u32) -> bool {
        let columns = tileset.columns.max(1);
        let end = UVec2::new(first % columns, first / columns) + self.size();
        tileset.image.is_some() && end.cmple(UVec2::new(columns, tileset.count / columns)).all()
    }

    /// One mask of joined neighbours for each of its tiles.
    pub fn masks(self) -> impl Iterator<Item = u8> {
        BLOB.iter().copied().filter(move |mask| self == Self::Blob47 || mask & !SIDES == 0)
    }

    /// Where in the template the tile for a mask of joined neighbours is.
    pub fn place(self, mask: u8) -> UVec2 {
        let side = |bit: u8| usize::from(mask >> bit & 1);
        match self {
            Self::Sides16 => UVec2::new([0, 1, 3, 2][side(2) + 2 * side(6)], [3, 0, 2, 1][side(4) + 2 * side(0)]),
            Self::Blob47 => {
                let index = BLOB.partition_point(|&other| other < tidy(mask)) as u32;
                UVec2::new(index % 8, index / 8)
            }
        }
    }
}

impl Autotile {
    fn holds(&self, tileset: &Tileset, id: u32) -> bool {
        let columns = tileset.columns.max(1);
        let size = self.kind.size();
        let inside = |from_first: u32| from_first % columns < size.x && from_first / columns < size.y;
        id.checked_sub(self.first).is_some_and(inside) || self.extras.values().any(|&extra| extra == id)
    }

    fn id_for(&self, tileset: &Tileset, block: Block, mask: u8) -> Option<u32> {
        if block != Block::Solid {
            return self.extras.get(&block.symbol()).copied();
        }
        let place = self.kind.place(mask);
        self.first.checked_add(place.y.checked_mul(tileset.columns)?)?.checked_add(place.x)
    }
}

/// The tileset and the autotile in it that a tile is part of.
fn owner(level: &Level, tile: Tile) -> Option<(usize, usize)> {
    let tileset = level.tilesets.get(tile.tileset())?;
    Some((tile.tileset(), tileset.autotiles.iter().position(|autotile| autotile.holds(tileset, tile.id()))?))
}

/// Which art is drawn for painted collision, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainBrush {
    pub tileset: usize,
    /// An index into the tileset's autotiles.
    pub autotile: usize,
    pub art: LayerId,
}

impl TerrainBrush {
    /// The terrain that the level is already drawn with, or else its first, on its topmost art layer.
    pub fn suggest(level: &Level) -> Option<Self> {
        /// Enough to tell a terrain layer, and quick on a huge one.
        const SAMPLE: usize = 4096;
        let first = level.tilesets.iter().position(|tileset| !tileset.autotiles.is_empty())?;
        let mut best: Option<(usize, Self)> = None;
        for placed in level.placed_layers() {
            let Content::Tiles(grid) = &placed.layer.content else { continue };
            let owners: Vec<_> = grid.iter().take(SAMPLE).filter_map(|(_, tile)| owner(level, tile)).collect();
            let (tileset, autotile) = owners.first().copied().unwrap_or((first, 0));
            if best.is_none_or(|(most, _)| owners.len() >= most) {
                best = Some((owners.len(), Self { tileset, autotile, art: placed.layer.id }));
            }
        }
        best.map(|(_, brush)| brush)
    }

    /// Whether the level still has its autotile and its layer.
    pub fn is_in(self, level: &Level) -> bool {
        level.tilesets.get(self.tileset).is_some_and(|tileset| self.autotile < tileset.autotiles.len())
            && level.layer(self.art).is_some_and(|layer| matches!(layer.content, Content::Tiles(_)))
    }

    /// The art for a block with these neighbours joined to it.
    pub fn tile(self, level: &Level, block: Block, mask: u8) -> Option<Tile> {
        let tileset = level.tilesets.get(self.tileset)?;
        Tile::new(self.tileset, tileset.autotiles.get(self.autotile)?.id_for(tileset, block, mask)?, Flips::default())
    }

    /// The art that `cell` would get at `at`, if all of `painted` were painted with it.
    pub fn preview(self, level: &Level, grid: LayerGrid, painted: &Region, at: IVec2, cell: Cell) -> Option<Tile> {
        let (Cell::Block(block), Content::Collision(blocks)) = (cell, &level.layer(grid.layer)?.content) else {
            return None;
        };
        self.tile(level, block, mask(grid, at, |other| if painted.contains(other) { block } else { blocks.get(other) }))
    }

    /// The art for collision that was just `painted`. Neighbours keep their own terrain, and other art is left alone.
    pub(super) fn follow(self, level: &Level, grid: LayerGrid, painted: &Region) -> Vec<Run> {
        let mut runs = Vec::new();
        let (Some(layer), Some(art)) = (level.layer(grid.layer), level.placed_layer(self.art)) else { return runs };
        let Content::Collision(blocks) = &layer.content else { return runs };
        if art.locked || art.cell != grid.cell {
            return runs;
        }
        for (y, span) in painted.grown().spans_in(grid.bounds) {
            let rows = [y - 1, y, y + 1].map(|y| {
                let mut row = vec![Block::Empty; span.len() + 2];
                blocks.read_row(IVec2::new(span.start - 1, y), &mut row);
                row
            });
            let block_at = |at: IVec2| rows[(at.y - y + 1) as usize][(at.x - span.start + 1) as usize];
            for (x, old) in span.clone().zip(read_row(&art.layer.content, y, span.clone())) {
                let at = IVec2::new(x, y);
                let theirs = if let Cell::Tile(tile) = old { owner(level, tile) } else { None };
                let brush = match theirs {
                    _ if painted.contains(at) => self,
                    Some((tileset, autotile)) => Self { tileset, autotile, ..self },
                    None => continue,
                };
                match brush.tile(level, block_at(at), mask(grid, at, block_at)) {
                    Some(tile) => Run::push(&mut runs, self.art, at, Cell::Tile(tile)),
                    None if theirs.is_some() && painted.contains(at) => {
                        Run::push(&mut runs, self.art, at, Cell::Empty);
                    }
                    None => {}
                }
            }
        }
        runs
    }
}
