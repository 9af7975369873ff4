//! What is said of a scene: each thing once, however many nodes it holds for.

use std::collections::{BTreeMap, BTreeSet};

/// Something of Godot's that a level does not hold just as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    Vanished,
    UnreadOverlay,
    Placeholder,
    OtherWorld,
    UnknownBody,
    Drifting,
    OffGrid,
    OutsideTexture,
    UnknownTile,
    SidewaysOneWay,
    TiltedOneWay,
    Conveyor,
    HalfPlane,
    Ray,
    CrossesItself,
    Moving,
    Round,
    Actor,
    OffMask,
}

impl Remark {
    fn text(self) -> &'static str {
        match self {
            Self::Vanished => "the scene changes or adds to nodes that its instances no longer have",
            Self::UnreadOverlay => "scenes that cannot be read are taken for user interface, and left out",
            Self::Placeholder => "placeholders, which only a script loads, are left out",
            Self::OtherWorld => "what is in another viewport is in another world, and is left out",
            Self::UnknownBody => "shapes under a class that is not one of Godot's own bodies are left out",
            Self::Drifting => "what the camera or the window's size moves is taken where the file has it",
            Self::OffGrid => {
                "a layer that is slanted, or scaled to part of a pixel, collides tile by tile, with seams that Godot merges"
            }
            Self::OutsideTexture => "tiles that lie outside their texture are left out, as in Godot",
            Self::UnknownTile => "cells whose tiles are not in the tile set are left out, as in Godot",
            Self::SidewaysOneWay => "one-ways that do not block downwards are left out",
            Self::TiltedOneWay => "one-ways that are tilted are taken to block straight down",
            Self::Conveyor => "conveyors are taken to stand still",
            Self::HalfPlane => "a world boundary is solid only as far as the level's edges",
            Self::Ray => "separation rays are left out",
            Self::CrossesItself => "polygons that cross themselves are filled, though Godot may give them no collision",
            Self::Moving => {
                "animatable bodies stand where they start, unless they are boxes that an animation takes there and back at one speed"
            }
            Self::Round => "solid circles and capsules are polygons of 64 sides",
            Self::Actor => "other characters and rigid bodies do not collide",
            Self::OffMask => "some shapes are on no layer of the player's collision_mask, and so do not collide",
        }
    }

    /// Whether it is true of many a sound scene, and so is no warning.
    fn is_usual(self) -> bool {
        self >= Self::Moving
    }
}

#[derive(Default)]
pub struct Remarks {
    /// The names of the nodes that each holds for.
    about: BTreeMap<Remark, BTreeSet<String>>,
    warnings: Vec<String>,
    notes: Vec<String>,
}

impl Remarks {
    pub fn add(&mut self, remark: Remark, name: &str) {
        let names = self.about.entry(remark).or_default();
        if !names.contains(name) {
            names.insert(name.into());
        }
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.warnings.push(text.into());
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.notes.push(text.into());
    }

    /// The warnings, and the notes.
    pub fn into_sentences(mut self) -> (Vec<String>, Vec<String>) {
        const MOST_NAMED: usize = 3;
        for (remark, names) in self.about {
            let named: Vec<_> = names.iter().take(MOST_NAMED).map(String::as_str).collect();
            let more = Some(names.len() - named.len()).filter(|&more| more > 0);
            let more = more.map(|more| format!(" and {more} more")).unwrap_or_default();
            let list = if remark.is_usual() { &mut self.notes } else { &mut self.warnings };
            list.push(format!("{}: {}{more}", remark.text(), named.join(", ")));
        }
        (self.warnings, self.notes)
    }
}
