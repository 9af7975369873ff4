//! Saying what each tile of a sheet is to a terrain.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::fitting::{TerrainId, joined_by};
use super::layers::unused_name;
use crate::collision::Material;
use crate::geometry::{CellRect, polygon};
use crate::level::terrain_set::{AROUND, tidy};
use crate::level::{Block, Level, Marks, Template, TerrainArt, TerrainSet, TileInfo, Transformations};

/// Points along each side of a tile at which its picture is compared with a block.
const SAMPLES: i32 = 16;
/// The share of those that must agree. Tufts of grass and rounded corners take up the rest.
const LEAST_AGREEMENT: f64 = 0.8;

/// What a tile is to a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Nothing,
    /// Solid ground, with a mask of the neighbours that it joins.
    Ground(u8),
    Block(Block),
    /// The ground that a slope rests on.
    Under(Block),
}

/// A set of one terrain with no tiles yet. The first in a tileset may mirror its tiles, since few sheets have them all.
pub fn add_terrain(level: &mut Level, tileset: usize) {
    let name = unused_name("Ground", TerrainId::all(level).map(|(_, art)| art.name.as_str()));
    let Some(tileset) = level.tilesets.get_mut(tileset).map(Arc::make_mut) else { return };
    if tileset.terrain_sets.is_empty() && tileset.transformations == Transformations::default() {
        tileset.transformations =
            Transformations { flip_across: true, prefer_unturned: true, ..tileset.transformations };
    }
    tileset.terrain_sets.push(TerrainSet::single(&name, TerrainArt::nth_colour(tileset.terrain_sets.len())));
}

fn set_mut(level: &mut Level, terrain: TerrainId) -> Option<&mut TerrainSet> {
    Arc::make_mut(level.tilesets.get_mut(terrain.tileset)?).terrain_sets.get_mut(terrain.set)
}

/// Takes its set along if that has no other. Placed tiles stay.
pub fn remove_terrain(level: &mut Level, terrain: TerrainId) {
    let Some(set) = set_mut(level, terrain).filter(|set| set.terrain(terrain.number).is_some()) else { return };
    set.terrains.remove(usize::from(terrain.number) - 1);
    let renumbered = |number: u8| if number == terrain.number { 0 } else { number - u8::from(number > terrain.number) };
    set.marks.values_mut().for_each(|marks| marks.0 = marks.0.map(renumbered));
    set.marks.retain(|_, marks| !marks.is_empty());
    if set.terrains.is_empty() {
        Arc::make_mut(&mut level.tilesets[terrain.tileset]).terrain_sets.remove(terrain.set);
    }
}

/// A set that is named after its terrain stays so.
pub fn rename_terrain(level: &mut Level, terrain: TerrainId, name: &str) {
    let Some(set) = set_mut(level, terrain) else { return };
    let Some(art) = set.terrain_mut(terrain.number) else { return };
    if std::mem::replace(&mut art.name, name.to_owned()) == set.name {
        name.clone_into(&mut set.name);
    }
}

pub fn set_weight(level: &mut Level, tileset: usize, id: u32, weight: f64) {
    let Some(tileset) = level.tilesets.get_mut(tileset).map(Arc::make_mut) else { return };
    let info = tileset.tiles.entry(id).or_default();
    info.weight = (weight != 1.0).then_some(weight);
    if *info == TileInfo::default() {
        tileset.tiles.remove(&id);
    }
}

pub fn role_of(set: &TerrainSet, number: u8, id: u32) -> Role {
    let Some(art) = set.terrain(number) else { return Role::Nothing };
    let [block, under] = [&art.blocks, &art.under].map(|tiles| {
        tiles.iter().find(|(_, ids)| ids.contains(&id)).and_then(|(&symbol, _)| Block::from_symbol(symbol))
    });
    match (set.marks_of(id).mask(number), block, under) {
        (0, Some(Block::Solid), _) => Role::Ground(0),
        (0, Some(block), _) => Role::Block(block),
        (0, None, Some(block)) => Role::Under(block),
        (0, None, None) => Role::Nothing,
        (mask, ..) => Role::Ground(mask),
    }
}

/// Gives tiles these roles in place of those they had. The marks of the set's other terrains stay where there is room.
pub fn assign(level: &mut Level, terrain: TerrainId, roles: &[(u32, Role)]) {
    let Some(set) = set_mut(level, terrain) else { return };
    for &(id, role) in roles {
        let mask = if let Role::Ground(mask) = role { mask & set.matching.mask() } else { 0 };
        let old = set.marks.remove(&id).unwrap_or_default();
        let Some(art) = set.terrain_mut(terrain.number) else { return };
        for tiles in [&mut art.blocks, &mut art.under] {
            tiles.values_mut().for_each(|ids| ids.retain(|&other| other != id));
            tiles.retain(|_, ids| !ids.is_empty());
        }
        let list = match role {
            Role::Ground(_) if mask == 0 => Some(art.blocks.entry(Block::Solid.symbol())),
            Role::Block(block) => Some(art.blocks.entry(block.symbol())),
            Role::Under(block) => Some(art.under.entry(block.symbol())),
            Role::Ground(_) | Role::Nothing => None,
        };
        if let Some(ids) = list.map(|list| list.or_default()) {
            ids.insert(ids.partition_point(|&other| other < id), id);
        }
        let others = old.within(!old.mask(terrain.number));
        let marks = Marks(std::array::from_fn(|bit| if mask >> bit & 1 == 1 { terrain.number } else { others.0[bit] }));
        set.marks.extend((!marks.is_empty()).then_some((id, marks)));
    }
}

