//! One test sprite in motion.

use std::sync::Arc;

use glam::DVec2;

use super::controller::fall;
use super::ground::Senses;
use super::{Controller, Feel, Frame, Input, Physics, PlacedSprite, Role};

use crate::geometry::{Path, first_impact};
use crate::referee::{Fault, Referee, Step};
use crate::solver::{Contacts, Mover, Pose, Stage};

/// Multiples of this, less their whole part, spread evenly however many are taken.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

/// Tiles beyond the level at which a sprite is lost and starts again.
const LOST_BEYOND: f64 = 12.0;

/// What a sprite remembers from step to step, whichever solver moves it.
#[derive(Clone, Copy, Debug, Default)]
struct Mind {
    controller: Controller,
    /// Seconds since it was placed, or for a walker since it last jumped.
    clock: f64,
    placings: u32,
    turned: bool,
}

#[derive(Debug)]
pub(super) struct Actor {
    placed: PlacedSprite,
    pub physics: Physics,
    pub stage: Arc<Stage>,
    mover: Mover,
    referee: Referee,
    mind: Mind,
}

impl Actor {
    /// At its start, or carrying on from `earlier` under new settings or on a changed terrain.
    pub fn new(
        placed: PlacedSprite,
        physics: Physics,
        stage: Arc<Stage>,
        earlier: Option<&Self>,
    ) -> Result<Self, String> {
        let pose = earlier.map_or_else(|| start_pose(&placed, &physics, &stage, 0), |earlier| earlier.mover.pose());
        let mover = stage.spawn(physics.form(), pose)?;
        let referee = Referee::new(mover.hull().clone(), stage.tolerance());
        Ok(Self {
            placed,
            physics,
            stage,
            mover,
            referee,
            mind: earlier.map(|earlier| earlier.mind).unwrap_or_default(),
        })
    }

    pub fn pose(&self) -> Pose {
        self.mover.pose()
    }

    pub fn try_clone(&self) -> Option<Self> {
        Some(Self { mover: self.mover.try_clone()?, stage: self.stage.clone(), referee: self.referee.clone(), ..*self })
    }

    pub fn step(&mut self, index: usize, input: Input, contacts: &mut Contacts, faults: &mut Vec<Fault>) -> Frame {
        let (dt, substeps) = (1.0 / self.physics.hz, self.physics.substeps);
        self.mind.clock += dt;
        if self.must_start_again() {
            let placings = self.mind.placings.wrapping_add(1);
            if let Ok(mover) =
                self.stage.spawn(self.physics.form(), start_pose(&self.placed, &self.physics, &self.stage, placings))
            {
                self.referee = Referee::new(mover.hull().clone(), self.stage.tolerance());
                (self.mover, self.mind) = (mover, Mind { placings, ..Mind::default() });
                contacts.clear();
                return Frame::placed(self.pose());
            }
        }
        let from = Pose { velocity: self.steer(input), ..self.pose() };
        let one_ways = self.mind.controller.wants_one_ways();
        self.mover.step(&self.stage, from.velocity, dt, substeps, one_ways, contacts);
        let step = Step { index, from, to: self.pose(), dt, substeps, one_ways };
        self.referee.judge(self.stage.terrain(), &step, contacts.list(), faults);
        Frame::moved(step.to, from.velocity, one_ways)
    }

    fn senses(&self) -> Senses<'_> {
        Senses { stage: &self.stage, hull: self.mover.hull(), position: self.pose().position, down: DVec2::Y }
    }

    fn must_start_again(&self) -> bool {
        let (terrain, body) = (self.stage.terrain(), self.mover.hull().bounds(self.pose().position));
        let arena = terrain.bounds().union(&self.placed.bounds).grown(LOST_BEYOND * terrain.tile().max_element());
        let will_come_down = self.physics.gravity > 0.0 && body.y < arena.y;
        let lost = !arena.touches(&body) && !will_come_down;
        match self.placed.sprite.role {
            Role::Player => lost || self.senses().hazard(),
            Role::Walker { .. } => lost,
            Role::Emitter { interval, .. } | Role::Dropped { interval, .. } => {
                interval > 0.0 && self.mind.clock > interval
            }
        }
    }

    fn steer(&mut self, input: Input) -> DVec2 {
        match self.placed.sprite.role {
            Role::Player => self.mind.controller.steer(input, &self.physics, &self.stage, &self.mover),
            Role::Walker { speed, jump_every } => self.walk(speed, jump_every),
            Role::Emitter { .. } => self.pose().velocity,
            Role::Dropped { .. } => fall(self.pose().velocity, &self.physics),
        }
    }

    fn walk(&mut self, speed: f64, jump_every: f64) -> DVec2 {
        let footing = self.mind.controller.is_grounded() || self.physics.is_top_down();
        let heading = |turned: bool| if turned { -speed.signum() } else { speed.signum() };
        let jump = jump_every > 0.0 && footing && self.mind.clock >= jump_every;
        if jump {
            self.mind.clock = 0.0;
        } else if (footing || jump_every <= 0.0) && self.senses().wall(heading(self.mind.turned)) {
            self.mind.turned = !self.mind.turned;
        }
        let right = heading(self.mind.turned) > 0.0;
        let feel = Feel { acceleration_time: 0.0, air_acceleration_time: 0.0, jump_cut: 1.0, ..Feel::default() };
        let physics = Physics { run_speed: speed.abs(), feel, ..self.physics };
        self.mind.controller.steer(
            Input { left: !right, right, jump, ..Input::default() },
            &physics,
            &self.stage,
            &self.mover,
        )
    }
}

fn start_pose(placed: &PlacedSprite, physics: &Physics, stage: &Stage, placings: u32) -> Pose {
    let position = placed.bounds.min();
    match placed.sprite.role {
        Role::Player | Role::Walker { .. } => Pose::new(position, DVec2::ZERO),
        Role::Dropped { velocity, .. } => Pose::new(position, velocity),
        Role::Emitter { velocity, .. } => {
            // Each bullet has a different head start, as if fired at any moment between two frames.
            let head_start = velocity / physics.hz * (f64::from(placings) * GOLDEN_RATIO).fract();
            let wall = first_impact(stage.terrain(), &Path::exact(&physics.form().hull(), position, head_start));
            Pose::new(wall.map_or(position + head_start, |wall| wall.position), velocity)
        }
    }
}
