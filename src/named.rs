//! The names by which files, flags and reports know things.

use std::fmt;

/// A name that none of the choices has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    /// What was asked for, such as "solver".
    what: &'static str,
    given: String,
    known: Vec<&'static str>,
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} {:?}; choose from {}", self.what, self.given, self.known.join(", "))
    }
}

impl std::error::Error for UnknownName {}

/// The choice that `text` names, in any letter case and with spaces or underscores for hyphens.
pub fn find<T: Copy>(
    what: &'static str,
    text: &str,
    choices: impl Iterator<Item = T> + Clone,
    name: impl Fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let wanted = text.trim().replace(['_', ' '], "-");
    let found = choices.clone().find(|&choice| name(choice).eq_ignore_ascii_case(&wanted));
    found.ok_or_else(|| UnknownName { what, given: text.into(), known: choices.map(name).collect() })
}

/// Reads a field's name as its place among these, for a struct whose fields are not all known to `derive`.
#[cfg(feature = "check")]
pub struct FieldAmong(pub &'static [&'static str]);

#[cfg(feature = "check")]
impl<'de> serde::de::DeserializeSeed<'de> for FieldAmong {
    type Value = usize;

    fn deserialize<D: serde::Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        from.deserialize_identifier(self)
    }
}

#[cfg(feature = "check")]
impl serde::de::Visitor<'_> for FieldAmong {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<usize, E> {
        self.0.iter().position(|known| *known == name).ok_or_else(|| E::unknown_field(name, self.0))
    }
}

/// Gives a fieldless enum the names that files, flags and reports use for it: `ALL`, `name`, `named`, `Display`, `FromStr`,
/// and the conversions for `#[serde(into = "&'static str", try_from = "String")]`. The traits' errors are text,
/// because public enums were released that way.
macro_rules! named {
    ($type:ident, $what:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            #[doc(hidden)]
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            pub(crate) fn named(text: &str) -> Result<Self, $crate::named::UnknownName> {
                $crate::named::find($what, text, Self::ALL.iter().copied(), Self::name)
            }

            /// Its name in files and on the command line.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                Self::named(text).map_err(|why| why.to_string())
            }
        }

        impl From<$type> for &'static str {
            fn from(value: $type) -> Self {
                value.name()
            }
        }

        impl TryFrom<String> for $type {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }
    };
}

pub(crate) use named;
