//! A rule as the user types it, and as a sentence.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Clause, Condition, Owner, SolidRule, Test};
use crate::collision::Material;
use crate::named::UnknownName;

const PUNCTUATION: &str = ";:,=.";
const KEYWORDS: [&str; 7] = ["and", "not", "as", "also", "tile", "shapes", "polyline"];

/// Why some text is no rule.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("in the solid rule {text:?}: {mistake}")]
pub struct RuleError {
    text: String,
    mistake: Mistake,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
enum Mistake {
    #[error("a quote is not closed")]
    OpenQuote,
    #[error("unexpected {0:?}; put a name that contains it in quotes")]
    Mark(char),
    #[error("a name is missing")]
    NoName,
    #[error("unknown test {0:?}; use layer=, class=, value=, id=, or tile.{0}= for a property")]
    Test(String),
    #[error(transparent)]
    Name(#[from] UnknownName),
}

#[derive(Debug, PartialEq)]
enum Token {
    Mark(char),
    Word(String),
    Quoted(String),
}

fn tokens(text: &str) -> Result<Vec<Token>, Mistake> {
    let mut found = Vec::new();
    let mut chars = text.chars().peekable();
    while let Some(first) = chars.next() {
        if PUNCTUATION.contains(first) {
            found.push(Token::Mark(first));
        } else if first == '"' || first == '\'' {
            let mut quoted = String::new();
            loop {
                match chars.next().ok_or(Mistake::OpenQuote)? {
                    '\\' => quoted.extend(chars.next()),
                    end if end == first => break,
                    other => quoted.push(other),
                }
            }
            found.push(Token::Quoted(quoted));
        } else if !first.is_whitespace() {
            let mut word = String::from(first);
            // A dot divides only an owner from its property, so that 0.5 and v1.2 need no quotes.
            let ends = |word: &str, next: char| match next {
                '.' => word.parse::<Owner>().is_ok(),
                _ => next.is_whitespace() || PUNCTUATION.contains(next),
            };
            while let Some(next) = chars.next_if(|&next| !ends(&word, next)) {
                word.push(next);
            }
            found.push(Token::Word(word));
        }
    }
    Ok(found)
}

impl Token {
    fn is(&self, keyword: &str) -> bool {
        matches!(self, Self::Word(word) if word.eq_ignore_ascii_case(keyword))
    }
}

/// Words in a row are one name, so that `Tile Layer 1` needs no quotes.
fn name(tokens: &[Token]) -> Result<String, Mistake> {
    let words = tokens.iter().map(|token| match token {
        Token::Word(word) | Token::Quoted(word) => Ok(word.as_str()),
        Token::Mark(mark) => Err(Mistake::Mark(*mark)),
    });
    let words = words.collect::<Result<Vec<_>, _>>()?;
    if words.is_empty() { Err(Mistake::NoName) } else { Ok(words.join(" ")) }
}

fn names(tokens: &[Token]) -> Result<Vec<String>, Mistake> {
    tokens.split(|token| *token == Token::Mark(',')).map(name).collect()
}

fn test(tokens: &[Token]) -> Result<Test, Mistake> {
    let (negated, tokens) = match tokens {
        [not, rest @ ..] if not.is("not") => (true, rest),
        _ => (false, tokens),
    };
    let condition = match tokens {
        [word] if word.is("tile") => Condition::Tile,
        [word] if word.is("shapes") => Condition::Shapes,
        [word] if word.is("polyline") => Condition::Polyline,
        [Token::Word(key), Token::Mark('='), rest @ ..] => match key.to_lowercase().as_str() {
            "layer" => Condition::Layer(names(rest)?),
            "class" => Condition::Class(names(rest)?),
            "value" => Condition::Value(names(rest)?),
            "id" => Condition::Id(names(rest)?),
            _ => return Err(Mistake::Test(key.clone())),
        },
        [Token::Word(owner), Token::Mark('.'), rest @ ..] => {
            let mut sides = rest.splitn(2, |token| *token == Token::Mark('='));
            let name = name(sides.next().unwrap_or_default())?;
            Condition::Property {
                owner: Owner::named(owner)?,
                name,
                values: sides.next().map_or(Ok(Vec::new()), names)?,
            }
        }
        _ => Condition::Layer(names(tokens)?),
    };
    Ok(Test { negated, condition })
}

fn clause(tokens: &[Token]) -> Result<Clause, Mistake> {
    let (also, tokens) = match tokens {
        [also, rest @ ..] if also.is("also") => (true, rest),
        _ => (false, tokens),
    };
    let (material, tokens) = match tokens {
        [none, Token::Mark(':'), rest @ ..] if none.is("none") => (None, rest),
        [Token::Word(material), Token::Mark(':'), rest @ ..] => (Some(Material::named(material)?), rest),
        _ => (Some(Material::Solid), tokens),
    };
    let (as_cells, tokens) = match tokens {
        [rest @ .., word, cells] if word.is("as") && cells.is("cells") => (true, rest),
        _ => (false, tokens),
    };
    let tests = tokens.split(|token| token.is("and")).map(test).collect::<Result<_, _>>()?;
    Ok(Clause { material, also, tests, as_cells })
}

impl FromStr for SolidRule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let parse = |tokens: Vec<Token>| {
            tokens.split(|token| *token == Token::Mark(';')).filter(|part| !part.is_empty()).map(clause).collect()
        };
        let clauses = tokens(text).and_then(parse).map_err(|mistake| RuleError { text: text.into(), mistake })?;
        Ok(Self { clauses })
    }
}

impl TryFrom<String> for SolidRule {
    type Error = RuleError;

    fn try_from(text: String) -> Result<Self, RuleError> {
        text.parse()
    }
}

impl From<SolidRule> for String {
    fn from(rule: SolidRule) -> Self {
        rule.to_string()
    }
}

fn quoted(name: &str) -> String {
    let plain = name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
    if plain && !name.is_empty() && !KEYWORDS.iter().any(|keyword| name.eq_ignore_ascii_case(keyword)) {
        return name.into();
    }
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
            Condition::Property { owner, name, values } if values.is_empty() => write!(f, "{owner}.{}", quoted(name)),
            Condition::Property { owner, name, values } => write!(f, "{owner}.{}={}", quoted(name), list(values)),
            Condition::Tile => f.write_str("tile"),
            Condition::Shapes => f.write_str("shapes"),
            Condition::Polyline => f.write_str("polyline"),
        }
    }
}

impl Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.also { "also " } else { "" })?;
        if self.also || self.material != Some(Material::Solid) {
            write!(f, "{}: ", self.material.map_or("none", Material::name))?;
        }
        write!(f, "{}{}", joined(&self.tests, " and ", Test::to_string), if self.as_cells { " as cells" } else { "" })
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
            Condition::Tile => "tiles".into(),
            Condition::Shapes => "tiles with collision shapes".into(),
            Condition::Polyline => "polylines".into(),
        };
        if test.negated { format!("except {words}") } else { words }
    })
}

impl SolidRule {
    /// In words: `Solid: layer Ground, tiles with collides. Hazard: tiles with isSpike.`
    pub fn describe(&self) -> String {
        joined(&self.clauses, " ", |clause| {
            let material = clause.material.map_or("no collision", Material::name);
            let what = if clause.also { format!("also {material}") } else { material.into() };
            let cells = if clause.as_cells { ", as whole cells" } else { "" };
            format!("{}{}: {}{cells}.", what[..1].to_uppercase(), &what[1..], in_words(&clause.tests))
        })
    }
}
