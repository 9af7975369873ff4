//! Faults that must be found, faults that must not be, and their causes.

use serde_json::{Value, json};

use super::case::{Case, find, is_at, list, name, names, run};

const NONE: [Value; 0] = [];

#[test]
fn a_ball_that_is_deflected_by_a_corner_which_it_clears_has_a_fault_there() {
    let case = Case::named("ball-clears-corner");
    let larger = case.with(json!({ "body": { "shape": "circle", "x": 11.2, "y": 0, "w": 20, "h": 20 } }));
    for case in [case.mirrored(), larger, case.clone()] {
        assert!(is_at(&find(&case.faults(""), "hop/near-miss"), [32.0, 64.0]), "{case:?}");
        assert_eq!(case.faults("--solver swept"), NONE);
    }
}

#[test]
fn a_stall_at_the_foot_of_a_ramp_is_a_fault_and_a_finding() {
    let case = Case::named("stall-at-ramp");
    for (case, foot) in [(case.mirrored(), [144.0, 48.0]), (case, [112.0, 48.0])] {
        assert!(is_at(&find(&case.faults(""), "snag/bend"), foot));
        let finding = find(&case.findings("--details 0"), "snag/bend");
        assert!(is_at(&finding, foot) && finding["severity"] == "fault", "{finding}");
        for solver in ["--solver swept", "--solver box2d"] {
            assert_eq!((case.faults(solver), case.findings(solver)), (vec![], vec![]), "{solver}");
        }
    }
}

#[test]
fn a_launch_off_a_crest_is_noted_under_any_solver_that_has_it() {
    let case = Case::named("launched-off-slope");
    let notes = |case: &Case, flags| case.check(flags)["levels"][0]["notes"].to_string();
    for flags in ["--run-speed 240", "--run-speed 240 --solver swept"] {
        assert!(notes(&case, flags).contains("crest of the slope at tile (7, 4)"), "{flags}");
        assert!(notes(&case.mirrored(), flags).contains("crest of the slope at tile (16, 4)"), "{flags}");
    }
    assert_eq!(notes(&case, "--run-speed 60"), "[]");
}

#[test]
fn a_hop_that_nobody_can_see_is_no_fault_and_every_fault_is_at_the_body() {
    let case = Case::named("tiny-hop-far-away");
    for case in [case.mirrored(), case] {
        let played = case.ran("simulate", &["--format", "json"]).json();
        for fault in list(&played["faults"]) {
            let body = played["trace"][fault["step"].as_u64().unwrap() as usize][0].as_f64().unwrap() + 6.0;
            assert!(fault["kind"] != "hop" && (fault["at"][0].as_f64().unwrap() - body).abs() < 12.0, "{fault}");
        }
    }
}

#[test]
fn a_start_marker_is_read_by_its_pivot_or_anchor() {
    for marker in ["pivot.ldtk --body 20x30", "point.tmx --body 14x30", "point.tmx --body 40x60"] {
        let ran = run(&format!("check start-marker/{marker} --preset swept"));
        assert!(ran.status == 0 && ran.stdout.contains("No findings"), "{ran:?}");
    }
}

#[test]
fn with_no_physics_named_the_solver_is_called_a_guess_and_presets_are_compared() {
    let ran = run("check no-solver-named.csv");
    let lines: Vec<_> = ran.stdout.lines().map(str::trim).collect();
    assert!(
        lines[1].starts_with("The solver is a guess") && lines[1].contains("--preset") && lines.len() < 14,
        "{ran:?}"
    );
    for preset in ["phaser-layer", "axis-split", "box2d-chains"] {
        assert!(
            lines.iter().any(|line| line.starts_with(&format!("--preset {preset} ")) && line.contains("no faults")),
            "{ran:?}"
        );
    }
    assert_eq!(run("check no-solver-named.csv --format json").json()["levels"][0]["solver_is_guess"], true);
    let named = run("check no-solver-named.csv --preset least-penetration");
    assert!(!named.stdout.contains("solver is a guess") && named.stdout.contains("Snags on seams"), "{named:?}");
}

#[test]
fn a_lift_onto_a_one_way_is_blamed_on_the_bias_that_makes_it() {
    let case = Case::named("lifted-onto-one-way");
    assert_eq!(names(&case.faults("")), ["hop/tile-bias"]);
    assert_eq!(case.faults("--set tile_bias=4"), NONE);
    let group = "--geometry tiles --set overlap_bias=12";
    assert_eq!(names(&case.faults(group)), ["hop/overlap-bias"]);
}

#[test]
fn a_controllers_own_stall_is_not_blamed_on_corners_or_seams_that_are_not_there() {
    let case = Case::named("no-corner-here");
    for flags in ["", "--body 10x20", "--run-speed 200", "--geometry outline"] {
        let findings = case.findings(&format!("--details 0 {flags}"));
        assert!(findings.iter().all(|finding| finding["cause"] == "controller"), "{flags}: {:?}", names(&findings));
        assert_eq!(findings.iter().filter(|finding| name(finding) == "sticky-wall/controller").count(), 1);
    }
}

#[test]
fn ccd_does_not_keep_a_bullet_inside_rapiers_outline_and_merging_does() {
    let case = Case::named("tunnel-with-ccd");
    assert_eq!(case.faults("")[0]["kind"], "tunnel");
    assert_eq!(case.faults("--geometry merged"), NONE);
}

#[test]
fn a_solver_that_cannot_climb_slopes_is_said_not_to() {
    let notes = |flags| Case::named("stall-at-ramp").check(flags)["levels"][0]["notes"].to_string();
    for preset in ["--preset axis-split", "--preset pygame"] {
        assert!(notes(preset).contains("cannot climb slopes: a body that runs at one, as at tile (7, 2)"), "{preset}");
    }
    assert!(!notes("--preset gamemaker").contains("cannot climb"));
}
