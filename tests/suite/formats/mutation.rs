//! Damaged files open or are refused, and never panic. `fuzz/` does the same at length.

use fastrand::Rng;
use snagless::format;
use snagless::level::Level;
use snagless::level::bake::bake;

use super::Folder;

const EXTREMES: [&str; 12] = [
    "0",
    "-1",
    "1",
    "17",
    "4096",
    "2147483647",
    "4294967295",
    "-2147483648",
    "99999999999999999999",
    "1e308",
    "0.5",
    "",
];

fn damage(text: &str, rng: &mut Rng) -> String {
    let at = text.floor_char_boundary(rng.usize(..text.len().max(1)));
    let (before, after) = text.split_at(at);
    let skip = after.floor_char_boundary(rng.usize(..40));
    match (rng.u8(..8), after.find(|letter: char| letter.is_ascii_digit())) {
        (0, _) => format!("{before}{}", &after[skip..]),
        (1, _) => format!("{before}{}{after}", &after[..skip]),
        (_, Some(digit)) => {
            let rest = after[digit..].trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
            format!("{before}{}{}{rest}", &after[..digit], rng.choice(EXTREMES).unwrap())
        }
        _ => before.into(),
    }
}

#[test]
fn whatever_opens_can_be_baked_saved_and_opened_again() {
    let folder = Folder::with_fixtures();
    folder.ok("convert room.tmx -o embedded.tmx");
    folder.ok("convert room.tmx -o embedded.tmj");
    folder.write("grid.csv", "1,0,2\n0,-1,0\n1,1,1\n");
    folder.write(
        "case.json",
        r#"{"tile":[16,16],"rows":["./","--"],"hz":60,"body":{"x":1,"y":2,"w":4,"h":4},"steps":9}"#,
    );
    for name in ["version-1.ron", "room.tmx", "embedded.tmx", "embedded.tmj", "world.ldtk", "grid.csv", "case.json"] {
        let (clean, path, mut opened) = (folder.text(name), folder.path(name), 0);
        for seed in 0..400 {
            let mut rng = Rng::with_seed(seed);
            let text = (0..rng.u8(1..3)).fold(clean.clone(), |text, _| damage(&text, &mut rng));
            let Ok(format::Opened { level, .. }) = format::from_str(&text, &path) else { continue };
            let (level, copy) = (Level { link: None, ..level }, folder.path("copy.ron"));
            bake(&level);
            let saved = format::to_string(&level, &copy).unwrap_or_else(|error| panic!("{name}, seed {seed}: {error}"));
            let again = format::from_str(&saved, &copy).unwrap_or_else(|error| panic!("{name}, seed {seed}: {error}"));
            assert!(again.level.layers == level.layers, "{name}, seed {seed}");
            opened += 1;
        }
        assert!((20..400).contains(&opened), "{name}: {opened} opened");
    }
}
