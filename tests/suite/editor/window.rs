//! The whole interface, driven by mouse and keys.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use snagless::app::App;
use snagless::app::state::{Document, Preferences};
use snagless::level::Level;

use super::desk::at;

pub const CTRL: Modifiers = Modifiers::COMMAND;

pub struct Window {
    pub ui: Harness<'static, App>,
    folder: PathBuf,
}

impl Window {
    /// On an empty level. Its data folder is `data` inside `folder`, and its dialogs start in `folder`.
    pub fn new(folder: &Path) -> Self {
        let preferences = Preferences { recent: vec![folder.join("recent.ron")], ..Preferences::default() };
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0);
        let ui = builder.build_eframe(|cc| App::new(&cc.egui_ctx, preferences, &folder.join("data")));
        let mut window = Self { ui, folder: folder.to_owned() };
        window.settle();
        window
    }

    pub fn document(&self) -> &Document {
        self.ui.state().state().document()
    }

    pub fn level(&self) -> &Level {
        self.document().level()
    }

    /// Runs frames until something is so.
    #[track_caller]
    pub fn wait(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        let started = Instant::now();
        while !is_so(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
            std::thread::sleep(Duration::from_millis(5));
            self.ui.step();
        }
        self
    }

    /// Lets layout and files finish.
    pub fn settle(&mut self) -> &mut Self {
        self.ui.run_steps(2);
        self.wait("the files are done", |window| !window.ui.state().state().is_busy()).ui.run_steps(3);
        self.ui.check_accessibility();
        self
    }

    pub fn shows(&self, text: &str) -> bool {
        self.ui.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        self.ui.get_all_by_label(label).last().unwrap().click();
        self.settle()
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::NONE, key)
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.ui.key_press_modifiers(modifiers, key);
        self.settle()
    }

    /// Types, and presses Enter.
    pub fn enter(&mut self, text: &str) -> &mut Self {
        self.ui.event(Event::Text(text.to_owned()));
        self.settle().key(Key::Enter)
    }

    /// Runs a command from the palette.
    pub fn command(&mut self, name: &str) -> &mut Self {
        self.chord(CTRL | Modifiers::SHIFT, Key::P).enter(name)
    }

    pub fn open(&mut self, name: &str) -> &mut Self {
        let path = self.folder.join(name);
        self.chord(CTRL, Key::O).chord(CTRL, Key::A).enter(path.to_str().unwrap())
    }

    pub fn save_as(&mut self, name: &str) -> &mut Self {
        self.chord(CTRL | Modifiers::SHIFT, Key::S).enter(name)
    }

    pub fn place_of(&self, [x, y]: [i32; 2]) -> Pos2 {
        self.document().camera.view.to_screen(at(x, y).world)
    }

    pub fn drag_with(&mut self, button: PointerButton, from: Pos2, to: Pos2) -> &mut Self {
        for (pos, pressed) in [(from, true), (to, false)] {
            self.ui.event(Event::PointerMoved(pos));
            self.ui.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.settle()
    }

    /// From one cell to another.
    pub fn drag(&mut self, from: [i32; 2], to: [i32; 2]) -> &mut Self {
        self.drag_with(PointerButton::Primary, self.place_of(from), self.place_of(to))
    }

    pub fn row(&self, y: usize) -> String {
        super::desk::rows(self.level())[y].trim_end_matches('.').to_owned()
    }
}

#[test]
fn the_tab_in_front_is_in_view_however_many_are_open() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    for _ in 0..14 {
        window.chord(CTRL, Key::N).key(Key::Enter).drag([2, 2], [3, 2]);
    }
    window.ui.run_steps(60);
    assert!(window.ui.state().state().documents().len() >= 14);
    let last = window.ui.get_all_by_label_contains("Close ").map(|it| it.rect().right()).fold(0.0, f32::max);
    assert!(last <= window.ui.get_by_label_contains("Undo").rect().left(), "{last}");
}

#[test]
fn a_file_that_was_copied_in_a_file_manager_opens_when_pasted() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my floor.csv");
    std::fs::write(&path, "0,0\n1,1\n").unwrap();
    let plain = path.display().to_string();
    for text in [format!("\"{plain}\""), format!("file://{}\r\n", plain.replace(' ', "%20"))] {
        let mut window = Window::new(folder.path());
        window.ui.event(egui::Event::Paste("Part of Untitled".into()));
        assert!(window.settle().level().link.is_none() && window.ui.state().state().dialogs.is_empty());
        window.ui.event(egui::Event::Paste(text));
        assert_eq!(window.settle().document().title(), "my floor");
    }
}
