//! Input as people really save and type it gives the clean input's result, or a message that names the cause.

use std::fs;

use serde_json::{Value, json};

use crate::{Run, command, feed, run, run_in};

/// A clean rule file and a clean `variants.ini`, each with characters beyond ASCII.
const RULES: &str = "## 象可以過河。\nvariant 過河 \"過河象\" extends xiangqi\n\nzone 강 = ranks 5..6\n\npiece elephant {\n  涉水: step vertical,\n    within 강\n}\n";
const INI: &str = "# 소형\n[mini:chess]\nmaxRank = 6\nstartFen = rnbqkbnr/pppppppp/8/8/PPPPPPPP/RNBQKBNR w - - 0 1\ndoubleStep = false\npromotionRegionWhite = *6\n";

/// Runs the program in a new folder that holds one file. The folder's own name has spaces and a Chinese character.
fn with_file(name: &str, bytes: &[u8], arguments: &[&str]) -> (Run, tempfile::TempDir) {
    let folder = tempfile::Builder::new().prefix("my 棋 files ").tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    (run_in(folder.path(), arguments), folder)
}

/// The bytes of a text in each of the ways in which editors save it.
fn ways_to_save(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    let with_byte_order_mark = format!("\u{feff}{text}");
    let windows = text.replace('\n', "\r\n");
    let mut forms = vec![
        utf16(&with_byte_order_mark, u16::to_le_bytes),
        utf16(&with_byte_order_mark, u16::to_be_bytes),
        utf16(&windows, u16::to_le_bytes),
    ];
    let in_utf8 = [
        with_byte_order_mark,
        // DOS ends a file with this character.
        format!("{windows}\x1a"),
        windows,
        text.replace('\n', "\r"),
        text.replace('\n', " \n"),
        text.trim_end().to_owned(),
    ];
    forms.extend(in_utf8.map(String::into_bytes));
    for space in ["\t", "\u{a0}", "\u{3000}", "  "] {
        forms.push(text.replace(" = ", &format!("{space}={space}")).replace("  ", space).into_bytes());
    }
    forms
}

#[test]
fn a_rule_file_means_the_same_however_it_is_saved() {
    let snapshot = |bytes: &[u8]| with_file("過 河.rules", bytes, &["snapshot", "過 河.rules"]).0;
    let clean = snapshot(RULES.as_bytes());
    clean.gives(0, "涉水");
    for bytes in ways_to_save(RULES).into_iter().chain([RULES.replace(' ', "\u{3000}").into_bytes()]) {
        let run = snapshot(&bytes);
        assert_eq!((run.code, &run.out), (0, &clean.out), "{}", run.err);
    }
}

#[test]
fn a_slip_of_the_keyboard_is_named() {
    let check = |bytes: &[u8]| with_file("a.rules", bytes, &["check", "a.rules"]).0;
    for (right, wrong, cause) in [
        ("vertical,", "vertical，", "`，` is a full-width character"),
        ("涉水:", "涉水：", "`：` is a full-width character"),
        ("vertical", "（1,2）", "`（` is a full-width character"),
        ("{", "｛", "`｛` is a full-width character"),
        ("}", "｝", "`｝` is a full-width character"),
        ("5..6", "５..６", "`５` is a full-width character"),
        ("5..6", "5。。6", "`。` is an ideographic full stop"),
        ("vertical", "ｖｅｒｔｉｃａｌ", "this has full-width characters: write `vertical`"),
        ("## ", "＃ ", "`＃` is a full-width character"),
        ("\"過河象\"", "“過河象”", "`“` is a curly or typographic quotation mark"),
        ("step ", "step\u{200b} ", "the invisible character U+200B"),
        ("過河象", "\x1b[2J", "the control character U+001B"),
        ("過河象", "\u{202e}", "the control character U+202E"),
        ("variant", "Variant", "`Variant` has a capital letter"),
        ("piece", "PIECE", "`PIECE` has a capital letter"),
        ("step", "Step", "`Step` has a capital letter"),
        ("within", "Within", "`Within` has a capital letter"),
        ("ranks 5..6", "A5..I6", "`A5` has a capital letter"),
        ("ranks 5..6", "C5", "capitals make a difference: write `c5`"),
        ("vertical", "Vertical", "capitals make a difference: write `vertical`"),
    ] {
        check(RULES.replace(right, wrong).as_bytes()).gives(1, cause);
    }
    for encoding in [encoding_rs::GBK, encoding_rs::BIG5, encoding_rs::EUC_KR] {
        check(&encoding.encode(RULES).0).gives(1, "is not UTF-8");
    }
}

#[test]
fn an_ini_file_converts_the_same_however_it_is_saved() {
    let import = |bytes: &[u8]| {
        let (run, folder) = with_file("my variants.ini", bytes, &["import", "my variants.ini", "--out", "my games"]);
        run.gives(0, "1 of 1 section converted");
        let text = fs::read_to_string(folder.path().join("my games/mini.rules")).unwrap();
        text.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n")
    };
    let wide = INI.replace('=', "＝").replace(':', "：").replace('[', "［").replace(']', "］").replace('#', "＃");
    let clean = import(INI.as_bytes());
    for bytes in ways_to_save(INI).into_iter().chain([
        wide.into_bytes(),
        INI.replace("false", "\"False\" ; why").into_bytes(),
        encoding_rs::EUC_KR.encode(INI).0.into_owned(),
    ]) {
        assert_eq!(import(&bytes), clean);
    }
    let capital = INI.replace("maxRank", "MaxRank");
    with_file("a.ini", capital.as_bytes(), &["import", "a.ini", "--out", "games"]).0.gives(1, "`maxRank`");
}

