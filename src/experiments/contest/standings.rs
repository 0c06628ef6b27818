//! What a contest found.

use super::details::GameDetails;
use super::rating::ratings;
use super::record::{Record, Scoreboard};
use crate::base::error::Error;
use crate::base::text::{joined, keywords};
use crate::rules::{Fleet, Rules, Turns};
use crate::runner::bot_record::BotRecord;
use crate::runner::identity::StrategyId;
use crate::runner::results::ERROR_RATE;
use crate::runner::results::stopping::Verdict;
use crate::stats::{Estimate, Moments, anytime_estimate};

pub(super) const MAX_SIDES: usize = 32;

/// What a [`Contest`](crate::Contest) found. It prints as the command's table.
#[derive(Clone, Debug)]
pub struct Standings {
    pub(crate) terms: Terms,
    pub(crate) planned: u64,
    pub(crate) entrants: Vec<Entrant>,
    pub(super) scoreboard: Scoreboard,
    /// For a duel that looks at its score as it goes, the lead that is too small to matter.
    pub(crate) margin: Option<f64>,
    pub(super) notes: Vec<String>,
}

/// Who plays whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Duel,
    Tournament,
    /// The first against each of the others.
    Gauntlet,
}

keywords!(Kind, "kind of contest", "duel" => Duel, "tournament" => Tournament, "gauntlet" => Gauntlet);

impl Kind {
    /// The indices of the sides that meet, A first.
    pub fn pairs(self, sides: usize) -> Vec<[usize; 2]> {
        let first_sides = if self == Kind::Gauntlet { 0..1 } else { 0..sides };
        first_sides.flat_map(|a| (a + 1..sides).map(move |b| [a, b])).collect()
    }
}

/// What decides the games of a contest, but for who plays them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub kind: Kind,
    /// With side A's fleet.
    pub rules: Rules,
    /// Side B's fleet, if it has other ships.
    pub fleet_b: Option<Fleet>,
    /// As people read it, with both sides' if they differ.
    pub placer: String,
    pub seed: u64,
    /// Whether the games are independent. A list of layouts fixes which of them meet.
    pub is_sample: bool,
}

impl Terms {
    /// As [`Terms::fields`], for the settings that version 0.2 lacks. They are `None` unless in use.
    pub(super) fn later_fields(&self) -> [(&'static str, Option<String>); 2] {
        let [.., (_, land)] = self.rules.columns();
        let fleet_b = self.fleet_b.as_ref().map(|fleet| joined(fleet.shapes(), "+"));
        [("land", self.rules.has_land().then_some(land)), ("fleet_b", fleet_b)]
    }

    /// Each setting's name and value, as all files have them.
    pub(super) fn fields(&self) -> [(&'static str, String); 10] {
        let [board, fleet, touch, reveal, turns, salvo, _] = self.rules.columns();
        [
            ("contest", self.kind.to_string()),
            board,
            fleet,
            touch,
            reveal,
            salvo,
            turns,
            ("placer", self.placer.clone()),
            ("seed", self.seed.to_string()),
            ("basis", if self.is_sample { "sample" } else { "list" }.into()),
        ]
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entrant {
    pub id: StrategyId,
    /// In its last games.
    pub timeouts_in_a_row: usize,
    pub disqualification: Option<Disqualification>,
    /// Whether the file that is being resumed has games of it.
    pub has_saved_games: bool,
    /// Its first forfeit among the games that were played one by one.
    pub first_forfeit: Option<Forfeit>,
    /// If it is a bot that has just played.
    pub bot: Option<BotRecord>,
}

/// Where a side forfeited. Earlier games come first, and then earlier pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Forfeit {
    pub solo_game: u64,
    pub sides: [usize; 2],
}

/// A bot that was taken out of a tournament, with all its games.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disqualification {
    /// Its name.
    pub name: String,
    /// Why, in a line.
    pub reason: String,
    /// The same with its command, and with the evidence unless that was lost in a file.
    pub error: Error,
}

/// A Bradley–Terry strength on the Elo scale. Those of one contest average zero.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The strategy's name.
    pub name: String,
    /// The rating.
    pub value: f64,
    /// Its 95% interval. There is none with few games, on a list of layouts, or where some
    /// strategies never took a point off the others.
    pub interval: Option<(f64, f64)>,
}

impl Standings {
    /// The games that each pair has played.
    pub fn games(&self) -> u64 {
        self.scoreboard.games
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.terms.seed
    }

