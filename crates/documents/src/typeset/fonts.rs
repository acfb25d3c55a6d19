//! The bundled fonts, and text shaping and wrapping.

use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use cosmic_text::fontdb::{Database, Source};
use cosmic_text::{Align, Attrs, AttrsList, Family, FontSystem, Hinting, LayoutLine, ShapeLine, Shaping, Weight, Wrap};

use super::canvas::{Canvas, PositionedShape, Shape};
use crate::document::TextAlign;

const FONT_FILES: [&[u8]; 4] = [
    include_bytes!("../../fonts/NotoSans-Regular.ttf"),
    include_bytes!("../../fonts/NotoSans-Bold.ttf"),
    include_bytes!("../../fonts/NotoSansBengali-Regular.ttf"),
    include_bytes!("../../fonts/NotoSansBengali-Bold.ttf"),
];
/// Line height and baseline, in ems. They leave space for Bengali vowel signs above and below the letters.
const LINE_HEIGHT: f32 = 1.38;
const BASELINE: f32 = 1.04;
/// Text beyond this many characters is not shaped. It is twice the length of a record's longest note.
const MAX_CHARS: usize = 2 * roshid_domain::text::MAX_NOTE_CHARS;
/// Text is truncated with an ellipsis after this many lines, so that it always fits on a page.
const MAX_LINES: usize = 60;

static BUNDLED_FONTS: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    for file in FONT_FILES {
        fonts.load_font_source(Source::Binary(Arc::new(file)));
    }
    fonts
});

/// The bundled and system fonts, loaded only when the bundled fonts lack a glyph. The bundled fonts keep their ids and
/// their priority.
static ALL_FONTS: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = BUNDLED_FONTS.clone();
    fonts.load_system_fonts();
    fonts
});

#[derive(Debug, Clone, Copy)]
pub(crate) struct TextStyle {
    pub size: f32,
    pub bold: bool,
    pub align: TextAlign,
    pub max_line_count: usize,
}

impl TextStyle {
    pub const fn new(size: f32) -> Self {
        Self { size, bold: false, align: TextAlign::Left, max_line_count: MAX_LINES }
    }

    pub const fn with_bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn with_align(self, align: TextAlign) -> Self {
        Self { align, ..self }
    }

    pub const fn with_max_lines(self, max_line_count: usize) -> Self {
        Self { max_line_count, ..self }
    }
}

/// The font system of one print job. Jobs share no lock, so a long report never delays a receipt.
pub(crate) struct Fonts {
    pub system: FontSystem,
    has_system_fonts: bool,
}

impl Fonts {
    pub fn new() -> Self {
        Self { system: FontSystem::new_with_locale_and_db("en".into(), BUNDLED_FONTS.clone()), has_system_fonts: false }
    }

    /// The unwrapped width of `text`, rounded up so that wrapping to this width adds no line break.
    pub fn measure_width(&mut self, text: &str, style: TextStyle) -> f32 {
        let lines = self.wrap_lines(text, style.with_align(TextAlign::Left), None);
        lines.iter().map(|(_, line)| line.w.ceil() + 1.0).fold(0.0, f32::max)
    }

    /// `text` wrapped to `width`. Empty text has no height.
    pub fn render_text(&mut self, text: &str, style: TextStyle, width: f32) -> Canvas {
        let mut lines = self.wrap_lines(text, style, Some(width));
        if lines.len() > style.max_line_count {
            lines.truncate(style.max_line_count);
            let last = lines.pop().map(|(text, line)| self.truncate_with_ellipsis(&text, &line, style, width));
            lines.extend(last.flatten());
        }
        let mut canvas = Canvas::new(width, 0.0);
        for (text, line) in lines {
            let baseline = canvas.height + (style.size * BASELINE).round();
            let shape = Shape::Glyphs { text, glyphs: line.glyphs };
            canvas.shapes.push(PositionedShape { x: 0.0, y: baseline, shape });
            canvas.height += (style.size * LINE_HEIGHT).round();
        }
        canvas
    }

