//! The check, with its odds and fixes, on levels of shapes and on the same levels of full tiles.

use std::path::PathBuf;

use crate::support::{PRESET, SNAGLESS, cave, command, costs, generated, kept, scratch};

/// Sides of a cave that is checked again for each fix, and of one that is too large for that.
const CAVES: [u32; 2] = [128, 512];

pub fn run() {
    let check = |level: &PathBuf, flags: &[&str]| {
        let mut check = command(&[&SNAGLESS, &"check", level]);
        check.extend(flags.iter().map(Into::into));
        (check, 1)
    };
    let shaped_cave = |size| generated(&format!("shaped-cave-{size}.tmx"), "cave.py", size, &["shaped"]);
    let caves = CAVES.map(|size| (format!("cave {size}"), cave(size), shaped_cave(size)));
    for (name, full, shaped) in caves.into_iter().chain([("hill".into(), hill_of_full_tiles(), kept("hill.tmx"))]) {
        let [full, shaped] = costs([check(&full, &[PRESET]), check(&shaped, &[PRESET])]);
        println!("{name} of full tiles  {full}");
        println!("{name} of polygons    {shaped}: {}", shaped.against(full));
    }
    let ledges = generated("ledges-1000.tmj", "ledges.py", 1000, &[]);
    let [hill, bare, detailed] =
        costs([check(&kept("hill.tmx"), &[]), check(&ledges, &[PRESET, "--details=0"]), check(&ledges, &[PRESET])]);
    println!("hill, no physics named      {hill}");
    println!("1,000 ledges, no details    {bare}");
    println!("1,000 ledges, with details  {detailed}");
}

/// Each tile that has a shape is a line of its own in the hill's file.
fn hill_of_full_tiles() -> PathBuf {
    let hill = std::fs::read_to_string(kept("hill.tmx")).expect("the hill is read");
    let without_shape = |line: &str| match line.split_once("<objectgroup>") {
        Some((tile, _)) => format!("{tile}</tile>\n"),
        None => format!("{line}\n"),
    };
    let path = scratch("full-hill.tmx");
    std::fs::write(&path, hill.lines().map(without_shape).collect::<String>()).expect("the hill is written");
    path
}
