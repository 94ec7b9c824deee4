//! The style fields `axes`, `features` and `word_break`.

use super::*;

fn stem(text: &str, style: Value) -> f32 {
    let output = bake(&in_variable_font(text, style));
    assert_eq!(output.warnings, []);
    ink(&output.baked, 0).width()
}

fn refusal(style: Value) -> String {
    let project = scene("a", style).to_string();
    crate::project::parse(&project, Path::new(""))
        .err()
        .unwrap()
        .to_string()
}

#[test]
fn an_axis_gives_what_the_named_instance_has() {
    let mut condensed = in_variable_font("I", json!({}));
    condensed["style"]["font"] = "Varying Condensed".into();
    let expected = ink(&bake(&condensed).baked, 0).width();
    assert_near(stem("I", json!({ "axes": { "wdth": 50 } })), expected);
    assert!(expected < stem("I", json!({})) - 1.0);
}

#[test]
fn the_weight_axis_beats_the_field_and_gives_way_to_a_tag() {
    let at = |weight: u32| stem("I", json!({ "weight": weight }));
    let style = json!({ "weight": 900, "axes": { "wght": 250 } });
    assert_near(stem("I", style.clone()), at(250));
    assert_near(stem("<b>I</>", style.clone()), at(700));
    assert_near(stem("<weight=520>I</>", style), at(520));
}

#[test]
fn a_feature_changes_shaping_only_where_its_style_holds() {
    let advance = |baked: &Baked, glyph: usize| cells(baked)[glyph].width;
    let mut project = scene("10 <even>10</>", json!({}));
    project["styles"] = json!({ "even": { "features": ["tnum"] } });
    let baked = bake(&project).baked;
    assert!(advance(&baked, 0) < advance(&baked, 1) - 5.0);
    assert_near(advance(&baked, 3), advance(&baked, 4));

    let unkerned = width(&set("A", json!({}))) + width(&set("V", json!({})));
    assert_near(width(&set("AV", json!({ "features": ["-kern"] }))), unkerned);
    assert_near(width(&set("AV", json!({ "features": ["kern=0"] }))), unkerned);
    assert!(width(&set("AV", json!({}))) < unkerned - 1.0);
}

#[test]
fn what_is_no_tag_is_refused_with_its_place_and_mend() {
    for (style, expected) in [
        (
            json!({ "axes": { "width": 80 } }),
            ["style.axes.width", "write \"wdth\""],
        ),
        (json!({ "axes": { "wdth": "wide" } }), ["style.axes.wdth", "a number"]),
        (json!({ "axes": ["wdth"] }), ["style.axes", "{ \"wdth\": 80 }"]),
        (
            json!({ "features": ["tnum", "tabular"] }),
            ["style.features[1]", "four letters"],
        ),
        (json!({ "word_break": "keepall" }), ["style.word_break", "keep_all"]),
    ] {
        let message = refusal(style);
        assert!(expected.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn what_the_font_lacks_warns_at_the_level_that_gives_it() {
    let mut project = in_variable_font("I<odd>I</>", json!({ "axes": { "wdth": 500 } }));
    project["styles"] = json!({ "odd": { "axes": { "opsz": 9 } } });
    project["scenes"][0]["style"] = json!({ "features": ["smcp"] });
    let output = bake(&project);
    let found = messages(&output);
    assert_eq!(output.warnings.len(), 3, "{found}");
    for part in [
        "style.axes.wdth: 500 is outside",
        "from 50 to 100",
        "styles.odd.axes.opsz: the font \"Varying\" has no axis",
        "wght, wdth",
        "style.features[0]: the font \"Varying\" has no feature \"smcp\"",
    ] {
        assert!(found.contains(part), "{part} is not in {found}");
    }
    assert_near(ink(&output.baked, 0).width(), stem("I", json!({})));
    assert!(messages(&bake(&scene("a", json!({ "axes": { "wght": 500 } })))).contains("not a variable font"));
}

#[test]
fn keep_all_breaks_korean_only_at_spaces() {
    let text = "가나다 라마바사아";
    let whole = bake(&scene(text, json!({ "wrap": false }))).baked;
    let six_glyphs: f32 = cells(&whole)[..6].iter().map(|cell| cell.width).sum();
    let lines_with = |word_break: &str| {
        let style = json!({ "word_break": word_break, "padding": [0, 399.0 - six_glyphs, 0, 0] });
        lines(&bake(&scene(text, style)).baked).join("|")
    };
    assert_eq!(lines_with("normal"), "가나다 라마|바사아");
    assert_eq!(lines_with("keep_all"), "가나다 |라마바사아");
}
