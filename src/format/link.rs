//! Linked levels: our settings over another editor's layers, which are read afresh each time.

use super::import::import_file;
use super::{OpenOptions, Opened, Result};
use crate::level::rule::{Condition, SolidRule};
use crate::level::start::{self, take_sprites};
use crate::level::{Content, Layer, Level, SPRITE_LAYER};

/// Whether a layer was made here and needs nothing from the source, whose tilesets may change order.
fn is_own(layer: &Layer) -> bool {
    layer.id >= SPRITE_LAYER && matches!(layer.content, Content::Collision(_) | Content::Objects(_))
}

/// The layers that come from the source, and a level with only what a link keeps.
fn split(level: &Level) -> (Vec<Layer>, Level) {
    let (own, mut theirs): (Vec<_>, Vec<_>) = level.layers.iter().cloned().partition(is_own);
    let mut kept = Level { layers: own, ..Level::bare("", level.tile_size, Default::default()) };
    take_settings(&mut kept, level);
    take_sprites(&mut theirs).into_iter().for_each(|sprite| start::add_sprite(&mut kept, sprite));
    (theirs, kept)
}

/// What is written in a linked level's file.
pub(super) fn own_part(level: &Level) -> Level {
    split(level).1
}

fn take_settings(level: &mut Level, from: &Level) {
    level.solid = from.solid.clone();
    level.physics = from.physics;
    level.preset = from.preset.clone();
    level.guessed_start = from.guessed_start;
    level.entity_kinds = from.entity_kinds.clone();
    level.accepted = from.accepted.clone();
    level.exports = from.exports.clone();
    level.link = from.link.clone();
    level.shared = from.shared.clone();
    level.project = from.project.clone();
}

/// Whether something that comes from the source has been edited here since it was read.
pub fn would_lose_edits(now: &Level, as_read: &Level) -> bool {
    let outline = |level: &Level| (level.tile_size, level.bounds, level.background, level.world_position);
    outline(now) != outline(as_read)
        || now.properties != as_read.properties
        || now.tilesets != as_read.tilesets
        || split(now).0 != split(as_read).0
}

/// Puts a level's own part over its source, if it has one.
pub(super) fn with_source(mut own: Level, given: &OpenOptions) -> Result<Opened> {
    let Some(link) = own.link.clone() else { return Ok(Opened::new(own)) };
    let has_own_rule = given.solid.is_none() && !own.solid.is_empty();
    let options = OpenOptions {
        level: link.level,
        world: link.world,
        tile: Some(own.tile_size),
        zero_is_tile: link.file_values && if has_own_rule { own.solid.names_zero() } else { given.zero_is_tile },
        cache: given.cache.clone(),
        ..OpenOptions::default()
    };
    let source = import_file(&link.path, &options)?;
    if !link.file_values && super::csv::has_zero_tile(&source.level) {
        count_from_zero(&mut own.solid);
    }
    own.link = source.level.link.clone();
    let mut opened = Opened { imported: false, guessed_physics: false, ..source };
    let mut kinds = std::mem::take(&mut opened.level.entity_kinds);
    kinds.retain(|kind| own.entity_kinds.iter().all(|known| known.name != kind.name));
    take_settings(&mut opened.level, &own);
    opened.level.entity_kinds.extend(kinds);
    opened.files.push(link.path.clone());
    opened.level.layers.retain(|layer| !is_own(layer));
    opened.level.layers.extend(own.layers);
    Ok(opened)
}

/// Brings up to date a rule that counts a grid's values from 1 where its file counts them from 0.
fn count_from_zero(rule: &mut SolidRule) {
    for condition in rule.conditions_mut() {
        if let Condition::Value(terms) = condition {
            // There was no value 0, as there is now no -1.
            let lowered =
                |term: &String| term.parse::<u32>().map_or(term.clone(), |value| (i64::from(value) - 1).to_string());
            *terms = terms.iter().map(lowered).collect();
        }
    }
}
