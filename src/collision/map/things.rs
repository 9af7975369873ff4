//! What a collision map holds besides collision.

use super::data::{ArtFrame, ArtLayer, ObjectData, PlacedFrame, Property};
use crate::collision::ObjectRole;
use crate::geometry::Rect;

/// An entity or other object of a [`CollisionMap`](crate::CollisionMap).
#[derive(Clone, Copy, Debug)]
pub struct MapObject<'a>(pub(crate) &'a ObjectData);

impl<'a> MapObject<'a> {
    /// Unique in its level.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// May be empty.
    pub fn name(&self) -> &'a str {
        &self.0.name
    }

    /// Its entity kind, such as `start` or `goal`.
    pub fn kind(&self) -> &'a str {
        &self.0.kind
    }

    /// What the editor took it for in play, by its kind or by the project's lists.
    pub fn role(&self) -> Option<ObjectRole> {
        self.0.role
    }

    /// `[x, y, width, height]`.
    pub fn bounds(&self) -> [f64; 4] {
        [self.0.x, self.0.y, self.0.w, self.0.h]
    }

    /// The property of this name.
    pub fn property(&self, name: &str) -> Option<&'a Property> {
        self.0.properties.get(name)
    }
}

/// One tile to draw.
#[derive(Clone, Copy, Debug)]
pub struct ArtTile<'a> {
    pub(super) layer: &'a ArtLayer,
    pub(super) tile: &'a PlacedFrame,
    pub(super) frame: &'a ArtFrame,
}

impl<'a> ArtTile<'a> {
    /// The path of its image, relative to the map's file.
    pub fn image(&self) -> &'a str {
        &self.frame.image
    }

    /// `[x, y, width, height]` in the image's pixels.
    pub fn source(&self) -> [f64; 4] {
        array(&self.frame.source)
    }

    /// `[x, y, width, height]` in the map.
    pub fn bounds(&self) -> [f64; 4] {
        self.tile.at
    }

    /// Whether it is flipped `[horizontally, vertically, diagonally]`. The diagonal flip applies first.
    pub fn flips(&self) -> [bool; 3] {
        [4, 2, 1].map(|bit| self.tile.flips & bit != 0)
    }

    /// The [id](MapObject::id) of the object that it is the picture of, so that it can move with a platform or go with
    /// a pickup.
    pub fn object(&self) -> Option<u64> {
        self.tile.object
    }

    /// Its layer's opacity, from 0 to 1.
    pub fn opacity(&self) -> f64 {
        self.layer.opacity
    }
}

pub(crate) fn array(rect: &Rect) -> [f64; 4] {
    [rect.x, rect.y, rect.w, rect.h]
}
