//! The open levels, and whatever belongs to no one of them.

use std::path::{Path, PathBuf};

use egui::{Context, Theme};
use glam::{IVec2, UVec2};

use super::blank::new_level;
use super::dialog::{Dialog, Dialogs, Question};
use super::document::{Document, DocumentId, UNTITLED};
use super::game_log::GameLog;
use super::jobs::Jobs;
use super::left_off::{LeftOff, Source};
use super::preferences::Preferences;
use super::recovery::Recovery;
use crate::app::command::Command;
use crate::level::edit::{Clipboard, Editor};

const TOAST_SECONDS: f64 = 5.0;

/// A message that goes away by itself.
pub struct Toast {
    pub text: String,
    /// By egui's clock.
    pub until: f64,
}

pub struct State {
    /// For the clock, and to wake the window.
    pub ctx: Context,
    pub preferences: Preferences,
    /// Never empty.
    documents: Vec<Document>,
    active: usize,
    /// The empty level that stands in while there is no other.
    placeholder: DocumentId,
    pub clipboard: Option<Clipboard>,
    pub dialogs: Dialogs,
    pub jobs: Jobs<Self>,
    pub recovery: Recovery,
    pub toast: Option<Toast>,
    /// Whether the window closes once every unsaved level has been dealt with.
    pub quitting: bool,
    /// Whether the last run's levels have yet to come back.
    pub is_reopening: bool,
    /// Whether tabs have been closed only for the window to close. They are still those to remember.
    pub is_leaving: bool,
}

fn blank() -> Document {
    Document::new(Editor::new(new_level(UNTITLED, UVec2::splat(16), IVec2::new(40, 23))))
}

impl State {
    /// `data` is the user's data folder, which holds the recovery copies.
    pub fn new(ctx: &Context, preferences: Preferences, data: &Path) -> Self {
        let first = blank();
        Self {
            ctx: ctx.clone(),
            preferences,
            placeholder: first.id,
            documents: vec![first],
            active: 0,
            clipboard: None,
            dialogs: Dialogs::default(),
            jobs: Jobs::new(ctx),
            recovery: Recovery::new(ctx, data),
            toast: None,
            quitting: false,
            is_reopening: false,
            is_leaving: false,
        }
    }

    /// The level in the current tab.
    pub fn document(&self) -> &Document {
        &self.documents[self.active]
    }

