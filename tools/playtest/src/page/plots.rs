//! The report's pictures, as SVG that `style.css` colours by their classes.
//!
//! Every plot has a title at the top and one horizontal axis at the bottom. Between them stand either rows, each with
//! its name on the left, or the bars of a histogram. Lengths are in the units of the SVG's `viewBox`.

use qigen_text::escaped;
use unicode_width::UnicodeWidthStr;

use crate::report::{BAR_PLIES, Difference, Gap, Summary};
use crate::statistics::Estimate;

const WIDTH: f64 = 480.0;
/// Where the plotted area begins below the title, and where it ends on the right.
const TOP: f64 = 26.0;
const RIGHT: f64 = WIDTH - 18.0;
const TITLE_BASELINE: f64 = 14.0;
/// How far below the axis its numbers have their baseline, and the picture ends.
const TICK_DROP: f64 = 15.0;
const BOTTOM_MARGIN: f64 = 20.0;
/// An axis has at most so many steps before its ends are rounded outwards.
const MAX_STEPS: f64 = 6.0;

const ROW_HEIGHT: f64 = 22.0;
const BAR_HEIGHT: f64 = 14.0;
const DOT_RADIUS: f64 = 3.0;
/// A guess at the width of one character of a row's name, the space on each side of the name, and how far its baseline
/// lies below the middle of the row.
const CHARACTER_WIDTH: f64 = 6.8;
const NAME_MARGIN: f64 = 8.0;
const NAME_DROP: f64 = 4.0;

const HISTOGRAM_LEFT: f64 = 12.0;
const HISTOGRAM_HEIGHT: f64 = 5.0 * ROW_HEIGHT;
/// The share of its slot that a bar of a histogram fills.
const BAR_FILL: f64 = 0.92;
/// An axis of games reaches at least so far.
const MIN_GAMES_SHOWN: u32 = 5;

/// A horizontal axis from `low` to `high` with a tick at each `step`, which begins at `left` and stands at `bottom`.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
    left: f64,
    bottom: f64,
}

/// A variant's name, and what was measured for it, if anything could be.
struct Row<'a> {
    name: &'a str,
    estimate: Option<Estimate>,
}

/// The variants' draw rates, and their first players' scores.
pub(super) fn overview(variants: &[Summary]) -> Vec<String> {
    let rows = |pick: fn(&Summary) -> Option<Estimate>| -> Vec<Row> {
        variants.iter().map(|each| Row { name: &each.name, estimate: pick(each) }).collect()
    };
    vec![
        intervals("Draw rate, %", &rows(|each| each.draw_rate), None),
        intervals("First player's score, %", &rows(|each| each.first_player_score), Some(50.0)),
    ]
}

/// How far the two figures of [`overview`] lie from those of the first variant.
pub(super) fn differences(differences: &[Difference]) -> Vec<String> {
    let rows = |pick: fn(&Difference) -> Option<Gap>| -> Vec<Row> {
        differences
            .iter()
            .map(|each| Row { name: &each.variant, estimate: pick(each).map(|gap| gap.estimate) })
            .collect()
    };
    vec![
        intervals("Change in the draw rate", &rows(|each| each.draw_rate), Some(0.0)),
        intervals("Change in the first player's score", &rows(|each| each.first_player_score), Some(0.0)),
    ]
}

/// A histogram of a variant's games by length, on scales that suit `all` the variants. `None` if it has no game.
pub(super) fn lengths(variant: &Summary, all: &[Summary]) -> Option<String> {
    let histogram = &variant.plies.as_ref()?.histogram;
    let all_histograms = all.iter().filter_map(|each| Some(&each.plies.as_ref()?.histogram));
    let most_bars = all_histograms.clone().map(Vec::len).max()?;
    let tallest = *all_histograms.flatten().max()?;
    let axis = Axis::new(0.0, (most_bars * BAR_PLIES) as f64, HISTOGRAM_LEFT, TOP + HISTOGRAM_HEIGHT);

    let mut bars = String::new();
    for (index, &games) in histogram.iter().enumerate() {
        let from = index * BAR_PLIES;
        let to = from + BAR_PLIES - 1;
        let x = axis.x(from as f64);
        let width = BAR_FILL * (axis.x((to + 1) as f64) - x);
        let height = HISTOGRAM_HEIGHT * f64::from(games) / f64::from(tallest);
        let y = axis.bottom - height;
        bars += &format!(
            r#"<rect class="bar" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"><title>{from} to {to} plies: {games}</title></rect>"#
        );
    }
    Some(axis.plot("Games by their length in plies", &bars))
}

