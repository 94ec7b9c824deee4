//! One picture as WebP's chunks, by libwebp.

use std::ffi::c_int;
use std::io;

use libwebp_sys::{WebPConfig, WebPEncode, WebPPicture, WebPPictureFree, WebPPictureImportRGBA};

use crate::export::Quality;
use crate::export::patch::Pixel;

/// `RIFF`, the length and `WEBP`.
const FILE_HEADER_LENGTH: usize = 12;
/// With its name and its length.
const EXTENDED_HEADER_LENGTH: usize = 18;

#[derive(Clone, Copy)]
pub(super) enum Coding {
    Lossless,
    /// Lossless, but for the colour of transparent pixels.
    Overlay,
    Lossy(Quality),
}

/// The chunks that a frame of an animation holds.
pub(super) fn encode(pixels: &[Pixel], width: usize, coding: Coding) -> io::Result<Vec<u8>> {
    let unusable = |()| io::Error::other("the WebP encoder is of another version");
    let mut config = WebPConfig::new().map_err(unusable)?;
    match coding {
        Coding::Lossless | Coding::Overlay => {
            config.lossless = 1;
            config.exact = matches!(coding, Coding::Lossless).into();
        }
        Coding::Lossy(quality) => {
            config.quality = quality.get().into();
            // Colour has half the resolution, and this keeps the edges of coloured letters.
            config.use_sharp_yuv = 1;
        }
    }
    let mut file: Vec<u8> = Vec::new();
    let mut picture = WebPPicture::new().map_err(unusable)?;
    picture.use_argb = 1;
    picture.width = width as c_int;
    picture.height = (pixels.len() / width) as c_int;
    picture.writer = Some(append);
    picture.custom_ptr = (&raw mut file).cast();
    let row_length = (width * size_of::<Pixel>()) as c_int;
    // SAFETY: `pixels` has all the picture's rows, and `file` outlives the encoding. The picture is not used once freed.
    let is_done = unsafe {
        let is_done = WebPPictureImportRGBA(&mut picture, pixels.as_ptr().cast(), row_length) != 0
            && WebPEncode(&config, &mut picture) != 0;
        WebPPictureFree(&mut picture);
        is_done
    };
    if !is_done {
        return Err(io::Error::other(format!(
            "the WebP encoder failed with {:?}",
            picture.error_code
        )));
    }
    let chunks = &file[FILE_HEADER_LENGTH..];
    let start = if chunks.starts_with(b"VP8X") {
        EXTENDED_HEADER_LENGTH
    } else {
        0
    };
    Ok(chunks[start..].to_vec())
}

unsafe extern "C" fn append(bytes: *const u8, count: usize, picture: *const WebPPicture) -> c_int {
    if count > 0 {
        // SAFETY: the encoder hands in `count` bytes, and the picture that `encode` made.
        unsafe {
            let file = &mut *(*picture).custom_ptr.cast::<Vec<u8>>();
            file.extend_from_slice(std::slice::from_raw_parts(bytes, count));
        }
    }
    1
}
