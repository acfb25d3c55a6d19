//! A label and a right-aligned value on one line.

use super::canvas::Canvas;
use super::fonts::{Fonts, TextStyle};
use crate::document::TextAlign;

/// `left` wraps first. If `right` does not fit, it wraps if it contains a space, and otherwise moves to its own line.
pub(crate) fn render_row(fonts: &mut Fonts, left: &str, right: &str, style: TextStyle, width: f32) -> Canvas {
    let text_width = width - (style.size * 0.6).round();
    let preferred_width = fonts.measure_width(right, style);
    let available_width = text_width - fonts.measure_width(left, style).min(width * 0.4);
    let right_style = style.with_align(TextAlign::Right);
    if preferred_width > available_width && !right.contains(' ') {
        let mut row = fonts.render_text(left, style, width);
        row.append_below(fonts.render_text(right, right_style, width));
        return row;
    }
    let right_width = preferred_width.min(available_width);
    let mut row = fonts.render_text(left, style, text_width - right_width);
    row.draw_at(width - right_width, 0.0, fonts.render_text(right, right_style, right_width));
    row
}
