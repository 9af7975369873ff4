//! The search's result for scripts. These names are fixed.

use std::io::Write;

use serde_json::{Value, json};

use super::searched::{Outcome, Searched};
use crate::cli::output::Failure;
use crate::format::shown;
use crate::reach::{Closest, FINEST, Flaw, Miss, Reach, Remedy, Trap};

fn attempt(reach: &Reach, closest: &Closest) -> Value {
    json!({ "at": closest.at, "short_by": closest.short_by, "route": reach.run(&closest.route) })
}

fn nearest(Searched { reach, atlas, .. }: &Searched, miss: &Miss) -> Value {
    let mut json = attempt(reach, &miss.closest);
    json["message"] = miss.words(|at| atlas.place(at)).into();
    json["walled_off"] = (miss.remedy == Remedy::WalledOff).into();
    json["detailed"] = (miss.remedy != Remedy::NotSought).into();
    json["change"] = miss.tweak().map_or(Value::Null, |tweak| {
        let obstacle =
            tweak.obstacle.as_ref().map(|it| json!({ "area": it.area, "nearest": attempt(reach, &it.closest) }));
        json!({ "setting": tweak.speed, "value": tweak.value, "route": tweak.proof, "obstacle": obstacle })
    });
    json
}

fn target(level: &Searched, Outcome { target, name, proof, miss }: &Outcome) -> Value {
    let reach = &level.reach;
    let trigger = target.trigger;
    let at = trigger.bounds.centre();
    let mut json =
        json!({ "name": name, "kind": trigger.role, "id": trigger.id, "at": at, "reached": target.is_reached });
    level.atlas.page_at(at).room.iter().for_each(|room| json["room"] = json!(room));
    if let Some(proof) = proof {
        let physics = if proof.is_own { &reach.course().physics } else { reach.physics() };
        json["seconds"] = level.seconds(&proof.route).into();
        json["tightest"] = json!(proof.tightest);
        json["holds_in"] = json!(physics.solver);
        json["route"] = json!(reach.run(&proof.route).under(physics));
    }
    if let Some(miss) = miss {
        json["accepted"] = level.is_accepted(Flaw::Unreached(target)).into();
        json["nearest"] = nearest(level, miss);
    }
    json
}

fn trap(level: &Searched, trap: &Trap) -> Value {
    let route = level.reach.route_into(trap).map(|route| level.reach.run(&route));
    json!({ "ground": trap.ground, "way_out": trap.way_out, "accepted": level.is_accepted(Flaw::Trap(trap)), "route": route })
}

/// One target or trap a line, written as it is made: a long level has many long routes.
fn list(out: &mut impl Write, name: &str, values: impl Iterator<Item = Value>) -> std::io::Result<()> {
    write!(out, ",\n\"{name}\":[")?;
    values.enumerate().try_for_each(|(index, value)| write!(out, "{}\n{value}", if index == 0 { "" } else { "," }))?;
    write!(out, "]")
}

pub fn write(out: &mut impl Write, levels: &[Searched], failures: &[Failure]) -> std::io::Result<()> {
    write!(out, r#"{{"format":"snagless-reach","version":1,"levels":["#)?;
    for (index, level) in levels.iter().enumerate() {
        let reach = &level.reach;
        let notes: Vec<_> = level.notes.iter().cloned().chain([Searched::caveat()]).collect();
        let head = json!({
            "file": level.entry.path.to_string_lossy(),
            "level": level.entry.level,
            "settings": level.settings(),
            "project": level.project.as_ref().map(|project| shown(&project.path).to_string_lossy().into_owned()),
            "searched_with": reach.physics().solver,
            "resolution": FINEST,
            "notes": notes,
            "ground": reach.ground(),
            "unreached": reach.unreached(),
        })
        .to_string();
        write!(out, "{}\n{}", if index == 0 { "" } else { "," }, &head[..head.len() - 1])?;
        list(out, "targets", level.targets.iter().map(|outcome| target(level, outcome)))?;
        list(out, "traps", reach.traps().iter().map(|one| trap(level, one)))?;
        write!(out, "}}")?;
    }
    writeln!(out, "],\n\"failed\":{}}}", Value::from_iter(failures.iter().map(Failure::to_json)))
}
