//! The `healthcheck` subcommand, for an image that has no curl.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_secs(2);

pub(super) fn check(mut address: SocketAddr) -> Result<(), String> {
    // The service takes IPv4 on `[::]` too, and there may be no IPv6.
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    match status_line(address) {
        Ok(line) if &line == b"HTTP/1.1 200" => Ok(()),
        Ok(line) => Err(format!(
            "{address} is not healthy: it says {}",
            line.escape_ascii()
        )),
        Err(error) => Err(format!("{address} does not answer: {error}")),
    }
}

/// The version and the status.
fn status_line(address: SocketAddr) -> io::Result<[u8; 12]> {
    let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    let request = format!("GET /healthz HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes())?;
    let mut line = [0; 12];
    stream.read_exact(&mut line).map(|()| line)
}
