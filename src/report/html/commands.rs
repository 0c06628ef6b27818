//! The commands that give some results again, as far as their files tell.

use crate::base::text::joined;
use crate::experiments::contest::standings::{Kind, Standings, Terms};
use crate::experiments::sweep::results::{SETTING_COLUMNS, SweepResults, fields_of};
use crate::report::settings::{distinct, varied};
use crate::runner::command_line::{CommandLine, typed_placer};
use crate::runner::identity::{BUILT_IN, StrategyId};
use crate::runner::results::Results;
use crate::runner::results::setup::{Setup, Shard};
use crate::strategies::registry;
use crate::strategies::strategy::Strategy;
use std::collections::BTreeMap;

/// What stands for a strategy on a command line, with a placeholder where its name does not tell.
fn typed(id: &StrategyId) -> String {
    let name = &id.name;
    if id.revision == 0 && name.starts_with("bot:") {
        return name.clone();
    }
    let is_built_in = id.identity.as_ref().is_some_and(|identity| identity.starts_with(BUILT_IN));
    let is_it = |text: &&str| {
        is_built_in
            && text.parse().is_ok_and(|strategy: Strategy| Some(strategy.identity()) == id.identity)
    };
    // A name that is given to a strategy cannot have a colon.
    let given = name.replace([':', '='], "_");
    if is_it(&name.as_str()) {
        name.clone()
    } else if let Some(built_in) = Strategy::built_in().find(is_it) {
        format!("{given}={built_in}")
    } else if id.revision == 0 {
        format!("{given}=bot:<COMMAND>")
    } else {
        format!("{given}=<STRATEGY AT REVISION {}>", id.revision)
    }
}

/// The `--vary` of each parameter that gives a run's strategies of one built-in `family`. There is
/// none unless they are every combination of the values.
fn variations(run: &Results, family: &str) -> Option<Vec<String>> {
    let members = Vec::from_iter(run.ids().filter(|id| family_of(id) == family));
    let plain_name = |id: &&StrategyId| {
        let strategy = registry::parse(&id.name).ok()?;
        (Some(strategy.identity()) == id.identity).then(|| strategy.name().to_owned())
    };
    let plain_names: Vec<String> = members.iter().map(plain_name).collect::<Option<_>>()?;
    // Only a sweep names a strategy by a value that is the default. Any others can be listed.
    if members.iter().zip(&plain_names).all(|(id, name)| id.name == *name) {
        return None;
    }
    let parts = members.iter().flat_map(|id| id.name.split(':'));
    let given = Vec::from_iter(parts.filter_map(|part| part.split_once('=')));
    let (mut variations, mut combinations) = (Vec::new(), 1_usize);
    for key in distinct(given.iter().map(|(key, _)| key)) {
        let values = distinct(given.iter().filter(|(other, _)| other == key).map(|pair| pair.1));
        combinations = combinations.saturating_mul(values.len());
        variations.push(format!("{family}:{key}={}", joined(values, ",")));
    }
    let has_every_key = given.len() == members.len() * variations.len();
    (has_every_key && combinations == members.len()).then_some(variations)
}

fn family_of(id: &StrategyId) -> &str {
    id.name.split(':').next().unwrap_or_default()
}

/// The [`variations`] of each family that has some.
fn varied_families(run: &Results) -> BTreeMap<&str, Vec<String>> {
    let families = distinct(run.ids().map(family_of)).into_iter();
    families.filter_map(|family| Some((family, variations(run, family)?))).collect()
}

fn with_strategies(line: CommandLine, run: &Results) -> CommandLine {
    let varied = varied_families(run);
    let text = |id| match varied.contains_key(family_of(id)) {
        true => family_of(id).into(),
        false => typed(id),
    };
    let texts = distinct(run.ids().map(text)).into_iter();
    let line = texts.fold(line, |line, text| line.setting("strategy", text));
    varied.values().flatten().fold(line, |line, variation| line.setting("vary", variation))
}

