//! One step of one body, with all the evidence that the inset shows.

use glam::DVec2;

use crate::character::{Stride, move_exactly};
use crate::collision::{Collider, Interval, Motion, Moving, Terrain};
use crate::geometry::{Hull, Path, Rect, first_impact, slide};
use crate::referee::{Account, Cause, Class, Fault, Kind, px};
use crate::sim::{Frame, Physics, Track};
use crate::solver::{Contact, Response};

/// Pixels to either side of a point at which a collider is looked for.
const NEARBY: f64 = 1e-3;

#[derive(Clone, Debug)]
pub struct Moment {
    pub terrain: Terrain,
    pub physics: Physics,
    pub hull: Hull,
    pub step: usize,
    /// On the platforms' clock.
    pub time: Interval,
    pub from: Frame,
    pub to: Frame,
    pub contacts: Vec<Contact>,
    pub fault: Option<Fault>,
    /// Another sprite that this one overlaps after the step: its name, shape and position.
    pub other: Option<(&'static str, Hull, DVec2)>,
}

/// The two things whose overlap is shown.
#[derive(Clone, Debug)]
pub struct Test {
    pub body: Rect,
    pub against: Collider,
    /// Whether `against` is a round sprite that fills its bounds.
    pub round: bool,
}

impl Test {
    pub fn overlap(&self) -> Option<Rect> {
        self.body.intersection(&self.against.bounds)
    }
}

impl Moment {
    /// `None` for a step that the track does not have.
    pub fn new(
        terrain: &Terrain,
        physics: Physics,
        track: &Track,
        step: usize,
        contacts: Vec<Contact>,
    ) -> Option<Self> {
        let &[from, to] = track.frames.get(step..step + 2)? else { return None };
        let from = if to.placed { to } else { from };
        let fault = track.faults_at(step).map(|found| found.fault).min_by_key(|fault| fault.kind);
        let hull = physics.spec().hull();
        let time = Interval::of_step(track.first_step + step, physics.hz);
        Some(Self { terrain: terrain.clone(), physics, hull, step, time, from, to, contacts, fault, other: None })
    }

    /// The motion that the solver was asked for.
    pub fn intended(&self) -> DVec2 {
        if self.to.placed { DVec2::ZERO } else { self.to.intended / self.physics.hz }
    }

    pub fn actual(&self) -> DVec2 {
        self.to.position - self.from.position
    }

    /// Where an exact solver would have left the body.
    pub fn rightful(&self) -> DVec2 {
        if self.fault.is_none_or(|fault| fault.platform.is_none()) {
            let path = Path::exact(&self.hull, self.from.position, self.intended());
            return slide(&self.terrain, path, DVec2::ZERO, |_| {}).position;
        }
        // A rider that an engine keeps a little off its platform is still on it.
        let feeler = self.physics.setup().tolerance().feeler(&self.hull, self.from.position, self.physics.gravity);
        let landed = self.platforms().under(&feeler).and_then(|under| first_impact(&under.before(), &feeler));
        let stride = Stride {
            hull: &self.hull,
            position: landed.map_or(self.from.position, |impact| impact.position),
            velocity: self.intended(),
            dt: 1.0,
            one_ways: self.to.one_ways,
            gravity: self.physics.gravity,
            platforms: self.platforms(),
        };
        move_exactly(&self.terrain, &stride, |_| {}).position
    }

    pub fn platforms(&self) -> Moving<'_> {
        self.physics.setup().tolerance().platforms(&self.terrain, self.time)
    }

    /// The one that had a part in the fault, unless it has since been deleted.
    pub fn platform(&self) -> Option<Motion> {
        let index = self.fault?.platform? as usize;
        (index < self.terrain.platforms().list().len()).then(|| self.platforms().motion(index))
    }

