//! Our own level file.

use std::process::Command;

use glam::{DVec2, IVec2, UVec2};
use snagless::draw::starter_tileset;
use snagless::format;
use snagless::level::{Block, Content, Flips, Level, Object, Tile, Value};
use snagless::progress::Progress;
use snagless::solver::Solver;

use super::random_level::random_level;
use super::{Folder, assert_says, layer, solid, tiles};

fn paint(level: &mut Level, cell: IVec2) {
    for layer in &mut level.layers {
        match &mut layer.content {
            Content::Collision(grid) => drop(grid.set(cell, Block::SlopeBottomLeft)),
            Content::Tiles(grid) => drop(grid.set(cell, Tile::new(0, 123, Flips::from_bits(5)).unwrap())),
            _ => {}
        }
    }
}

fn empty_level() -> Level {
    Level { tilesets: vec![starter_tileset().into()], ..Level::new("test", UVec2::splat(16), IVec2::new(30, 20)) }
}

#[test]
fn save_then_open_changes_nothing_and_saving_again_gives_the_same_bytes() {
    let folder = Folder::new();
    for seed in 0..150 {
        let level = random_level(seed, &folder.path(""));
        let path = folder.path("level.ron");
        let text = format::to_string(&level, &path).unwrap();
        let opened = format::from_str(&text, &path).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert!(opened.level == level && !opened.imported, "seed {seed}");
        assert_eq!(format::to_string(&opened.level, &path).unwrap(), text, "seed {seed}");
        assert!(!text.contains(folder.path("").to_str().unwrap()), "paths are relative");
    }
}

#[test]
fn changing_one_cell_changes_one_line_of_each_layer() {
    let path = std::path::Path::new("level.ron");
    let level = empty_level();
    let before = format::to_string(&level, path).unwrap();
    assert_says(&before, "\"builtin:tiles.png\"");
    for cell in [IVec2::ZERO, IVec2::new(29, 19), IVec2::new(7, 9), IVec2::new(-3, 4), IVec2::new(40, 4)] {
        let mut edited = level.clone();
        paint(&mut edited, cell);
        let after = format::to_string(&edited, path).unwrap();
        assert_eq!(after.lines().count(), before.lines().count());
        assert_eq!(before.lines().zip(after.lines()).filter(|(a, b)| a != b).count(), 2, "{cell}");
        assert!(format::from_str(&after, path).unwrap().level == edited);
    }
}

#[test]
fn a_version_1_file_still_opens_and_is_written_the_same() {
    let folder = Folder::with_fixtures();
    let level = folder.open("version-1.ron").level;
    assert_eq!((level.tile_size, level.bounds.size()), (UVec2::splat(16), IVec2::new(8, 4)));
    assert_eq!((level.physics.solver, level.physics.jump_speed), (Solver::EXACT, 300.0));
    assert_eq!(tiles(&level, "Art").get(IVec2::new(1, 3)), Tile::new(0, 5, Flips::from_bits(4)).unwrap());
    assert_eq!(layer(&level, "Objects").objects()[0].properties["next"], Value::File("two.ron".into()));
    assert_eq!(level.player().unwrap().bounds.min(), DVec2::new(18.0, 34.0));
    assert_eq!(solid(&level).0, 9.5 * 256.0);
    assert_eq!(
        format::to_string(&level, &folder.path("version-1.ron")).unwrap(),
        folder.text("version-1.ron").replace('\r', "")
    );
}

#[test]
fn a_broken_or_newer_file_is_refused_with_its_place_or_version() {
    let line_of = |text: &str, part: &str| text.lines().position(|line| line.contains(part)).unwrap() + 1;
    for (old, new, cause) in [
        ("\"########\"", "\"###?####\"", "'?' is not one of"),
        ("5h", "5x", "\"5x\" is not a tile"),
        ("tile_size", "tile_sise", "tile_sise"),
        ("\"swept\"", "\"sweeped\"", "unknown solver"),
        ("(0, 3): \"########\"", "(0, 2): \"########\"", "row 2 is there twice"),
    ] {
        let folder = Folder::with_fixtures();
        let line = line_of(&folder.text("version-1.ron"), old);
        folder.replace("version-1.ron", old, new);
        assert_says(&folder.error("version-1.ron"), &format!("version-1.ron: line {line}, column "));
        assert_says(&folder.error("version-1.ron"), cause);
    }
    let folder = Folder::with_fixtures();
    folder.replace("version-1.ron", "version: 1,", "version: 2, hexagons: <new syntax>,");
    assert_says(&folder.error("version-1.ron"), "version 2, and this reads 1; it needs a newer Snagless");
    folder.write("empty.ron", "");
    assert_says(&folder.error("empty.ron"), "the file is empty");
}

