//! The command line: one file per subcommand.

mod accepting;
mod adapter;
mod annotation;
mod check;
mod completions;
mod convert;
mod diagnose;
mod export;
pub mod flags;
mod init;
mod opener;
mod output;
mod places;
mod probing;
mod reach;
mod render;
mod simulate;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::output::Outcome;

/// A tilemap editor that shows why a platformer character snags, sticks to walls, hops or passes through them.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 done, 1 check, reach or diagnose found something, 2 could not do it.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    launch: Launch,
}

/// What the editor opens with.
#[derive(clap::Args)]
pub struct Launch {
    /// The level to open in the editor; with none, those that were open last, or the tour
    #[arg(value_name = "LEVEL")]
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pub flags: flags::LevelFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Play a scenario and print its trace and faults
    Simulate(simulate::Args),
    /// Write the collision map as .ron or .json, or as a .tscn scene for Godot
    Export(export::Args),
    /// Write the whole level as .ron, .tmj or .tmx
    Convert(convert::Args),
    /// Write a project's settings to snagless.ron, so that no later command needs flags
    Init(init::Args),
    /// Search whole levels for faults
    Check(check::Args),
    /// Prove that levels can be finished, and find where a player gets stuck
    Reach(reach::Args),
    /// Judge positions recorded in your own game
    Diagnose(diagnose::Args),
    /// Draw a level with its overlays and findings to a PNG
    Render(render::Args),
    /// Write an adapter that lets `check --engine` run another physics engine
    Adapter(adapter::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the subcommand on the command line, or `open_editor` if there is none.
pub fn main(open_editor: fn(Launch) -> anyhow::Result<()>) -> ExitCode {
    refuse_mistyped_subcommand();
    crate::solver::stop_profiling();
    // The shells of Windows leave `*.tmx` to the program.
    let cli = Cli::parse_from(wild::args_os());
    let outcome = match cli.command {
        None => open_editor(cli.launch).map(|()| Outcome::Done),
        Some(Command::Simulate(args)) => simulate::run(args),
        Some(Command::Export(args)) => export::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Init(args)) => init::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Reach(args)) => reach::run(args),
        Some(Command::Diagnose(args)) => diagnose::run(args),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Adapter(args)) => adapter::run(args),
        Some(Command::Completions { shell }) => completions::run(shell, Cli::command()),
    };
    match outcome {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::FoundSomething) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::error(&error);
            ExitCode::from(2)
        }
    }
}

/// A mistyped subcommand would otherwise be taken for a level, and get no suggestion.
fn refuse_mistyped_subcommand() {
    let Some(word) = std::env::args_os().nth(1).and_then(|word| word.into_string().ok()) else { return };
    if word.chars().all(char::is_alphabetic)
        && !std::path::Path::new(&word).exists()
        && let Err(error) =
            Command::augment_subcommands(clap::Command::new("snagless")).try_get_matches_from(["snagless", &word])
        && error.get(clap::error::ContextKind::SuggestedSubcommand).is_some()
    {
        error.exit();
    }
}

/// Whether the reader of our output, such as `head`, has had enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let from_json = error.downcast_ref::<serde_json::Error>().and_then(serde_json::Error::io_error_kind);
    from_json.or(error.downcast_ref::<std::io::Error>().map(std::io::Error::kind))
        == Some(std::io::ErrorKind::BrokenPipe)
}
