//! Play modes, speeds, auto-advance, reduced motion, and what events say.

use kinetype::{Baked, EventKind, GlyphState, PlayMode, PlayState, Player};
use serde_json::{Value, json};

use crate::player::{advance, animator, playing, run};

fn glyph_times(baked: &Baked) -> Vec<f64> {
    let events = baked.events().into_iter();
    let glyphs = events.filter(|event| matches!(event.kind, EventKind::Glyph { .. }));
    glyphs.map(|event| event.time).collect()
}

fn states_at(player: &mut Player, time: f64) -> Vec<GlyphState> {
    let mut states = vec![GlyphState::IDENTITY; player.baked().glyph_count()];
    player.seek(time);
    player.states(&mut states);
    states
}

fn numbers(state: &GlyphState) -> [f32; 6] {
    let [x, y] = state.translation;
    [state.opacity, state.rotation, x, y, state.scale[0], state.color[3]]
}

#[test]
fn a_chosen_speed_is_not_held_back_by_the_hitch_guard() {
    let mut player = playing(json!({ "text": "a", "hold": 100 }));
    player.set_speed(50.0).unwrap();
    player.tick(1.0 / 60.0, |_| ());
    assert!((player.time() - 50.0 / 60.0).abs() < 1e-9);
    for wrong in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(player.set_speed(wrong).is_err());
        assert!(player.set_auto_advance(Some(wrong)).is_err());
        assert!(player.set_motion(wrong as f32).is_err());
    }
    assert!(player.set_reveal_speed(0.0).is_err());
}

#[test]
fn the_mode_and_the_loops_can_be_set_and_outlast_a_bake() {
    let mut text = animator(json!({ "text": "ab", "reveal": { "cps": 10 } }));
    text.player_mut().set_play_mode(PlayMode::Loop);
    text.player_mut().set_loops(2);
    text.set_text("cd");
    text.start(false).unwrap();
    let player = text.player_mut();
    assert_eq!(run(player, 1.0), "cd[LoopRestarted]cd[Complete]");

    player.set_play_mode(PlayMode::Reverse);
    assert_eq!(player.state(), PlayState::Playing);
    assert_eq!(run(player, 0.15), "");
    assert_eq!(player.display_text(), "c");

    player.set_play_mode(PlayMode::FastForward);
    player.play();
    assert_eq!(run(player, 0.1), "cd[Complete]");
}

#[test]
fn a_reveal_speed_gives_what_a_bake_at_that_rate_does() {
    let scene = |rate: f64| -> Value {
        let text = format!(
            "One <wave>two</>, <pause={}/><ripple>three</> <jolt start=settled>four</>.",
            3.0 / rate
        );
        let reveal = json!({ "cps": 10.0 * rate, "clause_pause": 0.4 / rate });
        json!({ "text": text, "effects": ["pop_in", "fade_out"], "reveal": reveal })
    };
    for rate in [0.5, 3.0] {
        let mut expected = playing(scene(rate));
        let mut found = playing(scene(1.0));
        found.set_reveal_speed(rate).unwrap();
        let duration = expected.baked().duration();
        assert!(
            (found.baked().duration() - duration).abs() < 0.11,
            "{rate}: {} for {duration}",
            found.baked().duration()
        );
        for time in (0..40).map(|step| f64::from(step) * duration / 90.0 + 0.003) {
            for (found, expected) in states_at(&mut found, time).iter().zip(states_at(&mut expected, time)) {
                let mut pairs = numbers(found).into_iter().zip(numbers(&expected));
                assert!(
                    pairs.all(|(a, b)| (a - b).abs() < 1e-3),
                    "{rate} at {time}: {found:?}, {expected:?}"
                );
            }
        }
    }
}

#[test]
fn a_reveal_speed_also_hurries_a_staggered_intro_and_can_be_instant() {
    let mut player = playing(json!({ "text": "abcd", "effects": ["pop_in"] }));
    let own = glyph_times(player.baked());
    let own_length = player.baked().duration() - own[3];
    player.set_reveal_speed(2.0).unwrap();
    assert_eq!(glyph_times(player.baked())[3], own[3] / 2.0);
    assert!((player.baked().duration() - own[3] / 2.0 - own_length).abs() < 1e-9);

    let mut player = playing(json!({ "text": "ab<pause=9/>c<wait/>de", "reveal": { "cps": 10 } }));
    assert_eq!(run(&mut player, 0.05), "a");
    player.set_reveal_speed(f64::INFINITY).unwrap();
    assert_eq!(player.display_text(), "abc");
    assert_eq!(run(&mut player, 1.0), "bc[Waiting]");
    assert_eq!(advance(&mut player), "de[Complete]");
}

