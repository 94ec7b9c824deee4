//! The effects of other tools, and the presets that are nearest to them.

use super::foreign_tag::{ForeignTag, Translation, attribute_text};
use crate::markup::{NameKind, Names};

pub(super) struct ForeignEffect {
    name: &'static str,
    /// The preset's name, and any attributes that make it more alike.
    preset: &'static str,
    knobs: &'static [Knob],
    /// Attributes that the preset has nothing like.
    ignored: &'static [&'static str],
}

/// An attribute that sets one of the preset's variables.
struct Knob {
    attribute: &'static str,
    variable: &'static str,
    /// The tool's own default, which becomes 1.
    usual: f64,
}

const fn strength(attribute: &'static str, usual: f64) -> Knob {
    Knob {
        attribute,
        variable: "intensity",
        usual,
    }
}

const fn rate(attribute: &'static str, usual: f64) -> Knob {
    Knob {
        attribute,
        variable: "speed",
        usual,
    }
}

const fn godot(
    name: &'static str,
    preset: &'static str,
    knobs: &'static [Knob],
    ignored: &'static [&'static str],
) -> ForeignEffect {
    ForeignEffect {
        name,
        preset,
        knobs,
        ignored,
    }
}

const FEBUCCI_KNOBS: &[Knob] = &[strength("a", 1.0), rate("f", 1.0), rate("s", 1.0)];

const fn febucci(name: &'static str, preset: &'static str) -> ForeignEffect {
    ForeignEffect {
        name,
        preset,
        knobs: FEBUCCI_KNOBS,
        ignored: &["w", "d"],
    }
}

pub(super) const GODOT_EFFECTS: &[ForeignEffect] = &[
    godot(
        "wave",
        "wave",
        &[strength("amp", 50.0), rate("freq", 5.0)],
        &["connected"],
    ),
    godot(
        "shake",
        "shake",
        &[strength("level", 5.0), rate("rate", 20.0)],
        &["connected"],
    ),
    godot("rainbow", "rainbow", &[rate("freq", 1.0)], &["sat", "val"]),
    godot("pulse", "pulse", &[rate("freq", 1.0)], &["color", "ease"]),
    godot(
        "tornado",
        "float intensity=2 speed=2",
        &[strength("radius", 5.0), rate("freq", 0.5)],
        &["connected"],
    ),
    godot("fade", "fade_in", &[], &["start", "length"]),
    godot("wiggle", "float speed=4", &[], &[]),
];

/// Those in angle brackets, which go on for as long as the text shows.
pub(super) const FEBUCCI_BEHAVIORS: &[ForeignEffect] = &[
    febucci("wave", "wave"),
    febucci("shake", "shake"),
    febucci("bounce", "bounce"),
    febucci("swing", "swing"),
    febucci("rainb", "rainbow"),
    febucci("wiggle", "float speed=4"),
    febucci("slide", "float"),
    febucci("incr", "pulse"),
    febucci("pend", "swing"),
    febucci("dangle", "swing"),
    febucci("rot", "swing intensity=2"),
    febucci("fade", "fade_out"),
];

/// Those in braces, which bring letters in, or with `#` take them out.
pub(super) const FEBUCCI_APPEARANCES: &[ForeignEffect] = &[
    febucci("fade", "fade_in"),
    febucci("size", "scale"),
    febucci("vertexp", "scale"),
    febucci("horiexp", "scale"),
    febucci("diagexp", "scale"),
    febucci("offset", "slide_in"),
    febucci("rdir", "slide_in"),
    febucci("rot", "rotation"),
    febucci("#fade", "fade_out"),
    febucci("#size", "pop_out"),
    febucci("#vertexp", "pop_out"),
    febucci("#horiexp", "pop_out"),
    febucci("#diagexp", "pop_out"),
    febucci("#offset", "slide_out"),
    febucci("#rdir", "scatter"),
    febucci("#rot", "fall_out"),
];

/// None unless the tag is one of `effects`. Attributes that the tool lacks pass, so that the preset's own work too.
pub(super) fn translate_effect(effects: &[ForeignEffect], tag: &ForeignTag, names: &dyn Names) -> Option<Translation> {
    let effect = effects.iter().find(|effect| effect.name == tag.name)?;
    let is_projects_own = effect.name != effect.preset && names.has(NameKind::Effect, effect.name);
    if is_projects_own {
        return None;
    }
    let mut written = format!("<{}", effect.preset);
    for (name, value) in tag
        .attributes
        .iter()
        .filter(|(name, _)| !effect.ignored.contains(&name.as_str()))
    {
        let knob = effect.knobs.iter().find(|knob| knob.attribute == name);
        written += &match (knob, value.trim().parse::<f64>()) {
            (Some(knob), Ok(number)) => attribute_text(knob.variable, &(number / knob.usual).to_string()),
            (Some(knob), Err(_)) => attribute_text(knob.variable, value),
            (None, _) => attribute_text(name, value),
        };
    }
    Some(Translation::Open(written + ">"))
}
