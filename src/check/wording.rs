//! What findings say.

use super::Finding;
use crate::referee::{Cause, Kind};

pub(super) fn title(kind: Kind, cause: Option<Cause>) -> &'static str {
    match (kind, cause) {
        (Kind::Snag, Some(Cause::BuriedFace)) => "Snags on seams",
        (Kind::Snag, Some(Cause::Corner)) => "Snags on corners level with the ground",
        (Kind::Snag, Some(Cause::Controller | Cause::Friction)) => "Stalls on seamless ground",
        (Kind::Snag, _) => "Snags",
        (Kind::StickyWall, Some(Cause::BuriedFace)) => "Catches on seams in walls",
        (Kind::StickyWall, Some(Cause::Corner)) => "Catches on notches in walls",
        (Kind::StickyWall, Some(Cause::Friction)) => "Hangs on walls by friction",
        (Kind::StickyWall, _) => "Sticks to walls",
        (Kind::Hop, Some(Cause::BuriedFace)) => "Hops at seams",
        (Kind::Hop, Some(Cause::WrongAxis)) => "Is pushed along the wrong axis",
        (Kind::Hop, _) => "Hops",
        (Kind::Tunnel, Some(Cause::Skipped)) => "Skips through surfaces",
        (Kind::Tunnel, Some(Cause::FarSide)) => "Is pushed out behind surfaces",
        (Kind::Tunnel, Some(Cause::Ignored)) => "Goes too deep to be stopped",
        (Kind::Tunnel, Some(Cause::HiddenFace)) => "Enters walls beside one-ways",
        (Kind::Tunnel, _) => "Passes through surfaces",
        (Kind::Embedded, _) => "Stays inside solids",
        (Kind::Lip, _) => "Lips between shapes",
        (Kind::Crack, _) => "Cracks between shapes",
        (Kind::TightGap, _) => "Gaps too tight to enter",
    }
}

pub(super) fn surface(finding: &Finding) -> &'static str {
    let normal = finding.face.normal;
    match () {
        () if finding.face.one_way => "one-way platform",
        () if normal.y == 0.0 => "wall",
        () if normal.x != 0.0 => "slope",
        () if normal.y < 0.0 => "floor",
        () => "ceiling",
    }
}

/// How the witness comes at the surface, such as "going left".
pub(super) fn approach(finding: &Finding) -> String {
    let Some((site, probe)) = finding.probe() else { return String::new() };
    let velocity = probe.approach.velocity;
    let across = matches!(finding.kind, Kind::Tunnel | Kind::Embedded | Kind::Hop) && site.normal.y == 0.0;
    let into_floor = finding.kind == Kind::Tunnel && site.normal.y != 0.0;
    let vertical = velocity.x == 0.0 || into_floor || (site.normal.y == 0.0 && !across);
    let heading = match (vertical, if vertical { velocity.y } else { velocity.x } < 0.0) {
        (true, true) => "going up",
        (true, false) => "going down",
        (false, true) => "going left",
        (false, false) => "going right",
    };
    if finding.kind == Kind::Tunnel { format!("{heading} at {:.0} px/s", probe.speed(site)) } else { heading.into() }
}

pub(super) fn sentence(finding: &Finding) -> String {
    let (surface, size) = (surface(finding), (finding.measure * 100.0).round().max(1.0) / 100.0);
    let verb = match finding.kind {
        Kind::Lip => {
            return format!("Neighbouring shapes differ by {size} px here, and even an exact solver stops at the lip.");
        }
        Kind::Crack => {
            return format!("Neighbouring shapes leave a {size} px crack here, whose edges can catch a body.");
        }
        Kind::TightGap => return format!("The player fits this {size} px gap only without the solver's margin."),
        Kind::Embedded if finding.probe().is_none() => {
            return "A sprite starts inside a solid here; move it into free space.".into();
        }
        Kind::Embedded => "ends up stuck inside",
        Kind::Snag => "stops on",
        Kind::StickyWall => "sticks to",
        Kind::Hop => "is thrown off its path at",
        Kind::Tunnel => "gets through",
    };
    let why = match finding.cause {
        Some(Cause::BuriedFace) => ", pushed by a face buried between two colliders",
        Some(Cause::Corner) => ", caught on the corner where a pit, a notch or a one-way ends",
        Some(Cause::Controller) => ", as this solver does even where there is no seam",
        Some(Cause::Friction) => ", held by friction",
        Some(Cause::WrongAxis) => ", because the solver pushes along the deeper overlap",
        Some(Cause::Skipped) => ", because one step carries it past without ever overlapping",
        Some(Cause::FarSide) => ", because it goes in so deep that the solver pushes it out another way",
        Some(Cause::Ignored) => ", because the solver ignores an overlap this deep",
        Some(Cause::HiddenFace) => ", because the one-way beside it switches its face off",
        Some(Cause::Unknown) | None => "",
    };
    format!(
        "{} {} {verb} this {surface}{why}.",
        if finding.is_bullet() { "A bullet" } else { "The player" },
        approach(finding)
    )
}
