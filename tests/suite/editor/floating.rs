//! A selection that is moved a step at a time leaves what it passes over.

use glam::IVec2;
use snagless::level::edit::{Span, Turn};
use snagless::level::tools::{Placing, Tool, follow_history, select};

use super::desk::{Desk, assert_baked, at};

fn nudge(desk: &mut Desk, by: IVec2) {
    select::nudge(&mut desk.tools, &mut desk.editor, by);
    desk.editor.finish();
}

/// Strokes and pickups, with a box selected.
fn cluttered(seed: u64) -> Desk {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut desk = Desk::new(12, 12);
    let mut anywhere = || at(dice.i32(0..12), dice.i32(0..12));
    for stroke in 0..8 {
        desk.follow_with(stroke % 2).take(Tool::Line).drag(anywhere(), anywhere());
    }
    desk.tools.placing = Placing::Entity("pickup".into());
    for _ in 0..12 {
        desk.take(Tool::Place).click(anywhere());
    }
    desk.tools.span = if seed.is_multiple_of(2) { Span::Layer } else { Span::AllLayers };
    desk.take(Tool::Select).drag(at(3, 4), at(7, 6));
    desk
}

#[test]
fn many_small_moves_give_what_one_long_move_gives_even_by_way_of_the_edge() {
    for seed in 0..20 {
        let mut desk = cluttered(seed);
        let (steps, _) = desk.editor.position();
        let before = desk.level().clone();
        let by = IVec2::new(2, 3);
        nudge(&mut desk, by);
        let at_once = desk.level().clone();
        desk.editor.undo();
        follow_history(&mut desk.tools, &desk.editor);
        for (way, times) in [(IVec2::NEG_X, 6), (IVec2::Y, 3), (IVec2::X, 8)] {
            (0..times).for_each(|_| nudge(&mut desk, way));
        }
        assert!(*desk.level() == at_once, "seed {seed}");
        assert_eq!(desk.editor.position(), (steps + 17, steps + 17));
        desk.editor.go_to(steps);
        assert!(*desk.level() == before, "seed {seed}");
        assert_baked(&desk.editor);
    }
}

#[test]
fn a_full_turn_leaves_every_cell_and_object_as_it_was() {
    for seed in 0..10 {
        let mut desk = cluttered(seed);
        let places = |desk: &Desk| Vec::from_iter(desk.level().objects().map(|(.., object)| object.position));
        let before = (desk.rows(), places(&desk));
        (0..4).for_each(|_| select::turn(&mut desk.tools, &mut desk.editor, Turn::Clockwise));
        assert_eq!((desk.rows(), places(&desk)), before, "seed {seed}");
    }
}

#[test]
fn another_edit_sets_it_down_and_is_never_taken_back() {
    let mut desk = Desk::new(6, 1);
    desk.draw(&["#-...."]).take(Tool::Select).click(at(0, 0));
    nudge(&mut desk, IVec2::X);
    desk.draw(&[".....H"]);
    nudge(&mut desk, IVec2::X);
    assert_eq!(desk.rows(), ["..#..H"]);

    desk.tools.select_nothing();
    desk.draw(&["^"]).click(at(3, 0));
    [IVec2::X, IVec2::NEG_X, IVec2::NEG_Y].into_iter().for_each(|by| nudge(&mut desk, by));
    assert_eq!(desk.rows(), ["^.#..H"], "it stays set down");
    assert!(desk.tools.selected_cells.contains(IVec2::new(3, 0)), "it does not leave the level");
}

#[test]
fn the_selection_goes_back_and_forth_with_undo_and_redo() {
    let mut desk = cluttered(0);
    let first = desk.tools.selected_cells.clone();
    nudge(&mut desk, IVec2::X);
    desk.editor.undo();
    follow_history(&mut desk.tools, &desk.editor);
    assert_eq!(desk.tools.selected_cells, first);
    desk.editor.redo();
    follow_history(&mut desk.tools, &desk.editor);
    assert_eq!(desk.tools.selected_cells, first.moved(IVec2::X));
}
