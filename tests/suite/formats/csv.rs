//! CSV grids, as programs and spreadsheets save them.

use glam::{IVec2, UVec2};
use snagless::format::{self, OpenOptions};
use snagless::level::Level;

use super::{Folder, assert_says, drawn, solid};

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let folder = Folder::new();
    folder.write("clean/grid.csv", "1,0,2\n0,0,0\n1,1,1\n");
    let clean = folder.open("clean/grid.csv").level;
    assert_eq!((clean.bounds.size(), solid(&clean).0), (IVec2::splat(3), 5.0 * 256.0));
    for text in [
        "\u{feff}1,0,2\r\n0,0,0\r\n1,1,1",
        "1,0,2\r0,0,0\r1,1,1\r",
        "1;0;2\n\n0;0;0\n;;\n1;1;1\n\n",
        "sep=;\n1,0;0,0;2,0\n0;0;0\n1;1;1\n",
        "1\t0\t2\n0\t0\t0\n1\t1\t1\n",
        "1, 0, 2,\n0, 0, 0,\n1, 1, 1\n",
        "\"1\",\"0\",\"2\"\n0,,0\n1.0,1E+00,1,,\n",
        "1 0  2\n0 0 0\n1 1 1\n",
        "# my; level\n1,0,2\n0,0,0\n1,1,1\n",
    ] {
        folder.write("grid.CSV", text);
        let level = folder.open("grid.CSV").level;
        assert!(level.layers == clean.layers && level.bounds == clean.bounds, "{text:?}");
    }
}

#[test]
fn where_empty_cells_are_left_blank_a_blank_row_is_air() {
    let opened = super::read("grid.csv", "1,,\n,,\n\n1,1,1\n,,\n");
    assert_eq!((opened.level.bounds.size(), solid(&opened.level).0), (IVec2::splat(3), 4.0 * 256.0));
    assert!(opened.warnings.is_empty());
}

#[test]
fn where_minus_one_is_empty_zero_is_a_tile() {
    let folder = Folder::new();
    let path = folder.write("grid.csv", "-1,0,-1\n5,-1,-2147483645\n");
    let opened = format::open(&path, &OpenOptions { tile: Some(UVec2::new(8, 4)), ..OpenOptions::default() }).unwrap();
    assert_eq!(solid(&opened.level).0, 3.0 * 32.0);
    assert_says(&opened.warnings[0], "-1 is taken as empty");
    for (rule, rows) in [("value=0", [".#.", "..."]), ("value=3-5", ["...", "#.#"]), ("value=6", ["...", "..."])] {
        let level = Level { solid: rule.parse().unwrap(), ..opened.level.clone() };
        assert_eq!(drawn(&level), rows, "{rule}");
    }
}

#[test]
fn a_link_that_counted_such_a_grid_from_one_keeps_its_meaning() {
    let folder = Folder::copy_of(&crate::support::repo("tests/fixtures/released"));
    let level = folder.open("linked-grid-version-1.ron").level;
    assert_eq!((&*drawn(&level)[1], &*level.solid.to_string()), ("##^#", "value=0,1; hazard: value=2"));
    folder.save(&level, "again.ron");
    assert!(folder.open("again.ron").level == level);
}

#[test]
fn what_is_not_a_cell_is_named_with_its_place() {
    let folder = Folder::new();
    folder.write("grid.csv", "1,1\n\n1,wall\n");
    assert_says(&folder.error("grid.csv"), "line 3, column 2: \"wall\" is not a cell");
    folder.write("grid.csv", "#REF!,1\n1,1\n");
    assert_says(&folder.error("grid.csv"), "line 1, column 1: \"#REF!\" is not a cell");
    folder.write("grid.csv", "1;1.000\n");
    assert_says(&folder.error("grid.csv"), "\"1.000\" is not a cell");
    folder.write("grid.csv", ",,\n");
    assert_says(&folder.error("grid.csv"), "no cells");
    folder.write("grid.csv", b"1,1\n1,\xe9\n");
    assert_says(&folder.error("grid.csv"), "line 2, column 3: this is not UTF-8");
}
