//! A bot's command as one line, and as the words that the system is given.

/// The words as a shell would find them, or `None` if a quote is not closed.
pub(super) fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_keeping_backslashes(command) } else { shlex::split(command) }
}

/// On Windows, a backslash separates folders.
fn split_keeping_backslashes(command: &str) -> Option<Vec<String>> {
    // No command can hold a NUL, so it can stand for a backslash that is to be left alone.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// `word`, quoted so that a shell or `split` takes it as one.
///
/// `shlex` would also quote `5,4,3` and `hit=2`, which the Windows prompt then misreads, and it
/// would double the backslashes of a Windows path.
pub fn quote(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || ",.:=/_-".contains(c));
    if is_plain && !word.is_empty() {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r#"'"'"'"#))
}

/// The line that splits into `words`, whatever a backslash means.
pub fn join(words: &[String]) -> String {
    crate::base::text::joined(words.iter().map(|word| quote(word)), " ")
}

/// The command `template` with `path` for each `{}`, or after it if it has none.
pub fn filled(template: &str, path: &str) -> Option<String> {
    let mut words = split(template)?;
    if !words.iter().any(|word| word.contains("{}")) {
        words.push("{}".into());
    }
    Some(join(&Vec::from_iter(words.iter().map(|word| word.replace("{}", path)))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let command = r#""C:\Program Files\py.exe" .\bot.py \\host\share "out dir\""#;
        assert_eq!(
            split_keeping_backslashes(command).unwrap(),
            [r"C:\Program Files\py.exe", r".\bot.py", r"\\host\share", r"out dir\"]
        );
    }

    #[test]
    #[cfg(not(windows))]
    fn elsewhere_a_backslash_escapes() {
        assert_eq!(split(r"my\ bot \'").unwrap(), ["my bot", "'"]);
    }

    #[test]
    fn joined_words_split_into_the_same_words() {
        let words = ["py", r"C:\my bots\", "it's", r#"\"q""#, "", "#1", "$x"].map(String::from);
        for split in [shlex::split, split_keeping_backslashes] {
            assert_eq!(split(&join(&words)).unwrap(), words);
        }
    }
}
