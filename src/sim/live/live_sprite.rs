//! One test sprite in motion.

use std::sync::Arc;

use glam::DVec2;

use super::{Frame, PlacedSprite, Role};
use crate::character::{Input, push_out};
use crate::collision::{Interval, ObjectRole, Trigger};
use crate::geometry::{Path, first_impact};
use crate::movement::{Feel, Movement};
use crate::referee::{Fault, Referee};
use crate::sim::{Event, EventKind, Physics, event};
use crate::solver::{BodyState, Contacts, Drive, Pose, Simulator, SpawnError, step};

/// Multiples of this, less their whole part, spread evenly however many are taken.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

/// Tiles beyond the level at which a sprite is lost and starts again.
const LOST_BEYOND: f64 = 12.0;

/// What a sprite's role remembers from step to step, whichever solver moves it.
#[derive(Clone, Copy, Debug, Default)]
struct SpriteState {
    /// Seconds since it was placed, or for a walker since it last jumped.
    clock: f64,
    placings: u32,
    turned: bool,
    is_crushed: bool,
}

#[derive(Debug)]
pub(super) struct LiveSprite {
    placed: PlacedSprite,
    pub physics: Physics,
    pub simulator: Arc<Simulator>,
    body: BodyState,
    referee: Referee,
    state: SpriteState,
    progress: event::Watch,
}

impl LiveSprite {
    /// At its start, or carrying on from `earlier` under new settings or on a changed terrain.
    pub fn new(
        placed: PlacedSprite,
        physics: Physics,
        simulator: Arc<Simulator>,
        earlier: Option<&Self>,
    ) -> Result<Self, SpawnError> {
        let body = match earlier {
            Some(earlier) => simulator.take_over(physics.spec(), &earlier.body)?,
            None => simulator.spawn(physics.spec(), start_pose(&placed, &physics, &simulator, 0))?,
        };
        let referee = Referee::new(body.hull().clone(), simulator.tolerance());
        let state = earlier.map(|earlier| earlier.state).unwrap_or_default();
        let progress = earlier.map(|earlier| earlier.progress.clone()).unwrap_or_default();
        Ok(Self { placed, physics, simulator, body, referee, state, progress })
    }

    pub fn pose(&self) -> Pose {
        self.body.pose()
    }

    pub fn try_clone(&self) -> Option<Self> {
        let body = self.body.try_clone()?;
        let progress = self.progress.clone();
        Some(Self { body, simulator: self.simulator.clone(), referee: self.referee.clone(), progress, ..*self })
    }

    pub fn advance(
        &mut self,
        index: usize,
        input: Input,
        contacts: &mut Contacts,
        faults: &mut Vec<Fault>,
        events: &mut Vec<Event>,
    ) -> Frame {
        let dt = self.physics.dt();
        let time = Interval::of_step(index, self.physics.hz);
        self.state.clock += dt;
        if self.must_start_again(time) && self.start_again().is_ok() {
            contacts.clear();
            return Frame::placed(self.pose());
        }
        let mut movement = self.physics.movement();
        let drive = match self.placed.sprite.role {
            Role::Player => Drive::Keys(input, &movement),
            Role::Walker { speed, jump_every } => {
                let feel =
                    Feel { acceleration_time: 0.0, air_acceleration_time: 0.0, jump_cut: 1.0, ..Feel::default() };
                movement = Movement { run_speed: speed.abs(), feel, ..movement };
                Drive::Keys(self.walk(speed, jump_every, time), &movement)
            }
            Role::Emitter { .. } => Drive::Velocity { velocity: self.pose().velocity, one_ways: true },
            Role::Dropped { .. } => {
                let plain = Movement { feel: Feel::default(), ..movement };
                Drive::Velocity { velocity: plain.fall(self.pose().velocity, dt), one_ways: true }
            }
        };
        let report = step(&self.simulator, &mut self.body, self.placed.intent(&self.physics, index, drive), contacts);
        self.referee.judge(self.simulator.terrain(), &report, contacts, faults);
        self.state.is_crushed = contacts.is_crushed();
        if self.placed.sprite.role == Role::Player {
            self.progress.follow(&self.simulator, &self.body, &report, contacts, events);
            if self.is_lost() {
                let level = self.simulator.terrain().bounds();
                let at = level.nearest_to(report.to.position + self.physics.body / 2.0) - self.physics.body / 2.0;
                events.push(Event { kind: EventKind::Fell, step: index, at, object: None });
            }
        }
        Frame::after(&report)
    }

