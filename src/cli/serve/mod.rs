//! `serve`: the page, and the games between those who open it.
//!
//! `server` waits on the sockets, each of which is a `connection`. Its `channel` has the framing,
//! and `site` answers HTTP. The games themselves are in `play/network/rooms`.

pub(crate) mod channel;
mod connection;
mod server;
pub(crate) mod site;

use super::terminal;
use crate::base::error::{Result, bad_input, failure, refuse};
use crate::base::text::{joined, quoted};
use crate::play::network::lobby::listen;
use server::Server;
use site::{Site, parse_origin};
use std::fs::File;
use std::io::Read;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

/// A browser keeps its games by address, so the port must not change from one start to the next.
const DEFAULT_PORT: u16 = 8080;
const MAX_PAGE_MB: u64 = 16;

#[cfg(feature = "page")]
const CARRIED_PAGE: Option<&str> = Some(include_str!("../../../web/dist/battlesim.html"));
#[cfg(not(feature = "page"))]
const CARRIED_PAGE: Option<&str> = None;

const NO_PAGE: &str = "this battlesim was built without the page, because building that needs Node.js.
Download battlesim.html from a release, or run web/build in the source to get web/dist/battlesim.html.
Then give that file to --page";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim serve --bind 0.0.0.0
  battlesim serve --page web/dist/battlesim.html --origin https://games.example.org")]
pub(super) struct Args {
    /// The address or host name to listen on. Use 0.0.0.0 to let other machines connect. The port
    /// is 8080 unless you add one, as in 0.0.0.0:4000
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: String,
    /// The file battlesim.html to serve [default: the copy that is built into a released program]
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    /// The public address at which players open the page, if the server is behind a proxy. May be
    /// repeated
    #[arg(long, value_name = "URL")]
    origin: Vec<String>,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let origins = args.origin.iter().map(|text| parse_origin(text)).collect::<Result<_>>()?;
    let site = match &args.page {
        Some(path) => Site::new(&read_page(path)?, origins)?,
        None => Site::new(CARRIED_PAGE.ok_or_else(|| bad_input!("{NO_PAGE}"))?, origins)?,
    };
    let (listener, address) = listen(&args.bind, DEFAULT_PORT)?;
    let failed = |cause| failure!("cannot serve: {cause}");
    let mut server = Server::new(&site, listener).map_err(failed)?;
    terminal::print(&directions(address))?;
    server.run().map_err(failed)
}

fn read_page(path: &Path) -> Result<String> {
    let name = quoted(&path.to_string_lossy());
    let mut page = String::new();
    File::open(path)
        .and_then(|file| file.take(MAX_PAGE_MB << 20).read_to_string(&mut page))
        .map_err(|cause| bad_input!("cannot read the page {name}: {cause}"))?;
    if !page.starts_with('<') || page.len() as u64 == MAX_PAGE_MB << 20 {
        refuse!("{name} is not an HTML page of under {MAX_PAGE_MB} MB");
    }
    Ok(page)
}

fn directions(listening_on: SocketAddr) -> String {
    let is_local = listening_on.ip().is_loopback();
    let place = if is_local { " on this machine (--bind 0.0.0.0 lets others in)" } else { "" };
    let links = addresses(listening_on).into_iter().map(|address| format!("  http://{address}/\n"));
    format!("Open the page{place}:\n{}Ctrl-C ends the server and its games.\n", joined(links, ""))
}

/// Where the server can be reached. Those of use to other machines come first.
fn addresses(listening_on: SocketAddr) -> Vec<SocketAddr> {
    if !listening_on.ip().is_unspecified() {
        return vec![listening_on];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let all =
        interfaces.iter().map(|interface| SocketAddr::new(interface.ip(), listening_on.port()));
    let mut found =
        Vec::from_iter(all.filter(|address| address.is_ipv4() == listening_on.is_ipv4()));
    found.sort_by_key(|address| address.ip().is_loopback());
    found
}
