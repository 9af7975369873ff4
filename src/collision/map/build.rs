//! From a terrain to a collision map and back.

use glam::{DVec2, IVec2};

use super::Units;
use super::data::{Exposed, FORMAT, MapData, Side, VERSION, Zone};
use crate::collision::merge::merge_pieces;
use crate::collision::overlaps::{one_ways_without_overlaps, without_overlaps};
use crate::collision::{Collider, Geometry, Material, Piece, Terrain, outline, regions};
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{CellRect, Face, Rect, cell_at, cell_rect, polygon};
use crate::progress;

const SYMBOLS: [(Material, char); 4] =
    [(Material::Solid, '#'), (Material::OneWay, '-'), (Material::Ladder, 'H'), (Material::Hazard, '^')];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapOptions {
    pub geometry: Geometry,
    pub units: Units,
    /// In each convex polygon. Box2D takes 8.
    pub most_vertices: usize,
}

impl MapOptions {
    /// In pixels with y down.
    pub fn new(geometry: Geometry) -> Self {
        Self { geometry, units: Units::PIXELS, most_vertices: 8 }
    }
}

impl MapData {
    /// The terrain's collision. The level's player, objects, art and place in its world are for the caller to add.
    pub fn from_terrain(name: &str, terrain: &Terrain, options: MapOptions) -> Self {
        let units = options.units;
        let cells = terrain.cells();
        let symbol =
            |flags: &u8| SYMBOLS.iter().find(|(material, _)| flags & material.flag() != 0).map_or('.', |entry| entry.1);
        let mut map = Self {
            format: FORMAT.into(),
            version: VERSION,
            name: name.into(),
            geometry: options.geometry,
            tile_size: (terrain.tile() / units.pixels_per_unit).into(),
            size: cells.size().as_uvec2().into(),
            origin: cells.min.into(),
            pixels_per_unit: units.pixels_per_unit,
            y_up: units.y_up,
            outlines: outline::outlines(terrain).iter().map(|points| units.points_from_pixels(points)).collect(),
            ladders: zones(terrain, Material::Ladder, options),
            hazards: zones(terrain, Material::Hazard, options),
            grid: (cells.min.y..cells.max.y).map(|y| terrain.row(y).iter().map(symbol).collect()).collect(),
            platforms: terrain.platforms().list().iter().map(|it| units.platform_from_pixels(it)).collect(),
            ..Self::default()
        };
        let cut = if options.geometry == Geometry::Tiles { Geometry::Tiles } else { Geometry::Merged };
        let colliders = terrain.colliders(cut);
        let mut platforms = Vec::new();
        progress::begin("finding exposed faces", colliders.len());
        for collider in colliders {
            progress::advance(1);
            match (&collider.polygon, collider.one_way) {
                (None, true) => platforms.push(collider.bounds),
                (Some(_), true) => {
                    collider.for_each_face(|top| map.one_way_polylines.push(units.points_from_pixels(&[top.a, top.b])))
                }
                (Some(ends), false) if collider.is_line() => map.polylines.push(units.points_from_pixels(ends)),
                (Some(points), false) if points.len() > options.most_vertices => {
                    for part in regions::convex_parts(&[points.to_vec()], options.most_vertices.max(4)) {
                        map.add_solid(terrain, &Piece::convex(&part, Material::Solid).collider);
                    }
                }
                _ => map.add_solid(terrain, &collider),
            }
        }
        map.polygons.dedup();
        if cut == Geometry::Merged && terrain.has_pieces() {
            platforms = one_ways_without_overlaps(&platforms, terrain.layout());
        }
        map.one_way = platforms.into_iter().map(|platform| units.rect_from_pixels(platform)).collect();
        map
    }

    fn add_solid(&mut self, terrain: &Terrain, collider: &Collider) {
        let units = self.units();
        if let Some(points) = &collider.polygon {
            return self.polygons.push(units.points_from_pixels(points));
        }
        let rect = units.rect_from_pixels(collider.bounds);
        if self.rects.last() == Some(&rect) {
            return;
        }
        for (&side, (a, b)) in Side::ALL.iter().zip(polygon::edges(&collider.bounds.corners())) {
            let axis = usize::from(a.x == b.x);
            let mut add = |ends: [DVec2; 2]| {
                let [a, b] = ends.map(|end| units.point_from_pixels(end)[axis]);
                self.exposed.push(Exposed { rect: self.rects.len(), side, from: a.min(b), to: a.max(b) });
            };
            if terrain.has_pieces() {
                terrain.exposed_parts(&Face::new(a, b), &mut |part| add([part.a, part.b]));
            } else {
                open_along_cells(terrain, [a, b], add);
            }
        }
        self.rects.push(rect);
    }

