//! A printer that accepts raw jobs over TCP.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Shutdown, SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use roshid_domain::text;

use crate::stall::{STALL_TIMEOUT, build_stall_error};

/// The standard TCP port for raw print jobs.
const DEFAULT_PORT: u16 = 9100;
/// A printer on the local network that does not accept a connection within this time is assumed to be off.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
/// How long to wait for the printer to close the connection. Some printers never close it.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);
/// The limit on unsolicited status bytes that are read from a printer.
const MAX_STATUS_BYTES: u64 = 4096;

pub(crate) fn submit_job(address: &str, bytes: &[u8]) -> io::Result<()> {
    let mut stream = Err(io::Error::other("the address does not resolve to a host"));
    for candidate in resolve_address(&text::to_latin_digits(address))? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&candidate, CONNECT_TIMEOUT));
    }
    let mut stream = stream?;
    stream.set_write_timeout(Some(STALL_TIMEOUT))?;
    stream.set_read_timeout(Some(CLOSE_TIMEOUT))?;
    stream.write_all(bytes).map_err(|error| if is_timeout(&error) { build_stall_error() } else { error })?;
    stream.shutdown(Shutdown::Write)?;
    // Closing with unread status bytes resets the connection, and the printer would lose the end of the job.
    match io::copy(&mut stream.take(MAX_STATUS_BYTES), &mut io::sink()) {
        Err(error) if !is_timeout(&error) => Err(error),
        _ => Ok(()),
    }
}

fn resolve_address(address: &str) -> io::Result<Vec<SocketAddr>> {
    let addresses = match address.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => return Ok(vec![SocketAddr::new(ip, DEFAULT_PORT)]),
        Err(_) if address.is_empty() => return Ok(Vec::new()),
        Err(_) if address.contains(':') => address.to_socket_addrs()?,
        Err(_) => (address, DEFAULT_PORT).to_socket_addrs()?,
    };
    Ok(addresses.collect())
}

fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_without_a_port_means_9100() {
        let resolve_first = |address| resolve_address(address).unwrap()[0].to_string();
        assert_eq!(resolve_first("127.0.0.1"), "127.0.0.1:9100");
        assert_eq!(resolve_first("127.0.0.1:9101"), "127.0.0.1:9101");
        assert_eq!(resolve_first("::1"), "[::1]:9100");
        assert_eq!(resolve_first("[::1]:515"), "[::1]:515");
    }
}
