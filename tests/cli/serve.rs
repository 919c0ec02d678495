//! The playground's server, over a socket. The page itself is tested in a browser, from `tools/playground/web/`.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::Child;

use serde_json::{Value, json};

use crate::{command, folder, run, run_in};

const CHILD: &str = "variant mine extends xiangqi\n";

/// A run of `qigen serve`, which ends when this is dropped.
struct Server {
    child: Child,
    address: SocketAddr,
}

impl Server {
    /// Serves a bundled game or a file in a folder, on a port that is free.
    fn start(folder: &Path, variant: &str) -> Self {
        let mut child = command(folder, &["serve", variant, "--port", "0"]).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, address: line.trim_start_matches("http://").trim_end_matches('/').parse().unwrap() }
    }

    /// Sends a request, such as `GET /`, without waiting for its response. Each of the headers must end its line.
    fn send(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        let head = format!("{request} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Type: application/json\r\n");
        // The server may refuse a request before it has all been sent.
        write!(stream, "{head}Content-Length: {}\r\n\r\n{body}", body.len()).ok();
        stream
    }

    /// Sends a request as the server's own page would, and returns the status and the body of its response.
    fn call(&self, request: &str, body: &Value) -> (u16, Value) {
        receive(self.send(request, &format!("Host: {}\r\n", self.address), &body.to_string()))
    }

    /// The route of the served file.
    fn file(&self) -> String {
        format!("/api/file/{}", self.call("GET /host.json", &Value::Null).1["file"]["id"].as_str().unwrap())
    }

    /// Asks about the start position of a text with this path, given its [`Self::parents`].
    fn position(&self, path: &str, text: &str, parents: &Value) -> Value {
        self.call("POST /api/ask/position", &json!({ "rules": { "path": path, "text": text, "parents": parents } })).1
    }

    /// The files that the served one would inherit from, if it had this header.
    fn parents(&self, header: &str) -> Value {
        self.call(&format!("POST {}/parents", self.file()), &json!({ "header": header })).1
    }

    /// Saves a text over a revision of the served file. Returns the status and the body of the response.
    fn save(&self, text: &str, revision: &Value) -> (u16, Value) {
        self.call(&format!("PUT {}", self.file()), &json!({ "text": text, "revision": revision }))
    }

    /// The text and the revision of the served file, as it now is on the disk.
    fn read(&self) -> Value {
        self.call(&format!("GET {}", self.file()), &Value::Null).1
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The status and the body of a response. A body that is no JSON comes as a string.
fn receive(mut stream: TcpStream) -> (u16, Value) {
    let mut response = Vec::new();
    stream.read_to_end(&mut response).ok();
    let response = String::from_utf8(response).unwrap();
    let (head, body) = response.split_once("\r\n\r\n").unwrap();
    let status = head.split(' ').nth(1).unwrap().parse().unwrap();
    (status, serde_json::from_str(body).unwrap_or_else(|_| body.into()))
}

#[test]
fn only_its_own_page_is_served() {
    let server = Server::start(Path::new("."), "xiangqi");
    assert!(server.address.ip().is_loopback());
    let own = format!("Host: {}\r\n", server.address);
    let status = |request: &str, headers: &str| receive(server.send(request, headers, "")).0;
    for headers in [own.clone(), format!("{own}Origin: http://{}\r\n", server.address), "Host: LOCALHOST:9\r\n".into()]
    {
        assert_eq!([status("GET /", &headers), status("GET /host.json", &headers)], [200; 2], "{headers}");
    }
    // A request is refused if it names another host, comes from another origin, or names no host.
    let hosts = ["example.test", "127.0.0.1.example.test", "localhost.example.test:80", "localhost:1@example.test"]
        .map(|host| format!("Host: {host}\r\n"));
    let origins =
        ["http://example.test", "null", "http://127.0.0.1:1"].map(|origin| format!("{own}Origin: {origin}\r\n"));
    for headers in hosts.into_iter().chain(origins).chain([String::new()]) {
        for request in ["GET /", "GET /host.json", "GET /api/file/0", "PUT /api/file/0", "POST /api/ask/position"] {
            assert_eq!(status(request, &headers), 403, "{request} {headers}");
        }
    }
    // Another site may link to the page, but may ask for nothing else.
    let linked = format!("{own}Sec-Fetch-Site: cross-site\r\n");
    assert_eq!([status("GET /", &linked), status("GET /host.json", &linked)], [200, 403]);
    for request in
        ["GET /../Cargo.toml", "GET /%2e%2e/Cargo.toml", "GET /manual/..%2FCargo.toml", "POST /api/ask/--help"]
    {
        assert_eq!(status(request, &own), 404, "{request}");
    }
    run(&["serve", "--port", &server.address.port().to_string()]).gives(2, "cannot listen on port");
    run(&["serve", "absent.rules"]).gives(2, "there is no rule file absent.rules");
}

#[test]
fn no_file_is_read_but_the_given_one_its_parents_and_the_rule_files_beside_it() {
    let folder = folder(&[
        ("games/mine.rules", "variant mine extends \"../base.rules\""),
        ("base.rules", "variant base extends xiangqi\nremove cannon's fire"),
        ("games/sibling.rules", "variant sibling extends \"../base.rules\""),
        ("games/heir.rules", "variant heir extends mine"),
        ("other.rules", "variant other extends xiangqi\nsecret"),
        ("games/below/other.rules", "variant other extends xiangqi\nsecret"),
        ("games/notes.txt", "secret"),
    ]);
    let server = Server::start(folder.path(), "games/mine.rules");
    let play = |text: &str| server.position("mine.rules", text, &server.parents(text));
    for parent in ["\"../base.rules\"", "sibling", "\"sibling.rules\" # a comment"] {
        assert_eq!(play(&format!("variant mine extends {parent}"))["view"]["legal"].as_array().unwrap().len(), 42);
    }
    for parent in ["other", "\"../other.rules\"", "\"below/other.rules\"", "\"notes.txt\""] {
        let text = format!("variant mine extends {parent}");
        assert_eq!(server.save(&text, &server.read()["revision"]).0, 200);
        server.read();
        assert_eq!(server.parents(&text), json!([]));
        assert_eq!(play(&text)["view"], Value::Null);
        // Nor does a way lead there through the saved text.
        assert_eq!(server.parents("variant mine extends heir").as_array().unwrap().len(), 1);
    }
    // Its owner may give it another parent.
    let text = "variant mine extends \"below/other.rules\"";
    fs::write(folder.path().join("games/mine.rules"), text).unwrap();
    server.read();
    assert_eq!(play(text)["findings"][0]["place"], "other.rules:2");
}

#[test]
fn every_page_of_the_manual_is_served() {
    let server = Server::start(Path::new("."), "xiangqi");
    let names = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for name in names.filter(|name| name.ends_with(".md")) {
        assert_eq!(server.call(&format!("GET /manual/{name}"), &Value::Null).0, 200, "{name}");
    }
}

#[test]
fn saving_keeps_the_encoding_and_spares_another_s_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rules");
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    fs::write(&path, utf16("variant mine extends xiangqi\r\n")).unwrap();
    let server = Server::start(folder.path(), "mine.rules");
    let opened = server.read();
    assert_eq!(opened["text"], CHILD);
    let (status, saved) = server.save(&format!("{CHILD}# 象\n"), &opened["revision"]);
    assert_eq!((status, fs::read(&path).unwrap()), (200, utf16("variant mine extends xiangqi\r\n# 象\r\n")));
    assert_eq!(server.save("stale", &opened["revision"]).0, 409);
    assert_eq!(server.save(&"#".repeat(2 << 20), &saved["revision"]).0, 422);

    fs::write(&path, "theirs").unwrap();
    assert_eq!(server.save("mine", &saved["revision"]).0, 409);
    assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    // A page that was left open cannot save through a later server, which has another file.
    let change = json!({ "text": CHILD, "revision": server.read()["revision"] });
    fs::write(folder.path().join("twin.rules"), "theirs").unwrap();
    for other in ["xiangqi", "twin.rules"] {
        assert_eq!(Server::start(folder.path(), other).call(&format!("PUT {}", server.file()), &change).0, 410);
    }
    fs::write(&path, b"variant mine # \xcf\xf3").unwrap();
    run_in(folder.path(), &["serve", "mine.rules"]).gives(2, "is not UTF-8");
}

