//! Works out from a text's motion which stand-ins and weights its artwork must hold.

use super::LetterChanges;
use crate::runtime::{BakedStage, Blend, Channel, Curve, CurveSet, Layer, Motion, SCRAMBLED, Tweak};

/// Weights are asked for in steps of this, so that a small edit of a curve shapes nothing again.
const WEIGHT_STEP: f32 = 50.0;
/// No font's axis is longer.
const FURTHEST_WEIGHT: f32 = 1000.0;
/// A curve is read at this many times between two keys, since it may overshoot them.
const READINGS: u32 = 32;

/// Values that a channel which rests at 0 stays between. They may be further apart than it ever goes.
#[derive(Clone, Copy, Default, PartialEq)]
struct Reach {
    least: f32,
    most: f32,
}

/// None where no letter changes.
pub(super) fn letter_changes(motion: &Motion, glyph_count: usize, seed: i64) -> Option<LetterChanges> {
    let used = motion.channels_in_use();
    let mut changes = LetterChanges::default();
    if used.contains(Channel::Scramble) {
        let reaches = glyph_reaches(motion, glyph_count, Channel::Scramble);
        if reaches.iter().any(|reach| reach.most >= SCRAMBLED) {
            changes.scrambled = reaches.iter().map(|reach| reach.most >= SCRAMBLED).collect();
            changes.seed = (seed ^ (seed >> 32)) as u32;
        }
    }
    if used.contains(Channel::Weight) {
        let reaches = glyph_reaches(motion, glyph_count, Channel::Weight);
        let whole = reaches.iter().copied().fold(Reach::default(), Reach::union);
        if whole != Reach::default() {
            changes.weighted = reaches.iter().map(|reach| *reach != Reach::default()).collect();
            changes.lightest = ((whole.least / WEIGHT_STEP).floor() * WEIGHT_STEP).max(-FURTHEST_WEIGHT) as i16;
            changes.heaviest = ((whole.most / WEIGHT_STEP).ceil() * WEIGHT_STEP).min(FURTHEST_WEIGHT) as i16;
        }
    }
    (changes != LetterChanges::default()).then_some(changes)
}

fn glyph_reaches(motion: &Motion, glyph_count: usize, channel: Channel) -> Vec<Reach> {
    let reach_of_set = |set: &CurveSet| {
        let found = set.curves.iter().find(|(own, _)| *own == channel);
        found.map(|(_, curve)| Reach::of_curve(curve))
    };
    let libraries = motion.libraries.iter();
    let libraries: Vec<Vec<Option<Reach>>> = libraries.map(|sets| sets.iter().map(reach_of_set).collect()).collect();
    let mut reaches = vec![Reach::default(); glyph_count];
    for instance in motion.pages.iter().flat_map(|page| &page.instances) {
        let effect = &motion.effects[instance.effect as usize];
        let curves = &libraries[instance.library as usize];
        let own = &mut reaches[instance.glyphs.start as usize..instance.glyphs.end as usize];
        for (glyph, reach) in own.iter_mut().enumerate() {
            let stages = effect
                .stages()
                .map(|(_, stage)| stage_reach(stage, curves, channel, glyph));
            *reach = reach.plus(stages.fold(Reach::default(), Reach::union));
        }
    }
    reaches
}

/// `curves` has the reach of each animation's curve for the channel.
fn stage_reach(stage: &BakedStage, curves: &[Option<Reach>], channel: Channel, glyph: usize) -> Reach {
    let mut reach = Reach::default();
    for layer in &stage.layers {
        let curve = curves[layer.animation as usize];
        if curve.is_some() || layer.tweaks.iter().any(|tweak| tweak.channel == channel) {
            let own = curve.unwrap_or_default().tweaked(&layer.tweaks, channel, glyph);
            reach = reach.under(layer, own, glyph);
        }
    }
    reach.tweaked(&stage.tweaks, channel, glyph)
}

impl Reach {
    fn at(value: f32) -> Self {
        Self {
            least: value,
            most: value,
        }
    }

    fn of_curve(curve: &Curve) -> Self {
        let keys = curve.points.iter().map(|point| point.value);
        let between = curve.points.windows(2).flat_map(|pair| {
            let length = pair[1].time - pair[0].time;
            (1..READINGS).map(move |step| curve.value_at(pair[0].time + length * f64::from(step) / f64::from(READINGS)))
        });
        keys.chain(between)
            .map(Self::at)
            .reduce(Self::union)
            .unwrap_or_default()
    }

    fn union(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            least: self.least + other.least,
            most: self.most + other.most,
        }
    }

    fn times(self, factor: f32) -> Self {
        Self::at(self.least * factor).union(Self::at(self.most * factor))
    }

    fn tweaked(self, tweaks: &[Tweak], channel: Channel, glyph: usize) -> Self {
        match tweaks.iter().find(|tweak| tweak.channel == channel) {
            Some(tweak) => self.times(tweak.gain.at(glyph)).plus(Self::at(tweak.offset.at(glyph))),
            None => self,
        }
    }

    /// With a layer over it, whose own values have the reach `own`, or with that layer not playing.
    fn under(self, layer: &Layer, own: Self, glyph: usize) -> Self {
        let blended = match layer.blend {
            Blend::Override | Blend::CrossFade => own,
            Blend::Additive => self.plus(own),
            Blend::Multiply => self.times(own.least).union(self.times(own.most)),
        };
        let weight = layer.weight.at(glyph);
        self.union(self.times(1.0 - weight).plus(blended.times(weight)))
    }
}
