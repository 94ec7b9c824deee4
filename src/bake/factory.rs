//! The factory: from planned layers to each glyph's starts, trims and tweaks.

use super::memory::{HeldBytes, MemoryTally};
use super::value::{Affine, FactoryPlan, LayerPlan, Modifications};
use crate::runtime::{BakedStage, Channel, Column, CurveSet, Layer, Problem, Span, TIME_EPSILON, Tweak};

/// The stretch of a glyph's finite layers that the factory's clip keeps, in seconds of the stage.
#[derive(Clone, Copy)]
struct ClipWindow {
    /// When the first of them starts.
    earliest: f64,
    /// How much is cut after that.
    front: f64,
    end: f64,
}

/// When one layer plays for one glyph; see [`Layer`].
#[derive(Clone, Copy)]
struct LayerTimes {
    span: Span,
    start: f64,
    from: f64,
    to: f64,
}

/// Fails only past the limit on memory.
pub(super) fn bake_stage(
    factory: &FactoryPlan,
    library: &[CurveSet],
    glyph_count: usize,
    hide_first_frame: Column<bool>,
) -> Result<BakedStage, Problem> {
    let shared = &factory.modifications;
    let playing = factory
        .layers
        .iter()
        .filter(|plan| !library[plan.animation].curves.is_empty());
    let mut memory = MemoryTally::default();
    let mut layers = Vec::with_capacity(factory.layers.len());
    let mut mask = Column::Same(None);
    for plan in playing {
        let layer = bake_layer(plan, shared, &library[plan.animation]);
        let own_mask = shared.mask.zip(&plan.modifications.mask, Option::or);
        if !own_mask.is(None) {
            // The top layer that plays and has a mask gives the glyph its own.
            let applies = own_mask.zip(&layer.span, |unit, span| unit.is_some() && span != Span::Absent);
            mask = mask.replaced(&applies, &own_mask);
        }
        memory.add(layer.held_bytes())?;
        layers.push(layer);
    }
    let mut stage = BakedStage {
        layers,
        tweaks: bake_tweaks(shared, |_| None),
        hide_first_frame,
        mask,
    };
    if !shared.front.is(0.0) || !shared.back.is(0.0) {
        clip(&mut stage, shared, glyph_count)?;
    }
    stage.layers.retain(|layer| !layer.span.is(Span::Absent));
    Ok(stage)
}

/// `shared` is what modifiers set on the whole factory.
fn bake_layer(plan: &LayerPlan, shared: &Modifications, curves: &CurveSet) -> Layer {
    let own = &plan.modifications;
    let untrimmed_length = plan
        .loops
        .zip(&plan.speed, |loops, speed| curves.length * loops / speed);
    let to = untrimmed_length.zip(&own.back, |length, back| length - back);

    let is_endless = plan.loops.map(|loops| loops == 0.0 && curves.length > 0.0);
    let is_trimmed = own.front.zip(&own.back, |front, back| front > 0.0 || back > 0.0);
    let is_empty = own.front.zip(&to, |front, to| to <= front + TIME_EPSILON);
    let is_trimmed_away = is_trimmed.zip(&is_empty, |is_trimmed, is_empty| is_trimmed && is_empty);
    let span = is_endless.zip(&is_trimmed_away, |is_endless, is_trimmed_away| {
        if is_endless {
            Span::Endless
        } else if is_trimmed_away {
            Span::Absent
        } else {
            Span::Finite
        }
    });
    let is_skipped = own.skip.zip(&shared.skip, |own, shared| own || shared);
    let start = if shared.delay.is(0.0) {
        own.delay.clone()
    } else {
        own.delay.zip(&shared.delay, |own, shared| own + shared)
    };
    let value_when_empty = |channel: Channel| (!curves.has(channel)).then(|| f64::from(plan.blend.neutral(channel)));
    Layer {
        animation: plan.animation as u32,
        blend: plan.blend,
        span: span.replaced(&is_skipped, &Column::Same(Span::Absent)),
        direction: plan.direction.clone(),
        start,
        from: own.front.clone(),
        to: to.zip(&own.front, f64::max),
        speed: plan.speed.clone(),
        weight: plan.weight.map(|weight| weight as f32),
        tweaks: bake_tweaks(own, value_when_empty),
    }
}

/// `value_when_empty` gives the value that a channel with no keys starts from. Its steps fold into a constant.
fn bake_tweaks(modifications: &Modifications, value_when_empty: impl Fn(Channel) -> Option<f64>) -> Vec<Tweak> {
    let mut tweaks = Vec::new();
    for (&channel, steps) in &modifications.tweaks {
        let start = value_when_empty(channel);
        let steps = match start {
            Some(start) => steps.map(|step| folded(step, start)),
            None => steps.clone(),
        };
        let changes_nothing = steps.is(start.map_or(Affine::default(), Affine::constant));
        if !changes_nothing {
            tweaks.push(Tweak {
                channel,
                gain: steps.map(|step| step.gain as f32),
                offset: steps.map(|step| step.offset as f32),
            });
        }
    }
    tweaks
}

/// The constant that `step` makes of `start`. Steps that undo each other leave it exactly as it was.
fn folded(step: Affine, start: f64) -> Affine {
    let end = start * step.gain + step.offset;
    Affine::constant(if (end - start).abs() < 1e-9 { start } else { end })
}

/// The factory's clip cuts one window out of all of a glyph's finite layers.
fn clip(stage: &mut BakedStage, shared: &Modifications, glyph_count: usize) -> Result<(), Problem> {
    let mut memory = MemoryTally::default();
    let windows: Vec<Option<ClipWindow>> = (0..glyph_count)
        .map(|glyph| ClipWindow::of(stage, shared, glyph))
        .collect();
    for layer in &mut stage.layers {
        let mut clipped = Vec::with_capacity(glyph_count);
        for (glyph, window) in windows.iter().enumerate() {
            let times = LayerTimes {
                span: layer.span.at(glyph),
                start: layer.start.at(glyph),
                from: layer.from.at(glyph),
                to: layer.to.at(glyph),
            };
            clipped.push(window.map_or(times, |window| window.cut(times)));
        }
        layer.span = Column::from_fn(glyph_count, |glyph| clipped[glyph].span);
        layer.start = Column::from_fn(glyph_count, |glyph| clipped[glyph].start);
        layer.from = Column::from_fn(glyph_count, |glyph| clipped[glyph].from);
        layer.to = Column::from_fn(glyph_count, |glyph| clipped[glyph].to);
        memory.add(layer.held_bytes())?;
    }
    Ok(())
}

impl ClipWindow {
    /// None where nothing is cut.
    fn of(stage: &BakedStage, shared: &Modifications, glyph: usize) -> Option<Self> {
        let front = shared.front.at(glyph);
        let back = shared.back.at(glyph);
        if front <= 0.0 && back <= 0.0 {
            return None;
        }
        let whole = stage.finite_times(glyph)?;
        Some(Self {
            earliest: whole.start,
            front,
            end: whole.end - back,
        })
    }

    fn cut(self, times: LayerTimes) -> LayerTimes {
        if times.span != Span::Finite {
            return times;
        }
        let window_start = self.earliest + self.front;
        if self.end <= window_start + TIME_EPSILON {
            return LayerTimes {
                span: Span::Absent,
                ..times
            };
        }
        let position_at = |time: f64| (time - times.start + times.from).clamp(times.from, times.to);
        LayerTimes {
            span: Span::Finite,
            start: (times.start - self.front).min(self.end - self.front).max(self.earliest),
            from: position_at(window_start),
            to: position_at(self.end),
        }
    }
}
