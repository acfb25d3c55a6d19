//! ESC/POS encoding. A document is sent as a raster image: no code page has Bengali, and text cannot inject a command.

use roshid_domain::Result;

use crate::document::{Document, Paper};
use crate::typeset::{Bitmap, Canvas, Fonts, roll};

/// `ESC p`: a pulse on the drawer's pin 2, 50 ms on and 500 ms off.
pub const DRAWER_KICK: &[u8] = b"\x1bp\x00\x19\xfa";
/// `ESC @`.
const RESET: &[u8] = b"\x1b@";
/// `GS v 0`, at normal size. The bytes per row and the row count follow, two bytes each, and then the bitmap.
const RASTER: &[u8] = b"\x1dv0\x00";
/// `GS V 66`: feed to the cutter and 3 mm beyond, then make a partial cut.
const FEED_AND_CUT: &[u8] = b"\x1dVB\x18";
/// `ESC d`: feed past the tear bar.
const FEED: &[u8] = b"\x1bd\x04";
/// Some printers ignore the high byte of an image's height, and print the remaining rows as text.
const STRIP_ROWS: usize = 255;

pub fn render_escpos(document: &Document, paper: Paper, cut: bool) -> Result<Vec<u8>> {
    let mut fonts = Fonts::new();
    let mut canvas = Canvas::default();
    roll::render_blocks(&mut fonts, document, paper)?.into_iter().for_each(|block| canvas.append_below(block));
    let row_bytes = paper.get_dot_width() / 8;
    let mut bytes = RESET.to_vec();
    let bitmap = Bitmap::from_canvas(&mut fonts, &canvas, row_bytes.into());
    for strip in bitmap.bits.chunks(STRIP_ROWS * usize::from(row_bytes)) {
        let row_count = (strip.len() / usize::from(row_bytes)) as u16;
        bytes.extend([RASTER, &row_bytes.to_le_bytes(), &row_count.to_le_bytes(), strip].concat());
    }
    bytes.extend(if cut { FEED_AND_CUT } else { FEED });
    Ok(bytes)
}
