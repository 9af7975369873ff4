//! Cracks whose sides are not parallel, and narrow places that are no cracks.

use glam::{DVec2, IVec2};
use snagless::check::Subject;
use snagless::collision::{Geometry, Material, Piece, Terrain};
use snagless::geometry::CellRect;
use snagless::referee::Kind;
use snagless::solver::Solver;

use crate::common::checks::{checked, physics};
use crate::common::levels::TILE;
use crate::common::seeds;

type Outline = Vec<[f64; 2]>;

/// A block from y 0 to 16 whose right side runs from x `top` to x `bottom`.
fn left(top: f64, bottom: f64) -> Outline {
    vec![[-24.0, 0.0], [top, 0.0], [bottom, 16.0], [-24.0, 16.0]]
}

fn right(top: f64, bottom: f64) -> Outline {
    vec![[top, 0.0], [24.0, 0.0], [24.0, 16.0], [bottom, 16.0]]
}

fn block(from: [f64; 2], to: [f64; 2]) -> Outline {
    vec![from, [to[0], from[1]], to, [from[0], to[1]]]
}

/// Holds for the shapes turned and mirrored in several ways. A crack must be marked at the origin.
#[track_caller]
fn assert_cracks(wanted: usize, outlines: &[Outline]) {
    const ORIGIN: DVec2 = DVec2::splat(64.0);
    for (turn, mirror) in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y, DVec2::new(0.8, 0.6)]
        .into_iter()
        .flat_map(|turn| [(turn, 1.0), (turn, -1.0)])
    {
        let mut terrain = Terrain::new(TILE, CellRect::new(IVec2::ZERO, IVec2::splat(8)));
        for outline in outlines {
            let points: Vec<_> =
                outline.iter().map(|&[x, y]| ORIGIN + turn.rotate(DVec2::new(x * mirror, y))).collect();
            Piece::of_polygon(&points, Material::Solid).into_iter().for_each(|piece| terrain.add(piece));
        }
        let report = checked(Subject::new(terrain, physics(Solver::EXACT, Geometry::Outline)));
        let cracks: Vec<_> = report.findings().filter(|finding| finding.kind() == Kind::Crack).collect();
        assert_eq!(cracks.len(), wanted, "turned by {turn}, mirrored by {mirror}: {cracks:?}");
        assert!(cracks.iter().all(|crack| crack.rect().contains(ORIGIN)), "{cracks:?}");
    }
}

#[test]
fn a_polygon_that_leans_a_pixel_away_from_a_tile_leaves_a_crack() {
    let mut terrain = Terrain::from_rows(TILE, &["", "", "", "", "........####"]);
    let floor = [[0.0, 64.0], [127.0, 64.0], [128.0, 80.0], [0.0, 80.0]].map(DVec2::from);
    terrain.add(Piece::convex(&floor, Material::Solid));
    let report = checked(Subject::new(terrain, physics(Solver::EXACT, Geometry::Outline)));
    let found: Vec<_> = report.findings().collect();
    assert!(found.len() == 1 && found[0].to_string().contains("1 px crack"), "{found:?}");
    assert!(found[0].rect().contains(DVec2::new(127.5, 64.0)));
}

#[test]
fn a_wedge_is_one_crack_whichever_side_leans_and_however_little() {
    for width in [0.1, 0.5, 1.2] {
        assert_cracks(1, &[left(-width, 0.0), right(0.0, 0.0)]);
        assert_cracks(1, &[left(-width / 2.0, 0.0), right(width / 2.0, 0.0)]);
    }
    // The sides cross a quarter of the way down.
    assert_cracks(1, &[left(-1.0, 3.0), right(0.0, 0.0)]);
}

#[test]
fn so_is_one_beside_a_wall_one_that_widens_inwards_and_one_of_several_shapes() {
    assert_cracks(1, &[left(-1.0, 0.0), block([0.0, -24.0], [24.0, 16.0])]);
    assert_cracks(1, &[left(-0.5, -3.0), right(0.0, 0.0)]);
    let lower = vec![[-24.0, 16.0], [-0.25, 16.0], [0.5, 32.0], [-24.0, 32.0]];
    assert_cracks(1, &[left(-1.0, -0.25), lower, right(0.0, 0.0), block([0.0, 16.0], [24.0, 32.0])]);
}

#[test]
fn a_wedge_that_opens_wider_than_a_pixel_is_a_design() {
    for width in [2.0, 6.0, 16.0] {
        assert_cracks(0, &[left(-width, 0.0), right(0.0, 0.0)]);
        assert_cracks(0, &[left(-width / 2.0, 0.0), right(width / 2.0, 0.0)]);
    }
    // It is narrow where its shapes meet, but goes on opening.
    let upper = vec![[-24.0, -32.0], [-3.0, -32.0], [-1.0, 0.0], [-24.0, 0.0]];
    assert_cracks(0, &[upper, left(-1.0, 0.0), block([0.0, -32.0], [24.0, 0.0]), right(0.0, 0.0)]);
}

#[test]
fn the_foot_of_a_slope_a_ball_on_a_floor_and_a_buried_sliver_are_no_cracks() {
    let floor = || block([-24.0, 0.0], [24.0, 16.0]);
    assert_cracks(0, &[floor(), vec![[0.0, 0.0], [16.0, -1.0], [16.0, 0.0]]]);
    let rim = |i| DVec2::new(0.0, -8.0) + 8.0 * DVec2::from_angle(f64::from(i) * std::f64::consts::TAU / 16.0);
    assert_cracks(0, &[floor(), (0..16).map(|i| rim(i).into()).collect()]);
    assert_cracks(0, &[left(-1.0, 0.0), right(0.0, 0.0), block([-24.0, -16.0], [24.0, 0.0])]);
}

#[test]
fn at_any_angle_and_depth_the_width_of_the_mouth_decides() {
    for seed in seeds(150) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let turn = DVec2::from_angle(rng.f64() * std::f64::consts::TAU);
        let depth = 6.0 + 100.0 * rng.f64().powi(2);
        let is_crack = rng.bool();
        let mouth = if is_crack { 0.05 + 1.1 * rng.f64() } else { 1.5 + 8.0 * rng.f64() };
        let lean = mouth * rng.f64();
        let mut terrain = Terrain::new(TILE, CellRect::new(IVec2::ZERO, IVec2::splat(16)));
        for outline in [
            [[-24.0, 0.0], [-lean, 0.0], [0.0, depth], [-24.0, depth]],
            [[mouth - lean, 0.0], [24.0, 0.0], [24.0, depth], [0.0, depth]],
        ] {
            terrain.add(Piece::convex(&outline.map(|point| 128.0 + turn.rotate(point.into())), Material::Solid));
        }
        let report = checked(Subject::new(terrain, physics(Solver::EXACT, Geometry::Outline)));
        let cracks: Vec<_> = report.findings().filter(|finding| finding.kind() == Kind::Crack).collect();
        // A slanting one is cut at every tile, as any slope is.
        assert_eq!(!cracks.is_empty(), is_crack, "seed {seed}: {mouth} wide, {depth} deep: {cracks:?}");
    }
}
