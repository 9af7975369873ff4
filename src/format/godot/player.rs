//! Which character is the player, and its body. No field of a scene says so.

use std::collections::HashMap;
use std::path::PathBuf;

use glam::DVec2;

use super::file::Properties;
use super::placing::{tidy, upright};
use super::scene::{Body, BodyKind, Scene};
use super::script;
use super::shapes::Figure;
use super::tree::{Node, NodeId};
use crate::format::{Cache, Result, paths};
use crate::geometry::{BodyShape, Rect, polygon};
use crate::level::rule::words;

const NAMES: &str = "player hero protagonist jugador jogador joueur spieler";
/// These may stand beside one of those names, or alone.
const PLAIN_WORDS: &str = "character body d main platformer platform controller the p";
/// Scenes with a likely name that are tried when a room has no player.
const MOST_TRIED: usize = 16;

/// Its body in the world.
#[derive(Clone, Copy)]
pub struct Hull {
    pub bounds: Rect,
    pub shape: BodyShape,
}

pub struct Player {
    pub node: Node,
    pub id: NodeId,
    pub hull: Option<Hull>,
    pub mask: u32,
    pub script: Option<PathBuf>,
    /// Where its body is not just Godot's.
    pub warnings: Vec<String>,
    /// How many others are as likely.
    pub rivals: usize,
    pub is_plainly_named: bool,
}

/// `Player2` is more likely the player than `PlayerBullet` is.
fn likeness(name: &str) -> u8 {
    let is_all = |list: &str| words::split(name).iter().all(|word| words::mentions(word, list));
    match words::mentions(name, NAMES) {
        true if is_all(&format!("{NAMES} {PLAIN_WORDS}")) => 4,
        true => 2,
        false => u8::from(words::mentions(name, "character") && is_all(PLAIN_WORDS)),
    }
}

/// `steered` remembers which scripts read the keys.
fn score(scene: &Scene, body: &Body, steered: &mut HashMap<String, bool>) -> u8 {
    let node = &scene.tree.nodes[body.node];
    let by_name = |node: &Node| likeness(&node.name).max(node.scene_name().map_or(0, |name| likeness(&name)));
    let script = node.find("script").and_then(|(part, value)| part.follow(value).ok()??.1.text_field("path").ok()?);
    let reads_input = |path: &String| {
        let file = scene.library.root.as_ref().zip(path.strip_prefix("res://")).map(|(root, path)| root.join(path));
        file.is_some_and(|file| script::reads_input(&script::code_of(&file)))
    };
    let script_of_character = script.clone().filter(|_| body.kind == BodyKind::Character);
    let is_steered = script_of_character.is_some_and(|path| *steered.entry(path).or_insert_with_key(reads_input));
    let groups = node.parts.iter().filter_map(|part| part.field("groups")).flat_map(|it| it.written().split(','));
    let others = groups.map(likeness).chain(script.map(|path| likeness(&paths::stem(path.as_ref()))));
    let wrapper = node.parent.map(|parent| &scene.tree.nodes[parent]).filter(|parent| parent.scene.is_some());
    let others = others.chain(wrapper.map(by_name)).filter(|&likeness| likeness == 4).map(|_| 3);
    let named = others.fold(by_name(node), u8::max);
    let has_camera = node.children.iter().any(|&child| scene.tree.nodes[child].class == "Camera2D");
    match body.kind {
        BodyKind::Character => 2 * named + 3 * u8::from(has_camera) + 3 * u8::from(is_steered),
        BodyKind::Rigid if by_name(node) == 4 => 1,
        _ => 0,
    }
}

/// The likeliest of its bodies, and how many others are as likely.
pub fn likeliest<'a>(scene: &'a Scene) -> Option<(&'a Body, usize)> {
    let mut steered = HashMap::new();
    let scored: Vec<_> = scene.bodies.iter().map(|body| (score(scene, body, &mut steered), body)).collect();
    let best = scored.iter().map(|(score, _)| *score).max().filter(|&best| best > 0)?;
    let mut equals = scored.into_iter().filter(|(score, _)| *score == best);
    Some((equals.next()?.1, equals.count()))
}

