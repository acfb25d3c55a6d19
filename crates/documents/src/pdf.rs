//! PDF output, with selectable text in embedded font subsets.

use std::collections::HashMap;

use cosmic_text::LayoutGlyph;
use cosmic_text::fontdb::ID;
use krilla::color::luma;
use krilla::geom::{PathBuilder, Point, Rect, Size, Transform};
use krilla::image::Image;
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use roshid_domain::{ErrorCode, Result};

use crate::document::{Document, Paper};
use crate::typeset::{BLACK, Canvas, Fonts, PositionedShape, Shape, roll};

pub(crate) const POINTS_PER_MM: f32 = 72.0 / 25.4;
/// A longer document continues on another page, as PDF readers limit a page to about five metres.
const MAX_PAGE_DOTS: f32 = 24_000.0;
const END_MARGIN_DOTS: f32 = 32.0;

/// Renders `document` at the physical width of `paper`, on a page of the length that it needs.
pub fn render_pdf(document: &Document, paper: Paper) -> Result<Vec<u8>> {
    let (paper_mm, dots_per_mm) = match paper {
        Paper::Mm58 => (58.0, 8.0),
        Paper::Mm80 => (80.0, 8.0),
        Paper::Mm80Narrow => (80.0, 180.0 / 25.4),
        Paper::Mm82 => (82.5, 8.0),
    };
    let build_empty_page = || Canvas::new(paper_mm * dots_per_mm, END_MARGIN_DOTS);
    let mut fonts = Fonts::new();
    let (mut pages, mut page) = (Vec::new(), build_empty_page());
    for canvas in roll::render_blocks(&mut fonts, document, paper)? {
        if page.height + canvas.height > MAX_PAGE_DOTS {
            pages.push(std::mem::replace(&mut page, build_empty_page()).with_padding(0.0, END_MARGIN_DOTS));
        }
        page.append_centered(canvas);
    }
    pages.push(page.with_padding(0.0, END_MARGIN_DOTS));
    write_pdf(&fonts, pages, POINTS_PER_MM / dots_per_mm)
}

/// One page for each canvas, whose unit is `scale` points.
pub(crate) fn write_pdf(fonts: &Fonts, pages: impl IntoIterator<Item = Canvas>, scale: f32) -> Result<Vec<u8>> {
    let mut file = krilla::Document::new();
    let mut embedded_fonts = EmbeddedFonts { fonts, loaded: HashMap::new() };
    for canvas in pages {
        let size = PageSettings::from_wh(canvas.width * scale, canvas.height * scale).unwrap_or_default();
        let mut page = file.start_page_with(size);
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_scale(scale, scale));
        for PositionedShape { x, y, shape } in canvas.shapes {
            draw_shape(&mut surface, &mut embedded_fonts, Point::from_xy(x, y), shape);
        }
        surface.pop();
    }
    file.finish().map_err(|error| ErrorCode::Printer.with_detail(format!("the PDF could not be made: {error}")))
}

struct EmbeddedFonts<'a> {
    fonts: &'a Fonts,
    loaded: HashMap<ID, Option<Font>>,
}

impl EmbeddedFonts<'_> {
    fn get_font(&mut self, id: ID) -> Option<Font> {
        let load =
            || self.fonts.system.db().with_face_data(id, |data, index| Font::new(data.to_vec().into(), index))?;
        self.loaded.entry(id).or_insert_with(load).clone()
    }
}

/// A shape with no area, or in a font that cannot be loaded, is skipped.
fn draw_shape(surface: &mut Surface, embedded_fonts: &mut EmbeddedFonts, origin: Point, shape: Shape) -> Option<()> {
    let build_fill = |gray| Some(Fill { paint: luma::Color::new(gray).into(), ..Fill::default() });
    match shape {
        Shape::Glyphs { text, mut glyphs } => {
            surface.set_fill(build_fill(BLACK));
            // Right-to-left glyphs are in logical order, and a run is drawn from left to right.
            glyphs.sort_by(|left, right| left.x.total_cmp(&right.x));
            for run in glyphs.chunk_by(|left, right| left.font_id == right.font_id) {
                let first = run.first()?;
                let start = Point::from_xy(origin.x + first.x, origin.y + first.y);
                let font = embedded_fonts.get_font(first.font_id)?;
                let run: Vec<_> = run.iter().map(convert_glyph).collect();
                surface.draw_glyphs(start, &run, font, &text, first.font_size, false);
            }
        }
        Shape::Fill { width, height, gray } => {
            let mut path = PathBuilder::new();
            path.push_rect(Rect::from_xywh(origin.x, origin.y, width, height)?);
            surface.set_fill(build_fill(gray));
            surface.draw_path(&path.finish()?);
        }
        Shape::Image { width, height, image } => {
            let size = Size::from_wh(width, height)?;
            let (pixel_width, pixel_height) = image.dimensions();
            surface.push_transform(&Transform::from_translate(origin.x, origin.y));
            surface.draw_image(Image::from_rgba8(image.into_raw(), pixel_width, pixel_height), size);
            surface.pop();
        }
    }
    Some(())
}

fn convert_glyph(glyph: &LayoutGlyph) -> KrillaGlyph {
    let id = GlyphId::new(glyph.glyph_id.into());
    let advance = glyph.w / glyph.font_size;
    KrillaGlyph::new(id, advance, glyph.x_offset, glyph.y_offset, 0.0, glyph.start..glyph.end, None)
}
