//! Which font draws a letter, in which face and colour. The fonts in `tests/faults/` draw boxes.

use std::path::PathBuf;

use super::*;
use crate::files::Assets;
use crate::runtime::{Color, PieceKind, ProblemKind};
use crate::text::faces::LOOK_UPS;

pub(super) fn fault_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/faults").join(name)
}

fn with_font(file: &str, text: &str, style: Value) -> BakeOutput {
    let mut project = scene(text, style);
    project["fonts"] = json!([fault_file(file)]);
    bake(&project)
}

/// The width of the first path, in thousandths of an em.
fn stem(output: &BakeOutput) -> i32 {
    assert_eq!(messages(output), "");
    let points = &output.baked.artwork.as_ref().unwrap().paths[0].points;
    let xs = || points.iter().map(|point| point[0]);
    ((xs().max().unwrap() - xs().min().unwrap()) as f32 / 8.192).round() as i32
}

#[test]
fn a_font_that_cannot_draw_a_letter_is_passed_over_with_a_warning() {
    let output = with_font("svg_only.ttf", "A", json!({ "font": "Svg Only" }));
    assert_eq!(output.baked.artwork, set("A", json!({})).artwork);
    assert!(messages(&output).contains("\"Svg Only\" has no drawing of \"A\""));
    assert_eq!(
        with_font("svg_only.ttf", "A", json!({})).warnings,
        [],
        "it was not needed"
    );

    let without_it = bake(&scene("中", json!({}))).baked;
    for style in [json!({ "font": "No Outlines" }), json!({})] {
        let output = with_font("no_outlines.ttf", "中", style);
        assert!(messages(&output).contains("\"No Outlines\" has no drawing of \"中\""));
        // Where no installed font has the letter either, that is said.
        if !messages(&output).contains("no font has") {
            assert_eq!(output.baked.artwork, without_it.artwork);
        }
    }
}

#[test]
fn colours_that_are_not_drawn_warn() {
    let output = with_font("svg_and_outlines.ttf", "e", json!({ "font": "Composed" }));
    let plain = with_font("composed_only.ttf", "e", json!({ "font": "Composed" }));
    assert_eq!(output.baked.artwork, plain.baked.artwork);
    assert_eq!(output.warnings[0].kind(), ProblemKind::Approximated);
    assert!(messages(&output).contains("\"Composed\" has for \"e\""));
}

#[test]
fn a_letter_and_its_mark_take_the_fonts_composed_form() {
    let artwork = |text: &str| {
        with_font("composed_only.ttf", text, json!({ "font": "Composed" }))
            .baked
            .artwork
    };
    assert_eq!(artwork("e\u{301}"), artwork("é"));
    assert_ne!(artwork("é"), set("é", json!({})).artwork);
}

#[test]
fn a_colour_glyph_takes_the_texts_colour() {
    let text = "<color=yellow>A</><color=blue>A</>";
    let style = || json!({ "font": "Text Colour" });
    let baked = with_font("colr_text_colour.ttf", text, style()).baked;
    let images = &baked.artwork.as_ref().unwrap().images;
    assert!(images[0].rgba.as_chunks::<4>().0.contains(&[255, 255, 0, 255]));
    assert!(images[1].rgba.as_chunks::<4>().0.contains(&[0, 0, 255, 255]));

    let baked = with_font("colr_text_colour_opaque.ttf", text, style()).baked;
    let color_of = |piece: &Piece| match piece.kind {
        PieceKind::Layer(layer) => Some(layer.color),
        _ => None,
    };
    let from_the_bottom: Vec<_> = pieces(&baked, 0).iter().map(color_of).collect();
    assert_eq!(from_the_bottom, ["yellow", "red"].map(Color::parse));
}

#[test]
fn a_width_or_a_named_instance_gives_the_real_face() {
    for (file, font, weight, expected) in [
        ("widths.ttc", "Widths", 700, 300),
        ("widths.ttc", "Widths Condensed", 400, 100),
        ("widths.ttc", "Widths Condensed", 700, 150),
        ("widths.ttc", "Widths Condensed", 300, 50),
        ("widths.ttc", "Widths Condensed Light", 400, 50),
        ("widths.ttc", "Widths Condensed Light", 700, 150),
        ("widths.ttc", "WidthsCondensed-Bold", 400, 150),
        ("variable.ttf", "Varying", 400, 200),
        ("variable.ttf", "Varying Thin", 400, 50),
        ("variable.ttf", "varying black", 400, 450),
        ("variable.ttf", "Varying Black", 700, 450),
        ("variable.ttf", "Varying Condensed", 400, 160),
        ("variable.ttf", "Varying Condensed", 650, 285),
        ("variable.ttf", "Varying Condensed Black", 400, 410),
    ] {
        let output = with_font(file, "I", json!({ "font": font, "weight": weight }));
        assert_eq!(stem(&output), expected, "{font} at {weight}");
    }
}

