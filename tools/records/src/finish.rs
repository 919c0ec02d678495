//! Why a game stops, as KIF and CSA say it in place of a last move.

use qigen_runtime::{GameResult, Side};

/// A way for a game to stop. Unless it says otherwise, each speaks of the side that is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    Resigns,
    IsMated,
    /// The enemy king has reached the square on which this side's began.
    LosesByTry,
    LosesOnTime,
    /// The side would have broken a rule with a move that is not in the record.
    LosesByFoul,
    /// The last move of the record has broken a rule.
    WinsByFoul,
    /// The side's king has entered the enemy camp with enough pieces, and it claims the game.
    WinsByDeclaration,
    Repetition,
    /// Both kings have entered the enemy camp, and the count of pieces gives a draw.
    Impasse,
    Drawn,
    Suspended,
    /// A problem has no solution.
    NoMate,
    /// This and the next speak of the first side, whoever is to move.
    WonByDefault,
    LostByDefault,
}

/// What the formats call a finish.
struct Words {
    finish: Finish,
    /// All of these are read, and the first is written.
    kif: &'static [&'static str],
    csa: &'static [&'static str],
}

/// Where two finishes share a word, it is read as the earlier.
const WORDS: [Words; 14] = [
    Words { finish: Finish::Resigns, kif: &["投了"], csa: &["%TORYO"] },
    Words { finish: Finish::IsMated, kif: &["詰み", "詰"], csa: &["%TSUMI"] },
    Words { finish: Finish::LosesByTry, kif: &["トライ"], csa: &[] },
    Words { finish: Finish::LosesOnTime, kif: &["切れ負け", "時間切れ", "Time-up"], csa: &["%TIME_UP"] },
    Words { finish: Finish::LosesByFoul, kif: &["反則負け"], csa: &["%ILLEGAL_MOVE"] },
    Words { finish: Finish::WinsByFoul, kif: &["反則勝ち"], csa: &[] },
    Words {
        finish: Finish::WinsByDeclaration, kif: &["入玉勝ち", "宣言勝ち", "入玉宣言"], csa: &["%KACHI"]
    },
    Words { finish: Finish::Repetition, kif: &["千日手"], csa: &["%SENNICHITE"] },
    Words { finish: Finish::Impasse, kif: &["持将棋"], csa: &["%JISHOGI"] },
    Words {
        finish: Finish::Drawn, kif: &["持将棋", "引き分け", "最大手数"], csa: &["%HIKIWAKE", "%MAX_MOVES"]
    },
    Words {
        finish: Finish::Suspended,
        kif: &["中断", "封じ手", "待った", "エラー"],
        csa: &["%CHUDAN", "%MATTA", "%ERROR"],
    },
    Words { finish: Finish::NoMate, kif: &["不詰"], csa: &["%FUZUMI"] },
    Words { finish: Finish::WonByDefault, kif: &["不戦勝"], csa: &[] },
    Words { finish: Finish::LostByDefault, kif: &["不戦敗"], csa: &[] },
];

/// The finishes that PGN has a value of its `Termination` tag for.
const TERMINATIONS: [(Finish, &str); 3] = [
    (Finish::LosesOnTime, "time forfeit"),
    (Finish::LosesByFoul, "rules infraction"),
    (Finish::WinsByFoul, "rules infraction"),
];

impl Finish {
    /// The finish that a word of either format stands for.
    pub fn of_word(word: &str) -> Option<Self> {
        let words = WORDS.iter().find(|words| words.kif.contains(&word) || words.csa.contains(&word))?;
        Some(words.finish)
    }

    /// The finish of the longest word of KIF that a text contains. A shorter may be a part of it, as `詰` is of `不詰`.
    pub fn within(text: &str) -> Option<Self> {
        // Of equals `max_by_key` takes the last, and the first is wanted.
        let all = WORDS.iter().rev().flat_map(|words| words.kif.iter().map(|word| (word, words.finish)));
        let (_, finish) = all.filter(|(word, _)| text.contains(*word)).max_by_key(|(word, _)| word.len())?;
        Some(finish)
    }

    /// The value of PGN's `Termination` tag for this finish, or `None` if the game has ended in the normal way.
    pub fn termination(self) -> Option<&'static str> {
        TERMINATIONS.into_iter().find(|&(finish, _)| finish == self).map(|(_, value)| value)
    }

    /// A finish that a `Termination` tag stands for. For a foul, the tag does not tell whose it was.
    pub fn of_termination(value: &str) -> Option<Self> {
        TERMINATIONS.into_iter().find(|(_, known)| value.eq_ignore_ascii_case(known)).map(|(finish, _)| finish)
    }

    /// The word that is written for this finish in KIF.
    pub fn kif_word(self) -> &'static str {
        WORDS.iter().find(|words| words.finish == self).map_or("", |words| words.kif[0])
    }

    /// Whether the record's last move may be illegal.
    pub fn is_foul(self) -> bool {
        matches!(self, Self::WinsByFoul | Self::LosesByFoul)
    }

    /// The result of a game that stops so when `to_move` is to move, or `None` if that gives it none.
    pub fn result(self, to_move: Side) -> Option<GameResult> {
        match self {
            Self::Resigns | Self::IsMated | Self::LosesByTry | Self::LosesOnTime | Self::LosesByFoul => {
                Some(GameResult::Win(!to_move))
            }
            Self::WinsByFoul | Self::WinsByDeclaration => Some(GameResult::Win(to_move)),
            Self::WonByDefault => Some(GameResult::Win(Side::First)),
            Self::LostByDefault => Some(GameResult::Win(Side::Second)),
            Self::Repetition | Self::Impasse | Self::Drawn => Some(GameResult::Draw),
            Self::Suspended | Self::NoMate => None,
        }
    }
}
