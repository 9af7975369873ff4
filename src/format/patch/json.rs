//! JSON that is taken apart only where it is looked into. What is added is laid out as its neighbours are.

use std::fmt;

use serde_json::Value;
use serde_json::value::RawValue;

use super::layout::{Slot, margin_of};
use super::numbers::spelled;

#[derive(Clone, Debug, Default)]
pub struct Node {
    /// As written, unless it has been opened. For one that has, its opening bracket and what comes before that.
    text: String,
    opened: Option<Box<Container>>,
    /// The break and indentation of the line that it begins on.
    margin: String,
}

#[derive(Clone, Debug, Default)]
struct Container {
    entries: Vec<Entry>,
    /// From the last value on.
    end: String,
}

#[derive(Clone, Debug, Default)]
struct Entry {
    /// Space, after the comma or the bracket.
    lead: String,
    /// Both are empty in an array.
    name: String,
    /// With its quotes, its colon and the space around that.
    key: String,
    value: Node,
    /// Space before the comma.
    trail: String,
}

fn take_space<'a>(rest: &mut &'a str) -> &'a str {
    let space;
    (space, *rest) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
    space
}

fn take_value<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let value = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>().next()?.ok()?.get();
    *rest = &rest[value.len()..];
    Some(value)
}

impl Node {
    pub fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    fn split(&self) -> Option<(String, Container)> {
        let mut rest = self.text.trim_ascii_start().strip_prefix(['[', '{'])?;
        let opening = &self.text[..self.text.len() - rest.len()];
        let mut entries = Vec::new();
        let mut margin = self.margin.as_str();
        while !rest.trim_ascii_start().starts_with([']', '}']) {
            let mut entry = Entry::default();
            let lead = take_space(&mut rest);
            margin = Some(margin_of(lead)).filter(|it| !it.is_empty()).unwrap_or(margin);
            if opening.ends_with('{') {
                let from = rest;
                entry.name = serde_json::from_str(take_value(&mut rest)?).ok()?;
                rest = rest.trim_ascii_start().strip_prefix(':')?.trim_ascii_start();
                entry.key = from[..from.len() - rest.len()].into();
            }
            entry.lead = lead.into();
            entry.value = Self { text: take_value(&mut rest)?.into(), opened: None, margin: margin.into() };
            if rest.trim_ascii_start().starts_with(',') {
                entry.trail = take_space(&mut rest).into();
                rest = &rest[1..];
            }
            entries.push(entry);
        }
        Some((opening.into(), Container { entries, end: rest.into() }))
    }

    fn open(&mut self) -> Option<&mut Container> {
        if self.opened.is_none() {
            let (opening, container) = self.split()?;
            self.text = opening;
            self.opened = Some(Box::new(container));
        }
        self.opened.as_deref_mut()
    }

    pub fn is_object(&self) -> bool {
        self.text.trim_ascii_start().starts_with('{')
    }

    pub fn is_array(&self) -> bool {
        self.text.trim_ascii_start().starts_with('[')
    }

    pub fn value(&self) -> Value {
        serde_json::from_str(&self.to_string()).unwrap_or_default()
    }

    /// Changes its text as a whole.
    pub fn rewrite(&mut self, change: impl FnOnce(&str) -> String) {
        self.text = change(&self.to_string());
        self.opened = None;
    }

    /// Of a key that is given twice, the last counts.
    pub fn member(&mut self, name: &str) -> Option<&mut Self> {
        self.open()?.entries.iter_mut().rfind(|entry| entry.name == name).map(|entry| &mut entry.value)
    }

    pub fn get(&mut self, name: &str) -> Value {
        self.member(name).map(|member| member.value()).unwrap_or_default()
    }

    pub fn items(&mut self) -> Vec<&mut Self> {
        self.open().into_iter().flat_map(|it| &mut it.entries).map(|entry| &mut entry.value).collect()
    }

    pub fn items_of(&mut self, name: &str) -> Vec<&mut Self> {
        self.member(name).map(Self::items).unwrap_or_default()
    }

    /// Gives an object a member, or a member a value.
    pub fn set(&mut self, name: &str, value: &Value) {
        if let Some(member) = self.member(name) {
            return member.assign(value);
        }
        let Some(Container { entries, .. }) = self.open() else { return };
        // Tiled keeps its keys in order.
        let is_sorted = entries.len() > 1 && entries.is_sorted_by_key(|entry| &entry.name);
        let place = if is_sorted { entries.partition_point(|entry| *entry.name < *name) } else { entries.len() };
        let new = Entry::of(name, entries.first(), Self::like(None, value));
        let mut order: Vec<_> = (0..entries.len()).map(Slot::Old).collect();
        order.insert(place, Slot::New(new));
        self.arrange_entries(order);
    }

    pub fn unset(&mut self, name: &str) {
        let Some(Container { entries, .. }) = self.open() else { return };
        let order = (0..entries.len()).filter(|&place| entries[place].name != name).map(Slot::Old).collect();
        self.arrange_entries(order);
    }

