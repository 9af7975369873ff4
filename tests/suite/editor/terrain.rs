//! Terrains: marking a sheet, and the art that follows collision.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use glam::{DVec2, IVec2, UVec2};
use snagless::format;
use snagless::geometry::{CellRect, polygon};
use snagless::level::edit::marking::{self, Role, Sheet};
use snagless::level::edit::{Cell, Region, Stamp, TerrainBrush, TerrainId, Turn, layers, tilesets};
use snagless::level::tools::{Tool, select};
use snagless::level::{Block, Flips, ImageRef, Level, Tile, Transformations};

use super::desk::{BACKGROUND, COLLISION, Desk, TERRAIN, assert_baked, at, cell};

const OWN: TerrainId = TerrainId { tileset: 1, set: 0, number: 1 };
const COLUMNS: i32 = 10;

/// A sheet whose tiles have the shapes of these blocks.
struct Drawn<'a>(&'a [&'a str]);

impl Sheet for Drawn<'_> {
    fn id_at(&self, place: IVec2) -> Option<u32> {
        Some((place.y * COLUMNS + place.x) as u32)
    }

    fn is_opaque(&self, id: u32, share: DVec2) -> bool {
        let symbol = self.0.get(id as usize / 10).and_then(|row| row.chars().nth(id as usize % 10));
        let outline: Vec<_> = symbol.and_then(Block::from_symbol).unwrap_or_default().outline(DVec2::ONE).collect();
        !outline.is_empty() && polygon::contains(&outline, share)
    }
}

fn area(from: [i32; 2], to: [i32; 2]) -> CellRect {
    CellRect::spanning(from.into(), to.into())
}

/// With a second tileset, whose one terrain has these tiles and follows collision.
fn desk_with(width: i32, height: i32, roles: &[(u32, Role)]) -> Desk {
    let mut desk = Desk::new(width, height);
    desk.editor.edit("Mark", |level| {
        let image = ImageRef { path: "/own.png".into(), size: UVec2::splat(160), key: None };
        tilesets::adopt(level, &tilesets::from_image(image, UVec2::splat(16), 0, 0).unwrap());
        marking::add_terrain(level, 1);
        marking::assign(level, OWN, roles);
    });
    desk.tools.choose_terrain(desk.editor.level(), Some(TerrainBrush { terrain: OWN, art: TERRAIN }));
    desk.tools.forget_missing(desk.editor.level());
    desk
}

fn three_by_three() -> Vec<(u32, Role)> {
    marking::as_box(&Drawn(&["###"; 3]), area([0, 0], [2, 2]))
}

fn art(level: &Level) -> Vec<String> {
    let name = |x, y| match cell(level, TERRAIN, x, y) {
        Cell::Tile(tile) => Tile::new(0, tile.id(), tile.flips()).unwrap().to_string(),
        _ => ".".to_owned(),
    };
    let size = level.bounds.size();
    let row = |y| (0..size.x).map(|x| name(x, y)).collect::<Vec<_>>().join(" ");
    (0..size.y).map(|y| row(y).trim_end_matches([' ', '.']).to_owned()).collect()
}

#[test]
fn a_box_skips_the_blank_tiles_between_its_own() {
    let spaced = marking::as_box(&Drawn(&["", ".#.#.#", "", ".#.#.#", "", ".#.#.#"]), area([0, 0], [7, 6]));
    assert_eq!(spaced.iter().map(|(id, _)| *id).collect::<Vec<_>>(), [11, 13, 15, 31, 33, 35, 51, 53, 55]);
    assert!(spaced.iter().map(|(_, role)| role).eq(three_by_three().iter().map(|(_, role)| role)));
}

#[test]
fn a_three_by_three_gives_its_nearest_tile_to_ledges_pillars_and_inner_corners() {
    let mut desk = desk_with(11, 7, &three_by_three());
    desk.draw(&["", ".###..###", ".###", ".#####..#", ".#####..#", ".#####..#"]);
    assert_eq!(
        art(desk.level()),
        [
            "",
            ". 0 1 2 . . 0 1 2",
            ". 10 11 12",
            ". 10 11 11 1 2 . . 2",
            ". 10 11 11 11 12 . . 12",
            ". 20 21 21 21 22 . . 22",
            ""
        ]
    );
}

