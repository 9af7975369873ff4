use glam::{DVec2, IVec2};

use super::data::MapData;
use crate::geometry::{CellRect, Face, Rect, Surface, cell_at, polygon};

/// Buckets along the longer side of the largest maps. Smaller maps get one per four tiles.
const MOST_BUCKETS: f64 = 512.0;

/// A map's exposed faces by place, in pixels with y down.
#[derive(Clone, Debug)]
pub(super) struct FaceIndex {
    extent: Rect,
    bucket_size: DVec2,
    columns_and_rows: IVec2,
    buckets: Vec<Vec<Face>>,
}

impl FaceIndex {
    pub fn new(map: &MapData) -> Self {
        let faces = faces_of(map);
        let extent = Rect::around(faces.iter().flat_map(|face| [face.a, face.b]));
        let bucket_size = (map.pixel_tile() * 4.0).max(extent.size() / MOST_BUCKETS);
        let columns_and_rows = cell_at(extent.size(), bucket_size) + 1;
        let buckets = vec![Vec::new(); columns_and_rows.element_product() as usize];
        let mut index = Self { extent, bucket_size, columns_and_rows, buckets };
        for face in faces {
            index.buckets_in(face.bounds()).for_each(|bucket| index.buckets[bucket].push(face));
        }
        index
    }

    fn buckets_in(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let all = CellRect::new(IVec2::ZERO, self.columns_and_rows);
        let covered = CellRect::covering(area.moved(-self.extent.min()), self.bucket_size).intersection(&all);
        covered.cells().map(move |bucket| (bucket.y * all.max.x + bucket.x) as usize)
    }
}

impl Surface for FaceIndex {
    fn extent(&self) -> Rect {
        self.extent
    }

    fn faces_in(&self, area: Rect, visit: &mut impl FnMut(Face)) {
        self.buckets_in(area).flat_map(|bucket| &self.buckets[bucket]).copied().for_each(visit);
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
