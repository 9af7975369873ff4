//! Changing some fields of a RON file that people also edit, so that their comments and layout stay.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, Visitor};

struct Field<'a> {
    name: &'a str,
    value: &'a str,
    /// With the spaces and comments around it, up to its comma.
    padded: &'a str,
}

struct Fields;
struct Name;

impl<'de> Visitor<'de> for Fields {
    type Value = Vec<Field<'de>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("named fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut fields = Vec::new();
        while let Some(name) = map.next_key_seed(Name)? {
            let raw: &RawValue = map.next_value()?;
            fields.push(Field { name, value: raw.trim().get_ron(), padded: raw.get_ron() });
        }
        Ok(fields)
    }
}

impl<'de> DeserializeSeed<'de> for Name {
    type Value = &'de str;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<&'de str, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for Name {
    type Value = &'de str;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_borrowed_str<E>(self, name: &'de str) -> Result<&'de str, E> {
        Ok(name)
    }
}

fn fields(text: &str) -> Option<Vec<Field<'_>>> {
    ron::Deserializer::from_str(text).ok()?.deserialize_struct("", &[], Fields).ok()
}

/// Where a slice of `text` lies in it.
fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// `text` with the changes from `before`, which is what it says in our layout, to `after`. `None` if it is no struct.
pub(super) fn patched(text: &str, before: &str, after: &str) -> Option<String> {
    let [written, old, new] = [fields(text)?, fields(before)?, fields(after)?];
    let value_in =
        |fields: &[Field], name: &str| fields.iter().find(|field| field.name == name).map(|it| it.value.to_owned());
    let has_comma = |field: &Field| text[span(text, field.padded).end..].starts_with(',');
    let mut edits = Vec::new();
    for field in written.iter().filter(|field| value_in(&old, field.name) != value_in(&new, field.name)) {
        edits.push(match (value_in(&old, field.name), value_in(&new, field.name)) {
            (was, Some(now)) => {
                (span(text, field.value), was.and_then(|was| patched(field.value, &was, &now)).unwrap_or(now))
            }
            (_, None) => {
                let start = text[..span(text, field.name).start].trim_end_matches([' ', '\t']);
                let start = start.strip_suffix('\n').unwrap_or(start).len();
                (start..span(text, field.padded).end + usize::from(has_comma(field)), String::new())
            }
        });
    }
    let is_added = |field: &Field| {
        value_in(&written, field.name).is_none() && value_in(&old, field.name).as_deref() != Some(field.value)
    };
    let line = |field: &Field| {
        let indent = after[..span(after, field.name).start].rsplit('\n').next().filter(|it| it.trim().is_empty());
        format!("\n{}{}: {},", indent.unwrap_or_default(), field.name, field.value)
    };
    // A new field goes on the line after the one that it follows in our layout, if that ends its line, and else last.
    let line_end = |name: &str| {
        let field =
            written.iter().find(|field| field.name == name && has_comma(field) && value_in(&new, name).is_some())?;
        let rest = &text[span(text, field.padded).end + 1..];
        let line = rest.split_once('\n')?.0;
        (line.trim().is_empty() || line.trim_start().starts_with("//")).then(|| span(text, line).end)
    };
    let mut at_end = String::new();
    for (place, field) in new.iter().enumerate().filter(|(_, field)| is_added(field)) {
        match new[..place]
            .iter()
            .rev()
            .find(|it| value_in(&written, it.name).is_some())
            .and_then(|it| line_end(it.name))
        {
            Some(end) => edits.push((end..end, line(field))),
            None => at_end += &line(field),
        }
    }
    if !at_end.is_empty() {
        let last = written.last().filter(|last| !has_comma(last) && value_in(&new, last.name).is_some());
        edits.extend(last.map(|last| span(text, last.value).end).map(|end| (end..end, ",".into())));
        let end = text[..text.rfind(')')?].trim_end().len();
        edits.push((end..end, at_end));
    }
    edits.sort_by_key(|(place, _)| (place.start, place.end));
    let mut result = String::new();
    let mut done = 0;
    for (place, new) in edits {
        result += text.get(done..place.start)?;
        result += &new;
        done = place.end;
    }
    Some(result + &text[done..])
}
