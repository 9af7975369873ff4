//! Live play with no window.

use snagless::level::bake::bake;
use snagless::sim::live::session::{Session, Shown};
use snagless::sim::{Input, Scene};
use snagless::solver::Solver;

use super::sample;
use crate::support::repo;

fn on_tour() -> Session {
    let level = sample("tour");
    Session::new(Scene { terrain: bake(&level), physics: level.physics, sprites: level.sprites() })
}

#[test]
fn a_tap_between_steps_counts_once_and_a_key_after_a_rewind_takes_over() {
    let jump = Input { jump: true, ..Input::default() };
    let left = Input { left: true, ..Input::default() };
    let mut session = on_tour();
    session.steering.tap(jump);
    (0..3).for_each(|_| session.step());
    assert_eq!(session.recording.inputs(), [jump, Input::default(), Input::default()]);

    session.seek(1);
    session.steering.hold(left);
    session.step();
    assert_eq!(session.recording.inputs(), [jump, left]);
}

#[test]
fn a_shown_run_keeps_its_solver_until_the_levels_changes() {
    let mut session = on_tour();
    let mut scene = session.scene().clone();
    let scenario = snagless::format::read_scenario(&repo("tests/scenarios/textbook/01-floor-left-snags.json")).unwrap();
    let run = scenario.run(&scene.physics).unwrap();
    session.show(Shown::of_run("Run".into(), run, &scene.terrain, &scene.physics).unwrap(), None);
    let own = session.physics().solver;

    scene.physics.solver = Solver::EXACT;
    session.change(scene.clone());
    assert_ne!(own, Solver::EXACT);
    assert_eq!(session.physics().solver, Solver::EXACT);

    let run = scenario.run(&Default::default()).unwrap();
    session.show(Shown::of_run("Run".into(), run, &scene.terrain, &scene.physics).unwrap(), None);
    scene.physics.run_speed += 1.0;
    session.change(scene);
    assert_eq!(session.physics().solver, own);
}
