//! Adding, removing and reordering layers.

use glam::DVec2;

use crate::level::{Content, Layer, LayerId, Level, Object, for_each_layer};

/// The list that holds a layer, and its index there.
fn siblings(level: &mut Level, id: LayerId) -> Option<(&mut Vec<Layer>, usize)> {
    let list = match level.placed_layer(id)?.parents.last().map(|parent| parent.id) {
        None => &mut level.layers,
        Some(parent) => match &mut level.layer_mut(parent)?.content {
            Content::Group(children) => children,
            _ => return None,
        },
    };
    let index = list.iter().position(|layer| layer.id == id)?;
    Some((list, index))
}

/// `wanted`, with the lowest number after it that makes it differ from every name `taken`.
pub fn unused_name<'a>(wanted: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: Vec<&str> = taken.collect();
    let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted} {number}")));
    names.find(|name| !taken.contains(&name.as_str())).unwrap_or_default()
}

/// Adds a layer just above another, or on top of them all.
pub fn add(level: &mut Level, name: &str, content: Content, above: Option<LayerId>) -> LayerId {
    let name = unused_name(name, level.placed_layers().iter().map(|placed| placed.layer.name.as_str()));
    let id = Object::random_id();
    match above.and_then(|above| siblings(level, above)) {
        Some((list, index)) => list.insert(index + 1, Layer::new(id, name, content)),
        None => level.layers.push(Layer::new(id, name, content)),
    }
    id
}

/// Adds a layer on top, unless the level has one with this kind of content.
pub fn ensure(level: &mut Level, name: &str, content: Content) {
    let kind = std::mem::discriminant(&content);
    if level.placed_layers().iter().all(|placed| std::mem::discriminant(&placed.layer.content) != kind) {
        add(level, name, content, None);
    }
}

fn objects_in(layer: &mut Layer) -> Vec<&mut Object> {
    match &mut layer.content {
        Content::Objects(objects) => objects.iter_mut().collect(),
        Content::Group(children) => children.iter_mut().flat_map(objects_in).collect(),
        _ => Vec::new(),
    }
}

/// Adds a copy above it, in which every layer and object has a fresh id.
pub fn duplicate(level: &mut Level, id: LayerId) -> Option<LayerId> {
    let (list, index) = siblings(level, id)?;
    let mut copy = list[index].clone();
    copy.name += " copy";
    for_each_layer(std::slice::from_mut(&mut copy), &mut |layer| layer.id = Object::random_id());
    let mut objects = objects_in(&mut copy);
    let mut copies: Vec<Object> = objects.iter_mut().map(|object| std::mem::take(*object)).collect();
    Object::make_copies(&mut copies, DVec2::ZERO, DVec2::ONE);
    objects.into_iter().zip(copies).for_each(|(object, fresh)| *object = fresh);
    list.insert(index + 1, copy);
    Some(list[index + 1].id)
}

pub fn remove(level: &mut Level, id: LayerId) -> Option<Layer> {
    siblings(level, id).map(|(list, index)| list.remove(index))
}

/// A way along the stack of layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Above,
    Below,
}

/// Moves a layer one place up or down among its siblings.
pub fn shift(level: &mut Level, id: LayerId, side: Side) {
    if let Some((list, index)) = siblings(level, id) {
        let other = if side == Side::Above { (index + 1).min(list.len() - 1) } else { index.saturating_sub(1) };
        list.swap(index, other);
    }
}

/// Moves a layer to just above or below another, which may be in another group but not inside the layer itself.
pub fn move_beside(level: &mut Level, id: LayerId, other: LayerId, side: Side) {
    let is_outside = level.placed_layer(other).is_some_and(|placed| placed.parents.iter().all(|group| group.id != id));
    if id != other
        && is_outside
        && let Some(layer) = remove(level, id)
        && let Some((list, index)) = siblings(level, other)
    {
        list.insert(index + usize::from(side == Side::Above), layer);
    }
}