#[cfg(feature = "editor")]
#[test]
fn the_list_of_fonts_has_widths_and_named_instances() {
    let names = crate::text::family_names(&["widths.ttc", "variable.ttf"].map(fault_file));
    for name in [
        "Widths",
        "Widths Condensed",
        "Varying",
        "Varying Thin",
        "Varying Condensed",
    ] {
        assert_eq!(names.iter().filter(|listed| *listed == name).count(), 1, "{name}");
    }
}

#[test]
#[ignore = "needs fonts-dejavu-extra and fonts-inter-variable"]
fn installed_widths_and_named_instances_are_found() {
    let installed = |font: &str, weight: u32| set("I", json!({ "font": font, "weight": weight })).artwork;
    let from_file = |file: &str, font: &str, weight: u32| {
        let file = format!("/usr/share/fonts/truetype/{file}");
        with_font(&file, "I", json!({ "font": font, "weight": weight }))
            .baked
            .artwork
    };
    assert_eq!(
        installed("DejaVu Sans Condensed", 700),
        from_file("dejavu/DejaVuSansCondensed-Bold.ttf", "DejaVu Sans", 700)
    );
    assert_eq!(installed("Inter Display Thin", 400), installed("Inter Display", 100));
}

#[test]
fn web_fonts_are_read() {
    let plain = with_font("composed_only.ttf", "eé", json!({ "font": "Composed" })).baked;
    for (file, font) in [
        ("composed_only.woff", "Composed"),
        ("composed_only.woff2", "Composed"),
        ("nameless.woff2", "nameless"),
    ] {
        let output = with_font(file, "eé", json!({ "font": font }));
        assert_eq!(messages(&output), "");
        assert_eq!(output.baked.artwork, plain.artwork, "{file}");
    }
}

#[test]
fn a_damaged_web_font_warns_or_is_read() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut warned = 0;
    for file in ["composed_only.woff", "composed_only.woff2"] {
        let whole = std::fs::read(fault_file(file)).unwrap();
        for _ in 0..300 {
            let mut bytes = whole.clone();
            bytes[random.usize(4..whole.len())] = random.u8(..);
            let project = json!({ "fonts": ["a"], "style": { "font": "a" }, "scenes": [{ "text": "e" }] });
            let output = bake_from_host(&mut Baker::new(Some(Box::new(Shaper::new()))), &project, bytes);
            warned += usize::from(messages(&output).contains("other fonts stand in"));
            assert!(Baked::from_bytes(&output.baked.to_ktb()).is_ok());
        }
    }
    assert!(warned > 100);
}

/// Every file of the project is `bytes`.
pub(super) fn bake_from_host(baker: &mut Baker, project: &Value, bytes: Vec<u8>) -> BakeOutput {
    let assets = Assets::from_host(move |_| Ok(bytes.clone()));
    let project = crate::project::parse_with(&project.to_string(), Path::new(""), assets)
        .unwrap()
        .project;
    baker
        .bake(&project, &project.scenes[0], &BakeOptions::default())
        .unwrap()
}

#[test]
fn another_reader_of_the_same_paths_is_read_afresh() {
    let project = json!({ "fonts": ["a.ttf"], "style": { "font": "a.ttf" }, "scenes": [{ "text": "I" }] });
    let mut baker = Baker::new(Some(Box::new(Shaper::new())));
    let mut stem_with = |bytes: Vec<u8>| stem(&bake_from_host(&mut baker, &project, bytes));
    assert_eq!(stem_with(std::fs::read(fault_file("variable.ttf")).unwrap()), 200);
    assert_ne!(stem_with(crate::text::bundled::BUNDLED_FILES[0].to_vec()), 200);
}

#[test]
fn a_letter_that_no_font_has_is_not_looked_for_in_each_installed_one() {
    let letters: String = ('\u{e2000}'..).take(5000).collect();
    let before = LOOK_UPS.get();
    let output = bake(&scene(&letters, json!({})));
    assert!(messages(&output).contains("or 4988 more letters"));
    let look_ups = LOOK_UPS.get() - before;
    assert!(look_ups < 7 * 5000, "{look_ups}");
}
