//! Text that stays text in Markdown, LaTeX and HTML.

/// For a cell of a table in GitHub's Markdown.
pub(super) fn markdown(text: &str) -> String {
    let letters = Vec::from_iter(text.chars());
    let is_in_word = |index| letters.get(index).is_some_and(|c: &char| c.is_alphanumeric());
    let mut escaped = String::new();
    for (index, &c) in letters.iter().enumerate() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            // Neither of these can start any markup.
            '_' if is_in_word(index.wrapping_sub(1)) && is_in_word(index + 1) => escaped.push(c),
            '&' if letters.get(index + 1) == Some(&' ') => escaped.push(c),
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' | '&' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// For a cell of a `tabular`. It needs no package.
pub(super) fn latex(text: &str, is_number: bool) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', c]),
            '\\' => escaped += r"\textbackslash{}",
            '~' => escaped += r"\textasciitilde{}",
            '^' => escaped += r"\textasciicircum{}",
            '<' => escaped += r"\textless{}",
            '>' => escaped += r"\textgreater{}",
            '|' => escaped += r"\textbar{}",
            '±' => escaped += r"$\pm$",
            '-' if is_number => escaped += "$-$",
            // The `\\` that ends the row before would take these for its own arguments.
            '[' | '*' if escaped.trim().is_empty() => escaped.extend(['{', c, '}']),
            // These would join the character before them in a ligature.
            '-' | '`' | '\'' if escaped.ends_with(['-', '`', '\'', '!', '?']) => {
                escaped.extend(['{', '}', c]);
            }
            _ => escaped.push(c),
        }
    }
    escaped
}

/// For the text of an element, or an attribute in double quotes.
pub fn html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_character_of_a_name_is_markup() {
        assert_eq!(markdown("a_b & 50%"), "a_b & 50%");
        assert_eq!(markdown(r"_a_ <b>\|[c](d)&lt;"), r"\_a\_ &lt;b&gt;\\\|\[c\](d)\&lt;");
        assert_eq!(latex("a_b & 50%", false), r"a\_b \& 50\%");
        assert_eq!(latex(r"[\x{y}]--", false), r"{[}\textbackslash{}x\{y\}]-{}-");
        assert_eq!(latex(" [x]", false), " {[}x]");
        assert_eq!(latex("-1.5 ± 0.2", true), r"$-$1.5 $\pm$ 0.2");
        assert_eq!(html("<a b=\"&\">"), "&lt;a b=&quot;&amp;&quot;&gt;");
    }
}
