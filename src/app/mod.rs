//! The window. [`state`] holds everything; `panels`, `canvas`, `dialogs` and `keys` read it and queue requests; `apply`
//! carries those out. [`App`] takes them in turn.

mod apply;
mod canvas;
pub mod command;
mod dialogs;
mod keys;
mod paint;
pub mod panels;
mod pictures;
mod samples;
pub mod state;
pub mod theme;
pub mod view;
pub mod widgets;
mod window;

use anyhow::Context as _;
pub use samples::SAMPLES;
pub use window::App;

use self::state::FileRequest;
use self::window::NAME;

/// Opens the editor, and returns when it is closed.
pub fn run(launch: crate::cli::Launch) -> anyhow::Result<()> {
    if let Some(path) = &launch.path {
        std::fs::metadata(path).with_context(|| format!("cannot open {}", path.display()))?;
    }
    let viewport = egui::ViewportBuilder::default()
        .with_title(NAME)
        .with_app_id("snagless")
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))?)
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([900.0, 540.0])
        .with_drag_and_drop(true);
    let create = |cc: &eframe::CreationContext<'_>| {
        let preferences = cc.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
        let data = eframe::storage_dir("snagless").unwrap_or_else(std::env::temp_dir);
        let mut app = App::new(&cc.egui_ctx, preferences.unwrap_or_default(), &data);
        match launch.path {
            Some(path) => app.request(FileRequest::Open(path, Box::new(launch.flags))),
            None => app.reopen(),
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    let options = eframe::NativeOptions {
        viewport,
        // The system menu's Cmd+Q would end the program without asking. With no such menu, the key is our own Quit.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    eframe::run_native(NAME, options, Box::new(create))
        .map_err(|error| anyhow::anyhow!("cannot open a window: {error}\nThe subcommands need none; see --help."))
}
