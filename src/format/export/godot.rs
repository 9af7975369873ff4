//! A Godot 4 text scene of a level's collision. It has no segment shapes, on which Godot's round bodies snag.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use glam::DVec2;

use super::convex::ConvexShapes;
use crate::collision::map::data::{MapData, ObjectData};
use crate::collision::{Collider, Geometry, Platforms};
use crate::format::extension;
use crate::geometry::Rect;
use crate::level::ExportTarget;

/// Godot drops comments when it saves, so a scene that has been edited there is never taken for ours.
const SIGNATURE: &str = "; Written by `snagless export`, which will replace it. Instance it in your own scene.";

/// Why a scene is not written.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("a Godot scene is always merged: an outline would be segments, on which round bodies snag")]
    Outline,
    #[error("a Godot scene is always merged: round bodies stall on a slope of separate tiles")]
    Tiles,
    #[error("y points down in Godot, so a scene cannot have it up")]
    YUp,
    #[error("Godot works in pixels, so a scene takes no pixels per unit")]
    Units,
    #[error("Godot has no limit on a polygon's vertices, so a scene takes none")]
    Vertices,
    #[error("a Godot scene holds only the collision, not the art")]
    Art,
    #[error("it is a scene that Snagless did not write, or that Godot has saved since, so it is not overwritten")]
    NotOurs,
}

/// Whether an export to this path is a Godot scene.
pub fn is_scene(path: &Path) -> bool {
    extension(path) == "tscn"
}

pub(super) fn refusal(target: &ExportTarget) -> Option<Refusal> {
    let is_ours =
        |bytes: Vec<u8>| bytes.is_empty() || String::from_utf8_lossy(&bytes).lines().nth(1) == Some(SIGNATURE);
    let reasons = [
        (target.geometry == Some(Geometry::Outline), Refusal::Outline),
        (target.geometry == Some(Geometry::Tiles), Refusal::Tiles),
        (target.y_up, Refusal::YUp),
        (target.pixels_per_unit.is_some(), Refusal::Units),
        (target.max_vertices.is_some(), Refusal::Vertices),
        (target.art, Refusal::Art),
        (target.path.is_file() && !std::fs::read(&target.path).is_ok_and(is_ours), Refusal::NotOurs),
    ];
    reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
}

pub(super) fn scene(map: &MapData, shapes: &ConvexShapes) -> String {
    let mut scene = Scene::default();
    scene.nodes += &format!("\n[node name={} type=\"Node2D\"]\n", quoted(&node_name(&map.name, "Level")));
    scene.add_node("Terrain", "StaticBody2D", ".");
    scene.add_shapes("Terrain", "Solid", &shapes.solids);
    scene.add_shapes("Terrain", "OneWay", &shapes.one_ways);
    for (area, stem, shapes) in [("Ladders", "Ladder", &shapes.ladders), ("Hazards", "Hazard", &shapes.hazards)] {
        if !shapes.is_empty() {
            scene.add_node(area, "Area2D", ".");
            scene.add_shapes(area, stem, shapes);
        }
    }
    scene.add_platforms(&Platforms::new(map.platforms.clone(), map.tile_size.into()));
    scene.add_markers(&map.objects);
    format!("[gd_scene format=3]\n{SIGNATURE}\n{}{}", scene.resources, scene.nodes)
}

#[derive(Default)]
struct Scene {
    resources: String,
    nodes: String,
    /// By the property that describes each, so that equal shapes are one resource.
    shape_ids: HashMap<String, usize>,
}

impl Scene {
    fn add_node(&mut self, name: &str, class: &str, parent: &str) {
        self.nodes += &format!("\n[node name={} type=\"{class}\" parent=\"{parent}\"]\n", quoted(name));
    }

    fn set(&mut self, property: &str, value: &str) {
        self.nodes += &format!("{property} = {value}\n");
    }

    fn add_shapes(&mut self, parent: &str, stem: &str, shapes: &[Collider]) {
        for (number, shape) in (1..).zip(shapes) {
            let id = self.shape_id(shape);
            self.add_node(&format!("{stem}{number}"), "CollisionShape2D", parent);
            if shape.polygon.is_none() {
                self.set("position", &vector(shape.bounds.centre()));
            }
            self.set("shape", &format!("SubResource(\"Shape_{id}\")"));
            if shape.one_way {
                self.set("one_way_collision", "true");
            }
        }
    }

