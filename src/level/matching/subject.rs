//! What a rule makes of one tile, number or object.

use glam::DVec2;

use crate::collision::Material;
use crate::geometry::cell_at;
use crate::level::rule::{Clause, Condition, Form, Owner, SolidRule, numbers};
use crate::level::{Content, IntValue, Level, Object, PlacedLayer, Properties, Shape, Tile, TileInfo, Tileset, Value};

/// Something that a layer holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Thing<'a> {
    Tile(Tile),
    Value(u32),
    Object(&'a Object),
}

impl Thing<'_> {
    /// The tile or number that a layer has at a point of the level.
    pub fn in_cell_at(placed: &PlacedLayer, point: DVec2) -> Option<Self> {
        let cell = cell_at(point - placed.offset, placed.cell);
        match &placed.layer.content {
            Content::Tiles(grid) => Some(grid.get(cell)).filter(|tile| !tile.is_empty()).map(Self::Tile),
            Content::Values { grid, .. } => Some(grid.get(cell)).filter(|&value| value != 0).map(Self::Value),
            _ => None,
        }
    }
}

/// A thing with all that a test can ask about it.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub layer: &'a PlacedLayer<'a>,
    pub value: Option<(u32, Option<&'a IntValue>)>,
    pub tile: Option<Tile>,
    pub tileset: Option<&'a Tileset>,
    pub object: Option<&'a Object>,
    /// One of the tile's collision shapes, which is tested as an object too.
    pub shape: Option<&'a Object>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Verdict {
    /// [`Material::flag`] bits.
    pub flags: u8,
    pub form: Form,
}

impl<'a> Subject<'a> {
    pub fn new(level: &'a Level, layer: &'a PlacedLayer<'a>, thing: Thing<'a>) -> Self {
        let mut subject = Self { layer, value: None, tile: None, tileset: None, object: None, shape: None };
        match (thing, &layer.layer.content) {
            (Thing::Tile(tile), _) => subject.tile = Some(tile),
            (Thing::Value(value), Content::Values { legend, .. }) => {
                subject.value = Some((value, legend.iter().find(|entry| entry.value == value)));
            }
            (Thing::Value(value), _) => subject.value = Some((value, None)),
            (Thing::Object(object), _) => {
                subject.object = Some(object);
                subject.tile = if let Shape::Tile(tile) = object.shape { Some(tile) } else { None };
            }
        }
        subject.tileset = subject.tile.and_then(|tile| Some(&**level.tilesets.get(tile.tileset())?));
        subject
    }

    /// The layer itself and each value of its legend, used or not.
    pub fn declared(level: &'a Level, layer: &'a PlacedLayer<'a>) -> impl Iterator<Item = Self> {
        let legend = if let Content::Values { legend, .. } = &layer.layer.content { &legend[..] } else { &[] };
        let itself = Self { layer, value: None, tile: None, tileset: None, object: None, shape: None };
        legend.iter().map(move |entry| Self::new(level, layer, Thing::Value(entry.value))).chain([itself])
    }

    pub fn info(&self) -> Option<&'a TileInfo> {
        self.tileset?.tiles.get(&self.tile?.id())
    }

    /// Each of its tile's collision shapes, as a subject.
    pub fn shapes(self) -> impl Iterator<Item = Self> {
        let shapes = self.info().into_iter().flat_map(|info| &info.shapes).filter(|shape| shape.can_collide());
        shapes.map(move |shape| Self { shape: Some(shape), ..self })
    }

    /// Itself and those.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        std::iter::once(self).chain(self.shapes())
    }

    /// Its tile's number in a Tiled map's layer data.
    pub fn gid(&self) -> Option<u32> {
        self.tileset?.first_gid?.checked_add(self.tile?.id())
    }

    /// Its number or character, as its file shows it.
    pub fn symbol(&self) -> Option<String> {
        self.value.map(|(value, entry)| IntValue::symbol_of(value, entry))
    }

    pub fn passes(&self, condition: &Condition) -> bool {
        let mut layers = self.layer.parents.iter().copied().chain([self.layer.layer]);
        let mut objects = self.object.into_iter().chain(self.shape);
        match condition {
            Condition::Layer(names) => layers.any(|layer| listed(names, &layer.name)),
            Condition::Class(names) => {
                let is_listed = |class: &str| names.iter().any(|name| names_class(name, class));
                self.info().is_some_and(|info| is_listed(&info.kind))
                    || objects.any(|object| is_listed(&object.kind) || is_listed(&object.name))
            }
            Condition::Value(terms) => self.symbol().is_some_and(|symbol| {
                let names = self.value.and_then(|(_, entry)| entry).into_iter().flat_map(|it| [&it.name, &it.group]);
                // Letter case tells characters apart.
                terms.contains(&symbol)
                    || symbol.parse().is_ok_and(|number| numbers::lists(terms, number))
                    || names.filter(|name| !name.is_empty()).any(|name| listed(terms, name))
            }),
            Condition::Id(terms) => self.tile.is_some_and(|tile| numbers::lists(terms, tile.id())),
            Condition::Gid(terms) => self.gid().is_some_and(|gid| numbers::lists(terms, gid)),
            Condition::Tileset(names) => self.tileset.is_some_and(|tileset| listed(names, &tileset.name)),
            Condition::Property { owner, name, values } => {
                let wanted = |value: &Value| if values.is_empty() { is_set(value) } else { equals_any(value, values) };
                let holds = |properties: &Properties| has(properties, name, &wanted);
                match owner {
                    Owner::Layer => layers.any(|layer| holds(&layer.properties)),
                    Owner::Tile => self.info().is_some_and(|info| holds(&info.properties)),
                    Owner::Object => objects.any(|object| holds(&object.properties)),
                }
            }
            Condition::Tile => self.tile.is_some(),
            Condition::Shapes => self.info().is_some_and(|info| !info.shapes.is_empty()),
            Condition::Polyline => objects.any(|object| matches!(object.shape, Shape::Polyline(_))),
            Condition::Parallax => self.layer.has_parallax(),
        }
    }

    pub fn matches(&self, clause: &Clause) -> bool {
        clause.tests.iter().all(|test| self.passes(&test.condition) != test.negated)
    }
}

