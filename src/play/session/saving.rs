//! Saves a session's game to a file, and loads one.

use super::Session;
use super::opponent::Opponent;
use super::options::SessionOptions;
use crate::base::error::{Result, bad_input, refuse};
use crate::base::message::Mention::{Setting, Switch};
use crate::base::text::{excerpt, quoted};
use crate::game::two_player::PlayerState;
use crate::play::matches::Match;
use crate::play::saved_game::{self, SavedGame, saved_name};
use crate::strategies::strategy::Strategy;
use crate::system::output::{Output, Replace};
use std::path::{Path, PathBuf};

impl Session {
    pub fn load(options: &SessionOptions, path: &Path) -> Result<Session> {
        let saved = saved_game::read(path)?;
        let mut options = SessionOptions {
            opponent: find_opponent(&saved, options)?,
            save_path: path.into(),
            ..options.clone()
        };
        if saved.state.settings.rules != options.settings.rules {
            options.placer = None;
            options.seen_fleets.clear();
        }
        options.settings = saved.state.settings.clone();

        let game = Match::from_saved(saved, options.opponent.clone());
        let mut session = Session::local(&options, game)?;
        session.messages.push(format!("Loaded {}.", shortened(path)));
        session.is_named = true;
        session.saved_after = Some(session.shots_fired());
        if let Opponent::Computer(planner) = &session.opponent {
            planner.start(&session.game);
        } else if let Some(shooter) = session.game.shooter() {
            session.seat = shooter;
            session.is_handing_over = true;
        }
        Ok(session)
    }

    /// Loads a game in place of this one.
    pub(super) fn reload(&mut self, path: Option<PathBuf>) -> Result<()> {
        let path = path.unwrap_or(self.options.save_path.clone());
        // A pipe or a device could keep the game waiting for ever.
        if path.exists() && !path.is_file() {
            refuse!("cannot load {}: it is not a file", shortened(&path));
        }
        *self = Session::load(&self.options, &path)?;
        Ok(())
    }

    pub(super) fn save(&mut self, path: Option<PathBuf>) -> Result<()> {
        if self.game.state.sides.iter().any(|side| side.fleet.is_none()) {
            refuse!("a game can be saved once both fleets are placed");
        }
        let path = path.unwrap_or(self.options.save_path.clone());
        self.claim(&path)?.replace(&self.game.to_json())?;
        self.messages.push(format!("Saved {}.", shortened(&path)));
        self.options.save_path = path;
        self.saved_after = Some(self.shots_fired());
        Ok(())
    }

    /// Unless told to overwrite, a save replaces only an earlier save of the same game.
    fn claim(&self, path: &Path) -> Result<Output> {
        self.options.check_is_no_input(path)?;
        let output = Output::claim(path, Replace::Anything)?;
        if self.options.overwrite || !output.has_content() {
            return Ok(output);
        }
        let contents = match saved_game::read(path) {
            Ok(saved) if saved.leads_to(&self.game.state, self.game.seed) => return Ok(output),
            Ok(_) => "another game".into(),
            Err(_) => output.contents(),
        };
        refuse!([
            format!(
                "{} holds {contents}; type save and another name, or start with ",
                shortened(path)
            ),
            Switch("overwrite")
        ])
    }

    /// Whether nothing has happened since a save or a load.
    pub fn is_saved(&self) -> bool {
        self.saved_after == Some(self.shots_fired())
    }

    fn shots_fired(&self) -> [usize; 2] {
        self.game.state.sides.each_ref().map(PlayerState::shots_fired)
    }
}

/// The opponent of a saved game, or `None` for a person. It is a bot only if `options` has that bot.
fn find_opponent(saved: &SavedGame, options: &SessionOptions) -> Result<Option<Strategy>> {
    if let Some(chosen) = &options.opponent
        && saved_name(chosen) == saved.opponent
    {
        return Ok(Some(chosen.clone()));
    }
    let opponent = saved.parse_opponent(&options.added_strategies).map_err(|cause| {
        bad_input!([
            cause,
            "\nIf the game is against a bot of that name, give it with ",
            Setting("opponent")
        ])
    })?;
    if opponent.as_ref().is_some_and(Strategy::is_bot) {
        refuse!([
            format!(
                "the game is against {}, and for safety a saved game never starts a program; give the bot's command with ",
                quoted(&saved.opponent)
            ),
            Setting("opponent")
        ]);
    }
    Ok(opponent)
}

fn shortened(path: &Path) -> String {
    excerpt(&path.to_string_lossy(), 60)
}
