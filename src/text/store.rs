//! The one owner of a project's fonts and images, and of all that has been made of them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use super::font_files::ProjectFonts;
use super::image_cache::ImageCache;
use super::images::{ImageNeed, LoadedImage};
use super::library::FontLibrary;
use super::packed_fonts::SystemFontUse;
use super::svg::Svg;
use crate::files::{Assets, FileStamp};
use crate::runtime::{Problem, locked};

#[derive(Default)]
pub(super) struct FontStore {
    files: Mutex<LoadedFiles>,
    /// A text borrows a library while it is shaped, so that shaping takes no lock. There are only as many as there
    /// have been texts at one time.
    idle_libraries: Mutex<Vec<FontLibrary>>,
}

#[derive(Default)]
struct LoadedFiles {
    /// What has read them.
    assets: Assets,
    /// None until they are first asked for.
    fonts: Option<Arc<ProjectFonts>>,
    images: ImageCache,
    /// Each file as it was just before it was read.
    stamps: HashMap<PathBuf, Option<FileStamp>>,
}

impl LoadedFiles {
    fn note_stamp(&mut self, path: &Path) {
        if !self.stamps.contains_key(path) {
            self.stamps.insert(path.to_owned(), self.assets.stamp(path));
        }
    }
}

impl FontStore {
    /// Lends `work` a library of these font files, which are read if they are not the last ones asked for.
    pub fn with_library<T>(
        &self,
        assets: &Assets,
        paths: &[PathBuf],
        work: impl FnOnce(&mut FontLibrary) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let fonts = self.project_fonts(assets, paths);
        if let Some(refusal) = &fonts.refusal {
            return Err(refusal.clone());
        }
        let idle = locked(&self.idle_libraries)
            .pop()
            .filter(|library| library.is_of(&fonts));
        let mut library = idle.unwrap_or_else(|| FontLibrary::new(fonts));
        let result = work(&mut library);
        locked(&self.idle_libraries).push(library);
        result
    }

    /// A figure about the library that was last given back.
    #[cfg(any(feature = "unstable-bench", test))]
    pub fn of_last_library(&self, figure: impl FnOnce(&FontLibrary) -> usize) -> usize {
        locked(&self.idle_libraries).last().map_or(0, figure)
    }

    pub fn image(&self, assets: &Assets, path: &Path, need: ImageNeed) -> LoadedImage {
        let mut files = self.files_of(assets);
        files.note_stamp(path);
        files.images.image(assets, path, need)
    }

    /// A failure is a warning.
    pub fn svg(&self, assets: &Assets, path: &Path) -> Result<Arc<Svg>, Problem> {
        let mut files = self.files_of(assets);
        files.note_stamp(path);
        files.images.svg(assets, path)
    }

    pub fn system_font_use(&self) -> SystemFontUse {
        let files = locked(&self.files);
        files
            .fonts
            .as_ref()
            .map(|fonts| fonts.system_use().clone())
            .unwrap_or_default()
    }

    pub fn forget(&self) {
        *locked(&self.files) = LoadedFiles::default();
    }

    pub fn forget_if_changed(&self, assets: &Assets) {
        let mut files = locked(&self.files);
        if files.stamps.iter().any(|(path, stamp)| assets.stamp(path) != *stamp) {
            *files = LoadedFiles::default();
        }
    }

    /// Forgets what another reader has given, since its paths may lead to other files.
    fn files_of(&self, assets: &Assets) -> MutexGuard<'_, LoadedFiles> {
        let mut files = locked(&self.files);
        if files.assets != *assets {
            *files = LoadedFiles {
                assets: assets.clone(),
                ..LoadedFiles::default()
            };
        }
        files
    }

    /// The lock is held while files are read, so that other threads wait for them and do not read them too.
    fn project_fonts(&self, assets: &Assets, paths: &[PathBuf]) -> Arc<ProjectFonts> {
        let mut files = self.files_of(assets);
        if let Some(fonts) = files.fonts.as_ref().filter(|fonts| fonts.paths == paths) {
            return fonts.clone();
        }
        files
            .stamps
            .extend(paths.iter().map(|path| (path.clone(), assets.stamp(path))));
        // The old fonts go first, so that the two sets are never held together.
        files.fonts = None;
        locked(&self.idle_libraries).clear();
        files.fonts.insert(Arc::new(ProjectFonts::load(assets, paths))).clone()
    }
}
