//! Reading the world that a level is in, and adding and moving its rooms.

use std::path::{Path, PathBuf};

use glam::DVec2;

use super::open::open_entry;
use crate::app::state::{
    AskPath, Dialog, Document, DocumentId, OpenWorld, PathUse, ReadWorld, RoomUse, State, is_listed_as, new_level,
};
use crate::cli::flags::LevelFlags;
use crate::format::{self, OpenOptions, arrange, file_name};
use crate::geometry::Rect;
use crate::level::{InProject, Level};

/// Rooms in the largest world that is read without being asked for.
const MOST_ROOMS_UNASKED: usize = 256;

pub fn show_world(state: &mut State) {
    state.document_mut().is_world_due = true;
    state.ask(Dialog::World);
}

pub fn tend(state: &mut State) {
    let ctx = state.ctx.clone();
    let is_shown = state.dialogs.shows_world();
    let document = state.document_mut();
    document.world.iter_mut().filter(|_| is_shown).for_each(|world| world.tend_check(&ctx));
    let has_file = document.file.path.is_some() || document.level().link.is_some();
    if !std::mem::take(&mut document.is_world_due) || !has_file {
        return;
    }
    let id = document.id;
    let most = if is_shown || document.world.is_some() { usize::MAX } else { MOST_ROOMS_UNASKED };
    let others = state.documents().iter().filter(|other| other.id != id);
    let open =
        [state.document()].into_iter().chain(others).map(|it| (it.level().clone(), it.file.path.clone())).collect();
    state.jobs.start(
        "Reading the world",
        move || ReadWorld::around(open, most),
        move |state, read| {
            let Some(document) = state.find(id) else { return };
            match read {
                Ok(read) => document.set_world(read.map(|read| OpenWorld::new(read, &document.editor))),
                Err(error) => state.notify(format!("Its world could not be read: {error}")),
            }
        },
    );
}

pub fn open_room(state: &mut State, room: usize) {
    let Some(entry) = state.document().world.as_ref().and_then(|world| world.entries.get(room)).cloned() else {
        return;
    };
    match state.documents().iter().find(|open| is_listed_as(open.level(), open.file.path.as_deref(), &entry)) {
        Some(open) => state.switch_to(open.id),
        None => open_entry(state, entry, LevelFlags::default()),
    }
}

/// Changes a world's file, and then reads it again.
fn write(
    state: &mut State,
    id: DocumentId,
    file: &Path,
    work: impl FnOnce(&Path) -> format::Result<()> + Send + 'static,
) {
    let file = file.to_owned();
    let name = file_name(&file);
    state.jobs.start(
        format!("Writing {name}"),
        move || work(&file),
        move |state, written| {
            state.find(id).into_iter().for_each(|document| document.is_world_due = true);
            written.unwrap_or_else(|error| state.fail(format!("Could not change {name}"), error));
        },
    );
}

pub fn move_room(state: &mut State, room: usize, place: DVec2) {
    let document = state.document_mut();
    let id = document.id;
    let Some(open) = document.world.as_mut().filter(|open| room < open.entries.len()) else { return };
    // At once, or it would spring back until the file has been read again.
    open.world.rooms[room].place = place;
    let area = Rect::new(place, open.world.rooms[room].bounds().size());
    let map = open.entries[room].path.clone();
    let file = open.file.clone();
    write(state, id, &file, move |file| arrange::place(file, &map, area));
}

pub fn remove_room(state: &mut State, room: usize) {
    let Document { id, world: Some(open), .. } = state.document() else { return };
    let Some(map) = open.entries.get(room).map(|entry| entry.path.clone()) else { return };
    let file = open.file.clone();
    write(state, *id, &file, move |file| arrange::remove(file, &map));
}

pub fn ask_for_room(state: &mut State, purpose: RoomUse) {
    let then = PathUse::Room(state.document().id, purpose);
    let folder = state.folder();
    state.ask(match purpose {
        RoomUse::JoinWorld => AskPath::new("Make or join a world", folder.join("game.world"), &["world"], then)
            .with_note(Some(
                "Keep it in the level's folder or the one above, where the level will look for it.".into(),
            )),
        RoomUse::Add => AskPath::new("Add a level to the world", folder.join(""), &["ron", "tmx", "tmj", "json"], then),
        RoomUse::Create => AskPath::new("Make a new room", folder.join("room.ron"), &["ron"], then),
    });
}

pub fn use_room(state: &mut State, id: DocumentId, purpose: RoomUse, path: PathBuf) {
    let Some(document) = state.find(id) else { return };
    let level = document.level().clone();
    let (file, map) = match (purpose, &document.world, map_of(document)) {
        (RoomUse::JoinWorld, _, Some(own)) => (path, own),
        (RoomUse::Add | RoomUse::Create, Some(open), _) => (open.file.clone(), path),
        _ => return,
    };
    write(state, id, &file, move |file| {
        let level = match purpose {
            RoomUse::JoinWorld => level,
            RoomUse::Add => format::open(&map, &OpenOptions::default())?.level,
            RoomUse::Create => {
                let new = room_like(&level, &map);
                format::save(&new, &map)?;
                new
            }
        };
        arrange::add(file, &map, level.pixel_bounds())
    });
}

/// The file by which a world would list it.
fn map_of(document: &Document) -> Option<PathBuf> {
    document.level().link.as_ref().map(|link| link.path.clone()).or(document.file.path.clone())
}

/// An empty level of the same game and size.
fn room_like(level: &Level, path: &Path) -> Level {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut new = new_level(&name, level.tile_size, level.bounds.size());
    if level.link.is_none() {
        new = Level {
            tilesets: level.tilesets.clone(),
            entity_kinds: level.entity_kinds.clone(),
            shared: level.shared.clone(),
            ..new
        };
    }
    let project = level.project.clone().map(|place| InProject { gives_rule: false, ..place });
    Level { physics: level.physics, preset: level.preset.clone(), background: level.background, project, ..new }
}
