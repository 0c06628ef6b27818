//! The layouts of a run's games, as a file or as pictures.

use crate::base::control::Control;
use crate::base::error::{Error, Result, failure};
use crate::base::game_numbers::check_game_number;
use crate::base::rng::DEFAULT_SEED;
use crate::base::simd::Simd;
use crate::exact::drawn_layouts::DrawnLayouts;
use crate::formats::layouts::{columns, rows};
use crate::formats::table::{Format, Table};
use crate::game::picture;
use crate::layouts::{Dealer, Placer};
use crate::rules::{Berth, Reveal, Rules};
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
    /// One for each layout, or none if they all count alike.
    weights: Vec<f64>,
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
            weights: Vec::new(),
            control: Control::default(),
        }
    }

    /// The layouts that were `drawn` under these rules. Unless the draws are exact, each is written
    /// with its weight.
    pub fn of_drawn(rules: Rules, drawn: &DrawnLayouts) -> LayoutListing {
        let weights = if drawn.is_exact() { Vec::new() } else { drawn.weights().to_vec() };
        LayoutListing::of_given(rules, drawn.iter(), weights)
    }

    /// Just these legal `layouts`, of which there must be one or more, with a weight each or none.
    #[doc(hidden)]
    pub fn of_given<'a>(
        rules: Rules,
        layouts: impl ExactSizeIterator<Item = &'a [Berth]>,
        weights: Vec<f64>,
    ) -> LayoutListing {
        // Under `labels`, a dealer would shuffle the ships' numbers, which shots may have told.
        let rules = rules.with_reveal(Reveal::Names);
        let (games, placer) = (layouts.len() as u64, Placer::of_layouts(&rules, layouts));
        LayoutListing { weights, ..LayoutListing::new(rules, placer) }.games(games)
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
        let rules = &self.rules;
        // There may be billions, so only a band of pictures is held, or the widths of the columns.
        let (mut number, mut band, mut printer) = (0, Vec::new(), None);
        dealer.deal_each(self.seed, games, |layout| {
            stop.check()?;
            let weight = self.weights.get(number as usize).copied();
            number += 1;
            let mut text = String::new();
            if format == Format::Table {
                let fleet = picture::fleet(rules, layout);
                let weight =
                    weight.map_or(String::new(), |weight| format!(", weight {weight:.2e}"));
                band.push(picture::titled(&format!("Layout {number}{weight}"), fleet));
                if number == games || band.len() >= picture::in_a_band(&band[0]) {
                    text = picture::bands(&std::mem::take(&mut band));
                }
            } else {
                let weighed = |mut row: Vec<_>| {
                    row.extend(weight.map(Into::into));
                    row
                };
                let rows = || rows(rules, number, layout).map(weighed);
                let columns = || columns(rules) + weight.map_or("", |_| ",weight");
                let new_printer = || Table::new(&columns(), rows()).printer(format);
                let printer = printer.get_or_insert_with(new_printer);
                text.extend((number == 1).then(|| printer.head()));
                text.extend(rows().map(|row| printer.row(&row)));
                text.extend((number == games).then(|| printer.foot()));
            }
            to.write_all(text.as_bytes()).map_err(&failed)
        })?;
        to.flush().map_err(failed)
    }
}
