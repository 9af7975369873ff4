//! What happens to a player as a matter of the game, and not of its physics.

use std::collections::BTreeSet;

use glam::DVec2;
use serde::Serialize;

use crate::collision::{Material, ObjectRole, Terrain};
use crate::solver::{BodyState, Contacts, Simulator, StepReport};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    Hurt,
    Crushed,
    /// Out of the level. Only live play has it.
    Fell,
    Goal,
    Pickup,
    Checkpoint,
}

impl EventKind {
    pub fn is_death(self) -> bool {
        matches!(self, Self::Hurt | Self::Crushed | Self::Fell)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Hurt => "Hurt",
            Self::Crushed => "Crushed",
            Self::Fell => "Fell out of the level",
            Self::Goal => "Goal",
            Self::Pickup => "Pickup",
            Self::Checkpoint => "Checkpoint",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Event {
    pub kind: EventKind,
    pub step: usize,
    /// The body's position after that step.
    pub at: DVec2,
    /// The id of the object that it touched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<u64>,
}

/// Whether a level has anything that makes events.
pub(super) fn can_happen_on(terrain: &Terrain) -> bool {
    let has_things = !terrain.triggers().list().is_empty() || !terrain.platforms().is_empty();
    has_things || terrain.overlaps(terrain.bounds().grown(1.0), Material::Hazard)
}

/// Follows one body. Being hurt, crushed or at a goal is an event as it begins, a pickup is one once, and a checkpoint
/// when it is not the latest.
#[derive(Clone, Debug, Default)]
pub(super) struct Watch {
    /// Whether it was hurt, crushed and at a goal.
    going_on: [bool; 3],
    taken: BTreeSet<u64>,
    checkpoint: Option<u64>,
}

impl Watch {
    pub fn checkpoint(&self) -> Option<u64> {
        self.checkpoint
    }

    /// The body has been put back at its start, or at its checkpoint.
    pub fn start_again(&mut self) {
        self.going_on = Default::default();
    }

    pub fn follow(
        &mut self,
        simulator: &Simulator,
        body: &BodyState,
        step: &StepReport,
        contacts: &Contacts,
        events: &mut Vec<Event>,
    ) {
        let mut add = |kind, object| events.push(Event { kind, step: step.index, at: step.to.position, object });
        let mut goal = None;
        for trigger in simulator.terrain().triggers().touched_by(body.hull().bounds(step.to.position)) {
            match trigger.role {
                ObjectRole::Goal => goal = goal.or(Some(trigger.id)),
                ObjectRole::Pickup if self.taken.insert(trigger.id) => add(EventKind::Pickup, Some(trigger.id)),
                ObjectRole::Checkpoint if self.has_left_checkpoint(simulator, body) => {
                    self.checkpoint = Some(trigger.id);
                    add(EventKind::Checkpoint, Some(trigger.id));
                }
                _ => {}
            }
        }
        let now = [simulator.senses(body, step.time).hazard(), contacts.is_crushed(), goal.is_some()];
        let kinds = [(EventKind::Hurt, None), (EventKind::Crushed, None), (EventKind::Goal, goal)];
        for (((kind, object), is), was) in kinds.into_iter().zip(now).zip(std::mem::replace(&mut self.going_on, now)) {
            if is && !was {
                add(kind, object);
            }
        }
    }

    /// A body between two would otherwise take them in turns.
    fn has_left_checkpoint(&self, simulator: &Simulator, body: &BodyState) -> bool {
        let mut touched = simulator.terrain().triggers().touched_by(body.hull().bounds(body.pose().position));
        touched.all(|trigger| self.checkpoint != Some(trigger.id))
    }
}
