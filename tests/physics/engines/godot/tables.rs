//! The check beside what 100 runs of each body on each course came to in real Godot 4.6.3.

use glam::{DVec2, IVec2};
use serde_json::{Value, json};
use snagless::check::{Finding, Severity};
use snagless::collision::{Material, Piece};
use snagless::referee::Kind;

use super::courses::{bodies, bridge, floor, level, platform, rows, slope, wall};
use super::{check, subject};
use crate::common::checks::{checked, names};
use crate::common::engines::with;

const COURSES: [fn() -> Vec<String>; 5] = [floor, wall, slope, bridge, platform];

/// The number of a course, and the findings on it that count.
type Column = (&'static str, usize, fn(&Finding) -> bool);

const COLUMNS: [Column; 7] = [
    ("floor snag", 0, |found| found.kind() == Kind::Snag),
    ("floor flag", 0, |found| found.kind() == Kind::FalseContact),
    ("wall", 1, |found| found.face().normal.y == 0.0),
    ("slope stall", 2, |found| found.kind() == Kind::Snag),
    ("slope flag", 2, |found| found.kind() == Kind::FalseContact),
    ("one-way walk", 3, |found| found.kind() == Kind::Snag),
    ("one-way landing", 4, |found| found.kind() == Kind::Tunnel),
];

/// The percentage of runs from which a fault must be found.
const COMMON: u8 = 5;

fn changes(label: &str) -> Value {
    let out = |cells: i32| json!({ "first_cell": [cells - 7, cells - 5] });
    let change = |part| match part {
        "none" => json!({}),
        "quadrant 16" => json!({ "physics_quadrant_size": 16 }),
        "merged" | "outline" => json!({ "geometry": part }),
        "no gravity on floor" => json!({ "gravity_on_floor": false }),
        "margin 0.001" => json!({ "safe_margin": 0.001 }),
        "margin 1" => json!({ "safe_margin": 1 }),
        "30 px/s" => json!({ "run_speed": 30 }),
        "600 px/s" => json!({ "run_speed": 600 }),
        _ => out(part.strip_suffix(" px out").unwrap().parse::<i32>().unwrap() / 16),
    };
    label.split(", ").fold(json!({}), |all, part| with(&all, change(part)))
}

/// For each column, the percentage of faulty runs of the box, the capsule and the circle. Where Godot was measured both
/// up and down, it is the greater.
const FAULTS: [(&str, [[u8; 3]; 7]); 14] = [
    ("none", [NO, NO, NO, [0, 1, 5], [0, 10, 13], NO, NO]),
    ("quadrant 16", [NO; 7]),
    ("merged", [NO; 7]),
    ("outline", [[0, 92, 95], NO, [0, 0, 65], [0, 15, 20], NO, [0, 1, 1], NO]),
    ("no gravity on floor", [NO, NO, NO, [0, 1, 3], [1, 3, 6], NO, NO]),
    ("margin 0.001", [NO, NO, NO, [23, 29, 42], [97, 96, 95], NO, NO]),
    ("margin 0.001, quadrant 16", [[0, 92, 93], NO, [0, 0, 41], [65, 73, 75], [100; 3], [0, 31, 34], NO]),
    ("margin 1", [[5, 0, 0], NO, [22, 0, 0], [100; 3], [3, 1, 3], [6, 11, 16], [100, 72, 65]]),
    ("30 px/s", [NO, NO, NO, NO, [1, 2, 0], NO, NO]),
    ("600 px/s", [NO, NO, NO, [0, 1, 4], [0, 2, 9], NO, NO]),
    ("4000 px out", [NO, [0, 8, 0], NO, [1, 30, 41], [99, 100, 100], NO, NO]),
    ("16000 px out", [[0, 10, 14], [0, 23, 25], [0, 2, 9], [0, 71, 71], [100; 3], [0, 8, 7], NO]),
    ("160000 px out", [[2, 92, 98], [4, 98, 100], [2, 58, 82], [90, 99, 100], [93, 100, 100], [3, 91, 96], NO]),
    ("16000 px out, quadrant 16", [[0, 0, 1], [0, 2, 2], [0, 0, 1], [0, 3, 3], [100; 3], [1, 3, 6], NO]),
];

const NO: [u8; 3] = [0; 3];

/// On slopes the check also finds faults too rare for 100 runs to show, and their witnesses are played in Godot.
#[test]
fn common_faults_are_found_and_flat_surfaces_that_have_none_are_spared() {
    let mut wrong = Vec::new();
    let mut rare = [0, 0];
    for (label, cells) in FAULTS {
        for (nth, body) in bodies().iter().enumerate() {
            let reports = COURSES.map(|course| check(&level(&course(), body, &changes(label))));
            for ((column, course, counts), percentages) in COLUMNS.into_iter().zip(cells) {
                let is_found = reports[course].findings().any(counts);
                match percentages[nth] {
                    0 if !is_found || column.starts_with("slope") => {}
                    1..COMMON => rare[usize::from(is_found)] += 1,
                    COMMON.. if is_found => {}
                    _ => wrong.push(format!("{label}: {column}, {}: {:?}", body["shape"], names(&reports[course]))),
                }
            }
        }
    }
    println!("Of the faults in fewer than {COMMON} runs, {} are found and {} missed", rare[1], rare[0]);
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn at_godots_defaults_a_room_of_flat_floors_walls_and_one_ways_is_clean() {
    let room = rows(&[
        "############",
        "#..........#",
        "#...---....#",
        "#..........#",
        "#.......##.#",
        "#..........#",
        "###--#######",
        "###..#######",
        "############",
    ]);
    for (body, label) in bodies().iter().flat_map(|body| ["none", "quadrant 16", "merged"].map(|label| (body, label))) {
        assert_eq!(names(&check(&level(&room, body, &changes(label)))), [""; 0], "{label}: {body}");
    }
}

#[test]
fn an_opening_is_too_tight_for_the_bodies_that_godot_stops_in_it() {
    let corridor = rows(&["...####...", "...####...", "..........", "##########"]);
    let shaft = rows(&["...", "...", "...", "#.#", "#.#", "#.#", "#.#", "...", "..."]);
    for (spare, margin, in_corridor, in_shaft) in [
        (0.0, 0.08, [true; 3], [true; 3]),
        (0.04, 0.08, [true; 3], [true, true, false]),
        (0.1, 0.08, [false; 3], [false; 3]),
        (0.2, 0.08, [false; 3], [false; 3]),
        (0.0, 0.001, [true; 3], [true; 3]),
        (0.04, 0.001, [false; 3], [false; 3]),
        (1.0, 1.0, [false; 3], [false; 3]),
        (2.0, 1.0, [false; 3], [false; 3]),
    ] {
        let size = 16.0 - spare;
        let is_tight = |course: &[String], body: &Value, [w, h]: [f64; 2]| {
            let body = with(body, json!({ "w": w, "h": h }));
            names(&check(&level(course, &body, &json!({ "safe_margin": margin })))).contains(&"tight-gap".into())
        };
        let low = [[12.0, size], [10.0, size], [size; 2]];
        let narrow = [[size; 2], [size, 20.0], [size; 2]];
        let found = |course, sizes: [_; 3]| [0, 1, 2].map(|nth| is_tight(course, &bodies()[nth], sizes[nth]));
        assert_eq!([found(&corridor, low), found(&shaft, narrow)], [in_corridor, in_shaft], "{spare} px at {margin}");
    }
}

#[test]
fn no_bullet_passes_a_wall() {
    for bullet_speed in [2000.0, 20_000.0, 200_000.0] {
        let course = vec![format!("{0}#{0}", ".".repeat(220)); 3];
        let mut subject = subject(&level(&course, &bodies()[0], &json!({})));
        subject.physics.bullet_speed = bullet_speed;
        let report = checked(subject);
        assert!(report.checked() >= 2 && report.findings().all(|found| found.kind() != Kind::Tunnel), "{bullet_speed}");
    }
}

#[test]
fn standing_landing_and_running_on_a_rope_bridge_of_gentle_slopes_is_no_fault() {
    let mut subject = subject(&level(&floor(), &bodies()[2], &changes("quadrant 16")));
    let tops = [[16.0, 18.06], [18.0, 17.75], [18.0, 18.0], [18.06, 16.0]];
    for (x, [left, right]) in (3..).map(|column| 16.0 * f64::from(column)).zip(tops) {
        let corners = [[x, left], [x + 16.0, right], [x + 16.0, 32.0], [x, 32.0]].map(DVec2::from);
        subject.terrain.add_to_cell(IVec2::new((x / 16.0) as i32, 1), Piece::convex(&corners, Material::Solid));
    }
    let report = checked(subject);
    let faults = report.findings().filter(|found| found.severity() == Severity::Fault);
    assert_eq!(Vec::from_iter(faults.map(Finding::to_string)), [""; 0]);
    assert!(names(&report).contains(&"lip".into()));
}

#[test]
fn walking_over_a_crest_and_up_the_next_slope_is_no_launch() {
    let hills = rows(&[
        "............",
        "............",
        "............",
        "......./####",
        "....../#####",
        "../#########",
        "############",
    ]);
    for body in bodies() {
        assert_eq!(check(&level(&hills, &body, &changes("quadrant 16"))).notes(), [""; 0]);
    }
}
