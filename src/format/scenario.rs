//! Scenario and run files, and a scenario as a level.

use std::path::Path;

use glam::{DVec2, I64Vec2, IVec2};

use super::error::InFile;
use super::kind::Kind;
use super::ron_text::parse_ron;
use super::{FormatError, Opened, Result, extension, json, paths, read_text};
use crate::collision::map::data::PlacedBody;
use crate::collision::{Material, ObjectRole, Platform, Terrain, Trigger};
use crate::geometry::Rect;
use crate::level::{Block, Content, Grid, Layer, Level, Object, Route, Value, check_area, roles, start};
use crate::sim::{Run, Scenario, ScenarioError};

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
    let objects = objects_of(&terrain);
    if !objects.is_empty() {
        level.layers.push(Layer::new(2, "Objects", Content::Objects(objects)));
    }
    let usual = scenario.usual_physics();
    let run = scenario.run(&usual).in_file(path)?;
    level.physics = run.physics(&usual).with_movement(scenario.movement(&usual));
    start::add_player(&mut level, Rect::new(run.position().into(), run.size().into()));
    Ok(Opened::new(level))
}

/// Its goals and springs with their own ids, and then its platforms.
fn objects_of(terrain: &Terrain) -> Vec<Object> {
    let placed = |kind: &str, area: Rect| Object {
        kind: kind.into(),
        position: area.min(),
        size: area.size(),
        ..Object::default()
    };
    let trigger = |trigger: &Trigger| {
        let launch = Value::List(trigger.launch.to_array().map(Value::Float).into());
        let properties =
            (trigger.role == ObjectRole::Spring).then(|| (roles::LAUNCH.into(), launch)).into_iter().collect();
        Object { properties, ..placed(trigger.role.name(), trigger.bounds) }
    };
    let platform = |platform: &Platform| Object {
        material: platform.one_way.then_some(Material::OneWay),
        route: Some(Route { path: platform.stops().skip(1).collect(), speed: platform.speed, wait: platform.wait }),
        ..placed("platform", platform.home())
    };
    let all = terrain.triggers().list().iter().map(trigger).chain(terrain.platforms().list().iter().map(platform));
    (1..).zip(all).map(|(id, object)| Object { id, ..object }).collect()
}

/// A scenario's run on a level, which gives it whatever it leaves out.
pub fn run_on(scenario: &Scenario, level: &Level) -> std::result::Result<Run, ScenarioError> {
    let physics = level.player_physics();
    let own = roles::player(level).map(|it| PlacedBody::new(it.sprite.shape, it.bounds, it.sprite.bevel));
    Scenario { body: scenario.body.or(own), ..scenario.clone() }.run(&physics)
}
