//! Every level reader. What opens must bake, save and open again with all its layers.
//!
//! `cargo fuzz run level fuzz/corpus/level tests/fixtures tests/scenarios/textbook`

#![no_main]

use snagless::format;
use snagless::level::Level;
use snagless::level::bake::bake;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The fixtures' tilesets and external levels are found from here. Nothing is written.
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures");
    for extension in format::EXTENSIONS {
        let Ok(opened) = format::from_str(text, &folder.join("fuzzed").with_extension(extension)) else { continue };
        let (level, copy) = (Level { link: None, shared: None, ..opened.level }, folder.join("copy.ron"));
        bake(&level);
        if level.bounds.count() < 1 << 16 {
            let saved = format::to_string(&level, &copy).unwrap();
            let again = format::from_str(&saved, &copy).unwrap().level;
            assert!(again.placed_layers().len() == level.placed_layers().len() && again.solid == level.solid);
        }
    }
});
