//! `snagless adapter`: writes out an adapter for `check --engine`, so that it is to hand without a checkout.

use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::ValueEnum;

use super::output::{self, Outcome};
use crate::format;

/// Each file's name in the folder, and its text.
type Files = &'static [(&'static str, &'static str)];

const MATTER: Files = &[
    ("adapter.mjs", include_str!("../../adapters/matter/adapter.mjs")),
    ("level.mjs", include_str!("../../adapters/matter/level.mjs")),
    ("package.json", include_str!("../../adapters/matter/package.json")),
    ("path.mjs", include_str!("../../adapters/matter/path.mjs")),
];

const GODOT: Files = &[
    ("adapter.gd", include_str!("../../adapters/godot/adapter.gd")),
    ("character.gd", include_str!("../../adapters/godot/character.gd")),
    ("input.gd", include_str!("../../adapters/godot/input.gd")),
    ("level.gd", include_str!("../../adapters/godot/level.gd")),
    ("platform.gd", include_str!("../../adapters/godot/platform.gd")),
    ("project.godot", include_str!("../../adapters/godot/project.godot")),
    ("settings.gd", include_str!("../../adapters/godot/settings.gd")),
    ("tiles.gd", include_str!("../../adapters/godot/tiles.gd")),
];

const AVIAN: Files = &[
    // `cargo package` would leave out a folder that has a Cargo.toml.
    ("Cargo.toml", include_str!("../../adapters/avian/manifest.toml")),
    ("src/level.rs", include_str!("../../adapters/avian/src/level.rs")),
    ("src/main.rs", include_str!("../../adapters/avian/src/main.rs")),
    ("src/protocol.rs", include_str!("../../adapters/avian/src/protocol.rs")),
];

#[derive(Clone, Copy, ValueEnum)]
enum Engine {
    /// Matter.js, which is also the template for any other engine
    Matter,
    /// move_and_slide in your own Godot 4
    Godot,
    /// A dynamic body in Bevy with Avian
    Avian,
}

impl Engine {
    fn files(self) -> Files {
        match self {
            Self::Matter => MATTER,
            Self::Godot => GODOT,
            Self::Avian => AVIAN,
        }
    }

    fn usual_folder(self) -> &'static str {
        match self {
            Self::Matter => "matter-adapter",
            Self::Godot => "godot-adapter",
            Self::Avian => "avian-adapter",
        }
    }

    /// What to do first, and the command for `--engine`.
    fn instructions(self, folder: &Path) -> Result<[String; 2], shlex::QuoteError> {
        let file = |name: &str| in_command(&PathBuf::from_iter(folder.join(name).components()).to_string_lossy());
        let folder = in_command(&folder.to_string_lossy())?;
        Ok(match self {
            Self::Matter => [format!("npm install --prefix {folder}"), format!("node {}", file("adapter.mjs")?)],
            Self::Godot => [
                format!("put your body's properties in {}", file("settings.gd")?),
                format!("godot --headless --fixed-fps 60 --path {folder} -s adapter.gd"),
            ],
            Self::Avian => [
                format!("cargo build --manifest-path {} --target-dir {}", file("Cargo.toml")?, file("target")?),
                file("target/debug/avian-adapter")?,
            ],
        })
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// The engine
    #[arg(value_name = "ENGINE", ignore_case = true)]
    engine: Engine,
    /// The folder to write it in [default: ENGINE-adapter]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

fn is_plain(text: &str) -> bool {
    text.chars()
        .all(|letter| letter.is_alphanumeric() || ":.-_".contains(letter) || letter == std::path::MAIN_SEPARATOR)
}

/// For the shell that runs an engine, which on Windows is `cmd`. No path there has a double quote.
fn in_command(path: &str) -> Result<String, shlex::QuoteError> {
    match () {
        () if !cfg!(windows) => shlex::try_quote(path).map(String::from),
        () if is_plain(path) => Ok(path.into()),
        () => Ok(format!("\"{path}\"")),
    }
}

pub fn run(Args { engine, output }: Args) -> anyhow::Result<Outcome> {
    let folder = output.unwrap_or_else(|| engine.usual_folder().into());
    let files: Vec<_> = engine.files().iter().map(|&(name, text)| (folder.join(name), text)).collect();
    let differs = |(path, text): &&(PathBuf, &str)| std::fs::read(path).is_ok_and(|found| found != text.as_bytes());
    if let Some((path, _)) = files.iter().find(differs) {
        bail!("{}: it exists and is not the adapter's own; choose another folder with -o DIR", path.display());
    }
    for (path, text) in &files {
        output::make_folder_for(path)?;
        format::write_atomically(path, text.as_bytes())?;
    }
    let [first, command] = engine.instructions(&folder)?;
    let command = if is_plain(&command) { command } else { crate::shell::argument(&command) };
    output::done(format_args!("Wrote the adapter. Next:\n  {first}\n  snagless check LEVEL --engine {command}"));
    Ok(Outcome::Done)
}
