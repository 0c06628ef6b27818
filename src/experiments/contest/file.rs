//! The contest file: a row for each pair, with all that it takes to go on.

use super::MAX_SIDES;
use super::record::Scoreboard;
use super::standings::{Disqualification, Entrant, Kind, Standings, Terms};
use crate::base::error::{Error, Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::rng::MAX_SEED;
use crate::base::text::{grouped, joined, printable};
use crate::formats::reader::Reader;
use crate::formats::sealed;
use crate::formats::table::{Format, Table, Value, row};
use crate::rules::Rules;
use crate::runner::results::file::SparingRuns;
use crate::system::output::Output;
use std::path::Path;

pub(crate) const PAIR_COLUMNS: &str =
    "a,b,games,a_wins,b_wins,draws,first_mover_wins,a_forfeits,b_forfeits,both_forfeit";
const FORMAT: u64 = 1;
/// Columns that tell a contest file from any other.
const MARKS: [&str; 2] = ["contest", "groups"];

impl Terms {
    /// Each setting's name and value, as files have them.
    fn fields(&self) -> [(&'static str, String); 10] {
        let rules = &self.rules;
        [
            ("contest", self.kind.to_string()),
            ("board", rules.board().to_string()),
            ("fleet", joined(rules.fleet().lengths(), "+")),
            ("touch", rules.touch().to_string()),
            ("reveal", rules.reveal().to_string()),
            ("salvo", rules.salvo().to_string()),
            ("turns", rules.turns().to_string()),
            ("placer", self.placer.clone()),
            ("seed", self.seed.to_string()),
            ("basis", if self.is_sample { "sample" } else { "list" }.into()),
        ]
    }
}

impl Entrant {
    /// What a file keeps of it, but for its name and any reason why it is out.
    fn state(&self) -> [u64; 3] {
        let is_misnamed =
            self.disqualification.as_ref().is_some_and(|out| out.error.is_bad_input());
        let timeouts = if self.disqualification.is_some() { 0 } else { self.timeouts_in_a_row };
        [self.revision.into(), timeouts as u64, is_misnamed.into()]
    }
}

impl Standings {
    /// The text of a contest file.
    pub fn to_csv(&self) -> String {
        let (names, settings): (Vec<_>, Vec<_>) = self.terms.fields().into_iter().unzip();
        let records = self.records();
        let row = |(sides, counts): ([usize; 2], Vec<u64>)| {
            let both = sides.map(|side| &self.entrants[side]);
            let record = records.iter().find(|record| record.sides == sides);
            let total = record.copied().unwrap_or_default();
            let mut row = row![both[0].name.as_str(), both[1].name.as_str(), total.games()];
            row.extend(total.counts().map(Value::from));
            row.extend(
                both.map(|own| own.disqualification.as_ref().map(|out| out.reason.as_str()).into()),
            );
            row.extend(settings.iter().map(|value| value.as_str().into()));
            let head = [sides[0] as u64, sides[1] as u64]
                .into_iter()
                .chain(both.into_iter().flat_map(Entrant::state));
            let groups = sealed::to_text(
                head.chain(record.map(|_| counts).unwrap_or_default()).map(i128::from),
            );
            [row, row![self.games(), self.planned, self.entrants.len(), groups, FORMAT]].concat()
        };
        let columns = format!(
            "{PAIR_COLUMNS},a_note,b_note,{},played,planned,strategies,groups,format",
            names.join(",")
        );
        Table::new(&columns, self.scoreboard.counts().map(row)).render(Format::Csv)
    }

    /// Writes a contest file, in one step that survives a crash.
    ///
    /// # Errors
    ///
    /// Those of [`Results::save`](crate::Results::save).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Output::claim(path.as_ref())?.replace(&self.to_csv())
    }

    /// Reads a contest file, finished or not.
    ///
    /// # Errors
    ///
    /// [`Error::Input`], with the file, the line and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Standings> {
        Standings::read(Reader::open(path.as_ref(), &MARKS)?)
    }

    pub(crate) fn read(mut reader: Reader) -> Result<Standings> {
        if !reader.next_row()? {
            refuse!("{}: there is no row below the header; is the file cut short?", reader.file());
        }
        let mut standings = read_contest(&reader)?;
        let mut missing = standings.terms.kind.pairs(standings.entrants.len());
        loop {
            let own = read_contest(&reader)?;
            if (&own.terms, own.games(), own.planned)
                != (&standings.terms, standings.games(), standings.planned)
            {
                return Err(reader.error("this row is of another contest than the first"));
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
        if !missing.is_empty()
            || standings.records().iter().any(|own| own.games() != standings.games())
        {
            refuse!("{} is cut short or damaged: it lacks the games of some pairs", reader.file());
        }
        Ok(standings)
    }

    /// Takes over the games that were saved at `path`, if they are those of this contest.
    pub(super) fn resume(&mut self, path: &Path) -> Result<()> {
        let saved = Standings::load(path)?;
        let settings = |own: &Standings| {
            let names =
                ("strategies", joined(own.entrants.iter().map(|own| printable(&own.name)), ","));
            let revisions = ("revision", joined(own.entrants.iter().map(|own| own.revision), ","));
            own.terms.fields().into_iter().chain([names, revisions])
        };
        let cannot = |name, theirs, ours| {
            Error::Mismatch(format!(
                "cannot resume {}: it has {name} {theirs}, and this contest has {ours}",
                path.display()
            ))
        };
        if let Some(((name, theirs), (_, ours))) =
            settings(&saved).zip(settings(self)).find(|(a, b)| a != b)
        {
            return Err(cannot(name, theirs, ours));
        }
        if saved.games() > self.planned {
            return Err(cannot("`games`", grouped(saved.games()), grouped(self.planned)));
        }
        (self.entrants, self.scoreboard) = (saved.entrants, saved.scoreboard);
        Ok(())
    }
}

/// The games played and planned, if the file holds a contest that is not finished.
pub(crate) fn unfinished(path: &Path) -> Option<(u64, u64)> {
    let mut reader = Reader::open(path, &MARKS).ok()?;
    reader.next_row().ok()?;
    let standings = read_contest(&reader).ok().filter(|own| !own.is_finished())?;
    Some((standings.games(), standings.planned))
}

/// The contest that the current row belongs to, with nobody in it yet.
fn read_contest(reader: &Reader) -> Result<Standings> {
    let column = |name| reader.column(name);
    let number = |name, range| reader.number(column(name)?, range);
    let format = number("format", 1..=u64::MAX)?;
    if format > FORMAT {
        return Err(
            reader.error(format!("format {format} is newer than this battlesim reads; upgrade it"))
        );
    }
    let rules = Rules::new(reader.parse(column("board")?)?, reader.parse(column("fleet")?)?)
        .map_err(|cause| reader.error(cause))?
        .with_touch(reader.parse(column("touch")?)?)
        .with_reveal(reader.parse(column("reveal")?)?)
        .with_salvo(reader.parse(column("salvo")?)?)
        .with_turns(reader.parse(column("turns")?)?);
    let kind: Kind = reader.parse(column("contest")?)?;
    let most_sides = if kind == Kind::Duel { 2 } else { MAX_SIDES as u64 };
    let (sides, planned) =
        (number("strategies", 2..=most_sides)? as usize, number("planned", 1..=MAX_GAMES)?);
    let mut scoreboard = Scoreboard::new(kind.pairs(sides));
    scoreboard.games = number("played", 0..=planned)?;
    let nobody =
        Entrant { name: String::new(), revision: 0, timeouts_in_a_row: 0, disqualification: None };
    let terms = Terms {
        kind,
        rules,
        placer: printable(&reader.word(column("placer")?)?.to_lowercase()),
        seed: number("seed", 0..=MAX_SEED)?,
        is_sample: reader.word(column("basis")?)?.eq_ignore_ascii_case("sample"),
    };
    Ok(Standings { terms, planned, entrants: vec![nobody; sides], scoreboard, margin: None })
}

/// Takes in the current row, and gives its sides.
fn add_pair(reader: &Reader, standings: &mut Standings) -> Result<[usize; 2]> {
    let take_in = |numbers: &[i128]| {
        let in_range = |&number| u64::try_from(number).ok().filter(|&number| number <= MAX_GAMES);
        let numbers: Vec<u64> = numbers.iter().map(in_range).collect::<Option<_>>()?;
        let (&[a, b, ref states @ ..], counts) = numbers.split_first_chunk::<8>()?;
        let sides = [a as usize, b as usize];
        standings.scoreboard.set_counts(sides, counts)?;
        Some((sides, *states))
    };
    let groups = reader.word(reader.column("groups")?)?;
    let (sides, states) =
        sealed::parse("groups", &groups, take_in).map_err(|cause| reader.error(cause))?;
    let columns = [["a", "a_note"], ["b", "b_note"]];
    for ((side, [name, note]), &[revision, timeouts, is_misnamed]) in
        sides.into_iter().zip(columns).zip(states.as_chunks().0)
    {
        let name = reader.word(reader.column(name)?)?.into_owned();
        let disqualification = reader.given(Some(reader.column(note)?)).map(|reason| {
            let kind = if is_misnamed == 1 { Error::Input } else { Error::Strategy };
            Disqualification {
                name: name.clone(),
                error: kind(printable(&reason)),
                reason: reason.into(),
            }
        });
        standings.entrants[side] = Entrant {
            name,
            revision: revision as u32,
            timeouts_in_a_row: timeouts as usize,
            disqualification,
        };
    }
    Ok(sides)
}
