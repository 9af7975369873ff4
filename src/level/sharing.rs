//! Keeping the copies of one shape alike.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use super::origins::{Origin, ShapeId};
use super::{Content, Level, Object, Shape, for_each_layer};

/// What [`share_shapes`] passes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    /// To resize one object is not to resize its like.
    Points,
    PointsAndSizes,
}

/// Whether an id is sure to name one shape in both levels. A tile's go by their places, which a removal changes.
pub fn is_in_place(id: ShapeId, before: &Level, after: &Level) -> bool {
    let ShapeId::OfTile { tileset, tile, .. } = id else { return true };
    let count = |level: &Level| level.tilesets.get(tileset)?.tiles.get(&tile).map(|info| info.shapes.len());
    count(before) == count(after)
}

fn tile_shape(level: &Level, id: ShapeId) -> Option<&Object> {
    let ShapeId::OfTile { tileset, tile, place } = id else { return None };
    level.tilesets.get(tileset)?.tiles.get(&tile)?.shapes.get(place)
}

/// Each shape that has an origin.
pub fn with_origins(level: &Level) -> BTreeMap<ShapeId, (&Origin, &Object)> {
    let Some(origins) = level.link.as_ref().map(|link| &link.origins).filter(|it| !it.is_empty()) else {
        return BTreeMap::new();
    };
    let objects = level.objects().map(|(.., object)| (ShapeId::Object(object.id), object));
    let shapes = objects.chain(origins.keys().filter_map(|&id| Some((id, tile_shape(level, id)?))));
    shapes.filter_map(|(id, shape)| Some((id, (origins.get(&id)?, shape)))).collect()
}

/// Gives every copy of a shape the change that one has had since `before`, as saving it will.
pub fn share_shapes(before: &Level, level: &mut Level, sharing: Sharing) {
    let old = with_origins(before);
    let new = with_origins(level);
    let mut changes = BTreeMap::new();
    for (&id, &(origin, now)) in &new {
        let Some(&(_, was)) = old.get(&id).filter(|_| is_in_place(id, before, level)) else { continue };
        let is_resized = sharing == Sharing::PointsAndSizes && now.size != was.size;
        let is_reshaped = now.shape != was.shape && points_of(now).is_some();
        let is_defined = origin.offset > 0 || origin.name.is_empty();
        if is_defined && now.position == was.position && (is_reshaped || is_resized) {
            changes.insert((&origin.file, origin.offset), (origin, was, now));
        }
    }
    let follow = |(id, &(own, copy)): (&ShapeId, &(&Origin, &Object))| {
        let &(origin, was, now) = changes.get(&(&own.file, own.offset))?;
        let carry = own.to_file.inverse() * origin.to_file;
        let carried = |points: &[DVec2]| Vec::from_iter(points.iter().map(|&it| carry.transform_point2(it)));
        let is_alike = |(a, b): (&[DVec2], &[DVec2])| {
            a.len() == b.len() && carried(a).iter().zip(b).all(|(a, b)| a.abs_diff_eq(*b, 1e-4))
        };
        let mut copy = copy.clone();
        let has_followed = points_of(was).zip(points_of(&copy)).is_some_and(is_alike);
        match (&mut copy.shape, points_of(now)) {
            (Shape::Polygon(own) | Shape::Polyline(own), Some(points)) if has_followed => *own = carried(points),
            (_, None) if copy.size == was.size => copy.size = now.size,
            _ => return None,
        }
        Some((*id, copy))
    };
    let copies: BTreeMap<_, _> = new.iter().filter_map(follow).collect();
    replace_shapes(level, copies);
}

pub fn points_of(shape: &Object) -> Option<&[DVec2]> {
    if let Shape::Polygon(points) | Shape::Polyline(points) = &shape.shape { Some(points) } else { None }
}

pub fn replace_shapes(level: &mut Level, mut shapes: BTreeMap<ShapeId, Object>) {
    if shapes.is_empty() {
        return;
    }
    for_each_layer(&mut level.layers, &mut |layer| {
        let Content::Objects(objects) = &mut layer.content else { return };
        for object in objects {
            shapes.remove(&ShapeId::Object(object.id)).into_iter().for_each(|new| *object = new);
        }
    });
    for (id, new) in shapes {
        if let ShapeId::OfTile { tileset, tile, place } = id
            && let Some(info) = level.tilesets.get_mut(tileset).and_then(|it| Arc::make_mut(it).tiles.get_mut(&tile))
        {
            info.shapes.get_mut(place).into_iter().for_each(|shape| shape.clone_from(&new));
        }
    }
}
