//! A list of positioned shapes, and operations that compose them.

use cosmic_text::LayoutGlyph;
use image::RgbaImage;

pub(crate) const BLACK: u8 = 0;
/// The width of a barcode's two quiet zones together, in modules.
pub(crate) const QUIET_ZONE_MODULES: f32 = 22.0;

pub(crate) enum Shape {
    /// One line of text, positioned by its baseline. The glyphs index `text`.
    Glyphs {
        text: std::rc::Rc<str>,
        glyphs: Vec<LayoutGlyph>,
    },
    Fill {
        width: f32,
        height: f32,
        gray: u8,
    },
    Image {
        width: f32,
        height: f32,
        image: RgbaImage,
    },
}

pub(crate) struct PositionedShape {
    pub x: f32,
    pub y: f32,
    pub shape: Shape,
}

/// Positioned shapes. The unit is a printer dot or a point.
#[derive(Default)]
pub(crate) struct Canvas {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<PositionedShape>,
}

impl Canvas {
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, shapes: Vec::new() }
    }

    fn from_shape(width: f32, height: f32, shape: Shape) -> Self {
        Self { width, height, shapes: vec![PositionedShape { x: 0.0, y: 0.0, shape }] }
    }

    pub fn from_rectangle(width: f32, height: f32, gray: u8) -> Self {
        Self::from_shape(width, height, Shape::Fill { width, height, gray })
    }

    /// The logo, scaled to fit `max_width` and `max_height`. An invalid logo gives an empty canvas, so that the receipt
    /// still prints.
    pub fn from_logo(base64: &str, max_width: f32, max_height: f32) -> Self {
        let Ok(image) = crate::logo::decode_logo(base64) else { return Self::default() };
        let (pixel_width, pixel_height) = (image.width() as f32, image.height() as f32);
        let scale = (max_width / pixel_width).min(max_height / pixel_height);
        let (width, height) = ((pixel_width * scale).round().max(1.0), (pixel_height * scale).round().max(1.0));
        Self::from_shape(width, height, Shape::Image { width, height, image })
    }

    pub fn from_barcode(widths: &[u8], module_width: f32, height: f32) -> Self {
        let mut canvas = Self::default();
        for (index, &module_count) in widths.iter().enumerate() {
            let width = f32::from(module_count) * module_width;
            let element =
                if index % 2 == 0 { Self::from_rectangle(width, height, BLACK) } else { Self::new(width, height) };
            canvas.draw_at(canvas.width, 0.0, element);
        }
        canvas
    }

    /// Draws `other` at `left` and `top`, and extends this canvas to contain it.
    pub fn draw_at(&mut self, left: f32, top: f32, other: Self) {
        self.width = self.width.max(left + other.width);
        self.height = self.height.max(top + other.height);
        let translate = |PositionedShape { x, y, shape }| PositionedShape { x: x + left, y: y + top, shape };
        self.shapes.extend(other.shapes.into_iter().map(translate));
    }

    pub fn append_below(&mut self, other: Self) {
        self.draw_at(0.0, self.height, other);
    }

    pub fn append_centered(&mut self, other: Self) {
        self.draw_at(((self.width - other.width) / 2.0).floor(), self.height, other);
    }

    pub fn with_padding(self, above: f32, below: f32) -> Self {
        let mut padded = Self::new(self.width, above + self.height + below);
        padded.draw_at(0.0, above, self);
        padded
    }
}

pub(crate) fn count_modules(widths: &[u8]) -> f32 {
    widths.iter().copied().map(f32::from).sum()
}
