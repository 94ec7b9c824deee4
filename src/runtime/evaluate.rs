//! From a moment to glyph states: stages, cross-fades and the composing of instances.

use std::cell::RefCell;
use std::ops::Range;

use super::block::{BLOCK, GlyphBlock, LayerScratch};
use super::calm::calm_block;
use super::channel::LARGEST_VALUE;
use super::frame::RevealTime;
use super::moment::Moment;
use super::playhead::StageClock;
use super::store::ChannelStore;
use super::{
    BakedStage, Channel, Color, Column, Compose, Exposure, Frame, Instance, Motion, Stage, TIME_EPSILON, TextUnit,
};

thread_local! {
    /// Making one for each call would take longer than evaluating a short text does.
    static WORKSPACE: RefCell<Workspace> = const { RefCell::new(Workspace::new()) };
}

/// Fills the rows of `store` with the states of `glyphs`, which the scene must have. It allocates nothing itself.
pub(super) fn evaluate<S: ChannelStore + ?Sized>(
    motion: &Motion,
    moment: &Moment<'_>,
    glyphs: Range<usize>,
    store: &mut S,
) {
    WORKSPACE.with_borrow_mut(|workspace| {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has the one feature that the function needs.
            return unsafe { evaluate_with_avx2(motion, moment, glyphs, store, workspace) };
        }
        evaluate_page(motion, moment, glyphs, store, workspace);
    });
}

/// Notes in `frame`, which holds `moment`, how its glyphs move during an exposure. They keep to the moment's page.
pub(super) fn expose(motion: &Motion, moment: &Moment<'_>, exposure: Exposure, frame: &mut Frame) {
    let glyphs = frame.glyphs();
    frame.expose(exposure, &mut |seconds, other| {
        let time = moment.time + seconds;
        other.reset(glyphs.clone());
        evaluate(motion, &Moment { time, ..*moment }, glyphs.clone(), other);
    });
}

/// Fused multiply-add stays off, so that every processor gets the same bits.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn evaluate_with_avx2<S: ChannelStore + ?Sized>(
    motion: &Motion,
    moment: &Moment<'_>,
    glyphs: Range<usize>,
    store: &mut S,
    workspace: &mut Workspace,
) {
    evaluate_page(motion, moment, glyphs, store, workspace);
}

#[inline(always)]
fn evaluate_page<S: ChannelStore + ?Sized>(
    motion: &Motion,
    moment: &Moment<'_>,
    wanted: Range<usize>,
    store: &mut S,
    workspace: &mut Workspace,
) {
    let rows = |glyphs: Range<usize>| glyphs.start - wanted.start..glyphs.end - wanted.start;
    let within_wanted = |glyph: u32| (glyph as usize).clamp(wanted.start, wanted.end);
    let page = &moment.page.glyphs;
    let shown_end = if moment.is_on_screen { page.end } else { page.start };
    let shown = within_wanted(page.start)..within_wanted(shown_end);
    store.note_moment(motion, moment);
    store.hide_rows(rows(wanted.start..shown.start));
    store.hide_rows(rows(shown.end..wanted.end));

    // Instances are in order of their first glyph, so the glyphs before this one have had their first instance.
    let mut covered = shown.start;
    for instance in &moment.page.instances {
        let mut glyph = (instance.glyphs.start as usize).max(shown.start);
        let end = (instance.glyphs.end as usize).min(shown.end);
        if glyph < end && glyph > covered {
            store.reset_rows(rows(covered..glyph));
            covered = glyph;
        }
        while glyph < end {
            let is_first = glyph >= covered;
            let run_end = if is_first { end } else { end.min(covered) };
            let block_end = run_end.min(glyph + BLOCK).min(moment.next_wait(glyph).unwrap_or(end));
            let first_row = glyph - wanted.start;
            let set_mask = &mut |place: usize, unit: TextUnit| store.set_mask(first_row + place, unit);
            workspace.evaluate(motion, moment, instance, glyph..block_end, set_mask);
            if is_first {
                replace(&mut workspace.state, store, rows(glyph..block_end));
            } else {
                compose(&mut workspace.state, store, rows(glyph..block_end));
            }
            glyph = block_end;
            covered = covered.max(block_end);
        }
    }
    store.reset_rows(rows(covered..shown.end));

    let dismissed = moment.dismissed && moment.time + TIME_EPSILON >= moment.outro_start;
    let now = if dismissed { moment.outro_start } else { moment.time };
    let mut stretch_start = shown.start;
    while stretch_start < shown.end {
        let end = moment.next_wait(stretch_start).unwrap_or(shown.end);
        let time = now - moment.delay(stretch_start);
        store.note_reveal(RevealTime { end, time });
        stretch_start = end;
    }
    if motion.hides_unrevealed || dismissed {
        let mut hidden_from = shown.start;
        for glyph in shown.clone() {
            let is_hidden = now + TIME_EPSILON < motion.revealed.at(glyph) + moment.delay(glyph);
            if !is_hidden {
                store.hide_rows(rows(hidden_from..glyph));
                hidden_from = glyph + 1;
            }
        }
        store.hide_rows(rows(hidden_from..shown.end));
    }
}

