//! The words of Lua that data is made of: names, strings, numbers and punctuation. Nothing is ever run.

use serde_json::Value;

use super::scalars;

#[derive(Debug, thiserror::Error)]
pub enum BadWord {
    #[error("the file ends before its tables are closed")]
    Ended,
    #[error("this {0} is not closed")]
    Unclosed(&'static str),
    #[error("a string has an escape that Lua does not know")]
    Escape,
    #[error("a string's escapes do not spell UTF-8 text")]
    NotText,
    #[error("{0:.40} is not a finite number")]
    Number(String),
    #[error(
        "expected {wanted}, not `{found:.20}`; only the plain table that Tiled exports is read, and code is never run"
    )]
    NotData { wanted: &'static str, found: String },
}

type Result<T> = std::result::Result<T, BadWord>;

/// A place in Lua text. After an error it is at the start of the word that was wrong.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub rest: &'a str,
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// If `text` opens a long bracket such as `[==[`, what is inside it and what follows, or `None` if it is not closed.
fn long_bracket(text: &str) -> Option<Option<(&str, &str)>> {
    let after = text.strip_prefix('[')?;
    let level = after.len() - after.trim_start_matches('=').len();
    Some(after[level..].strip_prefix('[')?.split_once(&format!("]{}]", &after[..level])))
}

impl<'a> Words<'a> {
    /// Moves past spaces and comments, and gives what is left.
    pub fn ahead(&mut self) -> Result<&'a str> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let Some(comment) = self.rest.strip_prefix("--") else { return Ok(self.rest) };
            self.rest = match long_bracket(comment) {
                Some(closed) => closed.ok_or(BadWord::Unclosed("comment"))?.1,
                None => comment.trim_start_matches(|letter| letter != '\n' && letter != '\r'),
            };
        }
    }

    /// Moves past this mark if it comes next.
    pub fn take(&mut self, mark: char) -> Result<bool> {
        let after = self.ahead()?.strip_prefix(mark);
        self.rest = after.unwrap_or(self.rest);
        Ok(after.is_some())
    }

    pub fn expect(&mut self, mark: char, wanted: &'static str) -> Result<()> {
        if self.take(mark)? { Ok(()) } else { Err(self.refusal(wanted)) }
    }

    pub fn refusal(&self, wanted: &'static str) -> BadWord {
        match self.rest.lines().next() {
            None => BadWord::Ended,
            Some(line) => BadWord::NotData { wanted, found: line.trim_end().chars().take(20).collect() },
        }
    }

    /// Moves past this word if it comes next.
    pub fn take_word(&mut self, word: &str) -> Result<bool> {
        let after = self.ahead()?.strip_prefix(word).filter(|after| !after.starts_with(is_in_name));
        self.rest = after.unwrap_or(self.rest);
        Ok(after.is_some())
    }

    /// Moves past `name =`, if that comes next.
    pub fn bare_key(&mut self) -> Result<Option<&'a str>> {
        let text = self.ahead()?;
        if !text.starts_with(|first: char| is_in_name(first) && !first.is_ascii_digit()) {
            return Ok(None);
        }
        let (name, rest) = text.split_at(text.find(|letter| !is_in_name(letter)).unwrap_or(text.len()));
        let mut after = Self { rest };
        if after.ahead()?.is_empty() {
            return Err(BadWord::Ended);
        }
        let is_key = after.take('=')?;
        self.rest = if is_key { after.rest } else { text };
        Ok(is_key.then_some(name))
    }

    /// Moves past `["name"] =`, if that comes next.
    pub fn quoted_key(&mut self) -> Result<Option<String>> {
        let text = self.ahead()?;
        if text.starts_with("[[") || text.starts_with("[=") || !self.take('[')? {
            return Ok(None);
        }
        let key = self.string()?.ok_or_else(|| self.refusal("a name in quotes"))?;
        self.expect(']', "`]`")?;
        self.expect('=', "`=`")?;
        Ok(Some(key))
    }

    /// A string, a number or a switch; null for `nil`.
    pub fn scalar(&mut self) -> Result<Value> {
        if let Some(text) = self.string()? {
            return Ok(text.into());
        }
        for (word, value) in [("true", true.into()), ("false", false.into()), ("nil", Value::Null)] {
            if self.take_word(word)? {
                return Ok(value);
            }
        }
        self.number()
    }

    pub fn number(&mut self) -> Result<Value> {
        let text = self.ahead()?;
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        if !unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(|first: char| first.is_ascii_digit()) {
            return Err(self.refusal("a value"));
        }
        let goes_on = |pair: &[u8]| match pair[1] {
            b'+' | b'-' => pair[0].eq_ignore_ascii_case(&b'e'),
            next => next.is_ascii_alphanumeric() || next == b'.',
        };
        let (word, rest) = text.split_at(1 + text.as_bytes().windows(2).take_while(|pair| goes_on(pair)).count());
        let value = match word.parse::<i64>() {
            Ok(whole) => Some(whole.into()),
            Err(_) => match word.split_once(['x', 'X']) {
                Some((zero @ ("0" | "-0"), digits)) => {
                    i64::from_str_radix(&[zero, digits].concat(), 16).ok().map(Value::from)
                }
                _ => scalars::number(word),
            },
        };
        let value = value.ok_or_else(|| BadWord::Number(word.into()))?;
        self.rest = rest;
        Ok(value)
    }

    fn string(&mut self) -> Result<Option<String>> {
        let text = self.ahead()?;
        if let Some(closed) = long_bracket(text) {
            let (inside, rest) = closed.ok_or(BadWord::Unclosed("string"))?;
            self.rest = rest;
            // Lua gives every line end as `\n`, and skips one that follows the bracket.
            let inside = inside.replace("\r\n", "\n").replace('\r', "\n");
            return Ok(Some(inside.strip_prefix('\n').unwrap_or(&inside).into()));
        }
        let Some(quote) = text.chars().next().filter(|first| ['"', '\''].contains(first)) else { return Ok(None) };
        let mut bytes = Vec::new();
        let mut rest = &text[1..];
        loop {
            let stop = rest.find([quote, '\\', '\n']).filter(|&stop| !rest[stop..].starts_with('\n'));
            let (plain, after) = rest.split_at(stop.ok_or(BadWord::Unclosed("string"))?);
            bytes.extend(plain.as_bytes());
            if let Some(after) = after.strip_prefix(quote) {
                let string = String::from_utf8(bytes).map_err(|_| BadWord::NotText)?;
                self.rest = after;
                return Ok(Some(string));
            }
            rest = unescape(&after[1..], &mut bytes).ok_or(BadWord::Escape)?;
        }
    }
}

