//! The facts about a game that every format has a tag for, though each under its own key.

use std::ops::RangeInclusive;

use crate::{Record, start};

/// One of the facts in PGN's seven tag roster. The seventh, the result, each writer has from the replay.
#[derive(Clone, Copy)]
pub(super) enum Fact {
    Event,
    Site,
    Date,
    Round,
    FirstPlayer,
    SecondPlayer,
}

impl Fact {
    /// In the order of the PGN standard.
    pub const ALL: [Self; 6] =
        [Self::Event, Self::Site, Self::Date, Self::Round, Self::FirstPlayer, Self::SecondPlayer];

    /// The fact's key in PGN, then that in KIF, and then the others.
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Event => &["Event", "棋戦", "대회명", "赛事", "賽事"],
            Self::Site => &["Site", "場所", "대국장소", "地点", "地點"],
            Self::Date => &["Date", "開始日時", "START_TIME", "対局日", "대국일자", "日期"],
            Self::Round => &["Round", "回戦", "회전", "轮次", "輪次"],
            Self::FirstPlayer => &["White", "先手", "下手", "Sente", "Red", "초대국자", "红方", "紅方"],
            Self::SecondPlayer => &["Black", "後手", "上手", "Gote", "한대국자", "黑方"],
        }
    }

    /// Whether a key is that of some fact, in any format.
    pub fn is_key(key: &str) -> bool {
        Self::ALL.iter().flat_map(|fact| fact.keys()).any(|own| key.eq_ignore_ascii_case(own))
    }

    pub fn pgn_key(self) -> &'static str {
        self.keys()[0]
    }

    pub fn kif_key(self) -> &'static str {
        self.keys()[1]
    }

    /// The fact's value in a record, under the first of its keys that has one.
    pub fn of(self, record: &Record) -> Option<&str> {
        self.keys().iter().find_map(|key| record.tag(&[key])).filter(|&value| value != UNKNOWN_DATE)
    }
}

pub(super) const TERMINATION: &str = "Termination";
pub(super) const UNKNOWN_DATE: &str = "????.??.??";

/// The runs of digits in a date.
pub(super) fn numbers_in(date: &str) -> impl Iterator<Item = &str> {
    date.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty())
}

/// A day of the calendar.
pub(super) struct Day {
    year: u16,
    month: u16,
    day: u16,
}

impl Day {
    /// How many numbers a day is written with.
    pub const NUMBERS: usize = 3;

    /// The day of a date that begins with its year, month and day, however they are set apart.
    pub fn of(date: &str) -> Option<Self> {
        let mut numbers = numbers_in(date);
        let mut next_in = |range: RangeInclusive<u16>| numbers.next()?.parse().ok().filter(|it| range.contains(it));
        Some(Self { year: next_in(1000..=9999)?, month: next_in(1..=12)?, day: next_in(1..=31)? })
    }

    /// The day with a separator between its numbers, as in `1956.12.26`.
    pub fn written_with(&self, separator: char) -> String {
        format!("{}{separator}{:02}{separator}{:02}", self.year, self.month, self.day)
    }
}

/// Whether a tag says what each writer says anew, in its own way.
pub(super) fn is_written_anew(key: &str) -> bool {
    ["Result", "Variant", "Format"].iter().any(|own| key.eq_ignore_ascii_case(own)) || start::is_about_the_start(key)
}
