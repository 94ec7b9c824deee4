//! Reading SVG pictures.

use std::io::Cursor;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use image::{ImageReader, RgbaImage};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree, roxmltree};
use tiny_skia::{Pixmap, Transform};

use super::browser_pictures::decoded_by_browser;
use super::drawing::Drawing;
use super::svg_layers::layers_of;
use super::svg_outlines::SvgOutlines;
use crate::files::{self, Assets, EntryKind, IN_BROWSER, PackedFile, SharedBytes};
use crate::runtime::{Point, Problem, ProblemKind, Rect, limits};

pub(super) struct Svg {
    source: SvgSource,
    size: Point,
    /// The picture as paths in flat colours, in its own units. None where it needs more, as a gradient does.
    pub layers: Option<Vec<Drawing>>,
    pub warning: Option<Problem>,
    /// Of its file and of the pictures in it.
    pub source_bytes: usize,
}

enum SvgSource {
    Tree(Box<Tree>),
    /// In a page, whose browser draws it.
    File(Vec<u8>),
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

/// What a pack holds beside an SVG. None for any other file, and for one that cannot be read.
#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) fn outlines_for_web(file: &PackedFile) -> Option<PackedFile> {
    if file.entry.kind != EntryKind::Image || !is_svg(Path::new(&file.entry.name)) {
        return None;
    }
    let svg = Svg::parse(&file.bytes).ok()?;
    let bytes = postcard::to_stdvec(&SvgOutlines::new(svg.size.to_array(), svg.layers.as_deref())).ok()?;
    let name = SvgOutlines::name_for(&file.entry.name);
    Some(PackedFile::new(name, EntryKind::Outlines, SharedBytes::new(bytes)))
}

impl Svg {
    pub fn read(assets: &Assets, path: &Path) -> Result<Self, Problem> {
        let bytes = assets.read_limited(path)?;
        if !IN_BROWSER {
            return Self::parse(&bytes);
        }
        let outlines = SvgOutlines::read(assets, path)?;
        Ok(Self {
            source_bytes: bytes.len(),
            source: SvgSource::File(bytes),
            size: outlines.size.into(),
            layers: outlines.into_layers(),
            warning: None,
        })
    }

    fn parse(bytes: &[u8]) -> Result<Self, Problem> {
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
            size: Point::new(tree.size().width(), tree.size().height()),
            source: SvgSource::Tree(Box::new(tree)),
        })
    }

    pub fn size(&self) -> Point {
        self.size
    }

    /// A picture of `size` pixels, in which the SVG's point `p` lies at `origin + p * scale`.
    pub fn rasterised(&self, [width, height]: [u32; 2], origin: Point, scale: Point) -> RgbaImage {
        let picture = match &self.source {
            SvgSource::Tree(_) if IN_BROWSER => None,
            SvgSource::Tree(tree) => Pixmap::new(width, height).and_then(|mut pixmap| {
                let placing = Transform::from_row(scale.x, 0.0, 0.0, scale.y, origin.x, origin.y);
                resvg::render(tree, placing, &mut pixmap.as_mut());
                RgbaImage::from_raw(width, height, pixmap.take_demultiplied())
            }),
            SvgSource::File(file) => {
                let place = Rect::new(origin.x, origin.y, self.size.x * scale.x, self.size.y * scale.y);
                decoded_by_browser(file, Some(([width, height], place)))
            }
        };
        picture.unwrap_or_else(|| RgbaImage::new(1, 1))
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
