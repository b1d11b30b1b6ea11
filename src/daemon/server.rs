//! HTTP. A request's path is only ever a key into what has been published, never a path on disk.

use super::access::header_text;
use super::connections::{Limited, Seat, most_connections};
use super::edit::{self, OpenEditor};
use super::references::{self, FindReferences};
use super::site::Site;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::{Method, StatusCode, Uri};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use futures_util::{StreamExt, stream};
use percent_encoding::percent_decode_str;
use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use tokio::sync::Semaphore;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use vaultbake_engine::MANIFEST;
use vaultbake_keys::extension;
use vaultbake_web as web;

const FOREVER: &str = "public, max-age=31536000, immutable";
const TEXT: &str = "text/plain; charset=utf-8";

/// A bare port, with or without a colon, is on loopback.
pub fn bind(address: &str) -> io::Result<TcpListener> {
    match address.trim_start_matches(':').parse::<u16>() {
        Ok(port) if !address.starts_with("::") => TcpListener::bind((Ipv4Addr::LOCALHOST, port)),
        _ => TcpListener::bind(address),
    }
}

pub fn url(listener: &TcpListener) -> io::Result<String> {
    let address = listener.local_addr()?;
    let reachable = match address {
        SocketAddr::V4(_) if address.ip().is_unspecified() => (Ipv4Addr::LOCALHOST, address.port()).into(),
        SocketAddr::V6(_) if address.ip().is_unspecified() => (Ipv6Addr::LOCALHOST, address.port()).into(),
        _ => address,
    };
    Ok(format!("http://{reachable}"))
}

/// Serves on a thread of its own for as long as the process lives.
pub fn spawn(
    listener: TcpListener,
    site: Arc<Site>,
    editor: Option<OpenEditor>,
    finders: Vec<(&str, FindReferences)>,
) -> io::Result<()> {
    let is_public = !listener.local_addr()?.ip().is_loopback();
    // The guard outside this has already refused the origins that may not read.
    let cors = CorsLayer::new().allow_origin(AllowOrigin::mirror_request()).allow_methods([Method::GET, Method::HEAD]);
    let most_connections = most_connections()?;
    // An event stream stays open, so some connections are kept from them for everything else.
    let streams = Arc::new(Semaphore::new(most_connections * 3 / 4));
    let router = Router::new()
        .route(&format!("/{MANIFEST}"), get(manifest))
        .route("/events", get(move |site, headers| events(site, headers, streams)))
        .route("/@runtime", get(runtime_options))
        .merge(super::awaited::route())
        .merge(edit::routes(editor))
        .merge(finders.into_iter().map(references::route).fold(Router::new(), Router::merge))
        .fallback(get(file))
        .layer(from_fn_with_state(site.clone(), after_first_build))
        .layer(CompressionLayer::new().quality(CompressionLevel::Fastest))
        .layer(cors.allow_headers(AllowHeaders::mirror_request()).expose_headers([header::ETAG]))
        .layer(from_fn_with_state((site.clone(), is_public), guard))
        .with_state(site);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = {
        let _inside = runtime.enter();
        Limited::new(tokio::net::TcpListener::from_std(listener)?, most_connections)
    };
    let service = router.into_make_service_with_connect_info::<Seat>();
    std::thread::spawn(move || runtime.block_on(async { axum::serve(listener, service).await }));
    Ok(())
}

async fn guard(State((site, is_public)): State<(Arc<Site>, bool)>, request: Request, next: Next) -> Response {
    let refusal = {
        let (headers, access) = (request.headers(), &site.content().settings.access);
        let host = header_text(headers, "host").unwrap_or_default();
        // `<script src>` and `<img>` send no Origin, but the browser says when they cross sites.
        let is_embedded = header_text(headers, "sec-fetch-site") == Some("cross-site")
            && header_text(headers, "sec-fetch-dest") != Some("document");
        let page = header_text(headers, "origin")
            .or_else(|| is_embedded.then(|| header_text(headers, "referer").unwrap_or_default()));
        if !access.allows_host(host, is_public) {
            Some("This host name is not allowed. Add it to `hosts` under [server] in the config.\n")
        } else if page.is_some_and(|page| !access.allows_page(page, host)) {
            Some("This origin is not allowed. Add it to `origins` under [server] in the config.\n")
        } else {
            None
        }
    };
    let mut response = match refusal {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// The viewer's own files need no build, so its page can say that one is under way.
async fn after_first_build(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let path = request.uri().path();
    if path != "/" && !path.starts_with(web::ROUTE) {
        site.is_open.subscribe().wait_for(|&is_open| is_open).await.expect("the site holds the sender");
    }
    next.run(request).await
}

fn served_as<'a>(content_type: &'a str, caching: &'a str) -> [(HeaderName, &'a str); 2] {
    [(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, caching)]
}

