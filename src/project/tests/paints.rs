//! The style fields of looks: how they are read, inherited and saved.

use std::path::Path;

use serde_json::{Value, json};

use crate::project::field::Field;
use crate::project::{Length, Project, ResolvedStyle, looks, parse};

fn project_of(mut file: Value) -> Project {
    file["scenes"][0]["text"] = "a".into();
    let loaded = parse(&file.to_string(), Path::new("")).unwrap();
    assert_eq!(loaded.warnings, []);
    loaded.project
}

/// A scene's style over the project's.
fn resolved(outer: Value, inner: Value) -> ResolvedStyle {
    let project = project_of(json!({ "style": outer, "scenes": [{ "style": inner }] }));
    project.style_of(&project.scenes[0])
}

fn widths(style: &ResolvedStyle) -> Vec<f32> {
    style
        .all_outlines()
        .iter()
        .map(|outline| outline.width.at(style.size))
        .collect()
}

#[test]
fn a_field_and_its_stand_in_are_one_slot() {
    let fill = json!({ "fill": { "stops": ["red", "blue"] } });
    let color = json!({ "color": "red" });
    assert!(resolved(fill.clone(), color.clone()).fill.is_none());
    assert!(resolved(color, fill).fill.is_some());

    let list = json!({ "outlines": [{ "width": 3 }, { "width": 7 }] });
    assert_eq!(
        widths(&resolved(json!({ "outline": { "width": 1 } }), list.clone())),
        [3.0, 7.0]
    );
    assert_eq!(
        widths(&resolved(list.clone(), json!({ "outline": { "color": "red" } }))),
        [3.0]
    );
    assert_eq!(
        widths(&resolved(json!({ "outline": {} }), json!({ "outlines": [] }))),
        [0.0; 0]
    );
    assert_eq!(
        resolved(json!({ "shadows": [{}, {}] }), json!({ "shadow": {} }))
            .all_shadows()
            .len(),
        1
    );
}

#[test]
fn an_em_is_the_size_where_a_length_is_used() {
    let style = resolved(
        json!({ "size": 50, "outline": { "width": "0.1em" }, "letter_spacing": " -0.5 EM" }),
        json!({ "size": "2em" }),
    );
    assert_eq!(
        (style.size, widths(&style), style.spacing()),
        (100.0, vec![10.0], -50.0)
    );
}

#[test]
fn only_ems_and_new_fields_need_version_2() {
    let version = |style: Value| project_of(json!({ "style": style, "scenes": [{}] })).version();
    assert_eq!(
        version(json!({ "size": "40px", "padding": [1, 2], "shadow": { "offset": 3 } })),
        1
    );
    for style in [
        json!({ "padding": [1, "2em"] }),
        json!({ "shadow": { "offset": "1em" } }),
        json!({ "pixel": true }),
        json!({ "outline": { "fill": { "image": "a" } } }),
    ] {
        assert_eq!(version(style), 2);
    }
}

#[test]
fn a_look_lies_under_a_styles_own_fields_and_replaces_an_outer_look() {
    let style = resolved(
        json!({ "look": "neon", "size": 100 }),
        json!({ "look": "GOLD", "outline": { "width": 9 } }),
    );
    assert!(style.fill.is_some() && style.glow.is_none());
    assert_eq!((style.size, widths(&style)), (100.0, vec![9.0]));
}

#[test]
fn a_projects_own_style_beats_a_look_and_may_build_on_it() {
    let style_with = |own: Value| {
        let styles = json!({ "gold": own, "ring": { "look": "gold" } });
        let project = project_of(json!({ "styles": styles, "scenes": [{ "style": { "look": "gold" } }] }));
        project.style_of(&project.scenes[0])
    };
    assert!(style_with(json!({ "italic": true })).fill.is_none());
    for look in ["gold", "ring"] {
        let style = style_with(json!({ "look": look, "italic": true }));
        assert!(style.fill.is_some() && style.italic);
    }
}

#[test]
fn every_look_is_in_ems_and_has_only_known_fields() {
    let file: Value = serde_json::from_str(include_str!("../../../assets/looks.json")).unwrap();
    let project = project_of(json!({ "styles": file, "scenes": [{}] }));
    assert_eq!(&project.styles, looks::all());
    for (name, look) in looks::all().iter() {
        let style = ResolvedStyle::default().with(look);
        let is_in_ems = |length: &Length| matches!(length, Length::Ems(_)) || *length == Length::ZERO;
        let widths = style.all_outlines().iter().map(|outline| outline.width);
        let of_shadows = style
            .all_shadows()
            .iter()
            .flat_map(|shadow| shadow.offset.into_iter().chain([shadow.blur]));
        assert!(widths.chain(of_shadows).all(|length| is_in_ems(&length)), "{name}");
    }
}

#[test]
fn a_bad_fill_or_length_names_its_place_and_the_mend() {
    let stops = |stops: Value| json!({ "fill": { "stops": stops } });
    for (style, place, mend) in [
        (
            stops(json!([[0, "red"], [50, "blue"]])),
            "style.fill.stops[1]",
            "from 0 to 1",
        ),
        (
            stops(json!([[0.6, "red"], [0.2, "blue"]])),
            "style.fill.stops[1]",
            "rising order",
        ),
        (
            stops(json!([[0, "red"], [1, "bleu"]])),
            "style.fill.stops[1][1]",
            "#rrggbb",
        ),
        (
            stops(json!([["red", 0], ["blue", 1]])),
            "style.fill.stops[0]",
            "[place, colour]",
        ),
        (stops(json!([[0, "red"]])), "style.fill.stops", "two stops or more"),
        (stops(json!(vec!["red"; 257])), "style.fill.stops", "use fewer"),
        (json!({ "fill": "red" }), "style.fill", "goes in \"color\""),
        (
            json!({ "fill": { "type": "conic", "stops": ["red", "blue"] } }),
            "style.fill.type",
            "linear, radial",
        ),
        (
            json!({ "plate": { "fill": {} } }),
            "style.plate.fill",
            "no stops and no image",
        ),
        (
            json!({ "outlines": [{}, { "width": "2pt" }] }),
            "style.outlines[1].width",
            "0.5em",
        ),
        (
            json!({ "outlines": vec![json!({}); 17] }),
            "style.outlines",
            "use fewer",
        ),
        (
            json!({ "glow": { "radius": "-1em" } }),
            "style.glow.radius",
            "at least 0",
        ),
    ] {
        let error = parse(&json!({ "style": style, "scenes": [] }).to_string(), Path::new(""))
            .err()
            .unwrap();
        assert_eq!(error.place().to_string(), place);
        assert!(error.message().contains(mend), "{error}");
    }
}
