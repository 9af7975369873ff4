//! The faces that a terrain remembers are those that it has now.

use fastrand::Rng;
use glam::{DVec2, IVec2};
use snagless::collision::{Geometry, Material, Terrain};
use snagless::geometry::tolerance::TOUCH;
use snagless::geometry::{CellRect, Face, Rect, Surface};

use crate::common::levels::{TILE, add_random_shapes, random_rows};
use crate::common::seeds;

/// Compares what a query gives with every face of every collider, cut by whatever buries it.
#[track_caller]
fn assert_faces_are_right(rng: &mut Rng, terrain: &Terrain, seed: u64) {
    let mut all = Vec::new();
    for collider in terrain.colliders(Geometry::Tiles) {
        collider.for_each_face(|face| terrain.exposed_parts(&face, &mut |part| all.push(part)));
    }
    let key = |face: &Face| [face.a, face.b, face.normal].map(|point| (point * 1e6).round().as_i64vec2().to_array());
    let room = terrain.bounds().grown(20.0);
    let mut anywhere = || (room.min() + DVec2::new(rng.f64(), rng.f64()) * room.size()).round();
    let small = (0..40).map(|size| Rect::new(anywhere(), DVec2::splat(f64::from(size))));
    for area in small.chain([room]) {
        let mut wanted: Vec<_> = all.iter().filter(|face| face.bounds().touches(&area.grown(TOUCH))).map(key).collect();
        let mut found = Vec::new();
        terrain.faces_in(area, &mut |face| found.push(key(&face)));
        wanted.sort_unstable();
        found.sort_unstable();
        assert_eq!(found, wanted, "seed {seed}, in {area:?}");
    }
}

#[test]
fn an_edit_changes_a_terrains_faces_and_not_its_clones() {
    for seed in seeds(40) {
        let mut rng = Rng::with_seed(seed);
        let symbols = if seed % 2 == 0 { "##-" } else { r"##-/\" };
        let mut terrain = Terrain::from_rows(TILE, &random_rows(&mut rng, symbols));
        add_random_shapes(&mut rng, &mut terrain);
        for _ in 0..6 {
            assert_faces_are_right(&mut rng, &terrain, seed);
            let clone = rng.bool().then(|| terrain.clone());
            let size = terrain.cells().size();
            let cell = IVec2::new(rng.i32(0..size.x), rng.i32(0..size.y));
            match rng.u8(..3) {
                0 => terrain.fill(cell, Material::Solid),
                1 => terrain.clear(CellRect::new(cell, IVec2::splat(3))),
                _ => add_random_shapes(&mut rng, &mut terrain),
            }
            clone.iter().for_each(|clone| assert_faces_are_right(&mut rng, clone, seed));
        }
    }
}
