use std::collections::BTreeSet;
use std::path::Path;

use super::properties::PropertyWriter;
use crate::level::Level;

/// What is known while a map is written.
pub struct Writer<'a> {
    pub level: &'a Level,
    pub path: &'a Path,
    pub properties: PropertyWriter,
    /// For each tileset.
    pub first_gids: Vec<u32>,
    /// The first gids of our markers.
    pub collision: u32,
    pub values: u32,
    pub infinite: bool,
    pub next_layer_id: u64,
    /// The platforms whose routes the map says in its own way.
    pub routed_by_path: BTreeSet<u64>,
}