    fn is_lost(&self) -> bool {
        let terrain = self.simulator.terrain();
        let body = self.body.hull().bounds(self.pose().position);
        let margin = LOST_BEYOND * terrain.tile().max_element();
        let arena = terrain.bounds().union(&self.placed.bounds).grown(margin);
        let will_come_down = self.physics.gravity > 0.0 && body.y < arena.y;
        let is_near_platform = || terrain.platforms().passing(body.grown(margin)).next().is_some();
        !arena.touches(&body) && !will_come_down && !is_near_platform()
    }

    fn must_start_again(&self, time: Interval) -> bool {
        match self.placed.sprite.role {
            Role::Player => self.state.is_crushed || self.is_lost() || self.simulator.senses(&self.body, time).hazard(),
            Role::Walker { .. } => self.state.is_crushed || self.is_lost(),
            Role::Emitter { interval, .. } | Role::Dropped { interval, .. } => {
                interval > 0.0 && self.state.clock > interval
            }
        }
    }

    fn start_again(&mut self) -> Result<(), SpawnError> {
        let placings = self.state.placings.wrapping_add(1);
        let pose =
            self.at_checkpoint().unwrap_or_else(|| start_pose(&self.placed, &self.physics, &self.simulator, placings));
        self.progress.start_again();
        self.body = self.simulator.spawn(self.physics.spec(), pose)?;
        self.referee = Referee::new(self.body.hull().clone(), self.simulator.tolerance());
        self.state = SpriteState { placings, ..SpriteState::default() };
        Ok(())
    }

    /// With its feet where those of its checkpoint are, and out of any solid that is there.
    fn at_checkpoint(&self) -> Option<Pose> {
        let id = self.progress.checkpoint()?;
        let terrain = self.simulator.terrain();
        let is_it = |trigger: &&Trigger| trigger.id == id && trigger.role == ObjectRole::Checkpoint;
        let area = terrain.triggers().list().iter().find(is_it)?.bounds;
        let feet = DVec2::new(0.5, if self.physics.gravity < 0.0 { 0.0 } else { 1.0 });
        let wanted = area.min() + (area.size() - self.body.hull().size()) * feet;
        Some(Pose::new(push_out(terrain, self.body.hull(), wanted, |_, _, _| {}), DVec2::ZERO))
    }

    /// The keys that a walker presses.
    fn walk(&mut self, speed: f64, jump_every: f64, time: Interval) -> Input {
        let footing = self.body.controller().is_grounded() || self.physics.is_top_down();
        let heading = |state: &SpriteState| if state.turned { -speed.signum() } else { speed.signum() };
        let jump = jump_every > 0.0 && footing && self.state.clock >= jump_every;
        if jump {
            self.state.clock = 0.0;
        } else if (footing || jump_every <= 0.0) && self.simulator.senses(&self.body, time).wall(heading(&self.state)) {
            self.state.turned = !self.state.turned;
        }
        let right = heading(&self.state) > 0.0;
        Input { left: !right, right, jump, ..Input::default() }
    }
}

fn start_pose(placed: &PlacedSprite, physics: &Physics, simulator: &Simulator, placings: u32) -> Pose {
    let position = placed.bounds.min();
    match placed.sprite.role {
        Role::Player | Role::Walker { .. } => Pose::new(position, DVec2::ZERO),
        Role::Dropped { velocity, .. } => Pose::new(position, velocity),
        Role::Emitter { velocity, .. } => {
            // Each bullet has a different head start, as if fired at any moment between two frames.
            let head_start = velocity / physics.hz * (f64::from(placings) * GOLDEN_RATIO).fract();
            let wall = first_impact(simulator.terrain(), &Path::exact(&physics.spec().hull(), position, head_start));
            Pose::new(wall.map_or(position + head_start, |wall| wall.position), velocity)
        }
    }
}
