//! Channels, layers and alpha. What holds for any back end is tried in each.

use std::sync::Arc;

use serde_json::{Value, json};

use super::TestPicture;
use crate::render::{Renderer, RendererKind, Surface};
use crate::runtime::draw::{View, glyph_matrices};
use crate::runtime::{Baked, Channel, Choice, Color, Frame, GlyphState, Point, is_consistent};
use crate::text::tests::{bake, bake_in, color_font, scene, set};

const REST: GlyphState = GlyphState::IDENTITY;
const HALF_FADED: GlyphState = GlyphState { opacity: 0.5, ..REST };

fn frame_of(states: &[GlyphState]) -> Frame {
    let mut frame = Frame::default();
    frame.reset(0..states.len());
    frame.set_states(states);
    frame
}

/// The scene with every glyph in one state.
fn drawn(kind: RendererKind, baked: &Baked, state: GlyphState) -> TestPicture {
    TestPicture::fitted(
        kind,
        baked,
        &frame_of(&vec![state; baked.glyph_count()]),
        baked.canvas_size().unwrap(),
    )
}

fn each_kind() -> impl Iterator<Item = RendererKind> {
    RendererKind::ALL
        .iter()
        .copied()
        .inspect(|kind| println!("with {kind:?}"))
}

#[test]
fn the_matrix_is_the_models() {
    let baked = set("H", json!({}));
    let state = GlyphState {
        rotation: 90.0,
        scale: [2.0, 3.0],
        shear: [0.5, 0.25],
        pivot: [0.0, 1.0],
        translation: [7.0, 9.0],
        ..REST
    };
    let [x, y, _, height] = baked.cell(0).unwrap();
    // (4, 8) from the pivot is sheared to (8, 9), scaled to (16, 27) and turned to (-27, 16).
    let point = glyph_matrices(&baked, &frame_of(&[state]))[0].map(Point::new(4.0, height + 8.0));
    let error = (point.x - (x + 7.0 - 27.0)).abs() + (point.y - (y + height + 9.0 + 16.0)).abs();
    assert!(error < 1e-3, "{point:?}");
}

#[test]
fn letter_spacing_moves_the_rest_of_the_line_and_keeps_its_alignment() {
    for (text, align, expected) in [
        ("abc", "left", [0, 10, 10]),
        ("abc", "center", [-5, 5, 5]),
        ("abc", "right", [-10, 0, 0]),
        ("\u{202e}abc", "left", [10, 0, 0]),
    ] {
        let baked = set(&format!("{text}\nd"), json!({ "align": align }));
        let first = baked.glyph_count() - 5;
        let mut frame = baked.frame_at(0.0);
        frame.column_mut(Channel::LetterSpacing)[first] = 10.0;
        let matrices = glyph_matrices(&baked, &frame);
        let moved = |glyph: usize| (matrices[first + glyph].tx - baked.cell(first + glyph).unwrap()[0]).round() as i32;
        assert_eq!([0, 1, 2].map(moved), expected, "{text} {align}");
        assert_eq!(moved(4), 0, "the next line stays");
    }
}

#[test]
fn an_animation_tag_at_rest_changes_no_pixel() {
    let plain = set("AVATAR", json!({}));
    let tagged = set("AV<fade_in>AT</>AR", json!({}));
    assert!(TestPicture::at(&tagged, 9.0) == TestPicture::at(&plain, 0.0));
}

#[test]
fn a_slow_drift_moves_by_fractions_of_a_pixel() {
    let baked = set("o", json!({ "shadow": { "blur": 6 } }));
    let [start_x, start_y] = drawn(RendererKind::Fast, &baked, REST).centre();
    for step in [0.1, 0.25, 0.6] {
        let [x, y] = drawn(
            RendererKind::Fast,
            &baked,
            GlyphState {
                translation: [step, -step],
                ..REST
            },
        )
        .centre();
        assert!((x - start_x - f64::from(step)).abs() < 0.03 && (y - start_y + f64::from(step)).abs() < 0.03);
    }
}

