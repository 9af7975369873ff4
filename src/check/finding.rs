use std::sync::Arc;

use glam::DVec2;

use super::Stretch;
use super::probe::Probe;
use super::site::Site;
use super::toll::{Severity, Toll};
use crate::collision::{Platform, Platforms};
use crate::geometry::{Face, Rect};
use crate::referee::{Cause, Class, Detection, Fault, Flaw, Found, Kind, surface};
use crate::sim::Run;
use crate::solver::Setup;

/// Steps that a witness goes on for after a catch or a hop, to show what comes of it.
pub(super) const SHOWN_AFTER: usize = 8;

/// Pixels by which the area of a finding is larger than its flaw.
const AROUND_A_FLAW: f64 = 2.0;

/// One kind of fault, with one cause, on one straight stretch of surface or one moving platform.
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
    pub(super) toll: Toll,
    /// A sentence that only this finding has.
    pub(super) remark: Option<Box<str>>,
    /// The stretches that it stands for, which is more than one only for a habit of the engine.
    pub(super) places: usize,
    pub(super) evidence: Option<Box<Evidence>>,
    /// For one on a moving platform, whose top at its own place is then the face.
    pub(super) ride: Option<Box<Ride>>,
    pub(super) standing: Standing,
}

/// Where a finding is to a player who sets out from the start, in the order of rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// Of the quickest route to a goal.
    OnRoute,
    InReach,
    Unknown,
    OutOfReach,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Evidence {
    pub witness: Run,
    /// The step of the witness that shows the fault.
    pub step: usize,
    /// How the witness meets the surface. `None` for a sprite that starts inside a solid.
    pub probe: Option<(Site, Probe)>,
}

/// How a finding's witness meets its moving platform.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ride {
    pub platform: Platform,
    pub manner: Manner,
    /// Of the trips in that manner, those that showed it.
    pub faulty: usize,
    pub tried: usize,
}

/// The commonest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Manner {
    Standing,
    WalkingOff,
    WalkingOn,
    Jumping,
    Landing,
    InItsWay,
}

impl Manner {
    /// Reads on from "the player".
    pub fn words(self) -> &'static str {
        match self {
            Self::Standing => "standing still",
            Self::WalkingOff => "walking off",
            Self::WalkingOn => "walking on",
            Self::Jumping => "jumping",
            Self::Landing => "landing",
            Self::InItsWay => "standing in the way",
        }
    }
}

impl Finding {
    /// A fault of the level itself, which needs no run.
    pub(super) fn flaw(kind: Kind, face: Face, place: Rect, measure: f64) -> Self {
        Self {
            kind,
            cause: None,
            area: place.grown(AROUND_A_FLAW),
            at: place.centre(),
            face,
            measure,
            score: 1.0,
            toll: Toll::PLAIN,
            remark: None,
            places: 1,
            evidence: None,
            ride: None,
            standing: Standing::Unknown,
        }
    }

    /// `None` if the fault is not on this stretch. The witness is cut off soon after the fault.
    pub(super) fn witnessed(
        stretch: &Stretch,
        tile: DVec2,
        fault: &Fault,
        witness: &Run,
        probe: (Site, Probe),
    ) -> Option<Self> {
        let area = Self::area_on(stretch, probe.0, tile, fault)?;
        let after = if fault.class().is_on_surface() { SHOWN_AFTER } else { 1 };
        let witness = Run { steps: witness.steps.min(fault.step + 1 + after), ..witness.clone() };
        let evidence = Some(Box::new(Evidence { witness, step: fault.step, probe: Some(probe) }));
        Some(Self {
            kind: fault.kind,
            cause: fault.cause,
            area,
            at: fault.at,
            face: stretch.face,
            measure: 0.0,
            score: 0.0,
            toll: Toll::PLAIN,
            remark: None,
            places: 1,
            evidence,
            ride: None,
            standing: Standing::Unknown,
        })
    }

