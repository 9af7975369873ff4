//! `tunnel`: the body ended inside or behind an exposed face that should have stopped it.

use glam::DVec2;

use crate::collision::{Geometry, Material};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Face, Hull, Impact, Path, Rect, Surface, cell_at, first_impact, overlap, sweep};
use crate::referee::account::ACROSS;
use crate::referee::case::{Case, Sighting};
use crate::referee::rule::{Precedence, StepTest};
use crate::referee::{Account, Cause, Class, Detection, Look, Part, Remedy, Rule, px};
use crate::solver::{Contact, Response};

pub const RULE: Rule = Rule {
    title: "Tunnel",
    brief: "went through a face",
    class: Class::Through,
    detection: Detection::InPlay {
        tests: &[
            StepTest { precedence: Precedence::PassedThrough, test: passed_through },
            StepTest { precedence: Precedence::EndedInside, test: ended_inside },
        ],
        account,
    },
    problem: |cause| match cause {
        Some(Cause::Skipped) => "Skips through surfaces",
        Some(Cause::FarSide) => "Is pushed out behind surfaces",
        Some(Cause::Ignored) => "Goes too deep to be stopped",
        Some(Cause::HiddenFace) => "Enters walls beside one-ways",
        Some(Cause::Controller) => "Does not collide with some surfaces",
        Some(Cause::OneWayMargin) => "Falls through one-ways",
        Some(Cause::Squeezed) => "Is squeezed through walls",
        Some(Cause::Overtaken) => "Is passed through by moving platforms",
        _ => "Passes through surfaces",
    },
    sentence: |found| {
        found.told(if found.cause == Some(Cause::Squeezed) {
            "is pushed past the surface of a solid by"
        } else {
            "gets through"
        })
    },
    remedies,
    look: Look { colour: 0xe879ff, marker: &[(Part::Circle { radius: 0.9 }, 0.0)], strip_depth: 8.5 },
};

/// The share of its size that a body must be into a solid face. Less is put right by the next step, or else is `embedded`.
const WELL_INSIDE: f64 = 0.25;

/// The body's core crossed a face, and there is no clear way to where it ended from where it should have.
fn passed_through(case: &Case) -> Option<Sighting> {
    let from = case.step.from.position;
    let to = case.step.to.position;
    let crossed = first_impact(case.terrain, &case.path(from, to - from, case.rim()))
        .filter(|impact| case.can_stop(&impact.face) && !clips_end(case, impact))?;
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

/// A controller lets a round body through the end of a one-way that it meets with its side.
fn clips_end(case: &Case, impact: &Impact) -> bool {
    let face = impact.face;
    let is_round = !matches!(case.hull, Hull::Box { .. });
    let foot = impact.position.x + case.hull.size().x / 2.0;
    let is_over = || {
        let mut found = false;
        let below = Rect::new(DVec2::new(foot, face.a.y), DVec2::ZERO).grown(ACROSS);
        case.terrain
            .faces_in(below, &mut |other| found |= other.normal == face.normal && other.bounds().touches(&below));
        found
    };
    face.one_way && is_round && case.tolerance.gait.is_some() && !is_over()
}

/// Whether the body overhung the end of the face, and was pushed aside just enough to pass it.
fn went_round_corner(case: &Case) -> bool {
    let push = case.unexplained();
    let slack = (case.tolerance.position + case.start_depth).min(case.rim());
    let aside = case.step.from.position + push;
    let clear = |from, to| first_impact(case.terrain, &case.path(from, to - from, slack)).is_none();
    push.abs().cmplt(case.hull.size()).all()
        && clear(case.step.from.position, aside)
        && clear(aside, case.step.to.position)
}

/// The body ended in a face that was in its way.
fn ended_inside(case: &Case) -> Option<Sighting> {
    let to = case.step.to.position;
    let allowed = case.tolerance.depth + case.start_depth;
    let sunk = |face: &Face| (face.a - to).dot(face.normal) - case.hull.span(face.normal).0;
    let entered = |impact: &&Impact| {
        let face = &impact.face;
        // Nothing will put right even a shallow step into a face that is switched off.
        let is_off = case.end_depth > allowed && blame(case, impact).cause == Some(Cause::HiddenFace);
        let well_inside = if is_off { 0.0 } else { WELL_INSIDE * case.hull.size().min_element() };
        // A body that a controller lets fall on into a one-way is in for good, however little. One that it stops is
        // lifted out again.
        let is_let_in = face.one_way && case.tolerance.gait.is_some();
        if is_let_in && (!case.can_stop(face) || clips_end(case, impact)) {
            return false;
        }
        let allowed = match (is_let_in, case.step.to.velocity.y > 0.0) {
            (true, true) => NOTICEABLE,
            (true, false) => well_inside.max(allowed),
            (false, _) => allowed,
        };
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

fn blame(case: &Case, impact: &Impact) -> Sighting {
    let normal = impact.face.normal;
    let at = impact.point(case.hull);
    let tile = case.terrain.tile();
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
    // A controller sweeps, and drops a contact with a one-way that it takes to be from another side.
    let cause = if impact.face.one_way && case.tolerance.gait.is_some() {
        Cause::Ignored
    } else if pushed {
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
    Sighting::new(cause, at, normal)
}

fn account(step: &Account, seen: Sighting) -> String {
    let tile = step.tile_at(seen.at - seen.normal * ACROSS);
    let what = match (seen.cause, step.culprit) {
        (Some(Cause::Skipped), _) => format!("from before {tile} to beyond it, so the solver never saw them overlap"),
        (Some(Cause::FarSide), Some(contact)) if contact.normal.dot(seen.normal) < 0.0 => {
            format!("so far into {tile} that the solver pushed it on towards the far side")
        }
        (Some(Cause::FarSide), _) => {
            format!("so far into {tile} that the solver pushed it along the inside instead of back")
        }
        (Some(Cause::Ignored), _) => format!("so deep into {tile} that the solver ignored the overlap"),
        (Some(Cause::HiddenFace), _) => format!("into {tile}, whose face the one-way beside it switches off"),
        (Some(Cause::OneWayMargin), _) => format!("into {tile}, deeper than that one-way's margin"),
        (Some(Cause::LostCollision), _) => format!("into {tile}, whose quadrant the engine failed to merge"),
        _ => format!("through the face of {tile}"),
    };
    format!("Moved {} in one step, {what}.", px(step.intended.length()))
}

pub(super) fn remedies(cause: Option<Cause>) -> Vec<Remedy> {
    if cause == Some(Cause::Controller) {
        return vec![Remedy::OtherSolver];
    }
    if cause == Some(Cause::OneWayMargin) {
        // The contact is too deep at any speed.
        return vec![Remedy::SolverOption, Remedy::StrongerOption];
    }
    let mut remedies = vec![Remedy::ShorterFrame, Remedy::SolverOption, Remedy::OtherSolver];
    if cause == Some(Cause::HiddenFace) {
        // A face that is switched off lets a body in at any speed.
        remedies.extend([Remedy::FreeCell, Remedy::Geometry(Geometry::Merged)]);
    } else {
        remedies.extend([Remedy::MoreSubsteps, Remedy::StrongerOption, Remedy::LowerSpeed, Remedy::ThickerWall]);
    }
    remedies
}