    /// The terrain that this map describes, in pixels with y down.
    pub fn terrain(&self) -> Terrain {
        let units = self.units();
        let cells = self.cells();
        let tile = self.pixel_tile();
        let mut terrain = Terrain::new(tile, cells);
        for (y, row) in (cells.min.y..).zip(&self.grid) {
            for (flags, symbol) in terrain.row_mut(y).iter_mut().zip(row.chars()) {
                *flags = SYMBOLS.iter().find(|entry| entry.1 == symbol).map_or(0, |entry| entry.0.flag());
            }
        }
        for (rects, material) in [(&self.rects, Material::Solid), (&self.one_way, Material::OneWay)] {
            for bounds in rects.iter().map(|rect| units.rect_to_pixels(*rect)) {
                let covered = CellRect::covering(bounds.grown(-TOUCH), tile);
                let whole_cells =
                    covered.pixels(tile).area() - bounds.area() < TOUCH && covered.intersection(&cells) == covered;
                if whole_cells {
                    covered.cells().for_each(|cell| terrain.fill(cell, material));
                } else {
                    terrain.add_to_cell(cell_at(bounds.centre(), tile), Piece::convex(&bounds.corners(), material));
                }
            }
        }
        let solids =
            self.polygons.iter().flat_map(|points| Piece::of_polygon(&units.points_to_pixels(points), Material::Solid));
        let lines = [(&self.polylines, Material::Solid), (&self.one_way_polylines, Material::OneWay)].into_iter();
        let lines = lines.flat_map(|(lines, material)| {
            lines.iter().flat_map(move |line| Piece::of_polyline(&units.points_to_pixels(line), material))
        });
        solids.chain(lines).for_each(|piece| terrain.add(piece));
        terrain.set_platforms(self.pixel_platforms());
        terrain
    }
}

/// The exposed parts of a side that goes clockwise round whole cells, from the grid alone.
fn open_along_cells(terrain: &Terrain, ends: [DVec2; 2], mut visit: impl FnMut([DVec2; 2])) {
    let tile = terrain.tile();
    let [from, to] = ends.map(|end| cell_at(end + tile / 2.0, tile));
    let along = (to - from).signum();
    let to_cell_in_front = (along - along.perp()).min(IVec2::ZERO);
    let mut begun = None;
    for corner in (0..=(to - from).dot(along)).map(|step| from + along * step) {
        if corner != to && !terrain.is(corner + to_cell_in_front, Material::Solid) {
            begun.get_or_insert(corner);
        } else if let Some(start) = begun.take() {
            visit([start, corner].map(|corner| corner.as_dvec2() * tile));
        }
    }
}

fn zones(terrain: &Terrain, material: Material, MapOptions { geometry, units, .. }: MapOptions) -> Vec<Zone> {
    let cells = terrain.cells();
    let mut pieces = Vec::new();
    for y in cells.min.y..cells.max.y {
        for (x, _) in (cells.min.x..).zip(terrain.row(y)).filter(|(_, flags)| *flags & material.flag() != 0) {
            let collider = Collider::solid(cell_rect(IVec2::new(x, y), terrain.tile()));
            pieces.push(Piece { collider, material, cell: Some(IVec2::new(x, y)) });
        }
    }
    terrain.pieces_in(terrain.bounds(), |piece| pieces.extend((piece.material == material).then(|| piece.clone())));
    let zone = |piece: Piece| {
        let Rect { x, y, w, h } = units.rect_from_pixels(piece.bounds());
        let points: &[DVec2] = piece.collider.polygon.as_deref().unwrap_or(&[]);
        Zone { x, y, w, h, points: units.points_from_pixels(points) }
    };
    pieces = merge_pieces(pieces);
    if geometry != Geometry::Tiles && terrain.has_pieces() {
        pieces = without_overlaps(pieces, terrain.layout(), |_| Vec::new());
    }
    pieces.into_iter().map(zone).collect()
}
