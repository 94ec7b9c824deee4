//! Reading SVG pictures.

use std::io::Cursor;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use image::{ImageReader, RgbaImage};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree, roxmltree};
use tiny_skia::{Pixmap, Transform};

use super::drawing::Drawing;
use super::svg_layers::layers_of;
use crate::files;
use crate::runtime::{Point, Problem, ProblemKind, limits};

pub(super) struct Svg {
    tree: Tree,
    /// The picture as paths in flat colours, in its own units. None where it needs more, as a gradient does.
    pub layers: Option<Vec<Drawing>>,
    pub warning: Option<Problem>,
    /// Of its file and of the pictures in it.
    pub source_bytes: usize,
}

/// The memory that the pictures in an SVG take. Each use holds its own copy of the file, and they are unpacked in turn.
#[derive(Default)]
struct EmbeddedPictures {
    file_bytes: AtomicU64,
    most_unpacked_bytes: AtomicU64,
}

impl EmbeddedPictures {
    fn add(&self, file: &[u8]) {
        let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().ok();
        let size = reader.and_then(|reader| reader.into_dimensions().ok());
        let pixels = size.map_or(0, |(width, height)| u64::from(width) * u64::from(height));
        self.file_bytes.fetch_add(file.len() as u64, Ordering::Relaxed);
        self.most_unpacked_bytes
            .fetch_max(pixels.saturating_mul(4), Ordering::Relaxed);
    }

    fn check(&self) -> Result<(), Problem> {
        let unpacked = self.most_unpacked_bytes.load(Ordering::Relaxed);
        limits::EMBEDDED_BYTES.check(unpacked.saturating_add(self.file_bytes.load(Ordering::Relaxed)))
    }
}

pub(super) fn is_svg(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
}

impl Svg {
    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        let text = files::decode_unicode(bytes)?;
        let xml_options = roxmltree::ParsingOptions {
            allow_dtd: true,
            ..roxmltree::ParsingOptions::default()
        };
        let document = roxmltree::Document::parse_with_options(&text, xml_options).map_err(unreadable)?;
        let embedded = EmbeddedPictures::default();
        let read_embedded = ImageHrefResolver::default_data_resolver();
        // A project reads only the files that it names.
        let mut resolvers = Resolvers::default();
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        resolvers.image_href.resolve_data = Box::new(|kind, file, options, resolvers| {
            embedded.add(&file);
            embedded.check().ok()?;
            read_embedded(kind, file, options, resolvers)
        });
        let tree = Tree::from_xmltree(&document, &Options::default(), &resolvers).map_err(unreadable)?;
        embedded.check()?;
        Ok(Self {
            source_bytes: bytes.len() + embedded.file_bytes.load(Ordering::Relaxed) as usize,
            layers: layers_of(&tree),
            warning: left_out(&document),
            tree,
        })
    }

    pub fn size(&self) -> Point {
        Point::new(self.tree.size().width(), self.tree.size().height())
    }

    /// A picture of `size` pixels, in which the SVG's point `p` lies at `origin + p * scale`.
    pub fn rasterised(&self, [width, height]: [u32; 2], origin: Point, scale: Point) -> RgbaImage {
        let Some(mut pixmap) = Pixmap::new(width, height) else {
            return RgbaImage::new(1, 1);
        };
        let placing = Transform::from_row(scale.x, 0.0, 0.0, scale.y, origin.x, origin.y);
        resvg::render(&self.tree, placing, &mut pixmap.as_mut());
        RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).unwrap_or_default()
    }
}

fn unreadable(error: impl std::fmt::Display) -> Problem {
    Problem::error(
        ProblemKind::Damaged,
        format!("this SVG cannot be read ({error}); export it again"),
    )
}

fn left_out(document: &roxmltree::Document<'_>) -> Option<Problem> {
    let is_linked = |node: &roxmltree::Node<'_, '_>| {
        let mut links = node.attributes().filter(|attribute| attribute.name() == "href");
        links.any(|link| !link.value().trim_start().starts_with("data:"))
    };
    let message = document.descendants().find_map(|node| match node.tag_name().name() {
        "text" => Some("the text in this SVG is left out; turn it into outlines when you export it"),
        "image" if is_linked(&node) => Some("a picture that this SVG links to is left out; embed it when you export"),
        _ => None,
    })?;
    Some(Problem::warning(ProblemKind::Approximated, message))
}