/// The referee's answer to one line.
fn ask(line: &[u8]) -> Value {
    serde_json::from_str(&feed(command(".".as_ref(), &["referee"]), line).out).unwrap()
}

#[test]
fn fens_and_moves_are_read_as_they_are_typed() {
    let question = |fen: &str, moves: Value| json!({ "variant": "xiangqi", "fen": fen, "moves": moves });
    let clean = ask(question("4k4/9/9/9/9/9/9/4B4/9/3K3N1 w - - 0 1", json!(["h1g3"])).to_string().as_bytes());
    assert_eq!(clean["fen"], "4k4/9/9/9/9/9/9/4B1N2/9/3K5 b - - 1 1");
    for (fen, mv) in [
        ("4k4/9/9/9/9/9/9/4E4/9/3K3H1 r", "H1-G3"),
        ("  4k4/9/9/9/9/9/9/4B4/9/3K3N1\tW  -  - 0 1\r\n", " h1g3 "),
        ("\u{feff}“4k4／9/9/9/9/9/9/4B4/9/３K3N1\u{3000}w\u{a0}– — 0 1”", "ｈ１－ｇ３"),
    ] {
        assert_eq!(ask(question(fen, json!([mv])).to_string().as_bytes()), clean, "{fen} {mv}");
    }
    let [typed, plain] = ["H2-E2", "h3e3"].map(|mv| run(&["show", "xiangqi", mv]));
    plain.gives(0, "/1C2C4/9/RNBAKABNR b");
    assert_eq!((typed.code, typed.out), (0, plain.out), "{}", typed.err);
}

#[test]
fn the_referee_names_what_is_wrong_with_a_line() {
    let clean = ask(br#"{"variant": "xiangqi", "moves": ["h3e3"]}"#);
    assert_eq!(clean["fen"], "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1");
    for line in [
        "\u{feff} {\"variant\": \"xiangqi\", \"moves\": [\"H2-E2\"], \"notation\": \"iccs\"}\u{3000}\r\n",
        r#"{"variant": "xiangqi", "moves": ["炮二平五"], "notation": "chinese"}"#,
    ] {
        let mut answer = ask(line.as_bytes());
        assert!(answer.as_object_mut().unwrap().remove("notated").is_some(), "{line}");
        assert_eq!(answer, clean, "{line}");
    }
    for (line, cause) in [
        (
            &br#"{"variant": "xiangqi", "moves": ["H2-E2"]}"#[..],
            r#"if these ranks count from 0, add `"notation": "iccs"`"#,
        ),
        (br#"{"variant": "chess", "moves": ["Nf3"]}"#, "add a `notation`"),
        ("{“variant”: “chess”}".as_bytes(), "typographic `“`"),
        ("{\"variant\"：\"chess\"}".as_bytes(), "full-width or typographic `：`"),
        (br#"{"Variant": "chess"}"#, "did you mean `variant`?"),
        (b"{\0}\0", "UTF-16"),
        (b"{\"variant\": \"\xcf\xf3\xc6\xe5\"}", "is not UTF-8"),
    ] {
        let answer = ask(line);
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(cause)), "{answer}");
    }
}

/// The first two name the loser before the winner. The last gives both sides the win, and so is no result.
#[test]
fn a_result_in_words_belongs_to_the_side_of_its_own_clause() {
    for (words, result) in [
        ("黑方超时，红胜", json!("1-0")),
        ("红方求和被拒，黑胜", json!("0-1")),
        ("红方负", json!("0-1")),
        ("红胜，黑胜", json!(null)),
    ] {
        let record = format!("[Result \"{words}\"]\n1. 炮二平五\n");
        let run = with_file("a.pgn", record.as_bytes(), &["replay", "a.pgn", "--json"]).0;
        // An error has no `recorded` either.
        run.gives(0, "h3e3");
        let answer: Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(answer["recorded"], result, "{words}");
    }
}

#[test]
fn a_tag_that_comes_twice_is_written_once() {
    let record = "[Result \"*\"]\n[Note \"a\"]\n[Note \"b\"]\n1. e4 *\n";
    with_file("a.pgn", record.as_bytes(), &["replay", "a.pgn", "--to", "pgn"]).0.gives(0, "[Note \"a; b\"]\n[Variant");
}

#[test]
fn fmt_keeps_the_encoding_and_shows_its_changes_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rules");
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        fs::write(&path, encode("variant a   \"象\" extends chess\n")).unwrap();
        let checked = run_in(folder.path(), &["fmt", "--check", "a.rules"]);
        checked.gives(1, "-variant a   \"象\" extends chess\n+variant a \"象\" extends chess\n");
        run_in(folder.path(), &["fmt", "a.rules"]).gives(0, "");
        assert_eq!(fs::read(&path).unwrap(), encode("variant a \"象\" extends chess\n"));
        run_in(folder.path(), &["fmt", "--check", "a.rules"]).gives(0, "");
    }
}
