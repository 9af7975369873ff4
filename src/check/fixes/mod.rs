//! Fixes that are proved: each candidate is made, and the finding's stretch is probed again.

mod advice;
mod change;
mod trial;

pub use change::Change;
pub(super) use trial::Trials;

use glam::DVec2;

use super::{EngineError, Finding, Report};
use crate::collision::{Geometry, Material};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{BodyShape, CellRect};
use crate::progress::Progress;
use crate::referee::{Cause, Kind};
use crate::solver::Solver;

/// More substeps than this cost a game more than a swept solver would.
const MOST_SUBSTEPS: u32 = 64;

/// Cells by which a wall is thickened before giving up.
const MOST_THICKENING: i32 = 4;

/// A change that was tried.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub change: Change,
    /// Such as "Use outline geometry".
    pub title: String,
    /// What to change in the user's own engine.
    pub advice: String,
    /// Why it is no fix, or `None` if it cures the finding.
    pub failure: Option<String>,
}

impl Report {
    /// The changes that people try for this kind of finding, cures first. None for somebody else's engine.
    pub fn fixes(&self, finding: &Finding) -> Vec<Fix> {
        if self.is_foreign() || finding.face.a == finding.face.b {
            return Vec::new();
        }
        let known = self.findings_on(finding.face).map(|known| known.kind).collect();
        let mut fixes = Bench { report: self, finding, known }.try_all();
        fixes.sort_by_key(|fix| fix.failure.is_some());
        fixes
    }

    /// The whole level checked again with a change made, to say "41 findings to 3".
    pub fn after(&self, change: &Change, progress: &Progress) -> Result<Self, EngineError> {
        Self::new(change.made_to(self.subject()), progress)
    }
}

struct Bench<'a> {
    report: &'a Report,
    finding: &'a Finding,
    /// The kinds that its stretch has already, which a fix need not answer for.
    known: Vec<Kind>,
}

