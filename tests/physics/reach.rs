//! The search over keys: what each move opens, traps, windows, remedies, and following an edit.

use fastrand::Rng;
use glam::{DVec2, IVec2};
use serde_json::{Value, json};
use snagless::collision::{Material, Terrain};
use snagless::geometry::{CellRect, cell_rect};
use snagless::progress::Progress;
use snagless::reach::{Course, Miss, Reach, ReachError, Remedy, Route, Speed, WayOut, Windows, retrace};
use snagless::sim::{EventKind, Keep, Run, simulate};
use snagless::solver::{Cost, Solver};

use crate::common::courses::{course_of, course_rows, plain_course, random_course, stood_on};
use crate::common::engines::{play, with};
use crate::common::levels::TILE;
use crate::common::plays::{platform_level, random_game};
use crate::common::seeds;

fn search(scenario: &Value) -> Reach {
    Reach::new(course_of(scenario), &Progress::default()).unwrap()
}

/// The plain player, whose jump rises 47.5 px and is in the air for 39 steps of 2 px.
fn plain(rows: &[&str]) -> Value {
    plain_course(&Vec::from_iter(rows.iter().map(|&row| row.to_owned())), [120, 300], 18.0)
}

fn with_moves(scenario: &Value, moves: Value) -> Value {
    with(scenario, json!({ "player": with(&scenario["player"], moves) }))
}

/// Whether a run touches a goal before it is hurt.
fn finishes(reach: &Reach, run: &Run) -> bool {
    let events = simulate(&reach.course().terrain, run, Keep::Faults).unwrap().events;
    events.iter().all(|event| !event.kind.is_death()) && events.iter().any(|event| event.kind == EventKind::Goal)
}

fn is_proved(scenario: &Value) -> bool {
    let reach = search(scenario);
    reach.quickest().inspect(|(_, route)| assert!(finishes(&reach, &reach.run(route)), "{scenario}")).is_some()
}

fn miss(reach: &Reach) -> Miss {
    let goal = reach.targets()[0].spot;
    Miss::of(reach, goal).unwrap().with_remedy(reach, goal, &Progress::default()).unwrap()
}

const STEP: [&str; 8] = [
    "############",
    "#..........#",
    "#..........#",
    "#.........G#",
    "#......#####",
    "#......#####",
    "#......#####",
    "############",
];

fn gap(tiles: usize) -> Vec<String> {
    let row = |middle: &str, end: &str| format!("#{}{}{end}#", &end[..1].repeat(5), middle.repeat(tiles));
    let mut rows = vec![row(".", "....."); 7];
    rows[0] = row("#", "#####");
    rows[6] = row(".", "....G");
    rows.extend([row(".", "#####"), row(".", "#####"), row(".", "#####"), row("^", "#####"), row("#", "#####")]);
    rows
}

#[test]
fn each_move_opens_what_it_should() {
    let step = plain(&STEP);
    let [narrower, chasm] = [6, 7].map(|tiles| plain_course(&gap(tiles), [120, 300], 18.0));
    let rows = |from: &str, to: &str| json!({ "rows": STEP.map(|row| row.replace(from, to)) });
    let shaft = plain(&[
        "######", "#..G.#", "#....#", "#....#", "#....#", "#....#", "#....#", "#....#", "#....#", "#....#", "######",
    ]);
    let cellar = plain(&["######", "#....#", "#-####", "#....#", "#...G#", "######"]);
    let cellar = with(&cellar, json!({ "body": { "x": 40, "y": 18, "w": 12, "h": 14 } }));
    let ferry = json!({ "platforms": [{ "x": 96, "y": 112, "w": 24, "h": 8, "path": [[88, 0]], "speed": 40 }] });
    let cases = [
        (&step, with_moves(&step, json!({ "jump_speed": 302 }))),
        (&step, with_moves(&step, json!({ "air_jumps": 1 }))),
        (&step, with(&step, rows("#......#", "#.....H#"))),
        (&step, with(&step, rows("#......#", "#....--#"))),
        (&step, with(&step, json!({ "springs": [{ "x": 64, "y": 108, "w": 16, "h": 4, "launch": [0, -360] }] }))),
        (&step, with(&step, json!({ "gravity": 0 }))),
        (&shaft, with_moves(&shaft, json!({ "wall_jump": [160, 280] }))),
        (&cellar, with_moves(&cellar, json!({ "drop_through": true }))),
        (&chasm, with_moves(&chasm, json!({ "dash_speed": 400, "dash_time": 0.12 }))),
        (&narrower, with_moves(&narrower, json!({ "coyote_time": 0.12 }))),
        (&chasm, with(&chasm, ferry)),
    ];
    for (without, with) in cases {
        assert!(!is_proved(without), "{without}");
        assert!(is_proved(&with), "{with}");
    }
}

