//! CRC-32, as in PNG.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use crc32fast::hash as checksum;

/// The fast library's tables would be a tenth of the web player's download.
#[cfg(target_arch = "wasm32")]
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    CRC.checksum(bytes)
}
