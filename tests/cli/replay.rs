//! `qigen replay` on PGN and its untidy relatives, on GIB, and on what all formats share. The records were written for
//! these tests. `replay_shogi.rs` and `replay_xiangqi.rs` have the other formats.

use std::path::Path;

use encoding_rs::{BIG5, EUC_KR, GBK};
use serde_json::{Value, json};

use crate::{Run, command, feed, run};

/// The main line of [`CHINESE`], in coordinates.
const OPENING: [&str; 4] = ["h3e3", "h10g8", "h1g3", "i10h10"];
/// A game of xiangqi in traditional characters, with a comment and a variation.
const CHINESE: &str = "[Event \"許杯\"]\n[Result \"1-0\"]\n\n1. 炮二平五 馬8進7 {好} (1... 炮8平5 2. 馬二進三)\n2. 馬二進三 車9平8\n1-0\n";

/// Runs `replay` with these options, on records that come as its input.
pub fn replay(options: &[&str], input: impl AsRef<[u8]>) -> Run {
    feed(command(Path::new("."), &[&["replay", "-"], options].concat()), input.as_ref())
}

/// What `replay --json` says of each game in the input.
pub fn games(input: impl AsRef<[u8]>) -> Vec<Value> {
    replay(&["--json"], input).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A line for each game in the input: its variant and its moves, such as `chess e2e4 e7e5`, or else its error.
pub fn lines(input: impl AsRef<[u8]>) -> Vec<String> {
    let line = |game: &Value| {
        let Some(moves) = game["moves"].as_array() else { return game["error"].as_str().unwrap().to_owned() };
        let mut words = vec![game["variant"].as_str().unwrap()];
        words.extend(moves.iter().map(|mv| mv.as_str().unwrap()));
        words.join(" ")
    };
    games(input).iter().map(line).collect()
}

#[test]
fn every_format_gives_the_same_game() {
    for text in [
        CHINESE,
        "1.炮二平五马8进72.马二进三车9平8",
        "炮二平五 马８进７ 马二进三 车９平８",
        "标题：炮八平五\n结果：红胜\n\n讲解\n 1. 炮二平五 马８进７\n 2. 马二进三 车９平８\n=====\n欢迎\nhttps://example.org/",
        "A title\nFORMAT WXF\nRED a;;;\n/* a { note */\nSTART{\n 1. C2.5 h8+7 !!2. H2+3! R9.8\n}END",
        "1. H2-E2 H9-G7 2. H0-G2 I9-H9 *",
        "[Variant \"Xiangqi\"]\n1. Che3 $1 Hg8 ; note\n2. Hg3 Rh10",
        "[Variant \"xiangqi\"]\n1. Che2 {+0,1/7} Hg7 2.\nHg2 Rh9",
    ] {
        let games = games(text);
        assert_eq!(games.len(), 1, "{games:?}");
        assert_eq!(games[0]["variant"], "xiangqi", "{games:?}");
        assert_eq!(games[0]["moves"], json!(OPENING), "{games:?}");
    }
}

#[test]
fn the_way_that_a_file_was_saved_makes_no_difference() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    for bytes in [
        GBK.encode(CHINESE).0.to_vec(),
        BIG5.encode(CHINESE).0.to_vec(),
        [vec![b'\n'; 200_000], BIG5.encode(CHINESE).0.to_vec()].concat(),
        utf16(&format!("\u{feff}{CHINESE}"), u16::to_be_bytes),
        utf16(&format!("\u{feff}{CHINESE}"), u16::to_le_bytes),
        format!("\u{feff}\r\n\r\nA title (2020): my games\r\n{}", CHINESE.replace('\n', "\r\n")).into_bytes(),
        CHINESE.replace('\n', "\r").into_bytes(),
        format!("1. 第一局\n\n{CHINESE}").into_bytes(),
        CHINESE.replace('1', "１").replace('8', "８").replace("Result", "RESULT").into_bytes(),
    ] {
        let games = games(bytes);
        assert_eq!(games.len(), 1, "{games:?}");
        assert_eq!(games[0]["moves"], json!(OPENING), "{games:?}");
        assert_eq!(games[0]["recorded"], "1-0", "{games:?}");
        assert_eq!(games[0]["tags"]["Event"], "許杯", "{games:?}");
    }
    replay(&["--json", "--encoding", "gbk"], BIG5.encode(CHINESE).0).gives(1, "The file was read as GBK");
    replay(&[], utf16(CHINESE, u16::to_le_bytes)).gives(1, "UTF-16 without a byte order mark");
    replay(&["--encoding", "utf-16le"], utf16(CHINESE, u16::to_le_bytes)).gives(0, "xiangqi, 4 moves");
}

