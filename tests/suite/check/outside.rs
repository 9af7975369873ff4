//! `--engine`, with real processes.

use serde_json::json;

use super::case::{Case, folder, list, names};
use crate::common::engines::{in_matter, matter_command, rows};
use crate::support::snagless;

#[test]
#[ignore = "needs Python"]
fn an_engine_in_whole_pixels_is_told_its_habit_and_has_no_findings() {
    let folder = folder().join("whole-pixel-engine");
    for (mode, habit) in [("truncate", "whole pixels, truncated"), ("remainder", "whole pixels, with a remainder")] {
        for flags in ["", "--body 15x23 --hz 30", "--gravity 0", "--run-speed 77 --bullet-speed 900"] {
            let engine = format!("python3 engine.py {mode}");
            let ran = snagless(
                &folder,
                ["check", "room.csv", "--engine", &engine].into_iter().chain(flags.split_whitespace()),
            );
            assert!(
                ran.status == 0 && ran.stdout.contains("No findings") && ran.stdout.contains(habit),
                "{flags}: {ran:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs Node"]
fn matter_is_given_time_to_recover_from_a_hard_landing() {
    let flags = ["--engine", &matter_command(), "--format", "json", "--details", "0"];
    let report = Case::named("hard-landing").ran("check", &flags).json();
    let found = names(&list(&report["findings"]));
    assert!(report["levels"][0]["notes"].to_string().contains("as soon as it is steered"));
    assert!(found.iter().all(|name| !name.starts_with("tunnel") && !name.starts_with("embedded")), "{found:?}");
}

/// A taller body can land so that Matter never lets it out, and that is a finding.
#[test]
#[ignore = "needs Node"]
fn a_body_called_embedded_in_matter_is_still_in_the_floor_ten_seconds_later() {
    let case = Case::named("hard-landing").with(json!({ "body": { "x": 18, "y": 20, "w": 24, "h": 48 } }));
    let report = case.ran("check", &["--engine", &matter_command(), "--format", "json"]).json();
    let mut found = list(&report["findings"]);
    found.retain(|found| found["kind"] == "embedded" || found["kind"] == "tunnel");
    assert_eq!(names(&found), ["embedded/"]);
    for finding in found {
        let played_on = case.with(finding["witness"].clone()).with(json!({ "steps": 600 }));
        let [_, y, ..] = *rows(&in_matter(&[played_on.scenario()])[0]).last().unwrap();
        assert!(y + 48.0 > finding["at"][1].as_f64().unwrap() + 8.0, "{y}: {finding}");
    }
}

#[test]
#[ignore = "needs Node"]
fn matter_gets_a_cause_odds_a_fix_and_a_picture() {
    let case = Case::named("merge-false-reason");
    let report = case.ran("check", &["--engine", &matter_command(), "--format", "json"]).json();
    let snag = super::case::find(report["findings"].as_array().unwrap(), "snag/buried-face");
    assert!(snag["odds"]["faulty"].as_u64().unwrap() > 0 && snag["fixes"][0]["id"] == "merged", "{snag}");
    assert!(report["levels"][0]["nearest_preset"]["id"].is_string());

    let folder = tempfile::tempdir().unwrap();
    let picture = |flags: &[&str]| {
        let path = folder.path().join("picture.png");
        let ran = case.ran("render", &[flags, &["-o", path.to_str().unwrap(), "--solver", "swept"]].concat());
        assert_eq!(ran.status, 0, "{ran:?}");
        std::fs::read(path).unwrap()
    };
    assert!(picture(&["--engine", &matter_command()]) != picture(&[]));
}
