//! What an engine does everywhere.

use std::f64::consts::SQRT_2;
use std::fmt;

use glam::DVec2;

use crate::geometry::tolerance::NOTICEABLE;
use crate::solver::Tolerance;

/// What any engine is forgiven, in pixels for 16 px tiles. Matter.js and Box2D stay within it on a seamless surface.
const ANY_ENGINE: Tolerance = Tolerance { position: 0.5, depth: 1.0, speed: 12.0, ..Tolerance::BY_AXIS };

/// A body may sink this much further than it was seen to.
const DEEPER: f64 = 1.25;

/// The share of a body's size beyond which sinking cannot be told from going through.
const DEEPEST: f64 = 0.45;

/// An engine's measured habits. Its `Display` is one line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Habits {
    /// The shorter side of a tile, to which the margins are scaled.
    pub(super) tile: f64,
    /// Pixels between the positions that it can give a body; 0 for any.
    pub grid: f64,
    /// Whether the part of a move that falls short of the grid is lost.
    pub truncates: bool,
    /// The share of a step's gravity that its move leaves out: 1 for explicit Euler, a half for Verlet.
    pub lag: f64,
    /// Pixels by which that shortens a step.
    pub(super) lag_pixels: f64,
    /// Whether a body's velocity changes in free air by more than the run's gravity.
    pub has_air_forces: bool,
    pub first_axis: Option<Axis>,
    /// Pixels that it keeps between a body and a surface.
    pub skin: f64,
    /// Pixels to which a body that presses on a surface sinks in.
    pub sink: f64,
    /// The share of its speed that a running body loses in a step.
    pub friction: f64,
    pub on_walls: OnWalls,
    pub stops_at_ceilings: bool,
    /// Whether a body cannot run along a floor at all.
    pub sticks_to_floors: bool,
    pub on_slopes: Option<OnSlopes>,
    pub falls_through_one_ways: bool,
    /// Whether it stops now and then on a seamless surface, at no particular place.
    pub stalls: bool,
    /// Whether it catches at each tile even where the map has one rectangle, as code that reads the grid does.
    pub makes_seams: bool,
    /// Whether it keeps to one map whatever it is sent, or fails on another.
    pub keeps_its_map: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

/// What becomes of a falling body that presses on a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum OnWalls {
    #[default]
    Falls,
    /// At this steady speed.
    Slides(f64),
    IsSlowed,
    Hangs,
}

/// What becomes of a body that runs at a slope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnSlopes {
    /// As an exact solver would.
    Slides,
    Climbs,
    Stops,
    PassesThrough,
}

impl Habits {
    /// What a body of this size is forgiven.
    pub(in crate::check) fn tolerance(&self, body: DVec2) -> Tolerance {
        let scale = (self.tile / 16.0).min(body.min_element() / 4.0);
        let sunk = (DEEPER * self.sink).min(DEEPEST * body.min_element());
        Tolerance {
            position: (ANY_ENGINE.position * scale).max(SQRT_2 * self.grid + NOTICEABLE) + self.lag_pixels,
            depth: (ANY_ENGINE.depth * scale).max(sunk),
            speed: ANY_ENGINE.speed * scale,
            skin: self.skin,
            grid: self.grid,
            truncates: self.truncates,
            slides_on_slopes: self.on_slopes == Some(OnSlopes::Slides) && self.friction == 0.0,
            walks_slopes: true,
            ..ANY_ENGINE
        }
    }

    /// Whether a body goes along a surface with this normal more slowly than it is asked to.
    pub(in crate::check) fn slows_along(&self, normal: DVec2) -> bool {
        if normal.y == 0.0 { self.on_walls != OnWalls::Falls } else { self.friction > 0.0 }
    }

    fn of_moves(&self) -> Vec<String> {
        let mut words = Vec::new();
        if self.grid > 0.0 {
            let unit = match self.grid {
                1.0 => "whole pixels".into(),
                grid if grid < 1.0 => format!("1/{:.0} pixels", 1.0 / grid),
                grid => format!("steps of {grid} pixels"),
            };
            words.push(format!("moves in {unit}, {}", if self.truncates { "truncated" } else { "with a remainder" }));
        }
        if self.lag != 0.0 {
            let name = if self.lag > 0.75 { "moves before gravity (Euler)" } else { "takes half of gravity (Verlet)" };
            words.push(format!("its integrator {name}"));
        }
        words.extend(self.has_air_forces.then(|| "has drag or gravity of its own".into()));
        words.extend(self.first_axis.map(|axis| if axis == Axis::X { "x before y" } else { "y before x" }.into()));
        words
    }

    fn of_surfaces(&self) -> Vec<String> {
        let told = |is_so: bool, words: &str| is_so.then(|| words.to_owned());
        let on_walls = match self.on_walls {
            OnWalls::Falls => None,
            OnWalls::Slides(speed) => Some(format!("a wall slide at {speed:.0} px/s")),
            OnWalls::IsSlowed => Some("friction on walls".into()),
            OnWalls::Hangs => Some("hangs on walls".into()),
        };
        let all = [
            (self.skin > 0.0).then(|| format!("keeps a skin of {:.2} px", self.skin.max(0.01))),
            (self.sink > 0.0).then(|| format!("sinks {:.2} px into surfaces", self.sink.max(0.01))),
            (self.friction > 0.0).then(|| format!("floor friction takes {:.0}% a step", 100.0 * self.friction)),
            on_walls,
            told(self.stops_at_ceilings, "stops at a ceiling"),
            told(self.on_slopes == Some(OnSlopes::Stops), "cannot climb slopes"),
            told(self.on_slopes == Some(OnSlopes::PassesThrough), "passes through slopes"),
            told(self.falls_through_one_ways, "falls through one-ways"),
            told(self.stalls, "stalls now and then on seamless surfaces"),
            told(self.makes_seams && !self.keeps_its_map, "collides tile by tile whatever the geometry"),
            told(self.keeps_its_map, "plays only this map, so causes and changes to the level cannot be tried"),
        ];
        all.into_iter().flatten().collect()
    }
}

impl fmt::Display for Habits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [self.of_moves(), self.of_surfaces()].concat();
        if words.is_empty() {
            f.write_str("none; it moves as asked, and rests flush")
        } else {
            f.write_str(&words.join("; "))
        }
    }
}
