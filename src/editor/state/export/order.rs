//! One export, as its thread carries it out.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::choices::ExportKind;
use crate::bake::BakeOptions;
use crate::content::load_subtitles;
use crate::editor::state::fonts::SharedFonts;
use crate::export::{CaptionTrack, ExportFailure, ExportJob, ExportSettings, Footage, Output};
use crate::files;
use crate::project::{Project, Scene};
use crate::runtime::{Baked, Problem};

/// A snapshot of all that an export reads, so that editing can go on.
pub(crate) struct ExportOrder {
    pub project: Arc<Project>,
    pub scene: Scene,
    pub options: BakeOptions,
    pub fonts: SharedFonts,
    pub subtitles: Option<PathBuf>,
    pub kind: ExportKind,
    /// None for a baked file.
    pub picture: Option<ExportSettings>,
    pub motion_only: bool,
    pub path: PathBuf,
    /// Files that must not be written over.
    pub inputs: Vec<PathBuf>,
}

impl ExportOrder {
    /// Writes the file and returns the warnings. `progress` is told how many frames are done, and of how many.
    pub(super) fn write(
        &self,
        progress: &(dyn Fn(usize, usize) + Sync),
        cancel: &AtomicBool,
    ) -> Result<Vec<Problem>, ExportFailure> {
        let Some(settings) = &self.picture else {
            self.write_baked_file()?;
            return Ok(Vec::new());
        };
        let write_pictures = |footage: &dyn Footage| {
            let job = ExportJob {
                footage,
                settings,
                output: Output::File(&self.path),
                inputs: &self.inputs,
                progress,
                cancel,
            };
            job.run()
        };
        let Some(subtitles) = &self.subtitles else {
            return write_pictures(&self.bake()?);
        };
        let subtitles = load_subtitles(subtitles, None)?;
        let track = CaptionTrack::new(&self.project, &self.scene, &self.options, &subtitles.cues);
        let track = track.with_shaper(self.fonts.shaper());
        let mut warnings = write_pictures(&track)?;
        warnings.extend(track.into_warnings());
        warnings.extend_from_slice(&subtitles.warnings);
        Ok(warnings)
    }

    fn bake(&self) -> Result<Baked, Problem> {
        Ok(self
            .fonts
            .baker()
            .bake(&self.project, &self.scene, &self.options)?
            .baked)
    }

    fn write_baked_file(&self) -> Result<(), Problem> {
        let mut baked = self.bake()?;
        if self.motion_only {
            baked = baked.motion_only();
        }
        let bytes = if self.kind == ExportKind::BakedJson {
            baked.check_size_as_text()?;
            baked.to_json().into_bytes()
        } else {
            baked.to_ktb()
        };
        files::ensure_not_input(&self.path, &self.inputs)?;
        files::write(&self.path, &bytes)
    }
}
