//! The sample world: sound, finishable, and the same when it is exported as one map.

use std::collections::BTreeSet;

use serde_json::Value;
use snagless::level::edit::{LayerGrid, Region, TerrainBrush};
use snagless::level::{Block, Content};
use snagless::{CollisionMap, Keys, ObjectRole, Player, format};

use super::desk::COLLISION;
use super::window::Window;
use crate::formats::{Folder, assert_says};
use crate::support::repo;

fn hollow() -> Folder {
    Folder::copy_of(&repo("maps/hollow"))
}

fn keys_at(route: &Value, step: u64) -> Keys {
    let named =
        [("left", Keys::LEFT), ("right", Keys::RIGHT), ("up", Keys::UP), ("down", Keys::DOWN), ("jump", Keys::JUMP)];
    let covers = |span: &&Value| (span["from"].as_u64().unwrap()..span["to"].as_u64().unwrap()).contains(&step);
    let down =
        route["keys"].as_array().unwrap().iter().filter(covers).flat_map(|span| span["down"].as_array().unwrap());
    down.fold(Keys::NONE, |all, key| all | named.iter().find(|(name, _)| key == name).unwrap().1)
}

#[test]
fn it_has_no_finding_and_each_proved_route_plays_on_its_export() {
    let folder = hollow();
    assert_says(&folder.ok("check hollow.world --world").stdout, "No findings");
    let report = &folder.ok("reach hollow.world --world --format json").json()["levels"][0];
    assert_eq!(report["traps"], serde_json::json!([]));
    folder.ok("export hollow.world --world --art -o out/world.ron");
    let map = CollisionMap::load(folder.path("out/world.ron")).unwrap();
    assert_eq!(map.bounds(), [0.0, 0.0, 1920.0, 368.0]);
    let wanted = map.objects().filter(|it| matches!(it.role(), Some(ObjectRole::Goal | ObjectRole::Pickup)));
    let mut wanted: BTreeSet<u64> = wanted.map(|object| object.id()).collect();
    assert_eq!(wanted.len(), 16);
    for target in report["targets"].as_array().unwrap() {
        let id = target["id"].as_u64().unwrap();
        let mut player = Player::at_start(&map).unwrap();
        let touches = (0..target["route"]["steps"].as_u64().unwrap()).any(|step| {
            player.step(&map, keys_at(&target["route"], step));
            assert!(!player.is_hurt());
            player.touched(&map).any(|object| object.id() == id)
        });
        assert!(touches, "{} at {}", target["name"], target["at"]);
        wanted.remove(&id);
    }
    assert_eq!(wanted, BTreeSet::new());
}

#[test]
fn rooms_keep_their_own_tiles_and_references_in_an_exported_world() {
    let folder = hollow();
    for (name, image) in [("glade.ron", "a.png"), ("gorge.ron", "b.png"), ("keep.ron", "c.png")] {
        let mut level = folder.open(name).level;
        std::sync::Arc::make_mut(&mut level.tilesets[0]).image.as_mut().unwrap().path = folder.path(image);
        let object = level.objects().find(|(.., object)| object.kind == "pickup").unwrap().2.id;
        let object = level.object_mut(object).unwrap();
        object.id = 7;
        object.properties.insert("itself".into(), snagless::level::Value::Object(7));
        folder.save(&level, name);
    }
    folder.ok("export hollow.world --world --art -o world.json");
    folder.ok("export hollow.world --world --art -o world.ron");
    let map = CollisionMap::load(folder.path("world.ron")).unwrap();
    let images: BTreeSet<_> = map.art().map(|tile| (tile.bounds()[0] as u32 / 640, tile.image().to_owned())).collect();
    assert!(images.into_iter().eq((0..).zip(["a.png", "b.png", "c.png"].map(String::from))));
    let objects = folder.json("world.json")["objects"].as_array().unwrap().clone();
    let referring = objects.iter().filter(|object| object["properties"]["itself"] == object["id"]);
    assert_eq!(referring.map(|object| object["id"].as_u64()).collect::<BTreeSet<_>>().len(), 3);
    assert_says(&folder.refused("export glade.ron --world -o one.ron"), "it holds no world");
}

#[test]
fn its_art_is_what_the_editor_would_paint_and_it_has_both_kinds_of_slope() {
    for name in ["glade", "gorge", "keep"] {
        let path = repo(&format!("maps/hollow/{name}.ron"));
        let level = format::open(&path, &Default::default()).unwrap().level;
        assert_eq!(*level.tilesets[0], snagless::draw::starter_tileset());
        let grid = LayerGrid::of(&level, COLLISION).unwrap();
        assert_eq!(TerrainBrush::suggest(&level).unwrap().mend(&level, grid, &Region::rect(grid.bounds)), []);
        let Content::Collision(blocks) = &level.layer(COLLISION).unwrap().content else { panic!("no collision") };
        assert!([Block::SlopeTopLeft, Block::GentleUpLow].iter().all(|block| blocks.census().contains_key(block)));
    }
}

#[test]
fn the_editor_opens_it_as_a_world_and_keeps_what_the_user_has_saved_over_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    window.command("Open the hollow").wait("it has its world", |window| window.document().world.is_some());
    assert_eq!(window.document().world.as_ref().unwrap().world.rooms.len(), 3);
    window.key(egui::Key::F3).click("Export the world").click("Close");
    let map = CollisionMap::load(folder.path().join("data/samples/hollow.collision.ron")).unwrap();
    assert!(map.bounds()[2] == 1920.0 && map.art().count() > 2000 && Player::at_start(&map).is_some());
    window.drag([5, 1], [5, 1]).chord(super::window::CTRL, egui::Key::S).command("Close the level");
    assert_eq!(window.command("Open the hollow").row(1), ".....#");
}

#[test]
fn a_shorter_copy_of_the_starter_sheet_keeps_its_pixels_and_gains_the_new_rows() {
    let folder = hollow();
    let painted = image::Rgba([1, 2, 3, 255]);
    image::RgbaImage::from_pixel(256, 192, painted).save(folder.path("snagless-tiles.png")).unwrap();
    folder.ok("export glade.ron --art -o out.ron");
    let [ours, copy] =
        [repo("assets/tiles.png"), folder.path("snagless-tiles.png")].map(|it| image::open(it).unwrap().into_rgba8());
    assert_eq!(copy.dimensions(), ours.dimensions());
    assert!(copy.enumerate_pixels().all(|(x, y, pixel)| *pixel == if y < 192 { painted } else { ours[(x, y)] }));
}
