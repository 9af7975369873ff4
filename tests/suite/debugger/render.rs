use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use glam::{IVec2, UVec2};
use snagless::draw::{Art, Layers, Overlay, Scene, Shape, SurfaceOverlay, rasterise, starter_tileset};
use snagless::format;
use snagless::geometry::{CellRect, Rect};
use snagless::level::bake::bake;
use snagless::level::edit::{Cell, Editor, Region};
use snagless::level::{Block, Content, Flips, Level, Tile};

use crate::support::{corpus, repo, snagless};

#[test]
fn render_writes_a_png_and_refuses_what_it_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let tour = repo("maps/tour.ron").display().to_string();
    let render = |more: &[&str]| snagless(folder.path(), [&["render", &tour], more].concat());
    let read = |name: &str| image::open(folder.path().join(name)).unwrap().into_rgba8();
    assert_eq!(render(&["-o", "all.png"]).status, 0);
    assert_eq!(render(&["-o", "art.png", "--overlays", "none"]).status, 0);
    assert_eq!(read("all.png").dimensions(), (1280, 704));
    assert!(read("all.png") != read("art.png"));
    for (args, cause) in [
        (&["-o", "tour.ron"][..], "only be written as .png"),
        (&["-o", "x.png", "--scale", "1000"], "at most"),
        (&["-o", "x.png", "--scale", "NaN"], "above 0"),
        (&["-o", "x.png", "--scale", "0.0001"], "no pixels"),
    ] {
        let ran = render(args);
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{ran:?}");
    }
}

/// Stripes of solid, with art.
fn striped(side: i32) -> Level {
    let mut level = Level::new("", UVec2::splat(16), IVec2::splat(side));
    level.tilesets.push(Arc::new(starter_tileset()));
    for (layer, y) in (0..2).flat_map(|layer| (0..side).filter(|y| y % 8 < 4).map(move |y| (layer, y))) {
        match &mut level.layers[layer].content {
            Content::Tiles(grid) => {
                grid.set_row(IVec2::new(0, y), &vec![Tile::new(0, 0, Flips::default()).unwrap(); side as usize])
            }
            Content::Collision(grid) => grid.set_row(IVec2::new(0, y), &vec![Block::Solid; side as usize]),
            _ => unreachable!(),
        }
    }
    level
}

fn quads(scene: &Scene) -> usize {
    scene.shapes.iter().map(|shape| if let Shape::Quads { quads, .. } = shape { quads.len() } else { 1 }).sum()
}

#[test]
fn what_is_drawn_follows_the_view_and_not_the_size_of_the_level() {
    let drawn = |level: &Level, area: Rect, zoom: f64| {
        let mut scene = Scene::new(area, zoom);
        Art::default().layers(&mut scene, level, Layers::All);
        let all = Overlay::ALL.iter().copied().collect();
        SurfaceOverlay::default().draw(&mut scene, &Arc::new(bake(level)), level.physics.setup(), all);
        quads(&scene)
    };
    let small = striped(64);
    let large = striped(2048);
    let near = Rect { x: 0.0, y: 0.0, w: 600.0, h: 400.0 };
    assert_eq!(drawn(&small, near, 2.0), drawn(&large, near, 2.0));
    assert!(drawn(&large, large.pixel_bounds(), 700.0 / large.pixel_bounds().w) < 50);
}

#[test]
fn the_view_from_afar_shows_an_edit_and_keeps_its_other_pages() {
    let mut level = striped(512);
    let mut art = Art::default();
    let mut pages = |level: &Level| {
        let mut scene = Scene::new(level.pixel_bounds(), 1.0 / 16.0);
        art.layers(&mut scene, level, Layers::WithoutObjects);
        let images = scene
            .shapes
            .iter()
            .filter_map(|shape| if let Shape::Quads { image, .. } = shape { image.clone() } else { None });
        (images.collect::<Vec<_>>(), rasterise(&scene).unwrap().get_pixel(300, 6).0[3])
    };
    let (before, blank) = pages(&level);
    let Content::Collision(grid) = &mut level.layers[1].content else { unreachable!() };
    grid.set(IVec2::new(300, 6), Block::Solid);
    let (after, painted) = pages(&level);
    assert!(blank == 0 && painted > 0);
    assert_eq!(before.iter().zip(&after).filter(|(a, b)| !Arc::ptr_eq(a, b)).count(), 1);
}

