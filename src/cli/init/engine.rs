//! Telling a game's engine from its manifests and its code, which are only ever read.

use std::path::{Path, PathBuf};

use super::choice::Choice;
use crate::cli::check::versions::preset_for_locked_release;
use crate::cli::flags::PhysicsFlags;
use crate::format::project::GameFile;
use crate::format::{extension, file_name, files_in, read_text, shown};
use crate::sim::Physics;
use crate::sim::preset::Preset;

/// A larger file is a bundle, which has all of the engine in it.
const MOST_SOURCE_BYTES: u64 = 1 << 18;
const SOURCES: [&str; 7] = ["js", "mjs", "ts", "html", "rs", "lua", "py"];

/// An engine and how it is used. The first whose signs are all there is taken.
struct Engine {
    title: &'static str,
    /// Each is a file's name or extension, and any of some words that it has.
    signs: &'static [(&'static str, &'static [&'static str])],
    /// Or else what to do.
    preset: Result<&'static str, &'static str>,
}

const OWN_ENGINE: &str = "no preset stands for it; check with --engine COMMAND, or name the nearest with preset:";
const MATTER: &str = "run `snagless adapter matter`, and check with the --engine flag that it prints";
const OLD_BOX2D: &str =
    "it has Box2D 2, and the box2d presets are Box2D 3; check with --engine COMMAND, or take one as near";
const SCRIPTS: &str = "js mjs ts html";
const PHASER: (&str, &[&str]) = ("package.json js mjs ts html", &["\"phaser\"", "Phaser.Game"]);
const BEVY_RAPIER: (&str, &[&str]) = ("Cargo.toml", &["bevy_rapier2d"]);
const RAPIER: (&str, &[&str]) = ("Cargo.toml package.json", &["rapier2d"]);
const CONTROLLER: (&str, &[&str]) = ("rs js mjs ts", &["KinematicCharacterController", "createCharacterController"]);

const ENGINES: [Engine; 18] = [
    Engine { title: "Godot", signs: &[("project.godot", &[""])], preset: Err(OWN_ENGINE) },
    Engine { title: "GameMaker", signs: &[("yyp", &[""])], preset: Ok("gamemaker") },
    Engine {
        title: "Phaser with Matter",
        signs: &[PHASER, (SCRIPTS, &["this.matter.", "scene.matter."])],
        preset: Err(MATTER),
    },
    Engine {
        title: "Phaser Arcade, on a tilemap layer",
        signs: &[PHASER, (SCRIPTS, &["setCollision"])],
        preset: Ok("phaser-layer"),
    },
    Engine {
        title: "Phaser Arcade, on a static group",
        signs: &[PHASER, (SCRIPTS, &["staticGroup"])],
        preset: Ok("phaser-group"),
    },
    Engine { title: "Phaser, taken as Arcade on a tilemap layer", signs: &[PHASER], preset: Ok("phaser-layer") },
    Engine { title: "Matter.js", signs: &[("package.json", &["\"matter-js\""])], preset: Err(MATTER) },
    Engine { title: "Planck", signs: &[("package.json", &["\"planck"])], preset: Err(OLD_BOX2D) },
    Engine {
        title: "Bevy with Rapier's controller",
        signs: &[BEVY_RAPIER, CONTROLLER],
        preset: Ok("bevy-rapier-controller"),
    },
    Engine { title: "Rapier's controller", signs: &[RAPIER, CONTROLLER], preset: Ok("rapier-controller") },
    Engine { title: "Rapier, taken as a cuboid for each tile", signs: &[RAPIER], preset: Ok("rapier-tiles") },
    Engine { title: "Bevy with Avian", signs: &[("Cargo.toml", &["avian2d"])], preset: Err(OWN_ENGINE) },
    Engine {
        title: "Box2D 3, taken as a box for each tile",
        signs: &[("Cargo.toml", &["box2d-rust", "boxdd"])],
        preset: Ok("box2d-tiles"),
    },
    Engine {
        title: "macroquad's platformer crate",
        signs: &[("Cargo.toml", &["macroquad-platformer"])],
        preset: Ok("pixel-perfect"),
    },
    Engine {
        title: "Snagless's own loader",
        signs: &[("Cargo.toml", &["snagless"]), ("rs", &["move_body"])],
        preset: Ok("swept"),
    },
    Engine {
        title: "LÖVE with love.physics",
        signs: &[("main.lua", &[""]), ("lua", &["love.physics."])],
        preset: Err(OLD_BOX2D),
    },
    Engine { title: "LÖVE", signs: &[("main.lua", &[""])], preset: Err(OWN_ENGINE) },
    Engine { title: "pygame", signs: &[("py", &["import pygame", "from pygame"])], preset: Ok("pygame") },
];

