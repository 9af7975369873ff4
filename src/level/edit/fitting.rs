//! Choosing the tile of a terrain that best fits a cell.

use std::sync::{Arc, LazyLock};

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::collision::Material;
use crate::geometry::CellRect;
use crate::level::terrain_set::{AROUND, SIDES, enclosed_corners, tidy};
use crate::level::{Block, BlockTiles, Flips, Level, Marks, Matching, TerrainArt, TerrainSet, Tile, Tileset};

/// What a wrong side costs, clockwise from the top. The top is what is walked on, and no two cost the same, so that
/// a set with no tile for a pillar does not pick its left and right walls by turns.
const SIDE_COSTS: [u32; 4] = [64, 21, 16, 20];
/// An inner corner drawn where there is none is worse than one left out, and all four are less than a side.
const FALSE_CORNER_COST: u32 = 3;

/// For each block, a mask of the directions in which it joins the cell that has it as that neighbour.
static JOINS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let joins = |block: Block, way: IVec2| {
        let corners: Vec<DVec2> = block.outline(DVec2::ONE).collect();
        let facing = |corner: &DVec2| (corner - 0.5).dot(way.as_dvec2()) <= -0.5;
        let mut shared = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].into_iter().filter(facing);
        block.material() == Some(Material::Solid) && shared.all(|corner| corners.contains(&corner))
    };
    let mask = |block| (0..8).map(|bit| u8::from(joins(block, AROUND[bit])) << bit).sum::<u8>();
    Block::all().map(mask).collect()
});

/// One terrain of a level's tilesets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TerrainId {
    pub tileset: usize,
    pub set: usize,
    /// As marks count it, from 1.
    pub number: u8,
}

impl TerrainId {
    pub fn all(level: &Level) -> impl Iterator<Item = (Self, &TerrainArt)> {
        level.tilesets.iter().enumerate().flat_map(|(tileset, sheet)| {
            sheet.terrain_sets.iter().enumerate().flat_map(move |(set, terrains)| {
                (1..=u8::MAX).zip(&terrains.terrains).map(move |(number, art)| (Self { tileset, set, number }, art))
            })
        })
    }

    pub fn set_in(self, tilesets: &[Arc<Tileset>]) -> Option<&TerrainSet> {
        tilesets.get(self.tileset)?.terrain_sets.get(self.set)
    }

    pub fn art(self, level: &Level) -> Option<&TerrainArt> {
        self.set_in(&level.tilesets)?.terrain(self.number)
    }

    /// The tile that stands for it in a list.
    pub fn icon(self, level: &Level) -> Option<Tile> {
        let floor = Around { block: Block::Solid, joined: 0b0111_1100, ..Around::default() };
        match self.art(level)?.icon {
            Some(id) => Tile::new(self.tileset, id, Flips::default()),
            None => Fitter::new(level).choices(self, floor).heaviest(),
        }
    }
}

/// All that a cell's art depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Around {
    pub block: Block,
    /// A mask of the neighbours that are joined to it.
    pub joined: u8,
    pub above: Block,
    pub below: Block,
}

impl Around {
    pub const BURIED: Self = Self { block: Block::Solid, joined: u8::MAX, above: Block::Solid, below: Block::Solid };

    /// Beyond `bounds` the level is taken to go on as it ends.
    pub fn of(at: IVec2, bounds: CellRect, mut block_at: impl FnMut(IVec2) -> Block) -> Self {
        let blocks = AROUND.map(|way| block_at((at + way).clamp(bounds.min, bounds.max - 1)));
        let joined = (0..8).map(|bit| JOINS[blocks[bit] as usize] & 1 << bit).sum();
        Self { block: block_at(at), joined: tidy(joined), above: blocks[0], below: blocks[4] }
    }
}

/// Tiles that fit equally well, each with its weight.
#[derive(Clone, Debug, Default)]
pub struct Choices(Vec<(Tile, f64)>);

impl Choices {
    /// Those of the least cost.
    pub(super) fn best<C: Ord + Copy>(all: impl Iterator<Item = (C, Tile, f64)>) -> (Option<C>, Self) {
        let all: Vec<_> = all.collect();
        let least = all.iter().map(|(cost, ..)| *cost).min();
        let best = all.into_iter().filter(|(cost, ..)| Some(*cost) == least);
        (least, Self(best.map(|(_, tile, weight)| (tile, weight)).collect()))
    }

