//! The document model: formatted, translated text that the screen, PDF and ESC/POS renderers share.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A receipt, report or label, from top to bottom.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Document {
    pub blocks: Vec<Block>,
}

/// A full-width element. Its text is never markup, wraps when it is too long, and may contain line breaks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Block {
    /// The shop's logo, centred.
    Logo {
        /// A PNG or JPEG in base64.
        image: String,
    },
    Text {
        text: String,
        align: TextAlign,
        size: TextSize,
        bold: bool,
    },
    /// A label on the left, which wraps, and a value on the right.
    Row {
        left: String,
        right: String,
        size: TextSize,
        bold: bool,
    },
    /// A horizontal rule.
    Rule,
    /// Vertical space of half a line.
    Gap,
    /// A barcode, centred, with its text underneath.
    Code {
        text: String,
        /// The widths of alternating bars and spaces, in modules. Leave a quiet zone of ten modules on each side.
        bars: Vec<u8>,
    },
}

/// Horizontal alignment.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TextAlign {
    Left,
    Center,
    Right,
}

/// Small is about 0.85 of normal, and large about 1.4.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TextSize {
    Small,
    Normal,
    Large,
}

/// A paper width, which determines the number of dots in a printed row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Paper {
    /// 384 dots.
    Mm58,
    /// 576 dots.
    #[default]
    Mm80,
    /// 512 dots: 80 mm paper in a 180 dpi printer.
    Mm80Narrow,
    /// 640 dots.
    Mm82,
}

impl Paper {
    pub fn get_dot_width(self) -> u16 {
        match self {
            Self::Mm58 => 384,
            Self::Mm80Narrow => 512,
            Self::Mm80 => 576,
            Self::Mm82 => 640,
        }
    }
}
