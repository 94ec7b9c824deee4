//! The bundled blueprints. They are ordinary files, with no code of their own.

use std::sync::{Arc, OnceLock};

use super::{Blueprint, EffectKind, parse_blueprint};

pub(crate) struct Preset {
    pub name: &'static str,
    pub kind: EffectKind,
    since: u32,
    /// Its blueprint file.
    pub source: &'static str,
    parsed: OnceLock<Arc<Blueprint>>,
}

/// Each row has a kind, the version of the format that brought these presets, and their names.
macro_rules! presets {
    ($($kind:ident since $since:literal: $($name:literal)*;)*) => {
        [$($(Preset {
            name: $name,
            kind: EffectKind::$kind,
            since: $since,
            source: include_str!(concat!("../../assets/presets/", $name, ".blueprint.json")),
            parsed: OnceLock::new(),
        },)*)*]
    };
}

pub(crate) static ALL: [Preset; 51] = presets! {
    In since 1: "fade_in" "typewriter" "slide_in" "pop_in" "scale" "rotation" "twist" "drop_in" "tracking_in" "word_rise";
    In since 2: "wipe_in" "blur_in" "mask_rise" "line_rise" "spring_in" "draw_on" "decode" "neon_on" "weight_in";
    Loop since 1: "wave" "shake" "bounce" "pulse" "swing" "glitch" "rainbow" "tint" "float" "shimmer";
    Loop since 2: "shine" "flicker" "breathe" "weight_wave" "marquee";
    Once since 2: "jolt" "ripple" "flash";
    Out since 1: "fade_out" "slide_out" "pop_out" "fall_out" "scatter";
    Out since 2: "wipe_out" "blur_out" "mask_drop" "encode";
    Spoken since 2: "spoken_color" "spoken_pop" "spoken_pill" "spoken_sweep" "spoken_underline";
};

/// All but those that follow a voice, which are for captions.
#[cfg(test)]
pub(crate) fn for_any_text() -> impl Iterator<Item = &'static Preset> {
    ALL.iter().filter(|preset| preset.kind != EffectKind::Spoken)
}

/// Whether there is a preset of that name which came after the first release.
pub(super) fn is_newer(name: &str) -> bool {
    find(name).is_some_and(|preset| preset.since > 1)
}

pub(crate) fn find(name: &str) -> Option<&'static Preset> {
    ALL.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
}

impl Preset {
    pub fn blueprint(&self) -> &Arc<Blueprint> {
        self.parsed.get_or_init(|| {
            let loaded = parse_blueprint(self.source).expect("a test loads every preset");
            Arc::new(loaded.blueprint)
        })
    }
}
