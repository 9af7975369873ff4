//! What happened in a step, as one plain sentence.

use glam::DVec2;

use super::Moment;
use crate::geometry::cell_at;
use crate::referee::{Cause, Fault, Kind};
use crate::solver::{Contact, Response};

/// Pixels past a face at which the tile on its other side is looked up.
const ACROSS: f64 = 1e-3;

/// A length with two decimals, or with as many as it takes not to read as zero.
pub fn px(length: f64) -> String {
    let size = length.abs();
    let decimals = if size >= 0.01 || size == 0.0 { 2 } else { (1.0 - size.log10().floor()) as usize };
    if decimals > 6 { format!("{length:.0e} px") } else { format!("{length:.decimals$} px") }
}

/// A kind as a heading.
pub fn title(kind: Kind) -> &'static str {
    match kind {
        Kind::Snag => "Snag",
        Kind::StickyWall => "Sticky wall",
        Kind::Hop => "Hop",
        Kind::Tunnel => "Tunnel",
        Kind::Embedded => "Embedded",
        Kind::Lip => "Lip",
        Kind::Crack => "Crack",
        Kind::TightGap => "Tight gap",
    }
}

/// A kind and cause in a few words, for a list.
pub fn reason(kind: Kind, cause: Option<Cause>) -> &'static str {
    match (kind, cause) {
        (_, Some(Cause::BuriedFace)) => "pushed by a face buried in a seam",
        (_, Some(Cause::Corner)) => "caught on the edge of a pit or notch",
        (_, Some(Cause::Controller)) => "the solver does this with no seam too",
        (_, Some(Cause::Friction)) => "held by friction",
        (_, Some(Cause::WrongAxis)) => "pushed out along the wrong axis",
        (_, Some(Cause::Skipped)) => "skipped the wall between two steps",
        (_, Some(Cause::FarSide)) => "pushed out on the far side",
        (_, Some(Cause::Ignored)) => "too deep for the solver to count",
        (_, Some(Cause::HiddenFace)) => "a one-way switched the face off",
        (Kind::Snag, _) => "stopped along a floor or ceiling",
        (Kind::StickyWall, _) => "stopped along a wall",
        (Kind::Hop, _) => "jumped by itself",
        (Kind::Tunnel, _) => "went through a face",
        (Kind::Embedded, _) => "stayed inside a solid",
        (Kind::Lip, _) => "a tiny step between shapes",
        (Kind::Crack, _) => "a tiny gap between shapes",
        (Kind::TightGap, _) => "an opening with no margin",
    }
}

fn direction(normal: DVec2) -> &'static str {
    match (normal.x.abs() > normal.y.abs(), normal.y < 0.0) {
        (true, _) => "sideways",
        (false, true) => "up",
        (false, false) => "down",
    }
}

/// What a surface with this normal is to a body.
pub fn surface(normal: DVec2) -> &'static str {
    match direction(normal) {
        "up" => "floor",
        "down" => "ceiling",
        _ => "wall",
    }
}

impl Moment {
    fn tile_at(&self, point: DVec2) -> String {
        let cell = cell_at(point, self.terrain.tile());
        format!("tile ({}, {})", cell.x, cell.y)
    }

    /// A point just inside the collider, where the contact is.
    fn within(contact: &Contact) -> DVec2 {
        let bounds = contact.collider.bounds;
        if contact.collider.is_line() {
            contact.point - contact.normal * ACROSS
        } else {
            bounds.grown(-ACROSS).nearest_to(contact.point)
        }
    }

    fn tile_of(&self, contact: &Contact) -> String {
        self.tile_at(Self::within(contact))
    }

    /// Whether the face that pushed has a solid in front of it.
    pub fn is_buried(&self, contact: &Contact) -> bool {
        self.terrain.solid_at(Self::within(contact) + contact.normal * 3.0 * ACROSS)
    }

    fn face_of(&self, contact: &Contact) -> String {
        if !self.is_buried(contact) {
            return "an exposed face".into();
        }
        format!("a face buried against {}", self.tile_at(Self::within(contact) + contact.normal * 3.0 * ACROSS))
    }

    pub fn sentence(&self) -> String {
        match (self.fault, &self.other) {
            (Some(fault), _) => match fault.kind {
                Kind::Snag | Kind::StickyWall => self.caught(fault),
                Kind::Hop => self.hopped(fault),
                Kind::Tunnel => self.tunneled(fault),
                _ => format!(
                    "Is still inside a solid near {} after two steps: the solver found no way out.",
                    self.tile_at(fault.at)
                ),
            },
            (None, Some((name, hull, at))) => {
                let depths = self.hull.bounds(self.to.position).depths(&hull.bounds(*at));
                format!(
                    "Overlaps the {name} by {} across and {} down. Test sprites never push each other.",
                    px(depths.x),
                    px(depths.y)
                )
            }
            (None, None) => self.uneventful(),
        }
    }

