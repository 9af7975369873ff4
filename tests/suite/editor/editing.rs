//! Properties of the edits themselves.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use glam::{DVec2, IVec2, UVec2};
use snagless::app::command::{Command, TOOLS};
use snagless::collision::Terrain;
use snagless::geometry::CellRect;
use snagless::level::bake::bake;
use snagless::level::edit::layers::Side;
use snagless::level::edit::{Cell, Region, Span, Stamp, TerrainId, Turn, layers, resize, tilesets};
use snagless::level::tools::{Placing, Pointer, Tool, aim_handle, mouse, resize_handles, select};
use snagless::level::{Block, Content, Grid, ImageRef, Level};

use super::desk::{BACKGROUND, COLLISION, Desk, assert_baked, at, cell, pixel, tile};

fn any_area(dice: &mut Rng) -> CellRect {
    CellRect::new(IVec2::new(dice.i32(-6..6), dice.i32(-6..6)), IVec2::new(dice.i32(1..14), dice.i32(1..14)))
}

#[test]
fn a_region_is_the_set_of_its_cells() {
    let mut dice = Rng::with_seed(2);
    let everywhere = CellRect::spanning(IVec2::splat(-9), IVec2::splat(22));
    let cells = |region: &Region| region.cells_in(everywhere).map(|cell| cell.to_array()).collect::<BTreeSet<_>>();
    let mut region = Region::default();
    for _ in 0..500 {
        let other = [Region::rect, Region::ellipse][dice.usize(..2)](any_area(&mut dice));
        let before = cells(&region);
        let theirs = cells(&other);
        assert_eq!(cells(&region.intersection(&other)), &before & &theirs);
        let adds = dice.bool();
        (if adds { Region::add } else { Region::subtract })(&mut region, &other);
        let wanted = if adds { &before | &theirs } else { &before - &theirs };
        assert_eq!(cells(&region), wanted);
        assert!(everywhere.cells().all(|cell| region.contains(cell) == wanted.contains(&cell.to_array())));
    }
}

fn random_structural_edit(level: &mut Level, dice: &mut Rng) {
    let ids: Vec<_> = level.placed_layers().iter().map(|placed| placed.layer.id).collect();
    let [id, other] = [(); 2].map(|()| dice.choice(&ids).copied().unwrap_or(0));
    match dice.u32(..12) {
        0 => resize(level, any_area(dice)),
        1 | 2 => {
            let contents = [
                Content::Collision(Grid::default()),
                Content::Tiles(Grid::default()),
                Content::Values { grid: Grid::default(), legend: Vec::new() },
                Content::Objects(Vec::new()),
            ];
            let added = layers::add(level, "Ground", dice.choice(contents).unwrap(), Some(id));
            let layer = level.layer_mut(added).unwrap();
            layer.grid_size = dice.choice([None, None, Some(UVec2::splat(8)), Some(UVec2::splat(24))]).unwrap();
            layer.offset = dice.choice([DVec2::ZERO, DVec2::ZERO, DVec2::new(-20.0, 5.0)]).unwrap();
        }
        3 => _ = layers::remove(level, id),
        4 => _ = layers::duplicate(level, id),
        5 => layers::shift(level, id, if dice.bool() { Side::Above } else { Side::Below }),
        6 => layers::move_beside(level, id, other, if dice.bool() { Side::Above } else { Side::Below }),
        7 => level
            .layer_mut(id)
            .into_iter()
            .for_each(|layer| layer.name = format!("Ground{}", [" 2", ""][dice.usize(..2)])),
        8 => level.layer_mut(id).into_iter().for_each(|layer| layer.hidden ^= true),
        9 => {
            level.solid =
                dice.choice(["layer=Ground", "layer=Background; hazard: layer=Objects"]).unwrap().parse().unwrap()
        }
        10 => {
            let image = ImageRef { path: format!("/{}.png", dice.u8(..)).into(), size: UVec2::splat(64), key: None };
            tilesets::adopt(level, &tilesets::from_image(image, UVec2::splat(16), 0, 0).unwrap());
        }
        _ => tilesets::remove(level, dice.usize(..3)),
    }
}

