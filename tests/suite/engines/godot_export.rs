//! Exports as Godot scenes: their text, the `godot` solver on their shapes, and real Godot.

use std::collections::HashMap;

use glam::DVec2;
use serde_json::{Value, json};
use snagless::check::Subject;
use snagless::collision::{Geometry, Material, Piece, Terrain};
use snagless::geometry::{BodyShape, Rect, polygon};
use snagless::sim::Physics;

use super::godot::run_script;
use crate::common::checks::{checked, names, physics};
use crate::common::levels::{TILE, random_rows};
use crate::common::{named, seeds};
use crate::formats::{Folder, assert_says};

const HILL: [&str; 9] = [
    r"#..............................#",
    r"#..............................#",
    r"#..............................#",
    r"#............/####\............#",
    r"#.........../######\......---..#",
    r"#........../########\..........#",
    r"#........./##########\.........#",
    r"#......../############\........#",
    r"################################",
];

const NAMED: &str = r#"(
  format: "snagless-level", version: 1, name: "a/b: \"c\"", tile_size: (16, 16), size: (8, 4),
  layers: [(id: 1, name: "Objects", objects: [
    (id: 1, position: (0, 48), size: (128, 16), material: "solid"),
    (id: 2, position: (16, 0), size: (16, 48), material: "ladder"),
    (id: 3, position: (64, 48), shape: Polygon([(0, 0), (8, -8), (16, 0)]), material: "hazard"),
    (id: 4, position: (40, 20), size: (8, 8), name: "door"),
    (id: 5, position: (50, 20), size: (8, 8), name: "door2"),
    (id: 6, position: (60, 20), size: (8, 8), name: "door"),
    (id: 7, position: (70, 20), size: (8, 8), name: "é\"]\n[node name=\"x\\"),
    (id: 8, position: (80, 20), size: (8, 8), kind: "goal"),
  ])],
)"#;

fn with_rows(rows: &[impl AsRef<str>]) -> Folder {
    let folder = Folder::new();
    let rows: Vec<_> = rows.iter().map(AsRef::as_ref).collect();
    let body = json!({ "x": 0, "y": 0, "w": 4, "h": 4 });
    folder.write("level.json", json!({ "tile": [16, 16], "rows": rows, "body": body, "steps": 1 }).to_string());
    folder
}

fn scene_of(rows: &[impl AsRef<str>]) -> String {
    let folder = with_rows(rows);
    folder.ok("export level.json -o level.tscn");
    folder.text("level.tscn")
}

fn named_scene() -> String {
    let folder = Folder::new();
    folder.write("level.ron", NAMED);
    folder.ok("export level.ron -o level.tscn");
    folder.text("level.tscn")
}

/// The shapes of the scene's static body.
fn pieces(scene: &str) -> Vec<Piece> {
    let between = |text: &str, start: &str, end: char| Some(text.split_once(start)?.1.split_once(end)?.0.to_owned());
    let points = |text: &str, property: &str| {
        let numbers: Vec<f64> = between(text, property, ')')?.split(", ").map(|it| it.parse().unwrap()).collect();
        Some(Vec::from_iter(numbers.chunks(2).map(DVec2::from_slice)))
    };
    let sections = || scene.split("\n[");
    let shapes: HashMap<_, _> = sections().filter_map(|text| Some((between(text, " id=\"", '"')?, text))).collect();
    let piece = |node: &str| {
        let shape = shapes[&between(node, "SubResource(\"", '"').unwrap()];
        let corners = points(shape, "PackedVector2Array(").unwrap_or_else(|| {
            let size = points(shape, "size = Vector2(").unwrap()[0];
            Rect::new(points(node, "position = Vector2(").unwrap()[0] - size / 2.0, size).corners().into()
        });
        assert!(polygon::is_convex(&corners) && polygon::signed_area(&corners) > 0.0, "{corners:?}");
        Piece::convex(
            &corners,
            if node.contains("one_way_collision = true") { Material::OneWay } else { Material::Solid },
        )
    };
    sections().filter(|text| text.contains("parent=\"Terrain\"")).map(piece).collect()
}

