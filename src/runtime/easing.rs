//! The 30 usual easings, with the constants that easings.net publishes.
//!
//! Everything here is plain arithmetic with no branches that a compiler cannot turn into selects, so loops over it
//! vectorise and every platform gets the same bits. Results are within 1e-6 of the published formulas.

use super::choice;

choice! {
    pub(crate) enum Easing {
        Linear = "linear",
        InSine = "in_sine", OutSine = "out_sine", InOutSine = "in_out_sine",
        InQuad = "in_quad", OutQuad = "out_quad", InOutQuad = "in_out_quad",
        InCubic = "in_cubic", OutCubic = "out_cubic", InOutCubic = "in_out_cubic",
        InQuart = "in_quart", OutQuart = "out_quart", InOutQuart = "in_out_quart",
        InQuint = "in_quint", OutQuint = "out_quint", InOutQuint = "in_out_quint",
        InExpo = "in_expo", OutExpo = "out_expo", InOutExpo = "in_out_expo",
        InCirc = "in_circ", OutCirc = "out_circ", InOutCirc = "in_out_circ",
        InBack = "in_back", OutBack = "out_back", InOutBack = "in_out_back",
        InElastic = "in_elastic", OutElastic = "out_elastic", InOutElastic = "in_out_elastic",
        InBounce = "in_bounce", OutBounce = "out_bounce", InOutBounce = "in_out_bounce",
    }
}

#[derive(Clone, Copy)]
enum EasingFamily {
    Sine,
    Quad,
    Cubic,
    Quart,
    Quint,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

#[derive(Clone, Copy, PartialEq)]
enum EasingForm {
    In,
    Out,
    InOut,
}

const FAMILIES: [EasingFamily; 10] = {
    use EasingFamily::{Back, Bounce, Circ, Cubic, Elastic, Expo, Quad, Quart, Quint, Sine};
    [Sine, Quad, Cubic, Quart, Quint, Expo, Circ, Back, Elastic, Bounce]
};
const FORMS: [EasingForm; 3] = [EasingForm::In, EasingForm::Out, EasingForm::InOut];

/// How far the `back` easings overshoot.
const BACK: f32 = 1.70158;

impl Easing {
    pub fn apply(self, progress: f32) -> f32 {
        let mut values = [progress.clamp(0.0, 1.0)];
        self.apply_all(&mut values);
        values[0]
    }

    /// Eases values in 0..1 in place.
    #[inline(always)]
    pub fn apply_all(self, values: &mut [f32]) {
        // After `linear`, the list has each family in its three forms.
        let Some(number) = (self as usize).checked_sub(1) else {
            return;
        };
        let form = FORMS[number % FORMS.len()];
        match FAMILIES[number / FORMS.len()] {
            EasingFamily::Sine => form.apply(values, |x| 1.0 - sine_within_quarter((1.0 - x) * 0.25)),
            EasingFamily::Quad => form.apply(values, |x| x * x),
            EasingFamily::Cubic => form.apply(values, |x| x * x * x),
            EasingFamily::Quart => form.apply(values, |x| (x * x) * (x * x)),
            EasingFamily::Quint => form.apply(values, |x| (x * x) * (x * x) * x),
            EasingFamily::Expo => form.apply(values, |x| if x <= 0.0 { 0.0 } else { exp2(10.0 * (x - 1.0)) }),
            EasingFamily::Circ => form.apply(values, |x| 1.0 - (1.0 - x * x).max(0.0).sqrt()),
            EasingFamily::Back => {
                let back = if form == EasingForm::InOut { BACK * 1.525 } else { BACK };
                form.apply(values, |x| x * x * (x + back * (x - 1.0)));
            }
            EasingFamily::Elastic => {
                let period = if form == EasingForm::InOut { 4.5 } else { 3.0 };
                form.apply(values, |x| {
                    let lag = 10.0 * (x - 1.0);
                    if x <= 0.0 {
                        0.0
                    } else {
                        exp2(lag) * sine_of_turns(lag / period + 0.25)
                    }
                });
            }
            EasingFamily::Bounce => form.apply(values, |x| 1.0 - bounce_out(1.0 - x)),
        }
    }
}

impl EasingForm {
    /// Applies this form of `ease_in`.
    #[inline(always)]
    fn apply(self, values: &mut [f32], ease_in: impl Fn(f32) -> f32) {
        match self {
            Self::In => {
                for x in values {
                    *x = ease_in(*x);
                }
            }
            Self::Out => {
                for x in values {
                    *x = 1.0 - ease_in(1.0 - *x);
                }
            }
            Self::InOut => {
                for x in values {
                    let early = *x < 0.5;
                    let half = 0.5 * ease_in(if early { 2.0 * *x } else { 2.0 - 2.0 * *x });
                    *x = if early { half } else { 1.0 - half };
                }
            }
        }
    }
}

/// A spring that is let go at 0, and rests at exactly 1 when `progress` is 1. It overshoots by about `2^(-1 / bounce)`.
#[inline(always)]
pub(super) fn spring(bounce: f32, progress: f32) -> f32 {
    const HALVINGS: f32 = 10.0;
    // With no swing at all, the formula would divide by 0.
    let turns = (bounce * HALVINGS / 2.0).max(1e-3);
    let damping = HALVINGS * std::f32::consts::LN_2 / (turns * std::f32::consts::TAU);
    let swing = sine_of_turns(turns * progress + 0.25) + damping * sine_of_turns(turns * progress);
    // A real spring never stops, so what is left of its swing is faded out.
    let landing = 1.0 - (progress * progress) * (progress * progress);
    1.0 - exp2(-HALVINGS * progress) * swing * (landing * landing)
}

/// Rounds a small number to the nearest whole one, by pushing its fraction out of the mantissa.
#[inline(always)]
fn nearest(x: f32) -> f32 {
    const SHIFT: f32 = 12_582_912.0;
    (x + SHIFT) - SHIFT
}

#[inline(always)]
fn sine_of_turns(turns: f32) -> f32 {
    let turn = turns - nearest(turns);
    let folded = if turn.abs() > 0.25 {
        0.5 - turn.abs()
    } else {
        turn.abs()
    };
    sine_within_quarter(folded).copysign(turn)
}

/// Of 0 to a quarter of a turn: a Taylor series to the 11th power.
#[inline(always)]
fn sine_within_quarter(turns: f32) -> f32 {
    let x = turns * std::f32::consts::TAU;
    let s = x * x;
    let tail = 1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / 362_880.0 - s * (1.0 / 39_916_800.0)));
    if turns == 0.25 {
        1.0
    } else {
        x * (1.0 + s * (-1.0 / 6.0 + s * tail))
    }
}