/// Sets the preset.
pub(super) fn choose(folder: &Path, flags: &PhysicsFlags, file: &mut GameFile) -> Choice {
    let choice = |chosen: String, evidence| Choice { topic: "Engine", chosen, evidence };
    file.preset = flags.preset.map(|preset| preset.id.into());
    match (flags.preset, flags.solver) {
        (Some(preset), _) => return choice(format!("preset {}", preset.id), vec!["from --preset".into()]),
        (None, Some(solver)) => return choice(format!("solver {solver}"), vec!["from --solver".into()]),
        (None, None) => {}
    }
    let files = code_of(folder);
    let seen = |(names, words): &(&str, &[&str])| {
        let is_named = |path: &Path| names.split(' ').any(|name| name == file_name(path) || name == extension(path));
        files.iter().filter(|(path, _)| is_named(path)).find_map(|(path, text)| {
            let word = words.iter().find(|word| text.contains(**word))?;
            let path = shown(path);
            Some(if word.is_empty() {
                format!("there is a {}", path.display())
            } else {
                format!("{} has {word}", path.display())
            })
        })
    };
    let found =
        ENGINES.iter().find_map(|engine| Some((engine, engine.signs.iter().map(seen).collect::<Option<Vec<_>>>()?)));
    let Some((engine, mut evidence)) = found else {
        let advice = "until preset: names one, the check guesses a solver and says so; `snagless check --help` lists the presets";
        return choice("not known".into(), vec!["no manifest or code here names one".into(), advice.into()]);
    };
    match engine.preset.map(str::parse::<Preset>) {
        Ok(Ok(mut preset)) => {
            let mut physics = Physics::default();
            preset.apply(&mut physics);
            if let Some(older) = preset_for_locked_release(&physics, folder) {
                evidence.push("Cargo.lock has an older release".into());
                preset = *older;
            }
            file.preset = Some(preset.id.into());
            choice(format!("{}: preset {}", engine.title, preset.id), evidence)
        }
        unusable => {
            evidence.push(unusable.err().unwrap_or(OWN_ENGINE).into());
            choice(engine.title.into(), evidence)
        }
    }
}

/// The manifests and sources of the nearest folder, from this one up to the top of its repository, that has any.
fn code_of(folder: &Path) -> Vec<(PathBuf, String)> {
    let folder = folder.canonicalize().unwrap_or(folder.into());
    let depth = folder.ancestors().position(|above| above.join(".git").exists()).unwrap_or(0);
    let is_code = |path: &PathBuf| {
        let is_manifest = ["project.godot", "package.json", "Cargo.toml"].contains(&file_name(path).as_str());
        let is_source = SOURCES.contains(&extension(path).as_str())
            && path.metadata().is_ok_and(|it| it.len() <= MOST_SOURCE_BYTES);
        is_manifest || is_source || extension(path) == "yyp"
    };
    let in_folder = |folder: &Path| -> Vec<_> {
        let files = files_in(folder, &|_| true).unwrap_or_default().into_iter().filter(is_code);
        files.map(|path| (path.clone(), read_text(&path).unwrap_or_default())).collect()
    };
    folder.ancestors().take(depth + 1).map(in_folder).find(|files| !files.is_empty()).unwrap_or_default()
}
