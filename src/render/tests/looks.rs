//! Outlines, shadows, glow, sides, trims, blur and pixel art.

use serde_json::{Value, json};

use super::stills::*;
use super::{TestPicture, assert_alike};
use crate::project::looks;
use crate::text::tests::bake;

fn worst_difference(one: &TestPicture, other: &TestPicture) -> u8 {
    one.differences(other).into_iter().max().unwrap()
}

#[test]
fn outlines_are_measured_from_the_letter_and_scale_together() {
    let style = json!({ "outlines": [{ "width": 4, "color": "red" }, { "width": "0.1em", "color": "blue" }] });
    let at = |channels: Value, pixels| assert_pixels(&rectangle(style.clone(), channels), pixels);
    at(
        json!({}),
        &[
            (100, 100, WHITE),
            (96, 100, RED),
            (95, 100, BLUE),
            (90, 100, BLUE),
            (89, 100, CLEAR),
        ],
    );
    at(
        json!({ "outline_scale": 2 }),
        &[(92, 100, RED), (91, 100, BLUE), (80, 100, BLUE), (79, 100, CLEAR)],
    );
    at(
        json!({ "outline_scale": -1, "fill_opacity": 0.5 }),
        &[(99, 100, CLEAR), (200, 100, [255, 255, 255, 128])],
    );
    at(
        json!({ "fill_opacity": 0 }),
        &[(96, 100, RED), (101, 100, CLEAR), (200, 100, CLEAR)],
    );
}

#[test]
fn layers_are_shadows_then_glow_then_side_then_outline() {
    let style = json!({
        "shadows": [{ "offset": [30, 0], "color": "lime" }, { "offset": [40, 0], "color": "black" }],
        "extrude": { "offset": [20, 0], "color": "blue" },
        "outline": { "width": 4, "color": "red" },
    });
    let black = [0, 0, 0, 255];
    let row = [
        (303, 100, RED),
        (304, 100, BLUE),
        (323, 100, BLUE),
        (324, 100, GREEN),
        (353, 100, GREEN),
        (354, 100, black),
        (364, 100, CLEAR),
    ];
    assert_pixels(&rectangle(style.clone(), json!({})), &row);
    for glowing in pictures(&rectangle(style, json!({ "glow": 40 }))) {
        assert_eq!(glowing.pixel(310, 100), BLUE);
        assert!(glowing.pixel(326, 100)[0] > 40, "the glow lies over the shadow");
    }
}

#[test]
fn a_side_is_all_that_a_letter_passes_over() {
    let style = |extrude: Value| json!({ "size": 130, "wrap": false, "extrude": extrude });
    let solid = picture(&text(
        "g8&S",
        style(json!({ "offset": [24, -18], "color": "white" })),
        json!({}),
    ));
    let baked = bake(&text("g8&S", style(Value::Null), json!({}))).baked;
    let mut union = TestPicture::at(&baked, 0.0);
    for step in 1..=60 {
        let share = f64::from(step) / 60.0;
        let moved = json!({ "translation.x": 24.0 * share, "translation.y": -18.0 * share });
        for (pixel, other) in union
            .pixels
            .iter_mut()
            .zip(picture(&text("g8&S", style(Value::Null), moved)).pixels)
        {
            *pixel = if other[3] > pixel[3] { other } else { *pixel };
        }
    }
    assert_alike(&solid, &union, 100, 0.0005);
}

#[test]
fn a_glow_has_the_colour_of_its_letters_and_no_dark_fringe() {
    let style = json!({ "color": "#ff8000", "glow": { "radius": 20 } });
    for picture in pictures(&rectangle(style, json!({}))) {
        let alphas = [99, 90, 80, 65].map(|x| picture.pixel(x, 100)[3]);
        // Twice the Gaussian's share at 0, 1 and 2 deviations.
        for (found, expected) in alphas.into_iter().zip([245, 87, 13, 0]) {
            assert!(found.abs_diff(expected) <= 6, "{alphas:?}");
        }
        let is_orange =
            |[red, green, blue, alpha]: [u8; 4]| alpha < 32 || (red > 245 && green.abs_diff(128) < 10 && blue == 0);
        assert_eq!(picture.count(is_orange), picture.pixels.len());
    }
    let style = json!({ "fill": { "angle": 90, "stops": ["red", "blue"] }, "glow": { "radius": 10 } });
    for picture in pictures(&rectangle(style, json!({}))) {
        assert!(picture.pixel(96, 100)[0] > 230 && picture.pixel(303, 100)[2] > 230);
    }
}

#[test]
fn a_trim_draws_a_share_of_each_contour() {
    let style = json!({ "outline": { "width": 4, "color": "red" } });
    let ink = |style: &Value, trim: f64| {
        let found = pictures(&rectangle(style.clone(), json!({ "trim": trim, "fill_opacity": 0 })));
        assert!((found[0].ink() - found[1].ink()).abs() < 20.0);
        found[0].ink()
    };
    for share in [0.0, 0.25, 0.6] {
        assert!((ink(&style, share) / ink(&style, 1.0) - share).abs() < 0.02, "{share}");
    }
    assert!(ink(&json!({}), 0.5) > 300.0, "a shape with no outline gets a thin one");
    assert_eq!(ink(&json!({}), 1.0), 0.0);
    let nearly = picture(&text("Og", json!({}), json!({ "trim": 0.999 })));
    assert!(worst_difference(&nearly, &picture(&text("Og", json!({}), json!({})))) < 16);
}

