//! Converting beside Tiled, and how exporting grows.

use crate::support::{SNAGLESS, cave, command, costs, print_growth, scratch, tiled_converts};

pub fn run() {
    let convert = command(&[&SNAGLESS, &"convert", &cave(2048), &"-o", &scratch("ours.tmj")]);
    let [ours, tiled] = costs([(convert, 0), tiled_converts(2048)]);
    println!("2048x2048 .tmx to .tmj, Tiled     {tiled}");
    println!("2048x2048 .tmx to .tmj, snagless  {ours}: {}", ours.against(tiled));

    let export =
        |size| (command(&[&SNAGLESS, &"export", &cave(size), &"-o", &scratch(&format!("collision-{size}.ron"))]), 0);
    print_growth("export", costs([1024, 2048, 4096].map(export)));
}
