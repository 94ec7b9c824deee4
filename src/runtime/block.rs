//! Evaluating one stage for a block of neighbouring glyphs, a channel at a time, so that the loops vectorise.

use std::ops::Range;

use super::curve::{EasedShares, TAKES_SHORTCUTS};
use super::playhead::{StageClock, curve_times};
use super::{BakedStage, Blend, Channel, ChannelSet, CurveSet, Layer, Span, Tweak};

/// Glyphs in a block: enough to fill vector lanes, few enough to stay in the nearest cache.
pub(super) const BLOCK: usize = 128;

/// A stage's tweak that moves the value at rest by less than this leaves its channel empty.
const NO_CHANGE: f32 = 1e-6;

/// The channels of up to [`BLOCK`] glyphs.
pub(super) struct GlyphBlock {
    count: usize,
    /// The channels whose lanes count. The others are at rest and empty.
    used: ChannelSet,
    /// None until a channel is first used.
    lanes: [Option<Lanes>; Channel::COUNT],
    /// A glyph with no layer is static, and takes no tweaks.
    has_layers: [bool; BLOCK],
}

#[repr(align(32))]
struct Lanes {
    values: [f32; BLOCK],
    /// False where the stage leaves a glyph's channel empty, so that an earlier stage shows through.
    is_set: [bool; BLOCK],
}

/// One channel of a block.
struct BlockColumn<'a> {
    values: &'a mut [f32],
    is_set: &'a mut [bool],
    has_layers: &'a [bool],
}

/// Working space for one layer.
#[repr(align(32))]
pub(super) struct LayerScratch {
    times: [f64; BLOCK],
    shares: [f32; BLOCK],
    values: [f32; BLOCK],
    weights: [f32; BLOCK],
    playing: [bool; BLOCK],
}

impl LayerScratch {
    pub const fn new() -> Self {
        Self {
            times: [0.0; BLOCK],
            shares: [0.0; BLOCK],
            values: [0.0; BLOCK],
            weights: [0.0; BLOCK],
            playing: [false; BLOCK],
        }
    }
}

impl GlyphBlock {
    pub const fn new() -> Self {
        Self {
            count: 0,
            used: ChannelSet::EMPTY,
            lanes: [const { None }; Channel::COUNT],
            has_layers: [false; BLOCK],
        }
    }

    /// Puts `count` glyphs at rest.
    #[inline(always)]
    pub fn reset(&mut self, count: usize) {
        self.count = count;
        self.used = ChannelSet::default();
        self.has_layers = [false; BLOCK];
    }

    /// The channels that may be away from rest.
    #[inline(always)]
    pub fn channels(&self) -> impl Iterator<Item = Channel> + use<> {
        self.used.iter()
    }

    #[inline(always)]
    pub fn values_mut(&mut self, channel: Channel) -> &mut [f32] {
        self.column(channel).values
    }

