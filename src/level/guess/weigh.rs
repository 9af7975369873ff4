//! Choosing among readings, and saying where the choice was close.

use std::collections::BTreeSet;

use super::doubt::Doubt;
use super::evidence::{Evidence, Footing, Scene};
use super::markers::{exceptions, markers};
use super::marks::{ClassNames, Says};
use super::picture::Picture;
use super::readings::{Reading, claim, readings};
use super::survey::{Held, Survey, in_layers, survey};
use super::values;
use crate::collision::Material;
use crate::level::matching::Subject;
use crate::level::rule::{Clause, Condition, Form, Owner, SolidRule, words};
use crate::level::{Block, Level};

/// A reading that scores within this of the best is offered as runner-up.
const CLOSE: f64 = 0.75;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guess {
    /// Empty if nothing looks solid.
    pub rule: SolidRule,
    /// What speaks for it, as the end of a sentence.
    pub grounds: String,
    pub doubts: Vec<Doubt>,
}

struct Weighed {
    reading: Reading,
    rule: SolidRule,
    picture: Picture,
    evidence: Evidence,
    score: f64,
}

pub fn guess(level: &Level) -> Guess {
    let layers = survey(level);
    let scene = Scene::new(level, &layers);
    let fixed: Vec<_> = layers.iter().filter(|layer| !layer.placed.has_parallax()).collect();
    let known = ClassNames::of(&layers);
    let marked = SolidRule { clauses: markers(&fixed, &known) };
    // The tiles beside a grid of numbers are art that follows it.
    let grids = values::readings(&scene, &fixed);
    let mut weighed = weigh(&scene, grids, |reading| reading);
    if weighed.is_empty() {
        weighed = weigh(&scene, readings(&scene, &fixed, &marked), |mut reading| {
            reading.clauses.extend(marked.clauses.iter().cloned());
            reading.clauses.extend(exceptions(&reading, &layers, &known));
            reading
        });
    }
    let is_founded = |one: &Weighed| one.reading.claim > claim::NONE || one.evidence.is_proof();
    let Some(best) = weighed.iter().find(|one| is_founded(one)) else {
        let nearest = weighed.first().filter(|one| one.evidence.ground > 0);
        let doubt = nearest.and_then(|one| Doubt::between(&layers, &SolidRule::default(), one.rule.clone()));
        let doubt = doubt.map(|doubt| Doubt { text: doubt.text.trim_end_matches(" too").into(), ..doubt });
        return Guess { doubts: Vec::from_iter(doubt), ..Guess::default() };
    };
    // What the map speaks for more strongly is worth a word, however clearly the level overruled it.
    let is_rival = |one: &&Weighed| best.score - one.score < CLOSE || is_overruled(one, best);
    let mut rivals = weighed.iter().filter(|one| one.picture != best.picture && is_founded(one)).filter(is_rival);
    let doubt = |one: &Weighed| {
        // One that is far behind is no reading by itself, but may be right about what it adds.
        let added = one.reading.clauses.iter().filter(|clause| !best.rule.clauses.contains(clause));
        let both = SolidRule { clauses: added.chain(&best.rule.clauses).cloned().collect() };
        Doubt::between(&layers, &best.rule, if best.score - one.score < CLOSE { one.rule.clone() } else { both })
    };
    let mut doubts = Vec::from_iter(rivals.find_map(doubt));
    doubts.extend(values::doubts(&scene, &fixed, &best.rule));
    doubts.extend(platforms(&scene, &fixed, best));
    doubts.extend(shapeless_slopes(&fixed, &best.rule));
    doubts.extend(marked_but_left_out(&fixed, &best.rule));
    if best.evidence.start == Footing::Falls && doubts.is_empty() {
        doubts.push(Doubt { text: "nothing solid lies under the player's start".into(), instead: None });
    }
    Guess { rule: best.rule.clone(), grounds: grounds(best), doubts }
}

