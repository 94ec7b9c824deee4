//! The colours that WebVTT gives to classes, voices and tags: its own, and those of a file's `STYLE` blocks.

use std::collections::HashMap;

use crate::runtime::Color;

/// Each is a class, and so is its name after `bg_`.
const CLASS_COLORS: [&str; 8] = ["white", "lime", "cyan", "red", "yellow", "magenta", "blue", "black"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct CueColors {
    pub text: Option<Color>,
    pub background: Option<Color>,
}

/// By what stands in `::cue( )`, with no quotes and no spaces at its ends. That is nothing for every cue.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct StyleSheet(HashMap<String, CueColors>);

impl CueColors {
    /// With what `inner` gives in place of its own.
    pub fn under(self, inner: Self) -> Self {
        Self {
            text: inner.text.or(self.text),
            background: inner.background.or(self.background),
        }
    }

    /// Opening tags in Kinetype's markup.
    pub fn tags(self) -> Vec<String> {
        let plate = self.background.filter(|color| color.alpha > 0.0);
        let plate = plate.map(|color| format!("<plate={}>", color.to_hex()));
        let color = self.text.map(|color| format!("<color={}>", color.to_hex()));
        plate.into_iter().chain(color).collect()
    }

    fn of_declarations(declarations: &str) -> Self {
        let mut colors = Self::default();
        for (property, value) in declarations.split(';').filter_map(|one| one.split_once(':')) {
            let color = Color::parse(value.trim().trim_end_matches("!important").trim_end());
            match property.trim().to_lowercase().as_str() {
                "color" => colors.text = color,
                "background" | "background-color" => colors.background = color,
                _ => {}
            }
        }
        colors
    }
}

impl StyleSheet {
    /// Takes in the rules of one `STYLE` block.
    pub fn add(&mut self, css: &str) {
        let css = without_comments(css);
        for (selectors, declarations) in css.split('}').filter_map(|rule| rule.split_once('{')) {
            let colors = CueColors::of_declarations(declarations);
            for selector in selectors.split("::cue").skip(1) {
                let inside = selector.trim_matches([',', '(', ')', ' ', '\t', '\n']);
                for one in inside.split(',') {
                    let known = self.0.entry(one.trim().replace(['"', '\''], "")).or_default();
                    *known = known.under(colors);
                }
            }
        }
    }

    /// Of a whole cue, which may have a name.
    pub fn of_cue(&self, name: &str) -> CueColors {
        self.find("").under(self.find(&format!("#{name}")))
    }

    pub fn of_tag(&self, tag: &str) -> CueColors {
        self.find(tag)
    }

    pub fn of_voice(&self, voice: &str) -> CueColors {
        self.find(&format!("v[voice={voice}]"))
    }

    pub fn of_class(&self, tag: &str, class: &str) -> CueColors {
        let named = |name: &str| CLASS_COLORS.contains(&name).then(|| Color::parse(name)).flatten();
        let built_in = CueColors {
            text: named(class),
            background: class.strip_prefix("bg_").and_then(named),
        };
        built_in
            .under(self.find(&format!(".{class}")))
            .under(self.find(&format!("{tag}.{class}")))
    }

    fn find(&self, selector: &str) -> CueColors {
        self.0.get(selector).copied().unwrap_or_default()
    }
}

fn without_comments(css: &str) -> String {
    let mut parts = css.split("/*");
    let first = parts.next().unwrap_or_default();
    let after_comments = parts.filter_map(|part| Some(part.split_once("*/")?.1));
    [first].into_iter().chain(after_comments).collect()
}
