//! `qigen replay` on the formats of shogi: KIF, KI2, CSA and USI. The records were written for these tests.

use encoding_rs::SHIFT_JIS;
use serde_json::json;

use crate::replay::{games, lines, replay};
use crate::run;

/// The main line of [`KIF`], an exchange of bishops.
const EXCHANGE: &str = "shogi c3c4 g7g6 b2h8+ g9h8 B@f5";
/// A game with times, comments, a resignation and nested variations.
const KIF: &str = "\
棋戦：練習
先手：甲
後手：乙
手合割：平手
手数----指手---------消費時間--
*始め
   1 ７六歩(77)   ( 0:01/00:00:01)
   2 ３四歩(33)   ( 0:01/00:00:01)+
   3 ２二角成(88) ( 0:01/00:00:02)+
*角交換
   4 同　銀(31)   ( 0:01/00:00:02)
   5 ４五角打     ( 0:01/00:00:03)
   6 投了         ( 0:01/00:00:03)
まで5手で先手の勝ち

変化：3手
   3 ２六歩(27)
   4 ８四歩(83)+

変化：4手
   4 ４四歩(43)

変化：3手
   3 ６六歩(67)

変化：2手
   2 ８四歩(83)
   3 中断
";
/// A mate in one from a drawn board. The defender holds all the pieces that are left.
const PROBLEM: &str = "\
後手の持駒：残り全部
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
| ・ ・ ・ ・v玉 ・ ・ ・ ・|一
| ・ ・ ・ ・ ・ ・ ・ ・ ・|二
| ・ ・ ・ ・ 全 ・ ・ ・ ・|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四
| ・ ・ ・ ・ ・ ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| ・ ・ ・ ・ ・ ・ ・ ・ ・|七
| ・ ・ ・ ・ ・ ・ ・ ・ ・|八
|v竜 ・ ・ ・ ・ ・ ・ ・ ・|九
+---------------------------+
先手の持駒：金　歩十二
▲５二金
まで1手で詰み
";
const PROBLEM_FEN: &str = "4k4/9/4+S4/9/9/9/9/9/+r8[GPPPPPPPPPPPPrbbgggsssnnnnllllpppppp] w - - 0 1";

#[test]
fn every_format_gives_the_same_game() {
    for (text, result) in [
        (KIF, json!("1-0")),
        ("先手：甲\n\n▲７六歩    △３四歩\n▲２二角成△同　銀 ▲４五角\nまで5手で先手の勝ち", json!("1-0")),
        ("７六歩　３四歩　２二角成　同　銀　４五角 まで5手で後手の時間切れ", json!("1-0")),
        ("手合割：平手\n1. ▲７六歩、△３四歩\n3.２二角成(88)\n△同銀▲４五角\nまで5手で先手勝ち\n出典：某", json!("1-0")),
        ("startpos moves 7g7f 3c3d 8h2b+\n3a2b B*4e resign", json!("1-0")),
        ("☗76歩 ☖34歩 ☗22角成 ☖同銀 ☗45角打", json!(null)),
        (
            "V2.2\nN+a, b\n$EVENT:x\nPI\n+\n+7776FU,T1\n-3334FU\n'idle\n+8822UM\nT3\n-3122GI,+0045KA\n%TORYO",
            json!("1-0"),
        ),
        ("+7776FU\n-3334FU\n+8822UM\n-3122GI\n+0045KA\n%SENNICHITE", json!("1/2-1/2")),
        ("7g7f 3c3d 8h2b+ 3a2b B*4e", json!(null)),
        ("7g7f\n3c3d\n8h2b+\n3a2b\nB*4e\n", json!(null)),
        ("position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e", json!(null)),
        (
            "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1 moves 7g7f 3c3d 8h2b+ 3a2b B*4e",
            json!(null),
        ),
        ("[Variant \"shogi\"]\n1. c4 g6 2. Bxh8+ Sxh8 3. B@f5 1-0", json!("1-0")),
    ] {
        assert_eq!(lines(text), [EXCHANGE], "{text}");
        assert_eq!(games(text)[0]["recorded"], result, "{text}");
        assert_eq!(lines(format!("{text}\n\n")).len(), 1);
    }
}

#[test]
fn the_way_that_a_file_was_saved_makes_no_difference() {
    let declared = |encoding: &str| format!("#KIF version=2.0 encoding={encoding}\n{KIF}");
    for bytes in [
        SHIFT_JIS.encode(&KIF.replace('\n', "\r\n")).0.to_vec(),
        SHIFT_JIS.encode(&declared("Shift_JIS")).0.to_vec(),
        SHIFT_JIS.encode(&declared("UTF-8")).0.to_vec(),
        declared("Shift_JIS").into_bytes(),
        format!("\u{feff}{}", KIF.replace('\n', " \r")).into_bytes(),
    ] {
        assert_eq!(games(bytes)[0]["tags"], games(KIF)[0]["tags"]);
    }
}

