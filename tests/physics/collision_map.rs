use glam::{DVec2, IVec2};
use snagless::collision::map::data::MapData;
use snagless::collision::map::{MapOptions, Units};
use snagless::collision::outline::outlines;
use snagless::collision::{Geometry, Material, Piece, Terrain};
use snagless::geometry::{CellRect, Face, Rect, Surface, polygon};
use snagless::{Body, CollisionMap};

use crate::common::levels::{TILE, add_random_shapes, random_rows};

fn points(list: &[[f64; 2]]) -> Vec<DVec2> {
    list.iter().copied().map(DVec2::from).collect()
}

fn random_terrain(seed: u64) -> (fastrand::Rng, Terrain) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut terrain =
        Terrain::from_rows(TILE, &random_rows(&mut rng, if seed.is_multiple_of(3) { "###-" } else { r"###-/\" }));
    if seed % 3 == 2 {
        add_random_shapes(&mut rng, &mut terrain);
    }
    (rng, terrain)
}

#[test]
fn rectangles_and_outlines_enclose_exactly_the_solid_area() {
    for seed in 0..150 {
        let (mut rng, terrain) = random_terrain(seed);
        for &geometry in Geometry::ALL {
            let map = MapData::from_terrain("", &terrain, MapOptions::new(geometry));
            let parts: Vec<_> =
                map.rects.iter().map(|r| r.corners().to_vec()).chain(map.polygons.iter().map(|p| points(p))).collect();
            let loops: Vec<_> = map.outlines.iter().map(|outline| points(outline)).collect();
            let area = |list: &[Vec<DVec2>]| list.iter().map(|points| polygon::signed_area(points)).sum::<f64>();
            // Under `tiles` shapes stay as they were drawn, and only these seeds have shapes that overlap.
            let may_overlap = geometry == Geometry::Tiles && seed % 3 == 2;
            assert!(
                may_overlap || (area(&parts) - area(&loops)).abs() < 1e-4,
                "seed {seed} on {geometry}: {} {}",
                area(&parts),
                area(&loops)
            );
            assert!(parts.iter().all(|part| polygon::is_convex(part) && part.len() <= 8), "seed {seed}");
            assert!(loops.iter().all(|outline| polygon::simplified(outline).len() == outline.len()), "seed {seed}");
            let back = map.terrain();
            for _ in 0..300 {
                let point = terrain.bounds().min() + DVec2::new(rng.f64(), rng.f64()) * terrain.bounds().size();
                let holding =
                    |list: &[Vec<DVec2>]| list.iter().filter(|points| polygon::contains(points, point)).count();
                let solid = usize::from(terrain.solid_at(point));
                let most = if may_overlap { 1 } else { usize::MAX };
                let found = [holding(&parts).min(most), holding(&loops) % 2, back.solid_at(point).into()];
                assert_eq!(found, [solid; 3], "seed {seed} on {geometry} at {point}");
            }
        }
    }
}

#[test]
fn the_exposed_faces_are_as_long_as_the_outlines() {
    for seed in (0..90).filter(|seed| seed % 3 != 2) {
        let (_, terrain) = random_terrain(seed);
        let map = MapData::from_terrain("", &terrain, MapOptions::new(Geometry::Merged));
        let perimeter =
            |outline: &Vec<[f64; 2]>| polygon::edges(&points(outline)).map(|(a, b)| a.distance(b)).sum::<f64>();
        let outlines = map.outlines.iter().map(perimeter).sum::<f64>();
        let mut faces = 0.0;
        terrain.faces_in(terrain.bounds(), &mut |face| faces += if face.one_way { 0.0 } else { face.length() });
        assert!((faces - outlines).abs() < 1e-6, "seed {seed}");
        if map.polygons.is_empty() {
            assert_eq!(map.exposed.iter().map(|side| side.to - side.from).sum::<f64>(), outlines, "seed {seed}");
        }
    }
}

#[test]
fn merging_stacks_equal_solid_runs_but_never_one_ways_and_leaves_seams_on_uneven_walls() {
    let mut terrain = Terrain::from_rows(TILE, &["##.--", "##.--", "###.."]);
    let cells = |terrain: &Terrain| -> Vec<_> {
        terrain
            .colliders(Geometry::Merged)
            .iter()
            .map(|c| [c.bounds.x, c.bounds.y, c.bounds.w, c.bounds.h].map(|v| v as i32 / 16))
            .collect()
    };
    assert_eq!(cells(&terrain), [[0, 0, 2, 2], [3, 0, 2, 1], [3, 1, 2, 1], [0, 2, 3, 1]]);
    let seams = |geometry| terrain.seams_in(terrain.bounds(), geometry).iter().map(|seam| seam.at).collect::<Vec<_>>();
    assert_eq!(seams(Geometry::Merged), [DVec2::new(0.0, 32.0)]);
    assert_eq!((seams(Geometry::Tiles).len(), seams(Geometry::Outline).len()), (6, 0));
    terrain.fill(IVec2::new(2, 1), Material::Solid);
    assert_eq!(cells(&terrain), [[0, 0, 2, 1], [3, 0, 2, 1], [0, 1, 3, 2], [3, 1, 2, 1]]);
}

#[test]
fn a_game_gets_the_same_slide_in_pixels_and_in_metres_with_y_up() {
    let terrain = Terrain::from_rows(TILE, &["..#.", "..##", "..#.", "--##", "####"]);
    for units in [Units { pixels_per_unit: 1.0, y_up: false }, Units { pixels_per_unit: 16.0, y_up: true }] {
        let data = MapData::from_terrain("wall", &terrain, MapOptions { units, ..MapOptions::new(Geometry::Merged) });
        let map = CollisionMap::from_ron(&format!("\u{feff}{}", ron::to_string(&data).unwrap())).unwrap();
        let start = units.rect_from_pixels(Rect { x: 0.0, y: 0.0, w: 12.0, h: 14.0 });
        let mut body = Body::rect(start.min().into(), start.size().into());
        body.set_velocity(units.point_from_pixels(DVec2::new(120.0, 60.0)));
        let hits = map.move_body(&mut body, 1.0);
        assert_eq!(units.rect_to_pixels(Rect::new(body.position().into(), start.size())).min(), DVec2::new(20.0, 34.0));
        let floor = [0.0, if units.y_up { 1.0 } else { -1.0 }];
        assert_eq!(
            hits.iter().map(|hit| (hit.normal(), hit.is_one_way())).collect::<Vec<_>>(),
            [([-1.0, 0.0], false), (floor, true)]
        );
    }
}

#[test]
fn a_newer_or_broken_map_is_refused_with_the_reason() {
    let error = |text| CollisionMap::from_ron(text).unwrap_err().to_string();
    assert!(error("(format: \"snagless-collision\", version: 9, rects: 3)").contains("version 9"));
    assert!(error("(format: \"snagless-collision\",\n version: ?)").starts_with("2:"));
    assert!(CollisionMap::load("missing.ron").unwrap_err().to_string().starts_with("missing.ron: "));
}

#[test]
fn a_saw_on_a_slope_has_one_outline_with_no_cracks_between_its_teeth() {
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let step = DVec2::new(dice.u32(500..1200).into(), dice.u32(100..600).into()) / 100.0;
        let teeth = dice.u32(2..7);
        let at = |along: f64, out: f64| DVec2::new(103.3, 104.7) + step * along - step.perp() * out;
        let mut saw: Vec<_> =
            (0..teeth).map(f64::from).flat_map(|tooth| [at(tooth, 0.0), at(tooth + 0.5, 4.0)]).collect();
        saw.extend([at(teeth.into(), 0.0), at(f64::from(teeth) / 2.0, -2.0)]);
        let mut terrain = Terrain::from_rows(TILE, &["................"; 16]);
        Piece::of_polygon(&saw, Material::Solid).into_iter().for_each(|piece| terrain.add(piece));
        assert_eq!(outlines(&terrain).iter().map(Vec::len).collect::<Vec<_>>(), [saw.len()], "{saw:?}");
    }
}

#[test]
fn exposed_parts_of_whole_cells_end_exactly_on_the_grid_and_face_air() {
    for seed in 0..20 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let cells = CellRect::new(IVec2::new(-20, -3), IVec2::new(49, 7));
        let mut terrain = Terrain::new(DVec2::new(16.0, 12.0), cells);
        cells.cells().filter(|at| at.y == 0 || dice.bool()).for_each(|at| terrain.fill(at, Material::Solid));
        let map = MapData::from_terrain("", &terrain, MapOptions::new(Geometry::Merged));
        let mut wanted = Vec::new();
        for (a, b) in map.rects.iter().flat_map(|rect| Vec::from_iter(polygon::edges(&rect.corners()))) {
            let axis = usize::from(a.x == b.x);
            terrain.exposed_parts(&Face::new(a, b), &mut |part| {
                wanted.push([part.a.min(part.b), part.a.max(part.b)].map(|end| end[axis].round()));
            });
        }
        assert_eq!(Vec::from_iter(map.exposed.iter().map(|part| [part.from, part.to])), wanted, "seed {seed}");
    }
}
