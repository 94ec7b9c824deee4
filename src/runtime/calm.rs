//! Reduced motion: an effect's channels go towards rest, and its intro and outro towards plain fades.

use super::block::GlyphBlock;
use super::moment::Moment;
use super::playhead::StageClock;
use super::{BakedStage, Channel, Compose, Instance, Motion, TIME_EPSILON};

/// `value`, moved `calm` of the way to rest. A colour keeps its hue as it weakens, or a white flash would turn grey.
pub(super) fn calmed(channel: Channel, value: f32, calm: f32) -> f32 {
    if channel.compose() == Compose::WithAlpha && calm < 1.0 {
        return value;
    }
    value * (1.0 - calm) + channel.rest() * calm
}

/// Calms one instance's states. `clock` is that of its first stage.
#[cold]
pub(super) fn calm_block(
    block: &mut GlyphBlock,
    motion: &Motion,
    moment: &Moment<'_>,
    instance: &Instance,
    clock: &StageClock<'_>,
) {
    let calm = moment.calm;
    for channel in block.channels().filter(|channel| *channel != Channel::Opacity) {
        for value in block.values_mut(channel) {
            *value = calmed(channel, *value, calm);
        }
    }
    // What plays on a spoken word, or on settled text, finds its glyphs in sight. A fade would hide them.
    let effect = &motion.effects[instance.effect as usize];
    let is_spoken = instance.spoken.is_some();
    let intro = if instance.paced && !is_spoken {
        effect.intro.as_ref()
    } else {
        None
    };
    let outro = if is_spoken { None } else { effect.outro.as_ref() };
    let outro_time = (moment.time - moment.outro_start) * motion.tempo;
    for (opacity, glyph) in block.values_mut(Channel::Opacity).iter_mut().zip(clock.glyphs.clone()) {
        let intro_time = if clock.started {
            clock.time - clock.pacing.at(glyph) - clock.wait
        } else {
            f64::NEG_INFINITY
        };
        let arrived = progress(intro, glyph, intro_time).unwrap_or(1.0);
        let gone = progress(outro, glyph, outro_time).unwrap_or(0.0);
        *opacity = *opacity * (1.0 - calm) + arrived * (1.0 - gone) * calm;
    }
}

/// How far a glyph is through a stage, from 0 to 1. None if the stage does nothing to it that ends.
fn progress(stage: Option<&BakedStage>, glyph: usize, time: f64) -> Option<f32> {
    let times = stage?.finite_times(glyph)?;
    if time + TIME_EPSILON >= times.end {
        Some(1.0)
    } else if time <= times.start {
        Some(0.0)
    } else {
        Some(((time - times.start) / times.length()) as f32)
    }
}