struct Workspace {
    state: GlyphBlock,
    /// The stage that `state` is fading into.
    later: GlyphBlock,
    scratch: LayerScratch,
}

/// A stage that follows another. Times are in its own seconds.
struct FollowingStage<'a> {
    kind: Stage,
    stage: Option<&'a BakedStage>,
    elapsed: f64,
    fade_length: f64,
}

impl Workspace {
    const fn new() -> Self {
        Self {
            state: GlyphBlock::new(),
            later: GlyphBlock::new(),
            scratch: LayerScratch::new(),
        }
    }

    /// Leaves one instance's states in `self.state`. No wait lies inside `glyphs`. `set_mask` is given the place among
    /// those of each that is clipped.
    #[inline(always)]
    fn evaluate(
        &mut self,
        motion: &Motion,
        moment: &Moment<'_>,
        instance: &Instance,
        glyphs: Range<usize>,
        set_mask: &mut dyn FnMut(usize, TextUnit),
    ) {
        let mut tempo = motion.tempo;
        let mut outro_start = moment.outro_start;
        if let Some(spoken) = instance.spoken {
            if !(instance.start..spoken.end).contains(&(moment.time + TIME_EPSILON)) {
                self.state.reset(glyphs.len());
                return;
            }
            tempo = 1.0;
            outro_start = spoken.outro_start;
        }
        let effect = &*motion.effects[instance.effect as usize];
        let library = &motion.libraries[instance.library as usize];
        let first = instance.glyphs.start as usize;
        let own_glyphs = glyphs.start - first..glyphs.end - first;
        let delay_of = |glyph: usize| {
            if instance.paced {
                moment.delay(glyph)
            } else {
                moment.whole_delay()
            }
        };

        let elapsed = moment.time - instance.start - delay_of(first);
        let rate = if effect.intro.is_some() { tempo } else { 1.0 };
        let first_clock = StageClock {
            glyphs: own_glyphs.clone(),
            time: elapsed.max(0.0) * rate,
            pacing: &instance.pacing,
            wait: (delay_of(glyphs.start) - delay_of(first)) * rate,
            started: elapsed + TIME_EPSILON >= 0.0,
        };
        match effect.first_stage() {
            Some(stage) => {
                self.state.evaluate(stage, library, &first_clock, &mut self.scratch);
                let kind = if effect.intro.is_some() {
                    Stage::Intro
                } else {
                    Stage::Default
                };
                find_masks(stage, kind, &first_clock, set_mask);
            }
            None => self.state.reset(glyphs.len()),
        }

        // An intro that takes time ends with its last glyph, so every wait inside it delays the default stage.
        let last_of_intro = if instance.default_start > instance.start {
            instance.glyphs.end as usize - 1
        } else {
            first
        };
        let default = FollowingStage {
            kind: Stage::Default,
            stage: effect.stage_after_intro(),
            elapsed: moment.time - instance.default_start - delay_of(last_of_intro),
            fade_length: effect.intro_fade / tempo,
        };
        let outro = FollowingStage {
            kind: Stage::Outro,
            stage: effect.outro.as_ref(),
            elapsed: (moment.time - outro_start) * tempo,
            fade_length: effect.outro_fade,
        };
        for FollowingStage {
            kind,
            stage,
            elapsed,
            fade_length,
        } in [default, outro]
        {
            if let Some(stage) = stage
                && elapsed + TIME_EPSILON >= 0.0
            {
                let clock = StageClock {
                    glyphs: own_glyphs.clone(),
                    time: elapsed.max(0.0),
                    pacing: &Column::Same(0.0),
                    wait: 0.0,
                    started: true,
                };
                self.later.evaluate(stage, library, &clock, &mut self.scratch);
                find_masks(stage, kind, &clock, set_mask);
                let is_over = elapsed + TIME_EPSILON >= fade_length;
                let share = if is_over {
                    1.0
                } else {
                    effect.fade_ease.apply((elapsed / fade_length) as f32)
                };
                self.state.fade_to(&self.later, share);
            }
        }

        if moment.calm > 0.0 {
            calm_block(&mut self.state, motion, moment, instance, &first_clock);
        }
        if let Some(stage) = effect.first_stage() {
            self.hide_before_cues(instance, stage, &first_clock);
        }
    }

    #[inline(always)]
    fn hide_before_cues(&mut self, instance: &Instance, stage: &BakedStage, clock: &StageClock<'_>) {
        if !clock.started && instance.hide_before_start {
            self.state.values_mut(Channel::Opacity).fill(0.0);
            return;
        }
        if stage.hide_first_frame.is(false) {
            return;
        }
        let is_before_cue = |glyph: usize| {
            let times = stage.finite_times(glyph);
            times.is_some_and(|times| clock.time + TIME_EPSILON < times.start + clock.pacing.at(glyph) + clock.wait)
        };
        for (opacity, glyph) in self
            .state
            .values_mut(Channel::Opacity)
            .iter_mut()
            .zip(clock.glyphs.clone())
        {
            if stage.hide_first_frame.at(glyph) && (!clock.started || is_before_cue(glyph)) {
                *opacity = 0.0;
            }
        }
    }
}

