//! The two places that evaluation writes to: a frame, and a host's list of glyph states.

use std::ops::Range;

use super::alternates::SCRAMBLE_RATE;
use super::frame::RevealTime;
use super::moment::Moment;
use super::{Channel, Frame, GlyphState, Motion, TIME_EPSILON, TextUnit};

/// Holds the channels of a run of glyphs, one glyph a row.
pub(super) trait ChannelStore {
    /// Notes what counts and scrambled glyphs show, in a store that they are drawn from.
    fn note_moment(&mut self, _motion: &Motion, _moment: &Moment<'_>) {}

    fn reset_rows(&mut self, rows: Range<usize>);

    /// Nothing, for a channel that the store has no room for.
    fn values_mut(&mut self, channel: Channel, rows: Range<usize>) -> impl Iterator<Item = &mut f32>;

    /// Notes how far the reveal has come for the next stretch of glyphs, in a store that plates are drawn from.
    fn note_reveal(&mut self, _stretch: RevealTime) {}

    /// Clips a glyph, in a store that glyphs are drawn from.
    fn set_mask(&mut self, _row: usize, _unit: TextUnit) {}

    #[inline(always)]
    fn hide_rows(&mut self, rows: Range<usize>) {
        if rows.is_empty() {
            return;
        }
        self.reset_rows(rows.clone());
        for opacity in self.values_mut(Channel::Opacity, rows) {
            *opacity = 0.0;
        }
    }
}

impl ChannelStore for Frame {
    fn note_moment(&mut self, motion: &Motion, moment: &Moment<'_>) {
        self.tick = ((moment.time + TIME_EPSILON) * SCRAMBLE_RATE) as u64 as u32;
        let page = &moment.page.glyphs;
        let first = motion.counts.partition_point(|count| count.glyphs.start < page.start);
        for count in motion.counts[first..]
            .iter()
            .take_while(|count| count.glyphs.start < page.end)
        {
            let time = moment.time - moment.delay(count.glyphs.start as usize);
            self.counts.extend(count.running_at(time));
        }
    }

    #[inline(always)]
    fn reset_rows(&mut self, rows: Range<usize>) {
        Frame::reset_rows(self, rows);
    }

    #[inline(always)]
    fn values_mut(&mut self, channel: Channel, rows: Range<usize>) -> impl Iterator<Item = &mut f32> {
        self.column_mut(channel)[rows].iter_mut()
    }

    fn note_reveal(&mut self, stretch: RevealTime) {
        self.reveal_times.push(stretch);
    }

    fn set_mask(&mut self, row: usize, unit: TextUnit) {
        self.masks.resize(self.glyphs().len(), None);
        self.masks[row] = Some(unit);
    }
}

impl ChannelStore for [GlyphState] {
    #[inline(always)]
    fn reset_rows(&mut self, rows: Range<usize>) {
        self[rows].fill(GlyphState::IDENTITY);
    }

    #[inline(always)]
    fn values_mut(&mut self, channel: Channel, rows: Range<usize>) -> impl Iterator<Item = &mut f32> {
        let rows = if channel.is_in_version_1() { rows } else { 0..0 };
        self[rows]
            .iter_mut()
            .map(move |state| &mut state.values_mut()[channel.index()])
    }
}
