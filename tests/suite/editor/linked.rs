//! Working beside another editor.

use std::fs;
use std::path::Path;

use egui::Key;
use glam::IVec2;
use snagless::collision::Material;
use snagless::{CollisionMap, format};

use super::window::{CTRL, Window};
use crate::formats::Folder;

/// A Tiled map of 8 by 4 tiles, with a floor of this many in a layer of this name.
fn write_map(folder: &Path, layer: &str, floor: usize) {
    let data: Vec<u32> = (0..32).map(|index| u32::from((24..24 + floor).contains(&index))).collect();
    let map = serde_json::json!({
        "type": "map", "orientation": "orthogonal", "width": 8, "height": 4, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{
            "firstgid": 1, "name": "rock", "image": "missing.png", "imagewidth": 32, "imageheight": 16,
            "tilewidth": 16, "tileheight": 16, "tilecount": 2, "columns": 2,
        }],
        "layers": [{ "id": 1, "type": "tilelayer", "name": layer, "width": 8, "height": 4, "data": data }],
    });
    fs::write(folder.join("map.tmj"), map.to_string()).unwrap();
}

fn import(folder: &Path, layer: &str) -> Window {
    write_map(folder, layer, 4);
    let mut window = Window::new(folder);
    // Escape leaves the question of which engine the game uses.
    window.open("map.tmj").key(Key::Escape);
    window
}

fn floor(window: &Window) -> usize {
    (0..8).filter(|&x| window.document().editor.terrain().is(IVec2::new(x, 3), Material::Solid)).count()
}

#[test]
fn an_import_says_what_was_guessed_and_its_rule_changes_live() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = import(folder.path(), "Walls");
    assert!(window.shows("missing.png") && window.shows("Walls") && floor(&window) == 4);
    window.click("Change what is solid");
    let label = snagless::level::guess::choices(window.level())[0].label.clone();
    egui_kittest::kittest::Queryable::get_by_role_and_label(&window.ui, egui::Role::ComboBox, &label).click();
    assert_eq!(floor(window.settle().click("no")), 0);
    assert_eq!(floor(window.click("Guess")), 4);
}

#[test]
fn a_changed_source_is_reloaded_and_exported_again_keeping_what_is_ours() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = import(folder.path(), "Walls");
    let source = fs::read(folder.path().join("map.tmj")).unwrap();
    window.key(Key::I).click("Walker").drag([2, 2], [2, 2]).key(Key::Enter).ui.run_steps(20);
    window.key(Key::Enter).chord(CTRL, Key::E).enter("out.ron").chord(CTRL, Key::S).key(Key::Enter);
    assert_eq!(fs::read(folder.path().join("map.tmj")).unwrap(), source);
    assert!(format::open(&folder.path().join("map.ron"), &Default::default()).unwrap().level.link.is_some());
    let sprites = window.level().sprites();
    let inputs = window.document().play.session.recording.inputs().to_vec();

    write_map(folder.path(), "Walls", 7);
    window.wait("it reloads", |window| floor(window) == 7).settle();
    assert_eq!((window.level().sprites(), window.document().play.session.recording.inputs()), (sprites, &inputs[..]));
    assert!(!inputs.is_empty() && !window.document().is_unsaved());
    let exported = CollisionMap::load(folder.path().join("out.ron")).unwrap();
    assert_eq!(exported.rects().map(|[.., w, _]| w).sum::<f64>(), 7.0 * 16.0);
}

#[test]
fn edits_to_the_sources_layers_are_never_dropped_without_asking() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = import(folder.path(), "Walls");
    assert_eq!(floor(window.click("Layer Walls").drag([4, 3], [4, 3])), 5);
    write_map(folder.path(), "Walls", 2);
    window.wait("it asks", |window| window.shows("Reload map.tmj?")).settle();
    assert_eq!(floor(window.click("Keep mine")), 5);

    assert!(window.chord(CTRL, Key::S).shows("map.tmj has changed on disk"));
    window.click("Save as independent").key(Key::Enter).chord(CTRL, Key::W).open("map.ron");
    assert_eq!((floor(&window), window.level().link.is_none()), (5, true));
    window.command("tiled").enter("back.tmx").open("back.tmx");
    assert_eq!((floor(&window), window.ui.state().state().documents().len()), (5, 2));
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS"]
fn a_corpus_project_asks_which_level_to_open() {
    let folder = tempfile::tempdir().unwrap();
    let entries = format::list(&crate::support::corpus("ldtk")).unwrap();
    let second = &entries.windows(2).find(|pair| pair[0].path == pair[1].path).unwrap()[1];
    let mut window = Window::new(folder.path());
    window.open(second.path.to_str().unwrap()).key(Key::ArrowDown).key(Key::Enter);
    assert_eq!(window.level().link.as_ref().unwrap().level, second.level);
}

const MAP: &str = r#"<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16" nextobjectid="1">
 <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="2" columns="2"><image source="rock.png" width="32" height="16"/></tileset>
 <layer id="1" name="Walls" width="8" height="4"><data encoding="csv">
