//! A scene's motion with its text revealed faster or slower, while each glyph's effects keep their own speed.

use super::{BakedStage, Column, Instance, Motion, Page, Stop, StopKind, TIME_EPSILON};

/// Typing sounds are thinned until they are this many seconds apart, or a quick reveal would play them all at once.
const LEAST_SOUND_GAP: f64 = 0.04;

/// When the parts of a page are over, in its time.
struct Ends {
    intro: f64,
    settle: f64,
}

pub(super) fn at_reveal_speed(own: &Motion, speed: f64) -> Motion {
    let share = 1.0 / speed;
    let mut motion = own.clone();
    motion.revealed = own.revealed.map(|time| time * share);
    for count in &mut motion.counts {
        count.start *= share;
    }
    motion.pages = own
        .pages
        .iter()
        .map(|page| retimed(page, own, &motion, share))
        .collect();
    motion
}

/// `new` has its reveal and its counts, which take `share` of the time that those of `own` do.
fn retimed(own_page: &Page, own: &Motion, new: &Motion, share: f64) -> Page {
    let mut page = own_page.clone();
    retime_stops(&mut page.stops, share);
    let is_paced = |instance: &Instance| instance.paced && instance.spoken.is_none();
    for instance in page.instances.iter_mut().filter(|instance| is_paced(instance)) {
        retime_instance(instance, own, share);
    }

    // The end of the reveal is not stored. It is the intro's end where no effect outlasts it.
    let effects_end = ends_of(own_page, own, 0.0, &|_| true).intro;
    let reveal_end = if own_page.intro_end > effects_end + TIME_EPSILON {
        own_page.intro_end
    } else {
        let glyphs = own_page.glyph_range().map(|glyph| own.revealed.at(glyph));
        let stops = own_page.stops.iter().map(|stop| stop.time + stop.length());
        glyphs.chain(stops).fold(0.0, f64::max)
    };

    // What starts when the text has settled waits for the effects of the whole page.
    let is_awaited = |instance: &Instance| instance.paced && instance.glyphs == own_page.glyphs;
    let own_settle = ends_of(own_page, own, reveal_end, &is_awaited).settle;
    let delay = ends_of(&page, new, reveal_end * share, &is_awaited).settle - own_settle;
    for instance in page.instances.iter_mut().filter(|instance| !instance.paced) {
        instance.start = (instance.start + delay).max(0.0);
        instance.default_start = (instance.default_start + delay).max(0.0);
    }
    let ends = ends_of(&page, new, reveal_end * share, &|_| true);
    page.intro_end = ends.intro;
    page.settle = ends.settle;
    page.outro_start = ends.settle + own_page.outro_start - own_page.settle;
    page
}

fn retime_stops(stops: &mut Vec<Stop>, share: f64) {
    let mut last_typed = f64::NEG_INFINITY;
    stops.retain_mut(|stop| {
        stop.time *= share;
        match &mut stop.kind {
            StopKind::Pause(length) | StopKind::Wait(length) => {
                *length *= share;
                last_typed = f64::NEG_INFINITY;
            }
            StopKind::Sound(sound) if sound.is_typing && share < 1.0 => {
                if stop.time < last_typed + LEAST_SOUND_GAP {
                    return false;
                }
                last_typed = stop.time;
            }
            StopKind::Sound(_) | StopKind::Marker(_) => {}
        }
        true
    });
}

/// Moves each glyph's cue by as much as its reveal moves.
fn retime_instance(instance: &mut Instance, own: &Motion, share: f64) {
    let effect = &own.effects[instance.effect as usize];
    let first = instance.glyphs.start as usize;
    let count = instance.glyphs.len();
    let revealed = |glyph: usize| own.revealed.at(first + glyph);
    let shift = |time: f64| time * (share - 1.0);
    let earliest = (0..count).map(revealed).fold(instance.start, f64::min);
    let latest = (0..count).map(revealed).fold(0.0, f64::max);
    if instance.start + TIME_EPSILON >= latest {
        // It plays on text that has arrived, so it moves as a whole.
        instance.start += shift(latest);
    } else if own.hides_unrevealed || effect.intro.is_some() {
        let rate = rate_of(instance, own);
        instance.start += shift(earliest);
        instance.pacing = Column::from_fn(count, |glyph| {
            instance.pacing.at(glyph) + shift(revealed(glyph) - earliest) * rate
        });
    } else {
        instance.start += shift(earliest);
        instance.pacing = instance.pacing.map(|pauses| pauses * share);
    }
    instance.default_start = if effect.intro.is_some() {
        first_stage_end(instance, own)
    } else {
        instance.start
    };
}

/// How fast an instance's first stage runs.
fn rate_of(instance: &Instance, motion: &Motion) -> f64 {
    if motion.effects[instance.effect as usize].intro.is_some() {
        motion.tempo
    } else {
        1.0
    }
}

/// When the last finite layer of a stage ends, in the stage's seconds.
fn stage_length(stage: Option<&BakedStage>, count: usize, pacing: &Column<f64>) -> f64 {
    let end_of = |glyph: usize| Some(stage?.finite_times(glyph)?.end + pacing.at(glyph));
    (0..count).filter_map(end_of).fold(0.0, f64::max)
}

fn first_stage_end(instance: &Instance, motion: &Motion) -> f64 {
    let stage = motion.effects[instance.effect as usize].first_stage();
    instance.start + stage_length(stage, instance.glyphs.len(), &instance.pacing) / rate_of(instance, motion)
}

/// Of a page's reveal, its counts, and the instances that are wanted.
fn ends_of(page: &Page, motion: &Motion, reveal_end: f64, is_wanted: &dyn Fn(&Instance) -> bool) -> Ends {
    let numbers = motion
        .counts
        .iter()
        .filter(|count| page.glyphs.contains(&count.glyphs.start));
    let text_end = numbers
        .map(|count| count.start + count.duration)
        .fold(reveal_end, f64::max);
    let mut ends = Ends {
        intro: text_end,
        settle: text_end,
    };
    for instance in page
        .instances
        .iter()
        .filter(|instance| instance.spoken.is_none() && is_wanted(instance))
    {
        let effect = &motion.effects[instance.effect as usize];
        let first_end = first_stage_end(instance, motion);
        if effect.intro.is_some() {
            ends.intro = ends.intro.max(first_end);
        }
        let default_length = stage_length(effect.stage_after_intro(), instance.glyphs.len(), &Column::Same(0.0));
        ends.settle = ends.settle.max(first_end + default_length);
    }
    ends
}
