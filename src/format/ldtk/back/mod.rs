//! Writing edits back to a project, or to a level's own file.

mod entities;
mod fields;
mod tiles;
mod writer;

use std::collections::HashMap;

use serde_json::{Value as Json, json};

use self::writer::{Writer, named};
use super::{Project, model};
use crate::format::error::InFile;
use crate::format::files::redraft;
use crate::format::patch::Edit;
use crate::format::patch::json::Node;
use crate::format::{Drafts, Result, json, paths, read_text};
use crate::level::{Content, Layer, Level, redraw};

/// Returns the edits that it has no place for, where reading it again would not show that, and what LDtk has yet to do.
pub fn write_back(edit: Edit, name: Option<&str>, drafts: &mut Drafts) -> Result<(Vec<String>, Vec<String>)> {
    let Edit { path, was, now } = edit;
    let project = Project::parse(&drafts.during(|| read_text(path))?, path)?;
    let (place, listed) = project.place_of(name).in_file(path)?;
    let written = listed.external_rel_path.as_ref().filter(|_| listed.layer_instances.is_none());
    let file = written.map(|written| paths::resolve(written, path));
    let external: Option<model::Level> =
        file.as_ref().map(|file| json::parse(&drafts.during(|| read_text(file))?, file)).transpose()?;
    let source = external.as_ref().unwrap_or(listed);
    let renamed = undo_renaming(now, was);
    entities::identify(now, was);
    entities::complete(now, was, &project.shared.defs, &references(&project, place, source, now));
    let writer = Writer {
        definitions: &project.shared.defs,
        was,
        now,
        followed: followed(was, now),
        has_opacities: project.shared.version() >= [1, 3],
        has_world_places: project.shared.version() >= [1, 4],
    };
    let before = drafts.clone();
    redraft(drafts, path, |text| {
        let mut root = Node::new(text.into());
        level_in(&mut root, place).into_iter().for_each(|level| writer.level(level, listed));
        Ok(root.to_string())
    })?;
    if let Some(file) = &file {
        redraft(drafts, file, |text| {
            let mut root = Node::new(text.into());
            writer.level(&mut root, source);
            Ok(root.to_string())
        })?;
    }
    let is_changed = [path].into_iter().chain(file.as_deref()).any(|it| before.text_of(it) != drafts.text_of(it));
    let note = "LDtk brings this project's exports and table of contents up to date when it next saves it";
    let notes = Vec::from_iter((is_changed && project.shared.has_exports()).then(|| note.into()));
    Ok(([renamed, writer.overpainted()].concat(), notes))
}

/// For the iid of each entity in the project's own file, or in this level as it is now, the reference to it.
fn references(project: &Project, place: usize, source: &model::Level, now: &Level) -> HashMap<String, Json> {
    let mut all = HashMap::new();
    for (at, (world, listed)) in project.levels_in_worlds().enumerate() {
        let level = if at == place { source } else { listed };
        for layer in level.layer_instances.iter().flatten() {
            let iids: Vec<_> = match named(now, &layer.name).filter(|_| at == place) {
                Some(own) => own.objects().iter().filter_map(|object| object.iid()).collect(),
                None => layer.entity_instances.iter().map(|entity| entity.iid.as_str()).collect(),
            };
            let to = |iid| json!({ "entityIid": iid, "layerIid": layer.iid, "levelIid": level.iid, "worldIid": world });
            all.extend(iids.into_iter().map(|iid| (iid.to_owned(), to(iid))));
        }
    }
    all
}

/// The level at this place among the project's own and then its worlds'.
fn level_in(root: &mut Node, place: usize) -> Option<&mut Node> {
    let own = root.items_of("levels").len();
    if place < own {
        return root.items_of("levels").into_iter().nth(place);
    }
    root.items_of("worlds").into_iter().flat_map(|world| world.items_of("levels")).nth(place - own)
}

/// A layer's name is that of its definition, which all levels share. Returns what could not be kept.
fn undo_renaming(now: &mut Level, was: &Level) -> Vec<String> {
    let lost: Vec<_> = was.layers.iter().filter(|old| named(now, &old.name).is_none()).collect();
    let undo = |layer: &mut Layer| {
        let is_alike = |old: &Layer| std::mem::discriminant(&old.content) == std::mem::discriminant(&layer.content);
        let old = lost.iter().find(|old| old.id == layer.id && is_alike(old))?;
        layer.name.clone_from(&old.name);
        Some(format!("another name for layer {:?}", old.name))
    };
    now.layers.iter_mut().filter_map(undo).collect()
}

fn followed(was: &Level, now: &Level) -> Level {
    let mut level = was.clone();
    for layer in level.layers.iter_mut().filter(|layer| layer.rules.is_none()) {
        let own = named(now, &layer.name).filter(|it| !matches!(it.content, Content::Objects(_)));
        own.into_iter().for_each(|own| layer.content.clone_from(&own.content));
    }
    redraw::follow(was, &mut level);
    level
}

impl Writer<'_> {
    fn level(&self, node: &mut Node, source: &model::Level) {
        self.fields(node, &self.definitions.level_fields, &self.was.properties, &self.now.properties);
        let mut layers = node.items_of("layerInstances");
        let sources = || source.layer_instances.iter().flatten();
        self.entities(&mut layers, source);
        for (node, source) in layers.into_iter().zip(sources()) {
            let Some((was, now)) = named(self.was, &source.name).zip(named(self.now, &source.name)) else { continue };
            match (&was.content, &now.content) {
                (Content::Values { grid: old, .. }, Content::Values { grid, .. }) => {
                    tiles::write_values(node, source, old, grid);
                }
                _ if source.kind == "Tiles" && was.content != now.content => self.grid_tiles(node, source, now),
                _ => {}
            }
            let art =
                if source.kind == "IntGrid" { named(self.was, &super::level::art_name(source)) } else { Some(was) };
            art.and_then(|art| art.rules.as_deref()).into_iter().for_each(|rules| self.auto_tiles(node, source, rules));
        }
    }

    /// Names the auto-layers that have been painted on.
    fn overpainted(&self) -> Vec<String> {
        let is_painted = |layer: &&Layer| {
            let [own, old, drawn] =
                [self.now, self.was, &self.followed].map(|level| named(level, &layer.name).map(tiles::stacks));
            let Some(((own, old), drawn)) = own.zip(old).zip(drawn) else { return false };
            let mut cells = own.keys().chain(drawn.keys());
            cells.any(|cell| own.get(cell) != drawn.get(cell) && own.get(cell) != old.get(cell))
        };
        let painted = self.was.layers.iter().filter(|layer| layer.rules.is_some()).filter(is_painted);
        painted.map(|layer| format!("tiles painted on layer {:?}, which LDtk's rules draw", layer.name)).collect()
    }
}
