//! Animated tiles and parallax.

use std::sync::Arc;
use std::time::Duration;

use glam::{DVec2, IVec2, UVec2};
use snagless::app::command::Command;
use snagless::app::state::{SideTab, ToolRequest, ViewRequest};
use snagless::draw::{Art, Clock, Layers, Liveliness, Quad, Scene, Shape, starter_tileset};
use snagless::format;
use snagless::geometry::Rect;
use snagless::level::tools::Tool;
use snagless::level::{Content, Flips, Layer, Level, Tile};

use super::window::Window;

/// Tile 0 at (2, 2) of the art layer, with these frames.
fn animated(frames: &[(u32, u32)]) -> Level {
    let mut level = Level::new("Test", UVec2::splat(16), IVec2::new(40, 20));
    let mut tileset = starter_tileset();
    tileset.tiles.entry(0).or_default().animation = frames.into();
    level.tilesets.push(Arc::new(tileset));
    let Content::Tiles(grid) = &mut level.layers[0].content else { unreachable!() };
    grid.set(IVec2::splat(2), Tile::new(0, 0, Flips::default()).unwrap());
    level
}

fn only_quad(level: &Level, area: Rect, liveliness: &Liveliness) -> Quad {
    let mut scene = Scene::new(area, 2.0);
    Art::default().lively_layers(&mut scene, level, Layers::All, liveliness);
    let [Shape::Quads { quads, .. }] = &scene.shapes[..] else { panic!("{:?}", scene.shapes.len()) };
    quads[0]
}

#[test]
fn each_frame_shows_for_its_time_and_says_how_long_it_holds() {
    let looping = &[(1, 100), (2, 50), (3, 200)][..];
    for (frames, millis, tile, holds_for) in [
        (looping, 0, 1, Some(100)),
        (looping, 100, 2, Some(50)),
        (looping, 349, 3, Some(1)),
        (looping, 3520, 1, Some(80)),
        (&[(1, 100), (2, 0), (3, 100)], 5000, 2, None),
        (&[(2, 100), (2, 100)], 150, 2, None),
        (&[(1, u32::MAX), (2, u32::MAX)], u32::MAX.into(), 2, Some(u32::MAX.into())),
        (&[], 70, 0, None),
    ] {
        let level = animated(frames);
        let liveliness = Liveliness { clock: Some(Clock::at(millis)), ..Liveliness::default() };
        let source = only_quad(&level, level.pixel_bounds(), &liveliness).source[0].as_dvec2();
        assert_eq!(source, level.tilesets[0].image_of(tile).unwrap().1.min(), "{frames:?} at {millis}");
        assert_eq!(liveliness.clock.unwrap().holds_for(), holds_for, "{frames:?} at {millis}");
    }
}

#[test]
fn the_window_wakes_only_for_an_animated_tile_in_view() {
    let mut window = Window::of(animated(&[(1, 400), (2, 400)]));
    assert!((Duration::from_micros(500)..=Duration::from_millis(401)).contains(&window.sleep()));
    window.look(DVec2::new(500.0, 200.0), 4.0);
    assert_eq!(window.sleep(), Duration::MAX, "the minimap has the tile, and keeps still");

    window.request(Command::Fit);
    assert!(window.sleep() < Duration::MAX && window.state().is_on(Command::Animation) == Some(true));
    window.request(Command::Animation);
    assert_eq!(window.sleep(), Duration::MAX);
}

#[test]
fn a_layer_scrolls_by_its_factor_and_its_groups_from_the_origin_or_is_scaled_about_the_view() {
    let mut level = animated(&[]);
    let art = Layer { parallax: DVec2::new(0.5, 1.0), ..level.layers.remove(0) };
    let group = Layer::new(9, "Far", Content::Group(vec![art]));
    level.layers.push(Layer { parallax: DVec2::splat(0.5), ..group });
    let view = Rect::new(DVec2::new(200.0, 100.0), DVec2::ZERO).grown(300.0);
    let seen = |level: &Level, scrolling: &[u64]| {
        Rect::around(only_quad(level, view, &Liveliness { clock: None, scrolling: scrolling.into() }).corners)
    };
    let cell = |x, y, side| Rect { x, y, w: side, h: side };
    assert_eq!(seen(&level, &[]), cell(32.0, 32.0, 16.0));
    assert_eq!(seen(&level, &[1]), cell(32.0 + 150.0, 32.0 + 50.0, 16.0));
    level.parallax_origin = DVec2::new(200.0, 60.0);
    assert_eq!(seen(&level, &[1]), cell(32.0, 32.0 + 20.0, 16.0));
    level.scaled_by_parallax.insert(1);
    assert_eq!(seen(&level, &[1]), cell(8.0 + 150.0, 8.0 + 50.0, 4.0));

    let path = std::path::Path::new("level.ron");
    assert_eq!(format::from_str(&format::to_string(&level, path).unwrap(), path).unwrap().level, level);
}

/// The middle of the first textured quad on the canvas.
fn tile_on_screen(window: &Window) -> egui::Pos2 {
    let canvas = window.document().camera.view.screen;
    let mut shapes = window.harness.output().shapes.iter().filter(|clipped| clipped.clip_rect == canvas);
    let tile = shapes.find_map(|clipped| match &clipped.shape {
        egui::Shape::Mesh(mesh) if mesh.texture_id != egui::TextureId::default() => Some(mesh.calc_bounds().center()),
        _ => None,
    });
    tile.unwrap()
}

#[test]
fn parallax_is_set_in_the_level_tab_and_the_eraser_still_hits_the_tile_that_is_seen() {
    let mut window = Window::of(animated(&[]));
    window.request(ToolRequest::ChooseLayer(1));
    window.request(ViewRequest::ShowSideTab(SideTab::Level));
    window.look(DVec2::new(200.0, 100.0), 1.5);
    let home = tile_on_screen(&window);
    window.set_number("Parallax", "0.5");
    assert_eq!(window.level().layers[0].parallax, DVec2::new(1.0, 0.5));
    window.request(ToolRequest::ChooseLayer(2));
    assert_eq!(window.level().parallax_origin, DVec2::new(320.0, 160.0));
    assert!((tile_on_screen(&window) - home - egui::vec2(0.0, (100.0 - 160.0) * 0.5 * 1.5)).length() < 0.1);

    window.request(Command::Parallax);
    assert_eq!((tile_on_screen(&window), window.state().is_on(Command::Parallax)), (home, Some(false)));
    window.request(Command::Parallax);

    window.request(ToolRequest::ChooseLayer(1));
    window.request(Command::Use(Tool::Eraser));
    window.click_at(tile_on_screen(&window));
    assert!(window.level().layers[0].cell_bounds().is_empty());
}
