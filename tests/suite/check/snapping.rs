//! The snap fix moves what is at fault onto its neighbour, and nothing else.

use std::sync::Arc;

use glam::{DVec2, IVec2};
use snagless::check::fixes::Fix;
use snagless::check::{Report, Subject};
use snagless::collision::Material;
use snagless::collision::outline::outlines;
use snagless::format;
use snagless::level::bake::bake;
use snagless::level::{Content, Flips, Level, Object, Shape, Tile, TileInfo};
use snagless::progress::Progress;
use snagless::solver::Solver;

use crate::support::{repo, seeds};

/// It has whole tiles from x 128 to 192 with their top at y 64, a layer of solid shapes, and a camera off the grid.
fn case(name: &str) -> Level {
    let mut level = format::open(&repo("tests/cases/files").join(name), &Default::default()).unwrap().level;
    level.physics.solver = Solver::EXACT;
    level
}

fn with_shapes(shapes: Vec<Object>) -> Level {
    let mut level = case("snap-leaves-crack.tmx");
    level.layers[1].content = Content::Objects((10..).zip(shapes).map(|(id, shape)| Object { id, ..shape }).collect());
    level
}

fn rect(x: f64, y: f64, w: f64, h: f64) -> Object {
    Object { position: DVec2::new(x, y), size: DVec2::new(w, h), ..Object::default() }
}

fn polygon(points: &[[f64; 2]]) -> Object {
    Object { shape: Shape::Polygon(points.iter().copied().map(DVec2::from).collect()), ..Object::default() }
}

fn report_on(level: &Level) -> Report {
    Report::new(Subject::of(level, bake(level)), &Progress::default()).unwrap()
}

/// As tried on the finding furthest to the right.
fn snap_for(level: &Level) -> Fix {
    let report = report_on(level);
    let finding = report.findings().max_by(|a, b| a.rect().x.total_cmp(&b.rect().x)).expect("it has a finding");
    report.fixes(finding).into_iter().find(|fix| fix.change.id() == "snap-vertices").expect("a snap is tried")
}

#[track_caller]
fn snapped(level: &Level) -> Level {
    let fix = snap_for(level);
    assert_eq!(fix.failure, None);
    let mut snapped = level.clone();
    fix.change.make(&mut snapped);
    assert_eq!(report_on(&snapped).findings().count(), 0);
    snapped
}

#[test]
fn a_corner_goes_to_the_tile_beside_it_and_the_camera_stays() {
    for name in ["snap-leaves-crack.tmx", "wedge-crack.tmx"] {
        let mut level = case(name);
        assert_eq!(report_on(&level).findings().map(|finding| finding.kind().name()).collect::<Vec<_>>(), ["crack"]);
        assert!(snap_for(&level).advice.contains("onto x = 128"));
        let after = snapped(&level);
        level.object_mut(1).unwrap().shape = polygon(&[[0.0, 0.0], [128.0, 0.0], [128.0, 16.0], [0.0, 16.0]]).shape;
        assert_eq!(after, level);
    }
}

#[test]
fn only_the_side_at_fault_moves_and_a_shape_keeps_its_kind() {
    let far = || rect(10.3, 10.7, 20.4, 5.2);
    let turned = |height| Object { rotation: 90.0, ..rect(127.2 + (height - 126.9), 64.0, 16.0, height) };
    let ramp = |foot| polygon(&[[40.3, 80.0], [40.3, 44.4], [128.0, foot], [128.0, 80.0]]);
    for (before, after) in [
        (rect(0.3, 64.0, 126.9, 16.0), rect(0.3, 64.0, 127.7, 16.0)),
        (rect(0.3, 63.4, 127.7, 16.6), rect(0.3, 64.0, 127.7, 16.0)),
        (rect(0.3, 64.7, 127.7, 15.3), rect(0.3, 64.0, 127.7, 16.0)),
        // Closing this crack alone would leave a lip.
        (rect(0.3, 63.6, 126.9, 16.4), rect(0.3, 64.0, 127.7, 16.0)),
        (turned(126.9), Object { position: DVec2::new(128.0, 64.0), ..turned(127.7) }),
        (ramp(64.6), ramp(64.0)),
    ] {
        assert_eq!(snapped(&with_shapes(vec![before, far()])), with_shapes(vec![after, far()]));
    }
}

