use glam::DVec2;
use snagless::collision::Material;
use snagless::format;
use snagless::level::Shape;
use snagless::referee::Kind;
use snagless::sim::{Input, Role};

use super::{play, sample};
use crate::support::repo;

#[test]
fn each_station_of_the_tour_shows_its_fault_under_its_label_within_seconds() {
    let level = sample("tour");
    let recording = play(&level, vec![Input::default(); 300]);
    let groups: Vec<_> = recording.tracks().iter().flat_map(|track| &track.faults).collect();
    for kind in [Kind::Snag, Kind::StickyWall, Kind::Hop, Kind::Tunnel, Kind::Embedded, Kind::Slip] {
        let title = Shape::Text(kind.rule().title.into());
        let label = level.objects().find(|(.., object)| object.shape == title).unwrap().2.bounds().centre();
        let mut faults = groups.iter().filter(|group| group.kind == kind).flat_map(|group| &group.occurrences);
        let seen: Vec<_> =
            groups.iter().map(|group| (group.kind, group.cause, group.occurrences[0].fault.at)).collect();
        assert!(
            faults.any(|found| (found.fault.at.x - label.x).abs() < 88.0 && found.fault.at.y > label.y),
            "no {kind} in {seen:?}"
        );
    }
}

#[test]
fn the_samples_are_saved_as_the_editor_would_save_them_with_the_starter_tileset() {
    for name in ["tour", "meadow"] {
        let level = sample(name);
        let path = repo(&format!("maps/{name}.ron"));
        assert_eq!(
            format::to_string(&level, &path).unwrap(),
            std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n")
        );
        assert_eq!(*level.tilesets[0], snagless::draw::starter_tileset());
    }
}

/// Runs right, jumps at walls and gaps, and climbs the last ladder.
#[test]
fn the_meadow_can_be_finished_with_no_fault() {
    let level = sample("meadow");
    let goal = level.objects().find(|(.., object)| object.kind == "goal").unwrap().2.bounds();
    let player = level.sprites().iter().position(|placed| placed.sprite.role == Role::Player).unwrap();
    let mut recording = play(&level, Vec::new());
    let terrain = snagless::level::bake::bake(&level);
    let mut way = Vec::new();
    while way.len() < 2000 && !way.last().is_some_and(|&at| goal.contains(at)) {
        let now = *recording.tracks()[player].frames.last().unwrap();
        let is = |x: f64, y: f64, material| terrain.is(((now.position + DVec2::new(x, y)) / 16.0).as_ivec2(), material);
        let gap = ![Material::Solid, Material::OneWay].iter().any(|&it| is(10.0, 18.0, it) || is(10.0, 34.0, it));
        let climbs = now.position.x > 1132.0 && is(8.0, 13.9, Material::Ladder);
        let rising = now.velocity.y < 0.0 && recording.inputs().last().is_some_and(|input| input.jump);
        let jump = rising || ((gap || now.velocity.x == 0.0) && now.velocity.y == 0.0 && way.len() % 2 == 1);
        recording.record(Input { right: !climbs, up: climbs, jump: jump && !climbs, ..Input::default() });
        way.push(now.position + 6.0);
    }
    assert!(way.len() < 2000, "{:?}", way.iter().step_by(20).map(|at| at.as_ivec2().to_array()).collect::<Vec<_>>());
    assert!(recording.tracks().iter().all(|track| track.faults.is_empty()));
}
