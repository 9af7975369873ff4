//! Marking terrains, and the palette, through the interface.

use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use glam::{IVec2, UVec2};
use snagless::app::state::{FileRequest, Request, new_level};
use snagless::level::Block;
use snagless::level::edit::Cell;
use snagless::level::edit::marking::{Role, role_of};

use super::desk::{TERRAIN, cell};
use super::window::{CTRL, Window};

/// With a sheet of this many tiles added. It has a 3 by 3 drawn apart, and at (6, 0) a slope over its ground.
fn with_sheet(folder: &Path, [across, down]: [u32; 2]) -> Window {
    let is_drawn = |x: u32, y: u32| match (x / 16, y / 16) {
        (0 | 2 | 4, 0 | 2 | 4) | (6, 1 | 4) => true,
        (6, 0) => x % 16 + y % 16 >= 15,
        _ => false,
    };
    let pixel = |x, y| image::Rgba([90, 60, 40, if is_drawn(x, y) { 255 } else { 0 }]);
    let path = folder.join("bought.png");
    image::RgbaImage::from_fn(across * 16, down * 16, pixel).save(&path).unwrap();
    let mut window = Window::new(folder);
    window.ui.state_mut().request(FileRequest::OpenDropped(path));
    window.settle().click("Add");
    window
}

/// In tiles of an 8 by 6 sheet.
fn on(window: &Window, sheet: &str, [x, y]: [f32; 2]) -> Pos2 {
    window.ui.get_by_label(sheet).rect().lerp_inside([x / 8.0, y / 6.0])
}

fn mark(window: &mut Window, button: PointerButton, from: [f32; 2], to: [f32; 2]) {
    let [from, to] = [from, to].map(|at| on(window, "Sheet to mark", at));
    window.drag_with(button, from, to);
}

fn role(window: &Window, id: u32) -> Role {
    role_of(&window.level().tilesets[1].terrain_sets[0], 1, id)
}

#[test]
fn two_drags_make_a_terrain_with_slopes_of_a_sheet_in_no_standard_layout() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = with_sheet(folder.path(), [8, 6]);
    mark(window.click("Make a terrain"), PointerButton::Primary, [0.5, 0.5], [4.5, 4.5]);
    mark(window.click("Mark: Slopes"), PointerButton::Primary, [6.5, 0.5], [6.5, 1.5]);
    assert!(window.shows("9 of the 47"));
    window.click("Paint with it").key(Key::P).drag([4, 6], [9, 8]).click("Slope down").key(Key::B).drag([6, 5], [6, 5]);
    let id = |x, y| match cell(window.level(), TERRAIN, x, y) {
        Cell::Tile(tile) => tile.to_string(),
        other => panic!("{other:?}"),
    };
    assert_eq!([id(4, 6), id(6, 5), id(6, 6), id(8, 7), id(9, 8)], ["1:0", "1:6h", "1:14h", "1:18", "1:36"]);
}

#[test]
fn marks_are_painted_cleared_copied_to_variants_and_undone_a_stroke_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = with_sheet(folder.path(), [8, 6]);
    mark(window.chord(Modifiers::SHIFT, Key::T).click("Mark: Paint"), PointerButton::Primary, [0.5, 0.5], [2.5, 0.5]);
    assert_eq!([0, 1, 2].map(|id| role(&window, id)), [4, 68, 64].map(Role::Ground));
    mark(&mut window, PointerButton::Secondary, [1.9, 0.5], [2.5, 0.5]);
    assert_eq!([1, 2].map(|id| role(&window, id)), [Role::Ground(64), Role::Nothing]);
    assert_eq!(role(window.chord(CTRL, Key::Z), 1), Role::Ground(68));

    mark(window.click("Mark: Inner corner"), PointerButton::Primary, [4.8, 4.2], [4.8, 4.2]);
    mark(window.click("Mark: Variants"), PointerButton::Primary, [4.5, 4.5], [4.5, 4.5]);
    mark(&mut window, PointerButton::Primary, [6.5, 4.5], [6.5, 4.5]);
    assert_eq!([36, 38].map(|id| role(&window, id)), [Role::Ground(!2); 2]);
    assert_eq!(window.level().tilesets[1].weight_of(38), 0.25);
    window.ui.get_all_by_label("Weight").last().unwrap().focus();
    window.settle().chord(CTRL, Key::A).ui.event(Event::Text("0.1".into()));
    assert_eq!(window.settle().key(Key::Tab).level().tilesets[1].weight_of(38), 0.1);

    mark(window.click("Mark: Block").click("Ladder"), PointerButton::Primary, [6.5, 1.5], [6.5, 1.5]);
    assert_eq!(role(&window, 14), Role::Block(Block::Ladder));
}

