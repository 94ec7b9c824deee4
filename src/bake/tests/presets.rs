use super::*;
use crate::project::edits::effects::kind_of;
use crate::project::{EffectKind, presets};
use crate::runtime::Channel;

fn bake(preset: &str, size: f64, overrides: Value) -> Baked {
    let effect = json!({ "blueprint": preset, "overrides": overrides });
    let output = bake_scene(json!({ "text": "Go on, you", "style": { "size": size }, "effects": [effect], "hold": 1 }));
    assert_eq!(output.warnings, [], "{preset}");
    output.baked
}

/// Every channel of every glyph.
fn values_at(baked: &Baked, time: f64) -> Vec<(Channel, f32)> {
    let frame = baked.frame_at(time);
    let values_of = |glyph| {
        let values = frame.glyph(glyph);
        Channel::ALL.iter().map(move |channel| (*channel, values.get(*channel)))
    };
    frame.glyphs().flat_map(values_of).collect()
}

/// A tint with no alpha does not show, and nor does the softness of a wipe that cuts nothing.
fn looks_at_rest(baked: &Baked, time: f64) -> bool {
    let is_idle =
        |channel: Channel| channel.compose() == crate::runtime::Compose::WithAlpha || channel.band_parts().is_some();
    let mut values = values_at(baked, time).into_iter();
    !baked.frame_at(time).has_masks() && values.all(|(channel, value)| value == channel.rest() || is_idle(channel))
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
            EffectKind::In => assert!(is_hidden(&first) && is_at_rest(&last), "{name}"),
            EffectKind::Out => assert!(is_at_rest(&states_at(&baked, 1.0)) && is_hidden(&last), "{name}"),
            EffectKind::Once => {
                assert!(
                    looks_at_rest(&baked, 0.0) && looks_at_rest(&baked, baked.motion.settle_time()),
                    "{name}"
                );
                assert!(
                    !looks_at_rest(&baked, 0.1) && baked.motion.periods().is_empty(),
                    "{name}"
                );
            }
            EffectKind::Loop => {
                assert_eq!(baked.motion.periods().len(), 1, "{name}");
                let values = |time: f64| values_at(&baked, time);
                assert_ne!(values(48.37), values(48.7), "{name}");
            }
        }
        assert!(
            preset.kind != EffectKind::In || looks_at_rest(&baked, baked.duration()),
            "{name}"
        );
        assert_eq!(kind_of(preset.blueprint()), preset.kind, "{name}");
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

#[test]
fn a_newer_preset_gives_way_to_text_and_to_a_projects_own_names() {
    let baked_with = |mut project: Value, text: &str| {
        project["scenes"] = json!([{ "text": text }]);
        try_bake(&project).unwrap().baked
    };
    let plain = baked_with(json!({}), "Press <flash> or <wave>wait <jolt></>");
    assert_eq!(plain.plain_text(), "Press <flash> or wait <jolt>");
    for text in ["<flash>go</>", "<flash=2>go"] {
        let baked = baked_with(json!({}), text);
        assert_eq!((baked.plain_text(), baked.motion.effects.len()), ("go", 1));
    }
    let styled = baked_with(json!({ "styles": { "flash": { "color": "red" } } }), "<flash>go");
    assert_eq!((styled.plain_text(), styled.motion.effects.len()), ("go", 0));
    let own = baked_with(json!({ "entries": { "flash": { "blueprint": "wave" } } }), "<flash>go");
    assert_eq!((own.plain_text(), own.motion.periods()), ("go", vec![1.2]));
}