#[test]
fn a_missing_image_is_drawn_as_placeholders_until_it_is_reloaded() {
    let folder = tempfile::tempdir().unwrap();
    let mut level = striped(4);
    let mut art = Art::default();
    let path = folder.path().join("tiles.png");
    Arc::make_mut(&mut level.tilesets[0]).image.as_mut().unwrap().path = path.clone();
    level.layers.truncate(1);
    let pixel = |art: &mut Art| {
        let mut scene = Scene::new(level.pixel_bounds(), 1.0);
        art.layers(&mut scene, &level, Layers::All);
        rasterise(&scene).unwrap().get_pixel(8, 8).0
    };
    assert!(pixel(&mut art)[3] > 100);
    image::RgbaImage::from_pixel(16, 16, [1, 2, 3, 255].into()).save(&path).unwrap();
    assert_ne!(pixel(&mut art), [1, 2, 3, 255]);
    art.reload(&path);
    assert_eq!(pixel(&mut art), [1, 2, 3, 255]);
}

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            std::fs::write(target, std::fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

/// Much of the corpus comes without its art, so each missing image is replaced by one in which no two places are alike.
fn supply_missing_images(level: &Level) {
    let own = level
        .tilesets
        .iter()
        .flat_map(|tileset| tileset.image.iter().chain(tileset.tiles.values().filter_map(|info| info.image.as_ref())));
    for image in own.filter(|image| !image.path.exists()) {
        let size = if image.size.min_element() > 0 { image.size } else { UVec2::splat(1024) };
        std::fs::create_dir_all(image.path.parent().unwrap()).unwrap();
        let pixel = |x: u32, y: u32| {
            [
                (x * 37 + y / 8) as u8,
                (y * 53 + x / 8) as u8,
                (x / 4 * 29 + y / 4 * 71) as u8,
                if (x + y).is_multiple_of(7) { 0 } else { 255 },
            ]
            .into()
        };
        image::RgbaImage::from_fn(size.x, size.y, pixel).save(&image.path).unwrap();
    }
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS and Tiled"]
fn the_corpus_looks_as_it_does_in_tiled() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&corpus(""), folder.path());
    let maps: Vec<serde_json::Value> =
        serde_json::from_slice(&std::fs::read(corpus("expected.json")).unwrap()).unwrap();
    let mut compared = 0;
    let mut different = Vec::new();
    for map in maps.iter().filter(|map| map["format"] == "tiled" && map["orientation"] == "orthogonal") {
        let path = folder.path().join(map["path"].as_str().unwrap());
        let theirs = folder.path().join("theirs.png");
        supply_missing_images(&format::open(&path, &Default::default()).unwrap().level);
        let mut level = format::open(&path, &Default::default()).unwrap().level;
        // Tiled before 1.9, which is Debian's, draws a tile's whole image where the tile has only a region of it.
        if level.tilesets.iter().flat_map(|tileset| tileset.tiles.values()).any(|tile| tile.region.is_some()) {
            continue;
        }
        let mut tiled = Command::new("tmxrasterizer");
        let others = level
            .placed_layers()
            .into_iter()
            .map(|placed| placed.layer)
            .filter(|layer| !matches!(layer.content, Content::Tiles(_) | Content::Group(_)));
        let others: Vec<_> = others.map(|layer| layer.name.clone()).collect();
        let ids: Vec<_> = level
            .placed_layers()
            .iter()
            .filter(|placed| others.contains(&placed.layer.name))
            .map(|placed| placed.layer.id)
            .collect();
        ids.into_iter().for_each(|id| level.layer_mut(id).unwrap().hidden = true);
        tiled.args(others.iter().flat_map(|name| ["--hide-layer", name])).env("QT_QPA_PLATFORM", "offscreen");
        assert!(tiled.arg("--no-smoothing").args([&path, &theirs]).status().unwrap().success());
        let theirs = image::open(theirs).unwrap().into_rgba8();

        // Tiled's picture starts at a whole chunk of 16 cells, and grows to hold the offsets of layers.
        let shift =
            level.placed_layers().iter().fold(glam::DVec2::ZERO, |least, placed| least.min(placed.offset)).floor();
        let mut scene = Scene::new(
            Rect::new(
                (level.bounds.min & !15).as_dvec2() * level.tile() + shift,
                UVec2::from(theirs.dimensions()).as_dvec2(),
            ),
            1.0,
        );
        Art::default().layers(&mut scene, &level, Layers::WithoutObjects);
        let ours = rasterise(&scene).unwrap();
        let seen = |pixel: &image::Rgba<u8>| snagless::level::Colour(pixel.0).premultiplied();
        let differs = |&(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
            seen(a).iter().zip(seen(b)).any(|(a, b)| a.abs_diff(b) > 3)
        };
        let wrong = ours.pixels().zip(theirs.pixels()).filter(differs).count();
        different.extend((wrong > 0).then(|| format!("{}: {wrong} pixels of {:?}", map["path"], theirs.dimensions())));
        compared += usize::from(theirs.pixels().any(|pixel| pixel.0[3] > 0));
    }
    assert!(different.is_empty(), "{different:#?}");
    assert!(compared >= 12, "only {compared} maps had any art");
}

#[test]
fn a_view_from_afar_that_follows_edits_is_the_same_as_a_fresh_one() {
    let mut editor = Editor::new(Level::new("Far", UVec2::splat(16), IVec2::splat(700)));
    let pixels = |editor: &Editor, (art, surface): &mut (Art, SurfaceOverlay)| {
        let level = editor.level();
        let mut scene = Scene::new(editor.level().pixel_bounds(), 0.04);
        art.layers(&mut scene, level, Layers::WithoutObjects);
        surface.draw(&mut scene, editor.terrain(), level.physics.setup(), [Overlay::Colliders].into_iter().collect());
        let images = scene
            .shapes
            .into_iter()
            .filter_map(|shape| if let Shape::Quads { image, .. } = shape { image } else { None });
        images.flat_map(|image| image.pixels.clone()).collect::<Vec<_>>()
    };
    let mut dice = fastrand::Rng::with_seed(3);
    let mut kept = Default::default();
    for round in 0..24 {
        let corner = IVec2::new(dice.i32(0..660), dice.i32(0..660));
        let area = Region::rect(CellRect::new(corner, IVec2::splat(dice.i32(3..150))));
        editor.paint("Paint", 2, &area, None, |_, _| {
            Some(if round % 3 == 2 { Cell::Empty } else { Cell::Block(Block::Solid) })
        });
        let shown = pixels(&editor, &mut kept);
        assert!(
            shown == pixels(&editor, &mut Default::default()) && shown.iter().any(|pixel| pixel[3] > 0),
            "round {round}"
        );
    }
}
