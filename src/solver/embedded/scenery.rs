//! A terrain as the static shapes that a game would give to an engine.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, IVec2};

use super::scale::Scale;
use crate::collision::outline::outlines;
use crate::collision::{Collider, Geometry, Terrain};
use crate::geometry::{CellRect, Face, Hull, Rect, cell_at, polygon};
use crate::solver::interface::Pose;

/// Cells along each side of one bucket of the index of outline edges.
const BUCKET_CELLS: f64 = 8.0;

/// Metres. A one-way takes hold of a body whose feet are no further below its top than an engine lets bodies rest.
const FOOTHOLD: f64 = 0.02;

/// One closed outline.
#[derive(Debug)]
pub(super) struct Ring {
    pub points: Vec<DVec2>,
    /// Rapier takes a whole ring as one shape, which is built once and shared by every world.
    #[cfg(feature = "rapier")]
    pub polyline: OnceLock<rapier2d::prelude::SharedShape>,
}

#[derive(Clone, Debug)]
pub(super) enum Part {
    Solid(Collider),
    /// The side of a ring that begins at its point `index`.
    Edge {
        ring: Arc<Ring>,
        index: usize,
    },
    /// The top of a whole one-way. Games discard every other contact with one, so it has no seams in any geometry.
    Platform(Face),
}

/// Tells parts apart, and sorts them in reading order.
pub(super) type Key = Vec<i64>;

impl Ring {
    pub fn point(&self, index: usize) -> DVec2 {
        self.points[index % self.points.len()]
    }
}

impl Part {
    pub fn face(&self) -> Option<Face> {
        match self {
            Self::Solid(_) => None,
            Self::Edge { ring, index } => Some(Face::new(ring.point(*index), ring.point(index + 1))),
            Self::Platform(face) => Some(*face),
        }
    }

    pub fn bounds(&self) -> Rect {
        match self {
            Self::Solid(collider) => collider.bounds,
            _ => self.face().map(|face| face.bounds()).unwrap_or_default(),
        }
    }

    pub fn collider(&self) -> Collider {
        match self {
            Self::Solid(collider) => collider.clone(),
            Self::Edge { ring, index } => Collider::of_face(&Face::new(ring.point(*index), ring.point(index + 1))),
            Self::Platform(face) => Collider::of_face(face),
        }
    }

    pub fn key(&self) -> Key {
        let collider = self.collider();
        let fixed = |point: &DVec2| [point.y, point.x].map(|value| (value * 65536.0) as i64);
        let mut key = fixed(&collider.bounds.min()).to_vec();
        collider.with_points(|points| key.extend(points.iter().flat_map(fixed)));
        key.push(collider.one_way.into());
        key
    }
}

/// Where a body is in relation to a one-way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    Above,
    /// Over it, and less than halfway in. A one-way that held it already still does.
    Sunk,
    Past,
}

impl Footing {
    /// Whether the one-way is to be in the world, given its `entry` there if it is already.
    pub fn holds<T>(self, entry: Option<T>) -> bool {
        self == Self::Above || (self == Self::Sunk && entry.is_some())
    }

    pub fn on(top: &Face, hull: &Hull, pose: Pose, scale: Scale) -> Self {
        let (low, high) = hull.span(top.normal);
        let sunk = (top.a - pose.position).dot(top.normal) - low;
        let body = hull.bounds(pose.position);
        if sunk <= scale.pixels(FOOTHOLD) {
            Self::Above
        } else if body.max().x > top.a.x && body.x < top.b.x && sunk < (high - low) / 2.0 {
            Self::Sunk
        } else {
            Self::Past
        }
    }
}

/// Shared by every simulator of one terrain at one scale.
#[derive(Debug)]
pub(super) struct Scenery {
    pub terrain: Terrain,
    pub scale: Scale,
    edges: OnceLock<HashMap<IVec2, Vec<Part>>>,
}

impl Scenery {
    pub fn new(terrain: &Terrain, pixels_per_metre: f64) -> Self {
        let scale = Scale { pixels_per_metre, origin: terrain.bounds().min() };
        Self { terrain: terrain.clone(), scale, edges: OnceLock::new() }
    }

    /// Visits every part whose bounds touch `area`, some of them more than once.
    pub fn parts_in(&self, area: Rect, geometry: Geometry, mut visit: impl FnMut(Part)) {
        let mut colliders = Vec::new();
        self.terrain.colliders_in(area, geometry, &mut colliders);
        let any_one_way = colliders.iter().any(|collider| collider.one_way);
        let own_shape =
            |collider: &Collider| !collider.one_way && (geometry != Geometry::Outline || collider.is_line());
        colliders.drain(..).filter(own_shape).for_each(|collider| visit(Part::Solid(collider)));
        if any_one_way {
            self.terrain.colliders_in(area, Geometry::Merged, &mut colliders);
            for collider in colliders.iter().filter(|collider| collider.one_way) {
                collider.for_each_face(|face| visit(Part::Platform(face)));
            }
        }
        if geometry == Geometry::Outline {
            let edges = self.edges.get_or_init(|| self.index_edges());
            let near = self.buckets(area).cells().filter_map(|bucket| edges.get(&bucket)).flatten();
            near.filter(|edge| edge.bounds().touches(&area)).cloned().for_each(visit);
        }
    }

    /// The outermost buckets reach to infinity.
    fn buckets(&self, area: Rect) -> CellRect {
        let size = self.terrain.tile() * BUCKET_CELLS;
        let cells = self.terrain.cells().pixels(self.terrain.tile());
        let bucket = |point| cell_at(cells.nearest_to(point), size);
        CellRect::spanning(bucket(area.min()), bucket(area.max()))
    }

    fn index_edges(&self) -> HashMap<IVec2, Vec<Part>> {
        let mut edges: HashMap<_, Vec<_>> = HashMap::new();
        for points in outlines(&self.terrain) {
            let ring = Arc::new(Ring {
                points,
                #[cfg(feature = "rapier")]
                polyline: OnceLock::new(),
            });
            for (index, (a, b)) in polygon::edges(&ring.points).enumerate() {
                for bucket in self.buckets(Rect::between(a, b)).cells() {
                    edges.entry(bucket).or_default().push(Part::Edge { ring: ring.clone(), index });
                }
            }
        }
        edges
    }
}
