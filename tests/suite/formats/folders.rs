//! Which files of a folder are its levels, Tiled's worlds, and what writing into a folder may replace.

use serde_json::json;
use snagless::format;

use super::{Folder, assert_says, tmx, tmx_layer};

fn listed(folder: &Folder, path: &str) -> Vec<String> {
    let entries = format::list(&folder.path(path)).unwrap_or_else(|error| panic!("{error}"));
    let name = |entry: &format::Entry| {
        entry.path.strip_prefix(folder.path(path)).unwrap().to_str().unwrap().replace('\\', "/")
    };
    entries.iter().map(name).collect()
}

fn floor() -> String {
    tmx("", &tmx_layer("Ground", "0,0,0,0,1,1,1,1"))
}

#[test]
fn an_editors_other_files_are_not_levels() {
    let folder = Folder::with_cases();
    assert_eq!(listed(&folder, "automapping-rules"), ["level.tmx"]);
    assert_eq!(listed(&folder, "ldtk-simplified-export"), ["game.ldtk"]);

    let exports = r#"<editorsettings><export target="../out/a.json" format="json"/></editorsettings><tileset"#;
    folder.write("game/maps/a.tmx", floor().replace("<tileset", exports));
    folder.write("game/out/a.json", folder.text("truncated-json/whole.json"));
    folder.write("game/maps/a_Ground.csv", "-1,-1\n0,0\n");
    folder.write("game/maps/a_2.csv", "0,0\n1,1\n");
    folder.write("game/maps/unlisted-rule.tmx", folder.text("automapping-rules/grass-rule.tmx"));
    folder.write("game/Rules.txt", "// mine\r\n[a*]\r\nrules\\more.txt\r\n");
    folder.write("game/rules/more.txt", "one.tmx\n");
    folder.write("game/rules/one.tmx", floor());
    folder.write("game/p.ldtk", folder.text("ldtk-value-groups.ldtk"));
    folder.write("game/p/tiled/0001_Room.tmx", floor());
    folder.write("game/target/CACHEDIR.TAG", "");
    folder.write("game/target/a.tmx", floor());
    folder.write("game/room.txt", "X    X\nX P  X\nXXXXXX\n");
    for (name, text) in [
        ("README.txt", "My game\n=======\n\nRun it with cargo run.\n----------------------\nThanks for playing!\n"),
        ("requirements.txt", "pygame==2.5.2\nnumpy==1.26.0\npytmx==3.32\n"),
        ("CREDITS.txt", "=========\n   ART\n=========\nBob\n---------\n"),
        ("high.csv", "100,3,1\n250,4,1\n900,9,2\n"),
        ("pom.xml", "<project><mapping/></project>"),
        ("maze.txt", "#.#.#.#\n#P..c.#\n#.#.#.#\n#######\n"),
        ("spaced.txt", "# . . #\n# P . #\n# # # #\n"),
        ("old.xml", &floor()),
        ("scores.txt", "1200\n"),
        ("empty.txt", ""),
        ("enemies.csv", "id,speed,health\n1,20,3\n2,40,1\n3,10,9\n4,5,5\n"),
        ("tsconfig.json", "{ // strict\n \"compilerOptions\": {}, }"),
        ("robot.world", "<sdf><world/></sdf>"),
    ] {
        folder.write(&format!("game/{name}"), text);
    }
    assert_eq!(
        listed(&folder, "game"),
        ["maps/a.tmx", "maps/a_2.csv", "maze.txt", "old.xml", "p.ldtk", "room.txt", "spaced.txt"]
    );
}

