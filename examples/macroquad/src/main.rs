//! Draws and plays an exported level. Arrows run and drop through platforms, and Space jumps.
//!
//! ```text
//! snagless export maps/meadow.ron --art -o target/meadow/level.ron
//! cargo run --manifest-path examples/macroquad/Cargo.toml -- target/meadow/level.ron
//! ```

use std::collections::hash_map::{Entry, HashMap};
use std::error::Error;
use std::path::{Path, PathBuf};

use macroquad::prelude::*;
use snagless::{ArtTile, Body, CollisionMap};

const DT: f64 = 1.0 / 60.0;
const GRAVITY: f64 = 900.0;
const RUN: f64 = 120.0;
const JUMP: f64 = 320.0;
const CLIMB: f64 = 70.0;
const SIZE: [f64; 2] = [12.0, 14.0];
const ZOOM: f32 = 3.0;

fn rect([x, y, w, h]: [f64; 4]) -> Rect {
    Rect::new(x as f32, y as f32, w as f32, h as f32)
}

struct Player {
    body: Body,
    grounded: bool,
}

impl Player {
    fn at_start(map: &CollisionMap) -> Self {
        let start = map.objects().find(|object| matches!(object.kind(), "player" | "start"));
        let [x, y, ..] = start.map_or(map.bounds(), |object| object.bounds());
        Self { body: Body::rect([x, y], SIZE), grounded: false }
    }

    fn bounds(&self) -> Rect {
        let [x, y] = self.body.position();
        rect([x, y, SIZE[0], SIZE[1]])
    }

    fn touches(&self, mut zones: impl Iterator<Item = [f64; 4]>) -> bool {
        zones.any(|zone| rect(zone).overlaps(&self.bounds()))
    }

    fn step(&mut self, map: &CollisionMap) {
        let held = |key| f64::from(u8::from(is_key_down(key)));
        let fall = if self.grounded && is_key_down(KeyCode::Space) {
            -JUMP
        } else if is_key_down(KeyCode::Up) && self.touches(map.ladders()) {
            -CLIMB
        } else {
            self.body.velocity()[1] + GRAVITY * DT
        };
        self.body.set_velocity([RUN * (held(KeyCode::Right) - held(KeyCode::Left)), fall]);
        self.body.set_drops_through(is_key_down(KeyCode::Down));
        self.grounded = map.move_body(&mut self.body, DT).iter().any(|hit| hit.normal()[1] < -0.5);
        if self.touches(map.hazards()) || self.bounds().y > rect(map.bounds()).bottom() {
            *self = Self::at_start(map);
        }
    }
}

fn load_textures<'a>(map: &'a CollisionMap, folder: &Path) -> Result<HashMap<&'a str, Texture2D>, Box<dyn Error>> {
    let mut textures = HashMap::new();
    for tile in map.art() {
        if let Entry::Vacant(entry) = textures.entry(tile.image()) {
            let path = folder.join(tile.image());
            let bytes = std::fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
            let texture = Texture2D::from_image(&Image::from_file_with_format(&bytes, None)?);
            texture.set_filter(FilterMode::Nearest);
            entry.insert(texture);
        }
    }
    Ok(textures)
}

fn draw_tile(tile: &ArtTile, texture: &Texture2D) {
    let place = rect(tile.bounds());
    let [horizontal, vertical, diagonal] = tile.flips();
    // A diagonal flip is a quarter turn of the picture upside down.
    let (flip_x, flip_y) = if diagonal { (vertical, !horizontal) } else { (horizontal, vertical) };
    let rotation = if diagonal { std::f32::consts::FRAC_PI_2 } else { 0.0 };
    let source = Some(rect(tile.source()));
    let dest_size = Some(place.size());
    let parameters = DrawTextureParams { source, dest_size, flip_x, flip_y, rotation, pivot: None };
    draw_texture_ex(texture, place.x, place.y, Color { a: tile.opacity() as f32, ..WHITE }, parameters);
}

async fn play() -> Result<(), Box<dyn Error>> {
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or("name a level exported with --art")?);
    let map = CollisionMap::load(&path)?;
    let textures = load_textures(&map, path.parent().unwrap_or(Path::new("")))?;
    let mut player = Player::at_start(&map);
    let mut unplayed = 0.0;
    while !is_key_pressed(KeyCode::Escape) {
        unplayed += f64::from(get_frame_time()).min(0.25);
        while unplayed >= DT {
            player.step(&map);
            unplayed -= DT;
        }
        let body = player.bounds();
        let zoom = 2.0 * ZOOM / vec2(screen_width(), screen_height());
        clear_background(Color::from_hex(0x1d2539));
        set_camera(&Camera2D { target: (body.center() * ZOOM).round() / ZOOM, zoom, ..Camera2D::default() });
        map.art().for_each(|tile| draw_tile(&tile, &textures[tile.image()]));
        draw_rectangle(body.x, body.y, body.w, body.h, GOLD);
        next_frame().await;
    }
    Ok(())
}

#[macroquad::main("Snagless")]
async fn main() {
    if let Err(error) = play().await {
        eprintln!("error: {error}");
        std::process::exit(2);
    }
}
