//! The tags that came after the first release.

use super::*;
use crate::markup::TAGS;
use crate::runtime::TextLink;

fn newer_names() -> impl Iterator<Item = &'static str> {
    TAGS.iter().filter(|tag| tag.is_newer()).map(|tag| tag.name)
}

#[test]
fn a_newer_tag_with_no_attributes_and_no_close_stays_text() {
    for name in newer_names() {
        for text in [format!("Press <{name}> now"), format!("<wave>Press <{name}> now</>")] {
            let output = bake(&scene(&text, json!({})));
            assert_eq!(output.baked.plain_text(), format!("Press <{name}> now"));
            assert!(messages(&output).contains("shows as text"), "{name}");
        }
    }
}

#[test]
fn a_projects_own_name_beats_a_newer_tag() {
    let own_things = [
        ("styles", json!({ "color": "red" })),
        ("entries", json!({ "blueprint": "wave" })),
    ];
    for name in newer_names() {
        for (list, thing) in &own_things {
            let baked_as = |name: &str| {
                let mut project = scene(&format!("a<{name}=2>b</>c<{name}>d</{name}><{name}>e"), json!({}));
                project[list] = json!({ name: thing });
                bake(&project).baked
            };
            let found = baked_as(name);
            let expected = baked_as("mine");
            assert_eq!(found.plain_text(), "abcde");
            assert_eq!(found.layout, expected.layout, "{name}");
            assert_eq!(found.artwork, expected.artwork, "{name}");
            assert_eq!(found.frame_at(0.3), expected.frame_at(0.3), "{name}");
            assert_eq!(found.motion.links, []);
        }
    }
}

#[test]
fn the_weight_tag_is_the_style_field() {
    let bold = set("Hi", json!({ "weight": 700 }));
    assert_eq!(set("<weight=700>Hi</>", json!({})).artwork, bold.artwork);
    assert_eq!(
        set("<weight=400>Hi</>", json!({ "weight": 700 })).layout,
        set("Hi", json!({})).layout
    );
    assert!(messages(&bake(&scene("<weight=heavy>a</>", json!({})))).contains("a weight from 1 to 1000"));
}

#[test]
fn subscripts_and_superscripts_are_small_and_leave_the_line_alone() {
    let baked = set("H<sub>H</>H<sup>H<sup>H</></>", json!({ "size": 100 }));
    let plain = ink(&baked, 0);
    assert_near(ink(&baked, 1).height(), plain.height() * 0.65);
    assert_near(ink(&baked, 1).bottom, plain.bottom + 15.0);
    assert_near(ink(&baked, 2).bottom, plain.bottom);
    assert_near(ink(&baked, 3).bottom, plain.bottom - 36.0);
    assert_near(ink(&baked, 4).bottom, plain.bottom - 36.0 * 1.65);
    assert_near(plain.bottom, ink(&set("H", json!({ "size": 100 })), 0).bottom);
}

#[test]
fn a_link_keeps_its_name_and_glyphs_in_a_baked_file() {
    let baked = set("Go <link=shop>to <link=\"b c\">it</></><link=empty></>", json!({}));
    let link = |id: &str, glyphs| TextLink {
        id: id.to_owned(),
        glyphs,
    };
    assert_eq!(baked.motion.links, [link("shop", 3..8), link("b c", 6..8)]);
    assert_eq!(baked.artwork, set("Go to it", json!({})).artwork);
    assert_eq!(Baked::from_bytes(&baked.to_ktb()).unwrap(), baked);
    let damaged = baked.to_json().replace("[6,8]", "[6,9]");
    assert!(Baked::from_bytes(damaged.as_bytes()).is_err());
}

#[test]
fn an_unknown_look_or_fill_image_is_warned_of_where_it_is_written() {
    let style = json!({ "look": "glod", "outlines": [{ "fill": { "image": "tile" } }] });
    let warnings = bake(&scene("<look=noen>a</>", style)).warnings;
    let found: Vec<String> = warnings.iter().map(|warning| warning.place().to_string()).collect();
    assert_eq!(
        found,
        ["text, line 1, column 1", "style.look", "style.outlines[0].fill.image"]
    );
    assert!(warnings[0].message().contains("neon") && warnings[1].message().contains("gold"));
}