    /// Where the tileset would rather not turn its tiles, the turned ones lose their chance to any that is not.
    pub(super) fn preferring(mut self, tileset: &Tileset) -> Self {
        let is_unturned = |tile: Tile| tile.flips() == Flips::default();
        if tileset.transformations.prefer_unturned && self.0.iter().any(|&(tile, _)| is_unturned(tile)) {
            self.0.retain(|&(tile, _)| is_unturned(tile));
        }
        self
    }

    pub fn contains(&self, tile: Tile) -> bool {
        self.0.iter().any(|&(choice, _)| choice == tile)
    }

    fn heaviest(&self) -> Option<Tile> {
        self.0.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|&(tile, _)| tile)
    }

    /// One by weight, and always the same for the same cell. A weight of 0 is used only where all have it.
    pub fn pick(&self, at: IVec2) -> Option<Tile> {
        let total: f64 = self.0.iter().map(|(_, weight)| weight).sum();
        let mut left = chance_at(at) * total;
        let reached = self.0.iter().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        reached.or(self.0.first()).map(|&(tile, _)| tile)
    }
}

/// From 0 up to 1. It is SplitMix's mixer and not a library's, whose numbers may change from release to release.
fn chance_at(at: IVec2) -> f64 {
    let place = u64::from(at.x.cast_unsigned()) << 32 | u64::from(at.y.cast_unsigned());
    let mut bits = place.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((bits ^ bits >> 31) >> 11) as f64 / (1_u64 << 53) as f64
}

/// Each marked tile of a set in each way that it may be turned, with its marks that way and its weight.
pub(super) fn marked_tiles<'a>(
    index: usize,
    tileset: &'a Tileset,
    set: &'a TerrainSet,
) -> impl Iterator<Item = (Tile, Marks, f64)> + 'a {
    set.marks.keys().filter(|&&id| !set.marks_of(id).is_empty()).flat_map(move |&id| {
        let marks = set.marks_of(id);
        let of_terrains: f64 = marks.0.iter().filter_map(|&number| set.terrain(number)?.weight).product();
        let weight = tileset.weight_of(id) * of_terrains;
        let turned = move |flips| Some((Tile::new(index, id, flips)?, marks.flipped(flips), weight));
        tileset.transformations.allowed().filter_map(turned)
    })
}

/// The neighbours that a tile joins. A marked corner implies the sides next to it.
pub fn joined_by(marks: Marks, number: u8, matching: Matching) -> u8 {
    let mask = marks.mask(number);
    let corners = mask & !SIDES;
    match matching {
        Matching::Edges => mask | enclosed_corners(mask),
        Matching::Corners | Matching::Both => mask | corners.rotate_left(1) | corners.rotate_right(1),
    }
}

fn misfit(wanted: u8, joined: u8) -> u32 {
    let notches = |mask: u8| enclosed_corners(mask) & !mask;
    let sides: u32 = (0..4).map(|side| SIDE_COSTS[side] * u32::from((wanted ^ joined) >> (2 * side) & 1)).sum();
    let left_out = (notches(wanted) & !notches(joined)).count_ones();
    sides + left_out + FALSE_CORNER_COST * (notches(joined) & !notches(wanted)).count_ones()
}

/// A tile's terrain, and the block that it shows.
type Owner = (TerrainId, Block);

/// Fits the tiles of a level's terrains, and remembers what it has worked out.
pub struct Fitter {
    tilesets: Vec<Arc<Tileset>>,
    choices: FxHashMap<(TerrainId, Around), Choices>,
    owners: FxHashMap<(Tile, Option<TerrainId>), Option<Owner>>,
}

impl Fitter {
    pub fn new(level: &Level) -> Self {
        Self { tilesets: level.tilesets.clone(), choices: FxHashMap::default(), owners: FxHashMap::default() }
    }

    pub fn choices(&mut self, terrain: TerrainId, around: Around) -> &Choices {
        let tilesets = &self.tilesets;
        self.choices.entry((terrain, around)).or_insert_with(|| fit(tilesets, terrain, around).unwrap_or_default())
    }

