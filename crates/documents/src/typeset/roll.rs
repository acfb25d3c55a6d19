//! A document on receipt paper, measured in the printer's dots.

use roshid_domain::{ErrorCode, Result};

use super::canvas::{BLACK, Canvas, QUIET_ZONE_MODULES, count_modules};
use super::fonts::{Fonts, TextStyle};
use super::row::render_row;
use crate::document::{Block, Document, Paper, TextAlign, TextSize};

/// 25 metres: a whole roll, and more than a sale with the maximum number of lines needs.
const MAX_DOTS: f32 = 200_000.0;
const LOGO_HEIGHT: f32 = 144.0;
const BARS_HEIGHT: f32 = 64.0;
/// Module widths in order of preference. Narrower bars are unreadable on thermal paper.
const MODULE_DOTS: [f32; 2] = [3.0, 2.0];
/// The unprintable margins, at least 1 mm on each side, count towards a barcode's quiet zones.
const UNPRINTED_DOTS: f32 = 16.0;

/// One canvas for each block, all as wide as the paper.
pub(crate) fn render_blocks(fonts: &mut Fonts, document: &Document, paper: Paper) -> Result<Vec<Canvas>> {
    let mut length = 0.0;
    let canvases = document.blocks.iter().map(|block| {
        let canvas = render_block(fonts, block, paper);
        length += canvas.height;
        ErrorCode::Printer.ensure(length <= MAX_DOTS, "the document is longer than 25 metres of paper").map(|()| canvas)
    });
    canvases.collect()
}

fn render_block(fonts: &mut Fonts, block: &Block, paper: Paper) -> Canvas {
    let width = f32::from(paper.get_dot_width());
    let get_style = |size, bold| {
        let (small, normal, large) = if paper == Paper::Mm58 { (20.0, 23.0, 30.0) } else { (21.0, 25.0, 36.0) };
        let size = match size {
            TextSize::Small => small,
            TextSize::Normal => normal,
            TextSize::Large => large,
        };
        TextStyle { bold, ..TextStyle::new(size) }
    };
    let mut canvas = Canvas::new(width, 0.0);
    match block {
        Block::Logo { image } => {
            canvas.append_centered(Canvas::from_logo(image, width * 0.75, LOGO_HEIGHT).with_padding(0.0, 8.0))
        }
        Block::Text { text, align, size, bold } => {
            canvas.append_below(fonts.render_text(text, get_style(*size, *bold).with_align(*align), width));
        }
        Block::Row { left, right, size, bold } => {
            // Padding above each full-size row groups small text with the preceding row.
            let top_padding = if *size == TextSize::Small { 0.0 } else { 3.0 };
            let row = render_row(fonts, left, right, get_style(*size, *bold), width);
            canvas.append_below(row.with_padding(top_padding, 0.0));
        }
        Block::Rule => canvas.append_below(Canvas::from_rectangle(width, 2.0, BLACK).with_padding(9.0, 7.0)),
        Block::Gap => canvas.height = 14.0,
        Block::Code { text, bars } => {
            let module_count = count_modules(bars);
            let fits = |module_width: &f32| {
                module_count * module_width <= width.min(width + UNPRINTED_DOTS - QUIET_ZONE_MODULES * module_width)
            };
            if let Some(module_width) = MODULE_DOTS.into_iter().find(fits) {
                canvas.append_centered(Canvas::from_barcode(bars, module_width, BARS_HEIGHT).with_padding(12.0, 2.0));
            }
            let style = get_style(TextSize::Small, false).with_align(TextAlign::Center);
            canvas.append_below(fonts.render_text(text, style, width));
        }
    }
    canvas
}
