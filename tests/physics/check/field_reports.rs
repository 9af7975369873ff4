//! Faults that people have reported in real games, each as a small level, with the fixes that work and those that fail.

use crate::common::{named, options};
use glam::{DVec2, IVec2};
use serde_json::json;
use snagless::check::fixes::{Change, Fix};
use snagless::check::{Report, Subject};
use snagless::collision::{Geometry, Material, Piece, Terrain};
use snagless::geometry::{BodyShape, CellRect, Rect};
use snagless::progress::Progress;
use snagless::sim::Physics;
use snagless::solver::Solver;
use snagless::{Finding, Kind};

use crate::common::checks::{check_rows, checked, find, names, physics};
use crate::common::levels::TILE;

const FLOOR: [&str; 3] = ["............", "............", "############"];
const WALL: [&str; 8] = [".....#"; 8];

fn fix(report: &Report, finding: &Finding, id: &str) -> Fix {
    report.fixes(finding).into_iter().find(|fix| fix.change.id() == id).unwrap_or_else(|| panic!("{id} was not tried"))
}

fn assert_fixes(report: &Report, finding: &Finding, cures: &[&str], fails: &[&str]) {
    let fixes = report.fixes(finding);
    for (ids, cured) in [(cures, true), (fails, false)] {
        for id in ids {
            assert!(
                fixes.iter().any(|fix| fix.change.id() == *id && fix.failure.is_none() == cured),
                "{id}: {fixes:#?}"
            );
        }
    }
}

#[test]
fn a_runner_stops_on_a_flat_floor_one_time_in_eight_going_left() {
    let report = check_rows(&FLOOR, Physics::default());
    assert_eq!(names(&report), ["snag/buried-face"]);
    let snag = find(&report, "snag/buried-face");
    assert_eq!(report.odds(snag).unwrap().to_string(), "1 in 8 approaches going left");
    assert_fixes(&report, snag, &["merged", "outline", "axis-split", "swept"], &[]);
    assert_eq!(report.after(&Change::Geometry(Geometry::Merged), &Progress::default()).unwrap().findings().count(), 0);
}

#[test]
fn at_144_hz_it_is_rarer_and_still_found() {
    let report = check_rows(&FLOOR, Physics { hz: 144.0, ..Physics::default() });
    // It sinks 900 / 144^2 px in a step of 120 / 144 px.
    let odds = report.odds(find(&report, "snag/buried-face")).unwrap();
    assert!((odds.faulty as f64 / odds.tried as f64 - 900.0 / 144.0 / 120.0).abs() < 0.005, "{odds}");
}

#[test]
fn a_rigid_box_sticks_between_tiles_and_a_bevel_is_no_fix() {
    for solver in [named("box2d"), named("rapier")] {
        let report = check_rows(&FLOOR, physics(solver, Geometry::Tiles));
        let snag = find(&report, "snag/buried-face");
        assert_fixes(&report, snag, &["merged", "outline"], &["bevel"]);
        assert_eq!(fix(&report, snag, "bevel").failure.unwrap(), "It turns the snag into a hop.", "{solver}");
    }
}

#[test]
fn a_ball_hops_at_joins_and_the_outline_cures_it() {
    for solver in [named("least-penetration"), named("box2d"), named("rapier")] {
        let report = check_rows(
            &FLOOR,
            Physics { shape: BodyShape::Circle, run_speed: 300.0, max_fall: 300.0, ..physics(solver, Geometry::Tiles) },
        );
        assert_fixes(&report, find(&report, "hop/buried-face"), &["outline"], &[]);
    }
}

#[test]
fn merging_leaves_the_seams_of_an_uneven_wall() {
    let rows = ["...#.", "...#.", "...##", "...##", "...#.", "...#.", "...#."];
    for geometry in [Geometry::Tiles, Geometry::Merged] {
        let report = check_rows(&rows, physics(named("least-penetration"), geometry));
        let wall =
            report.findings().find(|finding| finding.kind() == Kind::StickyWall && finding.at().x == 48.0).unwrap();
        assert_fixes(&report, wall, &["outline"], if geometry == Geometry::Tiles { &["merged"] } else { &[] });
    }
}

#[test]
fn friction_holds_a_body_on_a_seamless_wall_and_the_outline_is_no_fix() {
    for solver in [named("box2d"), named("rapier")] {
        let options = options(json!({ "friction": 0.5 }));
        let report = check_rows(&WALL, Physics { options, ..physics(solver, Geometry::Merged) });
        assert_eq!(names(&report), ["sticky-wall/friction"], "{solver}");
        assert_fixes(&report, find(&report, "sticky-wall/friction"), &["zero-friction"], &["outline"]);
    }
}

