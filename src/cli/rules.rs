//! The flags that give the rules.

use super::values::{Listed, presets};
use super::wording::flag_if_given;
use crate::base::error::Result;
use crate::rules::{Board, Fleet, PRESETS, Preset, Reveal, Rules, Salvo, Touch, Turns};

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleArgs {
    /// A preset, which the flags below override
    #[arg(long = "rules", value_name = "PRESET", default_value = "classic", value_parser = presets())]
    pub preset: &'static Preset,
    /// 10, or 12x10 (width by height); each side 1 to 26
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true)]
    board: Option<Board>,
    /// 5,4,3,3,2 or "Carrier:5,Patrol Boat:2"; 1 to 64 ships
    #[arg(long, value_name = "SHIPS", allow_negative_numbers = true)]
    fleet: Option<Fleet>,
    /// How closely ships may lie
    #[arg(long, value_name = "RULE", value_parser = Listed::keywords(Touch::CHOICES))]
    touch: Option<Touch>,
    /// What the shooter is told
    #[arg(long, value_name = "RULE", value_parser = Listed::keywords(Reveal::CHOICES))]
    reveal: Option<Reveal>,
    /// Who shoots next in a two-player game
    #[arg(long, value_name = "RULE", value_parser = Listed::keywords(Turns::CHOICES))]
    turns: Option<Turns>,
    /// Shots in a turn, all called before any is answered: a number, or "ships" for one for each
    /// own ship afloat
    #[arg(long, value_name = "N|ships", allow_negative_numbers = true)]
    salvo: Option<Salvo>,
}

impl RuleArgs {
    /// The flags that give another command the same solo games.
    pub fn flags(&self) -> String {
        flag_if_given("rules", Some(self.preset.name).filter(|&name| name != PRESETS[0].name))
            + &flag_if_given("board", self.board)
            + &flag_if_given("fleet", self.fleet.as_ref())
            + &flag_if_given("touch", self.touch)
            + &flag_if_given("reveal", self.reveal)
            + &flag_if_given(
                "salvo",
                self.salvo.filter(|&salvo| salvo != self.preset.rules().salvo()),
            )
    }

    /// Those that override the preset, by their names in a sweep.
    pub fn overrides(&self) -> Vec<(&'static str, String)> {
        let given = [
            ("board", self.board.map(|board| board.to_string())),
            ("fleet", self.fleet.as_ref().map(Fleet::to_string)),
            ("touch", self.touch.map(|touch| touch.to_string())),
            ("reveal", self.reveal.map(|reveal| reveal.to_string())),
            ("salvo", self.salvo.map(|salvo| salvo.to_string())),
        ];
        given.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    pub fn rules(&self) -> Result<Rules> {
        let preset = self.preset.rules();
        let fleet = self.fleet.as_ref().unwrap_or(preset.fleet()).clone();
        Ok(Rules::new(self.board.unwrap_or(preset.board()), fleet)?
            .with_touch(self.touch.unwrap_or(preset.touch()))
            .with_reveal(self.reveal.unwrap_or(preset.reveal()))
            .with_turns(self.turns.unwrap_or(preset.turns()))
            .with_salvo(self.salvo.unwrap_or(preset.salvo())))
    }
}
