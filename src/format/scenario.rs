//! Scenario and run files, and a scenario as a level.

use std::path::Path;

use glam::{DVec2, I64Vec2, IVec2};

use super::error::InFile;
use super::kind::Kind;
use super::ron_text::parse_ron;
use super::{FormatError, Opened, Result, extension, json, paths, read_text};
use crate::geometry::Rect;
use crate::level::{Block, Content, Grid, Layer, Level, check_area, start};
use crate::sim::{Physics, Scenario};

/// Reads text as if it were the file at `path`.
pub fn scenario_from_str(text: &str, path: &Path) -> Result<Scenario> {
    match Kind::of(path, text) {
        Kind::Scenario | Kind::Unknown if extension(path) == "ron" => parse_ron(text, path),
        Kind::Scenario | Kind::Unknown | Kind::Damaged | Kind::Text => json::parse(text, path),
        _ => Err(FormatError::new(path, "it is not a scenario or a run; a level to play a run on goes after --on")),
    }
}

/// A scenario or a run, in JSON or RON.
pub fn read_scenario(path: &Path) -> Result<Scenario> {
    scenario_from_str(&read_text(path)?, path)
}

/// Its rows are painted collision and its body is the player.
pub(super) fn read(text: &str, path: &Path) -> Result<Opened> {
    let scenario = scenario_from_str(text, path)?;
    let (Some(terrain), Some(rows)) = (scenario.terrain().in_file(path)?, &scenario.rows) else {
        return Err(FormatError::new(path, "it is a run, which has no level of its own"));
    };
    let tile = terrain.tile();
    if tile.fract() != DVec2::ZERO {
        return Err(FormatError::new(path, format!("a level's tiles must be whole pixels, not {}x{}", tile.x, tile.y)));
    }
    let bounds = check_area(I64Vec2::ZERO, terrain.cells().size().as_i64vec2()).in_file(path)?;
    let mut level = Level::bare(scenario.name.clone().unwrap_or(paths::stem(path)), tile.as_uvec2(), bounds);
    let mut grid = Grid::default();
    for (y, row) in (0..).zip(rows) {
        let blocks: Vec<_> = row.chars().map(|symbol| Block::from_symbol(symbol).unwrap_or_default()).collect();
        grid.set_row(IVec2::new(0, y), &blocks);
    }
    level.layers.push(Layer::new(1, "Collision", Content::Collision(grid)));
    let run = scenario.run(&Physics::for_tile(tile)).in_file(path)?;
    level.physics = run.physics(&level.physics);
    if let Some([_, fastest_fall]) = scenario.max_velocity {
        level.physics.max_fall = fastest_fall.min(*crate::limits::SPEED.end());
    }
    start::add_player(&mut level, Rect::new(run.position().into(), run.size().into()));
    Ok(Opened::new(level))
}
