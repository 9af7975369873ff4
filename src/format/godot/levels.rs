//! Which of a folder's scenes are levels. Most are not: they are characters, props, menus or parts of another.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::file::{File, GODOT_3};
use super::library::{is_binary, root_above};
use super::placing::Family;
use super::player::likeliest;
use super::scene::{BodyKind, Scene};
use super::uids::is_ignored;
use crate::format::{Cache, Result, paths, read_text};
use crate::level::rule::words;

const LEVEL_NAMES: &str = "level lvl room stage world map area zone arena";
const MENU_NAMES: &str = "menu title credit splash background";
/// A scene with fewer shapes and cells than this is a prop unless something else says that it is a level.
const FEWEST_SHAPES: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Level,
    /// It has ground, and this level holds all of it.
    PartOf(PathBuf),
    /// It has no ground but this level's.
    Shows(PathBuf),
}

#[derive(Default)]
struct Survey {
    /// Cells that collide, and static shapes.
    ground: usize,
    has_player: bool,
    instanced: BTreeSet<PathBuf>,
}

/// `None` if it is no level, whatever the other scenes are.
fn survey(path: &Path, cache: &Cache) -> Result<Option<Survey>> {
    let file = cache.get_or(path, || File::parse(read_text(path)?, path))?;
    let scene = Scene::of(&file, cache)?;
    let Some(root) = scene.tree.nodes.first() else { return Ok(None) };
    let ground = scene.ground().values().sum();
    let is_named = |list| words::mentions(&paths::stem(path), list) || words::mentions(&root.name, list);
    let is_filed = path.parent().is_some_and(|folder| words::mentions(&paths::file_name(folder), LEVEL_NAMES));
    let has_player = likeliest(&scene).is_some_and(|(body, _)| body.node != 0);
    let is_said_to_be = is_filed || words::mentions(&paths::stem(path), LEVEL_NAMES);
    let is_level = match BodyKind::of(root) {
        Some(BodyKind::Static) => has_player || (ground > 0 && is_named(LEVEL_NAMES) && ground >= FEWEST_SHAPES),
        Some(_) => false,
        None if !has_player && !is_said_to_be && is_named(MENU_NAMES) => false,
        // What is missing may be its ground, and opening it says so.
        None if !scene.library.missing.is_empty() => has_player || Family::of(root) != Family::Control,
        None if has_player => ground > 0,
        None => ground >= FEWEST_SHAPES || (ground > 0 && is_named(LEVEL_NAMES)) || (ground > 1 && is_filed),
    };
    Ok(is_level.then_some(Survey { ground, has_player, instanced: scene.tree.instanced }))
}

/// Whether it is in a plug-in, or in a folder that Godot passes over, below the folder that was asked for.
fn is_set_aside(path: &Path, folder: &Path) -> bool {
    let addons = root_above(path).map(|root| root.join("addons"));
    let mut above = path.ancestors().skip(1).take_while(|above| *above != folder && above.starts_with(folder));
    above.any(|above| is_ignored(above) || Some(paths::absolute(above)) == addons)
}

/// Those of a folder's scenes that have ground. One that cannot be read is a level, so that opening it says why.
pub fn roles<'a>(scenes: &[&'a Path], folder: &Path, cache: &Cache) -> HashMap<&'a Path, Role> {
    let may_have_ground =
        |path| read_text(path).is_ok_and(|text| text.contains("TileMap") || text.contains("StaticBody2D"));
    let surveyed = scenes.iter().filter(|path| !is_set_aside(path, folder)).filter_map(|&path| {
        let survey = if is_binary(path) { Ok(Some(Survey::default())) } else { survey(path, cache) };
        let unread = |cause: &str| (cause != GODOT_3 || may_have_ground(path)).then(Survey::default);
        Some((path, survey.unwrap_or_else(|error| unread(&error.cause))?))
    });
    let surveys: Vec<_> = surveyed.collect();
    let by_file: HashMap<_, _> =
        surveys.iter().map(|(path, survey)| (paths::absolute(path), (*path, survey))).collect();
    let parts_of =
        |survey: &Survey| -> Vec<_> { survey.instanced.iter().filter_map(|it| by_file.get(it).copied()).collect() };

    // A scene that only puts a player in a room stands for that room, and the first to do so is enough.
    let mut roles = HashMap::new();
    let mut peopled = HashSet::new();
    for (path, survey) in &surveys {
        let whole = parts_of(survey).into_iter().filter(|(_, part)| part.ground == survey.ground);
        let room = whole.min_by_key(|(_, part)| (!part.has_player, part.instanced.len()));
        let shown = room.filter(|(room, part)| part.has_player || !survey.has_player || !peopled.insert(*room));
        roles.insert(*path, shown.map_or(Role::Level, |(room, _)| Role::Shows(room.into())));
    }
    let levels: Vec<_> = surveys.iter().filter(|(path, _)| roles.get(path) == Some(&Role::Level)).collect();
    for (path, survey) in levels {
        parts_of(survey).into_iter().for_each(|(part, _)| _ = roles.insert(part, Role::PartOf(path.into())));
    }
    roles
}
