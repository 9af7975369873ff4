//! The control runs that measure an engine's habits. These are no probes, so they may hold any velocity.

use glam::DVec2;

use super::ground::{Ground, SIDES};
use super::habits::{Axis, Habits, OnSlopes, OnWalls};
use crate::check::{EngineError, SharedEngine};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Face, Path, Rect, slide};
use crate::referee::depth_inside;
use crate::sim::{Hold, Physics, Run};
use crate::solver::{Pose, StepReport};

/// The grids that engines keep positions on, in pixels, the coarsest first.
const GRIDS: [f64; 13] = [8.0, 4.0, 2.0, 1.0, 0.5, 0.25, 0.125, 0.1, 0.0625, 0.03125, 0.015625, 0.01, 0.00390625];

/// Pixels a step, for 16 px tiles. Its multiples lie on no grid, and on the usual ones it leaves a third or so over.
const ODD_STRIDE: f64 = 1.3371;

/// Steps in each control run: enough for rounding to add up, and for a soft engine to settle.
const STEPS: usize = 16;

/// Pixels. Less than this is the rounding of single precision.
const FINE: f64 = 1e-3;

/// The share by which a speed must change to count as changed.
const SLIGHTLY: f64 = 0.02;

type Measured<T> = Result<T, EngineError>;

pub(super) struct Calibration<'a> {
    pub engine: &'a dyn SharedEngine,
    pub ground: &'a Ground,
    pub physics: &'a Physics,
}