#[test]
#[ignore = "it works up to a limit, which takes seconds. CI runs it"]
fn a_runaway_rule_and_a_huge_request_hang_nothing() {
    let server = Server::start(Path::new("."), "xiangqi");
    let slow = "leap: jump empty, quiet, if count(any piece) < 32\nforbid slow: count(piece) < 16 and enemy legal(enemy legal(count(attacked) > 100))";
    let runaway =
        json!({ "rules": { "path": "mine.rules", "text": format!("{CHILD}{slow}") }, "line": { "moves": ["h3h10"] } })
            .to_string();
    let waiting = server.send("POST /api/ask/position", &format!("Host: {}\r\n", server.address), &runaway);
    assert_eq!(server.position("mine.rules", CHILD, &json!([]))["view"]["legal"].as_array().unwrap().len(), 44);
    assert_eq!(receive(waiting), (503, json!("these rules gave no answer in 5 seconds")));
    assert_eq!(server.call("POST /api/ask/position", &json!({ "text": "#".repeat(5 << 20) })).0, 413);
    assert!(server.call("POST /api/ask/engine", &json!([])).1["error"].is_string());
}

#[test]
#[ignore = "it loads each game twice, which takes seconds. CI runs it"]
fn every_bundled_game_opens_with_the_drawing_that_show_writes() {
    let server = Server::start(Path::new("."), "xiangqi");
    for name in server.call("POST /api/ask/start", &Value::Null).1["games"].as_array().unwrap() {
        let name = name["name"].as_str().unwrap();
        let (_, file) = server.call("POST /api/ask/bundled", &json!({ "name": name }));
        let answer = server.position(&format!("{name}.rules"), file["text"].as_str().unwrap(), &json!([]));
        assert_eq!(answer["findings"], json!([]), "{name}");
        assert_eq!(answer["view"]["svg"], run(&["show", name, "--svg", "-"]).out.trim_end(), "{name}");
    }
}
