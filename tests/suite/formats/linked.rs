//! Levels that read their layers from another editor's file.

use glam::IVec2;
use snagless::format::{self, Watch, link};
use snagless::level::{Block, Content, Grid, Layer, Object, Tile};

use super::{Folder, assert_says, solid};

#[test]
fn a_linked_level_keeps_its_settings_and_follows_its_source() {
    let folder = Folder::with_fixtures();
    let opened = folder.open("room.tmx");
    assert!(opened.imported && opened.files.contains(&folder.path("room.tsx")));
    let mut level = opened.level.clone();
    level.solid = "Ground as cells".parse().unwrap();
    level.physics.run_speed = 99.0;
    level.object_mut(level.player().unwrap().id).unwrap().position.x += 5.0;
    let mut patch = Grid::default();
    patch.set(IVec2::new(4, 0), Block::Solid);
    level.layers.push(Layer::new(Object::random_id(), "Patch", Content::Collision(patch)));
    assert!(!link::would_lose_edits(&level, &opened.level));
    folder.save(&level, "room.ron");
    assert!(folder.open("room.ron").level == level);
    assert!(!folder.text("room.ron").contains("tilesets"));

    let mut watch = Watch::default();
    watch.add(folder.open("room.ron").files);
    assert!(watch.changed().is_empty());
    folder.replace("room.tmx", "0,0,0,0,0,0,0,0,", "1, 1,0,0,0,0,0,0,");
    assert_eq!(watch.changed(), [folder.path("room.tmx")]);
    assert!(watch.changed().is_empty());
    for fresh in [format::reload(&level).unwrap().level, folder.open("room.ron").level] {
        assert_eq!(solid(&fresh).0, solid(&level).0 + 512.0);
        assert_eq!((fresh.physics.run_speed, fresh.player()), (99.0, level.player()));
    }
}

#[test]
fn editing_what_comes_from_the_source_is_noticed() {
    let as_read = Folder::with_fixtures().open("room.tmx").level;
    let mut edited = as_read.clone();
    let Content::Tiles(grid) = &mut edited.layers[0].content else { unreachable!() };
    grid.set(IVec2::new(0, 3), Tile::EMPTY);
    assert!(link::would_lose_edits(&edited, &as_read));
}

#[test]
fn a_link_to_nothing_or_to_itself_is_an_error() {
    let folder = Folder::with_fixtures();
    folder.ok("convert room.tmx -o room.ron --link");
    std::fs::remove_file(folder.path("room.tmx")).unwrap();
    assert_says(&folder.error("room.ron"), "room.tmx");
    folder.replace("room.ron", "room.tmx", "room.ron");
    assert_says(&folder.error("room.ron"), "only to another editor's file");
}

#[test]
fn a_level_is_not_saved_over_the_file_that_it_links_to() {
    let folder = Folder::new();
    let scenario = r#"(tile: (16, 16), rows: ["..", "--"], body: (x: 0, y: 0, w: 4, h: 4), steps: 1)"#;
    let path = folder.write("case.ron", scenario);
    assert!(format::save(&folder.open("case.ron").level, &path).is_err());
    assert_eq!(folder.text("case.ron"), scenario);
}
