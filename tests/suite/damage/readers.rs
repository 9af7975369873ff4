//! What must hold of any text that a reader is given. Each returns whether it was read. `fuzz/` runs these too.

use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use snagless::collision::Terrain;
use snagless::diagnose::{Coordinates, diagnose};
use snagless::format::project::GameFile;
use snagless::level::bake::bake;
use snagless::level::edit::Editor;
use snagless::level::rule::SolidRule;
use snagless::level::{Accepted, Content, ExportTarget, Level, for_each_layer};
use snagless::sim::{Keep, Physics, simulate};
use snagless::{Body, CollisionMap, Keys, Player, format};

/// Cells. Larger levels are not exported or copied to Tiled, which keeps each try quick.
const SMALL: u64 = 1 << 12;

/// A level in any format. `folder` holds the files that it may refer to, and copies are written in `scratch`.
pub fn level(text: &str, folder: &Path, scratch: &Path) -> bool {
    let name = match text.trim_start().chars().next() {
        Some('<') => "level.tmx",
        Some('{') if text.contains("fileName") || text.contains("regexp") => "level.world",
        Some('#' | '.') if !text.starts_with("# ") => "level.txt",
        Some('{') => "level.json",
        Some('(' | '/') => "level.ron",
        Some('[') => "level.tscn",
        Some('r') => "level.lua",
        _ => "level.csv",
    };
    let Ok(opened) = format::from_str(text, &folder.join(name)) else { return false };
    if opened.imported && opened.level.bounds.count() <= SMALL {
        write_back(&opened.level, text);
    }
    let level = Level { link: None, shared: None, ..opened.level };
    let baked = bake(&level);
    let copy = folder.join("copy.ron");
    let again = format::from_str(&format::to_string(&level, &copy).unwrap(), &copy).unwrap().level;
    assert!(again.layers == level.layers && again.solid == level.solid);

    let covered = |layer: &snagless::level::Layer| level.bounds_in(layer.grid_size).union(&layer.cell_bounds());
    if level.bounds.count() > SMALL || level.placed_layers().iter().any(|placed| covered(placed.layer).count() > SMALL)
    {
        return true;
    }
    let map = format::export::collision_map(&level, &baked, &ExportTarget::default()).unwrap();
    CollisionMap::from_ron(&ron::to_string(&map).unwrap()).unwrap();

    // Tiled cannot hold everything, and painting markers for large tiles is slow.
    let copy = scratch.join(if text.len().is_multiple_of(2) { "copy.tmx" } else { "copy.tmj" });
    if level.tile_size.max_element() <= 32 && format::save(&level, &copy).is_ok() {
        format::open(&copy, &Default::default()).unwrap();
    }
    true
}

/// With no edit its source keeps every byte, and an edit to everything in it is written or refused.
fn write_back(level: &Level, text: &str) {
    let mut drafts = format::Drafts::default();
    level.link.iter().for_each(|link| drafts.set(&link.path, "", text.into()));
    if let Ok(plan) = format::source::plan(level, level, drafts.clone()) {
        assert!(plan.unheld.is_empty() && plan.drafts.iter().all(|(_, draft)| *draft.new == *text));
    }
    let mut editor = Editor::new(level.clone());
    editor.edit("Edit", |level| {
        for info in level.tilesets.iter_mut().flat_map(|it| Arc::make_mut(it).tiles.values_mut()) {
            info.shapes.iter_mut().for_each(|shape| shape.position.x += 1.0);
        }
        for_each_layer(&mut level.layers, &mut |layer| match &mut layer.content {
            Content::Tiles(grid) => _ = grid.set(IVec2::ONE, grid.get(IVec2::ZERO)),
            Content::Values { grid, .. } => _ = grid.set(IVec2::ZERO, u32::from(grid.get(IVec2::ZERO) == 0)),
            Content::Objects(objects) => {
                objects.iter_mut().for_each(|object| object.position.y += 1.0);
                objects.iter_mut().take(1).for_each(|object| object.id = 1 << 40 | layer.id);
            }
            _ => {}
        });
    });
    _ = format::source::plan(editor.level(), level, drafts);
}

