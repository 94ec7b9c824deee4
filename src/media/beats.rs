//! Finds the moments at which something is struck: where the sound grows suddenly, in any of several octaves.

use super::clips::SoundSource;
use super::loudness::{Loudness, each_step};
use super::sound_file::SILENT;
use super::sound_stream::{SAMPLE_RATE, Stereo};
use crate::runtime::Problem;

/// The middle of each band, in hertz.
const BANDS: [f32; 8] = [70.0, 140.0, 280.0, 560.0, 1120.0, 2240.0, 4480.0, 8960.0];
/// How narrow each band is. At this, neighbours meet about half an octave away.
const NARROWNESS: f32 = 2.0;
/// Loudness is heard on a scale of ratios, down to this share of the loudest.
const QUIETEST_HEARD: f32 = 0.02;
/// A step is compared with the loudest of so many before it, since one step holds less than a wave of a low note.
const RECENT_STEPS: usize = 4;
/// Two beats are at least so many steps apart.
const LEAST_GAP: usize = 9;
/// A beat has at least this share of the strongest within so many steps of it, and at least this much growth.
const LEAST_SHARE: f32 = 0.2;
const NEARBY_STEPS: usize = 150;
const LEAST_GROWTH: f32 = 0.9;

type Levels = [f32; BANDS.len()];

/// Lets one band through. It is the state variable filter, in its trapezoid form.
#[derive(Clone, Copy)]
struct BandFilter {
    turn: f32,
    band_state: f32,
    low_state: f32,
}

/// In seconds of the file, in order. It reads all of the file.
pub(crate) fn find_beats(source: &SoundSource) -> Result<Vec<f64>, Problem> {
    let mut filters = BANDS.map(BandFilter::new);
    let mut steps: Vec<Levels> = Vec::new();
    let read = each_step(source, |samples| {
        steps.push(filters.each_mut().map(|filter| filter.level_of(samples)))
    });
    read.map_err(|error| error.in_file(&source.path))?;
    let growths = growths_of(&steps);
    let mut beats: Vec<usize> = Vec::new();
    for (step, growth) in growths.iter().enumerate() {
        let greatest_within = |reach: usize| {
            let around = &growths[step.saturating_sub(reach)..growths.len().min(step + reach + 1)];
            around.iter().copied().fold(0.0, f32::max)
        };
        let stands_out = *growth >= LEAST_GROWTH
            && *growth >= greatest_within(LEAST_GAP / 2)
            && *growth >= LEAST_SHARE * greatest_within(NEARBY_STEPS);
        if stands_out && beats.last().is_none_or(|last| step - last >= LEAST_GAP) {
            beats.push(step);
        }
    }
    let time_of = |step: usize| step as f64 / f64::from(Loudness::STEPS_A_SECOND);
    Ok(beats.into_iter().map(time_of).collect())
}

/// For each step, how much louder its bands have become, summed over them.
fn growths_of(steps: &[Levels]) -> Vec<f32> {
    let loudest = steps.as_flattened().iter().copied().fold(SILENT, f32::max);
    let heard = |level: f32| (level / (loudest * QUIETEST_HEARD)).ln_1p();
    let growth_at = |step: usize| {
        let recent = &steps[step.saturating_sub(RECENT_STEPS)..step];
        let in_band = |band: usize| {
            let before = recent.iter().map(|levels| levels[band]).fold(0.0, f32::max);
            // A sound that is cut off clicks in other bands, so only what lasts into the next step counts in full.
            let next = steps.get(step + 1).map_or(0.0, |levels| levels[band]);
            (heard(steps[step][band].min(4.0 * next)) - heard(before)).max(0.0)
        };
        (0..BANDS.len()).map(in_band).sum()
    };
    (0..steps.len()).map(growth_at).collect()
}

impl BandFilter {
    fn new(hertz: f32) -> Self {
        Self {
            turn: (std::f32::consts::PI * hertz / SAMPLE_RATE as f32).tan(),
            band_state: 0.0,
            low_state: 0.0,
        }
    }

    /// The root of the mean square of what it lets through.
    fn level_of(&mut self, samples: &[Stereo]) -> f32 {
        let scale = 1.0 / (1.0 + self.turn * (self.turn + 1.0 / NARROWNESS));
        let mut energy = 0.0;
        for [left, right] in samples {
            // The small offset keeps the states from sinking to where arithmetic is slow.
            let input = left + right + 1e-9;
            let band = (self.band_state + self.turn * (input - self.low_state)) * scale;
            self.band_state = 2.0 * band - self.band_state;
            self.low_state += 2.0 * self.turn * band;
            energy += band * band;
        }
        (energy / samples.len() as f32).sqrt()
    }
}
