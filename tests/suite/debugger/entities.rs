//! Entities, and properties that are enums, lists, points and references.

use std::collections::BTreeMap;

use egui::Key;
use egui_kittest::kittest::Queryable;
use glam::{DVec2, IVec2, UVec2};
use snagless::app::command::Command;
use snagless::app::state::ToolRequest;
use snagless::draw::links::{End, Target, Targets};
use snagless::draw::{Art, Layers, Scene, Shape, rasterise};
use snagless::format;
use snagless::level::edit::objects;
use snagless::level::tools::{Placing, Tool};
use snagless::level::{Colour, Content, EntityKind, Level, Object, Value};

use super::window::Window;
use crate::support::{seeds, snagless};

const LEVER: u64 = 1 << 40;
const DOOR: u64 = (1 << 40) + 1;

fn thing(id: u64, kind: &str, name: &str, cell: [f64; 2]) -> Object {
    let position = DVec2::from(cell) * 16.0;
    Object { id, kind: kind.into(), name: name.into(), position, size: DVec2::splat(16.0), ..Object::default() }
}

fn level_of(things: Vec<Object>) -> Level {
    let mut level = Level::new("Test", UVec2::splat(16), IVec2::new(24, 12));
    level.layers[2].content = Content::Objects(things);
    level
}

/// A lever with these properties, and a door.
fn lever_with<const N: usize>(properties: [(&str, Value); N]) -> Level {
    let properties = properties.map(|(name, value)| (name.to_owned(), value)).into();
    level_of(vec![
        Object { properties, ..thing(LEVER, "lever", "", [2.0, 5.0]) },
        thing(DOOR, "door", "Gate", [12.0, 8.0]),
    ])
}

fn with_lever_selected(level: Level) -> Window {
    let mut window = Window::of(level);
    window.request(Command::Use(Tool::Move));
    window.click_world(DVec2::new(36.0, 84.0));
    window
}

fn value(window: &Window, name: &str) -> Value {
    objects::in_world(window.level(), LEVER).unwrap().properties[name].clone()
}

fn start_adding(window: &mut Window, name: &str) {
    window.click_exactly("Add a property to the object");
    window.harness.event(egui::Event::Text(name.into()));
    window.harness.run_steps(2);
}

fn open_list(window: &mut Window, name: &str) {
    window.harness.get_by_role_and_label(egui::accesskit::Role::ComboBox, name).click();
    window.harness.run_steps(3);
}

fn point(x: f64, y: f64) -> Value {
    Value::point(DVec2::new(x, y))
}

fn text(text: &str) -> Value {
    Value::Text(text.into())
}

#[test]
fn an_enum_is_declared_for_the_kind_in_one_step_and_chosen_from() {
    let mut window = with_lever_selected(lever_with([]));
    start_adding(&mut window, "metal");
    window.type_into("Choices", "iron\n gold \n\niron");
    window.click_exactly("One of these");
    assert_eq!(window.level().entity_kinds[0].choices["metal"], ["iron", "gold"]);
    assert_eq!((value(&window, "metal"), window.document().editor.position()), (text("iron"), (1, 1)));
    open_list(&mut window, "metal");
    window.click_exactly("gold");
    assert_eq!(value(&window, "metal"), text("gold"));

    window.click_exactly("Change the choices of metal");
    window.harness.get_by_label("Choices").focus();
    window.harness.run_steps(2);
    window.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
    window.type_into("Choices", "tin");
    window.click_exactly("Use these");
    assert!(value(&window, "metal") == text("gold") && window.paints("gold: not a choice"), "a value is never lost");
}

