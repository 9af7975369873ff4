//! From a scene to a level, whose pixels are those of Godot's world.

use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, UVec2};

use super::file::{File, Properties};
use super::objects::Objects;
use super::physics::{Evidence, Movement};
use super::player::Player;
use super::scene::Scene;
use super::settings::{self, Settings};
use super::solids::{Solids, Tally};
use super::tile_layers::{self, Lattice, TileLayers};
use crate::format::error::InFile;
use crate::format::{Cache, Opened, Result, paths};
use crate::geometry::{CellRect, Rect};
use crate::level::origins::ShapeId;
use crate::level::{Content, Layer, Level, Link, Object, SourcePhysics, check_area, start};
use crate::limits::{self, within};
use crate::solver::scene::{PRESET, QUADRANT};

/// Godot's default for `physics_quadrant_size`.
const USUAL_QUADRANT: i64 = 16;
/// Cells of air around everything, besides the player's own size, since a scene has no edges.
const MARGIN: i32 = 2;
const USUAL_TILE: u32 = 16;
/// Across a level that has no tiles.
const MOST_CELLS_ACROSS: f64 = 4096.0;

pub fn read(text: &str, path: &Path, cache: &Cache) -> Result<Opened> {
    let file = cache.get_or(path, || File::parse(text.into(), path))?;
    let mut scene = Scene::of(&file, cache)?;
    scene.keep_one_world();
    let settings = settings_of(&mut scene, cache)?;
    let own = Player::of(&mut scene)?;
    let own_id = own.as_ref().map(|player| player.id);
    let start = own
        .as_ref()
        .map(|it| it.hull.map_or(Rect::new(scene.placings[it.id].transform.translation, DVec2::ZERO), |it| it.bounds));
    let player = own.map_or_else(|| player_elsewhere(&mut scene, cache), |own| Ok(Some(own)))?;
    player.iter().for_each(|player| remark_on(player, &mut scene));

    let mut solids = Solids { mask: player.as_ref().map_or(u32::MAX, |it| it.mask), one_way_margins: Tally::default() };
    let mut quadrant_sizes = Tally::default();
    let mut tiles = TileLayers::default();
    let mut layers = Vec::new();
    scene.layers.sort_by_key(|layer| layer.placing.z_index);
    for layer in &scene.layers {
        tile_layers::note(layer, &mut solids, &mut scene.library, &mut scene.remarks)?;
        let quadrant = scene.tree.nodes[layer.node].whole(QUADRANT.name, USUAL_QUADRANT)?;
        quadrant_sizes.add(quadrant as f64, layer.colliding(solids.mask));
        layers.push(tiles.layer(layer, &solids, &mut scene.library)?);
    }
    let mut objects = Objects::of(&mut scene, own_id, &mut solids)?;
    let body = player.as_ref().and_then(|player| player.hull).map(|hull| hull.bounds.size());
    let content = extent(&layers, &objects, start);
    let tile_size = tile_size(&scene, solids.mask, body, content);
    let Movement { physics, assumed } = Evidence {
        settings: &settings,
        player: player.as_ref(),
        tile: tile_size.as_dvec2(),
        quadrant_sizes: &quadrant_sizes,
        one_way_margins: &solids.one_way_margins,
    }
    .movement(&mut scene.remarks)?;

    let bounds = cells_around(content, tile_size.as_dvec2(), physics.body, path)?;
    let mut level =
        Level { layers, physics, preset: Some(PRESET.into()), ..Level::bare(paths::stem(path), tile_size, bounds) };
    let mut origins = std::mem::take(&mut tiles.origins);
    // The bodies come after the objects of any layer whose tiles are off the grid.
    let first_body = level.objects().count() as u64 + 1;
    let of_bodies = std::mem::take(&mut objects.origins).into_iter();
    origins.extend(of_bodies.map(|(place, origin)| (ShapeId::Object(first_body + place as u64), origin)));
    level.tilesets = tiles.into_tilesets();
    add_objects(&mut level, objects);
    if let Some(start) = start {
        start::add_player(&mut level, Rect::new(start.centre() - physics.body / 2.0, physics.body));
    }
    let stated = SourcePhysics { physics, preset: PRESET, player: level.player() };
    level.link = Some(Link { stated: Some(Arc::new(stated)), origins: origins.into(), ..Link::default() });

    let missing: Vec<_> = scene.library.missing.into_iter().collect();
    let (mut warnings, notes) = scene.remarks.into_sentences();
    warnings.extend(missing.iter().map(|file| format!("{} is missing, and what it holds is left out", file.display())));
    let files = scene.library.files.into_iter().chain(player.and_then(|player| player.script)).collect();
    let dropped = vec!["of a scene, only the tiles in use and the shapes of bodies and areas are kept".into()];
    Ok(Opened { warnings, notes, assumed, missing, files, dropped, ..Opened::new(level) })
}

