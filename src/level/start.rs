//! Guessing where an imported level's player starts, how big it is and how it moves.

use glam::{DVec2, IVec2};

use super::bake::bake;
use super::rule::words;
use super::{Content, Grid, Layer, Level, Object, PlacedLayer, SPRITE_LAYER, Tile};
use crate::collision::{Collider, Geometry, Material, Terrain};
use crate::geometry::{BodyShape, CellRect, Rect, cell_at, cell_rect, polygon};
use crate::limits::COORDINATE;
use crate::sim::{Physics, PlacedSprite, Role, Sprite};

/// Cells from the start within which a place is sought and passages are measured.
const REACH: i32 = 96;

/// The middle of a box's bottom edge, in shares of its size.
const FEET: DVec2 = DVec2::new(0.5, 1.0);

/// The points by which games place a body, the commonest first.
const ANCHORS: [DVec2; 9] = [
    FEET,
    DVec2::splat(0.5),
    DVec2::ZERO,
    DVec2::Y,
    DVec2::ONE,
    DVec2::X,
    DVec2::new(0.5, 0.0),
    DVec2::new(0.0, 0.5),
    DVec2::new(1.0, 0.5),
];

/// A box or a point that says where the player starts.
#[derive(Clone, Copy)]
struct Marker {
    area: Rect,
    pivot: Option<DVec2>,
}

impl Marker {
    /// The places that it may mean for a body of this size, the likeliest first.
    fn readings(self, size: DVec2) -> impl Iterator<Item = Rect> + Clone {
        let at = move |anchor: DVec2| Rect::new(self.area.min() + (self.area.size() - size) * anchor, size);
        self.pivot.into_iter().chain(ANCHORS).map(at)
    }
}

/// Adds a test sprite to the layer for them, which is made if need be.
pub fn add_sprite(level: &mut Level, mut sprite: Object) {
    // Its place is worked out from other things, which may be at the limit. Past that, the level could not be saved.
    sprite.position = sprite.position.clamp(DVec2::splat(*COORDINATE.start()), DVec2::splat(*COORDINATE.end()));
    if let Some(Layer { content: Content::Objects(objects), .. }) = level.layer_mut(SPRITE_LAYER) {
        return objects.push(sprite);
    }
    level.layers.push(Layer::new(SPRITE_LAYER, "Test sprites", Content::Objects(vec![sprite])));
}

/// Removes the test sprites from layers, and returns them in the pixels of the layers' parent.
pub fn take_sprites(layers: &mut [Layer]) -> Vec<Object> {
    let of_layer = |layer: &mut Layer| {
        let mut sprites = match &mut layer.content {
            Content::Objects(objects) => objects.extract_if(.., |object| object.sprite.is_some()).collect(),
            Content::Group(children) => take_sprites(children),
            _ => Vec::new(),
        };
        sprites.iter_mut().for_each(|sprite| sprite.position += layer.offset);
        sprites
    };
    layers.iter_mut().flat_map(of_layer).collect()
}

/// Adds the keyboard player with this body.
pub fn add_player(level: &mut Level, body: Rect) {
    let sprite = Sprite { shape: level.physics.shape, bevel: level.physics.bevel, ..Sprite::new(Role::Player) };
    let position = body.min();
    let size = body.size();
    add_sprite(level, Object { id: SPRITE_LAYER, position, size, sprite: Some(sprite), ..Object::default() });
}

/// Puts in the player that a level's source places, unless the level has one that somebody placed.
pub fn take_stated_player(level: &mut Level, PlacedSprite { id, bounds, sprite }: PlacedSprite) {
    let stated = Object { id, position: bounds.min(), size: bounds.size(), sprite: Some(sprite), ..Object::default() };
    match level.player() {
        None => add_sprite(level, stated),
        Some(own) if level.guessed_start => level.object_mut(own.id).into_iter().for_each(|it| it.clone_from(&stated)),
        Some(_) => {}
    }
    level.guessed_start = false;
}

/// Sets the player's size and speeds to suit the level, or to what its source states.
pub fn guess_physics(level: &mut Level, terrain: &Terrain) {
    if let Some(stated) = level.stated() {
        level.physics = stated.physics;
        return;
    }
    let mut physics = Physics::for_tile(level.tile());
    if is_top_down(level) {
        physics.gravity = 0.0;
        physics.body = level.tile() * 0.75;
    }
    // A start's box is often the whole picture, or a marker: it counts only if such a body gets about.
    if let Some(Marker { area: start, .. }) = marked_start(level) {
        let size = start.size() * DVec2::new(0.75, 0.875);
        let tiles = start.size() / level.tile();
        let believable = tiles.min_element() >= 2.0 && tiles.max_element() <= 8.0;
        let room = |way| passage(terrain, start.centre(), way);
        if believable && size.x <= room(IVec2::X) && size.y <= room(IVec2::NEG_Y) {
            physics = Physics { gravity: physics.gravity, body: size.round(), ..physics };
            let scale = (size.y / level.tile().y).max(1.0).sqrt();
            physics.run_speed = (physics.run_speed * scale).round();
            physics.jump_speed = (physics.jump_speed * scale).round();
            physics.max_fall = physics.max_fall.max(physics.jump_speed);
        }
    }
    if physics.validate().is_ok() {
        level.physics = physics;
    }
}

