//! What goes with cells that are moved, copied or stamped: their terrain, other layers and objects.

use glam::{DVec2, IVec2, UVec2};
use snagless::app::state::new_level;
use snagless::level::edit::{Cell, Clipboard, Fitter, Region, Span, Stamp, Turn, layers, objects};
use snagless::level::tools::{Tool, select};
use snagless::level::{EntityKind, Level, Object, Route, Tileset, Value};

use super::desk::{BACKGROUND, COLLISION, Desk, TERRAIN, assert_baked, at, cell, pixel, tile};

/// The first letter of each cell's terrain.
fn terrains(level: &Level) -> Vec<String> {
    let mut fitter = Fitter::new(level);
    let mut letter = |x, y| match cell(level, TERRAIN, x, y) {
        Cell::Tile(tile) => fitter.owner(tile, None).map_or("?", |(terrain, _)| &terrain.art(level).unwrap().name[..1]),
        _ => ".",
    };
    (0..level.bounds.max.y).map(|y| (0..level.bounds.max.x).map(|x| letter(x, y)).collect()).collect()
}

#[track_caller]
fn assert_fits(desk: &Desk) {
    let grid = desk.tools.grid(desk.level()).unwrap();
    assert_eq!(desk.tools.terrain().unwrap().mend(desk.level(), grid, &Region::rect(grid.bounds)), []);
    assert_baked(&desk.editor);
}

fn copy(desk: &Desk) -> Clipboard {
    select::copy(&desk.tools, desk.level()).unwrap()
}

fn paste<'a>(desk: &'a mut Desk, copied: &Clipboard) -> &'a mut Desk {
    select::paste(&mut desk.tools, &mut desk.editor, copied, None);
    desk.editor.finish();
    desk.tools.forget_missing(desk.editor.level());
    desk
}

/// Two cells of grass and one of stone, selected, with stone in hand.
fn mixed() -> Desk {
    let mut desk = Desk::new(9, 4);
    desk.drag(at(1, 1), at(2, 1)).follow_with(1).click(at(3, 1)).take(Tool::Select).drag(at(1, 1), at(3, 1));
    desk
}

#[test]
fn moved_turned_pasted_and_picked_cells_keep_their_own_terrain() {
    let mut desk = mixed();
    assert_eq!(terrains(desk.drag(at(1, 1), at(2, 2)).level())[1..3], [".........", "..GGS...."]);
    select::turn(&mut desk.tools, &mut desk.editor, Turn::FlipAcross);
    assert_eq!(terrains(desk.level())[2], "..SGG....");
    select::nudge(&mut desk.tools, &mut desk.editor, IVec2::NEG_X);
    let copied = copy(&desk);
    assert_eq!(terrains(paste(&mut desk, &copied).click(at(5, 2)).level())[2], ".SGGSGG..");
    assert_eq!(terrains(desk.right_drag(at(3, 2), at(4, 2)).click(at(4, 1)).level())[1], "...GS....");
    assert_fits(&desk);

    let mut other = Desk::new(9, 4);
    assert_eq!(terrains(paste(&mut other, &copied).click(at(2, 1)).level())[1], ".SGG.....");
    assert_eq!(terrains(other.follow_with(1).click(at(6, 1)).level())[1], ".SGG.SSS.", "a terrain chosen since wins");
}

#[test]
fn picking_one_block_takes_up_its_terrain() {
    let mut desk = mixed();
    desk.tools.select_nothing();
    desk.take(Tool::Brush).right_drag(at(1, 1), at(1, 1)).drag(at(5, 2), at(6, 2));
    assert_eq!(terrains(desk.level())[2], ".....GG..");
}

#[test]
fn after_any_move_every_block_has_the_terrain_it_had_and_art_that_fits() {
    for seed in 0..60 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut desk = Desk::new(10, 10);
        let mut anywhere = || at(dice.i32(0..10), dice.i32(0..10));
        for stroke in 0..8 {
            desk.follow_with(stroke % 2).take(Tool::Line).drag(anywhere(), anywhere());
        }
        desk.tools.span = if seed % 2 == 0 { Span::Layer } else { Span::AllLayers };
        desk.take(Tool::Select).drag(anywhere(), anywhere());
        let before = desk.level().clone();
        let (steps, _) = desk.editor.position();
        let selected = desk.tools.selected_cells.clone();
        let by = IVec2::new(dice.i32(1..4), dice.i32(-3..4));
        select::nudge(&mut desk.tools, &mut desk.editor, by);
        let would_leave = selected.moved(by).cells_in(before.bounds).next().is_none();
        let by = if would_leave { IVec2::ZERO } else { by };
        let [old, new] = [&before, desk.level()].map(terrains);
        let of = |rows: &[String], at: IVec2| rows[at.y as usize].as_bytes()[at.x as usize];
        for at in before.bounds.cells() {
            let arriving = selected.contains(at - by).then(|| of(&old, at - by)).filter(|letter| *letter != b'.');
            assert_eq!(of(&new, at), arriving.unwrap_or(if selected.contains(at) { b'.' } else { of(&old, at) }));
        }
        assert_fits(&desk);
        assert!(desk.editor.position().0 <= steps + 1);
        desk.editor.go_to(steps);
        assert!(*desk.level() == before, "seed {seed}");
    }
}