#[test]
fn half_transparent_white_has_no_fringe() {
    for kind in each_kind() {
        let picture = drawn(kind, &set("Ho", json!({})), HALF_FADED);
        assert!(picture.count(|pixel| pixel == [255, 255, 255, 128]) > 500);
        assert_eq!(
            picture.count(|[color @ .., alpha]| alpha > 128 || (alpha > 0 && color != [255; 3])),
            0
        );
    }
}

#[test]
fn overlapping_outlines_and_shadows_stay_even() {
    let translucent = json!({ "color": "#0000", "outline": { "width": 14, "color": "#ff000080" } });
    let shadowed =
        json!({ "color": "#0000", "letter_spacing": -30, "shadow": { "offset": [0, 60], "color": "#ff000080" } });
    for (style, state) in [
        (translucent, REST),
        (shadowed, REST),
        (json!({ "outline": { "width": 14 } }), HALF_FADED),
    ] {
        let baked = set("WWW", style);
        for kind in each_kind() {
            let picture = drawn(kind, &baked, state);
            assert!(picture.count(|[.., alpha]| alpha.abs_diff(128) <= 1) > 1500);
            assert_eq!(picture.count(|[.., alpha]| alpha > 129), 0);
        }
    }
}

#[test]
fn a_fading_glyph_is_one_layer() {
    let style = json!({
        "underline": true,
        "outline": { "width": 4, "color": "red" },
        "shadow": { "offset": [3, 3], "color": "blue" },
    });
    let baked = set("Hey", style);
    for kind in each_kind() {
        assert_eq!(drawn(kind, &baked, GlyphState { opacity: 0.0, ..REST }).ink(), 0.0);
        let mut expected = drawn(kind, &baked, REST);
        for color in [[255, 255, 255, 255], [255, 0, 0, 255], [0, 0, 255, 255]] {
            assert!(expected.pixels.contains(&color));
        }
        for [.., alpha] in &mut expected.pixels {
            *alpha = alpha.div_ceil(2);
        }
        let differences = drawn(kind, &baked, HALF_FADED).differences(&expected);
        assert!(differences.iter().filter(|&&difference| difference > 3).count() < 20);
        assert!(differences.iter().all(|&difference| difference < 33));
    }
}

#[test]
fn tint_and_shadow_come_from_the_state_over_the_style() {
    let baked = set(
        "H",
        json!({ "color": "#ff0000", "shadow": { "offset": [50, 0], "color": "#0000ff" } }),
    );
    for kind in each_kind() {
        let tinted = drawn(
            kind,
            &baked,
            GlyphState {
                color: [0.0, 1.0, 0.0, 0.2],
                shadow_color: [1.0, 1.0, 1.0, 0.4],
                ..REST
            },
        );
        assert!(tinted.pixels.contains(&[204, 51, 0, 255]) && tinted.pixels.contains(&[102, 102, 255, 255]));
        let lower = drawn(
            kind,
            &baked,
            GlyphState {
                shadow_offset: [0.0, 20.0],
                ..REST
            },
        );
        assert!((lower.centre()[1] - tinted.centre()[1] - 10.0).abs() < 0.1);
    }
}

#[test]
fn a_blur_spreads_a_shadow_and_keeps_its_ink() {
    let shadow = |kind: RendererKind, blur: f32| {
        let style = json!({ "color": "#0000", "shadow": { "offset": [100, 0], "color": "#000", "blur": blur } });
        drawn(kind, &set("H", style), REST)
    };
    // The fast fill's areas are exact.
    let sharp = shadow(RendererKind::Fast, 0.0);
    for kind in each_kind() {
        for (blur, peak) in [(2.0, 255), (8.0, 190), (24.0, 100)] {
            let soft = shadow(kind, blur);
            assert!(
                (soft.ink() / sharp.ink() - 1.0).abs() < 0.03,
                "{blur}: {} of {}",
                soft.ink(),
                sharp.ink()
            );
            assert!((soft.centre()[0] - sharp.centre()[0]).abs() < 0.2);
            assert!(soft.count(|[.., alpha]| alpha > 0) > sharp.count(|[.., alpha]| alpha > 0));
            assert_eq!(soft.count(|[.., alpha]| alpha > peak), 0);
        }
    }
}

