//! The window.

pub mod debug;

/// Opens the editor.
pub fn run(_launch: crate::cli::Launch) -> anyhow::Result<()> {
    anyhow::bail!("the editor is not built yet")
}
