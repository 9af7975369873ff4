use std::path::PathBuf;

use crate::check::Severity;
use crate::cli::flags::LevelFlags;
use crate::cli::output::ReportFormat as Format;
use crate::cli::places::WorldFlag;
use crate::cli::probing::ProbeFlags;

#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// Levels, LDtk projects, Godot scenes, Tiled worlds, scenarios or folders [default: the levels of the project in or above this folder]
    #[arg(value_name = "LEVEL")]
    pub(super) paths: Vec<PathBuf>,
    /// Record today's findings in the project, so that only new ones fail a build
    #[arg(long, value_name = "REASON", conflicts_with_all = ["format", "details", "fail_on"])]
    pub(super) accept: Option<String>,
    /// Print, as a unified diff, the proved fixes that move the vertices of a level's own shapes; exits 1 if there are any
    #[arg(long, conflicts_with_all = ["accept", "fix", "format", "details", "fail_on", "world"])]
    pub(super) diff: bool,
    /// Make those fixes in the files that define the shapes, and then report what is left
    #[arg(long, conflicts_with_all = ["accept", "world"])]
    pub(super) fix: bool,
    #[command(flatten)]
    pub(super) probing: ProbeFlags,
    /// The least that fails the build
    #[arg(long, value_name = "fault|minor", default_value = "fault")]
    pub(super) fail_on: Severity,
    /// `github` prints annotations for GitHub Actions, and writes the job summary
    #[arg(long, value_enum, default_value = "text")]
    pub(super) format: Format,
    /// How many findings of each level get their odds and fixes worked out [default: the likeliest of each problem, and
    /// in JSON 100, or 12 with an embedded engine]
    #[arg(long, value_name = "N")]
    pub(super) details: Option<usize>,
    /// Check every level of a project, even one that has not changed since it was last checked
    #[arg(long)]
    pub(super) no_cache: bool,
    #[command(flatten)]
    pub(super) world: WorldFlag,
    #[command(flatten)]
    pub(super) flags: LevelFlags,
}