fn named(level: &Level, name: &str) -> Vec<Object> {
    level.objects().map(|(.., object)| object.clone()).filter(|object| object.name == name).collect()
}

/// Ground, scenery on a finer grid, and a lever that refers to a lift beside it and to a door far off. All but the
/// door are selected.
fn room() -> Desk {
    let mut desk = Desk::new(16, 4);
    desk.drag(at(4, 2), at(6, 2)).change(|level| {
        level.layer_mut(BACKGROUND).unwrap().grid_size = Some(UVec2::splat(8));
        let object = |name: &str, x| Object {
            name: name.into(),
            position: DVec2::new(x, 16.0),
            size: DVec2::splat(16.0),
            ..Object::default()
        };
        let route = Some(Route { path: vec![DVec2::new(32.0, -8.0)], speed: 10.0, wait: 0.0 });
        let lift = objects::add(level, 4, Object { route, ..object("lift", 96.0) });
        let door = objects::add(level, 4, object("door", 240.0));
        let works = Value::List(vec![Value::Object(lift), Value::Object(door)]);
        let properties = [("works".into(), works), ("aim".into(), Value::point(DVec2::new(70.0, 20.0)))].into();
        objects::add(level, 4, Object { properties, ..object("lever", 64.0) });
    });
    let corner = Region::from_iter([(3, 9..10)]);
    desk.editor.paint("Scenery", BACKGROUND, &corner, None, |_, _| Some(tile(40)));
    desk.tools.span = Span::AllLayers;
    desk.take(Tool::Select).drag(at(4, 1), at(6, 2));
    desk
}

#[test]
fn a_move_across_layers_takes_art_and_objects_and_is_one_step() {
    let mut desk = room();
    let before = desk.level().clone();
    assert_eq!(desk.drag(at(4, 1), at(7, 1)).rows()[2], ".......###......");
    assert_eq!([9, 15].map(|x| cell(desk.level(), BACKGROUND, x, 3)), [Cell::Empty, tile(40)]);
    let [old, new] = [&before, desk.level()].map(|level| named(level, "lever").remove(0));
    assert_eq!((new.id, new.position.x, &new.properties["works"]), (old.id, 112.0, &old.properties["works"]));
    assert_eq!(new.properties["aim"].as_point(), Some(DVec2::new(118.0, 20.0)));
    assert_eq!(named(desk.level(), "door"), named(&before, "door"));
    assert_fits(&desk);
    assert!(*desk.undo().level() == before);
}

#[test]
fn a_locked_or_parallax_layer_is_left_behind() {
    let changes: [fn(&mut snagless::level::Layer); 2] = [|it| it.locked = true, |it| it.parallax.x = 0.5];
    for change in changes {
        let mut desk = room();
        desk.change(|level| change(level.layer_mut(BACKGROUND).unwrap())).drag(at(4, 1), at(7, 1));
        assert_eq!([9, 15].map(|x| cell(desk.level(), BACKGROUND, x, 3)), [tile(40), Cell::Empty]);
    }
}

#[test]
fn a_flip_across_layers_mirrors_places_and_paths() {
    let mut desk = room();
    select::turn(&mut desk.tools, &mut desk.editor, Turn::FlipAcross);
    let lift = named(desk.level(), "lift").remove(0);
    assert_eq!((lift.position.x, lift.route.unwrap().path), (64.0, vec![DVec2::new(-32.0, -8.0)]));
    assert_eq!(named(desk.level(), "lever")[0].properties["aim"].as_point(), Some(DVec2::new(106.0, 20.0)));
    assert!(matches!(cell(desk.level(), BACKGROUND, 12, 3), Cell::Tile(it) if it.id() == 40 && it.flips().horizontal));
}

