use fastrand::Rng;
use glam::{DVec2, IVec2};
use serde_json::{Value, json};
use snagless::check::{Report, Subject};
use snagless::collision::{Geometry, Material, Terrain};
use snagless::geometry::CellRect;
use snagless::progress::Progress;
use snagless::referee::{Cause, Kind};
use snagless::sim::{Physics, Runner, Scenario};

use crate::common::checks::{check_rows, checked, find, names, physics};
use crate::common::engines::{floor_run, play, rows, verdicts, wall_run, with};
use crate::common::levels::TILE;
use crate::common::{named, repo};

const FRACTIONAL: DVec2 = DVec2::new(11.02, 13.33);

fn recorded() -> Vec<Value> {
    let files = std::fs::read_dir(repo("tests/scenarios/bump")).unwrap();
    files.map(|file| serde_json::from_slice(&std::fs::read(file.unwrap().path()).unwrap()).unwrap()).collect()
}

/// Whether every number has the same bits, and the same sides of the body are hit.
fn matches_its_trace(recorded: &Value) -> bool {
    let scenario: Scenario = serde_json::from_value(recorded.clone()).unwrap();
    let run = scenario.run(&Physics::default()).unwrap();
    let simulator = run.simulator(&scenario.terrain().unwrap().unwrap());
    let mut runner = Runner::new(&simulator, &run).unwrap();
    let sides = [('U', DVec2::Y), ('D', DVec2::NEG_Y), ('L', DVec2::X), ('R', DVec2::NEG_X)];
    let has_same_sides = recorded["trace"].as_array().unwrap().iter().all(|row| {
        runner.next();
        let hit = sides.iter().filter(|(_, normal)| runner.contacts().iter().any(|contact| contact.normal == *normal));
        row[4] == hit.map(|(letter, _)| letter).collect::<String>()
    });
    has_same_sides && play(recorded).trace.rows() == rows(recorded)
}

fn mismatches(scenarios: &[Value]) -> Vec<&Value> {
    scenarios.iter().filter(|scenario| !matches_its_trace(scenario)).map(|scenario| &scenario["name"]).collect()
}

#[test]
fn every_trace_recorded_in_bump_is_reproduced_bit_for_bit() {
    let scenarios = recorded();
    assert_eq!(scenarios.len(), 15);
    assert_eq!(mismatches(&scenarios), [] as [&Value; 0]);
}

#[test]
fn only_the_recordings_with_a_fractional_size_on_tiles_have_a_fault() {
    for scenario in recorded() {
        let expected = match scenario["name"].as_str().unwrap() {
            "floor-snag-fractional-height" => vec![(Kind::Snag, Some(Cause::BuriedFace))],
            "wall-sticks-fractional-width" => vec![(Kind::StickyWall, Some(Cause::BuriedFace))],
            name if name.starts_with("spawn") => continue,
            _ => Vec::new(),
        };
        assert_eq!(verdicts(&play(&scenario)), expected, "{}", scenario["name"]);
    }
}

/// Of 1,000 runs each: those that snag on a floor, stick on a wall, and fall through a one-way.
fn faults(geometry: &str, size: fn(&mut Rng) -> [f64; 2]) -> [usize; 3] {
    let mut rng = Rng::with_seed(1);
    let mut counts = [0; 3];
    for _ in 0..1000 {
        let [w, h] = size(&mut rng);
        let body = json!({ "x": 16.0 + 4.0 * rng.f64(), "y": 8.0 * rng.f64(), "w": w, "h": h });
        let changes = json!({ "solver": "bump", "geometry": geometry, "body": body });
        let floor = with(&floor_run(0.0), changes.clone());
        let one_way = with(&floor, json!({ "rows": ["....", "....", "----"], "hold": [], "steps": 40 }));
        let has = |scenario: &Value, kind| play(scenario).faults.iter().any(|fault| fault.kind == kind);
        counts[0] += usize::from(has(&floor, Kind::Snag));
        counts[1] += usize::from(has(&with(&wall_run(0.0), changes), Kind::StickyWall));
        counts[2] += usize::from(play(&one_way).trace.rows()[39][1] > 32.0);
    }
    println!("{geometry}: {counts:?}");
    counts
}

#[test]
fn only_a_fractional_size_on_tiles_catches() {
    let whole = |_: &mut Rng| [12.0, 14.0];
    let fractional = |rng: &mut Rng| [(); 2].map(|()| f64::from(rng.u32(800..1500)) / 100.0);
    let [snags, sticks, falls] = faults("tiles", fractional);
    assert!((100..400).contains(&snags) && (100..400).contains(&sticks) && falls == 0);
    for counts in [faults("tiles", whole), faults("merged", whole), faults("merged", fractional)] {
        assert_eq!(counts, [0; 3]);
    }
}

#[test]
fn a_corridor_of_the_bodys_own_height_is_open_and_no_bullet_passes_a_wall() {
    for phase in (0..200).map(|nth| f64::from(nth) / 100.0) {
        let run = with(&floor_run(phase), json!({ "solver": "bump" }));
        let body = json!({ "x": phase, "y": 16, "w": 12, "h": 16 });
        let corridor = with(&run, json!({ "rows": ["..######", "........", "########"], "body": body, "steps": 50 }));
        assert!(play(&corridor).trace.rows()[49][0] > 99.0);
        let body = json!({ "x": 100.0 * phase, "y": 6, "w": 4, "h": 4 });
        let rows = [".".repeat(30) + "#"];
        let fired = json!({ "rows": rows, "body": body, "gravity": 0, "hold": [], "velocity": [20000, 0], "steps": 4 });
        assert!((play(&with(&run, fired)).trace.rows()[3][0] - 476.0).abs() < 1e-9);
    }
}

