//! Why a game stops, as KIF and CSA say it in place of a last move.

use qigen_runtime::{GameResult, Side};

/// Each speaks of the side that is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    Resigns,
    IsMated,
    /// The other king has reached the square on which its own began.
    LosesByTry,
    LosesOnTime,
    /// It would have broken a rule with a move that is not in the record.
    LosesByFoul,
    /// The last move of the record has broken a rule.
    WinsByFoul,
    WinsByDeclaration,
    Repetition,
    Impasse,
    Drawn,
    Suspended,
    /// A problem has no solution.
    NoMate,
    /// The words for these two speak of the first side, whoever is to move.
    WonByDefault,
    LostByDefault,
}

/// Each with its words in KIF, of which the first is written, and in CSA.
const WORDS: [(Finish, &[&str], &[&str]); 14] = [
    (Finish::Resigns, &["投了"], &["%TORYO"]),
    (Finish::IsMated, &["詰み", "詰"], &["%TSUMI"]),
    (Finish::LosesByTry, &["トライ"], &[]),
    (Finish::LosesOnTime, &["切れ負け", "時間切れ", "Time-up"], &["%TIME_UP"]),
    (Finish::LosesByFoul, &["反則負け"], &["%ILLEGAL_MOVE"]),
    (Finish::WinsByFoul, &["反則勝ち"], &[]),
    (Finish::WinsByDeclaration, &["入玉勝ち", "宣言勝ち", "入玉宣言"], &["%KACHI"]),
    (Finish::Repetition, &["千日手"], &["%SENNICHITE"]),
    (Finish::Impasse, &["持将棋"], &["%JISHOGI"]),
    (Finish::Drawn, &["持将棋", "引き分け", "最大手数"], &["%HIKIWAKE", "%MAX_MOVES"]),
    (Finish::Suspended, &["中断", "封じ手", "待った", "エラー"], &["%CHUDAN", "%MATTA", "%ERROR"]),
    (Finish::NoMate, &["不詰"], &["%FUZUMI"]),
    (Finish::WonByDefault, &["不戦勝"], &[]),
    (Finish::LostByDefault, &["不戦敗"], &[]),
];

const TERMINATIONS: [(Finish, &str); 3] = [
    (Finish::LosesOnTime, "time forfeit"),
    (Finish::LosesByFoul, "rules infraction"),
    (Finish::WinsByFoul, "rules infraction"),
];

impl Finish {
    /// What a word of either format says.
    pub fn of_word(word: &str) -> Option<Self> {
        WORDS.iter().find(|(_, kif, csa)| kif.contains(&word) || csa.contains(&word)).map(|&(finish, ..)| finish)
    }

    /// What the longest word of KIF in a text says. `不詰` holds `詰`.
    pub fn within(text: &str) -> Option<Self> {
        let words = WORDS.iter().rev().flat_map(|&(finish, kif, _)| kif.iter().map(move |word| (word, finish)));
        words.filter(|(word, _)| text.contains(*word)).max_by_key(|(word, _)| word.len()).map(|(_, finish)| finish)
    }

    /// Its value for PGN's `Termination` tag, unless the game has ended in the normal way.
    pub fn termination(self) -> Option<&'static str> {
        TERMINATIONS.into_iter().find(|&(finish, _)| finish == self).map(|(_, value)| value)
    }

    pub fn of_termination(value: &str) -> Option<Self> {
        TERMINATIONS.into_iter().find(|(_, known)| value.eq_ignore_ascii_case(known)).map(|(finish, _)| finish)
    }

    pub fn kif_word(self) -> &'static str {
        WORDS.iter().find(|(finish, ..)| *finish == self).map_or("", |(_, kif, _)| kif[0])
    }

    /// Whether the record's last move may be illegal.
    pub fn is_foul(self) -> bool {
        matches!(self, Self::WinsByFoul | Self::LosesByFoul)
    }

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
