//! Fixes that look right and are not.

use serde_json::{Value, json};

use super::case::{Case, find, list, names};

fn with_id(fixes: &Value, id: &str) -> Option<Value> {
    list(fixes).into_iter().find(|fix| fix["id"] == id)
}

/// Why it failed. It must not be offered too.
fn reason(finding: &Value, id: &str) -> String {
    assert_eq!(with_id(&finding["fixes"], id), None);
    with_id(&finding["failed_fixes"], id).unwrap_or_else(|| panic!("{finding}"))["reason"].as_str().unwrap().into()
}

#[test]
fn a_hidden_face_is_cured_by_a_free_cell_and_not_by_a_lower_speed() {
    let case = Case::named("one-way-hides-wall");
    for (case, flags) in [(&case, ""), (&case.mirrored(), ""), (&case, "--run-speed 90"), (&case, "--run-speed 200")] {
        let finding = find(&case.findings(flags), "tunnel/hidden-face");
        assert_eq!(with_id(&finding["fixes"], "speed"), None);
        assert!(with_id(&finding["fixes"], "free-cell").is_some(), "{finding}");
    }
}

#[test]
fn a_solver_that_cannot_climb_is_no_fix_on_a_level_with_a_ramp() {
    let case = Case::named("stall-at-ramp");
    let snag = |case: &Case| find(&case.findings("--preset least-penetration"), "snag/buried-face");
    for case in [&case, &case.mirrored()] {
        assert!(reason(&snag(case), "axis-split").contains("cannot climb slopes"));
    }
    let flat =
        case.with(json!({ "rows": ["................", "................", "................", "################"] }));
    assert!(with_id(&snag(&flat)["fixes"], "axis-split").is_some());
}

#[test]
fn a_bevel_that_turns_a_snag_into_a_hop_is_listed_as_tried() {
    let case = Case::named("bevel-makes-hops");
    for flags in ["--run-speed 200", "--run-speed 300", "--run-speed 200 --solver rapier"] {
        let snag = find(&case.findings(flags), "snag/buried-face");
        assert!(reason(&snag, "bevel").ends_with("a hop."), "{flags}");
        assert_eq!(with_id(&snag["failed_fixes"], "capsule").unwrap()["flags"], "--shape capsule");
    }
}

#[test]
fn merging_that_leaves_a_controllers_stall_is_not_said_to_leave_seams() {
    for finding in Case::named("merge-false-reason").findings("") {
        let why = reason(&finding, "merged");
        assert!(why.contains("seams go") && why.contains("remains"), "{why}");
    }
}

#[test]
fn the_fewest_substeps_that_end_a_tunnel_are_offered() {
    let case = Case::named("too-many-substeps");
    let tunnel = find(&case.findings(""), "tunnel/ignored");
    let fix = with_id(&tunnel["fixes"], "substeps").unwrap_or_else(|| panic!("{tunnel}"));
    assert_eq!(fix["flags"], "--substeps 5");
    assert_eq!(fix["findings_after"], case.findings("--substeps 5").len());
    let tunnels = |flags| names(&case.findings(flags)).iter().any(|name| name.starts_with("tunnel"));
    assert!(tunnels("--substeps 4") && !tunnels("--substeps 5"));
}
