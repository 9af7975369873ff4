//! A map as the editor's terrain is to a player, in pixels with y down. A query costs the same on a map of any size.

use glam::{DVec2, IVec2};

use super::data::{COORDINATE, FeltSurface, MapData, ObjectData};
use super::faces::Faces;
use crate::collision::{Collider, Surroundings, Trigger, Triggers};
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{Buckets, CellRect, Face, Rect, SIDES, Surface, cell_at, cell_rect, polygon};

/// The bits of a cell.
const OPEN_SIDES: u8 = 0b1111;
const SOLID: u8 = 1 << 4;
const ONE_WAY: u8 = 1 << 5;

#[derive(Clone, Debug)]
pub struct Ground {
    cells: Cells,
    /// Those that `cells` do not have.
    faces: Faces,
    solids: Vec<Collider>,
    solid_places: Buckets,
    ladders: Zones,
    hazards: Zones,
    triggers: Triggers,
    /// In the map's order.
    pub(crate) objects: Buckets,
}

impl Ground {
    /// A map with no `surface` has its outlines alone.
    pub(super) fn new(map: &MapData) -> Self {
        let units = map.units();
        let tile = map.pixel_tile();
        let cells = map.surface.as_ref().map_or_else(|| Cells::none(tile), |surface| Cells::new(map, surface));
        let rects = map.rects.iter().map(|&rect| units.rect_to_pixels(rect)).filter(|&rect| !cells.fill(rect));
        let polygons = map.polygons.iter().map(|points| units.points_to_pixels(points)).map(|points| Collider {
            bounds: Rect::around(points.iter().copied()),
            polygon: Some(points.into()),
            one_way: false,
        });
        let solids: Vec<_> = rects.map(Collider::solid).chain(polygons).collect();
        let listed = |zones: &[[f64; 4]]| Zones::new(zones.iter().map(|&[x, y, w, h]| Rect { x, y, w, h }), tile);
        let (faces, [ladders, hazards]) = match &map.surface {
            Some(surface) => {
                (Faces::new(map, faces_of(surface)), [&surface.ladders, &surface.hazards].map(|it| listed(it)))
            }
            None => {
                let zones =
                    [&map.ladders, &map.hazards].map(|all| all.iter().map(|it| units.rect_to_pixels(it.bounds())));
                (Faces::of_outlines(map), zones.map(|zones| Zones::new(zones, tile)))
            }
        };
        // Objects have never had to be in range.
        let bounds_of = |object: &ObjectData| {
            let bounds = units.rect_to_pixels(object.bounds());
            let is_sound = [bounds.x, bounds.y, bounds.w, bounds.h].iter().all(|number| COORDINATE.contains(number));
            if is_sound { Rect::between(bounds.min(), bounds.max()) } else { Rect::default() }
        };
        let trigger = |object: &ObjectData| {
            let launch = units.point_to_pixels(object.launch.unwrap_or_default());
            Some(Trigger { id: object.id, role: object.role?, bounds: bounds_of(object), launch })
        };
        Self {
            solid_places: Buckets::new(solids.iter().map(|solid| solid.bounds).collect(), tile),
            triggers: Triggers::new(map.objects.iter().filter_map(trigger).collect(), tile),
            objects: Buckets::new(map.objects.iter().map(bounds_of).collect(), tile),
            cells,
            faces,
            solids,
            ladders,
            hazards,
        }
    }
}

fn faces_of(surface: &FeltSurface) -> Vec<Face> {
    let solid = |&[ax, ay, bx, by, x, y]: &[f64; 6]| Face {
        a: DVec2::new(ax, ay),
        b: DVec2::new(bx, by),
        normal: DVec2::new(x, y),
        one_way: false,
    };
    let one_ways = surface.one_way_faces.iter().map(|face| Face { one_way: true, ..solid(face) });
    surface.faces.iter().map(solid).chain(one_ways).collect()
}

impl Surface for Ground {
    #[inline]
    fn extent(&self) -> Rect {
        self.faces.extent()
    }

    #[inline]
    fn faces_in(&self, area: Rect, visit: &mut impl FnMut(Face)) {
        let area = area.grown(TOUCH);
        self.faces.faces_in(area, visit);
        self.cells.faces_in(area, visit);
    }

    #[inline]
    fn prefers(&self, later: &Face, earlier: &Face) -> bool {
        later.is_listed_before(earlier, self.cells.tile)
    }
}

