//! The jump preview: where a jump really leads.

use std::ops::Range;

use glam::DVec2;

use crate::character::Input;
use crate::collision::Terrain;
use crate::geometry::{Hull, Path, Rect, Surface, first_impact};
use crate::referee::depth_inside;
use crate::sim::Physics;
use crate::solver::{Contacts, Drive, Intent, Pose, Simulator, step};

/// Seconds after which a jump that has not landed is given up.
const LONGEST_FLIGHT: f64 = 3.0;
/// Tiles below a point in which ground is looked for.
const DEEPEST_GROUND: f64 = 8.0;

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

/// How one jump is played.
struct Plan {
    /// -1 for left, 1 for right.
    way: f64,
    /// The steps for which that is held.
    steer: Range<usize>,
    /// Whether the jump key is held throughout, and not just tapped.
    full: bool,
}

struct Flight {
    positions: Vec<DVec2>,
    /// Where it came down unhurt, if it did.
    landing: Option<DVec2>,
}

impl Jumps {
    /// Where the player would stand on the ground at or below `point`.
    pub fn footing(terrain: &Terrain, physics: &Physics, point: DVec2) -> Option<DVec2> {
        let hull = physics.spec().hull();
        let tile = terrain.tile().y;
        let feet_there = (point - hull.size() * DVec2::new(0.5, 1.0)).round();
        let mut raised = (0..6).map(|halves| feet_there - DVec2::Y * tile * f64::from(halves) / 2.0);
        let free = raised.find(|&at| depth_inside(terrain, &hull, at) == 0.0).filter(|_| physics.gravity > 0.0)?;
        Some(first_impact(terrain, &Path::exact(&hull, free, DVec2::Y * tile * DEEPEST_GROUND))?.position)
    }

    pub fn from(terrain: &Terrain, physics: &Physics, start: DVec2) -> Self {
        let simulator = physics.simulator(terrain);
        let fly = |plan: Plan| flight(&simulator, physics, start, &plan);
        let straight_up = fly(Plan { way: 0.0, steer: 0..0, full: true });
        let height = straight_up.positions.iter().map(|at| start.y - at.y).fold(0.0, f64::max);
        let tries = physics.solver.cost.choose(24, 6);
        let apex = (physics.time_to_apex().min(LONGEST_FLIGHT) * physics.hz) as usize;
        let mut arcs = Vec::new();
        let mut feet = Vec::new();
        for way in [-1.0, 1.0] {
            let held = fly(Plan { way, steer: 0..usize::MAX, full: true });
            let tapped = fly(Plan { way, steer: 0..usize::MAX, full: false });
            let steps = held.positions.len().max(2 * apex);
            // Steering late gets round a ledge overhead, and letting go early lands short.
            for late in [0, apex / 2, apex] {
                let steers = (0..=tries).map(|i| late..late + steps * i / tries);
                feet.extend(steers.filter_map(|steer| fly(Plan { way, steer, full: true }).landing));
            }
            feet.extend(held.landing.into_iter().chain(tapped.landing));
            arcs.extend([(held.positions, true), (tapped.positions, false)]);
        }
        let hull = physics.spec().hull();
        Self { landings: stretches(terrain, &hull, feet), hull, start, height, arcs }
    }
}

fn flight(simulator: &Simulator, physics: &Physics, start: DVec2, plan: &Plan) -> Flight {
    let run_up = if plan.steer.contains(&0) { plan.way * physics.run_speed } else { 0.0 };
    let mut flight = Flight { positions: vec![start], landing: None };
    let Ok(mut body) = simulator.spawn(physics.spec(), Pose::new(start, DVec2::X * run_up)) else { return flight };
    let movement = physics.movement();
    let mut contacts = Contacts::default();
    for index in 0..(LONGEST_FLIGHT * physics.hz) as usize {
        if simulator.senses(&body).hazard() {
            break;
        }
        let way = if plan.steer.contains(&index) { plan.way } else { 0.0 };
        let input = Input { left: way < 0.0, right: way > 0.0, jump: plan.full || index == 0, ..Input::default() };
        let intent = Intent { index, dt: physics.dt(), drive: Drive::Keys(input, &movement) };
        let report = step(simulator, &mut body, intent, &mut contacts);
        // The controller feels for the ground before it moves.
        if index > 0 && body.controller().is_grounded() {
            flight.landing = Some(report.from.position);
            break;
        }
        flight.positions.push(report.to.position);
    }
    flight
}

/// The ground under bodies at these positions, joined where it is level and continuous.
fn stretches(terrain: &Terrain, hull: &Hull, positions: Vec<DVec2>) -> Vec<Rect> {
    let mut under = Vec::new();
    for body in positions.into_iter().map(|at| hull.bounds(at)) {
        let soles = Rect { y: body.max().y, h: 0.0, ..body }.grown(1.0);
        terrain.faces_in(soles, &mut |face| {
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
