//! Scores sentence boundaries, and whole sentences as Hellwig (2016) does.
//!
//! A sentence can have three faults: a missed start, a missed end, and needless stops inside it. It is
//! strictly right with none of them, and leniently right with one.

use anvaya::Danda;

use super::align::Pair;
use super::annotation::sentences;
use super::report::{Breakdown, Report, Share};

pub const BREAKDOWNS: [&Breakdown; 2] = [&BY_POSITION, &BY_LENGTH];

const BY_POSITION: Breakdown = Breakdown {
    name: "sentences_by_position",
    axis: "start and end: b line start, m mid-line, d daṇḍa, d2 double",
    columns: &["strict", "lenient"],
    label: |group| ["b-m", "b-d", "b-d2", "m-m", "m-d", "m-d2"][group].into(),
    is_scale: false,
};

/// The first length of each class.
const LENGTHS: [usize; 5] = [1, 5, 10, 15, 30];

const BY_LENGTH: Breakdown = Breakdown {
    name: "sentences_by_length",
    axis: "words in the sentence",
    columns: &["strict", "lenient"],
    label: |class| match LENGTHS.get(class + 1) {
        Some(next) => format!("{}-{}", LENGTHS[class], next - 1),
        None => format!("{}+", LENGTHS[class]),
    },
    is_scale: true,
};

/// For each gold word, whether a predicted sentence ends after it.
fn predicted_stops(pair: &Pair) -> Vec<bool> {
    let mut stops = vec![false; pair.gold.len()];
    for sentence in sentences(pair.predicted) {
        // Where the last word has no partner, the next sentence's first word places the stop.
        let next = pair.to_gold.get(sentence.end).copied().unwrap_or(Some(stops.len()));
        if let Some(word) = pair.to_gold[sentence.end - 1].or_else(|| next?.checked_sub(1)) {
            stops[word] = true;
        }
    }
    stops
}

/// For each gold word, the daṇḍa that ends its line after it. The end of a `Line` is at least a single one.
fn dandas(pair: &Pair) -> Vec<Option<Danda>> {
    let Pair { gold, predicted, to_predicted, .. } = pair;
    let has_own = gold.iter().any(|word| word.danda.is_some());
    let danda = |g: usize| {
        let written = if has_own { gold[g].danda } else { to_predicted[g].and_then(|p| predicted[p].danda) };
        let ends_line = gold.get(g + 1).is_none_or(|next| next.line != gold[g].line);
        if gold[g].line.is_some() { ends_line.then(|| written.unwrap_or(Danda::Single)) } else { written }
    };
    (0..gold.len()).map(danda).collect()
}

pub fn score(pair: &Pair, report: &mut Report) {
    let (wanted, made) = (sentences(pair.gold), sentences(pair.predicted).len());
    let (stops, dandas) = (predicted_stops(pair), dandas(pair));
    let ends = || wanted.iter().map(|sentence| sentence.end - 1);
    let right = ends().filter(|&end| stops[end]).count();
    report.add("boundary", Share::f1(right, wanted.len(), made));
    report.add("boundary_precision", Share::of(right, made));
    report.add("boundary_recall", Share::of(right, wanted.len()));

    let has_lines = dandas.iter().any(Option::is_some);
    if has_lines {
        let is_inner = |&word: &usize| dandas[word].is_none() && word + 1 < stops.len();
        let right = ends().filter(is_inner).filter(|&end| stops[end]).count();
        let made = (0..stops.len()).filter(is_inner).filter(|&word| stops[word]).count();
        report.add("boundary_mid_line", Share::f1(right, ends().filter(is_inner).count(), made));
    }
    for sentence in &wanted {
        let (before, last) = (sentence.start.checked_sub(1), sentence.end - 1);
        let faults = [
            before.is_some_and(|word| !stops[word]),
            !stops[last],
            stops[sentence.start..last].contains(&true),
        ];
        let faults = faults.into_iter().filter(|&fault| fault).count();
        let shares = [faults == 0, faults <= 1].map(Share::from);
        report.add("sentence_exact", shares[0]);
        report.add("sentence_lenient", shares[1]);
        if has_lines {
            let start = if before.is_some_and(|word| dandas[word].is_none()) { 3 } else { 0 };
            let end = dandas[last].map_or(0, |danda| if danda == Danda::Single { 1 } else { 2 });
            report.add_to_group(&BY_POSITION, start + end, 1, &shares);
        }
        let class = LENGTHS.partition_point(|&first| first <= sentence.len()) - 1;
        report.add_to_group(&BY_LENGTH, class, 1, &shares);
    }
}
