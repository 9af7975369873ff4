//! A scenario's fields in JSON and RON. The solvers' options sit among them, under whatever names the solvers declare,
//! and RON cannot flatten, so this is not derived.

use std::fmt;
use std::sync::LazyLock;

use serde::de::{self, IgnoredAny, MapAccess};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Run, Scenario};
use crate::named::FieldAmong;
use crate::sim::Physics;
use crate::solver::{OptionValue, SolverOption, SolverOptions};

const OWN: &[&str] = &[
    "format",
    "version",
    "name",
    "tile",
    "rows",
    "solver",
    "geometry",
    "hz",
    "substeps",
    "gravity",
    "max_velocity",
    "body",
    "velocity",
    "hold",
    "steps",
    "spike",
    "player",
    "keys",
    "platforms",
    "springs",
    "first_step",
];

/// Results and remarks that a file may carry, which are not input.
const IGNORED: &[&str] = &["trace", "angles", "flags", "faults", "events", "note", "comment", "description"];

static FIELDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let options = SolverOptions::declared().iter().map(|option| option.name);
    OWN.iter().copied().chain(options).chain(IGNORED.iter().copied()).collect()
});

/// RON tells `(1, 2)` from `[1, 2]`; people writing a scenario from its JSON form do not.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected two numbers, such as [16, 16]")]
enum Pair {
    Numbers(Option<[f64; 2]>),
}

fn next_pair<'de, A: MapAccess<'de>>(fields: &mut A) -> Result<Option<[f64; 2]>, A::Error> {
    fields.next_value().map(|Pair::Numbers(pair)| pair)
}

/// An option's value, or `null`.
struct IfGiven(&'static SolverOption);

impl<'de> de::DeserializeSeed<'de> for IfGiven {
    type Value = Option<OptionValue>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_option(self)
    }
}

impl<'de> de::Visitor<'de> for IfGiven {
    type Value = Option<OptionValue>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a value for {}", self.0.name)
    }

    fn visit_none<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        de::DeserializeSeed::deserialize(self.0, from).map(Some)
    }
}

struct Fields;

impl<'de> de::Visitor<'de> for Fields {
    type Value = Scenario;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("struct Scenario")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Scenario, A::Error> {
        let mut scenario = Scenario::default();
        let mut given = Vec::new();
        while let Some(name) = fields.next_key_seed(FieldAmong(&FIELDS))?.map(|place| FIELDS[place]) {
            if given.contains(&name) {
                return Err(de::Error::duplicate_field(name));
            }
            given.push(name);
            read_field(&mut scenario, name, &mut fields)?;
        }
        let required: &[&str] = if scenario.keys.is_some() { &["steps"] } else { &["body", "steps"] };
        match required.iter().find(|name| !given.contains(name)) {
            Some(name) => Err(de::Error::missing_field(name)),
            None => Ok(scenario),
        }
    }
}

fn read_field<'de, A: MapAccess<'de>>(scenario: &mut Scenario, name: &str, fields: &mut A) -> Result<(), A::Error> {
    match name {
        "format" => scenario.format = fields.next_value()?,
        "version" => scenario.version = fields.next_value()?,
        "name" => scenario.name = fields.next_value()?,
        "tile" => scenario.tile = next_pair(fields)?,
        "rows" => scenario.rows = fields.next_value()?,
        "solver" => scenario.solver = fields.next_value()?,
        "geometry" => scenario.geometry = fields.next_value()?,
        "hz" => scenario.hz = fields.next_value()?,
        "substeps" => scenario.substeps = fields.next_value()?,
        "gravity" => scenario.gravity = fields.next_value()?,
        "max_velocity" => scenario.max_velocity = next_pair(fields)?,
        "body" => scenario.body = fields.next_value()?,
        "velocity" => scenario.velocity = next_pair(fields)?,
        "hold" => scenario.hold = fields.next_value()?,
        "steps" => scenario.steps = fields.next_value()?,
        "spike" => scenario.spike = fields.next_value()?,
        "player" => scenario.player = fields.next_value()?,
        "keys" => scenario.keys = fields.next_value()?,
        "platforms" => scenario.platforms = fields.next_value()?,
        "springs" => scenario.springs = fields.next_value()?,
        "first_step" => scenario.first_step = fields.next_value()?,
        _ => {
            let Some(&option) = SolverOptions::declared().iter().find(|option| option.name == name) else {
                debug_assert!(IGNORED.contains(&name), "{name} is a field that nothing reads");
                return fields.next_value().map(|IgnoredAny| ());
            };
            let value = fields.next_value_seed(IfGiven(option))?;
            scenario.options.extend(value.map(|value| (option, value)));
        }
    }
    Ok(())
}

impl<'de> Deserialize<'de> for Scenario {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_struct("Scenario", &FIELDS, Fields)
    }
}

impl Scenario {
    /// Hands each field that is written to `visit`, in order.
    fn write_fields<V: FieldVisitor>(&self, visit: &mut V) -> Result<(), V::Error> {
        visit.if_given("format", &self.format)?;
        visit.if_given("version", &self.version)?;
        visit.if_given("name", &self.name)?;
        visit.if_given("tile", &self.tile)?;
        visit.if_given("rows", &self.rows)?;
        visit.field("solver", &self.solver)?;
        visit.field("geometry", &self.geometry)?;
        visit.field("hz", &self.hz)?;
        visit.field("substeps", &self.substeps)?;
        visit.field("gravity", &self.gravity)?;
        visit.if_given("max_velocity", &self.max_velocity)?;
        self.options.iter().try_for_each(|(option, value)| visit.field(option.name, &Some(value)))?;
        visit.field("body", &self.body)?;
        visit.field("velocity", &self.velocity)?;
        visit.if_given("player", &self.player)?;
        if self.keys.is_some() { visit.field("keys", &self.keys) } else { visit.field("hold", &self.hold) }?;
        visit.if_given("platforms", &self.platforms)?;
        if !self.springs.is_empty() {
            visit.field("springs", &self.springs)?;
        }
        visit.if_given("first_step", &self.first_step)?;
        visit.if_given("spike", &self.spike)?;
        visit.field("steps", &self.steps)
    }
}

/// Some formats want the number of fields before the fields, so they are gone through twice.
trait FieldVisitor {
    type Error;

    fn field(&mut self, name: &'static str, value: &impl Serialize) -> Result<(), Self::Error>;

    fn if_given(&mut self, name: &'static str, value: &Option<impl Serialize>) -> Result<(), Self::Error> {
        if value.is_some() { self.field(name, value) } else { Ok(()) }
    }
}

struct Count(usize);

impl FieldVisitor for Count {
    type Error = std::convert::Infallible;

    fn field(&mut self, _: &'static str, _: &impl Serialize) -> Result<(), Self::Error> {
        self.0 += 1;
        Ok(())
    }
}

struct Write<S>(S);

impl<S: SerializeStruct> FieldVisitor for Write<S> {
    type Error = S::Error;

    fn field(&mut self, name: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        self.0.serialize_field(name, value)
    }
}

impl Serialize for Scenario {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut count = Count(0);
        let Ok(()) = self.write_fields(&mut count);
        let mut write = Write(to.serialize_struct("Scenario", count.0)?);
        self.write_fields(&mut write)?;
        write.0.end()
    }
}

impl Serialize for Run {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Scenario::from(self).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Run {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Scenario::deserialize(from)?.run(&Physics::default()).map_err(de::Error::custom)
    }
}
