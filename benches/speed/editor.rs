//! What the window's thread spends on a frame, a stroke and an undo, on a small cave and a huge one.

use std::time::Duration;

use cpu_time::ThreadTime;
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, vec2};
use glam::DVec2;
use snagless::app::{App, Document, Preferences};
use snagless::draw::Overlay;
use snagless::format;
use snagless::level::edit::{Editor, layers};
use snagless::level::{Content, Grid};

use crate::support::{cave, scratch};

const ROUNDS: usize = 101;

/// The whole window at 1920x1080, as far as the triangles that would go to the graphics card.
struct Window {
    ctx: Context,
    app: App,
    wants_repaint: bool,
}

impl Window {
    fn on_cave(size: u32) -> Self {
        let ctx = Context::default();
        let preferences = Preferences { overlays: Overlay::ALL.iter().copied().collect(), ..Preferences::default() };
        let mut app = App::new(&ctx, preferences, &scratch(&format!("editor-{}", fastrand::u64(..))));
        let mut level = format::open(&cave(size), &Default::default()).expect("the cave opens").level;
        layers::add(&mut level, "Painted", Content::Collision(Grid::default()), None);
        app.add(Document::new(Editor::new(level)));
        let mut window = Self { ctx, app, wants_repaint: true };
        window.settle();
        window
    }

    /// Until the check has finished, so that its findings are part of every frame.
    fn settle(&mut self) {
        for _ in 0..30 {
            self.frame(Vec::new());
        }
        while self.wants_repaint {
            std::thread::sleep(Duration::from_millis(100));
            self.frame(Vec::new());
        }
    }

    /// Milliseconds of CPU.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let started = ThreadTime::now();
        let mut output =
            self.ctx.run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| self.app.show(ui));
        output.textures_delta.clear();
        self.wants_repaint = output.viewport_output.values().any(|viewport| viewport.repaint_delay.as_secs() < 3600);
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        started.elapsed().as_secs_f64() * 1e3
    }

    /// The frames of a stroke across eight cells.
    fn stroke(&mut self) -> f64 {
        let view = self.app.document().view;
        let at = |cell: u8| view.to_screen(view.centre + DVec2::new(16.0 * f64::from(cell), 0.0));
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let button = |cell, pressed| Event::PointerButton { pos: at(cell), button, pressed, modifiers };
        self.frame(vec![Event::PointerMoved(at(0))]);
        let events = [button(0, true)].into_iter().chain((1..8).map(|cell| Event::PointerMoved(at(cell))));
        events.chain([button(7, false)]).map(|event| self.frame(vec![event])).sum()
    }

    fn undo(&mut self) -> f64 {
        let (key, modifiers) = (Key::Z, Modifiers::COMMAND);
        self.frame(
            [true, false]
                .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
                .into(),
        )
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn measure(size: u32) -> [f64; 4] {
    let mut window = Window::on_cave(size);
    let frames = |window: &mut Window| median((0..ROUNDS).map(|_| window.frame(Vec::new())).collect());
    let zoomed_out = frames(&mut window);
    // At this zoom the small cave fills the canvas, so both show as many cells.
    let view = &mut window.app.document_mut().view;
    (view.centre, view.zoom) = (DVec2::splat(512.0), 2.0);
    window.settle();
    let frame = frames(&mut window);
    let (strokes, undos) = (0..ROUNDS).map(|_| (window.stroke(), window.undo())).unzip();
    assert_eq!(window.app.document().editor.position(), (0, 1), "each stroke painted, and was undone");
    [frame, median(strokes), median(undos), zoomed_out]
}

pub fn run() {
    let huge = if cfg!(debug_assertions) { 1024 } else { 4096 };
    let (small, large) = (measure(64), measure(huge));
    println!("Median CPU of the window's thread at 1920x1080, with every overlay on");
    let names = ["a frame at 200%", "a stroke of nine frames", "an undo and its frame", "a frame fully zoomed out"];
    for (name, (small, large)) in names.into_iter().zip(small.into_iter().zip(large)) {
        println!("{name:26} 64x64 {small:6.2} ms, {huge}x{huge} {large:6.2} ms: {:.2} times", large / small);
    }
}