    /// Changes only the parts that differ. An object keeps the members that `value` lacks.
    pub fn assign(&mut self, value: &Value) {
        match value {
            Value::Object(members) if self.is_object() => members.iter().for_each(|(name, it)| self.set(name, it)),
            Value::Array(new) if self.is_array() && self.items().len() == new.len() => {
                self.items().into_iter().zip(new).for_each(|(item, value)| item.assign(value));
            }
            Value::Array(new) if self.is_array() => {
                let old: Vec<_> = self.items().iter().map(|item| item.value()).collect();
                let mut next = 0;
                let slot = |value: &Value| match (next..old.len()).find(|&place| is_same(&old[place], value)) {
                    Some(place) => {
                        next = place + 1;
                        Slot::Old(place)
                    }
                    None => Slot::New(self.new_item(value)),
                };
                let order = new.iter().map(slot).collect();
                self.arrange(order);
            }
            _ if is_same(&self.value(), value) => {}
            _ => self.rewrite(|_| Self::like(None, value).to_string()),
        }
    }

    /// Something to add to this array, laid out as its last item is.
    pub fn new_item(&mut self, value: &Value) -> Self {
        Self::like(self.open().and_then(|it| it.entries.last_mut()).map(|entry| &mut entry.value), value)
    }

    fn like(model: Option<&mut Self>, value: &Value) -> Self {
        let (brackets, members): (_, Vec<_>) = match value {
            Value::Object(members) => (["{", "}"], members.iter().map(|(name, it)| (Some(name), it)).collect()),
            Value::Array(items) => (["[", "]"], items.iter().map(|item| (None, item)).collect()),
            Value::Number(it) if it.is_f64() => return Self::new(spelled(it.as_f64().unwrap_or_default())),
            _ => return Self::new(value.to_string()),
        };
        let mut plain = Container { end: brackets[1].into(), ..Container::default() };
        let model = model.filter(|it| it.text.starts_with(brackets[0]) && !members.is_empty()).and_then(Self::open);
        let Container { entries: models, end } = model.filter(|it| !it.entries.is_empty()).unwrap_or(&mut plain);
        let mut container = Container { entries: Vec::new(), end: end.clone() };
        for (place, (name, value)) in members.into_iter().enumerate() {
            let lead = models.get(place.min(1)).or(models.first()).map(|it| it.lead.clone()).unwrap_or_default();
            let alike = models.iter_mut().find(|it| name.is_none_or(|name| it.name == *name));
            let value = Self::like(alike.map(|it| &mut it.value), value);
            container.entries.push(match name {
                Some(name) => Entry { lead, ..Entry::of(name, models.first(), value) },
                None => Entry { lead, value, ..Entry::default() },
            });
        }
        Self { text: brackets[0].into(), opened: Some(Box::new(container)), margin: String::new() }
    }

    /// Gives an array these items. Returns those that it no longer has, by their old places.
    pub fn arrange(&mut self, order: Vec<Slot<Self>>) -> Vec<Option<Self>> {
        let entry = |slot| match slot {
            Slot::Old(place) => Slot::Old(place),
            Slot::New(value) => Slot::New(Entry { value, ..Entry::default() }),
        };
        self.arrange_entries(order.into_iter().map(entry).collect())
    }

    fn arrange_entries(&mut self, order: Vec<Slot<Entry>>) -> Vec<Option<Self>> {
        let margin = self.margin.clone();
        let Some(Container { entries, end }) = self.open() else { return Vec::new() };
        let is_long = |slot: &Slot<Entry>| matches!(slot, Slot::New(entry) if entry.value.is_object());
        if entries.is_empty() && order.iter().any(is_long) && !end.contains('\n') {
            end.insert_str(0, &margin);
        }
        let deeper = if end.contains('\t') { "\t" } else { " " };
        let unled = if end.contains('\n') { [margin_of(end), deeper].concat() } else { String::new() };
        let first = entries.first().map_or(unled, |entry| entry.lead.clone());
        let later = entries.get(1).map_or(first.clone(), |entry| entry.lead.clone());
        let mut old: Vec<_> = std::mem::take(entries).into_iter().map(Some).collect();
        for slot in order {
            let (was_later, entry) = match slot {
                Slot::Old(place) => (place > 0, old.get_mut(place).and_then(Option::take)),
                Slot::New(entry) => (false, Some(entry)),
            };
            let Some(mut entry) = entry else { continue };
            if entries.is_empty() || !was_later {
                entry.lead.clone_from(if entries.is_empty() { &first } else { &later });
            }
            entries.push(entry);
        }
        if entries.is_empty() && !old.is_empty() {
            *end = end.trim_ascii_start().into();
        }
        old.into_iter().map(|entry| Some(entry?.value)).collect()
    }
}

impl Entry {
    /// A member whose colon is spaced as `model`'s is.
    fn of(name: &str, model: Option<&Self>, value: Node) -> Self {
        let is_spaced = model.is_some_and(|model| model.key.ends_with(' '));
        let key = format!("{}:{}", Value::from(name), if is_spaced { " " } else { "" });
        Self { name: name.into(), key, value, ..Self::default() }
    }
}

/// Whatever the spelling of their numbers.
pub fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-7),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(name, a)| b.get(name).is_some_and(|b| is_same(a, b)))
        }
        _ => a == b,
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)?;
        let Some(container) = &self.opened else { return Ok(()) };
        for (place, Entry { lead, key, value, trail, .. }) in container.entries.iter().enumerate() {
            write!(f, "{lead}{key}{value}")?;
            if place + 1 < container.entries.len() {
                write!(f, "{trail},")?;
            }
        }
        f.write_str(&container.end)
    }
}
