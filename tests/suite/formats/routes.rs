//! The moving platforms and the springs of other editors' maps.

use serde_json::{Value, json};
use snagless::collision::ObjectRole;
use snagless::format::Opened;
use snagless::level::bake::bake;

use super::{Folder, assert_says, read};
use crate::support::corpus;

/// Each as `[x, y, w, h, one_way, path, speed, wait]`.
fn platforms(opened: &Opened) -> Value {
    let terrain = bake(&opened.level);
    terrain
        .platforms()
        .list()
        .iter()
        .map(|it| json!([it.x, it.y, it.w, it.h, it.one_way, it.path, it.speed, it.wait]))
        .collect()
}

fn tiled(objects: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16">
        <objectgroup id="1" name="collision"><object id="90" x="0" y="144" width="320" height="16"/></objectgroup>
        <objectgroup id="2" name="things" offsetx="8">{objects}</objectgroup></map>"#
    )
}

fn referring(kind: &str, property: &str, more: &str) -> String {
    format!(
        r#"<object id="1" type="{kind}" x="32" y="64" width="48" height="8">
        <properties><property name="{property}" type="object" value="2"/>{more}</properties></object>"#
    )
}

const LINE: &str = r#"<object id="2" x="56" y="68"><polyline points="0,0 64,0 64,-48"/></object>"#;
const SPEED: &str = r#"<property name="Speed" type="float" value="40"/><property name="wait" value="0.5"/>"#;

#[test]
fn a_platform_follows_the_line_that_it_refers_to_from_whichever_end_it_is_at() {
    let backwards = r#"<object id="2" x="120" y="20"><polyline points="0,0 0,48 -64,48"/></object>"#;
    for line in [LINE, backwards] {
        let opened = read("a.tmx", &tiled(&(referring("MovingPlatform", "track", SPEED) + line)));
        assert_eq!(
            platforms(&opened),
            json!([[40.0, 64.0, 48.0, 8.0, false, [[64.0, 0.0], [64.0, -48.0]], 40.0, 0.5]])
        );
        assert!(!bake(&opened.level).solid_at([50.0, 66.0].into()), "it does not also stand where it starts");
    }
}