#[test]
fn an_enum_that_is_null_or_stored_as_a_number_is_chosen_by_name() {
    let mut level = lever_with([("rank", Value::Int(1))]);
    let choices = [("rank", ["low", "high"]), ("metal", ["iron", "gold"])];
    let choices = choices.map(|(name, values)| (name.into(), values.map(String::from).into())).into();
    level.entity_kinds.push(EntityKind { name: "lever".into(), choices, ..EntityKind::default() });
    let mut window = with_lever_selected(level);
    assert!(window.paints("high") && window.document().editor.position() == (0, 0));
    for (name, choice, stored) in [("rank", "low", Value::Int(0)), ("metal", "gold", text("gold"))] {
        open_list(&mut window, name);
        window.click_exactly(choice);
        assert_eq!(value(&window, name), stored);
    }
}

#[test]
fn a_list_of_points_is_added_to_reordered_dragged_and_cut() {
    let mut window = with_lever_selected(lever_with([]));
    start_adding(&mut window, "patrol");
    window.click_exactly("A list of them");
    window.click_exactly("Point");
    window.click_exactly("Add to patrol");
    window.click_exactly("Add to patrol");
    window.click_exactly("Move patrol 3 up");
    assert_eq!(value(&window, "patrol"), Value::List(vec![point(88.0, 88.0), point(184.0, 88.0), point(136.0, 88.0)]));

    let steps = window.document().editor.position().0;
    let view = window.document().camera.view;
    window.drag(view.to_screen(DVec2::new(184.0, 88.0)), view.to_screen(DVec2::new(201.0, 39.0)));
    assert_eq!(window.document().editor.position().0, steps + 1, "a drag is one undo step");
    window.click_exactly("Remove patrol 1");
    assert_eq!(value(&window, "patrol"), Value::List(vec![point(200.0, 40.0), point(136.0, 88.0)]));

    window.click_exactly("Remove patrol 1");
    window.click_exactly("Remove patrol 1");
    window.click_exactly("Add to patrol");
    window.click_exactly("Whole number");
    assert_eq!(value(&window, "patrol"), Value::List(vec![Value::Int(0)]));
}

#[test]
fn a_reference_is_chosen_by_name_and_shown_as_missing_until_its_target_is_back() {
    let mut window = with_lever_selected(lever_with([]));
    start_adding(&mut window, "opens");
    window.click_exactly("Another object");
    open_list(&mut window, "opens");
    window.click_exactly("Gate (12, 8)");
    assert_eq!(value(&window, "opens"), Value::Object(DOOR));
    window.click_world(DVec2::new(204.0, 140.0));
    window.request(Command::Delete);
    assert!(window.paints("opens: missing"));
    window.request(Command::Undo);
    assert!(!window.paints("missing"));
}

#[test]
fn ldtks_points_and_references_are_dragged_and_keep_their_form() {
    let reference = |entity: &str, level: &str| {
        let fields = [("entityIid", text(entity)), ("levelIid", text(level)), ("worldIid", text("world"))];
        Value::Record { class: "EntityRef".into(), fields: fields.map(|(name, value)| (name.into(), value)).into() }
    };
    let post = Value::cell(IVec2::new(6, 2));
    let mut level = lever_with([("iid", text("lever")), ("opens", reference("far", "away")), ("post", post)]);
    level.properties.insert("iid".into(), text("here"));
    level.object_mut(DOOR).unwrap().properties.insert("iid".into(), text("gate"));
    assert_eq!(Targets::of(&level).follow(&reference("far", "here")), Some(Target::Missing));
    let mut window = with_lever_selected(level);
    assert!(window.paints("opens: in another level"));

    let view = window.document().camera.view;
    for (name, to) in [("opens", [200.0, 136.0]), ("post", [130.0, 20.0])] {
        let handle = window.harness.get_by_label(&format!("The end of {name}")).rect().center();
        window.drag(handle, view.to_screen(to.into()));
    }
    assert_eq!(
        (value(&window, "opens"), value(&window, "post")),
        (reference("gate", "here"), Value::cell([8, 1].into()))
    );
}

