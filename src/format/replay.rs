//! Which files are something to play on a level.

use std::path::Path;

use super::paths::extension;
use super::recorded::is_trace;
use super::scenario::read_scenario;
use crate::level::Level;

/// What a dialog for replays lists.
pub const EXTENSIONS: &[&str] = &["csv", "jsonl", "json", "log", "txt"];

/// A level of more cells is taken for a map, and is not read again to see whether it is a scenario.
const MOST_SCENARIO_CELLS: u64 = 1 << 20;

/// How to read a file that the user says is a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayKind {
    /// A scenario or a run, which we play.
    Script,
    /// Positions that a game logged.
    GameLog,
}

impl ReplayKind {
    pub fn of(path: &Path) -> Self {
        if matches!(extension(path).as_str(), "json" | "ron") { Self::Script } else { Self::GameLog }
    }
}

/// Whether a file is something to play on the open level, and not a level itself.
pub fn is_replay(path: &Path) -> bool {
    is_trace(path) || read_scenario(path).is_ok_and(|scenario| scenario.rows.is_none())
}

/// Whether the file that `level` was read from is a scenario, and so has a script to play.
pub fn has_script(level: &Level, path: &Path) -> bool {
    level.tilesets.is_empty() && level.bounds.count() <= MOST_SCENARIO_CELLS && read_scenario(path).is_ok()
}