#[test]
fn a_shape_that_does_not_collide_stays_even_on_the_very_side_that_moves() {
    let plank = |width| rect(0.0, 64.0, width, 16.0);
    let ladder = || Object { material: Some(Material::Ladder), ..plank(127.2) };
    assert_eq!(snapped(&with_shapes(vec![plank(127.2), ladder()])), with_shapes(vec![plank(128.0), ladder()]));
}

#[test]
fn of_two_shapes_the_one_off_the_grid_moves() {
    let pair = |end, start| with_shapes(vec![rect(0.0, 64.0, end, 16.0), rect(start, 64.0, 128.0 - start, 16.0)]);
    assert_eq!(snapped(&pair(63.25, 64.0)), pair(64.0, 64.0));
    assert_eq!(snapped(&pair(64.0, 64.75)), pair(64.0, 64.0));
}

#[test]
fn a_flipped_tiles_shape_is_mended_in_its_tileset() {
    let with_tile = |shape: Object| {
        let mut level = with_shapes(Vec::new());
        Arc::make_mut(&mut level.tilesets[0]).tiles.insert(5, TileInfo { shapes: vec![shape], ..TileInfo::default() });
        let Content::Tiles(grid) = &mut level.layers[0].content else { unreachable!() };
        grid.set(IVec2::new(7, 4), Tile::new(0, 5, Flips { horizontal: true, ..Flips::default() }).unwrap());
        level
    };
    assert_eq!(snapped(&with_tile(rect(0.6, 0.0, 9.7, 16.0))), with_tile(rect(0.0, 0.0, 10.3, 16.0)));
}

#[test]
fn a_slope_that_is_a_little_off_at_every_corner_is_mended_at_once() {
    let with_slope = |corners: &[[f64; 2]]| with_shapes(vec![rect(0.0, 80.0, 192.0, 16.0), polygon(corners)]);
    let sloppy = with_slope(&[[112.4, 79.2], [128.4, 64.0], [127.6, 79.6]]);
    assert_eq!(snapped(&sloppy), with_slope(&[[112.0, 80.0], [128.0, 64.0], [128.0, 80.0]]));
}

#[test]
fn two_corners_that_overlap_off_the_grid_are_brought_together() {
    let hill = |left: [f64; 2], right: [f64; 2]| {
        let up = polygon(&[[0.0, 60.0], left, [41.0, 80.0], [0.0, 80.0]]);
        with_shapes(vec![up, polygon(&[right, [100.0, 50.0], [100.0, 80.0], [39.0, 80.0]])])
    };
    let after = outlines(&bake(&snapped(&hill([40.5, 53.4], [39.9, 54.1]))));
    assert_eq!(after.iter().map(Vec::len).collect::<Vec<_>>(), [5, 4], "{after:?}");
}

#[test]
fn a_snap_that_only_moves_a_lip_or_makes_another_too_high_to_see_is_no_fix() {
    // The plank has a lip at each end, and closing the right one opens the left further.
    for (plank, left) in [(64.5, 65.5), (63.5, 63.0)] {
        let level = with_shapes(vec![rect(0.0, left, 64.0, 80.0 - left), rect(64.0, plank, 64.0, 80.0 - plank)]);
        assert!(snap_for(&level).failure.is_some_and(|why| why.contains("elsewhere")), "{plank}");
    }
}

#[test]
fn any_crack_beside_a_tile_is_closed_from_top_to_bottom() {
    for seed in seeds(25) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let [top, bottom] = [rng.i32(15..120), rng.i32(-100..300)].map(|gap| 128.0 - f64::from(gap) / 100.0);
        let level = with_shapes(vec![polygon(&[[0.0, 64.0], [top, 64.0], [bottom, 80.0], [0.0, 80.0]])]);
        let whole = outlines(&bake(&snapped(&level)));
        assert_eq!(whole.iter().map(Vec::len).collect::<Vec<_>>(), [4], "seed {seed}: {whole:?}");
    }
}
