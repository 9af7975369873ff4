//! A whole platformer on an exported level. Arrows run and climb, Space jumps and X dashes. Export again, or save a
//! level that exports on save, and the game takes it up as you play.
//!
//! ```text
//! snagless export maps/meadow.ron --art -o target/meadow/level.ron
//! cargo run --manifest-path examples/macroquad/Cargo.toml -- target/meadow/level.ron
//! ```

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use macroquad::prelude::*;
use snagless::{ArtTile, CollisionMap, Keys, ObjectRole, Player};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn rect([x, y, w, h]: [f64; 4]) -> Rect {
    Rect::new(x as f32, y as f32, w as f32, h as f32)
}

fn keys() -> Keys {
    let codes = [KeyCode::Left, KeyCode::Right, KeyCode::Up, KeyCode::Down, KeyCode::Space, KeyCode::X];
    let keys = [Keys::LEFT, Keys::RIGHT, Keys::UP, Keys::DOWN, Keys::JUMP, Keys::DASH];
    codes.into_iter().zip(keys).filter(|(code, _)| is_key_down(*code)).fold(Keys::NONE, |all, (_, key)| all | key)
}

fn load(path: &Path) -> Result<(CollisionMap, HashMap<String, Texture2D>, Player)> {
    let map = CollisionMap::load(path)?;
    let mut textures = HashMap::new();
    for name in map.art().map(|tile| tile.image()).collect::<HashSet<_>>() {
        let bytes = std::fs::read(path.with_file_name(name)).map_err(|error| format!("{name}: {error}"))?;
        textures.insert(name.to_owned(), Texture2D::from_image(&Image::from_file_with_format(&bytes, None)?));
    }
    let player = Player::at_start(&map).ok_or("the level has no player")?;
    Ok((map, textures, player))
}

fn draw_tile(tile: &ArtTile, texture: &Texture2D, [right, down]: [f64; 2]) {
    let place = rect(tile.bounds()).offset(vec2(right as f32, down as f32));
    let [horizontal, vertical, diagonal] = tile.flips();
    // A diagonal flip is a quarter turn of the picture upside down.
    let (flip_x, flip_y) = if diagonal { (vertical, !horizontal) } else { (horizontal, vertical) };
    let rotation = if diagonal { std::f32::consts::FRAC_PI_2 } else { 0.0 };
    let (source, dest_size) = (Some(rect(tile.source())), Some(place.size()));
    let parameters = DrawTextureParams { source, dest_size, flip_x, flip_y, rotation, pivot: None };
    draw_texture_ex(texture, place.x, place.y, Color { a: tile.opacity() as f32, ..WHITE }, parameters);
}

fn draw(map: &CollisionMap, textures: &HashMap<String, Texture2D>, player: &Player, taken: &HashSet<u64>) {
    let fill = |place: Rect, color| draw_rectangle(place.x, place.y, place.w, place.h, color);
    let zoom = 6.0 / vec2(screen_width(), screen_height());
    clear_background(Color::from_hex(0x1d2539));
    set_camera(&Camera2D { target: (rect(player.bounds()).center() * 3.0).round() / 3.0, zoom, ..Default::default() });
    let now = map.after(player.steps());
    for tile in map.art().filter(|tile| tile.object().is_none_or(|id| !taken.contains(&id))) {
        let carrier = now.platforms().find(|platform| tile.object().is_some() && platform.object() == tile.object());
        draw_tile(&tile, &textures[tile.image()], carrier.map_or([0.0; 2], |platform| platform.offset()));
    }
    // What has no picture is a plain box.
    let done: HashSet<_> = map.art().filter_map(|tile| tile.object()).chain(taken.iter().copied()).collect();
    let plain = now.platforms().filter(|platform| platform.object().is_none_or(|id| !done.contains(&id)));
    plain.for_each(|platform| fill(rect(platform.bounds()), BEIGE));
    for object in map.objects().filter(|object| object.role().is_some() && !done.contains(&object.id())) {
        let color = if object.role() == Some(ObjectRole::Pickup) { GOLD } else { GREEN };
        fill(rect(object.bounds()), Color { a: 0.4, ..color });
    }
    fill(rect(player.bounds()), if player.is_dashing() { WHITE } else { SKYBLUE });
    set_default_camera();
}

async fn play() -> Result<()> {
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or("name a level exported with --art")?);
    let changed = || path.metadata().and_then(|file| file.modified()).ok();
    set_default_filter_mode(FilterMode::Nearest);
    let (mut map, mut textures, mut player) = load(&path)?;
    let (mut loaded_at, mut checkpoint, mut taken) = (changed(), player.position(), HashSet::new());
    let (mut unplayed, mut finished) = (0.0, None);
    while !is_key_pressed(KeyCode::Escape) {
        if std::mem::replace(&mut loaded_at, changed()) != loaded_at
            && let Ok(fresh) = load(&path).inspect_err(|error| eprintln!("not reloaded: {error}"))
        {
            let (place, steps) = (player.position(), player.steps());
            (map, textures, player) = fresh;
            player.set_position(place)?;
            player.set_steps(steps);
        }
        unplayed += f64::from(get_frame_time()).min(0.25) * map.hz();
        while unplayed >= 1.0 {
            unplayed -= 1.0;
            player.step(&map, keys());
            for object in player.touched(&map) {
                match object.role() {
                    Some(ObjectRole::Pickup) => drop(taken.insert(object.id())),
                    Some(ObjectRole::Checkpoint) => checkpoint = player.position(),
                    Some(ObjectRole::Goal) => finished = finished.or(Some(player.steps() as f64 / map.hz())),
                    _ => {}
                }
            }
            if player.is_hurt() || player.is_crushed() || player.position()[1] > rect(map.bounds()).bottom().into() {
                player.respawn(checkpoint)?;
            }
        }
        draw(&map, &textures, &player, &taken);
        let time = finished.map_or(String::new(), |seconds| format!("Finished in {seconds:.2} s"));
        draw_text(format!("Picked up {}   {time}", taken.len()), 16.0, 32.0, 32.0, WHITE);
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
