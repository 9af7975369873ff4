//! Opening, saving, exporting and watching files, all away from the window's thread.

mod export;
mod game;
mod open;
mod project;
mod recover;
mod reload;
mod replay;
mod save;
mod world;
mod write_back;

pub use export::export_again;
pub use game::ask_for_game_file;
pub use open::{ask_for_tileset, ask_to_open, open_sample};
pub use recover::offer_recovery;
pub use reload::reload;
pub use replay::{ask_for_replay, ask_to_save_scenario};
pub use save::{ask_to_save_for_tiled, close, save, save_as};
pub use world::show_world;

use self::reload::OwnEdits;
use crate::app::state::{FileRequest, PathUse, State};
use crate::cli::flags::LevelFlags;

pub fn apply(state: &mut State, request: FileRequest) {
    match request {
        FileRequest::Create { level, game_file } => game::create(state, *level, game_file.as_deref()),
        FileRequest::Open(path, flags) => open::open(state, &path, *flags),
        FileRequest::OpenEntry(entry, flags) => open::open_entry(state, entry, *flags),
        FileRequest::OpenDropped(path) => open::open_dropped(state, path),
        FileRequest::OpenRoom(room) => world::open_room(state, room),
        FileRequest::MoveRoom(room, place) => world::move_room(state, room, place),
        FileRequest::RemoveRoom(room) => world::remove_room(state, room),
        FileRequest::AskForRoom(purpose) => world::ask_for_room(state, purpose),
        FileRequest::UsePath(PathUse::Room(id, purpose), path) => world::use_room(state, id, purpose, path),
        FileRequest::UsePath(PathUse::OpenLevel, path) => open::open(state, &path, LevelFlags::default()),
        FileRequest::UsePath(PathUse::OpenReplay, path) => replay::open_replay(state, &path),
        FileRequest::UsePath(PathUse::AddTileset, path) => open::offer_tileset(state, path),
        FileRequest::UsePath(PathUse::ShareSettings(id), path) => game::share(state, id, path),
        FileRequest::UsePath(PathUse::Save(id, how), path) => save::save_to(state, id, path, how),
        FileRequest::UsePath(PathUse::SaveForTiled(id), path) => save::save_for_tiled(state, id, path),
        FileRequest::UsePath(PathUse::Write(text), path) => save::write_text(state, text, path),
        FileRequest::Save(id, how) => save(state, id, how),
        FileRequest::SaveAs(id, how) => save_as(state, id, how),
        FileRequest::Export(id, target) => export::export(state, id, target),
        FileRequest::Revert(id) => reload::revert(state, id),
        FileRequest::RevertToSource(id) => reload::reload_source(state, id, OwnEdits::Discard),
        FileRequest::UseProject(id, path, settings) => project::join(state, id, path, settings),
        FileRequest::Close(id) => close(state, id),
        FileRequest::CloseUnsaved(id) => state.remove(id),
        FileRequest::Recover(left) => left.copies.iter().for_each(|copy| recover::recover(state, copy.clone())),
        FileRequest::DiscardCopies(copies) => copies.iter().for_each(|copy| _ = std::fs::remove_file(copy)),
    }
}

/// Takes up finished jobs, notices changes on disk, keeps recovery copies fresh and sees a quit through.
pub fn tend(state: &mut State) {
    // First, since a save that has just finished may close its level.
    project::write_changes(state);
    while let Some(ended) = state.jobs.poll() {
        match ended {
            Ok(then) => then(state),
            Err(stopped) => state.fail(&stopped.label, &stopped),
        }
        state.ctx.request_repaint();
    }
    recover::report_failure(state);
    reload::notice_changes(state);
    world::tend(state);
    state.keep_recovery_copies();
    save::continue_quitting(state);
}