    /// The terrain that a tile is part of and the block that it shows. Of several, it is the `likely` one.
    pub fn owner(&mut self, tile: Tile, likely: Option<TerrainId>) -> Option<Owner> {
        let tileset = self.tilesets.get(tile.tileset())?;
        *self.owners.entry((tile, likely)).or_insert_with(|| {
            let claims = tileset.terrain_sets.iter().enumerate().flat_map(|(index, set)| {
                (1..=u8::MAX).zip(&set.terrains).filter_map(move |(number, art)| {
                    let share = set.marks_of(tile.id()).mask(number).count_ones();
                    let listed = |tiles: &BlockTiles| {
                        let (&symbol, _) = tiles.iter().find(|(_, ids)| ids.contains(&tile.id()))?;
                        Block::from_symbol(symbol)
                    };
                    let is_solid = share > 0 || listed(&art.under).is_some();
                    let block = listed(&art.blocks).or(is_solid.then_some(Block::Solid))?;
                    Some((TerrainId { tileset: tile.tileset(), set: index, number }, block, share))
                })
            });
            let best = claims.min_by_key(|&(terrain, _, share)| (Some(terrain) != likely, terrain.set, 8 - share));
            best.map(|(terrain, block, _)| (terrain, tile.flips().of_block(block)))
        })
    }
}

fn fit(tilesets: &[Arc<Tileset>], terrain: TerrainId, around: Around) -> Option<Choices> {
    let tileset = tilesets.get(terrain.tileset)?;
    let set = terrain.set_in(tilesets)?;
    let art = set.terrain(terrain.number)?;
    let listed = |tiles: &BlockTiles, block: Block, may: fn(Flips) -> bool| {
        let mut found = Vec::new();
        for (&symbol, ids) in tiles {
            let Some(drawn) = Block::from_symbol(symbol) else { continue };
            // A ladder or spikes on their side would be another thing.
            let stays_itself = |flips: Flips| !drawn.fills_cell() || drawn == Block::Solid || flips.bits() & 3 == 0;
            let ways = tileset.transformations.allowed().filter(|&flips| may(flips) && stays_itself(flips));
            for flips in ways.filter(|flips| flips.of_block(drawn) == block) {
                let weighed = |&id: &u32| Some((Tile::new(terrain.tileset, id, flips)?, tileset.weight_of(id)));
                found.extend(ids.iter().filter_map(weighed));
            }
        }
        Choices(found).preferring(tileset)
    };
    if around.block != Block::Solid {
        return Some(listed(&art.blocks, around.block, |_| true));
    }
    let marked = marked_tiles(terrain.tileset, tileset, set).filter(|(_, marks, _)| marks.mask(terrain.number) != 0);
    let marked = marked.map(|(tile, marks, weight)| {
        let joined = joined_by(marks, terrain.number, set.matching);
        // Beside open air, a tile that ends in nothing is better than one that leads to another terrain.
        let others = (!marks.mask(terrain.number) & !marks.mask(0)).count_ones();
        let other = marks.0.into_iter().filter(|&number| number != terrain.number).max();
        ((misfit(around.joined, joined), others.min(1), joined, other), tile, weight)
    });
    let lone = listed(&art.blocks, Block::Solid, |_| true).0.into_iter();
    let lone = lone.map(|(tile, weight)| ((misfit(around.joined, 0), 0, 0, None), tile, weight));
    let (cost, best) = Choices::best(marked.chain(lone));
    // The tile under a slope has no border of its own, so it gives way to a tile that shows one.
    let shows_no_border = cost.is_none_or(|(_, _, joined, _)| joined & SIDES == SIDES);
    let resting = [(around.above, IVec2::Y), (around.below, IVec2::NEG_Y)];
    let slopes = resting.into_iter().filter(|&(block, way)| shows_no_border && block.rests_towards() == Some(way));
    let mut under = slopes.map(|(block, _)| listed(&art.under, block, |flips| !flips.diagonal));
    Some(under.find(|choices| !choices.0.is_empty()).unwrap_or_else(|| best.preferring(tileset)))
}
