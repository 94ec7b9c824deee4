//! What one row of a record's table gives: versions, hashes, ranges and the form.

use serde::Serialize;
use serde_json::{Value, json};

use super::read;
use crate::project::field::Field;
use crate::project::form::{Control, FormRow, FormValue, NumberUnit};
use crate::project::inherited::inherited_record;
use crate::project::reader::Reader;
use crate::project::record::record;
use crate::project::schema::project_schema;
use crate::project::version::{read_versioned, versioned_text};
use crate::project::{Canvas, Length, Named, ResolvedCanvas, ResolvedStyle, Style};

inherited_record! {
    /// A style that has gained a field.
    struct GrownStyle => ResolvedGrownStyle {
        /// From the first version.
        size: f64 => f32 = 64.0, form("Size", Main, Control::Number(NumberUnit::Factor));
        /// Added later.
        glow: f64 => f32 = 0.0, in 0.0..=100.0, since 2, form("Glow", Main, Control::Number(NumberUnit::Factor));
    }
}

record! {
    /// A file that holds such styles, deep inside.
    struct GrownFile {
        /// Lists by name.
        styles: Named<Vec<GrownStyle>> = Named::default();
    }
}

fn hashed_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).unwrap()
}

fn row<'a>(rows: &'a mut [FormRow], name: &str) -> &'a mut FormRow {
    rows.iter_mut().find(|row| row.name == name).unwrap()
}

#[test]
fn a_file_is_written_as_version_2_only_while_it_uses_a_newer_field() {
    for (style, version) in [(json!({ "size": 20 }), 1), (json!({ "size": 20, "glow": 0 }), 2)] {
        let written = json!({ "version": 2, "styles": { "loud": [{}, style] } });
        let file: GrownFile = read_versioned(written.clone(), &mut Reader::new()).unwrap();
        let saved: Value = serde_json::from_str(&versioned_text(&file, 1)).unwrap();
        assert_eq!(saved["version"], version);
        assert_eq!(saved["styles"], written["styles"]);
    }
    let project = read(r#"{ "version": 2, "scenes": [] }"#).project;
    assert!(project.to_text().contains("\"version\": 1"));
}

#[test]
fn a_newer_field_is_hashed_only_where_it_is_used() {
    let unused = ResolvedGrownStyle::default();
    assert_eq!(hashed_bytes(&unused), hashed_bytes(&64.0_f32));
    let glowing = unused.clone().with(&GrownStyle {
        glow: Some(3.0),
        ..GrownStyle::default()
    });
    assert_ne!(hashed_bytes(&glowing), hashed_bytes(&unused));
}

#[test]
fn the_schema_gives_each_field_its_range() {
    let schema = project_schema();
    let range = |record: &str, field: &str| {
        let field = &schema["$defs"][record]["properties"][field];
        json!([field["minimum"], field["maximum"]])
    };
    assert_eq!(range("Style", "line_height"), json!([0, 100]));
    assert_eq!(range("Style", "weight"), json!([1, 1000]));
    assert_eq!(range("Canvas", "width"), json!([1, 16384]));
    assert_eq!(range("Key", "leave_weight"), json!([0, 1]));
    assert_eq!(range("Key", "v"), json!([null, null]));
}

fn assert_control_takes_its_value(row: &FormRow) {
    match (row.control, &row.first) {
        (Control::Switch, FormValue::Switch(_))
        | (Control::Color | Control::ColorOrNone, FormValue::Color(_))
        | (Control::Axes, FormValue::Axes(_))
        | (Control::Features, FormValue::Features(_))
        | (Control::Path, FormValue::Path(_))
        | (Control::Font, FormValue::Text(_)) => {}
        (Control::Weight | Control::Number(_), FormValue::Number(number)) => {
            assert!(row.range.contains(number), "{row:?}")
        }
        (Control::Choice(names), FormValue::Choice(index)) => assert!(*index < names.len(), "{row:?}"),
        (Control::Lengths(names), FormValue::Lengths(lengths)) => assert_eq!(names.len(), lengths.len(), "{row:?}"),
        (Control::Length, FormValue::Lengths(lengths)) => assert_eq!(lengths.len(), 1, "{row:?}"),
        (Control::Look, FormValue::Text(_))
        | (Control::Fill, FormValue::Fill(_))
        | (Control::List(_), FormValue::List(_)) => {}
        (Control::Parts, FormValue::Parts(parts)) => {
            for part in parts {
                assert_control_takes_its_value(part);
            }
        }
        _ => panic!("the control does not take the value: {row:?}"),
    }
}

#[test]
fn every_row_of_a_form_can_be_set_and_read_back() {
    let inherited = ResolvedStyle::default();
    let mut style = Style::default();
    let mut rows = style.form(&inherited);
    for row in &mut rows {
        assert_control_takes_its_value(row);
        assert_eq!(row.own, None);
        row.own = Some(row.first.clone());
    }
    style.set_form(&rows);
    assert_eq!(style.form(&inherited), rows);
    assert_eq!(style.write().as_object().unwrap().len(), rows.len());
    assert_eq!(style.line_height, Some(1.2));

    for row in Canvas::default().form(&ResolvedCanvas::default()) {
        assert_control_takes_its_value(&row);
    }
}

#[test]
fn a_row_comes_straight_after_the_one_that_it_names() {
    let rows = Style::default().form(&ResolvedStyle::default());
    let mut moved = 0;
    for (before, row) in rows.iter().zip(&rows[1..]) {
        if let Some(label) = row.after {
            assert_eq!(before.label, label);
            moved += 1;
        }
    }
    assert!(moved > 0);
}

#[test]
fn a_part_of_a_compound_field_inherits_on_its_own() {
    let project = read(
        r#"{ "style": { "outline": { "width": 5 } }, "styles": { "a": { "outline": { "mine": 1 } } }, "scenes": [] }"#,
    )
    .project;
    let inherited = ResolvedStyle::default().with(&project.style);
    let mut style = project.styles["a"].clone();
    let mut rows = style.form(&inherited);
    assert_eq!(row(&mut rows, "shadow").inherited, None);
    let Some(FormValue::Parts(parts)) = &mut row(&mut rows, "outline").own else {
        panic!("the outline is set")
    };
    let width = row(parts, "width");
    assert_eq!(width.inherited, Some(FormValue::Lengths(vec![Length::Pixels(5.0)])));
    width.own = Some(FormValue::Lengths(vec![Length::Pixels(7.0)]));
    style.set_form(&rows);
    assert_eq!(style.write(), json!({ "outline": { "width": 7, "mine": 1 } }));
}
