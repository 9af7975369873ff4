//! A baseline: what has been accepted stays so, and anything new fails the build.

use serde_json::Value;

use super::{AIR, ROOM, game, map};
use crate::formats::{Folder, assert_says};
use crate::support::corpus;

const SNAGGING: &str = r#"preset: "least-penetration","#;
const LEDGE: &str = "..####......";

/// The top of the area of each finding that stands.
fn standing(folder: &Folder, flags: &str) -> Vec<f64> {
    let ran = folder.run(&format!("check --format json --details 0 {flags}"));
    let report = ran.json();
    let faults = report["findings"].as_array().unwrap().iter().filter(|it| it["severity"] == "fault");
    let tops: Vec<_> = faults.map(|it| it["area"]["y"].as_f64().unwrap()).collect();
    assert_eq!(ran.status, i32::from(!tops.is_empty()), "{ran:?}");
    tops
}

fn with_row(row: usize, cells: &'static str) -> Vec<&'static str> {
    ROOM.iter().enumerate().map(|(y, old)| if y == row { cells } else { old }).collect()
}

#[test]
fn only_a_new_finding_fails_the_build_and_old_ones_keep_their_reasons() {
    let folder = game(&format!("{SNAGGING} // ours"));
    assert_eq!(standing(&folder, "").len(), 2);
    assert_says(&folder.ok("check --accept 'It is \"mud\"'").stdout, "Accepted 2 new findings in 2 levels");
    assert!(standing(&folder, "").is_empty() && standing(&folder, "maps/b.tmj").is_empty());
    let first = folder.text("snagless.ron");
    folder.ok("check --accept again");
    assert_eq!(folder.text("snagless.ron"), first);

    folder.write("maps/a.tmj", map("Ground", 16, &with_row(2, LEDGE)));
    let new = standing(&folder, "");
    assert!(!new.is_empty() && new.iter().all(|&top| top < 64.0), "{new:?}");
    folder.ok("check maps/a.tmj --accept ledge");
    let text = folder.text("snagless.ron");
    assert!(standing(&folder, "").is_empty() && text.matches("mud").count() == 2 && text.contains("// ours"), "{text}");

    // What has been mended or removed drops out, so that it cannot come back unseen.
    folder.write("maps/a.tmj", map("Ground", 16, &ROOM));
    std::fs::remove_file(folder.path("maps/b.tmj")).unwrap();
    assert_says(&folder.ok("check --accept tidy").stdout, "that no longer occur. snagless.ron now has 1.");
}

#[test]
fn a_finding_stays_accepted_when_its_level_is_resized_or_linked() {
    let folder = game(SNAGGING);
    let rows = with_row(2, LEDGE);
    folder.write("maps/a.tmj", map("Ground", 16, &rows));
    folder.ok("check --accept old");
    let wider: Vec<_> = [AIR, AIR].iter().chain(&rows).map(|row| format!("...{row}.")).collect();
    let mut wider: Vec<_> = wider.iter().map(String::as_str).collect();
    folder.write("maps/a.tmj", map("Ground", 16, &wider));
    assert!(standing(&folder, "").is_empty());
    folder.ok("convert maps -o maps --link");
    assert!(standing(&folder, "").is_empty());
    wider[1] = "..........####..";
    folder.write("maps/a.tmj", map("Ground", 16, &wider));
    assert!(standing(&folder, "").contains(&8.0));
}

#[test]
fn the_same_fault_in_another_place_or_level_is_new() {
    let folder = game(SNAGGING);
    folder.write("maps/a.tmj", map("Ground", 16, &with_row(2, LEDGE)));
    folder.ok("check --accept old");
    folder.write("maps/c.tmj", folder.text("maps/a.tmj"));
    assert!(!standing(&folder, "maps/c.tmj").is_empty());
    folder.write("maps/a.tmj", map("Ground", 16, &with_row(2, "......####..")));
    assert!(!standing(&folder, "maps/a.tmj").is_empty());
}

#[test]
fn each_level_of_an_ldtk_project_has_its_own_and_other_flags_drop_none() {
    let folder = Folder::with_cases();
    folder.write("game/p.ldtk", folder.text("ldtk-linear-layout.ldtk"));
    folder.ok("init game --preset least-penetration");
    folder.ok("check game/p.ldtk --level First --accept old");
    assert_eq!(standing(&folder, "game").len(), 2);
    folder.ok("check game --preset swept --accept none");
    assert_eq!(standing(&folder, "game").len(), 2);
}

#[test]
fn what_was_accepted_under_flags_outlives_a_plain_run() {
    let folder = game(r#"preset: "axis-split","#);
    assert!(!standing(&folder, "--spike 0.2").is_empty());
    folder.ok("check --spike 0.2 --accept lag");
    folder.ok("check --accept other");
    assert!(standing(&folder, "--spike 0.2").is_empty());
}

#[test]
fn accepting_needs_a_project_and_a_reason_and_does_not_hide_a_broken_level() {
    let folder = game(SNAGGING);
    assert_says(&folder.refused("check --accept ' '"), "needs a reason");
    folder.write("maps/cut.json", "{\"layers\": [");
    assert_says(&folder.refused("check --accept old"), "cut.json");
    assert!(standing(&folder, "maps/a.tmj").is_empty());
    std::fs::remove_file(folder.path("snagless.ron")).unwrap();
    assert_says(&folder.refused("check maps/a.tmj --accept old"), "snagless init");
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS"]
fn in_a_corpus_game_one_new_ledge_fails_the_build_alone() {
    let folder = Folder::copy_of(&corpus("phaser-blog/post-2"));
    folder.ok("init --preset phaser-group");
    assert!(!standing(&folder, "").is_empty());
    folder.ok("check --accept 'as shipped'");
    assert!(standing(&folder, "").is_empty());

    let name = "assets/tilemaps/platformer.json";
    let mut level = folder.json(name);
    let ground = level["layers"].as_array_mut().unwrap().iter_mut().find(|layer| layer["name"] == "Ground").unwrap();
    let data = ground["data"].as_array_mut().unwrap();
    let is_open = |start: &usize| (0..5).all(|y| data[start + y * 40..][..7].iter().all(|cell| cell == 0));
    let corner = (80..600).filter(|start| start % 40 < 33).find(is_open).unwrap() + 2 * 40 + 2;
    let tile: Value = data[7 * 40 + 20].clone();
    (0..3).for_each(|y| data[corner - 40 + y * 40] = tile.clone());
    folder.write(name, level.to_string());
    let top = (corner / 40 - 1) as f64 * 32.0;
    let new = standing(&folder, "");
    assert!(!new.is_empty() && new.iter().all(|y| (top - 17.0..top + 96.0).contains(y)), "{new:?} against {top}");
}

#[test]
fn what_is_accepted_on_one_platform_hides_nothing_on_another_within_its_path() {
    let platform = |x, y, path| serde_json::json!({ "x": x, "y": y, "w": 32, "h": 8, "path": [path], "speed": 40 });
    let save = |folder: &Folder, platforms: &[Value]| {
        let level = serde_json::json!({ "rows": vec![AIR; 12], "tile": [16, 16], "gravity": 900, "steps": 0 });
        let mut level = crate::common::engines::with(&crate::common::plays::platform_level(), level);
        level["rows"][11] = "############".into();
        level["platforms"] = platforms.into();
        folder.write("scenario.json", level.to_string());
        folder.ok("convert scenario.json -o maps/c.ron --solver axis-split");
    };
    let folder = game(r#"preset: "axis-split","#);
    let slanting = platform(16, 20, [120, 100]);
    save(&folder, std::slice::from_ref(&slanting));
    folder.ok("check maps/c.ron --accept known");
    assert!(standing(&folder, "maps/c.ron").is_empty());
    save(&folder, &[slanting, platform(100, 30, [20, 0])]);
    let new = standing(&folder, "maps/c.ron");
    assert!(!new.is_empty() && new.iter().all(|&top| top == 28.0), "{new:?}");
}
