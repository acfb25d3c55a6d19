//! The rules in docs/architecture.md that the compiler does not enforce, checked against the source.

mod module_graph;

use std::fs;
use std::path::{Path, PathBuf};

use crate::module_graph::{ModuleGraph, list_source_files};

fn list_crate_directories() -> Vec<PathBuf> {
    let crates_directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates");
    fs::read_dir(crates_directory).expect("the crates directory").map(|entry| entry.expect("an entry").path()).collect()
}

#[test]
fn no_crate_has_a_cycle_between_its_modules() {
    let mut cycles = Vec::new();
    for directory in list_crate_directories() {
        let graph = ModuleGraph::read(&directory.join("src"));
        cycles.extend(graph.list_modules_in_cycles().iter().map(|module| format!("{}: {module}", directory.display())));
    }
    assert_eq!(cycles, Vec::<String>::new());
}

#[test]
fn a_cycle_is_found_through_a_nested_module_and_a_qualified_path() {
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir(directory.path().join("sales")).unwrap();
    for (name, source) in [
        ("lib.rs", "mod sales; mod stock; mod reports;"),
        ("sales/mod.rs", "mod checkout; pub use self::checkout::*;"),
        ("sales/checkout.rs", "use crate::{stock::Level};"),
        ("stock.rs", "fn sell() { super::sales::pay(); }"),
        ("reports.rs", "use crate::stock;"),
    ] {
        fs::write(directory.path().join(name), source).unwrap();
    }
    assert_eq!(ModuleGraph::read(directory.path()).list_modules_in_cycles(), ["sales", "stock"]);
}

#[test]
fn only_the_crates_that_own_a_database_contain_sql_that_writes() {
    let database_owners = ["outbox", "server", "store"];
    let write_statements = ["INSERT ", "UPDATE ", "DELETE FROM", "REPLACE INTO", "CREATE TABLE", "DROP TABLE"];
    let directories = list_crate_directories().into_iter();
    let other_crates = directories.filter(|directory| !database_owners.iter().any(|name| directory.ends_with(name)));
    let mut paths: Vec<PathBuf> =
        other_crates.flat_map(|directory| list_source_files(&directory.join("src"))).collect();
    assert!(paths.iter().any(|path| path.ends_with("till/src/sales/checkout.rs")));
    paths.retain(|path| {
        let source = fs::read_to_string(path).unwrap();
        write_statements.iter().any(|statement| source.contains(statement))
    });
    assert_eq!(paths, Vec::<PathBuf>::new());
}
