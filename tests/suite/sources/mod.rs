//! Writing edits and fixes back to other editors' files.

mod corpus;
mod fixing;
mod ldtk;
mod tiled;

use std::path::Path;

use glam::IVec2;
use snagless::format::source::{self, Plan};
use snagless::format::{self, Drafts};
use snagless::level::edit::{Cell, Editor, Region};
use snagless::level::{Content, Layer, LayerId, Level, Object};

fn plan(level: &Level, as_read: &Level) -> Plan {
    source::plan(level, as_read, Drafts::default()).unwrap_or_else(|error| panic!("{error}"))
}

/// Saves an edit that must be held whole, and returns the level as it then opens.
#[track_caller]
fn saved(as_read: &Level, edit: impl FnOnce(&mut Editor)) -> Level {
    let mut editor = Editor::new(as_read.clone());
    edit(&mut editor);
    let plan = plan(editor.level(), as_read);
    assert_eq!(plan.unheld, [""; 0]);
    format::write_drafts(&plan.drafts).unwrap();
    let again = format::reload(editor.level()).unwrap().level;
    assert!(!format::link::would_lose_edits(&again, &plan.opened.level));
    again
}

#[track_caller]
fn changed(as_read: &Level, change: impl FnOnce(&mut Level)) -> Level {
    saved(as_read, |editor| editor.edit("Edit", change))
}

fn layer<'a>(level: &'a Level, name: &str) -> &'a Layer {
    level.placed_layers().into_iter().find(|placed| placed.layer.name == name).expect(name).layer
}

fn objects<'a>(level: &'a mut Level, name: &str) -> &'a mut Vec<Object> {
    let id = layer(level, name).id;
    let Content::Objects(objects) = &mut level.layer_mut(id).unwrap().content else { panic!("{name} has no objects") };
    objects
}

fn paint(editor: &mut Editor, layer: LayerId, at: IVec2, cell: Cell) {
    let region = Region::rect(snagless::geometry::CellRect::spanning(at, at));
    editor.paint("Paint", layer, &region, None, |_, _| Some(cell));
}

/// The lines that have gone, each after `-`, and those that have come, each after `+`.
fn differences(old: &str, new: &str) -> Vec<String> {
    let diff = similar::TextDiff::from_lines(old, new);
    let changes = diff.iter_all_changes().filter(|change| change.tag() != similar::ChangeTag::Equal);
    changes.map(|change| format!("{}{}", change.tag(), change.value().trim_end())).collect()
}

/// Every file in a folder, with what it holds.
fn contents(folder: &Path) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let files = format::files_in(folder, &|_| true).unwrap();
    files.into_iter().map(|file| (file.clone(), std::fs::read(file).unwrap())).collect()
}