#[test]
fn a_list_of_points_is_a_path_and_a_list_of_references_is_a_fan() {
    let path = Value::List(vec![point(100.0, 88.0), Value::cell(IVec2::new(6, 1))]);
    let level = lever_with([("a", path), ("b", Value::List(vec![Value::Object(DOOR), Value::Object(7)]))]);
    let layers = level.placed_layers();
    let [lever, door] = layers[2].layer.objects() else { panic!("two objects") };
    let links = Targets::of(&level).links(&layers[2], lever);
    let own = lever.bounds().centre();
    assert_eq!(
        Vec::from_iter(links.iter().map(|link| (link.from.centre(), link.end))),
        [
            (own, End::Point(DVec2::new(100.0, 88.0))),
            (DVec2::new(100.0, 88.0), End::Point(DVec2::new(104.0, 24.0))),
            (own, End::Reference(Target::Object(DVec2::ZERO, door))),
            (own, End::Reference(Target::Missing)),
        ]
    );
}

#[test]
fn copies_refer_to_each_other_and_take_their_points_along() {
    let level = lever_with([
        ("ours", Value::List(vec![Value::Object(DOOR), Value::Object(7)])),
        ("theirs", Value::entity_ref("gate")),
        ("points", Value::List(vec![point(1.0, 2.0), Value::cell(IVec2::ONE)])),
    ]);
    let mut copies = level.layers[2].objects().to_vec();
    copies[1].properties.insert("iid".into(), text("gate"));
    Object::make_copies(&mut copies, DVec2::new(32.0, 0.0), level.tile());
    let [lever, door] = &copies[..] else { panic!("two objects") };
    assert!(door.id != DOOR && door.iid().is_some_and(|iid| iid.len() == 36));
    assert_eq!(lever.properties["ours"], Value::List(vec![Value::Object(door.id), Value::Object(7)]));
    assert_eq!(lever.properties["theirs"].as_entity_ref(), door.iid());
    assert_eq!(lever.properties["points"], Value::List(vec![point(33.0, 2.0), Value::cell(IVec2::new(3, 1))]));
}

#[test]
fn a_duplicated_pair_is_linked_anew_and_a_kinds_point_is_beside_each_new_entity() {
    let mut level = lever_with([("opens", Value::Object(DOOR)), ("post", point(8.0, 8.0))]);
    let properties = [("post".into(), point(32.0, 0.0))].into();
    level.entity_kinds.push(EntityKind { name: "guard".into(), size: level.tile(), properties, ..Default::default() });
    let mut window = with_lever_selected(level);
    window.request(Command::SelectAll);
    window.request(Command::Duplicate);
    let last = |window: &Window, kind: &str| {
        let mut made = window.level().objects().map(|(.., it)| it).filter(|it| ![LEVER, DOOR].contains(&it.id));
        made.find(|it| it.kind == kind).unwrap().clone()
    };
    let lever = last(&window, "lever");
    assert_eq!(lever.properties["opens"], Value::Object(last(&window, "door").id));
    assert_eq!(lever.properties["post"].as_point(), Some(lever.position - DVec2::new(24.0, 72.0)));

    window.request(ToolRequest::Place(Placing::Entity("guard".into())));
    window.click_world(DVec2::new(296.0, 40.0));
    assert_eq!(last(&window, "guard").properties["post"], point(320.0, 32.0));
}

fn random_value(rng: &mut fastrand::Rng, depth: u32) -> Value {
    match rng.u8(..if depth < 3 { 10 } else { 9 }) {
        0 => Value::Bool(rng.bool()),
        1 => Value::Int(rng.i64(-9..9)),
        2 => Value::Float(f64::from(rng.i8(..)) / 2.0),
        3 => text(rng.choice(["", "7", "[1]", "#ff0000", "a \"b\""]).unwrap()),
        4 => Value::Colour(Colour([rng.u8(..), 2, 3, rng.choice([255, 9]).unwrap()])),
        5 => point(f64::from(rng.i8(..)), 0.5),
        6 => Value::cell(IVec2::new(rng.i32(-9..9), 2)),
        7 => Value::entity_ref("gate"),
        8 => Value::Object(rng.choice([0, DOOR]).unwrap()),
        _ => Value::List((0..rng.u8(..4)).map(|_| random_value(rng, depth + 1)).collect()),
    }
}

