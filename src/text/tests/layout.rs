//! Lines, pages and style fields, in the bundled font.

use super::*;
use crate::runtime::{Channel, PieceKind};

#[test]
fn tags_inside_a_word_change_neither_kerning_nor_wrapping() {
    let plain = set("AVATAR", json!({}));
    assert_eq!(set("A<wave>VA</><color=red>T</>AR", json!({})).layout, plain.layout);
    let unkerned: f32 = "AVATAR"
        .chars()
        .map(|letter| width(&set(&letter.to_string(), json!({}))))
        .sum();
    assert!(width(&plain) < unkerned - 5.0);

    let narrow = json!({ "size": 52 });
    let tagged = set("go north<shake>west</>ward", narrow.clone());
    assert_eq!(lines(&tagged), ["go ", "northwestward"]);
    assert_eq!(tagged.layout, set("go northwestward", narrow).layout);
}

#[test]
fn alignment_keeps_to_the_padding() {
    for (align, direction, share) in [
        ("left", "ltr", 0.0),
        ("center", "ltr", 0.5),
        ("end", "ltr", 1.0),
        ("start", "rtl", 1.0),
    ] {
        let baked = set(
            "Hi",
            json!({ "align": align, "direction": direction, "padding": [0, 30, 0, 10] }),
        );
        assert_near(cells(&baked)[0].x, 10.0 + (360.0 - width(&baked)) * share);
    }
    for (valign, top) in [("top", 10.0), ("middle", 40.0), ("bottom", 70.0)] {
        let baked = set(
            "a\nb",
            json!({ "valign": valign, "padding": 10, "size": 40, "line_height": 1.5 }),
        );
        let rows = &baked.layout.as_ref().unwrap().lines;
        assert_near(rows[0].top, top);
        assert_near(rows[1].baseline - rows[0].baseline, 60.0);
    }
}

#[test]
fn letter_spacing_goes_between_letters_and_keeps_the_centre() {
    let tight = set("abc", json!({}));
    let loose = set("abc", json!({ "letter_spacing": 10 }));
    assert_near(width(&loose), width(&tight) + 20.0);
    assert_near(cells(&loose)[0].x, cells(&tight)[0].x - 10.0);
}

#[test]
fn lines_break_by_the_rules_and_inside_a_word_only_when_they_must() {
    assert_eq!(
        lines(&set("well-mannered a\u{a0}cat", json!({ "size": 70 }))),
        ["well-", "mannered ", "a\u{a0}cat"]
    );
    assert_eq!(lines(&set("a\n\nb\n", json!({}))), ["a\n", "\n", "b\n"]);
    let endless = set(&"m".repeat(20), json!({}));
    assert_eq!(lines(&endless).len(), 3);
    assert!(
        cells(&endless)
            .iter()
            .all(|cell| cell.x >= 0.0 && cell.x + cell.width <= 400.0)
    );
    let unwrapped = bake(&scene(&"m ".repeat(20), json!({ "wrap": false })));
    assert!(unwrapped.overflows && lines(&unwrapped.baked).len() == 1);
}

#[test]
fn a_soft_hyphen_shows_only_where_the_line_breaks() {
    let baked = set("Ge\u{ad}schwin\u{ad}digkeit", json!({}));
    assert_eq!(lines(&baked), ["Ge\u{ad}schwin\u{ad}", "digkeit"]);
    assert_eq!(
        [2, 9].map(|glyph| (pieces(&baked, glyph).len(), cells(&baked)[glyph].width > 0.0)),
        [(0, false), (1, true)]
    );
    assert_near(cells(&baked)[0].x, 400.0 - cells(&baked)[9].x - cells(&baked)[9].width);
}

#[test]
fn a_long_paragraph_breaks_at_every_space_across_the_segmenters_windows() {
    let baked = bake(&scene(&"abcdefg ".repeat(1000), json!({}))).baked;
    assert_eq!(lines(&baked), vec!["abcdefg "; 1000]);
}

