//! `snagless completions`: a script that completes subcommands, flags and their values in a shell.

use std::io::Write;

use clap::Command;
use clap::builder::PossibleValuesParser;

use super::output::Outcome;
use crate::collision::Geometry;
use crate::diagnose::Anchor;
use crate::sim::preset::Preset;
use crate::solver::Solver;

pub fn run(shell: clap_complete::Shell, command: Command) -> anyhow::Result<Outcome> {
    // The generator panics if it cannot write, as when the reader has had enough.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut with_names(command), "snagless", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Outcome::Done)
}

/// These flags take a name in many spellings, so their own parsers list none.
fn with_names(command: Command) -> Command {
    command.mut_subcommands(with_names).mut_args(|arg| {
        let names: Vec<_> = match arg.get_id().as_str() {
            "preset" => Preset::all().map(|preset| preset.id).collect(),
            "solver" => Solver::all().map(|solver| solver.name).collect(),
            "geometry" => Geometry::ALL.iter().map(|geometry| geometry.name()).collect(),
            "anchor" => Anchor::ALL.iter().map(|anchor| anchor.name()).collect(),
            _ => return arg,
        };
        arg.value_parser(PossibleValuesParser::new(names))
    })
}
