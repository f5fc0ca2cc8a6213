//! The address to listen on, from `--bind` and `PORT`.

use std::ffi::OsStr;
use std::net::{IpAddr, SocketAddr};

const DEFAULT_PORT: u16 = 8080;

/// The value of `--bind`.
#[derive(Debug, Clone, Copy)]
pub(super) enum Bind {
    Address(SocketAddr),
    /// The port is that of `PORT`, which platforms such as Cloud Run assign.
    Host(IpAddr),
}

impl Bind {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let bracketed = text
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        let host = bracketed.unwrap_or(text).parse().map(Self::Host);
        (text.parse().map(Self::Address).or(host)).or(Err(
            "give an IP address, with or without a port, such as 0.0.0.0:8080",
        ))
    }

    /// `port` is the variable `PORT`. An empty one is how a template leaves it unset.
    pub fn address(self, port: Option<&OsStr>) -> Result<SocketAddr, String> {
        let port = port.unwrap_or_default().to_string_lossy();
        match (self, port.trim()) {
            (Self::Address(address), _) => Ok(address),
            (Self::Host(host), "") => Ok(SocketAddr::new(host, DEFAULT_PORT)),
            (Self::Host(host), port) => match port.parse() {
                Ok(port) => Ok(SocketAddr::new(host, port)),
                Err(_) => Err(format!(
                    "PORT is {port:?}; give a number up to 65535, such as {DEFAULT_PORT}, or unset it"
                )),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_port_is_that_of_bind_or_else_of_the_variable_or_else_8080() {
        for (bind, port, address) in [
            ("0.0.0.0:1", Some("2"), "0.0.0.0:1"),
            ("[::1]:1", Some("bad"), "[::1]:1"),
            ("[::]", Some(" 2 "), "[::]:2"),
            ("::", Some(""), "[::]:8080"),
            ("127.0.0.1", None, "127.0.0.1:8080"),
        ] {
            let found = Bind::parse(bind).unwrap().address(port.map(OsStr::new));
            assert_eq!(found.unwrap().to_string(), address);
        }
    }
}
