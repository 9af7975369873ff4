//! The margins that absorb floating-point rounding. None is large enough to act as a skin.

/// Pixels. A body this close to a face only touches it. Rounding at a million pixels is about 1e-10.
pub const TOUCH: f64 = 1e-7;

/// Pixels. A point this close to a line lies on it. Below [`TOUCH`], so that no body can catch on the difference.
pub const ON_LINE: f64 = 2e-8;

/// Sine of the angle below which two directions are the same.
pub const PARALLEL: f64 = 1e-6;

/// Pixels. The least motion that an exact solver can be blamed for: a hundred times [`TOUCH`].
pub const NOTICEABLE: f64 = 1e-5;