/// GIB is janggi's format. Its three games here have named setups, the old numbering, and a board of their own.
#[test]
fn a_gib_file_gives_its_setups_and_numbering() {
    let text = "[초차림 \"상마상마\"]\n[한차림 \"마상마상\"]\n[대국결과 \"한 기권승\"]\n\n1. 03초마84 2. 17漢馬36 3. 한수쉼\n\n\
                [대회명 \"a\"]\n[기보형식 \"구좌표\"]\n\n1. 84졸74 2. 7병17\n\n\
                [판 \"차/3장///////4將/8車 한 접장기\"]\n1. 19차99장군\n";
    let games = games([&*EUC_KR.encode(text).0, b"\xff\x1a"].concat());
    assert_eq!(games[0]["fen"], "rnba1anbr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RBNA1ABNR w - - 0 1");
    assert_eq!(games[0]["moves"], json!(["c1d3", "g10f8", "e2e2"]));
    assert_eq!(games[0]["recorded"], "0-1");
    assert_eq!(games[1]["moves"], json!(["i4h4", "a7b7"]));
    assert_eq!(games[2]["fen"], "8r/4k4/9/9/9/9/9/9/3K5/R8 b - - 0 1");
    let in_hanja = format!("[대회명 \"\"]\n1. 71楚卒72 {{{}}}", "漢兵 楚馬 漢包 ".repeat(50));
    assert_eq!(lines(EUC_KR.encode(&in_hanja).0), ["janggi a4b4"]);
}

#[test]
fn a_bad_game_is_reported_and_the_next_is_read() {
    let text = "[Event \"a\"]\n\n1. e4 e5\n2. Nf4 *\n\n[Event \"b\"]\n1. e4 {open\n\n[Event \"c\"]\n[Variant \"../x.rules\"]\n1. e4 *\n\
                [Event \"d\"]\n[Variant \"xiangqi\"]\n1. Ra2 *\n[Event \"e\"]\n1. f3 e5 2. g4 Qh4# 1-0\n";
    let run = replay(&[], text);
    for message in [
        "-:4: white's move 2, `Nf4`, cannot be played: no such piece of white's can go there; the nearest legal moves are `Nf3`",
        "-:7: this comment has no `}`",
        "-:9: there is no variant `../x.rules`",
        "-:12: the moves are ambiguous",
        "-:15: chess, 4 moves: 0-1",
        "but recorded as 1-0",
        "1 of 5 games",
    ] {
        run.gives(1, message);
    }
    let [illegal_move, open_comment, unknown_variant, ambiguous, readable] = &games(text)[..] else {
        panic!("each of the five games must be reported")
    };
    for bad in [illegal_move, open_comment, unknown_variant, ambiguous] {
        assert!(bad["error"].is_string(), "{bad}");
    }
    assert!(!readable["error"].is_string(), "{readable}");
    replay(&["--json", "--ranks-from", "0"], "[Variant \"xiangqi\"]\n1. Ra2").gives(0, "a1a3");
    replay(&[], "1. Nf3 a6 2. d3 a5 3. Nd2 a4").gives(1, "`Nd2`, cannot be played: it is ambiguous");
    replay(&[], "1. Nf3 a6 2. d3 a5 3. Nd2 a4 4. Ne5").gives(0, "only b1d2 leaves the rest of the game legal");
    replay(&[], "").gives(1, "holds no game");
    replay(&[], "1. e4 (1. e5 e6) e5").gives(0, "warning: -:1: in a variation, white's move 1, `e5`");
    replay(&[], format!("1. e4 {{{}}}\n\n[Event \"a\"]\n1. e4", "long\n".repeat(1 << 20))).gives(1, "1 of 2 games");
}

#[test]
fn a_rule_file_asks_whether_a_game_stays_legal() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("tame.rules");
    std::fs::write(&rules, "variant tame extends xiangqi\nforbid centre: cannon on file e\n").unwrap();
    replay(&["--variant", rules.to_str().unwrap()], CHINESE).gives(1, "the rule `centre` forbids it");
    replay(&["--variant", "xiangqi-flanking"], CHINESE).gives(0, "xiangqi-flanking, 4 moves");
}

