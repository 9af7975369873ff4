//! Where a tile and its shapes go, under each of a tileset's settings and several at once.

use std::process::Command;

use glam::DVec2;
use snagless::geometry::Rect;
use snagless::level::Level;

use super::tiled_reading::open_case;
use super::{Folder, assert_says, solid};

const DIAGONAL: u32 = 1 << 29;
const GRID: &str = r#"tilerendersize="grid""#;
const ASPECT: &str = r#"fillmode="preserve-aspect-fit""#;

/// A map as Tiled draws it.
pub fn rasterized(folder: &Folder, map: &str) -> image::RgbaImage {
    let mut tiled = Command::new("tmxrasterizer");
    tiled.env("QT_QPA_PLATFORM", "offscreen").current_dir(folder.path("")).args(["--no-smoothing", map, "tiled.png"]);
    let ran = tiled.output().unwrap();
    assert!(ran.status.success(), "{map}: {}", String::from_utf8_lossy(&ran.stderr));
    image::open(folder.path("tiled.png")).unwrap().into_rgba8()
}

/// With a map whose cells are 16 by 24, and whose tile is 32 by 16 and offset by (4, 8). Of that tile, the part that
/// is `shape` px from its top-left corner is red and collides.
fn folder_with(settings: &str, shape: [u32; 2], placed: &str) -> Folder {
    let folder = Folder::new();
    let [w, h] = shape;
    let pixel = |x, y| image::Rgba(if x < w && y < h { [255, 0, 0, 255] } else { [0; 4] });
    image::RgbaImage::from_fn(32, 16, pixel).save(folder.path("tile.png")).unwrap();
    let map = format!(
        r#"<map orientation="orthogonal" width="12" height="8" tilewidth="16" tileheight="24">
        <tileset firstgid="1" name="t" tilewidth="32" tileheight="16" {settings}>
        <tileoffset x="4" y="8"/><image source="tile.png" width="32" height="16"/>
        <tile id="0"><objectgroup><object width="{w}" height="{h}"/></objectgroup></tile></tileset>{placed}</map>"#
    );
    folder.write("map.tmx", map);
    folder
}

/// In the cell whose bottom-left corner is (64, 96).
fn in_layer(gid: u32) -> String {
    format!(r#"<layer name="Solid" x="4" y="3" width="1" height="1"><data encoding="csv">{gid}</data></layer>"#)
}

fn as_object(gid: u32, attributes: &str) -> String {
    format!(r#"<objectgroup name="Solid"><object gid="{gid}" x="64" y="96" {attributes}/></objectgroup>"#)
}

fn red_part(picture: &image::RgbaImage) -> Rect {
    let red = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 200 && pixel[1] < 50 && pixel[3] > 127);
    Rect::around(red.flat_map(|(x, y, _)| [0.0, 1.0].map(|past| DVec2::new(x.into(), y.into()) + past)))
}

fn solid_box(level: &Level) -> [f64; 4] {
    let Rect { x, y, w, h } = solid(level).1;
    [x, y, w, h]
}

#[test]
fn a_tile_keeps_its_proportions_and_scales_its_offset() {
    assert_eq!(solid_box(&open_case("preserve-aspect-fit.tmx").level), [16.0, 20.0, 16.0, 8.0]);
    assert_eq!(solid_box(&open_case("grid-render-size-with-offset.tmx").level), [16.0, 20.0, 16.0, 16.0]);
}

/// The boxes are worked out from `CellRenderer::render`, since Tiled 1.8 has neither setting.
#[test]
fn shapes_art_and_copies_agree_under_settings_together() {
    let both = format!("{GRID} {ASPECT}");
    let centred = format!(r#"{ASPECT} objectalignment="center""#);
    for (settings, placed, wanted) in [
        (GRID, in_layer(1), [66.0, 84.0, 16.0, 24.0]),
        (GRID, in_layer(1 | DIAGONAL), [66.0, 92.0, 24.0, 16.0]),
        (&both, in_layer(1), [66.0, 84.0, 16.0, 8.0]),
        (&both, in_layer(1 | DIAGONAL | 1 << 31), [74.0, 84.0, 8.0, 16.0]),
        (ASPECT, in_layer(1), [68.0, 88.0, 32.0, 16.0]),
        (GRID, as_object(1, ""), [68.0, 88.0, 32.0, 16.0]),
        (ASPECT, as_object(1, r#"width="64" height="64""#), [72.0, 64.0, 64.0, 32.0]),
        (&centred, as_object(1 | 1 << 30, r#"width="64" height="8""#), [58.0, 96.0, 16.0, 8.0]),
    ] {
        let folder = folder_with(settings, [32, 16], &placed);
        let level = Level { link: None, ..folder.open("map.tmx").level };
        for copy in ["copy.ron", "copy.tmx", "copy.tmj"] {
            assert_eq!(folder.save(&level, copy), [""; 0]);
            assert_eq!(solid_box(&folder.open(copy).level), wanted, "{settings} {placed} {copy}");
        }
        folder.ok("export map.tmx -o out.json --art");
        let exported = folder.json("out.json")["art"][0]["tiles"][0]["at"].clone();
        assert_eq!(serde_json::from_value::<[f64; 4]>(exported).unwrap(), wanted, "{settings} {placed}");
        folder.ok("render map.tmx -o ours.png --scale 1 --overlays none");
        let Rect { x, y, w, h } = red_part(&image::open(folder.path("ours.png")).unwrap().into_rgba8());
        assert_eq!([x, y, w, h], wanted, "{settings} {placed}");
    }
}

#[test]
fn a_level_of_ours_that_only_fits_its_tiles_to_the_grid_opens_as_it_did() {
    let folder = folder_with(GRID, [32, 16], &in_layer(1 | DIAGONAL));
    folder.ok("convert map.tmx -o old.ron");
    folder.replace("old.ron", "fit_as_tiled: true,", "");
    let level = folder.open("old.ron").level;
    assert_eq!(solid_box(&level), [68.0, 80.0, 16.0, 24.0]);
    assert_says(&folder.save(&level, "copy.tmx").concat(), "so those will move");
}

#[test]
#[ignore = "needs Tiled"]
fn shapes_lie_where_tiled_draws_their_art() {
    for gid in (0..8).map(|flips| 1 | flips << 29) {
        for (settings, placed) in [
            ("", in_layer(gid)),
            ("", as_object(gid, r#"width="64" height="8""#)),
            ("", as_object(gid, r#"width="16""#)),
            (r#"objectalignment="top""#, as_object(gid, r#"width="16" height="32" rotation="90""#)),
        ] {
            let folder = folder_with(settings, [8, 12], &placed);
            let level = folder.open("map.tmx").level;
            folder.save(&level, "copy.tmx");
            for map in ["map.tmx", "copy.tmx"] {
                assert_eq!(red_part(&rasterized(&folder, map)), solid(&level).1, "{map}: {settings} {placed}");
            }
        }
    }
}
