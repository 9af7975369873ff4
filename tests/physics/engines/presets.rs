use serde_json::json;
use snagless::sim::Physics;
use snagless::sim::preset::Preset;

use crate::common::options;

#[test]
fn a_preset_is_found_by_id_by_title_and_from_the_physics_that_it_sets() {
    for preset in Preset::all() {
        assert_eq!(preset.id.to_uppercase().parse(), Ok(*preset));
        assert_eq!(preset.title.parse(), Ok(*preset));
        let mut physics = Physics { hz: 144.0, substeps: 8, ..Physics::default() };
        physics.options = options(json!({ "friction": 0.5, "pixels_per_metre": 32 }));
        preset.apply(&mut physics);
        assert_eq!(Preset::of(&physics), Some(preset));
        let options = json!(physics.options);
        assert_eq!((physics.hz, physics.substeps), (144.0, 1));
        assert_eq!((&options["friction"], &options["pixels_per_metre"]), (&json!(0.0), &json!(32.0)));
    }
}

#[test]
fn an_unknown_preset_lists_the_known_ones() {
    assert!("unity".parse::<Preset>().unwrap_err().to_string().contains("phaser-layer, phaser-group"));
}
