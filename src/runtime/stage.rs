//! One baked stage of one blueprint, over a range of glyphs numbered from 0.

use super::{Channel, Column, CurveSet, Interval, TextUnit, choice};

choice! {
    /// The part of its life that a text is in.
    #[non_exhaustive]
    pub enum Stage {
        /// After the intro: the text is on screen, perhaps with a loop.
        Default = "default",
        /// The text is arriving.
        Intro = "intro",
        /// The text is leaving.
        Outro = "outro",
    }
}

choice! {
    pub(crate) enum Blend { Override = "override", Additive = "additive", Multiply = "multiply", CrossFade = "cross_fade" }
}

choice! {
    pub(crate) enum Direction { Forward = "forward", Reverse = "reverse", PingPong = "ping_pong" }
}

choice! {
    /// Whether a layer plays for a glyph, and whether it ends.
    pub(crate) enum Span { Absent = "absent", Finite = "finite", Endless = "endless" }
}

/// Layers and the factory's tweaks, with every node of the graph resolved.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BakedStage {
    /// Bottom first.
    pub layers: Vec<Layer>,
    pub tweaks: Vec<Tweak>,
    /// Whether a glyph is hidden until its cue. Read on an instance's first stage only.
    pub hide_first_frame: Column<bool>,
    /// The unit whose resting box clips a glyph while the stage plays on it.
    pub mask: Column<Option<TextUnit>>,
}

/// Times are in seconds of the stage.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layer {
    /// Which of its blueprint's curve sets it plays.
    pub animation: u32,
    pub blend: Blend,
    pub span: Column<Span>,
    pub direction: Column<Direction>,
    pub start: Column<f64>,
    /// The position at `start`.
    pub from: Column<f64>,
    /// The position at which a finite layer stops.
    pub to: Column<f64>,
    pub speed: Column<f64>,
    pub weight: Column<f32>,
    pub tweaks: Vec<Tweak>,
}

/// All the tweak steps of one channel, folded into `value * gain + offset`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tweak {
    pub channel: Channel,
    pub gain: Column<f32>,
    pub offset: Column<f32>,
}

impl Blend {
    /// The value that an empty channel starts from, before tweaks.
    pub fn neutral(self, channel: Channel) -> f32 {
        match self {
            Self::Additive => 0.0,
            Self::Multiply => 1.0,
            Self::Override | Self::CrossFade => channel.rest(),
        }
    }
}

impl Layer {
    /// When a finite layer starts and ends for `glyph`.
    pub fn finite_times(&self, glyph: usize) -> Option<Interval> {
        let start = self.start.at(glyph);
        let end = start + self.to.at(glyph) - self.from.at(glyph);
        (self.span.at(glyph) == Span::Finite).then_some(Interval { start, end })
    }

    /// How long an endless layer takes to repeat for `glyph`.
    pub fn period(&self, glyph: usize, curves: &CurveSet) -> Option<f64> {
        let passes = if self.direction.at(glyph) == Direction::PingPong {
            2.0
        } else {
            1.0
        };
        (self.span.at(glyph) == Span::Endless).then(|| passes * curves.length / self.speed.at(glyph))
    }
}

impl BakedStage {
    /// From the glyph's cue to the end of its last finite layer; none without finite layers.
    pub fn finite_times(&self, glyph: usize) -> Option<Interval> {
        let layers = self.layers.iter().filter_map(|layer| layer.finite_times(glyph));
        layers.reduce(|a, b| Interval {
            start: a.start.min(b.start),
            end: a.end.max(b.end),
        })
    }
}
