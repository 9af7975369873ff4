//! Whether a file that a map needs, and that is not there, could have changed what collides.

use std::path::Path;

use super::survey::Survey;
use crate::level::matching::{Subject, Thing};
use crate::level::rule::{Clause, Condition, Form, Owner, SolidRule, words};
use crate::level::{Level, Object};

/// `file` is a tileset or a template. With no rule, one is to be guessed, and anything in the file could sway that.
pub fn could_change_collision(level: &Level, rule: Option<&SolidRule>, file: &Path) -> bool {
    let is_tileset = level.tilesets.iter().any(|tileset| tileset.source.as_deref() == Some(file));
    // An object whose template is missing has no size, so surveys leave it out. So has such a shape of a tile.
    let blank = Object::default();
    let layers = level.placed_layers().into_iter().map(|placed| Survey::of(level, placed));
    layers.into_iter().any(|layer| {
        let from_file = |subject: &Subject| match is_tileset {
            true => subject.tileset.is_some_and(|it| it.source.as_deref() == Some(file)),
            false => subject.info().is_some_and(|info| info.shapes.iter().any(|shape| !shape.can_collide())),
        };
        let mut subjects: Vec<_> = layer.subjects().map(|(subject, _)| subject).filter(from_file).collect();
        if !is_tileset && !layer.placed.layer.objects().is_empty() {
            subjects.push(layer.subject(Thing::Object(&blank)));
        }
        match rule {
            None => !subjects.is_empty() && !layer.placed.has_parallax() && !layer.is_named(words::scenery),
            Some(rule) => subjects.iter().any(|it| rule.clauses.iter().any(|clause| depends_on_file(clause, it))),
        }
    })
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