    /// The contact that did the harm, or in a step with no fault the deepest.
    pub fn culprit(&self) -> Option<&Contact> {
        let blame = |contact: &Contact| match self.fault {
            // No contact does that: the harm is in the one that is missing.
            Some(fault) if fault.kind == Kind::Slip => 0.0,
            Some(fault @ Fault { normal, .. }) if fault.class() == Class::Caught => {
                -contact.normal.dot(self.intended().reject_from_normalized(normal).normalize_or_zero())
            }
            Some(fault) if fault.class() == Class::Misled => contact.normal.distance(fault.normal),
            // What matters then is the overlap that the pushes left.
            Some(fault) if fault.class() == Class::Inside => 0.0,
            _ if contact.response == Response::Ignored => contact.depths().element_product(),
            _ => contact.depth + NEARBY,
        };
        let blamed = self.contacts.iter().filter(|_| self.fault.is_some() || self.other.is_none());
        blamed.rev().filter(|contact| blame(contact) > 0.0).max_by(|a, b| blame(a).total_cmp(&blame(b)))
    }

    pub fn test(&self) -> Option<Test> {
        let body = Rect::new(self.to.position, self.hull.size());
        if let Some(contact) = self.culprit() {
            return Some(Test { body: contact.body, against: contact.collider.clone(), round: false });
        }
        match (self.fault, &self.other) {
            (Some(fault), _)
                if let Some(platform) = self.platform()
                    && fault.class().is_by_depth()
                    && fault.cause != Some(Cause::Squeezed) =>
            {
                Some(Test { body, against: platform.collider(), round: false })
            }
            (Some(fault), _) if fault.class() == Class::Inside => {
                let mut found = Vec::new();
                self.terrain.colliders_in(body, self.physics.geometry, &mut found);
                let shared = |collider: &Collider| body.intersection(&collider.bounds).map_or(0.0, |part| part.area());
                let against = found.into_iter().max_by(|a, b| shared(a).total_cmp(&shared(b)))?;
                Some(Test { body, against, round: false })
            }
            (Some(fault @ Fault { at, normal, .. }), _) if fault.class() == Class::Through => {
                let mut found = Vec::new();
                let inside = Rect::new(at - normal * 2.0 * NEARBY, DVec2::ZERO);
                self.terrain.colliders_in(inside.grown(NEARBY), self.physics.geometry, &mut found);
                Some(Test { body, against: found.into_iter().next()?, round: false })
            }
            (None, Some((_, hull, position))) => {
                let against = Collider::solid(hull.bounds(*position));
                Some(Test { body, against, round: matches!(hull, Hull::Circle { .. }) })
            }
            _ => None,
        }
    }

    pub fn account(&self) -> Account<'_> {
        Account {
            terrain: &self.terrain,
            intended: self.intended(),
            actual: self.actual(),
            missed_by: self.to.position.distance(self.rightful()),
            culprit: self.culprit(),
        }
    }

    /// What happened, as one plain sentence.
    pub fn sentence(&self) -> String {
        match (self.fault, &self.other) {
            (Some(fault), _) => fault.told(&self.account()),
            (None, Some((name, hull, at))) => {
                let [across, down] = self.hull.bounds(self.to.position).depths(&hull.bounds(*at)).to_array().map(px);
                format!("Overlaps the {name} by {across} across and {down} down. Test sprites never push each other.")
            }
            (None, None) if self.to.placed && self.culprit().is_none() => "Was put back at its start.".into(),
            (None, None) => self.account().uneventful(),
        }
    }

    /// The body all through the step.
    pub fn bounds(&self) -> Rect {
        let places = [self.to.position, self.from.position + self.intended()];
        places.iter().fold(self.hull.bounds(self.from.position), |all, &at| all.union(&self.hull.bounds(at)))
    }
}

/// Whether two sprites share area. Any shape but a circle counts as its bounding box.
pub fn bodies_overlap(a: (&Hull, DVec2), b: (&Hull, DVec2)) -> bool {
    let first = a.0.bounds(a.1);
    let second = b.0.bounds(b.1);
    match (a.0, b.0) {
        (Hull::Circle { radius }, Hull::Circle { radius: other }) => {
            first.centre().distance(second.centre()) < radius + other
        }
        (Hull::Circle { radius }, _) => second.nearest_to(first.centre()).distance(first.centre()) < *radius,
        (_, Hull::Circle { .. }) => bodies_overlap(b, a),
        _ => first.overlaps(&second),
    }
}
