//! `snagless check` as a build would run it, and fixes made to a level.

use glam::{DVec2, IVec2, UVec2};
use serde_json::json;
use snagless::check::fixes::Change;
use snagless::check::{Report, Subject};
use snagless::format;
use snagless::level::bake::bake;
use snagless::level::{Accepted, Block, Content, Level, Object};
use snagless::progress::Progress;

use crate::support::snagless;

fn folder_with(files: &[(&str, &[&str])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, rows) in files {
        let scenario = json!({ "tile": [16, 16], "rows": rows, "gravity": 900, "body": { "x": 2, "y": 2, "w": 12, "h": 14 }, "steps": 1 });
        std::fs::write(folder.path().join(name), scenario.to_string()).unwrap();
    }
    folder
}

const FLOOR: &[&str] = &["........", "########"];

#[test]
fn a_witness_from_the_json_replays_and_the_offered_flags_cure() {
    let folder = folder_with(&[("floor.json", FLOOR)]);
    let ran = snagless(folder.path(), ["check", "floor.json", "--format", "json"]);
    let report = ran.json();
    let finding = &report["findings"][0];
    assert_eq!(
        (ran.status, &finding["kind"], &finding["cause"], &finding["file"]),
        (1, &json!("snag"), &json!("buried-face"), &json!("floor.json"))
    );
    assert!(finding["message"].as_str().unwrap().ends_with("1 in 8 approaches going left."));
    assert_eq!((&report["levels"][0]["checked"], &report["levels"][0]["left_out"]), (&json!(1), &json!(3)));

    std::fs::write(folder.path().join("witness.json"), finding["witness"].to_string()).unwrap();
    let replay = snagless(folder.path(), ["simulate", "witness.json", "--on", "floor.json", "--format", "json"]).json();
    assert_eq!((&replay["faults"][0]["kind"], &replay["faults"][0]["at"]), (&finding["kind"], &finding["at"]));

    assert_eq!(finding["fixes"].as_array().unwrap().len(), 4);
    for fix in finding["fixes"].as_array().unwrap() {
        let cured = snagless(
            folder.path(),
            ["check", "floor.json"].into_iter().chain(fix["flags"].as_str().unwrap().split(' ')),
        );
        assert!(
            cured.status == 0 && cured.stdout.contains("No findings") && fix["findings_after"] == 0,
            "{fix} {cured:?}"
        );
    }
}

#[test]
fn a_folder_is_checked_whole_even_if_one_file_is_broken() {
    let folder = folder_with(&[("a.json", FLOOR), ("b.json", FLOOR)]);
    let ran = snagless(folder.path(), ["check", "."]);
    assert_eq!((ran.status, ran.stdout.matches("1 finding in 1 problem").count()), (1, 2), "{ran:?}");
    assert!(ran.stdout.contains("least-penetration on tiles at 60 Hz; a 12x14 box"));
    std::fs::write(folder.path().join("c.ron"), "(").unwrap();
    let ran = snagless(folder.path(), ["check", "c.ron", "a.json"]);
    assert!(ran.status == 2 && ran.stderr.contains("c.ron: line 1") && ran.stdout.contains("a.json"), "{ran:?}");
}

#[test]
#[cfg(unix)]
fn a_file_name_cannot_break_out_of_an_annotation() {
    let name = "a,b::c%\n::error x.json";
    let ran = snagless(folder_with(&[(name, FLOOR)]).path(), ["check", name, "--format", "github"]);
    let lines: Vec<_> = ran.stdout.lines().collect();
    assert!(
        lines.len() == 2 && lines[0].starts_with("::error file=a%2Cb%3A%3Ac%25%0A%3A%3Aerror x.json,title=snag"),
        "{ran:?}"
    );
}

fn level_with_floor() -> Level {
    let mut level = Level::new("floor", UVec2::splat(16), IVec2::new(8, 6));
    let Content::Collision(grid) = &mut level.layers[1].content else { panic!("a new level has a collision layer") };
    grid.set_row(IVec2::new(0, 5), &[Block::Solid; 8]);
    level
}

fn report_on(level: &Level) -> Report {
    Report::new(Subject::of(level, bake(level)), &Progress::default()).unwrap()
}