#[test]
fn it_waits_for_a_ferry_and_then_a_lift() {
    let mut level = with(&platform_level(), json!({ "solver": "swept", "player": { "jump_speed": 150 } }));
    level["rows"][3] = "#............................G.#".into();
    assert!(is_proved(&level));
    assert!(!is_proved(&with(&level, json!({ "platforms": [level["platforms"][0]] }))));
}

#[test]
fn a_slope_is_ground_with_two_heights() {
    let hill = plain(&["##########", "#.......G#", "#...../###", "#..../####", "##########"]);
    let reach = search(&with(&hill, json!({ "solver": "swept" })));
    let ground = json!([{ "x": 16.0, "y": 64.0, "w": 64.0 }, { "x": 80.0, "y": 64.0, "w": 32.0, "y2": 32.0 }, { "x": 112.0, "y": 32.0, "w": 32.0 }]);
    assert_eq!(json!(reach.ground()), ground);
    assert!(reach.unreached().is_empty() && reach.traps().is_empty());
}

#[test]
fn every_solver_gives_a_route_that_holds_in_it() {
    let course = with(
        &plain_course(&course_rows(&mut Rng::with_seed(3), 30, 14, 0.0), [120, 320], 18.0),
        json!({ "player": {} }),
    );
    for solver in Solver::all() {
        let reach = search(&with(&course, json!({ "solver": solver.name, "geometry": "outline" })));
        assert_eq!(reach.physics().solver == solver, solver.cloneable);
        assert_eq!(reach.notes().is_empty(), solver.cloneable);
        let (_, route) = reach.quickest().unwrap_or_else(|| panic!("{solver}"));
        let own = retrace(&reach, &route, &reach.targets()[0]).unwrap_or_else(|| panic!("{solver}"));
        assert!(finishes(&reach, &reach.run(&own).under(&reach.course().physics)), "{solver}");
        assert!(!solver.cloneable || own == route);
    }
}

#[test]
fn a_pit_is_a_trap_only_if_it_is_too_deep_and_says_whether_death_gets_out() {
    let pit = |floor: &'static str, depth: usize| {
        let top = ["###########", "#.........#", "#.........#", "#.........#", "#........G#"];
        search(&plain(&[&top[..], &vec!["####...####"; depth - 1], &[floor, "###########"]].concat()))
    };
    assert!(pit("####...####", 2).traps().is_empty());
    for (floor, way_out) in [("####...####", WayOut::None), ("####..^####", WayOut::Death)] {
        let reach = pit(floor, 3);
        let [trap] = reach.traps() else { panic!("{:?}", reach.traps()) };
        assert_eq!((trap.way_out, trap.bounds().min()), (way_out, DVec2::new(64.0, 128.0)));
        assert_eq!(reach.path(&reach.route_into(trap).unwrap()).last().unwrap().y + 7.0, 128.0);
    }
}

#[test]
fn there_are_no_traps_where_no_goal_is_reached() {
    let reach = search(&plain(&STEP));
    assert!(!reach.is_finishable() && reach.traps().is_empty());
    assert_eq!(json!(reach.unreached()), json!([{ "x": 112.0, "y": 64.0, "w": 64.0 }]));
}

#[test]
fn a_window_is_as_many_steps_as_the_jump_works_on() {
    for run in [110, 120, 126] {
        let course = plain_course(&gap(5), [run, 300], 18.0);
        let reach = search(&course);
        let works = |step: &usize| {
            let keys = json!([{ "from": 0, "to": 200, "down": ["right"] }, { "from": step, "to": step + 1, "down": ["jump"] }]);
            let events = play(&with(&course, json!({ "keys": keys, "steps": 200 }))).events;
            events.first().is_some_and(|event| event.kind == EventKind::Goal)
        };
        let steps: Vec<_> = (0..80).filter(works).collect();
        let (goal, route) = reach.quickest().unwrap();
        let windows = Windows::new(&reach).of(&route, goal);
        assert_eq!(Vec::from_iter(windows.iter().map(|it| (it.first, it.window))), [(steps[0], steps.len())], "{run}");
    }
    let easy = search(&plain_course(&gap(1), [120, 300], 18.0));
    let (goal, route) = easy.quickest().unwrap();
    assert_eq!(Windows::new(&easy).of(&route, goal), []);
}

