//! Which settings a level gets, and which levels a project has.

use serde_json::Value;
use snagless::format::project::GameFile;

use super::{ROOM, game, map};
use crate::formats::{Folder, assert_says};
use crate::support::{repo, snagless};

fn each(report: &Value, field: &str) -> Vec<String> {
    report["levels"].as_array().unwrap().iter().map(|level| level[field].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn a_bare_check_takes_the_projects_levels_and_settings_and_names_it() {
    let folder = game(r#"preset: "swept", solid: "Ground as cells", physics: (hz: 30),"#);
    let report = folder.ok("check --format json").json();
    assert_eq!(each(&report, "file"), ["maps/a.tmj", "maps/b.tmj"]);
    assert_eq!(each(&report, "project"), ["snagless.ron"; 2]);
    assert_eq!(each(&report, "solid"), ["layer=Ground as cells"; 2]);
    // What the project leaves out goes by each level's tiles.
    assert_says(&each(&report, "settings")[0], "swept on outline at 30 Hz; a 12x14 box");
    assert_says(&each(&report, "settings")[1], "swept on outline at 30 Hz; a 24x28 box");
    assert_eq!(folder.ok("check").stdout.matches("project: snagless.ron").count(), 2);

    let below = snagless(&folder.path("maps"), ["check", "--format", "json"]).json();
    assert_eq!(each(&below, "project"), ["../snagless.ron"; 2]);
    assert_says(&Folder::new().refused("check"), "snagless init");
}

#[test]
fn flags_win_over_the_level_and_that_over_the_nearest_project() {
    let folder = game(r#"preset: "swept", physics: (hz: 30, body: (10, 20)), solid: "Ground","#);
    let settings = |line: &str| each(&folder.run(&format!("check {line} --format json")).json(), "settings").remove(0);
    let project = folder.text("snagless.ron");
    folder.ok("convert maps/a.tmj -o own.ron --link --hz 120");
    folder.ok("convert maps/a.tmj -o follows.ron --link");
    assert_eq!(folder.text("snagless.ron"), project);
    folder.replace("snagless.ron", "hz: 30, body: (10, 20)", "hz: 50, body: (8, 8)");
    assert_says(&settings("own.ron"), "120 Hz; a 10x20 box");
    assert_says(&settings("own.ron --hz 90"), "90 Hz");
    assert_says(&settings("follows.ron"), "50 Hz; a 8x8 box");
    assert_says(&folder.ok("check own.ron").stdout, "snagless.ron, under the level's own physics");

    // Outside the project, a link has to keep them itself.
    let elsewhere = Folder::new();
    folder.ok(&format!("convert maps/a.tmj -o '{}' --link", elsewhere.path("far.ron").display()));
    let far = elsewhere.open("far.ron").level;
    assert_eq!((far.physics.hz, far.solid.to_string().as_str()), (50.0, "layer=Ground"));

    folder.write("maps/snagless.ron", r#"(format: "snagless-game", version: 1, preset: "axis-split")"#);
    assert_says(&settings("maps/a.tmj"), "axis-split on tiles at 60 Hz");
}

#[test]
fn an_option_that_the_project_states_leaves_the_presets_others_alone() {
    let physics =
        game(r#"preset: "bevy-rapier-legacy", physics: (options: (ccd: true)),"#).open("maps/a.tmj").level.physics;
    assert_eq!(physics.to_string(), "rapier on tiles at 60 Hz (legacy true)");
}

#[test]
fn a_projects_rule_does_not_make_solid_the_art_of_a_level_with_painted_collision() {
    let folder = game(r#"solid: "Art","#);
    folder.write("own.ron", std::fs::read(repo("tests/fixtures/version-1.ron")).unwrap());
    let own = folder.open("own.ron").level;
    assert!(own.project.is_some() && !own.solid.to_string().contains("Art"));
}

#[test]
fn include_and_exclude_choose_the_levels() {
    let files = |fields: &str, line: &str| {
        let folder = game(&format!("preset: \"swept\", {fields}"));
        folder.write("maps/old/c.tmj", map("Ground", 16, &ROOM));
        folder.write("menu.tmj", map("Ground", 16, &ROOM));
        each(&folder.ok(&format!("check {line} --format json")).json(), "file").join(" ")
    };
    assert_eq!(files(r#"include: ["maps"], exclude: ["maps/old/"],"#, ""), "maps/a.tmj maps/b.tmj");
    assert_eq!(files(r#"include: ["**/c.*", "./Menu.tmj"],"#, ""), "maps/old/c.tmj menu.tmj");
    assert_eq!(files(r#"exclude: ["maps\\?.tmj"],"#, "maps"), "maps/old/c.tmj");
    assert_eq!(files(r#"exclude: ["maps/old"],"#, "maps/old"), "maps/old/c.tmj");
    assert_says(
        &game(r#"include: ["maps", "levels"],"#).refused("check"),
        "it includes \"levels\", where there is no level",
    );
}

#[test]
fn a_term_that_no_level_has_and_ground_that_the_rule_has_no_word_for_are_warned_of() {
    let folder = game(r#"preset: "swept", solid: "Ground; hazard: Lava","#);
    assert_says(&folder.ok("check").stderr, "layer=Lava matches nothing in any level");
    assert!(!folder.ok("check maps/a.tmj").stderr.contains("warning"));

    let mut level = folder.json("maps/a.tmj");
    let mut walls = serde_json::from_str::<Value>(&map("Walls", 16, &["#..........#"; 7])).unwrap();
    level["layers"].as_array_mut().unwrap().push(walls["layers"][0].take());
    folder.write("maps/a.tmj", level.to_string());
    assert_says(&folder.ok("check").stderr, "14 tiles of layer \"Walls\" may be solid");
    folder.replace("snagless.ron", "hazard: Lava", "none: Walls");
    assert!(!folder.ok("check").stderr.contains("warning"));
}

#[test]
fn a_project_hides_no_doubt_that_a_guess_would_raise() {
    let folder = game(r#"preset: "swept", solid: "Ground","#);
    let mut level = folder.json("maps/a.tmj");
    let rows = [super::AIR, super::AIR, "..###.......", super::AIR, super::AIR, super::AIR, super::AIR];
    level["layers"]
        .as_array_mut()
        .unwrap()
        .push(serde_json::from_str::<Value>(&map("Planks", 16, &rows)).unwrap()["layers"][0].take());
    folder.write("maps/a.tmj", level.to_string());
    assert_says(&folder.ok("check").stderr, "3 tiles of layer \"Planks\" may be solid");
}

#[test]
fn a_level_that_is_mostly_walled_off_from_its_start_is_warned_of_and_can_be_checked_everywhere() {
    let folder = Folder::new();
    folder.write("room.txt", "############\n#P#........#\n###..##....#\n#..........#\n############\n");
    let check = |flags: &str| folder.run(&format!("check room.txt --preset least-penetration {flags}"));
    assert!(check("").status == 0 && check("").stderr.contains("walled off from the player's start"));
    assert!(check("--everywhere").status == 1 && !check("--everywhere").stderr.contains("walled off"));
}

#[test]
fn a_broken_project_stops_every_job_under_it_and_holds_no_command() {
    for (fields, cause) in [
        (r#"engine: "touch ran","#, "line 4, column"),
        (r#"preset: "sweeped","#, "unknown preset \"sweeped\""),
        ("physics: (hz: NaN),", "hz"),
        (r#"solid: "Ground and","#, "a name is missing"),
        (r#"exclude: ["a***"],"#, "the pattern \"a***\""),
    ] {
        let folder = game(fields);
        for line in ["check", "export maps/a.tmj -o a.json"] {
            let said = folder.refused(line);
            assert!(said.contains("snagless.ron: ") && said.contains(cause), "{said}");
        }
        assert_eq!(folder.names(), ["maps", "snagless.ron"]);
    }
    assert_says(&game("").refused("convert maps/a.tmj -o snagless.ron"), "a project's settings");
}

#[test]
fn a_game_file_of_the_first_release_serves_as_a_project_and_a_level_of_that_name_does_not() {
    let folder = game("");
    folder.write("snagless.ron", std::fs::read(repo("tests/fixtures/released/game-version-1.ron")).unwrap());
    let physics = folder.open("maps/b.tmj").level.physics;
    assert_eq!((physics.solver.name, physics.jump_speed, physics.body.x), ("arcade", 333.0, 12.0));
    folder.write("snagless.ron", std::fs::read(repo("tests/fixtures/version-1.ron")).unwrap());
    assert!(folder.open("snagless.ron").level.project.is_none() && folder.open("maps/a.tmj").level.project.is_none());
}

#[test]
fn a_change_to_the_file_keeps_its_comments_and_layout() {
    let folder = Folder::new();
    let written = "// Ours (really)\r\n(format: \"snagless-game\", version: 1,\r\n  goals: [\"Door\"], // the way out\r\n  \
                   physics: (\r\n    hz: 30, // as on the handheld\r\n    gravity: 1e3\r\n  ),\r\n  solid:   \"Ground\" // for now\r\n)\r\n";
    let path = folder.write("snagless.ron", written);
    GameFile::update(&path, |_| ()).unwrap();
    assert_eq!(folder.text("snagless.ron"), written);
    GameFile::update(&path, |file| {
        file.physics.hz = Some(50.0);
        file.physics.bevel = Some(2.0);
        file.goals.clear();
        file.pickups.push("a \"coin\"),".into());
    })
    .unwrap();
    let text = folder.text("snagless.ron");
    for kept in [
        "// Ours (really)\r\n",
        "hz: 50.0, // as on the handheld\r\n",
        "gravity: 1e3,",
        "solid:   \"Ground\" // for now",
    ] {
        assert_says(&text, kept);
    }
    assert_says(&text, "on the handheld\r\n    gravity");
    GameFile::update(&path, |file| file.physics.substeps = Some(2)).unwrap();
    assert_says(&folder.text("snagless.ron"), "on the handheld\r\n    substeps: 2,\r\n    gravity");
    let file = GameFile::read(&path).unwrap();
    assert_eq!((file.physics.bevel, file.goals.len(), &*file.pickups[0]), (Some(2.0), 0, "a \"coin\"),"));
}

#[test]
fn what_cannot_be_seen_in_a_file_is_named() {
    for (unseen, code) in [('\u{a0}', "U+00A0"), ('\u{1b}', "U+001B"), ('\u{200b}', "U+200B")] {
        assert_says(&game(&format!(r#"preset:{unseen}"swept","#)).refused("check"), code);
        let folder = game(r#"preset: "swept","#);
        folder.replace("maps/a.tmj", r#""layers":"#, &format!(r#""layers":{unseen}"#));
        assert_says(&folder.error("maps/a.tmj"), code);
    }
    let folder = game("// Ours\n");
    std::fs::write(folder.path("snagless.ron"), folder.text("snagless.ron").replace('\n', "\r")).unwrap();
    assert_says(&folder.refused("check"), "its lines end in CR alone");
    assert!(!game("preset swept").refused("check").contains("invisible"));
}
