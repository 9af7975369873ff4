//! A new project's player, and the objects that it goes for.

use std::collections::BTreeSet;

use super::args::Args;
use super::choice::Choice;
use crate::cli::flags::PhysicsFlags;
use crate::cli::output::label;
use crate::format::project::{GameFile, StatedPhysics};
use crate::format::{Entry, Opened, Speed};
use crate::level::guess::class_of;
use crate::level::rule::words;
use crate::sim::Physics;

/// A game with more classes of goals or pickups than this names each object.
const MOST_NAMES: usize = 8;

pub(super) fn choose(levels: &[(Entry, Opened)], flags: &PhysicsFlags, file: &mut GameFile) -> anyhow::Result<Choice> {
    let takers: Vec<_> = levels.iter().filter(|(_, opened)| !opened.has_own_physics).collect();
    let model = takers.iter().find(|(_, opened)| !opened.level.guessed_start).or(takers.first());
    let base = model.map_or(Physics::default(), |(_, opened)| opened.level.physics);
    let is_like = |(_, it): &&(Entry, Opened)| {
        model.is_some_and(|(_, model)| model.level.tile_size == it.level.tile_size)
            && it.level.physics.is_top_down() == base.is_top_down()
    };
    let mut evidence = Vec::new();
    match model {
        Some((entry, opened)) if opened.level.stated().is_some() => {
            // Only what was assumed is written out, so that the rest goes on following the scenes.
            let is_assumed = |speed| takers.iter().all(|(_, opened)| opened.assumed.contains(&speed));
            file.physics.run_speed = is_assumed(Speed::Run).then_some(base.run_speed);
            file.physics.jump_speed = is_assumed(Speed::Jump).then_some(base.jump_speed);
            evidence.push(format!("as in {}; each scene gives its own body and settings", label(entry)));
            evidence.extend(opened.assumptions());
            let is_written = is_assumed(Speed::Run) || is_assumed(Speed::Jump);
            evidence
                .extend(is_written.then(|| "what was assumed is written out; put in your game's own numbers".into()));
        }
        Some((entry, opened)) if takers.iter().all(is_like) => {
            // Written out, so that they are there to be corrected.
            let StatedPhysics { gravity, body, run_speed, jump_speed, max_fall, .. } = StatedPhysics::all_of(base);
            file.physics = StatedPhysics { gravity, body, run_speed, jump_speed, max_fall, ..file.physics };
            let tile = opened.level.tile_size;
            let is_sized = base.body != Physics::for_tile(opened.level.tile()).body && !base.is_top_down();
            evidence.extend(is_sized.then(|| format!("the size is from the start drawn in {}", label(entry))));
            evidence.extend(
                base.is_top_down().then(|| format!("top-down, since {} has a floor under everything", label(entry))),
            );
            evidence.push(format!(
                "what no flag gives is usual for {}x{} px tiles; put in your game's own numbers",
                tile.x, tile.y
            ));
        }
        Some(_) => {
            evidence.push("the levels differ in tile size or view, so what no flag gives is guessed for each".into())
        }
        None => evidence.push("no level leaves its physics to the project yet".into()),
    }
    let wanted = flags.over(file.physics_over(base))?;
    file.physics = flags.stated(&file.physics);
    file.state_physics(base, wanted);
    let own = levels.len() - takers.len();
    evidence.extend((own > 0).then(|| format!("{own} of the levels store physics of their own, which win")));
    Ok(Choice { topic: "Player", chosen: wanted.describe_player(), evidence })
}

pub(super) fn choose_targets(levels: &[(Entry, Opened)], args: &Args, file: &mut GameFile) -> Vec<Choice> {
    let objects = levels.iter().flat_map(|(_, opened)| opened.level.objects());
    let classes: BTreeSet<_> = objects.map(|(.., it)| class_of(it)).collect();
    let choose = |topic, given: &[String], list: &str, names: &mut Vec<String>| {
        let is_listed = |class: &&&str| words::mentions(class, list) && words::split(class).len() <= 2;
        let seen: Vec<String> = classes.iter().filter(is_listed).map(|class| class.to_string()).collect();
        *names = if given.is_empty() && seen.len() <= MOST_NAMES { seen } else { given.to_vec() };
        let why = if given.is_empty() { "by the names of the levels' objects" } else { "from the flags" };
        (!names.is_empty()).then(|| Choice { topic, chosen: names.join(", "), evidence: vec![why.into()] })
    };
    let goals = choose("Goals", &args.goal, words::GOALS, &mut file.goals);
    goals.into_iter().chain(choose("Pickups", &args.pickup, words::PICKUPS, &mut file.pickups)).collect()
}
