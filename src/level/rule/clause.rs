use serde::{Deserialize, Serialize};

use super::Form;
use crate::collision::Material;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct SolidRule {
    pub clauses: Vec<Clause>,
}

/// Gives a material to whatever passes all its tests.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    /// `None` takes collision away again.
    pub material: Option<Material>,
    /// Adds to what earlier clauses said instead of replacing it, as for a wall that also hurts.
    pub also: bool,
    pub tests: Vec<Test>,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub negated: bool,
    pub condition: Condition,
}

/// Names are compared without regard to letter case, and a list means any of them. A number may be a range.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    /// The name of its layer, or of a group around that.
    Layer(Vec<String>),
    /// The class of its tile or object, or the object's name. A final `*` stands for any ending.
    Class(Vec<String>),
    /// Its number or character in a grid, as its file shows it, or the name of that or of its group.
    Value(Vec<String>),
    /// Its tile's id within the tileset.
    Id(Vec<String>),
    /// Its tile's number in a Tiled map's layer data.
    Gid(Vec<String>),
    /// The name of its tile's tileset.
    Tileset(Vec<String>),
    /// With no values, that the property is there and not false. Dots in the name lead to a member.
    Property {
        owner: Owner,
        name: String,
        values: Vec<String>,
    },
    /// It is a tile, in a layer or placed as an object.
    Tile,
    /// Its tile has collision shapes.
    Shapes,
    Polyline,
    /// Its layer scrolls at another speed than the level.
    Parallax,
}

/// Whose property a test reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Layer,
    Tile,
    Object,
}

crate::named!(Owner, "owner of properties", { Layer => "layer", Tile => "tile", Object => "object" });

impl Condition {
    pub(crate) fn holds(self) -> Test {
        Test { negated: false, condition: self }
    }

    pub(crate) fn fails(self) -> Test {
        Test { negated: true, condition: self }
    }

    /// The alternatives that it lists.
    pub(crate) fn terms(&self) -> &[String] {
        match self {
            Self::Layer(terms) | Self::Class(terms) | Self::Value(terms) | Self::Tileset(terms) => terms,
            Self::Id(terms) | Self::Gid(terms) | Self::Property { values: terms, .. } => terms,
            Self::Tile | Self::Shapes | Self::Polyline | Self::Parallax => &[],
        }
    }

    /// The same test for other alternatives.
    pub(crate) fn listing(&self, terms: Vec<String>) -> Self {
        match self {
            Self::Layer(_) => Self::Layer(terms),
            Self::Class(_) => Self::Class(terms),
            Self::Value(_) => Self::Value(terms),
            Self::Id(_) => Self::Id(terms),
            Self::Gid(_) => Self::Gid(terms),
            Self::Tileset(_) => Self::Tileset(terms),
            Self::Property { owner, name, .. } => Self::Property { owner: *owner, name: name.clone(), values: terms },
            Self::Tile | Self::Shapes | Self::Polyline | Self::Parallax => self.clone(),
        }
    }
}

impl Clause {
    pub(crate) fn new(material: Option<Material>, tests: Vec<Test>) -> Self {
        Self { material, also: false, tests, form: Form::Own }
    }

    pub(crate) fn solid(tests: Vec<Test>) -> Self {
        Self::new(Some(Material::Solid), tests)
    }

    /// Whether it only says that things are solid, so that clauses for anything more particular belong after it.
    pub(crate) fn is_plain(&self) -> bool {
        self.material == Some(Material::Solid) && !self.also && matches!(self.form, Form::Own | Form::Cell)
    }
}

impl SolidRule {
    pub fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    /// What the clause with exactly these tests gives, if there is one.
    pub fn material_of(&self, tests: &[Test]) -> Option<Material> {
        self.clauses.iter().rev().find(|clause| clause.tests == tests)?.material
    }

    /// Changes or adds the clause with these tests, or with `None` removes it.
    pub fn set(&mut self, tests: &[Test], material: Option<Material>) {
        if material.is_none() {
            self.clauses.retain(|clause| clause.tests != tests);
        } else if let Some(clause) = self.clauses.iter_mut().rev().find(|clause| clause.tests == tests) {
            clause.material = material;
        } else {
            // A new solid goes first, so that the markers for one-ways, ladders and hazards still apply to it.
            let place = if material == Some(Material::Solid) { 0 } else { self.clauses.len() };
            self.clauses.insert(place, Clause::new(material, tests.to_vec()));
        }
    }

    /// With one more clause, which has the last word.
    pub(crate) fn and_then(&self, clause: Clause) -> Self {
        Self { clauses: self.clauses.iter().cloned().chain([clause]).collect() }
    }

    /// Whether it names the value 0, which a grid then cannot have for empty.
    pub(crate) fn names_zero(&self) -> bool {
        self.conditions()
            .any(|condition| matches!(condition, Condition::Value(terms) if super::numbers::lists(terms, 0)))
    }

    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.clauses.iter().flat_map(|clause| &clause.tests).map(|test| &test.condition)
    }

    pub(crate) fn conditions_mut(&mut self) -> impl Iterator<Item = &mut Condition> {
        self.clauses.iter_mut().flat_map(|clause| &mut clause.tests).map(|test| &mut test.condition)
    }
}
