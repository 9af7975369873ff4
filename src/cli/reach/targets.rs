//! The flags that say where a search starts and what it is for, which `reach` and `render` share.

use std::collections::BTreeSet;

use anyhow::{Context, anyhow};
use glam::DVec2;

use crate::cli::output;
use crate::collision::{ObjectRole, Terrain};
use crate::geometry::Rect;
use crate::level::bake::furnish;
use crate::level::{Level, Object, roles};
use crate::limits::COORDINATE;
use crate::reach::{Course, Reach, ReachError};

#[derive(clap::Args, Clone, Debug, Default)]
pub struct TargetFlags {
    /// The class, name or identifier of the objects that end a level; may be repeated [default: the project's, or guessed]
    #[arg(long, value_name = "NAME")]
    goal: Vec<String>,
    /// The same for those to collect
    #[arg(long, value_name = "NAME")]
    pickup: Vec<String>,
    /// Where the player's feet start, in pixels [default: the level's start]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    start: Option<[f64; 2]>,
}

#[derive(Debug, thiserror::Error)]
#[error("expected two numbers, such as 40,192")]
struct NotAPoint;

fn point(text: &str) -> Result<[f64; 2], NotAPoint> {
    let number = |text: &str| text.trim().parse().ok().filter(|number| COORDINATE.contains(number));
    text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?])).ok_or(NotAPoint)
}

/// Its name, or else its class.
pub fn name_of(object: &Object) -> &str {
    if object.name.is_empty() { &object.kind } else { &object.name }
}

impl TargetFlags {
    pub fn changes_verdicts(&self) -> bool {
        self.names().next().is_some() || self.start.is_some()
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.goal.iter().chain(&self.pickup)
    }

    /// Gives the terrain the goals and pickups that are named.
    pub fn apply(&self, level: &mut Level, terrain: &mut Terrain) {
        let own = level.project.clone();
        let mut named = own.clone().unwrap_or_default();
        for (list, flag) in [(&mut named.goals, &self.goal), (&mut named.pickups, &self.pickup)] {
            if !flag.is_empty() {
                list.clone_from(flag);
            }
        }
        level.project = Some(named);
        furnish(level, terrain);
        level.project = own;
    }

    /// `label` names the level.
    pub fn search(&self, label: &str, level: &Level, terrain: Terrain) -> anyhow::Result<Reach> {
        let physics = level.player_physics();
        let course = match self.start {
            Some(feet) => {
                let start = roles::standing_in(Rect::new(feet.into(), DVec2::ZERO), physics.spec().size).min();
                Ok(Course { terrain, physics, start })
            }
            // In another editor's map, a player that we placed says nothing of where the game puts it.
            None if level.guessed_start && level.link.is_some() => Err(ReachError::NoStart),
            None => Course::of(level, terrain),
        };
        let is_room = level.link.as_ref().is_some_and(|link| link.level.is_some() || link.world.is_some());
        let or_world = if is_room { ", or search its whole world with --world" } else { "" };
        let course = course.map_err(|why| anyhow!("{label}: {why}; give one with --start X,Y{or_world}"))?;
        output::busy(label, |progress| Reach::new(course, progress)).context(label.to_owned())
    }

    /// How the goals and pickups were chosen, where nobody named them.
    pub fn notes(&self, level: &Level, reach: &Reach) -> Vec<String> {
        let project = level.project.clone().unwrap_or_default();
        let kinds =
            [(ObjectRole::Goal, &self.goal, project.goals), (ObjectRole::Pickup, &self.pickup, project.pickups)];
        let note = |(role, flag, listed): (ObjectRole, &Vec<String>, Vec<String>)| {
            let ids: BTreeSet<_> =
                reach.targets().iter().filter(|it| it.trigger.role == role).map(|it| it.trigger.id).collect();
            let objects = level.objects().map(|(.., object)| object).filter(|object| ids.contains(&object.id));
            let names: BTreeSet<_> =
                objects.map(|it| if it.kind.is_empty() { it.name.as_str() } else { &it.kind }).collect();
            match () {
                () if ids.is_empty() && role == ObjectRole::Goal => {
                    Some("It has no goal, so no traps were looked for. Name one with --goal NAME.".to_owned())
                }
                () if ids.is_empty() || !flag.is_empty() || !listed.is_empty() => None,
                () => Some(format!(
                    "Guessed from the objects' names: --{role} {}",
                    Vec::from_iter(names).join(&format!(" --{role} "))
                )),
            }
        };
        kinds.into_iter().filter_map(note).collect()
    }
}
