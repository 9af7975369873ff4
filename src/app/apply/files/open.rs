//! Opening levels, samples and dropped files.

use std::path::{Path, PathBuf};

use super::replay::open_replay;
use crate::app::samples::{SAMPLES, TOUR};
use crate::app::state::{AskPath, BottomTab, Dialog, Loaded, PathUse, State};
use crate::cli::flags::LevelFlags;
use crate::format::replay::{has_script, is_replay};
use crate::format::{self, Cache, Entry, OpenOptions, file_name};
use crate::level::ImageRef;

const IMAGES: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp"];

/// Seconds of the tour that are played at once, so that it opens with its faults showing and the window stays idle.
const TOUR_SECONDS: f64 = 6.0;

pub fn ask_to_open(state: &mut State) {
    let start = state.folder().join("");
    state.ask(AskPath::new("Open a level", start, &format::EXTENSIONS, PathUse::OpenLevel));
}

/// Opens a file, or asks which level of a project or folder to open.
pub fn open(state: &mut State, path: &Path, flags: LevelFlags) {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let is_open = |own: &PathBuf| format::same_file(own, &path);
    if let Some(open) = state.documents().iter().find(|open| open.file.path.as_ref().is_some_and(is_open)) {
        return state.switch_to(open.id);
    }
    let name = file_name(&path);
    let list = move || flags.entries(&path).map(|entries| (entries, flags));
    state.jobs.start(format!("Opening {name}"), list, move |state, listed| match listed {
        Ok((mut entries, flags)) if entries.len() == 1 => open_entry(state, entries.remove(0), flags),
        Ok((entries, flags)) => state.ask(Dialog::PickLevel { project: name, entries, flags: Box::new(flags) }),
        Err(error) => state.fail(format!("Could not open {name}"), error),
    });
}

pub fn open_entry(state: &mut State, entry: Entry, flags: LevelFlags) {
    let path = entry.path.clone();
    let name = file_name(&entry.path);
    let load = move || -> anyhow::Result<(Loaded, bool)> {
        // The file may have changed while its levels were being chosen among.
        let options = OpenOptions { cache: Cache::default(), ..entry.options(flags.options()) };
        let mut opened = format::open(&entry.path, &options)?;
        flags.apply(&mut opened.level)?;
        let is_named = opened.project.as_ref().is_some_and(|project| project.file.names_solver());
        Ok((Loaded::new(opened, Some(&entry.path)), is_named))
    };
    state.jobs.start(format!("Opening {name}"), load, move |state, loaded| match loaded {
        Ok((loaded, is_named)) => {
            let mut document = loaded.into_document();
            let is_import = document.file.path.is_none() && document.level().link.is_some();
            if is_import && !is_named && document.level().preset.is_none() {
                document.check.awaits_preset = true;
                document.bottom_tab = BottomTab::Findings;
            }
            // What is painted there reaches the project, with its art.
            let drawn = document.level().layers.iter().rev().find_map(|layer| Some(layer.rules.as_ref()?.source));
            drawn.into_iter().for_each(|id| document.tools.choose_layer(document.editor.level(), id));
            let is_scenario = has_script(document.level(), &path);
            state.preferences.remember(&path);
            state.add(document);
            if is_scenario {
                open_replay(state, &path);
            }
        }
        Err(error) => state.fail(format!("Could not open {name}"), error),
    });
}

pub fn open_sample(state: &mut State, index: usize) {
    match format::from_str(SAMPLES[index].text, Path::new("sample.ron")) {
        Ok(mut opened) => {
            opened.files.clear();
            let mut document = Loaded::new(opened, None).into_document();
            if index == TOUR {
                document.play.session.pre_roll(TOUR_SECONDS);
            }
            state.add(document);
        }
        Err(error) => state.fail("Could not open the sample", error),
    }
}

/// An image becomes a tileset, a recording goes on the timeline, and anything else is taken for a level.
pub fn open_dropped(state: &mut State, path: PathBuf) {
    let name = file_name(&path);
    if IMAGES.contains(&format::extension(&path).as_str()) {
        return offer_tileset(state, path);
    }
    let look = move || (is_replay(&path), path);
    state.jobs.start(format!("Opening {name}"), look, |state, (is_replay, path)| {
        if is_replay { open_replay(state, &path) } else { open(state, &path, LevelFlags::default()) }
    });
}

pub fn ask_for_tileset(state: &mut State) {
    state.ask(AskPath::new("Add a tileset image", state.folder().join(""), IMAGES, PathUse::AddTileset));
}

pub fn offer_tileset(state: &mut State, path: PathBuf) {
    let label = format!("Reading {}", file_name(&path));
    state.jobs.start(
        label,
        move || (crate::draw::image_size(&path), path),
        |state, (size, path)| match size {
            Ok(size) => state.ask(Dialog::AddTileset(ImageRef { path, size, key: None })),
            Err(why) => state.fail(format!("Could not read {}", file_name(&path)), format!("{} {why}", path.display())),
        },
    );
}
