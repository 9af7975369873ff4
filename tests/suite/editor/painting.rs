//! The tools that paint and select cells.

use glam::{DVec2, IVec2};
use snagless::level::Block;
use snagless::level::edit::{Around, Cell, Fitter, Stamp, TerrainId, Turn};
use snagless::level::tools::{Pointer, Tool, mouse, paint, select};

use super::desk::{BACKGROUND, COLLISION, Desk, TERRAIN, at, cell, tile};

fn shift(pointer: Pointer) -> Pointer {
    Pointer { shift: true, ..pointer }
}

#[test]
fn a_quick_stroke_has_no_gaps_stays_in_the_level_and_is_one_undo_step() {
    let mut desk = Desk::new(6, 3);
    mouse::press(&mut desk.tools, &mut desk.editor, at(0, 0));
    mouse::drag(&mut desk.tools, &mut desk.editor, at(2, 2));
    mouse::release(&mut desk.tools, &mut desk.editor, at(40, 2));
    assert_eq!(desk.rows(), ["#.....", ".#....", "..####"]);
    assert_eq!(cell(desk.level(), COLLISION, 6, 2), Cell::Empty);
    assert_eq!(desk.editor.position(), (1, 1));
}

#[test]
fn escape_takes_back_a_stroke_and_keeps_what_could_be_redone() {
    let mut desk = Desk::new(4, 1);
    desk.click(at(3, 0)).editor.undo();
    mouse::press(&mut desk.tools, &mut desk.editor, at(0, 0));
    mouse::drag(&mut desk.tools, &mut desk.editor, at(1, 0));
    desk.tools.cancel(&mut desk.editor);
    mouse::release(&mut desk.tools, &mut desk.editor, at(2, 0));
    assert_eq!(desk.rows(), ["...."]);
    desk.editor.redo();
    assert_eq!(desk.rows(), ["...#"]);
}

#[test]
fn shift_click_lines_rectangles_ellipses_and_fills() {
    assert_eq!(Desk::new(5, 1).click(at(1, 0)).click(shift(at(4, 0))).rows(), [".####"]);
    assert_eq!(Desk::new(5, 2).take(Tool::Line).drag(at(0, 0), shift(at(4, 1))).rows(), ["#####", "....."]);
    let round = [".###.", "#####", "#####", "#####", ".###."];
    assert_eq!(Desk::new(5, 5).take(Tool::Ellipse).drag(at(4, 4), at(0, 0)).rows(), round);

    let mut desk = Desk::new(5, 3);
    desk.take(Tool::Rectangle).drag(at(0, 0), Pointer { alt: true, ..at(3, 2) });
    desk.block(Block::Ladder).take(Tool::Fill).click(at(1, 1));
    assert_eq!(desk.rows(), ["####.", "#HH#.", "####."]);
    assert_eq!(desk.take(Tool::Eraser).right_drag(at(0, 0), at(1, 1)).rows(), ["..##.", "..H#.", "####."]);
}

#[test]
fn a_locked_or_hidden_layer_is_left_alone_and_says_why() {
    let mut desk = Desk::new(2, 1);
    desk.editor.edit("Lock", |level| level.layer_mut(COLLISION).unwrap().locked = true);
    assert_eq!(desk.click(at(0, 0)).rows(), [".."]);
    assert_eq!(desk.tools.obstacle(desk.level()).unwrap(), "The layer Collision is locked.");
}

#[test]
fn a_stamp_picked_from_the_map_flips_with_its_slopes() {
    let mut desk = Desk::new(6, 2);
    desk.click(at(1, 0)).block(Block::SlopeBottomRight).click(at(0, 0)).right_drag(at(0, 0), at(1, 0));
    select::turn(&mut desk.tools, &mut desk.editor, Turn::FlipAcross);
    assert_eq!(desk.click(at(4, 1)).rows(), ["/#....", "...#\\."]);
}

