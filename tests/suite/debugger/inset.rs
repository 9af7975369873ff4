use glam::DVec2;
use snagless::draw::{Moment, Scene, inset, rasterise};
use snagless::geometry::Hull;

use super::replay;
use crate::support::repo;

fn first_fault(name: &str) -> Moment {
    let (terrain, replay) = replay(name);
    let step = replay.track.faults[0].occurrences[0].fault.step;
    Moment::new(&terrain, replay.physics, &replay.track, step, replay.contacts(step)).unwrap()
}

#[test]
fn a_snag_is_explained_by_both_depths_and_the_buried_face() {
    let moment = first_fault("textbook/01-floor-left-snags");
    assert_eq!(
        moment.sentence(),
        "Entered tile (5, 1) by 0.10 px while sunk 0.25 px into the floor, so the solver pushed sideways, off a face buried against tile (6, 1)."
    );
    let working: Vec<_> = moment.numbers().into_iter().map(|[_, working]| working).collect();
    assert_eq!(
        working,
        ["95.90 < 96.00  yes", "80.00 < 107.90  yes", "2.25 < 32.00  yes", "16.00 < 16.25  yes", "0.10 < 0.25  yes"]
    );
    assert!(inset::close_area(&moment).w < 1.0, "a quarter of a pixel must fill much of the picture");
}

#[test]
fn each_cause_has_its_own_sentence() {
    for (name, words) in [
        ("textbook/06-wall-jump-catches", "into the wall, so the solver pushed down, off a face buried against"),
        ("textbook/10-push-y-climbs-a-step-by-itself", "up instead of back the way it came"),
        ("textbook/11-bullet-skips-wall", "never saw them overlap"),
        ("textbook/12-bullet-pushed-out-behind", "towards the far side"),
        ("arcade/11-floor-pit-snags-wide-body-layer", "the edge of a gap that the body spans"),
        ("arcade/34-bullet-4px-depth-18-layer", "ignored the overlap"),
    ] {
        let sentence = first_fault(name).sentence();
        assert!(sentence.contains(words), "{name}: {sentence}");
    }
}

#[test]
fn a_skipped_wall_shows_the_comparison_that_failed() {
    let numbers = first_fault("textbook/11-bullet-skips-wall").numbers();
    assert_eq!(
        numbers.iter().map(|[_, working]| working.ends_with("yes")).collect::<Vec<_>>(),
        [false, true, true, true]
    );
}

#[test]
fn circles_compare_squared_distances_with_tiles_and_with_each_other() {
    let mut moment = first_fault("textbook/01-floor-left-snags");
    moment.hull = Hull::Circle { radius: 5.0 };
    moment.fault = None;
    moment.other = Some(("walker", Hull::Circle { radius: 3.0 }, moment.to.position + DVec2::new(8.0, 2.0)));
    assert_eq!(moment.numbers(), [["distance² < radius²", "36.00 < 64.00  yes"]]);
    moment.other = Some(("walker", Hull::Box { size: DVec2::splat(10.0) }, moment.to.position + DVec2::X * 9.0));
    assert_eq!(moment.numbers(), [["distance² < radius²", "16.00 < 25.00  yes"]]);
    assert!(moment.sentence().starts_with("Overlaps the walker by 1.00 px across"));
}

#[test]
fn tiny_lengths_never_read_as_zero() {
    assert_eq!([0.25, 0.0042, 0.0, 3e-9].map(snagless::referee::px), ["0.25 px", "0.0042 px", "0.00 px", "3e-9 px"]);
}

#[test]
fn every_step_of_every_reference_scenario_can_be_explained_and_drawn() {
    for folder in ["textbook", "arcade"] {
        for file in std::fs::read_dir(repo(&format!("tests/scenarios/{folder}"))).unwrap() {
            let name = format!("{folder}/{}", file.unwrap().path().file_stem().unwrap().display());
            let (terrain, replay) = replay(&name);
            for step in 0..replay.steps() {
                let moment = Moment::new(&terrain, replay.physics, &replay.track, step, replay.contacts(step)).unwrap();
                let text = format!("{} {:?}", moment.sentence(), moment.numbers());
                assert!(!text.contains("NaN") && !text.contains("inf"), "{name} step {step}: {text}");
                let area = inset::close_area(&moment);
                assert!(area.w > 0.0 && area.w < 1e3, "{name} step {step}: {area:?}");
            }
        }
    }
    let moment = first_fault("textbook/01-floor-left-snags");
    let area = inset::close_area(&moment);
    let mut scene = Scene::new(area, 100.0 / area.w);
    inset::close(&mut scene, &moment);
    let [red, green, ..] = rasterise(&scene).unwrap().get_pixel(48, 40).0;
    assert!(red > 200 && green < 130, "the overlap is in the middle, in the snag's colour");
}
