//! The layouts of a run's games, as a file or as pictures.

use crate::base::control::Control;
use crate::base::error::{Error, Result, failure};
use crate::base::game_numbers::check_game_number;
use crate::base::rng::DEFAULT_SEED;
use crate::base::simd::Simd;
use crate::formats::layouts::{COLUMNS, rows};
use crate::formats::table::{Format, RowPrinter, Table};
use crate::game::picture;
use crate::layouts::{Dealer, Placer};
use crate::rules::{Berth, Rules};
use crate::system::output::{Output, Replace, check_is_no_input};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// The layouts of games 1 to N, to be written out. [`Placer::deal`] gives them as data.
#[derive(Clone, Debug)]
#[must_use]
pub struct LayoutListing {
    rules: Rules,
    placer: Placer,
    seed: u64,
    games: Option<u64>,
    control: Control,
}

impl LayoutListing {
    /// The first layout on seed 1, or every layout of [`Placer::All`].
    pub fn new(rules: Rules, placer: Placer) -> LayoutListing {
        LayoutListing {
            rules,
            placer,
            seed: DEFAULT_SEED,
            games: None,
            control: Control::default(),
        }
    }

    /// Sets the number of layouts.
    pub fn games(self, games: u64) -> LayoutListing {
        LayoutListing { games: Some(games), ..self }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> LayoutListing {
        LayoutListing { seed, ..self }
    }

    /// Sets who may cancel.
    pub fn control(self, control: Control) -> LayoutListing {
        LayoutListing { control, ..self }
    }

    /// Writes the rows of a layouts file, or for [`Format::Table`] pictures.
    ///
    /// # Errors
    ///
    /// [`Error::DoesNotFit`] or [`Error::OutOfReach`] if the placer cannot place the fleet,
    /// [`Error::Input`] if there are not so many games, [`Error::Failed`] if the writing fails, and
    /// [`Error::Cancelled`].
    pub fn write(&self, format: Format, to: impl Write) -> Result<()> {
        self.write_with(format, to, |cause| failure!("cannot write the layouts: {cause}"))
    }

    /// Writes a layouts file, in one step that survives a crash.
    ///
    /// # Errors
    ///
    /// Those of [`LayoutListing::write`], and [`Error::OutputInUse`] for a file that is not empty.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_to(&Output::claim(path.as_ref(), Replace::Nothing)?)
    }

    /// As [`LayoutListing::save`], whatever the file holds, unless the placer was read from it.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn save_over(&self, path: impl AsRef<Path>) -> Result<()> {
        check_is_no_input(path.as_ref(), self.placer.source())?;
        self.save_to(&Output::claim(path.as_ref(), Replace::Anything)?)
    }

    pub(crate) fn save_to(&self, output: &Output) -> Result<()> {
        output.replace_with(|file| self.write_with(Format::Csv, file, |cause| output.failed(cause)))
    }

    fn write_with(
        &self,
        format: Format,
        to: impl Write,
        failed: impl Fn(io::Error) -> Error,
    ) -> Result<()> {
        let stop = &self.control.stop;
        let dealer = Dealer::unless_stopped(&self.rules, &self.placer, Simd::chosen()?, stop)?;
        let games = self.games.or(dealer.all()).unwrap_or(1);
        check_game_number(games)?;
        dealer.check_game(games)?;
        let mut to = BufWriter::new(to);
        let mut printer =
            Printer { rules: &self.rules, format, number: 0, games, band: Vec::new(), rows: None };
        dealer.deal_each(self.seed, games, |layout| {
            stop.check()?;
            to.write_all(printer.next(layout).as_bytes()).map_err(&failed)
        })?;
        to.flush().map_err(failed)
    }
}

/// Turns layouts into text one at a time, for there may be billions.
struct Printer<'a> {
    rules: &'a Rules,
    format: Format,
    number: u64,
    games: u64,
    /// The pictures that wait for the rest of their band.
    band: Vec<Vec<String>>,
    rows: Option<RowPrinter>,
}

impl Printer<'_> {
    fn next(&mut self, layout: &[Berth]) -> String {
        self.number += 1;
        if self.format == Format::Table { self.picture(layout) } else { self.rows(layout) }
    }

    fn picture(&mut self, layout: &[Berth]) -> String {
        let title = format!("Layout {}", self.number);
        self.band.push(picture::titled(&title, picture::fleet(self.rules.board(), layout)));
        if self.number < self.games && self.band.len() < picture::in_a_band(&self.band[0]) {
            return String::new();
        }
        picture::bands(&std::mem::take(&mut self.band))
    }

    fn rows(&mut self, layout: &[Berth]) -> String {
        let printer = self.rows.get_or_insert_with(|| {
            Table::new(COLUMNS, rows(self.rules, 1, layout)).printer(self.format)
        });
        let mut text = if self.number == 1 { printer.head() } else { String::new() };
        for row in rows(self.rules, self.number, layout) {
            text += &printer.row(&row);
        }
        if self.number == self.games {
            text += printer.foot();
        }
        text
    }
}
