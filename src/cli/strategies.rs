//! From the words on a command line to strategies.

use super::values::parse_positive;
use super::{notes, outputs};
use crate::base::error::{Result, refuse};
use crate::base::text::{printable, quoted, unknown};
use crate::bots::program::BotOptions;
use crate::bots::strategy_text::{command_of, parse_named, split_name};
use crate::bots::words;
use crate::strategies::strategy::Strategy;
use std::path::Path;
use std::time::Duration;

#[derive(clap::Args)]
#[command(next_help_heading = "Bots")]
pub(super) struct BotArgs {
    /// How long a bot may take to answer [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = parse_positive, allow_negative_numbers = true)]
    move_time: Option<f64>,
    /// How long a bot may take to start [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = parse_positive, allow_negative_numbers = true)]
    start_time: Option<f64>,
    /// Show what bots write to standard error
    #[arg(long)]
    bot_stderr: bool,
}

#[derive(clap::Args)]
pub(super) struct EachArgs {
    /// Treat every argument that is a file as a bot, and start it with this command. {} stands for
    /// the file, as in "python3 {}"
    #[arg(id = "each", long, value_name = "COMMAND")]
    pub template: Option<String>,
    /// With --each, start each bot in the folder that holds its file
    #[arg(long, requires = "each")]
    own_folder: bool,
}

impl EachArgs {
    /// The command for the file at `path`.
    fn command(&self, template: &str, path: &Path) -> Result<String> {
        let folder = path.parent().filter(|folder| self.own_folder && *folder != Path::new(""));
        let file = folder.and(path.file_name()).map_or(path, Path::new);
        // A bare name would be looked for on the PATH, or taken for a flag.
        let Some(command) = words::filled(template, &Path::new(".").join(file).to_string_lossy())
        else {
            refuse!("the command {} has a quote that is not closed", quoted(template));
        };
        Ok(match folder {
            Some(folder) => format!("cd {} && {command}", words::quote(&folder.to_string_lossy())),
            None => command,
        })
    }
}

impl BotArgs {
    pub fn options(&self) -> BotOptions {
        let mut options = BotOptions::default();
        let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        options.move_time = self.move_time.map_or(options.move_time, duration);
        options.start_time = self.start_time.map_or(options.start_time, duration);
        options.show_stderr = self.bot_stderr.then_some(notes::bot_stderr);
        options
    }

    /// `added` has the strategies that a user's program has added.
    pub fn strategy(&self, text: &str, added: &[Strategy]) -> Result<Strategy> {
        if split_list(text).len() > 1 {
            refuse!("{} is a list, but only one strategy can be given here", quoted(text));
        }
        match find_added(text, added) {
            Some(strategy) => Ok(strategy.clone()),
            None => parse_named(text, |text| self.unnamed(text, added)),
        }
    }

    fn unnamed(&self, text: &str, added: &[Strategy]) -> Result<Strategy> {
        if let Some(strategy) = find_added(text, added) {
            return Ok(strategy.clone());
        }
        if let Some(command) = command_of(text) {
            return Strategy::bot(command, self.options());
        }
        let name = text.split(':').next().unwrap_or_default().trim();
        if let Some(strategy) = find_added(name, added) {
            return text.split(':').skip(1).try_fold(strategy.clone(), |strategy, part| {
                let (key, value) = part.split_once('=').unwrap_or((part, ""));
                strategy.with_parameter(key, value)
            });
        }
        if !Strategy::built_in().any(|known| known.eq_ignore_ascii_case(name)) {
            if Path::new(text).is_file() {
                refuse!(
                    "{} is a file, and a strategy needs the command that runs it, as in \"bot:python3 {}\". \
                     In a tournament, --each \"python3 {{}}\" does that for every file",
                    quoted(text),
                    printable(text)
                );
            }
            let mut names: Vec<&str> = Strategy::built_in().collect();
            names.extend(added.iter().map(Strategy::name));
            return Err(unknown("strategy", name, names.into_iter().chain(["bot:COMMAND"])));
        }
        text.parse()
    }

    /// The strategies of several comma-separated lists.
    pub fn strategies(&self, lists: &[String], added: &[Strategy]) -> Result<Vec<Strategy>> {
        let texts = lists.iter().flat_map(|list| split_list(list));
        texts.map(|text| self.strategy(text, added)).collect()
    }

    /// As [`BotArgs::strategies`], and each argument that is a file is a bot, if `each` has a command.
    pub fn with_files(
        &self,
        each: &EachArgs,
        arguments: &[String],
        added: &[Strategy],
    ) -> Result<Vec<Strategy>> {
        let Some(template) = &each.template else { return self.strategies(arguments, added) };
        let arguments = outputs::expanded(arguments);
        let files: Vec<&Path> =
            arguments.iter().map(Path::new).filter(|path| path.is_file()).collect();
        let mut strategies = Vec::new();
        for path in arguments.iter().map(Path::new) {
            if !files.contains(&path) {
                strategies.extend(self.strategies(&[path.to_string_lossy().into()], added)?);
                continue;
            }
            let command = each.command(template, path)?;
            let namesakes =
                files.iter().filter(|other| other.file_stem() == path.file_stem()).count();
            strategies.push(
                Strategy::bot(&command, self.options())?.with_name(&name_of(path, namesakes > 1)),
            );
        }
        Ok(strategies)
    }
}

/// A file's stem, or its folder and its stem if that `is_shared`, as in `ann/bot`.
fn name_of(path: &Path, is_shared: bool) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match path.parent().and_then(Path::file_name).filter(|_| is_shared) {
        Some(folder) => printable(format!("{}/{stem}", folder.to_string_lossy()).trim()),
        None => printable(stem.trim()),
    }
}

pub(super) fn find_added<'a>(name: &str, added: &'a [Strategy]) -> Option<&'a Strategy> {
    added.iter().find(|strategy| strategy.name().eq_ignore_ascii_case(name.trim()))
}

/// Refuses an added strategy that no command line could name.
pub(super) fn check_added(added: &[Strategy]) -> Result<()> {
    for (index, name) in added.iter().map(Strategy::name).enumerate() {
        let mut reserved = Strategy::built_in().chain(["bot", "human"]);
        if reserved.any(|other| other.eq_ignore_ascii_case(name))
            || find_added(name, &added[..index]).is_some()
        {
            refuse!("the name {} is taken; give the added strategy another", quoted(name));
        }
        if name.is_empty() || name != name.trim() || name.contains(',') {
            refuse!(
                "the added strategy {} needs a name without a comma or a space at either end",
                quoted(name)
            );
        }
    }
    Ok(())
}

/// Splits a list at its commas. A bot takes the rest of it.
fn split_list(mut list: &str) -> Vec<&str> {
    let mut items = Vec::new();
    while let Some((first, rest)) = list.split_once(',') {
        if command_of(split_name(first).map_or(first, |(_, rest)| rest)).is_some() {
            break;
        }
        items.push(first);
        list = rest;
    }
    items.push(list);
    items
}
