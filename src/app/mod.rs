//! The window.

mod actions;
mod canvas;
pub mod command;
pub mod debug;
mod dialogs;
mod document;
mod files;
mod paint;
mod panels;
mod pictures;
mod preferences;
pub mod theme;
pub mod tools;
pub mod view;
pub mod widgets;
mod window;

use anyhow::Context as _;
pub use document::{Document, new_level};
pub use files::SAMPLES;
pub use preferences::Preferences;
pub use window::App;

const NAME: &str = "Snagless";

/// Opens the editor, and returns when it is closed.
pub fn run(launch: crate::cli::Launch) -> anyhow::Result<()> {
    if let Some(path) = &launch.path {
        std::fs::metadata(path).with_context(|| format!("cannot open {}", path.display()))?;
    }
    let viewport = egui::ViewportBuilder::default()
        .with_title(NAME)
        .with_app_id("snagless")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([900.0, 540.0])
        .with_drag_and_drop(true);
    let create = |cc: &eframe::CreationContext<'_>| {
        let preferences = cc.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
        let data = eframe::storage_dir("snagless").unwrap_or_else(std::env::temp_dir);
        let mut app = App::new(&cc.egui_ctx, preferences.unwrap_or_default(), &data);
        match launch.path {
            Some(path) => app.open_with(&path, launch.flags),
            None => app.run(command::Command::Sample(0)),
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native(NAME, eframe::NativeOptions { viewport, ..Default::default() }, Box::new(create))
        .map_err(|error| anyhow::anyhow!("cannot open a window: {error}\nThe subcommands need none; see --help."))
}

/// A window as tall as the screen has its status bar pushed off it by the title bar.
fn fit_small_screen(ctx: &egui::Context) {
    let screen = ctx.input(|input| input.viewport().monitor_size);
    if screen.is_some_and(|screen| screen.y < ctx.content_rect().height() + 64.0) {
        ctx.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
    }
}

impl eframe::App for App {
    /// Also called while the window is hidden, when saves must still finish and recovery copies still be written.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.tend_files();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if ui.ctx().cumulative_frame_nr() == 0 {
            fit_small_screen(ui.ctx());
        }
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.preferences);
    }
}
