//! From styled glyphs to layout and artwork.

use std::collections::HashSet;
use std::sync::Arc;

use super::artwork::{GlyphImages, artwork_of};
use super::bend::Bend;
use super::counts::shape_counts;
use super::figure_item::typeset_figure;
use super::font_options::style_faults;
use super::images::ImageNeed;
use super::lettering::Lettering;
use super::library::FontLibrary;
use super::lines::{ContentBox, Lines};
use super::paints::load_fill_images;
use super::placing::place;
use super::ruby::Readings;
use super::shape::shape;
use super::shaped::ShapedText;
use super::store::FontStore;
use crate::bake::{FigureRequest, ImageTally, InlineImage, Typeset, TypesetRequest, Typesetter};
use crate::files::Assets;
use crate::runtime::Problem;

/// Lays text out. It costs nothing to create, and its clones share fonts, outlines and images, on any thread.
#[derive(Clone, Default)]
pub(crate) struct Shaper {
    store: Arc<FontStore>,
    keeps_paragraphs: bool,
}

impl Shaper {
    pub fn new() -> Self {
        Self::default()
    }

    /// A clone for texts that are typed in. It shapes only the paragraphs that have changed, and pays for that in memory.
    #[cfg(any(feature = "editor", feature = "unstable-bench", test))]
    pub fn for_typing(&self) -> Self {
        Self {
            keeps_paragraphs: true,
            ..self.clone()
        }
    }

    /// How many paragraphs were shaped for the last text that it or a clone has set.
    #[cfg(any(feature = "unstable-bench", test))]
    pub fn last_shaped_paragraphs(&self) -> usize {
        self.store.of_last_library(|library| library.paragraphs.shaped_count)
    }

    #[cfg(test)]
    pub fn kept_glyphs(&self) -> usize {
        self.store.of_last_library(|library| library.paragraphs.glyph_count())
    }

    /// What this shaper and its clones have asked of the installed fonts.
    pub fn system_font_use(&self) -> super::packed_fonts::SystemFontUse {
        self.store.system_font_use()
    }

    /// Makes this shaper and its clones read their files again, if one of them has changed.
    pub fn notice_changes(&self, assets: &Assets) {
        self.store.forget_if_changed(assets);
    }

    /// What a style can ask of its font. The axes are those of the family's variable face, where it has one.
    #[cfg(feature = "editor")]
    pub fn font_options(
        &self,
        project: &crate::project::Project,
        style: &crate::project::ResolvedStyle,
    ) -> super::font_options::FontOptions {
        let files: Vec<_> = project.fonts.iter().map(|font| project.resolve(font)).collect();
        let options = self.store.with_library(&project.assets, &files, |library| {
            let style_face = library.face_for(style);
            Ok(super::font_options::FontOptions::of(&library.variable_face(style_face)))
        });
        options.unwrap_or_default()
    }

    /// What a list can show in a style's font. None if there is no font of that name.
    #[cfg(feature = "editor")]
    pub fn family_sample(
        &self,
        project: &crate::project::Project,
        style: &crate::project::ResolvedStyle,
    ) -> Option<super::FamilySample> {
        let name = style.font.as_deref()?;
        let files: Vec<_> = project.fonts.iter().map(|font| project.resolve(font)).collect();
        let face = self.store.with_library(&project.assets, &files, |library| {
            let style_face = library.face_for(style);
            Ok(library.named_face(style_face))
        });
        Some(super::FamilySample::of(&*face.ok()??, name))
    }

    fn typeset_with(&self, request: &TypesetRequest<'_>, library: &mut FontLibrary) -> Result<Typeset, Problem> {
        let style_faces: Vec<usize> = request.styles.iter().map(|style| library.face_for(style)).collect();
        let mut warnings = library.warnings(&style_faces);
        let mut shaped = shape(request, library, &style_faces);
        let mut image_warnings = Vec::new();
        let images = self.load_images(request, &mut shaped, &mut image_warnings)?;
        let fill_images = load_fill_images(
            &self.store,
            request.assets,
            request.fill_images,
            request.size,
            &mut image_warnings,
        )?;
        let counts = shape_counts(request, &mut shaped, &mut library.fonts);
        let readings = Readings::shape(request, &mut shaped, library, &style_faces)?;
        let mut style_faults = style_faults(request, &shaped, &library.fonts);
        let bend = Bend::of(request, &shaped).unwrap_or_else(|fault| {
            style_faults.push(fault);
            None
        });
        let lines = match &bend {
            Some(bend) => Lines::new(&mut shaped, request, &library.fonts, bend),
            None => Lines::new(&mut shaped, request, &library.fonts, &ContentBox::of(request)),
        };
        let mut layout = place(&mut shaped, &lines, request, &library.fonts);
        layout.path = bend.map(|bend| bend.path_for(&shaped, &lines, &layout));
        let shrink = lines.shrink as f32;
        let mut font_faults = std::mem::take(&mut shaped.font_faults);
        let lettering = Lettering {
            request,
            shaped: &shaped,
            shrink,
        };
        let readings = readings.place(lettering, &layout);
        let artwork = artwork_of(
            lettering,
            &images,
            &fill_images,
            &readings,
            &counts,
            &mut library.fonts,
            &mut font_faults,
        );
        warnings.extend(font_faults.warnings());
        warnings.extend(image_warnings);
        Ok(Typeset {
            layout: Arc::new(layout),
            artwork: Arc::new(artwork),
            shrink,
            overflows: lines.overflows,
            warnings,
            style_faults,
        })
    }

    /// Reads the inline images and gives each its width: it is one em tall.
    fn load_images(
        &self,
        request: &TypesetRequest<'_>,
        shaped: &mut ShapedText,
        warnings: &mut Vec<Problem>,
    ) -> Result<GlyphImages, Problem> {
        let mut tally = ImageTally::default();
        let mut images = GlyphImages::default();
        let mut warned_of = HashSet::new();
        for InlineImage { glyph, path } in request.images {
            let style = request.style_of(*glyph);
            let loaded = self.store.image(request.assets, path, ImageNeed::of_height(style.size));
            if let Some(image) = loaded.image {
                tally.add(&image, || format!("the image {}", path.display()))?;
                let cluster = &mut shaped.clusters[*glyph];
                cluster.advance = style.size * image.width as f32 / image.height as f32;
                cluster.spacing = style.spacing();
                images.insert(*glyph, image);
            }
            if let Some(warning) = loaded.warning
                && warned_of.insert(path)
            {
                warnings.push(warning);
            }
        }
        Ok(images)
    }
}

impl Typesetter for Shaper {
    fn typeset(&mut self, request: &TypesetRequest<'_>) -> Result<Typeset, Problem> {
        self.store.with_library(request.assets, request.fonts, |library| {
            library.make_room();
            library.paragraphs.is_in_use = self.keeps_paragraphs;
            library.paragraphs.shaped_count = 0;
            let typeset = self.typeset_with(request, library);
            library.paragraphs.finish_text();
            typeset
        })
    }

    fn typeset_figure(&mut self, request: &FigureRequest<'_>) -> Result<Typeset, Problem> {
        typeset_figure(&self.store, request)
    }

    fn forget_files(&mut self) {
        self.store.forget();
    }
}
