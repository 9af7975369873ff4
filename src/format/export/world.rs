//! A world as one collision map, so that a game has no rooms to load and no joins to cross.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use glam::DVec2;

use crate::format::error::InFile;
use crate::format::{FormatError, Result};
use crate::level::{Content, Joined, Layer, Level, Object, Shape, Tile, Tileset, Value, World, for_each_layer};

/// The world joined in its own coordinates, with the art of all its rooms. Errors name `file`.
pub(super) fn with_art(world: &World, file: &Path) -> Result<Joined> {
    let mut world = world.clone();
    let mut tilesets: Vec<Arc<Tileset>> = Vec::new();
    let mut taken = HashSet::new();
    let order: Vec<usize> = world.joined_rooms().map(|(number, _)| number).collect();
    let mut spare_ids =
        world.rooms.iter().flat_map(|room| room.level.objects().map(|(.., it)| it.id)).max().unwrap_or(0)..;
    let mut art = Vec::new();
    for number in order {
        let room = &mut world.rooms[number];
        let mut place_of = |own: &Arc<Tileset>| {
            tilesets.iter().position(|other| other == own).unwrap_or_else(|| {
                tilesets.push(own.clone());
                tilesets.len() - 1
            })
        };
        // Home comes first and keeps its numbers, by which its rule may know its tiles.
        let places: Vec<usize> = room.level.tilesets.iter().map(&mut place_of).collect();
        let clashing: Vec<u64> = room.level.objects().map(|(.., it)| it.id).filter(|&id| !taken.insert(id)).collect();
        let ids = clashing.into_iter().zip(spare_ids.by_ref().skip(1)).collect();
        renumber(&mut room.level, &places, &ids, room.place);
        let pictures = room.level.layers.iter().cloned();
        let group = Layer::new(0, &room.name, Content::Group(pictures.filter_map(without_objects).collect()));
        art.push(Layer { offset: room.place, ..on_own_grid(group, &room.level) });
    }
    if tilesets.len() > Tile::MOST_TILESETS {
        let cause = format!("its rooms have {} tilesets, past the limit of {}", tilesets.len(), Tile::MOST_TILESETS);
        return Err(FormatError::new(file, cause));
    }
    let Joined { mut level, terrain } = world.join(DVec2::ZERO).in_file(file)?;
    if terrain.is_empty() {
        return Err(FormatError::new(file, "not written: nothing in the world is solid"));
    }
    level.layers.splice(0..0, art);
    Ok(Joined { level: Level { tilesets, ..level }, terrain })
}

/// Gives a room's tiles the tilesets at `places` and its objects these new ids, and takes their points to the world.
fn renumber(level: &mut Level, places: &[usize], ids: &HashMap<u64, u64>, by: DVec2) {
    let cell = level.tile();
    let tile =
        |old: Tile| places.get(old.tileset()).and_then(|&it| Tile::new(it, old.id(), old.flips())).unwrap_or_default();
    let id = |id: &mut u64| *id = ids.get(id).copied().unwrap_or(*id);
    let object = |object: &mut Object| {
        id(&mut object.id);
        object.move_points(by, cell);
        if let Shape::Tile(old) = &mut object.shape {
            *old = tile(*old);
        }
        for value in object.properties.values_mut() {
            value.change_parts(&mut |part| {
                if let Value::Object(target) = part {
                    id(target)
                }
            });
        }
    };
    let keeps_numbers = places.iter().copied().eq(0..places.len());
    for_each_layer(&mut level.layers, &mut |layer| match &mut layer.content {
        Content::Tiles(grid) if !keeps_numbers => {
            let old = std::mem::take(grid);
            old.iter().for_each(|(at, old)| _ = grid.set(at, tile(old)));
        }
        Content::Objects(objects) => objects.iter_mut().for_each(object),
        _ => {}
    });
}

fn without_objects(layer: Layer) -> Option<Layer> {
    let content = match layer.content {
        Content::Group(children) => Content::Group(children.into_iter().filter_map(without_objects).collect()),
        content @ (Content::Tiles(_) | Content::Image { .. }) => content,
        _ => return None,
    };
    Some(Layer { content, ..layer })
}

/// A room's tiles need not be the size of the world's.
fn on_own_grid(mut group: Layer, room: &Level) -> Layer {
    for_each_layer(std::slice::from_mut(&mut group), &mut |layer| _ = layer.grid_size.get_or_insert(room.tile_size));
    group
}
