use crate::common::named;
use glam::{DVec2, IVec2};
use snagless::check::{Report, Subject};
use snagless::collision::map::MapOptions;
use snagless::collision::map::data::MapData;
use snagless::collision::{Geometry, Material, Terrain};
use snagless::geometry::{BodyShape, CellRect, Rect, cell_rect};
use snagless::progress::Progress;
use snagless::sim::{Physics, PlacedSprite, Role, Sprite};
use snagless::solver::Solver;
use snagless::{CheckSettings, CollisionMap, Engine, EngineError, Kind, Run, Trace};

use crate::common::checks::{check_rows, checked, find, names, physics};
use crate::common::games::Borrowed;
use crate::common::levels::{TILE, random_rows};

const ROOM: [&str; 7] =
    ["############", "#..........#", "#..........#", "#..........#", "#..........#", "#..........#", "############"];

fn random_terrain(seed: u64, symbols: &str) -> Terrain {
    Terrain::from_rows(TILE, &random_rows(&mut fastrand::Rng::with_seed(seed), symbols))
}

#[test]
fn swept_has_no_findings_on_levels_of_full_tiles() {
    for seed in 0..18 {
        let shape = if seed % 2 == 0 { BodyShape::Box } else { BodyShape::Circle };
        let physics = Physics {
            shape,
            bullet_speed: 3000.0,
            max_fall: 0.0,
            ..physics(Solver::EXACT, Geometry::ALL[seed as usize % 3])
        };
        assert_eq!(names(&checked(Subject::new(random_terrain(seed, "####-"), physics))), [""; 0], "seed {seed}");
    }
}

#[test]
fn an_arcade_layer_is_clean_on_unbroken_surfaces_and_has_its_real_faults() {
    let layer = |w: f64, h: f64| Physics { body: DVec2::new(w, h), ..physics(named("arcade"), Geometry::Outline) };
    assert_eq!(names(&check_rows(&ROOM, layer(14.0, 24.0))), [""; 0]);
    find(&check_rows(&["........", "........", "........", "###.####", "########"], layer(24.0, 24.0)), "snag/corner");
    let notch = ["...##", "...##", "...##", "...##", "....#", "...##", "...##", "...##", "...##"];
    find(&check_rows(&notch, layer(14.0, 24.0)), "sticky-wall/corner");
    let beside = ["...###", "...###", "...###", "..-###", "...###", "...###", "...###"];
    find(&check_rows(&beside, Physics { run_speed: 300.0, ..layer(14.0, 8.0) }), "tunnel/hidden-face");

    let bullets = |bullet_speed| check_rows(&ROOM, Physics { bullet_speed, ..layer(12.0, 14.0) });
    assert_eq!(names(&bullets(200.0)), [""; 0]);
    let slanting = bullets(500.0);
    assert!(slanting.findings().any(|finding| finding.kind() == Kind::Tunnel));
    let near_corner = |at: DVec2| {
        Rect { x: 16.0, y: 16.0, w: 160.0, h: 80.0 }.corners().iter().any(|corner| corner.distance(at) < 16.0)
    };
    assert!(slanting.findings().all(|finding| near_corner(finding.at())));
    let fast = bullets(2000.0);
    let onset = fast.odds(find(&fast, "tunnel/ignored")).unwrap().onset.unwrap();
    assert!((onset.speed - 960.0).abs() < 1.0 && (onset.hz - 125.0).abs() < 0.2, "{onset:?}");
}

#[test]
fn the_outside_and_what_is_walled_off_from_a_placed_player_are_left_out() {
    let terrain = Terrain::from_rows(TILE, &["#############", "#.....#.....#", "#.....#.....#", "#############"]);
    let subject = Subject::new(terrain, Physics::default());
    let all = checked(subject.clone());
    assert_eq!((all.checked(), all.left_out().count()), (8, 4));
    let left = checked(Subject { start: Some(DVec2::new(30.0, 30.0)), ..subject });
    assert_eq!((left.checked(), left.left_out().count()), (4, 8));
    assert!(left.findings().count() > 0 && left.findings().all(|finding| finding.at().x <= 96.0));
}

#[test]
fn a_floor_of_spikes_ranks_below_a_shorter_one_that_can_be_walked_on() {
    let mut terrain = Terrain::from_rows(TILE, &["..............", "#########..###"]);
    let likeliest = |terrain: &Terrain| {
        checked(Subject::new(terrain.clone(), Physics::default())).problems(|_| true)[0].findings[0].face().length()
    };
    assert_eq!(likeliest(&terrain), 144.0);
    (0..9).for_each(|x| terrain.fill(IVec2::new(x, 0), Material::Hazard));
    assert_eq!(likeliest(&terrain), 48.0);
}

