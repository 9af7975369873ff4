//! The rules of one layer, and the tiles that they give a cell.

use std::collections::BTreeMap;

use glam::{BVec2, DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::noise::{Noise, roll};
use crate::geometry::CellRect;
use crate::level::{Flips, Grid, Tile, is_default};

/// In a pattern, any value but 0.
const ANYTHING: u32 = 1_000_001;
/// In a pattern, a group is this many times one more than its number.
const GROUP: u32 = 1000;
/// Cells from the middle to the edge of LDtk's largest pattern.
const MOST_RADIUS: i32 = 4;
/// Pixels. No stamp or offset takes a tile further from its cell.
const FARTHEST: i32 = 4096;

/// What draws an art layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AutoRules {
    /// The id of the layer of numbers that they read.
    pub source: u64,
    /// A layer under whose tiles they draw nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub killed_by: Option<u64>,
    /// The columns and rows that LDtk gives that layer beyond those that cover the level, as when it has an offset.
    #[serde(skip_serializing_if = "is_default")]
    pub overhang: IVec2,
    /// By name, which outlasts the removal of another.
    pub tileset: String,
    pub seed: i64,
    /// The group of each value.
    pub groups: BTreeMap<u32, u32>,
    /// Whether a rule gives a cell its first flip alone, and picks the same picture whichever that is, as in LDtk 1.0.
    #[serde(skip_serializing_if = "is_default")]
    pub is_early: bool,
    /// Pixels by which a tile of another size than the grid's is moved.
    #[serde(skip_serializing_if = "is_default")]
    pub shift: DVec2,
    /// While the layer is not a group: the share of its offset and of its opacity that is its tiles' own.
    pub lone_sheet: (DVec2, f64),
    /// Topmost first.
    pub rules: Vec<AutoRule>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AutoRule {
    pub uid: i64,
    /// A square. 0 asks nothing, and a negative number forbids what its opposite asks for.
    pub pattern: Vec<i32>,
    /// What lies beyond the level. With none, a pattern that asks there fails.
    #[serde(skip_serializing_if = "is_default")]
    pub outside: Option<u32>,
    /// One is picked for each cell.
    pub pictures: Vec<Vec<RuleTile>>,
    pub chance: f64,
    pub opacity: f64,
    /// Whether no later rule is tried where it matches.
    #[serde(skip_serializing_if = "is_default")]
    pub stops: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub mirrors: BVec2,
    /// It is tried in every so many columns and rows, from `phase`.
    pub every: IVec2,
    #[serde(skip_serializing_if = "is_default")]
    pub phase: IVec2,
    #[serde(skip_serializing_if = "is_default")]
    pub checker: Checker,
    /// Pixels.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: IVec2,
    /// The least and the most that chance adds to that.
    #[serde(skip_serializing_if = "is_default")]
    pub scatter: (IVec2, IVec2),
    #[serde(skip_serializing_if = "is_default")]
    pub noise: Option<Noise>,
}

/// Which way every other line of a rule's cells is moved by one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Checker {
    #[default]
    None,
    Horizontal,
    Vertical,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RuleTile {
    pub id: u32,
    /// Pixels from the cell, for part of a stamp.
    #[serde(skip_serializing_if = "is_default")]
    pub shift: IVec2,
    /// Whether it hides whatever later rules would draw.
    #[serde(skip_serializing_if = "is_default")]
    pub is_opaque: bool,
}

/// A tile that a rule has drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AutoTile {
    /// Its rule's place in the list.
    pub rule: usize,
    /// Where the rule matched.
    pub cell: IVec2,
    /// Its top left in its layer.
    pub pixel: IVec2,
    pub id: u32,
    pub flips: Flips,
}

/// What rules look at.
pub struct Ground<'a> {
    pub values: &'a Grid<u32>,
    /// Nothing is drawn where any of these has a tile.
    pub killers: Vec<&'a Grid<Tile>>,
    pub bounds: CellRect,
    /// A cell's side in pixels.
    pub side: i32,
}

impl AutoRules {
    /// Whether its fractions and places are in range, which a file need not have them.
    pub fn is_sound(&self) -> bool {
        let places = [self.shift, self.lone_sheet.0].into_iter().flat_map(|place| place.to_array());
        let scales = self.rules.iter().flat_map(|rule| [rule.chance, rule.noise.map_or(0.0, |noise| noise.scale)]);
        let mut opacities = self.rules.iter().map(|rule| rule.opacity).chain([self.lone_sheet.1]);
        places.chain(scales).all(f64::is_finite) && opacities.all(|opacity| (0.0..=1.0).contains(&opacity))
    }

    /// Cells from a change to the furthest cell whose tiles can change with it.
    pub fn radius(&self) -> i32 {
        self.rules.iter().map(|rule| rule.side() / 2).max().unwrap_or(0).min(MOST_RADIUS)
    }

