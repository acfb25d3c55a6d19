//! Which server addresses are allowed.

use std::net::IpAddr;

use reqwest::Url;
use roshid_domain::{ErrorCode, Result, text};

/// The port on which a main computer serves the other tills, unless it is taken.
pub const SHARING_PORT: u16 = 47_831;

/// Parses an address as people type it. With no scheme it is HTTPS.
pub fn parse_server_url(input: &str) -> Result<Url> {
    let input = text::to_latin_digits(input.trim());
    let build_error = || {
        let detail = format!("{input:?} is not a server's address, such as https://pos.example.com");
        ErrorCode::BadAddress.with_subject(&input, detail)
    };
    let with_scheme = if input.contains("://") { input.to_string() } else { format!("https://{input}") };
    let url = Url::parse(&with_scheme).map_err(|_| build_error())?;
    if !url.username().is_empty() || url.password().is_some() || url.query().is_some() || url.fragment().is_some() {
        return Err(build_error());
    }
    match url.scheme() {
        "https" => Ok(url),
        "http" if is_loopback(&url) => Ok(url),
        "http" => {
            Err(ErrorCode::InsecureAddress.with_subject(&input, "plain HTTP is only for this computer; use https://"))
        }
        _ => Err(build_error()),
    }
}

/// Like `parse_server_url`, for a main computer, whose port may be left out and which always uses TLS.
pub fn parse_main_computer_url(input: &str) -> Result<Url> {
    let mut url = parse_server_url(input)?;
    ErrorCode::BadAddress.ensure(url.scheme() == "https", "a main computer's address starts with https://")?;
    if url.port().is_none() && !input.contains("://") && !input.trim().ends_with(":443") {
        // Only a URL without a host refuses a port.
        let _ = url.set_port(Some(SHARING_PORT));
    }
    Ok(url)
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}