#[test]
fn real_corners_are_not_called_seams() {
    let ledges = ["#########", "#.......#", "#......##", "#...#...#", "##......#", "#......##", "#########"];
    assert_eq!(names(&check_rows(&ledges, physics(named("box2d"), Geometry::Outline))), [""; 0]);
    let wide = Physics { body: DVec2::splat(24.0), ..physics(named("arcade"), Geometry::Outline) };
    let pit = names(&check_rows(&["........", "........", "........", "###.####", "########"], wide));
    assert!(pit.iter().all(|name| !name.ends_with("buried-face")), "{pit:?}");
}

#[test]
fn a_sprite_that_starts_in_a_solid_is_found() {
    let sprite =
        PlacedSprite { id: 1, bounds: Rect { x: 20.0, y: 90.0, w: 12.0, h: 14.0 }, sprite: Sprite::new(Role::Player) };
    let subject = Subject::new(Terrain::from_rows(TILE, &ROOM), physics(Solver::EXACT, Geometry::Tiles));
    assert_eq!(names(&checked(Subject { sprites: vec![sprite], ..subject })), ["embedded"]);
}

#[test]
fn the_result_does_not_depend_on_the_number_of_threads() {
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let subject =
            Subject::new(random_terrain(5, r"####-/\"), Physics { bullet_speed: 900.0, ..Physics::default() });
        pool.install(|| Report::new(subject, &Progress::default())).unwrap().findings().cloned().collect::<Vec<_>>()
    };
    assert!(on(1).len() > 20 && on(1) == on(5));
}

#[test]
fn checking_again_around_each_edit_finds_what_a_whole_check_does() {
    let mut rng = fastrand::Rng::with_seed(3);
    let physics = Physics { gravity: 0.0, ..Physics::default() };
    let mut terrain = random_terrain(8, "#");
    let mut report = checked(Subject::new(terrain.clone(), physics));
    for _ in 0..12 {
        let cell = IVec2::new(rng.i32(0..terrain.cells().max.x), rng.i32(0..terrain.cells().max.y));
        if terrain.is(cell, Material::Solid) {
            terrain.clear(CellRect::spanning(cell, cell))
        } else {
            terrain.fill(cell, Material::Solid)
        }
        report.update(terrain.clone(), cell_rect(cell, TILE), &Progress::default()).unwrap();
        let list = |report: &Report| {
            report.findings().map(|finding| (finding.kind(), finding.cause(), finding.area())).collect::<Vec<_>>()
        };
        assert_eq!(list(&report), list(&checked(Subject::new(terrain.clone(), physics))), "after {cell}");
    }
}

struct Silent;

impl Engine for Silent {
    fn run(&mut self, _: &CollisionMap, _: &Run) -> Result<Trace, EngineError> {
        Ok(Trace::new())
    }
}

#[test]
fn a_games_own_engine_gets_the_same_diagnosis_through_the_library() {
    let map: CollisionMap = MapData::from_terrain(
        "room",
        &Terrain::from_rows(TILE, &["######", "#....#", "#....#", "######"]),
        MapOptions::new(Geometry::Tiles),
    )
    .try_into()
    .unwrap();
    let settings = CheckSettings::for_map(&map);
    let findings = snagless::check(&map, &mut Borrowed(named("least-penetration")), &settings).unwrap();
    let mut kinds: Vec<_> = findings.iter().map(|finding| finding.kind()).collect();
    kinds.sort();
    assert_eq!(kinds, [Kind::Snag, Kind::Snag, Kind::StickyWall, Kind::StickyWall]);
    assert_eq!(
        snagless::check(&map, &mut Borrowed(Solver::EXACT), &settings.clone().bullets(4.0, 2000.0)),
        Ok(Vec::new())
    );
    assert!(snagless::check(&map, &mut Silent, &settings).unwrap_err().to_string().ends_with("with 0 rows"));
}

#[test]
fn a_level_of_several_bands_has_each_stretch_once_and_in_order() {
    let storey = ["#......#", "#......#", "#......#", "#..../.#", "#.######"];
    let findings = |storeys: usize| {
        let report = check_rows(&storey.repeat(storeys), Physics::default());
        let tops = Vec::from_iter(report.findings().map(|finding| finding.face().a.y));
        assert!(tops.is_sorted());
        [report.checked(), report.left_out().count()]
    };
    let [few, more, many] = [3, 4, 160].map(findings);
    assert_eq!(many, [0, 1].map(|sort| few[sort] + 157 * (more[sort] - few[sort])));
}
