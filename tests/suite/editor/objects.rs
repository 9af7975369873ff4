//! The tools for sprites, entities and shapes.

use glam::{DVec2, IVec2};
use snagless::geometry::Rect;
use snagless::level::edit::{Cell, Stamp};
use snagless::level::tools::{Placing, Pointer, Tool, aim_handle, select};
use snagless::level::{Flips, Object, Tile, Value};
use snagless::sim::Role;

use super::desk::{BACKGROUND, Desk, assert_baked, at, pixel};

fn selected(desk: &Desk) -> Object {
    desk.tools.only_object(desk.level()).expect("one object is selected")
}

#[test]
fn an_emitter_is_placed_and_aimed_in_one_step_and_aimed_again_by_its_arrow() {
    let mut desk = Desk::new(20, 20);
    desk.tools.placing = Placing::Sprite(2);
    desk.take(Tool::Place).drag(at(5, 5), at(5, 9));
    let velocity = |desk: &Desk| match selected(desk).sprite.unwrap().role {
        Role::Emitter { velocity, .. } => velocity,
        other => panic!("{other:?}"),
    };
    assert_eq!((velocity(&desk), desk.editor.position()), (DVec2::new(0.0, 1280.0), (1, 1)));
    let tip = aim_handle(&selected(&desk)).unwrap();
    desk.take(Tool::Move).drag(pixel(tip.x, tip.y), at(3, 5));
    assert_eq!(velocity(&desk), DVec2::new(-640.0, 0.0));
}

#[test]
fn the_player_is_placed_once_stands_on_the_cell_and_is_dragged_resized_and_deleted() {
    let mut desk = Desk::new(20, 20);
    desk.take(Tool::Place).click(at(5, 5));
    assert_eq!((desk.level().sprites().len(), desk.level().guessed_start), (1, false));
    assert_eq!(selected(&desk).bounds(), Rect { x: 82.0, y: 82.0, w: 12.0, h: 14.0 });
    desk.take(Tool::Move).drag(at(5, 5), pixel(121.0, 87.0)).drag(pixel(114.0, 82.0), pixel(106.2, 66.1));
    assert_eq!(selected(&desk).bounds(), Rect { x: 106.0, y: 66.0, w: 20.0, h: 30.0 });
    select::delete(&mut desk.tools, &mut desk.editor);
    assert!(desk.level().sprites().is_empty());
}

#[test]
fn entities_get_their_kinds_properties_and_copies_get_fresh_ids() {
    let mut desk = Desk::new(20, 20);
    desk.tools.placing = Placing::Entity("pickup".into());
    desk.take(Tool::Place).click(at(5, 5)).click(at(6, 5));
    assert_eq!(selected(&desk).properties["value"], Value::Int(1));
    desk.take(Tool::Move).drag(at(4, 4), at(7, 6));
    let originals = desk.tools.selected_objects.clone();
    let copied = select::copy(&desk.tools, desk.level()).unwrap();
    select::paste(&mut desk.tools, &mut desk.editor, &copied, None);
    assert_eq!((originals.len(), desk.tools.selected_objects.len(), desk.level().objects().count()), (2, 2, 5));
    assert!(desk.tools.selected_objects.iter().all(|id| !originals.contains(id)));
}

#[test]
fn an_entity_dragged_while_placing_starts_at_the_pressed_cell() {
    let mut desk = Desk::new(20, 20);
    desk.tools.placing = Placing::Entity("trigger".into());
    desk.take(Tool::Place).drag(at(5, 5), pixel(127.0, 145.0));
    assert_eq!(selected(&desk).bounds(), Rect { x: 80.0, y: 80.0, w: 48.0, h: 64.0 });
}

#[test]
fn a_free_shape_is_drawn_then_gains_and_loses_a_corner() {
    let mut desk = Desk::new(20, 20);
    desk.take(Tool::Polygon);
    for (x, y) in [(100.6, 100.0), (140.0, 99.5), (140.0, 140.0), (100.0, 100.0)] {
        desk.click(pixel(x, y));
    }
    let is_solid = |desk: &Desk| [[130.0, 110.0], [120.0, 95.0]].map(|at| desk.editor.terrain().solid_at(at.into()));
    assert_eq!(is_solid(&desk), [true, false]);
    assert_eq!(is_solid(desk.drag(pixel(120.0, 100.0), pixel(120.0, 80.0))), [true, true]);
    select::delete(&mut desk.tools, &mut desk.editor);
    assert_eq!(is_solid(&desk), [true, false]);
    let corners = desk.tools.outline.unwrap().target.polygons(desk.level());
    assert_eq!(corners, [[[100.0, 100.0], [140.0, 100.0], [140.0, 140.0]].map(DVec2::from)]);
}

#[test]
fn a_tiles_corner_goes_where_it_is_dragged_under_all_eight_flips() {
    for bits in 0..8 {
        let mut desk = Desk::new(8, 12);
        desk.tools.choose_layer(desk.editor.level(), BACKGROUND);
        let tile = Tile::new(0, 3, Flips::from_bits(bits)).unwrap();
        desk.stamp(Stamp::single(Cell::Tile(tile))).click(at(1, 1)).click(at(4, 1));
        desk.take(Tool::Outline).click(at(1, 1)).drag(pixel(16.0, 16.0), pixel(16.4, 27.6));
        let corners = desk.tools.outline.unwrap().target.polygons(desk.level());
        assert!(corners[0].contains(&DVec2::new(16.0, 28.0)), "{bits}: {corners:?}");
        let is_solid = [[66.0, 20.0], [78.0, 20.0], [66.0, 30.0]].map(|at| desk.editor.terrain().solid_at(at.into()));
        assert_eq!(is_solid, [false, true, true], "the other tile has the same shape under {bits}");
        assert_baked(&desk.editor);
    }
}

#[test]
fn ctrl_lifts_snapping_and_the_ruler_changes_nothing() {
    let mut desk = Desk::new(8, 8);
    desk.take(Tool::Ruler).drag(pixel(15.2, 16.9), Pointer { command: true, ..pixel(47.25, 16.5) });
    assert_eq!(desk.tools.measured, Some((IVec2::splat(16).as_dvec2(), DVec2::new(47.25, 16.5))));
    assert_eq!(desk.editor.position(), (0, 0));
}

#[test]
fn a_platform_is_drawn_and_its_path_is_dragged_bent_and_undone() {
    let mut desk = Desk::new(30, 20);
    desk.tools.placing = Placing::Platform;
    desk.take(Tool::Place).drag(at(5, 10), pixel(127.0, 177.0));
    assert_eq!(selected(&desk).bounds(), Rect { x: 80.0, y: 160.0, w: 48.0, h: 16.0 });
    let path = |desk: &Desk| desk.editor.terrain().platforms().list()[0].path.clone();
    let on_path = |[x, y]: [f64; 2]| pixel(104.0 + x, 168.0 + y);
    let first = path(&desk);
    desk.take(Tool::Move).drag(on_path(first[0]), on_path([161.0, -1.0]));
    assert_eq!(path(&desk), [[160.0, 0.0]]);
    desk.drag(on_path([80.0, 0.0]), on_path([80.0, -64.0]));
    assert_eq!(path(&desk), [[80.0, -64.0], [160.0, 0.0]]);
    desk.drag(on_path([80.0, -64.0]), on_path([160.0, 0.0]));
    assert_eq!((path(&desk), desk.editor.position()), (vec![[160.0, 0.0]], (4, 4)));
    (0..3).for_each(|_| desk.editor.undo());
    assert_eq!(path(&desk), first);
}