#[test]
fn an_inner_corner_is_used_where_it_belongs_and_mirrored_only_if_that_is_allowed() {
    let mut roles = three_by_three();
    roles.push((5, Role::Ground(!0b10)));
    let mut desk = desk_with(9, 6, &roles);
    let rows = ["", "...###", ".#######", ".#######", ".#######"];
    assert_eq!(art(desk.draw(&rows).level())[2], ". 0 1 5h 11 5 1 2");
    desk.editor
        .edit("Forbid", |level| Arc::make_mut(&mut level.tilesets[1]).transformations = Transformations::default());
    assert_eq!(art(desk.draw(&rows).level())[2], ". 0 1 11 11 5 1 2");
}

#[test]
fn slopes_are_read_from_transparency_with_the_tiles_that_they_rest_on() {
    let sheet = Drawn(&["ab./..#", "##.#.j", "###..k", "7F"]);
    let found: BTreeMap<_, _> = marking::as_slopes(&sheet, area([0, 0], [6, 3])).into_iter().collect();
    let block = |symbol| Block::from_symbol(symbol).unwrap();
    let slopes = [(0, 'a'), (1, 'b'), (3, '/'), (15, 'j'), (25, 'k'), (30, '7'), (31, 'F')];
    let under = [(10, 'a'), (11, 'b'), (13, '/'), (20, '7'), (21, 'F')];
    let wanted = slopes.map(|(id, it)| (id, Role::Block(block(it)))).into_iter();
    assert_eq!(found, wanted.chain(under.map(|(id, it)| (id, Role::Under(block(it))))).collect());
}

#[test]
fn a_slope_brings_the_tile_under_it_and_takes_it_away_again() {
    let mut roles = three_by_three();
    roles.extend(marking::as_slopes(&Drawn(&[".....ab/", ".....###"]), area([5, 0], [7, 1])));
    let mut desk = desk_with(11, 5, &roles);
    desk.draw(&["", "../##cd", ".########", ".########"]);
    assert_eq!(art(desk.level())[1..3], [". . 7 1 1 6h 5h", ". 0 17 11 11 16h 15h 1 2"]);
    desk.take(Tool::Eraser).click(at(2, 1));
    assert_eq!(art(desk.level())[1..3], [". . . 0 1 6h 5h", ". 0 1 11 11 16h 15h 1 2"]);
}

#[test]
fn every_block_turns_into_the_block_of_its_turned_outline() {
    for (block, flips) in Block::all().flat_map(|block| (0..8).map(move |bits| (block, Flips::from_bits(bits)))) {
        let turned: Vec<_> = flips.of_block(block).outline(DVec2::ONE).collect();
        assert_eq!(turned.len(), block.outline(DVec2::ONE).count());
        assert!(block.outline(DVec2::ONE).all(|corner| turned.contains(&flips.apply(corner, DVec2::ONE))), "{block:?}");
        assert_eq!(Block::from_symbol(block.symbol()), Some(block));
    }
    let mut desk = Desk::new(4, 2);
    let pair = [Block::GentleUpLow, Block::GentleUpHigh];
    desk.stamp(Stamp::from_fn(IVec2::new(2, 1), |at| Cell::Block(pair[at.x as usize]))).click(at(1, 1));
    select::turn(&mut desk.tools, &mut desk.editor, Turn::FlipAcross);
    assert_eq!(desk.click(at(3, 1)).rows(), ["....", "abcd"]);
    assert_baked(&desk.editor);
}