fn random_edit(desk: &mut Desk, dice: &mut Rng) {
    let [from, to] = [(); 2].map(|()| {
        let shift = dice.u8(..6) == 0;
        let command = dice.u8(..6) == 0;
        let alt = dice.u8(..6) == 0;
        Pointer { shift, command, alt, reach: 6.0, ..pixel(dice.f64() * 240.0 - 24.0, dice.f64() * 240.0 - 24.0) }
    });
    let Desk { editor, tools } = desk;
    match dice.u32(..29) {
        26 | 27 => tools.span = dice.choice([Span::Layer, Span::AllLayers]).unwrap(),
        28 => tools.choose_ink(editor.level(), TerrainId { tileset: 0, set: dice.usize(..2), number: 1 }),
        0 | 1 => editor.edit("Structure", |level| random_structural_edit(level, dice)),
        2 => {
            tools.choose_layer(editor.level(), dice.choice(editor.level().placed_layers()).map_or(0, |it| it.layer.id))
        }
        3 => _ = desk.block(dice.choice(Block::all().collect::<Vec<_>>()).unwrap()),
        4 => {
            _ = desk.stamp(Stamp::from_fn(IVec2::new(2, 3), |_| [tile(dice.u32(..9)), Cell::Value(2)][dice.usize(..2)]))
        }
        5 => select::turn(tools, editor, dice.choice([Turn::FlipAcross, Turn::FlipOver, Turn::Clockwise]).unwrap()),
        6 => select::delete(tools, editor),
        7 => select::copy(tools, editor.level())
            .iter()
            .for_each(|copied| select::paste(tools, editor, copied, Some(to.world))),
        8 => select::nudge(tools, editor, IVec2::X),
        9 => {
            mouse::press(tools, editor, from);
            mouse::drag(tools, editor, to);
            tools.cancel(editor);
        }
        10 => _ = desk.right_drag(from, to),
        11 => _ = desk.take(Tool::Polygon).click(from).click(to).click(at(0, 0)).click(at(0, 0)),
        14 => {
            tools.placing = Placing::Sprite(2);
            desk.take(Tool::Place).click(from);
        }
        12 | 13 => {
            let corners = tools.outline.map(|outline| outline.target.polygons(editor.level()).concat());
            let arrow = tools.only_object(editor.level()).as_ref().and_then(aim_handle);
            let sized = || Some(resize_handles(tools, editor.level(), 1.0)?[0]);
            if let Some(world) = corners.as_ref().map(|corners| corners[0]).or(arrow).or_else(sized) {
                if corners.is_none() {
                    desk.take(Tool::Move);
                }
                desk.drag(Pointer { world, reach: 1.0, ..from }, to);
            }
        }
        _ => {
            tools.placing = if dice.bool() { Placing::Sprite(dice.usize(..4)) } else { Placing::Entity("goal".into()) };
            tools.random = dice.u8(..5) == 0;
            if let Some(Command::Use(tool)) = dice.choice(TOOLS).filter(|_| dice.bool()) {
                desk.take(tool);
            }
            desk.drag(from, to);
        }
    }
    desk.editor.finish();
    desk.tools.forget_missing(desk.editor.level());
}

#[test]
fn random_edits_undo_and_redo_exactly_and_keep_the_terrain_baked() {
    let mut labels = BTreeSet::new();
    for seed in 0..60 {
        fastrand::seed(seed);
        let mut dice = Rng::with_seed(seed);
        let mut desk = Desk::new(12, 12);
        let mut levels = vec![desk.level().clone()];
        for _ in 0..150 {
            random_edit(&mut desk, &mut dice);
            assert_baked(&desk.editor);
            if desk.editor.position().0 == levels.len() {
                levels.push(desk.level().clone());
            }
            assert!(levels.last() == Some(desk.level()), "seed {seed}: an edit is not exactly one step");
        }
        labels.extend((0..levels.len()).filter_map(|step| desk.editor.label(step).map(str::to_owned)));
        for step in (0..levels.len()).rev().chain(0..levels.len()) {
            desk.editor.go_to(step);
            assert!(*desk.level() == levels[step], "seed {seed}, step {step}");
            assert_baked(&desk.editor);
        }
    }
    assert!(labels.len() >= 17, "too few kinds of edit were tried: {labels:?}");
}

