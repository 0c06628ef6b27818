use super::*;

fn file_with(text: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    fs::write(&path, text).unwrap();
    (folder, path)
}

/// No file can be renamed over a folder, just as none can over a file that Windows has locked.
fn block(path: &Path) {
    fs::remove_file(path).unwrap();
    fs::create_dir(path).unwrap();
}

#[test]
fn a_refusal_says_what_the_file_holds() {
    for (text, held) in [
        ("\nmy notes\nmore", "holds 14 bytes, beginning 'my notes'"),
        ("{\"battlesim_weights\": 1", "holds weights"),
        ("\"game\";\"strategy\";\"shots\";\"setup\"", "holds the single games of a run"),
    ] {
        let (_folder, path) = file_with(text);
        let error = Output::claim(&path, Replace::Nothing).err().unwrap();
        assert!(error.to_string().contains(held), "{error}");
        assert!(Output::claim(&path, Replace::Anything).is_ok());
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    assert!(Output::claim(&file_with("").1, Replace::Nothing).is_ok());
}

#[test]
fn a_rename_that_fails_is_tried_again() {
    let (_folder, path) = file_with("old");
    let output = Output::claim(&path, Replace::Anything).unwrap();
    block(&path);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_millis(100));
            fs::remove_dir(&path).unwrap();
        });
        output.replace("new").unwrap();
    });
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
}

#[test]
fn a_save_on_the_way_is_skipped_and_the_last_one_is_kept_beside_the_file() {
    let (_folder, path) = file_with("old");
    let output = Output::claim(&path, Replace::Anything).unwrap();
    block(&path);
    output.save(["so far"], Save::Periodic).unwrap();
    assert!(!beside(&path, "tmp").exists());

    fs::create_dir(beside(&path, "tmp")).unwrap();
    output.save(["more"], Save::Periodic).unwrap();

    let error = output.replace("all").unwrap_err();
    assert!(error.to_string().contains(".out.new"), "{error}");
    assert_eq!(fs::read_to_string(beside(&path, "new")).unwrap(), "all");
}

#[cfg(unix)]
#[test]
fn an_input_is_known_by_any_of_its_names() {
    let (folder, path) = file_with("input");
    let [soft, hard, other] = ["soft", "hard", "other"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink(&path, &soft).unwrap();
    fs::hard_link(&path, &hard).unwrap();
    for name in [&path, &soft, &hard, &folder.path().join("./out")] {
        assert!(check_is_no_input(name, [&path]).is_err(), "{name:?}");
    }
    assert!(check_is_no_input(&other, [&path]).is_ok());
}
