//! A frame that is drawn only where it has changed has the bytes of one that is drawn whole.

use serde_json::{Value, json};

use crate::render::area::PixelArea;
use crate::render::{Renderer, Surface};
use crate::runtime::draw::View;
use crate::runtime::format::tests::varied_scenes;
use crate::runtime::{Baked, Color, Frame};
use crate::text::tests::bake;

const SIZE: [u32; 2] = [256, 144];
const PAGE: &str = "The quick brown fox jumps over a lazy dog, and five boxing wizards jump quickly after it.";

/// One renderer and one surface, from frame to frame.
struct Screen {
    renderer: Renderer,
    surface: Surface,
}

impl Screen {
    fn new() -> Self {
        Self {
            renderer: Renderer::default(),
            surface: Surface::new(SIZE[0], SIZE[1]),
        }
    }

    fn repaint(&mut self, background: Color, scenes: &[(&Baked, f64)]) -> &[u8] {
        self.surface.repaint(background, |surface| {
            for (baked, time) in scenes {
                draw(&mut self.renderer, baked, *time, surface);
            }
        });
        self.surface.straight_rgba()
    }

    fn clear_and_draw(&mut self, background: Color, scenes: &[(&Baked, f64)]) -> &[u8] {
        self.surface.clear(background);
        for (baked, time) in scenes {
            draw(&mut self.renderer, baked, *time, &mut self.surface);
        }
        self.surface.straight_rgba()
    }
}

fn draw(renderer: &mut Renderer, baked: &Baked, time: f64, surface: &mut Surface) {
    let mut frame = Frame::default();
    baked.sample_picture(time, 60.0, &mut frame);
    renderer.draw(baked, &frame, View::fit(baked.canvas_size().unwrap(), SIZE), surface);
}

#[track_caller]
fn assert_repaints_alike(name: &str, baked: &Baked, times: impl IntoIterator<Item = f64>) {
    let background = baked.artwork.as_ref().unwrap().background;
    let [mut repainted, mut cleared] = [(); 2].map(|()| Screen::new());
    for time in times {
        let scenes = &[(baked, time)];
        let is_alike = repainted.repaint(background, scenes) == cleared.clear_and_draw(background, scenes);
        assert!(is_alike, "{name} at {time}");
    }
}

fn typewriter(text: &str, effect: &str, look: Value) -> Baked {
    let canvas = json!({ "width": SIZE[0], "height": SIZE[1], "background": "none" });
    let scene = json!({ "text": text, "style": look, "effects": [effect], "reveal": { "cps": 12 } });
    bake(&json!({ "canvas": canvas, "style": { "size": 18, "padding": 4 }, "scenes": [scene] })).baked
}

fn looks() -> [Value; 6] {
    [
        json!({}),
        json!({ "outline": { "width": 3, "color": "red" }, "letter_spacing": -2 }),
        json!({ "shadow": { "offset": [9, 14], "blur": 6 } }),
        json!({ "glow": { "radius": 12, "strength": 2 }, "fill": { "stops": ["red", "blue"] } }),
        json!({ "plate": { "color": "navy" } }),
        json!({ "underline": true }),
    ]
}

#[test]
fn every_scene_is_repainted_as_it_is_drawn() {
    for (name, baked) in varied_scenes() {
        let start = 0.3 * baked.duration();
        assert_repaints_alike(&name, &baked, [start, start + 0.02, start + 0.05]);
    }
}

#[test]
fn a_page_is_repainted_as_it_is_drawn_forwards_and_back() {
    let times = [4.0, 4.03, 4.1, 4.1, 4.3, 4.2, 0.1, 0.2];
    for (index, look) in looks().into_iter().enumerate() {
        for effect in [
            ["pop_in", "blur_in", "tracking_in"],
            ["drop_in", "wipe_in", "typewriter"],
        ][index % 2]
        {
            assert_repaints_alike(
                &format!("{effect} {look}"),
                &typewriter(PAGE, effect, look.clone()),
                times,
            );
        }
    }
    // The whole text goes into a layer when its first outlined letter comes.
    let mixed = typewriter(
        &format!("{PAGE} <look=neon>now</>"),
        "fade_in",
        json!({ "letter_spacing": -3 }),
    );
    assert_repaints_alike("mixed", &mixed, (0..12).map(|step| 7.2 + f64::from(step) * 0.05));
}

#[test]
fn only_the_part_that_is_being_typed_is_drawn_again() {
    let far_corner = PixelArea::new(0..1, 0..1);
    for look in looks() {
        let baked = typewriter(PAGE, "fade_in", look.clone());
        let mut screen = Screen::new();
        let before = screen.repaint(Color::BLACK, &[(&baked, 6.5)]).to_vec();
        screen.surface.pixels_mut(&far_corner)[0] = u32::MAX;
        let after = screen.repaint(Color::BLACK, &[(&baked, 6.55)]);
        assert!(after[4..] != before[4..], "{look}");
        // A plate grows as one shape, however long it is.
        assert!(after[..4] == [255; 4] || look.get("plate").is_some(), "{look}");
    }
}

#[test]
fn nothing_is_left_of_another_scene_or_background() {
    let page = typewriter(PAGE, "fade_in", json!({}));
    let word = typewriter("Word", "pop_in", json!({ "size": 60 }));
    let [mut repainted, mut cleared] = [(); 2].map(|()| Screen::new());
    let steps: [(Color, &[(&Baked, f64)]); 8] = [
        (Color::BLACK, &[(&page, 5.0)]),
        (Color::BLACK, &[(&page, 5.1), (&word, 1.0)]),
        (Color::BLACK, &[(&page, 5.2)]),
        (Color::TRANSPARENT, &[(&page, 5.3)]),
        (Color::TRANSPARENT, &[]),
        (Color::TRANSPARENT, &[(&page, 5.4)]),
        (Color::TRANSPARENT, &[(&word, 1.0)]),
        (Color::TRANSPARENT, &[(&page, 5.5)]),
    ];
    for (step, (background, scenes)) in steps.into_iter().enumerate() {
        assert!(
            repainted.repaint(background, scenes) == cleared.clear_and_draw(background, scenes),
            "step {step}"
        );
    }
    // The same renderer has meanwhile drawn on another surface.
    std::mem::swap(&mut repainted.renderer, &mut cleared.renderer);
    let last = &[(&page, 5.6)];
    cleared.repaint(Color::TRANSPARENT, &[(&page, 2.0)]);
    std::mem::swap(&mut repainted.renderer, &mut cleared.renderer);
    assert!(repainted.repaint(Color::TRANSPARENT, last) == cleared.clear_and_draw(Color::TRANSPARENT, last));
}
