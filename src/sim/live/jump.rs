//! The jump preview: where a jump really leads.

use std::ops::Range;

use glam::DVec2;

use crate::character::{Input, Senses};
use crate::collision::{Interval, Terrain};
use crate::geometry::{Hull, Path, Rect, Surface, first_impact};
use crate::referee::depth_inside;
use crate::sim::{Feel, Physics};
use crate::solver::{BodyState, Contacts, Drive, Pose, Simulator, step};

/// Seconds after which a jump that has not landed is given up.
const LONGEST_FLIGHT: f64 = 3.0;
/// Tiles below a point in which ground is looked for.
const DEEPEST_GROUND: f64 = 8.0;

/// Tiles within which a gap is measured.
const FARTHEST_GAP: f64 = 64.0;
/// Pixels within which two stretches of ground are one.
const JOINED: f64 = 1.5;

/// What the player can do from one place, found by playing it.
#[derive(Clone, Debug)]
pub struct Jumps {
    pub hull: Hull,
    pub start: DVec2,
    /// How far a jump straight up rises.
    pub height: f64,
    /// Running jumps either way.
    pub arcs: Vec<Leap>,
    /// Stretches of ground, with no height.
    pub landings: Vec<Rect>,
    /// To either side, the end of the ledge and the nearest edge beyond it, whether or not a jump gets there.
    pub gaps: Vec<[DVec2; 2]>,
}

/// What the player does in a jump besides steering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trick {
    /// It lets go of the jump key at once.
    Tap,
    /// It holds the key, and no more.
    Full,
    /// It uses each at the top of the jump before.
    AirJumps,
    /// At the top.
    Dash,
    /// From the first wall that it meets, and on away from that.
    WallJump,
    /// Its air jumps, and then its dash.
    AirJumpsAndDash,
}

impl Trick {
    /// Those that need a move which is off by default, if the player has it.
    fn extras(feel: &Feel) -> impl Iterator<Item = Self> {
        let all = [
            (Self::AirJumps, feel.air_jumps > 0),
            (Self::Dash, feel.has_dash()),
            (Self::WallJump, feel.has_wall_jump()),
            (Self::AirJumpsAndDash, feel.air_jumps > 0 && feel.has_dash()),
        ];
        all.into_iter().filter_map(|(trick, is_on)| is_on.then_some(trick))
    }

    /// For those that are not plain jumps.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Tap | Self::Full => None,
            Self::AirJumps => Some("air jump"),
            Self::Dash => Some("dash"),
            Self::WallJump => Some("wall jump"),
            Self::AirJumpsAndDash => Some("air jump and dash"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Leap {
    pub trick: Trick,
    pub positions: Vec<DVec2>,
}

/// How one jump is played.
struct Plan {
    /// -1 for left, 1 for right.
    way: f64,
    /// The steps for which that is held.
    steer: Range<usize>,
    trick: Trick,
}

/// Presses the keys of a plan.
struct Pilot<'a> {
    plan: &'a Plan,
    way: f64,
    air_jumps_left: u32,
    /// Whether its dash or its wall jump is still to come.
    has_more: bool,
    last: Input,
}

impl<'a> Pilot<'a> {
    fn new(plan: &'a Plan, feel: &Feel) -> Self {
        let air_jumps_left =
            if matches!(plan.trick, Trick::AirJumps | Trick::AirJumpsAndDash) { feel.air_jumps } else { 0 };
        let has_more = matches!(plan.trick, Trick::Dash | Trick::AirJumpsAndDash | Trick::WallJump);
        Self { plan, way: plan.way, air_jumps_left, has_more, last: Input::default() }
    }

    fn keys(&mut self, index: usize, body: &BodyState, senses: &Senses<Terrain>) -> Input {
        let is_at_top = index > 0 && body.pose().velocity.y >= 0.0;
        let is_for_wall = self.plan.trick == Trick::WallJump;
        let wants_wall_jump = is_for_wall && self.has_more && is_at_top && senses.is_beside_wall(self.way);
        let wants_jump = wants_wall_jump || (is_at_top && self.air_jumps_left > 0);
        let dash = !is_for_wall && self.has_more && is_at_top && !wants_jump;
        self.has_more &= !dash;
        // A key must come up before it can be pressed again.
        let jump = index == 0 || (self.plan.trick != Trick::Tap && !(wants_jump && self.last.jump));
        if wants_jump && jump {
            self.air_jumps_left = self.air_jumps_left.saturating_sub(1);
            self.has_more &= !wants_wall_jump;
            self.way *= if wants_wall_jump { -1.0 } else { 1.0 };
        }
        let way = if self.plan.steer.contains(&index) || dash { self.way } else { 0.0 };
        self.last = Input { left: way < 0.0, right: way > 0.0, jump, dash, ..Input::default() };
        self.last
    }

