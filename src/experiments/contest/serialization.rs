//! Standings for serde: the text of their file, and what their tables show beyond that.
//!
//! This form is for sending standings between programs of one version. As in a file, the error of a
//! disqualification keeps its reason and loses its evidence.

use super::standings::Standings;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Serialize, Deserialize)]
struct StandingsParts {
    file: String,
    /// Reading the file would put it in lower case.
    placer: String,
    margin: Option<f64>,
    notes: Vec<String>,
}

impl Serialize for Standings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let parts = StandingsParts {
            file: self.to_csv(),
            placer: self.terms.placer.clone(),
            margin: self.margin,
            notes: self.notes.clone(),
        };
        parts.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Standings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Standings, D::Error> {
        let StandingsParts { file, placer, margin, notes } =
            StandingsParts::deserialize(deserializer)?;
        let mut standings = Standings::from_csv(&file).map_err(de::Error::custom)?;
        standings.terms.placer = placer;
        Ok(Standings { margin, notes, ..standings })
    }
}