#[test]
fn bullets_come_out_behind_a_wall_first_and_skip_it_too_when_faster() {
    let shoot = |bullet_speed| {
        check_rows(&WALL, Physics { bullet_speed, ..physics(named("least-penetration"), Geometry::Merged) })
    };
    assert_eq!(names(&shoot(900.0)), ["tunnel/far-side"]);
    let report = shoot(2000.0);
    assert_eq!(names(&report), ["tunnel/far-side", "tunnel/skipped"]);
    let onset = |name| report.odds(find(&report, name)).unwrap().onset.unwrap().speed;
    assert!((onset("tunnel/far-side") - 240.0).abs() < 1.0 && (onset("tunnel/skipped") - 1200.0).abs() < 1.0);
    let skipped = find(&report, "tunnel/skipped");
    assert_eq!(fix(&report, skipped, "substeps").change, Change::Substeps(9));
    assert_eq!(fix(&report, skipped, "speed").change, Change::BulletSpeed(230.0));
    assert_fixes(&report, skipped, &["swept", "substeps", "speed"], &[]);
}

#[test]
fn on_a_phaser_layer_the_tile_bias_stops_bullets_and_the_folklore_does_not() {
    let report = check_rows(
        &["......#....."; 6],
        Physics { bullet_size: 20.0, bullet_speed: 1500.0, ..physics(named("arcade"), Geometry::Outline) },
    );
    assert_fixes(
        &report,
        find(&report, "tunnel/ignored"),
        &["tile-bias", "substeps", "speed"],
        &["thicker-wall", "overlap-bias"],
    );
}

#[test]
fn without_ccd_bullets_pass_and_turning_it_on_is_offered() {
    for solver in [named("box2d"), named("rapier")] {
        let options = options(json!({ "ccd": false }));
        let report = check_rows(
            &["....#...."; 3],
            Physics { options, bullet_speed: 2000.0, ..physics(solver, Geometry::Merged) },
        );
        assert_fixes(&report, find(&report, "tunnel/skipped"), &["ccd"], &[]);
    }
}

#[test]
fn a_fast_fall_goes_through_ground_however_thick() {
    let rows: Vec<_> = (0..130).map(|row| if (120..123).contains(&row) { "######" } else { "......" }).collect();
    let physics =
        Physics { body: DVec2::splat(4.0), max_fall: 1200.0, ..physics(named("least-penetration"), Geometry::Outline) };
    let report = checked(Subject::new(Terrain::from_rows(DVec2::splat(8.0), &rows), physics));
    let tunnel = report.findings().find(|finding| finding.kind() == Kind::Tunnel && finding.at().y == 960.0).unwrap();
    assert_fixes(&report, tunnel, &["swept", "substeps", "speed"], &["thicker-wall"]);
}

#[test]
fn an_uncapped_drop_tunnels_only_where_there_is_the_height_for_it() {
    let row = |row: usize| match row {
        0 | 251 => "#########",
        4 | 247 => "#...#####",
        _ => "#...#...#",
    };
    let physics = Physics { max_fall: 0.0, ..physics(named("arcade"), Geometry::Outline) };
    let report = check_rows(&(0..252).map(row).collect::<Vec<_>>(), physics);
    let mut floors: Vec<_> = report
        .findings()
        .filter(|finding| finding.kind() == Kind::Tunnel)
        .map(|finding| finding.face().a / 16.0)
        .collect();
    floors.dedup();
    assert_eq!(floors, [DVec2::new(5.0, 247.0), DVec2::new(1.0, 251.0)]);
}

#[test]
fn a_gap_of_the_bodys_own_size_is_too_tight_only_for_a_solver_with_a_margin() {
    let terrain = Terrain::from_rows(DVec2::splat(24.0), &[".....", "##.##", "##.##", "....."]);
    let with = |solver| {
        checked(Subject::new(
            terrain.clone(),
            Physics { body: DVec2::splat(24.0), ..physics(solver, Geometry::Outline) },
        ))
    };
    assert_eq!(names(&with(Solver::EXACT)), [""; 0]);
    let report = with(named("rapier-controller"));
    assert_fixes(&report, find(&report, "tight-gap"), &["smaller-body"], &[]);
}

fn floor_with(shape: Rect) -> Report {
    let mut terrain = Terrain::from_rows(TILE, &FLOOR);
    let cell = IVec2::new(5, 2);
    terrain.clear(CellRect::spanning(cell, cell));
    terrain.add_to_cell(cell, Piece::convex(&shape.corners(), Material::Solid));
    checked(Subject::new(terrain, physics(Solver::EXACT, Geometry::Outline)))
}

#[test]
fn a_tile_a_fraction_too_tall_is_a_lip_that_snapping_cures() {
    let report = floor_with(Rect { x: 80.0, y: 31.82, w: 16.0, h: 16.18 });
    assert_eq!((names(&report), report.findings().count()), (vec!["lip".into()], 2));
    assert!(find(&report, "lip").to_string().contains("0.18 px"));
    assert_fixes(&report, find(&report, "lip"), &["snap-vertices"], &[]);
    assert_eq!(names(&floor_with(Rect { x: 80.0, y: 28.0, w: 16.0, h: 20.0 })), [""; 0]);
}

#[test]
fn a_tile_a_fraction_too_narrow_is_a_crack_that_snapping_cures() {
    let report = floor_with(Rect { x: 80.0, y: 32.0, w: 15.6, h: 16.0 });
    assert_eq!((names(&report), report.findings().count()), (vec!["crack".into()], 1));
    assert_fixes(&report, find(&report, "crack"), &["snap-vertices"], &[]);
}
