//! An area with only level and upright edges is exported as rectangles, and the check plays on the very same ones.

use fastrand::Rng;
use glam::{DVec2, IVec2};
use snagless::collision::map::MapOptions;
use snagless::collision::map::data::MapData;
use snagless::collision::{Geometry, Material, Piece, Terrain};
use snagless::geometry::{CellRect, Rect, cell_rect, polygon};

use crate::common::levels::{TILE, add_random_shapes, random_rows};
use crate::common::seeds;

fn empty() -> Terrain {
    Terrain::new(TILE, CellRect::new(IVec2::ZERO, IVec2::splat(8)))
}

fn add(terrain: &mut Terrain, points: &[DVec2], material: Material) {
    Piece::of_polygon(points, material).into_iter().for_each(|piece| terrain.add(piece));
}

fn export(terrain: &Terrain, geometry: Geometry) -> MapData {
    MapData::from_terrain("", terrain, MapOptions::new(geometry))
}

/// Cells, rectangles, staircases and rectangles made of two triangles, with the outline of each.
fn random_boxy(rng: &mut Rng, material: Material) -> (Terrain, Vec<Vec<DVec2>>) {
    let mut terrain = empty();
    let mut drawn = Vec::new();
    // On a coarse grid edges coincide, and on a decimal one they differ by rounding.
    let step = rng.choice([8.0, 0.1, 3.3]).unwrap();
    let length = |rng: &mut Rng, most: f64| (rng.f64() * most / step).ceil() * step;
    for _ in 0..rng.usize(1..14) {
        let cell = IVec2::new(rng.i32(0..8), rng.i32(0..8));
        let corner = DVec2::new(length(rng, 100.0), length(rng, 100.0)) - 16.0;
        let mut points = Rect::new(corner, DVec2::new(length(rng, 50.0), length(rng, 50.0))).corners().to_vec();
        let mut parts = Piece::of_polygon(&points, material);
        match rng.u8(..5) {
            0 => {
                terrain.fill(cell, material);
                points = cell_rect(cell, TILE).corners().to_vec();
                parts.clear();
            }
            1 => {
                let notch = points[2] + DVec2::new(length(rng, 30.0), length(rng, 30.0));
                let ell = [points[0], DVec2::new(notch.x, corner.y), notch.with_y(points[2].y), points[2]];
                let turn = rng.choice([DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]).unwrap();
                let ell = ell.into_iter().chain([notch.with_x(points[2].x), DVec2::new(corner.x, notch.y)]);
                points = ell.map(|point| corner + turn.rotate(point - corner)).collect();
                parts = Piece::of_polygon(&points, material);
            }
            // The top of a one-way triangle would be a slanted edge.
            2 if material != Material::OneWay => {
                parts = [[0, 1, 2], [0, 2, 3]].map(|half| Piece::convex(&half.map(|i| points[i]), material)).into();
            }
            _ => {}
        }
        let is_tiles = rng.bool();
        parts.into_iter().for_each(|part| if is_tiles { terrain.add_to_cell(cell, part) } else { terrain.add(part) });
        drawn.push(points);
    }
    (terrain, drawn)
}

/// The rectangles of one material. There must be nothing else.
fn only_rectangles(map: &MapData) -> Vec<Rect> {
    let zones = || map.ladders.iter().chain(&map.hazards);
    assert!(map.polygons.is_empty() && map.one_way_polylines.is_empty(), "{map:?}");
    assert!(zones().all(|zone| zone.points.is_empty()), "{map:?}");
    map.rects.iter().chain(&map.one_way).copied().chain(zones().map(|zone| zone.bounds())).collect()
}

#[test]
fn merged_rectangles_cover_what_was_drawn_exactly_once() {
    for seed in seeds(400) {
        let mut rng = Rng::with_seed(seed);
        let (terrain, drawn) = random_boxy(&mut rng, Material::ALL[seed as usize % 4]);
        let rects = only_rectangles(&export(&terrain, Geometry::Merged));
        assert!(rects.iter().all(|rect| rect.size().min_element() > 0.01), "seed {seed}: {rects:?}");
        // Between these lines nothing changes, so one point stands for each space.
        let [xs, ys] = [0, 1].map(|axis| {
            let corners = drawn.iter().flatten().copied().chain(rects.iter().flat_map(Rect::corners));
            let mut lines: Vec<_> = corners.map(|point| point[axis]).collect();
            lines.sort_by(f64::total_cmp);
            lines.dedup_by(|a, b| *a - *b < 1e-6);
            lines.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect::<Vec<_>>()
        });
        for point in xs.iter().flat_map(|&x| ys.iter().map(move |&y| DVec2::new(x, y))) {
            let wanted = usize::from(drawn.iter().any(|points| polygon::contains(points, point)));
            assert_eq!(rects.iter().filter(|rect| rect.contains(point)).count(), wanted, "seed {seed} at {point}");
        }
    }
}