#[test]
fn variants_come_by_weight_and_stay_when_their_neighbours_are_painted() {
    let mut roles = three_by_three();
    roles.extend([5, 6].map(|id| (id, Role::Ground(u8::MAX))));
    let mut desk = desk_with(100, 100, &roles);
    desk.editor.edit("Weigh", |level| [(5, 0.25), (6, 0.0)].map(|(id, it)| marking::set_weight(level, 1, id, it)));
    desk.take(Tool::Fill).click(at(0, 0));
    let filled = art(desk.level());
    let count = |id| filled.iter().flat_map(|row| row.split(' ')).filter(|name| *name == id).count();
    assert!((1850..2150).contains(&count("5")), "{}", count("5"));
    assert_eq!(count("5") + count("11"), 10_000);

    desk.take(Tool::Eraser).drag(at(3, 3), at(40, 9)).take(Tool::Brush).drag(at(3, 3), at(40, 9));
    assert_eq!(art(desk.level()), filled);
    let by_hand = Cell::Tile(Tile::new(1, 6, Flips::default()).unwrap());
    desk.editor.paint("Place", TERRAIN, &Region::rect(area([5, 50], [5, 50])), None, |_, _| Some(by_hand));
    assert_eq!(cell(desk.click(at(6, 50)).level(), TERRAIN, 5, 50), by_hand);
}

#[test]
fn the_art_depends_on_the_collision_and_not_on_the_order_of_the_strokes() {
    for seed in 0..20 {
        let mut dice = Rng::with_seed(seed);
        let mut desk = Desk::new(12, 12);
        for _ in 0..60 {
            let block = if dice.bool() { Block::Solid } else { dice.choice(Block::all().collect::<Vec<_>>()).unwrap() };
            let [from, to] = [(); 2].map(|()| at(dice.i32(0..12), dice.i32(0..12)));
            desk.block(block).take(if dice.u8(..5) == 0 { Tool::Eraser } else { Tool::Line }).drag(from, to);
        }
        let rows = desk.rows();
        let at_once = art(Desk::new(12, 12).draw(&rows.iter().map(String::as_str).collect::<Vec<_>>()).level());
        assert_eq!(art(desk.level()), at_once, "seed {seed}");
    }
}

#[test]
fn the_templates_of_the_first_level_files_paint_as_they_did() {
    let old = |kind: &str| {
        let text = format!(
            r#"(format: "snagless-level", version: 1, name: "Old", tile_size: (16, 16), size: (5, 5),
            tilesets: [(name: "T", image: (path: "t.png", size: (256, 256)), tile_size: (16, 16), columns: 16, count: 256,
                autotiles: [(name: "Rock", kind: {kind}, first: 17, extras: {{'/': 200}})])],
            layers: [(id: 2, name: "Collision", collision: {{}}), (id: 3, name: "Art", tiles: {{}})])"#
        );
        format::from_str(&text, Path::new("/old.ron")).unwrap().level
    };
    let tidy = |mask: u8| mask & (0b0101_0101 | (mask.rotate_left(1) & mask.rotate_right(1)));
    for (kind, mask) in ["Sides16", "Blob47"].into_iter().flat_map(|kind| (0..=u8::MAX).map(move |mask| (kind, mask))) {
        let side = |bit: u8| usize::from(mask >> bit & 1);
        let index = (0..tidy(mask)).filter(|&other| other == tidy(other)).count() as u32;
        let [x, y] = match kind {
            "Sides16" => [[0, 1, 3, 2][side(2) + 2 * side(6)], [3, 0, 2, 1][side(4) + 2 * side(0)]],
            _ => [index % 8, index / 8],
        };
        let row = |bits: [usize; 3]| bits.map(|bit| if bit == 8 || mask >> bit & 1 == 1 { '#' } else { '.' });
        let rows = [[7, 0, 1], [6, 8, 2], [5, 4, 3]].map(|bits| format!(".{}", String::from_iter(row(bits))));
        let mut desk = Desk::on(old(kind));
        desk.draw(&["", &rows[0], &rows[1], &rows[2]]);
        assert_eq!(cell(desk.level(), TERRAIN, 2, 2), super::desk::tile(17 + y * 16 + x), "{kind} {mask:08b}");
    }
    let mut desk = Desk::on(old("Blob47"));
    assert_eq!(art(desk.draw(&["/H"]).level())[0], "200");
    let saved = format::to_string(desk.level(), Path::new("/old.ron")).unwrap();
    assert_eq!(format::from_str(&saved, Path::new("/old.ron")).unwrap().level.tilesets, desk.level().tilesets);
}

