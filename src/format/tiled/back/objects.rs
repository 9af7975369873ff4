//! Objects and properties, wherever they are written.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use glam::DVec2;
use serde_json::Value as Json;

use super::super::properties::{self, PropertyWriter};
use super::super::reader::Legend;
use super::super::write_objects::plain_fields;
use super::super::{extras, model};
use super::part::{List, Part};
use crate::format::patch::numbers::tidy;
use crate::level::{Level, Object, Properties, Shape, Tile};

/// Says things in a file's own terms.
#[derive(Clone, Copy)]
pub struct Speller<'a> {
    pub legend: &'a Legend,
    pub was: &'a Level,
    /// The file that is being changed.
    pub map: &'a Path,
}

impl Speller<'_> {
    /// `None` for a tile that the map has no number for.
    pub fn gid(self, tile: Tile) -> Option<u32> {
        if tile.is_empty() {
            return Some(0);
        }
        let first = self.was.tilesets.get(tile.tileset())?.first_gid?;
        let number = first.checked_add(tile.id())?;
        let is_taken = self.was.tilesets.iter().any(|it| it.first_gid.is_some_and(|it| first < it && it <= number));
        (!is_taken).then_some(tile.flips().bits() << 29 | number)
    }

    /// Without its properties.
    fn fields(self, object: &Object) -> Json {
        let mut fields = plain_fields(object);
        if let Shape::Tile(tile) = object.shape
            && let Some(tileset) = self.was.tilesets.get(tile.tileset())
        {
            let anchor =
                self.legend.anchors.get(tile.tileset()).filter(|_| tileset.first_gid < Some(self.legend.free_gid));
            let anchor = anchor.copied().unwrap_or(DVec2::Y);
            let upright = tile.flips().size(object.size);
            let bottom_left = tileset.offset_in(tile.id(), upright) + (DVec2::Y - anchor) * upright;
            (fields.x, fields.y) = object.to_layer(DVec2::Y * object.size - bottom_left).into();
            fields = model::Object { width: Some(upright.x), height: Some(upright.y), gid: self.gid(tile), ..fields };
        }
        serde_json::to_value(model::Object { x: tidy(fields.x), y: tidy(fields.y), ..fields }).unwrap_or_default()
    }

    pub fn new_object<P: Part>(self, holder: &mut P, object: &Object) -> P {
        let mut part = holder.new_in(List::Objects, &self.fields(object));
        self.update_properties(&mut part, &Properties::new(), &with_extras(object, Route::Written));
        part
    }

    pub fn update_object(self, part: &mut impl Part, was: &Object, now: &Object) {
        if was == now {
            return;
        }
        let old = self.fields(was);
        let mut new = self.fields(now);
        // By how far it has moved, which holds whatever the file measures from.
        for key in ["x", "y"] {
            let [from, to] = [&old, &new].map(|fields| fields[key].as_f64().unwrap_or_default());
            if from != to {
                part.add_to(key, to - from);
            }
            new[key] = old[key].clone();
        }
        if was.shape != now.shape {
            part.take_out("capsule");
        }
        part.update(&old, &new);
        // Tiled takes its template's size unless it has both sides of its own.
        if was.size != now.size && part.text("template").is_some() {
            for key in ["width", "height"] {
                if part.number(key).is_none_or(|side| side == 0.0) {
                    part.put(key, &new[key]);
                }
            }
        }
        // A route that comes from the map's own path stays with that, or we would show one that the game does not have.
        let is_ours = was.route.is_none() || part.has_property(extras::ROUTE);
        let route = if is_ours { Route::Written } else { Route::LeftOut };
        self.update_properties(part, &with_extras(was, route), &with_extras(now, route));
    }

    pub fn update_properties<P: Part>(self, part: &mut P, was: &Properties, now: &Properties) {
        if was == now {
            return;
        }
        let source = self.was.link.as_ref().map_or(self.map, |link| &link.path);
        let mut writer =
            PropertyWriter { is_xml: P::IS_XML, renumbered: Default::default(), unheld: Default::default() };
        let [old, new] = [was, now].map(|own| {
            let written = writer.write(&properties::rebased(own.clone(), source, self.map)).into_iter();
            BTreeMap::from_iter(written.map(|it| (it.name.clone(), serde_json::to_value(it).unwrap_or_default())))
        });
        for name in BTreeSet::from_iter(old.keys().chain(new.keys())) {
            if old.get(name) != new.get(name) {
                part.put_property(name, new.get(name));
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Route {
    Written,
    LeftOut,
}

fn with_extras(object: &Object, route: Route) -> Properties {
    let route = object.route.as_ref().filter(|_| route == Route::Written);
    extras::with(&extras::with_named(extras::ROUTE, &object.properties, route), object.material)
}