    /// Its witness was played with no platform, and must say so if one could get in its way.
    pub(super) fn clear_of(mut self, platforms: &Platforms) -> Self {
        if let Some(Evidence { witness, .. }) = self.evidence.as_deref_mut().filter(|_| !platforms.is_empty()) {
            let way = Rect::new(witness.start.position, witness.spec.size).union(&Rect::new(self.at, DVec2::ZERO));
            if platforms.passing(way.grown(way.size().max_element())).next().is_some() {
                witness.platforms = Some(Default::default());
            }
        }
        self
    }

    /// A setup is most of a witness's size, and a level's are nearly all the same.
    pub(super) fn sharing(mut self, setup: &Arc<Setup>) -> Self {
        if let Some(evidence) = self.evidence.as_deref_mut().filter(|it| it.witness.setup == *setup) {
            evidence.witness.setup = setup.clone();
        }
        self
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

    /// Whether a player would notice it.
    pub fn severity(&self) -> Severity {
        self.toll.severity
    }

    /// Whether it is what the engine does anywhere, told once for the whole level.
    #[doc(hidden)]
    pub fn is_habit(&self) -> bool {
        self.cause.is_some_and(Cause::is_habit)
    }

    #[doc(hidden)]
    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// On how many stretches it was seen.
    #[doc(hidden)]
    pub fn places(&self) -> usize {
        self.places
    }

    /// A strip along the surface, or all that a platform covers on its way, as `[x, y, width, height]` in pixels.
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

    /// Where a flaw of the level is, and its height or width in pixels.
    #[doc(hidden)]
    pub fn as_flaw(&self) -> Option<Flaw> {
        let is_measured = matches!(self.kind.rule().detection, Detection::OnSurface { .. });
        is_measured.then(|| Flaw { place: self.area.grown(-AROUND_A_FLAW), measure: self.measure })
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

    pub(super) fn is_on_spike(&self) -> bool {
        self.probe().is_some_and(|(_, probe)| probe.approach.spike)
    }

    pub(super) fn class(&self) -> Class {
        self.kind.rule().class
    }

    #[doc(hidden)]
    pub fn is_on_platform(&self) -> bool {
        self.ride.is_some()
    }

    /// What its stretch is to a body, such as "floor".
    #[doc(hidden)]
    pub fn surface(&self) -> &'static str {
        match () {
            () if self.ride.is_some() => "moving platform",
            () if self.face.one_way => "one-way platform",
            // Its face is the lip's own riser or the crack's own side, which stands across the surface that it is in.
            () if matches!(self.kind, Kind::Lip | Kind::Crack) => "surface",
            () => surface(self.face.normal),
        }
    }

    /// How the witness comes at the surface, such as "going left".
    pub(super) fn approach(&self) -> Option<String> {
        if let Some(ride) = &self.ride {
            return Some(ride.manner.words().into());
        }
        let (site, probe) = self.probe()?;
        let velocity = probe.approach.velocity;
        let on_wall = site.normal.y == 0.0;
        let vertical = match self.class() {
            _ if velocity.x == 0.0 => true,
            Class::Caught | Class::Misled => on_wall,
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
        let speed = if with_speed { format!(" at {:.0} px/s", probe.speed(site)) } else { String::new() };
        Some(format!("{heading}{speed}{}", if probe.approach.spike { " in a long frame" } else { "" }))
    }
}

/// What happens, and what it costs.
impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let body = if self.is_bullet() { "A bullet" } else { "The player" };
        let found = Found {
            who: self.approach().map(|approach| format!("{body} {approach}")),
            surface: self.surface(),
            cause: self.cause,
            size: (self.measure * 100.0).round().max(1.0) / 100.0,
        };
        write!(f, "{}{}", (self.kind.rule().sentence)(&found), self.toll.harm)?;
        self.remark.iter().try_for_each(|remark| write!(f, " {remark}"))?;
        match self.standing {
            Standing::OnRoute => write!(f, " It is on the way to the goal."),
            Standing::OutOfReach => write!(f, " No way was found for the player to get here."),
            Standing::InReach | Standing::Unknown => Ok(()),
        }?;
        match self.places {
            0 | 1 => Ok(()),
            places => write!(f, " This stands for all {places} surfaces where it was seen."),
        }
    }
}
