//! The walk itself.

use glam::{DVec2, IVec2};

use crate::collision::{Among, Collider, Geometry, Moving, Terrain, separation};
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{CellRect, Hull, Surface};
use crate::solver::interface::{BodySpec, Contact, Contacts, Mechanics, Pose, Response, SpawnError, Spawned, Substep};

pub(super) const NAME: &str = "pixel-step";

/// Pixels of a move for which colliders are fetched at once, so that a long move costs its length and not its square.
const LEG: f64 = 16.0;

/// Pixels within which a whole place to start is looked for. A circle between two corners may need more than one.
const NEARBY: i32 = 2;

/// Pixels. A start no deeper than this in a solid was meant to be on it, and must not be rounded further in.
const GRAZE: f64 = 0.01;

#[derive(Debug)]
pub(super) struct PixelStep {
    pub keeps_remainder: bool,
    pub step_up: u32,
}

/// Motion that has been asked for and not yet made: at most half a pixel either way on each axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Remainder(DVec2);

impl Mechanics for PixelStep {
    type Memory = Remainder;

    fn spawn(&self, terrain: &Terrain, spec: BodySpec, pose: Pose) -> Result<Spawned<Remainder>, SpawnError> {
        let hull = spec.hull();
        let position = whole_place(terrain, &hull, pose.position).ok_or(SpawnError::NoRoom { solver: NAME })?;
        Ok(Spawned { hull, pose: Pose { position, ..pose }, memory: Remainder(DVec2::ZERO) })
    }

    fn advance(&self, Remainder(remainder): &mut Remainder, substep: Substep) {
        let Substep { terrain, geometry, hull, pose, dt, one_ways, platforms, contacts, .. } = substep;
        let near = std::mem::take(&mut contacts.room);
        let mut walk = Walk { terrain, geometry, hull, one_ways, platforms, near, position: pose.position };
        for axis in 0..2 {
            let wanted = remainder[axis] + pose.velocity[axis] * dt;
            // Halves go to the even number, as in GameMaker. Away from zero, a body at rest would rock to and fro.
            let pixels = if self.keeps_remainder { wanted.round_ties_even() } else { wanted.trunc() };
            remainder[axis] = if self.keeps_remainder { wanted - pixels } else { 0.0 };
            let step_up = if axis == 0 { self.step_up } else { 0 };
            if walk.go(DVec2::AXES[axis] * pixels.signum(), pixels.abs(), step_up, contacts) == Ending::Blocked {
                remainder[axis] = 0.0;
                pose.velocity[axis] = 0.0;
            }
            contacts.note_waypoint(walk.position);
        }
        debug_assert!(walk.position == walk.position.round() && remainder.abs().max_element() <= 0.5);
        pose.position = walk.position;
        contacts.room = walk.near;
    }
}

