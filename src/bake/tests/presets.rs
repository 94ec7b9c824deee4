use super::*;
use crate::project::presets;
use crate::runtime::Stage;

fn bake(preset: &str, size: f64, overrides: Value) -> Baked {
    let effect = json!({ "blueprint": preset, "overrides": overrides });
    let output = bake_scene(json!({ "text": "Go on, you", "style": { "size": size }, "effects": [effect], "hold": 1 }));
    assert_eq!(output.warnings, [], "{preset}");
    output.baked
}

#[test]
fn intros_arrive_outros_leave_and_loops_go_on() {
    for preset in &presets::ALL {
        let name = preset.name;
        let baked = bake(name, 64.0, json!({}));
        let first = states_at(&baked, 0.0);
        let last = states_at(&baked, baked.duration());
        let is_hidden = |states: &[GlyphState]| states.iter().all(|state| state.opacity == 0.0);
        let is_at_rest = |states: &[GlyphState]| states.iter().all(|state| *state == GlyphState::IDENTITY);
        match preset.kind {
            Stage::Intro => assert!(is_hidden(&first) && is_at_rest(&last), "{name}"),
            Stage::Outro => assert!(is_at_rest(&states_at(&baked, 1.0)) && is_hidden(&last), "{name}"),
            Stage::Default => {
                assert_eq!(baked.motion.periods().len(), 1, "{name}");
                assert_ne!(states_at(&baked, 50.37), states_at(&baked, 50.7), "{name}");
            }
        }
        let loaded = project::parse_blueprint(preset.source).unwrap();
        assert_eq!(loaded.warnings, [], "{name}");
        assert!(
            loaded.blueprint.to_text() == preset.source,
            "{name} is not in its saved form"
        );
    }
}

fn sample_times() -> impl Iterator<Item = f64> {
    (0..40).map(|step| f64::from(step) * 0.053)
}

fn with_distances_scaled(mut state: GlyphState, factor: f32) -> GlyphState {
    state.translation = state.translation.map(|length| length * factor);
    state.shadow_offset = state.shadow_offset.map(|length| length * factor);
    state.letter_spacing *= factor;
    state
}

#[test]
fn distances_are_in_ems() {
    for preset in presets::ALL.iter().map(|preset| preset.name) {
        let small = bake(preset, 16.0, json!({}));
        let large = bake(preset, 128.0, json!({}));
        for time in sample_times() {
            for (small, large) in std::iter::zip(states_at(&small, time), states_at(&large, time)) {
                let scaled = with_distances_scaled(small, 8.0);
                let mut pairs = std::iter::zip(scaled.values(), large.values());
                assert!(pairs.all(|(a, b)| (a - b).abs() < 1e-3), "{preset}");
            }
        }
    }
}

#[test]
fn intensity_and_speed_both_work() {
    for preset in presets::ALL.iter().map(|preset| preset.name) {
        let usual = bake(preset, 16.0, json!({}));
        let weaker = bake(preset, 16.0, json!({ "intensity": 0.5 }));
        let faster = bake(preset, 16.0, json!({ "speed": 2 }));
        assert!(
            sample_times().any(|time| weaker.frame_at(time) != usual.frame_at(time)),
            "{preset}"
        );
        let length = |baked: &Baked| baked.duration() - 1.0 + baked.motion.periods().iter().sum::<f64>();
        assert_eq!(rounded([length(&faster) * 2.0]), rounded([length(&usual)]), "{preset}");
    }
}
