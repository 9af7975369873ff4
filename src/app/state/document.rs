//! One open level: a tab.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use glam::DVec2;

use super::camera::{Camera, Sight};
use super::check::Check;
use super::file::{Agreed, FileState};
use super::play::Play;
use super::reach::Reaching;
use super::world::OpenWorld;
use crate::app::pictures::Pictures;
use crate::collision::Terrain;
use crate::draw::flaw::FlawPictures;
use crate::draw::{Overlay, Overlays};
use crate::format::Opened;
use crate::format::project::Shared;
use crate::geometry::Rect;
use crate::level::edit::{Editor, layers, tilesets};
use crate::level::guess::Doubt;
use crate::level::rule::SolidRule;
use crate::level::tools::{Pointer, Tools};
use crate::level::{Accepted, Atlas, Content, Grid, LayerId, Level};
use crate::reach::Course;
use crate::sim::live::session::Shown;
use crate::sim::{Run, Scene};
use crate::solver::Solver;
use crate::solver::SpawnError;

pub const UNTITLED: &str = "Untitled";

/// Steps before a fault that the view takes in.
const APPROACH: usize = 4;

/// Cells in the largest level that is searched while the Reach list is not open.
const MOST_SEARCHED_UNASKED: u64 = 100_000;

/// Names a document for as long as it is open, whichever tab it is in.
pub type DocumentId = u64;

/// The list under the timeline. Findings and ghosts are worked out only while something shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BottomTab {
    Faults,
    Findings,
    Reach,
    Compare,
}

/// The level as play and the check last took it up.
struct Followed {
    revision: u64,
    level: Level,
    /// Holding it makes the editor's next change go to a new one, so the address tells of a change.
    terrain: Arc<Terrain>,
}

impl Followed {
    fn of(editor: &Editor) -> Self {
        Self { revision: editor.revision(), level: editor.level().clone(), terrain: editor.terrain().clone() }
    }
}

fn scene_of(editor: &Editor, world: Option<&OpenWorld>) -> Scene {
    let level = editor.level();
    let joined = world.and_then(|world| world.joined.as_ref().ok());
    Scene {
        terrain: joined.map_or(&**editor.terrain(), |joined| &joined.terrain).clone(),
        physics: level.physics,
        sprites: crate::level::roles::sprites(level),
    }
}

fn accepted_in<'a>(level: &'a Level, world: Option<&'a OpenWorld>) -> &'a [Accepted] {
    &world.and_then(|world| world.joined.as_ref().ok()).map_or(level, |joined| &joined.level).accepted
}

/// A level that has been read and baked, on any thread, and is ready to become a tab.
pub struct Loaded {
    editor: Editor,
    pub file: FileState,
    pictures: Pictures,
    notices: Vec<String>,
    doubts: Vec<Doubt>,
}

impl Loaded {
    pub fn new(opened: Opened, path: Option<&Path>) -> Self {
        let notices = opened.remarks();
        let mut level = opened.level;
        if opened.imported {
            layers::ensure(&mut level, "Painted collision", Content::Collision(Grid::default()));
        }
        let file = FileState {
            path: path.filter(|_| !opened.imported).map(Path::to_owned),
            as_read: level.link.is_some().then(|| level.clone()),
            dropped: opened.dropped,
            read: opened.files,
            missing: opened.missing,
            ..FileState::default()
        };
        file.path
            .iter()
            .chain(&level.shared)
            .chain(level.project.as_ref().map(|it| &it.path))
            .for_each(|path| file.seen.note(path));
        let pictures = Pictures::loaded_for(&level);
        Self { editor: Editor::new(level), file, pictures, notices, doubts: opened.doubts }
    }

    pub fn into_document(self) -> Document {
        let Self { editor, file, pictures, notices, doubts } = self;
        let doubts = (editor.level().solid.clone(), doubts);
        let mut document = Document { file, pictures, notices, doubts, ..Document::new(editor) };
        document.agree_with_project(None);
        document
    }
}

pub struct Document {
    pub id: DocumentId,
    pub editor: Editor,
    pub tools: Tools,
    pub camera: Camera,
    pub play: Play,
    pub check: Check,
    pub reach: Reaching,
    pub world: Option<OpenWorld>,
    /// Whether its world is to be looked for, or read again.
    pub is_world_due: bool,
    pub file: FileState,
    /// What was guessed, or went wrong, on opening it. It is shown above the canvas until dismissed.
    pub notices: Vec<String>,
    /// A solid rule, and where it may be wrong for this level.
    pub doubts: (SolidRule, Vec<Doubt>),
    pub bottom_tab: BottomTab,
    /// The layer whose name is being typed.
    pub renaming: Option<LayerId>,
    /// While it is over the canvas.
    pub pointer: Option<Pointer>,
    pub pictures: Pictures,
    followed: Followed,
}

