//! The solid rule's text and its switches.

use snagless::collision::Material;
use snagless::level::rule::SolidRule;

use super::{Folder, assert_says, solid};

#[test]
fn a_rule_is_read_as_typed_and_shown_in_one_form() {
    for (typed, shown) in [
        ("", ""),
        ("Ground", "layer=Ground"),
        ("Tile Layer 1, v1.2 ;", "layer='Tile Layer 1','v1.2'"),
        ("LAYER = \"it's; and\" AND NOT Tile.Collides", r"layer='it\'s; and' and not tile.Collides"),
        ("solid: shapes; One_Way: class=a,b and polyline", "shapes; one-way: class=a,b and polyline"),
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