/// Adds the player, at the level's start or else on a floor.
pub fn place_player(level: &mut Level, terrain: &Terrain) {
    let start = find_start(level, terrain, level.physics.spec().size);
    level.guessed_start = start.is_guess;
    add_player(level, start.body);
}

/// Gives the player another size. That never puts it in a solid if it was free and there is room where it is.
pub fn resize_player(level: &mut Level, size: DVec2) {
    let Some(player) = level.player().filter(|player| player.bounds.size() != size) else { return };
    let terrain = bake(level);
    let old = player.bounds;
    let was_placed_here = level.link.is_some() && find_start(level, &terrain, old.size()).body == old;
    let body = if was_placed_here {
        let start = find_start(level, &terrain, size);
        level.guessed_start = start.is_guess;
        start.body
    } else {
        let mut readings = Marker { area: old, pivot: None }.readings(size);
        let on_its_feet = Rect::new(old.min() + (old.size() - size) * FEET, size);
        readings.find(|body| is_clear(&terrain, old) && is_clear(&terrain, *body)).unwrap_or(on_its_feet)
    };
    if let Some(object) = level.object_mut(player.id) {
        object.position += body.min() - old.min();
        object.size = size;
    }
}

/// Gives the player whichever of a size, a shape and a bevel are stated. A circle is as tall as it is wide.
pub fn reshape_player(level: &mut Level, size: Option<DVec2>, shape: Option<BodyShape>, bevel: Option<f64>) {
    let Some(player) = level.player() else { return };
    let size = size.unwrap_or(player.bounds.size());
    resize_player(level, if shape == Some(BodyShape::Circle) { DVec2::splat(size.x) } else { size });
    if let Some(Object { sprite: Some(sprite), .. }) = level.object_mut(player.id) {
        sprite.shape = shape.unwrap_or(sprite.shape);
        sprite.bevel = bevel.unwrap_or(sprite.bevel);
    }
}

/// Top-down maps have a floor under everything, or all that is within their walls, where a platformer has a background.
pub(super) fn is_top_down(level: &Level) -> bool {
    let layers = level.placed_layers();
    let grids = |is_wanted: fn(&str) -> bool| {
        let named =
            layers.iter().filter(move |it| it.parents.iter().chain([&it.layer]).any(|layer| is_wanted(&layer.name)));
        named.filter_map(
            |placed| if let Content::Tiles(grid) = &placed.layer.content { Some((placed, grid)) } else { None },
        )
    };
    let floors = grids(|name| words::mentions(name, "floor ground grass terrain land") && !words::scenery(name));
    let covered =
        floors.clone().map(|(placed, grid)| grid.census().values().sum::<u64>() as f64 * placed.cell.element_product());
    let walls = || grids(words::wall).next();
    let is_walled_in = |(floor, grid): (&PlacedLayer, _)| {
        walls().is_some_and(|(wall, walls)| {
            (wall.cell, wall.offset) == (floor.cell, floor.offset) && lies_within(grid, walls)
        })
    };
    covered.sum::<f64>() > 0.85 * level.pixel_bounds().area() || floors.take(1).any(is_walled_in)
}

/// Whether a floor meets walls, and not air, at nearly all its upper and its lower edges.
fn lies_within(floor: &Grid<Tile>, walls: &Grid<Tile>) -> bool {
    const MOST_LOOKED_AT: usize = 1 << 16;
    [IVec2::Y, IVec2::NEG_Y].into_iter().all(|way| {
        let edges =
            floor.iter().take(MOST_LOOKED_AT).map(|(cell, _)| cell).filter(|&cell| floor.get(cell + way).is_empty());
        let is_closed = |cell: IVec2| !walls.get(cell + way).is_empty() || !walls.get(cell).is_empty();
        let (closed, all) = edges.fold((0, 0), |(closed, all), cell| (closed + usize::from(is_closed(cell)), all + 1));
        all > 0 && 10 * closed >= 9 * all
    }) && floor.iter().take(MOST_LOOKED_AT).any(|(cell, _)| walls.get(cell).is_empty())
}

