//! What a panel offers to switch on and off, and what lies under a click.

use std::collections::HashSet;

use glam::DVec2;

use super::guess;
use super::survey::{Held, class_of, in_layers, survey};
use crate::collision::Material;

use crate::level::matching::{Subject, Thing};
use crate::level::rule::{Clause, Condition, Form, SolidRule, Test, in_words};
use crate::level::{Content, LayerId, Level, PlacedLayer, Tile};

/// A tile map has as many numbers as tiles, and a map may name every object. Nobody wants a switch for each.
const MOST_OF_A_KIND: usize = 32;

/// Something in a level that a clause could give a material to.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: String,
    pub tests: Vec<Test>,
}

/// The guessed clauses, then the level's layers, numbers, shapes, flags and classes, then the rule's other clauses.
pub fn choices(level: &Level) -> Vec<Choice> {
    let layers = survey(level);
    let collides = |clause: &Clause| clause.material.is_some();
    let mut all: Vec<Vec<Test>> = guess(level).rule.clauses.into_iter().filter(collides).map(|it| it.tests).collect();
    for layer in &layers {
        let inside = || in_layers([layer]).holds();
        all.push(vec![inside()]);
        // A value that the rule speaks of already would be listed as "no" while it collides.
        let values = layer.subjects().map(|(subject, _)| subject).filter(|&subject| !level.solid.speaks_of(subject));
        let values = values.filter_map(value_term).take(MOST_OF_A_KIND);
        all.extend(values.map(|value| vec![inside(), Condition::Value(vec![value]).holds()]));
        let is_shaped = layer.has_tiles() && layer.count(|subject| subject.passes(&Condition::Shapes)) > 0;
        all.extend(is_shaped.then(|| vec![inside(), Condition::Shapes.holds()]));
    }
    for layer in &layers {
        let flags = layer.properties.iter().filter(|property| property.holds == Held::Switch).map(|it| it.is_set());
        let classes = layer.classes().into_iter().map(|class| Condition::Class(vec![class.into()]));
        all.extend(flags.take(MOST_OF_A_KIND).chain(classes.take(MOST_OF_A_KIND)).map(|mark| vec![mark.holds()]));
    }
    all.extend(level.solid.clauses.iter().filter(|clause| collides(clause)).map(|clause| clause.tests.clone()));
    let mut seen = HashSet::new();
    let choices = all.into_iter().map(|tests| Choice { label: in_words(&tests), tests });
    choices.filter(|choice| seen.insert(choice.label.clone())).collect()
}

/// A value's name, or else what its file shows.
fn value_term(subject: Subject) -> Option<String> {
    let name = subject.value?.1.map(|entry| entry.name.clone()).filter(|name| !name.is_empty());
    name.or(subject.symbol())
}

/// A tile, a value or an object at some point of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub layer: LayerId,
    /// What its file calls it.
    pub title: String,
    /// Its layer, class and number in the file's data.
    pub about: String,
    pub tile: Option<Tile>,
    /// Those that select it and its like in its layer.
    pub tests: Vec<Test>,
    pub materials: Vec<Material>,
    pub form: Form,
    /// The last clause that matches it.
    pub decided_by: Option<Clause>,
}

/// What each layer holds at a point, the topmost first.
pub fn found_at(level: &Level, point: DVec2) -> Vec<Found> {
    let in_layer = |placed: &PlacedLayer| {
        let thing = match &placed.layer.content {
            Content::Objects(objects) => {
                let mut under = objects.iter().rev().filter(|object| object.can_collide());
                under.find(|object| object.bounds().grown(1.0).contains(point - placed.offset)).map(Thing::Object)
            }
            _ => Thing::in_cell_at(placed, point),
        };
        Some(Found::of(level, Subject::new(level, placed, thing?)))
    };
    level.placed_layers().iter().rev().filter_map(in_layer).collect()
}

impl Found {
    fn of(level: &Level, subject: Subject) -> Self {
        let name = &subject.layer.layer.name;
        let class = subject.object.map(class_of).or(subject.info().map(|info| &*info.kind)).filter(|it| !it.is_empty());
        let (title, own) = match (value_term(subject), subject.tile, subject.object) {
            (Some(term), ..) => (format!("Value {term}"), vec![Condition::Value(vec![term])]),
            (_, _, Some(object)) => {
                (format!("Object {}", object.id), Vec::from_iter(class.map(|it| Condition::Class(vec![it.into()]))))
            }
            (_, tile, _) => {
                let id = tile.unwrap_or_default().id().to_string();
                let tileset = subject.tileset.filter(|_| level.tilesets.len() > 1);
                let tileset = tileset.map(|tileset| Condition::Tileset(vec![tileset.name.clone()]));
                (format!("Tile {id}"), tileset.into_iter().chain([Condition::Id(vec![id])]).collect())
            }
        };
        // The one layer of a CSV grid or a text level is named after its file, which the next level's is not.
        let is_alone = subject.value.is_some() && grid_count(level) == 1;
        let within = (!is_alone).then(|| Condition::Layer(vec![name.clone()]));
        let facts = [
            Some(format!("Layer {name}")),
            subject.tileset.map(|tileset| format!("tileset {}", tileset.name)),
            subject.gid().map(|gid| format!("{gid} in the map's data")),
            subject.symbol().filter(|symbol| !title.ends_with(symbol)).map(|symbol| format!("number {symbol}")),
            class.map(|class| format!("class {class}")),
        ];
        let rule = &level.solid;
        Self {
            layer: subject.layer.layer.id,
            about: facts.into_iter().flatten().collect::<Vec<_>>().join(", "),
            title,
            tile: subject.tile,
            tests: within.into_iter().chain(own).map(Condition::holds).collect(),
            materials: Material::all_in(rule.materials(subject)).collect(),
            form: rule.judge(&subject).form,
            decided_by: rule.clauses.iter().rev().find(|it| subject.parts().any(|part| part.matches(it))).cloned(),
        }
    }

    /// The rule with a last word on it and its like.
    pub fn said_to_be(&self, rule: &SolidRule, material: Option<Material>, form: Form) -> SolidRule {
        let mut rule = rule.clone();
        rule.clauses.retain(|clause| clause.tests != self.tests);
        let form = if material.is_some() { form } else { Form::Own };
        rule.and_then(Clause { form, ..Clause::new(material, self.tests.clone()) })
    }
}

/// How many layers hold tiles or numbers.
fn grid_count(level: &Level) -> usize {
    let layers = level.placed_layers();
    layers.iter().filter(|it| matches!(it.layer.content, Content::Tiles(_) | Content::Values { .. })).count()
}
