use serde_json::{Value, json};
use snagless::referee::{Cause, Kind};

use super::courses::{level, platform};
use super::{named, recorded};
use crate::common::engines::{play, rows, verdicts, with};

/// Whether every number is within `tolerance` of the recorded one, and every flag is the same.
pub fn matches_its_trace(recorded: &Value, tolerance: f64) -> bool {
    let trace = play(recorded).trace;
    let flags = recorded["trace"].as_array().unwrap().iter().map(|row| row[4].clone());
    let is_near = |(ours, theirs): (&f64, &f64)| (ours - theirs).abs() <= tolerance;
    trace.flags().iter().map(|flags| json!(flags)).eq(flags)
        && trace.rows().as_flattened().iter().zip(rows(recorded).as_flattened()).all(is_near)
}

#[test]
fn every_trace_recorded_in_a_first_frame_is_reproduced_bit_for_bit() {
    let scenarios: Vec<_> = recorded().into_iter().filter(|scenario| scenario["start_frame"].is_null()).collect();
    assert_eq!(scenarios.len(), 38);
    for scenario in scenarios {
        assert!(matches_its_trace(&scenario, 0.0), "{}", scenario["name"]);
    }
}

#[test]
fn the_order_of_shapes_decides_which_way_a_buried_body_is_thrown_as_the_frame_does_in_godot() {
    let [first, later] = ["spawn-6px-in-floor", "spawn-6px-in-floor-on-a-later-frame"].map(named);
    let way = |x: f64| (x - first["body"]["x"].as_f64().unwrap()).signum();
    assert_ne!(way(rows(&first)[11][0]), way(rows(&later)[11][0]));
    let ways = (1..16).map(|order| way(play(&with(&first, json!({ "shape_order": order }))).trace.rows()[11][0]));
    assert!(ways.sum::<f64>().abs() < 15.0);
}

#[test]
fn each_recorded_fault_is_named_and_the_other_recordings_are_clean() {
    for scenario in recorded() {
        let expected = match scenario["name"].as_str().unwrap() {
            "floor-snag-capsule-16000px-out" | "floor-snag-capsule-margin-0.001-quadrant-16" => {
                Some((Kind::Snag, Cause::Rounding))
            }
            "floor-snag-circle-outline" => Some((Kind::Snag, Cause::Segments)),
            "slope-up-false-wall-circle" => Some((Kind::FalseContact, Cause::BuriedFace)),
            "slope-up-false-wall-box-4000px-out" => Some((Kind::FalseContact, Cause::Rounding)),
            "one-way-falls-through-margin-1" => Some((Kind::Tunnel, Cause::OneWayMargin)),
            "shaft-exact-fit-blocks" => Some((Kind::StickyWall, Cause::NoRoom)),
            "quadrant-16-loses-all-collision" => Some((Kind::Tunnel, Cause::LostCollision)),
            name if name.starts_with("spawn") => continue,
            _ => None,
        };
        let found = verdicts(&play(&scenario));
        let is_right = expected.map_or(found.is_empty(), |(kind, cause)| found.contains(&(kind, Some(cause))));
        assert!(is_right, "{}: {found:?}", scenario["name"]);
    }
}

#[test]
fn every_fall_through_a_one_way_is_a_tunnel_however_slow() {
    let mut falls = 0;
    for (phase, speed) in (0..40).flat_map(|phase| [20, 50, 600].map(|speed| (phase, speed))) {
        let body = json!({ "x": 33, "y": 208.5 - 0.037 * f64::from(phase), "w": 12, "h": 14 });
        let run = json!({
            "safe_margin": 1, "steps": 35, "velocity": [0, speed], "max_velocity": [120, speed],
            "hold": [{ "from": 0, "to": 99, "vx": 120 }],
        });
        let played = play(&level(&platform(), &body, &run));
        let has_fallen = played.trace.rows()[34][1] > 214.0;
        let is_told = verdicts(&played).contains(&(Kind::Tunnel, Some(Cause::OneWayMargin)));
        assert!(is_told || !has_fallen, "{body} at {speed}");
        falls += usize::from(has_fallen);
    }
    assert!(falls > 40);
}
