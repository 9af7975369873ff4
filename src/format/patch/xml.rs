//! XML that keeps its space, quotes, comments and escapes.

use std::fmt;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::layout::{Slot, margin_of};

#[derive(Clone, Debug, Default)]
pub struct Element {
    /// Whatever is between it and the element or start tag before it.
    lead: String,
    name: String,
    attributes: Vec<Attribute>,
    /// Space before the end of its start tag.
    space: String,
    children: Vec<Element>,
    /// What it holds after its last child, as written.
    pub text: String,
    /// With none, it closes itself while it holds nothing.
    end_tag: Option<String>,
    /// The file's line break, for one that has no line of its own to tell by.
    line_break: &'static str,
}

#[derive(Clone, Debug)]
struct Attribute {
    key: String,
    /// From the space before its key to its opening quote.
    opening: String,
    /// As written.
    value: String,
}

fn escaped(text: &str) -> String {
    // A parser would turn these into spaces.
    quick_xml::escape::escape(text).replace('\t', "&#9;").replace('\n', "&#10;").replace('\r', "&#13;")
}

impl Element {
    /// The outermost element, whose end tag takes with it whatever follows. `None` if the text is not well formed.
    pub fn parse(text: &str) -> Option<Self> {
        let line_break = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut reader = Reader::from_str(text);
        let mut open: Vec<Self> = Vec::new();
        let mut taken = 0;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().ok()?;
            let end = reader.buffer_position() as usize;
            let before = || text[taken..start].to_owned();
            let finished = match event {
                Event::Start(tag) => {
                    open.push(Self { lead: before(), line_break, ..Self::of_tag(&tag)? });
                    None
                }
                Event::Empty(tag) => Some(Self { lead: before(), line_break, ..Self::of_tag(&tag)? }),
                Event::End(_) => Some(Self { text: before(), end_tag: Some(text[start..end].into()), ..open.pop()? }),
                Event::Eof => return None,
                _ => continue,
            };
            taken = end;
            match (finished, open.last_mut()) {
                (Some(element), Some(parent)) => parent.children.push(element),
                (Some(mut root), None) => {
                    let name = root.name.clone();
                    root.end_tag.get_or_insert(format!("</{name}>")).push_str(&text[end..]);
                    return Some(root);
                }
                (None, _) => {}
            }
        }
    }

    fn of_tag(tag: &BytesStart) -> Option<Self> {
        let inside = str::from_utf8(tag).ok()?;
        let mut taken = tag.name().as_ref().len();
        let mut element = Self { name: inside[..taken].into(), ..Self::default() };
        for attribute in tag.attributes() {
            let attribute = attribute.ok()?;
            let start = taken + inside[taken..].find(['"', '\''])? + 1;
            element.attributes.push(Attribute {
                key: str::from_utf8(attribute.key.as_ref()).ok()?.to_ascii_lowercase(),
                opening: inside[taken..start].into(),
                value: str::from_utf8(&attribute.value).ok()?.into(),
            });
            taken = start + attribute.value.len() + 1;
        }
        Some(Self { space: inside[taken..].into(), ..element })
    }

    pub fn named(name: &str) -> Self {
        Self { name: name.into(), line_break: "\n", ..Self::default() }
    }

    pub fn is(&self, names: &[&str]) -> bool {
        names.iter().any(|name| name.eq_ignore_ascii_case(&self.name))
    }

    pub fn line_break(&self) -> &'static str {
        self.line_break
    }

    pub fn get(&self, key: &str) -> Option<String> {
        let value = &self.attributes.iter().find(|it| it.key == key)?.value;
        Some(quick_xml::escape::unescape(value).ok()?.into())
    }

    pub fn set(&mut self, key: &str, value: &str) {
        let is_same = self.get(key).is_some_and(|old| old == value);
        match self.attributes.iter_mut().find(|it| it.key == key) {
            Some(_) if is_same => {}
            Some(attribute) => attribute.value = escaped(value),
            None => {
                self.attributes.push(Attribute {
                    key: key.into(),
                    opening: format!(" {key}=\""),
                    value: escaped(value),
                });
            }
        }
    }

    pub fn unset(&mut self, key: &str) {
        self.attributes.retain(|attribute| attribute.key != key);
    }

    pub fn set_text(&mut self, text: &str) {
        self.text = escaped(text);
    }

    pub fn children(&mut self, names: &[&str]) -> Vec<&mut Self> {
        self.children.iter_mut().filter(|child| child.is(names)).collect()
    }

    pub fn child(&mut self, name: &str) -> Option<&mut Self> {
        self.children.iter_mut().rfind(|child| child.is(&[name]))
    }

    /// One that is made goes before the first child of any name in `before`, or else last.
    pub fn child_or_new(&mut self, name: &str, before: &[&str]) -> &mut Self {
        let place = self.children.iter().rposition(|child| child.is(&[name])).unwrap_or_else(|| {
            let place = self.children.iter().position(|child| child.is(before)).unwrap_or(self.children.len());
            let new = self.adopted(Self::named(name));
            self.children.insert(place, new);
            place
        });
        &mut self.children[place]
    }

    /// Lays out an element as a child of this one.
    fn adopted(&mut self, mut child: Self) -> Self {
        let own = Some(margin_of(&self.lead)).filter(|it| !it.is_empty()).unwrap_or(self.line_break).to_owned();
        let margin = self.children.last().map_or(format!("{own} "), |last| margin_of(&last.lead).into());
        if self.children.is_empty() && self.text.trim_ascii().is_empty() {
            self.text = own;
        }
        child.indent(&margin, self.line_break);
        child
    }

    fn indent(&mut self, margin: &str, line_break: &'static str) {
        let comments = self.lead.trim_ascii();
        self.lead = if comments.is_empty() { margin.into() } else { [margin, comments, margin].concat() };
        if self.line_break != line_break {
            self.text = self.text.replace('\n', line_break);
            self.line_break = line_break;
        }
        if !self.children.is_empty() && self.text.trim_ascii().is_empty() {
            self.text = margin.into();
        }
        let deeper = if margin.is_empty() { String::new() } else { format!("{margin} ") };
        self.children.iter_mut().for_each(|child| child.indent(&deeper, line_break));
    }

    /// Puts these in the places of its children of some names. Returns those that it no longer has, by their old places.
    pub fn arrange(&mut self, names: &[&str], order: Vec<Slot<Self>>, before: &[&str]) -> Vec<Option<Self>> {
        let lay_out = |slot| if let Slot::New(new) = slot { Slot::New(self.adopted(new)) } else { slot };
        let order: Vec<_> = order.into_iter().map(lay_out).collect();
        let mut old = Vec::new();
        // Each of the other children, with how many of the listed came before it.
        let mut others = Vec::new();
        for child in std::mem::take(&mut self.children) {
            if child.is(names) { old.push(Some(child)) } else { others.push((old.len(), child)) }
        }
        let mut others = others.into_iter().peekable();
        let mut passed = 0;
        for slot in order {
            let child = match slot {
                Slot::Old(place) => old.get_mut(place).and_then(Option::take).inspect(|_| passed = place),
                Slot::New(new) => Some(new),
            };
            while let Some((_, other)) =
                others.next_if(|(after, it)| *after <= passed && !(old.is_empty() && it.is(before)))
            {
                self.children.push(other);
            }
            self.children.extend(child);
        }
        self.children.extend(others.map(|(_, other)| other));
        // A comment may be about more than the element after it.
        for gone in old.iter_mut().flatten().rev() {
            self.text.insert_str(0, std::mem::take(&mut gone.lead).trim_ascii_end());
        }
        if self.children.is_empty() && !old.is_empty() && self.text.trim_ascii().is_empty() {
            self.text.clear();
            self.end_tag.take_if(|tag| tag.ends_with('>'));
        }
        old
    }

    pub fn remove(&mut self, name: &str) {
        self.arrange(&[name], Vec::new(), &[]);
    }

    /// Without the comments before it, for a copy.
    pub fn bare(&self) -> Self {
        Self { lead: String::new(), ..self.clone() }
    }

    pub fn into_children(self) -> Vec<Self> {
        self.children
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}<{}", self.lead, self.name)?;
        for Attribute { opening, value, .. } in &self.attributes {
            write!(f, "{opening}{value}{}", &opening[opening.len() - 1..])?;
        }
        if self.end_tag.is_none() && self.children.is_empty() && self.text.is_empty() {
            return write!(f, "{}/>", self.space);
        }
        write!(f, "{}>", self.space)?;
        self.children.iter().try_for_each(|child| child.fmt(f))?;
        match &self.end_tag {
            Some(tag) => write!(f, "{}{tag}", self.text),
            None => write!(f, "{}</{}>", self.text, self.name),
        }
    }
}
