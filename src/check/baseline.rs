//! The findings that a team has chosen to live with.

use std::collections::HashMap;

use glam::{DVec2, I64Vec2, IVec2};

use super::{Finding, Report, Severity};
use crate::collision::Terrain;
use crate::geometry::Rect;
use crate::level::Accepted;

/// Areas are strips along a surface, so they are indexed in bands this many pixels thick.
const BAND: f64 = 64.0;
/// An area across more bands than this is looked at for every finding.
const MOST_BANDS: i64 = 64;
/// Accepted findings that are asked where a resized level's contents have gone.
const MOST_ASKED: usize = 64;

impl Accepted {
    /// `terrain` is that of the level that it was found in.
    pub fn new(finding: &Finding, terrain: &Terrain, reason: impl Into<String>) -> Self {
        Self {
            kind: finding.kind.to_string(),
            cause: finding.cause.map(|cause| cause.to_string()),
            minor: finding.severity() == Severity::Minor,
            with_flags: false,
            on_platform: finding.is_on_platform(),
            area: place(finding),
            level_size: Some(terrain.cells().size()),
            reason: reason.into(),
            in_project: false,
        }
    }

    fn is_like(&self, finding: &Finding) -> bool {
        self.kind == finding.kind.name()
            && self.on_platform == finding.is_on_platform()
            && self.cause.as_ref().is_none_or(|cause| finding.cause.is_some_and(|own| own.name() == cause))
            && (!self.minor || finding.severity() == Severity::Minor)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Band {
    Row(i64),
    Column(i64),
    Everywhere,
}

/// Accepted findings, each where it lies in the level as it now is.
pub struct Baseline {
    accepted: Vec<(Accepted, Rect)>,
    bands: HashMap<Band, Vec<usize>>,
}

fn band_at(point: DVec2) -> I64Vec2 {
    (point / BAND).floor().as_i64vec2()
}

impl Baseline {
    pub fn new(accepted: &[Accepted], report: &Report) -> Self {
        let mut shifts = HashMap::new();
        let mut baseline = Self { accepted: Vec::new(), bands: HashMap::new() };
        for (index, one) in accepted.iter().enumerate() {
            let shift =
                *shifts.entry(one.level_size).or_insert_with(|| shift(&accepted[index..], one.level_size, report));
            let area = one.area.moved(shift).grown(Accepted::SLACK);
            let [first, last] = [area.min(), area.max()].map(band_at);
            let bands: Vec<_> = match last - first {
                spread if spread.min_element() > MOST_BANDS => vec![Band::Everywhere],
                spread if spread.y <= spread.x => (first.y..=last.y).map(Band::Row).collect(),
                _ => (first.x..=last.x).map(Band::Column).collect(),
            };
            bands.into_iter().for_each(|band| baseline.bands.entry(band).or_default().push(index));
            baseline.accepted.push((one.clone(), area));
        }
        baseline
    }

    /// The first that it is accepted by. A finding stays accepted while its stretch shrinks; one that has grown is worth
    /// another look. What the engine does anywhere is told at whichever place shows it best, and so may move.
    pub fn covering(&self, finding: &Finding) -> Option<&Accepted> {
        if finding.is_habit() {
            let is_same =
                |one: &Accepted, area: &Rect| one.is_like(finding) && (one.cause.is_some() || holds(area, finding));
            return self.accepted.iter().find(|(one, area)| is_same(one, area)).map(|(one, _)| one);
        }
        let band = band_at(place(finding).min());
        let near = [Band::Row(band.y), Band::Column(band.x), Band::Everywhere].map(|band| self.bands.get(&band));
        let covers =
            |&&index: &&usize| holds(&self.accepted[index].1, finding) && self.accepted[index].0.is_like(finding);
        near.into_iter().flatten().flatten().filter(covers).min().map(|&index| &self.accepted[index].0)
    }

    pub fn covers(&self, finding: &Finding) -> bool {
        self.covering(finding).is_some()
    }
}

fn place(finding: &Finding) -> Rect {
    finding.ride.as_ref().map_or(finding.area, |ride| ride.platform.travel())
}

/// A platform's path must fill the area, since other platforms may move within it.
fn holds(area: &Rect, finding: &Finding) -> bool {
    let place = place(finding);
    let fits = !finding.is_on_platform() || area.size().abs_diff_eq(place.size(), 4.0 * Accepted::SLACK);
    fits && area.contains(place.min()) && area.contains(place.max())
}

/// How far the contents of a level that had `size` cells have moved. Rows added on top, or columns on the left, move
/// everything, by no more than the level has grown. Of those moves it takes the one that most findings agree on.
fn shift(accepted: &[Accepted], size: Option<IVec2>, report: &Report) -> DVec2 {
    let terrain = &report.subject().terrain;
    let growth = size.map_or(IVec2::ZERO, |size| terrain.cells().size() - size);
    let mut votes = HashMap::<IVec2, usize>::new();
    for one in
        accepted.iter().filter(|one| one.level_size == size).take(if growth == IVec2::ZERO { 0 } else { MOST_ASKED })
    {
        let alike = report
            .findings()
            .filter(|it| one.is_like(it) && place(it).size().abs_diff_eq(one.area.size(), Accepted::SLACK));
        for moved in alike.map(|finding| (place(finding).min() - one.area.min()) / terrain.tile()) {
            let cells = moved.round().as_ivec2();
            let is_possible = cells.clamp(growth.min(IVec2::ZERO), growth.max(IVec2::ZERO)) == cells;
            if is_possible && moved.abs_diff_eq(moved.round(), 1e-3) {
                *votes.entry(cells).or_default() += 1;
            }
        }
    }
    let best = votes.into_iter().max_by_key(|&(cells, votes)| (votes, std::cmp::Reverse(cells.abs().to_array())));
    best.map_or(DVec2::ZERO, |(cells, _)| cells.as_dvec2() * terrain.tile())
}