#[test]
fn an_underline_has_no_seams_and_follows_its_glyph() {
    let baked = set("<u>a c e</u>", json!({}));
    let baseline = baked.layout.as_ref().unwrap().lines[0].baseline;
    let bar = baked.artwork.as_ref().unwrap().paints[0].bars[0];
    let row = (baseline + bar.top + bar.thickness / 2.0) as usize;
    let left = baked.cell(0).unwrap()[0] as usize + 1;
    for kind in each_kind() {
        let is_all = |state: GlyphState, alpha: u8| {
            let picture = drawn(kind, &baked, state);
            (left..picture.width - left).all(|x| picture.pixel(x, row)[3] == alpha)
        };
        assert!(is_all(
            GlyphState {
                letter_spacing: 5.3,
                ..REST
            },
            255
        ));
        assert!(is_all(
            GlyphState {
                translation: [0.0, -20.0],
                ..REST
            },
            0
        ));
    }
}

#[test]
fn images_and_colour_glyphs_keep_their_colours_and_fade() {
    let folder = tempfile::tempdir().unwrap();
    let half = |x: u32, _| image::Rgba(if x < 300 { [0, 200, 0, 255] } else { [255, 255, 0, 0] });
    image::RgbaImage::from_fn(600, 600, half)
        .save(folder.path().join("a.png"))
        .unwrap();
    std::fs::write(folder.path().join("a.ttf"), color_font()).unwrap();
    let mut project = scene("A  <img src=a>", json!({ "font": "Outer" }));
    project["fonts"] = json!(["a.ttf"]);
    project["images"] = json!({ "a": "a.png" });
    let baked = bake_in(folder.path(), &project).baked;
    for kind in each_kind() {
        let tinted = drawn(
            kind,
            &baked,
            GlyphState {
                color: [0.0, 0.5, 0.0, 1.0],
                ..REST
            },
        );
        assert!(tinted.pixels.contains(&[0, 100, 0, 255]) && tinted.pixels.contains(&[255, 0, 0, 255]));
        let picture = drawn(
            kind,
            &baked,
            GlyphState {
                rotation: 20.0,
                ..HALF_FADED
            },
        );
        assert!(picture.count(|[red, green, _, alpha]| red == 0 && green.abs_diff(200) < 2 && alpha == 128) > 1700);
        assert_eq!(
            picture.count(|[red, green, ..]| red > 0 && green > 0),
            0,
            "the hidden yellow must not bleed"
        );
        assert!(picture.pixels.contains(&[255, 0, 0, 128]) && picture.pixels.contains(&[0, 0, 255, 128]));
    }
}

#[test]
fn a_glyph_scaled_by_a_million_fills_the_canvas_and_one_scaled_by_0_is_gone() {
    let baked = set("<u>I</u>", json!({ "outline": {}, "shadow": { "blur": 9 } }));
    for kind in each_kind() {
        let vast = drawn(
            kind,
            &baked,
            GlyphState {
                scale: [1e6; 2],
                rotation: 30.0,
                ..REST
            },
        );
        assert_eq!(vast.count(|pixel| pixel != [255; 4]), 0);
        assert_eq!(
            drawn(
                kind,
                &baked,
                GlyphState {
                    scale: [0.0; 2],
                    ..REST
                }
            )
            .ink(),
            0.0
        );
    }
}

const ODD_NUMBERS: [f32; 11] = [
    0.0,
    -1.0,
    1e-30,
    1e-6,
    3e4,
    1e9,
    -1e9,
    1e15,
    f32::MAX,
    f32::NAN,
    f32::INFINITY,
];

fn odd_number(random: &mut fastrand::Rng) -> f32 {
    ODD_NUMBERS[random.usize(..ODD_NUMBERS.len())]
}

