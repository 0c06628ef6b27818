//! What the rooms want done with the connections.

use serde::Serialize;

/// Stands for one connection, and is never used for another.
pub(crate) type Client = usize;

#[derive(Debug, PartialEq)]
pub(crate) enum Order {
    Send(String),
    Close,
}

/// The orders that are still to be carried out, in order.
#[derive(Default)]
pub(crate) struct Outbox(pub Vec<(Client, Order)>);

impl Outbox {
    /// Nothing is sent to a seat that has no `client`.
    pub(super) fn send_line(&mut self, client: Option<Client>, line: &str) {
        self.0.extend(client.map(|client| (client, Order::Send(line.into()))));
    }

    pub(super) fn send(&mut self, client: Option<Client>, message: &impl Serialize) {
        let line = serde_json::to_string(message).expect("a message has only text and numbers");
        self.send_line(client, &line);
    }

    pub(super) fn close(&mut self, client: Client) {
        self.0.push((client, Order::Close));
    }
}
