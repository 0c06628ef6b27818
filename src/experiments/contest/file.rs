//! The contest file: a row for each pair, with all that it takes to go on.
//!
//! A row has the pair's totals for people to read, and then the settings of the contest, which are
//! the same in every row. What a resumed contest needs is in `groups`, a sealed list of numbers:
//!
//! 1. the indices of the two sides;
//! 2. the [`State`] of each side, in three numbers;
//! 3. the pair's counts in each group of games, unless one of the sides is disqualified.
//!
//! `details` is another such list, with the pair's [`GameDetails`]. It is a column of its own so that
//! version 0.2 can still read the file.

use super::details::{FORFEITS, GameDetails};
use super::record::Scoreboard;
use super::standings::{Disqualification, Entrant, Kind, MAX_SIDES, Standings, Terms};
use crate::base::error::{Error, Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::text::{printable, quoted};
use crate::formats::reader::{Reader, TextFile};
use crate::formats::sealed;
use crate::formats::table::{Format, Table, Value, row};
use crate::runner::identity::StrategyId;
use crate::runner::results::file::{read_format, read_rules, read_seed};
use std::path::Path;

pub(crate) const PAIR_COLUMNS: &str =
    "a,b,games,a_wins,b_wins,draws,first_mover_wins,a_forfeits,b_forfeits,both_forfeit";
pub(crate) const DETAIL_COLUMNS: &str =
    "mean_turns,a_timeouts,a_crashes,a_illegal,b_timeouts,b_crashes,b_illegal";
/// Only a contest with shapes, land or two fleets has this format, and others have 1.
const FORMAT: u64 = 2;
/// Columns that tell a contest file from any other.
pub(crate) const MARKS: [&str; 2] = ["contest", "groups"];
/// The columns of each side's name, reason for disqualification, and identity.
const SIDE_COLUMNS: [[&str; 3]; 2] = [["a", "a_note", "a_identity"], ["b", "b_note", "b_identity"]];

/// What `groups` keeps of an entrant: its revision, its timeouts in a row, and 1 if it was
/// disqualified because there is no such program.
type State = [u64; 3];

fn state_of(entrant: &Entrant) -> State {
    match &entrant.disqualification {
        Some(out) => [entrant.id.revision.into(), 0, out.error.is_bad_input().into()],
        None => [entrant.id.revision.into(), entrant.timeouts_in_a_row as u64, 0],
    }
}

fn sealed_counts(counts: Vec<u64>) -> String {
    sealed::to_text(counts.into_iter().map(i128::from))
}

/// What `read` makes of the sealed counts in a `column` of the current row.
fn read_counts<T>(
    reader: &Reader,
    column: &str,
    read: impl FnOnce(&[u64]) -> Option<T>,
) -> Result<T> {
    let in_range = |&number: &i128| u64::try_from(number).ok().filter(|&count| count <= MAX_GAMES);
    let read = |numbers: &[i128]| read(&numbers.iter().map(in_range).collect::<Option<Vec<_>>>()?);
    let text = reader.word(reader.column(column)?)?;
    sealed::parse(column, &text, read).map_err(|cause| reader.error(cause))
}

/// The values of the [`DETAIL_COLUMNS`].
pub(crate) fn detail_values(details: Option<&GameDetails>) -> Vec<Value> {
    let forfeits = |side| FORFEITS.map(|outcome| details.map(|all| all.forfeits(side, outcome)));
    let forfeits = [0, 1].into_iter().flat_map(forfeits).map(Value::from);
    [row![details.and_then(GameDetails::mean_turns)], forfeits.collect()].concat()
}

impl Standings {
    /// The text of a contest file.
    pub fn to_csv(&self) -> String {
        let (names, settings): (Vec<_>, Vec<_>) = self.terms.fields().into_iter().unzip();
        let mut columns = format!(
            "{PAIR_COLUMNS},a_note,b_note,{},played,planned,strategies,groups,format,\
             a_identity,b_identity,{DETAIL_COLUMNS},details",
            names.join(",")
        );
        let mut later_settings = Vec::new();
        for (name, value) in self.terms.later_fields() {
            if let Some(value) = value {
                columns += &format!(",{name}");
                later_settings.push(Value::from(value));
            }
        }
        let is_usual = later_settings.is_empty() && self.terms.rules.fleet().is_straight();
        let format = if is_usual { 1 } else { FORMAT };
        let records = self.records();
        let mut rows = Vec::new();
        for (sides, counts) in self.scoreboard.counts() {
            let [a, b] = sides.map(|side| &self.entrants[side]);
            let record = records.iter().find(|record| record.sides == sides);
            let total = record.copied().unwrap_or_default();
            let counts = if record.is_some() { counts } else { Vec::new() };
            let numbers = [&sides.map(|side| side as u64)[..], &state_of(a), &state_of(b), &counts];
            let groups = sealed_counts(numbers.concat());
            let details = match record {
                Some(record) => self.details(record),
                None => self.scoreboard.details.as_ref().map(|_| GameDetails::default()),
            };

            let mut row = row![&*a.id.name, &*b.id.name, total.games()];
            row.extend(total.counts().map(Value::from));
            row.extend(
                [a, b].map(|side| side.disqualification.as_ref().map(|out| &*out.reason).into()),
            );
            row.extend(settings.iter().map(|value| value.as_str().into()));
            row.extend(row![self.games(), self.planned, self.entrants.len(), groups, format]);
            row.extend(row![a.id.identity.as_deref(), b.id.identity.as_deref()]);
            row.extend(detail_values(details.as_ref()));
            row.extend(row![details.map(|details| sealed_counts(details.counts()))]);
            row.extend(later_settings.iter().cloned());
            rows.push(row);
        }
        Table::new(&columns, rows).render(Format::Csv)
    }

    /// Reads a contest file, finished or not.
    ///
    /// # Errors
    ///
    /// [`Error::Input`], with the file, the line and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Standings> {
        Standings::read(Reader::open(path.as_ref(), &MARKS)?)
    }

    /// As [`Standings::load`], from the text of a file.
    pub(super) fn from_csv(text: &str) -> Result<Standings> {
        Standings::read(Reader::new(TextFile::of_text("the text", text)?, &MARKS)?)
    }

    pub(crate) fn read(mut reader: Reader) -> Result<Standings> {
        if !reader.next_row()? {
            refuse!("{}: there is no row below the header; is the file cut short?", reader.file());
        }
        let mut standings = read_contest(&reader)?;
        let mut missing = standings.terms.kind.pairs(standings.entrants.len());
        loop {
            let of_row = read_contest(&reader)?;
            let is_same = of_row.terms == standings.terms
                && of_row.games() == standings.games()
                && of_row.planned == standings.planned;
            if !is_same {
                return Err(
                    reader.error("this row belongs to another contest than the first row does")
                );
            }
            let sides = add_pair(&reader, &mut standings)?;
            let Some(place) = missing.iter().position(|&pair| pair == sides) else {
                return Err(reader.error("this pair comes twice"));
            };
            missing.swap_remove(place);
            if !reader.next_row()? {
                break;
            }
        }
        let lacks_games = standings.records().iter().any(|pair| pair.games() != standings.games());
        if !missing.is_empty() || lacks_games {
            refuse!("{} is cut short or damaged: it lacks the games of some pairs", reader.file());
        }
        Ok(standings)
    }
}

