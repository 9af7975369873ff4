//! The solid rule's text and its switches.

use snagless::collision::Material;
use snagless::level::Level;
use snagless::level::rule::SolidRule;

use super::{Folder, assert_says, drawn, solid};

#[test]
fn a_rule_is_read_as_typed_and_shown_in_one_form() {
    for (typed, shown) in [
        ("", ""),
        ("Ground", "layer=Ground"),
        ("Tile Layer 1, v1.2 ;", "layer='Tile Layer 1','v1.2'"),
        ("LAYER = \"it's; and\" AND NOT Tile.Collides", r"layer='it\'s; and' and not tile.Collides"),
        ("solid: shapes; One_Way: class=a,b and polyline", "shapes; one-way: class=a,b and polyline"),
        ("id=1, 26 - 77; Slope_Up: gid=5-", "id=1,'26 - 77'; slope-up: gid=5-"),
        (
            "solid slope 0 8.5: tileset=a; hazard box 0 8 16 8: parallax",
            "slope 0 8.5: tileset=a; hazard box 0 8 16 8: parallax",
        ),
        (
            "tile.surface.collides and class=wall*; one-way: #=",
            "tile.surface.collides and class=wall*; one-way: layer='#='",
        ),
        ("object.friction=0.5 as cells", "object.friction='0.5' as cells"),
        (
            "also hazard: value=3; none: id=0 and tile; 'tile'",
            "also hazard: value=3; none: id=0 and tile; layer='tile'",
        ),
    ] {
        let rule: SolidRule = typed.parse().unwrap();
        assert_eq!(rule.to_string(), shown);
        assert_eq!(shown.parse(), Ok(rule));
    }
}

#[test]
fn a_mistake_in_a_rule_is_named() {
    for (typed, cause) in [
        ("sticky: Ground", "unknown material \"sticky\""),
        ("collides=true", "tile.collides="),
        ("slope: id=5", "use slope-up, slope-down,"),
        ("box 1 2 0 0: id=5", "is not a shape"),
        ("layer=", "a name is missing"),
        ("Ground and", "a name is missing"),
        ("'Ground", "a quote is not closed"),
    ] {
        assert_says(&typed.parse::<SolidRule>().unwrap_err().to_string(), cause);
    }
}

#[test]
fn each_kind_of_test_selects_its_cells_and_the_last_clause_wins() {
    let mut level = Folder::with_fixtures().open("room.tmx").level;
    for (rule, cells) in [
        ("ground", 11.5),
        ("Ground as cells", 12.0),
        ("shapes", 0.5),
        ("tile.collides=false", 1.0),
        ("Ground and id=0", 8.0),
        ("Ground; none: tile.oneway; hazard: class=Spike", 9.5),
        ("Ground; also hazard: class=spike", 11.5),
        ("layer.depth=2 and not tile.collides", 3.0),
        ("object.locked", 2.0),
    ] {
        level.solid = rule.parse().unwrap();
        assert_eq!(solid(&level).0, cells * 256.0, "{rule}");
    }
}

#[test]
fn the_choices_cover_the_guess_and_switch_clauses_on_and_off() {
    let mut level = Folder::with_fixtures().open("room.tmx").level;
    let choices = snagless::level::guess::choices(&level);
    assert_eq!(choices.iter().filter_map(|it| level.solid.material_of(&it.tests)).count(), level.solid.clauses.len());
    let ground = &choices.iter().find(|choice| choice.label == "layer Ground").unwrap().tests;
    let guess = level.solid.clone();
    let area = solid(&level).0;
    level.solid.set(ground, Some(Material::Solid));
    // The flower joins in, while the one-way and the spike stay what they are.
    assert_eq!(solid(&level).0, area + 256.0);
    level.solid.set(ground, None);
    assert_eq!(level.solid, guess);
}

#[test]
fn ids_come_in_ranges_and_can_be_given_shapes() {
    let folder = Folder::with_cases();
    let under = |rule: &str| Level { solid: rule.parse().unwrap(), ..folder.open("id-range.tmx").level };
    for rule in ["id=1,26-77", "gid=2,27-", "tileset=tiles and not id=2-25"] {
        assert_eq!(drawn(&under(rule))[2..], ["........", "########"], "{rule}");
    }
    for (shape, area, centroid) in [
        ("slope-up", 128.0, [48.0 + 32.0 / 3.0, 32.0 + 32.0 / 3.0]),
        ("ceiling-up", 128.0, [48.0 + 16.0 / 3.0, 32.0 + 16.0 / 3.0]),
        ("slope 8 0", 64.0, [48.0 + 16.0 / 3.0, 48.0 - 8.0 / 3.0]),
        ("box 2 4 4 6", 24.0, [52.0, 39.0]),
    ] {
        let (found, _, centre) = solid(&under(&format!("{shape}: id=5")));
        assert!(found == area && centre.abs_diff_eq(centroid.into(), 1e-6), "{shape}: {found} about {centre}");
    }
    // The shape is flipped with the art.
    folder.replace("id-range.tmx", "0,6,0", &format!("0,{},0", 6u32 | 1 << 31));
    assert!(solid(&under("slope-up: id=5")).2.x < 56.0);
}

#[test]
fn a_term_that_can_match_nothing_is_refused_and_one_that_does_not_is_named() {
    let folder = Folder::with_cases();
    for term in ["77-26", "26..77", "grass"] {
        assert_says(&folder.refused(&format!("export id-range.tmx -o a.json --solid id=1,{term}")), term);
    }
    let said = folder.ok("export id-range.tmx -o a.json --solid 'id=1,26-77,100-120; hazard: tile.spike'").stderr;
    assert_says(&said, "id=100-120 and tile.spike match nothing in the level");
    assert!(!folder.ok("export id-range.tmx -o a.json --solid id=1,26-77").stderr.contains("warning"));
    assert_eq!(
        solid(&Level {
            solid: "tile.surface.collides".parse().unwrap(),
            ..folder.open("class-typed-property.tmx").level
        })
        .0,
        2048.0
    );
}
