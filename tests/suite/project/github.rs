//! What a build shows on GitHub, which keeps ten annotations of each sort from a step.

use std::process::Command;

use super::{ROOM, game, map};
use crate::formats::{Folder, assert_says};

/// The annotations and the job summary of a check that is run in a subfolder of the checkout.
fn in_a_job(folder: &Folder, within: &str, flags: &str) -> (Vec<String>, String) {
    let summary = folder.write("summary.md", "Earlier\n");
    let mut check = Command::new(env!("CARGO_BIN_EXE_snagless"));
    check.env("SNAGLESS_CACHE", env!("CARGO_TARGET_TMPDIR"));
    check.current_dir(folder.path(within)).env("GITHUB_STEP_SUMMARY", summary).env("GITHUB_WORKSPACE", folder.path(""));
    let printed = check.args(["check", "--format", "github"]).args(flags.split_whitespace()).output().unwrap().stdout;
    let lines: Vec<_> = String::from_utf8(printed).unwrap().lines().map(String::from).collect();
    for sort in ["::error ", "::warning ", "::notice "] {
        assert!(lines.iter().filter(|line| line.starts_with(sort)).count() <= 10, "{lines:?}");
    }
    assert!(lines.iter().all(|line| line.starts_with("::")), "{lines:?}");
    (lines, folder.text("summary.md"))
}

fn errors_for(lines: &[String], file: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(&format!("::error file={file}"))).count()
}

#[test]
fn each_level_is_among_the_ten_and_the_summary_has_every_finding() {
    let folder = Folder::with_cases();
    for flags in [".", ". --preset least-penetration"] {
        let (lines, summary) = in_a_job(&folder, "github-annotations", flags);
        for name in ["a-many-findings.csv,", "b-one-floor.csv,", "c-broken.tmx,line=9,"] {
            assert!(errors_for(&lines, &format!("github-annotations/{name}")) > 0, "{name}: {lines:?}");
        }
        assert!(
            summary.starts_with("Earlier\n") && summary.contains("c-broken.tmx | Could not be checked"),
            "{summary}"
        );
        assert_eq!(summary.lines().filter(|line| line.contains(", buried-face |")).count(), 37);
    }
}

#[test]
fn many_broken_levels_leave_room_for_findings_and_a_lone_one_is_annotated() {
    let folder = game(r#"preset: "least-penetration","#);
    for number in 0..12 {
        folder.write(&format!("broken/{number}.tmx"), "<map");
        folder.write(&format!("maps/{number}.tmj"), map("Ground", 16, &ROOM));
    }
    let (lines, summary) = in_a_job(&folder, "", "");
    assert_eq!((errors_for(&lines, "broken/"), errors_for(&lines, "maps/")), (5, 5));
    assert_says(&lines.concat(), "14 findings in 14 of 14 levels; 12 could not be checked.");
    assert_eq!(summary.matches("Project: snagless.ron").count(), 14);
    assert_eq!(errors_for(&in_a_job(&folder, "", "broken/3.tmx").0, "broken/3.tmx"), 1);
}

#[test]
fn a_doubt_is_a_warning_and_names_stay_text_in_the_summary() {
    let folder = Folder::with_cases();
    folder.replace("one-unshaped-floor-tile.tmx", "\"Ground\"", "\"a|b &lt;img&gt; [c](d)\"");
    let (lines, summary) = in_a_job(&folder, "", "one-unshaped-floor-tile.tmx --preset swept");
    assert!(
        lines[0].starts_with("::warning file=one-unshaped") && lines[0].contains("left out of the middle"),
        "{lines:?}"
    );
    assert_says(&summary, r"a\|b \<img\> \[c\](d)");
}

#[test]
fn the_manuals_project_opens_and_its_workflow_fails_only_on_what_is_new() {
    let manual = std::fs::read_to_string(crate::support::repo("docs/projects.md")).unwrap();
    let example = |language: &str| manual.split(&format!("```{language}")).nth(1).unwrap().split("```").next().unwrap();
    let folder = game("");
    folder.write(
        "snagless.ron",
        example("ron").replace("tile.collides", "Ground").replace("phaser-layer", "least-penetration"),
    );
    let step = example("yaml").rsplit("- run: snagless ").next().unwrap().trim();
    folder.ok("check --accept old");
    folder.ok(step);
    folder.write("maps/new.tmj", map("Ground", 16, &ROOM));
    let ran = folder.run(step);
    let errors: Vec<_> = ran.stdout.lines().filter(|line| line.starts_with("::error")).collect();
    assert!(ran.status == 1 && !errors.is_empty() && errors.iter().all(|line| line.contains("new.tmj")), "{ran:?}");
}
