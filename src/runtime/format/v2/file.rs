//! Whole files of version 2. The JSON form is the sections' CBOR, turned into JSON value by value.

use super::cbor::{BytesForm, CborValue, CborWriter, Malformed};
use super::stored::{Needs, Stored, write_field};
use super::table::can_meet;
use crate::runtime::format::container::{ARTWORK, ContainerWriter, ITEMS, LAYOUT, MOTION, NEEDS, Sections};
use crate::runtime::format::errors::{damaged, no_motion, unreadable_section};
use crate::runtime::{Baked, Problem, ProblemKind};

pub const VERSION: u32 = 2;

/// A message names no more unknown needs than this, and no more of each than `LONGEST_NEED` bytes.
const MOST_NAMED: usize = 8;
const LONGEST_NEED: usize = 48;

/// What version 1 cannot hold of a scene.
pub fn needs_of(baked: &Baked) -> Vec<String> {
    let mut needs = Needs::new();
    baked.motion.add_needs(&mut needs);
    baked.layout.add_needs(&mut needs);
    baked.artwork.add_needs(&mut needs);
    baked.items.add_needs(&mut needs);
    needs.into_iter().collect()
}

pub fn write_ktb(baked: &Baked, needs: Vec<String>) -> Vec<u8> {
    let mut file = ContainerWriter::new(VERSION, baked.image_bytes());
    file.section(NEEDS, |bytes| encode(&needs, bytes));
    file.section(MOTION, |bytes| encode(&baked.motion, bytes));
    if let Some(layout) = &baked.layout {
        file.section(LAYOUT, |bytes| encode(layout, bytes));
    }
    if let Some(artwork) = &baked.artwork {
        file.section(ARTWORK, |bytes| encode(artwork, bytes));
    }
    if let Some(items) = &baked.items {
        file.section(ITEMS, |bytes| encode(items, bytes));
    }
    file.finish()
}

pub fn write_json(baked: &Baked, format: &str, needs: Vec<String>) -> String {
    let mut cbor = Vec::new();
    let writer = &mut CborWriter::new(&mut cbor, BytesForm::Base64);
    writer.record(6 + usize::from(baked.items.is_some()));
    write_field(writer, "format", &format.to_owned());
    write_field(writer, "version", &VERSION);
    write_field(writer, "needs", &needs);
    write_field(writer, "motion", &baked.motion);
    write_field(writer, "layout", &baked.layout);
    write_field(writer, "artwork", &baked.artwork);
    if let Some(items) = &baked.items {
        write_field(writer, "items", items);
    }
    cbor.shrink_to_fit();
    let mut deserializer = minicbor_serde::Deserializer::new(&cbor);
    serde_json::to_string(&serde_transcode::Transcoder::new(&mut deserializer))
        .expect("baked data has only text for keys")
}

/// The needs are checked first, since the rest may hold choices that this release cannot read.
pub fn read_ktb(sections: &Sections<'_>) -> Result<Baked, Problem> {
    let no_needs = || damaged("it does not say what it needs of a player, as every file newer than version 1 must");
    check_needs(decode(sections.needs.ok_or_else(no_needs)?)?)?;
    Ok(Baked {
        motion: decode(sections.motion.ok_or_else(no_motion)?)?,
        layout: sections.layout.map_or(Ok(None), decode)?,
        artwork: sections.artwork.map_or(Ok(None), decode)?,
        items: sections.items.map_or(Ok(None), decode)?,
    })
}

/// `json` has been found to be well-formed.
pub fn read_json(json: &[u8]) -> Result<Baked, Problem> {
    let mut deserializer = serde_json::Deserializer::from_slice(json);
    let mut cbor = Vec::new();
    let mut serializer = minicbor_serde::Serializer::new(&mut cbor);
    serializer.serialize_unit_as_null(true);
    serde_transcode::transcode(&mut deserializer, &mut serializer).map_err(|_| unreadable_section())?;
    let fields = CborValue(&cbor).fields().map_err(explain)?;
    let section = |key: &str| fields.get(key).map(|value| value.0);
    read_ktb(&Sections {
        needs: section("needs"),
        motion: section("motion"),
        layout: section("layout"),
        artwork: section("artwork"),
        items: section("items"),
    })
}

fn check_needs(needs: Vec<String>) -> Result<(), Problem> {
    let unknown = needs.iter().filter(|need| !can_meet(need)).take(MOST_NAMED);
    let named: Vec<String> = unknown
        .map(|need| format!("\"{}\"", &need[..need.floor_char_boundary(LONGEST_NEED)]))
        .collect();
    if named.is_empty() {
        return Ok(());
    }
    let message = format!(
        "the baked file needs {} from a newer Kinetype; update Kinetype",
        named.join(", ")
    );
    Err(Problem::error(ProblemKind::NewerVersion, message))
}

fn encode(section: &impl Stored, bytes: &mut Vec<u8>) {
    section.write(&mut CborWriter::new(bytes, BytesForm::Raw));
}

fn decode<T: Stored>(content: &[u8]) -> Result<T, Problem> {
    T::read(CborValue(content)).map_err(explain)
}

fn explain(error: Malformed) -> Problem {
    match error.key {
        Some(key) => damaged(&format!("a field \"{key}\" is missing or wrong")),
        None => unreadable_section(),
    }
}
