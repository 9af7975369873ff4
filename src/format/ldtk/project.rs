//! A project's list of levels, and where each lies in its world.

use std::collections::HashMap;
use std::path::Path;

use glam::DVec2;

use super::model;
use super::reader::{LdtkError, Reader};
use crate::format::error::InFile;
use crate::format::{Opened, Result, json, paths, read_text};
use crate::level::{Level, Place};

/// Pixels that LDtk's editor leaves between the levels of a row or a column.
const LINEAR_GAP: f64 = 48.0;

/// Parsed once, for reading any number of its levels.
pub(in crate::format) struct Project {
    /// Without its levels.
    pub(super) shared: model::Project,
    levels: Vec<Listed>,
    by_name: HashMap<String, usize>,
}

struct Listed {
    /// Where there are several worlds, it starts with the world's.
    name: String,
    position: DVec2,
    /// Its world's iid.
    world: String,
    source: model::Level,
}

/// In a linear layout the file has -1 for each place, and leaves it to the reader.
fn laid_out(world: model::World, prefix: String) -> impl Iterator<Item = Listed> {
    let way = match world.world_layout.as_deref() {
        Some("LinearHorizontal") => Some(DVec2::X),
        Some("LinearVertical") => Some(DVec2::Y),
        None => Some(DVec2::ZERO),
        Some(_) => None,
    };
    let mut next = DVec2::ZERO;
    world.levels.into_iter().map(move |source| {
        let stored = DVec2::new(source.world_x, source.world_y);
        let position = if way.is_some() && stored == DVec2::NEG_ONE { next } else { stored };
        let size = DVec2::new(source.px_wid.into(), source.px_hei.into());
        next = (position + size + LINEAR_GAP) * way.unwrap_or_default();
        Listed { name: format!("{prefix}{}", source.identifier), position, world: world.iid.clone(), source }
    })
}

impl Project {
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let mut shared: model::Project = json::parse(text, path)?;
        let several = shared.worlds.len() > 1;
        let own = model::World {
            iid: shared.dummy_world_iid.clone(),
            identifier: String::new(),
            world_layout: shared.world_layout.clone(),
            levels: std::mem::take(&mut shared.levels),
        };
        let in_worlds = std::mem::take(&mut shared.worlds).into_iter().flat_map(|world| {
            let prefix = if several { format!("{}/", world.identifier) } else { String::new() };
            laid_out(world, prefix)
        });
        let levels: Vec<_> = laid_out(own, String::new()).chain(in_worlds).collect();
        let by_name = levels.iter().enumerate().rev().map(|(place, level)| (level.name.clone(), place)).collect();
        Ok(Self { shared, levels, by_name })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.levels.iter().map(|level| level.name.as_str())
    }

    /// Each level with its world's iid.
    pub(super) fn levels_in_worlds(&self) -> impl Iterator<Item = (&str, &model::Level)> {
        self.levels.iter().map(|level| (level.world.as_str(), &level.source))
    }

    /// The level of this name, or else the first, and its place in that list.
    pub(super) fn place_of(&self, wanted: Option<&str>) -> std::result::Result<(usize, &model::Level), LdtkError> {
        let Some(wanted) = wanted else {
            return self.levels.first().map(|it| (0, &it.source)).ok_or(LdtkError::NoLevels);
        };
        let place =
            self.by_name.get(wanted).copied().or_else(|| self.names().position(|it| it.eq_ignore_ascii_case(wanted)));
        let unknown =
            || LdtkError::UnknownLevel { wanted: wanted.into(), known: self.names().map(Into::into).collect() };
        place.map(|place| (place, &self.levels[place].source)).ok_or_else(unknown)
    }

    /// The level of this name, or else the first.
    pub fn read(&self, path: &Path, wanted: Option<&str>) -> Result<Opened> {
        let Listed { name, position, source, .. } = &self.levels[self.place_of(wanted).in_file(path)?.0];
        let written = source.external_rel_path.as_ref().filter(|_| source.layer_instances.is_none());
        let file = written.map(|written| paths::resolve(written, path));
        let external: Option<model::Level> =
            file.as_ref().map(|file| json::parse(&read_text(file)?, file)).transpose()?;
        let source = external.as_ref().unwrap_or(source);
        let level = Reader::new(&self.shared, source, name, path).and_then(|it| it.read(source, path));
        let level = level.map_err(|cause| cause.inside(Place::Level(name.clone()))).in_file(path)?;
        let stored = Some(DVec2::new(source.world_x, source.world_y)).filter(|&stored| stored != DVec2::NEG_ONE);
        let level = Level { world_position: stored.unwrap_or(*position), ..level };
        let unread = |layer: &model::LayerDefinition| {
            let fault = layer.auto_rule_groups.fault.as_ref()?;
            Some(format!(
                "the rules of layer {:?} cannot be read, so its art will not follow edits: {fault}",
                layer.identifier
            ))
        };
        let warnings = self.shared.defs.layers.iter().filter_map(unread).collect();
        Ok(Opened { warnings, files: Vec::from_iter(file), dropped: self.dropped(source), ..Opened::foreign(level) })
    }

    fn dropped(&self, source: &model::Level) -> Vec<String> {
        let layers = || source.layer_instances.iter().flatten();
        let entities = || layers().flat_map(|layer| &layer.entity_instances);
        let mut fields = entities().flat_map(|entity| &entity.field_instances).chain(&source.field_instances);
        let defs = &self.shared.defs;
        let losses = [
            (
                layers().any(|it| !it.auto_layer_tiles.is_empty()),
                "LDtk's auto-layer rules, except by a Snagless level; their tiles become plain ones",
            ),
            (!defs.enums.is_empty() || !defs.external_enums.is_empty(), "LDtk's enums, whose values become text"),
            (fields.any(|field| field.value.is_null()), "fields that have no value"),
            (!source.neighbours.is_empty(), "the level's list of neighbours"),
            (entities().any(|it| it.picture.is_some()), "entities' pictures, unless they are one whole tile"),
        ];
        losses
            .into_iter()
            .filter(|(is_lost, _)| *is_lost)
            .map(|(_, what)| format!("not carried over: {what}"))
            .collect()
    }
}
