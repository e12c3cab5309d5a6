//! The counts behind each figure, and how they are printed.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Map, Value, json};

/// A percentage in the making.
#[derive(Clone, Copy, Default)]
pub struct Share {
    part: f64,
    pub whole: usize,
}

impl Share {
    pub fn new(part: f64, whole: usize) -> Self {
        Self { part, whole }
    }

    pub fn of(part: usize, whole: usize) -> Self {
        Self::new(part as f64, whole)
    }

    pub fn f1(right: usize, gold: usize, predicted: usize) -> Self {
        Self::of(2 * right, gold + predicted)
    }

    pub fn percent(self) -> Option<f64> {
        (self.whole > 0).then(|| 100.0 * self.part / self.whole as f64)
    }

    fn add(&mut self, other: Self) {
        *self = Self::new(self.part + other.part, self.whole + other.whole);
    }

    fn to_json(self) -> Value {
        json!(self.percent().map(|percent| (percent * 100.0).round_ties_even() / 100.0))
    }
}

impl From<bool> for Share {
    fn from(right: bool) -> Self {
        Self::of(right.into(), 1)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.to_json().as_f64().map_or("-".into(), |percent| format!("{percent:.2}")))
    }
}

/// A way to break scores down into numbered groups.
pub struct Breakdown {
    pub name: &'static str,
    /// What tells the groups apart.
    pub axis: &'static str,
    pub columns: &'static [&'static str],
    pub label: fn(usize) -> String,
    /// Whether the groups lie along a scale, so that a plot may join them.
    pub is_scale: bool,
}

/// A row of a breakdown.
#[derive(Default)]
pub struct Group {
    /// How many gold sentences or arcs it has.
    pub count: usize,
    /// One for each column.
    pub shares: Vec<Share>,
}

impl Group {
    /// Whether it is big enough to plot and to count towards a deviation, as in Krishna and others (2020).
    pub fn is_sizeable(&self) -> bool {
        self.count >= 5
    }
}

pub type Groups = BTreeMap<usize, Group>;

/// All the figures of one predicted file, in the order in which they were first counted.
pub struct Report {
    pub name: String,
    scores: Vec<(&'static str, Share)>,
    breakdowns: Vec<(&'static Breakdown, Groups)>,
}

fn entry<Key, T: Default>(list: &mut Vec<(Key, T)>, key: Key, is_key: impl Fn(&Key) -> bool) -> &mut T {
    let index = list.iter().position(|(known, _)| is_key(known)).unwrap_or_else(|| {
        list.push((key, T::default()));
        list.len() - 1
    });
    &mut list[index].1
}

impl Report {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), scores: Vec::new(), breakdowns: Vec::new() }
    }

    pub fn add(&mut self, score: &'static str, share: impl Into<Share>) {
        entry(&mut self.scores, score, |&known| known == score).add(share.into());
    }

    /// Adds `count` gold items to a group, and a share to each of its columns.
    pub fn add_to_group(&mut self, kind: &'static Breakdown, group: usize, count: usize, shares: &[Share]) {
        let group =
            entry(&mut self.breakdowns, kind, |known| known.name == kind.name).entry(group).or_default();
        group.count += count;
        group.shares.resize(kind.columns.len(), Share::default());
        group.shares.iter_mut().zip(shares).for_each(|(sum, &share)| sum.add(share));
    }

    pub fn groups(&self, kind: &Breakdown) -> Option<&Groups> {
        self.breakdowns.iter().find(|(known, _)| known.name == kind.name).map(|(_, groups)| groups)
    }

    fn scores(&self) -> impl Iterator<Item = (&'static str, Share)> {
        self.scores.iter().copied().filter(|(_, share)| share.whole > 0)
    }

    pub fn to_json(&self) -> Value {
        let table = |(kind, groups): &(&Breakdown, Groups)| {
            let row = |(&number, group): (&usize, &Group)| {
                let mut row = json!({ "group": (kind.label)(number), "count": group.count });
                kind.columns
                    .iter()
                    .zip(&group.shares)
                    .for_each(|(column, share)| row[column] = share.to_json());
                row
            };
            (kind.name.to_owned(), groups.iter().map(row).collect())
        };
        let scores: Map<_, _> =
            self.scores().map(|(name, share)| (name.to_owned(), share.to_json())).collect();
        let breakdowns: Map<_, _> = self.breakdowns.iter().map(table).collect();
        json!({ "name": self.name, "scores": scores, "breakdowns": breakdowns })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "# {}\n", self.name)?;
        self.scores().try_for_each(|(name, share)| writeln!(out, "{name:26}{share:>7}"))?;
        for (kind, groups) in &self.breakdowns {
            let width = |column: &str| column.len().max(6) + 2;
            write!(out, "\n{:26}{:>7}", kind.name, "count")?;
            kind.columns.iter().try_for_each(|column| write!(out, "{column:>0$}", width(column)))?;
            for (&number, group) in groups {
                write!(out, "\n{:26}{:>7}", (kind.label)(number), group.count)?;
                for (column, share) in kind.columns.iter().zip(&group.shares) {
                    write!(out, "{share:>0$}", width(column))?;
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
