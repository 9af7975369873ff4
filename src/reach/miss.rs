//! Why something was not reached, and what would do.

use glam::DVec2;

use super::closest::Closest;
use super::course::ReachError;
use super::field::Distances;
use super::result::{Reach, Spot};
use super::tweak::{MOST_RAISED, Tweak};
use crate::geometry::cell_at;
use crate::progress::Progress;

#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    pub closest: Closest,
    pub remedy: Remedy,
    tile: DVec2,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    NotSought,
    /// Solids or hazards close every way there.
    WalledOff,
    NotFound,
    Found(Box<Tweak>),
}

impl Miss {
    /// With no remedy yet. `None` if the search has no routes.
    pub fn of(reach: &Reach, spot: Spot) -> Option<Self> {
        Some(Self { closest: Closest::to(reach, spot)?, remedy: Remedy::NotSought, tile: reach.course.terrain.tile() })
    }

    /// It takes about as long as the search did.
    pub fn with_remedy(self, reach: &Reach, spot: Spot, progress: &Progress) -> Result<Self, ReachError> {
        let stage = &reach.stage;
        let distances = Distances::new(stage.simulator.terrain(), stage.places.areas[spot.0 as usize].grown(0.5));
        let remedy = match distances.from(stage.start.bounds().centre()) {
            None => Remedy::WalledOff,
            Some(_) if stage.physics.is_top_down() => Remedy::NotSought,
            Some(_) => {
                Tweak::least(reach, spot, &distances, progress)?.map_or(Remedy::NotFound, |it| Remedy::Found(it.into()))
            }
        };
        Ok(Self { remedy, ..self })
    }

    pub fn tweak(&self) -> Option<&Tweak> {
        if let Remedy::Found(tweak) = &self.remedy { Some(tweak) } else { None }
    }

    /// The attempt that shows what is wrong: at the first obstacle, if that is known.
    pub fn telling(&self) -> &Closest {
        self.tweak().and_then(|tweak| tweak.obstacle.as_ref()).map_or(&self.closest, |obstacle| &obstacle.closest)
    }
}

/// Such as "4 px short; jump speed 331 makes it".
impl std::fmt::Display for Miss {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.telling().short_by {
            short if short < 0.95 => write!(f, "under 1 px short"),
            short => write!(f, "{short:.0} px short"),
        }?;
        if let Some(obstacle) = self.tweak().and_then(|tweak| tweak.obstacle.as_ref()) {
            let cell = cell_at(
                obstacle.area.nearest_to(obstacle.closest.at).move_towards(obstacle.area.centre(), 0.5),
                self.tile,
            );
            write!(f, " of tile ({}, {})", cell.x, cell.y)?;
        }
        match &self.remedy {
            Remedy::NotSought => Ok(()),
            Remedy::WalledOff => write!(f, "; it is walled off"),
            Remedy::NotFound => write!(f, "; no jump or run speed up to {MOST_RAISED} times today's makes it"),
            Remedy::Found(tweak) => write!(f, "; {} {} makes it", tweak.speed.words(), tweak.value),
        }
    }
}