#[test]
fn a_miss_says_how_short_it_is_and_the_least_speed_that_does() {
    let low = with_moves(&plain(&STEP), json!({ "jump_speed": 290 }));
    let chasm = plain_course(&gap(6), [120, 300], 18.0);
    for (course, name) in [(low, "jump_speed"), (chasm, "run_speed")] {
        let reach = search(&course);
        let miss = miss(&reach);
        let tweak = miss.tweak().unwrap();
        assert_eq!(json!(tweak.speed), name);
        assert!(finishes(&reach, &tweak.proof));
        assert!(!is_proved(&with_moves(&course, json!({ name: tweak.value - 1.0 }))), "{}", tweak.value);
        let closest = miss.telling();
        assert_eq!(reach.path(&closest.route).last(), Some(&closest.at));
        if tweak.speed == Speed::JumpSpeed {
            assert_eq!(
                miss.words(|at| format!("{}", (at / TILE).floor())),
                "4 px short of [7, 4]; jump speed 302 makes it"
            );
        }
    }
    let sealed = search(&plain(&["#######", "#..#..#", "#..#.G#", "#######"]));
    assert_eq!((miss(&sealed).remedy, miss(&sealed).closest.short_by), (Remedy::WalledOff, 32.0));
}

#[test]
fn a_shaft_is_climbed_by_wall_jumps_that_each_gain_little_once_it_can_be_jumped_into() {
    let rows = [&["#########", "...#.G#.."][..], &["...#..#.."; 7], &["........."; 4], &["#########"]].concat();
    let shaft = with_moves(&plain(&rows), json!({ "jump_speed": 200, "wall_jump": [200, 170] }));
    let value = miss(&search(&shaft)).tweak().unwrap().value;
    let works = |speed: f64| is_proved(&with_moves(&shaft, json!({ "jump_speed": speed })));
    // Its mouth is 50 px over the player's head.
    assert!((300.0..=310.0).contains(&value) && !works(value - 1.0), "{value}");
    assert_eq!(
        Vec::from_iter((0..12).map(|more| value + f64::from(7 * more)).filter(|&speed| !works(speed))),
        [0.0; 0]
    );
}

#[test]
fn a_start_inside_a_wall_is_noted_and_walls_nothing_off() {
    let reach = search(&with(
        &plain(&STEP),
        json!({ "body": { "x": 9, "y": 98, "w": 12, "h": 14 }, "solver": "least-penetration", "player": { "jump_speed": 250 } }),
    ));
    assert_eq!(reach.notes(), ["The player starts inside a solid."]);
    assert!(miss(&reach).tweak().is_some());
}

#[test]
fn a_slow_fall_is_followed_to_its_end() {
    for gravity in [1, 30] {
        let room = plain(&["########", "#......#", "#..#...#", "#..#...#", "#..#..G#", "########"]);
        let reach = search(&with(&room, json!({ "gravity": gravity })));
        assert!(reach.is_finishable() && reach.unreached().is_empty() && reach.steps_played() < 3_000_000, "{gravity}");
    }
}

#[test]
fn with_every_move_on_routes_replay_and_random_play_finds_no_new_ground() {
    let moves = json!({
        "jump_speed": 230, "air_jumps": 1, "wall_slide": 60, "wall_jump": [160, 240], "dash_speed": 360, "dash_time": 0.15,
        "corner_nudge": 4, "fall_gravity": 1.5,
    });
    let mut unreached = 0;
    for seed in seeds(12) {
        let rng = &mut Rng::with_seed(seed);
        let game = random_game(rng, 0);
        let body = with(&game["body"], json!({ "shape": "box" }));
        let platforms = &game["platforms"].as_array().unwrap().first().into_iter().collect::<Vec<_>>();
        // Every other one keeps its own random moves, under which more is out of reach.
        let player = if seed % 2 == 0 { &moves } else { &game["player"] };
        let game =
            with(&game, json!({ "hz": 60, "substeps": 1, "body": body, "player": player, "platforms": platforms }));
        let reach = search(&game);
        unreached += reach.unreached().len();
        assert_eq!(stood_on(&reach, &Route::default(), &reach.unreached(), rng, 60_000), [], "{game}");
        for target in reach.targets().iter().filter(|target| target.is_reached) {
            let run = reach.run(&reach.route_to(target.spot).unwrap());
            let played = simulate(&reach.course().terrain, &run, Keep::Trace).unwrap();
            let end = played.trace.poses().last().unwrap().position;
            assert!(played.events.iter().all(|event| !event.kind.is_death()), "{game}");
            assert!(
                reach
                    .course()
                    .terrain
                    .triggers()
                    .touched_by(run.spec.hull().bounds(end))
                    .any(|it| *it == target.trigger)
            );
        }
    }
    assert!(unreached > 0);
}