/// Those that make anything solid, the best first. `finish` adds what all of them share.
fn weigh(scene: &Scene, readings: Vec<Reading>, finish: impl Fn(SolidRule) -> SolidRule) -> Vec<Weighed> {
    let mut tried = BTreeSet::new();
    let mut weighed = Vec::new();
    for reading in readings {
        let mut rule = finish(SolidRule { clauses: reading.clauses.clone() });
        let mut seen = BTreeSet::new();
        rule.clauses.retain(|clause| seen.insert(clause.to_string()));
        let collides = |subject: Subject| Material::collider_in(rule.materials(subject)).is_some();
        if scene.layers.iter().any(|layer| layer.count(collides) > 0) && tried.insert(rule.to_string()) {
            let picture = scene.picture(&rule);
            weighed.push(Weighed { evidence: scene.evidence(&picture), score: reading.claim, reading, rule, picture });
        }
    }
    // A backdrop has ground of a sort too, so it must not set the standard for the readings that names suggest.
    let most_among = |wanted: &dyn Fn(&Weighed) -> bool| {
        weighed.iter().filter(|one| wanted(one)).map(|one| one.evidence.ground).max().filter(|&most| most > 0)
    };
    let most =
        most_among(&|one| one.reading.is_suggested && one.reading.claim > claim::HINTED).or(most_among(&|_| true));
    weighed.iter_mut().for_each(|one| one.score += one.evidence.weight(most.unwrap_or(0)));
    weighed.sort_by(|a, b| b.score.total_cmp(&a.score));
    weighed
}

/// Whether a stronger claim lost, and with it something that it made solid.
fn is_overruled(one: &Weighed, best: &Weighed) -> bool {
    let mut cells = one.picture.window.cells();
    one.reading.claim > best.reading.claim
        && !one.picture.is_blank()
        && cells.any(|cell| one.picture.at(cell) > best.picture.at(cell))
}

fn grounds(Weighed { reading, evidence, .. }: &Weighed) -> String {
    let said = match reading.claim {
        claim if claim > claim::CLASSED => Some("the map marks it as colliding".into()),
        claim if claim > claim::NONE => Some("its names suggest it".into()),
        _ => None,
    };
    let seen = [
        (evidence.ground > 0).then(|| format!("it forms {} cells of ground", evidence.ground)),
        matches!(evidence.start, Footing::Stands | Footing::Lands).then(|| "the player starts on it".into()),
        (evidence.resting > 0).then(|| format!("{} of {} objects rest on it", evidence.resting, evidence.things)),
    ];
    said.into_iter().chain(seen.into_iter().flatten()).collect::<Vec<String>>().join(", ")
}

/// Thin, floating platforms that are set apart from the other ground are often one-ways in the game's code.
fn platforms(scene: &Scene, layers: &[&Survey], best: &Weighed) -> Option<Doubt> {
    let names = layers.iter().filter(|it| it.is_called(words::platform) && it.has_tiles()).map(|it| in_layers([*it]));
    let classes = layers.iter().flat_map(|layer| layer.own_classes()).filter(|class| words::is_platform_alone(class));
    let switches = layers.iter().flat_map(|layer| &layer.properties);
    let switches = switches.filter(|it| it.holds == Held::Switch && words::is_platform_alone(it.name()));
    let classes = classes.map(|class| Condition::Class(vec![class.into()]));
    let marks: BTreeSet<_> = names.chain(classes).chain(switches.map(|it| it.is_set())).collect();
    marks.into_iter().filter(|_| !scene.is_top_down).take(4).find_map(|mark| {
        let clause = Clause::new(Some(Material::OneWay), vec![mark.holds()]);
        let own = scene.picture(&SolidRule { clauses: vec![clause.clone()] });
        let rest = scene.picture(&best.rule.and_then(Clause { material: None, ..clause.clone() }));
        let is_one_way = |it: Subject| best.rule.materials(it) & Material::OneWay.flag() != 0;
        let mut counts = layers.iter().map(|layer| (layer, layer.count(|it| it.matches(&clause) && !is_one_way(it))));
        let (layer, count) = counts.find(|(_, count)| *count > 0)?;
        let text = format!("{} are thin platforms, and may be one-ways", layer.some_of(count));
        (own.floats_in(&rest) && rest.ground().next().is_some()).then(|| Doubt::new(text, best.rule.and_then(clause)))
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