#[test]
fn converted_games_read_back_and_text_stays_text() {
    let text = CHINESE.replace("許杯", "a \\\"] \u{1b}[2J b\\").replace("{好}", "/* a } 9. 车一进一 */");
    for notation in ["san", "iccs", "wxf", "chinese", "traditional", "coordinates"] {
        let converted = replay(&["--to", "pgn", "--notation", notation], &text).out;
        let games = games(&converted);
        assert_eq!((games.len(), &games[0]["moves"]), (1, &json!(OPENING)), "{converted}");
        assert_eq!(games[0]["tags"]["Event"], "a \"]  [2J b\\");
        assert_eq!(replay(&["--to", "pgn", "--notation", notation], &converted).out, converted);
    }
    replay(&["--to", "pgn"], CHINESE).gives(0, "1. Che3 Hg8 {好} (1... Che8 2. Hg3) 2. Hg3 Rh10 1-0");
}

#[test]
fn the_playing_commands_take_any_notation() {
    run(&["judge", "xiangqi", "炮二平五", "h8+7", "Hg3", "--notation", "iccs"]).gives(0, "h2e2 h9g7 h0g2\n");
    run(&["show", "xiangqi", "H2-E2", "--notation", "wxf"]).gives(0, "C2=5\n");
    run(&["moves", "janggi", "--notation", "korean"]).gives(0, "71졸72");
    run(&["moves", "xiangqi", "--why", "马八进七"]).gives(0, "b1c3 is legal");
    run(&["moves", "chess", "--notation", "wxf"]).gives(2, "chess has no notation `wxf`; it has san, coordinates");
}

#[test]
fn a_bad_gib_setup_is_judged_by_a_game_that_can_read_it() {
    let error = games("[초차림 \"상상상상\"]\n1. 03마84\n")[0]["error"].to_string();
    assert!(error.contains("is none of cho's setups"), "{error}");
}

#[test]
fn a_turn_of_several_moves_has_one_number() {
    let record = "[Variant \"progressive\"]\n\ne4 e5 Nc6 Bc4 Qh5 a3 Nf6 1-0\n";
    let written = replay(&["--to", "pgn"], record);
    written.gives(0, "1. e4 e5 Nc6 2. Bc4 Qh5 a3 Nf6");
    assert_eq!(games(&written.out)[0]["moves"], games(record)[0]["moves"]);
}

#[test]
fn a_split_point_is_a_result() {
    let head = "[Variant \"glinski\"]\n[FEN \"k/3/5/3K3/9/11/11/11/11/11/11 w\"]\n";
    for record in [format!("{head}\n1. Kf9 3/4-1/4\n"), format!("{head}[Result \"3/4-1/4\"]\n\n1. Kf9\n")] {
        replay(&[], &record).gives(0, "3/4-1/4 (stalemate); recorded as 3/4-1/4");
    }
}

#[test]
fn a_game_begins_and_ends_anywhere_on_a_line() {
    let both = ["chess g1f3 d7d5", "chess c2c4 e7e5"];
    for text in [
        "1. Nf3 d5 1/2-1/2 1. c4 e5 *",
        "1. Nf3 d5 0-1 {resigned} 1. c4 e5",
        "1. Nf3 d5 1. c4 e5",
        "1. Nf3 d5\n\n1.c4 e5\n",
        "1. Nf3 d5 0-1 (time) {a\nb} 1. c4 e5",
        "1 Nf3 d5 0-1 1 c4 e5",
        "N+B is a title\n+------+\n1. Nf3 d5 *\n4k3/8/8/8/8/8/8/4K3 w - - 0 1\n[Event \"[DhtmlXQ]\"]\n1. c4 ; [/pgn]\ne5",
        "position startpos moves g1f3\nd7d5\nposition startpos moves\nc2c4 e7e5",
        "Nf3 d5 1-0 c4 e5 0-1",
        "[Event \"a\"] 1. Nf3 d5 * [Event \"b\"][Round \"2\"] 1. c4 e5 *",
        "[Event \"a\"] 1. Nf3 1... d5 [Event \"b\"] 1. c4 e5",
        "Look at this: [PGN]1. Nf3 d5[/PGN] and at this\n[pgn flip=true]\n[Event \"b\"]\n1. c4 e5\n[/pgn]\nThanks",
        "Nice ;) [pgn]1. Nf3 {a [/pgn]\nb [/pgn]} d5 [/pgn] and; this [pgn][Site \"C:\\\\\"] 1. c4 e5 [/pgn] Thanks",
        "My 2nd game ;) [pgn]1. Nf3 d5[/pgn]\n[b]Next[/b]; [pgn][Event \"C:\\\"] 1. c4 e5[/pgn]",
        "[pgn]1. Nf3 /* a; [/pgn] */ d5 ｛[/pgn]｝ 1-0 {long\nremark; ok} [/pgn] [pgn]1. c4 e5[/pgn]",
        "Nf3 ; see the [pgn] tag\nd5 *\nTitle ; no [/pgn]\n[Event \"b\"]\n1. c4 ; [pgn]1. d4[/pgn]\ne5",
        "; [pgn] is no tag here\n1. Nf3 ; nor here: [pgn]\nd5 * 1. c4 e5",
        "position startpos moves g1f3 d7d5\ngo depth 3\nposition\tstartpos  moves c2c4 e7e5\nquit",
    ] {
        assert_eq!(lines(text), both, "{text}");
    }
    assert_eq!(lines("position fen 4k4/9/9/9/9/9/9/9/9/3K5 w - - 0 1 moves d0d1"), ["xiangqi d1d2"]);
    assert_eq!(lines("(1. d4) *"), ["chess"]);
    assert_eq!(lines("4k3/8/8/8/8/8/8/4K3 b - - 0 1\n1... Kd7 *"), ["chess e8d7"]);
    assert_eq!(lines("[Event \"a\"]\n1. d4 d5 1. c4 e6"), ["chess d2d4 d7d5 c2c4 e7e6"]);
}

