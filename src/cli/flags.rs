#[derive(clap::Args)]
pub struct LevelFlags {}
