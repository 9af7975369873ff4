//! Findings that need no probe: the flaws of a surface, and a sprite that starts in a solid.

use glam::DVec2;

use super::finding::Evidence;
use super::rig::Rig;
use super::toll::{Severity, Toll};
use super::{EngineError, Finding, Stretch, Subject, squeeze, trips};
use crate::collision::Terrain;
use crate::geometry::{Face, Rect};
use crate::referee::{Detection, Flaw, Kind, Matters, Survey, depth_inside, is_lip};
use crate::sim::{Keep, PlacedSprite, Run, simulate};
use crate::solver::Pose;

/// Each flaw of a face, with its kind and when it matters.
fn survey(rig: Rig, face: Face) -> Vec<(Kind, Flaw, Matters)> {
    let prober = rig.prober;
    let player = prober.subject.physics.spec().hull();
    let survey = Survey { terrain: prober.terrain(), face, player: &player, tolerance: prober.tolerance };
    let look_for = |&kind: &Kind| match kind.rule().detection {
        Detection::OnSurface { find, matters } if !face.one_way => Some((kind, find(&survey)?, matters)),
        _ => None,
    };
    Kind::ALL.iter().filter_map(look_for).collect()
}

pub(super) fn on_surface(rig: Rig, face: Face) -> Result<Vec<Finding>, EngineError> {
    let weighed = |(kind, flaw, matters)| {
        if matters == Matters::IfItBlocks
            && rig.prober.tolerance.gait.is_some()
            && !squeeze::is_blocked(rig, face, &flaw)?
        {
            return Ok(None);
        }
        let is_minor = matters == Matters::IfItCatches && !trips::catches(rig, &flaw)?;
        let toll = if is_minor { Toll::CATCHES_NOTHING } else { Toll::PLAIN };
        Ok(Some(Finding { toll, ..Finding::flaw(kind, face, flaw.place, flaw.measure) }))
    };
    survey(rig, face).into_iter().map(weighed).filter_map(Result::transpose).collect()
}

/// The flaws of every stretch that touches `area`, with no run to see whether they matter.
pub(super) fn in_area(rig: Rig, area: Rect) -> Vec<Finding> {
    let on = |Stretch { face, .. }| {
        survey(rig, face).into_iter().map(move |(kind, flaw, _)| Finding::flaw(kind, face, flaw.place, flaw.measure))
    };
    Stretch::all_in(rig.prober.terrain(), area).into_iter().flat_map(on).collect()
}

/// Whether a `tight-gap` beside the finding says the same already.
pub(super) fn is_at_tight_gap(rig: Rig, finding: &Finding) -> bool {
    let near = Rect::new(finding.at, DVec2::ZERO).grown(rig.prober.subject.physics.body.max_element() + 1.0);
    let gaps_on = |stretch: Stretch| on_surface(rig, stretch.face).unwrap_or_default();
    let mut flaws = Stretch::all_in(rig.prober.terrain(), near).into_iter().flat_map(gaps_on);
    flaws.any(|flaw| flaw.kind == Kind::TightGap && flaw.area.touches(&near))
}

/// The risers of the lips that touch `area`. It is quick enough to follow a vertex as it is dragged.
pub fn lips_in(terrain: &Terrain, area: Rect) -> Vec<Face> {
    let faces = Stretch::all_in(terrain, area).into_iter().map(|stretch| stretch.face);
    faces.filter(|face| !face.one_way && is_lip(terrain, face)).collect()
}

pub(super) fn buried_sprites(subject: &Subject) -> Vec<Finding> {
    let buried = |placed: &PlacedSprite| {
        let physics = placed.physics(&subject.physics);
        let position = placed.bounds.min();
        let depth = depth_inside(&subject.terrain, &physics.spec().hull(), position);
        if depth <= physics.setup().tolerance().depth {
            return None;
        }
        let centre = placed.bounds.centre();
        let witness = Run::new(&physics, Pose::new(position, DVec2::ZERO), Vec::new(), 2);
        let stays = simulate(&subject.terrain, &witness, Keep::Faults)
            .ok()?
            .faults
            .into_iter()
            .find(|fault| fault.kind == Kind::Embedded);
        let evidence = stays.map(|fault| Box::new(Evidence { witness, step: fault.step, probe: None }));
        let size = placed.bounds.size().min(2.0 * subject.terrain.tile());
        let flaw = Finding::flaw(Kind::Embedded, Face::new(centre, centre), placed.bounds, depth);
        // A controller pushes a body out before it first moves, and people place players by eye.
        let is_put_right = stays.is_none() && physics.setup().tolerance().gait.is_some();
        Some(Finding {
            toll: Toll { severity: if is_put_right { Severity::Minor } else { Severity::Fault }, ..Toll::PLAIN },
            area: Rect::new(stays.map_or(centre, |fault| fault.at) - size / 2.0, size),
            score: 1e3,
            evidence,
            ..flaw
        })
    };
    subject.sprites.iter().filter_map(buried).collect()
}
