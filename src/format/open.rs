//! Opening a level in any format, with the settings that apply to it.

use std::path::Path;

use super::error::InFile;
use super::import::{import, import_file, text_of};
use super::kind::Kind;
use super::opened::note_images;
use super::project::Project;
use super::{OpenOptions, Opened, Result, extension, godot, ldtk, link, native, paths};
use crate::level::guess::{self, Terms};
use crate::level::rule::SolidRule;
use crate::level::{Content, InProject, Level, SPRITE_LAYER, bake, start};
use crate::progress;

pub fn open(path: &Path, options: &OpenOptions) -> Result<Opened> {
    let project =
        options.project.clone().map_or_else(|| Project::nearest(path, &options.cache), |given| Ok(Some(given)))?;
    let file = project.as_ref().map(|project| &project.file);
    let options = &OpenOptions {
        tile: options.tile.or(file.and_then(|file| file.tile_size)),
        zero_is_tile: options.solid.as_ref().or(file.map(|file| &file.solid)).is_some_and(SolidRule::names_zero),
        ..options.clone()
    };
    let opened = match options.cache.get::<ldtk::Project>(path) {
        Some(_) => import_file(path, options)?,
        None => read(&text_of(path)?, path, options)?,
    };
    settle(Opened { project, ..opened }, path, options)
}

/// Reads text as if it were the file at `path`, which gives its format and the folder that its paths start from.
pub fn from_str(text: &str, path: &Path) -> Result<Opened> {
    let options = &OpenOptions::default();
    settle(read(text, path, options)?, path, options)
}

/// Reads a linked level's source again, keeping its rule, physics, sprites and the other things that are its own.
pub fn reload(level: &Level) -> Result<Opened> {
    let mut opened = link::with_source(link::own_part(level), &OpenOptions::default())?;
    link::follow_source(&mut opened.level, level);
    give_player(&mut opened.level);
    opened.warnings.extend(stale_rule(&opened.level));
    review(&mut opened);
    note_images(&mut opened);
    Ok(opened)
}

fn read(text: &str, path: &Path, options: &OpenOptions) -> Result<Opened> {
    match Kind::of(path, text) {
        Kind::Native => native::read(text, path, options),
        Kind::Unknown if extension(path) == "ron" => native::read(text, path, options),
        _ => import(text, path, options),
    }
}

/// Gives a level what it does not store: first from its project, and then from a guess.
fn settle(mut opened: Opened, path: &Path, options: &OpenOptions) -> Result<Opened> {
    progress::begin("looking for what is solid", 0);
    let lacks_rule = options.solid.is_none() && opened.level.solid.is_empty() && !has_painted_collision(&opened.level);
    opened.level.project = opened.project.as_ref().map(|project| InProject {
        path: project.path.clone(),
        name: project.name_for(&opened.level, path),
        gives_physics: !opened.has_own_physics || opened.level.shared.as_ref() == Some(&project.path),
        gives_rule: lacks_rule && !project.file.solid.is_empty(),
        ..InProject::default()
    });
    if let Some(solid) = options.solid.as_ref().map(|rule| rule.fitted_to(&opened.level)) {
        opened.level.check_rule(&solid).in_file(path)?;
        opened.level.solid = solid;
    } else if let Some(project) = opened.project.as_ref().filter(|_| opened.level.takes_project_rule()) {
        opened.level.solid = project.file.solid.fitted_to(&opened.level);
    } else if lacks_rule && opened.level.stated().is_some() {
        opened.level.solid = godot::rule();
    } else if lacks_rule && opened.imported {
        let guess = guess::guess(&opened.level);
        opened.level.solid = opened
            .project
            .iter()
            .fold(guess.rule.clone(), |rule, project| project.without_targets(rule, &opened.level));
        opened.doubts.clone_from(&guess.doubts);
        opened.guess = Some(guess);
    } else {
        opened.warnings.extend(stale_rule(&opened.level));
    }
    bake::check_size(&opened.level).in_file(path)?;
    review(&mut opened);
    settle_physics(&mut opened)?;
    opened.files.push(paths::absolute(path));
    opened.files.extend(opened.project.as_ref().map(|project| project.path.clone()));
    note_images(&mut opened);
    Ok(opened)
}

/// What is amiss with the rule that a level stores, which its source may have outgrown.
fn stale_rule(level: &Level) -> Option<String> {
    let unmatched = || {
        let mut terms = Terms::of(level.link.as_ref().map_or(&SolidRule::default(), |_| &level.solid));
        terms.look_in(level);
        terms.doubt("this level").map(|doubt| doubt.to_string())
    };
    let stale = || level.check_rule(&level.solid).err().map(|stale| stale.to_string()).or_else(unmatched);
    if level.takes_project_rule() || level.solid == godot::rule() { None } else { stale() }
}

/// Holds the rule up to another editor's map, and keeps only those missing files that could change what it gives.
fn review(opened: &mut Opened) {
    let level = &opened.level;
    // A scene says what collides, so nothing is in doubt, and it names only such missing files as matter.
    if level.stated().is_some() {
        return;
    }
    let stated = opened.guess.is_none().then_some(&level.solid);
    guess::keep_those_that_matter(&mut opened.missing, level, stated);
    if level.link.is_some() && opened.missing.is_empty() {
        opened.doubts.extend(guess::holes(level, &level.solid));
        opened
            .doubts
            .extend(level.takes_project_rule().then(|| guess::left_out_by(level, &level.solid)).into_iter().flatten());
    }
}

fn settle_physics(opened: &mut Opened) -> Result<()> {
    let level = &mut opened.level;
    let project = opened.project.as_ref();
    if let Some(stated) = level.stated().cloned() {
        if !opened.has_own_physics {
            level.physics = stated.physics;
            level.preset = Some(stated.preset.into());
        }
        opened.warnings.extend(link::outgrown_physics(level));
        project.iter().try_for_each(|project| project.give_to(level))?;
        give_player(level);
        return Ok(());
    }
    // A link that leaves its physics to the project has the same guess under them as its source has.
    let is_guessed = opened.guessed_physics || (level.link.is_some() && project.is_some() && !opened.has_own_physics);
    let terrain = is_guessed.then(|| bake::bake(level));
    terrain.iter().for_each(|terrain| start::guess_physics(level, terrain));
    project.iter().try_for_each(|project| project.give_to(level))?;
    if let Some(terrain) = terrain.filter(|_| opened.imported) {
        start::place_player(level, &terrain);
    }
    opened.guessed_physics = is_guessed && !project.is_some_and(|project| project.file.names_solver());
    Ok(())
}

/// Puts a player in a scene that has none.
fn give_player(level: &mut Level) {
    if level.stated().is_some() && level.player().is_none() {
        start::place_player(level, &bake::bake(level));
    }
}

/// Of a linked level, only what its source has counts: collision painted here adds to the rule.
fn has_painted_collision(level: &Level) -> bool {
    let mut layers = level.placed_layers().into_iter().map(|placed| placed.layer);
    layers.any(|layer| {
        matches!(layer.content, Content::Collision(_)) && (level.link.is_none() || layer.id < SPRITE_LAYER)
    })
}
