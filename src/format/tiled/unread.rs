//! Naming what Tiled's files hold and a level does not, so that a conversion loses nothing in silence.

use std::collections::BTreeSet;

use serde_json::Value;

use super::model::{Layer, Map, Object, Property, Rest, Template, Tile, Tileset};
use super::properties::read_colour;
use super::scalars::is_listed;

/// Keys that say how a file was stored, that matter only to other orientations, or that are read from the rest.
const NO_LOSS: &str = "version tiledversion luaversion compressionlevel editorsettings hexsidelength staggeraxis \
                       staggerindex propertytypes tilepropertytypes";

/// What Tiled assumes for a key that is left out, where that is not empty or 0.
const DEFAULTS: [(&str, &str); 12] = [
    ("probability", "1"),
    ("opacity", "1"),
    ("mode", "normal"),
    ("color", "#a0a0a4"),
    ("terrain", ",,,"),
    ("type", "tileset"),
    ("type", "template"),
    ("fontfamily", "sans-serif"),
    ("pixelsize", "16"),
    ("kerning", "1"),
    ("halign", "left"),
    ("valign", "top"),
];

/// Keys whose default is 0 or false, or is made up of those.
const ZERO_BY_DEFAULT: &str = "parallaxorigin parallaxoriginx parallaxoriginy skewx skewy locked \
                               bold italic underline strikeout";

/// Keys that the model has no field for, and that `terrain_sets` reads from the rest.
const READ_AS_TERRAIN: [(&str, &str); 5] = [
    ("tilesets'", "wangsets"),
    ("tilesets'", "terrains"),
    ("tilesets'", "transformations"),
    ("tiles'", "terrain"),
    ("tiles'", "probability"),
];

const PROPERTY_TYPES: [&str; 10] = ["", "string", "int", "float", "bool", "color", "file", "object", "class", "list"];

#[derive(Default)]
pub struct Unread(BTreeSet<String>);

/// As XML would spell it.
fn spelled(value: &Value) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match text.as_str() {
        "true" => "1".into(),
        "false" => "0".into(),
        other => other.parse().map_or(text.clone(), |number: f64| number.to_string()),
    }
}

fn is_zero(value: &Value) -> bool {
    value.as_object().map_or_else(|| spelled(value) == "0", |fields| fields.values().all(is_zero))
}

fn is_no_loss(key: &str, value: &Value) -> bool {
    let is_empty = value.is_null() || value == "" || value.as_array().is_some_and(Vec::is_empty);
    is_empty
        || is_listed(NO_LOSS, key)
        || key.starts_with("xmlns")
        || key.starts_with("xsi:")
        // A tileset's grid is used only if it is isometric.
        || (key == "grid" && value.get("orientation").is_none_or(|it| it == "orthogonal"))
        || (is_listed(ZERO_BY_DEFAULT, key) && is_zero(value))
        || DEFAULTS.iter().any(|&(known, default)| known == key && spelled(value) == default)
}

impl Unread {
    pub fn name(&mut self, what: impl Into<String>) {
        self.0.insert(what.into());
    }

    pub fn into_warnings(self) -> Vec<String> {
        self.0.into_iter().map(|what| format!("not carried over: {what}")).collect()
    }

    /// Leaves out its tilesets, which may be in other files.
    pub fn in_map(&mut self, map: &Map) {
        self.unless_among(&map.renderorder, &["right-down"], "the map's render order");
        self.unless_among(&map.class, &[], "the map's class");
        self.in_colour(&map.backgroundcolor);
        self.in_properties(&map.properties);
        self.in_rest("the map's", &map.rest);
        map.layers.iter().for_each(|layer| self.in_layer(layer));
    }

    pub fn in_tileset(&mut self, tileset: &Tileset) {
        self.unless_among(&tileset.class, &[], "tilesets' class");
        let alignment = "tilesets' \"objectalignment\"; objects stay where they are shown";
        self.unless_among(&tileset.objectalignment, &["unspecified", "bottomleft"], alignment);
        self.unless_among(&tileset.tilerendersize, &["tile", "grid"], "tilesets' \"tilerendersize\"");
        self.unless_among(&tileset.fillmode, &["stretch", "preserve-aspect-fit"], "tilesets' \"fillmode\"");
        self.in_colour(&tileset.transparentcolor);
        self.in_properties(&tileset.properties);
        self.in_rest("tilesets'", &tileset.rest);
        tileset.tileoffset.iter().for_each(|offset| self.in_rest("tile offsets'", &offset.rest));
        tileset.tiles.iter().for_each(|tile| self.in_tile(tile));
    }

