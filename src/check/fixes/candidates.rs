//! The changes that a kind's remedies come to in the game at hand.

use glam::DVec2;

use super::trial::Bench;
use super::{Change, Fix, OptionChange};
use crate::check::{EngineError, Finding, Report};
use crate::collision::{Geometry, Material};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{BodyShape, CellRect};
use crate::progress::Progress;
use crate::referee::{Class, Remedy};
use crate::solver::{OptionValue, Resolution, Solver, Symptom, Tuning, Values};

/// More substeps than this cost a game more than a swept solver would.
const MOST_SUBSTEPS: u32 = 64;

/// Cells by which a wall is thickened before giving up.
const MOST_THICKENING: i32 = 4;

impl Report {
    /// The changes that people try for this kind of finding, cures first. None for somebody else's engine.
    pub fn fixes(&self, finding: &Finding) -> Vec<Fix> {
        if self.is_foreign() || finding.face.a == finding.face.b {
            return Vec::new();
        }
        let bench = Bench::new(self, finding);
        let remedies = (finding.kind.rule().remedies)(finding.cause);
        let mut fixes: Vec<_> = remedies.into_iter().flat_map(|remedy| tried(&bench, remedy)).collect();
        fixes.sort_by_key(|fix| fix.failure.is_some());
        fixes
    }

    /// The whole level checked again with a change made, to say "41 findings to 3".
    pub fn after(&self, change: &Change, progress: &Progress) -> Result<Self, EngineError> {
        Self::new(change.made_to(self.subject()), progress)
    }
}

fn tried(bench: &Bench, remedy: Remedy) -> Vec<Fix> {
    let physics = bench.physics();
    let tunings = || (physics.solver.advice.tunings)(symptom(bench), physics.geometry, &physics.options).into_iter();
    match remedy {
        Remedy::FewerSeams => {
            // They are declared from the most seams to the fewest.
            let fewer = Geometry::ALL.iter().skip_while(|&&geometry| geometry != physics.geometry).skip(1);
            each(bench, fewer.copied().map(Change::Geometry))
        }
        Remedy::Geometry(geometry) => vec![bench.attempt(Change::Geometry(geometry))],
        Remedy::SolverOption => each(
            bench,
            tunings().filter_map(|tuning| match tuning.values {
                Values::One(value) => Some(Change::Option(OptionChange::new(&tuning, value))),
                Values::Rising(_) => None,
            }),
        ),
        Remedy::StrongerOption => tunings().filter_map(|tuning| strong_enough(bench, &tuning)).collect(),
        Remedy::OtherSolver => each(bench, physics.solver.replacements(symptom(bench)).into_iter().map(Change::Solver)),
        Remedy::ExactSolver => each(bench, (!physics.solver.is_exact).then_some(Change::Solver(Solver::EXACT))),
        Remedy::MoreSubsteps => fewest_substeps(bench).into_iter().collect(),
        Remedy::LowerSpeed => safe_speed(bench).into_iter().collect(),
        Remedy::Bevel => {
            let is_plain_box = physics.shape == BodyShape::Box && physics.bevel == 0.0;
            let bevel = Change::Bevel((physics.body.min_element() / 8.0).ceil());
            each(bench, (is_plain_box && physics.solver.resolution == Resolution::RigidBody).then_some(bevel))
        }
        Remedy::SmallerBody => vec![bench.attempt(Change::Body(body_with_room(bench)))],
        Remedy::ThickerWall => {
            first_cure(bench, (1..=MOST_THICKENING).filter_map(|cells| thickened(bench, cells))).into_iter().collect()
        }
        Remedy::SnapVertices => first_cure(bench, [1.0, 2.0, 4.0].map(Change::Snap)).into_iter().collect(),
    }
}

fn each(bench: &Bench, changes: impl IntoIterator<Item = Change>) -> Vec<Fix> {
    changes.into_iter().map(|change| bench.attempt(change)).collect()
}

fn symptom(bench: &Bench) -> Symptom {
    match bench.finding.class() {
        Class::Caught | Class::Thrown => Symptom::Catches,
        Class::Through | Class::Inside => Symptom::GetsIn { stride: stride(bench) },
        Class::Flaw => Symptom::Trips,
    }
}

