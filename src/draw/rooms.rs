//! The rooms of a world.

use std::collections::HashMap;

use glam::DVec2;

use super::{Art, Images, Layers, Scene};
use crate::level::Room;

/// Each room has its own views from afar, and all share their images.
#[derive(Default)]
pub struct RoomArt {
    images: Images,
    rooms: HashMap<usize, Art>,
}

impl RoomArt {
    /// Draws the room that has this `number` with its level's own pixels moved by `offset`.
    pub fn draw(&mut self, scene: &mut Scene, number: usize, room: &Room, offset: DVec2, layers: Layers) {
        if !scene.shows(room.level.pixel_bounds().moved(offset)) {
            return;
        }
        let art = self.rooms.entry(number).or_default();
        std::mem::swap(&mut art.images, &mut self.images);
        scene.moved(offset, |scene| {
            Art::background(scene, &room.level);
            art.layers(scene, &room.level, layers);
        });
        std::mem::swap(&mut art.images, &mut self.images);
    }
}
