//! The engine's release in a verdict, and the warning about a game that has another.

use serde_json::json;

use crate::support::{Ran, snagless};

fn lock(name: &str, version: &str) -> String {
    let package = |name, version| format!("[[package]]\nname = \"{name}\"\nversion = \"{version}\"\n\n");
    format!("version = 4\n\n{}{}", package("glam", "0.30.0"), package(name, version))
}

/// Checks a level that is two folders below a game's `Cargo.lock`.
fn check(lock: &str, flags: &str) -> Ran {
    let game = tempfile::tempdir().unwrap();
    let levels = game.path().join("assets/levels");
    std::fs::create_dir_all(&levels).unwrap();
    std::fs::write(game.path().join("Cargo.lock"), lock).unwrap();
    std::fs::write(levels.join("floor.csv"), "0,0\n0,0\n1,1\n").unwrap();
    snagless(&levels, format!("check floor.csv --details 0 {flags}").split(' '))
}

#[test]
fn a_verdict_names_the_release_and_has_no_warning_where_the_game_agrees() {
    for (preset, locked, words) in [
        ("rapier-merged", "0.36.1", "at 60 Hz, in Rapier 0.36;"),
        ("bevy-rapier-legacy", "0.33.0-alpha", "imitating 0.31 to 0.34;"),
        ("box2d-chains", "0.22.0", "in Box2D 3 (box2d-rust 1.4);"),
        ("phaser-layer", "0.22.0", "in Phaser 4.3;"),
        ("swept", "0.22.0", "at 60 Hz;"),
    ] {
        let level =
            check(&lock("rapier2d", locked), &format!("--preset {preset} --format json")).json()["levels"][0].take();
        assert!(level["settings"].as_str().unwrap().contains(words), "{level}");
        assert_eq!(level["notes"], json!([]));
    }
}

#[test]
fn another_release_is_named_with_the_preset_that_suits_it() {
    for (preset, name, locked, advice) in [
        ("rapier-tiles", "rapier2d", "0.33.0-alpha", "Use --preset bevy-rapier-legacy."),
        ("rapier-merged", "rapier2d", "0.22.0", "Use --preset bevy-rapier-legacy --geometry merged."),
        ("rapier-controller", "rapier2d", "0.32.0", "Use --preset bevy-rapier-legacy-controller."),
        ("bevy-rapier-legacy-controller", "rapier2d", "0.36.1", "Use --preset bevy-rapier-controller."),
        ("bevy-rapier-legacy", "rapier2d", "0.22.0", "No preset is nearer"),
        ("box2d-chains", "wrapped2d", "0.4.2", "No preset is nearer"),
    ] {
        let ran = check(&lock(name, locked), &format!("--preset {preset}"));
        assert!(ran.stdout.contains(&format!("has {name} {locked}, but")) && ran.stdout.contains(advice), "{ran:?}");
    }
}

#[test]
fn the_warning_is_in_every_format_and_fails_no_build() {
    for (format, start) in [("text", "note: "), ("json", r#""notes":[""#), ("github", "::warning ")] {
        let ran = check(&lock("rapier2d", "0.32.0"), &format!("--preset rapier-merged --format {format}"));
        let is_warning = |line: &str| line.split_once(start).is_some_and(|(_, rest)| rest.contains("rapier2d 0.32.0"));
        assert!(ran.status == 0 && ran.stdout.lines().any(is_warning), "{ran:?}");
    }
    let ran = check("<<<<<<< HEAD", "--preset rapier-merged");
    assert!(ran.status == 0 && ran.stdout.contains("Cargo.lock cannot be read"), "{ran:?}");
}