fn strong_enough(bench: &Bench, tuning: &Tuning) -> Option<Fix> {
    let Values::Rising(values) = &tuning.values else { return None };
    first_cure(bench, values.iter().map(|&value| Change::Option(OptionChange::new(tuning, OptionValue::Number(value)))))
}

/// The body less the solver's skin on both sides across the finding's face, to the next quarter of a pixel.
fn body_with_room(bench: &Bench) -> DVec2 {
    let physics = bench.physics();
    let cut = bench.finding.face.normal.abs() * (2.0 * physics.setup().tolerance().skin * 4.0).ceil() / 4.0;
    physics.body - if physics.shape == BodyShape::Circle { DVec2::splat(cut.max_element()) } else { cut }
}

/// Pixels that the fastest body of the finding's sort moves in a substep.
fn stride(bench: &Bench) -> f64 {
    let physics = bench.physics();
    let speed = bench.finding.probe().map_or(0.0, |(_, probe)| probe.approach.velocity.abs().max_element());
    speed.max(if bench.finding.is_bullet() { physics.bullet_speed } else { 0.0 })
        / physics.hz
        / f64::from(physics.substeps)
}

/// The first of ever stronger changes that cures, or else the failure of the strongest.
fn first_cure(bench: &Bench, changes: impl IntoIterator<Item = Change>) -> Option<Fix> {
    let mut last = None;
    for change in changes {
        if last.insert(bench.attempt(change)).failure.is_none() {
            break;
        }
    }
    last
}

/// Doubles until it cures, since each substep makes a trial dearer, and then halves the range that is left.
fn fewest_substeps(bench: &Bench) -> Option<Fix> {
    let now = bench.physics().substeps;
    let doublings =
        std::iter::successors(Some(2 * now), |count| Some(2 * count)).take_while(|&count| count <= MOST_SUBSTEPS);
    let enough = first_cure(bench, doublings.map(Change::Substeps))?;
    match enough.change {
        Change::Substeps(count) if enough.failure.is_none() => {
            mildest_cure(bench, count, count / 2, Change::Substeps).or(Some(enough))
        }
        _ => Some(enough),
    }
}

/// The cure nearest to the setting that `fails`, among those strictly between it and the one that `cures`.
fn mildest_cure(bench: &Bench, mut cures: u32, mut fails: u32, change: impl Fn(u32) -> Change) -> Option<Fix> {
    let mut best = None;
    while cures.abs_diff(fails) > 1 {
        let middle = cures.midpoint(fails);
        let fix = bench.attempt(change(middle));
        if fix.failure.is_none() {
            cures = middle;
            best = Some(fix);
        } else {
            fails = middle;
        }
    }
    best
}

/// The highest round speed that cures, working down from where the tunnel begins.
fn safe_speed(bench: &Bench) -> Option<Fix> {
    let physics = bench.physics();
    let (site, probe) = bench.finding.probe()?;
    let (limit, axis): (fn(f64) -> Change, _) = match () {
        () if probe.approach.bullet => (Change::BulletSpeed, None),
        () if physics.is_top_down() || site.normal.y == 0.0 => (Change::RunSpeed, Some(0)),
        () if site.normal.y * physics.gravity < 0.0 => (Change::MaxFall, Some(1)),
        () => (Change::JumpSpeed, Some(1)),
    };
    let velocity = probe.approach.velocity;
    let speed = axis.filter(|_| !physics.is_top_down()).map_or(velocity.length(), |axis| velocity[axis].abs());
    // In tens of pixels a second, and no lower than a twentieth: a crawl cures anything, and helps nobody.
    mildest_cure(bench, (speed / 200.0) as u32, (speed / 10.0).ceil() as u32, |tens| limit(f64::from(tens) * 10.0))
}

/// The cells behind an upright face, to `cells` more than the solid has at its thinnest.
fn thickened(bench: &Bench, cells: i32) -> Option<Change> {
    let terrain = &bench.report.subject().terrain;
    let face = bench.finding.face;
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
