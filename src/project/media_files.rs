//! The files of sound, footage and captions that a project names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Item, Project, Reveal};
use crate::content::{Subtitles, load_subtitles};
use crate::files::IS_SMALL_BAKER;
use crate::runtime::{Problem, ProblemKind, limits};

impl Project {
    /// `name` is one of its `sounds`, or else a path.
    pub fn sound_file(&self, name: &str) -> PathBuf {
        self.resolve(self.sounds.find(name).map_or(name, String::as_str))
    }

    /// Each that a field names, perhaps more than once.
    pub(super) fn media_files(&self) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> = self.sounds.values().map(|path| self.resolve(path)).collect();
        for scene in &self.scenes {
            let reveals = scene.items.iter().map(|item| &item.reveal).chain([&scene.reveal]);
            let typed = reveals.flatten().flat_map(Reveal::sound_names);
            let sounds = scene.items.iter().filter_map(|item| item.sound.as_ref()).chain(typed);
            files.extend(sounds.map(|name| self.sound_file(name)));
            let others = scene
                .items
                .iter()
                .flat_map(|item| item.video.iter().chain(&item.captions));
            files.extend(others.map(|path| self.resolve(path)));
        }
        files
    }

    /// The cues of a captions item, from its file unless it holds them. None for any other item.
    pub fn subtitles_of(&self, item: &Item) -> Option<Result<Arc<Subtitles>, Problem>> {
        let path = item.captions.as_ref()?;
        Some(
            item.subtitles
                .clone()
                .unwrap_or_else(|| self.read_subtitles(&self.resolve(path))),
        )
    }

    fn read_subtitles(&self, path: &Path) -> Result<Arc<Subtitles>, Problem> {
        if IS_SMALL_BAKER {
            let message = "the pack has no such file; make the pack again with it";
            return Err(Problem::error(ProblemKind::MissingFile, message).in_file(path));
        }
        self.assets.refuse_device(path)?;
        load_subtitles(path, None, &self.assets).map(Arc::new)
    }

    /// Gives each captions item that holds no cues those of its file. Items that name one file share them.
    pub fn load_captions(&mut self) -> Result<(), Problem> {
        let mut known = HashMap::new();
        for item in self.scenes.iter().flat_map(|scene| &scene.items) {
            if let (Some(path), Some(held)) = (&item.captions, &item.subtitles) {
                known.insert(self.resolve(path), held.clone());
            }
        }
        let mut bytes_read = 0;
        for scene in 0..self.scenes.len() {
            for index in 0..self.scenes[scene].items.len() {
                let item = &self.scenes[scene].items[index];
                let (Some(path), None) = (&item.captions, &item.subtitles) else {
                    continue;
                };
                let path = self.resolve(path);
                let subtitles = known.entry(path.clone()).or_insert_with(|| {
                    bytes_read += self.assets.stamp(&path).map_or(0, |stamp| stamp.length);
                    self.read_subtitles(&path)
                });
                limits::CAPTION_BYTES
                    .check(bytes_read)
                    .map_err(|error| error.in_file(&path))?;
                self.scenes[scene].items[index].subtitles = Some(subtitles.clone());
            }
        }
        Ok(())
    }
}
