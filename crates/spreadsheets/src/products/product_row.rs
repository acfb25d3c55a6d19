//! A product as a row of a file, and the names of its units and of an open price.

use roshid_domain::records::Unit;
use roshid_domain::{Money, Quantity, Rate};

/// The first name is used in exports.
pub(super) const OPEN_PRICE_NAMES: [&str; 4] = ["variable", "open", "open price", "পরিবর্তনশীল"];
/// The first name of each unit is used in exports. Any other unit, such as a box or a bottle, is a piece.
pub(super) const UNIT_NAMES: [(Unit, &[&str]); 5] = [
    (Unit::Piece, &["piece"]),
    (Unit::Kilogram, &["kg", "kgs", "kilo", "kilogram", "kilograms", "weight", "কেজি", "কিলো", "কিলোগ্রাম"]),
    (Unit::Pound, &["lb", "lbs", "pound", "pounds", "পাউন্ড"]),
    (Unit::Litre, &["litre", "litres", "liter", "liters", "l", "lt", "ltr", "লিটার"]),
    (Unit::Metre, &["metre", "metres", "meter", "meters", "m", "mtr", "মিটার"]),
];

/// One product's row. An outer `None` means that the file does not specify the field.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ProductRow {
    /// The row number that a spreadsheet displays.
    pub row: u32,
    pub name: Option<String>,
    pub name_bn: Option<String>,
    pub variant: Option<String>,
    /// Never empty when read.
    pub sku: Option<String>,
    pub category: Option<String>,
    pub barcodes: Option<Vec<String>>,
    pub aliases: Option<Vec<String>>,
    pub unit: Option<Unit>,
    /// The inner `None` is an open price.
    pub price: Option<Option<Money>>,
    pub cost: Option<Option<Money>>,
    /// The inner `None` is the shop's usual rate.
    pub tax_rate: Option<Option<Rate>>,
    pub stock: Option<Quantity>,
    pub low_stock: Option<Option<Quantity>>,
    /// The base product's SKU, or its name if it has none, and its quantity in one pack.
    pub pack: Option<Option<(String, Quantity)>>,
    pub favourite: Option<bool>,
    pub archived: Option<bool>,
}
