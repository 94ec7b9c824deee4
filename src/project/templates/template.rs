//! One template. Its words are its scene's arguments, and its logo is the image named `logo`.

#[cfg(feature = "editor")]
use serde_json::Value;

use crate::project::Project;
use crate::project::bundled_files::built_in;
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
    pub fn project(&self) -> Project {
        built_in(self.source)
    }
}

#[cfg(feature = "editor")]
impl Template {
    /// What its `colors` are until the user chooses others.
    pub fn own_colors(&self) -> Vec<Color> {
        let parse = |color: &TemplateColor| Color::parse(color.hex).expect("a test reads every template's colours");
        self.colors.iter().map(parse).collect()
    }

    /// With one of `chosen` in place of each of its `colors`. What was translucent stays so.
    pub fn project_in(&self, chosen: &[Color]) -> Project {
        let mut file: Value = serde_json::from_str(self.source).expect("a test loads every template");
        self.recolor(&mut file, chosen);
        built_in(&file.to_string())
    }

    fn recolor(&self, value: &mut Value, chosen: &[Color]) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.recolor(item, chosen)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.recolor(field, chosen)),
            Value::String(text) => {
                if let Some(index) = self.colors.iter().position(|color| text.starts_with(color.hex))
                    && let Some(old) = Color::parse(text)
                {
                    let mut new = chosen[index];
                    new.alpha *= old.alpha;
                    *text = new.to_hex();
                }
            }
            _ => {}
        }
    }
}