#[test]
fn a_level_with_a_bad_terrain_is_refused_with_the_place_and_the_cause() {
    let text = format::to_string(desk_with(2, 2, &three_by_three()).level(), Path::new("/a.ron")).unwrap();
    for (from, to, wanted) in [
        ("\"1,1,1,1,1,1,1,1\"", "\"1,1,1,1,2,1,1,1\"", "terrain set \"Grass\": tile 86 is marked with a terrain"),
        ("\"1,1,1,1,1,1,1,1\"", "\"1,1\"", "is not eight terrain numbers"),
        ("'H':", "'?':", "'?' is not the symbol of a block"),
        ("weight: 0.1", "weight: NaN", "a tile's weight"),
    ] {
        assert!(text.contains(from), "{from}");
        let error = format::from_str(&text.replacen(from, to, 1), Path::new("/a.ron")).err().unwrap().to_string();
        assert!(error.contains(wanted) && error.contains("a.ron"), "{error}");
    }
}

#[test]
fn the_terrain_and_the_current_layer_come_back_with_their_layers() {
    let mut desk = Desk::new(3, 3);
    let chosen = desk.tools.terrain().unwrap();
    desk.change(|level| _ = layers::remove(level, TERRAIN)).click(at(1, 1));
    assert_eq!(cell(desk.level(), BACKGROUND, 1, 1), Cell::Empty, "no other layer is drawn on in its place");
    assert_eq!(desk.undo().undo().tools.terrain(), Some(chosen));
    assert_ne!(cell(desk.click(at(1, 1)).level(), TERRAIN, 1, 1), Cell::Empty);

    assert_ne!(desk.change(|level| _ = layers::remove(level, COLLISION)).tools.layer(), COLLISION);
    assert_eq!(desk.undo().tools.layer(), COLLISION);
}

#[test]
fn the_terrain_and_the_stamp_stay_themselves_when_others_come_and_go() {
    let mut desk = desk_with(3, 3, &three_by_three());
    let name = |desk: &Desk| desk.tools.terrain().map(|brush| brush.terrain.art(desk.level()).unwrap().name.clone());
    let own = |tileset| Stamp::single(Cell::Tile(Tile::new(tileset, 4, Flips::default()).unwrap()));
    desk.stamp(own(1)).change(|level| tilesets::remove(level, 0));
    assert_eq!((name(&desk).as_deref(), &desk.tools.stamp), (Some("Ground"), &own(0)));
    assert_eq!((name(desk.undo()).as_deref(), &desk.tools.stamp), (Some("Ground"), &own(1)));
    assert_eq!(name(desk.change(|level| marking::rename_terrain(level, OWN, "Moss"))).as_deref(), Some("Moss"));
    assert_eq!(name(desk.undo()).as_deref(), Some("Ground"));

    let grass = TerrainId { tileset: 0, ..OWN };
    desk.follow_with(1).change(|level| marking::remove_terrain(level, grass));
    assert_eq!(name(&desk).as_deref(), Some("Stone"));
    assert_eq!(name(desk.undo().follow_with(0).change(|level| marking::remove_terrain(level, grass))), None);
    assert_eq!(name(desk.undo()).as_deref(), Some("Grass"));
}

#[test]
fn a_terrain_paints_and_erases_straight_on_an_art_layer() {
    let mut desk = desk_with(6, 5, &three_by_three());
    desk.tools.choose_layer(desk.editor.level(), TERRAIN);
    desk.tools.choose_ink(desk.editor.level(), OWN);
    desk.take(Tool::Rectangle).drag(at(1, 1), at(2, 3)).drag(at(3, 1), at(4, 3));
    assert_eq!(art(desk.level())[1..4], [". 0 1 1 2", ". 10 11 11 12", ". 20 21 21 22"]);
    desk.take(Tool::Eraser).drag(at(4, 1), at(4, 3));
    assert_eq!(art(desk.level())[1..4], [". 0 1 2", ". 10 11 12", ". 20 21 22"]);
    assert_eq!(desk.rows(), ["......"; 5]);
}
