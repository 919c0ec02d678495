//! The report's pictures, as SVG that the page's style sheet colours.

use qigen_text::escaped;
use unicode_width::UnicodeWidthStr;

use super::Row;
use crate::report::{BAR_PLIES, Difference, Gap, Summary};

const WIDTH: f64 = 480.0;
/// Where the plotted area begins and ends.
const TOP: f64 = 26.0;
const RIGHT: f64 = WIDTH - 18.0;
const ROW: f64 = 22.0;

/// A horizontal axis from `low` to `high`, which begins at `left` and stands at `bottom`.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
    left: f64,
    bottom: f64,
}

pub(super) fn overview(variants: &[Summary]) -> Vec<String> {
    let rows = |pick: fn(&Summary) -> _| variants.iter().map(|each| (&*each.name, pick(each))).collect::<Vec<Row>>();
    vec![
        intervals("Draw rate, %", &rows(|each| each.draw_rate), None),
        intervals("First player's score, %", &rows(|each| each.first_player_score), Some(50.0)),
    ]
}

pub(super) fn differences(differences: &[Difference]) -> Vec<String> {
    let rows = |pick: fn(&Difference) -> Option<Gap>| {
        differences.iter().map(|each| (&*each.variant, pick(each).map(|gap| gap.estimate))).collect::<Vec<Row>>()
    };
    vec![
        intervals("Change in the draw rate", &rows(|each| each.draw_rate), Some(0.0)),
        intervals("Change in the first player's score", &rows(|each| each.first_player_score), Some(0.0)),
    ]
}

/// A histogram, on the same scales for all the variants.
pub(super) fn lengths(variant: &Summary, all: &[Summary]) -> Option<String> {
    let histograms = all.iter().filter_map(|each| Some(&each.plies.as_ref()?.histogram));
    let (bars, tallest) = (histograms.clone().map(Vec::len).max()?, *histograms.flatten().max()?);
    let axis = Axis::new(0.0, (bars * BAR_PLIES) as f64, 12.0, TOP + 5.0 * ROW);
    let bar = |(index, &games): (usize, &u32)| {
        let (from, height) = (index * BAR_PLIES, 5.0 * ROW * f64::from(games) / f64::from(tallest));
        let (x, y) = (axis.x(from as f64), axis.bottom - height);
        let (width, to) = (0.92 * (axis.x((from + BAR_PLIES) as f64) - x), from + BAR_PLIES - 1);
        format!(
            r#"<rect class="bar" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"><title>{from} to {to} plies: {games}</title></rect>"#
        )
    };
    Some(axis.plot("Games by their length in plies", variant.plies.as_ref()?.histogram.iter().enumerate().map(bar)))
}

pub(super) fn endings(variant: &Summary) -> Option<String> {
    let (endings, most) = (&variant.endings, variant.endings.first()?.games);
    let axis = Axis::beside(endings.iter().map(|ending| &*ending.name), 0.0, f64::from(most.max(5)));
    let bars = endings.iter().enumerate().map(|(row, ending)| {
        let (x, y, width) = (axis.left, middle(row) - 7.0, axis.x(ending.games.into()) - axis.left);
        axis.name(row, &ending.name) + &format!(r#"<rect class="bar" x="{x}" y="{y}" width="{width:.1}" height="14"/>"#)
    });
    Some(axis.plot("Games by their ending", bars))
}

/// A dot and a line for each row. One whose interval leaves out `even` stands out.
fn intervals(title: &str, rows: &[Row], even: Option<f64>) -> String {
    let ends = rows.iter().filter_map(|(_, estimate)| *estimate).flat_map(|each| [100.0 * each.low, 100.0 * each.high]);
    let anchor = even.unwrap_or(0.0);
    let (low, high) = ends.fold((anchor, anchor + 1.0), |(low, high), end| (low.min(end), high.max(end)));
    let axis = Axis::beside(rows.iter().map(|(name, _)| *name), low, high);
    let marks = rows.iter().enumerate().map(|(row, (name, estimate))| {
        let mark = estimate.map(|each| {
            let ([x, from, to], y) =
                ([each.value, each.low, each.high].map(|share| axis.x(100.0 * share)), middle(row));
            let class = if even.is_some_and(|even| each.excludes(even / 100.0)) { "clear" } else { "mark" };
            format!(r#"<g class="{class}"><path d="M{from:.1} {y}H{to:.1}"/><circle cx="{x:.1}" cy="{y}" r="3"/></g>"#)
        });
        axis.name(row, name) + &mark.unwrap_or_default()
    });
    axis.plot(title, even.map(|even| axis.rule("even", even)).into_iter().chain(marks))
}

fn middle(row: usize) -> f64 {
    TOP + ROW * (row as f64 + 0.5)
}

impl Axis {
    /// Widens the range to whole steps of 1, 2 or 5 times a power of ten.
    fn new(low: f64, high: f64, left: f64, bottom: f64) -> Self {
        let mut steps = (0..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10.0_f64.powi(power)));
        let step = steps.find(|step| (high - low) / step <= 6.0).unwrap_or(high - low);
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step, left, bottom }
    }

    /// An axis under rows that have these names.
    fn beside<'a>(names: impl ExactSizeIterator<Item = &'a str>, low: f64, high: f64) -> Self {
        let (rows, widest) = (names.len(), names.map(|name| name.width()).max().unwrap_or(0));
        Self::new(low, high, (16.0 + 6.8 * widest as f64).min(WIDTH / 2.0), TOP + ROW * rows as f64)
    }

    fn x(&self, value: f64) -> f64 {
        self.left + (RIGHT - self.left) * (value - self.low) / (self.high - self.low)
    }

    fn rule(&self, class: &str, value: f64) -> String {
        format!(r#"<path class="{class}" d="M{:.1} {TOP}V{}"/>"#, self.x(value), self.bottom)
    }

    fn name(&self, row: usize, name: &str) -> String {
        format!(r#"<text class="name" x="{:.1}" y="{}">{}</text>"#, self.left - 8.0, middle(row) + 4.0, escaped(name))
    }

    fn plot(&self, title: &str, marks: impl Iterator<Item = String>) -> String {
        let values = (0..).map(|index| self.low + self.step * f64::from(index)).take_while(|&value| value <= self.high);
        let ticks = values.map(|value| {
            let (x, y) = (self.x(value), self.bottom + 15.0);
            self.rule("grid", value) + &format!(r#"<text class="tick" x="{x:.1}" y="{y}">{value}</text>"#)
        });
        let (title, height, content) = (escaped(title), self.bottom + 20.0, ticks.chain(marks).collect::<String>());
        format!(
            r#"<svg role="img" aria-label="{title}" viewBox="0 0 {WIDTH} {height}"><text class="title" y="14">{title}</text>{content}</svg>"#
        ) + "\n"
    }
}