    fn caught(&self, fault: Fault) -> String {
        let (along, lost) = (surface(fault.normal), (self.intended() - self.actual()).dot(fault.normal.perp()).abs());
        let loss = if lost > ACROSS { format!("Lost {} of its motion", px(lost)) } else { "Lost its speed".into() };
        let contact = match (fault.cause, self.culprit()) {
            (Some(Cause::Friction), _) => {
                return format!("{loss} to friction, because it is pressed against the {along}.");
            }
            (Some(Cause::Controller), _) => {
                return format!("{loss} along the {along}, as this solver also does with no seam there.");
            }
            (_, None) => {
                return format!(
                    "{loss} along the {along} at {}, with no face in the way.",
                    self.tile_at(fault.at - fault.normal * ACROSS)
                );
            }
            (_, Some(contact)) => contact,
        };
        let face = match fault.cause {
            Some(Cause::Corner) => "the edge of a gap that the body spans".into(),
            _ if self.is_buried(contact) => self.face_of(contact),
            _ => "a corner buried in the seam".into(),
        };
        let (entered, sunk) = (contact.depth, contact.depths().dot(fault.normal.abs()));
        if contact.response != Response::Pushed || entered <= 0.0 || sunk <= 0.0 {
            return format!(
                "Met {} while sliding along the {along}, and the solver stopped it on {face}.",
                self.tile_of(contact)
            );
        }
        let (tile, so, way) =
            (self.tile_of(contact), if entered <= sunk { "so" } else { "and" }, direction(contact.normal));
        format!(
            "Entered {tile} by {} while sunk {} into the {along}, {so} the solver pushed {way}, off {face}.",
            px(entered),
            px(sunk)
        )
    }

    fn hopped(&self, fault: Fault) -> String {
        match self.culprit() {
            Some(contact) if fault.cause == Some(Cause::WrongAxis) => format!(
                "Overlapped {} by {} across and {} down, and the solver pushed it {} {} instead of back the way it came.",
                self.tile_of(contact),
                px(contact.depths().x),
                px(contact.depths().y),
                px(contact.depth),
                direction(contact.normal),
            ),
            Some(contact) => format!(
                "Was thrown off its path by a corner of {} that is buried in the {}.",
                self.tile_of(contact),
                surface(fault.normal)
            ),
            None => format!(
                "Ended {} from where its own motion leads, with nothing in the way.",
                px(self.to.position.distance(self.rightful()))
            ),
        }
    }

    fn tunneled(&self, fault: Fault) -> String {
        let (moved, tile) = (px(self.intended().length()), self.tile_at(fault.at - fault.normal * ACROSS));
        let what = match (fault.cause, self.culprit()) {
            (Some(Cause::Skipped), _) => {
                format!("from before {tile} to beyond it, so the solver never saw them overlap")
            }
            (Some(Cause::FarSide), Some(contact)) if contact.normal.dot(fault.normal) < 0.0 => {
                format!("so far into {tile} that the solver pushed it on towards the far side")
            }
            (Some(Cause::FarSide), _) => {
                format!("so far into {tile} that the solver pushed it along the inside instead of back")
            }
            (Some(Cause::Ignored), _) => format!("so deep into {tile} that the solver ignored the overlap"),
            (Some(Cause::HiddenFace), _) => format!("into {tile}, whose face the one-way beside it switches off"),
            _ => format!("through the face of {tile}"),
        };
        format!("Moved {moved} in one step, {what}.")
    }

    fn uneventful(&self) -> String {
        let Some(contact) = self.culprit() else {
            return if self.to.placed {
                "Was put back at its start.".into()
            } else {
                format!("Moved {} and met nothing.", px(self.actual().length()))
            };
        };
        let tile = self.tile_of(contact);
        match contact.response {
            Response::Pushed => format!(
                "Overlapped {tile}, and the solver pushed it {} {}, off {}.",
                px(contact.depth),
                direction(contact.normal),
                self.face_of(contact)
            ),
            Response::Stopped => {
                format!("Was stopped at the surface of {tile}, and slid on with the rest of its motion.")
            }
            Response::Ignored => format!("Overlapped {tile}, and the solver did nothing about it."),
        }
    }
}