#[test]
fn every_point_of_a_turned_tile_lands_where_the_turn_takes_it() {
    let flips = |stamp: &Stamp| if let Cell::Tile(tile) = stamp.get(IVec2::ZERO) { tile.flips() } else { panic!() };
    let point = DVec2::new(0.125, 0.25);
    let mut stamp = Stamp::single(tile(5));
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let DVec2 { x, y } = flips(&stamp).apply(point, DVec2::ONE);
        let (turn, wanted) = [
            (Turn::FlipAcross, [1.0 - x, y]),
            (Turn::FlipOver, [x, 1.0 - y]),
            (Turn::Clockwise, [1.0 - y, x]),
            (Turn::Anticlockwise, [y, 1.0 - x]),
        ][dice.usize(..4)];
        stamp = stamp.turned(turn);
        assert_eq!(flips(&stamp).apply(point, DVec2::ONE), wanted.into());
    }
}

#[test]
fn random_painting_uses_all_of_the_stamp_and_matches_its_preview() {
    let mut desk = Desk::new(30, 1);
    desk.tools.choose_layer(desk.editor.level(), BACKGROUND);
    desk.stamp(Stamp::from_fn(IVec2::new(3, 1), |at| tile(at.x as u32))).take(Tool::Fill).tools.random = true;
    let plan = paint::plan(&desk.tools, desk.level(), desk.tools.grid(desk.level()).unwrap(), at(0, 0));
    let previewed: Vec<_> =
        (0..30).map(|x| paint::planned(&desk.tools, desk.level(), &plan, IVec2::new(x, 0)).unwrap()).collect();
    desk.click(at(0, 0));
    assert_eq!((0..30).map(|x| cell(desk.level(), BACKGROUND, x, 0)).collect::<Vec<_>>(), previewed);
    assert!((0..3).all(|id| previewed.contains(&tile(id))));
}

#[test]
fn selections_add_subtract_and_confine_painting() {
    let mut desk = Desk::new(6, 1);
    desk.take(Tool::Select).drag(at(0, 0), at(2, 0)).click(shift(at(5, 0)));
    desk.click(Pointer { command: true, ..at(1, 0) });
    assert_eq!(desk.take(Tool::Brush).drag(at(0, 0), at(5, 0)).rows(), ["#.#..#"]);

    for (tool, left) in [(Tool::Wand, "..#..#"), (Tool::SameTile, "......")] {
        desk.tools.select_nothing();
        desk.take(tool).click(at(0, 0));
        select::delete(&mut desk.tools, &mut desk.editor);
        assert_eq!(desk.rows(), [left]);
        desk.editor.undo();
    }
}

#[test]
fn a_selection_moves_over_itself_and_turns_in_place() {
    let mut desk = Desk::new(4, 2);
    desk.click(at(0, 0)).block(Block::HalfBottom).click(at(1, 0));
    assert_eq!(desk.take(Tool::Select).drag(at(0, 0), at(1, 0)).drag(at(0, 0), at(1, 0)).rows(), [".#_.", "...."]);
    assert_eq!(cell(desk.level(), TERRAIN, 0, 0), Cell::Empty);
    select::turn(&mut desk.tools, &mut desk.editor, Turn::Clockwise);
    assert_eq!(desk.rows(), [".#..", ".[.."]);
}

#[test]
fn art_pastes_into_another_level_with_its_tileset_and_onto_collision_as_solid() {
    let mut source = Desk::new(2, 1);
    source.tools.choose_layer(source.editor.level(), BACKGROUND);
    source.stamp(Stamp::single(tile(7))).click(at(0, 0)).take(Tool::Select).click(at(0, 0));
    let copied = select::copy(&source.tools, source.level()).unwrap();

    let mut desk = Desk::new(2, 1);
    desk.editor.edit("Change", |level| std::sync::Arc::make_mut(&mut level.tilesets[0]).margin = 1);
    select::paste(&mut desk.tools, &mut desk.editor, &copied, None);
    assert_eq!(desk.click(at(0, 0)).rows(), ["#."]);
    desk.tools.choose_layer(desk.editor.level(), BACKGROUND);
    select::paste(&mut desk.tools, &mut desk.editor, &copied, None);
    let Cell::Tile(pasted) = cell(desk.click(at(1, 0)).level(), BACKGROUND, 1, 0) else { panic!("no tile") };
    assert_eq!((pasted.tileset(), pasted.id(), desk.level().tilesets.len()), (1, 7, 2));
    assert_eq!(desk.level().tilesets[1].margin, 0);
}

