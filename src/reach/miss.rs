//! Why something was not reached, and what would do.

use glam::DVec2;

use super::closest::Closest;
use super::course::ReachError;
use super::field::Distances;
use super::result::{Reach, Spot};
use super::tweak::{MOST_RAISED, Obstacle, Tweak};
use crate::progress::Progress;

/// Footholds in the largest search that is tried at other speeds, since each trial copies them.
const MOST_COPIED: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    pub closest: Closest,
    pub remedy: Remedy,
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
        Some(Self { closest: Closest::to(reach, spot)?, remedy: Remedy::NotSought })
    }

    /// It takes about as long as the search did.
    pub fn with_remedy(self, reach: &Reach, spot: Spot, progress: &Progress) -> Result<Self, ReachError> {
        let stage = &reach.stage;
        let distances = Distances::new(stage.simulator.terrain(), stage.places.areas[spot.0 as usize].grown(0.5));
        let remedy = match reach.graph.footholds.iter().find_map(|it| distances.from(it.state.bounds().centre())) {
            None => Remedy::WalledOff,
            Some(_) if stage.physics.is_top_down() || reach.graph.footholds.len() > MOST_COPIED => Remedy::NotSought,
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

    /// Such as "4 px short; jump speed 331 makes it". `place` puts a point into words.
    pub fn words(&self, place: impl Fn(DVec2) -> String) -> String {
        self.told(self.pixels_short(), place)
    }

    /// The same, in tiles of this size from half of one up.
    pub fn words_in_tiles(&self, tile: DVec2, place: impl Fn(DVec2) -> String) -> String {
        let tiles = self.telling().short_by / tile.x;
        // A distance on the slant is no number of oblong tiles.
        let is_telling = tiles >= 0.5 && tile.x == tile.y;
        self.told(if is_telling { format!("{tiles:.1} tiles") } else { self.pixels_short() }, place)
    }

    fn pixels_short(&self) -> String {
        match self.telling().short_by {
            short if short < 0.95 => "under 1 px".into(),
            short => format!("{short:.0} px"),
        }
    }

    fn told(&self, short: String, place: impl Fn(DVec2) -> String) -> String {
        let obstacle = self.tweak().and_then(|tweak| tweak.obstacle.as_ref()).map(|Obstacle { area, closest }| {
            format!(" of {}", place(area.nearest_to(closest.at).move_towards(area.centre(), 0.5)))
        });
        let remedy = match &self.remedy {
            Remedy::NotSought => String::new(),
            Remedy::WalledOff => "; it is walled off".into(),
            Remedy::NotFound => {
                format!("; no jump or run speed up to {MOST_RAISED} times today's was found to make it")
            }
            Remedy::Found(tweak) => format!("; {} {} makes it", tweak.speed.words(), tweak.value),
        };
        format!("{short} short{}{remedy}", obstacle.unwrap_or_default())
    }
}
