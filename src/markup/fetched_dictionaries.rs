//! ICU's dictionaries as a page has them: each is fetched when a text in its script first needs it.

use std::cell::RefCell;

use icu_properties::props::{EnumeratedProperty, Script};
use icu_provider::prelude::*;
use icu_segmenter::options::{LineBreakOptions, WordBreakInvariantOptions};
use icu_segmenter::{LineSegmenter, WordSegmenter};

use crate::files::on_demand::{self, Need};

/// The start of what ICU calls a model, the scripts that it is for, and its file in the web package.
const MODELS: [(&str, &[Script], &str); 9] = [
    ("cjdict", &[Script::Han, Script::Hiragana], "dictionaries/han-words.bin"),
    ("Burmese_", &[Script::Myanmar], "dictionaries/burmese-words.bin"),
    ("burmesedict", &[Script::Myanmar], "dictionaries/burmese-lines.bin"),
    ("Khmer_", &[Script::Khmer], "dictionaries/khmer-words.bin"),
    ("khmerdict", &[Script::Khmer], "dictionaries/khmer-lines.bin"),
    ("Lao_", &[Script::Lao], "dictionaries/lao-words.bin"),
    ("laodict", &[Script::Lao], "dictionaries/lao-lines.bin"),
    ("Thai_", &[Script::Thai], "dictionaries/thai-words.bin"),
    ("thaidict", &[Script::Thai], "dictionaries/thai-lines.bin"),
];

thread_local! {
    /// In the order of the models. They are kept for ever, so that ICU can read them where they lie.
    static FILES: RefCell<[Option<&'static [u8]>; MODELS.len()]> = const { RefCell::new([None; MODELS.len()]) };
}

/// Has the models for the scripts of one text, and no others.
struct ModelsFor<'a>(&'a str);

impl ModelsFor<'_> {
    fn file(&self, model: &str) -> Option<&'static [u8]> {
        let index = MODELS.iter().position(|(name, ..)| *name == model)?;
        let (_, scripts, path) = MODELS[index];
        let is_in_script = |letter: char| !letter.is_ascii() && scripts.contains(&Script::for_char(letter));
        if !self.0.contains(is_in_script) {
            return None;
        }
        FILES.with_borrow_mut(|files| {
            if files[index].is_none() {
                files[index] = Some(on_demand::require(path, || Need::OwnFile)?.to_vec().leak());
            }
            files[index]
        })
    }
}

impl DynamicDataProvider<BufferMarker> for ModelsFor<'_> {
    fn load_data(&self, _: DataMarkerInfo, request: DataRequest<'_>) -> Result<DataResponse<BufferMarker>, DataError> {
        let file = self.file(request.id.marker_attributes.as_str());
        let file = file.ok_or(DataErrorKind::IdentifierNotFound.into_error())?;
        let mut metadata = DataResponseMetadata::default();
        metadata.buffer_format = Some(icu_provider::buf::BufferFormat::Postcard1);
        Ok(DataResponse {
            metadata,
            payload: DataPayload::from_static_buffer(file),
        })
    }
}

/// A model that is damaged is left out, and its script then has one word to a run.
pub(super) fn word_segmenter(text: &str) -> WordSegmenter {
    let mut segmenter =
        WordSegmenter::new_for_non_complex_scripts(WordBreakInvariantOptions::default()).static_to_owned();
    let _ = segmenter.load_auto_unstable(&ModelsFor(text).as_deserializing());
    segmenter
}

pub(super) fn line_segmenter(text: &str, options: LineBreakOptions<'_>) -> LineSegmenter {
    let mut segmenter = LineSegmenter::new_for_non_complex_scripts(options).static_to_owned();
    let _ = segmenter.load_dictionary_unstable(&ModelsFor(text).as_deserializing());
    segmenter
}