    /// Whether those are all that were planned.
    pub fn is_finished(&self) -> bool {
        self.games() == self.planned
    }

    /// The indices of the strategies that were not disqualified.
    pub(crate) fn sides_left(&self) -> Vec<usize> {
        let is_left = |&side: &usize| self.entrants[side].disqualification.is_none();
        (0..self.entrants.len()).filter(is_left).collect()
    }

    /// Each pair's games, unless one of the two was disqualified. A duel has one pair.
    pub fn records(&self) -> Vec<Record> {
        let records = self.scoreboard.records_of(&self.sides_left(), None).into_iter();
        let is_sample = self.terms.is_sample;
        let has_first_mover = self.terms.rules.turns() != Turns::Rounds;
        records.map(|record| Record { is_sample, has_first_mover, ..record }).collect()
    }

    /// The lengths of a pair's games, and the causes of its forfeits. They are not known where the
    /// contest was begun by version 0.2 or earlier.
    ///
    /// ```
    /// use battlesim::{Contest, Rules};
    ///
    /// let duel = Contest::duel(Rules::default(), "hunt".parse()?, "hunt".parse()?);
    /// let standings = duel.fleet_b("2".parse()?).games(100).play()?;
    /// let details = standings.details(&standings.records()[0]).unwrap();
    /// assert!(details.mean_turns().unwrap() < 50.0);
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    pub fn details(&self, pair: &Record) -> Option<GameDetails> {
        let pair = self.scoreboard.pair_of(pair.sides)?;
        let mut details = self.scoreboard.details.as_ref()?[pair].clone();
        details.is_sample = self.terms.is_sample && self.margin.is_none();
        Some(details)
    }

    /// A rating for each strategy that was not disqualified, in the order given.
    pub fn ratings(&self) -> Vec<Rating> {
        let sides = self.sides_left();
        let rating = |(&side, estimate): (&usize, Estimate)| Rating {
            name: self.entrants[side].id.name.clone(),
            value: estimate.value,
            interval: estimate.interval().filter(|_| self.terms.is_sample),
        };
        sides.iter().zip(ratings(&self.scoreboard, &sides)).map(rating).collect()
    }

    /// What a user should hear of the contest file: an entrant whose games were played again, one
    /// that could be matched only by its name, or a file that stayed as it was.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The bots that were taken out, in the order given.
    pub fn disqualified(&self) -> Vec<&Disqualification> {
        self.entrants.iter().filter_map(|entrant| entrant.disqualification.as_ref()).collect()
    }

    /// In a duel that was to go on [until decided](crate::Contest::until_decided), A's chance of a
    /// win less B's, with an interval that holds however the duel stopped.
    pub fn lead(&self) -> Option<(f64, (f64, f64))> {
        let Record { wins: [a, b], .. } = *self.margin.and(self.records().first())?;
        let (a, b) = (i128::from(a), i128::from(b));
        let results = Moments { count: self.games(), sum: a - b, squares: a + b };
        let estimate = anytime_estimate(results, 1.0, ERROR_RATE)?;
        Some((estimate.value, estimate.interval()?))
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        Some(Verdict::of(self.lead().map(|(_, interval)| interval), self.margin?))
    }

    /// Why there are no intervals at all, if that is so.
    pub fn caveat(&self) -> Option<&'static str> {
        const NO_SAMPLE: &str = "A layouts file fixes which layouts meet, so these games are no \
            sample, and there is no interval. A solo run on the file has one.";
        (!self.terms.is_sample).then_some(NO_SAMPLE)
    }
}