#[test]
fn the_palette_shows_a_whole_sheet_of_any_usual_size_and_larger_in_its_own_window() {
    for size in [[8, 6], [23, 21], [48, 22], [8, 24]] {
        let folder = tempfile::tempdir().unwrap();
        let mut window = with_sheet(folder.path(), size);
        let small = window.ui.get_by_label("Tile sheet").rect();
        let below = window.ui.get_by_label("Make a terrain").rect();
        assert!(small.right() <= below.right() && small.bottom() <= below.top(), "{size:?}: {small:?}");
        let large = window.chord(Modifiers::SHIFT, Key::B).ui.get_by_label("Large tile sheet").rect();
        assert!(
            window.ui.ctx.content_rect().contains_rect(large) && large.width() > 1.9 * small.width(),
            "{small:?} {large:?}"
        );
        let last = large.max - vec2(2.0, 2.0);
        let picked = window.drag_with(PointerButton::Primary, last, last).document().tools.stamp.get(IVec2::ZERO);
        assert!(matches!(picked, Cell::Tile(tile) if tile.id() == size[0] * size[1] - 1));
        assert!(
            window.level().layers.iter().all(|layer| layer.cell_bounds().is_empty()),
            "nothing is painted under it"
        );
    }
}

#[test]
fn the_palette_zooms_at_the_pointer_and_fits_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = with_sheet(folder.path(), [8, 6]);
    let before = on(&window, "Tile sheet", [4.5, 2.5]);
    let fitted = window.ui.get_by_label("Tile sheet").rect();
    window.ui.event(Event::PointerMoved(before));
    window.settle().ui.event(Event::Zoom(3.0));
    assert!(window.settle().ui.get_by_label("Tile sheet").rect().width() > 2.9 * fitted.width());
    let after = on(&window, "Tile sheet", [4.5, 2.5]);
    assert!(after.distance(before) < 2.0, "{before} {after}");
    assert_eq!(window.click("Fit the sheet").ui.get_by_label("Tile sheet").rect(), fitted);
}

#[test]
fn a_tile_picked_in_the_large_palette_can_become_the_selected_entitys_picture() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = with_sheet(folder.path(), [8, 6]);
    window.key(Key::I).click("pickup").drag([5, 5], [5, 5]).chord(Modifiers::SHIFT, Key::B);
    let tile = on(&window, "Large tile sheet", [2.5, 0.5]);
    window.drag_with(PointerButton::Primary, tile, tile).chord(Modifiers::SHIFT, Key::B).click("Use picked tile");
    let pickup = window.document().tools.only_object(window.level()).unwrap();
    assert_eq!(pickup.shape, snagless::level::Shape::Tile("1:2".parse().unwrap()));
}

#[test]
fn a_level_made_with_fewer_bundled_tiles_says_what_has_no_art_and_can_gain_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut old = new_level("Old", UVec2::splat(16), IVec2::new(20, 12));
    let current = old.tilesets.clone();
    let tileset = std::sync::Arc::make_mut(&mut old.tilesets[0]);
    tileset.count = 192;
    tileset.tiles.clear();
    tileset.image.as_mut().unwrap().size.y = 192;
    for set in &mut tileset.terrain_sets {
        set.marks.retain(|&id, _| id < 192);
        set.terrains[0].under.clear();
        set.terrains[0].blocks.retain(|_, ids| ids[0] < 192);
    }
    snagless::format::save(&old, &folder.path().join("old.ron")).unwrap();
    let mut window = Window::new(folder.path());
    assert!(!window.open("old.ron").click("Slope up").shows("no tile for this block"));
    assert!(window.click("Gentle slope up").shows("no tile for this block"));
    assert!(!window.click("Add the new bundled tiles").shows("no tile for this block"));
    assert_eq!(window.level().tilesets, current);

    window.ui.state_mut().request(Request::edit("Lock", |level| level.layer_mut(TERRAIN).unwrap().locked = true));
    assert!(window.settle().shows("Terrain is locked, so no art follows"));
}