#[test]
fn a_file_may_hold_several_games() {
    assert_eq!(lines(KIF.repeat(2)), [EXCHANGE; 2]);
    assert_eq!(lines("PI\n+\n+7776FU\n/\n+2726FU\n%TORYO\nN+a\n+1716FU"), ["shogi c3c4", "shogi h3h4", "shogi i3i4"]);
    assert_eq!(lines("7g7f 3c3d\n2g2f 8c8d"), ["shogi c3c4 g7g6", "shogi h3h4 b7b6"]);
    let joined =
        format!("{KIF}V2.2\nPI\n+\n+7776FU\n%TORYO\n$EVENT:b\n+2726FU\n%CHUDAN\n[Event \"c\"]\n1. e4 *\n▲１六歩");
    assert_eq!(lines(&joined), [EXCHANGE, "shogi c3c4", "shogi h3h4", "chess e2e4", "shogi i3i4"]);
    assert_eq!(games(&joined)[2]["tags"]["EVENT"], "b");
}

#[test]
fn a_start_is_named_or_drawn() {
    let without_bishop = "lnsgkgsnl/1r7/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[] b - - 0 1";
    for text in ["手合割：角落ち\n上手：甲\n△６二銀", "PI22KA\n-\n-7162GI"] {
        let game = &games(text)[0];
        assert_eq!(game["fen"], without_bishop);
        assert_eq!(game["moves"], json!(["c9d8"]));
    }
    let pieces = format!("V2\nP-51OU99RY\nP+53NG00KI{}\nP-00AL\n+\n+0052KI\n%TSUMI", "00FU".repeat(12));
    for text in [PROBLEM, &pieces] {
        let game = &games(text)[0];
        assert_eq!(game["fen"], PROBLEM_FEN, "{game}");
        assert_eq!(game["recorded"], "1-0", "{game}");
    }
    assert_eq!(lines("手合割：5五将棋\n1 ５三歩(54)"), ["minishogi a2a3"]);
}

#[test]
fn kif_is_written_with_its_variations_and_reads_back() {
    let pgn = replay(&["--to", "pgn", "--notation", "japanese"], KIF).out;
    let moves = "{始め} 1. ▲７六歩 △３四歩 (1... △８四歩 {中断}) 2. ▲２二角成 {角交換} (2. ▲２六歩 △８四歩 (2... △４四歩)) \
                 (2. ▲６六歩) 2... △同銀 3. ▲４五角 1-0";
    assert!(pgn.replace('\n', " ").contains(moves), "{pgn}");
    let kif = replay(&["--to", "kif"], KIF).out;
    insta::assert_snapshot!(kif);
    assert_eq!(replay(&["--to", "kif"], &pgn).out, kif);
    for text in [KIF, PROBLEM, "手合割：二枚落ち\n△６二銀", "手合割：5五将棋\n1 ５三歩(54)"] {
        let written = replay(&["--to", "kif"], text).out;
        assert_eq!(games(&written)[0]["fen"], games(text)[0]["fen"]);
        assert_eq!(lines(&written), lines(text));
        assert_eq!(replay(&["--to", "kif"], &written).out, written);
    }
    replay(&["--to", "kif"], "1. e4").gives(1, "chess has no Japanese notation for KIF");
}

#[test]
fn a_game_that_is_lost_by_a_foul_stands_without_that_move() {
    let text = "1 ７六歩(77)\n2 ３四歩(33)\n3 ７四歩(76)\n";
    replay(&[], text).gives(1, "-:3: sente's move 2, `7四歩(76)`, cannot be played");
    let confessed = replay(&[], format!("{text}4 反則勝ち"));
    confessed.gives(0, "the game ends with a foul");
    confessed.gives(0, "2 moves: play goes on; recorded as 0-1");
}

#[test]
fn a_bad_record_names_its_line_and_cause() {
    for (text, message) in [
        ("手合割：七枚半落ち\n△６二銀", "-:1: `七枚半落ち` is no handicap"),
        (&*PROBLEM.replace("| ・ ・ ・ ・ 全", "| ・ ・ ・ 全"), "-:6: row 3 has 8 squares, not 9"),
        (&PROBLEM.replace(" 全", " 象"), "-:6: `象` is no piece of shogi"),
        ("1 ７六歩(77)\n3 ２六歩(27)", "-:2: gote's move 1, `2六歩(27)`, cannot be played"),
        ("1 ７六歩(77)\n変化：4手\n4 ２六歩(27)", "-:2: this variation begins at a move"),
        ("▲７六歩 ▲２六歩", "gote's move 1, `▲2六歩`, cannot be played: it has the sign of sente"),
        ("手数----指手--\nP-76", "-:2: `P-76` is no move, comment or summary"),
        ("▲５八金", "it is ambiguous, and may mean `▲５八金右` or `▲５八金左`"),
        ("V2\nPI22HI\n-", "-:2: no `HI` stands on the square"),
        ("V2\nPI\n+\n+7776FU\n%RESIGN", "-:5: `%RESIGN` is no way for a game to end"),
    ] {
        replay(&[], text).gives(1, message);
    }
}

