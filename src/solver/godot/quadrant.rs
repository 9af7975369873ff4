//! A `TileMapLayer`'s physics quadrants, and the groups of cells in each that are merged together.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use glam::{DVec2, IVec2, Vec2};

use super::cut::{Loop, Union};
use crate::collision::{Material, Terrain};
use crate::geometry::{CellRect, Rect, cell_rect};

/// One layer of tiles as Godot divides it.
#[derive(Clone, Copy)]
pub struct Quadrants<'a> {
    pub tiles: &'a Terrain,
    /// Pixels from the level's origin to the layer's.
    pub offset: DVec2,
    /// Cells along a side.
    pub size: i32,
    /// What Godot calls the layer's cell (0, 0).
    pub first_cell: IVec2,
}

/// Cells that become one body: a quadrant's solid ones, or the one-ways of one of its rows.
pub struct Group {
    /// In Godot's world. It is not scaled by the quadrant's size, so it can lie far from the cells.
    pub origin: Vec2,
    pub material: Material,
    /// In reading order, about the origin, each with its cell.
    pub polygons: Vec<(IVec2, Loop)>,
}

impl Group {
    /// Of the cells that are `kept`.
    pub fn union(&self, kept: impl Fn(IVec2) -> bool) -> Union {
        Union::of(self.polygons.iter().rev().filter(|(cell, _)| kept(*cell)).map(|(_, polygon)| polygon))
    }
}

/// It remembers lone polygons: without merging, every cell of one tile has the same points about its own centre.
#[derive(Default)]
pub struct Cutter(HashMap<Vec<[u32; 2]>, Option<Rc<[Loop]>>>);

impl Cutter {
    /// About the group's origin. `None` if Godot fails to cut it up, and so gives it no collision.
    pub fn parts(&mut self, group: &Group) -> Option<Rc<[Loop]>> {
        let cut = || group.union(|_| true).into_convex_parts().map(Rc::from);
        let [(_, only)] = &group.polygons[..] else { return cut() };
        let key = only.iter().map(|point| point.to_array().map(f32::to_bits)).collect();
        self.0.entry(key).or_insert_with(cut).clone()
    }
}

impl Quadrants<'_> {
    /// The cells of each quadrant that touches `area`, which is in the level's pixels.
    pub fn touching(&self, area: Rect) -> impl Iterator<Item = CellRect> + use<> {
        let Self { size, first_cell, .. } = *self;
        let cells = self.tiles.cells_in(area.moved(-self.offset));
        let quadrant = |cell: IVec2| (cell + first_cell).div_euclid(IVec2::splat(size));
        let all =
            if cells.is_empty() { cells } else { CellRect::spanning(quadrant(cells.min), quadrant(cells.max - 1)) };
        all.cells().map(move |quadrant| CellRect::new(quadrant * size - first_cell, IVec2::splat(size)))
    }

    /// In the level's pixels.
    pub fn area_of(&self, cells: CellRect) -> Rect {
        cells.pixels(self.tiles.tile()).moved(self.offset)
    }

    /// In the order of their last cells.
    pub fn groups_in(&self, quadrant: CellRect) -> Vec<Group> {
        let tile = self.tiles.tile();
        let centre = |cell: IVec2| ((cell.as_dvec2() + 0.5) * tile).as_vec2();
        let own_origin = centre((quadrant.min + self.first_cell).div_euclid(IVec2::splat(self.size)));
        let mut groups: BTreeMap<Option<i32>, Vec<(IVec2, Loop)>> = BTreeMap::new();
        let mut add = |cell: IVec2, material: Material, points: &[DVec2]| {
            let middle = cell_rect(cell, tile).centre();
            let placed = |&point: &DVec2| (point - middle).as_vec2() + centre(cell + self.first_cell) - own_origin;
            let row = (material == Material::OneWay).then_some(cell.y);
            groups.entry(row).or_default().push((cell, points.iter().map(placed).collect()));
        };
        for cell in quadrant.intersection(&self.tiles.cells()).cells() {
            if let Some(material) = Material::collider_in(self.tiles.flags(cell)) {
                add(cell, material, &cell_rect(cell, tile).corners());
            }
        }
        self.tiles.pieces_of(quadrant, |cell, piece| {
            if piece.material.collides() && !piece.collider.is_line() {
                piece.collider.with_points(|points| add(cell, piece.material, points));
            }
        });
        let origin = own_origin + self.offset.as_vec2();
        let group = |(row, polygons): (Option<i32>, _)| Group {
            origin,
            material: if row.is_some() { Material::OneWay } else { Material::Solid },
            polygons,
        };
        let mut groups: Vec<_> = groups.into_iter().map(group).collect();
        groups.iter_mut().for_each(|group| group.polygons.sort_by_key(|(cell, _)| reading_order(*cell)));
        groups.sort_by_key(|group| group.polygons.last().map(|(cell, _)| reading_order(*cell)));
        groups
    }
}

pub fn reading_order(cell: IVec2) -> [i32; 2] {
    [cell.y, cell.x]
}
