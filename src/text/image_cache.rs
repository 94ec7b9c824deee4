//! The images and SVGs that have been read. What no scene shows any more is forgotten as others come.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::images::{self, ImageNeed, LoadedImage};
use super::svg::Svg;
use crate::files::Assets;
use crate::runtime::Problem;

/// After this many bytes of new images, those that are not in use are forgotten.
const SWEEP_BYTES: usize = 128 << 20;
/// After this many bytes of SVG files, all are forgotten. Each takes several times its file's size.
const MOST_SVG_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct ImageCache {
    /// Each file at each size that it has been needed in.
    images: HashMap<PathBuf, Vec<LoadedImage>>,
    unswept_bytes: usize,
    svgs: HashMap<PathBuf, Result<Arc<Svg>, Problem>>,
    svg_bytes: usize,
}

impl ImageCache {
    pub fn image(&mut self, assets: &Assets, path: &Path, need: ImageNeed) -> LoadedImage {
        let mut sizes = self.images.get(path).into_iter().flatten();
        if let Some(known) = sizes.find(|loaded| loaded.meets(need)) {
            return known.clone();
        }
        if self.unswept_bytes > SWEEP_BYTES {
            self.forget_unused_images();
        }
        let loaded = images::load(assets, path, need);
        self.unswept_bytes += loaded.image.as_ref().map_or(0, |image| image.rgba.len());
        self.images.entry(path.to_owned()).or_default().push(loaded.clone());
        loaded
    }

    /// A failure is a warning.
    pub fn svg(&mut self, assets: &Assets, path: &Path) -> Result<Arc<Svg>, Problem> {
        if let Some(known) = self.svgs.get(path) {
            return known.clone();
        }
        if self.svg_bytes > MOST_SVG_BYTES {
            self.svgs.clear();
            self.svg_bytes = 0;
        }
        let parsed = Svg::read(assets, path);
        let svg = parsed.map(Arc::new).map_err(|error| images::left_out(error, path));
        self.svg_bytes += svg.as_ref().map_or(0, |svg| svg.source_bytes);
        self.svgs.insert(path.to_owned(), svg.clone());
        svg
    }

    fn forget_unused_images(&mut self) {
        for sizes in self.images.values_mut() {
            sizes.retain(|loaded| loaded.image.as_ref().is_none_or(|image| Arc::strong_count(image) > 1));
        }
        self.unswept_bytes = 0;
    }
}
