//! When an effect that plays once starts.

use super::*;
use crate::runtime::Player;

fn start_of_jolt(scene: Value) -> f64 {
    let baked = bake_scene(scene).baked;
    let mut instances = baked.motion.pages[0].instances.iter();
    rounded([instances.find(|instance| &*instance.name == "jolt").unwrap().start])[0]
}

#[test]
fn it_waits_for_its_own_glyphs_wherever_it_is_listed() {
    let fade = json!({ "blueprint": "fade_in", "overrides": { "gap": 0.1 } });
    let fade_length = bake_scene(json!({ "text": "a", "effects": [fade] }))
        .baked
        .motion
        .settle_time();
    let after_fade = |seconds: f64| rounded([seconds + fade_length])[0];
    assert_eq!(start_of_jolt(json!({ "text": "abcd", "effects": ["jolt"] })), 0.0);
    for effects in [json!([fade, "jolt"]), json!(["jolt", fade])] {
        assert_eq!(
            start_of_jolt(json!({ "text": "abcd", "effects": effects })),
            after_fade(0.3)
        );
    }
    let tagged = |text: &str| start_of_jolt(json!({ "text": text, "effects": [fade] }));
    assert_eq!(tagged("<jolt>ab</>cd"), after_fade(0.1));
    assert_eq!(tagged("<jolt start=2>ab</>cd"), after_fade(2.1));
    assert_eq!(
        start_of_jolt(json!({ "text": "a<jolt>bc</>d", "reveal": { "cps": 10 } })),
        0.2
    );
}

#[test]
fn a_wait_parts_it_however_long_that_lasts() {
    let scene = json!({ "text": "ab<wait/>cd", "effects": ["jolt"], "reveal": { "cps": 10 } });
    let mut player = Player::new(bake_scene(scene).baked);
    let swollen_after = |player: &mut Player, seconds: f64| {
        player.tick(seconds, |_| ());
        [0, 1, 2, 3].map(|glyph| player.glyph_state(glyph).unwrap().scale[0] > 1.05)
    };
    player.set_hitch_guard(false);
    player.play();
    assert_eq!(swollen_after(&mut player, 0.16), [true, true, false, false]);
    assert_eq!(swollen_after(&mut player, 9.0), [false; 4]);
    player.advance(|_| ());
    assert_eq!(swollen_after(&mut player, 0.16), [false, false, true, true]);
}
