//! Godot's text, cut into sections of `key = value`. A value is only delimited here, and is read when it is asked for.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use crate::format::{FormatError, Result};

/// Sections, fields and properties in one file.
const MOST_STATEMENTS: usize = 4_000_000;

/// Keys in their order as text, each with the bytes of its value.
#[derive(Debug, Default)]
pub struct Keys(Vec<(Box<str>, Range<usize>)>);

impl Keys {
    pub fn starting_with(&self, prefix: &str) -> &[(Box<str>, Range<usize>)] {
        let rest = &self.0[self.0.partition_point(|(key, _)| &**key < prefix)..];
        &rest[..rest.partition_point(|(key, _)| key.starts_with(prefix))]
    }

    pub fn get(&self, key: &str) -> Option<&(Box<str>, Range<usize>)> {
        self.0.binary_search_by(|(known, _)| (**known).cmp(key)).ok().map(|index| &self.0[index])
    }

    /// Of a key that is given twice, the last counts.
    fn sort(&mut self) {
        self.0.reverse();
        self.0.sort_by(|a, b| a.0.cmp(&b.0));
        self.0.dedup_by(|a, b| a.0 == b.0);
        self.0.shrink_to_fit();
    }
}

#[derive(Debug, Default)]
pub struct Section {
    /// The header's first word.
    pub tag: Box<str>,
    pub bytes: Range<usize>,
    /// In the header.
    pub fields: Keys,
    pub properties: Keys,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// A scene or a resource, whose headers have fields.
    Resource,
    /// `project.godot`, whose headers are names, and which has keys before the first.
    Settings,
}

pub fn sections(text: &str, path: &Path, dialect: Dialect) -> Result<Vec<Section>> {
    let mut scanner = Scanner { text, path, at: 0, statements: 0 };
    let mut found = Vec::from_iter((dialect == Dialect::Settings).then(Section::default));
    while let Some(first) = scanner.next_token() {
        match found.last_mut() {
            _ if first == b'[' => found.push(scanner.header(dialect)?),
            Some(section) => {
                section.properties.0.push(scanner.assignment()?);
                section.bytes.end = scanner.at;
            }
            None => return Err(scanner.error(scanner.at, "expected a header, such as [gd_scene format=3]")),
        }
    }
    for section in &mut found {
        section.fields.sort();
        section.properties.sort();
    }
    Ok(found)
}

/// The text of a string or a name, given with its quotes.
pub fn unquoted(written: &str) -> Option<String> {
    let mut letters = written.trim_start_matches(['&', '^']).strip_prefix('"')?.strip_suffix('"')?.chars();
    let mut text = String::new();
    while let Some(letter) = letters.next() {
        text.push(match (letter == '\\').then(|| letters.next()).flatten() {
            None => letter,
            Some('n') => '\n',
            Some('t') => '\t',
            Some('r') => '\r',
            Some(mark @ ('u' | 'U')) => {
                let digits: String = letters.by_ref().take(if mark == 'u' { 4 } else { 6 }).collect();
                char::from_u32(u32::from_str_radix(&digits, 16).ok()?).unwrap_or(char::REPLACEMENT_CHARACTER)
            }
            Some(itself) => itself,
        });
    }
    Some(text)
}

/// What is in the array or the dictionary at `bytes`. A dictionary's keys and values take turns.
pub fn items(text: &str, path: &Path, bytes: &Range<usize>) -> Option<Vec<Range<usize>>> {
    let mut scanner = Scanner { text, path, at: bytes.start, statements: 0 };
    scanner.peek().filter(|opener| matches!(opener, b'[' | b'{'))?;
    let mut items = Vec::new();
    while scanner.at + 1 < bytes.end {
        // Over the opening bracket, a comma or a colon.
        scanner.at += 1;
        if !matches!(scanner.next_token()?, b']' | b'}') {
            items.push(scanner.value().ok()?);
            scanner.next_token().filter(|next| b",:]}".contains(next))?;
        }
    }
    Some(items)
}

struct Scanner<'a> {
    text: &'a str,
    path: &'a Path,
    at: usize,
    statements: usize,
}

