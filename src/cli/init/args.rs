use std::path::PathBuf;

use crate::cli::flags::LevelFlags;

#[derive(clap::Args)]
pub struct Args {
    /// The game's folder
    #[arg(value_name = "FOLDER", default_value = ".")]
    pub(super) folder: PathBuf,
    /// A file, folder or pattern that holds no levels of the game; may be repeated
    #[arg(long, value_name = "PATTERN")]
    pub(super) exclude: Vec<String>,
    /// The class or name of objects that end a level; may be repeated
    #[arg(long, value_name = "NAME")]
    pub(super) goal: Vec<String>,
    /// The class or name of objects to collect; may be repeated
    #[arg(long, value_name = "NAME")]
    pub(super) pickup: Vec<String>,
    #[command(flatten)]
    pub(super) flags: LevelFlags,
}