impl Calibration<'_> {
    /// All but those that only long slides show.
    pub fn habits(&self) -> Measured<Habits> {
        let mut habits = Habits { tile: self.tile(), ..Habits::default() };
        self.in_free_air(&mut habits)?;
        self.against_surfaces(&mut habits)?;
        self.along_a_floor(&mut habits)?;
        if !self.physics.is_top_down() {
            habits.on_walls = self.down_a_wall(&habits)?;
            habits.stops_at_ceilings = self.stops_at_ceilings(&habits)?;
        }
        habits.first_axis = self.first_axis(&habits)?;
        habits.on_slopes = self.on_slopes(&habits)?;
        habits.falls_through_one_ways = self.falls_through_one_ways()?;
        Ok(habits)
    }

    /// Whether a body stops at each of the four faces, as it does only if the engine has loaded this map.
    pub fn meets_the_faces(&self) -> Measured<bool> {
        for normal in SIDES {
            let gaps = self.resting_gaps(normal, 0)?;
            if gaps.is_empty() || gaps.iter().any(|gap| gap.abs() > self.size().min_element() / 2.0) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn tile(&self) -> f64 {
        self.ground.terrain.tile().min_element()
    }

    fn size(&self) -> DVec2 {
        self.physics.spec().size
    }

    fn down(&self) -> DVec2 {
        if self.physics.gravity < 0.0 { DVec2::NEG_Y } else { DVec2::Y }
    }

    /// Pixels a step, at which a body moves under any rounding.
    fn stride(&self) -> f64 {
        (self.physics.run_speed * self.physics.dt()).clamp(ODD_STRIDE, ODD_STRIDE.max(self.size().min_element() / 4.0))
    }

    /// Holds the speed sideways, and perhaps the speed up or down.
    fn play(&self, start: Pose, vertical: Vertical, steps: usize) -> Measured<Vec<StepReport>> {
        let is_held = vertical == Vertical::Held || self.physics.is_top_down();
        let vy = is_held.then(|| start.velocity.y - self.physics.gravity * self.physics.dt());
        let hold = Hold { vx: Some(start.velocity.x), vy, ..Hold::during(0..steps) };
        let physics = Physics { geometry: self.ground.map.data().geometry, ..*self.physics };
        let run = Run::new(&physics, start, vec![hold], steps);
        Ok(run.steps_of(&self.engine.ask(&self.ground.map, &run)?).collect())
    }

    /// The same along a face, from `gap` pixels off it. It has no steps where the ground has no room for them.
    fn along(&self, normal: DVec2, gap: f64, velocity: DVec2, steps: usize) -> Measured<Vec<StepReport>> {
        let Some(face) = self.ground.face(normal) else { return Ok(Vec::new()) };
        let seconds = steps as f64 * self.physics.dt();
        let travel = (velocity + DVec2::Y * self.physics.gravity * seconds) * seconds * normal.perp().abs();
        let start = self.ground.place(&face, self.size(), gap, travel.try_normalize().unwrap_or(normal.perp()));
        let body = Rect::new(start, self.size());
        if !self.ground.is_clear(body.union(&body.moved(travel)), Some(&face)) {
            return Ok(Vec::new());
        }
        self.play(Pose::new(start, velocity), Vertical::Free, steps)
    }

    fn in_free_air(&self, habits: &mut Habits) -> Measured<()> {
        let dt = self.physics.dt();
        let stride = ODD_STRIDE * (self.tile() / 16.0).ceil();
        let sink = self.physics.gravity * dt * dt;
        let room = |steps: usize| (stride * steps as f64).max(sink.abs() * (steps * steps) as f64 / 4.0) + 2.0;
        let fitting = [STEPS, STEPS / 2, STEPS / 4].into_iter();
        let found = fitting.filter_map(|steps| Some((self.ground.air(self.size(), room(steps))?, steps))).next();
        let Some((start, count)) = found else { return Ok(()) };
        // It rises and then falls, so that it stays near the start and truncation cancels out.
        let rise = -self.physics.gravity * dt * (count as f64 + ODD_STRIDE) / 2.0;
        let mut steps = Vec::new();
        let mut drift = 0.0_f64;
        for heading in [1.0, -1.0] {
            let flight = self.play(Pose::new(start, DVec2::new(heading * stride / dt, rise)), Vertical::Free, count)?;
            let astray = |step: &StepReport| step.actual().x - (step.to.velocity.x * dt);
            drift = drift.max(flight.iter().map(astray).sum::<f64>().abs());
            steps.extend(flight);
        }
        let is_on = |grid: f64, step: &StepReport| {
            let cells = step.to.position / grid;
            ((cells - cells.round()) * grid).abs().max_element() < NOTICEABLE
        };
        habits.grid = GRIDS.into_iter().find(|&grid| steps.iter().all(|step| is_on(grid, step))).unwrap_or(0.0);
        habits.truncates = habits.grid > 0.0 && drift > 1.25 * habits.grid;
        let changed = |step: &StepReport| step.to.velocity.distance(step.from.velocity);
        // Some engines give the move that they made as the velocity.
        let is_rounded = |step: &StepReport| (step.to.velocity.x * dt - step.actual().x).abs() < FINE;
        let rounding = if steps.iter().all(is_rounded) { habits.grid / dt } else { 0.0 };
        habits.has_air_forces = steps.iter().any(|step| changed(step) > SLIGHTLY / 4.0 * stride / dt + rounding);
        let short = steps.iter().map(|step| (step.intended() - step.actual()).y).sum::<f64>() / steps.len() as f64;
        let noise = if habits.truncates { habits.grid } else { habits.grid / count as f64 };
        if sink != 0.0 && !habits.has_air_forces && short.abs() > noise + FINE && short / sink > 0.25 {
            habits.lag = short / sink;
            habits.lag_pixels = short.abs();
        }
        Ok(())
    }

    /// How far off a face a body ends up that is pushed straight at it.
    fn resting_gaps(&self, normal: DVec2, phase: usize) -> Measured<Vec<f64>> {
        let Some(face) = self.ground.face(normal) else { return Ok(Vec::new()) };
        let gap = (self.stride() * (2.0 + phase as f64 / 3.0)).max(self.tile() / 4.0) + phase as f64 * FINE;
        let start = self.ground.place(&face, self.size(), gap, normal.perp());
        let body = Rect::new(start, self.size());
        if !self.ground.is_clear(body.union(&body.moved(-normal * gap)), Some(&face)) {
            return Ok(Vec::new());
        }
        let velocity = -normal * self.stride() / self.physics.dt();
        let is_floor = normal == -self.down() && !self.physics.is_top_down();
        let count = 2 * STEPS + (gap / self.stride()) as usize;
        let steps =
            self.play(Pose::new(start, velocity), if is_floor { Vertical::Free } else { Vertical::Held }, count)?;
        Ok(steps[count - STEPS / 4..].iter().map(|step| self.gap(&face, step.to.position)).collect())
    }

    fn gap(&self, face: &Face, position: DVec2) -> f64 {
        (position - face.a).dot(face.normal) + self.physics.spec().hull().span(face.normal).0
    }

    fn against_surfaces(&self, habits: &mut Habits) -> Measured<()> {
        let mut gaps = Vec::new();
        for normal in SIDES {
            for phase in 0..3 {
                gaps.extend(self.resting_gaps(normal, phase)?);
            }
        }
        gaps.retain(|gap| gap.abs() < self.size().min_element() / 2.0);
        let least = gaps.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let most = gaps.iter().copied().reduce(f64::max).unwrap_or(0.0);
        // An engine that only refuses a move which would overlap stops at any distance, and has no skin.
        let is_steady = most - least <= habits.grid + FINE || least > most / 2.0;
        habits.skin = if least > NOTICEABLE && is_steady { least } else { 0.0 };
        habits.sink = if least < -FINE { -least } else { 0.0 };
        Ok(())
    }

    fn run_speed(&self) -> f64 {
        self.physics.run_speed.max(self.stride() / self.physics.dt())
    }

    fn along_a_floor(&self, habits: &mut Habits) -> Measured<()> {
        let press = if self.physics.is_top_down() { self.down() * self.run_speed() } else { DVec2::ZERO };
        let mut kept = Vec::new();
        let mut went = 0.0_f64;
        for heading in [1.0, -1.0] {
            let velocity = DVec2::X * heading * self.run_speed() + press;
            let steps = self.along(-self.down(), habits.skin + NOTICEABLE, velocity, STEPS / 2)?;
            kept.extend(steps.iter().map(|step| step.to.velocity.x / step.from.velocity.x));
            went = went.max(steps.iter().map(|step| step.actual().x).sum::<f64>().abs());
        }
        kept.sort_by(f64::total_cmp);
        // Seams of the engine's own making cost some steps. Friction costs nearly all.
        let Some(&usually) = kept.get(kept.len() * 3 / 4) else { return Ok(()) };
        habits.friction = if usually < 1.0 - SLIGHTLY && !habits.has_air_forces { 1.0 - usually.max(0.0) } else { 0.0 };
        habits.sticks_to_floors = usually < SLIGHTLY && went < self.stride();
        Ok(())
    }

    fn down_a_wall(&self, habits: &Habits) -> Measured<OnWalls> {
        let down = self.down();
        let sink = self.physics.gravity.abs() * self.physics.dt();
        let gap = habits.skin + NOTICEABLE;
        let press = DVec2::X * self.run_speed();
        let from_rest = self.along(DVec2::NEG_X, gap, press, STEPS / 2)?;
        let is_still = |step: &StepReport| {
            step.to.velocity.y.abs() < sink / 4.0 && step.actual().y.abs() < sink * step.dt / 4.0 + FINE
        };
        if from_rest.get(2..).is_some_and(|settled| settled.iter().all(is_still)) {
            return Ok(OnWalls::Hangs);
        }
        let fast = self.physics.jump_speed.max(self.run_speed());
        let falling = self.along(DVec2::NEG_X, gap, press + down * fast, 4)?;
        let [.., before, last] = falling[..] else { return Ok(OnWalls::Falls) };
        let speed = last.to.velocity.dot(down);
        let is_slowed = |step: &StepReport| {
            (sink / 4.0..step.from.velocity.dot(down) - sink / 2.0).contains(&step.to.velocity.dot(down))
        };
        Ok(match () {
            () if !is_slowed(&last) || !is_slowed(&before) || habits.has_air_forces => OnWalls::Falls,
            () if (speed - before.to.velocity.dot(down)).abs() < sink / 10.0 => OnWalls::Slides(speed),
            () => OnWalls::IsSlowed,
        })
    }

    fn stops_at_ceilings(&self, habits: &Habits) -> Measured<bool> {
        let rise = self.physics.jump_speed.max(self.run_speed());
        let velocity = DVec2::X * self.run_speed() - self.down() * rise;
        // It only just reaches the ceiling, so that no engine takes the overlap for one with a wall.
        let gap = (habits.skin + rise * self.physics.dt() - habits.grid.max(self.stride()) - habits.lag_pixels)
            .max(habits.skin);
        let steps = self.along(self.down(), gap, velocity, 2)?;
        Ok(steps.iter().any(|step| step.to.velocity.x < step.from.velocity.x / 2.0))
    }

    /// A body that would pass a corner diagonally lands on top if x goes first, and meets the side if y does.
    fn first_axis(&self, habits: &Habits) -> Measured<Option<Axis>> {
        let Some(corner) = self.ground.things.corner.filter(|_| !habits.has_air_forces) else { return Ok(None) };
        let unit = (self.size().min_element() / 12.0).max(habits.grid).max(habits.sink);
        let mut kept = Vec::new();
        for short in [DVec2::new(1.0, 3.0), DVec2::new(3.0, 1.0)] {
            let start = corner - self.size() - short * unit - habits.skin;
            let steps = self.play(Pose::new(start, DVec2::splat(6.0 * unit / self.physics.dt())), Vertical::Held, 1)?;
            kept.extend(steps.iter().map(|step| step.actual().cmpgt(DVec2::splat(5.0 * unit - habits.grid / 2.0))));
        }
        Ok(match () {
            () if kept.iter().all(|kept| kept.x && !kept.y) => Some(Axis::X),
            () if kept.iter().all(|kept| kept.y && !kept.x) => Some(Axis::Y),
            () => None,
        })
    }

    fn on_slopes(&self, habits: &Habits) -> Measured<Option<OnSlopes>> {
        let Some(foot) = self.ground.things.slope else { return Ok(None) };
        let hull = self.physics.spec().hull();
        let terrain = &self.ground.terrain;
        let start = foot - self.size() - DVec2::new(ODD_STRIDE * self.stride(), NOTICEABLE) - habits.skin;
        let velocity = DVec2::X * self.run_speed();
        let steps = self.play(Pose::new(start, velocity), Vertical::Free, STEPS * 3 / 4)?;
        let [.., last] = steps[..] else { return Ok(None) };
        let tolerance = habits.tolerance(self.size());
        let depth = depth_inside(terrain, &hull, last.from.position);
        let path = Path { slack: depth + NOTICEABLE, ..Path::exact(&hull, last.from.position, last.intended()) };
        let exact = slide(terrain, path, last.from.velocity, |_| {});
        let is_exact = exact.position.distance(last.to.position) <= tolerance.position
            && exact.velocity.distance(last.to.velocity) <= tolerance.speed;
        Ok(Some(match () {
            () if start.y - last.to.position.y > tolerance.position + habits.skin => {
                if is_exact {
                    OnSlopes::Slides
                } else {
                    OnSlopes::Climbs
                }
            }
            () if depth > 2.0 * tolerance.depth => OnSlopes::PassesThrough,
            () => OnSlopes::Stops,
        }))
    }

    fn falls_through_one_ways(&self) -> Measured<bool> {
        let Some(top) = self.ground.things.one_way else { return Ok(false) };
        let start = top - self.size() * DVec2::new(0.5, 1.0) - DVec2::Y * self.stride();
        let steps = self.play(Pose::new(start, DVec2::Y * self.stride() / self.physics.dt()), Vertical::Free, STEPS)?;
        Ok(steps.last().is_some_and(|last| last.to.position.y + self.size().y / 2.0 > top.y))
    }
}

/// What sets the speed up or down.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Vertical {
    Held,
    Free,
}
