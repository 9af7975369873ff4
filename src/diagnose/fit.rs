//! Whether a log belongs on a level as its coordinates were described, and if not, which description would fit.

use glam::DVec2;

use super::log::{Anchor, Coordinates, Placement, Row};
use super::motion::clearance;
use super::origin::{Ground, Place, Shift};
use super::tolerance::*;
use super::{DiagnoseError, Misfit, Note, Setting, Verdict, flight};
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
    /// Resting, with no floor under it.
    unsupported: f64,
    starts_astray: bool,
}

impl Score {
    fn merit(&self) -> f64 {
        self.against - self.astray
    }
}

pub(super) struct Fit<'a> {
    ground: Ground<'a>,
    physics: &'a Physics,
    rows: &'a [Row],
    /// For each row, whether the body keeps its height there.
    rests: Vec<bool>,
    /// Rows spread through the log.
    sample: Vec<usize>,
}

impl<'a> Fit<'a> {
    pub fn new(terrain: &'a Terrain, physics: &'a Physics, rows: &'a [Row]) -> Self {
        let sample = (0..rows.len()).step_by(rows.len().div_ceil(SAMPLE)).collect();
        let ground = Ground { terrain, hull: physics.spec().hull(), down: DVec2::Y * physics.gravity.signum() };
        Self { ground, physics, rows, rests: rests(rows, physics), sample }
    }

    /// With y up and no origin, zero is at whichever end of the level puts more of the log inside it.
    pub fn placement(&self, coordinates: Coordinates) -> Placement {
        let Ground { terrain, hull, .. } = &self.ground;
        let level = terrain.cells().pixels(terrain.tile());
        let inside = |placement: Placement| {
            let heights = self.places(placement).map(|place| place.position.y + hull.size().y / 2.0);
            heights.filter(|y| (level.y..=level.max().y).contains(y)).count()
        };
        let [top, bottom] = [0.0, level.max().y].map(|zero_y| Placement { coordinates, zero_y });
        if coordinates.y_up && coordinates.origin.is_none() && inside(bottom) > inside(top) { bottom } else { top }
    }

    fn place(&self, placement: Placement, row: usize) -> Place {
        Place { position: placement.position(self.rows[row].position, self.ground.hull.size()), rests: self.rests[row] }
    }

    fn places(&self, placement: Placement) -> impl Iterator<Item = Place> {
        self.sample.iter().map(move |&row| self.place(placement, row))
    }

    fn clearance(&self, place: Place) -> f64 {
        clearance(self.ground.terrain, &self.ground.hull, place.position)
    }

    fn score(&self, placement: Placement) -> Score {
        let mut score = Score { against: 0.0, astray: 0.0, hovering: 0.0, unsupported: 0.0, starts_astray: false };
        let share = 1.0 / self.sample.len() as f64;
        let height = |index: usize| self.rows[self.sample[index]].position.y;
        for (index, place) in self.places(placement).enumerate() {
            if self.ground.is_astray(place.position) {
                score.astray += share;
                score.starts_astray |= index == 0;
                continue;
            }
            if self.clearance(place) < AGAINST {
                score.against += share;
            } else if index > 0 && (height(index) - height(index - 1)).abs() < LEVEL {
                score.hovering += share;
            }
            if place.rests && !self.ground.holds(place.position) {
                score.unsupported += share;
            }
        }
        score
    }

    /// The first row at which the body stands flush on a floor, which wrong coordinates would hardly let it do.
    fn first_standing(&self, placement: Placement) -> Option<usize> {
        let stands = |&row: &usize| {
            (self.rows[row].position.y - self.rows[row - 1].position.y).abs() < LEVEL
                && [row - 1, row].into_iter().all(|row| self.ground.holds(self.place(placement, row).position))
        };
        (1..self.rows.len()).find(stands)
    }

    /// How far the log ranges at a scale.
    fn tiles_crossed(&self, scale: f64) -> f64 {
        let range = Rect::around(self.sample.iter().map(|&row| self.rows[row].position));
        (range.size() * scale / self.ground.terrain.tile()).max_element()
    }