    fn truncate_with_ellipsis(
        &mut self,
        text: &str,
        line: &LayoutLine,
        style: TextStyle,
        width: f32,
    ) -> Option<(Rc<str>, LayoutLine)> {
        let mut glyphs: Vec<_> = line.glyphs.iter().collect();
        glyphs.sort_by_key(|glyph| glyph.start);
        let (start, mut remaining_width) = (glyphs.first().map_or(0, |glyph| glyph.start), width - style.size);
        let overflowing = glyphs.iter().find(|glyph| {
            remaining_width -= glyph.w;
            remaining_width < 0.0
        });
        let end = overflowing.map_or(glyphs.last().map_or(0, |glyph| glyph.end), |glyph| glyph.start);
        self.wrap_lines(&format!("{}…", text.get(start..end)?.trim_end()), style, Some(width)).into_iter().next()
    }

    fn wrap_lines(&mut self, text: &str, style: TextStyle, width: Option<f32>) -> Vec<(Rc<str>, LayoutLine)> {
        // Control characters have no glyph, and the shaper takes one paragraph at a time.
        let is_unprintable = |character: char| {
            (character.is_control() && character != '\n') || matches!(character, '\u{2028}' | '\u{2029}')
        };
        let text: String = text
            .chars()
            .take(MAX_CHARS)
            .map(|character| if is_unprintable(character) { ' ' } else { character })
            .collect();
        let align = match style.align {
            TextAlign::Left => Align::Left,
            TextAlign::Center => Align::Center,
            TextAlign::Right => Align::Right,
        };
        let mut lines = Vec::new();
        for paragraph in text.lines().map(|paragraph| Rc::<str>::from(paragraph.trim())) {
            let shaped = self.shape_paragraph(&paragraph, style.bold);
            let wrapped = shaped.layout(style.size, width, Wrap::WordOrGlyph, Some(align), None, Hinting::Disabled);
            lines.extend(wrapped.into_iter().map(|line| (paragraph.clone(), line)));
        }
        lines
    }

    fn shape_paragraph(&mut self, paragraph: &str, bold: bool) -> ShapeLine {
        let weight = if bold { Weight::BOLD } else { Weight::NORMAL };
        let build_attributes = |name| Attrs::new().family(Family::Name(name)).weight(weight);
        let mut attributes = AttrsList::new(&build_attributes("Noto Sans"));
        // The shaper takes a word's script from its first letter, and would not form the Bengali conjuncts in "ACIলবণ".
        for (index, matched) in paragraph.match_indices(|character| matches!(character, '\u{980}'..='\u{9ff}' | '।'))
        {
            attributes.add_span(index..index + matched.len(), &build_attributes("Noto Sans Bengali"));
        }
        let shaped = ShapeLine::new(&mut self.system, paragraph, &attributes, Shaping::Advanced, 1);
        let mut glyphs = shaped.spans.iter().flat_map(|span| &span.words).flat_map(|word| &word.glyphs);
        if self.has_system_fonts || glyphs.all(|glyph| glyph.glyph_id != 0) {
            return shaped;
        }
        self.has_system_fonts = true;
        self.system.db_mut().clone_from(&ALL_FONTS);
        self.shape_paragraph(paragraph, bold)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list_glyph_ids(fonts: &mut Fonts, text: &str) -> Vec<u16> {
        let lines = fonts.wrap_lines(text, TextStyle::new(20.0), None);
        lines.iter().flat_map(|(_, line)| &line.glyphs).map(|glyph| glyph.glyph_id).collect()
    }

    #[test]
    fn the_bundled_fonts_cover_the_catalogues_and_currency_signs() {
        let mut fonts = Fonts::new();
        let catalogs = [include_str!("../../locales/en.ftl"), include_str!("../../locales/bn.ftl")];
        for line in catalogs.into_iter().flat_map(str::lines).chain(["৳ € ₹ £ ¥ − × · • — … ০১২৩৪৫৬৭৮৯"])
        {
            for style in [TextStyle::new(20.0), TextStyle::new(20.0).with_bold()] {
                fonts.measure_width(line, style);
                assert!(!fonts.has_system_fonts, "{line}");
            }
        }
    }

    #[test]
    fn bengali_conjuncts_form_directly_after_latin_letters() {
        let mut fonts = Fonts::new();
        assert_eq!(list_glyph_ids(&mut fonts, "ক্ষ").len(), 1);
        assert_eq!(list_glyph_ids(&mut fonts, "ACIক্ষেত")[3..], list_glyph_ids(&mut fonts, "ক্ষেত"));
    }
}
