//! The axes and features that a font has, and the faults of styles that ask for others.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::{MetadataProvider, Tag};

use super::faces::Face;
use super::font::Font;
use super::shaped::ShapedText;
use crate::bake::{StyleFault, TypesetRequest};
use crate::project::{FontFeature, FontTag, ResolvedStyle};
use crate::runtime::{PathStep, Problem, ProblemKind};

const KERNING: FontTag = FontTag(*b"kern");

/// What a style can ask of one face.
#[derive(Clone, Debug, Default)]
pub(crate) struct FontOptions {
    pub family: String,
    pub axes: Vec<FontAxis>,
    pub features: BTreeSet<FontTag>,
}

#[derive(Clone, Debug)]
pub(crate) struct FontAxis {
    pub tag: FontTag,
    pub range: RangeInclusive<f64>,
    /// Its value where a style gives none.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only a slider starts there"))]
    pub usual: f64,
}

impl FontOptions {
    pub(super) fn of(face: &Face) -> Self {
        let mut options = Self {
            family: face.family().to_owned(),
            ..Self::default()
        };
        let Some(font) = face.font() else {
            return options;
        };
        for axis in font.axes().iter() {
            let named = face.instance.iter().find(|(tag, _)| *tag == axis.tag());
            options.axes.push(FontAxis {
                tag: FontTag(axis.tag().into_bytes()),
                range: axis.min_value().into()..=axis.max_value().into(),
                usual: named.map_or(axis.default_value(), |(_, value)| *value).into(),
            });
        }
        let substitutions = font.gsub().and_then(|table| table.feature_list());
        let positions = font.gpos().and_then(|table| table.feature_list());
        for list in [substitutions, positions].into_iter().flatten() {
            let tags = list.feature_records().iter().map(|record| record.feature_tag());
            options.features.extend(tags.map(|tag| FontTag(tag.into_bytes())));
        }
        if font.table_data(Tag::new(&KERNING.0)).is_some() {
            options.features.insert(KERNING);
        }
        options
    }

    fn axis(&self, tag: FontTag) -> Option<&FontAxis> {
        self.axes.iter().find(|axis| axis.tag == tag)
    }
}

/// The styles that give one value for a field, and the fonts that draw their glyphs.
struct SettingUse {
    /// The first of those styles.
    style: usize,
    /// The first is the one that the style names.
    fonts: Vec<u32>,
}

/// The axes and features that do nothing, or less than was asked. One that some font in use has is no fault.
pub(super) fn style_faults(request: &TypesetRequest<'_>, shaped: &ShapedText, fonts: &[Font]) -> Vec<StyleFault> {
    let options_of = |used: &SettingUse| -> Vec<FontOptions> {
        let faces = used.fonts.iter().map(|font| &fonts[*font as usize].face);
        faces.map(|face| FontOptions::of(face)).collect()
    };
    let mut faults = Vec::new();
    for used in uses(request, shaped, |style| &style.axes.0) {
        let options = options_of(&used);
        for &(tag, value) in &request.styles[used.style].axes.0 {
            faults.extend(axis_fault(tag, value, &options).map(|problem| StyleFault {
                style: used.style,
                field: "axes",
                step: PathStep::Field(tag.to_string()),
                problem,
            }));
        }
    }
    for used in uses(request, shaped, |style| &style.features.0) {
        let options = options_of(&used);
        for (index, feature) in request.styles[used.style].features.0.iter().enumerate() {
            faults.extend(feature_fault(*feature, &options).map(|problem| StyleFault {
                style: used.style,
                field: "features",
                step: PathStep::Item(index),
                problem,
            }));
        }
    }
    faults
}

/// One for each distinct list of settings that some glyph has.
fn uses<T: PartialEq>(
    request: &TypesetRequest<'_>,
    shaped: &ShapedText,
    settings_of: impl Fn(&ResolvedStyle) -> &Vec<T>,
) -> Vec<SettingUse> {
    let mut uses: Vec<SettingUse> = Vec::new();
    let mut seen = HashSet::new();
    for (&style, cluster) in request.glyph_styles.iter().zip(&shaped.clusters) {
        let style = style as usize;
        let settings = settings_of(&request.styles[style]);
        if settings.is_empty() || !seen.insert((style, cluster.font)) {
            continue;
        }
        let known = uses
            .iter()
            .position(|used| settings_of(&request.styles[used.style]) == settings);
        let index = known.unwrap_or_else(|| {
            uses.push(SettingUse {
                style,
                fonts: Vec::new(),
            });
            uses.len() - 1
        });
        for font in [cluster.primary, cluster.font] {
            if !uses[index].fonts.contains(&font) {
                uses[index].fonts.push(font);
            }
        }
    }
    uses
}

fn axis_fault(tag: FontTag, value: f64, fonts: &[FontOptions]) -> Option<Problem> {
    let Some((font, axis)) = fonts.iter().find_map(|font| Some((font, font.axis(tag)?))) else {
        let FontOptions { family, axes, .. } = fonts.first()?;
        let mend = if axes.is_empty() {
            "it is not a variable font, so add one to \"fonts\" or take this out".to_owned()
        } else {
            format!("use one that it has: {}", listed(axes.iter().map(|axis| axis.tag)))
        };
        let message = format!("the font \"{family}\" has no axis \"{tag}\", so this does nothing; {mend}");
        return Some(Problem::warning(ProblemKind::UnknownName, message));
    };
    if axis.range.contains(&value) {
        return None;
    }
    let least = *axis.range.start() as f32;
    let most = *axis.range.end() as f32;
    let message = format!(
        "{value} is outside the axis \"{tag}\" of the font \"{}\", so its nearest end is used; give a value from \
         {least} to {most}",
        font.family
    );
    Some(Problem::warning(ProblemKind::BadValue, message))
}

fn feature_fault(feature: FontFeature, fonts: &[FontOptions]) -> Option<Problem> {
    let FontFeature { tag, .. } = feature;
    if fonts.iter().any(|font| font.features.contains(&tag)) {
        return None;
    }
    let FontOptions { family, features, .. } = fonts.first()?;
    let mend = if features.is_empty() {
        "it has none, so use another font or take this out".to_owned()
    } else {
        format!("use one that it has: {}", listed(features.iter().copied()))
    };
    let message = format!("the font \"{family}\" has no feature \"{tag}\", so this does nothing; {mend}");
    Some(Problem::warning(ProblemKind::UnknownName, message))
}

fn listed(tags: impl Iterator<Item = FontTag>) -> String {
    let names: Vec<String> = tags.map(|tag| tag.to_string()).collect();
    names.join(", ")
}
