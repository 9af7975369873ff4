//! The changes that a kind's remedies come to in the game at hand.

use glam::DVec2;

use super::trial::{Bench, first_cure};
use super::{Change, Fix, OptionChange, Snap, riding};
use crate::check::{EngineError, Finding, Report, Study};
use crate::collision::{Geometry, Material};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{BodyShape, CellRect};
use crate::progress::Progress;
use crate::referee::{Cause, Class, Kind, Remedy};
use crate::solver::{Move, OptionValue, Solver, Symptom, Tuning, Values};

/// More substeps than this cost a game more than a swept solver would.
const MOST_SUBSTEPS: u32 = 64;

/// Cells by which a wall is thickened before giving up.
const MOST_THICKENING: i32 = 4;

/// Substeps beyond the fewest that are enough which are tried, in case those bring some other trouble.
const SPARE_SUBSTEPS: u32 = 2;

impl Report {
    /// With its own solver.
    pub fn fixes(&self, finding: &Finding) -> Vec<Fix> {
        Study::new(self, None).fixes(finding)
    }

    /// With its own solver.
    pub fn after(&self, change: &Change, progress: &Progress) -> Result<Self, EngineError> {
        Study::new(self, None).after(change, progress)
    }
}

impl Study<'_> {
    /// The changes that people try for this kind of finding, cures first.
    pub fn fixes(&self, finding: &Finding) -> Vec<Fix> {
        if let Some(ride) = &finding.ride {
            return riding::fixes(*self, finding, ride);
        }
        if finding.face.a == finding.face.b && finding.kind != Kind::LostCollision {
            return Vec::new();
        }
        let bench = Bench::new(*self, finding);
        let remedies = (finding.kind.rule().remedies)(finding.cause);
        let mut fixes: Vec<_> = remedies.into_iter().flat_map(|remedy| tried(&bench, remedy)).collect();
        fixes.sort_by_key(|fix| fix.failure.is_some());
        fixes
    }

    /// The snap that cures a finding, if one does.
    #[cfg(feature = "editor")]
    pub fn proved_snap(&self, finding: &Finding) -> Option<Snap> {
        let fix = tried(&Bench::new(*self, finding), Remedy::SnapVertices).pop()?;
        fix.proved_snap().cloned()
    }

    /// The whole level checked again with a change made, to say "41 findings to 3".
    pub fn after(&self, change: &Change, progress: &Progress) -> Result<Report, EngineError> {
        self.check(&change.made_to(self.report.subject()), progress)
    }
}

#[cfg(feature = "editor")]
impl Finding {
    /// Whether moving vertices is among the things that are tried for it.
    pub(crate) fn is_snappable(&self) -> bool {
        let remedies = (self.kind.rule().remedies)(self.cause);
        self.ride.is_none() && self.face.a != self.face.b && remedies.contains(&Remedy::SnapVertices)
    }
}

