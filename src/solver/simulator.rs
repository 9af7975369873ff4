//! The one way that a body moves. A [`BodyState`] can be changed only by [`step`], which is why they share a file.

use std::sync::Arc;

use glam::DVec2;

use super::embedded::{FRICTION, LOCK_ROTATION};
use super::interface::riders::Riding;
use super::interface::{AnyMechanics, BodyMemory, Config, Spawned, Substep};
use super::registry::MOVE_ANY_SHAPE;
use super::{
    BodySpec, Contacts, Flags, Loss, OptionValue, Options, Parts, Pose, Shapes, Solver, SolverOptions, SpawnError,
    Tolerance,
};
use crate::character::{Controller, Input, Senses};
use crate::collision::{Among, Geometry, Interval, Motion, Moving, Seam, Terrain};
use crate::geometry::{Hull, Rect};
use crate::movement::Movement;

/// How a game resolves collisions, whatever the body and however fast it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub solver: Solver,
    pub geometry: Geometry,
    pub options: SolverOptions,
    /// Equal moves in each step.
    pub substeps: u32,
}

impl Setup {
    pub fn tolerance(&self) -> Tolerance {
        Tolerance { bias: (self.solver.bias)(self.geometry), ..(self.solver.tolerance)(&self.options, self.substeps) }
    }

    /// Whether bodies turn.
    pub fn rotates(&self) -> bool {
        self.solver.reads(&LOCK_ROTATION) && !self.options.is_on(&LOCK_ROTATION)
    }

    /// `None` if it has no friction to take away.
    pub fn without_friction(mut self) -> Option<Self> {
        let has_friction = self.solver.reads(&FRICTION) && self.options.number(&FRICTION) > 0.0;
        self.options.set(&FRICTION, OptionValue::Number(0.0));
        has_friction.then_some(self)
    }

    fn config<'a>(&'a self, terrain: &'a Terrain) -> Config<'a> {
        Config { terrain, geometry: self.geometry, options: &self.options }
    }
}

/// A terrain made ready for one setup. Any number of bodies can share it, since they never meet.
#[derive(Clone, Debug)]
pub struct Simulator {
    terrain: Terrain,
    setup: Setup,
    tolerance: Tolerance,
    riding: Riding,
    mechanics: Arc<dyn AnyMechanics>,
}

impl Simulator {
    /// Cheap: anything that costs as much as the level is large is worked out when a body first needs it.
    pub fn new(terrain: &Terrain, setup: Setup) -> Self {
        Self::around(terrain, setup, (setup.solver.prepare)(setup.config(terrain)))
    }

    fn around(terrain: &Terrain, setup: Setup, mechanics: Arc<dyn AnyMechanics>) -> Self {
        let riding =
            if terrain.platforms().is_empty() { Riding::Own } else { Riding::of(&setup.solver, &setup.options) };
        Self { terrain: terrain.clone(), setup, tolerance: setup.tolerance(), riding, mechanics }
    }

    /// The same terrain under another setup, sharing what has been worked out where it can.
    pub fn with(&self, setup: Setup) -> Self {
        let same_solver = setup.solver == self.setup.solver;
        match same_solver.then(|| self.mechanics.reconfigured(setup.config(&self.terrain))).flatten() {
            Some(mechanics) => Self::around(&self.terrain, setup, mechanics),
            None => Self::new(&self.terrain, setup),
        }
    }

    /// The same surface with no seams in it.
    pub fn seamless(&self) -> Self {
        let setup = Setup { geometry: Geometry::Outline, ..self.setup };
        if self.terrain.has_rooms() { Self::new(&self.terrain.as_one_room(), setup) } else { self.with(setup) }
    }

    /// The same with its colliders in another of the orders that a running game drifts through, if they do.
    pub fn shuffled(&self, order: usize) -> Option<Self> {
        let mut setup = self.setup;
        setup.options.set(setup.solver.shuffled_by?, OptionValue::Number(order as f64));
        Some(self.with(setup))
    }

