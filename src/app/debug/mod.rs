//! Playing a level and seeing why it snags: the timeline, overlays, inset, physics settings and findings.

mod command;
mod paint;
mod pictures;

use std::path::Path;
use std::sync::Arc;

use egui::{Context, Painter, Ui};
use glam::DVec2;

pub use command::{Command, Menu};
pub use paint::colour32;
pub use pictures::{Pictures, paint_block, paint_blocks};

use super::view::View;
use crate::collision::Terrain;
use crate::draw::Overlays;
use crate::level::Level;

/// What the debugger needs the window to do.
#[derive(Debug)]
pub enum Request {
    /// Make this the level, as one undo step.
    Edit {
        label: String,
        level: Box<Level>,
    },
    /// Ask for a path, suggesting `name`, and write `text` there.
    Save {
        title: String,
        name: String,
        text: String,
    },
    /// Ask for a file to give to [`Debugger::open_replay`].
    OpenReplay,
    Notice(String),
    Error(String),
}

/// One document's debugger.
pub struct Debugger {
    pub overlays: Overlays,
}

pub fn is_replay(_path: &Path) -> bool {
    false
}

impl Debugger {
    pub fn new(_level: &Level, _terrain: &Arc<Terrain>) -> Self {
        Self { overlays: Overlays::default() }
    }
    pub fn update(&mut self, _ctx: &Context, _level: &Level, _terrain: &Arc<Terrain>, _revision: u64) {}
    pub fn is_playing(&self) -> bool {
        false
    }
    pub fn paint(&mut self, _painter: &Painter, _view: &View) {}
    pub fn canvas_controls(&mut self, _ui: &mut Ui, _view: &mut View) {}
    pub fn physics_panel(&mut self, _ui: &mut Ui) {}
    pub fn bottom_panel(&mut self, _ui: &mut Ui) {}
    pub fn dialogs(&mut self, _ctx: &Context) {}
    pub fn paint_jump(&mut self, _painter: &Painter, _view: &View, _hover: DVec2) {}
    pub fn minimap_marks(&self, _painter: &Painter, _view: &View) {}
    pub fn describe(&self, _world: DVec2, _view: &View) -> Option<String> {
        None
    }
    pub fn ask_preset(&mut self) {}
    pub fn open_replay(&mut self, _path: &Path) {}
    pub fn play_scenario(&mut self, _path: &Path) {}
    pub fn autoplay(&mut self) {}
    pub fn run(&mut self, _command: Command) {}
    pub fn is_on(&self, _command: Command) -> Option<bool> {
        None
    }
    pub fn take_requests(&mut self) -> Vec<Request> {
        Vec::new()
    }
}