    /// The gravity that the log shows under a description, as a multiple of the one given.
    fn gravity(&self, flight: Option<f64>, coordinates: Coordinates) -> Option<f64> {
        let shown = Placement { coordinates, zero_y: 0.0 }.vector(DVec2::Y * flight?).y * self.physics.hz.powi(2);
        (!self.physics.is_top_down()).then(|| shown / self.physics.gravity)
    }

    /// The other description that fits best. Of those that fit alike, the one that changes least.
    fn best_other(&self, given: Coordinates, flight: Option<f64>) -> Option<(Coordinates, Score)> {
        let mut best: Option<(Coordinates, Score, f64)> = None;
        let moves = self.sample.windows(2).filter(|pair| self.rows[pair[0]].position != self.rows[pair[1]].position);
        let most_changes = if moves.count() < FEWEST_MOVES { 1 } else { usize::MAX };
        let is_scale_right = self.gravity(flight, given).is_some_and(|it| SAME_GRAVITY.contains(&it.abs()));
        let scales = [given.scale, self.ground.terrain.tile().x].into_iter().chain(USUAL_SCALES);
        for scale in scales.filter(|&scale| !is_scale_right || scale == given.scale) {
            let cramping = if self.tiles_crossed(scale) < CRAMPED { COST_OF_CRAMPING } else { 0.0 };
            for (y_up, &anchor) in [false, true].into_iter().flat_map(|up| Anchor::ALL.iter().map(move |a| (up, a))) {
                let other = Coordinates { anchor, y_up, scale, ..given };
                let score = self.score(self.placement(other));
                let changes = Setting::between(given, other).len();
                let rank = score.merit() - COST_OF_A_CHANGE * changes as f64 - cramping;
                let fits = score.against >= MANY_ROWS
                    && score.astray.max(score.unsupported) <= MANY_ROWS
                    && self.gravity(flight, other).is_none_or(|it| BELIEVABLE_GRAVITY.contains(&it));
                if fits && (1..=most_changes).contains(&changes) && best.is_none_or(|best| rank > best.2) {
                    best = Some((other, score, rank));
                }
            }
        }
        best.map(|(other, score, _)| (other, score))
    }

    /// The changes with which the log fits a map that is elsewhere in the game.
    fn moved_map(&self, given: Coordinates, flight: Option<f64>) -> Option<Vec<Setting>> {
        let gravity = self.gravity(flight, given);
        let is_upside_down = gravity.is_some_and(|it| it < 0.0);
        let other = Coordinates { y_up: given.y_up != is_upside_down, origin: Some(DVec2::ZERO), ..given };
        let is_cramped = self.tiles_crossed(given.scale) < CRAMPED;
        gravity.map_or(!is_cramped, |it| BELIEVABLE_GRAVITY.contains(&it.abs())).then_some(())?;
        let placement = self.placement(other);
        let origin = match self.ground.shift_that_fits(&self.places(placement).collect::<Vec<_>>())? {
            Shift::Only(shift) => Some(-shift / placement.vector(DVec2::ONE)),
            Shift::Several => None,
        };
        Some([Setting::between(given, other), vec![Setting::Origin(origin)]].concat())
    }

    /// The pixels by which the body is sunk wherever it is astray, if that is one small depth throughout.
    fn steady_depth(&self, placement: Placement) -> Option<f64> {
        let astray = self.places(placement).filter(|place| place.rests && self.ground.is_astray(place.position));
        let depths: Vec<_> = astray.map(|place| -self.clearance(place)).collect();
        let shallow = AGAINST..self.ground.hull.size().min_element() * DEEPEST_SINKING;
        let first = *depths.first().filter(|depth| shallow.contains(depth))?;
        depths.iter().all(|depth| (depth - first).abs() < AGAINST).then_some(first)
    }

