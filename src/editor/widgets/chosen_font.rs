//! What the font of a style's form has to offer.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Id, Ui};

use crate::project::form::{FormRow, FormValue};
use crate::project::{Project, ResolvedStyle};
use crate::text::{FontOptions, Shaper};

/// The font that a form's rows name.
#[derive(Clone, Default, PartialEq)]
pub(super) struct ChosenFont {
    family: Option<String>,
    pub weight: u16,
    italic: bool,
}

/// Finding a font reads files, so the last answer is kept.
#[derive(Clone)]
struct KnownFont {
    font: ChosenFont,
    files: Vec<PathBuf>,
    options: Arc<FontOptions>,
}

impl ChosenFont {
    pub fn of(rows: &[FormRow]) -> Self {
        let mut font = Self::default();
        for row in rows {
            match (row.name, row.own.as_ref().or(row.inherited.as_ref())) {
                ("font", Some(FormValue::Text(family))) => font.family = Some(family.clone()),
                ("weight", Some(FormValue::Number(weight))) => font.weight = *weight as u16,
                ("italic", Some(FormValue::Switch(italic))) => font.italic = *italic,
                _ => {}
            }
        }
        font
    }

    /// The bundled font is not, which is known without looking through the system's.
    pub fn is_variable(&self, ui: &Ui, project: &Project) -> bool {
        self.family.is_some() && !self.options(ui, project).axes.is_empty()
    }

    pub fn options(&self, ui: &Ui, project: &Project) -> Arc<FontOptions> {
        let id = Id::new("chosen font");
        let files: Vec<PathBuf> = project.fonts.iter().map(|font| project.resolve(font)).collect();
        let known: Option<KnownFont> = ui.data(|data| data.get_temp(id));
        // A family's weights have the same axes and features, and dragging the weight should read no file.
        let is_same = |known: &KnownFont| {
            known.font.family == self.family && known.font.italic == self.italic && known.files == files
        };
        if let Some(known) = known.filter(is_same) {
            return known.options;
        }
        let style = ResolvedStyle {
            font: self.family.clone(),
            italic: self.italic,
            ..ResolvedStyle::default()
        };
        let options = Arc::new(Shaper::new().font_options(project, &style));
        let known = KnownFont {
            font: self.clone(),
            files,
            options: options.clone(),
        };
        ui.data_mut(|data| data.insert_temp(id, known));
        options
    }
}
