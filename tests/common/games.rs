//! Stand-ins for other people's physics. `Game` shares no code with the solvers, and sees only a map's rectangles.

use glam::DVec2;
use snagless::sim::{Keep, simulate};
use snagless::solver::Solver;
use snagless::{CollisionMap, Engine, EngineError, Run, Trace};

/// Pixels by which two boxes must overlap to be in each other's way.
const OVERLAP: f64 = 1e-6;

/// One of our solvers, asked as somebody else's engine is.
pub struct Borrowed(pub Solver);

impl Engine for Borrowed {
    fn run(&mut self, map: &CollisionMap, run: &Run) -> Result<Trace, EngineError> {
        let mut run = run.clone();
        std::sync::Arc::make_mut(&mut run.setup).solver = self.0;
        simulate(&map.data().terrain(), &run, Keep::Trace).map(|played| played.trace).map_err(EngineError::new)
    }
}

/// Moves one axis at a time as far as the first rectangle, so it cannot snag or tunnel unless it is given a catch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Game {
    /// Pixels between its positions; 0 for any.
    pub grid: f64,
    pub truncates: bool,
    /// Pixels that it keeps clear of a surface, or if negative sinks in.
    pub skin: f64,
    /// The share of a step's gravity that the step's move leaves out.
    pub lag: f64,
    /// The share of its speed that a body on the ground loses in a step.
    pub friction: f64,
    pub y_first: bool,
    /// The fastest fall while pressing on a wall.
    pub wall_slide: Option<f64>,
    pub stops_at_ceilings: bool,
    /// Whether it knows of a floor or a wall from the last step's collisions, as against by feeling for it.
    pub keeps_flags: bool,
    pub catch: Option<Catch>,
}

/// A seam that stops a body which slides across it one way, for as long as two rectangles meet there.
#[derive(Clone, Copy, Debug)]
pub struct Catch {
    pub at: DVec2,
    pub normal: DVec2,
    pub forward: DVec2,
}

impl Game {
    pub fn random(rng: &mut fastrand::Rng) -> Self {
        let grid = rng.choice([0.0, 0.0, 1.0, 1.0 / 16.0]).unwrap();
        let skin: f64 = rng.choice([0.0, 0.0, 0.0, 0.02, 0.125, 0.5, -0.25, -0.5, -1.0]).unwrap();
        Self {
            grid,
            truncates: grid > 0.0 && rng.bool(),
            skin: if grid > 0.0 { (skin / grid).trunc() * grid } else { skin },
            lag: rng.choice([0.0, 0.0, 0.5, 1.0]).unwrap(),
            friction: rng.choice([0.0, 0.0, 0.1, 0.4]).unwrap(),
            y_first: rng.bool(),
            wall_slide: rng.choice([None, None, Some(40.0), Some(90.0)]).unwrap(),
            stops_at_ceilings: rng.u8(..3) == 0,
            keeps_flags: rng.bool(),
            catch: None,
        }
    }

    /// The pixels of a move that are made, and those that are kept for the next.
    fn rounded(&self, wanted: f64) -> (f64, f64) {
        if self.grid == 0.0 {
            return (wanted, 0.0);
        }
        let cells = wanted / self.grid;
        let made = if self.truncates { cells.trunc() } else { cells.round() } * self.grid;
        (made, if self.truncates { 0.0 } else { wanted - made })
    }

    /// How far a body can go along an axis, the way of `sign`.
    fn room(&self, rects: &[[f64; 4]], position: DVec2, size: DVec2, axis: usize, sign: f64) -> f64 {
        let low = position - self.skin;
        let high = position + size + self.skin;
        let across = 1 - axis;
        let gap = |rect: &[f64; 4]| {
            let is_level =
                rect[across] + OVERLAP < high[across] && low[across] + OVERLAP < rect[across] + rect[across + 2];
            let gap = if sign > 0.0 { rect[axis] - high[axis] } else { low[axis] - rect[axis] - rect[axis + 2] };
            (is_level && gap > -size[axis] / 2.0).then_some(gap.max(0.0))
        };
        let snag = self.catch.filter(|catch| catch.forward[axis] == sign).and_then(|catch| {
            let side = if catch.normal[across] < 0.0 { high } else { low };
            let ahead = if sign > 0.0 { position + size } else { position };
            let gap = (catch.at[axis] - ahead[axis]) * sign;
            let is_joint = |rect: &[f64; 4]| {
                rect[axis] == catch.at[axis]
                    && [rect[across], rect[across] + rect[across + 2]].contains(&catch.at[across])
            };
            let is_on = (side[across] - catch.at[across]).abs() < 0.01;
            (is_on && gap > -OVERLAP && rects.iter().any(is_joint)).then_some(gap.max(0.0))
        });
        rects.iter().filter_map(gap).chain(snag).fold(f64::INFINITY, f64::min)
    }
}

impl Engine for Game {
    fn run(&mut self, map: &CollisionMap, run: &Run) -> Result<Trace, EngineError> {
        let rects: Vec<_> = map.rects().collect();
        let size = DVec2::from(run.size());
        let dt = run.dt();
        let gravity = run.physics(&Default::default()).gravity;
        let mut position = DVec2::from(
            run.position().map(|value| if self.grid > 0.0 { (value / self.grid).round() * self.grid } else { value }),
        );
        let mut velocity = DVec2::from(run.velocity());
        let mut remainder = DVec2::ZERO;
        let mut collided = [false; 2];
        let mut trace = Trace::new();
        for step in 0..run.steps() {
            velocity = run.velocity_for(step, velocity.into()).into();
            let touches = |axis: usize| {
                let is_felt = || self.room(&rects, position, size, axis, velocity[axis].signum()) < OVERLAP;
                velocity[axis] != 0.0 && if self.keeps_flags { collided[axis] } else { is_felt() }
            };
            let is_on_wall = touches(0);
            let is_on_floor = velocity.y > 0.0 && gravity > 0.0 && touches(1);
            if let Some(speed) = self.wall_slide.filter(|_| is_on_wall) {
                velocity.y = velocity.y.min(speed);
            }
            if is_on_floor {
                velocity.x *= 1.0 - self.friction;
            }
            for axis in if self.y_first { [1, 0] } else { [0, 1] } {
                let lag = if axis == 1 { self.lag * gravity * dt } else { 0.0 };
                let wanted = (velocity[axis] - lag) * dt + remainder[axis];
                let (made, rest) = self.rounded(wanted);
                let room = self.room(&rects, position, size, axis, made.signum());
                position[axis] += made.clamp(-room, room);
                remainder[axis] = rest;
                collided[axis] = made.abs() > room + OVERLAP;
                if collided[axis] {
                    velocity[axis] = 0.0;
                    remainder[axis] = 0.0;
                    if axis == 1 && made < 0.0 && self.stops_at_ceilings {
                        velocity.x = 0.0;
                    }
                }
            }
            trace.push(position.into(), velocity.into());
        }
        Ok(trace)
    }
}
