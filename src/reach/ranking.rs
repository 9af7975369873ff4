//! Telling the check where the player goes.

use super::course::Course;
use super::result::Reach;
use crate::check::{Finding, Report, Standing};
use crate::geometry::{Buckets, Rect};
use crate::progress::Progress;

/// Cells in the largest level that is searched for the sake of its check, with a light and a heavy solver.
const MOST_CELLS: (u64, u64) = (20_000, 4_000);

/// Pixels within which a route meets a surface.
const BESIDE: f64 = 2.0;

/// Ranks the findings of the level that was searched.
pub fn rank(report: &mut Report, reach: &Reach) {
    let size = reach.physics().spec().size;
    let bodies = reach
        .quickest()
        .into_iter()
        .flat_map(|(_, route)| reach.path(&route))
        .map(|middle| Rect::new(middle - size / 2.0, size));
    let way = Buckets::new(bodies.collect(), reach.course().terrain.tile());
    report.rank(|finding: &Finding| {
        let face = finding.face();
        let place = if finding.is_on_platform() { finding.rect() } else { face.bounds() };
        match () {
            () if way.touching(place.grown(BESIDE)).next().is_some() => Standing::OnRoute,
            () if finding.is_on_platform() => Standing::Unknown,
            () if reach.comes_to(&face) => Standing::InReach,
            () => Standing::OutOfReach,
        }
    });
}

/// Searches a level for that alone, if it has findings and is small enough for it to be quick.
pub fn search_and_rank(report: &mut Report, progress: &Progress) {
    let subject = report.subject();
    let is_small = subject.terrain.cells().count() <= report.cost().choose(MOST_CELLS.0, MOST_CELLS.1);
    let is_worth_it = is_small && !report.is_foreign() && report.findings().next().is_some();
    let Some(middle) = subject.start.filter(|_| is_worth_it) else { return };
    let start = middle - subject.physics.spec().size / 2.0;
    if let Ok(reach) =
        Reach::new(Course { terrain: subject.whole_terrain(), physics: subject.physics, start }, progress)
    {
        rank(report, &reach);
    }
}