impl Document {
    pub fn new(editor: Editor) -> Self {
        Self {
            id: fastrand::u64(..),
            tools: Tools::new(editor.level()),
            camera: Camera::default(),
            play: Play::new(scene_of(&editor, None)),
            check: Check::default(),
            reach: Reaching::default(),
            world: None,
            is_world_due: true,
            file: FileState::default(),
            notices: Vec::new(),
            doubts: Default::default(),
            bottom_tab: BottomTab::Faults,
            renaming: None,
            pointer: None,
            pictures: Pictures::default(),
            followed: Followed::of(&editor),
            editor,
        }
    }

    pub fn level(&self) -> &Level {
        self.editor.level()
    }

    pub fn is_unsaved(&self) -> bool {
        self.file.saved != Some(self.editor.state())
    }

    pub fn mark_unsaved(&mut self) {
        self.file.saved = None;
        self.file.agreed.iter_mut().for_each(|agreed| agreed.saved_own = None);
    }

    /// Notes that the project's file has the level's shared settings. `saved_own` is for a level that is unsaved.
    pub fn agree_with_project(&mut self, saved_own: Option<Level>) {
        let saved_own = if self.is_unsaved() { saved_own } else { Some(Shared::own_part(self.level())) };
        self.file.agreed =
            Shared::of(self.level()).map(|shared| Agreed { state: self.editor.state(), shared, saved_own });
    }

    pub fn title(&self) -> String {
        let file = self.file.path.as_ref().and_then(|path| path.file_name());
        file.map_or_else(|| self.level().name.clone(), |name| name.to_string_lossy().into_owned())
    }

    pub fn is_comparing(&self) -> bool {
        self.bottom_tab == BottomTab::Compare
    }

