//! A collision map as convex shapes alone, cut so that no slope has a joint in it.

use glam::DVec2;

use crate::collision::map::data::{MapData, Zone};
use crate::collision::{Collider, Material, Piece};
use crate::geometry::polygon;

/// Pixels. A line becomes a strip, which lies under a floor and to the right of a wall.
const LINE_THICKNESS: f64 = 1.0;

/// Of a map in pixels with y down.
pub(super) struct ConvexShapes {
    pub solids: Vec<Collider>,
    pub one_ways: Vec<Collider>,
    pub ladders: Vec<Collider>,
    pub hazards: Vec<Collider>,
}

impl ConvexShapes {
    pub fn of(map: &MapData) -> Self {
        let boundary: Vec<_> = map.outlines.iter().map(|outline| vectors(outline)).collect();
        let parts = Piece::of_boundary(&boundary, Material::Solid).into_iter().map(|piece| piece.collider);
        let mut solids: Vec<_> = parts.chain(strips(&map.polylines, Material::Solid)).collect();
        solids.sort_by(Collider::reading_order);
        let platforms = map.one_way.iter().map(|&bounds| Collider::rect(bounds, Material::OneWay));
        Self {
            solids,
            one_ways: platforms.chain(strips(&map.one_way_polylines, Material::OneWay)).collect(),
            ladders: map.ladders.iter().map(zone).collect(),
            hazards: map.hazards.iter().map(zone).collect(),
        }
    }
}

fn vectors(points: &[[f64; 2]]) -> Vec<DVec2> {
    points.iter().copied().map(DVec2::from).collect()
}

fn strips(lines: &[Vec<[f64; 2]>], material: Material) -> impl Iterator<Item = Collider> {
    lines.iter().flat_map(|line| line.windows(2)).map(move |ends| strip(ends[0].into(), ends[1].into(), material))
}

fn strip(a: DVec2, b: DVec2, material: Material) -> Collider {
    let span = (b - a).abs();
    let across = LINE_THICKNESS * if span.x >= span.y { DVec2::Y } else { DVec2::X };
    let mut corners = [a, b, b + across, a + across];
    if polygon::signed_area(&corners) < 0.0 {
        corners.reverse();
    }
    Piece::convex(&corners, material).collider
}

fn zone(zone: &Zone) -> Collider {
    match vectors(&zone.points)[..] {
        [] => Collider::solid(zone.bounds()),
        [a, b] => strip(a, b, Material::Solid),
        ref points => Piece::convex(points, Material::Solid).collider,
    }
}
