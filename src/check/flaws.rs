//! Findings that need no probe: the flaws of a surface, and a sprite that starts in a solid.

use glam::DVec2;

use super::finding::Evidence;
use super::{Finding, Stretch, Subject};
use crate::collision::Terrain;
use crate::geometry::{Face, Rect};
use crate::referee::{Detection, Kind, Survey, depth_inside, is_lip};
use crate::sim::{Keep, PlacedSprite, Run, simulate};
use crate::solver::Pose;

pub(super) fn on_surface(survey: &Survey) -> impl Iterator<Item = Finding> {
    Kind::ALL.iter().filter(|_| !survey.face.one_way).filter_map(|&kind| match kind.rule().detection {
        Detection::OnSurface(find) => {
            find(survey).map(|flaw| Finding::flaw(kind, survey.face, flaw.place, flaw.measure))
        }
        Detection::InPlay { .. } => None,
    })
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
        Some(Finding {
            area: Rect::new(stays.map_or(centre, |fault| fault.at) - size / 2.0, size),
            score: 1e3,
            evidence,
            ..flaw
        })
    };
    subject.sprites.iter().filter_map(buried).collect()
}
