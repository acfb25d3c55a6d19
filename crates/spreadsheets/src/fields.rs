//! The importable fields, and the header aliases of each.

use std::collections::HashMap;
use std::sync::LazyLock;

use roshid_domain::text;
use serde::{Deserialize, Serialize};
use strum::EnumCount;
use ts_rs::TS;

/// The kind of entity in a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Products,
    Customers,
}

/// The field of a column. `name` and `archived` apply to both subjects; those from `nickname` on, to customers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS, EnumCount)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Name,
    NameBn,
    Variant,
    Sku,
    Barcodes,
    Aliases,
    Category,
    Unit,
    Price,
    Cost,
    TaxRate,
    Stock,
    LowStock,
    /// The SKU of the product that this is a pack of, or its name if it has none.
    PackOf,
    PackSize,
    Favourite,
    Archived,
    Nickname,
    Phone,
    Address,
    TaxId,
    CreditLimit,
    Due,
}

/// In export order. Each field's first alias is its export header, and earlier aliases take precedence.
const PRODUCT_HEADERS: &[(Field, &str)] = &[
    (
        Field::Sku,
        "sku,variant sku,sku code,sku no,item code,product code,stock code,article number,item number,item no,part number,code,plu,internal reference,এসকেইউ,পণ্যের কোড,পণ্য কোড,কোড",
    ),
    (
        Field::Name,
        "name,product name,item name,name en,name english,english name,name of product,name of item,medicine name,product title,title,product,item,products,items,article,particulars,ইংরেজি নাম,পণ্যের নাম,মালের নাম,ওষুধের নাম,নাম,পণ্য,আইটেম,item description,product description,description,পণ্যের বিবরণ,বিবরণ",
    ),
    (
        Field::NameBn,
        "name_bn,bengali name,bangla name,name bengali,name bangla,name in bangla,name in bengali,bangla,bengali,বাংলা নাম,নাম বাংলা,বাংলা",
    ),
    (Field::Variant, "variant,variation name,variant name,variation,ভ্যারিয়েন্ট,ধরন"),
    (
        Field::Barcodes,
        "barcode,barcodes,variant barcode,variant barcodes,barcode number,barcode no,gtin,gtin upc ean or isbn,ean,ean13,ean code,upc,upc code,isbn,বারকোড",
    ),
    (Field::Aliases, "aliases,alias,other names,generic name,generic,keywords,অন্য নাম,জেনেরিক নাম"),
    (
        Field::Category,
        "category,reporting category,categories,category name,product category,item category,department,group,item group,ক্যাটাগরি,বিভাগ,শ্রেণি,শ্রেণী",
    ),
    (Field::Unit, "unit,uom,unit of measure,sold by,sold by weight,unit and precision,একক,ইউনিট"),
    (
        Field::Price,
        "price,selling price,sell price,sales price,retail price,price retail,regular price,variant price,default price,sale price,unit price,item price,product price,price each,price per unit,price incl vat,selling rate,sale rate,mrp,rate,বিক্রয় মূল্য,বিক্রয় দর,বিক্রির দাম,খুচরা মূল্য,দাম,মূল্য,একক মূল্য,দর",
    ),
    (
        Field::Cost,
        "cost,cost price,price cost,unit cost,cost per item,default unit cost,cost of goods,purchase price,buying price,buy price,purchase cost,purchase rate,ক্রয় মূল্য,কেনা দাম,ক্রয় দর",
    ),
    (
        Field::TaxRate,
        "tax_rate,vat rate,tax percent,vat percent,gst rate,vat,tax,gst,variant taxable,charge tax,tax status,ভ্যাটের হার,ভ্যাট,কর",
    ),
    (
        Field::Stock,
        "stock,in stock,current stock,stock quantity,stock qty,opening stock,current quantity,variant inventory qty,inventory quantity,quantity on hand,qty on hand,on hand,inventory,quantity,qty,মজুদ,মজুত,স্টক,পরিমাণ",
    ),
    (
        Field::LowStock,
        "low_stock,low stock amount,stock alert count,reorder level,reorder point,minimum stock,min stock,alert quantity,কম মজুদ,সর্বনিম্ন মজুদ",
    ),
    (Field::PackOf, "pack_of,sku of included item"),
    (Field::PackSize, "pack_quantity,quantity of included item"),
    (Field::Favourite, "favourite,favorite,প্রিয়"),
    (Field::Archived, "archived,inactive,discontinued,আর্কাইভ"),
];

