//! The velocities at which a body can meet a surface.

use glam::{DVec2, IVec2};

use super::site::{Site, SiteKind};
use crate::geometry::SIDES;
use crate::geometry::tolerance::PARALLEL;
use crate::referee::is_ramp;
use crate::sim::Physics;

/// Degrees from square-on at which bullets are fired. Slanting ones find the way out through inner corners.
const BULLET_ANGLES: [f64; 7] = [0.0, 45.0, -45.0, 20.0, -20.0, 70.0, -70.0];

/// One way of meeting a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Approach {
    /// What the solver is given, with gravity already in it.
    pub velocity: DVec2,
    pub bullet: bool,
    /// Whether the step is the one long frame.
    pub spike: bool,
    /// How much of play is spent this way, relative to running along a floor.
    pub weight: f64,
}

impl Approach {
    pub fn player(velocity: DVec2) -> Self {
        Self { velocity, bullet: false, spike: false, weight: 1.0 }
    }

    /// Nothing else of the player's is level and faster than a run.
    pub fn is_dash(&self, physics: &Physics) -> bool {
        let is_level = self.velocity.y == 0.0 || (physics.is_top_down() && self.velocity.x == 0.0);
        !self.bullet
            && is_level
            && physics.dash_speed() > physics.run_speed
            && self.velocity.length() > physics.run_speed
    }
}

/// How closely to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// For solvers whose step costs nanoseconds.
    Dense,
    /// For engines, where each run builds a world.
    Sparse,
}

/// The approaches into a site, the commonest first. `fall` is the fastest fall there.
pub(super) fn approaches(physics: &Physics, site: Site, fall: f64, effort: Effort) -> Vec<Approach> {
    let normal = site.normal;
    // In a wedge, moving away from one face is moving into the other.
    let meets = |velocity: DVec2| {
        if site.kind == SiteKind::Wedge { velocity != DVec2::ZERO } else { velocity.dot(normal) < -PARALLEL }
    };
    let few = |dense: usize, sparse: usize| if effort == Effort::Dense { dense } else { sparse };
    // A platformer's player is nearly always on a floor, often against a wall, and only for an instant at a ceiling.
    let time_spent = match normal.y * physics.gravity {
        _ if physics.is_top_down() => 1.0,
        facing if facing < 0.0 => 1.0,
        facing if facing > 0.0 => 0.05,
        _ => 0.3,
    };
    let mut all = Vec::new();
    let mut add = |new: Approach| {
        let is_like = |known: &Approach| known.velocity == new.velocity && known.bullet == new.bullet;
        if meets(new.velocity) && !all.iter().any(is_like) {
            all.push(new);
        }
    };
    let player = |velocity: DVec2, weight: f64| Approach { weight: weight * time_spent, ..Approach::player(velocity) };
    if physics.is_top_down() {
        let headings = [(45.0_f64, 1.0), (0.0, 0.3), (90.0, 0.3), (10.0, 0.1), (80.0, 0.1)];
        for (share, often) in [(1.0, 1.0), (0.4, 0.2)].into_iter().take(few(2, 1)) {
            for (degrees, weight) in headings.into_iter().take(few(5, 3)) {
                let heading =
                    DVec2::from_angle(degrees.to_radians()).map(|part| if part < PARALLEL { 0.0 } else { part });
                for quadrant in [DVec2::NEG_ONE, DVec2::ONE, DVec2::new(-1.0, 1.0), DVec2::new(1.0, -1.0)] {
                    add(player(heading * quadrant * physics.run_speed * share + 0.0, weight * often));
                }
            }
        }
    } else {
        let down = physics.gravity.signum();
        let sink = physics.gravity.abs() / physics.hz;
        let jump = (physics.jump_speed - sink).max(0.0);
        let fall = fall.max(sink);
        let falls = [
            (sink, 1.0),
            (-jump, 0.3),
            (fall, 0.1),
            (-0.4 * jump, 0.2),
            (0.3 * fall, 0.2),
            (0.65 * fall, 0.1),
            (-sink.min(jump), 0.1),
        ];
        let runs = [(-1.0, 1.0), (1.0, 1.0), (0.0, 0.3), (-0.4, 0.2), (0.4, 0.2), (-0.08, 0.05), (0.08, 0.05)];
        for (run, often) in runs.into_iter().take(few(7, 3)) {
            for (vy, weight) in falls.into_iter().take(few(7, 4)) {
                let vy = if physics.max_fall > 0.0 { vy.min(physics.max_fall) } else { vy };
                add(player(DVec2::new(run * physics.run_speed, vy * down), weight * often));
            }
        }
        // On a slope the player keeps to the surface, at a speed that may be far from all of those.
        if effort == Effort::Dense && is_ramp(normal, physics.gravity) {
            for vx in [-physics.run_speed, physics.run_speed] {
                add(player(DVec2::new(vx, sink * down - vx * normal.x / normal.y), 0.3));
            }
        }
    }
    // A dash is level, so it meets only what is square in its way.
    let dashes = if physics.is_top_down() { &SIDES[..] } else { &[IVec2::X, IVec2::NEG_X] };
    for way in dashes
        .iter()
        .map(|way| way.as_dvec2())
        .filter(|way| *way == -normal && physics.dash_speed() > physics.run_speed)
    {
        add(player(way * physics.dash_speed(), 0.1));
    }
    for (index, degrees) in BULLET_ANGLES.into_iter().enumerate().take(few(7, 3)) {
        let heading = DVec2::from_angle(degrees.to_radians()).rotate(-normal) + 0.0;
        add(Approach {
            velocity: heading * physics.bullet_speed,
            bullet: true,
            spike: false,
            weight: if index == 0 { 0.3 } else { 0.05 },
        });
    }
    all
}