fn settings_of(scene: &mut Scene, cache: &Cache) -> Result<Arc<Settings>> {
    let Some(root) = &scene.library.root else {
        scene.remarks.note("there is no project.godot above it, so the rate and gravity are Godot's defaults");
        return Ok(Arc::default());
    };
    scene.library.files.extend(settings::FILES.map(|name| root.join(name)));
    Settings::of(root, cache)
}

/// The project's player, for a room that has none.
fn player_elsewhere(scene: &mut Scene, cache: &Cache) -> Result<Option<Player>> {
    let found = Player::of_project(scene, cache)?;
    scene.remarks.note(match &found {
        Some((_, file)) => format!("the scene has no player, so the one in {} is used", paths::file_name(file)),
        None => {
            "no player was found, so its body is one that suits the tiles, and every collision layer stops it".into()
        }
    });
    Ok(found.map(|(player, _)| player))
}

fn remark_on(player: &Player, scene: &mut Scene) {
    let name = &player.node.name;
    player.warnings.iter().for_each(|warning| scene.remarks.warn(format!("the player {name:?}: {warning}")));
    if player.rivals > 0 || !player.is_plainly_named {
        scene.remarks.note(format!("the character {name:?} is taken for the player"));
    }
}

/// Around the tiles, the bodies, the start, and the nearest part of each world boundary.
fn extent(layers: &[Layer], objects: &Objects, start: Option<Rect>) -> Rect {
    let grids = layers.iter().filter_map(|it| Some(it.cell_bounds().pixels(it.grid_size?.as_dvec2()).moved(it.offset)));
    let shapes = layers.iter().flat_map(Layer::objects).chain(&objects.bodies).map(Object::bounds);
    let held = grids.chain(shapes).chain(start).reduce(|a, b| a.union(&b)).unwrap_or_default();
    let edges = objects.half_planes.iter().flat_map(|plane| held.corners().map(|corner| plane.nearest_to(corner)));
    Rect::around(edges.chain(held.corners()))
}

/// That of the layer with the most collision. With no tiles, a power of two near the player's size.
fn tile_size(scene: &Scene, mask: u32, body: Option<DVec2>, content: Rect) -> UVec2 {
    let grids =
        scene.layers.iter().filter_map(|it| Some(((it.colliding(mask), it.cells.len()), Lattice::of(it)?.cell)));
    grids.max_by_key(|(weight, _)| *weight).map(|(_, cell)| cell).unwrap_or_else(|| {
        let wanted =
            body.map_or(USUAL_TILE.into(), DVec2::min_element).max(content.size().max_element() / MOST_CELLS_ACROSS);
        UVec2::splat((wanted.min(*limits::TILE_SIZE.end()).ceil() as u32).next_power_of_two())
    })
}

fn cells_around(content: Rect, tile: DVec2, body: DVec2, path: &Path) -> Result<CellRect> {
    for place in [content.min(), content.max()].iter().flat_map(DVec2::to_array) {
        within("a place in the scene", place, limits::COORDINATE).in_file(path)?;
    }
    let room = body.min(DVec2::splat(*limits::BODY_SIZE.end())) + tile * f64::from(MARGIN);
    let min = ((content.min() - room) / tile).floor().as_i64vec2();
    let max = ((content.max() + room) / tile).ceil().as_i64vec2();
    check_area(min, max - min).in_file(path)
}

/// Also gives every layer and object its id.
fn add_objects(level: &mut Level, Objects { mut bodies, others, half_planes, .. }: Objects) {
    bodies.extend(half_planes.into_iter().filter_map(|plane| plane.within(level.pixel_bounds())));
    let named =
        [("Bodies", bodies), ("Actors and areas", others)].into_iter().filter(|(_, objects)| !objects.is_empty());
    level.layers.extend(named.map(|(name, objects)| Layer::new(0, name, Content::Objects(objects))));
    let mut ids = 1..;
    for (layer, id) in level.layers.iter_mut().zip(1..) {
        layer.id = id;
        layer.grid_size.take_if(|size| *size == level.tile_size);
        if let Content::Objects(objects) = &mut layer.content {
            objects.iter_mut().zip(&mut ids).for_each(|(object, id)| object.id = id);
        }
    }
}