/// How many of the 47 ways for a cell to meet its neighbours have a tile of their own, turned ones included.
pub fn coverage(level: &Level, terrain: TerrainId) -> usize {
    let Some(set) = terrain.set_in(&level.tilesets) else { return 0 };
    let tiles = super::fitting::marked_tiles(terrain.tileset, &level.tilesets[terrain.tileset], set);
    let mut masks: std::collections::BTreeSet<u8> =
        tiles.map(|(_, marks, _)| joined_by(marks, terrain.number, set.matching)).filter(|&mask| mask != 0).collect();
    masks.extend(terrain.art(level).filter(|art| art.blocks.contains_key(&Block::Solid.symbol())).map(|_| 0));
    masks.len()
}

/// A sheet's pictures, by their places in it.
pub trait Sheet {
    fn id_at(&self, place: IVec2) -> Option<u32>;

    /// Whether a tile has paint at a share of its width and height.
    fn is_opaque(&self, id: u32, share: DVec2) -> bool;
}

fn samples() -> impl Iterator<Item = DVec2> {
    CellRect::new(IVec2::ZERO, IVec2::splat(SAMPLES)).cells().map(|at| (at.as_dvec2() + 0.5) / f64::from(SAMPLES))
}

fn drawn_tiles(sheet: &impl Sheet, area: CellRect) -> impl Iterator<Item = (IVec2, u32)> {
    let tiles = area.cells().filter_map(|place| Some((place, sheet.id_at(place)?)));
    tiles.filter(|&(_, id)| samples().any(|share| sheet.is_opaque(id, share)))
}

/// Takes an area as one piece of ground, such as a 3 by 3 or a ledge of 3 by 1. Blank tiles are passed over, so its
/// tiles may be drawn apart.
pub fn as_box(sheet: &impl Sheet, area: CellRect) -> Vec<(u32, Role)> {
    let tiles: Vec<_> = drawn_tiles(sheet, area).collect();
    let ground = tiles.iter().fold(CellRect::default(), |all, &(at, _)| all.union(&CellRect::spanning(at, at)));
    let mask = |at: IVec2| (0..8).map(|bit| u8::from(ground.contains(at + AROUND[bit])) << bit).sum();
    tiles.iter().map(|&(at, id)| (id, Role::Ground(tidy(mask(at))))).collect()
}

/// `None` unless the whole template is on the sheet.
pub fn as_template(sheet: &impl Sheet, template: Template, corner: IVec2) -> Option<Vec<(u32, Role)>> {
    let role = |mask: u8| {
        // With no inner corners, a tile that joins two sides is filled between them.
        let matching = if template == Template::Sides16 { crate::level::Matching::Edges } else { Default::default() };
        Role::Ground(joined_by(Marks::of_mask(mask, 1), 1, matching))
    };
    template.tiles().map(|(place, mask)| Some((sheet.id_at(corner + place.as_ivec2())?, role(mask)))).collect()
}

/// Reads the slopes of an area from where its tiles are transparent. A whole tile that one rests on goes under it.
pub fn as_slopes(sheet: &impl Sheet, area: CellRect) -> Vec<(u32, Role)> {
    let solids = Block::all().filter(|block| block.material() == Some(Material::Solid));
    let shapes: Vec<(Block, Vec<bool>)> = solids
        .map(|block| {
            let outline: Vec<_> = block.outline(DVec2::ONE).collect();
            (block, samples().map(|share| polygon::contains(&outline, share)).collect())
        })
        .collect();
    let shape_at = |place: IVec2| {
        let id = sheet.id_at(place).filter(|_| area.contains(place))?;
        let picture: Vec<bool> = samples().map(|share| sheet.is_opaque(id, share)).collect();
        let agreement = |inside: &[bool]| inside.iter().zip(&picture).filter(|(a, b)| a == b).count();
        let (block, inside) = shapes.iter().max_by_key(|(_, inside)| agreement(inside))?;
        let when_blank = picture.iter().filter(|&&is_opaque| !is_opaque).count();
        let least = (LEAST_AGREEMENT * picture.len() as f64) as usize;
        (agreement(inside) >= least.max(when_blank + 1)).then_some(*block)
    };
    let role = |place: IVec2| match shape_at(place)? {
        Block::Solid => [IVec2::Y, IVec2::NEG_Y]
            .into_iter()
            .find_map(|way| shape_at(place - way).filter(|block| block.rests_towards() == Some(way)))
            .map(Role::Under),
        block => Some(Role::Block(block)),
    };
    drawn_tiles(sheet, area).filter_map(|(place, id)| Some((id, role(place)?))).collect()
}
