//! One side of a game over the network, whose caller carries the messages.

use super::packet::Packet;
use super::remote::Remote;
use crate::base::error::{Error, Result, refuse};
use crate::base::rng::DEFAULT_SEED;
use crate::game::settings::{Letters, Settings, SettingsText, name_or};
use crate::layouts::layout::check_layout;
use crate::play::matches::Match;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};
use serde::{Deserialize, Serialize};

/// The rules of a game, as its host sends them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invitation {
    pub(crate) rules: SettingsText,
    /// What a guest's `hello` must list in `can`.
    #[serde(default)]
    pub(crate) needs: Vec<String>,
}

impl Invitation {
    /// An invitation to play under `rules`.
    pub fn new(rules: Rules, has_rows_lettered: bool) -> Invitation {
        let letters = if has_rows_lettered { Letters::Rows } else { Letters::Columns };
        let settings = Settings { rules, letters };
        let needs = settings.later_rules().into_iter().map(String::from).collect();
        Invitation { rules: settings.to_text(), needs }
    }
}

/// A [`Match`] whose other side is on another machine, and speaks the protocol of `host` and `join`.
///
/// The same calls always give the same messages, so a game is resumed by making its calls again.
pub struct RemoteMatch {
    game: Match,
    remote: Remote,
}

impl RemoteMatch {
    /// A game in which we are `side`. The `names` are ours and then theirs. The `salt` must be
    /// random, and new for each game.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for rules that make no sense.
    pub fn new(
        invitation: &Invitation,
        side: usize,
        names: [&str; 2],
        salt: [u8; 16],
    ) -> Result<RemoteMatch> {
        let remote = Remote::new(1 - side, salt);
        let names = remote.names(&name_or(names[0], "You"), &name_or(names[1], "Your friend"));
        let game = Match::unplaced(&invitation.rules.parse()?, names, None, DEFAULT_SEED);
        Ok(RemoteMatch { game, remote })
    }

    /// The game so far. A layout is empty until it is placed or shown, and the game can be saved
    /// or reviewed only once it [is verified](RemoteMatch::is_verified).
    pub fn game(&self) -> &Match {
        &self.game
    }

    fn side(&self) -> usize {
        1 - self.remote.seat
    }

    fn is_placed(&self) -> bool {
        !self.game.layout(self.side()).is_empty()
    }

    /// Whether it is our turn, with both fleets placed and our last turn answered.
    pub fn may_fire(&self) -> bool {
        self.is_placed() && self.remote.is_ready() && self.game.shooter() == Some(self.side())
    }

    /// Whether the other side has placed its fleet.
    pub fn has_commitment(&self) -> bool {
        self.remote.has_commitment()
    }

    /// The index of the ship that our shot at `cell` was said to strike. Ships that share a name
    /// are taken to sink in the order of the fleet.
    pub fn ship_struck_at(&self, cell: Cell) -> Option<usize> {
        let (us, fleet) = (&self.game.state.sides[self.side()], self.game.rules().fleet());
        let shot = us.view.history().iter().position(|&(shot, _)| shot == cell)?;
        let named = us.announcements[shot].ship?;
        let sinkings = us.announcements[..shot].iter().filter(|heard| heard.answer.is_sunk());
        let sunk_before = sinkings.filter(|heard| heard.ship == Some(named)).count();
        let mut namesakes =
            (named..fleet.len()).filter(|&ship| fleet.title(ship) == fleet.title(named));
        namesakes.nth(sunk_before).or(Some(named))
    }

    /// Whether the game is over, and every answer agreed with the fleet that was shown.
    pub fn is_verified(&self) -> bool {
        self.breakdown().is_none() && !self.game.layout(self.remote.seat).is_empty()
    }

    /// Why the game came to no proper end, such as a lie.
    pub fn breakdown(&self) -> Option<&str> {
        self.game.state.early_end.as_deref()
    }

    /// Places our fleet, and commits us to it.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalLayout`] for ships that break the rules, and [`Error::Input`] the second time.
    pub fn place(&mut self, ships: &[Berth]) -> Result<()> {
        if self.is_placed() {
            refuse!("the fleet is already placed");
        }
        let layout =
            check_layout(self.game.rules(), ships.to_vec()).map_err(Error::IllegalLayout)?;
        self.game.state.set_fleet(self.side(), &layout);
        self.remote.commit(&layout);
        Ok(())
    }

    /// Fires our whole turn. It counts once it is answered.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalShot`], which changes nothing, unless we [may fire](RemoteMatch::may_fire)
    /// and these are [`Match::shots_due`] cells that may be shot.
    pub fn fire(&mut self, cells: &[Cell]) -> Result<()> {
        if !self.may_fire() {
            return Err(Error::IllegalShot("it is not your turn".into()));
        }
        let fresh = Grid::from_iter(cells.iter().copied()) & self.game.view(self.side()).unshot();
        if cells.len() != self.game.shots_due() || fresh.len() != cells.len() {
            return Err(Error::IllegalShot("those cells cannot be this turn's shots".into()));
        }
        self.remote.fire(self.game.rules(), cells.to_vec());
        Ok(())
    }

    /// Takes in a line from the other side. What is no message is passed over.
    pub fn hear(&mut self, line: &str) {
        let Ok(packet) = serde_json::from_str(line) else { return };
        if self.is_going_on()
            && packet != Packet::Ping
            && let Err(cause) = self.remote.hear(&mut self.game.state, packet)
        {
            self.end_early(&cause);
        }
    }

    /// Takes in that the other side has gone for good.
    pub fn hear_departure(&mut self) {
        if self.is_going_on() {
            self.end_early(Remote::desertion(&self.game.state));
        }
    }

    fn end_early(&mut self, cause: &str) {
        self.game.state.early_end = Some(format!("{} {cause}.", self.game.name(self.remote.seat)));
    }

    fn is_going_on(&self) -> bool {
        self.breakdown().is_none() && !self.is_verified()
    }

    /// The lines to send that have come up since the last call.
    pub fn take_lines(&mut self) -> Vec<String> {
        self.remote.outbox.drain(..).map(|packet| packet.to_line()).collect()
    }
}