0,0,0,0,0,0,0,0,
0,0,0,0,0,0,0,0,
0,0,0,0,0,0,0,0,
1,1,1,1,0,0,0,0
</data></layer>
</map>
"#;

fn opened() -> (Folder, Window) {
    let folder = Folder::new();
    folder.write("map.tmx", MAP);
    let mut window = Window::new(&folder.path(""));
    // Escape leaves the question of which engine the game uses.
    window.open("map.tmx").key(Key::Escape);
    (folder, window)
}

/// Until the watcher has told of whatever was written before an image that the level lacks.
fn let_changes_in(folder: &Folder, window: &mut Window) {
    let lacks_it = |window: &Window| window.document().notices.iter().any(|it| it.contains("rock.png"));
    assert!(lacks_it(window));
    image::RgbaImage::from_pixel(32, 16, image::Rgba([9; 4])).save(folder.path("rock.png")).unwrap();
    window.wait("the image is seen", |window| !lacks_it(window)).settle();
}

#[test]
fn saving_writes_the_map_and_asks_nothing_even_with_more_edits_made_since() {
    let (folder, mut window) = opened();
    window.click("Layer Walls").drag([4, 3], [4, 3]).chord(CTRL, Key::S);
    assert_eq!(folder.text("map.tmx"), MAP.replace("1,1,1,1,0", "1,1,1,1,1"));
    assert!(!window.document().is_unsaved() && window.shows("Saved map.tmx") && !folder.path("map.ron").exists());
    window.drag([5, 3], [5, 3]);
    let_changes_in(&folder, &mut window);
    assert!(!window.shows("Reload map.tmx?") && window.document().is_unsaved());
    window.chord(CTRL, Key::Z).chord(CTRL, Key::Z).chord(CTRL, Key::S);
    assert_eq!(folder.text("map.tmx"), MAP);
}

#[test]
fn what_the_map_cannot_hold_is_asked_about_before_anything_is_written() {
    let (folder, mut window) = opened();
    window.click("Layer Walls").drag([4, 3], [4, 3]);
    let wider = snagless::geometry::CellRect::new([0, 0].into(), [9, 4].into());
    window.ui.state_mut().request(snagless::app::state::Request::ResizeLevel(wider));
    window.settle().chord(CTRL, Key::S);
    assert!(window.shows("the level's size") && folder.text("map.tmx") == MAP);
    window.click("Drop those and save");
    assert_eq!((folder.text("map.tmx"), window.level().bounds.size().x), (MAP.replace("1,1,1,1,0", "1,1,1,1,1"), 8));
}

#[test]
fn what_only_we_keep_goes_in_a_linked_level_after_the_map_is_written() {
    let (folder, mut window) = opened();
    window.click("Layer Painted collision").drag([7, 0], [7, 0]).click("Layer Walls").drag([4, 3], [4, 3]);
    window.chord(CTRL, Key::S);
    assert!(folder.text("map.tmx") != MAP && window.document().is_unsaved());
    window.key(Key::Enter);
    assert!(!window.document().is_unsaved());
    assert_eq!(folder.open("map.ron").level.layers, window.level().layers);
}

#[test]
fn a_copy_saved_over_the_source_has_its_painted_collision_once() {
    let (folder, mut window) = opened();
    window.click("Layer Painted collision").drag([7, 0], [7, 0]);
    for _ in 0..2 {
        window.command("copy for tiled").enter("map.tmx").click("Replace");
    }
    window.drag([6, 0], [6, 0]);
    let_changes_in(&folder, &mut window);
    let painted =
        |level: &snagless::level::Level| level.layers.iter().filter(|it| it.name.starts_with("Painted")).count();
    assert_eq!([painted(window.level()), painted(&folder.open("map.tmx").level)], [1, 1]);
    assert!(!window.shows("Reload map.tmx?"));
}

#[test]
fn a_save_that_would_take_back_somebody_elses_change_asks_first() {
    let (folder, mut window) = opened();
    folder.replace("map.tmx", "1,1,1,1,0", "1,1,1,1,1");
    window.wait("it reloads", |window| floor(window) == 5).settle().chord(CTRL, Key::Z).chord(CTRL, Key::S);
    assert!(window.shows("undone a reload") && folder.text("map.tmx") != MAP);
    window.click("Replace them");
    assert_eq!(folder.text("map.tmx"), MAP);
}

#[test]
fn recovered_edits_are_saved_unless_the_level_has_changed_under_them() {
    for (theirs, is_saved) in [(["<map ", "<!-- theirs --><map "], true), (["0,0,0,0", "1,0,0,0"], false)] {
        let (folder, mut window) = opened();
        window.click("Layer Walls").drag([4, 3], [4, 3]).ui.run_steps(400);
        window.settle();
        drop(window);
        folder.replace("map.tmx", theirs[0], theirs[1]);
        Window::new(&folder.path("")).click("Recover").chord(CTRL, Key::S);
        assert_eq!(folder.text("map.tmx").contains("1,1,1,1,1"), is_saved);
        assert!(folder.text("map.tmx").contains(theirs[1]));
    }
}
