//! Whether a log belongs on a level as its coordinates were described, and if not, which description would fit.

use super::log::{Anchor, Coordinates, Placement, Row};
use super::{Verdict, motion};
use crate::collision::Terrain;
use crate::geometry::{Hull, Rect};
use crate::referee::Kind;
use crate::sim::Physics;

/// Rows looked at for each description.
const SAMPLE: usize = 400;

/// Pixels either side of a surface within which a body is against it. It covers engines' margins and rounding.
const AGAINST: f64 = 0.6;

/// Pixels per unit that games use, besides the tile size.
const USUAL_SCALES: [f64; 15] =
    [1.0, 0.5, 2.0, 0.25, 4.0, 1.0 / 3.0, 3.0, 8.0, 16.0, 20.0, 30.0, 32.0, 50.0, 64.0, 100.0];

/// Shares of the rows.
#[derive(Clone, Copy, Debug)]
struct Score {
    against: f64,
    /// Inside a solid or outside the level.
    astray: f64,
    /// At the height of the row before, with nothing near.
    hovering: f64,
    starts_astray: bool,
}

impl Score {
    fn merit(&self) -> f64 {
        self.against - self.astray
    }
}

pub(super) struct Fit<'a> {
    terrain: &'a Terrain,
    physics: &'a Physics,
    hull: Hull,
    sample: Vec<Row>,
}

impl<'a> Fit<'a> {
    pub fn new(terrain: &'a Terrain, physics: &'a Physics, rows: &[Row]) -> Self {
        let sample = rows.iter().step_by(rows.len().div_ceil(SAMPLE)).copied().collect();
        Self { terrain, physics, hull: physics.form().hull(), sample }
    }

    /// With y up, zero is at whichever end of the level puts more of the log inside it.
    pub fn placement(&self, coordinates: Coordinates) -> Placement {
        let (level, size) = (self.terrain.cells().pixels(self.terrain.tile()), self.hull.size());
        let inside = |placement: Placement| {
            let heights = self.sample.iter().map(|row| placement.position(row.position, size).y + size.y / 2.0);
            heights.filter(|y| (level.y..=level.max().y).contains(y)).count()
        };
        let [top, bottom] = [0.0, level.max().y].map(|zero_y| Placement { coordinates, zero_y });
        if coordinates.y_up && inside(bottom) > inside(top) { bottom } else { top }
    }

    fn score(&self, placement: Placement) -> Score {
        let mut score = Score { against: 0.0, astray: 0.0, hovering: 0.0, starts_astray: false };
        let share = 1.0 / self.sample.len() as f64;
        for (index, row) in self.sample.iter().enumerate() {
            let position = placement.position(row.position, self.hull.size());
            let gap = motion::clearance(self.terrain, &self.hull, position);
            if gap < -AGAINST || !self.terrain.bounds().grown(AGAINST).touches(&self.hull.bounds(position)) {
                score.astray += share;
                score.starts_astray |= index == 0;
            } else if gap < AGAINST {
                score.against += share;
            } else if index > 0 && (row.position.y - self.sample[index - 1].position.y).abs() < 1e-3 {
                score.hovering += share;
            }
        }
        score
    }

    /// How far the log ranges at a scale. One shrunk to a speck fits on any ledge.
    fn tiles_crossed(&self, scale: f64) -> f64 {
        (Rect::around(self.sample.iter().map(|row| row.position)).size() * scale / self.terrain.tile()).max_element()
    }

    /// The other description that fits best. Of those that fit alike, the one that changes least.
    fn best_other(&self, given: Coordinates) -> Option<(Coordinates, Score)> {
        let mut best: Option<(Coordinates, Score, f64)> = None;
        // A body that hardly moves can be made to fit by chance.
        let moves = self.sample.windows(2).filter(|pair| pair[0].position != pair[1].position).count();
        let most_changes = if moves < 10 { 1 } else { 3 };
        for scale in [given.scale, self.terrain.tile().x].into_iter().chain(USUAL_SCALES) {
            for (y_up, &anchor) in [false, true].into_iter().flat_map(|up| Anchor::ALL.iter().map(move |a| (up, a))) {
                let other = Coordinates { anchor, y_up, scale };
                let score = self.score(self.placement(other));
                let changes = flags(given, other).len();
                let cramped = self.tiles_crossed(scale) < 2.0;
                let rank = score.merit() - 0.05 * changes as f64 - if cramped { 0.5 } else { 0.0 };
                if (1..=most_changes).contains(&changes)
                    && score.against >= 0.1
                    && score.astray <= 0.1
                    && best.is_none_or(|best| rank > best.2)
                {
                    best = Some((other, score, rank));
                }
            }
        }
        best.map(|(other, score, _)| (other, score))
    }

    /// A body that starts well and then tunnels out of the level is astray too, but that is the game's doing.
    pub fn check(&self, placement: Placement, verdicts: &[Verdict]) -> Result<(), String> {
        let score = self.score(placement);
        let tunnels = verdicts.iter().any(|verdict| verdict.fault.kind == Kind::Tunnel);
        let hovers = self.physics.gravity != 0.0 && !tunnels && score.hovering > score.against.max(0.1);
        let problem = if score.astray > 0.1 && (score.starts_astray || score.against < 0.1) {
            format!("{:.0}% of its rows are inside solids or outside the level", 100.0 * score.astray)
        } else if hovers {
            "the body stands in mid-air".into()
        } else {
            return Ok(());
        };
        let size = self.hull.size();
        match self.best_other(placement.coordinates).filter(|(_, other)| other.merit() > score.merit() + 0.1) {
            Some((other, _)) if score.starts_astray || !tunnels || other.scale >= placement.coordinates.scale => {
                let flags = flags(placement.coordinates, other).join(" and ");
                Err(format!("it does not fit the level: {problem}; it fits {flags}"))
            }
            _ if score.astray > 0.9 && !tunnels || score.astray > 0.99 => Err(format!(
                "it does not fit the level: {problem}; check --body (now {}x{}), --anchor, --scale and --y-up, and that \
                 this is the level it was recorded on",
                size.x, size.y
            )),
            _ => Ok(()),
        }
    }
}

/// What to change on the command line to get from one description to the other.
fn flags(from: Coordinates, to: Coordinates) -> Vec<String> {
    let changes = [
        (from.anchor != to.anchor, format!("with --anchor {}", to.anchor)),
        (from.y_up != to.y_up, format!("{} --y-up", if to.y_up { "with" } else { "without" })),
        (from.scale != to.scale, format!("with --scale {}", (to.scale * 1e6).round() / 1e6)),
    ];
    changes.into_iter().filter(|(changed, _)| *changed).map(|(_, flag)| flag).collect()
}
