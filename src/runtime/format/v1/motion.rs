//! Version 1's motion section.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::choices::PlayModeV1;
use super::convert::{ColumnV1, each, each_shared};
use super::stage::{CurveSetV1, EffectV1};
use crate::runtime::{
    Column, DisplayKind, DisplayTag, Fingerprint, GlyphClass, Glyphs, Instance, Motion, Page, Playback, Stop, StopKind,
};

#[derive(Serialize, Deserialize)]
pub(super) struct MotionV1 {
    fps: f64,
    play: PlaybackV1,
    text_fingerprint: FingerprintV1,
    blueprint_fingerprint: FingerprintV1,
    glyphs: GlyphsV1,
    display: Vec<DisplayTagV1>,
    libraries: Vec<Vec<CurveSetV1>>,
    effects: Vec<EffectV1>,
    pages: Vec<PageV1>,
    revealed: ColumnV1<f64>,
    hides_unrevealed: bool,
    tempo: f64,
    has_hold: bool,
}

#[derive(Serialize, Deserialize)]
struct PlaybackV1 {
    mode: PlayModeV1,
    speed: f64,
    max_loops: u32,
    wait: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct FingerprintV1(Fingerprint);

#[derive(Serialize, Deserialize)]
struct GlyphsV1 {
    text: String,
    ends: Vec<u32>,
    classes: Vec<u8>,
    words: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct DisplayTagV1 {
    glyph: u32,
    kind: DisplayKindV1,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum DisplayKindV1 {
    Open(String),
    Close,
    Image(String),
}

#[derive(Serialize, Deserialize)]
struct PageV1 {
    glyphs: Range<u32>,
    instances: Vec<InstanceV1>,
    stops: Vec<StopV1>,
    intro_end: f64,
    settle: f64,
    outro_start: f64,
    outro_length: f64,
}

#[derive(Serialize, Deserialize)]
struct InstanceV1 {
    name: Arc<str>,
    library: u32,
    effect: u32,
    glyphs: Range<u32>,
    start: f64,
    default_start: f64,
    pacing: ColumnV1<f64>,
    paced: bool,
    hide_before_start: bool,
}

#[derive(Serialize, Deserialize)]
struct StopV1 {
    glyph: u32,
    time: f64,
    kind: StopKindV1,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StopKindV1 {
    Marker(String),
    Pause(f64),
    Wait(f64),
}

impl From<&Motion> for MotionV1 {
    fn from(motion: &Motion) -> Self {
        Self {
            fps: motion.fps,
            play: PlaybackV1 {
                mode: (&motion.play.mode).into(),
                speed: motion.play.speed,
                max_loops: motion.play.max_loops,
                wait: motion.play.wait,
            },
            text_fingerprint: FingerprintV1(motion.text_fingerprint),
            blueprint_fingerprint: FingerprintV1(motion.blueprint_fingerprint),
            glyphs: motion.glyphs.as_ref().into(),
            display: each(motion.display.iter()),
            libraries: motion.libraries.iter().map(|library| each(library.iter())).collect(),
            effects: each(motion.effects.iter().map(Arc::as_ref)),
            pages: each(&motion.pages),
            revealed: motion.revealed.to_list(),
            hides_unrevealed: motion.hides_unrevealed,
            tempo: motion.tempo,
            has_hold: motion.has_hold,
        }
    }
}

impl From<MotionV1> for Motion {
    fn from(motion: MotionV1) -> Self {
        Self {
            fps: motion.fps,
            play: Playback {
                mode: motion.play.mode.into(),
                speed: motion.play.speed,
                max_loops: motion.play.max_loops,
                wait: motion.play.wait,
            },
            text_fingerprint: motion.text_fingerprint.0,
            blueprint_fingerprint: motion.blueprint_fingerprint.0,
            glyphs: Arc::new(motion.glyphs.into()),
            display: Arc::new(each(motion.display)),
            libraries: motion
                .libraries
                .into_iter()
                .map(|library| Arc::new(each(library)))
                .collect(),
            effects: each_shared(motion.effects),
            pages: each(motion.pages),
            revealed: Column::from_list(motion.revealed),
            hides_unrevealed: motion.hides_unrevealed,
            tempo: motion.tempo,
            has_hold: motion.has_hold,
            ..Self::default()
        }
    }
}

impl From<FingerprintV1> for String {
    fn from(fingerprint: FingerprintV1) -> Self {
        fingerprint.0.to_string()
    }
}

impl TryFrom<String> for FingerprintV1 {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        Fingerprint::parse(&digits)
            .map(Self)
            .ok_or("a fingerprint is not 16 hex digits")
    }
}

impl From<&Glyphs> for GlyphsV1 {
    fn from(glyphs: &Glyphs) -> Self {
        Self {
            text: glyphs.text.clone(),
            ends: glyphs.ends.clone(),
            classes: glyphs.classes.iter().map(|class| class.0).collect(),
            words: glyphs.words.clone(),
        }
    }
}

impl From<GlyphsV1> for Glyphs {
    fn from(glyphs: GlyphsV1) -> Self {
        Self {
            text: glyphs.text,
            ends: glyphs.ends,
            classes: glyphs.classes.into_iter().map(GlyphClass).collect(),
            words: glyphs.words,
        }
    }
}

impl From<&DisplayTag> for DisplayTagV1 {
    fn from(tag: &DisplayTag) -> Self {
        let kind = match &tag.kind {
            DisplayKind::Open(written) => DisplayKindV1::Open(written.clone()),
            DisplayKind::Close => DisplayKindV1::Close,
            DisplayKind::Image(written) => DisplayKindV1::Image(written.clone()),
        };
        Self { glyph: tag.glyph, kind }
    }
}

impl From<DisplayTagV1> for DisplayTag {
    fn from(tag: DisplayTagV1) -> Self {
        let kind = match tag.kind {
            DisplayKindV1::Open(written) => DisplayKind::Open(written),
            DisplayKindV1::Close => DisplayKind::Close,
            DisplayKindV1::Image(written) => DisplayKind::Image(written),
        };
        Self { glyph: tag.glyph, kind }
    }
}

impl From<&Page> for PageV1 {
    fn from(page: &Page) -> Self {
        Self {
            glyphs: page.glyphs.clone(),
            instances: each(&page.instances),
            stops: each(&page.stops),
            intro_end: page.intro_end,
            settle: page.settle,
            outro_start: page.outro_start,
            outro_length: page.outro_length,
        }
    }
}

impl From<PageV1> for Page {
    fn from(page: PageV1) -> Self {
        Self {
            glyphs: page.glyphs,
            instances: each(page.instances),
            stops: each(page.stops),
            intro_end: page.intro_end,
            settle: page.settle,
            outro_start: page.outro_start,
            outro_length: page.outro_length,
        }
    }
}

impl From<&Instance> for InstanceV1 {
    fn from(instance: &Instance) -> Self {
        Self {
            name: instance.name.clone(),
            library: instance.library,
            effect: instance.effect,
            glyphs: instance.glyphs.clone(),
            start: instance.start,
            default_start: instance.default_start,
            pacing: instance.pacing.to_list(),
            paced: instance.paced,
            hide_before_start: instance.hide_before_start,
        }
    }
}

impl From<InstanceV1> for Instance {
    fn from(instance: InstanceV1) -> Self {
        Self {
            name: instance.name,
            library: instance.library,
            effect: instance.effect,
            glyphs: instance.glyphs,
            start: instance.start,
            default_start: instance.default_start,
            pacing: Column::from_list(instance.pacing),
            spoken: None,
            paced: instance.paced,
            hide_before_start: instance.hide_before_start,
        }
    }
}

impl From<&Stop> for StopV1 {
    fn from(stop: &Stop) -> Self {
        let kind = match &stop.kind {
            StopKind::Marker(name) => StopKindV1::Marker(name.clone()),
            StopKind::Pause(length) => StopKindV1::Pause(*length),
            StopKind::Wait(length) => StopKindV1::Wait(*length),
            StopKind::Sound(_) => unreachable!("a sound makes its file version 2"),
        };
        Self {
            glyph: stop.glyph,
            time: stop.time,
            kind,
        }
    }
}

impl From<StopV1> for Stop {
    fn from(stop: StopV1) -> Self {
        let kind = match stop.kind {
            StopKindV1::Marker(name) => StopKind::Marker(name),
            StopKindV1::Pause(length) => StopKind::Pause(length),
            StopKindV1::Wait(length) => StopKind::Wait(length),
        };
        Self {
            attributes: Vec::new(),
            glyph: stop.glyph,
            time: stop.time,
            kind,
        }
    }
}
