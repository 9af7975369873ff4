//! The whole window with no display, and what its thread spends.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use egui::{Context, Event, Pos2, RawInput, vec2};
use snagless::app::App;
use snagless::app::state::{FileRequest, Preferences};
use snagless::draw::Overlay;
use snagless::level::Level;

use crate::support::scratch;

/// At 1920x1080 with every overlay on, as far as the triangles that would go to the graphics card.
pub struct Window {
    ctx: Context,
    pub app: App,
    wants_repaint: bool,
    opened: Instant,
}

impl Window {
    pub fn empty() -> Self {
        let ctx = Context::default();
        let data = scratch("data");
        // An earlier run's recovery copies would be offered in a dialog.
        _ = std::fs::remove_dir_all(&data);
        let preferences = Preferences { overlays: Overlay::ALL.iter().copied().collect(), ..Preferences::default() };
        let mut window =
            Self { app: App::new(&ctx, preferences, &data), ctx, wants_repaint: true, opened: Instant::now() };
        window.settle();
        window
    }

    pub fn on(level: Level) -> Self {
        let mut window = Self::empty();
        window.app.request(FileRequest::Create { level: Box::new(level), game_file: None });
        window.settle();
        window
    }

    /// Until files and the check are done and the window is idle. Returns the dearest frame.
    pub fn settle(&mut self) -> f64 {
        let mut dearest = (0..30).map(|_| self.frame(Vec::new())).fold(0.0, f64::max);
        while self.wants_repaint || self.app.state().is_busy() {
            std::thread::sleep(Duration::from_millis(16));
            dearest = dearest.max(self.frame(Vec::new()));
        }
        dearest
    }

    /// Milliseconds of CPU.
    pub fn frame(&mut self, events: Vec<Event>) -> f64 {
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let started = ThreadTime::now();
        let mut output = self.ctx.run_ui(
            RawInput { screen_rect, events, time: Some(self.opened.elapsed().as_secs_f64()), ..RawInput::default() },
            |ui| self.app.show(ui),
        );
        output.textures_delta.clear();
        self.wants_repaint = output.viewport_output.values().any(|viewport| viewport.repaint_delay.as_secs() < 3600);
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        started.elapsed().as_secs_f64() * 1e3
    }
}