/// How narrow the passages around a point are: from nineteen surfaces in twenty, there is this much room that way.
fn passage(terrain: &Terrain, around: DVec2, way: IVec2) -> f64 {
    let solid = |cell| terrain.is(cell, Material::Solid);
    let surfaces = near(terrain, around).cells().filter(|&cell| !solid(cell) && solid(cell - way));
    let mut rooms: Vec<_> = surfaces.map(|cell| (0..8).take_while(|&far| !solid(cell + way * far)).count()).collect();
    rooms.sort_unstable();
    rooms.get(rooms.len() / 20).map_or(f64::INFINITY, |&cells| cells as f64 * terrain.tile().dot(way.abs().as_dvec2()))
}

fn near(terrain: &Terrain, point: DVec2) -> CellRect {
    let cell = cell_at(point, terrain.tile());
    CellRect::spanning(cell, cell).grown(REACH).intersection(&terrain.cells())
}

/// Where the level says that the player starts.
pub(super) fn marked_area(level: &Level) -> Option<Rect> {
    marked_start(level).map(|marker| marker.area)
}

/// The object that looks most like the player's start.
fn marked_start(level: &Level) -> Option<Marker> {
    let likeness = |name: &str| {
        let rest = "player hero spawn start point position pos location main character entity object prefab p";
        let is_plain = words::split(name).iter().all(|word| words::mentions(word, rest));
        let score = 2 * u8::from(words::mentions(name, "player hero playerstart playerspawn"))
            + u8::from(words::mentions(name, "spawn start spawnpoint startpoint"));
        // `enemy_spawn` and `player_death_zone` are something else.
        if is_plain { score } else { 0 }
    };
    let layers = level.placed_layers();
    let scored = layers.iter().flat_map(|placed| {
        placed.layer.objects().iter().filter(|object| object.sprite.is_none()).map(|object| {
            let own = likeness(&object.name).max(likeness(&object.kind));
            let pivot = level.entity_kinds.iter().find(|kind| kind.name == object.kind).and_then(|kind| kind.pivot);
            (4 * own + likeness(&placed.layer.name), Marker { area: object.bounds().moved(placed.offset), pivot })
        })
    });
    scored.filter(|(score, _)| *score > 0).min_by_key(|(score, _)| std::cmp::Reverse(*score)).map(|(_, marker)| marker)
}

struct Start {
    body: Rect,
    /// Whether the place is ours alone, and says nothing about the level.
    is_guess: bool,
}

fn find_start(level: &Level, terrain: &Terrain, size: DVec2) -> Start {
    let standing = |feet: DVec2| Rect::new(feet - DVec2::new(size.x / 2.0, size.y), size);
    let marked = marked_start(level);
    let readings = marked.into_iter().flat_map(|marker| marker.readings(size));
    let bounds = level.pixel_bounds();
    let wanted =
        readings.clone().next().unwrap_or(Rect::new(bounds.min() + bounds.size() * DVec2::new(0.15, 0.5), size));
    let needs_floor = marked.is_none() && !level.physics.is_top_down();
    let mut places: Vec<_> = near(terrain, wanted.centre())
        .cells()
        .map(|cell| standing(cell_rect(cell, terrain.tile()).min() + terrain.tile() * DVec2::new(0.5, 1.0)))
        .collect();
    places.sort_by(|a, b| a.min().distance_squared(wanted.min()).total_cmp(&b.min().distance_squared(wanted.min())));
    let free = |body: &Rect| is_clear(terrain, *body) && !terrain.overlaps(*body, Material::Hazard);
    let on_floor = |body: &Rect| {
        let below = Rect::new(DVec2::new(body.x, body.max().y), DVec2::new(body.w, terrain.tile().y));
        !colliders_touching(terrain, below).is_empty() && !terrain.overlaps(below, Material::Hazard)
    };
    let mut candidates = readings.chain(places).filter(free);
    let best = candidates.clone().find(|body| !needs_floor || on_floor(body)).or_else(|| candidates.next());
    // The nearest room for a body may be on the other side of a wall.
    let is_by = |(marker, body): (Marker, Rect)| marker.area.grown(terrain.tile().max_element()).overlaps(&body);
    Start { body: best.unwrap_or(wanted), is_guess: !marked.zip(best).is_some_and(is_by) }
}

fn is_clear(terrain: &Terrain, body: Rect) -> bool {
    colliders_touching(terrain, body).iter().all(|collider| collider.one_way)
}

fn colliders_touching(terrain: &Terrain, area: Rect) -> Vec<Collider> {
    let area = area.grown(-1e-3);
    let mut colliders = Vec::new();
    terrain.colliders_in(area, Geometry::Tiles, &mut colliders);
    let parts = |(a, b): (DVec2, DVec2)| area.corners().iter().all(|&p| (p - a).dot(polygon::outward(a, b)) >= 0.0);
    colliders.retain(|it| it.bounds.overlaps(&area) && !it.with_points(|points| polygon::edges(points).any(parts)));
    colliders
}