/// `2^x` for x in -10..0: a Taylor series for the fraction, and the exponent bits for the rest.
#[inline(always)]
fn exp2(x: f32) -> f32 {
    let whole = nearest(x);
    let y = (x - whole) * std::f32::consts::LN_2;
    let series = 1.0 + y * (1.0 + y * (0.5 + y * (1.0 / 6.0 + y * (1.0 / 24.0 + y * (1.0 / 120.0 + y / 720.0)))));
    // Adding 2²³ + 127 leaves the biased exponent in the mantissa's low bits.
    series * f32::from_bits((whole + 8_388_735.0).to_bits() << 23)
}

#[inline(always)]
fn bounce_out(x: f32) -> f32 {
    let (centre, floor) = match x * 2.75 {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984_375),
    };
    let offset = x * 2.75 - centre;
    offset * offset + floor
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;
    use crate::runtime::Choice;

    #[test]
    fn every_easing_runs_from_0_to_1() {
        for easing in Easing::ALL {
            assert_eq!((easing.apply(0.0), easing.apply(1.0)), (0.0, 1.0), "{easing:?}");
        }
    }

    #[test]
    fn a_spring_starts_gently_overshoots_by_its_bounce_and_lands_exactly() {
        for (bounce, overshoot) in [(0.0, 0.0), (0.3, 0.1), (0.5, 0.25), (1.0, 0.5)] {
            assert_eq!((spring(bounce, 0.0), spring(bounce, 1.0)), (0.0, 1.0));
            assert!(spring(bounce, 0.001) < 1e-3);
            assert!((spring(bounce, 0.98) - 1.0).abs() < 1e-4);
            let highest = (0..=1000)
                .map(|step| spring(bounce, step as f32 / 1000.0))
                .fold(0.0, f32::max);
            assert!((highest - 1.0 - overshoot).abs() < 0.005, "{bounce} reaches {highest}");
        }
    }

    #[test]
    fn series_match_the_published_formulas() {
        for step in 1..500 {
            let x = f64::from(step) / 1000.0;
            let expected = [
                (Easing::InSine, 1.0 - (x * PI / 2.0).cos()),
                (Easing::InOutSine, (1.0 - (x * PI).cos()) / 2.0),
                (Easing::OutExpo, 1.0 - (-10.0 * x).exp2()),
                (
                    Easing::OutElastic,
                    (-10.0 * x).exp2() * ((x * 10.0 - 0.75) * 2.0 * PI / 3.0).sin() + 1.0,
                ),
                (
                    Easing::InOutElastic,
                    -(20.0 * x - 10.0).exp2() * ((20.0 * x - 11.125) * 2.0 * PI / 4.5).sin() / 2.0,
                ),
            ];
            for (easing, value) in expected {
                assert!(
                    (f64::from(easing.apply(x as f32)) - value).abs() < 1e-6,
                    "{easing:?} at {x}"
                );
            }
        }
    }
}
