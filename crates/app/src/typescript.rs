//! Keeps the screens' types in step with the commands.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

const OUTPUT_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/src/lib/api/generated/api.ts");

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.by_name.insert(T::ident(&self.config), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two types share a name"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_generated_typescript_is_current() {
    let mut visitor = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    visitor.visit::<crate::commands::Command>();
    visitor.visit::<crate::commands::Replies>();
    visitor.visit::<roshid_domain::Error>();
    visitor.visit::<crate::Event>();
    let declarations: Vec<String> = visitor.by_name.into_values().collect();
    let text = declarations.join("\n").replace(" | { \"command\"", "\n  | { \"command\"").replace(" \n", "\n");
    let text = format!("// Generated from crates/app/src/commands by `scripts/generate`. Do not edit.\n\n{text}");
    if std::env::var_os("ROSHID_UPDATE").is_some() {
        std::fs::write(OUTPUT_PATH, &text).unwrap();
    }
    assert!(std::fs::read_to_string(OUTPUT_PATH).unwrap() == text, "run scripts/generate");
}
