//! Whether a log belongs on a level as its coordinates were described, and if not, which description would fit.

use super::log::{Anchor, Coordinates, Placement, Row};
use super::tolerance::*;
use super::{DiagnoseError, Misfit, Setting, Verdict, motion};
use crate::collision::Terrain;
use crate::geometry::{Hull, Rect};
use crate::referee::Class;
use crate::sim::Physics;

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
        Self { terrain, physics, hull: physics.spec().hull(), sample }
    }

    /// With y up, zero is at whichever end of the level puts more of the log inside it.
    pub fn placement(&self, coordinates: Coordinates) -> Placement {
        let level = self.terrain.cells().pixels(self.terrain.tile());
        let size = self.hull.size();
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
            } else if index > 0 && (row.position.y - self.sample[index - 1].position.y).abs() < LEVEL {
                score.hovering += share;
            }
        }
        score
    }

    /// How far the log ranges at a scale.
    fn tiles_crossed(&self, scale: f64) -> f64 {
        (Rect::around(self.sample.iter().map(|row| row.position)).size() * scale / self.terrain.tile()).max_element()
    }

    /// The other description that fits best. Of those that fit alike, the one that changes least.
    fn best_other(&self, given: Coordinates) -> Option<(Coordinates, Score)> {
        let mut best: Option<(Coordinates, Score, f64)> = None;
        let moves = self.sample.windows(2).filter(|pair| pair[0].position != pair[1].position).count();
        let most_changes = if moves < FEWEST_MOVES { 1 } else { usize::MAX };
        for scale in [given.scale, self.terrain.tile().x].into_iter().chain(USUAL_SCALES) {
            let cramping = if self.tiles_crossed(scale) < CRAMPED { COST_OF_CRAMPING } else { 0.0 };
            for (y_up, &anchor) in [false, true].into_iter().flat_map(|up| Anchor::ALL.iter().map(move |a| (up, a))) {
                let other = Coordinates { anchor, y_up, scale };
                let score = self.score(self.placement(other));
                let changes = Setting::between(given, other).len();
                let rank = score.merit() - COST_OF_A_CHANGE * changes as f64 - cramping;
                let fits = score.against >= MANY_ROWS && score.astray <= MANY_ROWS;
                if fits && (1..=most_changes).contains(&changes) && best.is_none_or(|best| rank > best.2) {
                    best = Some((other, score, rank));
                }
            }
        }
        best.map(|(other, score, _)| (other, score))
    }

    /// A body that starts well and then tunnels out of the level is astray too, but that is the game's doing.
    pub fn check(&self, placement: Placement, verdicts: &[Verdict]) -> Result<(), DiagnoseError> {
        let score = self.score(placement);
        let tunnels = verdicts.iter().any(|verdict| verdict.fault.class() == Class::Through);
        let misfit = if score.astray > MANY_ROWS && (score.starts_astray || score.against < MANY_ROWS) {
            Misfit::Astray { share: score.astray }
        } else if !self.physics.is_top_down() && !tunnels && score.hovering > score.against.max(MANY_ROWS) {
            Misfit::Hovers
        } else {
            return Ok(());
        };
        let given = placement.coordinates;
        match self.best_other(given).filter(|(_, other)| other.merit() > score.merit() + MANY_ROWS) {
            Some((other, _)) if score.starts_astray || !tunnels || other.scale >= given.scale => {
                Err(DiagnoseError::FitsOtherwise { misfit, changes: Setting::between(given, other) })
            }
            _ if score.astray > if tunnels { ALL_ROWS } else { MOST_ROWS } => {
                Err(DiagnoseError::DoesNotFit { misfit, body: self.hull.size() })
            }
            _ => Ok(()),
        }
    }
}
