//! Converting beside Tiled, and how exporting grows.

use crate::support::{SNAGLESS, cave, command, costs, generated, print_growth, scratch, tiled_converts};

pub fn run() {
    let convert = command(&[&SNAGLESS, &"convert", &cave(2048), &"-o", &scratch("ours.tmj")]);
    let [ours, tiled] = costs([(convert, 0), tiled_converts(2048)]);
    println!("2048x2048 .tmx to .tmj, Tiled     {tiled}");
    println!("2048x2048 .tmx to .tmj, snagless  {ours}: {}", ours.against(tiled));

    let export =
        |size| (command(&[&SNAGLESS, &"export", &cave(size), &"-o", &scratch(&format!("collision-{size}.ron"))]), 0);
    let [ours, tiled] = costs([export(2048), tiled_converts(2048)]);
    println!("2048x2048 exported                {ours}: {} of Tiled's {tiled}", ours.against(tiled));
    print_growth("export", costs([1024, 2048, 4096].map(export)));

    for (kind, ending, counts) in [("rooms", "ldtk", [200, 2000]), ("walls", "tmj", [5000, 50_000])] {
        let export = |count| {
            let level = generated(&format!("{kind}-{count}.{ending}"), "many.py", count, &[kind]);
            (command(&[&SNAGLESS, &"export", &level, &"-o", &scratch(&format!("{kind}-{count}"))]), 0)
        };
        let [few, many] = costs(counts.map(export));
        println!("export {} {kind}  {few}", counts[0]);
        println!("export {} {kind}  {many}: {}", counts[1], many.against(few));
    }
}
