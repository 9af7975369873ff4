//! The gravity that a log shows, which says which way is down and how large a unit is wherever the map may be.

use super::Row;
use super::motion::{last_digit, median};
use super::tolerance::*;

/// How y speeds up in flight, in the log's units a row squared. `None` if the body is too seldom in the air.
pub(super) fn acceleration(rows: &[Row]) -> Option<f64> {
    let least = FLIGHT_DIGITS * last_digit(rows);
    FLIGHT_SPANS.into_iter().find_map(|span| {
        let bend = |run: &[Row]| {
            let y = |index: usize| run[index * span].position.y;
            let bend = y(0) - 2.0 * y(1) + y(2);
            (y(0) != y(1) && y(1) != y(2) && bend.abs() > STRAIGHT).then_some(bend)
        };
        let bends: Vec<_> = rows.windows(2 * span + 1).filter_map(bend).collect();
        let usual = median(bends.clone()).filter(|usual| usual.abs() >= least)?;
        let alike = bends.iter().filter(|&bend| SAME_FLIGHT.contains(&(bend / usual))).count();
        let is_steady = alike >= FEWEST_FLIGHT_ROWS && alike as f64 >= MOSTLY * bends.len() as f64;
        is_steady.then_some(usual / (span * span) as f64)
    })
}
