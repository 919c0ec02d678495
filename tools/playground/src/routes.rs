//! What the page may ask. These routes are between the page and its own server, and may change in any release.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use qigen_playground_service::RuleFile;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::document::{Content, Unsaved};
use crate::refusal::Refusal;
use crate::{Document, Manual, Workers, assets, guard};

/// The longest body of a request. It has room for two rule files, as JSON.
pub const MAX_BODY_BYTES: usize = 4 << 20;

/// What the server has for the page.
pub struct Offer {
    /// The file that the page opens, if it was given one.
    pub document: Option<Document>,
    /// The bundled game that the page opens otherwise.
    pub game: String,
    pub manual: Manual,
}

/// What every route may use: an [`Offer`] with its document behind a lock, and the workers.
struct Shared {
    document: Option<Mutex<Document>>,
    game: String,
    manual: Manual,
    workers: Workers,
}

impl Shared {
    /// The document, or `None` if the server was given a bundled game.
    fn any_document(&self) -> Option<MutexGuard<'_, Document>> {
        Some(self.document.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The document with this id. A tab may outlive its server, and must then not reach the file of the next one on
    /// that port.
    fn document(&self, id: &str) -> Result<MutexGuard<'_, Document>, Refusal> {
        let cause =
            "this address no longer serves the file that this tab opened; serve it again, or download your text";
        let document = self.any_document().filter(|document| document.id == id);
        document.ok_or_else(|| Refusal::new(StatusCode::GONE, cause))
    }
}

type App = State<Arc<Shared>>;

pub(crate) fn router(Offer { document, game, manual }: Offer, workers: Workers) -> Router {
    Router::new()
        .route("/", get(|| asset(Path("index.html".to_owned()))))
        .route("/{*name}", get(asset))
        .route("/host.json", get(host))
        .route("/manual/{name}", get(manual_page))
        .route("/api/file/{id}", get(read).put(save))
        .route("/api/file/{id}/parents", post(parents))
        .route("/api/ask/{job}", post(ask))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn(guard::guard))
        .with_state(Arc::new(Shared { document: document.map(Mutex::new), game, manual, workers }))
}

async fn asset(Path(name): Path<String>) -> Result<impl IntoResponse, Refusal> {
    let (media_type, content) = assets::find(&name).ok_or_else(|| Refusal::missing("page"))?;
    Ok(([(header::CONTENT_TYPE, media_type)], content))
}

async fn manual_page(State(app): App, Path(name): Path<String>) -> Result<&'static str, Refusal> {
    app.manual.iter().find(|(known, _)| *known == name).map(|&(_, text)| text).ok_or_else(|| Refusal::missing("page"))
}

/// Tells the page where it runs, and what to open. The static site has a plain file of this name.
async fn host(State(app): App) -> Json<Value> {
    let file = app.any_document().map(|document| json!({ "id": document.id, "name": document.name() }));
    Json(json!({ "isServer": true, "game": app.game, "file": file }))
}

async fn read(State(app): App, Path(id): Path<String>) -> Result<Json<Content>, Refusal> {
    app.document(&id)?.read().map(Json).map_err(Refusal::unprocessable)
}

/// The body of a request to save.
#[derive(Deserialize)]
struct Change {
    text: String,
    /// The revision of the file from which the text was made.
    revision: String,
}

async fn save(State(app): App, Path(id): Path<String>, Json(change): Json<Change>) -> Result<Json<Content>, Refusal> {
    app.document(&id)?.save(&change.text, &change.revision).map(Json).map_err(|unsaved| match unsaved {
        Unsaved::Changed => Refusal::new(StatusCode::CONFLICT, "the file has been changed elsewhere"),
        Unsaved::Failed(cause) => Refusal::unprocessable(cause),
    })
}

/// The body of a request for the parents.
#[derive(Deserialize)]
struct Heading {
    /// The `variant` line of the page's text.
    header: String,
}

async fn parents(
    State(app): App,
    Path(id): Path<String>,
    Json(heading): Json<Heading>,
) -> Result<Json<Vec<RuleFile>>, Refusal> {
    app.document(&id)?.parents(&heading.header).map(Json).map_err(Refusal::unprocessable)
}

/// Passes a question to a worker, and its answer back. The server reads neither.
async fn ask(State(app): App, Path(job): Path<String>, question: Bytes) -> Result<impl IntoResponse, Refusal> {
    let answer = app.workers.ask(&job, &question).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], answer))
}
