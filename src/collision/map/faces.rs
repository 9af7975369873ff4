//! A map's faces by place, in pixels with y down.

use glam::DVec2;

use super::data::MapData;
use crate::geometry::{Buckets, Face, Rect, Surface, polygon};

#[derive(Clone, Debug)]
pub(super) struct Faces {
    list: Vec<Face>,
    places: Buckets,
    /// Holds the map's cells too, as a terrain's does.
    extent: Rect,
}

impl Faces {
    pub fn new(map: &MapData, list: Vec<Face>) -> Self {
        let places = Buckets::new(list.iter().map(Face::bounds).collect(), map.pixel_tile());
        let cells = map.cells().pixels(map.pixel_tile());
        Self { extent: if list.is_empty() { cells } else { cells.union(&places.extent()) }, list, places }
    }

    /// Solids first, so that a body which meets a solid and a one-way at once has met the solid.
    pub fn of_outlines(map: &MapData) -> Self {
        let units = map.units();
        let mut faces = Vec::new();
        for outline in &map.outlines {
            faces.extend(polygon::edges(&units.points_to_pixels(outline)).map(|(a, b)| Face::new(a, b)));
        }
        let segments = |line: &Vec<[f64; 2]>| -> Vec<[DVec2; 2]> {
            units.points_to_pixels(line).array_windows().copied().collect()
        };
        faces.extend(map.polylines.iter().flat_map(segments).flat_map(|[a, b]| Face::of_line(a, b)));
        faces.extend(map.one_way_polylines.iter().flat_map(segments).map(|[a, b]| Face::platform(a, b)));
        for platform in &map.one_way {
            let [left, right, ..] = units.rect_to_pixels(*platform).corners();
            faces.push(Face::platform(left, right));
        }
        Self::new(map, faces)
    }
}

impl Surface for Faces {
    #[inline]
    fn extent(&self) -> Rect {
        self.extent
    }

    #[inline]
    fn faces_in(&self, area: Rect, visit: &mut impl FnMut(Face)) {
        self.places.for_each_touching(area, |face| visit(self.list[face]));
    }
}
