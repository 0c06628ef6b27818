//! The games of a match, a saved game or a shots file, for a review.

use super::matches::Match;
use super::saved_game;
use crate::base::error::{Result, refuse};
use crate::experiments::review::log::Log;
use crate::formats::log;
use crate::formats::options::TableOptions;
use crate::formats::reader::TextFile;
use crate::game::history::History;
use crate::game::referee::Referee;
use crate::game::settings::Letters;
use crate::review::log::LoggedGame;
use crate::rules::Rules;
use std::path::Path;

impl Match {
    /// A side's shots so far, for a [`Grader`](crate::Grader). Its turns are those of [`Match::turns`].
    pub fn logged(&self, side: usize) -> LoggedGame {
        self.logged_with(side, Letters::Columns)
    }

    /// With the rows lettered, it is on the transposed board, where cells have the same names.
    fn logged_with(&self, side: usize, letters: Letters) -> LoggedGame {
        let rules =
            if letters == Letters::Rows { self.rules().transposed() } else { self.rules().clone() };
        let ships = self.layout(1 - side).iter().map(|&berth| letters.swap_berth(berth));
        let mut referee = Referee::new(&rules, &Vec::from_iter(ships));
        let mut turns = Vec::new();
        for turn in self.turns(side) {
            turns.push(Vec::from_iter(turn.iter().map(|&(cell, _)| letters.swap(cell))));
        }
        for &cell in turns.iter().flatten() {
            referee.fire(cell).expect("the shots were legal the first time");
        }
        let mut player = self.name(side).to_owned();
        if self.name(0) == self.name(1) {
            player += &format!(" {}", side + 1);
        }
        LoggedGame::new(&player, "1", History::from(referee.view())).with_turns(turns)
    }
}

impl Log {
    /// Reads a shots file of one or many games under `rules`; the path `-` is standard input. Or it
    /// reads both sides of a saved game, which has its own rules.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input), with the file, the line and the cause. Also for a saved
    /// game, if `rules` are neither its own nor the default, or if there are `options`.
    pub fn load(path: impl AsRef<Path>, rules: &Rules, options: &TableOptions) -> Result<Log> {
        Log::read(path.as_ref(), &History::new(rules), options)
    }

    /// As [`Log::load`], where a shots file has its rows lettered, as in
    /// [`History::with_rows_lettered`].
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn load_with_rows_lettered(
        path: impl AsRef<Path>,
        rules: &Rules,
        options: &TableOptions,
    ) -> Result<Log> {
        Log::read(path.as_ref(), &History::with_rows_lettered(rules), options)
    }

    fn read(path: &Path, start: &History, options: &TableOptions) -> Result<Log> {
        let source = Some(path.to_owned());
        // A save may have any name, and a pipe can be read only once.
        let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        if is_json || path.is_file() && saved_game::read(path).is_ok() {
            return Ok(Log { source, ..Log::of_saved_game(path, start.rules(), options)? });
        }
        let (games, left_out) = log::read(TextFile::open(path)?, options, start)?;
        Ok(Log { rules: start.rules().clone(), games, left_out, source, is_transposed: false })
    }

    fn of_saved_game(path: &Path, rules: &Rules, options: &TableOptions) -> Result<Log> {
        let game = Match::from_saved(saved_game::read(path)?, None);
        if *options != TableOptions::new() {
            refuse!("{} is a saved game, which has no columns to choose from", path.display());
        }
        if *rules != Rules::default() && rules.solo() != game.rules().solo() {
            refuse!(
                "{} is a saved game with its own rules: {}; do not give other rules",
                path.display(),
                game.rules()
            );
        }
        let sides = [0, 1].map(|side| game.logged_with(side, game.state.settings.letters));
        let have_fired = Vec::from_iter(sides.into_iter().filter(|side| !side.turns().is_empty()));
        if have_fired.is_empty() {
            refuse!("{}: nobody has fired yet", path.display());
        }
        Ok(Log { is_transposed: game.has_rows_lettered(), ..Log::new(have_fired)? })
    }
}
