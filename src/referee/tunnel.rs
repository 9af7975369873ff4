//! `tunnel`: the body ended inside or behind an exposed face that should have stopped it.

use super::step::Case;
use super::{Cause, Fault, Kind};
use crate::collision::Material;
use crate::geometry::{Face, Impact, Path, cell_at, first_impact, overlap, sweep};
use crate::solver::{Contact, Response};

/// The share of its size that a body must be into a solid face. Less is put right by the next step, or else is `embedded`.
const WELL_INSIDE: f64 = 0.25;

/// The body's core crossed a face, and there is no clear way to where it ended from where it should have.
pub(super) fn passed_through(case: &Case) -> Option<Fault> {
    let (from, to) = (case.step.from.position, case.step.to.position);
    let crossed = first_impact(case.terrain, &case.path(from, to - from, case.rim()))
        .filter(|impact| case.can_stop(&impact.face))?;
    first_impact(case.terrain, &case.path(case.exact.position, to - case.exact.position, case.rim()))?;
    if went_round_corner(case) {
        return None;
    }
    let centre = to + case.hull.size() / 2.0;
    let in_the_way = (case.impacts.iter().find(|impact| impact.face.normal == crossed.face.normal))
        .or_else(|| case.impacts.iter().find(|impact| (centre - impact.face.a).dot(impact.face.normal) < 0.0))
        .or((case.step.intended().dot(crossed.face.normal) < 0.0).then_some(&crossed))?;
    Some(blame(case, in_the_way))
}

/// Whether the body overhung the end of the face, and was pushed aside just enough to pass it.
fn went_round_corner(case: &Case) -> bool {
    let (push, slack) = (case.unexplained(), (case.tolerance.position + case.start_depth).min(case.rim()));
    let aside = case.step.from.position + push;
    let clear = |from, to| first_impact(case.terrain, &case.path(from, to - from, slack)).is_none();
    push.abs().cmplt(case.hull.size()).all()
        && clear(case.step.from.position, aside)
        && clear(aside, case.step.to.position)
}

/// The body ended in a face that was in its way.
pub(super) fn ended_inside(case: &Case) -> Option<Fault> {
    let (to, allowed) = (case.step.to.position, case.tolerance.depth + case.start_depth);
    let well_inside = WELL_INSIDE * case.hull.size().min_element();
    let sunk = |face: &Face| (face.a - to).dot(face.normal) - case.hull.span(face.normal).0;
    let entered = |impact: &&Impact| {
        let face = &impact.face;
        let behind =
            |depth: f64| depth > allowed && (face.one_way || depth.min(case.end_depth) > allowed.max(well_inside));

        // A round body may roll off the end of a platform, so a one-way answers only for what is over it.
        let centre = to + case.hull.size() / 2.0;
        let over = || (face.a.x..=face.b.x).contains(&centre.x);
        let squarely = || sweep(&Path::exact(case.hull, case.step.from.position, case.step.actual()), face).is_some();
        behind(sunk(face)) && behind(overlap(case.hull, to, face).depth) && (!face.one_way || (over() && squarely()))
    };
    case.impacts
        .iter()
        .filter(entered)
        .max_by(|a, b| sunk(&a.face).total_cmp(&sunk(&b.face)))
        .map(|impact| blame(case, impact))
}

fn blame(case: &Case, impact: &Impact) -> Fault {
    let (normal, at, tile) = (impact.face.normal, impact.point(case.hull), case.terrain.tile());
    let shortfall = (case.step.actual() - case.step.intended()).dot(normal).abs();
    let astray = |contact: &Contact| {
        contact.response == Response::Pushed && case.impacts.iter().all(|impact| impact.normal != contact.normal)
    };
    let pushed =
        shortfall.max(case.unexplained().length()) > case.tolerance.position || case.contacts.iter().any(astray);
    let behind_one_way = || {
        let in_front = |face: &Face| cell_at((face.a + face.b) / 2.0 + face.normal * tile / 2.0, tile);
        let hidden =
            |face: &Face| !face.one_way && face.normal == normal && case.terrain.is(in_front(face), Material::OneWay);
        case.touching(case.step.to.position, hidden).is_some()
    };
    let cause = if pushed {
        Cause::FarSide
    } else if behind_one_way() {
        Cause::HiddenFace
    } else if case.end_depth > case.tolerance.depth
        || overlap(case.hull, case.step.to.position, &impact.face).depth > 0.0
    {
        Cause::Ignored
    } else {
        Cause::Skipped
    };
    case.fault(Kind::Tunnel, cause, at, normal)
}
