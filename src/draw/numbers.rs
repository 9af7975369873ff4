//! The comparisons that a solver made in one step, with their numbers.

use glam::DVec2;

use super::Moment;
use super::moment::Test;
use crate::collision::Geometry;
use crate::geometry::{Hull, Rect, polygon};
use crate::referee::px;
use crate::solver::Resolution;

impl Moment {
    /// Each row is a question and its working.
    pub fn numbers(&self) -> Vec<[String; 2]> {
        let pair = |motion: DVec2| format!("{:.3}, {:.3} px", motion.x + 0.0, motion.y + 0.0);
        let mut motion = vec![["meant to move".into(), pair(self.intended())], ["moved".into(), pair(self.actual())]];
        motion.extend(self.platform().map(|platform| ["platform moved".into(), pair(platform.shift())]));
        let Some(test) = self.test().filter(|test| !test.against.is_line()) else { return motion };
        let mut rows = match (&self.hull, test.round) {
            (Hull::Circle { .. }, _) | (_, true) => round_test(&test, &self.hull),
            _ => box_test(test.body, test.against.bounds),
        };
        if test.against.polygon.is_some() {
            rows.extend(self.culprit().map(|contact| {
                [
                    "least overlap".into(),
                    format!("{} along {}", px(contact.depth), pair(contact.normal).trim_end_matches(" px")),
                ]
            }));
        } else if let Some(overlap) = test.overlap().filter(|_| rows.len() > 1) {
            rows.push(less("depth x < depth y", overlap.w, overlap.h));
            let took_deeper = self.culprit().is_some_and(|contact| contact.depth > 1.001 * overlap.w.min(overlap.h));
            if took_deeper
                && self.physics.solver.resolution == Resolution::LeastOverlap
                && self.physics.geometry == Geometry::Outline
            {
                rows.push(["shallower face".into(), "buried, so skipped".into()]);
            }
        }
        rows
    }
}

fn less(question: &str, a: f64, b: f64) -> [String; 2] {
    // Enough decimals to show why the answer is what it is.
    let decimals = (2..=6).find(|&places| a == b || format!("{a:.places$}") != format!("{b:.places$}")).unwrap_or(6);
    [question.into(), format!("{a:.decimals$} < {b:.decimals$}  {}", if a < b { "yes" } else { "no" })]
}

fn box_test(body: Rect, other: Rect) -> Vec<[String; 2]> {
    vec![
        less("left < its right", body.x, other.max().x),
        less("its left < right", other.x, body.max().x),
        less("top < its bottom", body.y, other.max().y),
        less("its top < bottom", other.y, body.max().y),
    ]
}

fn round_test(test: &Test, hull: &Hull) -> Vec<[String; 2]> {
    let body_is_round = matches!(hull, Hull::Circle { .. });
    let body = test.body;
    let other = test.against.bounds;
    let (centre, nearest, radius) = match (body_is_round, test.round, &test.against.polygon) {
        (true, true, _) => (body.centre(), other.centre(), (body.w + other.w) / 2.0),
        (true, false, None) => (body.centre(), other.nearest_to(body.centre()), body.w / 2.0),
        (true, false, Some(points)) => {
            let nearest = polygon::edges(points).map(|(a, b)| polygon::nearest_on_segment(a, b, body.centre()));
            let closer = |a: &DVec2, b: &DVec2| a.distance(body.centre()).total_cmp(&b.distance(body.centre()));
            (body.centre(), nearest.min_by(closer).unwrap_or(other.centre()), body.w / 2.0)
        }
        (false, ..) => (other.centre(), body.nearest_to(other.centre()), other.w / 2.0),
    };
    vec![less("distance² < radius²", centre.distance_squared(nearest), radius * radius)]
}