    #[inline(always)]
    fn column(&mut self, channel: Channel) -> BlockColumn<'_> {
        let slot = &mut self.lanes[channel.index()];
        if !self.used.contains(channel) {
            self.used.insert(channel);
            *slot = None;
        }
        let lanes = slot.get_or_insert_with(|| Lanes {
            values: [channel.rest(); BLOCK],
            is_set: [false; BLOCK],
        });
        BlockColumn {
            values: &mut lanes.values[..self.count],
            is_set: &mut lanes.is_set[..self.count],
            has_layers: &self.has_layers[..self.count],
        }
    }

    #[inline(always)]
    pub fn evaluate(
        &mut self,
        stage: &BakedStage,
        library: &[CurveSet],
        clock: &StageClock<'_>,
        scratch: &mut LayerScratch,
    ) {
        self.reset(clock.glyphs.len());
        for layer in &stage.layers {
            self.apply_layer(layer, &library[layer.animation as usize], clock, scratch);
        }
        for tweak in &stage.tweaks {
            self.apply_stage_tweak(tweak, clock.glyphs.clone());
        }
        self.clamp();
    }

    #[inline(always)]
    fn apply_layer(&mut self, layer: &Layer, curves: &CurveSet, clock: &StageClock<'_>, scratch: &mut LayerScratch) {
        let glyphs = &clock.glyphs;
        let times = &mut scratch.times[..self.count];
        let values = &mut scratch.values[..self.count];
        let weights = &mut scratch.weights[..self.count];
        let playing = &mut scratch.playing[..self.count];
        layer.span.update(glyphs, playing, |playing, span| {
            *playing = span == Span::Finite || (span == Span::Endless && clock.started);
        });
        let span = curve_times(layer, curves.length, clock, times);
        let mut eased = EasedShares::new(&mut scratch.shares[..self.count]);
        layer.weight.update(glyphs, weights, |target, weight| *target = weight);
        set_where(&mut self.has_layers, playing);

        let overrides_all = TAKES_SHORTCUTS
            && matches!(layer.blend, Blend::Override | Blend::CrossFade)
            && layer.weight.is(1.0)
            && layer.span.is_uniform()
            && playing.first() == Some(&true);
        let mut keyed = ChannelSet::default();
        for (channel, curve) in &curves.curves {
            curve.read(times, span, &mut eased, values);
            if let Some(tweak) = layer.tweaks.iter().find(|tweak| tweak.channel == *channel) {
                tweak.gain.update(glyphs, values, |value, gain| *value *= gain);
                tweak.offset.update(glyphs, values, |value, offset| *value += offset);
            }
            if overrides_all {
                self.column(*channel).take(values);
            } else {
                self.column(*channel).blend(layer.blend, values, weights, playing);
            }
            keyed.insert(*channel);
        }

        // The baker stores what the steps make of an empty channel as its offset.
        for tweak in layer.tweaks.iter().filter(|tweak| !keyed.contains(tweak.channel)) {
            let neutral = layer.blend.neutral(tweak.channel);
            tweak.offset.update(glyphs, values, |value, offset| *value = offset);
            let mut is_moved = [false; BLOCK];
            for ((is_moved, playing), value) in is_moved.iter_mut().zip(&*playing).zip(&*values) {
                *is_moved = *playing && *value != neutral;
            }
            self.column(tweak.channel)
                .blend(layer.blend, values, weights, &is_moved);
        }
    }

    #[inline(always)]
    fn apply_stage_tweak(&mut self, tweak: &Tweak, glyphs: Range<usize>) {
        let rest = tweak.channel.rest();
        let column = self.column(tweak.channel);
        for (row, glyph) in glyphs.enumerate() {
            if column.has_layers[row] {
                let gain = tweak.gain.at(glyph);
                let offset = tweak.offset.at(glyph);
                column.values[row] = column.values[row] * gain + offset;
                column.is_set[row] |= (rest * gain + offset - rest).abs() > NO_CHANGE;
            }
        }
    }

    /// Moves `share` of the way to `later`, on the channels that it does not leave empty.
    #[inline(always)]
    pub fn fade_to(&mut self, later: &Self, share: f32) {
        for channel in later.channels() {
            let Some(lanes) = &later.lanes[channel.index()] else {
                continue;
            };
            let later_values = lanes.values.iter().zip(&lanes.is_set);
            for (value, (new, is_set)) in self.values_mut(channel).iter_mut().zip(later_values) {
                *value = if *is_set { mix(*value, *new, share) } else { *value };
            }
        }
        self.clamp();
    }

    #[inline(always)]
    fn clamp(&mut self) {
        for channel in self.channels() {
            let (least, most) = channel.range().into_inner();
            for value in self.values_mut(channel) {
                // Unlike `clamp`, these comparisons also turn NaN into a number.
                let raised = if *value > least { *value } else { least };
                *value = if raised < most { raised } else { most };
            }
        }
    }
}

impl BlockColumn<'_> {
    /// The same as [`BlockColumn::blend`], for a layer that overrides every glyph with a weight of 1.
    #[inline(always)]
    fn take(self, values: &[f32]) {
        for (target, value) in self.values.iter_mut().zip(values) {
            *target = mix(*target, *value, 1.0);
        }
        self.is_set.fill(true);
    }

    /// Blends a layer's `values` in, for the glyphs where it `applies`.
    #[inline(always)]
    fn blend(self, blend: Blend, values: &[f32], weights: &[f32], applies: &[bool]) {
        for (((target, value), weight), applies) in self.values.iter_mut().zip(values).zip(weights).zip(applies) {
            let blended = match blend {
                Blend::Override | Blend::CrossFade => *value,
                Blend::Additive => *target + value,
                Blend::Multiply => *target * value,
            };
            *target = if *applies {
                mix(*target, blended, *weight)
            } else {
                *target
            };
        }
        set_where(self.is_set, applies);
    }
}

#[inline(always)]
fn set_where(flags: &mut [bool], conditions: &[bool]) {
    for (flag, condition) in flags.iter_mut().zip(conditions) {
        *flag |= condition;
    }
}

/// Exact at both ends.
#[inline(always)]
fn mix(from: f32, to: f32, share: f32) -> f32 {
    from * (1.0 - share) + to * share
}
