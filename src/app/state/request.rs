//! Every change that a panel, the canvas, a dialog or a key can ask for, and the queue that holds them.

use std::path::PathBuf;

use glam::{DVec2, IVec2};

use super::document::{BottomTab, DocumentId};
use super::preferences::SideTab;
use super::reach::Wish;
use super::recovery::LeftBehind;
use crate::app::command::Command;
use crate::app::view::View;
use crate::cli::flags::LevelFlags;
use crate::diagnose::Coordinates;
use crate::draw::findings::{GroupKey, Mark};
use crate::format::Entry;
use crate::geometry::CellRect;
use crate::level::edit::{Stamp, TerrainBrush, TerrainId};
use crate::level::tools::{Outline, Placing, Pointer};
use crate::level::{ExportTarget, LayerId, Level, Tileset};
use crate::sim::Input;
use crate::sim::preset::Preset;

/// Names a dialog for as long as it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DialogId(pub(super) u64);

/// Unless it names a document, it is about the one in the current tab.
pub enum Request {
    Run(Command),
    /// Edits with the same label make one undo step until [`Request::EndUndoStep`].
    Edit {
        label: String,
        change: Box<dyn FnOnce(&mut Level)>,
    },
    /// Unless a tool's gesture is still under way.
    EndUndoStep,
    /// Undoes or redoes until this many steps are done.
    GoToHistory(usize),
    ResizeLevel(CellRect),
    AddTileset(Box<Tileset>),
    Tool(ToolRequest),
    View(ViewRequest),
    Play(PlayRequest),
    Check(CheckRequest),
    Reach(ReachRequest),
    File(FileRequest),
    /// Asks first if there is a file at this path.
    Replacing(PathBuf, Box<Request>),
    /// Gives a question the answer at this index.
    Answer(DialogId, usize),
    CloseDialog(DialogId),
    /// Also calls off a quit that was waiting for it.
    CancelDialog(DialogId),
}

pub enum ToolRequest {
    Press(Pointer),
    /// The right button.
    PressToPick(Pointer),
    Drag(Pointer),
    Release(Pointer),
    /// No button is down, though no release was seen.
    LetGo,
    /// Lets go of whatever an edit has taken out of the level.
    ForgetMissing,
    Hover(Option<Pointer>),
    /// An arrow key: moves the selection, or else the view.
    Nudge(IVec2, Stride),
    ChooseLayer(LayerId),
    ChooseStamp(Stamp),
    /// Empties the stamp, and keeps the tool in hand.
    DropStamp,
    ChooseTerrain(Option<TerrainBrush>),
    /// Has a terrain follow collision, on a layer that suits it.
    Follow(TerrainId),
    /// Gives the bundled tileset the tiles that it has gained since the level was made.
    UpdateStarter,
    /// A stamp from the sheet, which goes to an art layer if the current one is not.
    ChooseTiles(Stamp),
    /// Paints a terrain straight on an art layer.
    ChooseInk(TerrainId),
    /// Paints a terrain as suits the level: over collision if it has a layer of that, and otherwise straight on art.
    TakeUp(TerrainId),
    ChooseSize(i32),
    Place(Placing),
    ChooseOutline(Outline),
    /// Starts or stops typing a layer's name.
    Rename(Option<LayerId>),
}

/// How far a nudge moves objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Pixel,
    Tile,
}

/// What is shown, and where.
pub enum ViewRequest {
    /// The canvas is here in this frame.
    PlaceCanvas(egui::Rect),
    Look(View),
    SwitchTo(DocumentId),
    /// Also brings the panels back if they are hidden.
    ShowSideTab(SideTab),
    ShowBottomTab(BottomTab),
    DismissNotices,
}

