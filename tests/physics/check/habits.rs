//! Other people's engines: their habits are measured and forgiven, and a real catch is still found.

use std::cell::RefCell;

use glam::DVec2;
use rayon::prelude::*;
use snagless::check::{Report, Study, Subject};
use snagless::collision::{Geometry, Terrain};
use snagless::geometry::Rect;
use snagless::referee::{Cause, depth_inside};
use snagless::sim::Physics;
use snagless::{Kind, Severity};

use crate::common::checks::{checked_by, find, names};
use crate::common::games::{Borrowed, Catch, Game};
use crate::common::levels::{TILE, random_rows};
use crate::common::{named, seeds};

const ROOM: [&str; 7] =
    ["############", "#..........#", "#..........#", "#..........#", "#..........#", "#..........#", "############"];

fn in_room(game: Game) -> Report {
    checked_by(&mut { game }, Subject::new(Terrain::from_rows(TILE, &ROOM), Physics::default()))
}

fn random_game(seed: u64) -> (fastrand::Rng, Game, Subject) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let game = Game::random(&mut rng);
    let terrain = Terrain::from_rows(TILE, &random_rows(&mut rng, "#"));
    let physics = Physics {
        body: rng.choice([[12.0, 14.0], [12.0, 14.0], [10.0, 24.0], [8.0, 8.0]]).unwrap().into(),
        hz: rng.choice([60.0, 60.0, 30.0, 120.0]).unwrap(),
        run_speed: rng.choice([130.0, 150.0, 200.0]).unwrap(),
        ..Physics::default()
    };
    (rng, game, Subject::new(terrain, physics))
}

/// A seam of a floor or wall that the player has room to slide across.
fn random_catch(rng: &mut fastrand::Rng, Subject { terrain, physics, .. }: &Subject) -> Catch {
    let hull = physics.spec().hull();
    let catches = terrain.seams_in(terrain.bounds().grown(-1.0), Geometry::Tiles).into_iter().flat_map(|seam| {
        [seam.normal.perp(), -seam.normal.perp()].map(|forward| Catch { at: seam.at, normal: seam.normal, forward })
    });
    let has_room = |catch: &Catch| {
        let beside = |along: f64| {
            let centre = catch.at + catch.normal * (physics.body / 2.0 + 0.01) + catch.forward * along;
            let body = Rect::new(centre - physics.body / 2.0, physics.body);
            terrain.bounds().contains(centre) && depth_inside(terrain, &hull, body.min()) == 0.0
        };
        let half = physics.body.dot(catch.forward.abs()) / 2.0;
        catch.normal.y <= 0.0 && beside(-half - 4.0) && beside(-half + 4.0)
    };
    rng.choice(catches.filter(has_room).collect::<Vec<_>>()).unwrap()
}

#[test]
fn sound_engines_get_no_findings_on_full_tiles_whatever_their_habits() {
    let judged = |seed| {
        let (_, mut game, subject) = random_game(seed);
        let report = checked_by(&mut game, subject);
        report
            .findings()
            .next()
            .map(|finding| format!("seed {seed}: {game:?}\n{}\n{finding:?}", report.habits().unwrap()))
    };
    // These have a habit that follows a contact with another surface, or meet a ceiling only by their integrator.
    let rare = [614, 624, 928];
    let blamed: Vec<_> = seeds(40).into_par_iter().chain(rare).filter_map(judged).collect();
    assert!(blamed.is_empty(), "{} were blamed:\n{}", blamed.len(), blamed.join("\n\n"));
}

/// Its remainder takes several steps to reach the floor, so the flag, and with it friction, is on only now and then.
#[test]
fn friction_that_waits_for_a_remainder_is_a_habit() {
    for hz in [60.0, 120.0, 240.0] {
        let mut game = Game { grid: 1.0, friction: 0.4, keeps_flags: true, ..Game::default() };
        let physics = Physics { hz, run_speed: 200.0, ..Physics::default() };
        let report = checked_by(&mut game, Subject::new(Terrain::from_rows(TILE, &ROOM), physics));
        assert!(names(&report).is_empty() && !report.habits().unwrap().to_string().contains("stalls"), "{hz} Hz");
    }
}

#[test]
fn a_catch_at_one_random_seam_is_found_and_placed_within_a_tile() {
    let missed = |seed| {
        let (mut rng, game, subject) = random_game(1_000_000 + seed);
        let catch = random_catch(&mut rng, &subject);
        let mut game = Game { catch: Some(catch), ..game };
        let report = checked_by(&mut game, subject);
        let kind = if catch.normal.x == 0.0 { Kind::Snag } else { Kind::StickyWall };
        let is_found = report.findings().any(|found| found.kind() == kind && found.at().distance(catch.at) <= TILE.x);
        (!is_found).then(|| format!("seed {seed}: {game:?} {:?}", names(&report)))
    };
    let missed: Vec<_> = seeds(40).into_par_iter().filter_map(missed).collect();
    println!("{} of {} were missed\n{}", missed.len(), seeds(40).end, missed.join("\n"));
    assert!(missed.len() as u64 * 20 <= seeds(40).end);
}

