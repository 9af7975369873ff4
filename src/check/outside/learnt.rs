//! Learning an engine, and all that is kept of it.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use glam::DVec2;

use super::calibrate::Calibration;
use super::ground::{Ground, LONGEST_RUN, SIDES};
use super::habits::Habits;
use super::maps::Maps;
use super::stage::Stage;
use super::twin::Twins;
use crate::check::bodies::{is_free, player_run};
use crate::check::{EngineError, SharedEngine, Stretch, Subject};
use crate::collision::Terrain;
use crate::collision::map::CollisionMap;
use crate::geometry::tolerance::NOTICEABLE;
use crate::referee::{Cause, Class};
use crate::sim::{Hold, Physics, Run};
use crate::solver::Pose;

/// Slides each way along each face of the room, at evenly spread phases.
const SLIDES: usize = 12;

/// Stops at this many different places within a tile are not the tiles' doing.
const SCATTERED: usize = 3;

/// Parts of a tile within which two stops are at the same place in it.
const PLACES_IN_TILE: f64 = 8.0;

#[derive(Debug)]
pub(in crate::check) struct Learnt {
    pub habits: Habits,
    ground: Ground,
    twins: Twins,
    run_speed: f64,
    level: Arc<Maps>,
    /// By what was changed. Keeping a map keeps its process too.
    changed: Mutex<HashMap<String, Arc<Maps>>>,
}

impl Learnt {
    pub fn new(
        engine: &dyn SharedEngine,
        subject: &Subject,
        map: &CollisionMap,
        stretches: &[Stretch],
    ) -> Result<Self, EngineError> {
        let physics = &subject.physics;
        // The level goes first, for an engine that keeps its first map, and so that a broken one fails on that.
        let start = Pose::new(subject.terrain.bounds().centre(), DVec2::ZERO);
        engine.ask(map, &Run::new(physics, first_place(subject, stretches).unwrap_or(start), Vec::new(), 1))?;

        let room = Ground::room(subject, stretches)?;
        let loads_room = Calibration { engine, ground: &room, physics }.meets_the_faces().unwrap_or(false);
        let ground = if loads_room { room } else { Ground::level(subject, map, stretches) };
        let measured = Calibration { engine, ground: &ground, physics }.habits()?;
        let mut learnt = Self {
            habits: Habits { keeps_its_map: !loads_room, makes_seams: true, ..measured },
            ground,
            twins: Twins::default(),
            run_speed: physics.run_speed,
            level: Arc::new(Maps::new(map.clone())),
            changed: Mutex::default(),
        };
        if loads_room {
            let places = learnt.places_of_stops(engine, physics)?;
            learnt.habits.stalls = places >= SCATTERED;
            learnt.habits.makes_seams = (1..SCATTERED).contains(&places);
        }
        Ok(learnt)
    }

    /// At how many different places within a tile long slides in the room come to a stop, going any one way.
    fn places_of_stops(&self, engine: &dyn SharedEngine, physics: &Physics) -> Result<usize, EngineError> {
        let ground = &self.ground;
        let physics = Physics { geometry: ground.map.data().geometry, ..*physics };
        let stage = self.stage_on(engine, &ground.terrain, Arc::new(Maps::new(ground.map.clone())));
        let down = DVec2::Y * physics.gravity.signum();
        let mut most = 0;
        for face in SIDES.into_iter().filter_map(|normal| ground.face(normal)) {
            let is_wall = face.normal.y == 0.0;
            let can_slide =
                |forward: &DVec2| physics.is_top_down() || face.normal == -down || (is_wall && *forward == down);
            for forward in [face.normal.perp(), -face.normal.perp()].into_iter().filter(can_slide) {
                let heading = forward - face.normal;
                let velocity =
                    physics.run_speed * if physics.is_top_down() { heading.normalize() } else { heading * DVec2::X };
                let vy = physics.is_top_down().then_some(velocity.y);
                let hold = Hold { vx: Some(velocity.x), vy, ..Hold::during(0..LONGEST_RUN) };
                let place = ground.place(&face, physics.spec().size, self.habits.skin + NOTICEABLE / 100.0, forward);
                let tile = ground.terrain.tile().dot(forward.abs());
                let mut places = BTreeSet::new();
                for slide in 0..SLIDES {
                    let start = Pose::new(place - forward * slide as f64 * (tile + 1.0) / SLIDES as f64, velocity);
                    let Some(run) = stage.admit(player_run(&physics, start, vec![hold], LONGEST_RUN)) else { continue };
                    let faults = stage.play(&run)?.faults;
                    let stop = faults
                        .iter()
                        .find(|fault| fault.class() == Class::Caught && fault.cause == Some(Cause::Unknown));
                    let part = |at: DVec2| (at.dot(forward) / tile * PLACES_IN_TILE).round().rem_euclid(PLACES_IN_TILE);
                    places.extend(stop.map(|stop| part(stop.at) as u8));
                }
                most = most.max(places.len());
            }
        }
        Ok(most)
    }

    fn stage_on<'a>(&'a self, engine: &'a dyn SharedEngine, terrain: &'a Terrain, maps: Arc<Maps>) -> Stage<'a> {
        Stage {
            engine,
            habits: &self.habits,
            ground: &self.ground,
            twins: &self.twins,
            terrain,
            maps,
            run_speed: self.run_speed,
            samples: None,
        }
    }

    /// `change` names what is different in the subject's map, if anything is.
    pub fn stage<'a>(
        &'a self,
        engine: &'a dyn SharedEngine,
        subject: &'a Subject,
        change: Option<&str>,
    ) -> Result<Stage<'a>, EngineError> {
        let Some(change) = change else { return Ok(self.stage_on(engine, &subject.terrain, self.level.clone())) };
        if self.habits.keeps_its_map {
            return Err(EngineError::new("it plays only its own copy of the level"));
        }
        let mut changed = self.changed.lock().unwrap_or_else(PoisonError::into_inner);
        if !changed.contains_key(change) {
            let map = self.level.changed(&subject.terrain, subject.physics.geometry)?;
            changed.insert(change.into(), Arc::new(Maps::new(map)));
        }
        Ok(self.stage_on(engine, &subject.terrain, changed[change].clone()))
    }
}

/// A place in the level where the player is free.
fn first_place(subject: &Subject, stretches: &[Stretch]) -> Option<Pose> {
    let hull = subject.physics.spec().hull();
    let before = |stretch: &Stretch| {
        let face = stretch.face;
        face.a.midpoint(face.b) + (face.normal * (hull.size() + 2.0) - hull.size()) / 2.0
    };
    let is_usable =
        |place: &DVec2| subject.terrain.bounds().contains(*place) && is_free(&subject.terrain, &hull, *place);
    stretches.iter().map(before).find(is_usable).map(|place| Pose::new(place, DVec2::ZERO))
}
