//! Shares and means with their 95% intervals.

use serde::Serialize;

/// The normal quantile that leaves 2.5% on each side.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// A share, with Wilson's interval, which holds near 0 and 1 too.
    pub fn share(hits: u32, all: u32) -> Option<Self> {
        let (count, value) = (f64::from(all), f64::from(hits) / f64::from(all));
        let centre = (f64::from(hits) + Z * Z / 2.0) / (count + Z * Z);
        let reach = Z * (count * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (count + Z * Z);
        (all > 0).then(|| Self::new(value, centre - reach, centre + reach))
    }

    /// A score in which a draw is half. Its interval is that of the mean with about two more wins and two more losses,
    /// after Agresti and Coull, so that a few like games do not pass for certainty.
    pub fn score(wins: u32, draws: u32, losses: u32) -> Option<Self> {
        let [wins, draws, losses] = [wins, draws, losses].map(f64::from);
        let (count, padding) = (wins + draws + losses, Z * Z / 2.0);
        let padded = count + 2.0 * padding;
        let centre = (wins + padding + draws / 2.0) / padded;
        let reach = Z * (((wins + padding + draws / 4.0) / padded - centre * centre) / padded).sqrt();
        (count > 0.0)
            .then(|| Self::new((wins + draws / 2.0) / count, (centre - reach).max(0.0), (centre + reach).min(1.0)))
    }

    /// This less another, taken as independent, with Newcombe's interval from the two intervals.
    pub fn minus(self, other: Self) -> Self {
        let (value, length) = (self.value - other.value, |a: f64, b: f64| (a * a + b * b).sqrt());
        let below = length(self.value - self.low, other.high - other.value);
        Self::new(value, value - below, value + length(self.high - self.value, other.value - other.low))
    }

    pub fn excludes(self, value: f64) -> bool {
        value < self.low || self.high < value
    }

    fn new(value: f64, low: f64, high: f64) -> Self {
        let [value, low, high] = [value, low, high].map(|number| (number * 1e4).round() / 1e4 + 0.0);
        Self { value, low, high }
    }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [value, low, high] = [self.value, self.low, self.high].map(|share| 100.0 * share);
        match f.sign_plus() {
            true => write!(f, "{value:+.1} ({low:+.1} to {high:+.1})"),
            false => write!(f, "{value:.1}% ({low:.1} to {high:.1})"),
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
