//! One-ways, ladders, hazards and things to pass through, which override what a reading makes solid.

use std::collections::{BTreeMap, BTreeSet};

use super::marks::ClassNames;
use super::survey::{Held, Property, Survey, class_of, in_layers};
use crate::collision::Material;
use crate::level::Shape;
use crate::level::matching::Subject;
use crate::level::rule::{Clause, Condition, Owner, SolidRule, words};

/// The clauses for one-ways, ladders and hazards. They are the same under every reading.
pub(super) fn markers(layers: &[&Survey], known: &ClassNames) -> Vec<Clause> {
    let mut clauses = Vec::new();
    let mut classes = BTreeMap::<usize, BTreeSet<&str>>::new();
    let mut lines = BTreeSet::new();
    for layer in layers.iter().filter(|layer| !layer.is_named(words::scenery)) {
        // A layer whose tiles say for themselves what they do needs no guess from its name.
        let tiles_speak =
            layer.properties.iter().any(|it| it.owner == Owner::Tile && words::marker(it.name()).is_some());
        let named = words::marker(layer.name()).or(words::marker(&layer.placed.layer.kind)).filter(|_| !tiles_speak);
        clauses.extend(named.map(|material| Clause::new(Some(material), vec![in_layers([*layer]).holds()])));
        clauses.extend(layer.properties.iter().filter_map(|property| of_property(property, layer)));
        for (material, class) in layer.classes().into_iter().filter_map(|class| Some((words::marker(class)?, class))) {
            classes.entry(material as usize).or_default().insert(class);
        }
        let parts = layer.subjects().flat_map(|(subject, _)| subject.parts());
        let drawn = parts.filter_map(|part| part.shape.or(part.object.filter(|_| layer.is_named(words::collides))));
        let polylines = drawn.filter(|object| matches!(object.shape, Shape::Polyline(_))).map(class_of);
        lines.extend(polylines.filter(|class| words::platform(class)));
    }
    let of_classes =
        |(material, names)| Clause::new(Some(Material::ALL[material]), vec![known.condition(&names).holds()]);
    clauses.extend(classes.into_iter().map(|(material, names): (usize, _)| of_classes((material, names))));
    let of_lines = vec![known.condition(&lines).holds(), Condition::Polyline.holds()];
    clauses.extend((!lines.is_empty()).then(|| Clause::new(Some(Material::OneWay), of_lines)));
    clauses
}

fn of_property(property: &Property, layer: &Survey) -> Option<Clause> {
    let name = property.name();
    match property.holds {
        Held::Text(text) if words::marker(name).is_none() && words::names_a_kind(name) => {
            let material = words::marker(text).or(words::is_top(text).then_some(Material::OneWay))?;
            Some(Clause::new(Some(material), vec![property.equals(text).holds()]))
        }
        // An enemy's `damage` is not terrain.
        Held::Number if property.owner == Owner::Object => None,
        _ if words::from_above(name) => {
            // Where each side has a switch, a tile that is closed below too is a plain solid.
            let below = layer.properties.iter().filter(|it| it.owner == property.owner && words::from_below(it.name()));
            let tests = [property.is_set().holds()].into_iter().chain(below.map(|it| it.is_set().fails()));
            Some(Clause::new(Some(Material::OneWay), tests.collect()))
        }
        _ => {
            let clause = Clause::new(Some(words::marker(name)?), vec![property.is_set().holds()]);
            Some(Clause { also: words::hurts(name), ..clause })
        }
    }
}

/// The clauses that take out of a reading what a body passes through: water, pickups, triggers and parallax layers.
pub(super) fn exceptions(reading: &SolidRule, layers: &[Survey], known: &ClassNames) -> Vec<Clause> {
    let mut classes = BTreeSet::new();
    let mut conditions = BTreeSet::new();
    for layer in layers {
        let taken: Vec<_> = layer.subjects().map(|(it, _)| it).filter(|&it| reading.materials(it) != 0).collect();
        if layer.is_set_aside() {
            let which = if layer.placed.has_parallax() { Condition::Parallax } else { in_layers([layer]) };
            conditions.extend((!taken.is_empty()).then_some(which));
            continue;
        }
        // What says for itself that it collides does so, as deep water may in a top-down map.
        let stated: Vec<_> =
            layer.properties.iter().filter(|it| it.owner != Owner::Layer && words::collides(it.name())).collect();
        let is_stated = |subject: &Subject| stated.iter().any(|property| subject.passes(&property.is_set()));
        let doubtful: Vec<_> = taken.into_iter().filter(|it| !is_stated(it)).flat_map(Subject::parts).collect();
        let named =
            doubtful.iter().flat_map(|it| [it.info().map(|info| &*info.kind), it.shape.or(it.object).map(class_of)]);
        classes.extend(named.flatten().filter(|class| is_open(class)));
        let marks = layer.properties.iter().filter_map(open_property);
        conditions.extend(marks.filter(|mark| doubtful.iter().any(|subject| subject.passes(mark))));
    }
    let of_classes = (!classes.is_empty()).then(|| known.condition(&classes));
    of_classes.into_iter().chain(conditions).map(|condition| Clause::new(None, vec![condition.holds()])).collect()
}

fn is_open(name: &str) -> bool {
    let is_firm = words::collides(name) || words::wall(name) || words::ground(name) || words::marker(name).is_some();
    words::passable(name) && !is_firm
}

fn open_property(property: &Property) -> Option<Condition> {
    let name = property.name();
    match property.holds {
        _ if property.owner == Owner::Layer => None,
        Held::Text(text) if words::names_a_kind(name) && is_open(text) => Some(property.equals(text)),
        Held::Switch | Held::Text("") if words::does_not_collide(name) => Some(property.is_set()),
        Held::Switch | Held::Text("") if words::is_one_noun(name) && is_open(name) => Some(property.is_set()),
        _ => None,
    }
}

/// The clauses that take out what says of itself that it does not collide. They go before the markers, since a ladder
/// or a one-way may well say so.
pub(super) fn denials(reading: &SolidRule, layers: &[&Survey]) -> Vec<Clause> {
    let is_taken = |layer: &Survey, denial: &Condition| {
        layer.count(|subject| subject.parts().any(|part| part.passes(denial) && reading.judge(&part).flags != 0)) > 0
    };
    let denials =
        layers.iter().flat_map(|layer| layer.denials.iter().map(|(_, it)| it).filter(|it| is_taken(layer, it)));
    denials.map(|denial| Clause::new(None, vec![denial.clone().holds()])).collect()
}
