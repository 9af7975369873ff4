//! `false-contact`: the engine told its game of a wall, floor or ceiling that is not there, or lost a floor that is.

use glam::DVec2;

use super::caught::is_wall;
use crate::collision::Terrain;
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Face, Hull, Surface, overlap, polygon};
use crate::referee::account::ACROSS;
use crate::referee::case::{Case, Sighting};
use crate::referee::{Account, Cause, Class, Detection, Look, Part, Remedy, Rule};
use crate::solver::{Contact, Contacts, Flags, StepReport, Tolerance};

pub const RULE: Rule = Rule {
    title: "False contact",
    brief: "a wrong floor or wall flag",
    class: Class::Misled,
    detection: Detection::InPlay { tests: &[], account },
    problem: |cause| match cause {
        Some(Cause::BuriedFace) => "Wrong floor or wall flags at seams",
        Some(Cause::Rounding) => "Wrong floor or wall flags from rounding",
        _ => "Wrong floor or wall flags",
    },
    sentence: |found| found.told("gets a wrong flag on"),
    remedies: |cause| {
        let nearer = (cause == Some(Cause::Rounding)).then_some(Remedy::NearerOrigin);
        [Remedy::SolverOption, Remedy::StrongerOption].into_iter().chain(nearer).chain([Remedy::FewerSeams]).collect()
    },
    look: Look {
        colour: 0x5cb8ff,
        marker: &[(Part::Bar(1.05, 0.3), 0.0), (Part::Bar(1.05, 0.3), 90.0)],
        strip_depth: 5.5,
    },
};

/// Pixels beyond the solver's own margins within which a face may have set a flag.
const MAY_TOUCH: f64 = 0.1;

/// The share of a tile from which an engine whose rules are not known may sense a face, as a ray under the feet does.
const MAY_SENSE: f64 = 0.25;

/// What is wrong with a step's flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misreport {
    Wall,
    Floor,
    Ceiling,
    NoFloor,
}

impl Misreport {
    /// Of the flags of a body that is against a surface with this normal and no other.
    pub fn of(flags: Flags, normal: DVec2, tolerance: &Tolerance) -> Option<Self> {
        let is_floor = counts_as_floor(normal, tolerance);
        let is_ceiling = counts_as_floor(-normal, tolerance);
        match () {
            () if flags.wall && (is_floor || is_ceiling) => Some(Self::Wall),
            () if flags.floor && !is_floor => Some(Self::Floor),
            () if flags.ceiling && !is_ceiling => Some(Self::Ceiling),
            () => (!flags.floor && is_floor).then_some(Self::NoFloor),
        }
    }

    /// What the game is told, and what that does.
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Wall => "It is told that it is on a wall, which turns enemies round and allows a wall jump.",
            Self::Floor => "It is told that it is on the floor, which ends a fall and allows a jump.",
            Self::Ceiling => "It is told that it is on the ceiling, which can end a jump.",
            Self::NoFloor => "It is told that it has left the floor, which refuses a jump and restarts animations.",
        }
    }
}

fn counts_as_floor(normal: DVec2, tolerance: &Tolerance) -> bool {
    tolerance.gait.map_or(normal.y < 0.0 && !is_wall(normal), |gait| gait.is_floor(normal))
}

/// Follows a body's flags from step to step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watch {
    last: Flags,
    /// For an engine whose steepest floor is not known: the sine of the steepest that it has called one.
    steepest_seen: f64,
}

/// One step of one body.
pub struct Flagged<'a> {
    pub terrain: &'a Terrain,
    pub hull: &'a Hull,
    pub tolerance: &'a Tolerance,
    pub step: &'a StepReport,
    pub contacts: &'a Contacts,
}

impl Watch {
    #[inline]
    pub fn follow(&mut self, flags: Flags, step: &Flagged) -> Option<Sighting> {
        let last = std::mem::replace(&mut self.last, flags);
        let is_learning = step.tolerance.gait.is_none() && step.terrain.has_pieces();
        let is_on_floor_only = flags == Flags { floor: true, ..Flags::default() };
        let is_uneventful = flags == last && !flags.wall && !flags.ceiling || is_on_floor_only && step.is_on_ground();
        if is_on_floor_only && is_learning {
            self.steepest_seen = step.only_surface().map_or(0.0, |face| face.normal.x.abs()).max(self.steepest_seen);
        }
        if is_uneventful || (flags == Flags::default() && !last.floor) { None } else { self.judge(last, flags, step) }
    }

