//! Writes ICU's dictionaries and models into this folder, each as the file that a page fetches when a text needs it.

use std::error::Error;
use std::path::Path;

use icu_provider::prelude::*;
use icu_segmenter::provider::{Baked, SegmenterDictionaryAutoV2, SegmenterDictionaryExtendedV2, SegmenterLstmAutoV1};

/// `model` is the start of its name in ICU's data.
fn write<Marker: DataMarker>(model: &str, file: &str) -> Result<(), Box<dyn Error>>
where
    Baked: DataProvider<Marker>,
    for<'a> <Marker::DataStruct as yoke::Yokeable<'a>>::Output: serde::Serialize,
{
    let mut request = DataRequest {
        id: DataIdentifierBorrowed::for_marker_attributes(DataMarkerAttributes::from_str_or_panic(model)),
        ..DataRequest::default()
    };
    request.metadata.attributes_prefix_match = true;
    let payload = DataProvider::<Marker>::load(&Baked, request)?.payload;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/web/dictionaries");
    std::fs::write(folder.join(file), postcard::to_stdvec(payload.get())?)?;
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    write::<SegmenterDictionaryAutoV2>("cjdict", "han-words.bin")?;
    for language in ["Burmese", "Khmer", "Lao", "Thai"] {
        let name = language.to_lowercase();
        write::<SegmenterLstmAutoV1>(&format!("{language}_"), &format!("{name}-words.bin"))?;
        write::<SegmenterDictionaryExtendedV2>(&format!("{name}dict"), &format!("{name}-lines.bin"))?;
    }
    Ok(())
}
