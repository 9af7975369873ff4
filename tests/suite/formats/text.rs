//! Levels written as rows of characters.

use snagless::level::Level;

use super::{Folder, assert_says, drawn, read, solid};

const ROOM: &str = "X        X\nX  C  == X\nX P ^    X\nXXXXXxXXXX\n";

fn exported(text: impl AsRef<[u8]>, flags: &str) -> Level {
    let folder = Folder::new();
    folder.write("room.txt", text);
    folder.ok(&format!("convert room.txt -o room.ron {flags}"));
    folder.open("room.ron").level
}

#[test]
fn characters_are_guessed_by_custom_and_the_start_places_the_player() {
    let opened = read("room.txt", ROOM);
    assert_eq!(drawn(&opened.level), ["#........#", "#.....##.#", "#...^....#", "##########"]);
    assert_says(&opened.doubts[0].to_string(), "may be one-way");
    let player = opened.level.player().unwrap().bounds;
    assert_eq!((player.centre().x, player.max().y, opened.level.guessed_start), (40.0, 48.0, false));
}

#[test]
fn solid_names_the_characters_and_letter_case_tells_them_apart() {
    assert_eq!(drawn(&exported(ROOM, "--solid X"))[3], "#####.####");
    for rule in
        ["Xx; one-way: =; hazard: ^", "X,x; one-way: '='; hazard: value=^", "value=X,x; one-way: value==; hazard: ^"]
    {
        let level = exported(ROOM, &format!("--solid \"{rule}\""));
        assert_eq!(drawn(&level), ["#........#", "#.....--.#", "#...^....#", "##########"], "{rule}");
    }
    assert_eq!(solid(&exported("../#\n####\n", "--solid '#; slope-up: /' --tile 8x8")).0, 5.5 * 64.0);
    let folder = Folder::new();
    folder.write("room.txt", ROOM);
    assert_says(
        &folder.refused("export room.txt -o a.json --solid W"),
        "its characters are \"=\", \"C\", \"P\", \"X\"",
    );
    assert_says(&folder.ok("export room.txt -o a.json --solid XW").stderr, "value=W matches nothing");
}

#[test]
fn it_reads_the_same_however_it_was_saved() {
    let clean = drawn(&exported(ROOM, ""));
    let wide: Vec<u8> = [0xfeff].into_iter().chain(ROOM.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{}", ROOM.replace('\n', "\r\n")),
        ROOM.replace('\n', "  \r"),
        ROOM.replace(' ', ".") + "\n\n",
    ];
    for text in texts.map(String::into_bytes).into_iter().chain([wide]) {
        assert_eq!(drawn(&exported(&text, "")), clean);
    }
}

#[test]
fn digits_are_cells_and_numbers_with_separators_are_a_grid() {
    for text in
        ["0000\n1001\n1111\n", "0,0,0,0\n1,0,0,1\n1,1,1,1\n", "0 0 0 0\n1 0 0 1\n1 1 1 1\n", "....\n0..0\n0000\n"]
    {
        assert_eq!(drawn(&read("map.txt", text).level), ["....", "#..#", "####"], "{text:?}");
    }
    assert_eq!(drawn(&read("map.txt", ".,.,.,.\nW,.,.,W\nW,W,W,W\n").level), ["....", "#..#", "####"]);
    for text in [". . . .\n# . . #\n# # # #\n", "4 3\r\n....\r\n#..#\r\n####\r\n"] {
        assert_eq!(drawn(&read("map.txt", text).level), ["....", "#..#", "####"], "{text:?}");
    }
    assert_eq!(drawn(&read("map.txt", "........\nGGGGGGGG\nDDDDDDDD\nDDDDDDDD\n").level)[1], "########");
    let folder = Folder::new();
    folder.write("map.txt", "Level one\n0,0,0,0\n1,0,0,1\n1,1,1,1\n");
    assert_says(&folder.error("map.txt"), "line 1, column 1: \"Level one\" is not a cell");
    assert_eq!(drawn(&exported("0000\n1203\n1111\n", "--solid value=1-2"))[1], "##..");
}

#[test]
fn a_tab_or_a_conflict_is_named_with_its_place() {
    let folder = Folder::new();
    folder.write("room.txt", "X  X\nX\tX\nXXXX\n");
    assert_says(&folder.error("room.txt"), "line 2, column 2: a tab");
    folder.write("room.txt", "X  X\n<<<<<<< HEAD\nXXXX\n=======\nXX X\n>>>>>>> other\n");
    assert_says(&folder.error("room.txt"), "line 2, column 1: a merge conflict");
}