#[test]
fn every_kind_of_property_comes_back_from_a_saved_level_and_a_tiled_copy() {
    let folder = tempfile::tempdir().unwrap();
    for seed in seeds(20) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let list = Value::List((0..rng.u8(..6)).map(|_| random_value(rng, 0)).collect());
        let mut level = lever_with([("list", list), ("one", random_value(rng, 0))]);
        let choices = BTreeMap::from([("one".into(), vec!["a".into(), "b".into()])]);
        level.entity_kinds.push(EntityKind { name: "lever".into(), choices, ..EntityKind::default() });
        for name in ["level.ron", "level.tmx", "level.tmj"] {
            let path = folder.path().join(name);
            format::save(&level, &path).unwrap();
            let read = format::open(&path, &Default::default()).unwrap().level;
            let of_kind = |kind: &str| read.objects().find(|(.., it)| it.kind == kind).unwrap().2.clone();
            let mut properties = of_kind("lever").properties;
            // Tiled's ids are smaller than ours.
            let door = Value::Object(of_kind("door").id);
            let renumber =
                &mut |part: &mut Value| *part = if *part == door { Value::Object(DOOR) } else { part.clone() };
            properties.values_mut().for_each(|value| value.change_parts(renumber));
            assert_eq!(properties, level.layers[2].objects()[0].properties, "{name}, seed {seed}");
            assert_eq!(read.entity_kinds, level.entity_kinds, "{name}");
        }
    }
}

#[test]
fn a_list_that_was_edited_in_tiled_keeps_its_type_or_else_its_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.tmx");
    format::save(&lever_with([("speeds", Value::List(vec![Value::Float(1.5)]))]), &path).unwrap();
    let written = std::fs::read_to_string(&path).unwrap();
    for (edited, read) in [("[2, 3]", Value::List(vec![Value::Float(2.0), Value::Float(3.0)])), ("[2,", text("[2,"))] {
        std::fs::write(&path, written.replace("\"[1.5]\"", &format!("{edited:?}"))).unwrap();
        let level = format::open(&path, &Default::default()).unwrap().level;
        assert_eq!(level.objects().next().unwrap().2.properties, [("speeds".into(), read)].into());
    }
}

#[test]
#[ignore = "needs Tiled"]
fn points_lists_and_references_outlive_being_saved_by_tiled() {
    let folder = tempfile::tempdir().unwrap();
    let level = lever_with([
        ("cell", Value::cell(IVec2::new(3, 4))),
        ("home", point(40.0, 88.5)),
        ("path", Value::List(vec![point(1.0, 2.0), point(3.0, 4.0)])),
        ("theirs", Value::entity_ref("gate")),
    ]);
    for names in [["a.tmx", "b.tmx"], ["a.tmj", "b.tmj"], ["a.tmx", "b.tmj"], ["a.tmj", "b.tmx"]] {
        let [ours, theirs] = names.map(|name| folder.path().join(name));
        format::save(&level, &ours).unwrap();
        let mut tiled = std::process::Command::new("tiled");
        tiled.env("QT_QPA_PLATFORM", "offscreen").arg("--export-map").args([&ours, &theirs]);
        assert!(tiled.output().unwrap().status.success());
        let read = format::open(&theirs, &Default::default()).unwrap().level;
        assert_eq!(read.objects().next().unwrap().2.properties, level.layers[2].objects()[0].properties, "{names:?}");
    }
}