#[test]
fn an_accepted_finding_is_kept_in_the_level_and_no_longer_fails_the_build() {
    let folder = tempfile::tempdir().unwrap();
    let mut level = level_with_floor();
    level.accepted =
        report_on(&level).findings().map(|finding| Accepted::new(finding, &bake(&level), "It is \"mud\"")).collect();
    format::save(&level, &folder.path().join("floor.ron")).unwrap();
    let ran = snagless(folder.path(), ["check", "floor.ron"]);
    assert!(ran.status == 0 && ran.stdout.contains("No findings, 1 accepted"), "{ran:?}");
    assert_eq!(snagless(folder.path(), ["check", "floor.ron", "--bullet-speed", "2000"]).status, 1);
}

#[test]
fn a_fix_made_to_the_level_does_what_its_trial_did() {
    let mut level = level_with_floor();
    let plank = Object {
        id: 7,
        position: DVec2::new(32.0, 79.7),
        size: DVec2::new(32.0, 8.0),
        material: Some(Default::default()),
        ..Object::default()
    };
    level.layers[2].content = Content::Objects(vec![plank]);
    level.physics.bullet_speed = 600.0;
    let report = report_on(&level);
    let mut changes: Vec<_> =
        report.findings().flat_map(|finding| report.fixes(finding)).map(|fix| fix.change).collect();
    changes
        .push(Change::Thicken { cells: snagless::geometry::CellRect::new(IVec2::new(6, 3), IVec2::splat(2)), by: 1 });
    changes.sort_by_key(Change::id);
    changes.dedup_by_key(|change| change.id());
    assert!(changes.iter().any(|change| change.id() == "snap-vertices") && changes.len() > 5, "{changes:?}");
    for change in changes {
        let mut changed = level.clone();
        change.make(&mut changed);
        let list =
            |report: Report| report.findings().map(|finding| (finding.kind(), finding.area())).collect::<Vec<_>>();
        assert_eq!(list(report_on(&changed)), list(report.after(&change, &Progress::default()).unwrap()), "{change}");
    }
}

#[test]
fn a_minor_finding_is_folded_away_and_fails_a_build_only_when_asked_to() {
    let folder = tempfile::tempdir().unwrap();
    let mut level = Level::new("cracked", UVec2::splat(16), IVec2::new(8, 6));
    let plank = |id: u64, x: f64| Object {
        id,
        position: DVec2::new(x, 80.0),
        size: DVec2::new(63.6, 16.0),
        material: Some(Default::default()),
        ..Object::default()
    };
    level.layers[2].content = Content::Objects(vec![plank(7, 0.0), plank(8, 64.0)]);
    format::save(&level, &folder.path().join("cracked.ron")).unwrap();
    let check = |flags: &str| {
        snagless(folder.path(), "check cracked.ron --preset swept".split(' ').chain(flags.split_whitespace()))
    };
    let folded = check("");
    assert!(
        folded.status == 0
            && folded.stdout.contains("No faults, 1 minor (crack;")
            && !folded.stdout.contains("At tile"),
        "{folded:?}"
    );
    assert!(!check("--format github").stdout.contains("::error"));
    assert_eq!(check("--format json").json()["findings"][0]["severity"], "minor");
    let listed = check("--fail-on minor");
    assert!(listed.status == 1 && listed.stdout.contains("(crack, minor): 1 place"), "{listed:?}");
}

#[test]
fn a_long_frames_witness_replays_and_a_wrong_length_is_refused() {
    let folder = folder_with(&[("drop.json", &["...."; 16].into_iter().chain(["####"]).collect::<Vec<_>>())]);
    let check = |spike| {
        snagless(
            folder.path(),
            ["check", "drop.json", "--preset", "phaser-layer", "--spike", spike, "--format", "json"],
        )
    };
    let finding = check("0.1").json()["findings"][0].clone();
    std::fs::write(folder.path().join("witness.json"), finding["witness"].to_string()).unwrap();
    let replay = snagless(folder.path(), ["simulate", "witness.json", "--on", "drop.json", "--format", "json"]).json();
    assert_eq!((&finding["kind"], &replay["faults"][0]["at"]), (&json!("tunnel"), &finding["at"]));
    for wrong in ["-1", "100", "NaN"] {
        assert!(check(wrong).status == 2 && check(wrong).stderr.contains("--spike"), "{wrong}");
    }
}
