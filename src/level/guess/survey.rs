//! What each layer holds, gathered once for guessing a rule and for reviewing one.

use std::collections::BTreeSet;

use crate::level::matching::{Subject, Thing, is_set};
use crate::level::rule::{Condition, Owner, SolidRule, words};
use crate::level::{Content, Level, Object, PlacedLayer, Value};
use crate::plural::counted;

pub(super) struct Survey<'a> {
    pub level: &'a Level,
    pub placed: PlacedLayer<'a>,
    /// Each tile or number with how many cells hold it, or each object that has an area or a length.
    pub things: Vec<(Thing<'a>, u64)>,
    /// How many cells hold a tile or a number.
    pub cells: u64,
    /// Those that are set on it or on anything in it.
    pub properties: BTreeSet<Property<'a>>,
    /// Those by which it or something in it says that it does not collide.
    pub denials: Vec<(Owner, Condition)>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Property<'a> {
    pub owner: Owner,
    /// With dots down to a member.
    pub path: String,
    pub holds: Held<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Held<'a> {
    Switch,
    Number,
    Text(&'a str),
    Other,
    /// `false`, 0 or `none`, as a rule would spell it.
    Unset(&'a str),
}

impl Property<'_> {
    /// The part of its path that says what it is for.
    pub fn name(&self) -> &str {
        match self.path.rsplit_once('.') {
            Some((_, last)) if !["enabled", "active", "on"].contains(&last.to_lowercase().as_str()) => last,
            _ => &self.path,
        }
    }

    pub fn is_set(&self) -> Condition {
        Condition::Property { owner: self.owner, name: self.path.clone(), values: Vec::new() }
    }

    fn denial(&self) -> Option<(Owner, Condition)> {
        let Held::Unset(text) = self.holds else { return None };
        let name = self.name();
        // A switch for one side says nothing of the others.
        let is_whole =
            words::collides(name) && !words::tunes(name) && words::split(name).iter().all(|word| !words::side(word));
        // A 0 may be the number of a physics layer.
        (is_whole && text != "0").then(|| (self.owner, self.equals(text)))
    }

    pub fn equals(&self, text: &str) -> Condition {
        self.is_set().listing(vec![text.into()])
    }
}

fn gather<'a>(
    owner: Owner,
    prefix: &str,
    properties: impl IntoIterator<Item = (&'a String, &'a Value)>,
    found: &mut BTreeSet<Property<'a>>,
) {
    for (name, value) in properties {
        let path = format!("{prefix}{name}");
        let holds = match value {
            Value::Text(text) if !is_set(value) => Held::Unset(text),
            Value::Bool(false) => Held::Unset("false"),
            _ if !is_set(value) => Held::Unset("0"),
            Value::Bool(_) => Held::Switch,
            Value::Int(_) | Value::Float(_) => Held::Number,
            Value::Text(text) => Held::Text(text),
            Value::Record { fields, .. } if !fields.is_empty() => {
                gather(owner, &format!("{path}."), fields, found);
                continue;
            }
            _ => Held::Other,
        };
        found.insert(Property { owner, path, holds });
    }
}

/// Every layer that holds something which a rule could select.
pub(super) fn survey(level: &Level) -> Vec<Survey<'_>> {
    let surveys = level.placed_layers().into_iter().map(|placed| Survey::of(level, placed));
    surveys.filter(|layer| !layer.things.is_empty()).collect()
}

impl<'a> Survey<'a> {
    pub fn of(level: &'a Level, placed: PlacedLayer<'a>) -> Self {
        let things: Vec<_> = match &placed.layer.content {
            Content::Tiles(grid) => grid.census().into_iter().map(|(it, count)| (Thing::Tile(it), count)).collect(),
            Content::Values { grid, .. } => grid.census().into_iter().map(|(it, n)| (Thing::Value(it), n)).collect(),
            Content::Objects(all) => {
                all.iter().filter(|it| it.can_collide()).map(|it| (Thing::Object(it), 1)).collect()
            }
            _ => Vec::new(),
        };
        let cells = if placed.layer.has_cells() { things.iter().map(|(_, count)| count).sum() } else { 0 };
        let mut properties = BTreeSet::new();
        for layer in placed.parents.iter().copied().chain([placed.layer]) {
            gather(Owner::Layer, "", &layer.properties, &mut properties);
        }
        let tiles: BTreeSet<_> =
            things.iter().filter_map(|(thing, _)| Subject::new(level, &placed, *thing).tile).collect();
        for info in tiles.into_iter().filter_map(|tile| level.tile_info(tile)) {
            gather(Owner::Tile, "", &info.properties, &mut properties);
            info.shapes.iter().for_each(|shape| gather(Owner::Object, "", &shape.properties, &mut properties));
        }
        for object in placed.layer.objects().iter().filter(|object| object.can_collide()) {
            // What a tile object inherits is its tile's to say.
            let info = Subject::new(level, &placed, Thing::Object(object)).info();
            let own = object
                .properties
                .iter()
                .filter(|(name, value)| info.is_none_or(|it| it.properties.get(*name) != Some(value)));
            gather(Owner::Object, "", own, &mut properties);
        }
        let unset = properties.extract_if(.., |property| matches!(property.holds, Held::Unset(_)));
        let denials = unset.filter_map(|property| property.denial()).collect();
        Self { level, placed, things, cells, properties, denials }
    }

