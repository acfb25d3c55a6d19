//! A table that spans pages, with its heading repeated on each.

use std::cmp::Reverse;

use super::paginator::Paginator;
use super::styles::HAIRLINE_GRAY;
use crate::document::TextAlign;
use crate::typeset::{Canvas, Fonts, TextStyle};

/// A cell is truncated after this many lines, so that a row always fits on a page.
const CELL_STYLE: TextStyle = TextStyle::new(9.0).with_max_lines(24);
const HEADING_STYLE: TextStyle = TextStyle::new(8.5).with_bold().with_max_lines(6);
const HORIZONTAL_PADDING: f32 = 4.0;
const VERTICAL_PADDING: f32 = 3.0;
const HEADING_GRAY: u8 = 236;
/// The minimum width to which a text column is wrapped.
const MIN_WRAPPED_WIDTH: f32 = 110.0;
/// Only this many of a column's longest cells are measured, which halves the work for a long report.
const MAX_MEASURED_CELLS: usize = 16;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Column {
    pub title: String,
    /// Right-aligned, and never wrapped.
    pub numeric: bool,
}

/// A column's widths, including padding.
struct WidthRange {
    min: f32,
    /// The width at which no cell wraps.
    preferred: f32,
}

pub(super) struct TableLayout<'a> {
    columns: &'a [Column],
    rows: &'a [Vec<String>],
    width_ranges: Vec<WidthRange>,
}

impl<'a> TableLayout<'a> {
    pub fn new(fonts: &mut Fonts, columns: &'a [Column], rows: &'a [Vec<String>]) -> Self {
        let width_ranges = columns.iter().enumerate().map(|(index, column)| {
            let cells = rows.iter().filter_map(|row| row.get(index));
            measure_column(fonts, column, cells.collect())
        });
        Self { columns, rows, width_ranges: width_ranges.collect() }
    }

    pub fn get_min_width(&self) -> f32 {
        self.width_ranges.iter().map(|range| range.min).sum()
    }

    /// Fills the page's width. A table that is too wide even when wrapped is scaled down.
    pub fn add_to_pages(&self, fonts: &mut Fonts, paginator: &mut Paginator) {
        let table_width = paginator.page_size.get_text_width();
        let scale = (table_width / self.get_min_width()).min(1.0);
        let widths = self.allocate_widths(table_width / scale);
        let titles: Vec<String> = self.columns.iter().map(|column| column.title.clone()).collect();
        let render_heading = |fonts: &mut Fonts| {
            let text = self.render_cells(fonts, &titles, HEADING_STYLE, &widths, scale);
            let mut canvas = Canvas::from_rectangle(table_width, text.height, HEADING_GRAY);
            canvas.draw_at(0.0, 0.0, text);
            canvas
        };
        paginator.add_block(render_heading(fonts));
        for cells in self.rows {
            let mut row = self.render_cells(fonts, cells, CELL_STYLE, &widths, scale);
            row.append_below(Canvas::from_rectangle(table_width, 0.4, HAIRLINE_GRAY));
            if paginator.break_page_if_needed(row.height) {
                paginator.add_block(render_heading(fonts));
            }
            paginator.add_block(row);
        }
    }

    fn render_cells(
        &self,
        fonts: &mut Fonts,
        cells: &[String],
        style: TextStyle,
        widths: &[f32],
        scale: f32,
    ) -> Canvas {
        let mut row = Canvas::default();
        let mut left = 0.0;
        for ((cell, column), width) in cells.iter().zip(self.columns).zip(widths) {
            let align = if column.numeric { TextAlign::Right } else { TextAlign::Left };
            let style = TextStyle { size: style.size * scale, align, ..style };
            let text = fonts.render_text(cell, style, (width - 2.0 * HORIZONTAL_PADDING) * scale);
            row.draw_at((left + HORIZONTAL_PADDING) * scale, 0.0, text);
            left += width;
        }
        row.with_padding(VERTICAL_PADDING, VERTICAL_PADDING)
    }

    /// Width beyond the minimum goes first to the columns that would wrap, and then equally to all.
    fn allocate_widths(&self, table_width: f32) -> Vec<f32> {
        let spare_width = (table_width - self.get_min_width()).max(0.0);
        let requested_width: f32 = self.width_ranges.iter().map(|range| range.preferred - range.min).sum();
        let granted_ratio = if requested_width > spare_width { spare_width / requested_width } else { 1.0 };
        let equal_share = (spare_width - requested_width).max(0.0) / self.width_ranges.len() as f32;
        let get_width = |range: &WidthRange| range.min + (range.preferred - range.min) * granted_ratio + equal_share;
        self.width_ranges.iter().map(get_width).collect()
    }
}

fn measure_column(fonts: &mut Fonts, column: &Column, mut cells: Vec<&String>) -> WidthRange {
    cells.sort_by_cached_key(|cell| Reverse(cell.chars().count()));
    cells.dedup();
    cells.truncate(MAX_MEASURED_CELLS);
    let measured_width = cells.iter().map(|cell| fonts.measure_width(cell, CELL_STYLE)).fold(0.0, f32::max);
    let title_words = column.title.split(' ');
    let title_word_width = title_words.map(|word| fonts.measure_width(word, HEADING_STYLE)).fold(0.0, f32::max);
    // A number that was not measured may have wider digits, and must not wrap.
    let cell_width = if column.numeric { measured_width * 1.06 } else { measured_width };
    let min_width = if column.numeric { cell_width } else { cell_width.min(MIN_WRAPPED_WIDTH) };
    let preferred_width = cell_width.max(fonts.measure_width(&column.title, HEADING_STYLE));
    WidthRange {
        min: min_width.max(title_word_width) + 2.0 * HORIZONTAL_PADDING,
        preferred: preferred_width.max(title_word_width) + 2.0 * HORIZONTAL_PADDING,
    }
}
