//! Bodies that an `AnimationPlayer` takes there and back at one speed, which is what a moving platform does.

use std::collections::{HashMap, HashSet};

use glam::DVec2;

use super::file::{Part, Properties};
use super::library::{Cost, Library};
use super::placing::tidy;
use super::scene::Scene;
use super::tree::{Node, NodeId};
use crate::collision::{Platform, Platforms};
use crate::format::Result;
use crate::level::Route;
use crate::limits;

const LOOP: i64 = 1;
const PING_PONG: i64 = 2;
const LINEAR: i64 = 1;

/// The most that a time grows by being saved in 32 bits.
const ROUNDED: f64 = 1.0 + 1e-6;

/// Pixels by which a route may differ from its animation.
const CLOSE_ENOUGH: f64 = 0.05;

/// Seconds, and the place then.
type Key = (f64, DVec2);

/// The route of each node that has one. Any other animation gives none: a guess would be a platform that is not there.
pub fn routes(scene: &mut Scene) -> Result<HashMap<NodeId, Route>> {
    let Scene { tree, library, placings, .. } = scene;
    let mut routes = HashMap::new();
    for (id, player) in tree.nodes.iter().enumerate().filter(|(_, node)| node.class == "AnimationPlayer") {
        let moves_a_platform = |root| {
            let root: &Node = &tree.nodes[root];
            let mut near = root.children.iter().map(|&child| &tree.nodes[child]).chain([root]);
            near.any(|node| node.class == "AnimatableBody2D")
        };
        let root = player.get("root_node").map_or(Some("..".into()), |path| path.node_path());
        let Some(root) = root.and_then(|path| tree.at(id, &path)) else { continue };
        library.spend(Cost::Nodes, tree.nodes[root].children.len(), &player.parts[0])?;
        // An animation that cannot be read is no reason to refuse the level.
        let animation = moves_a_platform(root).then(|| autoplayed(player, library)).flatten();
        let Some(animation) = animation.filter(|_| !placings[id].is_disabled) else { continue };
        library.spend(Cost::Text, animation.size(), &animation)?;
        let rate = player.number("speed_scale", 1.0)?;
        let paths: Vec<_> =
            (0..).map_while(|track| animation.get(&format!("tracks/{track}/path"))?.node_path()).collect();
        let turned: HashSet<_> = paths
            .iter()
            .filter_map(|path| path.split_once(':').filter(|(_, what)| is_turn(what)))
            .map(|it| it.0)
            .collect();
        for (track, path) in paths.iter().enumerate() {
            let route = || {
                let moved = tree.at(root, path.strip_suffix(":position").filter(|node| !turned.contains(node))?)?;
                let node = &tree.nodes[moved];
                let start = node.vector("position", DVec2::ZERO).ok()?;
                let axes = placings[node.parent?].transform;
                let in_world = |(seconds, place): Key| (seconds / rate, tidy(axes.transform_vector2(place - start)));
                let keys: Vec<_> = round_trip(&animation, track)?.into_iter().map(in_world).collect();
                Some((moved, route_through(&keys).filter(|_| rate > 0.0)?))
            };
            routes.extend(route());
        }
    }
    Ok(routes)
}

/// Whether a property changes a body's outline, or its place in some other way.
fn is_turn(property: &str) -> bool {
    ["rotation", "scale", "skew", "transform", "position:"].iter().any(|name| property.starts_with(name))
}

fn autoplayed(player: &Node, library: &mut Library) -> Option<Part> {
    let name = player.get("autoplay")?.text().ok().filter(|_| !matches!(player.flag("active"), Ok(Some(false))))?;
    let (shelf, name) = name.split_once('/').unwrap_or(("", &name));
    // Godot 4.6 gives each library a key of its own.
    let shelf = match player.find("libraries") {
        Some((part, all)) => library.resource_in(part, all.items()?.named(shelf)?),
        None => library.resource(player, &format!("libraries/{shelf}")),
    };
    let shelf = shelf.ok()??.part;
    library.spend(Cost::Text, shelf.size(), &shelf).ok()?;
    Some(library.resource_in(&shelf, shelf.get("_data")?.items()?.named(name)?).ok()??.part)
}

/// The keys of a track that goes in straight lines, from time 0 until it begins again.
fn round_trip(animation: &Part, track: usize) -> Option<Vec<Key>> {
    let own = |name: &str| format!("tracks/{track}/{name}");
    let table = animation.get(&own("keys"))?.items()?;
    let places: Vec<_> = table.named("values")?.items()?.all().map(|it| it.vector().ok()).collect::<Option<_>>()?;
    let mut keys: Vec<Key> = table.named("times")?.floats()?.into_iter().zip(places).collect();
    let is_straight = animation.whole(&own("interp"), LINEAR).ok()? == LINEAR
        && animation.flag(&own("enabled")).ok()? != Some(false)
        && table.named("update").is_none_or(|mode| mode.as_number() == Some(0.0))
        && table.named("transitions")?.floats()?.iter().all(|&easing| easing == 1.0);
    let length = animation.number("length", 1.0).ok()?;
    let (&first, &last) =
        keys.first().zip(keys.last()).filter(|(first, last)| first.0 == 0.0 && last.0 <= length * ROUNDED)?;
    match animation
        .whole("loop_mode", 0)
        .ok()
        .filter(|_| is_straight && limits::PATH_POINTS.contains(&(keys.len() as f64)))?
    {
        PING_PONG => keys.extend(keys.clone().iter().rev().map(|&(seconds, place)| (2.0 * length - seconds, place))),
        LOOP if animation.flag(&own("loop_wrap")).ok()? == Some(false) => keys.push((length, last.1)),
        LOOP => keys.push((length, first.1)),
        _ => return None,
    }
    Some(keys)
}

/// The route that is where the keys say at every moment, if there is one.
fn route_through(keys: &[Key]) -> Option<Route> {
    let half = keys.last()?.0 / 2.0;
    let outward = &keys[..keys.partition_point(|(seconds, _)| *seconds <= half * ROUNDED)];
    let (seconds, place) = *outward.get(1)?;
    let mut path: Vec<_> = outward[1..].iter().map(|(_, place)| *place).collect();
    path.dedup();
    let arrival = outward.iter().rev().take_while(|(_, place)| Some(place) == path.last()).last()?.0;
    let route = Route { path, speed: place.length() / seconds, wait: (half - arrival).max(0.0) };
    let path = route.path.iter().map(|&offset| offset.into()).collect();
    let platform = Platform { w: 1.0, h: 1.0, path, speed: route.speed, wait: route.wait, ..Platform::default() };
    platform.validate().ok().filter(|()| route.speed > 0.0)?;
    let platforms = Platforms::new(vec![platform], DVec2::splat(1e4));
    let is_there = |(seconds, place): Key| platforms.offset(0, seconds).distance(place) <= CLOSE_ENOUGH;
    let middles = keys.windows(2).map(|leg| (leg[0].0.midpoint(leg[1].0), leg[0].1.midpoint(leg[1].1)));
    keys.iter().copied().chain(middles).all(is_there).then_some(route)
}