pub enum PlayRequest {
    Steer {
        held: Input,
        tapped: Input,
    },
    /// The keyboard is in use for text.
    StopSteering,
    /// Lets this many seconds pass, and collects what was worked out in the background.
    Advance(f64),
    Seek(usize),
    /// Goes to a step, with the inset on it.
    Inspect {
        sprite: usize,
        step: usize,
    },
    CloseInset,
    BackToLive,
    ToggleGhost(&'static Preset),
    ReadLogAs(Coordinates),
    /// Saves the run that is on the timeline.
    SaveScenario,
}

pub enum CheckRequest {
    /// Goes to a finding and replays its witness.
    Select(Mark),
    Deselect,
    OpenGroup(Option<GroupKey>),
    ToggleMinor,
    /// A command that plays the probes, or none for our own solvers.
    UseEngine(Option<String>),
    UsePreset(&'static Preset),
    StopAskingPreset,
}

pub enum ReachRequest {
    /// Has a ghost play the way there.
    Ask(Wish),
    StopAsking,
    ForgetTuning,
}

pub enum FileRequest {
    /// A new level, which takes what it can from a game file.
    Create {
        level: Box<Level>,
        game_file: Option<PathBuf>,
    },
    /// Opens a file, or asks which level of a project or folder to open.
    Open(PathBuf, Box<LevelFlags>),
    OpenEntry(Entry, Box<LevelFlags>),
    OpenDropped(PathBuf),
    /// A room of the current level's world, by its number.
    OpenRoom(usize),
    /// To this place in the world.
    MoveRoom(usize, DVec2),
    RemoveRoom(usize),
    /// Asks for a file to do this with.
    AskForRoom(RoomUse),
    UsePath(PathUse, PathBuf),
    Save(DocumentId, Saving),
    SaveAs(DocumentId, Saving),
    Export(DocumentId, ExportTarget),
    /// Reads the level's own file again, whatever that discards.
    Revert(DocumentId),
    /// Reads a linked level's source again, whatever that discards.
    RevertToSource(DocumentId),
    /// Leaves these settings of a level to the project whose file this is.
    UseProject(DocumentId, PathBuf, &'static [ProjectSetting]),
    /// Asks first if it is unsaved.
    Close(DocumentId),
    CloseUnsaved(DocumentId),
    Recover(LeftBehind),
    DiscardCopies(Vec<PathBuf>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProjectSetting {
    Physics,
    Rule,
}

/// What a path was asked for.
#[derive(Clone)]
pub enum PathUse {
    OpenLevel,
    OpenReplay,
    AddTileset,
    ShareSettings(DocumentId),
    Save(DocumentId, Saving),
    SaveForTiled(DocumentId),
    Write(String),
    Room(DocumentId, RoomUse),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomUse {
    /// The file is a `.world` for the level to be a room of.
    JoinWorld,
    /// It is a level to add to that.
    Add,
    /// It is to hold a new one.
    Create,
}

/// How to save.
#[derive(Clone, Copy, Debug, Default)]
pub struct Saving {
    /// Cuts the link to the source, and so keeps the layers in our own file.
    pub independent: bool,
    /// Even over somebody else's changes.
    pub overwrite: bool,
    pub then_close: bool,
    /// Even if that drops the edits that a linked level's source cannot hold.
    pub dropping: bool,
}

impl Request {
    pub fn edit(label: impl Into<String>, change: impl FnOnce(&mut Level) + 'static) -> Self {
        Self::Edit { label: label.into(), change: Box::new(change) }
    }
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Run(command)
    }
}

impl From<ToolRequest> for Request {
    fn from(request: ToolRequest) -> Self {
        Self::Tool(request)
    }
}

impl From<ViewRequest> for Request {
    fn from(request: ViewRequest) -> Self {
        Self::View(request)
    }
}

impl From<PlayRequest> for Request {
    fn from(request: PlayRequest) -> Self {
        Self::Play(request)
    }
}

impl From<CheckRequest> for Request {
    fn from(request: CheckRequest) -> Self {
        Self::Check(request)
    }
}

impl From<ReachRequest> for Request {
    fn from(request: ReachRequest) -> Self {
        Self::Reach(request)
    }
}

impl From<FileRequest> for Request {
    fn from(request: FileRequest) -> Self {
        Self::File(request)
    }
}

/// Requests that have yet to be applied, oldest first.
#[derive(Default)]
pub struct Requests(Vec<Request>);

impl Requests {
    pub fn push(&mut self, request: impl Into<Request>) {
        self.0.push(request.into());
    }

    /// Queues a change to the level.
    pub fn edit(&mut self, label: impl Into<String>, change: impl FnOnce(&mut Level) + 'static) {
        self.push(Request::edit(label, change));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.0)
    }
}
