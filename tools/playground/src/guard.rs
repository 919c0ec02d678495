//! What every request passes first, so that no other site's page can read or change the file.

use std::time::Duration;

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::refusal::Refusal;

/// Longer than any job may take, so that only a body which is slow to arrive meets it.
const PATIENCE: Duration = Duration::from_secs(40);

/// The page itself has the rest of its policy, since the static site needs that too. Only a header can say this.
const POLICY: &str = "frame-ancestors 'none'";

pub(crate) async fn guard(request: Request, next: Next) -> Response {
    let mut response = match foreign_header(request.headers(), request.uri().path() == "/") {
        Some(name) => Refusal::new(StatusCode::FORBIDDEN, format!("the request's {name} is not this machine's own"))
            .into_response(),
        None => tokio::time::timeout(PATIENCE, next.run(request)).await.unwrap_or_else(|_| {
            Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive").into_response()
        }),
    };
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("cross-origin-resource-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        ("cache-control", "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Any port will do for the host, since a tunnel may lead here from another. Other sites may link to the page itself.
fn foreign_header(headers: &HeaderMap, is_page: bool) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default().to_ascii_lowercase();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(&*host, |(name, _)| name);
    if !["127.0.0.1", "localhost", "[::1]"].contains(&name) || headers.get_all(header::HOST).iter().count() > 1 {
        Some("Host")
    } else if headers.get_all(header::ORIGIN).iter().any(|origin| *origin != format!("http://{host}")) {
        Some("Origin")
    } else if !is_page && headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none") {
        Some("site")
    } else {
        None
    }
}
