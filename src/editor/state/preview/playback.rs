//! A bake as seen through a source: how long it is, and the frame at each moment.

use super::source::PreviewSource;
use crate::runtime::{Baked, Channel, CurveSet, Frame, Interval, Motion, Page, Stage};

/// The length of a source that has none, so that there is something to scrub and key in.
const USUAL_LENGTH: f64 = 1.0;

pub(super) struct SourceView {
    pub source: PreviewSource,
    /// The last good bake.
    pub baked: Option<Baked>,
    /// The open animation, while it is the source.
    pub animation: Option<PlayedAnimation>,
}

pub(super) struct PlayedAnimation {
    /// Among its blueprint's animations.
    pub index: usize,
    pub curves: CurveSet,
}

/// What the graph does to a key's value, as when keys are in ems.
#[derive(Clone, Copy)]
pub(crate) struct KeyScaling {
    gain: f32,
    offset: f32,
}

impl KeyScaling {
    const NONE: Self = Self { gain: 1.0, offset: 0.0 };

    fn shown_value(self, keyed: f32) -> f32 {
        keyed * self.gain + self.offset
    }

    /// The value to key, for the glyph to show `shown`.
    pub fn keyed_value(self, shown: f32) -> f32 {
        (shown - self.offset) / self.gain
    }
}

impl SourceView {
    fn first_page(&self) -> Option<&Page> {
        self.baked.as_ref()?.motion.pages.first()
    }

    /// The scene time that the source covers. Its own clock starts at the start of this.
    pub fn window(&self) -> Interval {
        let Some(baked) = &self.baked else {
            return Interval::default();
        };
        match (&self.source, self.first_page()) {
            (PreviewSource::Animation, _) => {
                Interval::new(0.0, self.animation.as_ref().map_or(0.0, |open| open.curves.length))
            }
            (PreviewSource::Static, _) => Interval::default(),
            (PreviewSource::Stage(stage), _) if baked.motion.shot.is_some() => stage_of_shot(&baked.motion, *stage),
            (PreviewSource::Stage(stage), Some(page)) => page.stage_times(*stage),
            _ => Interval::new(0.0, baked.motion.duration()),
        }
    }

    /// All that there is to play, on the source's own clock.
    pub fn whole_span(&self) -> Interval {
        let length = self.window().length();
        Interval::new(0.0, if length > 0.0 { length } else { USUAL_LENGTH })
    }

    /// The bake, while the source is the whole scene.
    pub fn whole_scene(&self) -> Option<&Baked> {
        if self.source == PreviewSource::Scene {
            self.baked.as_ref()
        } else {
            None
        }
    }

    /// Whether the text ends up standing still and in sight.
    pub fn comes_to_rest(&self) -> bool {
        self.baked
            .as_ref()
            .is_some_and(|baked| !baked.motion.has_outro() && baked.motion.periods().is_empty())
    }

    /// A moment at which the text can be read.
    pub fn readable_time(&self) -> f64 {
        let window = self.window();
        if self.source == PreviewSource::Animation {
            let mut frame = Frame::default();
            let mut opacity = |time| {
                self.sample_frame(time, &mut frame);
                frame.glyph(0).get(Channel::Opacity)
            };
            let fades_in = opacity(window.length()) > opacity(0.0);
            return if fades_in { window.length() } else { 0.0 };
        }
        let settle = self
            .baked
            .as_ref()
            .map_or(0.0, |baked| baked.motion.first_settle_time());
        (settle - window.start).min(window.length()).max(0.0)
    }

    /// Fills `frame` with the glyphs at a time on the source's clock.
    pub fn sample_frame(&self, time: f64, frame: &mut Frame) {
        let Some(baked) = &self.baked else {
            frame.reset(0..0);
            return;
        };
        if !matches!(self.source, PreviewSource::Static | PreviewSource::Animation) {
            baked.sample_picture(self.window().start + time, baked.motion.fps, frame);
            return;
        }
        frame.reset(self.first_page().map_or(0..0, Page::glyph_range));
        if let Some(animation) = &self.animation {
            self.pose(&animation.curves, time, frame);
        }
    }

    /// Gives every glyph the curves' values at once.
    fn pose(&self, curves: &CurveSet, time: f64, frame: &mut Frame) {
        for (channel, curve) in &curves.curves {
            let keyed = curve.value_at(time);
            let range = channel.range();
            for (glyph, value) in frame.glyphs().zip(frame.column_mut(*channel)) {
                let shown = self.key_scaling(glyph, *channel).shown_value(keyed);
                *value = shown.clamp(*range.start(), *range.end());
            }
        }
    }

    pub fn key_scaling(&self, glyph: usize, channel: Channel) -> KeyScaling {
        // With no gain, the keys would not show at all.
        let scaling = self
            .baked_scaling(glyph, channel)
            .filter(|scaling| scaling.gain.abs() > 1e-6);
        scaling.unwrap_or(KeyScaling::NONE)
    }

    /// Gathers the tweaks on the first layer that plays the open animation.
    fn baked_scaling(&self, glyph: usize, channel: Channel) -> Option<KeyScaling> {
        let animation = self.animation.as_ref()?.index;
        let instance = self.first_page()?.instances.first()?;
        if !instance.glyphs.contains(&(glyph as u32)) {
            return None;
        }
        let local = glyph - instance.glyphs.start as usize;
        let effect = self.baked.as_ref()?.motion.effects.get(instance.effect as usize)?;
        for (_, stage) in effect.stages() {
            let Some(layer) = stage.layers.iter().find(|layer| layer.animation as usize == animation) else {
                continue;
            };
            let mut scaling = KeyScaling::NONE;
            for tweak in layer.tweaks.iter().chain(&stage.tweaks) {
                if tweak.channel == channel {
                    let gain = tweak.gain.at(local);
                    scaling.gain *= gain;
                    scaling.offset = scaling.offset * gain + tweak.offset.at(local);
                }
            }
            return Some(scaling);
        }
        None
    }
}

fn stage_of_shot(motion: &Motion, stage: Stage) -> Interval {
    let end = motion.duration();
    let outro_start = motion.outro_start().min(end);
    match stage {
        Stage::Intro => Interval::new(0.0, motion.settle_time()),
        Stage::Default => Interval::new(motion.settle_time(), outro_start),
        Stage::Outro => Interval::new(outro_start, end),
    }
}
