//! A written map's numbers mean to Tiled, and to a game's code, what they meant before.

use std::sync::Arc;

use glam::UVec2;
use serde_json::json;
use snagless::level::{Level, Tileset};

use super::tiled_placing::rasterized;
use super::tiled_reading::open_case;
use super::{Folder, assert_says, read, tmx, tmx_layer};

fn three_tilesets() -> Level {
    let more = r#"<tileset firstgid="900" name="v" tilecount="4"/><tileset firstgid="20" name="u" tilecount="4"/>"#;
    read("map.tmx", &tmx("", &(more.to_owned() + &tmx_layer("L", "1,21,902,0,0,0,0,0")))).level
}

fn numbers(folder: &Folder) -> serde_json::Value {
    let map = folder.json("copy.tmj");
    let firsts: Vec<_> = map["tilesets"].as_array().unwrap().iter().map(|it| &it["firstgid"]).collect();
    json!([firsts, map["layers"][0]["data"].as_array().unwrap()[..3]])
}

#[test]
fn gids_are_kept_through_a_level_of_ours() {
    let folder = Folder::new();
    folder.save(&Level { link: None, ..three_tilesets() }, "copy.ron");
    assert_eq!(folder.save(&folder.open("copy.ron").level, "copy.tmj"), [""; 0]);
    assert_eq!(numbers(&folder), json!([[1, 20, 900], [1, 21, 902]]));
}

#[test]
fn only_a_tileset_that_no_longer_fits_is_renumbered_and_it_is_named() {
    let folder = Folder::new();
    let mut level = three_tilesets();
    Arc::make_mut(&mut level.tilesets[0]).count = 30;
    level.tilesets.push(Arc::new(Tileset { count: 2, ..Tileset::default() }));
    let [warning] = &folder.save(&level, "copy.tmj")[..] else { panic!() };
    assert_says(warning, "tileset \"u\" is numbered from 904, not 20");
    assert_eq!(numbers(&folder), json!([[1, 900, 904, 908], [1, 905, 902]]));
}

#[test]
fn a_sheet_that_tiled_would_cut_otherwise_is_copied_at_the_right_size() {
    let folder = Folder::new();
    let mut level = open_case("ldtk-ragged-tileset/project.ldtk").level;
    assert_says(&folder.save(&level, "copy.tmj").concat(), "a copy of 48 by 32 px");
    let tileset = &folder.json("copy.tmj")["tilesets"][0];
    assert_eq!(image::image_dimensions(folder.path(tileset["image"].as_str().unwrap())).unwrap(), (48, 32));
    assert_eq!((&tileset["columns"], &tileset["imagewidth"]), (&json!(3), &json!(48)));
    assert_eq!(folder.save(&folder.open("copy.tmj").level, "again.tmj"), [""; 0]);
    Arc::make_mut(&mut level.tilesets[0]).image.as_mut().unwrap().path = folder.path("gone.png");
    assert_says(&folder.save(&level, "copy.tmj").concat(), "make the image 48 by 32 px");
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_the_tiles_that_we_mean_whatever_the_size_of_their_sheet() {
    let folder = Folder::new();
    folder.save(&open_case("ldtk-ragged-tileset/project.ldtk").level, "ragged.tmx");
    let drawn = rasterized(&folder, "ragged.tmx");
    let strong = [8, 24, 40, 56].map(|x| drawn.get_pixel(x, 8).0.map(|channel| u8::from(channel > 127)));
    assert_eq!(strong, [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1], [1, 1, 0, 1]]);

    // Cut short to the right or below, and grown wider, with and without gaps.
    for (size, margin, spacing) in [([42, 32], 0, 0), ([48, 26], 0, 0), ([90, 32], 0, 0), ([52, 33], 3, 2)] {
        let size = UVec2::from(size);
        let colour = |x: u32, y: u32| [x, y].map(|at| (at.saturating_sub(margin) / (16 + spacing) * 50) as u8);
        let pixel = |x, y| image::Rgba([colour(x, y)[0], colour(x, y)[1], 255, 255]);
        image::RgbaImage::from_fn(size.x, size.y, pixel).save(folder.path("sheet.png")).unwrap();
        let cut = format!(r#"tilecount="6" columns="3" margin="{margin}" spacing="{spacing}""#);
        let map = tmx(r#"<image source="sheet.png"/>"#, &tmx_layer("L", "1,2,3,4,5,6,1,1"));
        folder.write("stale.tmx", map.replace(r#"tilecount="8" columns="0""#, &cut));
        for copy in ["copy.tmx", "copy.tmj"] {
            folder.save(&folder.open("stale.tmx").level, copy);
            let drawn = rasterized(&folder, copy);
            let found: Vec<_> = (0..6).map(|id| drawn.get_pixel(id % 4 * 16 + 2, id / 4 * 16 + 2).0).collect();
            assert_eq!(found, Vec::from_iter((0..6).map(|id| [id % 3 * 50, id / 3 * 50, 255, 255])), "{size}");
        }
    }
}