impl<'a> Scanner<'a> {
    fn error(&self, at: usize, cause: impl Display) -> FormatError {
        let (line, column) = FormatError::at_offset(self.path, self.text, at, "").place.unwrap_or_default();
        FormatError::of_syntax(self.path, self.text, line, column, cause)
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let taken = &rest[..rest.find(|letter| !is_wanted(letter)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Passes over space and comments.
    fn next_token(&mut self) -> Option<u8> {
        self.take_while(|letter| letter.is_ascii_whitespace());
        while self.peek() == Some(b';') {
            self.take_while(|letter| letter != '\n' && letter != '\r');
            self.take_while(|letter| letter.is_ascii_whitespace());
        }
        self.peek()
    }

    fn count_statement(&mut self) -> Result<()> {
        self.statements += 1;
        if self.statements > MOST_STATEMENTS {
            return Err(self.error(self.at, format!("it is past the limit of {MOST_STATEMENTS} sections and keys")));
        }
        Ok(())
    }

    fn header(&mut self, dialect: Dialect) -> Result<Section> {
        self.count_statement()?;
        let start = self.at;
        self.at += 1;
        self.next_token();
        let tag = match dialect {
            Dialect::Resource => self.take_while(|letter| letter.is_ascii_alphanumeric() || letter == '_'),
            Dialect::Settings => self.take_while(|letter| !matches!(letter, ']' | '\n')).trim_ascii(),
        };
        let mut fields = Keys::default();
        loop {
            match self.next_token() {
                Some(b']') if !tag.is_empty() => break,
                None | Some(b'[' | b']') => return Err(self.error(start, "this header lacks its name or its ]")),
                Some(_) => fields.0.push(self.assignment()?),
            }
        }
        self.at += 1;
        Ok(Section { tag: tag.into(), bytes: start..self.at, fields, properties: Keys::default() })
    }

    fn assignment(&mut self) -> Result<(Box<str>, Range<usize>)> {
        self.count_statement()?;
        let start = self.at;
        let key = if self.peek() == Some(b'"') {
            self.string()?;
            unquoted(&self.text[start..self.at]).unwrap_or_default()
        } else {
            // Godot quotes a key that has anything else in it.
            let is_plain = |letter: char| letter.is_ascii_graphic() || letter.is_alphanumeric();
            self.take_while(|letter| is_plain(letter) && !"=\";[]".contains(letter)).into()
        };
        self.take_while(|letter| letter == ' ' || letter == '\t');
        if key.is_empty() || self.peek() != Some(b'=') {
            return Err(self.error(self.at, "expected key = value"));
        }
        self.at += 1;
        Ok((key.into(), self.value()?))
    }

    fn value(&mut self) -> Result<Range<usize>> {
        // Were it sought on later lines, a key that has lost its value would swallow the next header.
        self.take_while(|letter| letter == ' ' || letter == '\t');
        let start = self.at;
        let word = self.take_while(|letter| letter.is_ascii_alphanumeric() || "_+-.#&^".contains(letter));
        match self.peek() {
            Some(b'"') if matches!(word, "" | "&" | "^") => self.string()?,
            Some(b'[' | b'{') if word.is_empty() => self.brackets()?,
            _ if word.is_empty() => return Err(self.error(start, "expected a value")),
            _ if word.starts_with(|first: char| first.is_ascii_uppercase()) => self.arguments()?,
            _ => {}
        }
        Ok(start..self.at)
    }

    /// What follows a type's name: `(1, 2)`, or `[int]([1, 2])`.
    fn arguments(&mut self) -> Result<()> {
        if self.peek() == Some(b'[') {
            self.brackets()?;
        }
        self.take_while(|letter| letter == ' ' || letter == '\t');
        if self.peek() == Some(b'(') { self.brackets() } else { Err(self.error(self.at, "expected (")) }
    }

    fn string(&mut self) -> Result<()> {
        let start = self.at;
        self.at += 1;
        while let Some(byte) = self.peek() {
            self.at += if byte == b'\\' { 2 } else { 1 };
            if byte == b'"' {
                return Ok(());
            }
        }
        Err(self.error(start, "this string is not closed"))
    }

    fn brackets(&mut self) -> Result<()> {
        let start = self.at;
        let mut closers = Vec::new();
        while let Some(byte) = self.peek() {
            match byte {
                b'"' => self.string()?,
                b';' => _ = self.next_token(),
                b'=' => break,
                b'(' | b'[' | b'{' => {
                    closers.push(if byte == b'(' { b')' } else { byte + 2 });
                    self.at += 1;
                }
                b')' | b']' | b'}' if closers.pop() != Some(byte) => break,
                _ => self.at += 1,
            }
            if closers.is_empty() {
                return Ok(());
            }
        }
        Err(self.error(start, "this bracket is not closed"))
    }
}