    /// Whether it has no fixed place, says that it does not collide, or is named as some other body's or as a draft.
    pub fn is_set_aside(&self) -> bool {
        let is_denied = self.denials.iter().any(|(owner, _)| *owner == Owner::Layer);
        self.placed.has_parallax() || is_denied || self.is_named(words::set_aside)
    }

    pub fn name(&self) -> &'a str {
        &self.placed.layer.name
    }

    /// Whether its name or class is of this sort.
    pub fn is_called(&self, sort: impl Fn(&str) -> bool) -> bool {
        sort(self.name()) || sort(&self.placed.layer.kind)
    }

    /// Whether that is so of it, or of a group around it.
    pub fn is_named(&self, sort: impl Fn(&str) -> bool) -> bool {
        self.is_called(&sort) || self.placed.parents.iter().any(|group| sort(&group.name) || sort(&group.kind))
    }

    pub fn has_tiles(&self) -> bool {
        matches!(self.placed.layer.content, Content::Tiles(_))
    }

    pub fn has_values(&self) -> bool {
        matches!(self.placed.layer.content, Content::Values { .. })
    }

    pub fn subject(&self, thing: Thing<'a>) -> Subject<'_> {
        Subject::new(self.level, &self.placed, thing)
    }

    /// Each with how many times it is there.
    pub fn subjects(&self) -> impl Iterator<Item = (Subject<'_>, u64)> {
        self.things.iter().map(|&(thing, count)| (self.subject(thing), count))
    }

    /// How many of its cells or objects are wanted.
    pub fn count(&self, wanted: impl Fn(Subject) -> bool) -> u64 {
        self.subjects().filter(|(subject, _)| wanted(*subject)).map(|(_, count)| count).sum()
    }

    /// Whether a rule has no word for anything in it.
    pub fn is_left_out_by(&self, rule: &SolidRule) -> bool {
        !self.subjects().any(|(subject, _)| rule.speaks_of(subject))
    }

    /// The share of the level that this many of its cells cover.
    pub fn cover(&self, cells: u64) -> f64 {
        cells as f64 * self.placed.cell.element_product() / self.level.pixel_bounds().area()
    }

    /// The classes of its tiles and objects.
    pub fn own_classes(&self) -> BTreeSet<&str> {
        let classes = self.subjects().flat_map(|(it, _)| [it.info().map(|info| &*info.kind), it.object.map(class_of)]);
        classes.flatten().filter(|class| !class.is_empty()).collect()
    }

    /// Those, and the classes of its tiles' shapes.
    pub fn classes(&self) -> BTreeSet<&str> {
        let shapes = self.subjects().flat_map(|(subject, _)| subject.shapes()).filter_map(|part| part.shape);
        shapes.map(class_of).filter(|class| !class.is_empty()).chain(self.own_classes()).collect()
    }

    /// `12 tiles of layer "Ground"`.
    pub fn some_of(&self, count: u64) -> String {
        let noun = if self.has_tiles() {
            "tile"
        } else if self.has_values() {
            "cell"
        } else {
            "object"
        };
        format!("{} of layer {:?}", counted(count as usize, noun), self.name())
    }
}

pub fn class_of(object: &Object) -> &str {
    if object.kind.is_empty() { &object.name } else { &object.kind }
}

/// The condition that a thing is in one of these layers.
pub(super) fn in_layers<'a, 'b: 'a>(layers: impl IntoIterator<Item = &'a Survey<'b>>) -> Condition {
    let mut seen = BTreeSet::new();
    Condition::Layer(layers.into_iter().map(Survey::name).filter(|name| seen.insert(*name)).map(Into::into).collect())
}

pub(super) type Layers<'a, 'b> = Vec<&'a Survey<'b>>;

pub(super) fn such_that<'a, 'b>(layers: &[&'a Survey<'b>], wanted: impl Fn(&Survey) -> bool) -> Layers<'a, 'b> {
    layers.iter().copied().filter(|layer| wanted(layer)).collect()
}

/// Those that are wanted, or all if none is.
pub(super) fn preferring<'a, 'b>(layers: Layers<'a, 'b>, wanted: impl Fn(&Survey) -> bool) -> Layers<'a, 'b> {
    let best = such_that(&layers, wanted);
    if best.is_empty() { layers } else { best }
}
