use fastrand::Rng;
use glam::DVec2;
use serde_json::json;
use snagless::Body;

use super::{exported, level};
use crate::common::plays::random_game;
use crate::common::seeds;

#[test]
fn a_ray_meets_walls_slopes_one_ways_and_platforms_where_they_are() {
    let platform = json!([{ "x": 0, "y": 0, "w": 16, "h": 4, "path": [[60, 0]], "speed": 60 }]);
    let map =
        exported(&level(&["......#", "--....#", "..../##", "#######"], [0.0; 2], json!({ "platforms": platform })));
    let met = |steps, from, motion| map.after(steps).cast_ray(from, motion).map(|hit| (hit.point(), hit.is_one_way()));
    // Along the line between two tiles.
    assert_eq!(met(0, [40.0, 16.0], [112.0, 0.0]), Some(([96.0, 16.0], false)));
    assert_eq!(met(0, [40.0, 16.0], [50.0, 0.0]), None);
    assert_eq!(met(0, [8.0, 8.0], [0.0, 64.0]), Some(([8.0, 16.0], true)));
    assert_eq!(met(0, [24.0, 40.0], [0.0, -64.0]), None);
    assert_eq!(met(15, [24.0, 40.0], [0.0, -64.0]), Some(([24.0, 4.0], false)));
    let slope = map.after(0).cast_ray([72.0, 8.0], [0.0, 64.0]).unwrap();
    assert!(
        DVec2::from(slope.point()).distance(DVec2::new(72.0, 40.0)) < 1e-9 && (slope.fraction() - 0.5).abs() < 1e-9
    );
    assert!(DVec2::from(slope.normal()).distance(-DVec2::ONE.normalize()) < 1e-9);
    for nonsense in [[f64::NAN, 0.0], [0.0; 2], [f64::INFINITY; 2]] {
        assert_eq!(met(0, [40.0, 16.0], nonsense), None);
    }
}

#[test]
fn a_cast_stops_just_where_an_overlap_would_begin_and_a_push_out_ends_one() {
    let mut counts = [0; 3];
    for seed in seeds(60) {
        let mut rng = Rng::with_seed(seed);
        let map = exported(&random_game(&mut rng, 1));
        for _ in 0..100 {
            let now = map.after(rng.usize(..1000));
            let from = DVec2::new(rng.f64(), rng.f64()) * 110.0;
            let motion = DVec2::from_angle(rng.f64() * 7.0) * 80.0;
            let is_round = rng.bool();
            let at = |share: f64| {
                let place = (from + motion * share).into();
                let mut body = if is_round { Body::circle(place, 9.0) } else { Body::rect(place, [7.0, 11.0]) };
                body.set_drops_through(true);
                body
            };
            let mut body = at(0.0);
            if now.overlaps(&body) {
                let is_free = now.push_out(&mut body);
                assert_eq!(is_free, !now.overlaps(&body), "seed {seed}");
                counts[usize::from(is_free)] += 1;
                continue;
            }
            let end = now.cast_body(&body, motion.into()).map_or(1.0, |hit| hit.fraction());
            assert!((0..=40).all(|part| !now.overlaps(&at(end * f64::from(part) / 40.0))), "seed {seed}");
            let stop = (from + motion * end - 0.01).into();
            let larger = if is_round { Body::circle(stop, 9.02) } else { Body::rect(stop, [7.02, 11.02]) };
            assert!(end == 1.0 || now.overlaps(&larger), "seed {seed}");
            counts[2] += usize::from(end < 1.0);
        }
    }
    // A platform that is in a wall can leave a body no short way out.
    assert!(counts[0] * 20 < counts[1] && counts[2] > 1000, "{counts:?}");
}
