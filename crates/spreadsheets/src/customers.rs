//! Importing and exporting customers and their dues.

use std::collections::HashMap;

use roshid_domain::{Money, text};

use crate::codes;
use crate::fields::{Field, Subject};
use crate::grid::{Cell, Grid};
use crate::reader::RowReader;
use crate::review::{ParseResult, ProblemCode};
use crate::row::Row;

/// One customer's row. An outer `None` means that the file does not specify the field.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CustomerRow {
    /// The row number that a spreadsheet displays.
    pub row: u32,
    pub name: Option<String>,
    pub nickname: Option<String>,
    pub phone: Option<String>,
    pub address: Option<String>,
    pub tax_id: Option<String>,
    /// The inner `None` is no limit.
    pub credit_limit: Option<Option<Money>>,
    /// Negative if the shop owes the customer.
    pub due: Option<Money>,
    pub archived: Option<bool>,
}

pub(crate) fn parse_customers(mut reader: RowReader<'_>) -> ParseResult<CustomerRow> {
    reader.require_one_of(&[Field::Name]);
    let mut first_rows = HashMap::new();
    reader.parse_rows(|row| {
        let customer = parse_customer(row)?;
        let name = customer.name.as_deref()?;
        let first_row = *first_rows.entry((name.to_lowercase(), customer.phone.clone())).or_insert(customer.row);
        if first_row != customer.row && !row.table.is_own_export {
            let name = text::truncate_for_display(name);
            let detail =
                format!("{name:?} is in row {first_row} too; add up the two, or tell them apart by name or phone");
            row.report_field_problem(Field::Name, ProblemCode::RepeatedName, detail);
        }
        Some(customer)
    })
}

fn parse_customer(row: &mut Row<'_, '_>) -> Option<CustomerRow> {
    let mut customer = CustomerRow {
        row: row.line.number,
        name: row.read_text(Field::Name).filter(|name| !name.is_empty()),
        nickname: row.read_text(Field::Nickname),
        phone: row.read_text(Field::Phone),
        address: row.read_text(Field::Address),
        tax_id: row.read_text(Field::TaxId),
        credit_limit: row.read_optional(Field::CreditLimit, Row::parse_amount),
        due: row.read_first_value(Field::Due).and_then(|value| row.parse_signed_amount(value)),
        archived: row.read_flag(Field::Archived),
    };
    if let Some(phone) = customer.phone.as_mut().filter(|phone| codes::has_dropped_zero(phone))
        && row.table.currency.code == "BDT"
        && row.read_first_value(Field::Phone).is_some_and(|value| !value.is_escaped)
    {
        phone.insert(0, '0');
    }
    if customer.name.is_none() && row.table.source.is_some() {
        // Third-party exports have customers with only a phone number or an email address.
        let email = row.table.get_text(row.line, row.table.header.find_column(&["email", "emailaddress"]));
        customer.name =
            customer.phone.clone().or_else(|| (!email.is_empty()).then(|| text::truncate_for_display(email)));
    }
    if customer.name.is_none() {
        row.report_missing_name(Field::Name);
        return None;
    }
    Some(customer)
}

/// The export of `customers`, which can be imported without loss.
pub fn build_customer_grid(customers: &[CustomerRow]) -> Grid {
    let build_cells = |customer: &CustomerRow| {
        let texts = [&customer.name, &customer.nickname, &customer.phone, &customer.address, &customer.tax_id];
        let amounts =
            [customer.credit_limit.flatten(), customer.due].map(|amount| amount.map_or(Cell::Empty, Cell::Money));
        texts
            .map(|text| Cell::from_text(text.as_deref()))
            .into_iter()
            .chain(amounts)
            .chain([Cell::from_flag(customer.archived)])
            .collect()
    };
    let rows = customers.iter().map(build_cells).collect();
    Grid { title: "Customers".into(), headers: Subject::Customers.list_export_headers(), rows }
}
