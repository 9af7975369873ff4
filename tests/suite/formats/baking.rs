//! From a level to its terrain.

use glam::{DVec2, IVec2};
use snagless::collision::{Geometry, Material};
use snagless::geometry::{CellRect, Rect};
use snagless::level::bake::{bake, rebake};
use snagless::level::{Block, Content, Level, Tile};

use super::random_level::random_level;
use super::{read, solid, tmx, tmx_layer};

fn ruled(map: &str, rule: &str) -> Level {
    Level { solid: rule.parse().unwrap(), ..read("map.tmx", map).level }
}

fn shaped(shape: &str) -> String {
    format!(r#"<tile id="0"><objectgroup>{shape}</objectgroup></tile>"#)
}

#[test]
fn a_lopsided_ramp_follows_its_art_in_all_eight_orientations() {
    let ramp = shaped(r#"<object x="0" y="16"><polygon points="0,0 12,0 12,-6"/></object>"#);
    // By the gid's top three bits: horizontal, vertical, diagonal.
    let centroids = [(8, 14), (14, 8), (8, 2), (14, 8), (8, 14), (2, 8), (8, 2), (2, 8)];
    let corners = [(0, 10), (10, 0), (0, 0), (10, 4), (4, 10), (0, 0), (4, 0), (0, 4)];
    for bits in 0..8 {
        let level = ruled(&tmx(&ramp, &tmx_layer("L", &format!("{},0,0,0,0,0,0,0", bits << 29 | 1))), "L");
        let (area, bounds, centroid) = solid(&level);
        assert_eq!((area, bounds.min()), (36.0, IVec2::from(corners[bits]).as_dvec2()), "{bits}");
        assert!(centroid.distance(IVec2::from(centroids[bits]).as_dvec2()) < 1e-9, "{bits}: {centroid}");
    }
}

#[test]
fn concave_shapes_ellipses_and_overlaps_give_their_true_area() {
    let notched = shaped(r#"<object><polygon points="0,0 4,0 4,12 12,12 12,0 16,0 16,16 0,16"/></object>"#);
    let level = ruled(&tmx(&notched, &tmx_layer("L", "1,2,0,0,0,0,0,0")), "L");
    assert_eq!(solid(&level).0, 160.0 + 256.0);
    assert!(!bake(&level).solid_at(DVec2::new(8.0, 6.0)));

    let drawn = r#"<objectgroup name="O" offsetx="100"><object width="40" height="20"><ellipse/></object>
        <object x="-100" y="8" width="8" height="16"/></objectgroup>"#;
    let area = solid(&ruled(&tmx("", &(tmx_layer("L", "1,0,0,0,0,0,0,0") + drawn)), "L,O")).0;
    assert!((area - (256.0 + 64.0 + 200.0 * std::f64::consts::PI)).abs() < 1e-6, "{area}");
}

#[test]
fn offsets_of_groups_add_up_and_may_leave_the_grid() {
    let layer = tmx_layer("L", "1,0,0,1,0,0,0,0").replace("<layer", r#"<layer offsety="3""#);
    let level = ruled(&tmx("", &format!(r#"<group name="G" offsetx="16" offsety="2">{layer}</group>"#)), "G");
    assert_eq!((solid(&level).0, solid(&level).1), (512.0, Rect { x: 16.0, y: 5.0, w: 64.0, h: 16.0 }));
}

#[test]
fn a_tile_object_is_stretched_flipped_and_turned_about_its_anchor() {
    let left_half = shaped(r#"<object width="8" height="16"/>"#);
    let object = r#"<objectgroup name="O"><object gid="2147483649" x="10" y="20" width="32" height="8" rotation="90"/></objectgroup>"#;
    assert_eq!(solid(&ruled(&tmx(&left_half, object), "O")).1, Rect { x: 10.0, y: 36.0, w: 8.0, h: 16.0 });
}

#[test]
fn polylines_are_walls_and_an_object_s_own_material_needs_no_rule() {
    let lines = r#"<objectgroup name="O"><object id="1" x="4"><polyline points="0,0 0,9 9,9"/></object></objectgroup>"#;
    let mut level = ruled(&tmx("", lines), "");
    assert!(bake(&level).is_empty());
    level.object_mut(1).unwrap().material = Some(Material::OneWay);
    let colliders = bake(&level).colliders(Geometry::Tiles);
    assert!(colliders.len() == 2 && colliders.iter().all(|it| it.is_line() && it.one_way));
}

#[test]
fn baking_again_where_cells_changed_gives_what_baking_it_all_does() {
    for seed in 0..60 {
        let mut level = random_level(seed, "art".as_ref());
        level.solid = "id=1,2,3,4,5; one-way: value=1,2,3; also ladder: id=5".parse().unwrap();
        let mut terrain = bake(&level);
        let mut rng = fastrand::Rng::with_seed(seed);
        let grids: Vec<_> =
            level.placed_layers().iter().map(|placed| (placed.layer.id, placed.offset, placed.cell)).collect();
        for (id, offset, size) in grids {
            let patch = CellRect::new(level.bounds.min + IVec2::new(rng.i32(0..20), rng.i32(0..5)), IVec2::new(9, 3));
            for cell in patch.cells() {
                match &mut level.layer_mut(id).unwrap().content {
                    Content::Collision(grid) => drop(grid.set(cell, Block::all().nth(rng.usize(..13)).unwrap())),
                    Content::Tiles(grid) => {
                        grid.set(cell, Tile::new(0, rng.u32(..9), Default::default()).unwrap());
                    }
                    Content::Values { grid, .. } => drop(grid.set(cell, rng.u32(..5))),
                    _ => {}
                }
            }
            rebake(&level, &mut terrain, CellRect::covering(patch.pixels(size).moved(offset), level.tile()));
        }
        let contents = |terrain: &snagless::collision::Terrain| {
            let mut pieces = Vec::new();
            terrain.pieces_in(terrain.bounds(), |piece| pieces.push(format!("{piece:?}")));
            pieces.sort();
            (pieces, terrain.cells().cells().map(|cell| terrain.flags(cell)).collect::<Vec<_>>())
        };
        assert!(contents(&terrain) == contents(&bake(&level)), "seed {seed}");
    }
}
