//! Carries out what the person at the keyboard asks for.

use super::action::{Action, HELP, SHAPES_HELP};
use super::opponent::Opponent;
use super::{Phase, Session};
use crate::base::message::Message;
use crate::base::text::counted;
use crate::game::referee::check_shot;
use crate::game::settings::{Settings, name_or};
use crate::rules::cell::Cell;

impl Session {
    /// The action that a typed line stands for just now.
    pub fn understand(&self, line: &str) -> Result<Action, String> {
        if self.phase() == Phase::Naming && line.trim() != "quit" {
            return Ok(Action::Name(line.into()));
        }
        let Settings { rules, letters } = &self.game.state.settings;
        if rules.has_salvo()
            && self.phase() != Phase::Placing
            && let Some(volley) = Action::parse_volley(line, *letters)
        {
            return Ok(volley);
        }
        Action::parse(line, *letters)
    }

    /// What can be typed.
    pub fn help(&self) -> String {
        match self.game.rules().fleet().is_straight() {
            true => HELP.into(),
            false => format!("{HELP} {SHAPES_HELP}"),
        }
    }

    /// An error says why nothing has changed. Quitting is up to the caller.
    pub fn obey(&mut self, action: Action) -> Result<(), Message> {
        match (action, self.phase()) {
            (Action::Help, _) => self.messages.push(self.help()),
            (Action::New | Action::Save(_) | Action::Load(_), _) if self.is_remote() => {
                return Err(
                    "a game over the network cannot be saved, loaded or started again".into()
                );
            }
            (Action::New, _) => *self = self.next_game()?,
            (Action::Load(path), _) => self.reload(path)?,
            (Action::Save(path), _) => self.save(path)?,
            (Action::Name(name), Phase::Naming) => self.take_name(&name)?,
            (Action::Proceed, Phase::HandOver) => self.is_handing_over = false,
            (_, Phase::HandOver) => return Err("press Enter first".into()),
            (Action::Proceed, Phase::Placing) if self.draft.is_full() => self.accept_fleet(),
            (action, Phase::Placing) => self.draft.obey(action)?,
            (Action::Hint, Phase::Aiming | Phase::Waiting) => self.wants_hint = !self.wants_hint,
            (Action::At(cell), Phase::Aiming) if self.called.contains(&cell) => {
                self.called.retain(|&other| other != cell);
            }
            (Action::At(cell), Phase::Aiming) => self.call(&[cell])?,
            (Action::Call(cells), Phase::Aiming) => self.call(&cells)?,
            (Action::Undo, Phase::Aiming) if !self.called.is_empty() => {
                self.called.pop();
            }
            (_, Phase::Aiming) => return Err("give a cell to fire at, such as F7".into()),
            (_, Phase::Over) => return Err("the game is over".into()),
            _ => return Err("it is not your turn".into()),
        }
        self.poll();
        Ok(())
    }

    fn take_name(&mut self, name: &str) -> Result<(), String> {
        let name = name_or(name, &self.player().name);
        if self.seat == 1 && name == self.enemy().name {
            return Err("the two names must differ".into());
        }
        self.game.state.sides[self.seat].name = name;
        self.is_named = true;
        Ok(())
    }

    fn accept_fleet(&mut self) {
        let layout = self.draft.take_layout();
        self.game.state.set_fleet(self.seat, &layout);
        match &mut self.opponent {
            Opponent::Computer(planner) => planner.start(&self.game),
            Opponent::Remote(remote, _) => remote.commit(&layout),
            Opponent::Person => {
                // After the first person, the second has yet to give a name.
                self.is_named = self.seat == 1;
                self.hand_over();
            }
        }
    }

    fn hand_over(&mut self) {
        self.seat = 1 - self.seat;
        self.is_handing_over = true;
        self.wants_hint = false;
    }

    /// How many more cells this turn takes.
    pub(super) fn shots_left(&self) -> usize {
        self.game.state.volley_size(self.seat) - self.called.len()
    }

    /// Adds `cells` to this turn's shots, and fires those once they are all there.
    fn call(&mut self, cells: &[Cell]) -> Result<(), String> {
        if cells.len() > self.shots_left() {
            let left = counted(self.shots_left(), "shot");
            return Err(format!("that is {} cells, and this turn has {left} left", cells.len()));
        }
        let mut called = self.called.clone();
        for &cell in cells {
            let name = self.game.state.settings.letters.swap(cell);
            check_shot(&self.player().view, cell).map_err(|foul| format!("{name} is {foul}"))?;
            if called.contains(&cell) {
                return Err(format!("{name} is already in this volley"));
            }
            called.push(cell);
        }
        self.called = called;
        if self.shots_left() == 0 {
            self.fire();
        }
        Ok(())
    }

    fn fire(&mut self) {
        let cells = std::mem::take(&mut self.called);
        if let Opponent::Remote(remote, _) = &mut self.opponent {
            return remote.fire(self.game.rules(), cells);
        }
        self.game.fire(&cells).expect("each cell was checked when it was called");
        self.report_shot(self.seat);
        if matches!(self.opponent, Opponent::Person) && self.game.shooter() == Some(1 - self.seat) {
            self.hand_over();
        }
    }
}
