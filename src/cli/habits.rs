//! `learn` and `equilibrium`, which write habit files.

use super::args::{OverwriteArg, SetupArgs};
use super::columns::CellColumnArgs;
use super::progress::Meter;
use super::terminal::{self, note};
use super::values::parse_count;
use super::{notes, outputs};
use crate::base::error::Result;
use crate::experiments::defaults;
use crate::experiments::learn::Learn;
use crate::experiments::search::equilibrium::Equilibrium;
use crate::formats::table::Table;
use crate::layouts::Habit;
use std::fmt::Display;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim learn layouts.csv --output ann.json
  battlesim learn counts.csv --board 8 --fleet 4,3,2 --output club.json
  battlesim learn theirs.csv --column cell=square --column count=games --where whose=person")]
pub(super) struct LearnArgs {
    /// A file of layouts, a file of boards drawn as grids, or CSV with the columns "cell" and
    /// "count". With "-", read standard input
    file: PathBuf,
    #[command(flatten)]
    columns: CellColumnArgs,
    #[command(flatten)]
    shared: HabitArgs,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim equilibrium --board 4 --fleet 3 --output best.json
  battlesim equilibrium --rules compact --games 1M --output best.json")]
pub(super) struct EquilibriumArgs {
    /// How many games the search may play, if the board is too large to solve exactly
    #[arg(long, value_name = "N", default_value = defaults::EQUILIBRIUM_GAMES, value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    games: u64,
    #[command(flatten)]
    shared: HabitArgs,
}

#[derive(clap::Args)]
struct HabitArgs {
    /// Save the habit as JSON. With "-", print the JSON in place of the summary
    #[arg(long, value_name = "HABIT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    replace: OverwriteArg,
    #[command(flatten)]
    setup: SetupArgs,
}

impl HabitArgs {
    fn print(&self, habit: &Habit, for_people: impl Display, table: &Table) -> Result<()> {
        if outputs::prints(&self.output) {
            return terminal::print(&habit.to_json(self.setup.rules.rules()?.board())?);
        }
        self.setup.format.print(for_people, table)?;
        match self.output.as_ref().map(|path| path.display()) {
            Some(path) => note(&format!(
                "Saved the habit. To hide by it, use --placer habit:{path}. To play against it, use \
                 --strategy lookahead:expect={path}"
            )),
            None => note("Add --output FILE to keep the habit."),
        }
        Ok(())
    }
}

pub(super) fn learn(LearnArgs { file, columns, shared }: LearnArgs) -> Result<()> {
    let run = shared.setup.run()?;
    let mut learn = Learn::from_table(&file, &run.rules, &columns.options())?;
    learn.files = shared.replace.files(outputs::file(&shared.output));
    let meter = Meter::new("steps");
    let learned = learn.fit(&run.control(meter.control())).inspect_err(notes::nothing_saved)?;
    meter.finish();
    shared.print(learned.habit(), &learned, &learned.to_table())
}

pub(super) fn equilibrium(EquilibriumArgs { games, shared }: EquilibriumArgs) -> Result<()> {
    let search = Equilibrium { files: shared.replace.files(outputs::file(&shared.output)) };
    let meter = Meter::new("games");
    let value = search
        .search(&shared.setup.run()?.games(games).control(meter.control()))
        .inspect_err(notes::nothing_saved)?;
    meter.finish();
    if !value.is_exact() && !shared.setup.format.is_for_people() {
        note("The lower and the upper value are estimates from a search. Neither is proved.");
    }
    shared.print(value.habit(), &value, &value.to_table())
}
