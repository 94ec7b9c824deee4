//! The export of the open project: where it goes, and the thread that writes it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::JoinHandle;

use egui::Context;

use super::forecast::Forecast;
use super::notes::ExportNotes;
use super::order::ExportOrder;
use super::writing::{ExportOutcome, OrderWriter};
use crate::editor::state::wording::file_name;
use crate::runtime::{Problem, ProblemKind};

const THOUSAND: f32 = 1000.0;

pub(crate) struct Exporter {
    /// As typed. While it is empty, the file or the folder is named after the project.
    pub typed_name: String,
    pub content: ExportContent,
    pub all_languages: bool,
    pub forecast: Forecast,
    /// What "Show file" shows.
    pub last_written: Option<PathBuf>,
    running: Option<RunningExport>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum ExportContent {
    Scene,
    AllScenes,
    /// Those of the table that is open.
    AllRows,
    /// A subtitle file, played through the scene in place of its text.
    Captions(PathBuf),
}

pub(crate) struct ExportProgress {
    pub file_name: String,
    /// From 0 to 1.
    pub share: f32,
}

pub(crate) struct FinishedExport {
    /// The file, or the folder of several.
    pub path: PathBuf,
    /// Without the warnings that the dialog gave beforehand.
    pub outcome: ExportOutcome,
}

struct RunningExport {
    path: PathBuf,
    foreseen: ExportNotes,
    signals: Arc<ExportSignals>,
    /// None once it has been joined.
    thread: Option<JoinHandle<ExportOutcome>>,
}

/// What the window and the thread tell each other.
#[derive(Default)]
struct ExportSignals {
    thousandths_done: AtomicUsize,
    cancel: AtomicBool,
}

/// Closing the window stops the export, and waits for it to clear its temporary file away.
impl Drop for RunningExport {
    fn drop(&mut self) {
        self.signals.cancel.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl Exporter {
    pub fn new(ctx: &Context) -> Self {
        Self {
            typed_name: String::new(),
            content: ExportContent::Scene,
            all_languages: false,
            forecast: Forecast::new(ctx),
            last_written: None,
            running: None,
        }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn progress(&self) -> Option<ExportProgress> {
        let running = self.running.as_ref()?;
        let done = running.signals.thousandths_done.load(Ordering::Relaxed);
        Some(ExportProgress {
            file_name: file_name(&running.path),
            share: done as f32 / THOUSAND,
        })
    }

    pub fn cancel(&self) {
        if let Some(running) = &self.running {
            running.signals.cancel.store(true, Ordering::Relaxed);
        }
    }

    /// Forgets the files that were chosen. An export that is running goes on.
    pub(in crate::editor::state) fn forget_files(&mut self) {
        self.typed_name.clear();
        self.content = ExportContent::Scene;
        self.all_languages = false;
        self.last_written = None;
    }

    pub(in crate::editor::state) fn start(&mut self, order: ExportOrder) {
        let path = order.path.clone();
        let signals = Arc::new(ExportSignals::default());
        let shared = signals.clone();
        let thread = std::thread::spawn(move || {
            let writer = OrderWriter {
                order: &order,
                is_rehearsal: false,
                progress: &|share| {
                    let thousandths = (share * THOUSAND) as usize;
                    shared.thousandths_done.store(thousandths, Ordering::Relaxed);
                },
                cancel: &shared.cancel,
            };
            writer.write_all()
        });
        let foreseen = self.forecast.outcome().map(|outcome| outcome.notes.clone());
        self.last_written = None;
        self.running = Some(RunningExport {
            path,
            foreseen: foreseen.unwrap_or_default(),
            signals,
            thread: Some(thread),
        });
    }

    pub(in crate::editor::state) fn take_finished(&mut self) -> Option<FinishedExport> {
        let running = self.running.as_mut()?;
        let thread = running.thread.take_if(|thread| thread.is_finished())?;
        let mut outcome = thread.join().unwrap_or_else(|_| outcome_of_fault());
        outcome.notes.drop_warnings_of(&running.foreseen);
        let path = running.path.clone();
        self.running = None;
        self.last_written = outcome.first_written.clone();
        Some(FinishedExport { path, outcome })
    }
}

fn outcome_of_fault() -> ExportOutcome {
    let mut outcome = ExportOutcome::default();
    let fault = Problem::error(ProblemKind::Unfinished, "the export met a fault in Kinetype itself");
    outcome.notes.add(&fault, None);
    outcome
}