impl Bench<'_> {
    fn try_all(&self) -> Vec<Fix> {
        let physics = &self.report.subject().physics;
        let (solver, options) = (physics.solver, physics.options);
        let (rigid, arcade) = (matches!(solver, Solver::Box2d | Solver::Rapier), solver == Solver::Arcade);
        let hand_written = !solver.is_embedded() && !arcade;
        let mut fixes = Vec::new();
        let mut offer = |wanted: bool, change: Change| fixes.extend(wanted.then(|| self.attempt(change)));
        let mut searched = Vec::new();
        match self.finding.kind {
            Kind::Lip | Kind::Crack => {
                searched.push(self.first_cure([1.0, 2.0, 4.0].map(Change::Snap)));
                offer(solver != Solver::Swept, Change::Solver(Solver::Swept));
            }
            Kind::TightGap => {
                let skin = physics.stage(&self.report.subject().terrain).tolerance().skin;
                let cut = self.finding.face.normal.abs() * (2.0 * skin * 4.0).ceil() / 4.0;
                offer(
                    true,
                    Change::Body(
                        physics.body
                            - if physics.shape == BodyShape::Circle { DVec2::splat(cut.max_element()) } else { cut },
                    ),
                );
            }
            Kind::Tunnel | Kind::Embedded => {
                offer(rigid && !options.ccd, Change::Ccd);
                offer(arcade, Change::OverlapBias(self.stride().max(4.0 * options.overlap_bias).ceil()));
                offer(hand_written && solver != Solver::Swept, Change::Solver(Solver::Swept));
                offer(self.finding.cause == Some(Cause::HiddenFace), Change::Geometry(Geometry::Merged));
                searched.push(self.fewest_substeps());
                let biases = [1.0, 1.5, 2.0]
                    .map(|times| (self.stride() * times).ceil())
                    .into_iter()
                    .filter(|&bias| bias > options.tile_bias);
                searched.push(self.first_cure(
                    biases.filter(|_| arcade && physics.geometry == Geometry::Outline).map(Change::TileBias),
                ));
                searched.push(self.safe_speed());
                searched.push(self.first_cure((1..=MOST_THICKENING).filter_map(|cells| self.thickened(cells))));
            }
            Kind::Snag | Kind::StickyWall | Kind::Hop => {
                offer(physics.geometry == Geometry::Tiles, Change::Geometry(Geometry::Merged));
                offer(physics.geometry != Geometry::Outline, Change::Geometry(Geometry::Outline));
                offer(rigid && options.friction > 0.0, Change::NoFriction);
                offer(
                    rigid && physics.shape == BodyShape::Box && physics.bevel == 0.0,
                    Change::Bevel((physics.body.min_element() / 8.0).ceil()),
                );
                offer(arcade && physics.geometry != Geometry::Outline, Change::ForceX(!options.force_x));
                offer(hand_written && solver != Solver::AxisSplit, Change::Solver(Solver::AxisSplit));
                offer(solver != Solver::Swept, Change::Solver(Solver::Swept));
            }
        }
        fixes.extend(searched.into_iter().flatten());
        fixes
    }

    /// Pixels that the fastest body of the finding's sort moves in a substep.
    fn stride(&self) -> f64 {
        let physics = &self.report.subject().physics;
        let speed = self.finding.probe().map_or(0.0, |(_, probe)| probe.approach.velocity.abs().max_element());
        speed.max(if self.finding.is_bullet() { physics.bullet_speed } else { 0.0 })
            / physics.hz
            / f64::from(physics.substeps)
    }

    /// The first of ever stronger changes that cures, or else the failure of the strongest.
    fn first_cure(&self, changes: impl IntoIterator<Item = Change>) -> Option<Fix> {
        let mut last = None;
        for change in changes {
            if last.insert(self.attempt(change)).failure.is_none() {
                break;
            }
        }
        last
    }

    /// Doubles until it cures, since each substep makes a trial dearer, and then halves the range that is left.
    fn fewest_substeps(&self) -> Option<Fix> {
        let now = self.report.subject().physics.substeps;
        let doublings =
            std::iter::successors(Some(2 * now), |count| Some(2 * count)).take_while(|&count| count <= MOST_SUBSTEPS);
        let enough = self.first_cure(doublings.map(Change::Substeps))?;
        match enough.change {
            Change::Substeps(count) if enough.failure.is_none() => {
                self.mildest_cure(count, count / 2, Change::Substeps).or(Some(enough))
            }
            _ => Some(enough),
        }
    }

    /// The cure nearest to the setting that `fails`, among those strictly between it and the one that `cures`.
    fn mildest_cure(&self, mut cures: u32, mut fails: u32, change: impl Fn(u32) -> Change) -> Option<Fix> {
        let mut best = None;
        while cures.abs_diff(fails) > 1 {
            let middle = cures.midpoint(fails);
            let fix = self.attempt(change(middle));
            if fix.failure.is_none() { (cures, best) = (middle, Some(fix)) } else { fails = middle }
        }
        best
    }

    /// The highest round speed that cures, working down from where the tunnel begins.
    fn safe_speed(&self) -> Option<Fix> {
        let (physics, (site, probe)) = (&self.report.subject().physics, self.finding.probe()?);
        let (limit, axis): (fn(f64) -> Change, _) = match () {
            () if probe.approach.bullet => (Change::BulletSpeed, None),
            () if physics.is_top_down() || site.normal.y == 0.0 => (Change::RunSpeed, Some(0)),
            () if site.normal.y * physics.gravity < 0.0 => (Change::MaxFall, Some(1)),
            () => (Change::JumpSpeed, Some(1)),
        };
        let velocity = probe.approach.velocity;
        let speed = axis.filter(|_| !physics.is_top_down()).map_or(velocity.length(), |axis| velocity[axis].abs());
        // In tens of pixels a second, and no lower than a twentieth: a crawl cures anything, and helps nobody.
        self.mildest_cure((speed / 200.0) as u32, (speed / 10.0).ceil() as u32, |tens| limit(f64::from(tens) * 10.0))
    }

    /// The cells behind an upright face, to `cells` more than the solid has at its thinnest.
    fn thickened(&self, cells: i32) -> Option<Change> {
        let (terrain, face) = (&self.report.subject().terrain, self.finding.face);
        if face.one_way || face.normal.x * face.normal.y != 0.0 {
            return None;
        }
        let behind = |depth: i32| {
            let area = face.bounds().union(&face.bounds().moved(-face.normal * terrain.tile() * f64::from(depth)));
            CellRect::covering(area.grown(-NOTICEABLE), terrain.tile())
        };
        let is_solid = |depth: &i32| behind(*depth).cells().all(|cell| terrain.is(cell, Material::Solid));
        let thickness = (1..=MOST_THICKENING).take_while(is_solid).last().unwrap_or(0);
        Some(Change::Thicken { cells: behind(thickness + cells).intersection(&terrain.cells()), by: cells })
    }
}
