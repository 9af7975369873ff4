//! The most that a player could do in one flight if nothing were in its way. It spares attempts that cannot succeed.

use crate::character::Stance;
use crate::geometry::{Hull, Rect};
use crate::sim::Physics;
use crate::solver::{Resolution, Simulator};

/// Units that a flight falls before it is taken up afresh from where it has got to.
pub const LONGEST_FALL: f64 = 8.0;

/// Units that an attempt covers in any direction, at most.
const FARTHEST: f64 = 32.0;

/// Pixels for rounding, and for the distance at which the controller feels the ground.
const MARGIN: f64 = 0.03;

#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    physics: Physics,
    /// Pixels by which a body may be helped onto a ledge that it has not quite reached.
    help: f64,
    /// Pixels from a foothold to the furthest place that it could get to: sideways, up and down.
    pub range: [f64; 3],
}

/// The best that can be made of one state. Depths are measured along gravity.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// The least depth of the feet.
    pub apex: f64,
    /// Seconds in which it does not fall.
    seconds: f64,
    /// Pixels and seconds that it would have taken to get to its speed from rest, if it has to fall on.
    fallen: [f64; 2],
    /// How many falls from rest it can make of one.
    falls: f64,
    speed: f64,
    dash: f64,
}

impl Envelope {
    pub fn new(simulator: &Simulator, physics: &Physics, hull: &Hull, unit: f64) -> Self {
        let tolerance = simulator.tolerance();
        let pops_up = physics.solver.resolution == Resolution::LeastOverlap || tolerance.climb > 0.0;
        let help = MARGIN
            + tolerance.depth
            + tolerance.skin
            + tolerance.grid
            + if tolerance.bias.is_some() { unit / 2.0 } else { 0.0 }
            + if pops_up { physics.run_speed.max(physics.dash_speed()) * physics.dt() } else { 0.0 }
            + if matches!(hull, Hull::Box { .. }) { 0.0 } else { hull.size().x / 2.0 };
        let mut envelope = Self { physics: *physics, help, range: [2.0 * unit; 3] };
        if !physics.is_top_down() {
            let feel = &physics.feel;
            let launches = simulator.terrain().triggers().list().iter().map(|trigger| trigger.launch.abs());
            let launch = launches.fold(glam::DVec2::from(feel.wall_jump), glam::DVec2::max);
            let mut flight =
                envelope.of_speeds(0.0, -launch.y.max(physics.jump_speed), envelope.with_wall(feel.air_jumps));
            flight.speed = flight.speed.max(launch.x);
            flight.dash = physics.dash_speed() * feel.dash_time;
            let fall = LONGEST_FALL * unit;
            let ranges = [envelope.across(&flight, fall), physics.body.y - flight.apex, fall];
            envelope.range = ranges.map(|range| (range + unit).min(FARTHEST * unit));
        }
        envelope
    }

    /// A wall may be anywhere, so a jump from one is counted as a jump in the air.
    fn with_wall(&self, air_jumps: u32) -> u32 {
        air_jumps + u32::from(self.physics.feel.has_wall_jump())
    }

    pub fn depth_of_feet(&self, body: Rect) -> f64 {
        if self.physics.gravity < 0.0 { -body.y } else { body.max().y }
    }

    /// Where a body's top left must be for anything of `area` to be in range.
    pub fn around(&self, area: Rect) -> Rect {
        let [across, up, down] = self.range;
        let [above, below] = if self.physics.gravity < 0.0 { [up, down] } else { [down, up] };
        let body = self.physics.body;
        Rect::between(area.min() - body - glam::DVec2::new(across, above), area.max() + glam::DVec2::new(across, below))
    }

    /// The converse: all that is in range of a body.
    pub fn range_of(&self, body: Rect) -> Rect {
        let [across, up, down] = self.range;
        let [above, below] = if self.physics.gravity < 0.0 { [down, up] } else { [up, down] };
        Rect::between(body.min() - glam::DVec2::new(across, above), body.max() + glam::DVec2::new(across, below))
    }

    /// Pixels that a body rises from a speed, in whole steps.
    fn rise(&self, speed: f64) -> f64 {
        let gravity = self.physics.gravity.abs();
        let dt = self.physics.dt();
        let speed = (speed + gravity * dt * (self.physics.feel.integrator.share_after() - 0.5)).max(0.0);
        speed * speed / (2.0 * gravity)
    }

    /// For feet at `depth` that are going down at `fall`.
    fn of_speeds(&self, depth: f64, fall: f64, jumps: u32) -> Flight {
        let Physics { gravity, jump_speed, run_speed, feel, .. } = self.physics;
        let jump = jump_speed.max(feel.wall_jump[1]);
        let jumps = f64::from(jumps);
        let up = (-fall).max(0.0);
        let falling = if jumps > 0.0 { 0.0 } else { fall.max(0.0) };
        let pull = gravity.abs() * feel.fall_gravity;
        Flight {
            apex: depth - self.help - self.rise(up) - jumps * self.rise(jump),
            seconds: (up + jumps * jump) / gravity.abs() + (1.0 + jumps) * self.physics.dt(),
            fallen: [falling * falling / (2.0 * pull), falling / pull],
            falls: 1.0 + jumps,
            speed: run_speed.max(feel.wall_jump[0]),
            dash: 0.0,
        }
    }

    pub fn flight(&self, body: Rect, stance: &Stance) -> Flight {
        let feel = &self.physics.feel;
        let down = self.physics.gravity.signum();
        let launch = stance.launch.unwrap_or_default();
        let mut fall = stance.velocity.y * down;
        if stance.has_footing() || stance.coyote > 0.0 {
            fall = fall.min(-self.physics.jump_speed);
        }
        if launch.y != 0.0 {
            fall = fall.min(launch.y * down);
        }
        let has_dash = stance.has_dash || stance.is_dashing;
        let mut flight = self.of_speeds(self.depth_of_feet(body), fall, self.with_wall(stance.air_jumps_left));
        flight.seconds += stance.coyote;
        flight.speed = flight.speed.max(launch.x.abs()).max(if has_dash { 0.0 } else { stance.velocity.x.abs() });
        if has_dash {
            flight.dash = feel.dash_speed * (feel.dash_time + self.physics.dt());
            flight.falls += 1.0;
            flight.fallen = [0.0; 2];
        }
        flight
    }

    /// Pixels that it can go sideways before its feet are past `depth`.
    pub fn across(&self, flight: &Flight, depth: f64) -> f64 {
        let Physics { gravity, max_fall, feel, .. } = self.physics;
        let pull = gravity.abs() * feel.fall_gravity;
        let each = ((depth - flight.apex).max(0.0) + flight.fallen[0]) / flight.falls;
        let free = (2.0 * each / pull).sqrt();
        let seconds =
            if max_fall > 0.0 && free * pull > max_fall { each / max_fall + max_fall / (2.0 * pull) } else { free };
        flight.speed * (flight.seconds + seconds * flight.falls - flight.fallen[1]) + flight.dash + self.help
    }
}
