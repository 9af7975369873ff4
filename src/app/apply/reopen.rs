//! Going back to the levels that were open when the window last closed.

use super::{command, files};
use crate::app::command::Command;
use crate::app::samples::TOUR;
use crate::app::state::{Document, FileRequest, LeftOff, Source, State};
use crate::cli::flags::LevelFlags;
use crate::format::{self, Entry};
use crate::sim::preset::Preset;

/// With none of them left, it opens the tour.
pub fn reopen(state: &mut State) {
    let places = state.preferences.open.clone();
    state.is_reopening = true;
    let find = move || Vec::from_iter(places.into_iter().filter_map(|place| Some((entry_of(&place.source)?, place))));
    state.jobs.start("Opening your levels", find, |state, found| {
        if found.is_empty() {
            command::run(state, Command::Sample(TOUR));
        }
        let (entries, places): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        for (entry, place) in entries.into_iter().zip(&places) {
            let mut flags = LevelFlags { tile: Some(place.tile_size.to_array()), ..LevelFlags::default() };
            flags.physics.preset = Preset::all().find(|preset| place.preset.as_deref() == Some(preset.id)).copied();
            files::apply(state, FileRequest::OpenEntry(entry, Box::new(flags)));
        }
        // Jobs end in order, so this follows them all.
        state.jobs.start("Opening your levels", || (), move |state, ()| settle(state, &places));
    });
}

/// `None` if it has gone.
fn entry_of(source: &Source) -> Option<Entry> {
    let is_it = |entry: &Entry| entry.level == source.level && format::same_file(&entry.path, &source.path);
    let mut files = source.world.iter().chain([&source.path]).filter(|_| source.path.is_file());
    files.find_map(|file| format::list(file).ok()?.into_iter().find(is_it))
}

fn settle(state: &mut State, places: &[LeftOff]) {
    state.is_reopening = false;
    for place in places {
        let mut documents = state.documents_mut().iter_mut();
        let Some(document) = documents.find(|it| Source::of(it).is_some_and(|it| it.is_same_level(&place.source)))
        else {
            continue;
        };
        place.restore(document);
        let id = document.id;
        if place.is_current {
            state.switch_to(id);
        }
    }
}

/// Brings the preferences up to date with the open levels. Returns whether those are others than before.
pub fn note_open_levels(state: &mut State) -> bool {
    state.is_leaving |= state.quitting;
    if state.is_reopening || state.is_leaving {
        return false;
    }
    let current = state.document().id;
    let place = |document: &Document| Some(LeftOff { is_current: document.id == current, ..LeftOff::of(document)? });
    let open: Vec<_> = state.documents().iter().filter_map(place).collect();
    let known = &mut state.preferences.open;
    let has_changed = !known.iter().map(|place| &place.source).eq(open.iter().map(|place| &place.source));
    *known = open;
    has_changed
}
