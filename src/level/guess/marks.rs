//! The properties and classes by which a map marks what collides.

use std::collections::{BTreeMap, BTreeSet};

use super::survey::{Held, Layers, Property, Survey, in_layers, preferring};
use crate::level::rule::{Clause, Condition, Owner, words};

/// More names than this are listed by how they begin.
const MOST_SPELLED_OUT: usize = 4;

/// What a name says of the thing that bears it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Says {
    Collides,
    Wall,
    Ground,
}

impl Says {
    pub fn of(name: &str) -> Option<Self> {
        match () {
            () if words::marker(name).is_some() => None,
            () if words::collides(name) => Some(Self::Collides),
            () if words::wall(name) => Some(Self::Wall),
            () => words::ground(name).then_some(Self::Ground),
        }
    }
}

pub(super) struct Mark<'a, 'b> {
    pub says: Says,
    pub condition: Condition,
    /// The layers in which something bears it.
    pub users: Layers<'a, 'b>,
}

impl Mark<'_, '_> {
    pub fn is_on_cells(&self) -> bool {
        self.users.iter().any(|layer| layer.cells > 0)
    }

    /// What bears it, in those of its layers that are in play.
    pub fn clause(&self) -> Clause {
        let is_of_tiles = matches!(self.condition, Condition::Shapes | Condition::Property { owner: Owner::Tile, .. });
        // A tile placed as an object is usually a crate or a pickup, which moves.
        let chosen = in_play(preferring(self.users.clone(), |layer| layer.cells > 0));
        let narrowed = (is_of_tiles && chosen.len() < self.users.len()).then(|| in_layers(chosen).holds());
        Clause::solid(narrowed.into_iter().chain([self.condition.clone().holds()]).collect())
    }
}

/// The layers that the player moves in. Tiles that collide there are often reused as scenery behind and in front.
pub(super) fn in_play<'a, 'b>(layers: Layers<'a, 'b>) -> Layers<'a, 'b> {
    let near = preferring(layers, |layer| !layer.is_named(words::scenery));
    let has_ground = near.iter().any(|layer| layer.is_named(words::ground) || layer.is_named(words::principal));
    preferring(near, |layer| !(has_ground && layer.is_named(words::foreground)))
}

fn of_property(property: &Property) -> Option<(Says, Condition)> {
    let name = property.name();
    match property.holds {
        Held::Text(text) if words::names_a_kind(name) && !text.is_empty() => {
            let says = if words::mentions(text, "static") { Some(Says::Collides) } else { Says::of(text) };
            Some((says?, property.equals(text)))
        }
        _ if words::tunes(name) || words::from_above(name) => None,
        _ if words::collides(name) => Some((Says::of(name)?, property.is_set())),
        // `floor=2` is a storey, and `wallJump` a move.
        Held::Switch | Held::Text("") if words::is_one_noun(name) => Some((Says::of(name)?, property.is_set())),
        _ => None,
    }
}

/// Every mark that these layers use. `all` has the other layers too.
pub(super) fn marks<'a, 'b>(layers: &[&'a Survey<'b>], all: &[Survey]) -> Vec<Mark<'a, 'b>> {
    let mut users = BTreeMap::<(Says, Condition), Layers>::new();
    // Objects and tiles of one class are told apart, since an object called a platform often moves.
    let mut classes = BTreeMap::<(Says, bool), (BTreeSet<&str>, Layers)>::new();
    for &layer in layers {
        for mark in layer.properties.iter().filter_map(of_property) {
            users.entry(mark).or_default().push(layer);
        }
        for (says, class) in layer.own_classes().into_iter().filter_map(|class| Some((Says::of(class)?, class))) {
            let (names, users) = classes.entry((says, layer.cells == 0)).or_default();
            names.insert(class);
            if !users.last().is_some_and(|last| std::ptr::eq(*last, layer)) {
                users.push(layer);
            }
        }
    }
    let known = ClassNames::of(all);
    let classes = classes.into_iter().map(|((says, _), (names, users))| ((says, known.condition(&names)), users));
    users.into_iter().chain(classes).map(|((says, condition), users)| Mark { says, condition, users }).collect()
}

/// Every name that `class=` could match in a level, in lower case.
pub(super) struct ClassNames(BTreeSet<String>);

impl ClassNames {
    pub fn of(layers: &[Survey]) -> Self {
        Self(layers.iter().flat_map(Survey::classes).map(|class| class.trim().to_lowercase()).collect())
    }

    /// The test for just these classes. `wall 1` to `wall 5000` become `wall*`, so that a rule stays one line.
    pub fn condition(&self, wanted: &BTreeSet<&str>) -> Condition {
        if wanted.len() <= MOST_SPELLED_OUT {
            return Condition::Class(wanted.iter().map(|&class| class.into()).collect());
        }
        let folded: BTreeSet<_> = wanted.iter().map(|class| class.trim().to_lowercase()).collect();
        let others: BTreeSet<_> = self.0.difference(&folded).collect();
        let is_theirs_alone = |start: &&str| {
            let start = start.to_string();
            !start.is_empty() && !others.range::<&String, _>(&start..).next().is_some_and(|it| it.starts_with(&start))
        };
        let term = |class: &String| {
            let first_word = class.split(|letter: char| !letter.is_alphabetic()).next();
            let unnumbered = class.split(|letter: char| letter.is_ascii_digit()).next().map(str::trim_end);
            first_word.into_iter().chain(unnumbered).find(is_theirs_alone).map_or(class.clone(), |it| format!("{it}*"))
        };
        Condition::Class(folded.iter().map(term).collect::<BTreeSet<_>>().into_iter().collect())
    }
}
