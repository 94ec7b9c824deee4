//! The compression of PNG's pixels, by libdeflate.

use std::io;

use libdeflater::{CompressionLvl, Compressor};

/// Quick, and good enough to tell which of two forms of a picture will be the smaller.
const TRIAL_LEVEL: i32 = 2;
/// The level for data of up to so many bytes. The higher ones take many times as long for their last few percent.
const LEVELS: [(usize, i32); 2] = [(256 << 10, 12), (4 << 20, 10)];
const LARGE_DATA_LEVEL: i32 = 8;

/// As a zlib stream.
pub(super) fn compress(data: &[u8]) -> io::Result<Vec<u8>> {
    let found = LEVELS.iter().find(|(most_bytes, _)| data.len() <= *most_bytes);
    compress_at(data, found.map_or(LARGE_DATA_LEVEL, |(_, level)| *level))
}

/// About how many bytes it takes once it is compressed.
pub(super) fn trial_size(data: &[u8]) -> io::Result<usize> {
    Ok(compress_at(data, TRIAL_LEVEL)?.len())
}

fn compress_at(data: &[u8], level: i32) -> io::Result<Vec<u8>> {
    let mut compressor = Compressor::new(CompressionLvl::new(level).unwrap_or_default());
    let mut compressed = vec![0; compressor.zlib_compress_bound(data.len())];
    let length = compressor
        .zlib_compress(data, &mut compressed)
        .map_err(io::Error::other)?;
    compressed.truncate(length);
    Ok(compressed)
}