/// A bar for each ending that decided some of a variant's games. `None` if no ending did.
pub(super) fn endings(variant: &Summary) -> Option<String> {
    let endings = &variant.endings;
    // The commonest ending comes first.
    let most = endings.first()?.games.max(MIN_GAMES_SHOWN);
    let axis = Axis::under_rows(endings.iter().map(|ending| &*ending.name), 0.0, f64::from(most));

    let mut bars = String::new();
    for (row, ending) in endings.iter().enumerate() {
        let x = axis.left;
        let y = middle_of(row) - BAR_HEIGHT / 2.0;
        let width = axis.x(ending.games.into()) - x;
        bars += &axis.row_name(row, &ending.name);
        bars += &format!(r#"<rect class="bar" x="{x}" y="{y}" width="{width:.1}" height="{BAR_HEIGHT}"/>"#);
    }
    Some(axis.plot("Games by their ending", &bars))
}

/// For each row, a dot at its estimate and a line along its interval, in percent.
///
/// `even` is the percentage that would mean no effect. It gets a line, and an interval that leaves it out stands out.
fn intervals(title: &str, rows: &[Row], even: Option<f64>) -> String {
    // The axis always shows `even`, or else 0, and is never empty.
    let mut low = even.unwrap_or(0.0);
    let mut high = low + 1.0;
    for estimate in rows.iter().filter_map(|row| row.estimate) {
        low = low.min(100.0 * estimate.low);
        high = high.max(100.0 * estimate.high);
    }
    let axis = Axis::under_rows(rows.iter().map(|row| row.name), low, high);

    let mut marks = even.map(|even| axis.vertical_line("even", even)).unwrap_or_default();
    for (index, row) in rows.iter().enumerate() {
        marks += &axis.row_name(index, row.name);
        let Some(estimate) = row.estimate else { continue };
        let [x, from, to] = [estimate.value, estimate.low, estimate.high].map(|share| axis.x(100.0 * share));
        let y = middle_of(index);
        let class = if even.is_some_and(|even| estimate.excludes(even / 100.0)) { "clear" } else { "mark" };
        marks += &format!(
            r#"<g class="{class}"><path d="M{from:.1} {y}H{to:.1}"/><circle cx="{x:.1}" cy="{y}" r="{DOT_RADIUS}"/></g>"#
        );
    }
    axis.plot(title, &marks)
}

/// The height of the middle of a row, which counts from 0 at the top.
fn middle_of(row: usize) -> f64 {
    TOP + ROW_HEIGHT * (row as f64 + 0.5)
}

impl Axis {
    /// An axis whose range is widened to whole steps of 1, 2 or 5 times a power of ten.
    fn new(low: f64, high: f64, left: f64, bottom: f64) -> Self {
        const POWERS_TRIED: i32 = 12;
        let mut steps = (0..POWERS_TRIED).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10.0_f64.powi(power)));
        let step = steps.find(|step| (high - low) / step <= MAX_STEPS).unwrap_or(high - low);
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step, left, bottom }
    }

    /// An axis under rows that have these names, which get up to half of the width.
    fn under_rows<'a>(names: impl ExactSizeIterator<Item = &'a str>, low: f64, high: f64) -> Self {
        let bottom = TOP + ROW_HEIGHT * names.len() as f64;
        let widest = names.map(|name| name.width()).max().unwrap_or(0);
        let left = (2.0 * NAME_MARGIN + CHARACTER_WIDTH * widest as f64).min(WIDTH / 2.0);
        Self::new(low, high, left, bottom)
    }

    /// Where a value lies in the picture.
    fn x(&self, value: f64) -> f64 {
        self.left + (RIGHT - self.left) * (value - self.low) / (self.high - self.low)
    }

    fn vertical_line(&self, class: &str, value: f64) -> String {
        format!(r#"<path class="{class}" d="M{:.1} {TOP}V{}"/>"#, self.x(value), self.bottom)
    }

    fn row_name(&self, row: usize, name: &str) -> String {
        let x = self.left - NAME_MARGIN;
        let y = middle_of(row) + NAME_DROP;
        format!(r#"<text class="name" x="{x:.1}" y="{y}">{}</text>"#, escaped(name))
    }

    /// The whole picture: its title, this axis with a line at each tick, and `marks` on top of those.
    fn plot(&self, title: &str, marks: &str) -> String {
        let values = (0..).map(|index| self.low + self.step * f64::from(index)).take_while(|&value| value <= self.high);
        let mut ticks = String::new();
        for value in values {
            let x = self.x(value);
            let y = self.bottom + TICK_DROP;
            ticks += &self.vertical_line("grid", value);
            ticks += &format!(r#"<text class="tick" x="{x:.1}" y="{y}">{value}</text>"#);
        }
        let title = escaped(title);
        let height = self.bottom + BOTTOM_MARGIN;
        let heading = format!(r#"<text class="title" y="{TITLE_BASELINE}">{title}</text>"#);
        format!(r#"<svg role="img" aria-label="{title}" viewBox="0 0 {WIDTH} {height}">{heading}{ticks}{marks}</svg>"#)
            + "\n"
    }
}