    /// A body that starts well and then sinks or tunnels out of the level is astray too, but that is the game's doing.
    pub fn check(&self, placement: Placement, verdicts: &[Verdict]) -> Result<Option<Note>, DiagnoseError> {
        let score = self.score(placement);
        let has = |class: Class| verdicts.iter().any(|verdict| verdict.fault.class() == class);
        let tunnels = has(Class::Through);
        let given = placement.coordinates;
        // A map that is out by whole tiles still has floors in the right places.
        let doubt = || {
            let is_odd = (tunnels || has(Class::Inside)) && (score.starts_astray || score.unsupported > FEW_ROWS);
            is_odd.then(|| self.moved_map(given, flight::acceleration(self.rows))).flatten().map(|_| Note::MayBeMoved)
        };
        let misfit = if score.astray > MANY_ROWS && (score.starts_astray || score.against < MANY_ROWS) {
            Misfit::Astray { share: score.astray }
        } else if !self.physics.is_top_down() && !tunnels && score.hovering > score.against.max(MANY_ROWS) {
            Misfit::Hovers
        } else {
            return Ok(doubt());
        };
        let standing = self.first_standing(placement).filter(|_| score.unsupported <= MANY_ROWS);
        let is_sound = |row: usize| !self.ground.is_astray(self.place(placement, row).position);
        if misfit != Misfit::Hovers && standing.is_some_and(|first| (0..first).all(is_sound)) {
            return Ok(doubt());
        }

        let flight = flight::acceleration(self.rows);
        let may_shrink = score.starts_astray || !tunnels;
        let other = self.best_other(given, flight).filter(|(other, its)| {
            its.merit() > score.merit() + MANY_ROWS && (may_shrink || other.scale >= given.scale)
        });
        if let Some((other, _)) = other {
            // Some scale or other puts almost any log on some floor, so only the flights can vouch for one.
            let gravity = self.gravity(flight, other);
            let is_borne_out = (other.y_up == given.y_up || gravity.is_some())
                && (other.scale == given.scale || gravity.is_some_and(|it| SAME_GRAVITY.contains(&it)));
            let or_moved = !is_borne_out && given.origin.is_none();
            return Err(DiagnoseError::FitsOtherwise { misfit, changes: Setting::between(given, other), or_moved });
        }
        if standing.is_some() {
            return Ok(doubt());
        }
        let body = self.ground.hull.size();
        let is_lost = score.astray > if tunnels { ALL_ROWS } else { MOST_ROWS };
        if let Some(depth) = self.steady_depth(placement).filter(|_| score.unsupported <= FEW_ROWS) {
            return if is_lost { Err(DiagnoseError::AlwaysSunk { depth, body }) } else { Ok(Some(Note::NeverFlush)) };
        }
        // Some engines hold a round body by its bounding box, which then hovers beside every corner.
        let may_hover = misfit == Misfit::Hovers && !matches!(self.ground.hull, Hull::Box { .. });
        match self.moved_map(given, flight).filter(|_| !may_hover) {
            Some(changes) => Err(DiagnoseError::FitsOtherwise { misfit, changes, or_moved: false }),
            None if is_lost => Err(DiagnoseError::DoesNotFit { misfit, body }),
            None => Ok(None),
        }
    }
}

/// For each row, whether it is in a stretch at one height that is not just the top of a jump.
fn rests(rows: &[Row], physics: &Physics) -> Vec<bool> {
    let mut rests = Vec::with_capacity(rows.len());
    for level in rows.chunk_by(|a, b| (a.position.y - b.position.y).abs() < LEVEL) {
        let side = |row: Option<usize>| Some(rows.get(row?)?.position.y > level[0].position.y);
        let before = side(rests.len().checked_sub(1));
        let turns = before.is_some() && before == side(Some(rests.len() + level.len()));
        let least =
            if turns { FEWEST_RESTING_ROWS.max((LONGEST_APEX * physics.hz) as usize) } else { FEWEST_RESTING_ROWS };
        rests.extend(std::iter::repeat_n(level.len() >= least && !physics.is_top_down(), level.len()));
    }
    rests
}
