//! `snagless adapter`: writes out an adapter for `check --engine`, so that it is to hand without a checkout.

use std::path::PathBuf;

use anyhow::bail;

use super::output::{self, Outcome};
use crate::format;

const MATTER: [(&str, &str); 3] = [
    ("adapter.mjs", include_str!("../../adapters/matter/adapter.mjs")),
    ("level.mjs", include_str!("../../adapters/matter/level.mjs")),
    ("package.json", include_str!("../../adapters/matter/package.json")),
];

#[derive(clap::Args)]
pub struct Args {
    /// The engine; Matter's adapter is also the template for any other
    #[arg(value_name = "ENGINE", value_parser = ["matter"], ignore_case = true)]
    engine: String,
    /// The folder to write it in
    #[arg(short, long, value_name = "DIR", default_value = "matter-adapter")]
    output: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let files = MATTER.map(|(name, text)| (args.output.join(name), text));
    let differs = |(path, text): &&(PathBuf, &str)| std::fs::read(path).is_ok_and(|found| found != text.as_bytes());
    if let Some((path, _)) = files.iter().find(differs) {
        bail!("{}: it exists and is not the adapter's own; choose another folder with -o DIR", path.display());
    }
    for (path, text) in &files {
        output::make_folder_for(path)?;
        format::write_atomically(path, text.as_bytes())?;
    }
    let quoted = |text: &str| shlex::try_quote(text).map(String::from);
    let folder = quoted(&args.output.to_string_lossy())?;
    let command = quoted(&format!("node {}", quoted(&files[0].0.to_string_lossy())?))?;
    output::done(format_args!(
        "Wrote the adapter. Next:\n  npm install --prefix {folder}\n  snagless check LEVEL --engine {command}"
    ));
    Ok(Outcome::Done)
}
