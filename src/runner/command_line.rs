//! A command that plays some games again, put together from their settings.

use crate::base::rng::DEFAULT_SEED;
use crate::bots::words::quote;
use crate::layouts::Placer;
use crate::rules::Rules;

/// The words that follow the program's name, quoted for a shell.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub(crate) struct CommandLine(String);

impl CommandLine {
    pub fn new(call: &str) -> CommandLine {
        CommandLine(call.into())
    }

    pub fn argument(self, text: &str) -> CommandLine {
        CommandLine(format!("{} {}", self.0, quote(text)))
    }

    pub fn switch(self, name: &str, is_on: bool) -> CommandLine {
        if is_on { CommandLine(format!("{} --{name}", self.0)) } else { self }
    }

    pub fn setting(self, name: &str, value: impl ToString) -> CommandLine {
        self.switch(name, true).argument(&value.to_string())
    }

    pub fn setting_if(self, name: &str, value: Option<impl ToString>) -> CommandLine {
        value.into_iter().fold(self, |line, value| line.setting(name, value))
    }

    /// Gives a setting unless it has its `usual` value.
    pub fn unless_usual<T: ToString + PartialEq>(
        self,
        name: &str,
        value: T,
        usual: T,
    ) -> CommandLine {
        self.setting_if(name, (value != usual).then_some(value))
    }

    pub fn rules(mut self, rules: &Rules) -> CommandLine {
        for ((name, value), (_, usual)) in
            rules.columns().into_iter().zip(Rules::default().columns())
        {
            self = self.unless_usual(name, value, usual);
        }
        self
    }

    pub fn seed(self, seed: u64) -> CommandLine {
        self.unless_usual("seed", seed, DEFAULT_SEED)
    }

    pub fn of(&self, program: &str) -> String {
        format!("{program} {}", self.0)
    }
}

/// A placer as it prints, with `file` in place of any digest.
pub(crate) fn typed_placer(printed: &str, file: Option<String>) -> String {
    match printed.split_once(':') {
        Some((kind, _)) => format!("{kind}:{}", file.as_deref().unwrap_or("<FILE>")),
        None => printed.into(),
    }
}

/// What stands for a placer on a command line.
pub(crate) fn as_typed(placer: &Placer) -> String {
    typed_placer(&placer.to_string(), placer.source().map(|path| path.display().to_string()))
}