    /// The terrain as this solver sees it, which is what its bodies are judged against.
    #[inline]
    pub fn terrain(&self) -> &Terrain {
        self.mechanics.own_terrain().unwrap_or(&self.terrain)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn solver(&self) -> Solver {
        self.setup.solver
    }

    pub fn geometry(&self) -> Geometry {
        self.setup.geometry
    }

    pub fn tolerance(&self) -> Tolerance {
        self.tolerance
    }

    /// A sentence for each thing that the solver does differently from what was asked, for this body.
    pub fn notes(&self, spec: &BodySpec) -> Vec<String> {
        self.mechanics.notes(spec)
    }

    /// Whether something far away can change what happens at a place, so that no two places are alike.
    pub fn depends_on_whole_level(&self) -> bool {
        self.mechanics.depends_on_whole_level() || (self.terrain.has_rooms() && self.geometry() == Geometry::Outline)
    }

    /// The solver's colliders around `area`, where they are not the geometry's own.
    pub fn parts_in(&self, area: Rect) -> Option<Parts> {
        self.mechanics.parts_in(area)
    }

    /// Between the colliders that this solver really has.
    pub fn seams_in(&self, area: Rect) -> Vec<Seam> {
        match self.parts_in(area) {
            Some(parts) => parts.seams_in(&self.terrain, area),
            None => self.terrain().seams_in(area, self.geometry()),
        }
    }

    /// The collision that the solver's engine fails to build.
    pub fn losses(&self) -> &[Loss] {
        self.mechanics.losses()
    }

    /// Whether the game leaves gravity out of this body's next step.
    #[inline]
    pub fn is_resting(&self, body: &BodyState) -> bool {
        body.flags.is_some_and(|flags| flags.floor)
            && self.tolerance.gait.is_some_and(|gait| gait.rests_without_gravity)
    }

    /// A new body, or why this solver cannot move it.
    pub fn spawn(&self, spec: BodySpec, pose: Pose) -> Result<BodyState, SpawnError> {
        let solver = self.setup.solver;
        match solver.shapes {
            shapes if shapes.includes(&spec) => {}
            Shapes::NoBevels => return Err(SpawnError::Bevel { solver: solver.name, able: &MOVE_ANY_SHAPE }),
            _ => return Err(SpawnError::Shape { solver: solver.name, able: &MOVE_ANY_SHAPE }),
        }
        let Spawned { hull, pose, memory } = self.mechanics.spawn(&self.terrain, spec, pose)?;
        Ok(BodyState { pose, hull, controller: Controller::default(), flags: None, memory })
    }

    /// A body that was moving under another simulator, carrying on under this one. Its solver's memory starts afresh.
    pub fn take_over(&self, spec: BodySpec, body: &BodyState) -> Result<BodyState, SpawnError> {
        Ok(BodyState { controller: body.controller, ..self.spawn(spec, body.pose)? })
    }

    /// What a body can feel where it is, before the step that takes this `time`.
    pub fn senses<'a>(&'a self, body: &'a BodyState, time: Interval) -> Senses<'a, Terrain> {
        self.senses_at(&body.hull, body.pose.position, time)
    }

    #[inline]
    fn senses_at<'a>(&'a self, hull: &'a Hull, position: DVec2, time: Interval) -> Senses<'a, Terrain> {
        let around = Among { fixed: self.terrain(), platforms: self.platforms(time.previous()) };
        Senses::new(around, hull, position, self.tolerance.margins())
    }

    /// As the solver meets them in a step.
    #[inline]
    fn platforms(&self, time: Interval) -> Moving<'_> {
        let met = if self.riding == Riding::PlatformsLast { time.previous() } else { time };
        self.tolerance.platforms(&self.terrain, met)
    }

    /// The platform that the game is to carry a body with.
    fn carrier(&self, body: &BodyState, intent: &Intent) -> Option<Motion> {
        let mut feeler = self.tolerance.feeler(&body.hull, body.pose.position, intent.gravity);
        feeler.one_ways = body.wants_one_ways(intent.drive);
        self.platforms(intent.time).under(&feeler)
    }
}

/// All that a body's next step depends on, besides its simulator and its intent.
#[derive(Debug)]
pub struct BodyState {
    pose: Pose,
    hull: Hull,
    controller: Controller,
    /// Of its latest step.
    flags: Option<Flags>,
    memory: Box<dyn BodyMemory>,
}

impl BodyState {
    #[inline]
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The unrotated outline that the solver collides.
    #[inline]
    pub fn hull(&self) -> &Hull {
        &self.hull
    }

    /// As the latest step with keys left it.
    pub fn controller(&self) -> &Controller {
        &self.controller
    }

    #[inline]
    fn wants_one_ways(&self, drive: Drive) -> bool {
        match drive {
            Drive::Keys(..) => self.controller.wants_one_ways(),
            Drive::Velocity { one_ways, .. } => one_ways,
        }
    }

