//! Seeded randomness. Saved projects depend on these exact numbers, so they may never change.

use super::run::{Computation, NodeResult, NodeRun};
use crate::bake::value::WireValue;

pub(super) const COMPUTATIONS: &[Computation] = &[Computation::new("random", random), Computation::new("noise", noise)];

/// The streams before this one are those of a value's four components.
const SHUFFLE_STREAM: u64 = 4;

/// An endless row of random numbers, any of which can be read at once.
#[derive(Clone, Copy)]
struct RandomStream {
    scene_seed: i64,
    node_seed: f64,
    number: u64,
}

impl RandomStream {
    /// A number in 0..1, from SplitMix64 steps over each input in turn.
    fn draw(self, index: i64) -> f64 {
        // Adding 0 turns -0 into 0.
        let inputs = [
            self.scene_seed as u64,
            (self.node_seed + 0.0).to_bits(),
            self.number,
            index as u64,
        ];
        let mut state = 0_u64;
        for input in inputs {
            state = (state ^ input).wrapping_add(0x9e37_79b9_7f4a_7c15);
            state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            state ^= state >> 31;
        }
        (state >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// For what is random outside a graph. The streams up to the shuffle's are taken.
pub(in crate::bake) fn seeded_draw(scene_seed: i64, stream: u64, index: i64) -> f64 {
    let stream = RandomStream {
        scene_seed,
        node_seed: 0.0,
        number: stream,
    };
    stream.draw(index)
}

fn random(run: &mut NodeRun<'_>) -> NodeResult {
    between_min_and_max(run, |_, unit, stream| stream.draw(unit as i64))
}

fn noise(run: &mut NodeRun<'_>) -> NodeResult {
    let frequency = run.number("frequency");
    let offset = run.number("offset");
    between_min_and_max(run, |glyph, unit, stream| {
        let along = (unit as f64 + offset.at(glyph)) * frequency.at(glyph);
        let knot = along.floor() as i64;
        let share = along - along.floor();
        let left = stream.draw(knot);
        let right = stream.draw(knot.wrapping_add(1));
        left + (right - left) * share * share * (3.0 - 2.0 * share)
    })
}

/// `share_of` is given a glyph, its unit's number and a stream, and says how far from `min` to `max` its value lies.
fn between_min_and_max(run: &NodeRun<'_>, share_of: impl Fn(usize, usize, RandomStream) -> f64) -> NodeResult {
    let unit = run.choice("unit");
    let seed = run.number("seed");
    let mut parts = Vec::new();
    for (number, [min, max]) in (0..).zip(run.paired_parts("min", "max")?) {
        parts.push(run.for_each_glyph(|glyph| {
            let stream = RandomStream {
                scene_seed: run.facts.scene.seed,
                node_seed: seed.at(glyph),
                number,
            };
            let share = share_of(glyph, run.facts.unit(unit, glyph), stream);
            min.at(glyph) * (1.0 - share) + max.at(glyph) * share
        }));
    }
    Ok(WireValue::Numbers(parts))
}

/// The numbers below `count`, in a Fisher-Yates shuffle.
pub(super) fn shuffled(count: usize, scene_seed: i64, node_seed: f64) -> Vec<usize> {
    let stream = RandomStream {
        scene_seed,
        node_seed,
        number: SHUFFLE_STREAM,
    };
    let mut numbers: Vec<usize> = (0..count).collect();
    for last in (1..count).rev() {
        let chosen = (stream.draw(last as i64) * (last + 1) as f64) as usize;
        numbers.swap(last, chosen);
    }
    numbers
}