/// A closed room whose floor is at this row, and whose right wall is at this column.
fn room(column: usize, row: usize, geometry: Geometry, body: DVec2) -> Report {
    let mut rows = vec![format!("#{}#", ".".repeat(column - 1)); row + 1];
    rows[0] = "#".repeat(column + 1);
    rows[row] = rows[0].clone();
    check_rows(&Vec::from_iter(rows.iter().map(String::as_str)), Physics { body, ..physics(named("bump"), geometry) })
}

#[test]
fn the_check_finds_a_fractional_size_and_proves_a_whole_one_and_merging() {
    let body = DVec2::new(12.77, 13.33);
    let report = room(3, 2, Geometry::Tiles, body);
    assert!(names(&report).contains(&"snag/buried-face".into()));
    let tall = room(3, 8, Geometry::Tiles, body);
    for (report, name) in [(&report, "snag/buried-face"), (&tall, "sticky-wall/buried-face")] {
        let fixes = report.fixes(find(report, name));
        let ids: Vec<_> = fixes.iter().map(|fix| (fix.change.id(), fix.failure.is_none())).collect();
        assert_eq!(ids, [("whole-size", true), ("merged", true), ("swept", true)]);
        assert_eq!(fixes[0].change.flags().unwrap(), "--body 12x13");
        for fix in &fixes {
            assert_eq!(names(&report.after(&fix.change, &Progress::default()).unwrap()), [""; 0], "{}", fix.title);
        }
    }
}

/// Each floor and wall rounds in its own way, so no place can stand for another.
#[test]
fn the_check_blames_every_floor_and_wall_on_which_play_catches_and_spares_others() {
    let mut outcomes = Vec::new();
    for (cells, body) in (3..20).flat_map(|cells| [FRACTIONAL, DVec2::new(12.77, 14.21)].map(|body| (cells, body))) {
        let start = json!({ "x": 17.3, "y": 17.1, "w": body.x, "h": body.y });
        let run = with(&floor_run(0.0), json!({ "solver": "bump", "body": start, "steps": 200 }));
        let floor = [vec![".".repeat(30); cells], vec!["#".repeat(30)]].concat();
        let wall = vec![".".repeat(cells) + "#"; 30];
        let beside = json!({ "x": 16.0 * cells as f64 - 15.3, "y": 1, "w": body.x, "h": body.y });
        for (rows, run) in [(floor, run.clone()), (wall, with(&run, json!({ "body": beside })))] {
            let catches = !play(&with(&run, json!({ "rows": rows }))).faults.is_empty();
            let rows: Vec<_> = rows.iter().map(String::as_str).collect();
            let found = names(&check_rows(&rows, Physics { body, ..physics(named("bump"), Geometry::Tiles) }));
            // It also finds places where only some landings round badly, and its witnesses show those.
            assert!(!catches || !found.is_empty(), "{body} on {rows:?}");
            outcomes.push((catches, !found.is_empty()));
        }
    }
    assert!(outcomes.contains(&(true, true)) && outcomes.contains(&(false, false)));
}

#[test]
fn the_check_finds_nothing_in_a_plain_room_for_a_whole_size_or_on_merged_boxes() {
    for cells in 3..20 {
        assert_eq!(names(&room(cells, cells, Geometry::Tiles, DVec2::new(12.0, 14.0))), [""; 0], "{cells}");
        assert_eq!(names(&room(cells, cells, Geometry::Merged, FRACTIONAL)), [""; 0], "{cells}");
    }
}

#[test]
fn rounding_above_the_origin_drops_a_body_through_a_one_way_and_slack_cures_it() {
    let mut terrain = Terrain::new(TILE, CellRect::new(IVec2::new(0, -8), IVec2::splat(8)));
    (0..8).for_each(|x| terrain.fill(IVec2::new(x, -1), Material::OneWay));
    let physics = Physics { body: FRACTIONAL, ..physics(named("bump"), Geometry::Merged) };
    let report = checked(Subject::new(terrain, physics));
    let fixes = report.fixes(find(&report, "tunnel/ignored"));
    let cures = fixes.iter().filter(|fix| fix.failure.is_none()).map(|fix| fix.change.id());
    assert_eq!(Vec::from_iter(cures), ["one-way-slack"]);
}

#[test]
fn the_end_of_a_one_way_that_stops_a_body_is_not_called_a_seam() {
    let mut rng = Rng::with_seed(1);
    let mut stops = 0;
    for _ in 0..2000 {
        let played = play(&json!({
            "rows": ["....", "....", "-..."], "solver": "bump", "gravity": 900, "steps": 2, "velocity": [-120, 60],
            "body": { "x": 16.0 + 2.0 * rng.f64(), "y": 18.0 + rng.f64(), "w": 14, "h": 13 },
        }));
        stops += usize::from(played.trace.rows()[0][2] == 0.0);
        assert!(verdicts(&played).iter().all(|verdict| *verdict == (Kind::Snag, Some(Cause::Corner))), "{played:?}");
    }
    assert!(stops > 100);
}

#[test]
fn what_is_no_box_becomes_one_and_the_result_says_so() {
    let played = play(&json!({
        "rows": ["....", "../#", "####"], "solver": "bump", "geometry": "outline", "gravity": 900, "steps": 30,
        "body": { "shape": "circle", "x": 2, "y": 20, "w": 12, "h": 12 }, "hold": [{ "from": 0, "to": 30, "vx": 120 }],
    }));
    assert_eq!(played.trace.rows()[29][..2], [20.0, 20.0]);
    assert_eq!(verdicts(&played), []);
    for (note, subject) in played.notes.iter().zip(["slope", "circle", "outline"]) {
        assert!(note.contains(subject), "{note}");
    }
    assert_eq!(played.notes.len(), 3);
}