impl Surroundings for Ground {
    fn tile(&self) -> DVec2 {
        self.cells.tile
    }

    #[inline]
    fn is_solid_at(&self, point: DVec2) -> bool {
        let holds = |solid: usize| self.solids[solid].with_points(|points| polygon::contains(points, point));
        self.cells.get(cell_at(point, self.cells.tile)) & SOLID != 0 || self.solid_places.at(point).any(holds)
    }

    fn has_ladder_in(&self, area: Rect) -> bool {
        self.ladders.overlap(area)
    }

    #[inline]
    fn has_hazard_in(&self, area: Rect) -> bool {
        self.hazards.overlap(area)
    }

    fn triggers(&self) -> &Triggers {
        &self.triggers
    }
}

#[derive(Clone, Debug)]
struct Zones(Buckets);

impl Zones {
    fn new(bounds: impl Iterator<Item = Rect>, tile: DVec2) -> Self {
        Self(Buckets::new(bounds.collect(), tile))
    }

    /// Whether one shares area with `area`.
    #[inline]
    fn overlap(&self, area: Rect) -> bool {
        self.0.may_touch(area) && self.0.touching(area).any(|zone| self.0.bounds(zone).overlaps(&area.grown(-TOUCH)))
    }
}

/// The whole cells that collide, a byte each.
#[derive(Clone, Debug)]
struct Cells {
    tile: DVec2,
    range: CellRect,
    bits: Vec<u8>,
}

impl Cells {
    fn none(tile: DVec2) -> Self {
        Self { tile, range: CellRect::default(), bits: Vec::new() }
    }

    fn new(map: &MapData, surface: &FeltSurface) -> Self {
        let range = map.cells();
        let mut cells = Self { tile: map.pixel_tile(), range, bits: vec![0; range.count() as usize] };
        for (bits, row) in cells.bits.chunks_mut(range.size().x.max(1) as usize).zip(&map.grid) {
            for (cell, symbol) in bits.iter_mut().zip(row.bytes()) {
                *cell = SOLID * u8::from(symbol == b'#') + ONE_WAY * u8::from(symbol == b'-');
            }
        }
        for (number, cell) in range.cells().enumerate() {
            let sides = [(SOLID, 4), (ONE_WAY, 1)].into_iter().find(|(bit, _)| cells.bits[number] & bit != 0);
            for (side, outward) in SIDES.into_iter().enumerate().take(sides.map_or(0, |(_, count)| count)) {
                cells.bits[number] |= u8::from(cells.get(cell + outward) & SOLID == 0) << side;
            }
        }
        for &[x, y, side] in surface.covered.iter().filter(|[.., side]| (0..4).contains(side)) {
            cells.number(IVec2::new(x, y)).into_iter().for_each(|number| cells.bits[number] &= !(1 << side));
        }
        cells
    }

    #[inline]
    fn number(&self, cell: IVec2) -> Option<usize> {
        let within = self.range.contains(cell).then(|| (cell - self.range.min).as_usizevec2())?;
        Some(within.y * self.range.size().x as usize + within.x)
    }

    #[inline]
    fn get(&self, cell: IVec2) -> u8 {
        self.number(cell).map_or(0, |number| self.bits[number])
    }

    /// Whether all of a rectangle is in solid cells.
    fn fill(&self, rect: Rect) -> bool {
        CellRect::covering(rect.grown(-TOUCH), self.tile).cells().all(|cell| self.get(cell) & SOLID != 0)
    }

    #[inline]
    fn faces_in(&self, area: Rect, visit: &mut impl FnMut(Face)) {
        let CellRect { min, max } = CellRect::covering(area, self.tile).intersection(&self.range);
        for y in min.y..max.y {
            for x in min.x..max.x {
                let cell = IVec2::new(x, y);
                let bits = self.get(cell);
                if bits & OPEN_SIDES == 0 {
                    continue;
                }
                let corners = cell_rect(cell, self.tile).corners();
                for side in (0..4).filter(|side| bits & 1 << side != 0) {
                    let normal = SIDES[side].as_dvec2();
                    let face =
                        Face { a: corners[side], b: corners[(side + 1) % 4], normal, one_way: bits & ONE_WAY != 0 };
                    if face.bounds().touches(&area) {
                        visit(face);
                    }
                }
            }
        }
    }
}
