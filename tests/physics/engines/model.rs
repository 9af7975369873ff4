//! Scenarios with keys, against a model of the plain player that was written apart from the product.

use fastrand::Rng;
use glam::DVec2;
use serde_json::json;
use snagless::collision::Terrain;
use snagless::geometry::Hull;
use snagless::sim::EventKind;

use crate::common::engines::{node, play, with};
use crate::common::levels::{TILE, free_place, random_rows};
use crate::common::plays::{plain_player, random_presses};
use crate::common::seeds;

#[test]
#[ignore = "needs Node"]
fn random_plays_match_it() {
    let random_play = |seed| {
        let mut rng = Rng::with_seed(seed);
        let rows = random_rows(&mut rng, "######--^G");
        let size = DVec2::new(rng.choice([8.0, 12.0, 13.5]).unwrap(), rng.choice([10.0, 14.0, 24.0]).unwrap());
        let at = free_place(&mut rng, &Terrain::from_rows(TILE, &rows), &Hull::Box { size })?;
        let speeds =
            json!({ "run_speed": rng.u32(60..200), "jump_speed": rng.u32(200..400), "max_fall": rng.u32(200..500) });
        Some(json!({
            "tile": [16, 16], "rows": rows, "solver": "axis-split", "geometry": "tiles", "hz": rng.choice([60, 60, 120]),
            "gravity": rng.choice([900, 1400]), "body": { "x": at.x, "y": at.y, "w": size.x, "h": size.y }, "steps": 600,
            "player": with(&plain_player(), speeds), "keys": random_presses(&mut rng, &["left", "right", "jump", "down"], 600),
        }))
    };
    let scenarios: Vec<_> = seeds(400).filter_map(random_play).collect();
    let answers = node("tests/reach/replay.mjs", &[], &scenarios);
    assert!(answers.len() == scenarios.len() && answers.len() > 390);
    for (scenario, answer) in scenarios.iter().zip(answers) {
        let played = play(scenario);
        let theirs: Vec<DVec2> = serde_json::from_value(answer["trace"].clone()).unwrap();
        let differs = |(ours, theirs): (&[f64; 4], DVec2)| DVec2::from_slice(ours).distance(theirs) > 1e-6;
        assert_eq!(played.trace.rows().iter().zip(theirs).position(differs), None, "{scenario}");
        let has = |kind| json!(played.events.iter().any(|event| event.kind == kind));
        assert_eq!([&has(EventKind::Hurt), &has(EventKind::Goal)], [&answer["hurt"], &answer["home"]], "{scenario}");
    }
}
