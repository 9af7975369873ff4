//! Rows as JSON objects, one to a line.

use serde_json::{Map, Value};

use super::line::{BadCell, BadLine, BadRow, Content, Line, Source, TIME, column_of, row};

/// Braces in a line that are tried as the start of a row. It keeps a line of nothing else quick.
const MOST_BRACES: usize = 8;

type Fields = Map<String, Value>;

pub(super) fn is_row(text: &str) -> bool {
    find_object(text).is_some_and(|object| object.fields.is_ok_and(|fields| has(&fields, 0) && has(&fields, 1)))
}

pub(super) fn lines(text: &str) -> Vec<Line> {
    let mut written = (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()).peekable();
    let mut lines = Vec::new();
    while let Some((number, text)) = written.next() {
        let is_unfinished = text.matches('{').count() > text.matches('}').count();
        let content = match find_object(text) {
            None | Some(Object { fields: Err(_), .. }) if is_unfinished && written.peek().is_none() => Content::CutOff,
            None => Content::Chatter,
            Some(object) => position(object, text, number),
        };
        lines.push(Line { number, content });
    }
    lines
}

fn position(Object { start, end, fields }: Object, text: &str, line: usize) -> Content {
    let source = Source::new(&text[..start], fields.iter().flat_map(Map::keys).map(String::as_str));
    let bad = |byte: usize, why| {
        Box::new(BadLine { line, column: text[..text.floor_char_boundary(byte)].chars().count() + 1, why })
    };
    let row = match fields {
        Err(byte) => Err(bad(start + byte, BadRow::NotAnObject)),
        Ok(_) if is_row(&text[end..]) => Err(bad(end, BadRow::TwoRows)),
        Ok(fields) => row(std::array::from_fn(|column| value(&fields, column))).map_err(|(_, why)| bad(start, why)),
    };
    Content::Position { source, row }
}

fn value(fields: &Fields, column: usize) -> Result<Option<f64>, BadCell> {
    match fields.iter().find(|(name, _)| column_of(name) == Some(column)) {
        Some((_, Value::Number(value))) => Ok(value.as_f64()),
        Some((_, Value::String(text))) if let Ok(value) = text.trim().parse() => Ok(Some(value)),
        Some((_, other)) if column != TIME && !other.is_null() => Err(BadCell::NotANumber(other.clone())),
        _ => Ok(None),
    }
}

fn has(fields: &Fields, column: usize) -> bool {
    fields.keys().any(|name| column_of(name) == Some(column))
}

/// The bytes of a line that give x or y.
struct Object {
    start: usize,
    end: usize,
    /// Or the byte of the object at which it is damaged.
    fields: Result<Fields, usize>,
}

fn find_object(text: &str) -> Option<Object> {
    let mut end = 0;
    for _ in 0..MOST_BRACES {
        let start = end + text[end..].find('{')?;
        let mut stream = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Fields>();
        let parsed = stream.next()?.map(|fields| (fields, stream.byte_offset()));
        match parsed.or_else(|error| as_printed(&text[start..]).ok_or(error)) {
            Ok((fields, length)) if has(&fields, 0) || has(&fields, 1) => {
                return Some(Object { start, end: start + length, fields: Ok(fields) });
            }
            Ok((_, length)) => end = start + length,
            Err(error) if names_position(&text[start..]) => {
                return Some(Object { start, end: text.len(), fields: Err(error.column().saturating_sub(1)) });
            }
            Err(_) => end = start + 1,
        }
    }
    None
}

/// Whether an object that cannot be read was meant to give x or y. Skipping such a row would join two steps into one.
fn names_position(text: &str) -> bool {
    let inside = text[1..].split(['{', '}']).next().unwrap_or_default();
    inside
        .split(',')
        .filter_map(|member| member.split_once([':', '=']))
        .any(|(name, _)| matches!(column_of(name), Some(0 | 1)))
}

/// A flat object as JavaScript, Python or Lua prints it, such as `{ x: 1, y: 2 }`, and its length.
fn as_printed(text: &str) -> Option<(Fields, usize)> {
    let inside = text[1..].split_once('}').map(|(inside, _)| inside).filter(|inside| !inside.contains('{'))?;
    let bare = |word: &str| word.trim().trim_matches(['"', '\'']).to_owned();
    let member = |member: &str| member.split_once([':', '=']).map(|(name, value)| (bare(name), bare(value).into()));
    Some((inside.split(',').map(member).collect::<Option<_>>()?, inside.len() + 2))
}