#[test]
fn what_is_assumed_is_said() {
    let opened = read("a.tmx", &tiled(&(referring("lift", "path", "") + LINE)));
    assert_says(&opened.warnings.join("\n"), "have no `speed` or `duration`");
    let opened =
        read("a.tmx", &tiled(&(referring("lift", "path", r#"<property name="duration" value="2000"/>"#) + LINE)));
    assert_says(&opened.warnings.join("\n"), "are read as seconds");
    let tilted = referring("lift", "path", SPEED).replace("width=", r#"rotation="30" width="#);
    let opened = read("a.tmx", &tiled(&(tilted + LINE)));
    assert_eq!(platforms(&opened), json!([]));
    assert_says(&opened.warnings.join("\n"), "and so stand still");
}

#[test]
fn an_enemy_on_patrol_and_a_platform_that_refers_to_its_switch_do_not_move() {
    let switch = r#"<object id="2" x="200" y="68"><point/></object>"#;
    for objects in [
        referring("Bat", "path", SPEED) + LINE,
        referring("Platform", "switch", SPEED) + switch,
        referring("LiftButton", "target", "") + switch,
    ] {
        assert_eq!(platforms(&read("a.tmx", &tiled(&objects))), json!([]));
    }
}

#[test]
fn platforms_survive_every_conversion() {
    let folder = Folder::new();
    folder.write("a.tmx", tiled(&(referring("MovingPlatform", "path", SPEED) + LINE)));
    folder.write("b.json", crate::common::plays::platform_level().to_string());
    for source in ["a.tmx", "b.json"] {
        let wanted = platforms(&folder.open(source));
        assert_ne!(wanted, json!([]));
        let mut last = source;
        for copy in ["c.ron", "d.tmj", "e.tmx", "f.ron"] {
            folder.ok(&format!("convert {last} -o {copy}"));
            assert_eq!(platforms(&folder.open(copy)), wanted, "{source} as {copy}");
            last = copy;
        }
    }
}

#[test]
fn an_ldtk_platform_goes_through_the_cells_of_its_points() {
    let project = json!({ "jsonVersion": "1.5.3", "defs": { "layers": [{ "uid": 1 }] }, "levels": [{
        "identifier": "Room", "pxWid": 160, "pxHei": 160, "layerInstances": [{
            "__identifier": "Entities", "__type": "Entities", "__cWid": 10, "__cHei": 10, "__gridSize": 16, "layerDefUid": 1,
            "entityInstances": [{
                "__identifier": "Moving_platform", "__pivot": [0, 0], "px": [32, 64], "width": 48, "height": 16,
                "fieldInstances": [
                    { "__identifier": "path", "__type": "Array<Point>", "__value": [{ "cx": 6, "cy": 4 }, { "cx": 6, "cy": 1 }] },
                    { "__identifier": "duration", "__type": "Float", "__value": 2 },
                ],
            }],
        }],
    }] });
    let wanted = json!([[32.0, 64.0, 48.0, 16.0, false, [[64.0, 0.0], [64.0, -48.0]], 56.0, 0.0]]);
    let folder = Folder::new();
    folder.write("a.ldtk", project.to_string());
    assert_eq!(platforms(&folder.open("a.ldtk")), wanted);
    for copy in ["b.tmx", "b.tmj", "b.ron"] {
        folder.ok(&format!("convert a.ldtk -o {copy}"));
        assert_eq!(platforms(&folder.open(copy)), wanted, "{copy}");
    }
}

#[test]
fn a_godot_scene_is_exported_with_its_platforms_and_read_only_where_they_move_as_ours_do() {
    let folder = Folder::new();
    folder.write("a.json", crate::common::plays::platform_level().to_string());
    folder.ok("export a.json -o a.tscn");
    let in_thousandths = |name| -> Vec<_> {
        let terrain = bake(&folder.open(name).level);
        let all = terrain.platforms().list().iter();
        all.map(|it| (it.home(), it.one_way, it.path.clone(), [it.speed, it.wait].map(|it| (it * 1e3).round())))
            .collect()
    };
    assert_eq!((in_thousandths("a.tscn").len(), in_thousandths("a.tscn")), (2, in_thousandths("a.json")));

    let scene = folder.text("a.tscn");
    for (old, new) in [
        ("loop_mode = 1", "loop_mode = 0"),
        ("interp = 1", "interp = 2"),
        ("PackedFloat32Array(1, 1", "PackedFloat32Array(0.5, 1"),
        ("autoplay", "current_animation"),
        ("length = ", "length = 1"),
        ("\"values\": [", "\"values\": [1, "),
        (".:position", ".:scale"),
        ("tracks/0/interp", "tracks/1/path = NodePath(\".:rotation\")\ntracks/0/interp"),
    ] {
        folder.write("b.tscn", scene.replace(old, new));
        let opened = folder.open("b.tscn");
        assert_eq!(platforms(&opened), json!([]), "{new}");
        assert_says(&opened.notes.join("\n"), "animatable bodies stand where they start");
    }
}

#[test]
fn a_launch_is_read_as_people_write_it() {
    for (properties, launch) in [
        (r#"<property name="launch" type="int" value="400"/>"#, [0.0, -400.0]),
        (r#"<property name="Launch" value="-400"/>"#, [0.0, -400.0]),
        (r#"<property name="launch" value="120, -300"/>"#, [120.0, -300.0]),
        (r#"<property name="launchX" type="float" value="-90"/>"#, [-90.0, 0.0]),
    ] {
        let spring = format!(
            r#"<object id="1" x="0" y="0" width="16" height="8"><properties>{properties}</properties></object>"#
        );
        let terrain = bake(&read("a.tmx", &tiled(&spring)).level);
        let found: Vec<_> = terrain.triggers().list().iter().map(|it| (it.role, it.launch.to_array())).collect();
        assert_eq!(found, [(ObjectRole::Spring, launch)], "{properties}");
    }
}

#[test]
fn a_marker_on_the_floor_line_is_touched_and_a_sign_is_no_goal() {
    let point = |id, kind| format!(r#"<object id="{id}" type="{kind}" x="{}" y="144"><point/></object>"#, 20 * id);
    let kinds = ["Player", "gem_door", "coin_gold", "exit_sign", "GoalKeeper", "Exit"];
    let folder = Folder::new();
    folder.write("a.tmx", tiled(&(1..).zip(kinds).map(|(id, kind)| point(id, kind)).collect::<String>()));
    folder.write("run.json", json!({ "keys": [{ "from": 0, "to": 90, "down": ["right"] }], "steps": 90 }).to_string());
    for solver in ["swept", "godot"] {
        let played =
            folder.ok(&format!("simulate run.json --on a.tmx --solver {solver} --gravity 900 --format json")).json();
        let events = played["events"].as_array().unwrap().iter().map(|event| json!([event["kind"], event["object"]]));
        assert_eq!(events.collect::<Value>(), json!([["pickup", 3], ["goal", 6]]), "{solver}");
    }
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS"]
fn the_platforms_of_corpus_maps_move_as_their_games_move_them() {
    let open = |path| platforms(&snagless::format::open(&corpus(path), &Default::default()).unwrap());
    let lifts = json!([
        [1696.0, 320.0, 208.0, 16.0, false, [[0.0, -96.0]], 25.0, 0.0],
        [544.0, 368.0, 80.0, 16.0, false, [[0.0, 48.0]], 25.0, 0.0],
    ]);
    assert_eq!(open("jelly-jumper/tilemaps/level1.tmx"), lifts);
    let ferry = json!([[354.0, 48.0, 32.0, 8.0, true, [[92.0, 0.0]], 92.0 / 1.5, 0.0]]);
    assert_eq!(open("godot/brackeys/scenes/game.tscn"), ferry);
}
