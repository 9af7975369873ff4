//! A rule in the one form that is stored, as a flag, and as a sentence.

use std::fmt::{self, Display};

use super::read::KEYWORDS;
use super::{Clause, Condition, Form, Owner, SolidRule, Test};
use crate::collision::Material;

impl From<SolidRule> for String {
    fn from(rule: SolidRule) -> Self {
        rule.to_string()
    }
}

fn quoted(name: &str) -> String {
    let plain = name.chars().all(|c| c.is_alphanumeric() || "_-#*".contains(c));
    if plain && !name.is_empty() && !KEYWORDS.iter().any(|keyword| name.eq_ignore_ascii_case(keyword)) {
        return name.into();
    }
    in_quotes(name)
}

/// The dots that lead to a member need no quotes, unless what is before one would read as an owner.
fn quoted_path(path: &str) -> String {
    let is_plain = |part: &str| quoted(part) == part && part.parse::<Owner>().is_err();
    // An `=` after a name with no letters would read as part of it.
    match path.split('.').all(is_plain) && path.contains(char::is_alphanumeric) {
        true => path.into(),
        false => in_quotes(path),
    }
}

fn in_quotes(name: &str) -> String {
    format!("'{}'", name.replace('\\', "\\\\").replace('\'', "\\'"))
}

fn joined<T>(items: &[T], between: &str, show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(between)
}

impl Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |names: &[String]| joined(names, ",", |name| quoted(name));
        f.write_str(if self.negated { "not " } else { "" })?;
        match &self.condition {
            Condition::Layer(names) => write!(f, "layer={}", list(names)),
            Condition::Class(names) => write!(f, "class={}", list(names)),
            Condition::Value(names) => write!(f, "value={}", list(names)),
            Condition::Id(ids) => write!(f, "id={}", list(ids)),
            Condition::Gid(ids) => write!(f, "gid={}", list(ids)),
            Condition::Tileset(names) => write!(f, "tileset={}", list(names)),
            Condition::Property { owner, name, values } if values.is_empty() => {
                write!(f, "{owner}.{}", quoted_path(name))
            }
            Condition::Property { owner, name, values } => write!(f, "{owner}.{}={}", quoted_path(name), list(values)),
            Condition::Parallax => f.write_str("parallax"),
            Condition::Tile => f.write_str("tile"),
            Condition::Shapes => f.write_str("shapes"),
            Condition::Polyline => f.write_str("polyline"),
        }
    }
}

impl Clause {
    /// Its material, its shape or both. A shape alone is solid.
    fn head(&self, nothing: &'static str) -> String {
        let material = self.material.map_or(nothing, Material::name);
        match self.form {
            Form::Own | Form::Cell => material.into(),
            form if self.material == Some(Material::Solid) => form.to_string(),
            form => format!("{material} {form}"),
        }
    }
}

impl Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.also { "also " } else { "" })?;
        if !self.is_plain() {
            write!(f, "{}: ", self.head("none"))?;
        }
        let cells = if self.form == Form::Cell { " as cells" } else { "" };
        write!(f, "{}{cells}", joined(&self.tests, " and ", Test::to_string))
    }
}

impl Display for SolidRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&joined(&self.clauses, "; ", Clause::to_string))
    }
}

/// What passes the tests, in words: `layer Ground, tiles with collides`.
pub(crate) fn in_words(tests: &[Test]) -> String {
    joined(tests, ", ", |test| {
        let list = |names: &[String]| names.join(" or ");
        let words = match &test.condition {
            Condition::Layer(names) => format!("layer {}", list(names)),
            Condition::Class(names) => format!("class {}", list(names)),
            Condition::Value(names) => format!("value {}", list(names)),
            Condition::Id(ids) => format!("tile {}", list(ids)),
            Condition::Property { owner, name, values } if values.is_empty() => format!("{owner}s with {name}"),
            Condition::Property { owner, name, values } => format!("{owner}s whose {name} is {}", list(values)),
            Condition::Gid(ids) => format!("tile number {}", list(ids)),
            Condition::Tileset(names) => format!("tileset {}", list(names)),
            Condition::Parallax => "layers with parallax".into(),
            Condition::Tile => "tiles".into(),
            Condition::Shapes => "tiles with collision shapes".into(),
            Condition::Polyline => "polylines".into(),
        };
        if test.negated { format!("except {words}") } else { words }
    })
}

impl SolidRule {
    /// Ready to paste into a shell, in which names from the user's files stay text.
    pub fn as_flag(&self) -> String {
        format!("--solid {}", crate::shell::argument(&self.to_string()))
    }

    /// In words: `Solid: layer Ground, tiles with collides. Hazard: tiles with isSpike.`
    pub fn describe(&self) -> String {
        joined(&self.clauses, " ", |clause| {
            let what = format!("{}{}", if clause.also { "also " } else { "" }, clause.head("no collision"));
            let cells = if clause.form == Form::Cell { ", as whole cells" } else { "" };
            format!("{}{}: {}{cells}.", what[..1].to_uppercase(), &what[1..], in_words(&clause.tests))
        })
    }
}
