// Cargo.toml says why it is a dependency.
use libsqlite3_sys as _;

fn main() {
    println!("cargo::rerun-if-changed=migrations");
}
