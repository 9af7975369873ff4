//! The world that an open level is a room of.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use egui::Context;
use glam::DVec2;

use super::task::Task;
use crate::check::{EngineError, Report, Severity, Subject};
use crate::collision::Terrain;
use crate::draw::{Findings, RoomArt};
use crate::format::{self, Entry, OpenOptions, rooms};
use crate::level::edit::Editor;
use crate::level::{Atlas, InvalidLevel, Joined, Level, World, roles};
use crate::progress::Progress;

/// A level that is open, with its own file if it has one.
pub type OpenLevel = (Level, Option<PathBuf>);

/// Whether an open level is the one that `entry` lists.
pub fn is_listed_as(level: &Level, own: Option<&Path>, entry: &Entry) -> bool {
    let source = level.link.as_ref().filter(|link| link.level == entry.level).map(|link| link.path.as_path());
    own.into_iter().chain(source).any(|path| format::same_file(path, &entry.path))
}

/// A world as it was read, on any thread.
pub struct ReadWorld {
    file: PathBuf,
    world: World,
    entries: Vec<Entry>,
    unread: Vec<String>,
}

impl ReadWorld {
    /// That of the first of the levels that are `open`. They stand in for their files, which they may be ahead of.
    /// `None` if it is in no world, or in one of more than `most` rooms.
    pub fn around(open: Vec<OpenLevel>, most: usize) -> format::Result<Option<Self>> {
        let is_own = |entry: &Entry| is_listed_as(&open[0].0, open[0].1.as_deref(), entry);
        let Some(file) = rooms::world_of(&open[0].0, open[0].1.as_deref()) else { return Ok(None) };
        let mut worlds = rooms::by_world(format::list(&file)?).into_iter().map(|(_, rooms)| rooms);
        let Some(listed) = worlds.find(|rooms| rooms.iter().any(is_own)).filter(|it| it.len() <= most) else {
            return Ok(None);
        };
        let mut read =
            Self { file, world: World { rooms: Vec::new(), home: 0 }, entries: Vec::new(), unread: Vec::new() };
        for entry in listed {
            let level = match open.iter().find(|(level, own)| is_listed_as(level, own.as_deref(), &entry)) {
                Some((level, _)) => Ok(level.clone()),
                None => format::open(&entry.path, &entry.options(OpenOptions::default())).map(|opened| opened.level),
            };
            match level.and_then(|level| rooms::room(&entry, level)) {
                Ok(room) => {
                    read.world.home = if is_own(&entry) { read.entries.len() } else { read.world.home };
                    read.world.rooms.push(room);
                    read.entries.push(entry);
                }
                Err(error) => read.unread.push(format!("left out: {error}")),
            }
        }
        Ok(Some(read).filter(|read| read.entries.iter().any(is_own)))
    }
}

/// The check of a whole world.
pub struct WorldCheck {
    pub findings: Findings,
    /// The faults in each room.
    pub counts: Vec<usize>,
}

type Outcome = Result<WorldCheck, EngineError>;

/// Its home is the open level, and it is joined in that level's own pixels.
pub struct OpenWorld {
    pub file: PathBuf,
    pub world: World,
    /// For each room.
    pub entries: Vec<Entry>,
    pub warnings: Vec<String>,
    pub joined: Result<Joined, InvalidLevel>,
    pub atlas: Atlas,
    /// Only a cache, which drawing fills.
    pub art: RefCell<RoomArt>,
    pub check: Option<Outcome>,
    checking: Option<Task<Outcome>>,
}

impl OpenWorld {
    pub fn new(ReadWorld { file, world, entries, unread }: ReadWorld, editor: &Editor) -> Self {
        let warnings = unread.into_iter().chain(world.warnings()).collect();
        let joined = world.join(world.home().place);
        let atlas = Atlas::of_world(&world, world.home().place);
        let mut open = Self {
            file,
            world,
            entries,
            warnings,
            joined,
            atlas,
            art: RefCell::default(),
            check: None,
            checking: None,
        };
        open.follow(editor);
        open
    }

    /// Takes up an edit to the open level.
    pub fn follow(&mut self, editor: &Editor) {
        let home = &mut self.world.rooms[self.world.home];
        home.level.clone_from(editor.level());
        home.terrain = Terrain::clone(editor.terrain());
        self.joined = self.world.join(self.world.home().place);
        self.atlas = Atlas::of_world(&self.world, self.world.home().place);
        self.check = None;
        self.checking = None;
    }

    /// From a room's pixels to the open level's.
    pub fn offset_of(&self, room: usize) -> DVec2 {
        self.world.rooms[room].place - self.world.home().place
    }

    /// Where a player of this size starts, if that is in another room.
    pub fn start_elsewhere(&self, size: DVec2) -> Option<DVec2> {
        let (number, room) = self.world.joined_rooms().find(|(_, room)| room.has_start())?;
        let body = roles::player(&room.level).filter(|_| number != self.world.home)?.bounds;
        Some(roles::standing_in(body.moved(self.offset_of(number)), size).min())
    }

    /// Whether its rooms' places are ours to write.
    pub fn can_be_arranged(&self) -> bool {
        format::extension(&self.file) == "world"
    }

    pub fn is_checking(&self) -> bool {
        self.checking.is_some()
    }

    /// Checks it as a whole, unless that has been done.
    pub fn tend_check(&mut self, ctx: &Context) {
        if let Some(outcome) = self.checking.as_mut().and_then(Task::next) {
            self.check = Some(outcome);
            self.checking = None;
        }
        let Some(Joined { level, terrain }) =
            self.joined.as_ref().ok().filter(|_| self.check.is_none() && self.checking.is_none()).cloned()
        else {
            return;
        };
        let world = self.world.clone();
        let work = move |progress: &Progress| {
            let report = Report::new(Subject { start: None, ..Subject::of(&level, terrain) }, progress)?;
            let findings = Findings::new(&report, &level.accepted);
            let mut counts = vec![0; world.rooms.len()];
            let faults =
                findings.groups.iter().flat_map(|group| &group.marks).filter(|it| it.severity == Severity::Fault);
            faults.filter_map(|mark| world.room_at(mark.at + world.home().place)).for_each(|room| counts[room] += 1);
            Ok(WorldCheck { findings, counts })
        };
        self.checking = Some(Task::start(ctx, |progress, send| send(work(progress))));
    }
}
