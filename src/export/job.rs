//! One export, from its settings to its finished files.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::formats::Rehearsal;
use super::output::Target;
use super::planning::plan_export;
use super::run::ExportRun;
use super::{ExportFailure, ExportSettings, Footage, Output};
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
        let mut plan = plan_export(&settings, &self.footage.info()?)?;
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
        let mut target = Target {
            output: self.output,
            inputs: self.inputs,
            warnings: plan.warnings.clone(),
        };
        let held = match self.footage.scene() {
            Some(scene) if plan.frames.looped => {
                Some(held_until(scene, plan.frames.start + 2.0 * plan.frames.length()))
            }
            _ => None,
        };
        let run = ExportRun {
            footage: held.as_ref().map_or(self.footage, |scene| scene),
            plan,
            threads: settings.threads,
            progress: self.progress,
            cancel: self.cancel,
        };
        (settings.format.info().write)(&run, &mut target)?;
        Ok(target.warnings)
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