#[test]
fn each_stamped_copy_has_objects_of_its_own_that_refer_to_each_other() {
    let mut desk = room();
    let copied = copy(&desk);
    paste(&mut desk, &copied).click(at(9, 2)).click(at(12, 2));
    assert_eq!(desk.rows()[2], "....###.######..");
    let door = named(desk.level(), "door")[0].id;
    let lifts = named(desk.level(), "lift");
    assert_eq!(lifts.iter().map(|lift| lift.position.x).collect::<Vec<_>>(), [96.0, 160.0, 208.0]);
    for (lever, lift) in named(desk.level(), "lever").iter().zip(&lifts) {
        assert_eq!(lever.properties["works"], Value::List(vec![Value::Object(lift.id), Value::Object(door)]));
    }
    let ids: std::collections::BTreeSet<_> = desk.level().objects().map(|(.., object)| object.id).collect();
    assert_eq!(ids.len(), desk.level().objects().count());
    assert_fits(&desk);
    desk.stamp(Stamp::single(Cell::Block(snagless::level::Block::Solid))).click(at(0, 0));
    assert_eq!(named(desk.level(), "lever").len(), 3, "another stamp carries nothing");
}

#[test]
fn another_level_gains_the_layers_it_lacks_and_no_reference_to_what_stayed_behind() {
    let copied = copy(&room());
    let mut desk = Desk::new(8, 4);
    desk.change(|level| _ = layers::remove(level, BACKGROUND));
    paste(&mut desk, &copied).click(at(5, 2));
    let made = desk.level().layers.iter().find(|layer| layer.name == "Background").unwrap().id;
    assert_eq!(cell(desk.level(), made, 9, 3), tile(40));
    let lift = named(desk.level(), "lift")[0].id;
    let works = &named(desk.level(), "lever")[0].properties["works"];
    assert_eq!(*works, Value::List(vec![Value::Object(lift), Value::Object(0)]));
}

#[test]
fn deleting_across_layers_leaves_only_the_player() {
    let mut desk = room();
    select::select_all(&mut desk.tools, desk.editor.level());
    select::delete(&mut desk.tools, &mut desk.editor);
    assert!(desk.level().layers.iter().all(|layer| layer.cell_bounds().is_empty()));
    assert!(desk.level().objects().map(|(.., object)| objects::is_player(object)).eq([true]));
}

#[test]
fn a_duplicated_layers_objects_refer_to_each_other() {
    let mut desk = room();
    desk.change(|level| _ = layers::duplicate(level, 4));
    let copies = ["lift", "door"].map(|name| Value::Object(named(desk.level(), name)[1].id));
    assert_eq!(named(desk.level(), "lever")[1].properties["works"], Value::List(copies.into()));
}

#[test]
fn an_object_that_is_cut_and_pasted_is_still_the_one_that_others_refer_to() {
    let mut desk = room();
    let door = named(desk.level(), "door")[0].id;
    desk.tools.select_nothing();
    desk.take(Tool::Move).click(at(15, 1));
    let copied = copy(&desk);
    select::delete(&mut desk.tools, &mut desk.editor);
    paste(paste(&mut desk, &copied), &copied);
    let ids: Vec<_> = named(desk.level(), "door").iter().map(|object| object.id).collect();
    assert!(ids.len() == 2 && ids[0] == door && ids[1] != door);
}

#[test]
fn redrawing_gives_the_selection_or_else_everything_the_chosen_terrain() {
    let mut desk = mixed();
    desk.tools.select_nothing();
    desk.click(at(2, 1));
    select::redraw_terrain(&desk.tools, &mut desk.editor);
    assert_eq!(terrains(desk.level())[1], ".GSS.....");
    desk.follow_with(0).tools.select_nothing();
    select::redraw_terrain(&desk.tools, &mut desk.editor);
    assert_eq!(terrains(desk.level())[1], ".GGG.....");
}

#[test]
fn a_copy_joins_its_original_and_a_new_entity_the_sources_layer() {
    let mut desk = room();
    let mut own = 0;
    desk.change(|level| own = layers::add(level, "Mine", snagless::level::Content::Objects(Vec::new()), None));
    let layers_of = |desk: &Desk, is: fn(&Object) -> bool| -> Vec<u64> {
        desk.level().objects().filter(|(.., object)| is(object)).map(|(layer, ..)| layer).collect()
    };
    desk.tools.select_nothing();
    desk.take(Tool::Move).click(at(15, 1));
    let copied = copy(&desk);
    desk.tools.choose_layer(desk.editor.level(), own);
    assert_eq!(layers_of(paste(&mut desk, &copied), |it| it.name == "door"), [4, 4]);
    let cut = copy(&desk);
    select::delete(&mut desk.tools, &mut desk.editor);
    assert_eq!(layers_of(paste(&mut desk, &cut), |it| it.name == "door"), [4, own]);

    desk.change(|level| level.link = Some(Default::default()));
    desk.tools.placing = snagless::level::tools::Placing::Entity("goal".into());
    desk.take(Tool::Place).click(at(0, 0));
    desk.tools.choose_layer(desk.editor.level(), TERRAIN);
    assert_eq!(layers_of(desk.take(Tool::Place).click(at(1, 0)), |it| it.kind == "goal"), [4, own]);
}

