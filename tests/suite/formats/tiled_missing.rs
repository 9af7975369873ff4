//! Which of a map's absent files could change what collides.

use super::tiled_reading::open_case;
use super::{Folder, assert_says, tmx, tmx_layer};

#[test]
fn a_missing_tileset_counts_only_if_a_tile_of_it_is_placed() {
    let opened = open_case("missing-tileset/missing.tmx");
    assert!(matches!(&opened.missing[..], [only] if only.ends_with("old/terrain.tsx")), "{:?}", opened.missing);
    assert!(open_case("missing-tileset/found.tmx").missing.is_empty());
    let folder = Folder::new();
    folder.write("crate.tx", r#"<template><tileset firstgid="1" source="gone.tsx"/><object gid="1"/></template>"#);
    for (placed, counts) in [
        (tmx_layer("L", "1,0,0,0,0,0,0,8"), false),
        (tmx_layer("L", "9,0,9,0,0,0,0,10"), true),
        (r#"<objectgroup><object gid="9"/></objectgroup>"#.into(), true),
        (r#"<objectgroup><object template="crate.tx"/></objectgroup>"#.into(), true),
    ] {
        folder.write("map.tmx", tmx("", &format!(r#"<tileset firstgid="9" source="gone.tsx"/>{placed}"#)));
        let opened = folder.open("map.tmx");
        assert_eq!(opened.missing, Vec::from_iter(counts.then(|| folder.path("gone.tsx"))), "{placed}");
        assert_says(&opened.warnings.concat(), "gone.tsx is missing");
    }
}

#[test]
fn a_missing_template_counts_if_an_object_or_a_placed_tile_uses_it() {
    let folder = Folder::new();
    let group = r#"<objectgroup><object template="gone.tx"/></objectgroup>"#;
    for (placed, counts) in
        [(tmx_layer("L", "1,0,0,0,0,0,0,0"), false), (tmx_layer("L", "2,0,0,0,0,0,0,0"), true), (group.into(), true)]
    {
        folder.write("map.tmx", tmx(&format!(r#"<tile id="1">{group}</tile>"#), &placed));
        assert_eq!(folder.open("map.tmx").missing, Vec::from_iter(counts.then(|| folder.path("gone.tx"))), "{placed}");
    }
}

#[test]
fn a_missing_image_and_a_number_of_no_tileset_are_only_warnings() {
    let folder = Folder::new();
    let map = tmx(r#"<image source="gone.png"/>"#, &tmx_layer("L", "1,5,0,0,0,0,0,0"));
    folder.write("map.tmx", map.replace("firstgid=\"1\"", "firstgid=\"5\""));
    let opened = folder.open("map.tmx");
    assert!(opened.missing.is_empty());
    assert_says(&opened.warnings.concat(), "some tiles belong to no tileset");
    assert_says(&opened.warnings.concat(), "gone.png is missing");
}
