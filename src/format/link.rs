//! Linked levels: our settings over another editor's layers, which are read afresh each time.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::import::import_file;
use super::project::StatedPhysics;
use super::{OpenOptions, Opened, Result};
use crate::level::rule::{Condition, SolidRule};
use crate::level::start::{self, take_sprites};
use crate::level::{Content, Layer, Level, Link, SPRITE_LAYER, for_each_layer};
use crate::solver::Options;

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
    let mut own = split(level).1;
    // A player that is where its scene has it is left to the scene, which may move it.
    if let Some(player) = own.player().filter(|player| Some(*player) == level.stated().and_then(|it| it.player)) {
        for layer in &mut own.layers {
            if let Content::Objects(objects) = &mut layer.content {
                objects.retain(|object| object.id != player.id);
            }
        }
    }
    own
}

/// Gives a level that has been read again the physics that its source now states, except those changed in `before`.
pub(super) fn follow_source(level: &mut Level, before: &Level) {
    let Some((old, new)) = before.stated().zip(level.stated().cloned()) else { return };
    let mut changes = StatedPhysics::default();
    changes.state_differences(old.physics, before.physics);
    level.physics = changes.over(new.physics);
    if before.preset.as_deref() == Some(old.preset) {
        level.preset = Some(new.preset.into());
    }
}

/// Where the physics that a linked level stores are not those that its source states.
pub(super) fn outgrown_physics(level: &Level) -> Option<String> {
    let own = &level.physics;
    let source = level.stated().map(|stated| &stated.physics).filter(|source| source.solver == own.solver)?;
    let options = own.solver.options.iter().filter(|&&option| own.options.get(option) != source.options.get(option));
    let options = options.map(|&option| format!("{} {}", option.name, source.options.get(option)));
    let numbers = [("hz", own.hz, source.hz), ("gravity", own.gravity, source.gravity)];
    let numbers = numbers.iter().filter(|(_, own, source)| own != source).map(|(name, _, it)| format!("{name} {it}"));
    let differences: Vec<_> = numbers.chain(options).collect();
    let text = format!("it stores physics of its own, which win over its scene's {}", differences.join(", "));
    (!differences.is_empty()).then_some(text)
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

/// A level with only what comes from its source. Every layer is shown and unlocked, since that is no edit.
pub(super) fn source_part(level: &Level) -> Level {
    let mut layers = split(level).0;
    for_each_layer(&mut layers, &mut |layer| {
        layer.hidden = false;
        layer.locked = false;
    });
    Level {
        layers,
        background: level.background,
        properties: level.properties.clone(),
        tilesets: level.tilesets.clone(),
        link: level.link.clone().map(|link| Link { stated: None, ..link }),
        ..Level::bare("", level.tile_size, level.bounds)
    }
}

/// Whether two levels have the same from their sources.
pub(super) fn has_same_source(a: &Level, b: &Level) -> bool {
    Level { link: None, ..source_part(a) } == Level { link: None, ..source_part(b) }
}

/// A hash of what a level has from its source.
pub fn fingerprint(level: &Level) -> u64 {
    let Level { bounds, background, properties, tilesets, .. } = level;
    let mut hasher = DefaultHasher::new();
    format!("{bounds:?} {background:?} {properties:?} {tilesets:?}").hash(&mut hasher);
    for placed in source_part(level).placed_layers() {
        let content = Content::Objects(placed.layer.objects().into());
        format!("{:?}", Layer { content, ..placed.layer.clone() }).hash(&mut hasher);
        match &placed.layer.content {
            Content::Tiles(grid) => grid.iter().for_each(|cell| cell.hash(&mut hasher)),
            Content::Collision(grid) => grid.iter().for_each(|cell| cell.hash(&mut hasher)),
            Content::Values { grid, .. } => grid.iter().for_each(|cell| cell.hash(&mut hasher)),
            _ => {}
        }
    }
    hasher.finish()
}

/// Whether reading a source again has brought nothing new.
pub fn reads_alike(again: &Level, as_read: &Level) -> bool {
    let rest = |level: &Level| (level.link.clone(), level.world_position, level.parallax_origin, split(level).0);
    rest(again) == rest(as_read) && has_same_source(again, as_read) && again.entity_kinds == as_read.entity_kinds
}

/// Whether something that comes from the source has been edited here since it was read.
pub fn would_lose_edits(now: &Level, as_read: &Level) -> bool {
    now.world_position != as_read.world_position || !has_same_source(now, as_read)
}

/// Whether something that only a linked level's own file keeps has been edited since it was read.
pub fn has_own_edits(now: &Level, as_read: &Level) -> bool {
    let own = |level| Level { link: None, ..split(level).1 };
    own(now) != own(as_read)
}

/// A level without the layers that were added here, for when its source has taken them over.
pub fn without_own_layers(level: &Level) -> Level {
    let layers = level.layers.iter().filter(|layer| !is_own(layer) || layer.id == SPRITE_LAYER).cloned().collect();
    let mut bare = Level { layers, ..level.clone() };
    let mut own: Vec<_> = level.layers.iter().filter(|it| is_own(it) && it.id != SPRITE_LAYER).cloned().collect();
    take_sprites(&mut own).into_iter().for_each(|sprite| start::add_sprite(&mut bare, sprite));
    bare
}

/// Has a level that was read again hide and lock the layers that the user had, in `now`, since `as_read`.
pub fn keep_view(read: &mut Level, now: &Level, as_read: &Level) {
    let view = |level: &Level| {
        let layers = level.placed_layers().into_iter().map(|placed| placed.layer);
        std::collections::HashMap::<_, _>::from_iter(layers.map(|it| (it.name.clone(), [it.hidden, it.locked])))
    };
    let old = view(as_read);
    let new = view(now);
    for_each_layer(&mut read.layers, &mut |layer| {
        if let Some(&own) = new.get(&layer.name).filter(|&own| old.get(&layer.name) != Some(own)) {
            [layer.hidden, layer.locked] = own;
        }
    });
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
    for kind in &mut own.entity_kinds {
        kind.choices.extend(kinds.iter().filter(|it| it.name == kind.name).flat_map(|it| it.choices.clone()));
    }
    kinds.retain(|kind| own.entity_kinds.iter().all(|known| known.name != kind.name));
    take_settings(&mut opened.level, &own);
    opened.level.entity_kinds.extend(kinds);
    opened.files.push(link.path.clone());
    opened.level.layers.retain(|layer| !is_own(layer));
    opened.level.layers.extend(own.layers);
    if let Some(player) = opened.level.stated().and_then(|stated| stated.player) {
        start::take_stated_player(&mut opened.level, player);
    }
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
