//! What holds some properties, which decides what they can be.

use std::collections::BTreeMap;

use glam::DVec2;

use crate::draw::links::Targets;
use crate::geometry::cell_at;
use crate::level::{Level, Object, Properties, Value};

/// Tiles from an object to its new point, and from a path's end to the next.
const STRIDE: f64 = 3.0;

pub struct Holder<'a> {
    pub level: &'a Level,
    pub targets: Targets<'a>,
    /// In level pixels.
    pub object: Option<&'a Object>,
    /// Those of its kind, if it has or is one.
    pub choices: Option<&'a mut BTreeMap<String, Vec<String>>>,
    /// What its kind gives a new one.
    pub defaults: Option<&'a Properties>,
}

impl<'a> Holder<'a> {
    pub fn in_level(level: &'a Level) -> Self {
        Self { level, targets: Targets::of(level), object: None, choices: None, defaults: None }
    }

    pub fn choices_of(&self, property: &str) -> &[String] {
        self.choices.as_ref().and_then(|choices| choices.get(property)).map_or(&[], Vec::as_slice)
    }

    fn tile(&self) -> DVec2 {
        self.level.tile()
    }

    /// One of LDtk's entities takes LDtk's forms, which can go back into its file.
    fn is_of_ldtk(&self) -> bool {
        self.object.is_some_and(|object| object.iid().is_some())
    }

    pub fn new_point(&self) -> Value {
        let from = self.object.map_or(DVec2::ZERO, |object| object.bounds().centre());
        let at = from + DVec2::X * STRIDE * self.tile();
        if self.is_of_ldtk() { Value::cell(cell_at(at, self.tile())) } else { Value::point(at.round()) }
    }

    pub fn new_reference(&self) -> Value {
        if self.is_of_ldtk() { Value::entity_ref("") } else { Value::Object(0) }
    }

    /// A default of its kind, whose points are from the object's corner.
    pub fn placed(&self, default: &Value) -> Value {
        let mut value = default.clone();
        value.move_points(self.object.map_or(DVec2::ZERO, |object| object.position), self.tile());
        value
    }

    /// What a new item of a list is like. `None` if nothing says.
    pub fn next_item(&self, property: &str, items: &[Value]) -> Option<Value> {
        let Some(mut item) = items.last().cloned() else {
            let usual = match self.defaults.and_then(|defaults| defaults.get(property)) {
                Some(Value::List(usual)) => usual.first(),
                _ => None,
            };
            return match (usual, self.choices_of(property).first()) {
                (Some(point), _) if point.as_point().is_some() || point.as_cell().is_some() => Some(self.new_point()),
                (Some(item), _) => Some(item.clone()),
                (None, choice) => choice.cloned().map(Value::Text),
            };
        };
        if let Some(at) = item.as_point() {
            item.take_fields(Value::point(at + DVec2::X * STRIDE * self.tile()));
        } else if let Some(cell) = item.as_cell() {
            item.take_fields(Value::cell(cell.saturating_add(glam::IVec2::X * STRIDE as i32)));
        } else if self.targets.follow(&item).is_some() {
            self.targets.retarget(&mut item, None);
        }
        Some(item)
    }
}