#[test]
fn the_examples_in_the_manual_open() {
    let manual = std::fs::read_to_string(crate::support::repo("docs/formats.md")).unwrap();
    for (language, cells) in [("ron", 9.5), ("json", 6.0)] {
        let example = manual.split(&format!("```{language}")).nth(1).unwrap().split("```").next().unwrap();
        assert_eq!(solid(&super::read(&format!("example.{language}"), example).level).0, cells * 256.0);
    }
}

#[test]
fn a_level_with_a_comment_saved_on_windows_reads_the_same() {
    let folder = Folder::with_fixtures();
    folder.write(
        "WINDOWS.RON",
        format!("\u{feff}// My version: 3\r\n{}", folder.text("version-1.ron").replace('\n', "\r\n\r\n")),
    );
    assert!(folder.open("WINDOWS.RON").level == folder.open("version-1.ron").level);
}

#[test]
#[ignore = "needs git"]
fn git_merges_two_separate_edits_and_a_conflict_is_named() {
    let folder = Folder::new();
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.current_dir(folder.path("")).args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]);
        git.args(line.split(' ')).output().unwrap().status.success()
    };
    let commit = |branch: &str, level: &Level| {
        assert!(git(branch));
        folder.save(level, "level.ron");
        assert!(git("add level.ron") && git("commit -m edit"));
    };
    let mut base = empty_level();
    let Content::Objects(objects) = &mut base.layers[2].content else { unreachable!() };
    objects.extend((1..4).map(|id| Object { id, ..Object::default() }));
    let ours = |level: &mut Level| {
        paint(level, IVec2::new(3, 5));
        level.physics.jump_speed = 400.0;
        level.object_mut(1).unwrap().position.x = 50.0;
    };
    let theirs = |level: &mut Level| {
        paint(level, IVec2::new(3, 7));
        let Content::Objects(objects) = &mut level.layers[2].content else { unreachable!() };
        objects.push(Object { id: 1 << 40, kind: "coin".into(), ..Object::default() });
    };
    let edited = |edits: &[&dyn Fn(&mut Level)]| {
        let mut level = base.clone();
        edits.iter().for_each(|edit| edit(&mut level));
        level
    };
    commit("init -b base", &base);
    commit("checkout -b theirs", &edited(&[&theirs]));
    commit("checkout -b clash base", &edited(&[&|level| paint(level, IVec2::new(9, 5))]));
    commit("checkout -b ours base", &edited(&[&ours]));
    assert!(git("merge theirs -m merged"));
    assert!(folder.open("level.ron").level == edited(&[&ours, &theirs]));
    assert!(!git("merge clash -m merged"));
    assert_says(&folder.error("level.ron"), "a merge conflict has not been resolved");
}

#[test]
fn levels_share_physics_and_tilesets_through_the_game_file() {
    let folder = Folder::new();
    let mut first = Level { shared: Some(folder.path("game.ron")), ..empty_level() };
    folder.save(&first, "first.ron");
    assert!(folder.open("first.ron").level == first);

    // A new level inherits, and its own tileset keeps its place so that its tiles keep their pictures.
    let mut second = empty_level();
    std::sync::Arc::make_mut(&mut second.tilesets[0]).name = "cave".into();
    format::game::inherit(&mut second, &folder.path("game.ron")).unwrap();
    assert_eq!(second.tilesets[1], first.tilesets[0]);
    folder.save(&second, "second.ron");
    let untouched = folder.text("second.ron");

    first.physics.jump_speed = 444.0;
    folder.save(&first, "first.ron");
    let opened = folder.open("second.ron");
    assert_eq!((opened.level.physics.jump_speed, opened.level.tilesets[0].name.as_str()), (444.0, "cave"));
    assert!(opened.files.contains(&folder.path("game.ron")) && opened.warnings.is_empty());
    folder.save(&opened.level, "second.ron");
    assert_eq!(folder.text("second.ron"), untouched);

    std::fs::remove_file(folder.path("game.ron")).unwrap();
    assert_says(&folder.error("second.ron"), "game.ron");
}

#[test]
fn saving_says_how_far_it_has_got_to_whoever_watches() {
    let level = empty_level();
    let progress = Progress::default();
    assert_eq!((progress.describe("Opening").as_str(), progress.fraction()), ("Opening", None));
    progress.watch(|| format::to_string(&level, "room.ron".as_ref())).unwrap();
    assert_eq!((progress.describe("Saving").as_str(), progress.fraction()), ("Saving: writing cells", Some(1.0)));
    // Work that nobody watches changes nothing.
    snagless::level::bake::bake(&level);
    assert_eq!(progress.describe("Saving"), "Saving: writing cells");
}
