use glam::DVec2;

use super::Stretch;
use super::probe::Probe;
use super::site::Site;
use crate::geometry::{Face, Rect};
use crate::referee::{Cause, Class, Fault, Found, Kind};
use crate::sim::Run;

/// One kind of fault, with one cause, on one straight stretch of surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub(super) kind: Kind,
    pub(super) cause: Option<Cause>,
    pub(super) area: Rect,
    /// Where it was seen.
    pub(super) at: DVec2,
    /// The whole stretch; a point for a sprite that starts inside a solid.
    pub(super) face: Face,
    /// The height of a lip, or the width of a crack or gap, in pixels.
    pub(super) measure: f64,
    /// How likely a player is to meet it, relative to other findings.
    pub(super) score: f64,
    pub(super) evidence: Option<Box<Evidence>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Evidence {
    pub witness: Run,
    /// The step of the witness that shows the fault.
    pub step: usize,
    /// How the witness meets the surface. `None` for a sprite that starts inside a solid.
    pub probe: Option<(Site, Probe)>,
}

impl Finding {
    /// A fault of the level itself, which needs no run.
    pub(super) fn flaw(kind: Kind, face: Face, place: Rect, measure: f64) -> Self {
        Self {
            kind,
            cause: None,
            area: place.grown(2.0),
            at: place.centre(),
            face,
            measure,
            score: 1.0,
            evidence: None,
        }
    }

    /// `None` if the fault is not on this stretch. The witness is cut off just after the fault.
    pub(super) fn witnessed(
        stretch: &Stretch,
        tile: DVec2,
        fault: &Fault,
        witness: &Run,
        probe: (Site, Probe),
    ) -> Option<Self> {
        let area = Self::area_on(stretch, probe.0, tile, fault)?;
        let witness = Run { steps: witness.steps.min(fault.step + 2), ..witness.clone() };
        let evidence = Some(Box::new(Evidence { witness, step: fault.step, probe: Some(probe) }));
        Some(Self {
            kind: fault.kind,
            cause: fault.cause,
            area,
            at: fault.at,
            face: stretch.face,
            measure: 0.0,
            score: 0.0,
            evidence,
        })
    }

    /// The area of a finding for this fault, if it is on this stretch.
    pub(super) fn area_on(stretch: &Stretch, site: Site, tile: DVec2, fault: &Fault) -> Option<Rect> {
        let strip = stretch.strip(tile / 2.0);
        // A body that is still on the stretch can catch on a corner beyond its end.
        let beyond = fault.cause == Some(Cause::Corner) && stretch.is_upright() && !strip.contains(site.joint);
        let area = if beyond { strip.union(&Rect::new(site.joint, DVec2::ZERO).grown(1.0)) } else { strip };
        (fault.normal.dot(stretch.face.normal) > 0.99 && area.contains(fault.at)).then_some(area)
    }

    /// What goes wrong.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Why, for the kinds that have causes.
    pub fn cause(&self) -> Option<Cause> {
        self.cause
    }

    /// A strip along the surface, as `[x, y, width, height]` in pixels.
    pub fn area(&self) -> [f64; 4] {
        [self.area.x, self.area.y, self.area.w, self.area.h]
    }

    /// A run that shows it. Faults of the level itself have none.
    pub fn witness(&self) -> Option<&Run> {
        self.evidence.as_ref().map(|evidence| &evidence.witness)
    }

    #[doc(hidden)]
    pub fn rect(&self) -> Rect {
        self.area
    }

    /// The point of the surface where the witness faults.
    #[doc(hidden)]
    pub fn at(&self) -> DVec2 {
        self.at
    }

    #[doc(hidden)]
    pub fn face(&self) -> Face {
        self.face
    }

    /// The step of the witness that shows the fault.
    #[doc(hidden)]
    pub fn faulty_step(&self) -> Option<usize> {
        self.evidence.as_ref().map(|evidence| evidence.step)
    }

    pub(super) fn probe(&self) -> Option<(Site, Probe)> {
        self.evidence.as_ref()?.probe
    }

    pub(super) fn is_bullet(&self) -> bool {
        self.probe().is_some_and(|(_, probe)| probe.approach.bullet)
    }

    pub(super) fn class(&self) -> Class {
        self.kind.rule().class
    }

    /// What its stretch is to a body, such as "floor".
    pub(super) fn surface(&self) -> &'static str {
        let normal = self.face.normal;
        match () {
            () if self.face.one_way => "one-way platform",
            () if normal.y == 0.0 => "wall",
            () if normal.x != 0.0 => "slope",
            () if normal.y < 0.0 => "floor",
            () => "ceiling",
        }
    }

    /// How the witness comes at the surface, such as "going left".
    pub(super) fn approach(&self) -> Option<String> {
        let (site, probe) = self.probe()?;
        let velocity = probe.approach.velocity;
        let on_wall = site.normal.y == 0.0;
        let vertical = match self.class() {
            _ if velocity.x == 0.0 => true,
            Class::Caught => on_wall,
            Class::Through => !on_wall,
            _ => false,
        };
        let heading = match (vertical, if vertical { velocity.y } else { velocity.x } < 0.0) {
            (true, true) => "going up",
            (true, false) => "going down",
            (false, true) => "going left",
            (false, false) => "going right",
        };
        let with_speed = self.class() == Class::Through;
        Some(if with_speed { format!("{heading} at {:.0} px/s", probe.speed(site)) } else { heading.into() })
    }
}

/// One plain sentence.
impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let body = if self.is_bullet() { "A bullet" } else { "The player" };
        let found = Found {
            who: self.approach().map(|approach| format!("{body} {approach}")),
            surface: self.surface(),
            cause: self.cause,
            size: (self.measure * 100.0).round().max(1.0) / 100.0,
        };
        f.write_str(&(self.kind.rule().sentence)(&found))
    }
}
