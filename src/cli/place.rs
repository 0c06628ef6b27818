//! `place`: the layouts of a run.

use super::args::{DealArgs, FormatArg, RuleArgs, is_stdout};
use super::terminal::note;
use super::{args, terminal};
use crate::base::error::{Error, Result};
use crate::base::simd::Simd;
use crate::game::picture;
use crate::io::layouts::{COLUMNS, rows};
use crate::io::output::Output;
use crate::io::table::{Format, Table};
use crate::layouts::{Dealer, Placer};
use crate::rules::{Berth, Rules};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim place --games 6
  battlesim place --games 1000 --placer edge --output layouts.csv")]
pub(super) struct Args {
    /// How many layouts, or "all" [default: 1]
    #[arg(long, value_name = "N", value_parser = args::parse_how_many, allow_negative_numbers = true)]
    games: Option<args::HowMany>,
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    format: FormatArg,
    /// Save a layouts file; "-" prints it
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let rules = args.rules.rules()?;
    args::spare_layouts(&args.deal.placer, args.output.as_deref())?;
    let ((placer, games), seed) =
        (args.deal.placer_for(args.games, &rules)?, args.deal.seed.resolve());
    let games = match games {
        None if placer == Placer::All => Dealer::new(&rules, &placer, Simd::chosen()?)?.all(),
        games => games,
    };
    let layouts = Listing { rules: &rules, placer: &placer, seed, games: games.unwrap_or(1) };
    match &args.output {
        Some(path) if !is_stdout(path) => {
            layouts.save(&Output::claim(path)?)?;
            note(&format!("Saved {}.", path.display()));
            Ok(())
        }
        Some(_) => layouts.print(Format::Csv),
        None => layouts.print(args.format.format),
    }
}

/// The layouts of games 1 to `games`.
pub(super) struct Listing<'a> {
    pub rules: &'a Rules,
    pub placer: &'a Placer,
    pub seed: u64,
    pub games: u64,
}

impl Listing<'_> {
    pub fn print(&self, format: Format) -> Result<()> {
        self.write(format, io::stdout(), &terminal::stdout_failed)
    }

    pub fn save(&self, output: &Output) -> Result<()> {
        output.replace_with(|file| self.write(Format::Csv, file, &|cause| output.failed(cause)))
    }

    fn write(
        &self,
        format: Format,
        to: impl Write,
        failed: &dyn Fn(io::Error) -> Error,
    ) -> Result<()> {
        let (rules, stop, mut to) = (self.rules, terminal::catch_interrupts(), BufWriter::new(to));
        let (mut printer, mut band, mut number) = (None, Vec::new(), 0);
        self.placer.deal(rules, self.seed, self.games, |layout: &[Berth]| {
            stop.check()?;
            number += 1;
            let (mut text, is_last) = (String::new(), number == self.games);
            if format == Format::Table {
                band.push(picture::titled(
                    &format!("Layout {number}"),
                    picture::fleet(rules.board(), layout),
                ));
                if is_last || band.len() >= picture::in_a_band(&band[0]) {
                    text = picture::bands(&std::mem::take(&mut band));
                }
            } else {
                let printer = printer.get_or_insert_with(|| {
                    let printer = Table::new(COLUMNS, rows(rules, 1, layout)).printer(format);
                    text = printer.head();
                    printer
                });
                rows(rules, number, layout).for_each(|row| text += &printer.row(&row));
                text += if is_last { printer.foot() } else { "" };
            }
            to.write_all(text.as_bytes()).map_err(failed)
        })?;
        to.flush().map_err(failed)
    }
}
