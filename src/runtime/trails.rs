//! Motion blur: how glyphs move while a frame's shutter is open.
//!
//! The shutter is centred on the frame's time, and only where things are is blurred. All else is as it is at that time:
//! the page, the items on screen, opacity, colours and digits. So nothing shows from across a cut.

use super::exposure::Trail;
use super::{Channel, Exposure, Frame};

/// A step of a trail that is this many times as long as those beside it is a jump, such as a held key's or a loop's.
const JUMP: f32 = 4.0;

/// Whether a channel moves a glyph or the edge of its wipe.
fn is_blurred(channel: Channel) -> bool {
    (Channel::LetterSpacing..=Channel::ShadowOffsetY).contains(&channel)
        || (Channel::WipeFrom..=Channel::WipeAngle).contains(&channel)
        || channel == Channel::PathOffset
}

impl Frame {
    /// Notes how its glyphs move. `sample` fills a frame with the same glyphs, that many seconds later.
    pub(super) fn expose(&mut self, exposure: Exposure, sample: &mut dyn FnMut(f64, &mut Self)) {
        self.exposure = Some(exposure);
        let mut around: [Self; 4] = Default::default();
        for (frame, quarters) in around.iter_mut().zip([-2.0, -1.0, 1.0, 2.0]) {
            sample(exposure.seconds * quarters / 4.0, frame);
        }
        for &channel in Channel::ALL.iter().filter(|channel| is_blurred(**channel)) {
            if around
                .iter()
                .chain([&*self])
                .any(|frame| frame.uses_any(channel..=channel))
            {
                let steps: Vec<[f32; 4]> = self.glyphs().map(|glyph| self.steps(&around, glyph, channel)).collect();
                if steps.iter().any(|steps| *steps != [0.0; 4]) {
                    self.trails.push(Trail { channel, steps });
                }
            }
        }
    }

    fn steps(&self, around: &[Self; 4], glyph: usize, channel: Channel) -> [f32; 4] {
        // Where a hidden glyph stands means nothing, so it stays where it was last seen.
        let seen_or = |frame: &Self, otherwise: f32| {
            let values = frame.glyph(glyph);
            if values.get(Channel::Opacity) > 0.0 {
                values.get(channel)
            } else {
                otherwise
            }
        };
        if self.glyph(glyph).get(Channel::Opacity) <= 0.0 {
            return [0.0; 4];
        }
        let middle = self.glyph(glyph).get(channel);
        let early = seen_or(&around[1], middle);
        let late = seen_or(&around[2], middle);
        without_jumps([
            early - seen_or(&around[0], early),
            middle - early,
            late - middle,
            seen_or(&around[3], late) - late,
        ])
    }

    /// Whether some glyph moves while the shutter is open.
    pub(super) fn has_trails(&self) -> bool {
        !self.trails.is_empty()
    }

    /// Moves its glyphs from the middle of the exposure to `phase`. Its trails are then used up.
    pub(super) fn move_to_phase(&mut self, phase: f32) {
        if let Some(exposure) = &mut self.exposure {
            exposure.phase = phase;
        }
        let quarters = phase.abs() * 2.0;
        let near_share = quarters.min(1.0);
        let far_share = quarters - near_share;
        for Trail { channel, steps } in std::mem::take(&mut self.trails) {
            for (value, [first, second, third, fourth]) in self.column_mut(channel).iter_mut().zip(steps) {
                if phase < 0.0 {
                    *value -= second * near_share + first * far_share;
                } else {
                    *value += third * near_share + fourth * far_share;
                }
            }
        }
    }
}

/// In place of a jump, the glyph goes on as it does in the middle of the exposure.
fn without_jumps([first, second, third, fourth]: [f32; 4]) -> [f32; 4] {
    let mended = |step: f32, inner: f32, outer: f32| {
        if step.abs() > JUMP * inner.abs().max(outer.abs()) {
            inner
        } else {
            step
        }
    };
    let early = mended(second, third, first);
    let late = mended(third, second, fourth);
    [mended(first, early, 0.0), early, late, mended(fourth, late, 0.0)]
}