impl Player {
    pub fn of(scene: &mut Scene) -> Result<Option<Self>> {
        let Some((body, rivals)) = likeliest(scene) else { return Ok(None) };
        let id = body.node;
        let mut warnings = Vec::new();
        let hull = hull_of(body, &mut warnings);
        if body.kind == BodyKind::Rigid {
            warnings.push("it is a rigid body, and is moved here as a CharacterBody2D would be".into());
        }
        let node = scene.tree.nodes[id].clone();
        if node.vector("up_direction", DVec2::NEG_Y)?.normalize_or_zero() != DVec2::NEG_Y {
            warnings.push("its up_direction is not read, and up is taken to be against gravity".into());
        }
        let mask = node.whole("collision_mask", 1)? as u32;
        let script = scene.library.path_in(&node, "script")?;
        let is_plainly_named = likeness(&node.name) == 4;
        Ok(Some(Self { node, id, hull, mask, script, warnings, rivals, is_plainly_named }))
    }

    /// The one that has a scene to itself in the project, and that scene's file.
    pub fn of_project(room: &mut Scene, cache: &Cache) -> Result<Option<(Self, PathBuf)>> {
        let Some(index) = room.library.index()? else { return Ok(None) };
        let is_addon =
            |path: &PathBuf| room.library.root.as_ref().is_some_and(|root| path.starts_with(root.join("addons")));
        let mut likely: Vec<_> =
            index.scenes.iter().map(|path| (likeness(&paths::stem(path)), is_addon(path), path)).collect();
        likely.retain(|(likeness, ..)| *likeness > 0);
        likely
            .sort_by_key(|&(likeness, is_addon, path)| (is_addon, std::cmp::Reverse(likeness), path.as_os_str().len()));
        for (.., path) in likely.into_iter().take(MOST_TRIED) {
            let Some(file) = room.library.load(path)? else { continue };
            let mut scene = Scene::of(&file, cache)?;
            let found = Self::of(&mut scene)?.filter(|player| player.id == 0 || player.node.parent == Some(0));
            room.library.files.append(&mut scene.library.files);
            if let Some(player) = found.filter(|_| scene.layers.is_empty()) {
                return Ok(Some((player, path.clone())));
            }
        }
        Ok(None)
    }
}

fn hull_of(body: &Body, warnings: &mut Vec<String>) -> Option<Hull> {
    let is_wanted = |shape: &&super::scene::BodyShape| !shape.is_disabled || body.enabled_shapes().next().is_none();
    let shapes: Vec<_> = body.shapes.iter().filter(is_wanted).collect();
    let sized = shapes.iter().filter_map(|shape| Some((shape, shape.figure.bounds(shape.transform)?)));
    let largest =
        sized.filter(|(_, bounds)| bounds.area() > 0.0).reduce(|a, b| if b.1.area() > a.1.area() { b } else { a });
    let Some((largest, bounds)) = largest else {
        warnings.push("it has no shape that can be read, so it is given a box that suits the tiles".into());
        return None;
    };
    if shapes.len() > 1 {
        warnings.push(format!("of its {} shapes, only the largest is used", shapes.len()));
    }
    let axes = largest.transform.matrix2;
    let is_upright = upright(axes).is_some();
    let is_even = (axes.x_axis.length() / axes.y_axis.length() - 1.0).abs() < 1e-4;
    let (shape, is_exact) = match &largest.figure {
        Figure::Box(_) => (BodyShape::Box, is_upright),
        Figure::Circle(_) if is_even => (BodyShape::Circle, true),
        Figure::Capsule(size) if is_even && size.x == size.y => (BodyShape::Circle, true),
        Figure::Circle(_) => (BodyShape::Capsule, false),
        Figure::Capsule(_) => (BodyShape::Capsule, is_upright && is_even && bounds.h > bounds.w),
        other => {
            let points: Vec<_> = other.outline().iter().map(|&it| largest.transform.transform_point2(it)).collect();
            (BodyShape::Box, polygon::signed_area(&points).abs() >= bounds.area() * (1.0 - 1e-6))
        }
    };
    if !is_exact {
        warnings.push(format!("its shape is not an upright box, capsule or circle, so the {shape} around it is used"));
    }
    let size = tidy(if shape == BodyShape::Circle { DVec2::splat(bounds.w) } else { bounds.size() });
    Some(Hull { bounds: Rect::new(tidy(bounds.min()), size), shape })
}
