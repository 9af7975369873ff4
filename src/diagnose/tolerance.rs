//! Every margin and threshold by which a log is read, each with its reason.

use std::ops::Range;

// How far the log's numbers can be trusted.

/// Pixels. Single-precision positions are this good on any level of ordinary size.
pub const FLOAT_NOISE: f64 = 2e-3;

/// The last decimal places that logs are rounded to. Anything finer is as good as exact.
pub const DIGITS: [f64; 5] = [1.0, 0.1, 0.01, 1e-3, 1e-4];

/// The share of a digit by which a rounded number can be off it once it has been parsed and divided.
pub const OFF_DIGIT: f64 = 1e-4;

/// Pixels. A last digit this large is a game or a log in whole pixels, which cannot be exact.
pub const COARSE_DIGIT: f64 = 0.5;

/// Pixels. Rounding to this much or more hides most snags, which are a quarter of a pixel deep.
pub const HIDING_DIGIT: f64 = 0.1;

/// Digits by which two equal steps can differ: one from rounding each end, and half to spare.
pub const ROUNDED_NOISE: f64 = 1.5;

/// The same where the numbers are short because they are exact.
pub const SHORT_NOISE: f64 = 0.5;

/// How much more a change of step can be off than a step: two digits, against one and a half.
pub const BEND_NOISE: f64 = 1.4;

/// Steady motion that wavers in more than one row in this many, and more often than [`FEWEST_WAVERS`], was rounded.
pub const ROWS_PER_WAVER: usize = 50;

/// A player's own starts and stops can look like this many.
pub const FEWEST_WAVERS: usize = 2;

/// Pixels a second below which a body is only trembling.
pub const SLOWEST: f64 = 5.0;

/// Logged speed over stepped speed, when both are in the same units. Pixels per frame would be a sixtieth.
pub const SAME_UNITS: Range<f64> = 0.7..1.4;

/// The share by which a log's times may differ from the rate. Common rates are further apart.
pub const RATE_SLIP: f64 = 0.1;

/// Usual intervals. One this long has lost a row, allowing for a jittery clock.
pub const LOST_ROW: f64 = 1.9;

// How the game leaves a body on a surface.

/// Pixels within which surfaces are looked for.
pub const NEAR: f64 = 1.0;

/// Pixels within which a body is resting on a surface.
pub const RESTING: f64 = NEAR / 2.0;

/// Pixels that a body may be inside a solid in any game.
pub const LEAST_DEPTH: f64 = 0.1;

/// The share of its smaller side that a soft engine may let a body sink. At a half its centre would be in.
pub const DEEPEST_SINKING: f64 = 1.0 / 3.0;

// What counts as evidence of a fault.

/// Tiles. A body that leaves the ground and will rise less than this has hopped; higher, and it has jumped.
pub const HIGHEST_HOP: f64 = 0.25;

/// Tiles. A soft engine lifts a resting body by less than this all the time.
pub const LOWEST_HOP: f64 = 0.03;

/// Tiles in a step. A body that sinks through a one-way no faster than this is dropping through on purpose.
pub const SLOW_DROP: f64 = 1.0 / 8.0;

/// Tiles beyond its own motion by which a body must move along a surface to have been thrown.
pub const LEAST_THROW: f64 = 1.0 / 8.0;

/// A body that keeps less than this share of its motion has stopped.
pub const STOPPED: f64 = 0.25;

/// The share of its step that a soft engine's body must have made, since such an engine stops it a step late.
pub const MOST_OF_A_STEP: f64 = 0.5;

/// The share of a step that a body must lose from one to the next to be braking.
pub const BRAKING: f64 = 0.05;

/// The share of a soft engine's skin by which a stopped body still creeps.
pub const CREEP: f64 = 1.0 / 8.0;

/// A step of which this share was made was made in full.
pub const WHOLE_STEP: f64 = 0.99;

/// The share of its length by which a step that was cut short may stray from its line.
pub const OFF_LINE: f64 = 0.01;

/// The share of its depth that a body must come back by for the engine to be pushing it out.
pub const RECOVERED: f64 = 0.5;

/// Cosine of the angle within which a face stands in the way of the motion: 60 degrees of head-on.
pub const IN_THE_WAY: f64 = -0.5;

/// Cosine of the angle within which a seam is in the same surface.
pub const SAME_SURFACE: f64 = 0.99;

/// Two stops whose steps were cut to within this share of each other are the same move of the player's.
pub const SAME_SHARE: f64 = 0.02;

/// Steps of gravity. A rise that is no faster is about to end anyway.
pub const APEX: f64 = 2.0;

/// Steps. A seam that a body has passed can push it back this far: Arcade allows the step and a few pixels more.
pub const PUSH_STEPS: f64 = 4.0;

/// Stops that would fall on seams by chance less often than this did not.
pub const FLUKE: f64 = 1e-4;

// The gravity that a log shows.

/// Rows on either side over which a bend in y is measured. Rounded numbers need more.
pub const FLIGHT_SPANS: [usize; 4] = [1, 2, 4, 8];

/// Digits by which y must bend for rounding not to be the cause.
pub const FLIGHT_DIGITS: f64 = 3.0;

/// The log's own units. A smaller bend is only the rounding of a double.
pub const STRAIGHT: f64 = 1e-9;

/// A bend over the usual one, when both are gravity's. Many games fall twice as hard as they rise.
pub const SAME_FLIGHT: Range<f64> = 0.4..2.5;

/// Fewer rows could bend alike by chance.
pub const FEWEST_FLIGHT_ROWS: usize = 5;

/// The share of the bends that must be alike. The rest are jumps, landings and slopes.
pub const MOSTLY: f64 = 2.0 / 3.0;

/// Shown gravity over given gravity, when the scale is right. The usual scales are further apart.
pub const SAME_GRAVITY: Range<f64> = 0.87..1.15;

/// The same when the scale may be right, and nobody gave the game's gravity.
pub const BELIEVABLE_GRAVITY: Range<f64> = 0.1..10.0;

// Whether a log belongs on its level.

/// Rows looked at for each description.
pub const SAMPLE: usize = 400;

/// Pixels either side of a surface within which a body is against it. It covers engines' margins and rounding.
pub const AGAINST: f64 = 0.6;

/// The log's own units by which a body that stands still may change height.
pub const LEVEL: f64 = 1e-3;

/// A share of the rows that is too large to be chance, and a gain in merit that is worth naming.
pub const MANY_ROWS: f64 = 0.1;

/// A share of the rows that a log's own faults can put out of place.
pub const FEW_ROWS: f64 = 0.02;

/// Two rows at one height can be either side of a jump's top.
pub const FEWEST_RESTING_ROWS: usize = 3;

/// Seconds for which a body in whole pixels can keep its height at the top of a jump.
pub const LONGEST_APEX: f64 = 0.25;

/// Rows of the sample between those that are tried in turn.
pub const MIXING: usize = 37;

/// A log with this share of its rows astray does not fit, unless it tunnelled out.
pub const MOST_ROWS: f64 = 0.9;

/// With this share it does not fit even so.
pub const ALL_ROWS: f64 = 0.99;

/// A body that moves in fewer rows can be made to fit by chance, so only one change is suggested for it.
pub const FEWEST_MOVES: usize = 10;

/// Merit that each changed setting costs, so that of descriptions that fit alike the nearest wins.
pub const COST_OF_A_CHANGE: f64 = 0.05;

/// Tiles. A log shrunk to less than this fits on any ledge.
pub const CRAMPED: f64 = 2.0;

/// Merit that being cramped costs.
pub const COST_OF_CRAMPING: f64 = 0.5;
