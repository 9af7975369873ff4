//! The settings that a level takes from its project, and writing a change to them back.

use super::GameFile;
use crate::format::Result;
use crate::level::rule::SolidRule;
use crate::level::{Accepted, InProject, Level};
use crate::sim::Physics;

#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    pub place: InProject,
    physics: Physics,
    preset: Option<String>,
    rule: SolidRule,
    accepted: Vec<Accepted>,
}

impl Shared {
    pub fn of(level: &Level) -> Option<Self> {
        let Physics { body, shape, bevel, .. } =
            if level.link.is_some() { level.player_physics() } else { level.physics };
        Some(Self {
            place: level.project.clone()?,
            physics: Physics { body, shape, bevel, ..level.physics },
            preset: level.preset.clone(),
            rule: level.solid.clone(),
            accepted: level.accepted.iter().filter(|accepted| accepted.in_project).cloned().collect(),
        })
    }

    /// Whether the project has to change for `now`. What a level has only just left to it is taken, and not given.
    pub fn differs(&self, now: &Self) -> bool {
        self.accepted != now.accepted || self.changes_physics(now) || self.changes_rule(now)
    }

    fn changes_physics(&self, now: &Self) -> bool {
        self.place.gives_physics
            && now.place.gives_physics
            && (self.physics != now.physics || self.preset != now.preset)
    }

    fn changes_rule(&self, now: &Self) -> bool {
        self.place.gives_rule && now.place.gives_rule && self.rule != now.rule
    }

    /// Writes what has changed from this to `now`, and leaves the rest as others may have changed it.
    pub fn write_changes(&self, now: &Self) -> Result<()> {
        GameFile::update(&now.place.path, |file| {
            if self.changes_rule(now) {
                file.solid = now.rule.clone();
            }
            if self.changes_physics(now) {
                let mut changes = super::StatedPhysics::default();
                changes.state_differences(self.physics, now.physics);
                let wanted = changes.over(file.physics_over(self.physics));
                if self.preset != now.preset {
                    file.preset.clone_from(&now.preset);
                }
                file.state_physics(self.physics, wanted);
            }
            let stored = |all: &[Accepted]| -> Vec<_> {
                all.iter().map(|it| Accepted { in_project: false, ..it.clone() }).collect()
            };
            let [before, after] = [stored(&self.accepted), stored(&now.accepted)];
            if before != after {
                let others = file.accepted_in(&now.place.name).filter(|it| !before.contains(it) && !after.contains(it));
                let all = after.iter().chain(others).cloned().collect();
                file.set_accepted(&now.place.name, all);
            }
        })
    }

    /// The level without what its project holds, to tell whether its own file has anything to save.
    pub fn own_part(level: &Level) -> Level {
        let mut own = level.clone();
        own.accepted.retain(|accepted| !accepted.in_project);
        if level.takes_project_rule() {
            own.solid = SolidRule::default();
        }
        if level.takes_project_physics() {
            own.physics = Physics::default();
            own.preset = None;
        }
        own
    }
}
