//! Shares and means with their 95% intervals.

use serde::Serialize;

/// The normal quantile that leaves 2.5% on each side.
const Z: f64 = 1.959_964;
/// Estimates are rounded to whole multiples of one in so many.
const PRECISION: f64 = 1e4;

/// A measured share or score, or a difference of two, with the ends of its 95% interval. 1 stands for 100%.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// The share of `hits` in `all`, with Wilson's interval, which holds near 0 and 1 too. `None` if `all` is 0.
    pub fn share(hits: u32, all: u32) -> Option<Self> {
        if all == 0 {
            return None;
        }
        let [hits, all] = [hits, all].map(f64::from);
        let value = hits / all;
        let centre = (hits + Z * Z / 2.0) / (all + Z * Z);
        let radius = Z * (all * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (all + Z * Z);
        Some(Self::rounded(value, centre - radius, centre + radius))
    }

    /// A score in which a draw is half, or `None` if there is no game.
    ///
    /// Its interval is that of the mean with about two more wins and two more losses, after Agresti and Coull, so that
    /// a few like games do not pass for certainty.
    pub fn score(wins: u32, draws: u32, losses: u32) -> Option<Self> {
        let [wins, draws, losses] = [wins, draws, losses].map(f64::from);
        let games = wins + draws + losses;
        if games == 0.0 {
            return None;
        }
        let padding = Z * Z / 2.0;
        let padded_games = games + 2.0 * padding;
        let centre = (wins + padding + draws / 2.0) / padded_games;
        let variance = (wins + padding + draws / 4.0) / padded_games - centre * centre;
        let radius = Z * (variance / padded_games).sqrt();
        Some(Self::rounded((wins + draws / 2.0) / games, (centre - radius).max(0.0), (centre + radius).min(1.0)))
    }

    /// This estimate less another, taken as independent, with Newcombe's interval from the two intervals.
    pub fn minus(self, other: Self) -> Self {
        // `f64::hypot` may round otherwise on another machine.
        let hypotenuse = |a: f64, b: f64| (a * a + b * b).sqrt();
        let value = self.value - other.value;
        let below = hypotenuse(self.value - self.low, other.high - other.value);
        let above = hypotenuse(self.high - self.value, other.value - other.low);
        Self::rounded(value, value - below, value + above)
    }

    /// Whether a value lies outside the interval.
    pub fn excludes(self, value: f64) -> bool {
        value < self.low || self.high < value
    }

    fn rounded(value: f64, low: f64, high: f64) -> Self {
        // Adding 0 turns -0 into 0, which would otherwise be written with its sign.
        let [value, low, high] = [value, low, high].map(|number| (number * PRECISION).round() / PRECISION + 0.0);
        Self { value, low, high }
    }
}

/// Writes `52.0% (45.1 to 58.8)`, and with `{:+}` a difference in percentage points: `+2.0 (-7.7 to +11.7)`.
impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [value, low, high] = [self.value, self.low, self.high].map(|share| 100.0 * share);
        if f.sign_plus() {
            write!(f, "{value:+.1} ({low:+.1} to {high:+.1})")
        } else {
            write!(f, "{value:.1}% ({low:.1} to {high:.1})")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Estimate;

    /// Examples in Newcombe's two papers in Statistics in Medicine 17 (1998).
    #[test]
    fn intervals_are_the_published_ones() {
        let near = |found: Estimate, low: f64, high: f64| {
            assert!((found.low - low).abs() < 2e-4 && (found.high - high).abs() < 2e-4, "{found:?}");
        };
        let share = |hits, all| Estimate::share(hits, all).unwrap();
        near(share(81, 263), 0.2553, 0.3662);
        near(share(0, 20), 0.0, 0.1611);
        near(share(56, 70).minus(share(48, 80)), 0.0524, 0.3339);
        assert_eq!(Estimate::share(0, 0), None);
    }

    /// Sums the exact chance of every outcome of 40 games whose interval holds the true score.
    #[test]
    fn a_score_s_interval_covers_the_truth() {
        let factorial = |n: u32| (1..=n).map(f64::from).product::<f64>();
        for [win, draw] in [[0.4, 0.25], [0.1, 0.85], [0.9, 0.05], [0.5, 0.0_f64]] {
            let mut covered = 0.0;
            for (wins, draws) in (0..=40).flat_map(|wins| (0..=40 - wins).map(move |draws| (wins, draws))) {
                let losses = 40 - wins - draws;
                if !Estimate::score(wins, draws, losses).unwrap().excludes(win + draw / 2.0) {
                    let each = |chance: f64, times: u32| chance.powi(times as i32) / factorial(times);
                    covered += factorial(40) * each(win, wins) * each(draw, draws) * each(1.0 - win - draw, losses);
                }
            }
            assert!((0.93..0.998).contains(&covered), "{win} {draw}: {covered}");
        }
    }
}