/// Adds all of a run but its rules and its placer.
fn with_games(line: CommandLine, run: &Results) -> CommandLine {
    let line = with_strategies(line, run);
    let is_whole = run.shard == Shard::WHOLE;
    let games = if is_whole { run.games() } else { run.planned };
    line.setting_if("games", (!run.setup.is_all()).then_some(games))
        .seed(run.seed())
        .unless_usual("shard", run.shard, Shard::WHOLE)
        .switch("adjust", run.tally.is_adjusted())
        .setting_if("within", run.within)
        .setting_if("baseline", run.baseline.map(|index| &run.strategies[index].id.name))
}

pub(super) fn of_run(run: &Results) -> CommandLine {
    let is_sweep = !varied_families(run).is_empty();
    let line = CommandLine::new(if is_sweep { "sweep" } else { "run" }).rules(run.rules());
    let line =
        line.unless_usual("placer", typed_placer(run.placer(), None), Setup::default().placer);
    with_games(line, run)
}

/// One command if the settings are every combination of some values, and else one for each.
pub(super) fn of_sweep(sweep: &SweepResults) -> Vec<CommandLine> {
    let runs = Vec::from_iter(sweep.runs());
    let Some(&first) = runs.first() else { return Vec::new() };
    let fields = Vec::from_iter(sweep.settings.iter().map(|setting| setting.fields()));
    let (varied, usual) = (varied(&fields), Setup::default().fields());
    let (mut line, mut combinations) = (CommandLine::new("sweep"), 1_usize);
    for (column, key) in SETTING_COLUMNS.into_iter().enumerate() {
        let values = distinct(fields.iter().map(|values| &values[column]));
        combinations = combinations.saturating_mul(values.len());
        let typed = |value: &String| {
            if key == "placer" { typed_placer(value, None) } else { value.clone() }
        };
        let values = joined(values.into_iter().map(typed), ",");
        if varied.contains(&column) {
            line = line.setting("vary", format!("{key}={values}"));
        } else if !usual.contains(&(key, fields_of(first)[column].clone())) {
            line = line.setting(key, values);
        }
    }
    let games_of =
        |run: &Results| (run.games(), run.planned, run.seed(), run.shard, run.tally.is_adjusted());
    let is_alike = |run: &&Results| run.ids().eq(first.ids()) && games_of(run) == games_of(first);
    if varied.is_empty() || combinations != fields.len() || !runs.iter().all(is_alike) {
        return runs.into_iter().filter(|run| run.games() > 0).map(of_run).collect();
    }
    vec![with_games(line, first).setting_if("change", sweep.change.as_ref())]
}

pub(super) fn of_contest(standings: &Standings) -> CommandLine {
    let Terms { kind, rules, fleet_b, placer, seed, .. } = &standings.terms;
    let line = CommandLine::new(if *kind == Kind::Duel { "duel" } else { "tournament" });
    let line =
        standings.entrants.iter().fold(line, |line, entrant| line.argument(&typed(&entrant.id)));
    let mut line = line
        .switch("gauntlet", *kind == Kind::Gauntlet)
        .rules(rules)
        .setting_if("fleet-b", fleet_b.as_ref());
    // Naming a placer stops a bot from placing its own fleet.
    let named = placer.trim_end_matches(" (or a bot's own)");
    let has_bot = standings.entrants.iter().any(|entrant| entrant.id.revision == 0);
    let is_needed = |text: &&str| *text != Setup::default().placer || has_bot && named == placer;
    let typed = |text: &str| Some(text).filter(is_needed).map(|text| typed_placer(text, None));
    line = match named.split_once(" against ") {
        Some((a, b)) => line.setting_if("placer-a", typed(a)).setting_if("placer-b", typed(b)),
        None => line.setting_if("placer", typed(named)),
    };
    line.setting("games", standings.games()).seed(*seed)
}
