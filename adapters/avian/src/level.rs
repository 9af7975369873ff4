//! Static colliders from a collision map.

use avian2d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::protocol::{Area, Map, Points, flipped};

/// Pixels that a body may be in a one-way and still land on it.
const ONE_WAY_DEPTH: f32 = 0.1;

pub struct Level(Vec<Part>);

struct Part {
    collider: Collider,
    /// With y up.
    position: Vec2,
    /// With y down.
    bounds: Rect,
    one_way: bool,
}

impl Part {
    fn rect(&Area { x, y, w, h }: &Area) -> Self {
        let bounds = Rect::new(x, y, x + w, y + h);
        Self { collider: Collider::rectangle(w, h), position: flipped(bounds.center()), bounds, one_way: false }
    }

    fn through(points: &Points, make: impl Fn(Vec<Vec2>) -> Option<Collider>) -> Option<Self> {
        let points = points.iter().copied().map(Vec2::from);
        let bounds = points.clone().fold(Rect::EMPTY, |bounds, point| bounds.union_point(point));
        Some(Self { collider: make(points.map(flipped).collect())?, position: Vec2::ZERO, bounds, one_way: false })
    }

    fn line(points: &Points) -> Option<Self> {
        Self::through(points, |points| Some(Collider::polyline(points, None)))
    }
}

impl Level {
    pub fn new(map: &Map) -> Self {
        let mut parts = Vec::from_iter(map.polylines.iter().filter_map(Part::line));
        if map.geometry == "outline" {
            let closed = |points: &Points| points.iter().chain(points.first()).copied().collect();
            parts.extend(map.outlines.iter().filter_map(|points| Part::line(&closed(points))));
        } else {
            parts.extend(map.rects.iter().map(Part::rect));
            parts.extend(map.polygons.iter().filter_map(|points| Part::through(points, Collider::convex_hull)));
        }
        let one_ways = map.one_way.iter().map(Part::rect).chain(map.one_way_polylines.iter().filter_map(Part::line));
        parts.extend(one_ways.map(|part| Part { one_way: true, ..part }));
        Self(parts)
    }

    /// Leaving out what a run cannot reach keeps a large level quick.
    pub fn spawn_within(&self, reach: Rect, world: &mut World) {
        let is_near = |part: &&Part| part.bounds.min.cmple(reach.max).all() && reach.min.cmple(part.bounds.max).all();
        for part in self.0.iter().filter(is_near) {
            let place = Transform::from_translation(part.position.extend(0.0));
            let solid = (RigidBody::Static, part.collider.clone(), place);
            if part.one_way {
                // Avian ignores this hook if it is inserted after the collider.
                world.spawn((solid, OneWay, ActiveCollisionHooks::MODIFY_CONTACTS));
            } else {
                world.spawn(solid);
            }
        }
    }
}

#[derive(Component)]
struct OneWay;

#[derive(SystemParam)]
pub struct OneWays<'w, 's> {
    platforms: Query<'w, 's, (), With<OneWay>>,
}

impl CollisionHooks for OneWays<'_, '_> {
    /// A one-way only pushes up, on a body that is above it or that it held in the last step.
    fn modify_contacts(&self, pair: &mut ContactPair, _: &mut Commands) -> bool {
        let outwards = if self.platforms.contains(pair.collider1) { 1.0 } else { -1.0 };
        let was_held = pair.is_touching();
        pair.manifolds.retain(|manifold| {
            let is_above = manifold.points.iter().all(|point| point.penetration < ONE_WAY_DEPTH);
            manifold.normal.y * outwards > 0.5 && (is_above || was_held)
        });
        !pair.manifolds.is_empty()
    }
}
