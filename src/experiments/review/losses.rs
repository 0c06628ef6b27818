//! What a review found.

use crate::base::message::Message;
use crate::review::grader::Grade;
use crate::review::log::LoggedGame;
use crate::review::parts::Part;
use crate::rules::Rules;
use crate::stats::Estimate;

/// What a [`Review`](crate::Review) found. It prints as the command's report.
#[derive(Clone, Debug, PartialEq)]
pub struct Losses {
    pub(crate) rules: Rules,
    pub(crate) against: String,
    pub(crate) placer: String,
    pub(crate) seed: u64,
    pub(crate) is_adjusted: bool,
    pub(crate) players: Vec<PlayerLosses>,
    pub(crate) is_of_a_log: bool,
    pub(crate) graded: Vec<(LoggedGame, Vec<Grade>)>,
    pub(crate) mistakes: Vec<Mistake>,
    pub(crate) notes: Vec<Message>,
    pub(crate) is_finished: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayerLosses {
    pub name: String,
    pub games: u64,
    pub parts: Vec<PartLoss>,
}

/// One player's shots of one kind, and what they lose, as means for a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartLoss {
    pub(crate) part: Part,
    pub(crate) shots: f64,
    pub(crate) loss: Estimate,
}

impl PartLoss {
    /// The number of such shots.
    pub fn shots(&self) -> f64 {
        self.shots
    }

    /// The shots that they lose. It is negative where they are better than the reference's.
    pub fn loss(&self) -> f64 {
        self.loss.value
    }

    /// The loss's 95% interval, where the games give one. It is zero to zero if no such shot
    /// differed from the reference's.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.loss.interval()
    }
}

/// A turn that cost much.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// The game that it was played in.
    pub game: LoggedGame,
    /// Its index among that game's turns.
    pub turn: usize,
    /// Its loss, on other layouts than those by which it was picked.
    pub grade: Grade,
}

impl Losses {
    /// The names of the strategies or players that have a game, in order.
    pub fn players(&self) -> impl Iterator<Item = &str> {
        self.players.iter().map(|player| player.name.as_str())
    }

    /// One part of the games of the `player` with this name.
    pub fn part(&self, player: &str, part: Part) -> Option<PartLoss> {
        let player = self.players.iter().find(|found| found.name == player)?;
        player.parts.iter().find(|found| found.part == part).copied()
    }

    /// The positions that cost most. There are fewer than were asked for if no others lose for sure.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// Each game of a log that was graded, with a grade for each turn.
    pub fn graded(&self) -> &[(LoggedGame, Vec<Grade>)] {
        &self.graded
    }

    /// What a user should hear: the games that were left out, unfinished or forfeited.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// Whether it has every game. A review that is cancelled has those that were ready.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }
}
