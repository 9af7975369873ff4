//! What a chosen reading may have wrong in its details, though no other reading comes near it.

use std::collections::BTreeSet;

use super::doubt::Doubt;
use super::evidence::Scene;
use super::habits::{Habit, habits};
use super::holes::{ledges, only};
use super::marks::Says;
use super::survey::{Held, Survey, in_layers};
use crate::collision::Material;
use crate::level::matching::{Subject, Thing};
use crate::level::rule::{Clause, Condition, Form, Owner, SolidRule, in_words, words};
use crate::level::{Block, Content};

/// `layers` are those that readings are made of.
pub(super) fn doubts(scene: &Scene, layers: &[&Survey], rule: &SolidRule) -> Vec<Doubt> {
    let each = [
        platforms(scene, layers, rule),
        shapeless_slopes(layers, rule),
        marked_but_left_out(layers, rule),
        named_but_left_out(scene, rule),
        loose_tiles(scene, layers, rule),
    ];
    each.into_iter().flatten().chain(ledges(scene.layers, rule).into_iter().filter(|_| !scene.is_top_down)).collect()
}

/// Layers of crates and pipes, and those named as collision for somebody else.
fn named_but_left_out(scene: &Scene, rule: &SolidRule) -> Option<Doubt> {
    let is_suspect = |layer: &&Survey| {
        let is_named = layer.is_named(words::set_aside) || (layer.cells > 0 && layer.is_called(words::obstacle));
        is_named && !layer.placed.has_parallax() && layer.count(|subject| rule.materials(subject) != 0) == 0
    };
    let suspects: Vec<_> = scene.layers.iter().filter(is_suspect).collect();
    let clause = (!suspects.is_empty()).then(|| Clause::solid(vec![in_layers(suspects).holds()]))?;
    Doubt::between(scene.layers, rule, rule.and_then(clause))
}

/// In a layer that is solid only by its name or its place, tiles that lie one by one are often coins and plants.
fn loose_tiles(scene: &Scene, layers: &[&Survey], rule: &SolidRule) -> Option<Doubt> {
    let is_by_name = rule
        .clauses
        .iter()
        .filter(|it| it.is_plain())
        .flat_map(|it| &it.tests)
        .all(|it| matches!(it.condition, Condition::Layer(_)));
    layers.iter().filter(|layer| is_by_name && !scene.is_top_down && !layer.is_named(words::collides)).find_map(
        |layer| {
            let Content::Tiles(grid) = &layer.placed.layer.content else { return None };
            let habits = habits(scene, layer, grid, None);
            let loose = habits.iter().filter(|it| *it.1 == Habit::Loose).map(|it| layer.subject(Thing::Tile(*it.0)));
            let loose: Vec<_> = loose.filter(|&subject| rule.materials(subject) == Material::Solid.flag()).collect();
            let clause = (!loose.is_empty() && loose.len() < habits.len())
                .then(|| Clause::new(None, only(scene.layers, layer, &loose)))?;
            let text = format!("{} lies alone as pickups and plants do, and may not be solid", in_words(&clause.tests));
            Some(Doubt::new(text, rule.and_then(clause)))
        },
    )
}

/// Thin, floating platforms that are set apart from the other ground are often one-ways in the game's code.
fn platforms(scene: &Scene, layers: &[&Survey], rule: &SolidRule) -> Option<Doubt> {
    let names = layers.iter().filter(|it| it.is_called(words::platform) && it.has_tiles()).map(|it| in_layers([*it]));
    let classes = layers.iter().flat_map(|layer| layer.own_classes()).filter(|class| words::is_platform_alone(class));
    let switches = layers.iter().flat_map(|layer| &layer.properties);
    let switches = switches.filter(|it| it.holds == Held::Switch && words::is_platform_alone(it.name()));
    let classes = classes.map(|class| Condition::Class(vec![class.into()]));
    let marks: BTreeSet<_> = names.chain(classes).chain(switches.map(|it| it.is_set())).collect();
    marks.into_iter().filter(|_| !scene.is_top_down).take(4).find_map(|mark| {
        let clause = Clause::new(Some(Material::OneWay), vec![mark.holds()]);
        let own = scene.picture(&SolidRule { clauses: vec![clause.clone()] });
        let rest = scene.picture(&rule.and_then(Clause { material: None, ..clause.clone() }));
        let is_one_way = |it: Subject| rule.materials(it) & Material::OneWay.flag() != 0;
        let mut counts = layers.iter().map(|layer| (layer, layer.count(|it| it.matches(&clause) && !is_one_way(it))));
        let (layer, count) = counts.find(|(_, count)| *count > 0)?;
        let text = format!("{} are thin platforms, and may be one-ways", layer.some_of(count));
        (own.floats_in(&rest) && rest.ground().next().is_some()).then(|| Doubt::new(text, rule.and_then(clause)))
    })
}

/// A game whose slopes live in its code often still names them.
fn shapeless_slopes(layers: &[&Survey], rule: &SolidRule) -> Option<Doubt> {
    layers.iter().filter(|layer| layer.cells > 0).find_map(|layer| {
        let classes = layer.own_classes().into_iter().filter(|class| words::slope(class));
        let properties = layer.properties.iter().filter(|it| it.owner == Owner::Tile).filter_map(|it| match it.holds {
            Held::Text(text) if words::slope(text) || words::slope(it.name()) => Some(it.equals(text)),
            _ => words::slope(it.name()).then(|| it.is_set()),
        });
        let values = layer.subjects().filter_map(|(subject, _)| subject.value?.1).filter(|it| words::slope(&it.name));
        let values = values.map(|entry| Condition::Value(vec![entry.name.clone()]));
        classes.map(|class| Condition::Class(vec![class.into()])).chain(properties).chain(values).find_map(|mark| {
            let is_block = |it: Subject| it.passes(&mark) && it.shapes().next().is_none() && rule.materials(it) != 0;
            let count = Some(layer.count(is_block)).filter(|&count| count > 0)?;
            let text =
                format!("{} are named as slopes but have no shape, and may rise to the right", layer.some_of(count));
            let clause = Clause { form: Form::Block(Block::SlopeBottomRight), ..Clause::solid(vec![mark.holds()]) };
            Some(Doubt::new(text, rule.and_then(clause)))
        })
    })
}

/// Objects that say they collide, beside a grid of numbers. Those are mostly crates and doors, which move.
fn marked_but_left_out(layers: &[&Survey], rule: &SolidRule) -> Option<Doubt> {
    layers.iter().filter(|layer| layer.cells == 0 && layer.is_left_out_by(rule)).find_map(|layer| {
        let says_so = |name: &str| Says::of(name) == Some(Says::Collides) && !words::tunes(name);
        let switch = layer
            .properties
            .iter()
            .find(|it| it.owner == Owner::Object && it.holds == Held::Switch && says_so(it.name()))?;
        let mark = switch.is_set();
        let text =
            format!("{} with {:?} may be solid too", layer.some_of(layer.count(|it| it.passes(&mark))), switch.path);
        Some(Doubt::new(text, rule.and_then(Clause::solid(vec![mark.holds()]))))
    })
}