    pub fn in_template(&mut self, template: &Template) {
        self.name("the links to templates; their objects keep what they took from them");
        self.in_rest("templates'", &template.rest);
        self.in_object(&template.object);
    }

    fn in_tile(&mut self, tile: &Tile) {
        self.in_properties(&tile.properties);
        self.in_rest("tiles'", &tile.rest);
        tile.animation.iter().for_each(|frame| self.in_rest("animation frames'", &frame.rest));
        let Some(group) = &tile.objectgroup else { return };
        let differs = |factor: Option<f64>| factor.is_some_and(|factor| factor != 1.0);
        let stated = [
            ("name", !group.name.is_empty()),
            ("class", !group.class.is_empty()),
            ("visible", group.visible == Some(false)),
            ("locked", group.locked),
            ("opacity", differs(group.opacity)),
            ("tintcolor", !group.tintcolor.is_empty()),
            ("parallaxx", differs(group.parallaxx)),
            ("parallaxy", differs(group.parallaxy)),
        ];
        for (key, _) in stated.into_iter().filter(|(_, is_stated)| *is_stated) {
            self.name(format!("shape groups' {key:?}"));
        }
        self.in_layer(group);
    }

    fn in_layer(&mut self, layer: &Layer) {
        let owner = match layer.kind.as_str() {
            "tilelayer" => "tile layers'",
            "imagelayer" => "image layers'",
            "group" => "groups'",
            _ => "object layers'",
        };
        if !matches!(layer.kind.as_str(), "tilelayer" | "imagelayer") && (layer.x != 0.0 || layer.y != 0.0) {
            self.name(format!("{owner} \"x\" and \"y\", which Tiled ignores too"));
        }
        self.in_colour(&layer.tintcolor);
        self.in_colour(&layer.transparentcolor);
        self.in_properties(&layer.properties);
        self.in_rest(owner, &layer.rest);
        layer.chunks.iter().flatten().for_each(|chunk| self.in_rest("chunks'", &chunk.rest));
        layer.objects.iter().flatten().for_each(|object| self.in_object(object));
        layer.layers.iter().flatten().for_each(|layer| self.in_layer(layer));
    }

    fn in_object(&mut self, object: &Object) {
        if object.capsule {
            self.name("capsules, which become polygons");
        }
        if let Some(text) = &object.text {
            let is_plain = |(key, value): (&String, &Value)| match key.as_str() {
                "text" | "wrap" => true,
                "color" => value == "#000000",
                _ => is_no_loss(key, value),
            };
            // We write every label as one that wraps.
            if text.get("wrap").is_none_or(is_zero) || !text.iter().all(is_plain) {
                self.name("the style of text objects");
            }
        }
        self.in_properties(&object.properties);
        self.in_rest("objects'", &object.rest);
        object.polygon.iter().chain(&object.polyline).flatten().for_each(|point| self.in_rest("points'", &point.rest));
    }

    pub fn in_properties(&mut self, properties: &[Property]) {
        for property in properties {
            if !property.propertytype.is_empty() && property.kind != "class" && !property.value.is_object() {
                self.name("the names of enum types (\"propertytype\"); their values are kept");
            }
            if !PROPERTY_TYPES.contains(&property.kind.as_str()) {
                self.name(format!("the property type \"{:.40}\"", property.kind.escape_debug().to_string()));
            }
            if property.kind == "color" {
                self.in_colour(property.value.as_str().unwrap_or_default());
            }
            self.in_rest("properties'", &property.rest);
            self.in_properties(&property.properties);
        }
    }

    fn in_colour(&mut self, text: &str) {
        if !text.is_empty() && read_colour(text).is_none() {
            self.name("colours that are not written as #rrggbb or #aarrggbb");
        }
    }

    pub fn in_rest(&mut self, owner: &str, rest: &Rest) {
        for (key, value) in rest {
            match key.trim_matches(['<', '>']) {
                key if is_no_loss(key, value) => {}
                key if READ_AS_TERRAIN.contains(&(owner, key)) => {}
                "probability" => self.name(format!("{owner} probabilities")),
                "parallaxorigin" | "parallaxoriginx" | "parallaxoriginy" if owner == "the map's" => {}
                key => self.name(format!("{owner} \"{:.40}\"", key.escape_debug().to_string())),
            }
        }
    }

    fn unless_among(&mut self, value: &str, kept: &[&str], what: &str) {
        if !value.is_empty() && !kept.contains(&value) {
            self.name(what);
        }
    }
}