#[test]
fn a_closed_comment_may_quote_a_tag() {
    let text = "1. d4 {as in\n\n[White \"a\"]\n\n[Black \"b\"]\n} d5 *\n\n[Event \"b\"]\n1. c4 {open\n\n[Event \"c\"]\n1. e4 {!} *";
    assert_eq!(lines(text), ["chess d2d4 d7d5", "-:9: this comment has no `}`", "chess e2e4"]);
}

#[test]
fn a_value_or_a_comment_may_hold_what_would_end_it_elsewhere() {
    let game = &games("[Event \"a “b”] [/pgn] c\"]\n1. d4 {use [pgn]} d5 *")[0];
    assert_eq!(game["tags"]["Event"], "a “b”] [/pgn] c");
    assert_eq!(game["moves"], json!(["d2d4", "d7d5"]));
}

#[test]
fn marks_are_read_wherever_they_stand_and_are_kept() {
    let text = "1.d4!? c5$2 2.d5 +/- e5?!∓ 3.dxe6e.p. N Qa5†!! $132 4.c3 fxe6 = 5.b4 c4 6.a3 d5 7.a4 b5 8.e4 h6 9.e5 Kf7 \
                10.h4 Kg6 11.h5+ Kh7 12.f3 g5 13.hxg6ep+*";
    let written = replay(&["--to", "pgn"], text).out.replace('\n', " ");
    assert!(written.contains("1. d4!? c5 $2 2. d5 $16 e5?! $17 3. dxe6 $146 Qa5+!! $132 4. c3 fxe6 $10"), "{written}");
    assert!(written.contains("13. hxg6+ *"), "{written}");
    replay(&[], "1. d4 N f6").gives(1, "`N`, cannot be played");
}

#[test]
fn a_null_move_passes_the_turn_in_any_game() {
    assert_eq!(lines("1. d4 -- 2. c4 Z0 *"), ["chess d2d4 0000 c2c4 0000"]);
    replay(&[], "1. d4 -- *").gives(0, "warning: -:1: black's move 1 is a null move");
    let threat = "1. e4 e5 2. Qh5 Nc6 (2... -- 3. Qxe5+ (3. Qxf7+) 3... Be7) 3. Bc4 *";
    let written = replay(&["--to", "pgn"], threat);
    written.gives(0, threat);
    assert!(!written.err.contains("warning"), "{}", written.err);
    assert_eq!(lines("[Variant \"Janggi\"]\n1. -- *"), ["janggi e2e2"]);
    replay(&[], "1. e4 f6 2. Qh5+ -- *").gives(1, "black's move 2, `--`, cannot be played");
}

#[test]
fn pgn_is_written_with_the_roster_first_and_a_name_that_others_read() {
    let text =
        "[TimeControl \"60\"]\n[Black \"b\"]\n[Variant \"3check\"]\n[Annotator \"c\"]\n[Date \"2020-1-31\"]\n1. e4 1-0";
    let tags = "[Event \"?\"]\n[Site \"?\"]\n[Date \"2020.01.31\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"b\"]\n[Result \"1-0\"]\n\
                [Annotator \"c\"]\n[Format \"san\"]\n[TimeControl \"60\"]\n[Variant \"Three-check\"]\n\n1. e4 1-0\n";
    replay(&["--to", "pgn"], text).gives(0, tags);
    replay(&["--to", "pgn"], "[Red \"甲\"]\n1. 炮二平五").gives(0, "[White \"甲\"]");
}

