//! What the page may ask. These routes are between the page and its own server, and may change in any release.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use qigen_rules_dsl::{builtin_names, syntax};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::document::{Content, Unsaved};
use crate::{Document, Workers, assets, guard};

/// Room for two rule files, as JSON.
pub(crate) const MAX_BODY_BYTES: usize = 4 << 20;

/// An answer that is none, with its cause as plain text.
pub(crate) struct Refusal(pub StatusCode, pub String);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}

struct Shared {
    document: Mutex<Document>,
    workers: Workers,
}

impl Shared {
    fn document(&self) -> MutexGuard<'_, Document> {
        self.document.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

type App = State<Arc<Shared>>;

pub(crate) fn router(document: Document, workers: Workers) -> Router {
    Router::new()
        .route("/", get(|| asset(Path("index.html".to_owned()))))
        .route("/{*name}", get(asset))
        .route("/api/start", get(start))
        .route("/api/file", get(read).put(save))
        .route("/api/bundled/{name}", get(bundled))
        .route("/api/ask/{job}", post(ask))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn(guard::guard))
        .with_state(Arc::new(Shared { document: Mutex::new(document), workers }))
}

async fn asset(Path(name): Path<String>) -> Result<impl IntoResponse, Refusal> {
    let (media_type, content) = assets::find(&name).ok_or_else(|| missing("page"))?;
    Ok(([(header::CONTENT_TYPE, media_type)], content))
}

async fn start(State(app): App) -> Json<Value> {
    let (keywords, statements) = syntax::keywords();
    let words =
        json!({ "keywords": keywords, "statements": statements, "builtins": builtin_names().collect::<Vec<_>>() });
    Json(json!({ "games": app.document().games(), "words": words }))
}

async fn read(State(app): App) -> Result<Json<Content>, Refusal> {
    app.document().read().map(Json).map_err(|cause| Refusal(StatusCode::CONFLICT, cause))
}

async fn bundled(State(app): App, Path(name): Path<String>) -> Result<Json<Content>, Refusal> {
    app.document().bundled(&name).map(Json).ok_or_else(|| missing("game"))
}

#[derive(Deserialize)]
struct Change {
    text: String,
    /// That of the file from which the text was made.
    revision: String,
}

async fn save(State(app): App, Json(change): Json<Change>) -> Result<Json<Content>, Refusal> {
    app.document().save(&change.text, &change.revision).map(Json).map_err(|unsaved| match unsaved {
        Unsaved::Changed => Refusal(StatusCode::CONFLICT, "the file has been changed elsewhere".to_owned()),
        Unsaved::Failed(cause) => Refusal(StatusCode::UNPROCESSABLE_ENTITY, cause),
    })
}

async fn ask(State(app): App, Path(job): Path<String>, question: Bytes) -> Result<impl IntoResponse, Refusal> {
    let paths = app.document().paths();
    let answer = app.workers.ask(&job, &paths, &question).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], answer))
}

pub(crate) fn missing(what: &str) -> Refusal {
    Refusal(StatusCode::NOT_FOUND, format!("there is no such {what}"))
}
