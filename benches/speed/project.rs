//! A second check of a project of 100 levels in which one has changed, and other people's levels under real engines.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{PRESET, SNAGLESS, cave, command, cost, costs, scratch};

const PLATFORMERS: [&str; 6] = [
    "phaser-blog/post-2/assets/tilemaps/platformer.json",
    "phaser-blog/post-5/assets/tilemaps/level.tmx",
    "bevy_ecs_tiled/demo_platformer/demo.tmx",
    "melonjs/platformer/data/map/map1.tmx",
    "flixel-demos/Platformers/EZPlatformer/assets/level.csv",
    "ldtk/Typical_2D_platformer_example.ldtk",
];

pub fn run() {
    second_check();
    match std::env::var_os("SNAGLESS_CORPUS") {
        Some(corpus) => under_engines(corpus.as_ref()),
        None => println!("SNAGLESS_CORPUS names no folder of maps, so Box2D and Rapier are left out"),
    }
}

fn second_check() {
    let folder = scratch("project");
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).expect("the folder is made");
    std::fs::write(folder.join("snagless.ron"), r#"(format: "snagless-game", version: 1)"#).expect("it is written");
    let put = |size, number| std::fs::copy(cave(size), folder.join(format!("{number}.tmx"))).expect("it is copied");
    (0..100).for_each(|number| _ = put(48, number));
    let check = command(&[&SNAGLESS, &"check", &folder, &PRESET]);
    let first = cost(&check, 1);
    put(64, 50);
    let second = cost(&check, 1);
    println!("check of 100 levels          {first}\nagain, with one changed      {second}: {}", second.against(first));
    let printed = |more: &[&str]| Command::new(&check[0]).args(&check[1..]).args(more).output().expect("it runs");
    assert!(printed(&[]) == printed(&["--no-cache"]));
}

fn under_engines(corpus: &Path) {
    let levels: Vec<PathBuf> = PLATFORMERS.iter().map(|path| corpus.join(path)).collect();
    let check = |preset: &str| {
        let mut words = command(&[&SNAGLESS, &"check", &"--preset", &preset]);
        words.extend(levels.iter().map(OsString::from));
        (words, 1)
    };
    let [box2d, rapier] = costs(["box2d-tiles", "rapier-tiles"].map(check));
    println!("nine platformer levels, Box2D   {box2d}\nnine platformer levels, Rapier  {rapier}");
}
