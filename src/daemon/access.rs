//! Who may read from the server. Any web page can send requests to loopback, and a name that it
//! controls can be made to resolve there.

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri};
use std::net::IpAddr;

#[derive(Debug, Clone, Default)]
pub struct Access {
    pub origins: Vec<String>,
    pub hosts: Vec<String>,
}

/// A value that is not ASCII reads as empty, and so matches nothing.
pub fn header_text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn address(host: &str) -> Option<IpAddr> {
    host.trim_start_matches('[').trim_end_matches(']').parse().ok()
}

fn is_loopback(host: &str) -> bool {
    let host = host.to_ascii_lowercase();
    host == "localhost" || host.ends_with(".localhost") || address(&host).is_some_and(|address| address.is_loopback())
}

impl Access {
    /// `is_public` says that the server listens beyond loopback. An IP address is then allowed, because unlike a name
    /// it cannot be made to resolve elsewhere.
    pub fn allows_host(&self, header: &str, is_public: bool) -> bool {
        header.parse::<Authority>().is_ok_and(|authority| {
            let host = authority.host();
            let is_named =
                self.hosts.iter().any(|named| named.eq_ignore_ascii_case(host) || named.eq_ignore_ascii_case(header));
            is_loopback(host) || is_named || is_public && address(host).is_some()
        })
    }

    /// `page` is an `Origin` or a `Referer`; `host` is the request's own `Host`.
    pub fn allows_page(&self, page: &str, host: &str) -> bool {
        let Ok(page) = page.parse::<Uri>() else { return false };
        let (Some(scheme), Some(authority)) = (page.scheme_str(), page.authority()) else { return false };
        let origin = format!("{scheme}://{authority}");
        is_loopback(authority.host())
            || authority == host
            || self.origins.iter().any(|named| named.trim_end_matches('/').eq_ignore_ascii_case(&origin))
    }
}
