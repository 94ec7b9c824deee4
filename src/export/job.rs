//! One export, from its settings to its finished files.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::clip_readers::ClipReaders;
use super::fitting::{Attempt, fit};
use super::formats::Rehearsal;
use super::output::Target;
use super::plan::ExportPlan;
use super::planning::plan_export;
use super::run::{ExportRun, thread_count};
use super::{ExportFailure, ExportSettings, Footage, Format, Output};
use crate::runtime::{Baked, Problem};

/// Some hardware encoders take nothing smaller.
const SMALL_FRAME: [u32; 2] = [256, 256];

/// Everything that an export needs.
pub(crate) struct ExportJob<'a> {
    pub footage: &'a dyn Footage,
    pub settings: &'a ExportSettings,
    pub output: Output<'a>,
    /// The files that the footage came from, which no output may replace.
    pub inputs: &'a [PathBuf],
    /// Told the frames done and the frames in all, in order, from any thread.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
    /// Set it from another thread to stop.
    pub cancel: &'a AtomicBool,
}

impl ExportJob<'_> {
    /// Writes the export, and gives its warnings. With nowhere to go, it writes only as much as it takes to learn them.
    pub fn run(&self) -> Result<Vec<Problem>, ExportFailure> {
        let mut settings = self.settings.clone();
        if let Output::File(path) = self.output {
            settings.format = settings.format.for_name(path);
        }
        let info = self.footage.info()?;
        let mut plan = plan_export(&settings, &info)?;
        if self.output == Output::Nowhere {
            match settings.format.info().rehearsal {
                Rehearsal::Nothing => return Ok(plan.warnings),
                Rehearsal::OneSmallFrame => {
                    plan.size = SMALL_FRAME;
                    plan.frames.count = 1;
                }
                Rehearsal::Whole => {}
            }
        }
        // A tag may name a sound file that no field of the project does.
        let mut inputs = self.inputs.to_vec();
        inputs.extend(
            BTreeSet::from_iter(self.footage.sounds().iter().map(|clip| &clip.source.path))
                .into_iter()
                .cloned(),
        );
        let target = |holds_back: bool| Target {
            output: self.output,
            inputs: &inputs,
            warnings: Vec::new(),
            holds_back,
            held: None,
        };
        let most = match settings.most_size {
            Some(most) if self.output != Output::Nowhere => most,
            _ => return Ok(self.write(settings.format, plan, target(false))?.warnings),
        };
        let attempt = |plan: ExportPlan| Attempt::of(self.write(settings.format, plan, target(true))?);
        let Attempt { file, warnings, .. } = fit(&settings, &info, most, attempt)?;
        target(false).deliver(file)?;
        Ok(warnings)
    }

    /// Gives the target back, with all the warnings.
    fn write<'t>(&self, format: Format, plan: ExportPlan, mut target: Target<'t>) -> Result<Target<'t>, ExportFailure> {
        target.warnings.clone_from(&plan.warnings);
        let held = match self.footage.scene() {
            Some(scene) if plan.frames.looped => {
                Some(held_until(scene, plan.frames.start + 2.0 * plan.frames.length()))
            }
            _ => None,
        };
        let thread_count = thread_count(&plan, self.settings.threads);
        let run = ExportRun {
            footage: held.as_ref().map_or(self.footage, |scene| scene),
            clips: ClipReaders::new(&plan, thread_count, false),
            plan,
            thread_count,
            progress: self.progress,
            cancel: self.cancel,
        };
        (format.info().write)(&run, &mut target)?;
        target.warnings.extend(run.clips.take_warnings());
        target.warnings.extend(self.footage.later_warnings());
        Ok(target)
    }
}

/// The scene with its last outro put off until after `time`.
fn held_until(scene: &Baked, time: f64) -> Baked {
    let mut held = scene.clone();
    if scene.motion.has_outro() {
        Arc::make_mut(&mut held.motion).hold_until(time);
    }
    held
}
