//! What a map holds, by place and in pixels with y down, so that a query costs the same on a map of any size.

use glam::{DVec2, IVec2};

use super::data::{MapData, Zone};
use crate::collision::Material;
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{CellRect, Face, Rect, Surface, cell_at, polygon};

/// Buckets along the longer side of the largest maps. Smaller maps get one per four tiles.
const MOST_BUCKETS: f64 = 512.0;

/// Each thing, in every bucket that its bounds touch.
#[derive(Clone, Debug)]
struct Buckets<T> {
    /// Holds every thing.
    extent: Rect,
    bucket_size: DVec2,
    columns_and_rows: IVec2,
    buckets: Vec<Vec<T>>,
}

impl<T: Copy> Buckets<T> {
    fn new(things: Vec<T>, tile: DVec2, corners: impl Fn(&T) -> [DVec2; 2]) -> Self {
        let extent = Rect::around(things.iter().flat_map(&corners));
        let bucket_size = (tile * 4.0).max(extent.size() / MOST_BUCKETS);
        let columns_and_rows = cell_at(extent.size(), bucket_size) + 1;
        let buckets = vec![Vec::new(); columns_and_rows.element_product() as usize];
        let mut index = Self { extent, bucket_size, columns_and_rows, buckets };
        for thing in things {
            index.buckets_in(Rect::around(corners(&thing))).for_each(|bucket| index.buckets[bucket].push(thing));
        }
        index
    }

    fn buckets_in(&self, area: Rect) -> impl Iterator<Item = usize> + use<T> {
        let all = CellRect::new(IVec2::ZERO, self.columns_and_rows);
        let covered = CellRect::covering(area.moved(-self.extent.min()), self.bucket_size).intersection(&all);
        covered.cells().map(move |bucket| (bucket.y * all.max.x + bucket.x) as usize)
    }

    /// At least those that touch `area`, some of them more than once.
    fn near(&self, area: Rect) -> impl Iterator<Item = T> {
        self.buckets_in(area).flat_map(|bucket| &self.buckets[bucket]).copied()
    }
}

/// The exposed faces.
#[derive(Clone, Debug)]
pub(super) struct Faces {
    faces: Buckets<Face>,
    /// Holds the map's cells too, as a terrain's does.
    extent: Rect,
}

impl Faces {
    /// Solids first, so that a body which meets a solid and a one-way at once has met the solid.
    pub fn as_listed(map: &MapData) -> Self {
        Self::new(map, faces_of(map))
    }

    /// As a terrain gives them, so that a controller feels the same on a map as in the editor: without the parts of
    /// one-ways that lie under a solid, and in reading order, which settles ties.
    pub fn as_felt(map: &MapData, areas: &Areas) -> Self {
        let (one_ways, mut faces): (Vec<_>, Vec<_>) = faces_of(map).into_iter().partition(|face| face.one_way);
        for top in one_ways {
            let solids = areas.solids_near(top.bounds().grown(TOUCH));
            let buried = solids.filter_map(|solid| areas.with_points(solid, |points| top.covered_by(points)));
            top.parts_outside(buried.collect(), &mut |part| faces.push(part));
        }
        faces.sort_by(|a, b| a.bounds().y.total_cmp(&b.bounds().y).then(a.bounds().x.total_cmp(&b.bounds().x)));
        Self::new(map, faces)
    }

    fn new(map: &MapData, faces: Vec<Face>) -> Self {
        let faces = Buckets::new(faces, map.pixel_tile(), |face| [face.a, face.b]);
        Self { extent: faces.extent.union(&map.cells().pixels(map.pixel_tile())), faces }
    }
}

impl Surface for Faces {
    fn extent(&self) -> Rect {
        self.extent
    }

    fn faces_in(&self, area: Rect, visit: &mut impl FnMut(Face)) {
        self.faces.near(area).for_each(visit);
    }
}

#[derive(Clone, Copy, Debug)]
struct Area {
    bounds: Rect,
    material: Material,
    /// Its place among the polygons, unless it fills its bounds.
    polygon: Option<usize>,
}

/// The solids, ladders and hazards.
#[derive(Clone, Debug)]
pub(crate) struct Areas {
    areas: Buckets<Area>,
    polygons: Vec<Vec<DVec2>>,
}

impl Areas {
    pub(super) fn new(map: &MapData) -> Self {
        let units = map.units();
        let polygons: Vec<_> = map.polygons.iter().map(|points| units.points_to_pixels(points)).collect();
        let filled = |bounds, material| Area { bounds: units.rect_to_pixels(bounds), material, polygon: None };
        let mut areas: Vec<_> = map.rects.iter().map(|&rect| filled(rect, Material::Solid)).collect();
        for (place, points) in polygons.iter().enumerate() {
            let bounds = Rect::around(points.iter().copied());
            areas.push(Area { bounds, material: Material::Solid, polygon: Some(place) });
        }
        for (zones, material) in [(&map.ladders, Material::Ladder), (&map.hazards, Material::Hazard)] {
            areas.extend(zones.iter().map(Zone::bounds).map(|bounds| filled(bounds, material)));
        }
        Self { areas: Buckets::new(areas, map.pixel_tile(), |area| [area.bounds.min(), area.bounds.max()]), polygons }
    }

    fn solids_near(&self, area: Rect) -> impl Iterator<Item = Area> {
        self.areas.near(area).filter(|area| area.material == Material::Solid)
    }

    fn with_points<T>(&self, area: Area, read: impl FnOnce(&[DVec2]) -> T) -> T {
        match area.polygon {
            Some(place) => read(&self.polygons[place]),
            None => read(&area.bounds.corners()),
        }
    }

    pub fn solid_at(&self, point: DVec2) -> bool {
        let mut near = self.solids_near(Rect::new(point, DVec2::ZERO));
        near.any(|solid| self.with_points(solid, |points| polygon::contains(points, point)))
    }

    /// Whether `area` shares area with the bounds of something of this material.
    pub fn overlaps(&self, area: Rect, material: Material) -> bool {
        let inner = area.grown(-TOUCH);
        self.areas.near(area).any(|found| found.material == material && found.bounds.overlaps(&inner))
    }
}

fn faces_of(map: &MapData) -> Vec<Face> {
    let units = map.units();
    let mut faces = Vec::new();
    for outline in &map.outlines {
        faces.extend(polygon::edges(&units.points_to_pixels(outline)).map(|(a, b)| Face::new(a, b)));
    }
    for line in &map.polylines {
        faces.extend(units.points_to_pixels(line).windows(2).flat_map(|ends| Face::of_line(ends[0], ends[1])));
    }
    for line in &map.one_way_polylines {
        faces.extend(units.points_to_pixels(line).windows(2).map(|ends| Face::platform(ends[0], ends[1])));
    }
    for platform in &map.one_way {
        let [left, right, ..] = units.rect_to_pixels(*platform).corners();
        faces.push(Face::platform(left, right));
    }
    faces
}
