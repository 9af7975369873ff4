/// Gives a fieldless enum the names that files, flags and reports use for it: `ALL`, `name`, `Display`, `FromStr`,
/// and the conversions for `#[serde(into = "&'static str", try_from = "String")]`.
macro_rules! named {
    ($type:ident, $what:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            #[doc(hidden)]
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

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
                let wanted = text.trim().replace(['_', ' '], "-");
                let found = Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(&wanted));
                found.copied().ok_or_else(|| format!("unknown {} {text:?}; choose from {}", $what, [$($name),+].join(", ")))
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