#[test]
fn cutting_one_ways_neither_adds_a_top_nor_takes_one_away() {
    for seed in seeds(100) {
        let (terrain, _) = random_boxy(&mut Rng::with_seed(seed), Material::OneWay);
        let played: Vec<_> = terrain.colliders(Geometry::Merged).iter().map(|collider| collider.bounds).collect();
        let exported = export(&terrain, Geometry::Merged).one_way;
        for (these, those) in [(&played, &exported), (&exported, &played)] {
            for (top, share) in these.iter().flat_map(|top| [0.01, 0.37, 0.99].map(|share| (top, share))) {
                let point = top.min() + DVec2::X * top.w * share;
                let holds = |other: &Rect| Rect { h: 0.0, ..*other }.grown(1e-6).contains(point);
                assert!(those.iter().any(holds), "seed {seed} at {point}");
            }
        }
    }
}

#[test]
fn the_solids_of_an_export_are_the_colliders_that_the_check_plays_on() {
    for seed in seeds(100) {
        let mut rng = Rng::with_seed(seed);
        let mut terrain = Terrain::from_rows(TILE, &random_rows(&mut rng, r"###/\"));
        add_random_shapes(&mut rng, &mut terrain);
        for geometry in [Geometry::Tiles, Geometry::Merged] {
            let options = MapOptions { most_vertices: usize::MAX, ..MapOptions::new(geometry) };
            let map = MapData::from_terrain("", &terrain, options);
            let mut colliders = terrain.colliders(geometry);
            colliders.retain(|collider| !collider.is_line());
            colliders.dedup();
            let boxes = colliders.iter().filter(|collider| collider.polygon.is_none()).map(|collider| collider.bounds);
            let polygons = colliders.iter().filter_map(|collider| collider.polygon.as_deref());
            let polygons: Vec<Vec<_>> = polygons.map(|points| points.iter().map(DVec2::to_array).collect()).collect();
            assert_eq!((map.rects, map.polygons), (boxes.collect(), polygons), "seed {seed} on {geometry}");
        }
    }
}

#[test]
fn under_tiles_the_rectangles_are_those_that_were_drawn() {
    let drawn = [Rect { x: 40.0, y: 72.0, w: 40.0, h: 30.0 }, Rect { x: 10.0, y: 90.0, w: 140.0, h: 30.0 }];
    for &material in Material::ALL {
        let mut terrain = empty();
        drawn.iter().for_each(|rect| add(&mut terrain, &rect.corners(), material));
        let mut found = only_rectangles(&export(&terrain, Geometry::Tiles));
        found.sort_by(|a, b| a.y.total_cmp(&b.y));
        assert_eq!(found, drawn);
        assert_eq!(only_rectangles(&export(&terrain, Geometry::Merged)).iter().map(Rect::area).sum::<f64>(), 4920.0);
    }
}

#[test]
fn a_floor_with_a_ramp_is_rectangles_and_one_triangle() {
    let mut terrain = empty();
    let floor = [[0, 64], [40, 64], [60, 44], [128, 44], [128, 80], [0, 80]];
    add(&mut terrain, &floor.map(|point| IVec2::from(point).as_dvec2()), Material::Solid);
    for geometry in [Geometry::Tiles, Geometry::Merged] {
        let map = export(&terrain, geometry);
        assert_eq!(map.polygons.iter().map(Vec::len).collect::<Vec<_>>(), [3]);
        assert_eq!(map.rects.iter().map(Rect::area).collect::<Vec<_>>(), [68.0 * 20.0, 128.0 * 16.0]);
    }
}

#[test]
fn a_shape_gives_way_to_a_cell_that_is_painted_over_it_and_comes_back_when_that_is_erased() {
    let mut terrain = empty();
    add(&mut terrain, &Rect { x: 8.0, y: 0.0, w: 20.0, h: 16.0 }.corners(), Material::Solid);
    let widths = |terrain: &Terrain| Vec::from_iter(terrain.colliders(Geometry::Merged).iter().map(|it| it.bounds.w));
    let mut painted = terrain.clone();
    painted.fill(IVec2::ZERO, Material::Solid);
    assert_eq!((widths(&terrain), widths(&painted)), (vec![20.0], vec![16.0, 12.0]));
    painted.clear(painted.cells());
    assert_eq!(widths(&painted), [20.0]);
}
