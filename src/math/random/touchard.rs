//! The Touchard distribution: P(x) is proportional to rate^x x^power / x!.

use super::Random;

/// The largest power with a row of Stirling numbers. Beyond it the draw is by rejection.
const TABULATED: usize = 28;

pub struct Touchard {
    /// `stirling[n][t]` is S(n, t), a Stirling number of the second kind.
    stirling: Vec<[f64; TABULATED + 1]>,
}

impl Default for Touchard {
    fn default() -> Self {
        let mut stirling = vec![[0.0; TABULATED + 1]; TABULATED + 1];
        stirling[0][0] = 1.0;
        for n in 1..=TABULATED {
            for t in 1..=n {
                stirling[n][t] = t as f64 * stirling[n - 1][t] + stirling[n - 1][t - 1];
            }
        }
        Self { stirling }
    }
}

impl Touchard {
    /// x = t + Poisson(rate), where t in 1..=power has weight S(power, t) rate^t.
    #[inline]
    pub fn draw(&self, rate: f32, power: u32, random: &mut Random) -> u32 {
        match power as usize {
            0 | 1 => power + random.poisson(rate),
            n @ 2..=TABULATED => self.shift(f64::from(rate), n, random) + random.poisson(rate),
            _ => by_rejection(f64::from(rate), f64::from(power), random),
        }
    }

    fn shift(&self, rate: f64, power: usize, random: &mut Random) -> u32 {
        let mut cumulative = [0.0; TABULATED];
        let (mut total, mut rate_power) = (0.0, 1.0);
        for (sum, stirling) in cumulative.iter_mut().zip(&self.stirling[power][1..=power]) {
            total += stirling * rate_power;
            *sum = total;
            // Powers too small to matter stop short of the subnormals.
            rate_power = (rate_power * rate).max(1e-200);
        }
        let target = random.uniform() * total;
        1 + cumulative[..power - 1].iter().filter(|&&sum| sum <= target).count() as u32
    }
}

/// The distribution is log-concave, so a flat top with two geometric tails lies above it.
fn by_rejection(rate: f64, power: f64, random: &mut Random) -> u32 {
    let log_rate = rate.ln();
    let log_mass = |x: f64| x * log_rate + power * x.ln() - libm::lgamma(x + 1.0);
    // log_mass(x + 1) - log_mass(x), which falls as x grows.
    let log_ratio = |x: f64| log_rate + power * (1.0 / x).ln_1p() - (x + 1.0).ln();

    let (mut mode, mut above) = (rate.floor().max(1.0), (rate + power + 1.0).ceil());
    while mode < above {
        let middle = ((mode + above) / 2.0).floor();
        if log_ratio(middle) > 0.0 { mode = middle + 1.0 } else { above = middle }
    }
    let reach = (mode / (mode + power).sqrt()).round();
    let (left, right) = ((mode - reach - 1.0).max(0.0), mode + reach + 1.0);
    let top = log_mass(mode);
    // Each tail as its first x, its direction, its log height there and its decay.
    let left_tail = match left {
        0.0 => [left, -1.0, f64::NEG_INFINITY, 1.0],
        _ => [left, -1.0, log_mass(left) - top, log_ratio(left)],
    };
    let right_tail = [right, 1.0, log_mass(right) - top, -log_ratio(right - 1.0)];
    let area = |[_, _, height, decay]: [f64; 4]| height.exp() / -(-decay).exp_m1();
    let (flat, left_area) = (right - left - 1.0, area(left_tail));
    let total = flat + left_area + area(right_tail);

    loop {
        let place = random.uniform() * total;
        let (x, envelope) = if place < flat {
            (left + 1.0 + place.floor(), 0.0)
        } else {
            let [first, direction, height, decay] =
                if place < flat + left_area { left_tail } else { right_tail };
            let steps = (random.exponential() / decay).floor();
            (first + direction * steps, height - decay * steps)
        };
        if x >= 1.0 && log_mass(x) - top - envelope >= -random.exponential() {
            return x as u32;
        }
    }
}
