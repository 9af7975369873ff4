//! What a selection remembers while it is moved about, so that what it passes over can come back.

use std::sync::Arc;

use crate::collision::Terrain;
use crate::level::edit::{Region, Span, TerrainBrush, Turn};
use crate::level::{LayerId, Level};

/// A selection that is being moved or turned.
#[derive(Debug)]
pub(super) struct Floating {
    /// The level as it was when the selection was made.
    pub level: Level,
    pub terrain: Arc<Terrain>,
    /// What decides which cells and objects go along.
    pub taking: (LayerId, Span, Option<TerrainBrush>),
    /// Beginning with where it was made.
    pub stops: Vec<Stop>,
}

#[derive(Clone, Debug)]
pub(super) struct Stop {
    /// The editor's.
    pub state: u64,
    pub selected: Region,
    /// The selection with whatever of it is outside the level.
    pub whole: Region,
    pub turns: Vec<Turn>,
}
