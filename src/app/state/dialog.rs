//! What the user is being asked. What has been typed in reply so far stays with the dialog's form.

use std::path::PathBuf;

use super::request::{DialogId, PathUse, Request, RoomUse};
use crate::cli::flags::LevelFlags;
use crate::format::Entry;
use crate::level::ImageRef;

pub enum Dialog {
    NewLevel,
    Resize,
    Export,
    Palette,
    Shortcuts,
    World,
    AddTileset(ImageRef),
    /// Those of the tileset at this index.
    Terrains(usize),
    PickLevel {
        project: String,
        entries: Vec<Entry>,
        flags: Box<LevelFlags>,
    },
    Path(AskPath),
    Question(Question),
}

/// The open dialogs. Only the latest is shown.
#[derive(Default)]
pub struct Dialogs {
    open: Vec<(DialogId, Dialog)>,
    opened: u64,
}

impl Dialogs {
    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub fn top(&self) -> Option<(DialogId, &Dialog)> {
        self.open.last().map(|(id, dialog)| (*id, dialog))
    }

    pub fn shows_world(&self) -> bool {
        matches!(self.top(), Some((_, Dialog::World)))
    }

    pub fn is_open(&self, id: DialogId) -> bool {
        self.open.iter().any(|(open, _)| *open == id)
    }

    pub(super) fn push(&mut self, dialog: Dialog) {
        self.opened += 1;
        self.open.push((DialogId(self.opened), dialog));
    }

    pub fn close(&mut self, id: DialogId) -> Option<Dialog> {
        let place = self.open.iter().position(|(open, _)| *open == id)?;
        Some(self.open.remove(place).1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// The file need not exist, and the user is asked before it is replaced.
    Save,
    /// A file that is read if it exists, and made if not.
    Either,
}

/// A dialog that only asks for a file.
#[derive(Clone)]
pub struct AskPath {
    pub title: &'static str,
    pub note: Option<String>,
    pub start: PathBuf,
    pub extensions: &'static [&'static str],
    pub then: PathUse,
}

impl AskPath {
    pub fn new(title: &'static str, start: PathBuf, extensions: &'static [&'static str], then: PathUse) -> Self {
        Self { title, note: None, start, extensions, then }
    }

    pub fn with_note(self, note: Option<String>) -> Self {
        Self { note, ..self }
    }

    pub fn purpose(&self) -> Purpose {
        match self.then {
            PathUse::OpenLevel | PathUse::OpenReplay | PathUse::AddTileset | PathUse::Room(_, RoomUse::Add) => {
                Purpose::Open
            }
            PathUse::Save(..) | PathUse::SaveForTiled(_) | PathUse::Write(_) | PathUse::Room(_, RoomUse::Create) => {
                Purpose::Save
            }
            PathUse::ShareSettings(_) | PathUse::Room(_, RoomUse::JoinWorld) => Purpose::Either,
        }
    }
}

/// Some text, a button that does nothing, and any number that do something. Enter gives the first of those.
pub struct Question {
    pub title: String,
    pub text: String,
    pub refusal: &'static str,
    pub answers: Vec<(&'static str, Request)>,
    /// Whether Enter refuses instead.
    pub is_risky: bool,
}

impl Question {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), refusal: "Cancel", answers: Vec::new(), is_risky: false }
    }

    pub fn refusing_with(self, refusal: &'static str) -> Self {
        Self { refusal, ..self }
    }

    pub fn or(mut self, label: &'static str, answer: impl Into<Request>) -> Self {
        self.answers.push((label, answer.into()));
        self
    }

    /// An answer that loses something, so that a stray Enter must not give it.
    pub fn or_at_a_cost(self, label: &'static str, answer: impl Into<Request>) -> Self {
        Self { is_risky: true, ..self.or(label, answer) }
    }
}

impl From<AskPath> for Dialog {
    fn from(ask: AskPath) -> Self {
        Self::Path(ask)
    }
}

impl From<Question> for Dialog {
    fn from(question: Question) -> Self {
        Self::Question(question)
    }
}
