//! Pieces of a page. Whatever is given to them stays text.

use crate::base::text::{joined, printable};
use crate::formats::markup::html;
use crate::formats::table::Table;

/// An element such as a heading or a paragraph.
pub(super) fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", html(&joined(text.lines().map(printable), "\n")))
}

/// It scrolls sideways where the page is too narrow.
pub(super) fn table(table: &Table) -> String {
    format!("<div class=\"table\">{}</div>\n", table.to_html())
}
