//! Mapping a table's columns to fields, by their headers or by the user's selection.

use crate::fields::{Field, Subject, normalize_header};
use crate::header::Header;
use crate::source::Source;

pub(crate) struct ColumnMapping {
    /// The field of each column.
    pub columns: Vec<Option<Field>>,
    /// The fields that accept one column, but that several columns match equally.
    pub ambiguous_fields: Vec<Field>,
}

impl ColumnMapping {
    pub fn from_header(header: &Header, subject: Subject) -> Self {
        let source = Source::detect(header);
        let matches: Vec<_> = header.names.iter().map(|name| subject.match_header(name)).collect();
        let mut columns = vec![None; matches.len()];
        let mut ambiguous_fields = Vec::new();
        for field in subject.list_fields() {
            let get_rank = |column: usize| matches[column].filter(|found| found.field == field).map(|found| found.rank);
            let mut candidates: Vec<usize> = (0..matches.len()).filter(|&column| get_rank(column).is_some()).collect();
            candidates.sort_by_key(|&column| get_rank(column));
            let accepted_count = if field == Field::Barcodes { candidates.len() } else { 1 };
            for &column in candidates.iter().take(accepted_count) {
                columns[column] = Some(field);
            }
            let is_tied = candidates.get(accepted_count).is_some_and(|&next| get_rank(next) == get_rank(candidates[0]));
            if is_tied && source.is_none() {
                ambiguous_fields.push(field);
            }
        }
        match (subject, source) {
            (Subject::Customers, _) => match_extra_customer_columns(header, &mut columns),
            (Subject::Products, Some(source)) => source.match_columns(header, &mut columns),
            (Subject::Products, None) => match_extra_product_columns(header, &mut columns),
        }
        Self { columns, ambiguous_fields }
    }

    /// Ignores the fields of `selection` that do not belong to `subject`, or that are beyond the header's columns.
    pub fn from_selection(header: &Header, subject: Subject, selection: &[Option<Field>]) -> Self {
        let belongs_to_subject = |selected: &Field| subject.list_fields().any(|field| field == *selected);
        let get_field = |column: usize| selection.get(column)?.filter(belongs_to_subject);
        let columns: Vec<_> = (0..header.names.len()).map(get_field).collect();
        let is_repeated = |field: &Field| columns.iter().flatten().filter(|selected| *selected == field).count() > 1;
        let single_column_fields = subject.list_fields().filter(|field| !field.accepts_multiple_columns());
        let ambiguous_fields = single_column_fields.filter(is_repeated).collect();
        Self { columns, ambiguous_fields }
    }
}

fn match_extra_product_columns(header: &Header, columns: &mut [Option<Field>]) {
    if !columns.contains(&Some(Field::Variant)) {
        let variant_keys = ["size", "colour", "color", "strength", "সাইজ", "রং"];
        match_unassigned_columns(header, columns, Field::Variant, &variant_keys);
    }
    if !columns.contains(&Some(Field::NameBn)) {
        match_unassigned_columns(header, columns, Field::NameBn, &["নাম", &normalize_header("পণ্যের নাম")]);
    }
    match_unassigned_columns(header, columns, Field::Barcodes, &["barcode1", "barcode2", "barcode3"]);
}

fn match_extra_customer_columns(header: &Header, columns: &mut [Option<Field>]) {
    if header.find_column(&["firstname"]).is_some_and(|column| columns[column].is_some()) {
        match_unassigned_columns(header, columns, Field::Name, &["middlename", "lastname", "surname"]);
    }
    let second_address_lines = ["streetaddress2", "address2", "addressline2", "defaultaddressaddress2"];
    match_unassigned_columns(header, columns, Field::Address, &second_address_lines);
    match_unassigned_columns(header, columns, Field::Address, &["city", "defaultaddresscity"]);
}

fn match_unassigned_columns(header: &Header, columns: &mut [Option<Field>], field: Field, keys: &[&str]) {
    for (column, key) in columns.iter_mut().zip(&header.keys) {
        if column.is_none() && keys.contains(&key.as_str()) {
            *column = Some(field);
        }
    }
}
