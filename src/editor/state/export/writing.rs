//! Carries out an order, or rehearses it to learn what it would warn of.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::choices::ExportKind;
use super::notes::ExportNotes;
use super::order::{ExportOrder, OrderedContent};
use super::packing::PackOrder;
use super::pieces::{ExportPiece, Pieces};
use super::web_element::ReadyElement;
use crate::bake::Baker;
use crate::content::{CuePages, load_subtitles};
use crate::export::{
    CaptionTrack, ExportFailure, ExportJob, ExportPlan, ExportSettings, Footage, Holds, Output, SceneExport,
    SceneSources, plan_export,
};
use crate::files::{self, Assets};
use crate::runtime::{Baked, Problem, ProblemKind};

#[derive(Default)]
pub(crate) struct ExportOutcome {
    /// How many files were asked for. A sequence counts as one.
    pub ordered: usize,
    pub written: usize,
    pub first_written: Option<PathBuf>,
    /// Of the last file that has one.
    pub plan: Option<ExportPlan>,
    /// What a pack or a web element holds.
    pub summary: Option<String>,
    /// What to paste into a page, for a web element.
    pub snippet: Option<String>,
    pub notes: ExportNotes,
    pub was_cancelled: bool,
}

pub(super) struct OrderWriter<'a> {
    pub order: &'a ExportOrder,
    pub is_rehearsal: bool,
    /// Told the share that is done, from 0 to 1.
    pub progress: &'a (dyn Fn(f32) + Sync),
    pub cancel: &'a AtomicBool,
}

impl ExportOutcome {
    /// For an export that is made in one go.
    fn note_whole(&mut self, file: PathBuf, summary: String, warnings: &[Problem]) {
        for warning in warnings {
            self.notes.add(warning, None);
        }
        self.summary = Some(summary);
        self.written = 1;
        self.first_written = Some(file);
    }
}

