//! The flags that give the rules.

use super::values::{Listed, presets};
use super::wording::flag_if_given;
use crate::base::error::Result;
use crate::experiments::defaults;
use crate::game::settings::{Letters, Settings};
use crate::rules::parse_region;
use crate::rules::{Board, Fleet, PRESETS, Preset, Reveal, Rules, RulesDraft, Salvo, Touch, Turns};

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleArgs {
    /// The named set of rules to start from. The flags below change single rules
    #[arg(long = "rules", value_name = "PRESET", default_value = defaults::RULES, value_parser = presets())]
    pub preset: &'static Preset,
    /// The size of the board, such as 10 or 12x10 (width by height). Each side is from 1 to 26
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true)]
    board: Option<Board>,
    /// The ships, such as 5,4,3,3,2 or "Carrier:5,Patrol Boat:2". There may be 1 to 64. Each is a
    /// length, a rectangle (3x2) or a drawing (XXX/.X.). A ship drawn with heads (H) sinks when its
    /// heads are hit
    #[arg(long, value_name = "SHIPS", allow_negative_numbers = true)]
    fleet: Option<Fleet>,
    /// The cells where no ship may lie and nobody shoots, such as "B2 C2 E5:F6"
    #[arg(long, value_name = "CELLS", value_parser = parse_land)]
    land: Option<String>,
    /// Whether ships may touch: in any way, only at their corners, or not at all
    #[arg(long, value_name = "RULE", value_parser = Listed::keywords(Touch::CHOICES))]
    touch: Option<Touch>,
    /// What a shot reveals: only hit or miss (hits), also that a ship sank (sinks), also which ship
    /// (names), or also where it lay (wrecks). With ships, every hit names its ship. With labels,
    /// ships of one length are also told apart
    #[arg(long, value_name = "RULE", value_parser = Listed::keywords(Reveal::CHOICES))]
    reveal: Option<Reveal>,
    /// Who shoots next in a two-player game: each in turn (alternate), the same player after a hit
    /// (streak), or both in every round, which allows a draw (rounds)
    #[arg(long, value_name = "RULE", value_parser = Listed::keywords(Turns::CHOICES))]
    turns: Option<Turns>,
    /// How many shots a turn has. They are all chosen before any is answered. With "ships", a
    /// player has one shot for each of their own ships afloat
    #[arg(long, value_name = "N|ships", allow_negative_numbers = true)]
    salvo: Option<Salvo>,
}

/// The land's one text, however it was typed.
fn parse_land(text: &str) -> Result<String> {
    let mut draft = RulesDraft::new(Rules::default());
    draft.set("land", text)?;
    let [.., (_, land)] = draft.columns();
    Ok(land)
}

impl RuleArgs {
    /// The rules that are given in place of the preset's, by name.
    fn changes(&self) -> Vec<(&'static str, String)> {
        let given = [
            ("board", self.board.map(|board| board.to_string())),
            ("fleet", self.fleet.as_ref().map(Fleet::to_string)),
            ("touch", self.touch.map(|touch| touch.to_string())),
            ("reveal", self.reveal.map(|reveal| reveal.to_string())),
            ("turns", self.turns.map(|turns| turns.to_string())),
            ("salvo", self.salvo.map(|salvo| salvo.to_string())),
            ("land", self.land.clone().filter(|land| !land.is_empty())),
        ];
        given.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// Those of the changes that bear on a solo game.
    pub fn overrides(&self) -> Vec<(&'static str, String)> {
        self.changes().into_iter().filter(|&(name, _)| name != "turns").collect()
    }

    /// The flags that give another command the same solo games.
    pub fn flags(&self) -> String {
        let mut flags =
            flag_if_given("rules", Some(self.preset.name).filter(|&name| name != PRESETS[0].name));
        for (name, value) in self.overrides() {
            let is_usual = name == "salvo" && self.salvo == Some(self.preset.rules().salvo());
            flags += &flag_if_given(name, Some(value).filter(|_| !is_usual));
        }
        flags
    }

    pub fn rules(&self) -> Result<Rules> {
        self.rules_with(None)
    }

    /// With a `change` in place of its flag, before anything is checked against the board.
    pub fn rules_with(&self, change: Option<(&'static str, String)>) -> Result<Rules> {
        self.preset.rules().with_values(self.changes().into_iter().chain(change))
    }

    /// For a person who names cells by these `letters`, in the land as in their shots.
    pub fn rules_lettered(&self, letters: Letters) -> Result<Rules> {
        match letters {
            Letters::Columns => self.rules(),
            Letters::Rows => Ok(self.settings(Some(letters))?.rules),
        }
    }

    /// For a person who sees these `letters`, or else the preset's, and names the land by them.
    pub fn settings(&self, letters: Option<Letters>) -> Result<Settings> {
        let of_preset = if self.preset.rows_lettered { Letters::Rows } else { Letters::Columns };
        let rules = self.rules_with(Some(("land", String::new())))?;
        let land = parse_region(self.land.as_deref().unwrap_or_default())?;
        Settings { rules, letters: letters.unwrap_or(of_preset) }.with_named_land(land)
    }
}