    /// Pixels from a cell to the furthest tile that it can draw.
    pub fn spill(&self) -> i32 {
        let length = |shift: IVec2| limited(shift).abs().max_element();
        let of_rule = |rule: &AutoRule| {
            let stamp = rule.pictures.iter().flatten().map(|tile| length(tile.shift)).max().unwrap_or(0);
            stamp + length(rule.offset) + length(rule.scatter.0).max(length(rule.scatter.1))
        };
        self.rules.iter().map(of_rule).max().unwrap_or(0)
    }

    /// What the rules draw for one cell, in the order of the rules.
    pub fn tiles_of(&self, ground: &Ground, cell: IVec2) -> Vec<AutoTile> {
        let mut tiles = Vec::new();
        if !ground.bounds.contains(cell) || ground.killers.iter().any(|grid| !grid.get(cell).is_empty()) {
            return tiles;
        }
        for (place, rule) in self.rules.iter().enumerate().filter(|(_, rule)| rule.is_tried_at(self.seed, cell)) {
            let mut is_covered = false;
            for flips in rule.flips().filter(|&flips| self.matches(rule, ground, cell, flips)) {
                let seed = self.seed.wrapping_add(rule.uid);
                let own_seed = if self.is_early { seed } else { seed.wrapping_add(number_of(flips)) };
                let offset = rule.offset_at([own_seed, seed.wrapping_add(1)], cell);
                for tile in &rule.pictures[roll(own_seed, cell, rule.pictures.len() as u32) as usize] {
                    let pixel = cell.saturating_mul(IVec2::splat(ground.side));
                    let pixel = pixel.saturating_add((limited(tile.shift) + offset) * signs(flips));
                    tiles.push(AutoTile { rule: place, cell, pixel, id: tile.id, flips });
                    is_covered |= rule.stops || (tile.is_opaque && rule.draws_plainly());
                }
                if rule.stops || self.is_early {
                    break;
                }
            }
            if is_covered {
                break;
            }
        }
        tiles
    }

    fn matches(&self, rule: &AutoRule, ground: &Ground, cell: IVec2, flips: Flips) -> bool {
        let side = rule.side();
        let holds = |(place, &wanted): (i32, &i32)| {
            let at = cell + (IVec2::new(place % side, place / side) - side / 2) * signs(flips);
            let value = if ground.bounds.contains(at) { Some(ground.values.get(at)) } else { rule.outside };
            let is_it = |value: u32| match wanted.unsigned_abs() {
                ANYTHING => value != 0,
                group @ GROUP.. => self.groups.get(&value) == Some(&(group / GROUP - 1)),
                one => value == one,
            };
            value.is_some_and(|value| is_it(value) == (wanted > 0))
        };
        (0..).zip(&rule.pattern).filter(|(_, wanted)| **wanted != 0).all(holds)
            && rule.noise.is_none_or(|noise| noise.allows(self.seed, cell))
    }
}

impl AutoRule {
    fn side(&self) -> i32 {
        self.pattern.len().isqrt().max(1) as i32
    }

    fn is_tried_at(&self, seed: i64, cell: IVec2) -> bool {
        let every = self.every.max(IVec2::ONE);
        let stagger = (cell / every) % 2;
        let from = match self.checker {
            Checker::None => self.phase,
            Checker::Horizontal => IVec2::new(-stagger.y, self.phase.y),
            Checker::Vertical => IVec2::new(self.phase.x, -stagger.x),
        };
        !self.pictures.is_empty()
            && cell.wrapping_sub(from) % every == IVec2::ZERO
            && (self.chance >= 1.0 || f64::from(roll(seed.wrapping_add(self.uid), cell, 100)) < self.chance * 100.0)
    }

    fn flips(&self) -> impl Iterator<Item = Flips> {
        let each = |number: u8| Flips { horizontal: number & 1 != 0, vertical: number & 2 != 0, diagonal: false };
        (0..4).map(each).filter(|it| (self.mirrors.x || !it.horizontal) && (self.mirrors.y || !it.vertical))
    }

    fn offset_at(&self, seeds: [i64; 2], cell: IVec2) -> IVec2 {
        let least = limited(self.scatter.0);
        let choices = (limited(self.scatter.1) - least + 1).max(IVec2::ONE).as_uvec2();
        limited(self.offset) + least + IVec2::from([0, 1].map(|axis| roll(seeds[axis], cell, choices[axis]) as i32))
    }

    fn draws_plainly(&self) -> bool {
        self.opacity >= 1.0 && self.offset == IVec2::ZERO && is_default(&self.scatter)
    }
}

fn number_of(flips: Flips) -> i64 {
    i64::from(flips.horizontal) + 2 * i64::from(flips.vertical)
}

fn signs(flips: Flips) -> IVec2 {
    IVec2::select(BVec2::new(flips.horizontal, flips.vertical), IVec2::NEG_ONE, IVec2::ONE)
}

fn limited(pixels: IVec2) -> IVec2 {
    pixels.clamp(IVec2::splat(-FARTHEST), IVec2::splat(FARTHEST))
}
