//! The window.

pub mod debug;
pub mod theme;
pub mod view;
pub mod widgets;

/// Opens the editor.
pub fn run(_launch: crate::cli::Launch) -> anyhow::Result<()> {
    anyhow::bail!("the editor is not built yet")
}