    pub fn document_mut(&mut self) -> &mut Document {
        &mut self.documents[self.active]
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    pub fn documents_mut(&mut self) -> &mut [Document] {
        &mut self.documents
    }

    pub fn find(&mut self, id: DocumentId) -> Option<&mut Document> {
        self.documents.iter_mut().find(|document| document.id == id)
    }

    fn index_of(&self, id: DocumentId) -> Option<usize> {
        self.documents.iter().position(|document| document.id == id)
    }

    /// Opens a tab and goes to it.
    pub fn add(&mut self, document: Document) {
        debug_assert!(self.index_of(document.id).is_none(), "a document is in one tab");
        self.documents.push(document);
        self.activate(self.documents.len() - 1);
        self.drop_superseded();
        if self.find(self.placeholder).is_some_and(|blank| blank.editor.revision() == 0 && blank.file.path.is_none()) {
            self.remove(self.placeholder);
        }
    }

    /// A recovered level takes the place of the same level as the disk has it, if that has not been touched.
    fn drop_superseded(&mut self) {
        let is_recovered = |document: &&Document| document.is_unsaved() && document.editor.revision() == 0;
        let is_untouched = |document: &&Document| !document.is_unsaved() && document.editor.position() == (0, 0);
        let pair = self.documents.iter().filter(is_recovered).find_map(|recovered| {
            let source = Source::of(recovered)?;
            let mut untouched = self.documents.iter().filter(is_untouched);
            let old = untouched.find(|old| Source::of(old).is_some_and(|it| it.is_same_level(&source)))?;
            Some((recovered.id, old.id, LeftOff::of(old)?))
        });
        let Some((recovered, old, place)) = pair else { return };
        self.find(recovered).into_iter().for_each(|document| place.restore(document));
        self.remove(old);
        self.switch_to(recovered);
    }

    /// Closes a tab without asking.
    pub fn remove(&mut self, id: DocumentId) {
        let Some(index) = self.index_of(id) else { return };
        self.recovery.discard(id);
        let closed = self.documents.remove(index);
        // A level that is saved on the way out has only now got its file.
        if let Some(place) = LeftOff::of(&closed).filter(|_| self.quitting) {
            let open = &mut self.preferences.open;
            match open.iter_mut().find(|known| known.document == id) {
                Some(known) => *known = LeftOff { is_current: known.is_current, ..place },
                None => open.push(LeftOff { is_current: open.iter().all(|known| !known.is_current), ..place }),
            }
        }
        if self.documents.is_empty() {
            self.documents.push(blank());
            self.placeholder = self.documents[0].id;
        }
        self.activate((self.active - usize::from(index < self.active)).min(self.documents.len() - 1));
    }

    pub fn switch_to(&mut self, id: DocumentId) {
        self.activate(self.index_of(id).unwrap_or(self.active));
    }

    /// Goes this many tabs to the right, round and round.
    pub fn switch_by(&mut self, tabs: isize) {
        self.activate((self.active as isize + tabs).rem_euclid(self.documents.len() as isize) as usize);
    }

    fn activate(&mut self, index: usize) {
        debug_assert!(index < self.documents.len(), "the current tab is an open one");
        self.active = index;
        // Its neighbours may have been edited in their own tabs.
        self.documents[index].is_world_due = true;
        self.ctx.request_repaint();
    }

    pub fn ask(&mut self, dialog: impl Into<Dialog>) {
        self.dialogs.push(dialog.into());
        self.ctx.request_repaint();
    }

    /// Says that something could not be done, and why.
    pub fn fail(&mut self, title: impl Into<String>, why: impl std::fmt::Display) {
        self.ask(Question::new(title, format!("{why:#}")).refusing_with("OK"));
    }

    /// The same where the reason says what was being done.
    pub fn fail_plainly(&mut self, why: impl std::fmt::Display) {
        self.fail("That did not work", why);
    }

    pub fn notify(&mut self, text: String) {
        self.toast = Some(Toast { text, until: self.ctx.input(|input| input.time) + TOAST_SECONDS });
        self.ctx.request_repaint();
    }

    pub fn keep_recovery_copies(&mut self) {
        self.recovery.keep_up_with(&self.documents);
    }

    /// Whether a file is still being read or written.
    pub fn is_busy(&self) -> bool {
        !self.jobs.is_idle() || self.recovery.is_busy()
    }

    /// Whether the check, the search, or the study of a finding or a log, has yet to finish.
    pub fn is_checking(&self) -> bool {
        let document = self.document();
        (document.wants_check(self.preferences.overlays) && document.check.is_busy())
            || (document.wants_reach(self.preferences.overlays) && document.reach.is_busy())
            || document.world.as_ref().is_some_and(|world| world.is_checking())
            || document.play.log.as_ref().is_some_and(GameLog::is_busy)
    }

    pub fn is_enabled(&self, command: Command) -> bool {
        let document = self.document();
        let (done, steps) = document.editor.position();
        match command {
            Command::Undo => done > 0,
            Command::Redo => done < steps,
            Command::Cut | Command::Copy | Command::Duplicate | Command::Delete => document.tools.has_selection(),
            Command::Paste => self.clipboard.is_some(),
            Command::SaveIndependent => document.level().link.is_some(),
            Command::Reload => document.file.path.is_some() || document.level().link.is_some(),
            Command::NextTab | Command::PreviousTab => self.documents.len() > 1,
            _ => true,
        }
    }

    /// Whether a command that switches something on and off has it on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        let tools = &self.document().tools;
        match command {
            Command::Use(tool) => Some(tools.tool() == tool),
            Command::Random => Some(tools.random),
            Command::Snap => Some(tools.snap),
            Command::Grid => Some(self.preferences.grid),
            Command::Minimap => Some(self.preferences.minimap),
            Command::Animation => Some(self.preferences.animation),
            Command::Parallax => Some(self.preferences.parallax),
            Command::Panels => Some(self.preferences.panels),
            Command::LightTheme => Some(self.ctx.theme() == Theme::Light),
            Command::Toggle(overlay) => Some(self.preferences.overlays.has(overlay)),
            Command::SlowMotion => Some(self.document().play.session.slow),
            Command::Compare => Some(self.document().is_comparing()),
            _ => None,
        }
    }

    /// Where a dialog for files starts.
    pub fn folder(&self) -> PathBuf {
        let document = self.document();
        let source = document.level().link.as_ref().map(|link| &link.path);
        // The samples are unpacked where nobody keeps their own work.
        let samples = self.recovery.data_folder().join("samples");
        let recent = self.preferences.recent.iter().find(|path| !path.starts_with(&samples));
        let near = document.file.path.as_ref().or(source).or(recent);
        let folder = near.and_then(|path| path.parent()).filter(|folder| folder.is_dir());
        folder.map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned)
    }

    /// A path in that folder, named after the level and ending in `ending`.
    pub fn suggest(&self, ending: &str) -> PathBuf {
        let document = self.document();
        let stem = document.file.path.as_ref().and_then(|path| path.file_stem()).map(|stem| stem.to_string_lossy());
        let name = stem.unwrap_or(document.level().name.as_str().into());
        let plain = name.replace(|letter: char| !letter.is_alphanumeric() && !"-_. ".contains(letter), "-");
        self.folder().join(plain + ending)
    }
}