#[test]
fn art_follows_collision_and_neighbours_keep_their_own_terrain() {
    let east = 0b100;
    let west = 0b100_0000;
    let mut desk = Desk::new(6, 3);
    let [grass, stone] = [0, 1].map(|set| TerrainId { tileset: 0, set, number: 1 });
    let art = |desk: &Desk, terrain, block, joined| {
        let around = Around { block, joined, ..Around::default() };
        Cell::Tile(Fitter::new(desk.level()).choices(terrain, around).pick(IVec2::ZERO).unwrap())
    };
    let placed = |desk: &Desk, x| cell(desk.level(), TERRAIN, x, 1);

    desk.click(at(2, 1)).follow_with(1);
    assert_eq!(placed(&desk, 2), art(&desk, grass, Block::Solid, 0));
    desk.click(at(3, 1)).block(Block::SlopeBottomRight).click(at(1, 1)).click(at(4, 1));
    assert_eq!(placed(&desk, 1), art(&desk, stone, Block::SlopeBottomRight, 0));
    assert_eq!(placed(&desk, 2), art(&desk, grass, Block::Solid, east | west));
    assert_eq!(placed(&desk, 3), art(&desk, stone, Block::Solid, west), "a slope's thin end joins nothing");

    desk.take(Tool::Eraser).click(at(3, 1));
    assert_eq!((placed(&desk, 2), placed(&desk, 3)), (art(&desk, grass, Block::Solid, west), Cell::Empty));
}

#[test]
fn a_line_of_slope_is_a_ramp_with_ground_behind_it() {
    let ramp = |size: [i32; 2], symbols: &str, from, to| {
        let block = |at: IVec2| Block::from_symbol(symbols.chars().nth(at.element_sum() as usize).unwrap()).unwrap();
        let stamp = Stamp::from_fn(size.into(), |at| Cell::Block(block(at)));
        Desk::new(6, 4).stamp(stamp).take(Tool::Line).drag(from, to).rows().join(" ")
    };
    assert_eq!(ramp([1, 1], "/", at(1, 3), at(3, 0)), "...... .../.. ../#.. ./##..");
    assert_eq!(ramp([1, 1], "/", at(3, 1), at(1, 1)), "...... .../.. ../#.. ./##..");
    assert_eq!(ramp([2, 1], "cd", at(1, 0), at(5, 2)), "cd.... ##cd.. ####cd ......");
    assert_eq!(ramp([2, 1], "AB", at(1, 0), at(3, 1)), "AB##.. ..AB.. ...... ......");
    assert_eq!(ramp([1, 2], "jk", at(0, 3), at(1, 0)), ".j.... .k.... j#.... k#....");
    assert_eq!(ramp([1, 1], "_", at(0, 0), at(2, 0)), "___... ...... ...... ......");
}

#[test]
#[ignore = "needs the corpus"]
fn in_corpus_projects_the_grid_that_rules_read_is_painted_and_the_art_that_they_draw_is_not() {
    let mut ruled = 0;
    for entry in snagless::format::list(&crate::support::corpus("ldtk")).unwrap() {
        let level = snagless::format::open(&entry.path, &entry.options(Default::default())).unwrap().level;
        let mut tools = snagless::level::tools::Tools::new(&level);
        for placed in level.placed_layers() {
            let Some(source) = placed.layer.rules.as_ref().and_then(|rules| level.layer(rules.source)) else {
                continue;
            };
            tools.choose_layer(&level, placed.layer.id);
            assert_eq!(
                tools.obstacle(&level),
                Some(format!("LDtk's rules draw this layer. Paint on {}.", source.name))
            );
            tools.choose_layer(&level, source.id);
            assert_eq!(tools.obstacle(&level), None);
            ruled += 1;
        }
    }
    assert!(ruled > 10, "{ruled}");
}