impl OrderWriter<'_> {
    /// A file that fails does not stop the others.
    pub fn write_all(&self) -> ExportOutcome {
        let mut outcome = ExportOutcome::default();
        let written = match &self.order.pack {
            _ if self.order.kind == ExportKind::WebElement => self.write_web_element(&mut outcome),
            Some(pack) => self.write_pack(pack, &mut outcome),
            None => self.write_pieces(&mut outcome),
        };
        if let Err(problem) = written {
            outcome.notes.add(&problem, None);
        }
        outcome
    }

    fn write_pieces(&self, outcome: &mut ExportOutcome) -> Result<(), Problem> {
        let pieces = Pieces::of(self.order, &mut outcome.notes)?;
        let count = pieces.count();
        outcome.ordered = count;
        let mut baker = self.order.fonts.baker().without_history();
        for (index, piece) in pieces.in_turn(self.order).enumerate() {
            let progress = |done: usize, all: usize| {
                let share_of_piece = done as f32 / all.max(1) as f32;
                (self.progress)((index as f32 + share_of_piece) / count as f32);
            };
            progress(0, 1);
            let problems = match self.write_piece(&piece, &mut baker, &progress, &mut outcome.plan) {
                Ok(warnings) => {
                    outcome.written += 1;
                    outcome.first_written.get_or_insert_with(|| piece.path.clone());
                    warnings
                }
                Err(ExportFailure::Problem(problem)) => vec![problem],
                Err(ExportFailure::Cancelled | ExportFailure::PipeClosed) => {
                    outcome.was_cancelled = true;
                    break;
                }
            };
            baker.forget_scene();
            let name = self.name_in_folder(&piece);
            for problem in Problem::distinct(problems) {
                outcome.notes.add(&problem, name.as_deref());
            }
        }
        Ok(())
    }

    fn write_pack(&self, pack: &PackOrder, outcome: &mut ExportOutcome) -> Result<(), Problem> {
        let order = self.order;
        outcome.ordered = 1;
        files::ensure_not_input(&order.path, &order.inputs)?;
        let Some(ready) = pack.make(&order.project, self.cancel)? else {
            outcome.was_cancelled = true;
            return Ok(());
        };
        if !self.is_rehearsal {
            files::write(&order.path, &ready.bytes)?;
        }
        outcome.note_whole(order.path.clone(), ready.summary, &ready.warnings);
        Ok(())
    }

    fn write_web_element(&self, outcome: &mut ExportOutcome) -> Result<(), Problem> {
        outcome.ordered = 1;
        let Some(ready) = ReadyElement::of(self.order, self.cancel)? else {
            outcome.was_cancelled = true;
            return Ok(());
        };
        if !self.is_rehearsal {
            ready.element.write(&self.order.inputs)?;
        }
        outcome.snippet = Some(ready.element.snippet());
        let file = self.order.path.join(&ready.element.file_name);
        outcome.note_whole(file, ready.summary, &ready.warnings);
        Ok(())
    }

    fn name_in_folder(&self, piece: &ExportPiece) -> Option<String> {
        let within = piece.path.strip_prefix(&self.order.path).ok()?;
        self.order.fills_folder.then(|| within.display().to_string())
    }

    /// Returns the warnings.
    fn write_piece(
        &self,
        piece: &ExportPiece,
        baker: &mut Baker,
        progress: &(dyn Fn(usize, usize) + Sync),
        plan: &mut Option<ExportPlan>,
    ) -> Result<Vec<Problem>, ExportFailure> {
        let order = self.order;
        if self.cancel.load(Ordering::Relaxed) {
            return Err(ExportFailure::Cancelled);
        }
        files::ensure_not_input(&piece.path, &order.inputs)?;
        self.make_folder(&piece.path)?;
        if let (OrderedContent::Captions { subtitles: file }, Some(settings)) = (&order.content, &order.picture) {
            let subtitles = Arc::new(load_subtitles(file, None, &Assets::default())?);
            let pages = CuePages::new(subtitles.clone(), None);
            let track = CaptionTrack::new(&order.project, &piece.scene, &piece.options, pages, file);
            let track = track.with_shaper(order.fonts.shaper());
            *plan = Some(plan_export(settings, &track.info()?)?);
            if self.is_rehearsal {
                track.rehearse(self.cancel)?;
            }
            let mut warnings = self.write_pictures(&track, settings, &piece.path, progress)?;
            warnings.extend(track.into_warnings());
            warnings.extend_from_slice(&subtitles.warnings);
            return Ok(warnings);
        }
        let holds = order.picture.as_ref().map(|settings| settings.format.info().holds);
        let time = holds.and_then(Holds::first_caption_time);
        let output = baker.bake_near(&order.project, &piece.scene, &piece.options, time)?;
        let mut warnings = output.warnings.clone();
        if output.overflows && order.fills_folder {
            let message = "the text does not fit; shorten it or lower the size";
            warnings.push(Problem::warning(ProblemKind::Overflow, message));
        }
        match &order.picture {
            Some(settings) => {
                let sources = SceneSources {
                    project: &order.project,
                    scene: &piece.scene,
                    options: &piece.options,
                    shaper: &order.fonts.shaper(),
                };
                let scene = SceneExport::from_sources(sources, &output);
                *plan = Some(plan_export(settings, &scene.info()?)?);
                warnings.extend(self.write_pictures(&scene, settings, &piece.path, progress)?);
            }
            None => {
                warnings.extend(output.media.left_out_of_baked_file());
                self.write_baked_file(output.baked, &piece.path)?;
            }
        }
        Ok(warnings)
    }

    /// An export of one file makes no folder, since a missing one is more likely a slip.
    fn make_folder(&self, file: &Path) -> Result<(), Problem> {
        match file.parent() {
            Some(folder) if self.order.fills_folder && !self.is_rehearsal => {
                std::fs::create_dir_all(folder).map_err(|error| files::write_error(folder, &error))
            }
            _ => Ok(()),
        }
    }

    fn write_pictures(
        &self,
        footage: &dyn Footage,
        settings: &ExportSettings,
        path: &Path,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Vec<Problem>, ExportFailure> {
        let job = ExportJob {
            footage,
            settings,
            output: if self.is_rehearsal {
                Output::Nowhere
            } else {
                Output::File(path)
            },
            inputs: &self.order.inputs,
            progress,
            cancel: self.cancel,
        };
        job.run()
    }

    fn write_baked_file(&self, mut baked: Baked, path: &Path) -> Result<(), Problem> {
        if self.order.motion_only {
            baked = baked.motion_only();
        }
        if self.order.kind == ExportKind::BakedJson {
            baked.check_size_as_text()?;
        }
        if self.is_rehearsal {
            return Ok(());
        }
        files::write(path, &baked.content_for(path)?)
    }
}