#[test]
fn resizing_moves_nothing_and_drops_only_what_is_left_outside() {
    let mut desk = Desk::new(4, 1);
    desk.drag(at(0, 0), at(3, 0));
    desk.editor.edit("Resize", |level| resize(level, CellRect::new(IVec2::new(-2, 0), IVec2::new(4, 1))));
    assert_eq!((desk.rows(), cell(desk.level(), COLLISION, 2, 0)), (vec!["..##".to_owned()], Cell::Empty));
}

#[test]
fn moving_a_sprite_or_changing_physics_does_not_bake_again() {
    let mut desk = Desk::new(8, 8);
    let terrain = desk.editor.terrain().clone();
    let player = desk.level().player().unwrap().id;
    desk.editor.edit("Change", |level| {
        level.object_mut(player).unwrap().position.x += 3.0;
        level.physics.hz = 30.0;
    });
    assert!(Arc::ptr_eq(&terrain, desk.editor.terrain()));
}

#[test]
fn a_tileset_image_that_changes_size_keeps_every_tile_in_its_place() {
    let image = ImageRef { path: "tiles.png".into(), size: UVec2::new(36, 19), key: None };
    let mut tileset = tilesets::from_image(image, UVec2::splat(16), 1, 2).unwrap();
    let before = tileset.image_of(1).unwrap().1;
    tilesets::grow_to_image(&mut tileset, UVec2::new(90, 40));
    assert_eq!((tileset.columns, tileset.count, tileset.image_of(1).unwrap().1), (2, 4, before));
    assert_eq!((before.x, before.y), (19.0, 1.0));
}

#[test]
fn removing_a_tileset_renumbers_the_tiles_of_later_ones() {
    let mut desk = Desk::new(2, 1);
    let image = ImageRef { path: "other.png".into(), size: UVec2::splat(64), key: None };
    desk.editor
        .edit("Add", |level| tilesets::adopt(level, &tilesets::from_image(image, UVec2::splat(16), 0, 0).unwrap()));
    desk.tools.choose_layer(desk.editor.level(), BACKGROUND);
    let other = Cell::Tile(snagless::level::Tile::new(1, 9, Default::default()).unwrap());
    desk.stamp(Stamp::single(tile(3))).click(at(0, 0)).stamp(Stamp::single(other)).click(at(1, 0));
    desk.editor.edit("Remove", |level| tilesets::remove(level, 0));
    assert_eq!([0, 1].map(|x| cell(desk.level(), BACKGROUND, x, 0)), [Cell::Empty, tile(9)]);
}

#[test]
fn a_huge_level_is_baked_beside_its_edits_and_ends_as_if_baked_at_once() {
    for seed in 0..4 {
        let mut dice = Rng::with_seed(seed);
        let mut desk = Desk::new(1040, 1024);
        let solid_cells =
            |terrain: &Terrain| (terrain.cells(), Vec::from_iter((0..12).flat_map(|y| terrain.row(y)[..12].to_vec())));
        let grow = |level: &mut Level| resize(level, CellRect { max: level.bounds.max + 1, ..level.bounds });
        assert!(desk.change(grow).editor.is_baking());
        for _ in 0..20 {
            match dice.u8(0..5) {
                0 => _ = desk.change(grow),
                1 => _ = desk.undo(),
                2 => desk.editor.catch_up(),
                3 => assert_eq!(solid_cells(desk.editor.terrain()), solid_cells(&bake(desk.level()))),
                _ => _ = desk.click(at(dice.i32(0..12), dice.i32(0..12))),
            }
        }
        while desk.editor.is_baking() {
            desk.editor.catch_up();
            std::thread::yield_now();
        }
        assert_eq!(solid_cells(desk.editor.shown_terrain()), solid_cells(&bake(desk.level())), "seed {seed}");
    }
}
