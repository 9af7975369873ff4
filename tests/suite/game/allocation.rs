use fastrand::Rng;
use snagless::{Body, Player};

use super::{exported, keys_of};
use crate::common::plays::random_game;
use crate::common::seeds;

#[test]
fn neither_a_step_nor_a_query_allocates() {
    for seed in seeds(100) {
        let scenario = random_game(&mut Rng::with_seed(seed), 300);
        let map = exported(&scenario);
        let keys = keys_of(&scenario);
        let mut player = Player::at_start(&map).unwrap();
        let counted = allocation_counter::measure(|| {
            // Into the corner of the room, to be pushed out.
            player.set_position([2.0, 2.0]).unwrap();
            for &keys in &keys {
                player.step(&map, keys);
                let now = map.after(player.steps());
                let mut body = Body::rect(player.position(), [20.0, 20.0]);
                std::hint::black_box((
                    player.touched(&map).count(),
                    now.platforms().count(),
                    now.cast_ray(player.position(), [90.0, 40.0]),
                    now.cast_body(&body, [-30.0, 50.0]),
                    now.push_out(&mut body),
                ));
            }
        });
        assert_eq!(counted.count_total, 0, "seed {seed}");
    }
}