#[test]
fn an_export_has_them_all_and_gives_a_point_in_its_own_units() {
    let folder = tempfile::tempdir().unwrap();
    let mut level = lever_with([
        ("metal", text("gold")),
        ("opens", Value::Object(DOOR)),
        ("path", Value::List(vec![point(40.0, 88.0)])),
    ]);
    level.object_mut(DOOR).unwrap().material = Some(snagless::collision::Material::Solid);
    format::save(&level, &folder.path().join("level.ron")).unwrap();
    let ran = snagless(folder.path(), ["export", "level.ron", "-o", "map.json", "--pixels-per-unit", "16", "--y-up"]);
    assert_eq!(ran.status, 0, "{ran:?}");
    let map: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("map.json")).unwrap()).unwrap();
    let [lever, door] = [0, 1].map(|index| &map["objects"][index]);
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let middle = [("x", "w"), ("y", "h")].map(|(at, size)| number(&lever[at]) + number(&lever[size]) / 2.0);
    let properties = &lever["properties"];
    assert_eq!((&properties["metal"], &properties["opens"]), (&"gold".into(), &door["id"]));
    let point = &properties["path"][0];
    assert_eq!(
        [&point["x"], &point["y"], &point["at"][0], &point["at"][1]].map(number),
        [40.0, 88.0, middle[0], middle[1]]
    );
}

#[test]
fn a_tiled_projects_classes_and_enums_become_kinds_with_choices() {
    let folder = tempfile::tempdir().unwrap();
    let project = serde_json::json!({ "propertyTypes": [
        { "type": "enum", "name": "Metal", "storageType": "string", "values": ["iron", "gold"] },
        { "type": "enum", "name": "Sides", "storageType": "int", "values": ["left", "right"], "valuesAsFlags": true },
        { "type": "class", "name": "key", "color": "#ff102030", "useAs": ["object"], "members": [
            { "name": "metal", "type": "string", "propertyType": "Metal", "value": "iron" },
            { "name": "sides", "type": "int", "propertyType": "Sides", "value": 3 } ] },
        { "type": "class", "name": "weather", "useAs": ["map"], "members": [] } ] });
    std::fs::write(folder.path().join("game.tiled-project"), project.to_string()).unwrap();
    let map = r#"<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8"><group><objectgroup>
        <object id="1" type="door" x="0" y="0"><properties><property name="lock" propertytype="Metal" value="gold"/></properties></object>
        </objectgroup></group></map>"#;
    std::fs::write(folder.path().join("map.tmx"), map).unwrap();
    let level = format::open(&folder.path().join("map.tmx"), &Default::default()).unwrap().level;
    let [key, door] = &level.entity_kinds[..] else { panic!("{:?}", level.entity_kinds) };
    let metals = |name: &str| BTreeMap::from([(name.to_owned(), vec!["iron".to_owned(), "gold".to_owned()])]);
    assert_eq!((&key.choices, &door.choices), (&metals("metal"), &metals("lock")));
    assert_eq!(
        (key.colour, key.size, &key.properties["metal"]),
        (Colour([16, 32, 48, 255]), level.tile(), &text("iron"))
    );
}

#[test]
fn every_entity_has_a_colour_and_a_name_at_the_zoom_that_fits_a_level() {
    let kinds = objects::entity_kinds(&level_of(Vec::new())).into_iter().map(|kind| kind.name);
    for kind in kinds.chain(["Goal", "Exit", "slime"].map(String::from)) {
        let level = level_of(vec![thing(1, &kind, "", [5.0, 5.0])]);
        let mut scene = Scene::new(level.pixel_bounds(), 1.0);
        Art::background(&mut scene, &level);
        Art::default().layers(&mut scene, &level, Layers::All);
        let is_named = scene.shapes.iter().any(|shape| matches!(shape, Shape::Label(label) if label.text == kind));
        assert_eq!(is_named, kind != "pickup", "{kind}: pickups come by the dozen, and are named only from close by");
        let [r, g, b, _] = rasterise(&scene).unwrap().get_pixel(88, 85).0;
        assert!(r.max(g).max(b) > 100 && r.max(g).max(b) - r.min(g).min(b) > 30, "{kind} is {r} {g} {b}");
    }
}
