//! Converting beside Tiled, and how exporting grows.

use super::support::{SNAGLESS, cave, cost, scratch};

pub fn run() {
    let map = cave(2048);
    let ours = cost(&[&SNAGLESS, &"convert", &map, &"-o", &scratch("ours.tmj")], 0);
    let tiled = cost(&[&"tiled", &"--export-map", &"json", &map, &scratch("tiled.tmj")], 0);
    println!("2048x2048 .tmx to .tmj, snagless  {ours}");
    println!("2048x2048 .tmx to .tmj, Tiled     {tiled}");
    println!("  snagless takes {} (aim: at most 0.5 and 1)", ours.against(tiled));

    let mut smaller = None;
    for size in [1024, 2048, 4096] {
        let export = cost(&[&SNAGLESS, &"export", &cave(size), &"-o", &scratch("collision.ron")], 0);
        println!("{size}x{size} export                  {export}");
        if let Some(smaller) = smaller.replace(export) {
            println!("  four times the cells take {} (aim: at most 5)", export.against(smaller));
        }
    }
}