    /// The selected finding as the inset shows it, if it is a flaw of the level and nothing else is being watched.
    pub fn inspected_flaw(&self) -> Option<FlawPictures<'_>> {
        let selected = self.check.selected.as_ref().filter(|_| !self.play.session.is_playing())?;
        FlawPictures::new(&selected.finding, self.editor.shown_terrain(), self.level().player_physics())
    }

    /// Makes this frame's moves of the view, on a canvas that is now at `screen`.
    pub fn place_canvas(&mut self, screen: egui::Rect) {
        let session = &self.play.session;
        // Whoever is steering must see the player, whichever sprite is compared.
        let is_steering_another = session.is_playing() && session.hero().is_some_and(|hero| hero != session.subject);
        let ghosts = if self.is_comparing() && !is_steering_another { session.ghosts.all() } else { &[] };
        let sight = Sight {
            has_inset: session.inspected.is_some(),
            is_examining: self.play.is_examining() || self.inspected_flaw().is_some(),
            is_comparing: self.is_comparing(),
            ghosts: ghosts.iter().map(|ghost| ghost.bounds(session.frame())).collect(),
        };
        self.camera.update(screen, &self.editor, &self.play, &sight);
    }

    /// Not before the game's physics is known, or it would show faults that the game cannot have.
    pub fn wants_check(&self, overlays: Overlays) -> bool {
        !self.check.awaits_preset && (overlays.has(Overlay::Findings) || self.bottom_tab == BottomTab::Findings)
    }

    /// Whether the level, or its world, says where the player starts.
    pub fn has_start(&self) -> bool {
        !self.level().guessed_start || self.world.as_ref().is_some_and(|it| it.start_elsewhere(DVec2::ONE).is_some())
    }

    /// In another editor's map, not from a start that is only our guess, unless the user asks.
    pub fn wants_reach(&self, overlays: Overlays) -> bool {
        let is_quick = self.terrain_in_play().cells().count() <= MOST_SEARCHED_UNASKED;
        let is_telling = self.level().link.is_none() || self.has_start();
        let is_shown = self.bottom_tab == BottomTab::Reach || (overlays.has(Overlay::Reach) && is_quick && is_telling);
        !self.check.awaits_preset && is_shown
    }

    /// That of its whole world, if it is a room of one.
    pub fn terrain_in_play(&self) -> &Terrain {
        &self.play.session.scene().terrain
    }

    /// Likewise.
    pub fn accepted_in_play(&self) -> &[Accepted] {
        accepted_in(self.level(), self.world.as_ref())
    }

    pub fn atlas(&self) -> Cow<'_, Atlas> {
        self.world
            .as_ref()
            .map_or_else(|| Cow::Owned(Atlas::of_level(self.level())), |world| Cow::Borrowed(&world.atlas))
    }

    pub fn set_world(&mut self, world: Option<OpenWorld>) {
        if world.is_some() || self.world.is_some() {
            self.world = world;
            self.play.change(scene_of(&self.editor, self.world.as_ref()));
            self.reach.edited();
        }
    }

    /// Keeps the search going, and has a ghost play what was asked for.
    pub fn tend_reach(&mut self, ctx: &egui::Context) -> Result<(), SpawnError> {
        let level = self.editor.level();
        let course = || {
            let terrain = self.play.session.scene().terrain.clone();
            let physics = level.player_physics();
            match self.world.as_ref().and_then(|world| world.start_elsewhere(physics.spec().size)) {
                Some(start) => Ok(Course { terrain, physics, start }),
                None => Course::of(level, terrain),
            }
        };
        let is_fresh = self.reach.searcher.tend(ctx, course, accepted_in(level, self.world.as_ref()));
        if let Some(searched) = self.reach.searched().filter(|_| is_fresh && self.has_start()) {
            self.check.checker.rank_by(searched.reach.clone());
        }
        if self.bottom_tab == BottomTab::Reach {
            self.reach.ask_why_unfinished();
        }
        let Some(answer) = self.reach.tend_inquiry(ctx).cloned() else { return Ok(()) };
        let title = if answer.miss.is_some() { "The closest attempt at" } else { "The way to" };
        let title = format!("{title} the {} at {}", answer.what, self.atlas().place(answer.at));
        let shown = self.played(title, answer.run)?;
        self.play.back_to_live();
        self.play.session.show_ghost(shown);
        ctx.request_repaint();
        Ok(())
    }

    /// Whether the level and every test sprite use the exact solver.
    pub fn is_all_swept(&self) -> bool {
        let swept = |solver: Solver| solver.is_exact;
        let sprites = &self.play.session.scene().sprites;
        swept(self.level().physics.solver) && sprites.iter().all(|placed| placed.sprite.solver.is_none_or(swept))
    }

    /// A sprite's own name if it has one, or else its role.
    pub fn name_of(&self, sprite: usize) -> String {
        let session = &self.play.session;
        let Some(placed) = session.scene().sprites.get(sprite).filter(|_| session.shown().is_none()) else {
            return "body".into();
        };
        let object = self.level().objects().map(|(.., object)| object).find(|object| object.id == placed.id);
        let name = object.map(|object| object.name.as_str()).filter(|name| !name.is_empty());
        name.unwrap_or(placed.sprite.role.name()).to_owned()
    }

    /// A run as it plays on this level.
    pub fn played(&self, title: String, run: Run) -> Result<Shown, SpawnError> {
        Shown::of_run(title, run, self.terrain_in_play(), &self.level().physics)
    }

    /// Puts a replay on the timeline and goes there. With a faulty step, it plays up to that in slow motion.
    pub fn show(&mut self, shown: Shown, stop_on: Option<usize>) {
        let frames = &shown.replay.track.frames;
        let body = shown.replay.physics.body;
        let around = |step: usize| &frames[step.saturating_sub(APPROACH)..frames.len().min(step + 2)];
        let seen = stop_on.map_or(&frames[..], around);
        self.camera.go_to(Rect::around(seen.iter().flat_map(|frame| [frame.position, frame.position + body])));
        self.play.session.show(shown, stop_on);
    }

    /// Tells play and the check of whatever has been edited since the last call.
    pub fn follow_edits(&mut self) {
        self.editor.catch_up();
        if self.followed.revision == self.editor.revision() {
            return;
        }
        if self.editor.is_baking() {
            // What they have found must not pass for current meanwhile.
            self.check.checker.edited();
            return self.reach.edited();
        }
        let before = std::mem::replace(&mut self.followed, Followed::of(&self.editor));
        let Followed { level, terrain, .. } = &self.followed;
        self.world.iter_mut().for_each(|world| world.follow(&self.editor));
        let scene = scene_of(&self.editor, self.world.as_ref());
        let known = self.play.session.scene();
        let moves_bodies =
            !Arc::ptr_eq(terrain, &before.terrain) || scene.physics != known.physics || scene.sprites != known.sprites;
        if moves_bodies || level.guessed_start != before.level.guessed_start {
            if level.player_physics() == before.level.player_physics() && terrain.cells() == before.terrain.cells() {
                self.check.checker.edited();
            } else {
                self.check.start_afresh();
            }
        } else if level.accepted != before.level.accepted {
            self.check.checker.relist();
        }
        if moves_bodies || level.guessed_start != before.level.guessed_start || level.accepted != before.level.accepted
        {
            self.reach.edited();
        }
        if moves_bodies {
            self.play.change(scene);
        }
    }

    /// Takes in a change that came from the disk. It can be undone, and does not make a saved level unsaved.
    pub fn follow_disk(&mut self, change: impl FnOnce(&mut Editor)) {
        let was_saved = !self.is_unsaved();
        self.editor.finish();
        change(&mut self.editor);
        self.editor.finish();
        self.tools.forget_missing(self.editor.level());
        if was_saved {
            self.file.saved = Some(self.editor.state());
        }
    }

    pub fn reload_image(&mut self, path: &Path) {
        self.pictures.reload(path);
        let Some(size) = crate::draw::image_size(path).ok().filter(|_| self.level().link.is_none()) else { return };
        let grow = |level: &mut Level| {
            for tileset in &mut level.tilesets {
                if tileset.image.as_ref().is_some_and(|image| image.path == path && image.size != size) {
                    tilesets::grow_to_image(Arc::make_mut(tileset), size);
                }
            }
        };
        self.follow_disk(|editor| editor.edit("Reload an image", grow));
    }
}