#[test]
fn a_plus_is_a_check_or_a_promotion_as_the_whole_record_shows() {
    let game = |moves: &str| format!("[Variant \"shogi\"]\n1. c4 g6 2. a4 Bd4 {moves}");
    // The moves that follow those four, in coordinates.
    let last = |moves: &str| lines(game(moves))[0].split(' ').skip(5).collect::<Vec<_>>().join(" ");
    assert_eq!(last("3. Bxd4 a6 4. Bxi9+"), "b2d4 a7a6 d4i9+");
    // Each bishop checks from g7.
    assert_eq!(last("3. Bxd4 a6 4. Bg7+ Gf8 5. +Bg8"), "b2d4 a7a6 d4g7+ f9f8 g7g8");
    assert_eq!(last("3. Bxd4 a6 4. Bg7+ Gf8 5. Bxi9=H"), "b2d4 a7a6 d4g7 f9f8 g7i9+");
    let doubtful = game("3. Bxd4 a6 4. Bg7+");
    replay(&["--json"], &doubtful).gives(0, "d4g7+");
    replay(&[], &doubtful).gives(0, "warning: -:2: a `+` is read as a promotion");
    replay(&["--json"], format!("[Format \"san\"]\n{doubtful}")).gives(0, "\"d4g7\"]");
}

#[test]
fn the_playing_commands_take_japanese_and_usi() {
    run(&["judge", "shogi", "7g7f", "△３四歩", "２二角成(88) 同　銀", "--notation", "japanese"])
        .gives(0, "▲７六歩 △３四歩 ▲２二角成 △同銀\n");
    run(&["judge", "shogi", "+7776FU", "--notation", "usi"]).gives(0, "7g7f\n");
}

#[test]
fn an_sfen_in_place_of_a_fen_is_told_by_its_fields() {
    let show = |fields: &str| run(&["show", "shogi", "--fen", &format!("4k4/9/9/9/9/9/9/9/4K4{fields}")]);
    show(" b - 1").gives(0, "4K4[] w - - 0 1");
    show(" w Bg 8").gives(0, "4K4[Bg] b - - 0 4");
    show(" b 2P").gives(0, "4K4[PP] w - - 0 1");
    for fen in ["[] b - 1", " b - - 0 1", " b 0 1", " b"] {
        show(fen).gives(0, "4K4[] b - - ");
    }
    show(" b Bb 0 1").gives(2, "a hand stands in brackets");
    show(" b -").gives(0, "warning: the position is read as a FEN, with gote to move");
}

#[test]
fn a_variation_after_the_last_move_is_no_part_of_the_game() {
    let after = |end: &str| format!("1 ７六歩(77)\n2 ３四歩(33)\n{end}\n変化：3手\n3 ２六歩(27)");
    for (end, result) in [("3 投了", "0-1"), ("", "*"), ("3 ５五角打\n4 反則勝ち", "0-1")] {
        assert_eq!(lines(after(end)), ["shogi c3c4 g7g6"]);
        replay(&["--to", "pgn"], after(end)).gives(0, &format!("(1... Pg6 2. Ph4) {result}"));
    }
}

#[test]
fn how_a_game_ended_survives_each_conversion() {
    let kif = |text: &str| replay(&["--to", "kif"], text).out;
    let on_time = "▲７六歩\nまで1手で時間切れにより先手の勝ち";
    for text in [on_time.to_owned(), replay(&["--to", "pgn"], on_time).out] {
        assert!(kif(&text).ends_with("   2 切れ負け\nまで1手で先手の勝ち\n\n"), "{}", kif(&text));
    }
    assert!(kif("[Variant \"shogi\"]\n1. c4 (1. c5 g6) *").contains("７六歩(77)\n*(c5 g6)\n"));
    assert_eq!(lines(kif("[Variant \"shoshogi\"]\n1. c4 *")), ["shoshogi c3c4"]);
    assert_eq!(lines(kif("[Variant \"shogi\"]\n[F.E.N. \"x\"]\n[変化 \"9手\"]\n1. c4 *")), ["shogi c3c4"]);
}

#[test]
fn numbers_that_show_missing_moves_get_a_warning() {
    replay(&[], "1 ７六歩(77)\n4 ３四歩(33)").gives(0, "warning: -:2: move 2 is due here, not move 4");
    replay(&[], "▲７六歩\nまで81手で先手の勝ち").gives(0, "warning: -:2: this counts 81 moves, but the game has 1");
}
