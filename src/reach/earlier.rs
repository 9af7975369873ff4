//! What a search can take over from one of the same level before an edit.

use glam::IVec2;
use rustc_hash::FxHashSet;

use super::attempt::Aim;
use super::graph::{Foothold, Graph, Onward};
use super::places::{Place, Places};
use crate::geometry::Rect;

pub struct Earlier<'a> {
    pub graph: &'a Graph,
    /// For each of its footholds, whether a goal could be reached from it. Empty if none was reached at all.
    is_hopeful: &'a [bool],
    /// The names of the places that it did not reach.
    missed: FxHashSet<[IVec2; 2]>,
    /// Holds the edit, and all that a body can feel it from.
    changed: Rect,
}

impl<'a> Earlier<'a> {
    pub fn new(graph: &'a Graph, places: &Places, is_hopeful: &'a [bool], changed: Rect) -> Self {
        let missed = (0..places.areas.len() as Place).filter(|&place| !graph.is_reached(place));
        Self { graph, is_hopeful, missed: missed.map(|place| places.name(place)).collect(), changed }
    }

    /// What the same foothold led to, if the edit cannot have changed that.
    pub fn onward(&self, foothold: &Foothold) -> Option<&'a Onward> {
        let same = &self.graph.footholds[*self.graph.by_key.get(&foothold.key)? as usize];
        same.onward.as_ref().filter(|onward| !onward.seen.touches(&self.changed))
    }

    pub fn is_untouched(&self, aim: &Aim) -> bool {
        !aim.surroundings().touches(&self.changed)
    }

    pub fn has_missed(&self, name: [IVec2; 2]) -> bool {
        self.missed.contains(&name)
    }

    pub fn had(&self, foothold: &Foothold) -> bool {
        self.graph.by_key.contains_key(&foothold.key)
    }

    pub fn had_in_trap(&self, foothold: &Foothold) -> bool {
        self.graph.by_key.get(&foothold.key).is_some_and(|&id| self.is_hopeful.get(id as usize) == Some(&false))
    }
}
