//! One template. Its words are its scene's arguments, and its logo is the image named `logo`.

#[cfg(feature = "editor")]
use serde_json::Value;

use crate::project::Project;
use crate::project::bundled_files;
#[cfg(feature = "editor")]
use crate::runtime::Color;

/// The name of the logo's image. The items that show or frame it have names that start with it.
#[cfg(feature = "editor")]
pub(crate) const LOGO: &str = "logo";

pub(crate) struct Template {
    /// Its file in `projects/templates`, without the extension.
    pub name: &'static str,
    pub used_for: TemplateUse,
    pub title: &'static str,
    pub about: &'static str,
    #[cfg_attr(not(feature = "editor"), allow(dead_code))]
    pub colors: &'static [TemplateColor],
    pub source: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TemplateUse {
    Game,
    Broadcast,
    Social,
    Web,
}

/// A colour for the user to choose. It stands for every colour in the file with its red, green and blue.
#[cfg_attr(not(feature = "editor"), allow(dead_code))]
pub(crate) struct TemplateColor {
    pub label: &'static str,
    /// As `#rrggbb`.
    pub hex: &'static str,
}

impl TemplateUse {
    #[cfg(feature = "editor")]
    pub const ALL: [Self; 4] = [Self::Game, Self::Broadcast, Self::Social, Self::Web];

    pub fn title(self) -> &'static str {
        match self {
            Self::Game => "Game UI",
            Self::Broadcast => "Broadcast",
            Self::Social => "Social",
            Self::Web => "Web",
        }
    }
}

impl Template {
    /// To read or save, and not to bake, since its fonts and logo are not on the disk.
    pub fn without_files(&self) -> Project {
        bundled_files::without_files(self.source)
    }
}

#[cfg(feature = "editor")]
impl Template {
    pub fn project(&self) -> Project {
        bundled_files::built_in(self.source)
    }

    /// What its `colors` are until the user chooses others.
    pub fn own_colors(&self) -> Vec<Color> {
        let parse = |color: &TemplateColor| Color::parse(color.hex).expect("a test reads every template's colours");
        self.colors.iter().map(parse).collect()
    }

    /// With one of `chosen` in place of each of its `colors`. What was translucent stays so.
    pub fn project_in(&self, chosen: &[Color]) -> Project {
        // The file's form is searched, so that a new field with a colour needs nothing here.
        let mut file: Value = serde_json::from_str(self.source).expect("a test loads every template");
        recolor(&mut file, &self.own_colors(), chosen);
        bundled_files::built_in(&file.to_string())
    }
}

#[cfg(feature = "editor")]
fn recolor(value: &mut Value, own: &[Color], chosen: &[Color]) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| recolor(item, own, chosen)),
        Value::Object(fields) => fields.values_mut().for_each(|field| recolor(field, own, chosen)),
        Value::String(text) if text.starts_with('#') => {
            let Some(old) = Color::parse(text) else { return };
            let opaque = Color { alpha: 1.0, ..old };
            if let Some(index) = own.iter().position(|color| *color == opaque) {
                let mut new = chosen[index];
                new.alpha *= old.alpha;
                *text = new.to_hex();
            }
        }
        _ => {}
    }
}
