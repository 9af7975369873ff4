//! Tiled's terrain sets: reading, writing and painting with them.

use std::collections::BTreeSet;
use std::path::Path;

use fastrand::Rng;
use glam::IVec2;
use snagless::app::state::ToolRequest;
use snagless::format::{self, Opened};
use snagless::level::edit::{Cell, TerrainBrush, TerrainId, layers};
use snagless::level::terrain_set::AROUND;
use snagless::level::tools::Tool;
use snagless::level::{Block, Content, Grid, Level, Marks, Matching, Transformations, Value};

use super::desk::{Desk, at, cell, pixel};
use super::window::{CTRL, Window};

const LAYER: u64 = 1;

/// Ten cells square, each holding the tile `gid`.
fn map(tileset: &str, gid: u32) -> String {
    let data = vec![gid.to_string(); 100].join(",");
    format!(
        r#"<map orientation="orthogonal" width="10" height="10" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="T" tilewidth="16" tileheight="16" tilecount="64" columns="8">
        <image source="t.png" width="128" height="128"/>{tileset}</tileset>
        <layer id="1" name="Ground" width="10" height="10"><data encoding="csv">{data}</data></layer></map>"#
    )
}

fn set(kind: &str, names: &[&str], marks: &[[u8; 8]]) -> String {
    let colours =
        names.iter().map(|name| format!(r##"<wangcolor name="{name}" color="#102030" tile="-1" probability="1"/>"##));
    let tiles =
        marks.iter().enumerate().map(|(id, it)| format!(r#"<wangtile tileid="{id}" wangid="{}"/>"#, Marks(*it)));
    let inside: String = colours.chain(tiles).collect();
    format!(r#"<wangsets><wangset name="S" type="{kind}" tile="-1">{inside}</wangset></wangsets>"#)
}

/// The 16 ways to have one of two terrains at each corner, or with a `shift` of 0 at each edge.
fn between(pair: [u8; 2], shift: usize) -> Vec<[u8; 8]> {
    let marks = |bits: usize| std::array::from_fn(|at| if at % 2 == shift { pair[bits >> (at / 2) & 1] } else { 0 });
    (0..16).map(marks).collect()
}

fn open_in(folder: &Path, name: &str, text: &str) -> Opened {
    image::RgbaImage::new(128, 128).save(folder.join("t.png")).unwrap();
    std::fs::write(folder.join(name), text).unwrap();
    format::open(&folder.join(name), &Default::default()).unwrap()
}

fn open(text: &str) -> Opened {
    open_in(tempfile::tempdir().unwrap().path(), "map.tmx", text)
}

fn inked(desk: &mut Desk, number: u8) -> &mut Desk {
    desk.tools.choose_ink(desk.editor.level(), TerrainId { tileset: 0, set: 0, number });
    desk
}

fn marks_at(level: &Level, layer: u64, at: IVec2) -> Marks {
    let Cell::Tile(tile) = cell(level, layer, at.x, at.y) else { return Marks::default() };
    level.tilesets[0].terrain_sets[0].marks_of(tile.id()).flipped(tile.flips())
}

/// The cells whose marks differ from those of the neighbour to the right or below.
fn seams(level: &Level, layer: u64) -> Vec<IVec2> {
    let differs = |at: IVec2, way: IVec2| {
        let [own, other] = [at, at + way].map(|at| marks_at(level, layer, at).0);
        (0..8).any(|a| (0..8).any(|b| AROUND[a] == 2 * way + AROUND[b] && own[a] != other[b]))
    };
    let has_seam = |&at: &IVec2| IVec2::AXES.into_iter().any(|way| level.bounds.contains(at + way) && differs(at, way));
    level.bounds.cells().filter(has_seam).collect()
}

const FULL: &str = r##"<transformations hflip="1" vflip="0" rotate="1" preferuntransformed="1"/>
    <tile id="1" probability="0.25"/>
    <wangsets><wangset name="S" type="mixed" tile="3">
    <wangcolor name="A" color="#ff0000" tile="2" probability="0.5"><properties><property name="c" value="d"/></properties></wangcolor>
    <wangcolor name="B" color="#00ff00" tile="-1" probability="1"/>
    <wangtile tileid="1" wangid="1,0,1,2,0,0,0,1"/><properties><property name="a" value="b"/></properties></wangset></wangsets>"##;

#[test]
fn a_terrain_set_is_read_whole_and_written_back_in_both_syntaxes() {
    let folder = tempfile::tempdir().unwrap();
    let opened = open_in(folder.path(), "map.tmx", &map(FULL, 1));
    assert_eq!(opened.dropped, [""; 0]);
    let tileset = &opened.level.tilesets[0];
    let set = &tileset.terrain_sets[0];
    let allowed = Transformations { flip_across: true, flip_over: false, rotate: true, prefer_unturned: true };
    assert_eq!((tileset.transformations, tileset.weight_of(1)), (allowed, 0.25));
    assert_eq!((set.matching, set.icon, set.marks[&1]), (Matching::Both, Some(3), Marks([1, 0, 1, 2, 0, 0, 0, 1])));
    let art = &set.terrains[0];
    assert_eq!((art.weight, art.icon, art.colour.0), (Some(0.5), Some(2), [255, 0, 0, 255]));
    assert_eq!((&art.properties["c"], &set.properties["a"]), (&Value::Text("d".into()), &Value::Text("b".into())));

    for (level, name) in
        [&opened.level, Desk::new(2, 2).level()].into_iter().flat_map(|it| [(it, "a.tmx"), (it, "a.tmj")])
    {
        assert_eq!(format::save(level, &folder.path().join(name)).unwrap(), [""; 0]);
        let again = format::open(&folder.path().join(name), &Default::default()).unwrap();
        let [old, new] = [level, &again.level].map(|level| &level.tilesets[0]);
        assert_eq!(
            (&old.terrain_sets, old.transformations, &old.tiles),
            (&new.terrain_sets, new.transformations, &new.tiles)
        );
        assert_eq!(again.dropped, [""; 0]);
    }
}

const OLDER: &str = r##"<terraintypes><terrain name="G" tile="2"/><terrain name="H" tile="2"/></terraintypes><tile id="2" terrain="0,,1,1"/>
    <wangsets><wangset name="Old" tile="-1">
    <wangedgecolor name="e1" color="#ff0000" tile="-1" probability="1"/><wangedgecolor name="e2" color="#ff0000" tile="-1" probability="1"/>
    <wangcornercolor name="c1" color="#00ff00" tile="-1" probability="1"/><wangcornercolor name="c2" color="#00ff00" tile="-1" probability="1"/>
    <wangtile tileid="1" wangid="0x10202112"/></wangset></wangsets>"##;

/// The marks are those that Tiled 1.8 writes for this file.
#[test]
fn the_two_older_forms_are_read_as_tiled_reads_them() {
    let opened = open(&map(OLDER, 1));
    let sets = &opened.level.tilesets[0].terrain_sets;
    assert_eq!((sets[0].matching, sets[0].marks[&2]), (Matching::Corners, Marks([0, 0, 0, 2, 0, 2, 0, 1])));
    assert_eq!((sets[1].matching, sets[1].marks[&1]), (Matching::Both, Marks([2, 3, 1, 4, 0, 4, 0, 3])));
    assert_eq!(opened.dropped, [""; 0]);
}

#[test]
fn lua_has_terrain_sets_with_or_without_their_type() {
    for (kind, matching) in [("", Matching::Corners), ("wangsettype = \"mixed\",", Matching::Both)] {
        let text = format!(
            r#"return {{ luaversion = "5.1", orientation = "orthogonal", width = 1, height = 1, tilewidth = 16, tileheight = 16,
            tilesets = {{ {{ name = "T", firstgid = 1, tilewidth = 16, tileheight = 16, image = "t.png", tiles = {{ {{ id = 1, probability = 0.25 }} }},
              wangsets = {{ {{ name = "S", tile = -1, {kind} properties = {{}},
                colors = {{ {{ color = {{ 255, 0, 0 }}, name = "A", probability = 0.5, tile = 4, properties = {{}} }} }},
                wangtiles = {{ {{ wangid = {{ 0, 1, 0, 1, 0, 0, 0, 0 }}, tileid = 1 }} }} }} }} }} }},
            layers = {{ {{ type = "tilelayer", name = "L", width = 1, height = 1, encoding = "lua", data = {{ 2 }} }} }} }}"#
        );
        let level = open_in(tempfile::tempdir().unwrap().path(), "map.lua", &text).level;
        let set = &level.tilesets[0].terrain_sets[0];
        assert_eq!((set.matching, set.marks[&1]), (matching, Marks([0, 1, 0, 1, 0, 0, 0, 0])));
        assert_eq!(
            (set.terrains[0].weight, set.terrains[0].icon, level.tilesets[0].weight_of(1)),
            (Some(0.5), Some(4), 0.25)
        );
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_keeps_the_terrain_sets_that_we_write_in_each_of_its_formats() {
    let folder = tempfile::tempdir().unwrap();
    let levels = [open_in(folder.path(), "map.tmx", &map(FULL, 1)).level, Desk::new(2, 2).level().clone()];
    for (level, ours) in levels.iter().flat_map(|level| [(level, "ours.tmx"), (level, "ours.json")]) {
        format::save(level, &folder.path().join(ours)).unwrap();
        for theirs in ["theirs.tmx", "theirs.json", "theirs.lua"] {
            let mut tiled = std::process::Command::new("tiled");
            tiled.current_dir(folder.path()).env("QT_QPA_PLATFORM", "offscreen").args(["--export-map", ours, theirs]);
            assert!(tiled.output().unwrap().status.success());
            let again = format::open(&folder.path().join(theirs), &Default::default()).unwrap().level;
            assert_eq!(again.tilesets[0].terrain_sets, level.tilesets[0].terrain_sets, "{ours} to {theirs}");
        }
    }
}

#[test]
fn a_bad_set_is_left_out_with_a_warning_and_the_map_still_opens() {
    for (from, to, wanted) in [
        ("1,0,1,2,0,0,0,1", "1,0,1,3,0,0,0,1", "tile 1 is not marked with eight"),
        ("1,0,1,2,0,0,0,1", "1,0", "tile 1 is not marked with eight"),
        ("probability=\"0.5\"", "probability=\"-1\"", "a terrain's probability"),
    ] {
        let opened = open(&map(&FULL.replace(from, to), 1));
        let said = opened.warnings.concat();
        assert!(said.contains("terrain set \"S\" of tileset \"T\" is left out") && said.contains(wanted), "{said}");
        assert!(opened.level.tilesets[0].terrain_sets.is_empty());
    }
    let novel = FULL.replace("<wangtile ", "<wangtile novel=\"1\" ");
    assert!(open(&map(&novel, 1)).dropped.concat().contains("novel"));
}

#[test]
fn corner_terrains_meet_through_the_one_that_they_both_have_tiles_for() {
    let marks = [between([1, 2], 1), between([1, 3], 1)].concat();
    let level = open(&map(&set("corner", &["Sand", "Brick", "Dirt"], &marks), 1)).level;
    for seed in 0..30 {
        let mut dice = Rng::with_seed(seed);
        let mut desk = Desk::on(level.clone());
        for _ in 0..20 {
            let number = dice.u8(1..=3);
            let [from, to] = [(); 2].map(|()| IVec2::new(dice.i32(0..10), dice.i32(0..10)));
            let tool = dice.choice([Tool::Brush, Tool::Rectangle, Tool::Ellipse, Tool::Line]).unwrap();
            inked(&mut desk, number).take(tool).drag(at(from.x, from.y), at(to.x, to.y));
            assert_eq!(seams(desk.level(), LAYER), [], "seed {seed}");
            if tool != Tool::Ellipse {
                assert_eq!(marks_at(desk.level(), LAYER, to), Marks::of_mask(0b1010_1010, number));
            }
        }
    }
}

#[test]
fn turned_tiles_complete_a_set_and_one_that_ends_in_nothing_erases_cleanly() {
    let few: Vec<_> = [1, 3, 5, 7, 15].map(|bits| between([0, 1], 1)[bits]).into();
    let text = map(&format!("<transformations rotate=\"1\"/>{}", set("corner", &["Water"], &few)), 0);
    let mut desk = Desk::on(open(&text).level);
    inked(&mut desk, 1).click(at(3, 3)).click(at(5, 5));
    assert_eq!((seams(desk.level(), LAYER), desk.level().layers[0].cell_bounds().count()), (vec![], 25));
    desk.take(Tool::Eraser).click(at(5, 5));
    assert_eq!((seams(desk.level(), LAYER), desk.level().layers[0].cell_bounds().count()), (vec![], 9));
}

#[test]
fn an_edge_terrain_runs_along_the_stroke() {
    let mut desk = Desk::on(open(&map(&set("edge", &["Grass", "Road"], &between([1, 2], 0)), 1)).level);
    inked(&mut desk, 2).drag(at(2, 4), at(5, 4)).drag(at(4, 4), at(4, 6));
    let road = |x, y| marks_at(desk.level(), LAYER, IVec2::new(x, y)).mask(2);
    let [north, east, south, west] = [1, 4, 16, 64];
    assert_eq!([road(2, 4), road(3, 4), road(4, 4), road(5, 4)], [east, east | west, east | south | west, west]);
    assert_eq!([road(3, 3), road(4, 5), road(4, 6)], [0, north | south, north]);
    assert_eq!(seams(desk.level(), LAYER), []);
}

#[test]
fn a_corner_set_follows_collision_with_its_border_inside_the_solid_cells() {
    let mut desk = Desk::on(open(&map(&set("corner", &["Rock"], &between([0, 1], 1)), 0)).level);
    desk.change(|level| _ = layers::add(level, "Collision", Content::Collision(Grid::default()), None));
    let terrain = TerrainId { tileset: 0, set: 0, number: 1 };
    assert_eq!(desk.tools.terrain(), None, "an imported map's art is left alone until it is asked for");
    desk.tools.choose_terrain(desk.editor.level(), Some(TerrainBrush { terrain, art: LAYER }));
    desk.tools.paint_with(desk.editor.level(), Cell::Block(Block::Solid));
    desk.take(Tool::Rectangle).drag(at(2, 2), at(4, 6)).drag(at(2, 4), at(7, 6));
    assert_eq!((seams(desk.level(), LAYER), desk.level().layers[0].cell_bounds().count()), (vec![], 30));
    assert_eq!(marks_at(desk.level(), LAYER, IVec2::new(4, 4)).mask(1), 0b1010_1000);
}

#[test]
fn in_the_window_a_tiled_maps_terrain_is_painted_on_its_tile_layer_and_saved_there() {
    let folder = tempfile::tempdir().unwrap();
    open_in(folder.path(), "map.tmx", &map(&set("corner", &["Sand", "Brick"], &between([1, 2], 1)), 1));
    let mut window = Window::new(folder.path());
    window.open("map.tmx").key(egui::Key::Escape).key(egui::Key::T).click("Brick").drag([2, 2], [3, 2]);
    assert!(window.level().layers.iter().all(|layer| layer.id == LAYER || layer.cell_bounds().is_empty()));
    window.chord(CTRL, egui::Key::S);
    let saved = format::open(&folder.path().join("map.tmx"), &Default::default()).unwrap().level;
    let brick = |x| marks_at(&saved, LAYER, IVec2::new(x, 2)).mask(2);
    assert_eq!([0, 1, 2, 3, 4].map(brick), [0, 0b1010, 0b1010_1010, 0b1010_1010, 0b1010_0000]);
}

#[test]
fn terrain_that_follows_collision_keeps_off_a_layer_whose_art_would_collide() {
    let folder = tempfile::tempdir().unwrap();
    let floor = map(&set("corner", &["Sand", "Brick"], &between([1, 2], 1)), 1).replacen("1,", "0,", 80);
    open_in(folder.path(), "map.tmx", &floor);
    let mut window = Window::new(folder.path());
    window.open("map.tmx").key(egui::Key::Escape).click("Brick");
    let ground = window.level().layer(LAYER).unwrap().clone();
    let brush = window.drag([2, 2], [3, 2]).document().tools.terrain().unwrap();
    assert_eq!(*window.level().layer(LAYER).unwrap(), ground);
    assert_eq!(window.level().layer(brush.art).unwrap().cell_bounds().count(), 2);
    assert!(!brush.collides(window.level()) && !window.shows("makes this art collide"));
    window.ui.state_mut().request(ToolRequest::ChooseTerrain(Some(TerrainBrush { art: LAYER, ..brush })));
    assert!(window.settle().shows("makes this art collide on Ground"));
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_desert_is_painted_in_each_of_its_terrains_without_a_seam() {
    let folder = Path::new(&std::env::var("SNAGLESS_CORPUS").unwrap()).join("melonjs/tiled_example_loader/data/map");
    let mut desk = Desk::on(format::open(&folder.join("desert-infinite.tmj"), &Default::default()).unwrap().level);
    let layer = desk.tools.layer();
    let mut dice = Rng::with_seed(1);
    let old: BTreeSet<_> = seams(desk.level(), layer).into_iter().map(|at| at.to_array()).collect();
    for stroke in 0..300 {
        let from = [(); 2].map(|()| dice.f64() * 1280.0);
        let to = from.map(|at| at + dice.f64() * 300.0 - 150.0);
        inked(&mut desk, dice.u8(1..=4)).drag(pixel(from[0], from[1]), pixel(to[0], to[1]));
        let new: Vec<_> = seams(desk.level(), layer).into_iter().filter(|at| !old.contains(&at.to_array())).collect();
        assert_eq!(new, [], "stroke {stroke}");
    }
    assert!(desk.editor.position().0 > 250);
}
