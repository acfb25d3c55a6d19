//! Labels on A4 sheets of 24 stickers, each 63.5 by 33.9 mm.

use roshid_domain::text::validate_count;
use roshid_domain::{ErrorCode, Result};

use super::paginator::PORTRAIT;
use crate::document::{Block, Document, TextAlign, TextSize};
use crate::formatter::Formatter;
use crate::layout::Label;
use crate::pdf::{self, POINTS_PER_MM};
use crate::typeset::{Canvas, Fonts, QUIET_ZONE_MODULES, TextStyle, count_modules};

const COLUMN_COUNT: usize = 3;
const ROW_COUNT: usize = 8;
const LABEL_WIDTH: f32 = 63.5 * POINTS_PER_MM;
const LABEL_HEIGHT: f32 = 33.9 * POINTS_PER_MM;
const GUTTER: f32 = 2.5 * POINTS_PER_MM;
/// The tolerance for misaligned paper feed.
const PADDING: f32 = 2.5 * POINTS_PER_MM;
/// EAN-13's nominal module width, and the minimum that common scanners read.
const MODULE_WIDTH: f32 = 0.33 * POINTS_PER_MM;
const MIN_MODULE_WIDTH: f32 = 0.19 * POINTS_PER_MM;
const BARS_HEIGHT: f32 = 26.0;
/// 500 sheets: a whole ream.
const MAX_LABELS: usize = 500 * COLUMN_COUNT * ROW_COUNT;

pub fn render_labels_pdf(labels: &[Label], formatter: Formatter) -> Result<Vec<u8>> {
    ErrorCode::Invalid.ensure(!labels.is_empty(), "there are no labels to print")?;
    validate_count(labels.len(), MAX_LABELS, "labels in one PDF")?;
    let left = (PORTRAIT.width - COLUMN_COUNT as f32 * (LABEL_WIDTH + GUTTER) + GUTTER) / 2.0;
    let top = (PORTRAIT.height - ROW_COUNT as f32 * LABEL_HEIGHT) / 2.0;
    let mut fonts = Fonts::new();
    let sheets = labels.chunks(COLUMN_COUNT * ROW_COUNT).map(|labels| {
        let mut sheet = Canvas::new(PORTRAIT.width, PORTRAIT.height);
        for (index, label) in crate::layout::layout_labels(labels, formatter).iter().enumerate() {
            let canvas = render_label(&mut fonts, label);
            let x = left + (index % COLUMN_COUNT) as f32 * (LABEL_WIDTH + GUTTER) + PADDING;
            let y = top + (index / COLUMN_COUNT) as f32 * LABEL_HEIGHT + (LABEL_HEIGHT - canvas.height) / 2.0;
            sheet.draw_at(x, y, canvas);
        }
        sheet
    });
    let sheets: Vec<_> = sheets.collect();
    pdf::write_pdf(&fonts, sheets, 1.0)
}

/// Text that would overflow the label is truncated.
fn render_label(fonts: &mut Fonts, label: &Document) -> Canvas {
    let width = LABEL_WIDTH - 2.0 * PADDING;
    let get_style = |size| match size {
        TextSize::Small => TextStyle::new(7.0).with_max_lines(1),
        TextSize::Normal => TextStyle::new(8.5).with_max_lines(2),
        TextSize::Large => TextStyle::new(15.0).with_bold().with_max_lines(1),
    };
    let mut canvas = Canvas::new(width, 0.0);
    for block in &label.blocks {
        let (text, size) = match block {
            Block::Text { text, size, .. } => (text, *size),
            Block::Code { text, bars } => {
                let module_width = MODULE_WIDTH.min(LABEL_WIDTH / (count_modules(bars) + QUIET_ZONE_MODULES));
                if module_width >= MIN_MODULE_WIDTH {
                    canvas
                        .append_centered(Canvas::from_barcode(bars, module_width, BARS_HEIGHT).with_padding(1.0, 0.0));
                }
                (text, TextSize::Small)
            }
            Block::Logo { .. } | Block::Row { .. } | Block::Rule | Block::Gap => continue,
        };
        canvas.append_below(fonts.render_text(text, get_style(size).with_align(TextAlign::Center), width));
    }
    canvas
}
