//! How a game's own files give its physics away.

/// Some words, any of which a file of some kinds has.
#[derive(Clone, Copy, Debug)]
pub struct Sign {
    /// Names or extensions.
    pub files: &'static [&'static str],
    /// With none, it is enough that there is such a file.
    pub words: &'static [&'static str],
}

impl Sign {
    pub const PHASER: Self =
        Self { files: &["package.json", "js", "mjs", "ts", "html"], words: &["\"phaser\"", "Phaser.Game"] };

    pub const fn file(files: &'static [&'static str]) -> Self {
        Self { files, words: &[] }
    }

    pub const fn in_cargo_toml(words: &'static [&'static str]) -> Self {
        Self { files: &["Cargo.toml"], words }
    }

    pub const fn in_scripts(words: &'static [&'static str]) -> Self {
        Self { files: &["js", "mjs", "ts", "html"], words }
    }
}

/// A game that has all of these signs is taken to use a preset.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// The engine and how it is used.
    pub title: &'static str,
    pub signs: &'static [Sign],
    /// The id of one of the solver's own.
    pub preset: &'static str,
}