/// Whether the property or member at `path` is as wanted. A name may have dots of its own.
fn has(properties: &Properties, path: &str, wanted: &dyn Fn(&Value) -> bool) -> bool {
    properties.iter().any(|(name, value)| {
        let in_members = |fields| {
            let mut splits = path.match_indices('.').map(|(at, _)| (&path[..at], &path[at + 1..]));
            splits.any(|(first, rest)| same_name(name, first) && has(fields, rest, wanted))
        };
        (same_name(name, path) && wanted(value)) || matches!(value, Value::Record { fields, .. } if in_members(fields))
    })
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.trim().chars().flat_map(char::to_lowercase)
}

pub(crate) fn same_name(a: &str, b: &str) -> bool {
    folded(a).eq(folded(b))
}

fn names_class(term: &str, class: &str) -> bool {
    let mut letters = folded(class);
    match term.strip_suffix('*').filter(|start| !start.is_empty()) {
        Some(start) => folded(start).all(|letter| letters.next() == Some(letter)),
        None => same_name(term, class),
    }
}

fn listed(names: &[String], name: &str) -> bool {
    names.iter().any(|listed| same_name(listed, name))
}

/// Empty text counts as set: people add a property without a value as a tag.
pub(crate) fn is_set(value: &Value) -> bool {
    match value {
        Value::Bool(set) => *set,
        Value::Int(number) => *number != 0,
        Value::Float(number) => *number != 0.0,
        Value::Text(text) => !["false", "no", "none", "off", "0"].iter().any(|unset| same_name(text, unset)),
        _ => true,
    }
}

fn equals_any(value: &Value, wanted: &[String]) -> bool {
    match value {
        Value::Bool(value) => listed(wanted, &value.to_string()),
        Value::Int(value) => {
            listed(wanted, &value.to_string()) || u32::try_from(*value).is_ok_and(|value| numbers::lists(wanted, value))
        }
        Value::Float(value) => wanted.iter().any(|text| text.parse() == Ok(*value)),
        Value::Text(text) | Value::File(text) => listed(wanted, text),
        Value::List(values) => values.iter().any(|value| equals_any(value, wanted)),
        _ => false,
    }
}

impl SolidRule {
    pub(crate) fn judge(&self, subject: &Subject) -> Verdict {
        self.clauses.iter().filter(|clause| subject.matches(clause)).fold(Verdict::default(), |before, clause| {
            let kept = if clause.also { before } else { Verdict::default() };
            let flags = kept.flags | clause.material.map_or(0, Material::flag);
            Verdict { flags, form: if clause.form == Form::Own { kept.form } else { clause.form } }
        })
    }

    /// The materials of all its parts together.
    pub(crate) fn materials(&self, subject: Subject) -> u8 {
        let whole = self.judge(&subject);
        let forced = subject.object.and_then(|object| object.material);
        let of_shape = |part: Subject| {
            let own = forced.or(part.shape.and_then(|shape| shape.material));
            own.map_or_else(|| self.judge(&part).flags, Material::flag)
        };
        let of_shapes = subject.shapes().filter(|_| whole.form == Form::Own).map(of_shape).reduce(|a, b| a | b);
        of_shapes.unwrap_or(forced.map_or(whole.flags, Material::flag))
    }

    /// Whether any clause speaks of it, even if only to say that it does not collide.
    pub(crate) fn speaks_of(&self, subject: Subject) -> bool {
        subject.parts().any(|part| self.clauses.iter().any(|clause| part.matches(clause)))
    }
}
