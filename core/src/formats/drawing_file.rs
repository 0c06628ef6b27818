//! A file that holds a drawing of a position.

use super::options::TableOptions;
use super::reader::TextFile;
use crate::base::error::{Result, bad_input, refuse};
use crate::game::drawing::is_drawn_row;
use crate::game::history::History;

/// Far more than a drawing of the largest board takes, with any title.
const MOST_BYTES: usize = 1 << 20;

/// Whether `file` is a drawing, and not a table of shots.
pub(super) fn is_one(file: &TextFile, options: &TableOptions) -> bool {
    let has_header = file.find_header(&["result"], options).is_some();
    !has_header && file.first_lines().any(|line| is_drawn_row(&line))
}

pub(super) fn read(file: TextFile, options: &TableOptions, history: &mut History) -> Result<()> {
    let (name, mut text) = (file.name().to_owned(), String::new());
    if *options != TableOptions::new() {
        refuse!(
            "{name}: it holds a drawing, which has no columns; leave out the options for \
             columns and rows"
        );
    }
    // A title does no harm if its letters cannot be decoded.
    file.for_each_line(|_, line| {
        text += line;
        if text.len() > MOST_BYTES {
            refuse!("{name}: it is too long for the drawing of one board");
        }
        Ok(())
    })?;
    history.add_drawing(&text).map_err(|cause| bad_input!(["{name}: ", cause]))
}