    fn add_platforms(&mut self, platforms: &Platforms) {
        for (index, platform) in platforms.list().iter().enumerate() {
            if index == 0 {
                self.add_node("Platforms", "Node2D", ".");
            }
            let name = format!("Platform{}", index + 1);
            let path = format!("Platforms/{name}");
            let home = platform.home();
            self.add_node(&name, "AnimatableBody2D", "Platforms");
            self.set("position", &vector(home.centre()));
            let shape = Collider { one_way: platform.one_way, ..Collider::solid(home.moved(-home.centre())) };
            self.add_shapes(&path, "Shape", &[shape]);
            let keys = platform.turns().into_iter().map(|time| (time, home.centre() + platforms.offset(index, time)));
            self.add_animation(&name, &path, &keys.collect::<Vec<_>>());
        }
    }

    /// Takes the node at `path` through these times and places, over and over, in physics frames.
    fn add_animation(&mut self, id: &str, path: &str, keys: &[(f64, DVec2)]) {
        let [.., _, (length, _)] = keys else { return };
        let list = |item: fn(&(f64, DVec2)) -> String| keys.iter().map(item).collect::<Vec<_>>().join(", ");
        self.resources += &format!(
            "\n[sub_resource type=\"Animation\" id=\"{id}\"]\nlength = {length:?}\nloop_mode = 1\n\
             tracks/0/type = \"value\"\ntracks/0/path = NodePath(\".:position\")\ntracks/0/interp = 1\n\
             tracks/0/keys = {{\n\"times\": PackedFloat32Array({}),\n\"transitions\": PackedFloat32Array({}),\n\
             \"update\": 0,\n\"values\": [{}]\n}}\n\n\
             [sub_resource type=\"AnimationLibrary\" id=\"{id}_library\"]\n_data = {{\n\"move\": SubResource(\"{id}\")\n}}\n",
            list(|(time, _)| (*time as f32).to_string()),
            list(|_| "1".into()),
            list(|(_, place)| vector(*place)),
        );
        self.add_node("AnimationPlayer", "AnimationPlayer", path);
        self.set("callback_mode_process", "0");
        self.set("libraries", &format!("{{\n\"\": SubResource(\"{id}_library\")\n}}"));
        self.set("autoplay", "\"move\"");
    }

    /// A polygon has the level's own coordinates, so that neighbours round the corners that they share alike.
    fn shape_id(&mut self, shape: &Collider) -> usize {
        let (class, property) = match &shape.polygon {
            None => ("RectangleShape2D", format!("size = {}", vector(shape.bounds.size()))),
            Some(points) => {
                let points: Vec<_> = points.iter().copied().map(pair).collect();
                ("ConvexPolygonShape2D", format!("points = PackedVector2Array({})", points.join(", ")))
            }
        };
        let next = self.shape_ids.len() + 1;
        *self.shape_ids.entry(property).or_insert_with_key(|property| {
            self.resources += &format!("\n[sub_resource type=\"{class}\" id=\"Shape_{next}\"]\n{property}\n");
            next
        })
    }

    /// An object with neither a name nor a kind is only a shape.
    fn add_markers(&mut self, objects: &[ObjectData]) {
        let mut names = Names::default();
        for object in objects.iter().filter(|object| !object.name.is_empty() || !object.kind.is_empty()) {
            if names.taken.is_empty() {
                self.add_node("Markers", "Node2D", ".");
            }
            let name = names.unique(node_name(&object.name, &node_name(&object.kind, "Marker")));
            self.add_node(&name, "Marker2D", "Markers");
            self.set("position", &vector(Rect { x: object.x, y: object.y, w: object.w, h: object.h }.centre()));
            self.set("metadata/name", &quoted(&object.name));
            self.set("metadata/kind", &quoted(&object.kind));
            object.launch.iter().for_each(|&launch| self.set("metadata/launch", &vector(launch.into())));
        }
    }
}

/// Those of one node's children.
#[derive(Default)]
struct Names {
    taken: HashSet<String>,
    last_numbers: HashMap<String, usize>,
}

impl Names {
    /// Numbered from 2 if it is taken, as Godot does.
    fn unique(&mut self, wanted: String) -> String {
        let number = self.last_numbers.entry(wanted.clone()).or_insert(1);
        let mut name = wanted.clone();
        while !self.taken.insert(name.clone()) {
            *number += 1;
            name = format!("{wanted}{number}");
        }
        name
    }
}

fn node_name(text: &str, if_blank: &str) -> String {
    let name = text.trim().replace(|letter: char| letter.is_control() || ".:@/\"%".contains(letter), "_");
    if name.is_empty() { if_blank.into() } else { name }
}

fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        // Godot's strings cannot hold it.
        '\0' => char::REPLACEMENT_CHARACTER.into(),
        _ if letter.is_ascii_control() => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// Godot's vectors have 32 bits.
fn pair(point: DVec2) -> String {
    format!("{}, {}", point.x as f32, point.y as f32)
}

fn vector(point: DVec2) -> String {
    format!("Vector2({})", pair(point))
}
