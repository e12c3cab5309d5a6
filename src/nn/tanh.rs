//! The hyperbolic tangent, as a ratio of polynomials that is within 0.0002 everywhere.

use wide::f32x4;

use super::lanes::splat;

/// [`Tanh::of_stretched`] takes its argument times this, which spares it a multiplication.
pub(super) const STRETCH: f32 = 0.053_297_31;

/// Holds the coefficients, so that a loop keeps them in registers: V8 would build a constant anew at each use.
#[derive(Clone, Copy)]
pub(super) struct Tanh([f32x4; 6]);

impl Tanh {
    #[inline(always)]
    pub fn new() -> Self {
        let [a, b, c, d, limit] =
            *std::hint::black_box(&[0.011_612_939, 0.421_279_43, 0.000_619_012_2, 0.095_011_21, 0.257_88]);
        let all = splat;
        Self([all(a), all(b), all(c), all(d), all(-limit), all(limit)])
    }

    #[inline(always)]
    pub fn of_stretched(self, x: f32x4) -> f32x4 {
        let [a, b, c, d, least, most] = self.0;
        let x = x.fast_max(least).fast_min(most);
        let square = x * x;
        x * (a + square * (b + square)) / (c + square * (d + square))
    }
}

pub(crate) fn sigmoid(x: f32x4) -> f32x4 {
    f32x4::HALF + f32x4::HALF * Tanh::new().of_stretched(x * splat(0.5 * STRETCH))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tanh_and_sigmoid_are_close() {
        for x in (-2000..2000).map(|step| step as f32 / 100.0) {
            let tanh = Tanh::new().of_stretched(splat(x * STRETCH)).to_array()[0];
            assert!((tanh - x.tanh()).abs() < 2e-4 && tanh.abs() <= 1.0, "{x}");
            assert!((sigmoid(splat(x)).to_array()[0] - 1.0 / (1.0 + (-x).exp())).abs() < 1e-4, "{x}");
        }
    }
}
