//! The page's engine: each request is a call of the public library, in JSON either way.
//!
//! `src/engine/protocol.ts` has the same shapes for the page.

mod assist;
mod chances;
mod editor;
mod fleet;
mod habits;
pub mod host;
mod lab;
mod play;
mod remote;
mod review;
mod sea;
mod settings;
mod ship;
mod shots;
mod words;

use battlesim::Error;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Error>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Catalog {},
    ReadFleet(editor::FleetText),
    Chart(settings::RulesForm),
    Deal(fleet::Deal),
    Clashes(fleet::Draft),
    Prepare(play::Plan),
    Start(play::Start),
    Load(play::Saved),
    Fire(play::Turn),
    FireByStrategy(play::Saved),
    Hint(play::Saved),
    Invite(settings::RulesForm),
    Follow(remote::Story),
    Record(play::Saved),
    Grade(review::Subject),
    Luck(play::Saved),
    Assess(assist::Position),
    Answers(assist::Question),
    ReadShots(assist::ShotsFile),
    CheckExperiment(lab::Experiment),
    PlayPart(lab::Assignment),
    JoinParts(lab::Parts),
}

/// Gives `{"done": ...}` or `{"error": ...}`.
fn answer(request: &[u8]) -> Value {
    let request = serde_json::from_slice(request).map_err(|cause| {
        Error::Input(format!("the engine cannot read the request: {cause}").into())
    });
    match request.and_then(obey) {
        Ok(reply) => json!({ "done": reply }),
        Err(error) => json!({ "error": words::of_error(&error) }),
    }
}

fn obey(request: Request) -> Result<Value> {
    match request {
        Request::Catalog {} => to_json(settings::catalog()),
        Request::ReadFleet(input) => to_json(editor::read_fleet(&input)),
        Request::Chart(input) => to_json(editor::chart(&input)),
        Request::Deal(input) => to_json(fleet::deal(&input)),
        Request::Clashes(input) => to_json(fleet::clashes(&input)),
        Request::Prepare(input) => to_json(play::prepare(&input)),
        Request::Start(input) => to_json(play::start(&input)),
        Request::Load(input) => to_json(play::load(&input)),
        Request::Fire(input) => to_json(play::fire(&input)),
        Request::FireByStrategy(input) => to_json(play::fire_by_strategy(&input)),
        Request::Hint(input) => to_json(play::hint(&input)),
        Request::Invite(input) => to_json(remote::invite(&input)),
        Request::Follow(input) => to_json(remote::follow(&input)),
        Request::Record(input) => to_json(review::record(&input)),
        Request::Grade(input) => to_json(review::grade(&input)),
        Request::Luck(input) => to_json(review::luck(&input)),
        Request::Assess(input) => to_json(assist::assess(&input)),
        Request::Answers(input) => to_json(assist::answers(&input)),
        Request::ReadShots(input) => to_json(assist::read_shots(&input)),
        Request::CheckExperiment(input) => to_json(lab::check(&input)),
        Request::PlayPart(input) => to_json(lab::play_part(input)),
        Request::JoinParts(input) => to_json(lab::join_parts(&input)),
    }
}

fn to_json(reply: Result<impl Serialize>) -> Result<Value> {
    reply.map(|reply| json!(reply))
}