#[test]
fn a_broken_map_is_an_error_and_is_never_skipped() {
    let folder = Folder::with_cases();
    assert_says(&folder.refused("check truncated-json --solver swept"), "cut.json");
    let whole = folder.text("truncated-json/whole.json");
    let project = folder.text("ldtk-value-groups.ldtk");
    let cuts = (1..whole.trim_end().len()).step_by(37).map(|end| ("bad.json", whole.as_bytes()[..end].to_vec()));
    let others = [
        ("bad.json", project.as_bytes()[..12].to_vec()),
        ("bad.json", vec![]),
        ("bad.json", vec![0; 99]),
        ("bad.csv", vec![]),
        ("bad.json", b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n".to_vec()),
        ("bad.json", whole.replace("tilewidth\":", "tilewidth\"").into_bytes()),
        ("bad.csv", b"0,0,0,0\n<<<<<<< HEAD\n1,1,1,1\n=======\n1,0,1,1\n>>>>>>> other\n".to_vec()),
        ("bad.csv", b"0,0,0,0,0\n1,l,1,1,1\n1,1,1,1,\xe9\n".to_vec()),
        ("bad.world", br#"{"maps": [{"fileName": "whole"#.to_vec()),
    ];
    for (name, bytes) in cuts.chain(others) {
        let folder = Folder::new();
        folder.write("good.tmx", floor());
        folder.write(name, &bytes);
        assert_says(&folder.refused("check . --solver swept"), name);
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_is_followed_once_and_never_upwards() {
    let folder = Folder::new();
    ["pool/a.tmx", "game/maps/b.tmx", "other.tmx"].iter().for_each(|name| _ = folder.write(name, floor()));
    for (to, from) in [("../pool", "game/common"), ("maps", "game/again"), ("..", "game/up"), (".", "pool/round")] {
        std::os::unix::fs::symlink(to, folder.path(from)).unwrap();
    }
    assert_eq!(listed(&folder, "game"), ["maps/b.tmx", "common/a.tmx"]);
    folder.write("game/snagless.ron", r#"(format: "snagless-game", version: 1, exclude: ["common/a.tmx"])"#);
    assert_eq!(listed(&folder, "game"), ["maps/b.tmx"]);
}

#[test]
fn a_linked_level_stands_for_its_source() {
    let folder = Folder::with_cases();
    folder.ok("convert linked-and-source/cave.tmx -o linked-and-source/cave.ron --link --solver swept");
    assert_eq!(listed(&folder, "linked-and-source"), ["cave.ron"]);
    folder.ok("check linked-and-source");

    folder.write("game/p.ldtk", folder.text("ldtk-linear-layout.ldtk"));
    folder.ok("convert game/p.ldtk --level second -o game/links/two.ron --link");
    let entries = format::list(&folder.path("game")).unwrap();
    assert_eq!(entries.iter().map(|entry| &*entry.name).collect::<Vec<_>>(), ["links/two", "p/First", "p/Third"]);
}

#[test]
fn a_worlds_maps_are_levels_with_their_places() {
    let folder = Folder::with_cases();
    let place = |name: &str| folder.json(name)["world_position"].clone();
    folder.ok("export world/land.world -o out --to json");
    assert_eq!([place("out/west.json"), place("out/east.json")], [json!([0, 0]), json!([96, -16])]);
    assert_eq!(listed(&folder, "world"), ["east.tmx", "west.tmx"]);
    let report = folder.ok("check world/land.world --solver swept --format json").json();
    assert_eq!(report["levels"][1]["file"].as_str().unwrap().replace('\\', "/"), "world/east.tmx");

    // A link follows the world.
    folder.ok("convert world -o links --link");
    folder.replace("world/land.world", "\"x\": 96", "\"x\": 200");
    folder.ok("export links/east.ron -o east.json");
    assert_eq!(place("east.json"), json!([200, -16]));

    folder.replace("world/land.world", "west.tmx", "gone.tmx");
    assert_says(&folder.refused("check world --solver swept"), "gone.tmx");
}

#[test]
fn a_worlds_patterns_place_the_maps_that_they_match() {
    let folder = Folder::new();
    ["r_0_0.tmx", "r_-1_2.tmx", "menu.tmx"].iter().for_each(|name| _ = folder.write(name, floor()));
    let pattern =
        |regexp| json!({ "patterns": [{ "regexp": regexp, "multiplierX": 64, "multiplierY": 32, "offsetY": 5 }] });
    folder.write("a.world", pattern(r"r_(-?\d+)_(-?\d+)\.tmx").to_string());
    folder.ok("export a.world -o out --to json");
    assert_eq!(folder.json("out/r_-1_2.json")["world_position"], json!([-64, 69]));
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 2);
    for (regexp, cause) in
        [(r"r_(\d+)", "it needs two groups"), ("r_(", "the pattern \"r_(\""), ("(x)(y)", "it holds no maps")]
    {
        folder.write("a.world", pattern(regexp).to_string());
        assert_says(&folder.refused("export a.world -o out"), cause);
    }
}

#[test]
fn writing_into_a_folder_replaces_no_level_unless_forced() {
    let folder = Folder::with_cases();
    let work = folder.text("link-overwrites/g/g.ron");
    for flags in ["--link", ""] {
        assert_says(
            &folder.refused(&format!("convert link-overwrites/g.tmx -o link-overwrites/g {flags}")),
            "it is another level",
        );
        assert_eq!(folder.text("link-overwrites/g/g.ron"), work);
    }
    folder.ok("convert link-overwrites/g.tmx -o link-overwrites/g --force");
    assert_ne!(folder.text("link-overwrites/g/g.ron"), work);

    // The same again loses nothing, but a copy that has been worked on since would.
    (0..2).for_each(|_| _ = folder.ok("convert world -o copies --to tmj"));
    folder.replace("copies/east.tmj", "Ground", "Walls");
    assert_says(&folder.refused("convert world -o copies --to tmj"), "east.tmj: it is another level");
    assert_eq!(folder.path("copies").read_dir().unwrap().count(), 2);

    folder.write("cut.json", folder.text("truncated-json/cut.json"));
    assert_says(&folder.refused("export world/east.tmx -o cut.json"), "never overwrites");
}

#[test]
fn linking_a_folder_again_keeps_each_links_rule_and_physics() {
    for out in ["links", "maps"] {
        let folder = Folder::new();
        folder.write("maps/a.tmx", floor());
        folder.ok(&format!("convert maps -o {out} --link --solver swept --solid 'Ground as cells'"));
        folder.write("maps/b.tmx", floor());
        let first = folder.text(&format!("{out}/a.ron"));
        assert_says(&folder.ok(&format!("convert maps -o {out} --link")).stdout, "Kept");
        assert!(folder.text(&format!("{out}/a.ron")) == first && folder.path(&format!("{out}/b.ron")).exists());

        folder.ok(&format!("convert maps -o {out} --link --hz 30"));
        let level = folder.open(&format!("{out}/a.ron")).level;
        assert_eq!(
            (level.physics.hz, level.physics.solver.name, &*level.solid.to_string()),
            (30.0, "swept", "layer=Ground as cells")
        );
    }
}

#[test]
fn a_missing_file_fails_the_job_where_it_could_change_what_collides() {
    let folder = Folder::with_cases();
    for job in ["export missing-tileset/missing.tmx -o out.json", "check missing-tileset/missing.tmx --solver swept"] {
        for flags in ["", "--solid Ground", "--solid 'Ground as cells; hazard: tile.spike'"] {
            assert_says(&folder.refused(&format!("{job} {flags}")), "cannot be known without");
            assert!(!folder.path("out.json").exists());
        }
    }
    folder.ok("export missing-tileset/missing.tmx -o out.json --solid 'Ground as cells'");
    folder.replace(
        "missing-tileset/missing.tmx",
        "</map>",
        r#"<objectgroup name="Drawn"><object width="9" height="9"/></objectgroup></map>"#,
    );
    folder.ok("export missing-tileset/missing.tmx -o out.json --solid Drawn");

    // A copy is no way round it.
    folder.ok("convert missing-tileset/missing.tmx -o copy.ron --solid Ground");
    assert_says(&folder.refused("check copy.ron"), "terrain.tsx");

    folder.replace(
        "missing-tileset/found.tmx",
        "</map>",
        r#"<objectgroup name="Drawn"><object template="gone.tx"/></objectgroup></map>"#,
    );
    assert_says(&folder.refused("export missing-tileset/found.tmx -o out.json --solid Ground,Drawn"), "gone.tx");
    folder.ok("export missing-tileset/found.tmx -o out.json --solid Ground");
}
