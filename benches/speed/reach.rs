//! `snagless reach` beside a brute-force search, on ten times the level, after a stroke, and on a level that is too large.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/common/courses.rs"]
mod courses;

use std::path::PathBuf;

use cpu_time::ThreadTime;
use fastrand::Rng;
use glam::IVec2;
use serde_json::{Value, json};
use snagless::collision::Material;
use snagless::draw::reach::ReachMarks;
use snagless::geometry::cell_rect;
use snagless::progress::Progress;
use snagless::reach::Reach;

use self::courses::{course_of, course_rows, plain_course, random_course};
use crate::support::{SNAGLESS, cave, command, cost, costs, kept, median, scratch};

const COURSES: u64 = 60;
const STROKES: usize = 21;

fn written(name: &str, text: impl ToString) -> PathBuf {
    let path = scratch(name);
    std::fs::create_dir_all(path.parent().expect("it is in a folder")).expect("the folder can be made");
    std::fs::write(&path, text.to_string()).expect("it can be written");
    path
}

fn beside_brute_force() {
    let all: Vec<_> = (0..COURSES).map(random_course).collect();
    all.iter().enumerate().for_each(|(seed, course)| _ = written(&format!("courses/{seed}.json"), course));
    let lines = written("courses.jsonl", all.iter().map(|course| format!("{course}\n")).collect::<String>());
    let ours = |details: &str| (command(&[&SNAGLESS, &"reach", &scratch("courses"), &"--format=json", &details]), 1);
    let theirs = command(&[&"sh", &"-c", &r#"node "$0" < "$1""#, &kept("../tests/reach/search.mjs"), &lines]);
    let [whole, bare, theirs] = costs([ours("--details=8"), ours("--details=0"), (theirs, 0)]);
    println!("{COURSES} courses: search.mjs {theirs}");
    println!("  reach {whole}: 1/{:.1} of its CPU", theirs.cpu_seconds / whole.cpu_seconds);
    println!("  with --details 0 {bare}: 1/{:.1}", theirs.cpu_seconds / bare.cpu_seconds);
}

/// Of 30 rows. A longer one has the same pieces in another order.
fn long_course(columns: usize, player: Option<&Value>) -> Value {
    let mut course = plain_course(&course_rows(&mut Rng::with_seed(1), columns, 30, 0.0), [120, 320], 18.0);
    if let Some(player) = player {
        course["player"] = player.clone();
        course["solver"] = "swept".into();
    }
    course
}

fn growth_and_strokes(name: &str, player: Option<&Value>) {
    // A pit that is too deep for one player is not for another.
    let [short, long] = costs([200, 2000].map(|columns| {
        let file = written(&format!("course-{columns}.json"), long_course(columns, player));
        (command(&[&"sh", &"-c", &r#""$0" reach "$1" --format=json; test $? -lt 2"#, &SNAGLESS, &file]), 0)
    }));
    println!("{name}: 200x30 {short}; 2000x30 {long}: {}", long.against(short));

    let mut course = course_of(&long_course(200, player));
    let progress = Progress::default();
    let timed = |search: &dyn Fn() -> Reach| {
        let began = ThreadTime::now();
        let reach = search();
        std::hint::black_box(ReachMarks::new(&reach, &[]));
        (reach, began.elapsed().as_secs_f64() * 1e3)
    };
    let (first, whole) = timed(&|| Reach::new(course.clone(), &progress).expect("it can be searched"));
    let ground = first.ground();
    let plain = course.terrain.clone();
    let stroke = |nth: usize| {
        let cell = (ground[(nth + 1) * ground.len() / (STROKES + 1)].bounds().centre() / 16.0).as_ivec2() - IVec2::Y;
        course.terrain = plain.clone();
        course.terrain.fill(cell, Material::Solid);
        timed(&|| first.follow(course.clone(), cell_rect(cell, plain.tile()), &progress).expect("it can be searched")).1
    };
    let following = median((0..STROKES).map(stroke).collect());
    println!("  the picture: {whole:.0} ms at first, {following:.1} ms after a stroke: 1/{:.1}", whole / following);
}

pub fn run() {
    beside_brute_force();
    let every_move =
        json!({ "air_jumps": 1, "wall_slide": 60, "wall_jump": [160, 280], "dash_speed": 360, "dash_time": 0.15 });
    growth_and_strokes("plain player", None);
    growth_and_strokes("default player", Some(&json!({})));
    growth_and_strokes("every move", Some(&every_move));
    println!(
        "refusing the 4096x4096 cave: {}",
        cost(&command(&[&SNAGLESS, &"reach", &cave(4096), &"--start=100,100"]), 2)
    );
}
