//! Decoding the shop's logo.

use std::io::Cursor;

use base64::Engine;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, Rgba, RgbaImage, imageops};
use roshid_domain::records::validate_logo_size;
use roshid_domain::{Error, ErrorCode, Result};

/// The maximum width or height in pixels. A small file can declare any size, and it is decoded for every receipt.
const MAX_INPUT_SIDE: u32 = 2048;
/// A larger logo is scaled down to this, the widest paper's dot count, so that PDFs stay small.
const MAX_OUTPUT_SIDE: u32 = 640;

/// Accepts only a PNG or JPEG of at most 300 KB and 2,048 pixels a side.
pub fn validate_logo(base64: &str) -> Result<()> {
    decode_logo(base64).map(drop)
}

/// Applies the logo's orientation and composites it on white, since paper has no transparency.
pub(crate) fn decode_logo(base64: &str) -> Result<RgbaImage> {
    validate_logo_size(base64)?;
    let bytes = base64::engine::general_purpose::STANDARD.decode(base64).map_err(build_decode_error)?;
    let mut image = read_image(&bytes).map_err(|error| match error {
        ImageError::Limits(_) => {
            let limit = format!("{MAX_INPUT_SIDE} × {MAX_INPUT_SIDE}");
            ErrorCode::FileTooLarge.with_subject(&limit, format!("the logo is larger than {limit} pixels"))
        }
        other => build_decode_error(other),
    })?;
    if image.width().max(image.height()) > MAX_OUTPUT_SIDE {
        image = image.thumbnail(MAX_OUTPUT_SIDE, MAX_OUTPUT_SIDE);
    }
    let mut background = RgbaImage::from_pixel(image.width(), image.height(), Rgba([u8::MAX; 4]));
    imageops::overlay(&mut background, &image.into_rgba8(), 0, 0);
    Ok(background)
}

fn read_image(bytes: &[u8]) -> image::ImageResult<DynamicImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_INPUT_SIDE), Some(MAX_INPUT_SIDE));
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn build_decode_error(cause: impl std::fmt::Display) -> Error {
    ErrorCode::BadFile.with_detail(format!("the logo is not a PNG or JPEG image: {cause}"))
}
