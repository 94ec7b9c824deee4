//! The bundled looks: named styles, measured in ems so that they suit any size.

use std::sync::LazyLock;

use serde_json::Value;

use super::field::Field;
use super::named::Named;
use super::reader::Reader;
use super::style::{ResolvedStyle, Style};
use crate::runtime::suggestion;

/// A style may name a look, which may be a style that names another, this many deep.
const DEEPEST: usize = 8;

static LOOKS: LazyLock<Named<Style>> = LazyLock::new(|| {
    let file: Value = serde_json::from_str(include_str!("../../assets/looks.json")).expect("a test loads the looks");
    Named::read(&file, &mut Reader::new()).expect("a test loads the looks")
});

/// In the order of the gallery.
pub(crate) fn all() -> &'static Named<Style> {
    &LOOKS
}

/// What a bundled look is like, for the gallery to show and search.
#[cfg(feature = "editor")]
pub(crate) fn description(name: &str) -> &'static str {
    match name {
        "gold" => "Polished yellow metal, with a dark edge and a soft shadow.",
        "silver" => "Brushed grey metal, with a dark edge and a soft shadow.",
        "chrome" => "Mirror metal from the eighties, with blue sky and a pink horizon.",
        "neon" => "Hollow pink tubes that glow like a sign at night.",
        "glow" => "White letters in a soft blue light.",
        "fire" => "A hot gradient from red to yellow, with an orange glow.",
        "ice" => "Cold, glassy blue with a white outline and a frosty glow.",
        "comic" => "Yellow cartoon letters with a thick black outline and a red shadow.",
        "sticker" => "Pink letters with a wide white outline, as if cut out.",
        "candy" => "A sweet pink gradient with two outlines and a solid side.",
        "retro" => "Cream letters over three warm stripes of shadow, from the seventies.",
        "block" => "White 3D letters with a deep blue side.",
        "sunset" => "One gradient across the whole text, from orange to violet.",
        "hollow" => "Only a white outline, with nothing inside.",
        "glitch" => "White letters with split cyan and red shadows, as on a broken screen.",
        "pixel" => "Hard edges and a blue shadow, for pixel art games.",
        "subtitle" => "White with a black outline, to be read over any video.",
        "label" => "White letters on a rounded blue plate.",
        _ => "",
    }
}

/// One of a project's `styles` comes before a bundled look of the same name.
pub(crate) fn find<'a>(styles: &'a Named<Style>, name: &str) -> Option<&'a Style> {
    styles.find(name).or_else(|| all().find(name))
}

/// What to tell someone who names a look that is neither bundled nor among `own_styles`.
pub(crate) fn unknown_look<'a>(name: &str, own_styles: impl Iterator<Item = &'a str>) -> String {
    let bundled: Vec<&str> = all().keys().map(String::as_str).collect();
    let hint = suggestion(name, own_styles.chain(bundled.iter().copied()));
    if hint.is_empty() {
        format!(
            "no look or style is named \"{name}\"; the looks are {}",
            bundled.join(", ")
        )
    } else {
        format!("no look or style is named \"{name}\"{hint}")
    }
}

impl Style {
    /// Names a look, and drops the style's own colours, outlines and the like, which would hide it.
    #[cfg(feature = "editor")]
    pub fn set_look(&mut self, name: Option<&str>) {
        self.look = name.map(str::to_owned);
        if name.is_some() {
            self.color = None;
            self.fill = None;
            self.outline = None;
            self.outlines = None;
            self.shadow = None;
            self.shadows = None;
            self.glow = None;
            self.extrude = None;
        }
    }
}

impl ResolvedStyle {
    /// This, with the look that `own` names laid over it, and then the fields that `own` sets.
    pub fn with_style(self, own: &Style, styles: &Named<Style>) -> Self {
        self.with_look_of(own, styles).with(own)
    }

    /// What the fields of `own` are laid over.
    pub fn with_look_of(mut self, own: &Style, styles: &Named<Style>) -> Self {
        let Some(mut name) = own.look.as_deref() else {
            return self;
        };
        // Two looks do not mix: the glow of an outer one has no place on an inner one.
        if self.look.is_some() {
            self = self.without_paint();
        }
        let mut chain: Vec<&Style> = Vec::new();
        while chain.len() < DEEPEST {
            // A project's style may build on the bundled look whose name it has taken.
            let is_new =
                |look: &&Style| !std::ptr::eq(*look, own) && !chain.iter().any(|seen| std::ptr::eq(*seen, *look));
            let Some(look) = styles.find(name).filter(is_new).or_else(|| all().find(name)) else {
                break;
            };
            chain.push(look);
            let Some(next) = &look.look else { break };
            name = next;
        }
        chain.into_iter().rfold(self, Self::with)
    }

    fn without_paint(self) -> Self {
        let plain = Self::default();
        Self {
            color: plain.color,
            fill: None,
            outline: None,
            outlines: plain.outlines,
            shadow: None,
            shadows: plain.shadows,
            glow: None,
            extrude: None,
            ..self
        }
    }
}