#[test]
fn shrink_finds_about_the_largest_size_that_fits_and_keeps_words_whole() {
    let text = "The incomprehensibilities of a long sentence in a very small box";
    let shrunk = bake(&scene(text, json!({ "overflow": "shrink", "outline": { "width": 4 } })));
    assert!(
        !shrunk.overflows
            && lines(&shrunk.baked)
                .iter()
                .rev()
                .skip(1)
                .all(|line| line.ends_with(' '))
    );
    let shrink = shrunk.baked.artwork.as_ref().unwrap().paints[0].outline_width() / 4.0;
    let larger = bake(&scene(text, json!({ "size": 64.0 * shrink * 1.02 })));
    assert!(
        larger.overflows
            || lines(&larger.baked)
                .iter()
                .rev()
                .skip(1)
                .any(|line| !line.ends_with(' '))
    );
    assert_eq!(
        set("Hi", json!({ "overflow": "shrink" })).layout,
        set("Hi", json!({})).layout
    );
}

#[test]
fn pages_are_laid_out_each_on_its_own() {
    let paged = bake(&scene("a\nb\n\nc\nd\ne<page/>\na", json!({ "overflow": "page" })));
    assert_eq!(paged.baked.layout.as_ref().unwrap().pages, [0, 5, 9, 11]);
    assert!(!paged.overflows);
    assert_eq!(cells(&paged.baked)[11], cells(&set("a", json!({})))[0]);
    assert_eq!(cells(&paged.baked)[5].y, cells(&paged.baked)[0].y);
}

#[test]
fn case_follows_the_language_and_keeps_the_glyphs() {
    let cased = |text: &str, case: &str, locale: &str| {
        let mut project = scene(text, json!({ "case": case, "wrap": false }));
        project["locale"] = locale.into();
        bake(&project).baked
    };
    for (text, case, locale, expected) in [
        ("bir", "upper", "en", "BIR"),
        ("bir", "upper", "tr", "BİR"),
        ("ΟΔΟΣ", "lower", "el", "οδος"),
        ("ένα", "upper", "el", "ΕΝΑ"),
        ("ζωή μου", "upper", "el", "ΖΩΗ ΜΟΥ"),
        ("ΣΟΦΟΣ Σ", "lower", "el", "σοφος σ"),
        ("İI", "lower", "tr", "iı"),
        ("İI", "lower", "en", "ii"),
    ] {
        assert_eq!(
            cased(text, case, locale).artwork,
            cased(expected, "none", locale).artwork,
            "{expected}"
        );
    }
    let sharp = cased("maß", "upper", "de");
    assert_eq!((sharp.glyph_count(), pieces(&sharp, 2).len()), (3, 2));
}

#[test]
fn an_image_is_a_glyph_one_em_tall() {
    let folder = tempfile::tempdir().unwrap();
    image::RgbaImage::new(40, 20)
        .save(folder.path().join("key.png"))
        .unwrap();
    let mut project = scene("press <img src=\"key\"/> now", json!({ "size": 30 }));
    project["images"] = json!({ "key": "key.png" });
    project["scenes"][0]["reveal"] = json!({ "cps": 10 });
    let baked = bake_in(folder.path(), &project).baked;
    assert_near(cells(&baked)[6].width, 60.0);
    assert_eq!(pieces(&baked, 6)[0].kind, PieceKind::Image(0));
    assert_eq!(
        [0.55, 0.65].map(|time| baked.frame_at(time).glyph(6).get(Channel::Opacity)),
        [0.0, 1.0]
    );
}

#[test]
fn odd_texts_give_valid_data() {
    let marks = format!("a{}", "\u{301}".repeat(5000));
    for text in [
        "",
        " ",
        "\n",
        "\t\u{200b}\u{7}\u{202e}ab\u{2028}c",
        "\u{301}",
        "\u{fffc}",
        "<page/>a<page/>",
        &marks,
    ] {
        for style in [
            json!({}),
            json!({ "overflow": "shrink", "padding": 999 }),
            json!({ "overflow": "page", "letter_spacing": -99 }),
        ] {
            let baked = bake(&scene(text, style)).baked;
            assert!(Baked::from_bytes(&baked.to_ktb()).unwrap() == baked);
        }
    }
}

#[test]
fn layout_and_artwork_take_under_25_bytes_a_glyph() {
    let baked = bake(&scene(
        &"The quick brown fox jumps over a lazy dog. ".repeat(233),
        json!({ "size": 12 }),
    ))
    .baked;
    assert!(baked.to_ktb().len() - baked.motion_only().to_ktb().len() < 25 * baked.glyph_count());
}