/// Adds what the escape at the start of `text` stands for, and gives what follows it.
fn unescape<'a>(text: &'a str, bytes: &mut Vec<u8>) -> Option<&'a str> {
    let is_hex = |digits: &&str| digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let first = *text.as_bytes().first()?;
    let after = text.get(1..)?;
    let (byte, rest) = match first {
        b'a' => (0x07, after),
        b'b' => (0x08, after),
        b'f' => (0x0c, after),
        b'v' => (0x0b, after),
        b'n' | b'\n' => (b'\n', after),
        b'\r' => (b'\n', after.strip_prefix('\n').unwrap_or(after)),
        b'r' => (b'\r', after),
        b't' => (b'\t', after),
        b'\\' | b'"' | b'\'' => (first, after),
        b'x' => (u8::from_str_radix(after.get(..2).filter(is_hex)?, 16).ok()?, &after[2..]),
        b'0'..=b'9' => {
            let (digits, rest) = text.split_at(text.bytes().take(3).take_while(u8::is_ascii_digit).count());
            (digits.parse().ok()?, rest)
        }
        b'z' => return Some(after.trim_ascii_start()),
        b'u' => {
            let (digits, rest) = after.strip_prefix('{')?.split_once('}').filter(|(digits, _)| is_hex(digits))?;
            bytes.extend(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?.to_string().as_bytes());
            return Some(rest);
        }
        _ => return None,
    };
    bytes.push(byte);
    Some(rest)
}