#[test]
fn the_name_of_every_game_reads_back() {
    let listed = run(&["list"]).out;
    let names: Vec<&str> = listed.lines().filter_map(|line| line.split(' ').next()).collect();
    // Other programs know the shuffled forms of these by the plain game's name, so only a FEN tells them apart.
    let shuffled = ["3check", "antichess", "atomic", "crazyhouse", "horde", "kingofthehill", "racingkings"];
    let plain =
        |name: &&str| shuffled.into_iter().find(|plain| *name == format!("{plain}960")).unwrap_or(name).to_owned();
    let text: String = names.iter().map(|name| format!("[Variant \"{name}\"]\n*\n")).collect();
    assert_eq!(lines(replay(&["--to", "pgn"], text).out), names.iter().map(plain).collect::<Vec<_>>());
    let with_rank = |rank: &str, rights: &str| {
        let fen = format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w {rights} - 0 1", rank.to_uppercase());
        lines(format!("[Variant \"Atomic\"]\n[FEN \"{fen}\"]\n*"))
    };
    assert_eq!(with_rank("rkrnnbbq", "CAca"), ["atomic960"]);
    assert_eq!(with_rank("rnbqkbnr", "HAha"), ["atomic"]);
}

#[test]
fn xboard_counts_the_ranks_of_a_large_board_from_zero() {
    assert_eq!(lines("[Variant \"grand\"]\n1. e4 e5 2. Nc3 *"), ["grand e3e5 e8e6 b2c4"]);
    assert_eq!(lines("[Variant \"Grand\"]\n1. e5 e6 2. Nc4 *"), ["grand e3e5 e8e6 b2c4"]);
    assert_eq!(lines("[Event \"PyChess rated game\"]\n[Variant \"Grand\"]\n1. e4 *"), ["grand e3e4"]);
    replay(&[], "[Variant \"Grand\"]\n1. e4 *").gives(0, "warning: -:1: ranks are counted from 1");
}

#[test]
fn an_illegal_game_is_tried_under_the_relatives_of_its_rules() {
    // Han does not answer the facing generals.
    let janggi = "[Variant \"janggi\"]\n1. e4d4 e7d7 2. a4a5 a7a6 *";
    let noted = replay(&[], janggi);
    noted.gives(0, "note: -:2: it is replayed as janggimodern, since it is not legal as janggi: cho's move 2, `a4a5`");
    assert_eq!(games(janggi)[0]["notes"].as_array().unwrap().len(), 1);
    replay(&["--variant", "janggi"], janggi).gives(1, "`a4a5`, cannot be played");
    assert_eq!(lines("1. d4 e5 2. dxe5 d6 3. P@e6"), ["crazyhouse d2d4 e7e5 d4e5 d7d6 P@e6"]);
    replay(&[], "1. e3 f6 2. Qh5+ a6").gives(1, "`a6`, cannot be played");
    replay(&[], "1. d4 e5 2. dxe5 d6 3. Qd4 Qh4 4. Qd7").gives(1, "`Qd7`, cannot be played");
    replay(&[], "[FEN \"4k3/8/8/8/8/8/8/K3R3 w\"]\n*").gives(1, "black is in check");
}

#[test]
fn pychess_letters_are_read_and_written_on_request() {
    for (moves, record) in [
        ("shogi c3c4 g7g6 b2h8+ a7a6 h8g7", "Shogi\"]\n\n1. Pc4 Pg6 2. Bxh8=H Pa6 3. Hg7+ *"),
        ("shogun e2e4 a7a5 f1a6+ h7h6 d1h5", "Shogun\"]\n\n1. e4 a5 2. Ba6=A h6 3. Qh5 *"),
        ("kyotoshogi a1a2- e5e4- c1b2", "Kyotoshogi\"]\n\n1. Ga2=L Ge4=L 2. Kb2 *"),
    ] {
        let text = format!("[Variant \"{record}");
        assert_eq!(lines(&text), [moves]);
        replay(&["--to", "pgn", "--notation", "pychess"], &text).gives(0, record);
    }
}

#[test]
fn two_results_that_differ_get_a_warning() {
    replay(&[], "[Result \"0-1\"]\n1. d4 1/2-1/2").gives(0, "the record gives two results, 0-1 and 1/2-1/2");
}
