//! A rule as the user types it.

use std::str::FromStr;

use super::form::NotAForm;
use super::{Clause, Condition, Form, Owner, SolidRule, Test};
use crate::collision::Material;
use crate::named::UnknownName;

const PUNCTUATION: &str = ";:,=.";
pub(super) const KEYWORDS: [&str; 8] = ["and", "not", "as", "also", "tile", "shapes", "polyline", "parallax"];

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
    #[error("unknown test {0:?}; use layer=, class=, value=, id=, gid=, tileset=, or tile.{0}= for a property")]
    Test(String),
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error(transparent)]
    Form(#[from] NotAForm),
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
        // With no name before it, `=` is one of a text level's characters.
        let follows_name = matches!(found.last(), Some(Token::Word(_) | Token::Quoted(_)));
        if PUNCTUATION.contains(first) && (first != '=' || follows_name) {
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
                '=' => word.contains(char::is_alphanumeric),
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
        [word] if word.is("parallax") => Condition::Parallax,
        [Token::Word(key), Token::Mark('='), rest @ ..] => match key.to_lowercase().as_str() {
            "layer" => Condition::Layer(names(rest)?),
            "class" => Condition::Class(names(rest)?),
            "value" => Condition::Value(names(rest)?),
            "id" => Condition::Id(names(rest)?),
            "gid" => Condition::Gid(names(rest)?),
            "tileset" => Condition::Tileset(names(rest)?),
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

/// What comes before a clause's colon: a material, a shape, or both.
fn head(words: &[&str]) -> Result<(Option<Material>, Form), Mistake> {
    let shape = words.iter().position(|word| Form::begins_with(word));
    let form = shape.map_or(Ok(Form::Own), |start| Form::from_words(&words[start..]))?;
    match &words[..shape.unwrap_or(words.len())] {
        [] => Ok((Some(Material::Solid), form)),
        [none] if none.eq_ignore_ascii_case("none") => Ok((None, form)),
        material => Ok((Some(Material::named(&material.join(" "))?), form)),
    }
}

fn clause(tokens: &[Token]) -> Result<Clause, Mistake> {
    let (also, tokens) = match tokens {
        [also, rest @ ..] if also.is("also") => (true, rest),
        _ => (false, tokens),
    };
    let leading = tokens.iter().map_while(|token| if let Token::Word(word) = token { Some(&**word) } else { None });
    let words: Vec<&str> = leading.collect();
    let ((material, form), tokens) = match &tokens[words.len()..] {
        [Token::Mark(':'), rest @ ..] if !words.is_empty() => (head(&words)?, rest),
        _ => ((Some(Material::Solid), Form::Own), tokens),
    };
    let (form, tokens) = match tokens {
        [rest @ .., word, cells] if word.is("as") && cells.is("cells") => (Form::Cell, rest),
        _ => (form, tokens),
    };
    let tests = tokens.split(|token| token.is("and")).map(test).collect::<Result<_, _>>()?;
    Ok(Clause { material, also, tests, form })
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
