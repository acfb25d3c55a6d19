//! The text styles and colours that A4 documents share.

use crate::typeset::TextStyle;

pub(super) const TITLE_STYLE: TextStyle = TextStyle::new(18.0).with_bold().with_max_lines(4);
pub(super) const BODY_STYLE: TextStyle = TextStyle::new(9.5).with_max_lines(16);
pub(super) const SMALL_STYLE: TextStyle = TextStyle::new(8.0).with_max_lines(30);
pub(super) const HAIRLINE_GRAY: u8 = 190;
