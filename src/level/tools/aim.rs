//! Keeping hold of a terrain while edits and their undoing take it away, bring it back or renumber it.

use crate::level::Level;
use crate::level::edit::TerrainId;

/// A terrain as the user knows it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Aim {
    /// Where it last was.
    id: TerrainId,
    /// Of its tileset, its set and itself.
    names: [String; 3],
    /// How many terrains its tileset had then.
    among: usize,
}

impl Aim {
    pub fn at(level: &Level, id: TerrainId) -> Option<Self> {
        let names = names_of(level, id)?.map(str::to_owned);
        Some(Self { id, names, among: count_in(level, id.tileset) })
    }

    /// Where it is now, if it is anywhere.
    pub fn find(&mut self, level: &Level) -> Option<TerrainId> {
        let has_names = |id: &TerrainId| names_of(level, *id).is_some_and(|names| names == self.names);
        let named = [self.id].into_iter().chain(TerrainId::all(level).map(|(id, _)| id)).find(has_names);
        let is_renamed = names_of(level, self.id).is_some_and(|[tileset, ..]| tileset == self.names[0])
            && count_in(level, self.id.tileset) == self.among;
        *self = Self::at(level, named.or(is_renamed.then_some(self.id))?)?;
        Some(self.id)
    }
}

fn names_of(level: &Level, id: TerrainId) -> Option<[&str; 3]> {
    Some([&level.tilesets.get(id.tileset)?.name, &id.set_in(&level.tilesets)?.name, &id.art(level)?.name])
}

fn count_in(level: &Level, tileset: usize) -> usize {
    TerrainId::all(level).filter(|(id, _)| id.tileset == tileset).count()
}