#[test]
fn random_play_gets_out_of_no_trap_and_onto_no_unreached_ground() {
    // `push-x` throws a body along any floor that it stands on, so that where it ends up is a matter of luck.
    let is_fit = |solver: &Solver| solver.cloneable && solver.cost == Cost::Light && solver.name != "push-x";
    let solvers: Vec<_> = Solver::all().filter(is_fit).collect();
    let mut traps = 0;
    for seed in seeds(24) {
        let rng = &mut Rng::with_seed(seed);
        let extra =
            [json!({}), json!({ "dash_speed": 300, "dash_time": 0.1 }), json!({ "air_jumps": 1, "jump_speed": 215 })];
        let player = with(&json!({ "jump_speed": rng.u32(260..330) }), rng.choice(extra).unwrap());
        let game =
            with(&random_course(seed), json!({ "player": player, "solver": rng.choice(&solvers).unwrap().name }));
        let reach = search(&game);
        assert_eq!(stood_on(&reach, &Route::default(), &reach.unreached(), rng, 40_000), [], "{game}");
        let trapped: Vec<_> = reach.traps().iter().flat_map(|trap| &trap.ground).map(|it| it.bounds()).collect();
        for trap in reach.traps() {
            traps += 1;
            let mut outside = stood_on(&reach, &reach.route_into(trap).unwrap(), &reach.ground(), rng, 20_000);
            outside.retain(|&foot| !trapped.iter().any(|area| area.grown(6.0).contains(foot)));
            assert_eq!(outside.first(), None, "{:?}: {game}", trap.ground);
        }
    }
    assert!(traps > 5, "{traps}");
}

#[test]
fn following_a_stroke_gives_the_picture_of_a_whole_search_for_a_fraction_of_its_steps() {
    for seed in seeds(6) {
        let rng = &mut Rng::with_seed(seed);
        let mut course = course_of(&plain_course(&course_rows(rng, 200, 30, 0.0), [120, 320], 18.0));
        let mut reach = Reach::new(course.clone(), &Progress::default()).unwrap();
        let first = reach.steps_played();
        for _ in 0..3 {
            let ground = reach.ground();
            let on = ground[rng.usize(1..ground.len())].bounds().centre();
            let top = (on / TILE).as_ivec2();
            // A block on the ground, or a hole in it.
            let cells = if rng.bool() {
                CellRect::spanning(top - IVec2::Y, top - IVec2::Y)
            } else {
                CellRect::spanning(top, top.with_y(28))
            };
            if cells.contains(top) {
                course.terrain.clear(cells);
            } else {
                course.terrain.fill(cells.min, Material::Solid);
            }
            reach = reach.follow(course.clone(), cells.pixels(TILE), &Progress::default()).unwrap();
            let whole = Reach::new(course.clone(), &Progress::default()).unwrap();
            let picture = |reach: &Reach| {
                (reach.unreached(), reach.is_finishable(), Vec::from_iter(reach.traps().iter().map(|it| it.bounds())))
            };
            assert_eq!(picture(&reach), picture(&whole), "seed {seed}");
            assert!(
                reach.steps_played() < first / 3 && reach.quickest().is_none(),
                "{} of {first}",
                reach.steps_played()
            );
        }
    }
}

#[test]
fn a_level_that_is_too_large_is_refused_before_any_search() {
    let rows: Vec<_> = (0..700).map(|y| if y % 2 == 0 { "." } else { "#" }.repeat(400)).collect();
    let course = Course {
        terrain: Terrain::from_rows(TILE, &rows),
        physics: Default::default(),
        start: cell_rect(IVec2::ZERO, TILE).min(),
    };
    assert_eq!(Reach::new(course.clone(), &Progress::default()).unwrap_err(), ReachError::TooMuchGround);
    let cancelled = Progress::default();
    cancelled.cancel();
    assert_eq!(Reach::new(course_of(&plain(&STEP)), &cancelled).unwrap_err(), ReachError::Cancelled);
}
