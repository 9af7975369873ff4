//! Writing back to copies of other people's maps.

use std::collections::BTreeSet;

use glam::{DVec2, IVec2};
use serde_json::Value as Json;
use snagless::format::{self, OpenOptions};
use snagless::level::edit::{Cell, Editor, LayerGrid};
use snagless::level::{Content, Level, Object};

use super::ldtk::art;
use super::{changed, contents, differences, paint, plan, saved};
use crate::formats::Folder;
use crate::support::corpus;

/// The Tiled and LDtk levels of a copy of the corpus.
fn levels(folder: &Folder) -> impl Iterator<Item = (String, Level)> {
    let cases: Vec<Json> = serde_json::from_value(folder.json("expected.json")).unwrap();
    let maps =
        cases.into_iter().filter(|case| case["refuse"].is_null() && !case["path"].as_str().unwrap().ends_with("csv"));
    maps.map(|case| {
        let name = case["path"].as_str().unwrap();
        let options = OpenOptions { level: case["level"].as_str().map(Into::into), ..OpenOptions::default() };
        (name.to_owned(), format::open(&folder.path(name), &options).unwrap().level)
    })
}

/// A cell near the middle of the fullest layer that people paint, and something else that the layer has.
fn stroke(level: &Level) -> Option<(u64, IVec2, Cell, Cell)> {
    let painted = level
        .placed_layers()
        .into_iter()
        .filter(|it| it.parents.iter().chain([&it.layer]).all(|it| it.rules.is_none()));
    let cells = painted.filter_map(|placed| {
        let grid = LayerGrid::of(level, placed.layer.id)?;
        let all = grid.bounds.cells().map(|cell| (cell, grid.get(level, cell)));
        Some((placed.layer, Vec::from_iter(all.filter(|(_, cell)| *cell != Cell::Empty))))
    });
    let (layer, cells) =
        cells.max_by_key(|(layer, cells)| (matches!(layer.content, Content::Values { .. }), cells.len()))?;
    let &(at, old) = cells.get(cells.len() / 2)?;
    Some((layer.id, at, old, cells.iter().map(|&(_, cell)| cell).find(|&cell| cell != old).unwrap_or(Cell::Empty)))
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS and Tiled"]
fn no_edit_changes_no_byte_and_one_cell_only_its_own_data() {
    let folder = Folder::copy_of(&corpus(""));
    let mut counts = [0; 2];
    for (name, level) in levels(&folder) {
        assert!(plan(&level, &level).drafts.is_empty(), "{name}");
        counts[0] += 1;
        let Some((layer, at, old, new)) = stroke(&level) else { continue };
        counts[1] += 1;
        let before = contents(folder.path(&name).parent().unwrap());
        let after = saved(&level, |editor| paint(editor, layer, at, new));
        let files = before.iter().zip(contents(folder.path(&name).parent().unwrap())).filter(|(old, new)| *old != new);
        let texts = files.map(|((_, old), (_, new))| [old.clone(), new].map(|bytes| String::from_utf8(bytes).unwrap()));
        let [[old_text, new_text]] = <[_; 1]>::try_from(Vec::from_iter(texts)).expect(&name);
        if name.ends_with(".ldtk") {
            only_near(&old_text, &new_text, at);
        } else {
            only_in_one_run(&name, &old_text, &new_text);
            let mut wanted = Editor::new(level.clone());
            paint(&mut wanted, layer, at, new);
            assert_eq!(after.layers, wanted.level().layers, "{name}");
            let cells = |level: &Level| Vec::from_iter(level.placed_layers().iter().map(|it| cell_ids(it.layer)));
            assert!(cells(&as_tiled_reads(&folder, &name)) == cells(&after), "{name}");
        }
        // No compressor need give the bytes that another did.
        let layer = super::layer(&after, &level.layer(layer).unwrap().name).id;
        if !["zlib", "gzip", "zstd"].iter().any(|packing| old_text.contains(packing)) && !name.ends_with(".ldtk") {
            saved(&after, |editor| paint(editor, layer, at, old));
            assert!(contents(folder.path(&name).parent().unwrap()) == before, "{name}");
        }
    }
    println!("{} levels saved unedited, {} painted", counts[0], counts[1]);
    assert!(counts[1] > 30);
}

fn cell_ids(layer: &snagless::level::Layer) -> Vec<(IVec2, u32, u32)> {
    let Content::Tiles(grid) = &layer.content else { return Vec::new() };
    grid.iter().map(|(cell, tile)| (cell, tile.id(), tile.flips().bits())).collect()
}

/// The map as Tiled's command line exports it.
fn as_tiled_reads(folder: &Folder, name: &str) -> Level {
    let export = format!("{name}.export.tmx");
    let mut tiled = std::process::Command::new("tiled");
    tiled
        .env("QT_QPA_PLATFORM", "offscreen")
        .args(["--export-map", "tmx"])
        .args([name, &export].map(|it| folder.path(it)));
    let ran = tiled.output().unwrap();
    assert!(ran.status.success(), "{name}: {ran:?}");
    let level = folder.open(&export).level;
    std::fs::remove_file(folder.path(&export)).unwrap();
    level
}

/// What differs is within one number, or one string of base64.
fn only_in_one_run(name: &str, old: &str, new: &str) {
    let start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let end = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(|(a, b)| a == b).count();
    let is_data = |letter: char| {
        if old.contains("base64") {
            letter.is_ascii_alphanumeric() || "+/=\\".contains(letter)
        } else {
            letter.is_ascii_digit()
        }
    };
    for text in [old, new] {
        assert!(text[start..text.len() - end].chars().all(is_data), "{name}");
    }
}

/// Every line that differs is one of numbers, or an auto tile of a cell near `at`.
fn only_near(old: &str, new: &str, at: IVec2) {
    let lines = differences(old, new);
    let (tiles, numbers): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.contains("\"px\""));
    assert!(numbers.len() <= 4 && !tiles.is_empty() || numbers.len() == 2, "{numbers:?}");
    let side = if old.contains("\"__gridSize\": 8") { 8.0 } else { 16.0 };
    let texts = |sign| {
        BTreeSet::from_iter(tiles.iter().filter_map(|it| Some(it.strip_prefix(sign)?.trim().trim_end_matches(','))))
    };
    for tile in texts('-').symmetric_difference(&texts('+')) {
        let pixel: DVec2 = serde_json::from_value(serde_json::from_str::<Json>(tile).unwrap()["px"].clone()).unwrap();
        assert!((pixel / side - at.as_dvec2()).abs().max_element() <= 7.0, "{tile} is far from {at}");
    }
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS and Tiled"]
fn every_object_can_be_moved_copied_and_deleted() {
    let folder = Folder::copy_of(&corpus(""));
    for (name, level) in levels(&folder) {
        let after = changed(&level, |level| {
            let tile = level.tile();
            snagless::level::for_each_layer(&mut level.layers, &mut |layer| {
                let Content::Objects(objects) = &mut layer.content else { return };
                if layer.name != "Background image" && layer.id < snagless::level::SPRITE_LAYER && !objects.is_empty() {
                    objects.iter_mut().for_each(|object| object.position += tile);
                    let mut copy = [objects.remove(0)];
                    Object::make_copies(&mut copy, DVec2::new(3.0, 0.0), tile);
                    objects.extend(copy.map(|copy| Object { route: None, ..copy }));
                }
            });
        });
        assert_eq!(after.objects().count(), level.objects().count(), "{name}");
        if !name.ends_with(".ldtk") {
            let places = |level: &Level| {
                let objects = level.objects().filter(|(.., it)| it.sprite.is_none());
                BTreeSet::from_iter(objects.map(|(.., it)| (it.position * 10.0).round().as_ivec2().to_array()))
            };
            assert_eq!(places(&as_tiled_reads(&folder, &name)), places(&after), "{name}");
        }
    }
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS"]
fn ldtks_rules_draw_from_nothing_the_tiles_that_ldtk_stored() {
    let folder = Folder::copy_of(&corpus(""));
    let mut counts = [0; 3];
    for (_, level) in levels(&folder).filter(|(name, _)| name.ends_with(".ldtk")) {
        for layer in level.layers.iter().filter(|layer| layer.rules.is_some()) {
            let rules = layer.rules.as_ref().unwrap();
            let ground = snagless::level::redraw::ground(rules, &level).unwrap();
            let tileset = level.tilesets.iter().position(|it| it.name == rules.tileset).unwrap();
            let drawn = ground.bounds.cells().flat_map(|cell| rules.tiles_of(&ground, cell)).map(|tile| {
                let opacity = layer.opacity / if layer.has_cells() { rules.lone_sheet.1 } else { 1.0 }
                    * rules.rules[tile.rule].opacity;
                let base = layer.offset - if layer.has_cells() { rules.lone_sheet.0 } else { DVec2::ZERO };
                let place = format!("{} {opacity}", tile.pixel.as_dvec2() + rules.shift + base);
                (place, snagless::level::Tile::new(tileset, tile.id, tile.flips).unwrap())
            });
            let drawn = BTreeSet::from_iter(drawn);
            let stored = art(&level, &layer.name);
            counts[0] += stored.len();
            counts[1] += stored.difference(&drawn).count();
            counts[2] += drawn.difference(&stored).count();
        }
    }
    println!("{} stored, {} of them not drawn, {} drawn and not stored", counts[0], counts[1], counts[2]);
    assert!(counts[0] > 16_000 && counts[1..] == [0, 0], "{counts:?}");
}
