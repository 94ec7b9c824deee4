//! Whole files of version 1. Sections are in the wire format of the `postcard` crate.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::artwork::{ArtworkV1, LayoutV1};
use super::motion::MotionV1;
use crate::runtime::format::container::{ARTWORK, ContainerWriter, LAYOUT, MOTION, Sections};
use crate::runtime::format::errors::{bad_json, no_motion, unreadable_section};
use crate::runtime::{Baked, Problem};

pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct JsonFileV1 {
    format: String,
    version: u32,
    motion: MotionV1,
    layout: Option<LayoutV1>,
    artwork: Option<ArtworkV1>,
}

pub fn write_ktb(baked: &Baked) -> Vec<u8> {
    let mut file = ContainerWriter::new(VERSION, baked.image_bytes());
    file.section(MOTION, |bytes| encode(&MotionV1::from(&*baked.motion), bytes));
    if let Some(layout) = baked.layout.as_deref() {
        file.section(LAYOUT, |bytes| encode(&LayoutV1::from(layout), bytes));
    }
    if let Some(artwork) = baked.artwork.as_deref() {
        file.section(ARTWORK, |bytes| encode(&ArtworkV1::from(artwork), bytes));
    }
    file.finish()
}

pub fn write_json(baked: &Baked, format: &str) -> String {
    let file = JsonFileV1 {
        format: format.to_owned(),
        version: VERSION,
        motion: baked.motion.as_ref().into(),
        layout: baked.layout.as_deref().map(Into::into),
        artwork: baked.artwork.as_deref().map(Into::into),
    };
    serde_json::to_string(&file).expect("baked data has only text for keys")
}

pub fn read_ktb(sections: &Sections<'_>) -> Result<Baked, Problem> {
    let motion = decode(sections.motion.ok_or_else(no_motion)?)?;
    let layout = sections.layout.map(decode).transpose()?;
    let artwork = sections.artwork.map(decode).transpose()?;
    Ok(assemble(motion, layout, artwork))
}

pub fn read_json(json: &[u8]) -> Result<Baked, Problem> {
    let file: JsonFileV1 = serde_json::from_slice(json).map_err(bad_json)?;
    Ok(assemble(file.motion, file.layout, file.artwork))
}

fn assemble(motion: MotionV1, layout: Option<LayoutV1>, artwork: Option<ArtworkV1>) -> Baked {
    Baked {
        motion: Arc::new(motion.into()),
        layout: layout.map(|layout| Arc::new(layout.into())),
        artwork: artwork.map(|artwork| Arc::new(artwork.into())),
        items: None,
    }
}

fn encode(section: &impl Serialize, bytes: &mut Vec<u8>) {
    *bytes = postcard::to_extend(section, std::mem::take(bytes)).expect("baked data has lists of known length");
}

fn decode<T: DeserializeOwned>(content: &[u8]) -> Result<T, Problem> {
    postcard::from_bytes(content).map_err(|_| unreadable_section())
}
