use std::ops::{BitOr, BitOrAssign};

use glam::DVec2;

/// The keys held during one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    pub jump: bool,
    pub dash: bool,
}

impl Input {
    pub(super) fn direction(self) -> DVec2 {
        DVec2::new(f64::from(self.right) - f64::from(self.left), f64::from(self.down) - f64::from(self.up))
    }
}

/// The keys that are down during one step of a [`Player`](crate::Player). Join them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys(u8);

impl Keys {
    /// No key.
    pub const NONE: Self = Self(0);
    /// Runs to the left.
    pub const LEFT: Self = Self(1);
    /// Runs to the right.
    pub const RIGHT: Self = Self(1 << 1);
    /// Climbs a ladder, or walks up the screen where there is no gravity.
    pub const UP: Self = Self(1 << 2);
    /// Climbs down, drops through a one-way, or walks down the screen.
    pub const DOWN: Self = Self(1 << 3);
    /// Jumps when it goes down, and cuts the jump short when it comes up.
    pub const JUMP: Self = Self(1 << 4);
    /// Dashes when it goes down.
    pub const DASH: Self = Self(1 << 5);

    /// Whether all of `other` are down.
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

#[cfg(feature = "check")]
impl Keys {
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Left and right alone.
    pub(crate) fn way(self) -> Self {
        Self(self.0 & (Self::LEFT.0 | Self::RIGHT.0))
    }
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Keys {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Keys> for Keys {
    fn from_iter<I: IntoIterator<Item = Keys>>(keys: I) -> Self {
        keys.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

#[doc(hidden)]
impl From<Keys> for Input {
    fn from(keys: Keys) -> Self {
        let [left, right, up, down, jump, dash] =
            [Keys::LEFT, Keys::RIGHT, Keys::UP, Keys::DOWN, Keys::JUMP, Keys::DASH].map(|key| keys.contains(key));
        Self { left, right, up, down, jump, dash }
    }
}