#[test]
fn of_a_hidden_layer_only_what_collides_goes_along() {
    for (rule, is_taken) in [("layer=Objects", false), ("layer=Background", true)] {
        let mut desk = room();
        desk.change(|level| {
            level.solid = rule.parse().unwrap();
            [BACKGROUND, COLLISION, 4].into_iter().for_each(|id| level.layer_mut(id).unwrap().hidden = true);
        });
        desk.tools.choose_layer(desk.editor.level(), TERRAIN);
        assert_eq!(desk.drag(at(4, 1), at(7, 1)).rows()[2], ".......###......");
        assert_eq!(cell(desk.level(), BACKGROUND, 15, 3) == tile(40), is_taken);
        assert_eq!(named(desk.level(), "lever")[0].position.x, if is_taken { 64.0 } else { 112.0 });
    }
}

#[test]
fn in_a_level_of_larger_tiles_everything_lands_on_the_same_cells() {
    let copied = copy(&room());
    let mut desk = Desk::on(new_level("Large", UVec2::splat(32), IVec2::new(16, 4)));
    desk.change(|level| _ = layers::remove(level, BACKGROUND));
    paste(&mut desk, &copied).click(pixel(5.5 * 32.0, 2.5 * 32.0));
    assert_eq!(desk.rows()[2], "....###.........");
    let lift = named(desk.level(), "lift").remove(0);
    assert_eq!((lift.position, lift.size), (DVec2::new(192.0, 32.0), DVec2::splat(32.0)));
    assert_eq!(lift.route.unwrap().path, [DVec2::new(64.0, -16.0)]);
    assert_eq!(named(desk.level(), "lever")[0].properties["aim"].as_point(), Some(DVec2::new(140.0, 40.0)));
    let made = desk.level().layers.iter().find(|layer| layer.name == "Background").unwrap().id;
    assert_eq!(cell(desk.level(), made, 9, 3), tile(40));
}

#[test]
fn another_level_gains_the_kinds_of_what_is_pasted_and_no_others() {
    let mut source = room();
    source.change(|level| {
        for name in ["switch", "unused"] {
            let choices = [("colour".into(), vec!["red".into(), "blue".into()])].into();
            level.entity_kinds.push(EntityKind {
                name: name.into(),
                choices,
                ..objects::entity_kinds(level)[0].clone()
            });
        }
        let lever = named(level, "lever")[0].id;
        objects::change(level, lever, |lever| lever.kind = "switch".into());
    });
    let mut desk = Desk::new(8, 4);
    paste(&mut desk, &copy(&source));
    assert_eq!(desk.level().entity_kinds, source.level().entity_kinds[..source.level().entity_kinds.len() - 1]);
}

#[test]
fn a_level_with_the_same_sheet_learns_the_terrains_and_marks_that_it_lacks() {
    let source = mixed();
    let forgettings: [fn(&mut Tileset); 3] = [
        |it| it.terrain_sets.clear(),
        |it| it.terrain_sets[1].marks.retain(|&id, _| id % 2 == 0),
        |it| it.terrain_sets[0].terrains[0].blocks.clear(),
    ];
    for forget in forgettings {
        let mut desk = Desk::new(9, 4);
        desk.change(|level| forget(std::sync::Arc::make_mut(&mut level.tilesets[0])));
        assert_eq!(paste(&mut desk, &copy(&source)).level().tilesets, source.level().tilesets);
    }
    let mut desk = Desk::new(9, 4);
    desk.change(|level| std::sync::Arc::make_mut(&mut level.tilesets[0]).terrain_sets[0].name = "Moss".into());
    let renamed = desk.level().tilesets.clone();
    assert_eq!(paste(&mut desk, &copy(&source)).level().tilesets, renamed, "its own marks stand");
}

#[test]
fn a_duplicate_stands_beside_its_original_on_the_same_floor() {
    let mut desk = room();
    let ids = ["lever", "lift"].map(|name| named(desk.level(), name)[0].id);
    let copied = Clipboard::of_objects(desk.level(), &ids);
    let places = Vec::from_iter(named(paste(&mut desk, &copied).level(), "lever").iter().map(|it| it.position));
    assert_eq!(places, [DVec2::new(64.0, 16.0), DVec2::new(112.0, 16.0)]);
}