#[test]
fn a_blur_a_glow_and_an_outline_grow_with_no_step() {
    let style = json!({ "size": 48, "outline": { "width": 1, "color": "red" } });
    // These cross the threshold of a blur, and each change of its resolution.
    for (channel, values) in [
        ("blur", &[0.2, 2.5, 5.0, 10.0, 20.0][..]),
        ("glow", &[0.4, 7.0, 14.0, 28.0]),
        ("outline_scale", &[1.0, 2.3]),
    ] {
        for value in values {
            let [below, above] =
                [0.999, 1.001].map(|factor| picture(&text("Wig", style.clone(), json!({ channel: value * factor }))));
            let step = worst_difference(&below, &above);
            assert!(step <= 8, "{channel} steps by {step} at {value}");
        }
    }
}

#[test]
fn a_blur_is_the_same_at_the_edge_of_the_canvas() {
    for blur in [1.5, 7.0, 30.0] {
        let moved = |shift: f64| picture(&rectangle(json!({}), json!({ "blur": blur, "translation.x": shift })));
        let [middle, at_edge] = [0.0, -192.0].map(moved);
        for x in 0..200 {
            assert!(
                at_edge.pixel(x, 60)[3].abs_diff(middle.pixel(x + 192, 60)[3]) <= 1,
                "{blur} at {x}"
            );
        }
    }
}

#[test]
fn blurred_shapes_that_meet_show_no_seam() {
    // Each glyph has a part of the underline, and the parts are kept apart by their blurs.
    let mut project = text(
        "<u>\u{a0}\u{a0}<still>\u{a0}\u{a0}</></u>",
        json!({ "size": 180 }),
        json!({ "blur": 0.001 }),
    );
    project["blueprints"]["all"] =
        json!({ "animations": [{ "name": "a", "channels": { "blur": [{ "t": 0, "v": 2 }] } }] });
    project["scenes"][0]["effects"] = json!(["all"]);
    for picture in pictures(&project) {
        let y = (0..200).max_by_key(|y| picture.pixel(150, *y)[3]).unwrap();
        let faintest = (150..250).map(|x| picture.pixel(x, y)[3]).min().unwrap();
        assert!(picture.pixel(150, y)[3] > 240 && faintest > 240, "{faintest}");
    }
}

#[test]
fn a_vast_blur_or_radius_draws_at_once() {
    for channels in [
        json!({ "blur": 1e6 }),
        json!({ "blur": 1e12, "rotation": 30, "scale.x": 9 }),
    ] {
        assert_eq!(picture(&text("Vast", json!({ "look": "gold" }), channels)).ink(), 0.0);
    }
    let plain = picture(&text("Vast", json!({}), json!({})));
    assert_alike(
        &picture(&text(
            "Vast",
            json!({ "glow": { "radius": 1e6 } }),
            json!({ "glow": 1e6 }),
        )),
        &plain,
        0,
        0.0,
    );
    let round = json!({ "plate": { "radius": 1e6, "color": "red" }, "color": "none" });
    assert!(picture(&text("Vast", round, json!({}))).ink() > 5000.0);
}

#[test]
fn pixel_art_has_no_grey_however_it_moves() {
    let style = json!({ "pixel": true, "size": 13.5, "underline": true, "outline": { "width": 1, "color": "red" },
        "shadow": { "offset": [1.4, 1.4], "color": "blue" }, "plate": { "color": "lime", "radius": 4, "padding": 2.3 } });
    for channels in [
        json!({}),
        json!({ "translation.y": 2.37, "translation.x": -0.5 }),
        json!({ "rotation": 17, "scale.x": 1.3, "trim": 0.7 }),
    ] {
        let project = text("Waves, 1 jig", style.clone(), channels);
        let baked = bake(&project).baked;
        let enlarged = TestPicture::fitted(Default::default(), &baked, &baked.frame_at(0.0), [1200, 600]);
        let found = pictures(&project);
        for picture in found.iter().chain([&enlarged]) {
            assert_eq!(
                picture.count(|pixel| ![CLEAR, WHITE, RED, GREEN, BLUE].contains(&pixel)),
                0
            );
        }
        assert!(found[0].count(|pixel| pixel == WHITE) > 150);
        assert_eq!(
            enlarged.count(|pixel| pixel == WHITE),
            9 * found[0].count(|pixel| pixel == WHITE)
        );
    }
}

#[test]
fn a_pixel_glyph_keeps_its_shape_as_it_moves() {
    let at = |shift: f64| {
        picture(&text(
            "a",
            json!({ "pixel": true, "size": 14 }),
            json!({ "translation.y": shift }),
        ))
    };
    assert_eq!(at(3.3).pixels[400 * 3..], at(0.0).pixels[..400 * 197]);
}

#[test]
fn every_look_shows_and_scales_with_its_text() {
    assert!(looks::all().len() >= 16);
    let plain = picture(&text("Og", json!({ "size": 100 }), json!({})));
    for name in looks::all().keys().filter(|name| *name != "pixel") {
        let large = picture(&text("Og", json!({ "size": 100, "look": name }), json!({})));
        assert!(worst_difference(&large, &plain) > 128, "{name}");
        let small = bake(
            &json!({ "canvas": { "width": 100, "height": 50 }, "style": { "size": 25 },
            "scenes": [{ "text": format!("<look={name}>Og</>") }] }),
        );
        assert_eq!(small.warnings, []);
        let enlarged = TestPicture::fitted(Default::default(), &small.baked, &small.baked.frame_at(0.0), [400, 200]);
        assert_alike(&enlarged, &large, 24, 0.001);
    }
}
