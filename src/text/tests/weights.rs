//! The `weight` channel.

use super::*;

/// With the channel running from one value to another in a second, read back from a file.
fn ramped(mut project: Value, from: f32, to: f32) -> Baked {
    add_ramp(&mut project, "weight", from, to);
    let output = bake(&project);
    assert_eq!(output.warnings, []);
    Baked::from_bytes(&output.baked.to_ktb()).unwrap()
}

fn master_weights(baked: &Baked, glyph: usize) -> Vec<f32> {
    let alternates = baked.artwork.as_ref().unwrap().alternates.as_ref().unwrap();
    let letter = &alternates.letters[alternates.glyph_letters.at(glyph) as usize];
    letter.masters.iter().map(|master| master.weight).collect()
}

#[test]
fn it_adds_to_a_variable_fonts_axis_and_stops_at_its_ends() {
    for align in ["left", "center", "right"] {
        let baked = ramped(
            in_variable_font("<ramp>III</>", json!({ "weight": 500, "align": align })),
            -500.0,
            500.0,
        );
        for time in [0.0, 0.17, 0.4, 0.5, 0.633, 0.9, 1.0] {
            let weight = (time * 1000.0_f64).max(1.0);
            let still = bake(&in_variable_font(
                "III",
                json!({ "weight": weight.round(), "align": align }),
            ))
            .baked;
            assert!(
                are_alike(&drawn(&baked, time), &drawn(&still, 0.0), 0.1),
                "{align} {time}"
            );
        }
    }
}

#[test]
fn a_file_holds_only_the_weights_that_it_needs() {
    let baked = ramped(in_variable_font("I<ramp>I</>", json!({})), 0.0, 280.0);
    assert!(master_weights(&baked, 0).is_empty());
    assert_eq!(master_weights(&baked, 1), [0.0, 300.0]);
    let past_both_ends = ramped(in_variable_font("<ramp>I</>", json!({})), -900.0, 900.0);
    assert_eq!(master_weights(&past_both_ends, 0), [-300.0, 0.0, 500.0]);
    let nested = ramped(scene("<ramp>a<ramp>b</></>", json!({})), 0.0, 100.0);
    assert_eq!(master_weights(&nested, 1), [0.0, 200.0]);
    assert_eq!(
        ramped(scene("<ramp>a</>", json!({})), 0.0, 0.0).artwork,
        set("a", json!({})).artwork
    );
}

#[test]
fn a_static_font_thickens_with_no_steps_and_its_line_makes_room() {
    let baked = ramped(
        scene("<ramp>ll</>l", json!({ "size": 100, "align": "left" })),
        0.0,
        300.0,
    );
    let rest = drawn(&baked, 0.0);
    assert_eq!(rest, drawn(&set("lll", json!({ "size": 100, "align": "left" })), 0.0));
    for step in 1..=50 {
        let inks = drawn(&baked, f64::from(step) / 50.0);
        let gained = 4.8 * step as f32 / 50.0;
        assert_near(inks[0].width(), rest[0].width() + gained);
        assert_near(inks[0].left, rest[0].left);
        assert_near(inks[2].width(), rest[2].width());
        assert_near(inks[2].left - inks[1].right, rest[2].left - rest[1].right);
    }
}

#[test]
fn digits_stand_ins_readings_and_items_take_a_weight_too() {
    let text = "<ramp><count from=1 to=8/><ruby=l>l</></>";
    let lone = ramped(scene(text, json!({})), 300.0, 300.0);
    let plain = ramped(scene(text, json!({})), 0.0, 0.0);
    for (heavy, light) in drawn(&lone, 0.0).iter().zip(drawn(&plain, 0.0)) {
        assert!(heavy.width() > light.width() + 2.0 && heavy.top < light.top - 0.3);
    }
    let mut project = scene("", json!({}));
    project["scenes"][0]["items"] = json!([{ "text": "other", "hidden": true }, { "text": text }]);
    assert_eq!(drawn(&ramped(project, 300.0, 300.0), 0.2), drawn(&lone, 0.2));

    let mut project = scene("<ramp>H</>", json!({}));
    add_ramp(&mut project, "weight", 0.0, 300.0);
    project["blueprints"]["ramp"]["animations"][0]["channels"]["scramble"] = json!([{ "t": 0, "v": 1 }]);
    let baked = bake(&project).baked;
    let mut frame = baked.frame_at(1.0);
    let heavy = drawn_in(&baked, &frame)[0];
    frame.column_mut(crate::runtime::Channel::Weight).fill(0.0);
    assert!(heavy.width() > drawn_in(&baked, &frame)[0].width() + 2.0);
}

#[test]
#[ignore = "needs fonts-inter-variable"]
fn a_real_variable_font_is_followed_between_its_masters() {
    let in_inter = |text: &str, weight: f64| {
        let mut project = scene(
            text,
            json!({ "font": "Inter", "size": 60, "weight": weight, "features": ["-kern"] }),
        );
        project["fonts"] = json!(["/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf"]);
        project
    };
    let baked = ramped(in_inter("<ramp>Hag é&amp;8</>", 400.0), -300.0, 500.0);
    for step in 0..=32 {
        let time = f64::from(step) / 32.0;
        let still = bake(&in_inter("Hag é&amp;8", 100.0 + 800.0 * time)).baked;
        assert!(are_alike(&drawn(&baked, time), &drawn(&still, 0.0), 0.15), "{time}");
    }
}
