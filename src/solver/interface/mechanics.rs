//! The code of a solver, as against its description.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use super::{BodySpec, Contacts, Loss, Options, Parts, Pose};
use crate::collision::{Geometry, Moving, Terrain};
use crate::geometry::{Hull, Rect};

/// What a solver is prepared for.
#[derive(Clone, Copy)]
pub struct Config<'a> {
    pub terrain: &'a Terrain,
    pub geometry: Geometry,
    pub options: &'a dyn Options,
}

/// One move of one body, at its pose's velocity.
pub struct Substep<'a> {
    pub terrain: &'a Terrain,
    pub geometry: Geometry,
    pub hull: &'a Hull,
    pub pose: &'a mut Pose,
    pub dt: f64,
    /// Off while the body drops through one-ways.
    pub one_ways: bool,
    /// It is in the velocity already, and only says which way is down.
    pub gravity: f64,
    pub platforms: Moving<'a>,
    pub contacts: &'a mut Contacts,
}

/// A body as a solver takes it, which may not be quite as it was asked for.
pub struct Spawned<M> {
    /// The unrotated outline that the solver collides.
    pub hull: Hull,
    pub pose: Pose,
    pub memory: M,
}

/// Why a solver cannot move a body.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SpawnError {
    #[error("{solver} moves boxes and circles; a capsule or a bevel needs one of these: {able}")]
    Shape { solver: &'static str, able: &'static str },
    #[error("{solver} moves boxes, circles and capsules; a bevel needs one of these: {able}")]
    Bevel { solver: &'static str, able: &'static str },
    #[error("a capsule stands upright in {solver}, so it cannot be wider than it is tall")]
    LyingCapsule { solver: &'static str },
    #[error("the level has more than {most} tiles that collide, which is the most that {solver} takes")]
    TooManyTiles { solver: &'static str, most: usize },
    #[error("this build of Snagless was made without {solver}")]
    NotBuilt { solver: &'static str },
    #[error("the body fits where it starts only between two pixels, and {solver} moves whole ones")]
    NoRoom { solver: &'static str },
    #[error("the body is {metres:.4} m across, too small for {solver}; lower pixels_per_metre")]
    BodyTooSmall { solver: &'static str, metres: f64 },
    #[error("the level is {metres:.0} m across, too large for {solver}; raise pixels_per_metre")]
    LevelTooLarge { solver: &'static str, metres: f64 },
}

/// A solver made ready for one terrain. Any number of bodies share it, since they never meet.
pub trait Mechanics: Debug + Send + Sync + Sized + 'static {
    /// What it keeps for each body.
    type Memory: BodyMemory;

    fn spawn(&self, terrain: &Terrain, spec: BodySpec, pose: Pose) -> Result<Spawned<Self::Memory>, SpawnError>;

    fn advance(&self, memory: &mut Self::Memory, substep: Substep);

    /// The terrain as it sees it, where that is not the one that it was given.
    fn own_terrain(&self) -> Option<&Terrain> {
        None
    }

    /// A sentence for each thing that it does differently from what was asked, for this body.
    fn notes(&self, _: &BodySpec) -> Vec<String> {
        Vec::new()
    }

    /// Whether something far away can change what happens at a place, so that no two places are alike.
    fn depends_on_whole_level(&self) -> bool {
        false
    }

    /// Its colliders around `area`, where they are not the geometry's own. It must cost no more than the area is large.
    fn parts_in(&self, _: Rect) -> Option<Parts> {
        None
    }

    /// The collision that it fails to build, in the whole level.
    fn losses(&self) -> &[Loss] {
        &[]
    }

    /// Itself on the same terrain with something else changed, if that can share what has been worked out.
    fn reconfigured(&self, _: Config) -> Option<Self> {
        None
    }
}

/// Anything that can be cloned and compared is one already.
pub trait BodyMemory: Any + Debug + Send + Sync {
    fn try_clone(&self) -> Option<Box<dyn BodyMemory>>;

    fn equals(&self, other: &dyn BodyMemory) -> bool;
}

impl<T: Any + Clone + Debug + PartialEq + Send + Sync> BodyMemory for T {
    fn try_clone(&self) -> Option<Box<dyn BodyMemory>> {
        Some(Box::new(self.clone()))
    }

    fn equals(&self, other: &dyn BodyMemory) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

/// [`Mechanics`] with its types hidden, so that one `Simulator` holds any.
pub trait AnyMechanics: Debug + Send + Sync {
    fn spawn(&self, terrain: &Terrain, spec: BodySpec, pose: Pose) -> Result<Spawned<Box<dyn BodyMemory>>, SpawnError>;

    /// Takes `count` such substeps.
    fn advance(&self, memory: &mut dyn BodyMemory, substep: Substep, count: u32);

    fn own_terrain(&self) -> Option<&Terrain>;

    fn notes(&self, spec: &BodySpec) -> Vec<String>;

    fn depends_on_whole_level(&self) -> bool;

    fn parts_in(&self, area: Rect) -> Option<Parts>;

    fn losses(&self) -> &[Loss];

    fn reconfigured(&self, config: Config) -> Option<Arc<dyn AnyMechanics>>;
}

impl<T: Mechanics> AnyMechanics for T {
    fn spawn(&self, terrain: &Terrain, spec: BodySpec, pose: Pose) -> Result<Spawned<Box<dyn BodyMemory>>, SpawnError> {
        let Spawned { hull, pose, memory } = Mechanics::spawn(self, terrain, spec, pose)?;
        Ok(Spawned { hull, pose, memory: Box::new(memory) })
    }

    fn advance(&self, memory: &mut dyn BodyMemory, substep: Substep, count: u32) {
        let memory = (memory as &mut dyn Any).downcast_mut().expect("a body is stepped by the solver that spawned it");
        for part in 0..count {
            let platforms = substep.platforms.at(substep.platforms.time.part(part, count));
            let one = Substep { pose: substep.pose, contacts: substep.contacts, platforms, ..substep };
            Mechanics::advance(self, memory, one);
        }
    }

    fn own_terrain(&self) -> Option<&Terrain> {
        Mechanics::own_terrain(self)
    }

    fn notes(&self, spec: &BodySpec) -> Vec<String> {
        Mechanics::notes(self, spec)
    }

    fn depends_on_whole_level(&self) -> bool {
        Mechanics::depends_on_whole_level(self)
    }

    fn parts_in(&self, area: Rect) -> Option<Parts> {
        Mechanics::parts_in(self, area)
    }

    fn losses(&self) -> &[Loss] {
        Mechanics::losses(self)
    }

    fn reconfigured(&self, config: Config) -> Option<Arc<dyn AnyMechanics>> {
        Some(Arc::new(Mechanics::reconfigured(self, config)?))
    }
}