fn tried(bench: &Bench, remedy: Remedy) -> Vec<Fix> {
    let physics = bench.physics();
    let tunings = || (physics.solver.advice.tunings)(symptom(bench), physics.geometry, &physics.options).into_iter();
    let is_foreign = bench.report.is_foreign();
    let is_plain_box = physics.shape == BodyShape::Box && physics.bevel == 0.0;
    let rounded = |change: Change| {
        let mut changed = *physics;
        change.change_physics(&mut changed);
        (is_plain_box && (is_foreign || physics.solver.shapes.includes(&changed.spec()))).then_some(change)
    };
    let one_value = |tuning: Tuning| match tuning.values {
        Values::One(value) => Some(OptionChange::new(&tuning, value)),
        Values::Rising(_) => None,
    };
    match remedy {
        // Somebody else's engine can be given another map, body or speed, but not another method.
        Remedy::SolverOption | Remedy::StrongerOption | Remedy::OtherSolver | Remedy::ExactSolver if is_foreign => {
            Vec::new()
        }
        Remedy::ExactSolver | Remedy::MoreSubsteps if physics.solver.advice.has_fixed_method => Vec::new(),
        Remedy::FewerSeams => {
            // They are declared from the most seams to the fewest.
            let fewer = Geometry::ALL.iter().skip_while(|&&geometry| geometry != physics.geometry).skip(1);
            let possible = fewer.filter(|geometry| is_foreign || physics.solver.geometries.contains(geometry));
            each(bench, possible.copied().map(Change::Geometry))
        }
        Remedy::Geometry(geometry) => vec![bench.attempt(Change::Geometry(geometry))],
        Remedy::SolverOption => each(bench, tunings().filter_map(one_value).map(Change::Option)),
        Remedy::NearerOrigin => {
            let moves = (physics.solver.advice.moves)(&bench.report.subject().terrain, &physics.options).into_iter();
            let change = |Move { place, also }| Some(Change::Option(one_value(place)?.with(also)));
            first_cure(|change| bench.attempt(change), moves.filter_map(change)).into_iter().collect()
        }
        Remedy::StrongerOption => tunings().filter_map(|tuning| strong_enough(bench, &tuning)).collect(),
        Remedy::OtherSolver => each(bench, physics.solver.replacements(symptom(bench)).into_iter().map(Change::Solver)),
        Remedy::ExactSolver => each(bench, (!physics.solver.is_exact).then_some(Change::Solver(Solver::EXACT))),
        Remedy::MoreSubsteps => fewest_substeps(bench).into_iter().collect(),
        Remedy::LowerSpeed => safe_speed(bench).into_iter().collect(),
        Remedy::Bevel => each(bench, rounded(Change::Bevel((physics.body.min_element() / 8.0).ceil()))),
        Remedy::Capsule => each(bench, rounded(Change::Shape(BodyShape::Capsule))),
        Remedy::SmallerBody => each(bench, body_with_room(bench).map(Change::Body)),
        Remedy::WholeSize => each(bench, whole_size(bench).map(Change::WholeSize)),
        Remedy::FreeCell => each(bench, one_ways_beside(bench)),
        Remedy::ShorterFrame => longest_frame(bench).into_iter().collect(),
        Remedy::ThickerWall => first_cure(
            |change| bench.attempt(change),
            (1..=MOST_THICKENING).filter_map(|cells| thickened(bench, cells)),
        )
        .into_iter()
        .collect(),
        Remedy::SnapVertices => {
            let snaps = Snap::candidates(&bench.report.subject().terrain, bench.finding);
            first_cure(|change| bench.attempt(change), snaps.into_iter().map(Change::Snap)).into_iter().collect()
        }
    }
}

fn each(bench: &Bench, changes: impl IntoIterator<Item = Change>) -> Vec<Fix> {
    changes.into_iter().map(|change| bench.attempt(change)).collect()
}

fn symptom(bench: &Bench) -> Symptom {
    match bench.finding.class() {
        _ if bench.finding.cause.is_some_and(Cause::is_lift) => Symptom::IsLifted,
        _ if bench.finding.kind == Kind::LostCollision => Symptom::IsLost,
        Class::Caught | Class::Thrown | Class::Misled => Symptom::Catches,
        Class::Through | Class::Inside => Symptom::GetsIn { stride: stride(bench) },
        Class::Flaw => Symptom::Trips,
    }
}

fn strong_enough(bench: &Bench, tuning: &Tuning) -> Option<Fix> {
    let Values::Rising(values) = &tuning.values else { return None };
    first_cure(
        |change| bench.attempt(change),
        values.iter().map(|&value| Change::Option(OptionChange::new(tuning, OptionValue::Number(value)))),
    )
}

/// The body less the solver's skin on both sides across the finding's face, to the next quarter of a pixel. Somebody
/// else's engine may have margins that no run shows, so there a catch is tried with a pixel less.
fn body_with_room(bench: &Bench) -> Option<DVec2> {
    let physics = bench.physics();
    let habits = bench.report.habits();
    let room = match (habits, bench.finding.class()) {
        (None, Class::Flaw) => 2.0 * physics.setup().tolerance().skin,
        (Some(habits), Class::Flaw) => 2.0 * habits.skin,
        (Some(habits), _) => 2.0 * habits.skin + 1.0,
        (None, _) if bench.finding.cause == Some(Cause::NoRoom) => 2.0 * physics.setup().tolerance().skin,
        (None, _) => return None,
    };
    let cut = (bench.finding.face.normal.abs() * room * 4.0).ceil() / 4.0;
    let body = physics.body - if physics.shape == BodyShape::Circle { DVec2::splat(cut.max_element()) } else { cut };
    (body.min_element() > 0.0).then_some(body)
}

/// Rounded down, so that the body still fits wherever it did.
fn whole_size(bench: &Bench) -> Option<DVec2> {
    let physics = bench.physics();
    let whole = physics.body.floor().max(DVec2::ONE);
    (physics.solver.advice.whole_size.is_some() && whole != physics.body).then_some(whole)
}

