//! Playing a level and seeing why it snags: the timeline, overlays, inset, physics settings and findings.

mod bottom;
mod canvas;
mod checker;
mod command;
mod compare;
mod finding;
mod findings;
mod inset;
mod keys;
mod parts;
mod physics;
mod presets;
mod recorded;
mod replays;
mod session;
mod task;
mod timeline;
mod toggles;

use std::sync::Arc;

use egui::Context;

pub use command::{Command, Menu};
pub use replays::is_replay;

use self::bottom::Tab;
use self::checker::Checker;
use self::compare::Compare;
use self::finding::Selected;
use self::keys::Keys;
use self::recorded::Recorded;
use self::session::Session;
use super::view::View;
use crate::collision::Terrain;
use crate::draw::{Findings, Images, Overlay, Overlays, SurfaceOverlay};
use crate::geometry::Rect;
use crate::level::Level;
use crate::referee::{Cause, Kind};
use crate::sim::{Jumps, Recording, Scene};
use crate::solver::Solver;

/// Seconds of the tour that have already been played when it opens.
const TOUR_SECONDS: f64 = 6.0;
/// Seconds. A longer frame, as after the window was idle or hidden, counts as this long.
const LONGEST_FRAME: f32 = 0.1;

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
    /// Bring the physics panel to the front.
    ShowPhysics,
    Notice(String),
    Error(String),
}

/// One document's debugger.
pub struct Debugger {
    pub overlays: Overlays,
    level: Level,
    terrain: Arc<Terrain>,
    revision: Option<u64>,
    session: Session,
    keys: Keys,
    requests: Vec<Request>,
    tab: Tab,
    checker: Checker,
    selected: Option<Selected>,
    open_group: Option<(Kind, Option<Cause>)>,
    engine_text: String,
    recorded: Option<Recorded>,
    compare: Compare,
    asking_preset: bool,
    legend_open: bool,
    /// What the view is to show next.
    go_to: Option<Rect>,
    /// The view before it was last sent somewhere, and after.
    excursion: Option<[View; 2]>,
    /// Whether the last frame had the inset or a replay up. When both have gone, the view comes back.
    was_examining: bool,
    zoom_to_player: bool,
    images: Images,
    surface: SurfaceOverlay,
    jumps: Option<Jumps>,
}

fn scene_of(level: &Level, terrain: &Terrain) -> Scene {
    Scene { terrain: terrain.clone(), physics: level.physics, sprites: level.sprites() }
}

impl Debugger {
    pub fn new(level: &Level, terrain: &Arc<Terrain>) -> Self {
        Self {
            overlays: Overlays::default(),
            level: level.clone(),
            terrain: terrain.clone(),
            revision: None,
            session: Session::new(scene_of(level, terrain)),
            keys: Keys::default(),
            requests: Vec::new(),
            tab: Tab::Faults,
            checker: Checker::default(),
            selected: None,
            open_group: None,
            engine_text: String::new(),
            recorded: None,
            compare: Compare::default(),
            asking_preset: false,
            legend_open: false,
            go_to: None,
            excursion: None,
            was_examining: false,
            zoom_to_player: false,
            images: Images::default(),
            surface: SurfaceOverlay::default(),
            jumps: None,
        }
    }

    /// Call it first in each frame. `revision` must change whenever the level or the terrain does.
    pub fn update(&mut self, ctx: &Context, level: &Level, terrain: &Arc<Terrain>, revision: u64) {
        if self.revision.replace(revision) != Some(revision) {
            self.take_up(level, terrain);
        }
        self.keys.read(ctx, self.is_playing());
        let seconds = ctx.input(|input| input.stable_dt).min(LONGEST_FRAME);
        let playing = self.session.advance(seconds.into(), || self.keys.take());
        if playing | (self.is_comparing() && self.compare.advance(&self.session)) {
            ctx.request_repaint();
        }
        self.tend_recorded(ctx);
        if self.wants_check() {
            let is_new_report = self.checker.tend(ctx, level, terrain);
            self.tend_selected(ctx, is_new_report);
        }
    }

    /// Not before the game's physics is known, or it would show faults that the game cannot have.
    fn wants_check(&self) -> bool {
        !self.asking_preset && (self.overlays.has(Overlay::Findings) || self.tab == Tab::Findings)
    }

