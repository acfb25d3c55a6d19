//! A report as a paged table.

use roshid_domain::Result;
use roshid_domain::text::validate_count;

use super::paginator::{LANDSCAPE, PORTRAIT, Paginator};
use super::styles::{BODY_STYLE, SMALL_STYLE, TITLE_STYLE};
use super::table_layout::{Column, TableLayout};
use crate::formatter::Formatter;
use crate::typeset::Fonts;

/// About 500 pages. Larger reports are exported as spreadsheets.
const MAX_ROWS: usize = 20_000;
/// More cannot be read on A4.
const MAX_COLUMNS: usize = 24;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Table {
    pub title: String,
    pub subtitle: String,
    pub columns: Vec<Column>,
    /// Formatted text, one cell for each column.
    pub rows: Vec<Vec<String>>,
    /// Footnotes below the table.
    pub notes: Vec<String>,
}

/// Renders `table` on A4 pages, in landscape if its columns do not fit in portrait.
pub fn render_table_pdf(table: &Table, formatter: Formatter) -> Result<Vec<u8>> {
    validate_count(table.rows.len(), MAX_ROWS, "rows in one PDF")?;
    validate_count(table.columns.len(), MAX_COLUMNS, "columns in one PDF")?;
    let mut fonts = Fonts::new();
    let layout = TableLayout::new(&mut fonts, &table.columns, &table.rows);
    let mut paginator =
        Paginator::new(if layout.get_min_width() > PORTRAIT.get_text_width() { LANDSCAPE } else { PORTRAIT });
    let width = paginator.page_size.get_text_width();
    paginator.add_block(fonts.render_text(&formatter.settings.name, BODY_STYLE.with_bold(), width));
    paginator.add_block(fonts.render_text(&table.title, TITLE_STYLE, width));
    paginator.add_block(fonts.render_text(&table.subtitle, BODY_STYLE, width).with_padding(0.0, 12.0));
    layout.add_to_pages(&mut fonts, &mut paginator);
    for note in &table.notes {
        paginator.add_block(fonts.render_text(note, SMALL_STYLE, width).with_padding(6.0, 0.0));
    }
    paginator.write_pdf(&mut fonts, &table.title, formatter)
}
