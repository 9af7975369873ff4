//! Searching a level, and what its designer has chosen to live with.

use glam::DVec2;

use super::course::{Course, ReachError};
use super::result::{Reach, Target, Trap};
use super::traps::WayOut;
use crate::collision::{ObjectRole, Terrain};
use crate::geometry::Rect;
use crate::level::{Accepted, Level, roles};

impl Course {
    /// `terrain` is the level, baked.
    pub fn of(level: &Level, terrain: Terrain) -> Result<Self, ReachError> {
        let player = roles::player(level).ok_or(ReachError::NoStart)?;
        Ok(Self { terrain, physics: player.physics(&level.physics), start: player.bounds.min() })
    }
}

/// What a search finds wrong.
#[derive(Clone, Copy, Debug)]
pub enum Flaw<'a> {
    Unreached(&'a Target),
    Trap(&'a Trap),
}

impl<'a> Flaw<'a> {
    pub fn all_in(reach: &'a Reach) -> impl Iterator<Item = Self> {
        let unreached = reach.targets().iter().filter(|target| !target.is_reached);
        unreached.map(Self::Unreached).chain(reach.traps().iter().map(Self::Trap))
    }

    /// Those that fail a build.
    pub fn standing_in(reach: &'a Reach, accepted: &[Accepted]) -> impl Iterator<Item = Self> {
        Self::all_in(reach).filter(|flaw| !flaw.is_minor() && flaw.accepted_by(reach, accepted).is_none())
    }

    pub fn bounds(self) -> Rect {
        match self {
            Self::Unreached(target) => target.trigger.bounds,
            Self::Trap(trap) => trap.bounds(),
        }
    }

    pub fn at(self) -> DVec2 {
        match self {
            Self::Unreached(target) => target.trigger.bounds.centre(),
            Self::Trap(trap) => trap.at(),
        }
    }

    /// Whether it leaves a build passing, accepted or not.
    pub fn is_minor(self) -> bool {
        matches!(self, Self::Trap(Trap { way_out: WayOut::Death, .. }))
    }

    /// A level that cannot be finished is never accepted.
    pub fn can_be_accepted(self, reach: &Reach) -> bool {
        reach.is_finishable() || !matches!(self, Self::Unreached(target) if target.trigger.role == ObjectRole::Goal)
    }

    fn kind(self) -> &'static str {
        match self {
            Self::Unreached(_) => Accepted::UNREACHED,
            Self::Trap(_) => Accepted::TRAP,
        }
    }

    pub fn accepted(self, reason: impl Into<String>) -> Accepted {
        Accepted {
            kind: self.kind().into(),
            minor: self.is_minor(),
            area: self.bounds(),
            reason: reason.into(),
            ..Accepted::default()
        }
    }

    /// A trap stays accepted while it shrinks. One that has grown, or lost its way out, is worth another look.
    pub fn accepted_by<'b>(self, reach: &Reach, accepted: &'b [Accepted]) -> Option<&'b Accepted> {
        let corners = self.bounds().corners();
        let covers = |one: &&Accepted| {
            one.kind == self.kind()
                && (!one.minor || self.is_minor())
                && corners.iter().all(|&corner| one.area.grown(Accepted::SLACK).contains(corner))
        };
        accepted.iter().find(covers).filter(|_| self.can_be_accepted(reach))
    }
}