/// The contest that the current row belongs to, with nobody in it yet.
fn read_contest(reader: &Reader) -> Result<Standings> {
    let column = |name| reader.column(name);
    let number = |name, range| reader.number(column(name)?, range);
    read_format(reader, FORMAT)?;
    let rules = read_rules(reader, &["salvo", "turns"])?;
    let fleet_b = reader.optional("fleet_b")?.map(|column| reader.parse(column)).transpose()?;
    let terms = Terms {
        kind: reader.parse(column("contest")?)?,
        rules,
        fleet_b,
        placer: printable(&reader.word(column("placer")?)?.to_lowercase()),
        seed: read_seed(reader)?,
        is_sample: reader.word(column("basis")?)?.eq_ignore_ascii_case("sample"),
    };
    let most_sides = if terms.kind == Kind::Duel { 2 } else { MAX_SIDES as u64 };
    let sides = number("strategies", 2..=most_sides)? as usize;
    let planned = number("planned", 1..=MAX_GAMES)?;
    let mut scoreboard = Scoreboard::new(terms.kind.pairs(sides));
    scoreboard.games = number("played", 0..=planned)?;
    let entrants = vec![Entrant::default(); sides];
    Ok(Standings { terms, planned, entrants, scoreboard, margin: None, notes: Vec::new() })
}

/// Takes in the current row, and gives its sides.
fn add_pair(reader: &Reader, standings: &mut Standings) -> Result<[usize; 2]> {
    let take_in = |numbers: &[u64]| {
        let (sides, rest) = numbers.split_first_chunk()?;
        let (state_of_a, rest) = rest.split_first_chunk()?;
        let (state_of_b, counts) = rest.split_first_chunk()?;
        let sides = sides.map(|side| side as usize);
        standings.scoreboard.set_counts(sides, counts)?;
        Some((sides, [*state_of_a, *state_of_b], !counts.is_empty()))
    };
    let (sides, states, has_played) = read_counts(reader, "groups", take_in)?;
    add_details(reader, &mut standings.scoreboard, sides)?;
    for (seat, columns) in SIDE_COLUMNS.into_iter().enumerate() {
        let entrant = read_entrant(reader, columns, states[seat])?;
        if let Some(out) = entrant.disqualification.as_ref().filter(|_| has_played) {
            return Err(reader.error(format!(
                "'{}' is {}, but {} has played; empty that column, which is only for \
                 disqualifications",
                columns[1],
                quoted(&out.reason),
                quoted(&out.name)
            )));
        }
        standings.entrants[sides[seat]] = entrant;
    }
    Ok(sides)
}

/// Takes in the current row's details. If one row lacks them, none are kept.
fn add_details(reader: &Reader, scoreboard: &mut Scoreboard, sides: [usize; 2]) -> Result<()> {
    if reader.given(reader.optional("details")?).is_none() {
        scoreboard.details = None;
        return Ok(());
    }
    let record = scoreboard.records_of(&sides, None)[0];
    let is_of_the_pair =
        |details: &GameDetails| details.lengths().games() == record.games() - record.both_forfeit;
    let read = |counts: &[u64]| GameDetails::from_counts(counts).filter(is_of_the_pair);
    let details = read_counts(reader, "details", read)?;
    if let (Some(pair), Some(all)) = (scoreboard.pair_of(sides), &mut scoreboard.details) {
        all[pair] = details;
    }
    Ok(())
}

fn read_entrant(
    reader: &Reader,
    [name, note, identity]: [&str; 3],
    [revision, timeouts, is_missing]: State,
) -> Result<Entrant> {
    let name = reader.word(reader.column(name)?)?;
    let disqualification = reader.given(Some(reader.column(note)?)).map(|reason| {
        let text = printable(&reason);
        let error = if is_missing == 1 { Error::Input(text.into()) } else { Error::Strategy(text) };
        Disqualification { name: name.to_string(), error, reason: reason.into() }
    });
    let id = StrategyId::read(reader, &name, revision as u32, reader.optional(identity)?)?;
    let timeouts_in_a_row = timeouts as usize;
    Ok(Entrant { id, timeouts_in_a_row, disqualification, ..Entrant::default() })
}
