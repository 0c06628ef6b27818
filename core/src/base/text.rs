//! Small helpers for the words that users type and read.

use super::error::{Error, Result, bad_input};

/// The Jaro-Winkler similarity above which a name is offered for a word that is unknown.
const LEAST_SIMILARITY: f64 = 0.7;
/// Only so many characters of such a word are compared.
const MOST_COMPARED: usize = 40;
/// The most characters of somebody else's text that a message quotes.
pub(crate) const MOST_QUOTED: usize = 60;
/// The same for a whole line of it, or for another library's message.
pub(crate) const MOST_OF_A_LINE: usize = 200;

/// Finds `word` among `choices`, in any letter case.
pub fn choose<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
    let names = choices.iter().map(|(name, _)| *name);
    found.map(|(_, value)| *value).ok_or_else(|| unknown(what, word, names))
}

/// The error for a word that is none of `names`, with the nearest one.
pub fn unknown<'a>(what: &str, word: &str, names: impl Iterator<Item = &'a str>) -> Error {
    let names: Vec<&str> = names.collect();
    let typed: String = word.trim().to_lowercase().chars().take(MOST_COMPARED).collect();
    let nearest = names
        .iter()
        .map(|name| (strsim::jaro_winkler(&typed, name), name))
        .filter(|(similarity, _)| *similarity > LEAST_SIMILARITY)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let hint = nearest.map_or(".".into(), |(_, name)| format!("; did you mean '{name}'?"));
    bad_input!("unknown {what} {}{hint} The choices are: {}", quoted(word), names.join(", "))
}

/// Somebody else's text, made safe for a terminal.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if c.is_control() || reorders(c) { '?' } else { c }).collect()
}

/// At most `most` characters of somebody else's text, made safe for a terminal.
pub fn excerpt(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// As [`excerpt`], with each character that cannot be seen as its code, such as `<U+200B>`.
pub(crate) fn spelled_out(text: &str, most: usize) -> String {
    let mut shown = String::new();
    for c in text.chars().take(most) {
        if is_invisible(c) {
            shown += &format!("<U+{:04X}>", u32::from(c));
        } else {
            shown.push(c);
        }
    }
    if text.chars().nth(most).is_some() {
        shown += "...";
    }
    shown
}

fn is_invisible(c: char) -> bool {
    let is_formatting = matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}'
    );
    let is_odd_space = c.is_whitespace() && c != ' ';
    c.is_control() || is_formatting || is_odd_space
}

/// Somebody else's text as an error message shows it.
pub fn quoted(text: &str) -> String {
    format!("'{}'", spelled_out(text, MOST_QUOTED))
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 game`, or `2,000 games`.
pub fn counted(number: impl ToString, noun: &str) -> String {
    let number = grouped(number);
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// The items, with `separator` between them.
pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A 64-bit FNV-1a digest in hexadecimal. Files hold these, so it may never change.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> String {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    format!("{:016x}", bytes.into_iter().fold(OFFSET_BASIS, step))
}

/// Gives an enum its keywords: `CHOICES`, `Display` and `FromStr`.
#[macro_export]
macro_rules! keywords {
    ($type:ident, $what:literal, $($word:literal => $variant:ident),+) => {
        impl $type {
            #[doc(hidden)]
            pub const CHOICES: &[(&str, Self)] = &[$(($word, Self::$variant)),+];
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $word),+ })
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::base::error::Error;

            fn from_str(word: &str) -> std::result::Result<Self, Self::Err> {
                $crate::base::text::choose($what, word, Self::CHOICES)
            }
        }
    };
}

pub use keywords;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!([0, 999, 1000, 1234567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
    }

    #[test]
    fn the_digest_is_fnv_1a() {
        assert_eq!(digest(*b"foobar"), "85944171f73967e8");
    }

    #[test]
    fn quoted_text_is_short_and_holds_no_escapes() {
        assert_eq!(quoted("a\x1b[2Jb"), "'a<U+001B>[2Jb'");
        assert_eq!(quoted("\u{feff}a\u{a0}b c"), "'<U+FEFF>a<U+00A0>b c'");
        assert_eq!(quoted(&"é".repeat(500)).chars().count(), 65);
    }
}
