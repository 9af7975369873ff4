use glam::DVec2;
use serde_json::{Value, json};
use snagless::check::Report;
use snagless::geometry::Rect;
use snagless::progress::Progress;

use super::courses::{bodies, floor, level, platform, rows, slope};
use super::{check, named, subject};
use crate::common::checks::{find, names};
use crate::common::engines::with;

/// A level, a finding that it has, and the cures that are offered.
pub fn cases() -> Vec<(Value, &'static str, Vec<&'static str>)> {
    let [block, capsule, circle] = bodies();
    let far = json!({ "first_cell": [1000, 1000] });
    let far_and_merged = with(&far, json!({ "physics_quadrant_size": 16 }));
    let thin = json!({ "safe_margin": 0.001, "physics_quadrant_size": 16 });
    let corridor = rows(&["...####...", "...####...", "..........", "##########"]);
    vec![
        (level(&slope(), &circle, &json!({})), "false-contact/buried-face", vec!["quadrant-size", "merged"]),
        (level(&slope(), &block, &far_and_merged), "false-contact/rounding", vec!["floor-max-angle", "near-origin"]),
        (level(&slope(), &block, &far), "false-contact/rounding", vec!["near-origin"]),
        (level(&floor(), &capsule, &far), "snag/rounding", vec!["merged", "near-origin"]),
        (level(&floor(), &capsule, &thin), "snag/rounding", vec!["safe-margin"]),
        (level(&floor(), &circle, &json!({ "geometry": "outline" })), "snag/segments", vec!["merged"]),
        (
            level(&platform(), &block, &json!({ "safe_margin": 1 })),
            "tunnel/one-way-margin",
            vec!["safe-margin", "one-way-margin"],
        ),
        (level(&corridor, &with(&block, json!({ "h": 16 })), &json!({})), "tight-gap", vec!["smaller-body"]),
        (named("quadrant-16-loses-all-collision"), "lost-collision", vec!["quadrant-size"]),
    ]
}

fn cures(report: &Report, name: &str) -> Vec<&'static str> {
    let fixes = report.fixes(find(report, name));
    fixes.iter().filter(|fix| fix.failure.is_none()).map(|fix| fix.change.id()).collect()
}

#[test]
fn each_of_godots_own_faults_has_its_cures() {
    for (level, name, expected) in cases() {
        assert_eq!(cures(&check(&level), name), expected, "{name} on {level}");
    }
}

#[test]
fn segments_are_never_a_cure() {
    let report = check(&level(&slope(), &bodies()[2], &json!({})));
    let fixes = report.fixes(find(&report, "false-contact/buried-face"));
    let outline = fixes.iter().find(|fix| fix.change.id() == "outline").unwrap();
    assert!(outline.failure.as_ref().unwrap().starts_with("Segments are no cure"));
}

#[test]
fn a_lost_quadrant_is_one_finding_that_names_a_cell_whose_removal_saves_it() {
    let level = named("quadrant-16-loses-all-collision");
    let report = check(&level);
    assert_eq!(names(&report), ["lost-collision"]);
    let finding = find(&report, "lost-collision");
    assert!(finding.to_string().contains("leaves 11 tiles"), "{finding}");

    let [column, row] = (finding.at() / 16.0).as_usizevec2().to_array();
    assert!(finding.to_string().contains(&format!("({column}, {row})")), "{finding}");
    let mut cells: Vec<String> = serde_json::from_value(level["rows"].clone()).unwrap();
    cells[row].replace_range(column..=column, ".");
    assert!(!names(&check(&with(&level, json!({ "rows": cells })))).contains(&"lost-collision".into()));

    let cure = report.fixes(finding).remove(0);
    let after = report.after(&cure.change, &Progress::default()).unwrap();
    assert!(cure.failure.is_none() && !names(&after).contains(&"lost-collision".into()));
}

#[test]
fn seams_are_where_godots_pieces_meet() {
    let seams = |quadrant: u32| {
        let changes = json!({ "physics_quadrant_size": quadrant });
        let subject = subject(&level(&floor(), &bodies()[0], &changes));
        let top = Rect::new(DVec2::new(0.0, 31.0), DVec2::new(240.0, 2.0));
        Vec::from_iter(subject.physics.simulator(&subject.terrain).seams_in(top).iter().map(|seam| seam.at.x / 16.0))
    };
    assert_eq!(seams(1).len(), 14);
    // The level begins at Godot's column -7.
    assert_eq!([seams(16), seams(4)], [vec![7.0], vec![3.0, 7.0, 11.0]]);
}

#[test]
fn a_fault_that_hangs_on_the_order_of_shapes_is_given_as_odds() {
    let report = check(&level(&slope(), &bodies()[2], &json!({})));
    let odds: Vec<_> = report.findings().filter_map(|finding| report.odds(finding)).collect();
    assert!(odds.iter().any(|odds| odds.to_string().contains("drifts from frame to frame")));

    let report = check(&level(&platform(), &bodies()[0], &json!({ "safe_margin": 1, "physics_quadrant_size": 64 })));
    let odds = report.odds(find(&report, "tunnel/one-way-margin")).unwrap();
    assert!(!odds.to_string().contains("drifts"), "{odds}");
}
