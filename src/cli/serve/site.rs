//! The answers to HTTP requests: the page, and a WebSocket for that page alone.

use crate::base::error::{Result, bad_input, refuse};
use crate::base::text::quoted;
use std::net::IpAddr;
use tungstenite::handshake::server::{Request, create_response, write_response};
use tungstenite::http::Uri;
use tungstenite::http::header::{HOST, HeaderName, ORIGIN, UPGRADE};

/// By this the page knows that it can offer a game with another device.
const SERVER_TAG: &str = r#"<meta name="server" content="battlesim">"#;
/// The start of the tag by which a page names an engine in another file.
const SEPARATE_ENGINE: &str = r#"name="engine" content="engine-"#;
/// Names that end so cannot be registered, and so cannot be another site's.
const PRIVATE_ENDINGS: [&str; 7] =
    [".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".test"];

pub(crate) struct Site {
    page: String,
    /// Those that are allowed besides the server's private addresses.
    origins: Vec<String>,
}

pub(super) enum Reply<'a> {
    /// The end of a WebSocket's handshake.
    Upgrade(Vec<u8>),
    /// The last that is sent.
    Final { head: String, body: &'a str },
}

impl Site {
    pub fn new(page: &str, origins: Vec<String>) -> Result<Site> {
        if page.contains(SEPARATE_ENGINE) {
            refuse!(
                "that file is only a part of the page; give battlesim.html, which is in the same folder"
            );
        }
        Ok(Site { page: page.replacen("</head>", &format!("{SERVER_TAG}</head>"), 1), origins })
    }

    pub(super) fn answer(&self, request: &Request) -> Reply<'_> {
        let header = |name: HeaderName| Some(request.headers().get(name)?.to_str().unwrap_or("?"));
        let host = header(HOST).unwrap_or_default();
        if request.uri().path() != "/" {
            return refusal("404 Not Found", "battlesim has only the page at /.");
        }
        if header(UPGRADE).is_none() {
            return self.page_at(host);
        }
        // A browser always gives the origin, and other programs are no other site's page.
        if header(ORIGIN).is_some_and(|origin| !self.allows(origin, host)) {
            return refusal("403 Forbidden", "Another site's page may not connect; see --origin.");
        }
        let mut head = Vec::new();
        match create_response(request).and_then(|response| write_response(&mut head, &response)) {
            Ok(()) => Reply::Upgrade(head),
            Err(_) => refusal("400 Bad Request", "That is no WebSocket handshake."),
        }
    }

    /// A page cannot tell why its WebSocket is refused, so it is not served where that would happen.
    fn page_at(&self, host: &str) -> Reply<'_> {
        if !is_private(host) && self.origins.is_empty() {
            let advice = "To serve the page under this name, give its address to --origin.";
            return refusal("403 Forbidden", advice);
        }
        response("200 OK", "text/html", &self.page)
    }

    fn allows(&self, origin: &str, host: &str) -> bool {
        // Another site can point its own name at this server (DNS rebinding), so a match with the
        // host is not enough.
        let is_own = origin.split_once("://").is_some_and(|(_, name)| name == host);
        is_own && is_private(host) || self.origins.iter().any(|allowed| allowed == origin)
    }
}

/// Whether a `Host` header has an IP address, or a name that only a local network can give out.
fn is_private(host: &str) -> bool {
    let Ok(address) = host.parse::<Uri>() else { return false };
    let name = address.host().unwrap_or_default();
    let is_ip_address = name.starts_with('[') || name.parse::<IpAddr>().is_ok();
    is_ip_address || !name.contains('.') || PRIVATE_ENDINGS.iter().any(|end| name.ends_with(end))
}

/// An origin as a browser writes it.
pub(super) fn parse_origin(text: &str) -> Result<String> {
    let invalid = || {
        bad_input!(
            "--origin needs an address like https://games.example.org, and {} is not one",
            quoted(text)
        )
    };
    let address: Uri = text.to_ascii_lowercase().parse().map_err(|_| invalid())?;
    let (scheme, usual_port) = match address.scheme_str() {
        Some("http") => ("http", ":80"),
        Some("https") => ("https", ":443"),
        _ => return Err(invalid()),
    };
    let name = address.authority().ok_or_else(invalid)?.as_str();
    Ok(format!("{scheme}://{}", name.strip_suffix(usual_port).unwrap_or(name)))
}

pub(super) fn refusal(status: &str, reason: &'static str) -> Reply<'static> {
    response(status, "text/plain", reason)
}

fn response<'a>(status: &str, media_type: &str, body: &'a str) -> Reply<'a> {
    let head = format!(
        "HTTP/1.1 {status}\r\n\
         Content-Type: {media_type}; charset=utf-8\r\n\
         Content-Length: {}\r\n\
         Cache-Control: no-cache\r\n\
         Content-Security-Policy: frame-ancestors 'none'\r\n\
         X-Content-Type-Options: nosniff\r\n\
         Connection: close\r\n\r\n",
        body.len()
    );
    Reply::Final { head, body }
}
