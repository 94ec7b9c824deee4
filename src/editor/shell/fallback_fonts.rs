//! Gives egui a system font for each script that shows up in the project, so that names are letters and not boxes.

use std::collections::HashSet;
use std::sync::Arc;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, Event, FontData, FontFamily, ImeEvent};

use crate::content::Cue;
use crate::editor::state::Studio;
use crate::editor::widgets::theme;
use crate::project::Project;
use crate::project::edits::cues;

/// The editor's own font has Latin, Greek and Cyrillic, which end here.
const LAST_COVERED: char = '\u{52f}';

#[derive(Default)]
pub(super) struct FallbackFonts {
    /// The letters that have been looked up.
    known: HashSet<char>,
    added: HashSet<FaceAddress>,
    scanned: Option<Arc<Project>>,
}

/// Tells one loaded face from another.
#[derive(PartialEq, Eq, Hash)]
struct FaceAddress {
    bytes_at: usize,
    index: u32,
}

impl FallbackFonts {
    /// Covers the project, the other text that is on show, and what is being typed.
    pub fn update(&mut self, ctx: &Context, studio: &Studio) {
        let project = studio.document.project();
        let is_scanned = self
            .scanned
            .as_ref()
            .is_some_and(|scanned| Arc::ptr_eq(scanned, project));
        if !is_scanned && ctx.dragged_id().is_none() {
            self.cover(ctx, &project.to_text());
            self.cover_new_cues(ctx, project);
            self.scanned = Some(project.clone());
        }
        for path in studio.settings.recent_files() {
            self.cover(ctx, &path.to_string_lossy());
        }
        for entry in studio.kept.entries() {
            self.cover(ctx, entry.kept.title());
        }
        if let Some(row) = studio.preview.stand_in() {
            self.cover(ctx, row);
        }
        if let Some(table) = &studio.table {
            self.cover(ctx, table.key());
        }
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Text(text) | Event::Paste(text) => self.cover(ctx, &text),
                Event::Ime(ImeEvent::Commit(text) | ImeEvent::Preedit { text, .. }) => self.cover(ctx, &text),
                _ => {}
            }
        }
    }

    /// An edit leaves the cues before it and after it as they were, and those are not read again.
    fn cover_new_cues(&mut self, ctx: &Context, project: &Project) {
        let known = self.scanned.as_deref().map(cues::held).unwrap_or_default();
        for (file, subtitles) in cues::held(project) {
            let old = known.get(&file).map_or(&[][..], |known| &known.cues);
            let is_shared = |(new, old): &(&Arc<Cue>, &Arc<Cue>)| Arc::ptr_eq(new, old);
            let head = subtitles.cues.iter().zip(old).take_while(is_shared).count();
            let rest = &subtitles.cues[head..];
            let tail = rest.iter().rev().zip(old.iter().rev()).take_while(is_shared).count();
            for cue in &rest[..rest.len() - tail] {
                self.cover(ctx, &cue.text);
            }
        }
    }

    fn cover(&mut self, ctx: &Context, text: &str) {
        for letter in text.chars().filter(|letter| *letter > LAST_COVERED) {
            let is_new = self.known.insert(letter);
            if is_new && let Some((bytes, index)) = crate::text::fallback_font_for(letter) {
                self.add_face(ctx, bytes, index);
            }
        }
    }

    fn add_face(&mut self, ctx: &Context, bytes: &'static [u8], index: u32) {
        let is_new = self.added.insert(FaceAddress {
            bytes_at: bytes.as_ptr() as usize,
            index,
        });
        if !is_new {
            return;
        }
        let as_last_resort = |family| InsertFontFamily {
            family,
            priority: FontPriority::Lowest,
        };
        let families = [FontFamily::Proportional, theme::bold(1.0).family].map(as_last_resort);
        let data = FontData {
            index,
            ..FontData::from_static(bytes)
        };
        let name = format!("fallback {}", self.added.len());
        ctx.add_font(FontInsert::new(&name, data, families.to_vec()));
        ctx.request_repaint();
    }
}
