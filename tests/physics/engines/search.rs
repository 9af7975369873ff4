//! The search over keys, against a brute-force search and a replayer that were written apart from the product.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use snagless::progress::Progress;
use snagless::reach::{Reach, Route, Stretch};

use crate::common::courses::{course_of, random_course};
use crate::common::engines::{node, with};
use crate::common::seeds;

type Cells = BTreeSet<[i64; 2]>;

fn cells(stretches: &[Stretch]) -> Cells {
    let cell = |pixels: f64| (pixels / 16.0).round() as i64;
    stretches.iter().flat_map(|it| (cell(it.x)..cell(it.x + it.w)).map(|column| [column, cell(it.y)])).collect()
}

fn listed(value: &Value) -> Cells {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
#[ignore = "needs Node"]
fn it_finds_what_brute_force_does_and_every_route_replays() {
    let courses: Vec<_> = seeds(90).map(random_course).collect();
    let [mut floors, mut traps] = [[0; 2]; 2];
    let mut goals = 0;
    let mut plays = Vec::new();
    // For each play, the ground that it must end on, or none for the goal.
    let mut ends = Vec::new();
    for (course, theirs) in courses.iter().zip(node("tests/reach/search.mjs", &[], &courses)) {
        let reach = Reach::new(course_of(course), &Progress::default()).unwrap();
        let mut play = |route: Route, end: Option<Cells>| {
            plays.push(with(course, json!({ "keys": route.presses(), "steps": route.steps() })));
            ends.push(end);
        };
        let reached = listed(&theirs["reached"]);
        floors = [floors[0] + reached.intersection(&cells(&reach.ground())).count(), floors[1] + reached.len()];
        for stretch in reach.ground() {
            let ledge = reach.ledge_at(stretch.bounds().centre(), 0.0).filter(|ledge| ledge.is_reached);
            // The replayer says nothing of where a route of no steps ends.
            let ledge = ledge.filter(|ledge| reach.route_to(ledge.spot).unwrap().steps() > 0);
            ledge.into_iter().for_each(|it| play(reach.route_to(it.spot).unwrap(), Some(cells(&[it.stretch]))));
        }
        let Some(shortest) = theirs["steps"].as_f64() else { continue };
        goals += 1;
        let (_, route) = reach.quickest().unwrap_or_else(|| panic!("the goal was missed: {course}"));
        assert!(route.steps() as f64 <= 1.25 * shortest, "{} steps against {shortest}: {course}", route.steps());
        play(route, None);
        let trapped: Cells = reached.difference(&listed(&theirs["hopeful"])).copied().collect();
        traps[1] += trapped.len();
        for trap in reach.traps() {
            assert!(cells(&trap.ground).is_subset(&trapped), "{:?} is no trap: {course}", trap.ground);
            traps[0] += cells(&trap.ground).len();
            play(reach.route_into(trap).unwrap(), Some(cells(&trap.ground)));
        }
    }
    println!("{floors:?} floor cells, {traps:?} trap cells, {goals} goals, {} routes", plays.len());
    assert!(floors[0] as f64 >= 0.995 * floors[1] as f64, "{floors:?}");
    assert!(traps[1] > 50 && traps[0] as f64 >= 0.95 * traps[1] as f64, "{traps:?}");
    assert!(goals > courses.len() / 2 && goals < courses.len());
    for ((play, end), answer) in plays.iter().zip(ends).zip(node("tests/reach/replay.mjs", &[], &plays)) {
        let is_there = end.map_or(answer["home"] == true, |ground| !listed(&answer["footing"]).is_disjoint(&ground));
        assert!(is_there && answer["hurt"] == false, "{play}");
    }
}
