//! Positioning text, barcodes and images on a canvas, which `pdf` and `escpos` then encode.

mod bitmap;
mod canvas;
mod fonts;
pub(crate) mod roll;
mod row;

pub(crate) use self::bitmap::Bitmap;
pub(crate) use self::canvas::{BLACK, Canvas, PositionedShape, QUIET_ZONE_MODULES, Shape, count_modules};
pub(crate) use self::fonts::{Fonts, TextStyle};
pub(crate) use self::row::render_row;
