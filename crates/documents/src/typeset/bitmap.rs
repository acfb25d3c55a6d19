//! Rasterising a canvas to black and white dots.

use cosmic_text::{Color, LayoutGlyph, SwashCache};
use image::RgbaImage;
use image::imageops::{self, BiLevel, FilterType};

use super::canvas::{Canvas, PositionedShape, Shape};
use super::fonts::Fonts;

/// The glyph coverage, out of 255, from which a dot is black. It is under half, as thin strokes fade on thermal paper.
const MIN_COVERAGE: u8 = 92;

/// A 1-bit image: eight pixels per byte, the leftmost in the most significant bit.
pub(crate) struct Bitmap {
    row_bytes: usize,
    pub bits: Vec<u8>,
}

impl Bitmap {
    pub fn from_canvas(fonts: &mut Fonts, canvas: &Canvas, row_bytes: usize) -> Self {
        let mut bitmap = Self { row_bytes, bits: vec![0; row_bytes * canvas.height.ceil() as usize] };
        let mut glyph_cache = SwashCache::new();
        for PositionedShape { x, y, shape } in &canvas.shapes {
            let (x, y) = (x.round() as i32, y.round() as i32);
            match shape {
                Shape::Glyphs { glyphs, .. } => {
                    glyphs.iter().for_each(|glyph| bitmap.draw_glyph(x, y, glyph, fonts, &mut glyph_cache));
                }
                Shape::Fill { width, height, .. } => bitmap.fill_rectangle(x, y, *width as i32, *height as i32),
                Shape::Image { width, height, image } => bitmap.draw_image(x, y, *width as u32, *height as u32, image),
            }
        }
        bitmap
    }

    fn draw_glyph(&mut self, x: i32, y: i32, glyph: &LayoutGlyph, fonts: &mut Fonts, cache: &mut SwashCache) {
        // Snapping to whole dots gives a glyph the same bitmap at every position.
        let glyph = glyph.physical((glyph.x.round() - glyph.x, 0.0), 1.0);
        cache.with_pixels(&mut fonts.system, glyph.cache_key, Color::rgb(0, 0, 0), |dx, dy, color| {
            if color.a() >= MIN_COVERAGE {
                self.set_pixel(x + glyph.x + dx, y + glyph.y + dy);
            }
        });
    }

    fn fill_rectangle(&mut self, x: i32, y: i32, width: i32, height: i32) {
        for dy in 0..height {
            (0..width).for_each(|dx| self.set_pixel(x + dx, y + dy));
        }
    }

    fn draw_image(&mut self, x: i32, y: i32, width: u32, height: u32, image: &RgbaImage) {
        let mut resized = imageops::resize(&imageops::grayscale(image), width, height, FilterType::Triangle);
        // `dither` accesses each pixel's neighbours, and panics if a dimension is 1.
        if resized.width() > 1 && resized.height() > 1 {
            imageops::dither(&mut resized, &BiLevel);
        }
        for (dx, dy, _) in resized.enumerate_pixels().filter(|(_, _, pixel)| pixel.0[0] < 128) {
            self.set_pixel(x + dx as i32, y + dy as i32);
        }
    }

    /// Coordinates outside the bitmap are ignored.
    fn set_pixel(&mut self, x: i32, y: i32) {
        if let (Ok(x), Ok(y)) = (usize::try_from(x), usize::try_from(y))
            && x / 8 < self.row_bytes
            && let Some(byte) = self.bits.get_mut(y * self.row_bytes + x / 8)
        {
            *byte |= 0x80 >> (x % 8);
        }
    }
}