    fn has_done_its_trick(&self) -> bool {
        !self.has_more
    }
}

struct Flight {
    positions: Vec<DVec2>,
    /// Where it came down unhurt, if it did.
    landing: Option<DVec2>,
    has_done_its_trick: bool,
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
        // Where a platform is depends on when the player jumps, which a preview does not have.
        let simulator = physics.simulator(&terrain.with_platforms(Default::default()));
        let fly = |plan: Plan| flight(&simulator, physics, start, &plan);
        let straight_up = fly(Plan { way: 0.0, steer: 0..0, trick: Trick::Full });
        let height = straight_up.positions.iter().map(|at| start.y - at.y).fold(0.0, f64::max);
        let tries = physics.solver.cost.choose(24, 6);
        let apex = (physics.time_to_apex().min(LONGEST_FLIGHT) * physics.hz) as usize;
        let mut arcs = Vec::new();
        let mut feet = Vec::new();
        for way in [-1.0, 1.0] {
            let held = fly(Plan { way, steer: 0..usize::MAX, trick: Trick::Full });
            let tapped = fly(Plan { way, steer: 0..usize::MAX, trick: Trick::Tap });
            let steps = held.positions.len().max(2 * apex);
            // Steering late gets round a ledge overhead, and letting go early lands short.
            for late in [0, apex / 2, apex] {
                let steers = (0..=tries).map(|i| late..late + steps * i / tries);
                feet.extend(steers.filter_map(|steer| fly(Plan { way, steer, trick: Trick::Full }).landing));
            }
            feet.extend(held.landing.into_iter().chain(tapped.landing));
            arcs.push(Leap { trick: Trick::Full, positions: held.positions });
            arcs.push(Leap { trick: Trick::Tap, positions: tapped.positions });
            for trick in Trick::extras(&physics.feel) {
                let Flight { positions, landing, has_done_its_trick } = fly(Plan { way, steer: 0..usize::MAX, trick });
                let steers = (0..tries).filter(|_| has_done_its_trick).map(|i| 0..positions.len() * i / tries);
                feet.extend(steers.filter_map(|steer| fly(Plan { way, steer, trick }).landing).chain(landing));
                arcs.extend(has_done_its_trick.then_some(Leap { trick, positions }));
            }
        }
        let hull = physics.spec().hull();
        let sight = DVec2::new(physics.jump_length(), height) * 2.0 + 2.0 * terrain.tile();
        let sight = sight.min(FARTHEST_GAP * terrain.tile());
        let gaps = [-1.0, 1.0].into_iter().filter_map(|way| gap(terrain, hull.bounds(start), way, sight)).collect();
        Self { landings: stretches(terrain, &hull, feet), hull, start, height, arcs, gaps }
    }
}

fn flight(simulator: &Simulator, physics: &Physics, start: DVec2, plan: &Plan) -> Flight {
    let run_up = if plan.steer.contains(&0) { plan.way * physics.run_speed } else { 0.0 };
    let mut flight = Flight { positions: vec![start], landing: None, has_done_its_trick: false };
    let Ok(mut body) = simulator.spawn(physics.spec(), Pose::new(start, DVec2::X * run_up)) else { return flight };
    let movement = physics.movement();
    let mut contacts = Contacts::default();
    let mut pilot = Pilot::new(plan, &physics.feel);
    for index in 0..(LONGEST_FLIGHT * physics.hz) as usize {
        let senses = simulator.senses(&body, Interval::default());
        if senses.hazard() {
            break;
        }
        let keys = pilot.keys(index, &body, &senses);
        let report = step(simulator, &mut body, physics.intent(index, Drive::Keys(keys, &movement)), &mut contacts);
        // The controller feels for the ground before it moves.
        if index > 0 && body.controller().is_grounded() {
            flight.landing = Some(report.from.position);
            break;
        }
        flight.positions.push(report.to.position);
        flight.has_done_its_trick = pilot.has_done_its_trick();
    }
    flight
}

/// From the end of the ground under `body`, going this way, to the nearest ledge within `sight` that faces it.
fn gap(terrain: &Terrain, body: Rect, way: f64, sight: DVec2) -> Option<[DVec2; 2]> {
    let feet = DVec2::new(body.centre().x, body.max().y);
    let area = Rect::between(feet - sight.with_x(body.w * way), feet + sight.with_x(2.0 * sight.x * way));
    let mut floors = Vec::new();
    terrain.faces_in(area, &mut |face| {
        let ends = if (face.b.x - face.a.x) * way > 0.0 { [face.a, face.b] } else { [face.b, face.a] };
        floors.extend((face.normal.y < -0.5).then_some(ends));
    });
    floors.sort_by(|a, b| (a[0].x * way).total_cmp(&(b[0].x * way)));
    let soles = Rect { y: feet.y, h: 0.0, ..body }.grown(JOINED);
    let under = floors.iter().rposition(|&[near, far]| Rect::between(near, far).touches(&soles))?;
    let onward = |edge: DVec2, &[near, far]: &[DVec2; 2]| if near.distance(edge) <= JOINED { far } else { edge };
    let edge = floors[under + 1..].iter().fold(floors[under][1], onward);
    let is_brink =
        |at: DVec2, way: f64| [-JOINED, JOINED].iter().all(|&y| !terrain.solid_at(at + DVec2::new(way * JOINED, y)));
    let is_start = |at: &DVec2| is_brink(*at, -way) && floors.iter().all(|&[_, far]| far.distance(*at) > JOINED);
    let mut beyond: Vec<_> =
        floors.iter().map(|&[near, _]| near).filter(|near| (near.x - edge.x) * way > JOINED).collect();
    beyond.sort_by(|a, b| a.distance(edge).total_cmp(&b.distance(edge)));
    let is_near = (edge.x - feet.x) * way <= sight.x && is_brink(edge, way);
    Some([edge, beyond.into_iter().find(is_start)?]).filter(|_| is_near)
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
