//! Which modules of a crate name which, read from its source with `syn`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use syn::UseTree;
use syn::visit::Visit;

type ModulePath = Vec<String>;

/// An edge joins two siblings, or a module's own file and one of its children. A reference between deeper modules is
/// lifted to those of their ancestors that are siblings.
pub struct ModuleGraph {
    edges: BTreeSet<(ModulePath, ModulePath)>,
}

#[derive(Default)]
struct PathCollector {
    paths: Vec<Vec<String>>,
}

impl PathCollector {
    fn add_use_tree(&mut self, mut prefix: Vec<String>, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                self.add_use_tree(prefix, &path.tree);
            }
            UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
                prefix.push(ident.to_string());
                self.paths.push(prefix);
            }
            UseTree::Glob(_) => self.paths.push(prefix),
            UseTree::Group(group) => group.items.iter().for_each(|item| self.add_use_tree(prefix.clone(), item)),
        }
    }
}

impl Visit<'_> for PathCollector {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use_tree(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }

    /// An inline module holds its file's unit tests.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

pub fn list_source_files(directory: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).expect("a source directory").map(|entry| entry.expect("an entry").path());
    let files = paths.flat_map(|path| if path.is_dir() { list_source_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

fn get_module_path(source_directory: &Path, file: &Path) -> ModulePath {
    let relative_path = file.strip_prefix(source_directory).expect("a file in the crate").with_extension("");
    let segments = relative_path.iter().map(|segment| segment.to_string_lossy().into_owned());
    segments.filter(|segment| !["lib", "main", "mod"].contains(&segment.as_str())).collect()
}

/// The deepest of `modules` that `path` names, when it is written in the module `origin`.
fn resolve_path(origin: &ModulePath, path: &[String], modules: &BTreeSet<ModulePath>) -> ModulePath {
    let mut target = origin.clone();
    for segment in path {
        match segment.as_str() {
            "crate" => target.clear(),
            "super" => drop(target.pop()),
            "self" => {}
            _ => {
                target.push(segment.clone());
                if !modules.contains(&target) {
                    target.pop();
                    break;
                }
            }
        }
    }
    target
}

impl ModuleGraph {
    pub fn read(source_directory: &Path) -> Self {
        let files = list_source_files(source_directory);
        let modules: BTreeSet<ModulePath> = files.iter().map(|file| get_module_path(source_directory, file)).collect();
        let mut edges = BTreeSet::new();
        for file in &files {
            let origin = get_module_path(source_directory, file);
            let mut collector = PathCollector::default();
            collector.visit_file(&syn::parse_file(&fs::read_to_string(file).expect("a source file")).expect("Rust"));
            for target in collector.paths.iter().map(|path| resolve_path(&origin, path, &modules)) {
                let depth = origin.iter().zip(&target).take_while(|(left, right)| left == right).count() + 1;
                let lift = |path: &ModulePath| path.iter().take(depth).cloned().collect::<ModulePath>();
                if origin != target {
                    edges.insert((lift(&origin), lift(&target)));
                }
            }
        }
        Self { edges }
    }

    /// Removes edges that leave a source or enter a sink until none is left. What remains lies on or between cycles.
    pub fn list_modules_in_cycles(mut self) -> Vec<String> {
        loop {
            let (origins, targets): (BTreeSet<_>, BTreeSet<_>) = self.edges.iter().cloned().unzip();
            let edge_count = self.edges.len();
            self.edges.retain(|(origin, target)| targets.contains(origin) && origins.contains(target));
            if self.edges.len() == edge_count {
                return origins.iter().map(|path| path.join("::")).collect();
            }
        }
    }
}