    fn take_up(&mut self, level: &Level, terrain: &Arc<Terrain>) {
        let (scene, known) = (scene_of(level, terrain), self.session.scene());
        let moves_bodies =
            !Arc::ptr_eq(terrain, &self.terrain) || scene.physics != known.physics || scene.sprites != known.sprites;
        let solver_changed = scene.physics.to_string() != known.physics.to_string();
        let same_settings =
            level.player_physics() == self.level.player_physics() && terrain.cells() == self.terrain.cells();
        if moves_bodies || level.guessed_start != self.level.guessed_start {
            self.checker.edited(same_settings);
            self.selected.take_if(|_| !same_settings);
        } else if level.accepted != self.level.accepted {
            self.checker.relist();
        }
        (self.level, self.terrain) = (level.clone(), terrain.clone());
        if moves_bodies {
            self.session.change(scene);
            self.replay_again(solver_changed);
            self.recorded.iter_mut().for_each(|recorded| recorded.stale = true);
            self.jumps = None;
        }
    }

    pub fn is_playing(&self) -> bool {
        self.session.is_playing()
    }

    /// Whether the check, or the study of a finding or a log, has yet to finish.
    pub fn is_checking(&self) -> bool {
        (self.wants_check() && (self.checker.is_busy() || self.selected.as_ref().is_some_and(Selected::is_busy)))
            || self.recorded.as_ref().is_some_and(Recorded::is_busy)
    }

    /// Of the latest check.
    pub fn findings(&self) -> Option<&Findings> {
        self.checker.checked().map(|checked| &checked.findings)
    }

    /// Live play so far.
    pub fn recording(&self) -> &Recording {
        &self.session.recording
    }

    /// The frame that is shown. Step `n` leads to frame `n + 1`.
    pub fn frame(&self) -> usize {
        self.session.frame()
    }

    /// Plays the first seconds at once, so that the level opens with its faults showing and the window stays idle.
    pub fn autoplay(&mut self) {
        self.session.pre_roll(TOUR_SECONDS);
    }

    pub fn run(&mut self, command: Command) {
        let (subject, frame) = (self.session.subject, self.session.frame());
        match command {
            Command::Play if self.is_playing() => self.session.pause(),
            Command::Play => {
                self.session.play();
                self.zoom_to_player = true;
                if self.tab == Tab::Findings && self.session.shown().is_none() {
                    self.tab = Tab::Faults;
                }
            }
            Command::StepBack if frame < 2 => self.session.seek(0),
            Command::StepBack => self.session.inspect(subject, frame - 2),
            Command::StepForward => {
                self.session.step(self.keys.take());
                self.session.inspect(subject, frame);
            }
            Command::Rewind => self.session.seek(0),
            Command::Restart => {
                self.back_to_live();
                self.session.restart();
            }
            Command::SlowMotion => self.session.slow ^= true,
            Command::NextFault => match self.session.next_fault() {
                Some((sprite, step)) => self.go_to_step(sprite, step),
                None => self.requests.push(Request::Notice("There are no faults on the timeline.".into())),
            },
            Command::UseSwept => {
                self.session.pause();
                self.edit(command.label().into(), self.swept());
            }
            Command::Compare => {
                self.back_to_live();
                self.tab = if self.tab == Tab::Compare { Tab::Faults } else { Tab::Compare };
            }
            Command::OpenReplay => self.requests.push(Request::OpenReplay),
            Command::Toggle(overlay) => self.overlays.toggle(overlay),
        }
    }

    /// `None` for a command that is not a switch.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            Command::Toggle(overlay) => Some(self.overlays.has(overlay)),
            Command::SlowMotion => Some(self.session.slow),
            Command::Compare => Some(self.is_comparing()),
            _ => None,
        }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn edit(&mut self, label: String, level: Level) {
        self.requests.push(Request::Edit { label, level: Box::new(level) });
    }

    fn go_to_step(&mut self, sprite: usize, step: usize) {
        self.session.inspect(sprite, step);
        self.go_to = self.inspected().map(|moment| moment.bounds().grown(self.level.tile().max_element()));
    }

    fn is_all_swept(&self) -> bool {
        let swept = |solver: Solver| solver == Solver::Swept;
        swept(self.level.physics.solver)
            && self.session.scene().sprites.iter().all(|placed| placed.sprite.solver.is_none_or(swept))
    }

    /// The level with the exact solver for everything.
    fn swept(&self) -> Level {
        let mut level = self.level.clone();
        level.physics.solver = Solver::Swept;
        for placed in self.session.scene().sprites.iter().filter(|placed| placed.sprite.solver.is_some()) {
            if let Some(sprite) = level.object_mut(placed.id).and_then(|object| object.sprite.as_mut()) {
                sprite.solver = None;
            }
        }
        level
    }

    fn is_comparing(&self) -> bool {
        self.tab == Tab::Compare && self.session.shown().is_none()
    }

    pub fn dialogs(&mut self, ctx: &Context) {
        if !self.requests.is_empty() {
            ctx.request_repaint();
        }
        if self.asking_preset {
            self.preset_question(ctx);
        }
    }
}