#[test]
fn a_quick_reveal_thins_its_typing_sounds_and_keeps_those_of_tags() {
    let reveal = json!({ "cps": 10, "sounds": ["tick.wav"] });
    let mut player = playing(json!({ "text": "abcd<sound=bell.wav/>efgh", "reveal": reveal }));
    player.stop();
    player.set_reveal_speed(f64::INFINITY).unwrap();
    player.play();
    let log = run(&mut player, 0.1);
    assert_eq!([log.matches("tick").count(), log.matches("bell").count()], [1, 1]);
}

#[test]
fn the_last_prompt_is_an_event_and_auto_advance_passes_every_wait() {
    let scene = json!({ "text": "a<wait/>bb<page/>c", "reveal": { "cps": 10 }, "play": { "wait": true } });
    let mut player = playing(scene.clone());
    assert!(
        player
            .baked()
            .events()
            .iter()
            .all(|event| event.kind != EventKind::Prompt)
    );
    player.set_auto_advance(Some(1.0)).unwrap();
    assert_eq!(run(&mut player, 1.05), "a[Waiting]");
    assert_eq!(run(&mut player, 0.3), "bb[Waiting]");
    assert_eq!(run(&mut player, 2.0), "c[Prompt]");
    assert!(player.is_waiting());
    assert_eq!(run(&mut player, 0.1), "[Complete]");

    let mut dismissed = playing(scene);
    dismissed.dismiss(|_| ());
    assert!(!run(&mut dismissed, 5.0).contains("Prompt"));
}

#[test]
fn events_tell_attributes_spaces_and_skips() {
    let text = "a b<event name=give id=key count='2 of'/>c";
    let baked = playing(json!({ "text": text, "reveal": { "cps": 10 } }))
        .baked()
        .to_ktb();
    let mut player = Player::new(Baked::from_bytes(&baked).unwrap());
    let mut log = Vec::new();
    let mut note = |event: kinetype::Event<'_>| match event.kind {
        EventKind::Glyph { text, .. } => log.push(format!("{text} {} {}", event.is_space(), event.is_skipped())),
        EventKind::Marker(name) => log.push(format!("{name} {:?}", Vec::from_iter(event.attributes()))),
        _ => {}
    };
    player.play();
    player.set_hitch_guard(false);
    player.tick(0.15, &mut note);
    player.advance(&mut note);
    let marker = r#"give [("id", "key"), ("count", "2 of")]"#;
    assert_eq!(
        log,
        ["a false false", "  true false", "b false true", marker, "c false true"]
    );
}

#[test]
fn with_no_motion_every_preset_is_at_rest_but_for_an_even_fade() {
    for effect in [
        "pop_in",
        "twist",
        "typewriter",
        "decode",
        "wave",
        "rainbow",
        "flash",
        "pop_out",
    ] {
        let mut player = playing(json!({ "text": "abc", "effects": [effect] }));
        let duration = player.baked().duration();
        player.set_motion(0.0).unwrap();
        let mut opacities = Vec::new();
        for step in 0..=20 {
            let mut state = states_at(&mut player, duration * f64::from(step) / 20.0)[2];
            opacities.push(std::mem::replace(&mut state.opacity, 1.0));
            assert_eq!(state, GlyphState::IDENTITY, "{effect}");
        }
        if effect.ends_with("_out") {
            opacities.reverse();
        }
        let comes_or_goes = !["wave", "rainbow", "flash"].contains(&effect);
        assert_eq!(
            [opacities[0], opacities[20]],
            [if comes_or_goes { 0.0 } else { 1.0 }, 1.0],
            "{effect}"
        );
        assert!(opacities.is_sorted(), "{effect}: {opacities:?}");
    }
}

#[test]
fn half_the_motion_is_half_the_way_and_items_are_calmed_too() {
    let mut player = playing(json!({ "text": "abc", "effects": ["wave"] }));
    let whole = states_at(&mut player, 0.2)[0].translation[1];
    player.set_motion(0.5).unwrap();
    assert_ne!(whole, 0.0);
    assert_eq!(states_at(&mut player, 0.2)[0].translation[1], whole / 2.0);

    let keys = json!({ "translation.x": [{ "t": 0, "v": -300 }, { "t": 1, "v": 0 }] });
    let items = json!([{ "text": "main" }, { "text": "other", "effects": ["shake"], "keys": keys }]);
    let mut player = playing(json!({ "items": items }));
    let mut picture_at = |motion: f32, time: f64| {
        player.set_motion(motion).unwrap();
        player.seek(time);
        kinetype::Painter::default()
            .draw_player(&player, [320, 180])
            .unwrap()
            .to_vec()
    };
    assert_ne!(picture_at(1.0, 0.2), picture_at(1.0, 0.7));
    assert_eq!(picture_at(0.0, 0.2), picture_at(0.0, 0.7));
}
