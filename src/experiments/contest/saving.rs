//! Saving a contest, and going on from one that was saved.

use super::standings::{Entrant, Kind, Standings};
use crate::base::error::Result;
use crate::base::text::{joined, printable, quoted};
use crate::runner::checkpoint::{self, Work, cannot_resume, fewer_games, fewest_planned};
use crate::runner::identity::{Mismatch, StrategyId};
use crate::system::output::Replace;
use std::path::Path;

impl Standings {
    /// Writes a contest file, in one step that survives a crash. It replaces only an earlier state
    /// of this contest.
    ///
    /// # Errors
    ///
    /// Those of [`Results::save`](crate::Results::save).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        checkpoint::save(self, path.as_ref(), Replace::Nothing)
    }

    /// As [`Standings::save`], whatever the file holds.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn save_over(&self, path: impl AsRef<Path>) -> Result<()> {
        checkpoint::save(self, path.as_ref(), Replace::Anything)
    }

    /// The first setting, or the list of names, in which the `saved` contest differs.
    fn other_terms(&self, saved: &Standings) -> Option<Mismatch> {
        let settings = |standings: &Standings| {
            let names = standings.entrants.iter().map(|entrant| printable(&entrant.id.name));
            let later = standings.terms.later_fields();
            let later = later.map(|(name, value)| (name, value.unwrap_or("none".into())));
            let all = standings.terms.fields().into_iter().chain(later);
            all.chain([("strategies", joined(names, ","))])
        };
        Mismatch::first(settings(saved), settings(self))
    }

    fn ids(&self) -> impl Iterator<Item = &StrategyId> {
        self.entrants.iter().map(|entrant| &entrant.id)
    }

    /// Takes over the games that were `saved` at `path`. It gives the sides that have changed since
    /// then, whose games must be played again. A duel refuses such a side, for no game would be left.
    pub(super) fn resume(
        &mut self,
        saved: Standings,
        path: &Path,
        vouched: &[String],
    ) -> Result<Vec<usize>> {
        let changed_duel = || {
            Mismatch::changed(self.ids(), saved.ids(), vouched)
                .filter(|_| self.terms.kind == Kind::Duel)
        };
        let too_few = || fewer_games(self.planned, saved.games());
        if let Some(mismatch) = self.other_terms(&saved).or_else(changed_duel).or_else(too_few) {
            return Err(cannot_resume(path, &mismatch));
        }
        let mut changed = Vec::new();
        let mut played = saved.records();
        played.retain(|pair| pair.games() > 0);
        for (side, (entrant, saved)) in self.entrants.iter_mut().zip(saved.entrants).enumerate() {
            let has_saved_games = played.iter().any(|pair| pair.sides.contains(&side));
            entrant.has_saved_games = has_saved_games;
            let has_changed = entrant.id.change_from(&saved.id, vouched).is_some();
            // A repair need not show in the identity, as when a missing package is installed.
            if has_changed || saved.disqualification.is_some() {
                let name = quoted(&entrant.id.name);
                self.notes.push(if has_changed {
                    format!("{name} has changed, so its games were played again.")
                } else {
                    format!("{name} had been disqualified, and got another try.")
                });
                changed.push(side);
                continue;
            }
            self.notes.extend(entrant.id.go_on_from(&saved.id));
            *entrant = Entrant { id: entrant.id.clone(), has_saved_games, ..saved };
        }
        if saved.scoreboard.details.is_none() {
            let note = "An earlier battlesim wrote the file, so the lengths of its games and the \
                        causes of its forfeits are not known.";
            self.notes.push(note.into());
        }
        self.scoreboard = saved.scoreboard;
        Ok(changed)
    }
}

impl Work for Standings {
    const KIND: &'static str = "contest";

    fn load(path: &Path) -> Result<Standings> {
        Standings::load(path)
    }

    fn pieces(&self) -> impl Iterator<Item = String> {
        std::iter::once(self.to_csv())
    }

    /// A tournament plays the games of a changed strategy again, and keeps the rest.
    fn can_resume(&self, has_changed_strategy: bool) -> bool {
        if has_changed_strategy { self.terms.kind != Kind::Duel } else { self.margin.is_none() }
    }

    fn progress(&self) -> (u64, u64) {
        (self.games(), self.planned)
    }

    fn mismatch(&self, saved: &Standings, vouched: &[String]) -> Option<Mismatch> {
        self.other_terms(saved)
            .or_else(|| Mismatch::changed(self.ids(), saved.ids(), vouched))
            .or_else(|| Mismatch::unrecorded(self.ids(), saved.ids(), vouched))
            .or_else(|| fewer_games(self.planned, fewest_planned(saved.planned, saved.games())))
    }

    /// A side that is disqualified only this time would take its saved games with it.
    fn has_caught_up(&self, saved: &Standings) -> bool {
        let still_in = self.sides_left();
        self.games() >= saved.games()
            && saved.sides_left().iter().all(|side| still_in.contains(side))
    }
}