    /// A copy that will go on exactly as this one would. `None` unless its solver is `cloneable`.
    pub fn try_clone(&self) -> Option<Self> {
        Some(Self { hull: self.hull.clone(), memory: self.memory.try_clone()?, ..*self })
    }
}

/// Equal bodies go on alike. One whose solver is not `cloneable` cannot be looked into and, like NaN, equals nothing.
impl PartialEq for BodyState {
    fn eq(&self, other: &Self) -> bool {
        self.pose == other.pose
            && self.hull == other.hull
            && self.controller == other.controller
            && self.flags == other.flags
            && self.memory.equals(other.memory.as_ref())
    }
}

/// What is asked of a body for one step.
#[derive(Clone, Copy, Debug)]
pub struct Intent<'a> {
    /// The step's number, from 0.
    pub index: usize,
    /// Its length in seconds.
    pub dt: f64,
    /// On the platforms' clock.
    pub time: Interval,
    /// It only says which way is down: the drive sees to falling.
    pub gravity: f64,
    pub drive: Drive<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Drive<'a> {
    /// The controller makes a velocity of the keys.
    Keys(Input, &'a Movement),
    /// A script gives it, with gravity already in it. With `one_ways` off the body falls through them.
    Velocity { velocity: DVec2, one_ways: bool },
}

/// One step of one body, which is all that the referee needs to judge it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepReport {
    pub index: usize,
    /// Its velocity is the one that the solver was given.
    pub from: Pose,
    pub to: Pose,
    pub dt: f64,
    pub time: Interval,
    pub gravity: f64,
    pub substeps: u32,
    /// Off while the body drops through one-ways on purpose.
    pub one_ways: bool,
    /// `None` unless the solver gives its games such flags.
    pub flags: Option<Flags>,
}

impl StepReport {
    /// The motion that was asked for.
    #[inline]
    pub fn intended(&self) -> DVec2 {
        self.from.velocity * self.dt
    }

    /// The motion that happened.
    #[inline]
    pub fn actual(&self) -> DVec2 {
        self.to.position - self.from.position
    }
}

/// Advances a body that `simulator` spawned, and leaves in `contacts` what it met.
#[inline]
pub fn step(simulator: &Simulator, body: &mut BodyState, intent: Intent, contacts: &mut Contacts) -> StepReport {
    let Intent { index, dt, time, gravity, drive } = intent;
    let Setup { geometry, substeps, .. } = simulator.setup;
    debug_assert!(dt > 0.0 && substeps > 0, "{substeps} substeps in {dt} s");
    match drive {
        Drive::Keys(input, movement) => {
            let senses = simulator.senses_at(&body.hull, body.pose.position, time);
            let before = body.pose.velocity;
            body.pose.velocity = body.controller.steer(input, movement, senses, before, dt);
            if simulator.is_resting(body) && body.pose.velocity.y == movement.fall(before, dt).y {
                body.pose.velocity.y = before.y;
            }
        }
        Drive::Velocity { velocity, .. } => body.pose.velocity = velocity,
    }
    let one_ways = body.wants_one_ways(drive);
    let from = body.pose;
    contacts.clear();
    let is_carried = matches!(simulator.riding, Riding::CarriedByMove | Riding::CarriedByVelocity);
    let carrier = is_carried.then(|| simulator.carrier(body, &intent)).flatten();
    let mut advance = |pose: &mut Pose, platforms: Moving| {
        let dt = if substeps == 1 { dt } else { dt / f64::from(substeps) };
        let terrain = &simulator.terrain;
        let substep = Substep { terrain, geometry, hull: &body.hull, pose, dt, one_ways, gravity, platforms, contacts };
        simulator.mechanics.advance(body.memory.as_mut(), substep, substeps);
    };
    let pose = &mut body.pose;
    let platforms = simulator.platforms(time);
    match carrier {
        None => advance(pose, platforms),
        Some(carrier) if simulator.riding == Riding::CarriedByMove => {
            let mut others = platforms.at(Interval::instant(time.to));
            let arrived = others;
            others.left_out = Some(carrier.index);
            pose.velocity = carrier.shift() / dt;
            advance(pose, others);
            pose.velocity = from.velocity;
            advance(pose, arrived);
        }
        Some(carrier) => {
            let lent = carrier.shift() / dt;
            pose.velocity += lent;
            advance(pose, platforms);
            pose.velocity -= lent;
        }
    }
    body.flags = contacts.flags();
    StepReport { index, from, to: body.pose, dt, time, gravity, substeps, one_ways, flags: body.flags }
}
