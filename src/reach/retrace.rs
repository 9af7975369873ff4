//! Playing a route in a solver that could not be searched with.

use glam::DVec2;

use super::pilot::Pilot;
use super::result::{Reach, Target};
use super::route::Route;
use super::stage::State;
use crate::character::Keys;
use crate::solver::{BodyState, Contacts, Drive, Pose, step};

/// Seconds for which the last keys are held on, in case the body is only late.
const GRACE: f64 = 0.5;

/// Keys that take the player to a target unhurt under the course's own solver: those of `route`, or else the same
/// presses made at the same places. `None` if neither does.
pub fn retrace(reach: &Reach, route: &Route, target: &Target) -> Option<Route> {
    let keys: Vec<_> = route.keys().collect();
    let grace = reach.stage.steps_in(GRACE) as usize;
    let last = keys.last().copied().unwrap_or_default();
    let mut as_found = keys.iter().copied().chain(std::iter::repeat_n(last, grace));
    play(reach, target, |_| as_found.next()).or_else(|| {
        let mut follower = Follower::new(reach, route, &keys);
        let mut steps = 0..2 * keys.len() + grace;
        play(reach, target, |body| steps.next().map(|_| follower.keys_for(body).unwrap_or(last)))
    })
}

fn play(reach: &Reach, target: &Target, mut next: impl FnMut(&BodyState) -> Option<Keys>) -> Option<Route> {
    let course = reach.course();
    let simulator = course.physics.simulator(&course.terrain);
    let movement = course.physics.movement();
    let mut body = simulator.spawn(course.physics.spec(), Pose::new(course.start, DVec2::ZERO)).ok()?;
    let mut contacts = Contacts::default();
    let mut played = Vec::new();
    loop {
        let keys = next(&body)?;
        let intent = course.physics.intent(played.len(), Drive::Keys(keys.into(), &movement));
        let report = step(&simulator, &mut body, intent, &mut contacts);
        played.push(keys);
        if contacts.is_crushed() || simulator.senses(&body, report.time).hazard() {
            return None;
        }
        if course.terrain.triggers().touched_by(body.hull().bounds(report.to.position)).any(|it| *it == target.trigger)
        {
            return Some(played.into_iter().collect());
        }
    }
}

/// Keeps a body in step with a route by where it is, wherever the route walks or climbs.
struct Follower<'a> {
    keys: &'a [Keys],
    states: Vec<State>,
    /// The route's step that comes next.
    at: usize,
}

impl<'a> Follower<'a> {
    fn new(reach: &Reach, route: &Route, keys: &'a [Keys]) -> Self {
        Self { keys, states: Pilot::new(&reach.stage).play(route), at: 0 }
    }

    /// The way that the route goes in a step on foot or on a ladder, along the axes that it is steered in.
    fn heading(&self, step: usize) -> Option<DVec2> {
        let controller = self.states[step + 1].body.controller();
        let keys = self.keys[step];
        let [left, right, up, down] =
            [Keys::LEFT, Keys::RIGHT, Keys::UP, Keys::DOWN].map(|it| f64::from(keys.contains(it)));
        let way =
            if controller.is_climbing() && up != down { DVec2::Y * (down - up) } else { DVec2::X * (right - left) };
        let moved = self.states[step + 1].bounds().min() - self.states[step].bounds().min();
        ((controller.is_grounded() || controller.is_climbing()) && moved.dot(way) > 0.0).then_some(way)
    }

    fn keys_for(&mut self, body: &BodyState) -> Option<Keys> {
        let has_footing = body.controller().is_grounded() || body.controller().is_climbing();
        loop {
            let keys = *self.keys.get(self.at)?;
            let [here, next] = [self.at, self.at + 1].map(|step| self.states[step].bounds().min());
            match self.heading(self.at) {
                Some(way) if (body.pose().position - here.midpoint(next)).dot(way) > 0.0 => self.at += 1,
                Some(_) => return Some(keys),
                // A jump must wait for the landing that comes before it.
                None if !has_footing && self.jumps_after_walking() => {
                    return Some(keys.without(Keys::JUMP));
                }
                None => {
                    self.at += 1;
                    return Some(keys);
                }
            }
        }
    }

    fn jumps_after_walking(&self) -> bool {
        self.states[self.at].body.controller().is_grounded() && self.states[self.at + 1].body.controller().has_jumped()
    }
}
