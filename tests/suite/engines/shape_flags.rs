//! `--shape` and `--bevel`.

use serde_json::json;

use crate::support::snagless;

/// A body of this shape and size stands on a floor. To `check` it is the player sprite.
fn folder_with(shape: &str, [w, h]: [u32; 2]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let body = json!({ "shape": shape, "x": 28, "y": 32 - h, "w": w, "h": h });
    let scenario = json!({
        "tile": [16, 16], "rows": ["....", "....", "##..", "####"], "solver": "swept", "gravity": 900, "body": body,
        "steps": 60,
    });
    std::fs::write(folder.path().join("ledge.json"), scenario.to_string()).unwrap();
    folder
}

#[test]
fn they_win_over_the_players_own_and_leave_its_feet_on_the_floor() {
    for (own, flags, wanted) in [
        ("box", "--shape capsule", "a 12x8 capsule,"),
        ("box", "--shape circle", "a 12x12 circle,"),
        ("capsule", "--shape box", "a 12x8 box,"),
        ("capsule", "--bevel 2", "a 12x8 box bevelled by 2 px,"),
        ("capsule", "--bevel 0", "a 12x8 capsule,"),
    ] {
        let ran = snagless(folder_with(own, [12, 8]).path(), format!("check ledge.json {flags}").split(' '));
        assert!(ran.stdout.contains(wanted) && !ran.stdout.contains("embedded"), "{flags}: {ran:?}");
    }
}

#[test]
fn in_simulate_a_box_stays_on_a_ledge_that_a_capsule_or_a_deep_bevel_slides_off() {
    let folder = folder_with("box", [12, 14]);
    for (flags, feet) in [("--shape box", 32.0), ("--bevel 2", 32.0), ("--bevel 5", 48.0), ("--shape capsule", 48.0)] {
        let played = snagless(folder.path(), format!("simulate ledge.json --format json {flags}").split(' ')).json();
        assert!((played["trace"][15][1].as_f64().unwrap() + 14.0 - feet).abs() < 1e-6, "{flags}: {played}");
    }
}

#[test]
fn a_bevel_that_cannot_be_cut_is_refused() {
    let folder = folder_with("box", [12, 14]);
    for (flags, why) in [("--shape circle --bevel 2", "a circle has no corners"), ("--bevel -1", "bevel")] {
        let ran = snagless(folder.path(), format!("check ledge.json {flags}").split(' '));
        assert!(ran.status == 2 && ran.stderr.contains(why), "{flags}: {ran:?}");
    }
}