async fn manifest(State(site): State<Arc<Site>>, headers: HeaderMap) -> Response {
    let content = site.content();
    let mut held = header_text(&headers, "if-none-match")
        .unwrap_or_default()
        .split(',')
        .map(|tag| tag.trim().trim_start_matches("W/"));
    let headers = (served_as("application/json", "no-cache"), [(header::ETAG, content.manifest_tag.clone())]);
    if held.any(|tag| tag == content.manifest_tag || tag == "*") {
        (StatusCode::NOT_MODIFIED, headers, ()).into_response()
    } else {
        (headers, content.manifest.clone()).into_response()
    }
}

async fn runtime_options(State(site): State<Arc<Site>>) -> Response {
    (served_as("application/json", "no-store"), site.content().settings.runtime_options.clone()).into_response()
}

async fn events(State(site): State<Arc<Site>>, headers: HeaderMap, streams: Arc<Semaphore>) -> Response {
    let Ok(permit) = streams.try_acquire_owned() else {
        let headers = [(header::RETRY_AFTER, "5"), (header::CONNECTION, "close")];
        return (StatusCode::SERVICE_UNAVAILABLE, headers, "Too many clients are listening for events.\n")
            .into_response();
    };
    let start = (site.feed.subscribe(), header_text(&headers, "last-event-id").map(str::to_owned));
    let batches = stream::unfold(start, |(mut feed, last)| async move {
        loop {
            let batch = feed.borrow_and_update().after(last.as_deref());
            match batch.last().map(|(_, id)| id.clone()) {
                Some(id) => return Some((stream::iter(batch), (feed, Some(id)))),
                None => feed.changed().await.ok()?,
            }
        }
    });
    // The opening comment makes the headers go out at once, even when there is nothing to replay.
    let opening = stream::iter([Event::default().comment("vaultbake")]);
    let events = opening.chain(batches.flatten().map(|(json, id)| Event::default().id(id).data(json)));
    let events = events.map(move |event| {
        let _held_until_the_stream_ends = &permit;
        Ok::<_, Infallible>(event)
    });
    // A proxy that compressed the stream would hold the events back.
    let untouched = [(header::CACHE_CONTROL, "no-cache, no-transform")];
    (untouched, Sse::new(events).keep_alive(KeepAlive::default())).into_response()
}

fn content_type(path: &str) -> &'static str {
    match extension(path) {
        "json" | "tmj" => "application/json",
        // Elsewhere a `.map` is the game's, not a source map.
        "map" if path.starts_with("scripts/") => "application/json",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "png" => "image/png",
        "svg" => "image/svg+xml",
        "fnt" => "application/xml",
        "wav" => "audio/wav",
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        _ => "application/octet-stream",
    }
}

async fn file(State(site): State<Arc<Site>>, uri: Uri) -> Response {
    let route = percent_decode_str(uri.path()).decode_utf8_lossy();
    let path = route.strip_prefix('/').unwrap_or_default();
    let embedded = if path.is_empty() { Some("index.html") } else { route.strip_prefix(web::ROUTE) };
    if let Some((name, text)) = embedded.and_then(|name| Some((name, web::file(name)?))) {
        return (served_as(content_type(name), "no-cache"), text).into_response();
    }
    let (output, source, charset) = {
        let content = site.content();
        (content.output(path), content.source(path), content.settings.source_charset)
    };
    if let Some(file) = output
        && let Ok(bytes) = tokio::fs::read(file).await
    {
        // A layer's own HTML or SVG must not run as the viewer's page.
        let inert = [(header::CONTENT_SECURITY_POLICY, "sandbox")];
        return (served_as(content_type(path), FOREVER), inert, bytes).into_response();
    }
    if let Some(source) = source
        && let Ok(Ok(bytes)) = tokio::task::spawn_blocking(move || source.read()).await
    {
        return (served_as(&format!("text/plain; charset={charset}"), "no-cache"), bytes).into_response();
    }
    (StatusCode::NOT_FOUND, served_as(TEXT, "no-store"), "Not found.\n").into_response()
}

#[cfg(test)]
mod tests {
    use super::content_type;

    #[test]
    fn only_a_source_map_is_json() {
        assert_eq!(content_type("scripts/a.0123456789abcdef.map"), "application/json");
        assert_eq!(content_type("maps/a.0123456789abcdef.map"), "application/octet-stream");
    }
}
