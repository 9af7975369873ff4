//! Levels that lie side by side, and are one place to a player.

use std::collections::HashSet;

use glam::DVec2;

use super::bake::{bake, furnish};
use super::{Accepted, Content, InvalidLevel, Layer, Level, Object, Value, check_area};
use crate::collision::Terrain;
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Buckets, CellRect, Rect};
use crate::sim::Role;

#[derive(Clone, Debug)]
pub struct Room {
    pub name: String,
    pub level: Level,
    /// The level, baked.
    pub terrain: Terrain,
    /// From the level's pixels to the world's.
    pub place: DVec2,
}

impl Room {
    pub fn new(name: String, level: Level, place: DVec2) -> Self {
        Self { name, terrain: bake(&level), level, place }
    }

    pub fn bounds(&self) -> Rect {
        self.level.pixel_bounds().moved(self.place)
    }

    /// Whether it says itself where the player starts.
    pub fn has_start(&self) -> bool {
        !self.level.guessed_start && super::roles::player(&self.level).is_some()
    }

    /// LDtk can stack levels, which a player gets between by other means than walking.
    fn depth(&self) -> Option<&Value> {
        self.level.properties.get("worldDepth")
    }
}

#[derive(Clone, Debug)]
pub struct World {
    pub rooms: Vec<Room>,
    /// The room that gives the world its player, its physics and its tile size.
    pub home: usize,
}

/// A world as one level.
#[derive(Clone, Debug)]
pub struct Joined {
    /// It has the objects of all the rooms, and no cells.
    pub level: Level,
    pub terrain: Terrain,
}

impl World {
    /// There must be a room. Its home is the first that has a start.
    pub fn new(rooms: Vec<Room>) -> Self {
        Self { home: rooms.iter().position(Room::has_start).unwrap_or(0), rooms }
    }

    pub fn home(&self) -> &Room {
        &self.rooms[self.home]
    }

    /// With their numbers: home, and then the others that are at its depth.
    pub fn joined_rooms(&self) -> impl Iterator<Item = (usize, &Room)> + Clone {
        let others = self
            .rooms
            .iter()
            .enumerate()
            .filter(|(number, room)| *number != self.home && room.depth() == self.home().depth());
        std::iter::once((self.home, self.home())).chain(others)
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.joined_rooms().flat_map(|(_, room)| room.bounds().corners()))
    }

    /// The room that holds a point, or one on whose edge it lies.
    pub fn room_at(&self, point: DVec2) -> Option<usize> {
        self.joined_rooms().find(|(_, room)| room.bounds().contains(point)).map(|(number, _)| number)
    }

    /// In pixels from `corner`, which is a point of the world.
    pub fn join(&self, corner: DVec2) -> Result<Joined, InvalidLevel> {
        let home = &self.home().level;
        let tile = home.tile();
        let area = self.bounds().moved(-corner);
        let [min, max] = [(area.min() / tile).floor(), (area.max() / tile).ceil()].map(|it| it.as_i64vec2());
        let bounds: CellRect = check_area(min, max.saturating_sub(min))?;
        let rooms = self.joined_rooms().map(|(number, room)| (number, room, room.place - corner));
        let mut terrain =
            Terrain::of_rooms(tile, bounds, &Vec::from_iter(rooms.clone().map(|(_, room, at)| (&room.terrain, at))));

        let mut objects = Vec::new();
        let mut accepted = Vec::new();
        let mut taken = HashSet::new();
        let mut spare_ids = 1..;
        for (number, room, at) in rooms {
            let is_wanted =
                |object: &Object| number == self.home || object.sprite.is_none_or(|it| it.role != Role::Player);
            for (_, offset, object) in room.level.objects().filter(|(.., object)| is_wanted(object)) {
                let id =
                    std::iter::once(object.id).chain(&mut spare_ids).find(|&id| taken.insert(id)).unwrap_or_default();
                objects.push(Object { id, position: object.position + offset + at, ..object.clone() });
            }
            let moved = |one: &Accepted| Accepted {
                area: one.area.moved(at),
                level_size: None,
                in_project: false,
                ..one.clone()
            };
            accepted.extend(room.level.accepted.iter().map(moved));
        }
        let layers = vec![Layer::new(1, "Objects", Content::Objects(objects))];
        let level = Level { bounds, layers, accepted, world_position: corner, ..home.clone() };
        furnish(&level, &mut terrain);
        Ok(Joined { level, terrain })
    }

    /// What keeps it from being one seamless place, as sentences.
    pub fn warnings(&self) -> Vec<String> {
        let joined: Vec<_> = self.joined_rooms().map(|(_, room)| room).collect();
        let tile = self.home().level.tile();
        let index = Buckets::new(joined.iter().map(|room| room.bounds()).collect(), tile);
        let near = |own: usize, margin: f64| index.touching(index.bounds(own).grown(margin)).any(|other| other != own);
        let those = |is_such: &dyn Fn(usize) -> bool| -> Vec<&Room> {
            (0..joined.len()).filter(|&room| is_such(room)).map(|room| joined[room]).collect()
        };
        let lists = [
            (
                "left out, as at another depth",
                self.rooms.iter().filter(|room| room.depth() != self.home().depth()).collect(),
            ),
            ("touching no other room", those(&|room| joined.len() > 1 && !near(room, NOTICEABLE))),
            ("overlapping another room", those(&|room| near(room, -NOTICEABLE))),
            (
                "off the world's grid, so its cells collide as free shapes",
                those(&|room| !joined[room].terrain.lines_up(tile, joined[room].place)),
            ),
        ];
        let sentence = |(what, rooms): (&str, Vec<&Room>)| {
            const MOST_NAMED: usize = 5;
            let names: Vec<_> = rooms.iter().take(MOST_NAMED).map(|room| room.name.as_str()).collect();
            let more = if rooms.len() > MOST_NAMED {
                format!(" and {} more", rooms.len() - MOST_NAMED)
            } else {
                String::new()
            };
            (!rooms.is_empty()).then(|| format!("{what}: {}{more}", names.join(", ")))
        };
        lists.into_iter().filter_map(sentence).collect()
    }
}
