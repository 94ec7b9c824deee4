//! What a text is set along: nothing, an arc or an SVG path.

use egui::Ui;

use super::number_field::NumberField;
use super::{fields, form};
use crate::project::StylePath;
use crate::project::form::{FormRow, FormValue};

const KINDS: [&str; 3] = ["straight", "arc", "SVG path"];

/// What each kind starts as, so that choosing it shows something.
const FIRST_ARC: f64 = 90.0;
const FIRST_SVG: &str = "M40 200 C240 40 440 360 640 200";

/// A row for its kind, and one for the angle or the `d`.
pub(super) fn path_picker(ui: &mut Ui, row: &mut FormRow) {
    form::optional(ui, row.label, &mut row.own, row.first.clone(), |ui, name, value| {
        if let FormValue::Path(path) = value {
            kind_list(ui, name, path);
        }
    });
    let FormValue::Path(path) = row.own.as_ref().unwrap_or(&row.first) else {
        return;
    };
    let mut changed = None;
    match path {
        StylePath::None => {}
        StylePath::Arc(degrees) => {
            let field = NumberField::new(StylePath::DEGREES, 1.0, "°");
            changed = form::changed_number(ui, "Arc angle", *degrees, &field).map(StylePath::Arc);
        }
        StylePath::Svg(d) => form::row(ui, "Path data", |ui| {
            changed = fields::committed_text(ui, "Path data", d, FIRST_SVG).map(|d| StylePath::Svg(d.into()));
        }),
    }
    if let Some(path) = changed {
        row.own = Some(FormValue::Path(path));
    }
}

fn kind_list(ui: &mut Ui, name: &str, path: &mut StylePath) {
    let before = match path {
        StylePath::None => 0,
        StylePath::Arc(_) => 1,
        StylePath::Svg(_) => 2,
    };
    let mut chosen = before;
    fields::choice_among(ui, name, &KINDS, &mut chosen);
    if chosen != before {
        *path = match chosen {
            0 => StylePath::None,
            1 => StylePath::Arc(FIRST_ARC),
            _ => StylePath::Svg(FIRST_SVG.into()),
        };
    }
}
