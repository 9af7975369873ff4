//! Designing for the jump: its height and time, and where it really leads.

use glam::DVec2;

use super::{Controller, Input, Physics};
use crate::collision::{Material, Terrain};
use crate::geometry::{Hull, Path, Rect, first_impact};
use crate::referee::depth_inside;
use crate::solver::{Contacts, Pose, Stage};

/// Seconds after which a jump that has not landed is given up.
const LONGEST_FLIGHT: f64 = 3.0;
/// Tiles below a point in which ground is looked for.
const DEEPEST_GROUND: f64 = 8.0;

impl Physics {
    /// Seconds from leaving the ground to the top of a full jump.
    pub fn time_to_apex(&self) -> f64 {
        self.jump_speed / self.gravity.abs()
    }

    /// The height of a full jump. Each step applies gravity before it moves, so this is less than `v² / 2g`.
    pub fn jump_height(&self) -> f64 {
        (self.jump_speed * (self.time_to_apex() - 1.0 / self.hz) / 2.0).max(0.0)
    }

    /// Sets the gravity and jump speed that give this jump.
    pub fn set_jump(&mut self, height: f64, time_to_apex: f64) {
        let seconds = time_to_apex.max(2.0 / self.hz);
        self.jump_speed = 2.0 * height / (seconds - 1.0 / self.hz);
        self.gravity = (self.jump_speed / seconds).copysign(self.gravity);
    }
}

/// What the player can do from one place, found by playing it.
#[derive(Clone, Debug)]
pub struct Jumps {
    pub hull: Hull,
    pub start: DVec2,
    /// How far a jump straight up rises.
    pub height: f64,
    /// The body's positions in running jumps either way, each with whether the key was held throughout.
    pub arcs: Vec<(Vec<DVec2>, bool)>,
    /// Stretches of ground, with no height.
    pub landings: Vec<Rect>,
}

/// How one jump is played: the way it goes, the steps for which that is held, and whether it is a full jump.
struct Plan {
    way: f64,
    steer: std::ops::Range<usize>,
    full: bool,
}

impl Jumps {
    /// Where the player would stand on the ground at or below `point`.
    pub fn footing(terrain: &Terrain, physics: &Physics, point: DVec2) -> Option<DVec2> {
        let (hull, tile) = (physics.form().hull(), terrain.tile().y);
        let feet_there = (point - hull.size() * DVec2::new(0.5, 1.0)).round();
        let mut raised = (0..6).map(|halves| feet_there - DVec2::Y * tile * f64::from(halves) / 2.0);
        let free = raised.find(|&at| depth_inside(terrain, &hull, at) == 0.0).filter(|_| physics.gravity > 0.0)?;
        Some(first_impact(terrain, &Path::exact(&hull, free, DVec2::Y * tile * DEEPEST_GROUND))?.position)
    }

    pub fn from(terrain: &Terrain, physics: &Physics, start: DVec2) -> Self {
        let (stage, hull) = (physics.stage(terrain), physics.form().hull());
        let fly = |way, steer, full| flight(&stage, physics, start, &Plan { way, steer, full });
        let height = fly(0.0, 0..0, true).0.iter().map(|at| start.y - at.y).fold(0.0, f64::max);
        let (mut arcs, mut feet) = (Vec::new(), Vec::new());
        let tries = if physics.solver.is_embedded() { 6 } else { 24 };
        let apex = (physics.time_to_apex().min(LONGEST_FLIGHT) * physics.hz) as usize;
        for way in [-1.0, 1.0] {
            let longest = fly(way, 0..usize::MAX, true);
            let steps = longest.0.len().max(2 * apex);
            // Steering late gets round a ledge overhead, and letting go early lands short.
            let plans = [0, apex / 2, apex]
                .into_iter()
                .flat_map(|late| (0..=tries).map(move |i| late..late + steps * i / tries));
            let shown = [(longest, true), (fly(way, 0..usize::MAX, false), false)];
            feet.extend(
                plans.filter_map(|steer| fly(way, steer, true).1).chain(shown.iter().filter_map(|(flown, _)| flown.1)),
            );
            arcs.extend(shown.map(|((arc, _), full)| (arc, full)));
        }
        Self { landings: stretches(terrain, &hull, feet), hull, start, height, arcs }
    }
}

/// The body's positions, and where it landed safely if it did.
fn flight(stage: &Stage, physics: &Physics, start: DVec2, plan: &Plan) -> (Vec<DVec2>, Option<DVec2>) {
    let run_up = if plan.steer.contains(&0) { plan.way * physics.run_speed } else { 0.0 };
    let (mut arc, mut controller, mut contacts) = (vec![start], Controller::default(), Contacts::default());
    let Ok(mut mover) = stage.spawn(physics.form(), Pose::new(start, DVec2::X * run_up)) else { return (arc, None) };
    for step in 0..(LONGEST_FLIGHT * physics.hz) as usize {
        let way = if plan.steer.contains(&step) { plan.way } else { 0.0 };
        let input = Input { left: way < 0.0, right: way > 0.0, jump: plan.full || step == 0, ..Input::default() };
        let velocity = controller.steer(input, physics, stage, &mover);
        if stage.terrain().overlaps(mover.hull().bounds(mover.pose().position), Material::Hazard) {
            break;
        } else if step > 0 && controller.is_grounded() {
            return (arc, Some(mover.pose().position));
        }
        mover.step(stage, velocity, 1.0 / physics.hz, physics.substeps, true, &mut contacts);
        arc.push(mover.pose().position);
    }
    (arc, None)
}

/// The ground under bodies at these positions, joined where it is level and continuous.
fn stretches(terrain: &Terrain, hull: &Hull, positions: Vec<DVec2>) -> Vec<Rect> {
    let mut under = Vec::new();
    for body in positions.into_iter().map(|at| hull.bounds(at)) {
        let soles = Rect { y: body.max().y, h: 0.0, ..body }.grown(1.0);
        crate::geometry::Surface::faces_in(terrain, soles, &mut |face| {
            let seen = face.bounds().grown(0.01).intersection(&soles).filter(|_| face.normal.y < -0.5);
            under.extend(seen.map(|part| Rect { y: part.centre().y.round(), h: 0.0, ..part }));
        });
    }
    under.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
    under.dedup_by(|next, kept| {
        let joins = next.touches(kept);
        *kept = if joins { kept.union(next) } else { *kept };
        joins
    });
    under
}
