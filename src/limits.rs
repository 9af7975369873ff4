//! The ranges that physics values must lie in. All are well above real use; they keep every step finite and quick.

use std::fmt;
use std::ops::RangeInclusive;

use glam::DVec2;

/// Steps a second.
pub const HZ: RangeInclusive<f64> = 10.0..=240.0;
/// Seconds in one long frame.
pub const SPIKE: RangeInclusive<f64> = 0.001..=1.0;
pub const SUBSTEPS: RangeInclusive<f64> = 1.0..=1024.0;
/// Steps in one run.
pub const STEPS: RangeInclusive<f64> = 0.0..=20_000_000.0;
/// Steps of all the sprites in one recording: a minute of 10,000 at 60 Hz, which is 2 GB.
pub const RECORDED_STEPS: usize = 36_000_000;
/// Pixels a second, on each axis.
pub const VELOCITY: RangeInclusive<f64> = -1e6..=1e6;
/// Pixels a second.
pub const SPEED: RangeInclusive<f64> = 0.0..=1e6;
/// Pixels a second squared.
pub const GRAVITY: RangeInclusive<f64> = -1e6..=1e6;
/// Pixels along each side of a body.
pub const BODY_SIZE: RangeInclusive<f64> = 0.01..=4096.0;
/// Pixels along each side of a tile.
pub const TILE_SIZE: RangeInclusive<f64> = 1.0..=4096.0;
/// Pixels from the origin, on each axis.
pub const COORDINATE: RangeInclusive<f64> = -1e8..=1e8;
/// Pixels along each side of a moving platform.
pub const PLATFORM_SIZE: RangeInclusive<f64> = 0.01..=1e6;
/// Points in the path of one.
pub const PATH_POINTS: RangeInclusive<f64> = 0.0..=1000.0;
/// Moving platforms in a level.
pub const PLATFORMS: RangeInclusive<f64> = 0.0..=10_000.0;
/// Cells in a level: 8192 by 8192.
pub const CELLS: u64 = 1 << 26;

/// A value that is outside its range.
#[derive(Clone, Debug, PartialEq)]
pub struct OutOfRange {
    pub name: String,
    pub value: f64,
    pub range: RangeInclusive<f64>,
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, range } = self;
        let is_extreme = *value != 0.0 && !(1e-9..1e15).contains(&value.abs());
        let shown = if is_extreme { format!("{value:e}") } else { value.to_string() };
        write!(f, "{name} is {shown}, but must be from {} to {}", range.start(), range.end())
    }
}

impl std::error::Error for OutOfRange {}

/// Refuses a value outside its range, which includes NaN and the infinities.
pub fn within(name: &str, value: f64, range: RangeInclusive<f64>) -> Result<(), OutOfRange> {
    if range.contains(&value) { Ok(()) } else { Err(OutOfRange { name: name.into(), value, range }) }
}

/// The two sizes, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyTooLarge {
    pub body: DVec2,
    pub level: DVec2,
}

impl fmt::Display for BodyTooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { body, level } = self;
        write!(f, "the {}x{} body is larger than the {}x{} px level", body.x, body.y, level.x, level.y)
    }
}

impl std::error::Error for BodyTooLarge {}

/// Refuses a body that is larger than its level both ways. One that is larger one way can still stand on a strip.
pub fn body_fits(body: DVec2, level: DVec2) -> Result<(), BodyTooLarge> {
    if body.cmpgt(level).all() { Err(BodyTooLarge { body, level }) } else { Ok(()) }
}
