//! The whole window with no display, a frame for each step of play.

use std::path::Path;
use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Key, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::{DVec2, IVec2, UVec2};
use snagless::app::App;
use snagless::app::command::Command;
use snagless::app::state::{Document, FileRequest, Preferences, Request, State, ViewRequest};
use snagless::app::view::View;
use snagless::geometry::Rect;
use snagless::level::{Block, Content, Level, start};
use snagless::referee::Kind;
use snagless::sim::Recording;
use snagless::sim::live::session::Session;

pub struct Window {
    pub harness: Harness<'static, App>,
    pub folder: tempfile::TempDir,
}

impl Window {
    pub fn blank() -> Self {
        Self::starting(Preferences::default(), tempfile::tempdir().unwrap(), |_| ())
    }

    /// `start` runs before the first frame.
    pub fn starting(preferences: Preferences, folder: tempfile::TempDir, start: fn(&mut App)) -> Self {
        let create = |cc: &mut eframe::CreationContext| {
            let mut app = App::new(&cc.egui_ctx, preferences, folder.path());
            start(&mut app);
            app
        };
        let builder = Harness::builder().with_size([1280.0, 900.0]).with_step_dt(1.0 / 60.0);
        Self { harness: builder.build_eframe(create), folder }
    }

    pub fn of(level: Level) -> Self {
        let mut window = Self::blank();
        window.request(FileRequest::Create { level: Box::new(level), game_file: None });
        window
    }

    pub fn request(&mut self, request: impl Into<Request>) {
        self.harness.state_mut().request(request);
        self.settle();
    }

    pub fn resize(&mut self, size: [f32; 2]) {
        self.harness.set_size(size.into());
        self.harness.run_steps(5);
    }

    pub fn look(&mut self, centre: DVec2, zoom: f64) {
        self.request(ViewRequest::Look(View { centre, zoom, ..self.document().camera.view }));
    }

    /// How long the window would now sleep.
    pub fn sleep(&mut self) -> Duration {
        self.harness.run_steps(30);
        self.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay
    }

    /// Every text that was painted, with where it is and the part of the screen that it was cut to.
    pub fn painted(&self) -> Vec<(String, egui::Rect, egui::Rect)> {
        let shapes = self.harness.output().shapes.iter();
        let texts = shapes.filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => {
                Some((text.galley.text().into(), text.visual_bounding_rect(), clipped.clip_rect))
            }
            _ => None,
        });
        texts.collect()
    }

    pub fn paints(&self, text: &str) -> bool {
        self.painted().iter().any(|(painted, ..)| painted.contains(text))
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.run_steps(2);
        self.harness.drag_at(from);
        for share in [0.0, 0.5, 1.0] {
            self.harness.hover_at(from.lerp(to, share));
            self.harness.run_steps(2);
        }
        self.harness.drop_at(to);
        self.harness.run_steps(3);
    }

    pub fn tour() -> Self {
        let mut window = Self::blank();
        window.harness.state_mut().request(Command::Sample(0));
        window.settle();
        window
    }

    /// A level of painted collision, with the player at `x` and standing on the last row.
    pub fn with_rows(rows: &[&str], x: f64) -> Self {
        let mut level = Level::new("Test", UVec2::splat(16), IVec2::new(rows[0].len() as i32, rows.len() as i32));
        let Content::Collision(grid) = &mut level.layers[1].content else { unreachable!() };
        for (y, row) in (0..).zip(rows) {
            grid.set_row(IVec2::new(0, y), &row.chars().filter_map(Block::from_symbol).collect::<Vec<_>>());
        }
        start::add_player(&mut level, Rect { x, y: 16.0 * rows.len() as f64 - 30.0, w: 12.0, h: 14.0 });
        level.guessed_start = false;
        level.physics.feel.acceleration_time = 0.0;
        Self::of(level)
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.harness.state_mut().request(FileRequest::OpenDropped(path.to_owned()));
        self.settle();
    }

    pub fn state(&self) -> &State {
        self.harness.state().state()
    }

    pub fn document(&self) -> &Document {
        self.state().document()
    }

    pub fn session(&self) -> &Session {
        &self.document().play.session
    }

    pub fn recording(&self) -> &Recording {
        &self.session().recording
    }

    pub fn level(&self) -> &Level {
        self.document().level()
    }

    /// Runs frames until the background work is done and the recorded input has been played.
    pub fn settle(&mut self) {
        let began = Instant::now();
        let mut quiet = 0;
        while quiet < 3 {
            assert!(began.elapsed() < Duration::from_secs(200), "the window never settled");
            self.harness.step();
            let recording = self.recording();
            let busy =
                self.state().is_busy() || self.state().is_checking() || recording.steps() < recording.inputs().len();
            quiet = if busy { 0 } else { quiet + 1 };
            std::thread::sleep(Duration::from_millis(if busy { 15 } else { 0 }));
        }
    }

    pub fn click(&mut self, label: &str) {
        self.harness.get_all_by_label_contains(label).last().unwrap().click();
        self.harness.run_steps(3);
    }

    pub fn click_exactly(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.harness.run_steps(3);
    }

    pub fn type_into(&mut self, label: &str, text: &str) {
        self.harness.get_by_label(label).focus();
        self.harness.run_steps(2);
        self.harness.get_by_label(label).type_text(text);
        self.harness.run_steps(2);
    }

    /// Types into the number field that is level with a label.
    pub fn set_number(&mut self, label: &str, text: &str) {
        let level = self.harness.get_by_role_and_label(Role::Label, label).rect().center().y;
        self.harness
            .get_all_by_role(Role::SpinButton)
            .rfind(|field| field.rect().y_range().contains(level))
            .unwrap()
            .click();
        self.harness.run_steps(3);
        self.harness.event(egui::Event::Text(text.into()));
        self.harness.run_steps(2);
        self.press(Key::Enter);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.harness.run_steps(2);
    }

    pub fn hold(&mut self, key: Key, frames: usize) {
        self.harness.key_down(key);
        self.harness.run_steps(frames);
        self.harness.key_up(key);
        self.harness.step();
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        self.harness.run_steps(2);
        self.harness.drag_at(at);
        self.harness.step();
        self.harness.drop_at(at);
        self.harness.run_steps(3);
    }

    pub fn click_world(&mut self, world: DVec2) {
        self.click_at(self.document().camera.view.to_screen(world));
    }

    /// Plays on until a replay stops by itself.
    pub fn watch(&mut self) {
        for _ in 0..600 {
            if !self.session().is_playing() {
                return self.harness.run_steps(2);
            }
            self.harness.step();
        }
        panic!("the replay never stopped");
    }

    /// The kinds of fault in live play.
    pub fn faults(&self) -> Vec<Kind> {
        let groups = self.recording().tracks().iter().flat_map(|track| &track.faults);
        groups.map(|group| group.kind).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    pub fn findings(&self) -> usize {
        self.document().check.findings().unwrap().count()
    }
}
