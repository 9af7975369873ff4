use serde::{Deserialize, Serialize};

use crate::collision::Material;
use crate::level::{IntValue, Object, PlacedLayer, Properties, Shape, TileInfo, Value};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct SolidRule {
    pub clauses: Vec<Clause>,
}

/// Gives a material to whatever passes all its tests.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    /// `None` takes collision away again.
    pub material: Option<Material>,
    /// Adds to what earlier clauses said instead of replacing it, as for a wall that also hurts.
    pub also: bool,
    pub tests: Vec<Test>,
    /// Ignores tiles' own shapes.
    pub as_cells: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub negated: bool,
    pub condition: Condition,
}

/// Names are compared without regard to letter case, and a list means any of them.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// The name of its layer, or of a group around that.
    Layer(Vec<String>),
    /// The class of its tile or object, or the object's name.
    Class(Vec<String>),
    /// Its number in an IntGrid or CSV layer, or that number's name.
    Value(Vec<String>),
    /// Its tile's id within the tileset.
    Id(Vec<String>),
    /// With no values, that the property is there and not false.
    Property {
        owner: Owner,
        name: String,
        values: Vec<String>,
    },
    /// It is a tile, in a layer or placed as an object.
    Tile,
    /// Its tile has collision shapes.
    Shapes,
    Polyline,
}

/// Whose property a test reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Layer,
    Tile,
    Object,
}

crate::named!(Owner, "owner of properties", { Layer => "layer", Tile => "tile", Object => "object" });

/// One thing that might collide: a tile, a number or an object.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub layer: &'a PlacedLayer<'a>,
    pub value: Option<(u32, &'a [IntValue])>,
    pub tile: Option<(u32, Option<&'a TileInfo>)>,
    pub object: Option<&'a Object>,
    /// One of the tile's collision shapes, which is tested as an object too.
    pub shape: Option<&'a Object>,
}

/// What a rule makes of one thing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Verdict {
    /// [`Material::flag`] bits.
    pub flags: u8,
    pub as_cells: bool,
}

impl<'a> Subject<'a> {
    pub fn in_layer(layer: &'a PlacedLayer<'a>) -> Self {
        Self { layer, value: None, tile: None, object: None, shape: None }
    }

    fn passes(&self, condition: &Condition) -> bool {
        let info = self.tile.and_then(|(_, info)| info);
        let mut layers = self.layer.parents.iter().copied().chain([self.layer.layer]);
        let mut objects = self.object.into_iter().chain(self.shape);
        match condition {
            Condition::Layer(names) => layers.any(|layer| listed(names, &layer.name)),
            Condition::Class(names) => {
                info.is_some_and(|info| listed(names, &info.kind))
                    || objects.any(|object| listed(names, &object.kind) || listed(names, &object.name))
            }
            Condition::Value(names) => self.value.is_some_and(|(value, legend)| {
                listed(names, &value.to_string())
                    || legend.iter().any(|entry| entry.value == value && listed(names, &entry.name))
            }),
            Condition::Id(ids) => self.tile.is_some_and(|(id, _)| listed(ids, &id.to_string())),
            Condition::Property { owner, name, values } => {
                let holds = |properties: &Properties| {
                    let wanted = |value| if values.is_empty() { is_set(value) } else { equals_any(value, values) };
                    properties.iter().any(|(key, value)| same_name(key, name) && wanted(value))
                };
                match owner {
                    Owner::Layer => layers.any(|layer| holds(&layer.properties)),
                    Owner::Tile => info.is_some_and(|info| holds(&info.properties)),
                    Owner::Object => objects.any(|object| holds(&object.properties)),
                }
            }
            Condition::Tile => self.tile.is_some(),
            Condition::Shapes => info.is_some_and(|info| !info.shapes.is_empty()),
            Condition::Polyline => objects.any(|object| matches!(object.shape, Shape::Polyline(_))),
        }
    }
}

pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a.trim().chars().flat_map(char::to_lowercase).eq(b.trim().chars().flat_map(char::to_lowercase))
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
        Value::Int(value) => listed(wanted, &value.to_string()),
        Value::Float(value) => wanted.iter().any(|text| text.parse() == Ok(*value)),
        Value::Text(text) | Value::File(text) => listed(wanted, text),
        Value::List(values) => values.iter().any(|value| equals_any(value, wanted)),
        _ => false,
    }
}

impl Condition {
    pub(crate) fn holds(self) -> Test {
        Test { negated: false, condition: self }
    }

    pub(crate) fn fails(self) -> Test {
        Test { negated: true, condition: self }
    }
}

impl Clause {
    pub(crate) fn new(material: Option<Material>, tests: Vec<Test>) -> Self {
        Self { material, also: false, tests, as_cells: false }
    }
}

impl SolidRule {
    pub fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    pub(crate) fn judge(&self, subject: &Subject) -> Verdict {
        let matches =
            |clause: &&Clause| clause.tests.iter().all(|test| subject.passes(&test.condition) != test.negated);
        self.clauses.iter().filter(matches).fold(Verdict::default(), |before, clause| {
            let kept = if clause.also { before } else { Verdict::default() };
            let flags = kept.flags | clause.material.map_or(0, Material::flag);
            Verdict { flags, as_cells: kept.as_cells || clause.as_cells }
        })
    }

    /// What the clause with exactly these tests gives, if there is one.
    pub fn material_of(&self, tests: &[Test]) -> Option<Material> {
        self.clauses.iter().rev().find(|clause| clause.tests == tests)?.material
    }

    /// Changes or adds the clause with these tests, or with `None` removes it.
    pub fn set(&mut self, tests: &[Test], material: Option<Material>) {
        if material.is_none() {
            self.clauses.retain(|clause| clause.tests != tests);
        } else if let Some(clause) = self.clauses.iter_mut().rev().find(|clause| clause.tests == tests) {
            clause.material = material;
        } else {
            // A new solid goes first, so that the markers for one-ways, ladders and hazards still apply to it.
            let place = if material == Some(Material::Solid) { 0 } else { self.clauses.len() };
            self.clauses.insert(place, Clause::new(material, tests.to_vec()));
        }
    }

    /// Each name of a layer that the rule tests for.
    pub fn layer_names(&self) -> impl Iterator<Item = &String> {
        self.clauses.iter().flat_map(|clause| &clause.tests).flat_map(|test| match &test.condition {
            Condition::Layer(names) => &names[..],
            _ => &[],
        })
    }
}
