//! The folders of `src` keep to the order in `docs/architecture.md`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    let entries =
        fs::read_dir(path).into_iter().flatten().flat_map(|entry| sources(&entry.unwrap().path()));
    entries
        .chain([path.with_extension("rs")])
        .filter(|file| file.is_file() && !file.ends_with("tests.rs"))
        .collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first word of each path that follows a `crate::`.
fn roots(text: &str) -> Vec<&str> {
    let Some(group) = text.strip_prefix('{') else { return words(text).take(1).collect() };
    let mut depth = 0;
    let items = group.split(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    });
    items.filter_map(|item| words(item).next()).collect()
}

#[test]
fn each_layer_uses_only_those_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |path: &Path| fs::read_to_string(root.join(path)).unwrap();
    let (map, library) = (read("docs/architecture.md".as_ref()), read("src/lib.rs".as_ref()));
    let rows = map.lines().filter_map(|line| line.strip_prefix("| `")?.split('|').next());
    let layers: HashMap<_, _> = rows
        .enumerate()
        .flat_map(|(row, names)| words(names).map(move |name| (name, row)))
        .collect();
    let exports = library.split("pub use ").skip(1).map(|line| line.split(';').next().unwrap());
    let homes: HashMap<_, _> = exports
        .flat_map(|line| words(line).map(|name| (name, words(line).next().unwrap())))
        .collect();
    let (mut uses, mut against) = (0, Vec::new());
    for (layer, row) in &layers {
        for file in sources(&root.join("src").join(layer)) {
            let text = read(&file);
            let code = text
                .split("mod tests {")
                .next()
                .unwrap()
                .lines()
                .filter(|line| !line.contains("///") && !line.contains("//!"));
            let code: String = code.collect();
            for name in code
                .split("crate::")
                .skip(1)
                .flat_map(|rest| roots(rest.split(';').next().unwrap()))
            {
                let used = if layers.contains_key(name) { name } else { homes[name] };
                if used != *layer && layers[used] >= *row {
                    against.push(format!("{} uses {name}", file.display()));
                }
                uses += 1;
            }
        }
    }
    assert!(uses > 500 && against.is_empty(), "{against:#?}");
}