const CUSTOMER_HEADERS: &[(Field, &str)] = &[
    (
        Field::Name,
        "name,customer name,full name,party name,client name,customer,client,party,first name,গ্রাহকের নাম,ক্রেতার নাম,কাস্টমারের নাম,নাম,গ্রাহক,ক্রেতা,কাস্টমার",
    ),
    (Field::Nickname, "nickname,known as,alias,ডাকনাম"),
    (
        Field::Phone,
        "phone,phone number,phone no,mobile,mobile number,mobile no,mobile phone,cell,telephone,tel,contact number,contact no,contact,default address phone,মোবাইল,মোবাইল নম্বর,মোবাইল নাম্বার,মোবাইল নং,ফোন,ফোন নম্বর,ফোন নাম্বার,ফোন নং",
    ),
    (Field::Address, "address,street address,street address 1,address 1,address line 1,default address address1,ঠিকানা"),
    (Field::TaxId, "tax_id,tax number,vat number,vat no,bin,tin,gstin,বিআইএন,টিআইএন"),
    (Field::CreditLimit, "credit_limit,due limit,limit,বাকির সীমা"),
    (
        Field::Due,
        "due,dues,opening due,current due,total due,amount due,due amount,balance due,previous due,opening balance,balance,outstanding,owes,baki,বাকি,বাকী,মোট বাকি,আগের বাকি,বকেয়া,পাওনা,জের",
    ),
    (Field::Archived, "archived,inactive,আর্কাইভ"),
];

/// Words in a header that only name a unit, as in "Price Tk".
const UNIT_WORDS: [&str; 8] = ["tk", "taka", "bdt", "usd", "eur", "inr", "টাকা", "in"];

/// The quality of a header's match to a field. A lower rank is a better match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MatchRank {
    /// The header matches only without its annotation or unit.
    is_inexact: bool,
    alias_index: usize,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct HeaderMatch {
    pub field: Field,
    pub rank: MatchRank,
}

/// The exact matches, by subject and normalised header.
static HEADER_MATCHES: LazyLock<HashMap<(Subject, String), HeaderMatch>> = LazyLock::new(|| {
    let mut matches = HashMap::new();
    for subject in [Subject::Products, Subject::Customers] {
        for &(field, aliases) in subject.get_header_aliases() {
            for (alias_index, alias) in aliases.split(',').enumerate() {
                let rank = MatchRank { is_inexact: false, alias_index };
                matches.insert((subject, normalize_header(alias)), HeaderMatch { field, rank });
            }
        }
    }
    matches
});

/// Gives one key for "Item Name", "item_name" and "ItemName".
pub(crate) fn normalize_header(header: &str) -> String {
    text::normalize_text(&text::truncate_for_display(header.trim())).replace(' ', "")
}

impl Subject {
    fn get_header_aliases(self) -> &'static [(Field, &'static str)] {
        match self {
            Self::Products => PRODUCT_HEADERS,
            Self::Customers => CUSTOMER_HEADERS,
        }
    }

    /// The fields to which a column can be mapped, in export order.
    pub fn list_fields(self) -> impl Iterator<Item = Field> {
        self.get_header_aliases().iter().map(|(field, _)| *field)
    }

    pub(crate) fn list_export_headers(self) -> Vec<String> {
        self.list_fields().map(|field| field.get_header().to_owned()).collect()
    }

    /// The field that `header` matches, either exactly or without an annotation such as "(Tk)" or "[Main shop]".
    pub(crate) fn match_header(self, header: &str) -> Option<HeaderMatch> {
        if let Some(exact_match) = HEADER_MATCHES.get(&(self, normalize_header(header))) {
            return Some(*exact_match);
        }
        let unannotated = header.split(['(', '[']).next()?;
        let words = text::normalize_text(&text::truncate_for_display(unannotated));
        let key = words.split(' ').filter(|word| !UNIT_WORDS.contains(word)).collect();
        let &HeaderMatch { field, rank } = HEADER_MATCHES.get(&(self, key))?;
        Some(HeaderMatch { field, rank: MatchRank { is_inexact: true, ..rank } })
    }
}

impl Field {
    /// The header under which it is exported.
    pub fn get_header(self) -> &'static str {
        let headers = PRODUCT_HEADERS.iter().chain(CUSTOMER_HEADERS).find(|(field, _)| *field == self);
        headers.and_then(|(_, headers)| headers.split(',').next()).unwrap_or_default()
    }

    pub(crate) fn is_number(self) -> bool {
        use Field::*;
        matches!(self, Price | Cost | TaxRate | Stock | LowStock | PackSize | CreditLimit | Due)
    }

    /// Whether several columns may be mapped to this field.
    pub(crate) fn accepts_multiple_columns(self) -> bool {
        use Field::*;
        matches!(self, Name | Variant | Barcodes | Aliases | Price | TaxRate | Address)
    }
}
