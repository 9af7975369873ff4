#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<super::Outcome> {
    anyhow::bail!("adapter is not built yet")
}