    fn judge(&self, last: Flags, flags: Flags, step: &Flagged) -> Option<Sighting> {
        let tolerance = step.tolerance;
        let face = step.only_surface()?;
        let normal = face.normal;
        let is_upright = (normal.x * normal.y).abs() < PARALLEL;
        let is_known = is_upright || tolerance.gait.is_some() || normal.x.abs() <= self.steepest_seen + PARALLEL;
        let stands = match Misreport::of(flags, normal, tolerance).filter(|_| is_known)? {
            Misreport::Wall => true,
            // Walking off a floor against a wall, Godot takes the wall for ground on purpose.
            Misreport::Floor => !last.floor && normal.y.abs() < PARALLEL,
            Misreport::Ceiling => normal.y < PARALLEL && is_upright,
            Misreport::NoFloor => last.floor && is_upright && step.stays_down_on(&face),
        };
        let is_askew = |contact: &&Contact| contact.normal.distance(normal) > PARALLEL;
        let askew = step
            .contacts
            .list()
            .iter()
            .filter(is_askew)
            .min_by(|a, b| a.normal.dot(normal).total_cmp(&b.normal.dot(normal)));
        let at = askew.map_or(step.step.to.position + step.hull.size() / 2.0, |contact| contact.point);
        let cause = if askew.is_some() { Cause::BuriedFace } else { Cause::Unknown };
        let at = if askew.is_some() { Case::on_surface(&face, at) } else { face.nearest_to(at) };
        stands.then(|| Sighting::new(cause, at, normal))
    }
}

impl Flagged<'_> {
    /// A quick sign that a floor flag is true: there is something under the middle of the body.
    fn is_on_ground(&self) -> bool {
        let body = self.hull.bounds(self.step.to.position);
        self.terrain.solid_at(DVec2::new(body.centre().x, body.max().y + self.reach()))
    }

    fn reach(&self) -> f64 {
        self.tolerance.position + self.tolerance.skin + MAY_TOUCH
    }

    /// The face that the body ended against, if all that it can have touched in the step lies in line with that, and it
    /// was at neither end. At a real corner a round body can rightly get any flag.
    fn only_surface(&self) -> Option<Face> {
        let step = self.step;
        let places = [step.from.position, step.to.position];
        let wanted = self.hull.bounds(step.from.position + step.intended());
        let swept = places.iter().fold(wanted, |all, &place| all.union(&self.hull.bounds(place)));
        let mut faces = Vec::new();
        let sensed = self.reach() + self.tolerance.gait.map_or(MAY_SENSE * self.terrain.tile().max_element(), |_| 0.0);
        self.terrain.faces_in(swept.grown(sensed), &mut |face| faces.push(face));
        let is_within = |face: &Face, place, reach: f64| overlap(self.hull, place, face).depth >= -reach;
        faces.retain(|face| is_within(face, step.from.position, sensed + step.intended().length()));
        let is_over = |face: &Face, place: DVec2| {
            let along = face.normal.perp();
            let (back, front) = self.hull.footprint(face.normal, along);
            let (low, high) = polygon::project(&[face.a, face.b], along);
            let middle = (place + self.hull.size() / 2.0).dot(along);
            middle + front >= low - NOTICEABLE && middle + back <= high + NOTICEABLE
        };
        let end = step.to.position;
        let under = *faces.iter().find(|face| is_over(face, end) && is_within(face, end, self.reach()))?;
        let is_in_line = |face: &Face| {
            face.normal.distance(under.normal) < PARALLEL && (face.a - under.a).dot(under.normal).abs() < NOTICEABLE
        };
        let height = (end - under.a).dot(under.normal) + self.hull.span(under.normal).0;
        let was_over = faces.iter().any(|face| is_over(face, step.from.position));
        (faces.iter().all(is_in_line) && was_over && height > -self.tolerance.depth).then_some(under)
    }

    /// Whether the body was pressed or snapped to a floor that it could not leave.
    fn stays_down_on(&self, floor: &Face) -> bool {
        let step = self.step;
        let fall = step.intended().y + self.tolerance.gait.map_or(0.0, |gait| gait.snap);
        let height = floor.a.y - self.hull.bounds(step.from.position).max().y;
        (step.one_ways || !floor.one_way) && step.from.velocity.y >= 0.0 && fall > height.max(0.0)
    }
}

fn account(step: &Account, seen: Sighting) -> String {
    let tile = step.tile_at(seen.at - seen.normal * ACROSS);
    let turned = step.culprit.map_or(0.0, |contact| contact.normal.angle_to(seen.normal).abs().to_degrees());
    match seen.cause {
        Some(Cause::Rounding) => {
            format!("Got a wrong flag at {tile}: rounding turned the contact's normal by {turned:.1} degrees.")
        }
        Some(Cause::BuriedFace) => {
            format!("Got a wrong flag at {tile}, from a corner in the seam whose normal is {turned:.1} degrees off.")
        }
        _ => format!("Got a floor, wall or ceiling flag at {tile} that does not fit the surface there."),
    }
}
