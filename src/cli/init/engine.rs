//! Telling a game's engine from its manifests and its code, which are only ever read.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::choice::Choice;
use crate::cli::check::versions::preset_for_locked_release;
use crate::cli::flags::PhysicsFlags;
use crate::format::project::GameFile;
use crate::format::{extension, file_name, files_in, read_text, shown};
use crate::sim::Physics;
use crate::sim::preset::Preset;
use crate::solver::{Sign, Solver};

/// A larger file is a bundle, which has all of the engine in it.
const MOST_SOURCE_BYTES: u64 = 1 << 18;
const SOURCES: [&str; 7] = ["js", "mjs", "ts", "html", "rs", "lua", "py"];

/// An engine and how it is used.
#[derive(Clone, Copy)]
struct Engine {
    title: &'static str,
    signs: &'static [Sign],
    /// Or else what to do.
    preset: Result<&'static str, &'static str>,
}

const OWN_ENGINE: &str = "no preset stands for it; check with --engine COMMAND, or name the nearest with preset:";
const MATTER: &str = "run `snagless adapter matter`, and check with the --engine flag that it prints";
const AVIAN: &str = "run `snagless adapter avian`, and check with the --engine flag that it prints";
const OLD_BOX2D: &str =
    "it has Box2D 2, and the box2d presets are Box2D 3; check with --engine COMMAND, or take one as near";
const LOVE: Sign = Sign::file(&["main.lua"]);

const WITHOUT_PRESET: [Engine; 6] = [
    Engine {
        title: "Phaser with Matter",
        signs: &[Sign::PHASER, Sign::in_scripts(&["this.matter.", "scene.matter."])],
        preset: Err(MATTER),
    },
    Engine {
        title: "Matter.js",
        signs: &[Sign { files: &["package.json"], words: &["\"matter-js\""] }],
        preset: Err(MATTER),
    },
    Engine {
        title: "Planck",
        signs: &[Sign { files: &["package.json"], words: &["\"planck"] }],
        preset: Err(OLD_BOX2D),
    },
    Engine { title: "Bevy with Avian", signs: &[Sign::in_cargo_toml(&["avian2d"])], preset: Err(AVIAN) },
    Engine {
        title: "LÖVE with love.physics",
        signs: &[LOVE, Sign { files: &["lua"], words: &["love.physics."] }],
        preset: Err(OLD_BOX2D),
    },
    Engine { title: "LÖVE", signs: &[LOVE], preset: Err(OWN_ENGINE) },
];

/// Of the engines whose signs are all there, the first of those with the most, and where each sign was seen.
fn engine_of(files: &[(PathBuf, String)]) -> Option<(Engine, Vec<String>)> {
    let seen = |sign: &Sign| {
        let is_named = |path: &Path| sign.files.iter().any(|&name| name == file_name(path) || name == extension(path));
        files.iter().filter(|(path, _)| is_named(path)).find_map(|(path, text)| {
            if sign.words.is_empty() {
                return Some(format!("there is a {}", shown(path).display()));
            }
            let word = sign.words.iter().find(|word| text.contains(**word))?;
            Some(format!("{} has {word}", shown(path).display()))
        })
    };
    let with_preset = Solver::all().flat_map(|solver| solver.usages);
    let with_preset =
        with_preset.map(|usage| Engine { title: usage.title, signs: usage.signs, preset: Ok(usage.preset) });
    let with_evidence = |engine: Engine| Some((engine, engine.signs.iter().map(seen).collect::<Option<Vec<_>>>()?));
    let found = WITHOUT_PRESET.into_iter().chain(with_preset).filter_map(with_evidence);
    found.min_by_key(|(_, evidence)| Reverse(evidence.len()))
}

/// Sets the preset.
pub(super) fn choose(folder: &Path, flags: &PhysicsFlags, file: &mut GameFile) -> Choice {
    let choice = |chosen: String, evidence| Choice { topic: "Engine", chosen, evidence };
    file.preset = flags.preset.map(|preset| preset.id.into());
    match (flags.preset, flags.solver) {
        (Some(preset), _) => return choice(format!("preset {}", preset.id), vec!["from --preset".into()]),
        (None, Some(solver)) => return choice(format!("solver {solver}"), vec!["from --solver".into()]),
        (None, None) => {}
    }
    let Some((engine, mut evidence)) = engine_of(&code_of(folder)) else {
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
    let folder = dunce::canonicalize(folder).unwrap_or(folder.into());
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
