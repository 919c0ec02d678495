//! The response to a request that the server will not or cannot answer.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

/// A status that is no success, with its cause as plain text for the page to show.
pub(crate) struct Refusal {
    status: StatusCode,
    cause: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        Self { status, cause: cause.into() }
    }

    /// The request names something that does not exist. `what` is its sort, such as `page`.
    pub fn missing(what: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("there is no such {what}"))
    }

    /// The request is well formed, but a file could not be read or written as it asks.
    pub fn unprocessable(cause: String) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, self.cause).into_response()
    }
}