/// A project's file takes a change and still holds the rest. Its patterns and rule can be put to a folder, in which the
/// same text also lies under each name that a level may have.
pub fn project(text: &str, scratch: &Path) -> bool {
    let folder = scratch.join("project");
    std::fs::create_dir_all(&folder).unwrap();
    format::EXTENSIONS.iter().for_each(|ending| std::fs::write(folder.join(format!("rules.{ending}")), text).unwrap());
    std::fs::write(folder.join("grid.csv"), "0,0,0\n0,2,0\n1,1,1\n").unwrap();
    let path = folder.join("snagless.ron");
    std::fs::write(&path, text).unwrap();
    _ = format::list(&folder);
    std::fs::write(folder.join("project.godot"), text).unwrap();
    _ = format::from_str("[gd_scene format=3]\n[node name=\"Room\" type=\"Node2D\"]", &folder.join("room.tscn"));
    let Ok(mut wanted) = GameFile::read(&path) else { return false };
    _ = format::open(&folder.join("grid.csv"), &Default::default());
    let change = |file: &mut GameFile| {
        file.physics.hz = Some(50.0);
        file.goals.clear();
        file.set_accepted("grid.csv", vec![Accepted::default()]);
    };
    change(&mut wanted);
    if GameFile::update(&path, change).is_ok() {
        // As text, since a tileset may hold a NaN, which is refused only when a level takes it.
        assert_eq!(GameFile::read(&path).unwrap().to_text(&path), wanted.to_text(&path));
    }
    true
}

/// A solid rule is shown in a form that reads the same.
pub fn rule(text: &str) -> bool {
    let Ok(rule) = text.parse::<SolidRule>() else { return false };
    assert_eq!(rule.describe().is_empty(), rule.is_empty());
    assert_eq!(rule.to_string().parse(), Ok(rule));
    true
}

/// A scenario plays to finite positions, or says why it cannot.
pub fn scenario(text: &str) -> bool {
    let name = if text.trim_start().starts_with('{') { "case.json" } else { "case.ron" };
    let Ok(mut scenario) = format::scenario_from_str(text, name.as_ref()) else { return false };
    scenario.steps = scenario.steps.min(40);
    scenario.substeps = scenario.substeps.map(|count| count.min(4));
    let (Ok(Some(terrain)), Ok(run)) = (scenario.terrain(), scenario.run(&Physics::default())) else { return false };
    if let Ok(played) = simulate(&terrain, &run, Keep::Trace) {
        assert_eq!(played.trace.rows().len(), run.steps());
        assert!(played.trace.rows().as_flattened().iter().all(|number| number.is_finite()));
    }
    true
}

/// A game's log is judged row for row, or refused.
pub fn trace(text: &str) -> bool {
    let Ok(format::recorded::GameLog { rows, .. }) = format::recorded::trace_from_str(text, "log.csv".as_ref()) else {
        return false;
    };
    let terrain = Terrain::from_rows(DVec2::splat(16.0), &["#......#", "#..--..#", "#...../#", "########"]);
    if let Ok(diagnosis) = diagnose(&terrain, &Physics::default(), &rows, Coordinates::default()) {
        assert_eq!(diagnosis.poses.len(), rows.len());
        assert!(diagnosis.verdicts.iter().all(|verdict| verdict.fault.step < rows.len()));
    }
    true
}

/// A collision map that loads in a game can move a body.
pub fn collision_map(text: &str) -> bool {
    let Ok(map) = CollisionMap::from_ron(text) else { return false };
    let [x, y, w, h] = map.bounds();
    let [side, _] = map.tile_size();
    for mut body in [Body::rect([x, y], [side; 2]), Body::circle([x + w / 2.0, y], side)] {
        body.set_velocity([w.min(100.0 * side), h.min(100.0 * side)]);
        map.move_body(&mut body, 1.0);
        map.after(30).push_out(&mut body);
        assert!(body.position().iter().all(|number| number.is_finite()));
    }
    if let Some(mut player) = Player::at_start(&map) {
        (0..20).for_each(|step| player.step(&map, if step < 10 { Keys::RIGHT } else { Keys::JUMP | Keys::DASH }));
        assert!(player.position().iter().all(|number| number.is_finite()));
        assert!(player.touching(&map).count() <= map.objects().count());
    }
    true
}