/// The nearest whole position that is in nothing which the one asked for is clear of. That includes a one-way that the
/// body stands on, or it would fall through. `None` for a free place that no body in whole pixels could come near.
fn whole_place(terrain: &Terrain, hull: &Hull, wanted: DVec2) -> Option<DVec2> {
    let nearest = wanted.map(f64::round_ties_even) + 0.0;
    if nearest == wanted {
        return Some(nearest);
    }
    let mut near = Vec::new();
    terrain.colliders_in(hull.bounds(nearest).grown(NEARBY.into()), Geometry::Tiles, &mut near);
    let is_in =
        |collider: &Collider| overlaps(hull, wanted, collider) && separation::depth(hull, wanted, collider) > GRAZE;
    let is_buried = near.iter().any(|collider| !collider.one_way && is_in(collider));
    let feet = hull.bounds(wanted).max().y;
    let is_below = |collider: &Collider| collider.polygon.is_some() || collider.bounds.y >= feet - TOUCH;
    near.retain(|collider| {
        if collider.one_way { is_below(collider) && !overlaps(hull, wanted, collider) } else { !is_in(collider) }
    });
    let is_free = |place: &DVec2| !near.iter().any(|collider| overlaps(hull, *place, collider));
    if is_buried || is_free(&nearest) {
        return Some(nearest);
    }
    let around = CellRect::spanning(IVec2::splat(-NEARBY), IVec2::splat(NEARBY)).cells();
    let distance = |place: &DVec2| place.distance_squared(wanted) + TOUCH * place.distance_squared(nearest);
    let free = around.map(|offset| nearest + offset.as_dvec2()).filter(is_free);
    free.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn overlaps(hull: &Hull, position: DVec2, collider: &Collider) -> bool {
    let bounds_overlap = hull.bounds(position).depths(&collider.bounds).min_element() > TOUCH;
    match (hull, &collider.polygon) {
        (Hull::Box { .. }, None) => bounds_overlap,
        // A flat one-way holds any shape by its bounding box, as under the other solvers.
        (_, None) if collider.one_way => bounds_overlap,
        _ => separation::depth(hull, position, collider) > TOUCH,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Arrived,
    Blocked,
}

/// One body on its way.
struct Walk<'a> {
    terrain: &'a Terrain,
    geometry: Geometry,
    hull: &'a Hull,
    one_ways: bool,
    platforms: Moving<'a>,
    /// The colliders within reach of the current leg.
    near: Vec<Collider>,
    position: DVec2,
}

impl Walk<'_> {
    /// Goes `pixels` along the unit vector `way`, and climbs up to `step_up` for each where it must.
    fn go(&mut self, way: DVec2, mut pixels: f64, step_up: u32, contacts: &mut Contacts) -> Ending {
        while pixels > 0.0 {
            let empty = self.empty_ahead(way).min(pixels);
            self.position += way * empty;
            // A climb takes the body out of the band that was fetched, so it ends the leg.
            let height = self.position.dot(way.perp());
            let leg = (pixels - empty).min(LEG);
            pixels -= empty;
            self.fetch(way * leg, step_up);
            for _ in 0..leg as u32 {
                if self.take_pixel(way, step_up, contacts) == Ending::Blocked {
                    return Ending::Blocked;
                }
                pixels -= 1.0;
                if self.position.dot(way.perp()) != height {
                    break;
                }
            }
        }
        Ending::Arrived
    }

    /// Whole pixels that the body can go before it comes near the level at all. A fall off the map never ends.
    fn empty_ahead(&self, way: DVec2) -> f64 {
        let body = self.hull.bounds(self.position);
        let level = Among { fixed: self.terrain, platforms: self.platforms }.extent().grown(1.0);
        let gaps = -body.depths(&level);
        let gap = gaps.dot(way.abs());
        let passes_by = gaps.dot(way.perp().abs()) > 0.0;
        let is_leaving = gap > 0.0 && (body.centre() - level.centre()).dot(way) > 0.0;
        if passes_by || is_leaving { f64::INFINITY } else { gap.max(0.0).floor() }
    }

    fn fetch(&mut self, motion: DVec2, step_up: u32) {
        let body = self.hull.bounds(self.position);
        let area = body.union(&body.moved(motion + DVec2::NEG_Y * f64::from(step_up)));
        self.terrain.colliders_in(area, self.geometry, &mut self.near);
        self.platforms.add_colliders(area, &mut self.near);
    }

    fn take_pixel(&mut self, way: DVec2, step_up: u32, contacts: &mut Contacts) -> Ending {
        let Some(collider) = self.blocker(self.position, way) else {
            self.position += way;
            return Ending::Arrived;
        };
        let lifted = (1..=step_up).map(|pixels| self.position + DVec2::NEG_Y * f64::from(pixels));
        let mut with_headroom = lifted.take_while(|&place| self.blocker(place + DVec2::Y, DVec2::NEG_Y).is_none());
        if let Some(place) = with_headroom.find(|&place| self.blocker(place, way).is_none()) {
            [self.position, place, place + way].into_iter().for_each(|turn| contacts.note_waypoint(turn));
            self.position = place + way;
            return Ending::Arrived;
        }
        let body = self.hull.bounds(self.position);
        contacts.note(|| Contact {
            body,
            collider: collider.clone(),
            response: Response::Stopped,
            normal: -way + 0.0,
            depth: 0.0,
            point: collider.bounds.nearest_to(body.nearest_to(body.centre() + way * body.size())),
        });
        Ending::Blocked
    }

    /// What a body at `from` would overlap a pixel on. A one-way counts only for one that comes down onto it.
    fn blocker(&self, from: DVec2, way: DVec2) -> Option<&Collider> {
        let lands = |collider| self.one_ways && way.y > 0.0 && !overlaps(self.hull, from, collider);
        let mut met = self.near.iter().filter(|collider| overlaps(self.hull, from + way, collider));
        met.find(|collider| !collider.one_way || lands(collider))
    }
}
