//! Linked levels: our settings over another editor's layers, which are read afresh each time.

use super::import::import;
use super::opened::note_images;
use super::{OpenOptions, Opened, Result, read_text};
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
}

/// Whether something that comes from the source has been edited here since it was read.
pub fn would_lose_edits(now: &Level, as_read: &Level) -> bool {
    let outline = |level: &Level| (level.tile_size, level.bounds, level.background, level.world_position);
    outline(now) != outline(as_read)
        || now.properties != as_read.properties
        || now.tilesets != as_read.tilesets
        || split(now).0 != split(as_read).0
}

/// Reads a linked level's source again, keeping its rule, physics, sprites and the other things that are its own.
pub fn reload(level: &Level) -> Result<Opened> {
    let mut opened = with_source(own_part(level))?;
    opened.warnings.extend(opened.level.check_rule(&opened.level.solid).err().map(|stale| stale.to_string()));
    note_images(&mut opened);
    Ok(opened)
}

/// Puts a level's own part over its source, if it has one.
pub(super) fn with_source(own: Level) -> Result<Opened> {
    let Some(link) = &own.link else { return Ok(Opened::new(own)) };
    let options = OpenOptions { level: link.level.clone(), tile: Some(own.tile_size), solid: None };
    let source = import(&read_text(&link.path)?, &link.path, &options)?;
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
