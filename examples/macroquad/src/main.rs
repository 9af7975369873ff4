//! Draws and plays an exported level. Arrows run and drop through platforms, and Space jumps.
//!
//! ```text
//! snagless export maps/meadow.ron --art -o target/meadow/level.ron
//! cargo run --manifest-path examples/macroquad/Cargo.toml -- target/meadow/level.ron
//! ```

mod player;

use std::collections::hash_map::{Entry, HashMap};
use std::error::Error;
use std::path::{Path, PathBuf};

use macroquad::prelude::*;
use player::{DT, Keys, Player};
use snagless::{ArtTile, CollisionMap};

const ZOOM: f32 = 3.0;

fn rect([x, y, w, h]: [f64; 4]) -> Rect {
    Rect::new(x as f32, y as f32, w as f32, h as f32)
}

fn keys() -> Keys {
    let [left, right, up, down, jump] =
        [KeyCode::Left, KeyCode::Right, KeyCode::Up, KeyCode::Down, KeyCode::Space].map(is_key_down);
    Keys { left, right, up, down, jump }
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
            player.step(&map, keys());
            unplayed -= DT;
        }
        let body = rect(player.bounds());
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
