//! What many places share: tiles' shapes in a tileset, and outlines in a template.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use serde_json::json;

use super::super::write_objects::plain_fields;
use super::cells::Cells;
use super::file::{Patch, patch};
use super::objects::Speller;
use super::part::{List, Part};
use crate::format::patch::Edit;
use crate::format::patch::Slot;
use crate::format::{Drafts, Result};
use crate::level::sharing::{points_of, replace_shapes, with_origins};
use crate::level::{Level, Object, TileInfo, Tileset};

/// Pixels. A size that changes by more is not a correction of the template's, but another use of it.
const MOST_CORRECTION: f64 = 4.0;

/// Writes to each template the change that all its objects have had. Returns the level as it is once they follow.
pub fn write_templates(edit: &Edit, drafts: &mut Drafts) -> Result<Level> {
    // The origins are those of the files as they are now.
    let now = Level { link: edit.was.link.clone(), ..edit.now.clone() };
    let new = with_origins(&now);
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for (id, (origin, was)) in with_origins(edit.was) {
        let copy = new.get(&id).filter(|(_, now)| now.id == was.id).map(|&(_, now)| (id, was, now));
        by_file.entry(&origin.file).or_default().extend(copy);
    }
    let mut followed = BTreeMap::new();
    for (file, copies) in by_file {
        let Some(&(_, was, now)) = copies.first() else { continue };
        let is_reshaped = points_of(was).is_some() && points_of(now).is_some() && was.shape != now.shape;
        let is_corrected = was.size != now.size
            && was.shape == now.shape
            && was.size.abs_diff_eq(now.size, MOST_CORRECTION)
            && copies.iter().all(|(_, was, now)| was.position == now.position);
        let is_same = |other: &Object| plain_outline(other, was) == plain_outline(now, was);
        if (is_reshaped || is_corrected) && copies.iter().all(|(.., other)| is_same(other)) {
            let size = |old: &Object| if is_corrected { now.size } else { old.size };
            let shape = |old: &Object| if is_reshaped { now.shape.clone() } else { old.shape.clone() };
            let follow = |old: &Object| Object { size: size(old), shape: shape(old), ..old.clone() };
            patch(drafts, file, Template { was, now: &follow(was) })?;
            followed.extend(copies.iter().map(|&(id, old, _)| (id, follow(old))));
        }
    }
    let mut level = edit.was.clone();
    replace_shapes(&mut level, followed);
    Ok(level)
}

/// What a template gives an object like `kind`, without the noise in its last digits.
fn plain_outline(object: &Object, kind: &Object) -> Vec<[i64; 2]> {
    let points = if points_of(kind).is_some() { points_of(object).unwrap_or_default() } else { &[object.size] };
    points.iter().map(|point| (point * 1e6).round().as_i64vec2().into()).collect()
}

struct Template<'a> {
    was: &'a Object,
    now: &'a Object,
}

impl Patch for Template<'_> {
    fn make<P: Cells>(self, template: &mut P) -> Result<()> {
        let [was, now] = [self.was, self.now].map(|it| serde_json::to_value(plain_fields(it)).unwrap_or_default());
        template.inner("object").into_iter().for_each(|object| object.update(&was, &now));
        Ok(())
    }
}

pub struct Tiles<'a> {
    pub was: &'a Tileset,
    pub now: &'a Tileset,
    pub speller: Speller<'a>,
}

impl Patch for Tiles<'_> {
    fn make<P: Cells>(self, tileset: &mut P) -> Result<()> {
        let blank = TileInfo::default();
        for id in BTreeSet::from_iter(self.was.tiles.keys().chain(self.now.tiles.keys())) {
            let [was, now] = [self.was, self.now].map(|tileset| tileset.tiles.get(id).unwrap_or(&blank));
            let Some(tile) = (was != now).then(|| tileset.tile(*id)).flatten() else { continue };
            tile.update(&json!({ "type": was.kind }), &json!({ "type": now.kind }));
            self.speller.update_properties(tile, &was.properties, &now.properties);
            if was.shapes != now.shapes {
                write_shapes(tile, &was.shapes, &now.shapes, self.speller);
            }
        }
        Ok(())
    }
}

fn write_shapes<P: Part>(tile: &mut P, was: &[Object], now: &[Object], speller: Speller) {
    if tile.inner("objectgroup").is_none() {
        let group = json!({
            "draworder": "index", "name": "", "objects": [], "opacity": 1, "type": "objectgroup", "visible": true,
            "x": 0, "y": 0,
        });
        tile.put("objectgroup", &group);
    }
    let Some(group) = tile.inner("objectgroup") else { return };
    let offset = DVec2::from(["offsetx", "offsety"].map(|key| group.number(key).unwrap_or(0.0)));
    // Old files give them no ids, or all the same one.
    let mut unused: Vec<_> = (0..was.len()).collect();
    let mut take = |is_it: &dyn Fn(&Object) -> bool| {
        unused.iter().position(|&place| is_it(&was[place])).map(|at| unused.remove(at))
    };
    let unchanged: Vec<_> = now.iter().map(|shape| take(&|old| old == shape)).collect();
    let places = unchanged.into_iter().zip(now).map(|(place, shape)| place.or_else(|| take(&|old| old.id == shape.id)));
    let places: Vec<_> = places.collect();
    let mut ids = was.iter().map(|shape| shape.id + 1).max().unwrap_or(1)..;
    let slot = |(place, shape): (&Option<usize>, &Object)| match *place {
        Some(place) => Slot::Old(place),
        None => {
            let new = Object { id: ids.next().unwrap_or_default(), position: shape.position - offset, ..shape.clone() };
            Slot::New(speller.new_object(group, &new))
        }
    };
    let order = places.iter().zip(now).map(slot).collect();
    if !places.iter().copied().eq((0..was.len()).map(Some)) {
        group.reorder(List::Objects, order);
    }
    for ((part, place), shape) in group.list(List::Objects).into_iter().zip(places).zip(now) {
        place.into_iter().for_each(|place| speller.update_object(part, &was[place], shape));
    }
}