fn terrain_of(rows: &[impl AsRef<str>]) -> Terrain {
    let mut terrain = Terrain::new(TILE, Terrain::from_rows(TILE, rows).cells());
    pieces(&scene_of(rows)).into_iter().for_each(|piece| terrain.add(piece));
    terrain
}

#[test]
fn the_shapes_cover_the_solid_area_once() {
    for seed in seeds(20) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let rows = random_rows(&mut rng, r"###-/\");
        let level = Terrain::from_rows(TILE, &rows);
        let solids = Vec::from_iter(pieces(&scene_of(&rows)).into_iter().filter(Piece::fills));
        for _ in 0..2000 {
            let point = DVec2::new(rng.f64(), rng.f64()) * level.bounds().size();
            let holding = solids.iter().filter(|it| it.collider.with_points(|points| polygon::contains(points, point)));
            assert_eq!(holding.count(), usize::from(level.solid_at(point)), "{point} in {rows:#?}");
        }
    }
}

#[test]
fn a_long_slope_is_one_shape() {
    let slopes = pieces(&scene_of(&HILL)).into_iter().filter(|piece| piece.collider.polygon.is_some());
    assert_eq!(Vec::from_iter(slopes.map(|piece| piece.bounds().size())), [DVec2::splat(80.0); 2]);
}

#[test]
fn the_godot_solver_is_clean_on_the_floors_walls_and_slopes_of_an_export() {
    let terrain = terrain_of(&HILL);
    for (shape, body) in [(BodyShape::Box, [12, 14]), (BodyShape::Capsule, [10, 14]), (BodyShape::Circle, [14, 14])] {
        let body = DVec2::from(body.map(f64::from));
        // Under `tiles`, each free shape is a shape of a static body, just as it is.
        let physics = Physics { shape, body, gravity: 980.0, ..physics(named("godot"), Geometry::Tiles) };
        assert_eq!(names(&checked(Subject::new(terrain.clone(), physics))), [""; 0], "{shape}");
    }
}

#[test]
fn options_that_godot_has_no_use_for_are_refused() {
    let folder = with_rows(&HILL);
    for (flag, reason) in [
        ("--y-up", "y points down in Godot"),
        ("--geometry outline", "round bodies snag"),
        ("--geometry tiles", "always merged"),
        ("--pixels-per-unit 16", "works in pixels"),
        ("--max-vertices 8", "no limit"),
        ("--art", "not the art"),
    ] {
        assert_says(&folder.refused(&format!("export level.json -o level.tscn {flag}")), reason);
    }
    assert_eq!(folder.names(), ["level.json"]);
    folder.ok("export level.json -o level.tscn --preset godot");
    assert_eq!(folder.text("level.tscn"), scene_of(&HILL));
}

#[test]
fn only_a_scene_as_we_wrote_it_is_replaced() {
    let folder = with_rows(&HILL);
    folder.ok("export level.json -o level.tscn");
    folder.ok("export level.json -o level.tscn");
    let lines = folder.text("level.tscn");
    let saved_by_godot = Vec::from_iter(lines.lines().filter(|line| !line.starts_with(';'))).join("\n");
    folder.write("level.tscn", &saved_by_godot);
    assert_says(&folder.refused("export level.json -o level.tscn"), "not overwritten");
    assert_eq!(folder.text("level.tscn"), saved_by_godot);
}

#[test]
fn names_stay_text() {
    let scene = named_scene();
    let names = scene.lines().filter_map(|line| line.strip_prefix("[node name=\"")?.split_once("\" type="));
    let expected =
        r"a_b_ _c_|Terrain|Solid1|Ladders|Ladder1|Hazards|Hazard1|Markers|door|door2|door3|é_]_[node name=_x\\|goal";
    assert_eq!(Vec::from_iter(names.map(|(name, _)| name)).join("|"), expected);
}

/// A body's centre, and whether it is on a floor and on a wall.
type Row = (f64, f64, bool, bool);