/// The one-ways that touch the finding's face, as the solver sees them.
fn one_ways_beside(bench: &Bench) -> Option<Change> {
    let simulator = bench.physics().simulator(&bench.report.subject().terrain);
    let terrain = simulator.terrain();
    let face = bench.finding.face;
    let in_front = face.bounds().union(&face.bounds().moved(face.normal * terrain.tile())).grown(-NOTICEABLE);
    let cells: Vec<_> = terrain.cells_in(in_front).cells().filter(|&cell| terrain.is(cell, Material::OneWay)).collect();
    (!cells.is_empty()).then_some(Change::FreeCells(cells))
}

/// The longest frame that cures, in whole milliseconds.
fn longest_frame(bench: &Bench) -> Option<Fix> {
    let spike = bench.report.subject().spike.filter(|_| bench.finding.is_on_spike())?;
    let usual = (bench.physics().dt() * 1000.0) as u32;
    let change = |milliseconds: u32| Change::Spike(f64::from(milliseconds) / 1000.0);
    Some(bench.attempt(change(mildest(bench, usual, (spike * 1000.0).ceil() as u32, change))))
}

/// Pixels that the fastest body of the finding's sort moves in a substep.
fn stride(bench: &Bench) -> f64 {
    let physics = bench.physics();
    let speed = bench.finding.probe().map_or(0.0, |(_, probe)| probe.approach.velocity.abs().max_element());
    let dt = bench.report.subject().spike.filter(|_| bench.finding.is_on_spike()).unwrap_or(physics.dt());
    speed.max(if bench.finding.is_bullet() { physics.bullet_speed } else { 0.0 }) * dt / f64::from(physics.substeps)
}

/// Doubles until that is enough, since each substep makes a trial dearer, and then halves the range that is left.
fn fewest_substeps(bench: &Bench) -> Option<Fix> {
    let now = bench.physics().substeps;
    let doublings = std::iter::successors(Some(2 * now), |count| Some(2 * count));
    let doublings: Vec<_> = doublings.take_while(|&count| count <= MOST_SUBSTEPS).collect();
    let Some(&enough) = doublings.iter().find(|&&count| bench.is_enough(&Change::Substeps(count))) else {
        return doublings.last().map(|&most| bench.attempt(Change::Substeps(most)));
    };
    let fewest = mildest(bench, enough, enough / 2, Change::Substeps);
    let mut fixes = (fewest..=fewest + SPARE_SUBSTEPS).map(|count| bench.attempt(Change::Substeps(count)));
    let first = fixes.next()?;
    if first.failure.is_none() { Some(first) } else { fixes.find(|fix| fix.failure.is_none()).or(Some(first)) }
}

/// The setting nearest to one that `fails` that is still enough, from one that is taken to be.
fn mildest(bench: &Bench, mut enough: u32, mut fails: u32, change: impl Fn(u32) -> Change) -> u32 {
    while enough.abs_diff(fails) > 1 {
        let middle = enough.midpoint(fails);
        *(if bench.is_enough(&change(middle)) { &mut enough } else { &mut fails }) = middle;
    }
    enough
}

/// The highest round speed that cures, working down from where the tunnel begins.
fn safe_speed(bench: &Bench) -> Option<Fix> {
    let physics = bench.physics();
    let (site, probe) = bench.finding.probe()?;
    let (limit, axis): (fn(f64) -> Change, _) = match () {
        () if probe.approach.bullet => (Change::BulletSpeed, None),
        () if probe.approach.is_dash(physics) => (Change::DashSpeed, None),
        () if physics.is_top_down() || site.normal.y == 0.0 => (Change::RunSpeed, Some(0)),
        () if site.normal.y * physics.gravity < 0.0 => (Change::MaxFall, Some(1)),
        () => (Change::JumpSpeed, Some(1)),
    };
    let velocity = probe.approach.velocity;
    let speed = axis.filter(|_| !physics.is_top_down()).map_or(velocity.length(), |axis| velocity[axis].abs());
    // In tens of pixels a second, and no lower than a twentieth: a crawl cures anything, and helps nobody.
    let crawl = (speed / 200.0) as u32;
    let change = |tens: u32| limit(f64::from(tens) * 10.0);
    let safe = mildest(bench, crawl, (speed / 10.0).ceil() as u32, change);
    (safe > crawl).then(|| bench.attempt(change(safe)))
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
