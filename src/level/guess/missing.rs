//! Whether a file that a map needs, and that is not there, could have changed what collides.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::survey::Survey;
use crate::level::matching::{Subject, Thing};
use crate::level::rule::{Clause, Condition, Form, Owner, SolidRule, words};
use crate::level::{Level, Object};

/// What a subject may lack for want of a file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Lack<'a> {
    Tileset(&'a Path),
    Template,
    /// Its class's defaults, which an old Tiled project keeps in a file of object types.
    Class,
}

impl<'a> Lack<'a> {
    fn for_want_of(file: &'a Path, level: &Level) -> Self {
        match file.extension() {
            _ if level.tilesets.iter().any(|tileset| tileset.source.as_deref() == Some(file)) => Self::Tileset(file),
            Some(ending) if ending.eq_ignore_ascii_case("tx") || ending.eq_ignore_ascii_case("tj") => Self::Template,
            _ => Self::Class,
        }
    }

    fn all_of(subject: &Subject<'a>) -> impl Iterator<Item = Self> + use<'a> {
        // An object or a tile's shape whose template is missing has no size.
        let mut shapes = subject.info().into_iter().flat_map(|info| &info.shapes).chain(subject.object);
        let classes = [subject.info().map(|info| &info.kind), subject.object.map(|object| &object.kind)];
        [
            subject.tileset.and_then(|tileset| tileset.source.as_deref()).map(Self::Tileset),
            shapes.any(|shape| !shape.can_collide()).then_some(Self::Template),
            classes.into_iter().flatten().any(|class| !class.is_empty()).then_some(Self::Class),
        ]
        .into_iter()
        .flatten()
    }
}

/// Keeps those that could. With no rule, one is to be guessed, and anything in a file could sway that.
pub fn keep_those_that_matter(missing: &mut Vec<PathBuf>, level: &Level, rule: Option<&SolidRule>) {
    if missing.is_empty() {
        return;
    }
    let layers: Vec<_> = level.placed_layers().into_iter().map(|placed| Survey::of(level, placed)).collect();
    let blank = Object::default();
    let mut mattering = BTreeSet::new();
    for layer in &layers {
        // Surveys leave out objects that have no size.
        let sizeless = (!layer.placed.layer.objects().is_empty()).then(|| layer.subject(Thing::Object(&blank)));
        let matters = |subject: &Subject| match rule {
            None => !layer.placed.has_parallax() && !layer.is_named(words::scenery),
            Some(rule) => rule.clauses.iter().any(|clause| depends_on_file(clause, subject)),
        };
        let subjects = layer.subjects().map(|(subject, _)| subject).chain(sizeless).filter(matters);
        mattering.extend(subjects.flat_map(|subject| Lack::all_of(&subject)));
    }
    missing.retain(|file| {
        let lack = Lack::for_want_of(file, level);
        mattering.iter().any(|known| *known == lack)
    });
}

/// Whether a clause could match, and either that or the shape it gives turns on what the file says.
fn depends_on_file(clause: &Clause, subject: &Subject) -> bool {
    let is_known = |condition: &Condition| match condition {
        Condition::Layer(_) | Condition::Value(_) | Condition::Parallax => true,
        Condition::Property { owner, .. } => *owner == Owner::Layer,
        Condition::Id(_) | Condition::Gid(_) | Condition::Tile => subject.tile.is_some(),
        Condition::Class(_) | Condition::Tileset(_) | Condition::Shapes | Condition::Polyline => false,
    };
    let (known, unknown): (Vec<_>, Vec<_>) = clause.tests.iter().partition(|test| is_known(&test.condition));
    let takes_its_shape = clause.material.is_some() && (clause.form == Form::Own || subject.tile.is_none());
    known.iter().all(|test| subject.passes(&test.condition) != test.negated) && (takes_its_shape || !unknown.is_empty())
}