/// The scene's nodes as real Godot has them, and a trace for each run.
pub(super) fn in_godot(scene: &str, runs: &[Value]) -> (Vec<Value>, Vec<Vec<Row>>) {
    let folder = Folder::new();
    folder.write("project.godot", "config_version=5\n");
    folder.write("level.tscn", scene);
    folder.write("runs.json", json!(runs).to_string());
    folder.write("play.gd", include_str!("godot/play_a_scene.gd"));
    let mut lines = run_script(&folder.path(""), "play.gd", &[]).into_iter();
    let nodes = serde_json::from_value(lines.next().unwrap()).unwrap();
    (nodes, lines.map(|trace| serde_json::from_value(trace).unwrap()).collect())
}

#[test]
#[ignore = "needs Godot"]
fn real_godot_reads_the_names_areas_and_markers() {
    let (nodes, _) = in_godot(&named_scene(), &[]);
    let areas = nodes.iter().filter_map(|node| Some((node["parent"].as_str()?, node["area"].as_f64()?)));
    assert_eq!(Vec::from_iter(areas), [("Terrain", 2048.0), ("Ladders", 768.0), ("Hazards", 64.0)]);
    let markers: Vec<_> = nodes.iter().filter(|node| node["class"] == "Marker2D").collect();
    let texts = markers.iter().map(|node| node["text"].as_str().unwrap());
    assert_eq!(Vec::from_iter(texts), ["door", "door2", "door", "é\"]\n[node name=\"x\\", ""]);
    assert_eq!((&markers[2]["name"], &markers[2]["position"]), (&json!("door3"), &json!([64.0, 24.0])));
}

#[test]
#[ignore = "needs Godot"]
fn a_capsule_runs_over_an_exported_hill_in_real_godot_with_no_stall_or_false_wall() {
    let run = |nth: u32| {
        let (x, vx) = if nth.is_multiple_of(2) { (40.0, 120.0) } else { (470.0, -120.0) };
        json!({ "shape": "capsule", "start": [x + 0.0437 * f64::from(nth), 120.9], "velocity": [vx, 0], "steps": 300 })
    };
    let (nodes, traces) = in_godot(&scene_of(&HILL), &Vec::from_iter((0..100).map(run)));
    let solids = nodes.iter().filter(|node| node["one_way"] == false);
    assert_eq!(solids.map(|node| node["area"].as_f64().unwrap()).sum::<f64>(), 256.0 * (32.0 + 16.0 + 40.0 + 5.0));
    assert_eq!(traces.len(), 100);
    for trace in traces {
        let between_walls: Vec<_> = trace.iter().take_while(|(x, ..)| (30.0..480.0).contains(x)).collect();
        assert!(between_walls.len() < trace.len() && between_walls.iter().any(|(_, y, ..)| *y < 42.0), "{trace:?}");
        for pair in between_walls.windows(2) {
            assert!((pair[1].0 - pair[0].0).abs() > 0.5 && !pair[1].3, "{pair:?}");
        }
    }
}

#[test]
#[ignore = "needs Godot"]
fn real_godot_moves_the_exported_platforms_along_their_paths() {
    let folder = Folder::new();
    folder.write("a.json", crate::common::plays::platform_level().to_string());
    folder.write("project.godot", "config_version=5\n");
    folder.write("watch.gd", include_str!("godot/watch_platforms.gd"));
    folder.ok("export a.json -o a.tscn");
    let frames: Vec<Vec<DVec2>> = serde_json::from_value(json!(run_script(&folder.path(""), "watch.gd", &[]))).unwrap();
    let terrain = snagless::level::bake::bake(&folder.open("a.json").level);
    let platforms = terrain.platforms();
    // An animation begins a frame or two after its scene does.
    let fits = |lag: usize| {
        frames[lag..].iter().enumerate().all(|(step, places)| {
            let wanted =
                |index: usize| platforms.list()[index].home().centre() + platforms.offset(index, step as f64 / 60.0);
            (0..2).all(|index| places[index].distance(wanted(index)) < 0.01)
        })
    };
    assert!(frames.len() == 400 && (0..3).any(fits), "{:?}", &frames[..6]);
}
