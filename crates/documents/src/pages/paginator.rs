//! Page sizes, margins and page breaks.

use roshid_domain::Result;

use super::styles::SMALL_STYLE;
use crate::formatter::Formatter;
use crate::pdf::{self, POINTS_PER_MM};
use crate::typeset::{Canvas, Fonts, render_row};

pub(super) const PORTRAIT: PageSize = PageSize { width: 210.0 * POINTS_PER_MM, height: 297.0 * POINTS_PER_MM };
pub(super) const LANDSCAPE: PageSize = PageSize { width: PORTRAIT.height, height: PORTRAIT.width };
pub(super) const MARGIN: f32 = 40.0;
/// The bottom margin, with the page number in it.
const BOTTOM_MARGIN: f32 = 54.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct PageSize {
    pub width: f32,
    pub height: f32,
}

impl PageSize {
    pub fn get_text_width(self) -> f32 {
        self.width - 2.0 * MARGIN
    }
}

/// Distributes blocks over pages, without splitting any block.
pub(super) struct Paginator {
    pub page_size: PageSize,
    finished_pages: Vec<Canvas>,
    page: Canvas,
}

impl Paginator {
    pub fn new(page_size: PageSize) -> Self {
        Self { page_size, finished_pages: Vec::new(), page: Canvas::default() }
    }

    /// Starts a new page unless `height` fits on the current one. Returns true if it started one.
    pub fn break_page_if_needed(&mut self, height: f32) -> bool {
        let is_page_full =
            self.page.height > 0.0 && self.page.height + height > self.page_size.height - MARGIN - BOTTOM_MARGIN;
        if is_page_full {
            self.finished_pages.push(std::mem::take(&mut self.page));
        }
        is_page_full
    }

    pub fn add_block(&mut self, canvas: Canvas) {
        self.break_page_if_needed(canvas.height);
        self.page.append_below(canvas);
    }

    /// Adds `caption` and the page number to the footer of each page, and encodes the pages.
    pub fn write_pdf(mut self, fonts: &mut Fonts, caption: &str, formatter: Formatter) -> Result<Vec<u8>> {
        self.finished_pages.push(self.page);
        let page_size = self.page_size;
        let page_count = formatter.format_count(self.finished_pages.len());
        let pages = self.finished_pages.into_iter().zip(1_usize..).map(|(content, number)| {
            let number =
                formatter.translate_with("page", &[("page", &formatter.format_count(number)), ("pages", &page_count)]);
            let footer = render_row(fonts, caption, &number, SMALL_STYLE.with_max_lines(1), page_size.get_text_width());
            let mut page = Canvas::default();
            page.draw_at(MARGIN, MARGIN, content);
            page.draw_at(MARGIN, page_size.height - MARGIN, footer);
            Canvas { width: page_size.width, height: page_size.height, ..page }
        });
        let pages: Vec<_> = pages.collect();
        pdf::write_pdf(fonts, pages, 1.0)
    }
}