/// An intro's mask ends with the glyph's own intro, and an outro's starts with its own outro.
fn find_masks(stage: &BakedStage, kind: Stage, clock: &StageClock<'_>, set_mask: &mut dyn FnMut(usize, TextUnit)) {
    if stage.mask.is(None) {
        return;
    }
    for (place, glyph) in clock.glyphs.clone().enumerate() {
        let now = clock.time + TIME_EPSILON - clock.pacing.at(glyph) - clock.wait;
        let is_due = match (kind, stage.finite_times(glyph)) {
            (Stage::Intro, Some(times)) => now < times.end,
            (Stage::Outro, Some(times)) => now >= times.start,
            _ => clock.started,
        };
        if is_due && let Some(unit) = stage.mask.at(glyph) {
            set_mask(place, unit);
        }
    }
}

/// Writes the glyphs' first instance.
#[inline(always)]
fn replace<S: ChannelStore + ?Sized>(block: &mut GlyphBlock, store: &mut S, rows: Range<usize>) {
    store.reset_rows(rows.clone());
    for channel in block.channels() {
        for (target, value) in store.values_mut(channel, rows.clone()).zip(block.values_mut(channel)) {
            *target = *value;
        }
    }
}

/// Lays an inner instance over the states so far.
#[inline(always)]
fn compose<S: ChannelStore + ?Sized>(inner: &mut GlyphBlock, store: &mut S, rows: Range<usize>) {
    let mut last_band = None;
    for channel in inner.channels() {
        let rest = channel.rest();
        match channel.compose() {
            Compose::Multiply => join(inner, store, channel, rows.clone(), |outer, inner| outer * inner),
            Compose::Add => join(inner, store, channel, rows.clone(), |outer, inner| {
                outer + (inner - rest)
            }),
            Compose::Over => compose_color(inner, store, channel.color_parts(), rows.clone()),
            Compose::WithAlpha => {}
            Compose::BandFrom | Compose::BandTo | Compose::BandAngle | Compose::BandSoftness => {
                // An effect may use any of a band's channels, and the four are composed together, once.
                let band = channel.band_parts();
                if band != last_band
                    && let Some(parts) = band
                {
                    compose_band(inner, store, parts, rows.clone());
                }
                last_band = band;
            }
        }
    }
}

#[inline(always)]
fn join<S: ChannelStore + ?Sized>(
    inner: &mut GlyphBlock,
    store: &mut S,
    channel: Channel,
    rows: Range<usize>,
    rule: impl Fn(f32, f32) -> f32,
) {
    for (outer, inner) in store.values_mut(channel, rows).zip(inner.values_mut(channel)) {
        *outer = rule(*outer, *inner).clamp(-LARGEST_VALUE, LARGEST_VALUE);
    }
}

fn compose_band<S: ChannelStore + ?Sized>(
    inner: &mut GlyphBlock,
    store: &mut S,
    [from, to, angle, softness]: [Channel; 4],
    rows: Range<usize>,
) {
    let mut is_cut = [false; BLOCK];
    for (is_cut, start) in is_cut.iter_mut().zip(inner.values_mut(from)) {
        *is_cut = *start > from.rest();
    }
    for (is_cut, end) in is_cut.iter_mut().zip(inner.values_mut(to)) {
        *is_cut |= *end < to.rest();
    }
    join(inner, store, from, rows.clone(), f32::max);
    join(inner, store, to, rows.clone(), f32::min);
    for channel in [angle, softness] {
        let pairs = store.values_mut(channel, rows.clone()).zip(inner.values_mut(channel));
        for ((outer, inner), is_cut) in pairs.zip(is_cut) {
            if is_cut {
                *outer = *inner;
            }
        }
    }
}

#[inline(always)]
fn compose_color<S: ChannelStore + ?Sized>(
    inner: &mut GlyphBlock,
    store: &mut S,
    parts: [Channel; 4],
    rows: Range<usize>,
) {
    let mut tops = [[0.0; 4]; BLOCK];
    let mut colors = [[0.0; 4]; BLOCK];
    for (part, channel) in parts.into_iter().enumerate() {
        for (top, value) in tops.iter_mut().zip(inner.values_mut(channel)) {
            top[part] = *value;
        }
        for (color, value) in colors.iter_mut().zip(store.values_mut(channel, rows.clone())) {
            color[part] = *value;
        }
    }
    for (color, top) in colors.iter_mut().zip(&tops).take(rows.len()) {
        *color = Color::from(*top).over(Color::from(*color)).to_array();
    }
    for (part, channel) in parts.into_iter().enumerate() {
        for (value, color) in store.values_mut(channel, rows.clone()).zip(&colors) {
            *value = color[part];
        }
    }
}
