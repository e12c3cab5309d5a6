//! Lays a line's syllables against the patterns of a metre.

use super::table::{PROSODIES, Prosody, Shape};
use crate::{Metre, Quarter, Syllable};

/// One shape for each quarter of a line.
type Shapes = Vec<Shape>;

/// A metre that a line scans in.
pub(super) struct Fit {
    pub metre: Metre,
    /// `None` for a metre that does not count syllables.
    pub prosody: Option<&'static Prosody>,
    /// So much of it is fixed that prose would hardly fit by chance.
    pub firm: bool,
}

/// As many as a line of śloka has at the least.
const FIRM_POSITIONS: usize = 9;

pub(super) fn fit(syllables: &[Syllable]) -> Option<Fit> {
    // A line is usually half a verse, but may be a quarter or all of it.
    let counted = [2, 1, 4].into_iter().find_map(|quarters| {
        PROSODIES.iter().find_map(|prosody| {
            let shapes = [0, 1]
                .into_iter()
                .take(1 + quarters % 2)
                .find_map(|first| exact_shapes(prosody, first, quarters, syllables))?;
            let fixed = shapes.iter().flat_map(|shape| shape.1.bytes()).filter(|&sign| sign != b'x').count();
            let metre = metre(prosody.name, &shapes, syllables, None);
            Some(Fit { metre, prosody: Some(prosody), firm: fixed >= FIRM_POSITIONS })
        })
    });
    counted.or_else(|| {
        let (first, second) = syllables.split_at(super::arya::first_quarter(syllables)?);
        let quarters = [first, second].map(|part| Quarter { variety: None, syllables: part.to_vec() }).into();
        Some(Fit {
            metre: Metre { name: "āryā".into(), quarters, fault: None }, prosody: None, firm: false
        })
    })
}

fn shapes_of(prosody: &Prosody, quarter: usize) -> &'static [Shape] {
    if quarter.is_multiple_of(2) { prosody.odd } else { prosody.even }
}

/// The shapes of `count` quarters, from the verse's `first`, that use up `syllables` without a fault.
fn exact_shapes(prosody: &Prosody, first: usize, count: usize, syllables: &[Syllable]) -> Option<Shapes> {
    if count == 0 {
        return syllables.is_empty().then(Vec::new);
    }
    shapes_of(prosody, first).iter().find_map(|&shape| {
        let (own, rest) = syllables.split_at_checked(shape.1.len())?;
        let rest = misfits(&[shape], own).next().is_none().then_some(rest)?;
        let mut shapes = exact_shapes(prosody, first + 1, count - 1, rest)?;
        shapes.insert(0, shape);
        Some(shapes)
    })
}

/// The indices of the syllables whose weight the shapes forbid.
fn misfits(shapes: &[Shape], syllables: &[Syllable]) -> impl Iterator<Item = usize> {
    let signs = shapes.iter().flat_map(|shape| shape.1.bytes());
    let wrong = |(at, (sign, syllable)): (usize, (u8, &Syllable))| {
        (sign == if syllable.heavy { b'u' } else { b'-' }).then_some(at)
    };
    signs.zip(syllables).enumerate().filter_map(wrong)
}

/// Says why a line is not `quarters` quarters of `prosody`; `None` if its length is not even near.
pub(super) fn near_miss(prosody: &Prosody, quarters: usize, syllables: &[Syllable]) -> Option<Metre> {
    let (name, found) = (prosody.name, syllables.len());
    // Each quarter in turn gets its usual length, and the shape of that length that it is closest to.
    let layout = |first: usize| {
        let mut rest = syllables;
        let closest = |quarter| {
            let shapes = shapes_of(prosody, quarter);
            let own;
            (own, rest) = rest.split_at(shapes[0].1.len().min(rest.len()));
            let usual = shapes.iter().copied().filter(|shape| shape.1.len() == shapes[0].1.len());
            usual.min_by_key(|&shape| misfits(&[shape], own).count()).unwrap_or(shapes[0])
        };
        (first..first + quarters).map(closest).collect::<Shapes>()
    };
    let length = |shapes: &Shapes| shapes.iter().map(|shape| shape.1.len()).sum::<usize>();
    let distance = |shapes: &Shapes| (length(shapes).abs_diff(found), misfits(shapes, syllables).count());
    let shapes = (0..=quarters % 2).map(layout).min_by_key(distance)?;
    let expected = length(&shapes);
    if expected.abs_diff(found) * 4 > expected {
        return None;
    }
    let fault = match misfits(&shapes, syllables).next().filter(|_| found == expected) {
        Some(at) if syllables[at].heavy => {
            format!("syllable {} is heavy, where {name} has a light one", at + 1)
        }
        Some(at) => format!("syllable {} is light, where {name} has a heavy one", at + 1),
        None => format!("it has {found} syllables, where {name} has {expected}"),
    };
    Some(metre(name, &shapes, syllables, Some(fault)))
}

fn metre(name: &str, shapes: &[Shape], mut rest: &[Syllable], fault: Option<String>) -> Metre {
    let quarter = |(index, &(variety, pattern)): (usize, &Shape)| {
        let own;
        let length = if index + 1 == shapes.len() { rest.len() } else { pattern.len().min(rest.len()) };
        (own, rest) = rest.split_at(length);
        Quarter {
            variety: (fault.is_none() && !variety.is_empty()).then(|| variety.into()),
            syllables: own.into(),
        }
    };
    let quarters =
        shapes.iter().enumerate().map(quarter).filter(|quarter| !quarter.syllables.is_empty()).collect();
    Metre { name: name.into(), quarters, fault }
}
