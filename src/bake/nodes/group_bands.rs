//! Turns a wipe or a sweep across a group into one across each of its glyphs, so that a single edge crosses them all.
//!
//! The edge's angle and softness are taken as they are at their first keys.

use super::run::NodeRun;
use crate::bake::value::{Affine, LayerPlan, Modifications, WireValue};
use crate::runtime::draw::{InkExtent, wipe_axis};
use crate::runtime::{Blend, Bounds, Channel, Column, Compose, CurveSet, is_right_to_left};

/// Ink that is thinner than this many pixels along a band keeps the group's values.
const THINNEST_INK: f32 = 1e-3;

/// Turns a band round, from side to side.
const MIRROR: Affine = Affine {
    gain: -1.0,
    offset: 180.0,
};

/// All the ink of one group.
#[derive(Clone, Copy)]
struct GroupInk {
    bounds: Bounds,
    /// The lowest bidi level in it, which gives its reading direction.
    level: u8,
}

/// What a layer or a factory does to a band's channels so far.
struct BandSource<'a> {
    layers: &'a [LayerPlan],
    /// A factory's own.
    shared: Option<&'a Modifications>,
    library: &'a [CurveSet],
}

/// One glyph's steps.
#[derive(Clone, Copy, Default, PartialEq)]
struct BandSteps {
    edge: Affine,
    angle: Affine,
    softness: Affine,
}

/// The steps for each channel of a wipe or a sweep that needs them. `numbers` has each glyph's group.
pub(super) fn band_steps(run: &NodeRun<'_>, numbers: &[usize], blend: Blend) -> Vec<(Channel, Column<Affine>)> {
    let starts = Channel::ALL
        .iter()
        .filter(|channel| channel.compose() == Compose::BandFrom);
    let bands = starts.filter_map(|start| start.band_parts());
    bands
        .flat_map(|band| steps_of_band(run, numbers, blend, band))
        .collect()
}

fn steps_of_band(
    run: &NodeRun<'_>,
    numbers: &[usize],
    blend: Blend,
    [from, to, angle, softness]: [Channel; 4],
) -> Vec<(Channel, Column<Affine>)> {
    let value = run.value("in");
    let (layers, shared) = match &value {
        WireValue::Layer(layer) => (std::slice::from_ref(&**layer), None),
        WireValue::Factory(factory) => (&*factory.layers, Some(&factory.modifications)),
        _ => return Vec::new(),
    };
    let source = BandSource {
        layers,
        shared,
        library: run.library,
    };
    let edges = [from, to];
    if !edges.iter().any(|edge| source.sets(*edge)) {
        return Vec::new();
    }
    let facts = run.facts;
    let mut groups: Vec<Option<GroupInk>> = vec![None; numbers.last().map_or(0, |last| last + 1)];
    for (glyph, number) in numbers.iter().enumerate() {
        if let Some(bounds) = facts.ink(glyph) {
            let level = facts.level(glyph);
            let group = groups[*number].get_or_insert(GroupInk { bounds, level });
            group.bounds = group.bounds.union(bounds);
            group.level = group.level.min(level);
        }
    }
    let steps = run.for_each_glyph(|glyph| match (facts.ink(glyph), groups[numbers[glyph]]) {
        (Some(bounds), Some(group)) => {
            let own = GroupInk {
                bounds,
                level: facts.level(glyph),
            };
            BandSteps::new(
                own,
                group,
                source.first_value(angle, glyph),
                source.first_value(softness, glyph).max(0.0),
            )
        }
        _ => BandSteps::default(),
    });
    let step_of = |channel: Channel, pick: fn(BandSteps) -> Affine| {
        (channel, steps.map(|steps| pick(steps).before_blending(blend, channel)))
    };
    let mut tweaks = vec![
        step_of(angle, |steps| steps.angle),
        step_of(softness, |steps| steps.softness),
    ];
    for edge in edges.into_iter().filter(|edge| source.sets(*edge)) {
        tweaks.push(step_of(edge, |steps| steps.edge));
    }
    tweaks
}

impl BandSteps {
    fn new(own: GroupInk, group: GroupInk, angle: f64, softness: f64) -> Self {
        let axis = wipe_axis(angle as f32, is_right_to_left(group.level));
        let whole = InkExtent::along(axis, group.bounds);
        let part = InkExtent::along(axis, own.bounds);
        if part.length < THINNEST_INK {
            return Self::default();
        }
        let gain = f64::from(whole.length / part.length);
        let offset = f64::from((whole.start - part.start) / part.length);
        // An edge at `share` ends at `share * (1 + softness)` of the ink, in the group and in the glyph alike.
        let stretch = 1.0 + softness * gain;
        let is_read_the_other_way = is_right_to_left(own.level) != is_right_to_left(group.level);
        Self {
            edge: Affine {
                gain: (1.0 + softness) * gain / stretch,
                offset: offset / stretch,
            },
            angle: if is_read_the_other_way {
                MIRROR
            } else {
                Affine::default()
            },
            softness: Affine { gain, offset: 0.0 },
        }
    }
}

impl BandSource<'_> {
    fn layer_sets(&self, layer: &LayerPlan, channel: Channel) -> bool {
        self.library[layer.animation].has(channel) || layer.modifications.tweaks.contains_key(&channel)
    }

    fn sets(&self, channel: Channel) -> bool {
        let is_tweaked = self.shared.is_some_and(|shared| shared.tweaks.contains_key(&channel));
        is_tweaked || self.layers.iter().any(|layer| self.layer_sets(layer, channel))
    }

    /// The value at the first key of the top layer that sets the channel, after its tweaks.
    fn first_value(&self, channel: Channel, glyph: usize) -> f64 {
        let layer = self.layers.iter().rfind(|layer| self.layer_sets(layer, channel));
        let mut curves = layer.iter().flat_map(|layer| &self.library[layer.animation].curves);
        let keyed = curves.find(|(keyed, _)| *keyed == channel);
        let mut value = f64::from(keyed.map_or(channel.rest(), |(_, curve)| curve.value_at(0.0)));
        for modifications in layer.map(|layer| &layer.modifications).into_iter().chain(self.shared) {
            if let Some(steps) = modifications.tweaks.get(&channel) {
                let step = steps.at(glyph);
                value = value * step.gain + step.offset;
            }
        }
        value
    }
}
