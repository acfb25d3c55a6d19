//! Whole tables: the rows that are still reachable from their root pages.

use std::collections::{HashMap, HashSet};

use sqlx::{QueryBuilder, SqliteConnection};

use super::cells::{BtreePage, Row, Value};
use super::pages::RawDatabase;

const SCHEMA_ROOT_PAGE: u32 = 1;

/// A row's page, and its index among that page's cells.
#[derive(Debug, Clone, Copy)]
pub(super) struct CellAddress {
    pub page_number: u32,
    pub index: usize,
}

impl RawDatabase {
    /// Passes each readable row of `table` to `visit`. Returns whether every row was readable.
    pub fn visit_table(&mut self, table: &str, mut visit: impl FnMut(Row)) -> bool {
        self.visit_table_cells(table, &mut |row, _| visit(row))
    }

    /// Every row of `table`, or `None` if any part of it is unreadable.
    pub fn read_whole_table(&mut self, table: &str) -> Option<Vec<Row>> {
        let mut rows = Vec::new();
        self.visit_table(table, |row| rows.push(row)).then_some(rows)
    }

    pub(super) fn visit_table_cells(&mut self, table: &str, visit: &mut dyn FnMut(Row, CellAddress)) -> bool {
        if self.root_pages.is_none() {
            self.root_pages = Some(self.find_root_pages());
        }
        let root_page = self.root_pages.as_ref().and_then(|root_pages| root_pages.get(table));
        root_page.is_some_and(|root_page| self.visit_btree(*root_page, visit))
    }

    /// Passes every row in every leaf page to `visit`, whatever its table. Free pages yield deleted rows.
    pub(super) fn visit_all_leaves(&self, visit: &mut dyn FnMut(Row, CellAddress)) {
        for page_number in self.list_page_numbers() {
            if let Some(page) = BtreePage::read(self, page_number).filter(|page| page.is_leaf && page.has_rowids) {
                self.visit_cells(&page, page_number, visit);
            }
        }
    }

    fn find_root_pages(&self) -> HashMap<String, u32> {
        let mut root_pages = HashMap::new();
        let mut add_schema_row = |row: Row, _| {
            if let [Value::Text(kind), Value::Text(name), _, Value::Integer(root_page), Value::Text(_)] =
                &row.values[..]
                && kind == "table"
                && let Ok(root_page) = u32::try_from(*root_page)
            {
                root_pages.entry(name.clone()).or_insert(root_page);
            }
        };
        if !self.visit_btree(SCHEMA_ROOT_PAGE, &mut add_schema_row) {
            self.visit_all_leaves(&mut add_schema_row);
        }
        root_pages
    }

    /// A table with rowids is visited in their order.
    fn visit_btree(&self, root_page: u32, visit: &mut dyn FnMut(Row, CellAddress)) -> bool {
        let mut is_complete = true;
        // A damaged pointer can form a cycle.
        let mut visited_pages = HashSet::new();
        let mut pending_pages = vec![root_page];
        while let Some(page_number) = pending_pages.pop() {
            let Some(page) = BtreePage::read(self, page_number).filter(|_| visited_pages.insert(page_number)) else {
                is_complete = false;
                continue;
            };
            if page.is_leaf || !page.has_rowids {
                is_complete &= self.visit_cells(&page, page_number, visit);
            }
            if !page.is_leaf {
                pending_pages.extend((0..=page.cell_count).rev().map(|index| page.get_child(index).unwrap_or(0)));
            }
        }
        is_complete
    }

    fn visit_cells(&self, page: &BtreePage, page_number: u32, visit: &mut dyn FnMut(Row, CellAddress)) -> bool {
        let mut is_complete = true;
        for index in 0..page.cell_count {
            match page.read_row(self, index) {
                Some(row) => visit(row, CellAddress { page_number, index }),
                None => is_complete = false,
            }
        }
        is_complete
    }
}

/// Inserts rows that were read from `table` of another file, whose schema may be older: migrations only append
/// columns. A row that damage has made invalid is skipped.
pub async fn insert_rows(db: &mut SqliteConnection, table: &'static str, rows: &[Row]) -> sqlx::Result<()> {
    let select = sqlx::query_as("SELECT name, type = 'INTEGER' AND pk = 1 FROM pragma_table_info(?) ORDER BY cid");
    let columns: Vec<(String, bool)> = select.bind(table).fetch_all(&mut *db).await?;
    for row in rows.iter().filter(|row| (1..=columns.len()).contains(&row.values.len())) {
        let names: Vec<String> = columns[..row.values.len()].iter().map(|(name, _)| format!("\"{name}\"")).collect();
        let mut insert = QueryBuilder::new(format!("INSERT INTO {table} ({}) VALUES (", names.join(", ")));
        let mut parameters = insert.separated(", ");
        for (value, (_, is_rowid)) in row.values.iter().zip(&columns) {
            match value {
                Value::Null => parameters.push_bind(is_rowid.then_some(row.rowid)),
                Value::Integer(integer) => parameters.push_bind(integer),
                Value::Real(real) => parameters.push_bind(real),
                Value::Text(text) => parameters.push_bind(text),
                Value::Blob(blob) => parameters.push_bind(blob),
            };
        }
        match insert.push(")").build().execute(&mut *db).await {
            Err(error) if !is_constraint_violation(&error) => return Err(error),
            _ => {}
        }
    }
    Ok(())
}

fn is_constraint_violation(error: &sqlx::Error) -> bool {
    const SQLITE_CONSTRAINT: i32 = 19;
    const SQLITE_MISMATCH: i32 = 20;
    let code = error.as_database_error().and_then(|error| error.code()?.parse::<i32>().ok());
    code.is_some_and(|code| matches!(code & 0xff, SQLITE_CONSTRAINT | SQLITE_MISMATCH))
}
