//! What every request passes first, so that no other site's page can read or change the file.
//!
//! The server listens only on the loopback address, but any page in the user's browser can send it requests. The
//! headers that a page cannot forge give such a request away:
//!
//! | Header | What it shows |
//! |---|---|
//! | `Host` | Another site has pointed a name of its own at this machine |
//! | `Origin` | A script or a form of another site has sent the request |
//! | `Sec-Fetch-Site` | Another site has embedded the address, for example as an image or a script |

use std::time::Duration;

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::refusal::Refusal;

/// Longer than any job may take, so that only a body which is slow to arrive meets it.
const PATIENCE: Duration = Duration::from_secs(40);

/// The headers of every response.
const RESPONSE_HEADERS: [(&str, &str); 4] = [
    // The page itself has the rest of its policy, since the static site needs that too. Only a header can say this.
    ("content-security-policy", "frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

pub(crate) async fn guard(request: Request, next: Next) -> Response {
    let mut response = admit(request, next).await.into_response();
    for (name, value) in RESPONSE_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Passes a request on to its route, unless it is foreign or takes too long.
async fn admit(request: Request, next: Next) -> Result<Response, Refusal> {
    if let Some(name) = foreign_header(&request) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, format!("the request's {name} is not this machine's own")));
    }
    let response = tokio::time::timeout(PATIENCE, next.run(request)).await;
    response.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive"))
}

/// A word for the header that shows a request to come from another site, or `None` if no header does.
fn foreign_header(request: &Request) -> Option<&'static str> {
    let headers = request.headers();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default().to_ascii_lowercase();
    // Any port will do, since a tunnel may lead here from another.
    if !LOOPBACK_NAMES.contains(&without_port(&host)) || headers.get_all(header::HOST).iter().count() > 1 {
        return Some("Host");
    }
    if headers.get_all(header::ORIGIN).iter().any(|origin| *origin != format!("http://{host}")) {
        return Some("Origin");
    }
    // Other sites may link to the page itself.
    let is_page = request.uri().path() == "/";
    if !is_page && headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none") {
        return Some("site");
    }
    None
}

fn without_port(host: &str) -> &str {
    match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    }
}