fn with_an_odd_length(undamaged: &Baked, random: &mut fastrand::Rng) -> Baked {
    let mut baked = undamaged.clone();
    let artwork = Arc::make_mut(baked.artwork.as_mut().unwrap());
    let paint = &mut artwork.paints[0];
    let piece = &mut artwork.figures[1][0];
    let outline = paint.outline.as_mut().unwrap();
    let lengths = [
        &mut outline.width,
        &mut paint.shadow.blur,
        &mut paint.bars[0].thickness,
        &mut piece.scale.x,
        &mut piece.origin.y,
    ];
    *lengths[random.usize(..lengths.len())] = odd_number(random);
    baked
}

#[test]
fn no_state_and_no_consistent_artwork_can_break_drawing() {
    let style: Value = json!({ "size": 20, "outline": {}, "shadow": { "blur": 3 } });
    let mut project = scene("<u>a&</u>", style);
    project["canvas"] = json!({ "width": 40, "height": 30 });
    let undamaged = bake(&project).baked;
    for kind in each_kind() {
        let mut random = fastrand::Rng::with_seed(9);
        let mut renderer = Renderer::new(kind);
        let mut surface = Surface::new(40, 30);
        for _ in 0..300 {
            let mut state = REST;
            for _ in 0..random.usize(..3) {
                state.values_mut()[random.usize(..Channel::VERSION_1_COUNT)] = odd_number(&mut random);
            }
            let baked = with_an_odd_length(&undamaged, &mut random);
            if is_consistent(&baked) {
                renderer.draw(&baked, &frame_of(&[state; 2]), View::default(), &mut surface);
            }
        }
        // Nothing is left behind in the scratch space or outside the touched spans.
        surface.clear(Color::TRANSPARENT);
        renderer.draw(&undamaged, &frame_of(&[REST; 2]), View::default(), &mut surface);
        assert!(TestPicture::of_surface(&mut surface) == drawn(kind, &undamaged, REST));
    }
}

#[test]
fn a_reused_surface_gives_the_same_bytes_as_a_new_one() {
    let baked = set("Hi", json!({ "outline": {} }));
    for kind in each_kind() {
        let mut renderer = Renderer::new(kind);
        let mut reused = Surface::new(400, 200);
        for (step, alpha) in [0.0, 0.0, 0.3, 0.3, 1.0, 0.3].into_iter().enumerate() {
            let state = GlyphState {
                translation: [step as f32 * 30.0; 2],
                scale: [1.0 + step as f32; 2],
                ..REST
            };
            let mut fresh = Surface::new(400, 200);
            for (surface, renderer) in [(&mut reused, &mut renderer), (&mut fresh, &mut Renderer::new(kind))] {
                surface.clear(Color::new(0.2, 0.4, 0.6, alpha));
                renderer.draw(&baked, &frame_of(&[state; 2]), View::default(), surface);
            }
            assert!(reused.straight_rgba() == fresh.straight_rgba(), "step {step}");
        }
    }
}

#[test]
fn a_frame_holds_only_its_page_and_draws_as_the_states_do() {
    let mut project = scene("a<rainbow>b</>c<page/>d<tint><wave>e</>f</><page/>g", json!({}));
    project["scenes"][0]["effects"] = json!(["pop_in", "fade_out"]);
    project["scenes"][0]["reveal"] = json!({});
    let baked = bake(&project).baked;
    let mut states = vec![REST; baked.glyph_count()];
    for step in 0..60 {
        let time = baked.duration() * f64::from(step) / 59.0;
        let frame = baked.frame_at(time);
        baked.sample(time, &mut states);
        assert!([0..3, 3..6, 6..7].contains(&frame.glyphs()));
        for (glyph, state) in states.iter().enumerate() {
            let values = Channel::ALL.iter().map(|channel| frame.glyph(glyph).get(*channel));
            assert!(
                values.zip(state.values()).all(|(found, expected)| found == *expected),
                "{glyph} at {time}"
            );
        }
        let from_states = TestPicture::fitted(RendererKind::Fast, &baked, &frame_of(&states), [100, 50]);
        assert!(TestPicture::fitted(RendererKind::Fast, &baked, &frame, [100, 50]) == from_states);
    }
}
