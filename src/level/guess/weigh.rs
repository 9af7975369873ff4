//! Choosing among readings, and saying where the choice was close.

use std::collections::BTreeSet;

use super::doubt::Doubt;
use super::evidence::{Evidence, Footing, Scene};
use super::markers::{denials, exceptions, markers};
use super::marks::ClassNames;
use super::picture::Picture;
use super::readings::{Reading, claim, readings};
use super::survey::survey;
use super::{suspects, values};
use crate::collision::Material;
use crate::level::Level;
use crate::level::matching::Subject;
use crate::level::rule::SolidRule;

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
    let fixed: Vec<_> = layers.iter().filter(|layer| !layer.is_set_aside()).collect();
    let known = ClassNames::of(&layers);
    let marked = SolidRule { clauses: markers(&fixed, &known) };
    // The tiles beside a grid of numbers are art that follows it.
    let grids = values::readings(&scene, &fixed);
    let mut weighed = weigh(&scene, grids, |reading| reading);
    if weighed.is_empty() {
        weighed = weigh(&scene, readings(&scene, &fixed, &marked), |mut reading| {
            reading.clauses.extend(denials(&reading, &fixed));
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
    doubts.extend(suspects::doubts(&scene, &fixed, &best.rule));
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
