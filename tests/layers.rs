//! The source keeps to the map in `docs/methods/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The folders that must run in a browser as they are: those up to this one.
const LAST_OF_THE_CORE: &str = "learning";

const CRATES: [&str; 2] = ["core/src", "src"];

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The folders of `src`, in the order of the map.
fn folders() -> Vec<String> {
    let map = fs::read_to_string(project("docs/methods/architecture.md")).unwrap();
    let map = map.split("\n## ").next().unwrap();
    let names = map.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    names.map(String::from).collect()
}

/// Each file below `folder`, with its code: no tests and no comments.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs")
            && !path.to_string_lossy().ends_with("tests.rs")
        {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.split("mod tests {").next().unwrap().lines();
            let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
            found.push((path, code.join("\n")));
        }
    }
    found
}

fn sources_of(folder: &str) -> Vec<(PathBuf, String)> {
    let paths = CRATES.map(|source| project(source).join(folder));
    let found = sources(paths.iter().find(|path| path.is_dir()).unwrap());
    assert!(!found.is_empty(), "{folder}");
    found
}

/// The word that follows each `prefix`; it is empty before a group in braces.
fn words_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let is_end = |c: char| !c.is_alphanumeric() && c != '_';
    code.split(prefix).skip(1).map(move |rest| rest.split(is_end).next().unwrap())
}

#[test]
fn the_map_has_every_folder() {
    let entries = CRATES.iter().flat_map(|source| fs::read_dir(project(source)).unwrap());
    let found = entries
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_dir())
        .map(|entry| entry.file_name().into_string().unwrap());
    assert_eq!(found.collect::<BTreeSet<_>>(), folders().into_iter().collect());
}

#[test]
fn each_folder_uses_only_those_above_it_and_never_through_lib_rs() {
    let folders = folders();
    for (row, folder) in folders.iter().enumerate() {
        for (path, code) in sources_of(folder) {
            for used in words_after(&code, "crate::") {
                assert!(
                    folders[..=row].iter().any(|above| above == used),
                    "{} uses crate::{used}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn the_core_uses_no_thread_clock_file_or_system_randomness() {
    let folders = folders();
    let last = folders.iter().position(|folder| folder == LAST_OF_THE_CORE).unwrap();
    let barred = [
        "thread::",
        "Instant",
        "SystemTime",
        "fs::",
        "File",
        "std::io",
        "std::net",
        "process",
        "rand::r",
        "RandomState",
    ];
    for (path, code) in folders[..=last].iter().flat_map(|folder| sources_of(folder)) {
        // Only a caller that asks for more than one thread gets a pool.
        for word in barred
            .into_iter()
            .filter(|&word| !word.starts_with("thread") || !path.ends_with("pool.rs"))
        {
            assert!(!code.contains(word), "{} has {word}", path.display());
        }
    }
}

/// A message says `Switch("resume")`, and the command writes `--resume` for that.
#[test]
fn every_setting_that_a_message_names_is_a_flag_or_a_command() {
    let command = String::from_iter(sources_of("cli").into_iter().map(|(_, code)| code));
    let mut checked = 0;
    for code in modules().values() {
        for opening in ["Setting(\"", "Switch(\"", "Call(\"", "::given(\""] {
            for name in words_after(code, opening).filter(|&name| name != "keep_scores") {
                let spellings = [format!(" {name}: "), format!("\"{name}\"")];
                assert!(spellings.iter().any(|text| command.contains(text)), "{name}");
                checked += 1;
            }
        }
    }
    assert!(checked > 50);
}

#[test]
fn only_the_command_names_flags() {
    for (path, code) in
        folders().iter().filter(|&folder| folder != "cli").flat_map(|folder| sources_of(folder))
    {
        let flag = words_after(&code, "--")
            .find(|word| word.starts_with(|c: char| c.is_ascii_lowercase()));
        assert_eq!(flag, None, "{}", path.display());
    }
}

type Module = Vec<String>;

/// The code of every file, by its module: `["rules", "cell"]` for `core/src/rules/cell.rs`.
fn modules() -> BTreeMap<Module, String> {
    let mut modules = BTreeMap::new();
    for source in CRATES.map(project) {
        for (path, code) in sources(&source) {
            let path = path.strip_prefix(&source).unwrap().with_extension("");
            let names = path.iter().map(|name| name.to_str().unwrap().to_owned());
            modules.insert(names.filter(|name| name != "mod").collect(), code);
        }
    }
    modules
}

/// Each path of a `use` tree: `a::b` and `a::c` for `a::{b, c}`. Groups are not nested here.
fn paths_of(tree: &str) -> Vec<String> {
    let Some((stem, group)) = tree.split_once('{') else { return vec![tree.into()] };
    group.split([',', '}']).map(|name| format!("{stem}{}", name.trim())).collect()
}

/// The files that `module` imports from.
fn imports(module: &Module, modules: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let mut found = BTreeSet::new();
    for statement in modules[module].split("use ").skip(1) {
        for path in paths_of(statement.split(';').next().unwrap()) {
            let mut target = module.clone();
            for name in path.split("::") {
                match name {
                    "crate" => target.clear(),
                    "super" => drop(target.pop()),
                    _ if modules.contains_key(&[&target[..], &[name.into()]].concat()) => {
                        target.push(name.into());
                    }
                    _ => break,
                }
            }
            if target != *module && modules.contains_key(&target) {
                found.insert(target);
            }
        }
    }
    found
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let modules = modules();
    let mut left: BTreeMap<_, _> =
        modules.keys().map(|module| (module.clone(), imports(module, &modules))).collect();
    assert!(left.values().map(BTreeSet::len).sum::<usize>() > modules.len());
    // A file is in no circle if it imports none of those that are left, or if none imports it.
    loop {
        let before = left.clone();
        left.retain(|module, imports| {
            imports.iter().any(|imported| before.contains_key(imported))
                && before.values().any(|imports| imports.contains(module))
        });
        if left.len() == before.len() {
            break;
        }
    }
    let names = Vec::from_iter(left.keys().map(|module| module.join("/")));
    assert!(names.is_empty(), "there is a circle among {names:?}");
}
