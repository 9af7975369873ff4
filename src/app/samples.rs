//! The levels that come with the editor.

pub struct Sample {
    pub title: &'static str,
    pub text: &'static str,
}

/// Its place among the samples.
pub const TOUR: usize = 0;

pub const SAMPLES: &[Sample] = &[
    Sample { title: "Open the tour of faults", text: include_str!("../../maps/tour.ron") },
    Sample { title: "Open the meadow", text: include_str!("../../maps/meadow.ron") },
    Sample { title: "Open the ridge", text: include_str!("../../maps/ridge.ron") },
];
