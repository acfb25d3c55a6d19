//! Decodes an ESC/POS job into an image and a list of commands.

use image::{GrayImage, Luma};
use roshid_documents::{Document, Paper, render_escpos};

pub struct DecodedJob {
    pub bitmap: GrayImage,
    /// The height of each raster command.
    pub strip_heights: Vec<usize>,
    /// Every other command, in order.
    pub commands: Vec<&'static str>,
}

pub fn render_and_decode(document: &Document, paper: Paper, cut: bool) -> DecodedJob {
    decode_job(&render_escpos(document, paper, cut).unwrap())
}

/// Panics at any byte that is not part of a command listed here.
fn decode_job(mut bytes: &[u8]) -> DecodedJob {
    let (mut row_bytes, mut bits, mut strip_heights, mut commands) = (0, Vec::<u8>::new(), Vec::new(), Vec::new());
    while !bytes.is_empty() {
        let (command, rest) = match bytes {
            [0x1b, b'@', rest @ ..] => (Some("reset"), rest),
            [0x1b, b'd', _, rest @ ..] => (Some("feed"), rest),
            [0x1b, b'p', 0, _, _, rest @ ..] => (Some("drawer"), rest),
            [0x1d, b'V', 66, _, rest @ ..] => (Some("cut"), rest),
            [0x1d, b'v', b'0', 0, x_low, x_high, y_low, y_high, rest @ ..] => {
                row_bytes = usize::from(u16::from_le_bytes([*x_low, *x_high]));
                let rows = usize::from(u16::from_le_bytes([*y_low, *y_high]));
                strip_heights.push(rows);
                bits.extend(&rest[..row_bytes * rows]);
                (None, &rest[row_bytes * rows..])
            }
            other => panic!("unknown ESC/POS command: {:02x?}", &other[..other.len().min(8)]),
        };
        commands.extend(command);
        bytes = rest;
    }
    let is_black = |x: usize, y: usize| bits[y * row_bytes + x / 8] & (0x80 >> (x % 8)) != 0;
    let bitmap = GrayImage::from_fn(row_bytes as u32 * 8, strip_heights.iter().sum::<usize>() as u32, |x, y| {
        Luma([if is_black(x as usize, y as usize) { 0 } else { 255 }])
    });
    DecodedJob { bitmap, strip_heights, commands }
}
