//! Writing a linked level's edits back to the Tiled, LDtk or Godot files that it is read from.
//!
//! The files' own texts are patched, and then read again. Whatever was edited and does not come back is named.

mod unheld;

use std::path::Path;

use super::kind::Kind;
use super::patch::Edit;
use super::{Drafts, FormatError, Opened, godot, ldtk, link, read_text, reload, tiled};
use crate::level::roles::property;
use crate::level::{Content, Level, Object, Value, for_each_layer};

/// What writing back comes to. Nothing has been written yet.
pub struct Plan {
    pub drafts: Drafts,
    /// The level as it will open afterwards.
    pub opened: Opened,
    /// The edits that the source has no place for.
    pub unheld: Vec<String>,
    /// What its own editor has yet to do.
    pub notes: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{0} has changed on disk since it was read")]
    Changed(String),
    #[error(transparent)]
    Failed(#[from] FormatError),
}

/// Adds to `drafts` the edits that `level` has had since it was `as_read`.
pub fn plan(level: &Level, as_read: &Level, mut drafts: Drafts) -> Result<Plan, Refusal> {
    let Some(path) = level.link.as_ref().map(|link| link.path.as_path()) else {
        return Err(FormatError::new(Path::new(&level.name), "it is not linked to another editor's file").into());
    };
    let was = link::source_part(&drafts.during(|| reload(level))?.level);
    let mut now = over_changes(link::source_part(level), link::source_part(as_read), &was, path)?;
    let known = |tileset: &crate::level::Tileset| (tileset.name.clone(), tileset.first_gid, tileset.source.clone());
    if !was.tilesets.iter().map(|it| known(it)).eq(now.tilesets.iter().take(was.tilesets.len()).map(|it| known(it))) {
        return Err(FormatError::new(path, "its tilesets cannot be renamed or removed from here").into());
    }
    restate_speeds(&was, &mut now);
    let kind = Kind::of(path, &drafts.during(|| read_text(path))?);
    let mut unheld = Vec::new();
    let mut notes = Vec::new();
    let edit = Edit { path, was: &was, now: &mut now };
    let name = level.link.as_ref().and_then(|link| link.level.as_deref());
    match kind {
        Kind::TiledMap => tiled::write_back(edit, &mut drafts)?,
        Kind::Ldtk => (unheld, notes) = ldtk::write_back(edit, name, &mut drafts)?,
        Kind::Scene => godot::write_back(edit, &mut drafts)?,
        _ => {}
    }
    let unreadable = |cause| FormatError::new(path, format!("with these edits it could not be read again: {cause}"));
    let opened = drafts.during(|| reload(level)).map_err(unreadable)?;
    let back = link::source_part(&opened.level);
    unheld.extend(unheld::in_level(&was, &now, &back, kind).map_err(|cause| FormatError::new(path, cause))?);
    unheld.extend((level.world_position != as_read.world_position).then(|| "the level's place in its world".into()));
    Ok(Plan { drafts, opened, unheld, notes })
}

/// `now`, with what others have done to the files that it does not change: the map at `path`, and each tileset's own.
fn over_changes(mut now: Level, mut as_read: Level, on_disk: &Level, path: &Path) -> Result<Level, Refusal> {
    let changed = |file: &Path| Refusal::Changed(super::file_name(file));
    for ((own, old), new) in now.tilesets.iter_mut().zip(&mut as_read.tilesets).zip(&on_disk.tilesets) {
        let file =
            old.source.as_ref().filter(|_| old != new && (&old.source, old.first_gid) == (&new.source, new.first_gid));
        match file {
            Some(file) if own != old => return Err(changed(file)),
            Some(_) => [own, old].into_iter().for_each(|tileset| tileset.clone_from(new)),
            None => {}
        }
    }
    if link::has_same_source(&as_read, on_disk) {
        return Ok(now);
    }
    let are_own_files = now.tilesets.iter().zip(&as_read.tilesets).all(|(own, old)| own == old || old.source.is_some());
    let rest = Level { tilesets: as_read.tilesets.clone(), ..now.clone() };
    let is_only_tilesets =
        are_own_files && now.tilesets.len() == as_read.tilesets.len() && link::has_same_source(&rest, &as_read);
    if is_only_tilesets && as_read.tilesets == on_disk.tilesets {
        return Ok(Level { tilesets: now.tilesets, ..on_disk.clone() });
    }
    Err(changed(path))
}

/// A game reads a platform's speed from the property that we read it from, so that is where a new one goes.
fn restate_speeds(was: &Level, now: &mut Level) {
    let routes = was.objects().filter_map(|(.., object)| Some((object.id, object.route.as_ref()?)));
    let routes: std::collections::HashMap<_, _> = routes.collect();
    let restate = |object: &mut Object| {
        let Some((old, new)) = routes.get(&object.id).zip(object.route.clone()) else { return };
        let numbers = [
            (["speed", "move_speed", "velocity"], old.speed, new.speed),
            (["wait", "wait_time", "pause"], old.wait, new.wait),
        ];
        for (names, _, number) in numbers.into_iter().filter(|(_, old, new)| old != new) {
            let Some(stated) = property(&object.properties, &names) else { continue };
            let is_whole = matches!(stated, Value::Int(_)) && number.fract() == 0.0;
            let name = object.properties.iter().find(|(_, value)| std::ptr::eq(*value, stated)).map(|it| it.0.clone());
            let value = if is_whole { Value::Int(number as i64) } else { Value::Float(number) };
            object.properties.extend(name.map(|name| (name, value)));
        }
    };
    for_each_layer(&mut now.layers, &mut |layer| {
        if let Content::Objects(objects) = &mut layer.content {
            objects.iter_mut().for_each(restate);
        }
    });
}