#[test]
fn each_habit_is_told_in_words() {
    let plain = Game::default();
    for (game, words) in [
        (plain, "x before y"),
        (Game { y_first: true, ..plain }, "y before x"),
        (Game { grid: 1.0, truncates: true, ..plain }, "moves in whole pixels, truncated; x before y"),
        (Game { grid: 0.0625, ..plain }, "moves in 1/16 pixels, with a remainder; x before y"),
        (Game { skin: 0.5, ..plain }, "x before y; keeps a skin of 0.50 px"),
        (Game { skin: -0.25, ..plain }, "x before y; sinks 0.25 px into surfaces"),
        (Game { lag: 1.0, ..plain }, "its integrator moves before gravity (Euler); x before y"),
        (Game { lag: 0.5, ..plain }, "its integrator takes half of gravity (Verlet); x before y"),
        (Game { friction: 0.3, ..plain }, "x before y; floor friction takes 30% a step"),
        (Game { wall_slide: Some(40.0), ..plain }, "x before y; a wall slide at 40 px/s"),
        (Game { stops_at_ceilings: true, ..plain }, "x before y; stops at a ceiling"),
    ] {
        let report = in_room(game);
        assert_eq!((report.habits().unwrap().to_string(), names(&report)), (words.into(), vec![]));
    }
}

#[test]
fn a_habit_that_hurts_is_one_finding_for_the_level() {
    let report = in_room(Game { wall_slide: Some(0.0), ..Game::default() });
    let [hang] = report.findings().collect::<Vec<_>>()[..] else { panic!("{:?}", names(&report)) };
    assert_eq!((hang.kind(), hang.cause(), hang.places()), (Kind::StickyWall, Some(Cause::Controller), 2));
}

#[test]
fn a_bad_seam_anywhere_in_a_long_floor_gets_its_cause_odds_and_a_proved_fix() {
    let terrain = Terrain::from_rows(TILE, &[".".repeat(120), ".".repeat(120), "#".repeat(120)]);
    for column in [7.0, 38.0, 101.0] {
        let catch = Catch { at: DVec2::new(column, 2.0) * TILE, normal: DVec2::NEG_Y, forward: DVec2::NEG_X };
        let mut game = Game { grid: 1.0, catch: Some(catch), ..Game::default() };
        let report = checked_by(&mut game, Subject::new(terrain.clone(), Physics::default()));
        assert_eq!(names(&report), ["snag/buried-face"]);
        let snag = find(&report, "snag/buried-face");
        assert_eq!((snag.at(), snag.severity()), (catch.at, Severity::Fault));

        let engine = RefCell::new(&mut game);
        let study = Study::new(&report, Some(&engine));
        assert_eq!(study.odds(snag).unwrap().to_string(), "Every approach going left");
        let cures: Vec<_> = study.fixes(snag).into_iter().filter(|fix| fix.failure.is_none()).collect();
        assert_eq!(cures.iter().map(|fix| fix.change.id()).collect::<Vec<_>>(), ["merged", "outline"]);
        assert_eq!(study.replay(snag.witness().unwrap()).unwrap().1[0].at, catch.at);
    }
}

#[test]
fn the_nearest_preset_is_the_one_that_moves_alike() {
    let subject = || Subject::new(Terrain::from_rows(TILE, &ROOM), Physics::default());
    for (solver, preset) in
        [("least-penetration", "least-penetration"), ("box2d", "box2d-tiles"), ("arcade", "phaser-group")]
    {
        let nearest = checked_by(&mut Borrowed(named(solver)), subject()).nearest_preset().unwrap();
        assert_eq!((nearest.preset.id, nearest.agreeing), (preset, nearest.runs));
    }
    let truncating = in_room(Game { grid: 1.0, truncates: true, ..Game::default() });
    assert_eq!(truncating.nearest_preset().unwrap().preset.id, "pygame");
}

#[test]
fn falling_through_one_ways_is_found_at_any_speed_and_no_speed_is_offered_for_it() {
    let terrain = Terrain::from_rows(TILE, &["......", "......", "......", ".----.", "......", "######"]);
    for max_fall in [600.0, 100.0] {
        let mut game = Game::default();
        let report = checked_by(&mut game, Subject::new(terrain.clone(), Physics { max_fall, ..Physics::default() }));
        assert_eq!(names(&report), ["tunnel/controller"]);
        assert_eq!(Study::new(&report, Some(&RefCell::new(&mut game))).fixes(find(&report, "tunnel/controller")), []);
    }
}
