//! The review of a log, whose layouts are not known.

use super::Review;
use super::grading::quiet;
use super::log::Log;
use super::losses::{Losses, PlayerLosses};
use super::tally::{LossTally, sum_game};
use crate::base::error::{Error, Result, bad_input, refuse};
use crate::base::message::Mention::Setting;
use crate::base::message::{Message, message};
use crate::base::text::{counted, grouped, quoted};
use crate::formats::log::LeftOut;
use crate::layouts::Placer;
use crate::review::grader::{Grade, Grader};
use crate::review::log::LoggedGame;
use crate::review::parts::Part;
use crate::rules::Rules;
use crate::runner::results::basis::Basis;
use crate::runner::run::Run;

type Graded = Vec<(LoggedGame, Vec<Grade>)>;

impl Review {
    /// Grades every shot of a log, on layouts that are drawn from the position before it. The `run`
    /// gives the seed, the threads and the control, which counts turns. Its placer is how the
    /// opponents are expected to hide. A game whose answers are impossible is left out, with a
    /// [note](Losses::notes).
    ///
    /// ```
    /// use battlesim::{History, Log, LoggedGame, Part, Review, Rules, Run};
    ///
    /// let rules: Rules = "board 4x1, fleet 2".parse()?;
    /// let history = History::parse(&rules, "B1 hit, D1 miss, C1 sunk 2")?;
    /// let log = Log::new(vec![LoggedGame::new("Ann", "1", history)])?;
    /// let losses = Review::against("optimal".parse()?).log(&log, &Run::new(rules))?;
    /// assert_eq!(losses.part("Ann", Part::Blunders).unwrap().loss(), 1.0);
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if no game can be graded, and those of [`Grader::new`].
    pub fn log(&self, log: &Log, run: &Run) -> Result<Losses> {
        self.check()?;
        run.check_games_and_seed()?;
        if matches!(run.placer, Placer::List(_)) {
            refuse!([
                Setting("expect"),
                " takes no list of layouts; learn a habit from the list, and expect that"
            ]);
        }
        let mut run = run.bare();
        run.rules = log.rules.clone();
        let inputs = log.source.as_deref().into_iter().chain(run.placer.source());
        self.saving(inputs.collect(), || self.losses_in(log, &run))
    }

    fn losses_in(&self, log: &Log, run: &Run) -> Result<Losses> {
        let (placer, mut run) = (run.placer.to_string(), run.bare());
        if let Placer::Habit(habit) = &mut run.placer
            && log.is_transposed
        {
            *habit = habit.transposed(log.rules.transposed().board())?;
        }
        let (run, mut left_out) = (&run, log.left_out.clone());
        let games = self.possible_games(run, log, &mut left_out)?;
        let mut notes = Vec::from_iter(left_out.iter().map(why_left_out));
        if games.is_empty() {
            return Err(bad_input!(["no game can be graded: ", notes.swap_remove(0)]));
        }
        let graded = self.grade_all(run, &games)?;
        notes.extend(notes_on(&log.rules, &graded));
        let turns = graded.iter().flat_map(|(game, grades)| {
            grades.iter().enumerate().map(move |(turn, grade)| ((game, turn), grade))
        });
        Ok(Losses {
            rules: log.rules.clone(),
            against: self.reference.name().into(),
            placer,
            seed: run.seed,
            is_adjusted: false,
            players: players_of(&log.rules, &graded),
            mistakes: self.worst_of(run, turns)?,
            notes,
            is_finished: graded.len() == games.len(),
            is_of_a_log: true,
            graded,
        })
    }

    /// Adds the others to those that are `left_out`.
    fn possible_games<'a>(
        &self,
        run: &Run,
        log: &'a Log,
        left_out: &mut Vec<LeftOut>,
    ) -> Result<Vec<&'a LoggedGame>> {
        let why_impossible = |grader: &mut Grader, game: &LoggedGame| match grader.check(game) {
            Err(Error::Impossible { message, .. }) => Ok(Some(message)),
            other => other.map(|()| None),
        };
        let causes = self.with_graders(&quiet(run), &log.games, why_impossible)?;
        run.control.stop.check()?;
        let mut possible = Vec::new();
        for (game, cause) in log.games.iter().zip(causes) {
            let (player, name) = (game.player().into(), game.name().into());
            match cause {
                Some(mut cause) => {
                    if game.turns().iter().flatten().count() > game.history().shots().len() {
                        cause.push("; repeated shots are not counted in that number");
                    }
                    left_out.push(LeftOut { player, game: name, cause });
                }
                None => possible.push(game),
            }
        }
        Ok(possible)
    }

    /// If the run is cancelled, only the games whose every turn was ready.
    fn grade_all(&self, run: &Run, games: &[&LoggedGame]) -> Result<Graded> {
        let mut turns = Vec::new();
        for &game in games {
            turns.extend((0..game.turns().len()).map(|turn| (game, turn)));
        }
        let grades =
            self.with_graders(run, &turns, |grader, &(game, turn)| grader.grade(game, turn))?;
        let mut grades = grades.into_iter();
        let mut graded = Vec::new();
        for &game in games {
            if grades.len() < game.turns().len() {
                break;
            }
            graded.push((game.clone(), grades.by_ref().take(game.turns().len()).collect()));
        }
        Ok(graded)
    }
}

fn why_left_out(LeftOut { player, game, cause }: &LeftOut) -> Message {
    message![format!("game {} of {} is left out: ", quoted(game), quoted(player)), cause.clone()]
}

fn notes_on(rules: &Rules, graded: &Graded) -> Vec<Message> {
    let mut notes = Vec::new();
    let games = || graded.iter().map(|(game, _)| game);
    let unfinished = games().filter(|game| !game.is_won()).count();
    if unfinished > 0 && !rules.hides_the_end() {
        let (some, all) = (grouped(unfinished), counted(graded.len(), "game"));
        notes.push(message![
            "the fleet is not sunk in {some} of {all}; only the shots that were fired count"
        ]);
    }
    if let Some(game) = games().find(|game| game.history().first_overheard().is_some()) {
        let (name, reveal) = (quoted(game.name()), rules.reveal());
        notes.push(message![
            "the answers in game {name} tell more than the rule reveal={reveal} allows, and the reference ignores the rest; are the rules right?"
        ]);
    }
    notes
}

/// In the order of their first games.
fn players_of(rules: &Rules, graded: &Graded) -> Vec<PlayerLosses> {
    let parts = Part::all(rules);
    let mut tallies: Vec<(&str, LossTally)> = Vec::new();
    for (game, grades) in graded {
        let known = tallies.iter().position(|(name, _)| *name == game.player());
        let index = known.unwrap_or(tallies.len());
        if known.is_none() {
            tallies.push((game.player(), LossTally::new(rules, false)));
        }
        let turns = grades.iter().map(|grade| (grade.kind, grade.loss, Default::default()));
        tallies[index].1.add(&sum_game(&parts, turns));
    }
    let losses = |(name, tally): (&str, LossTally)| PlayerLosses {
        name: name.into(),
        games: tally.games(),
        parts: tally.parts(Basis::Sample),
    };
    tallies.into_iter().map(losses).collect()
}
