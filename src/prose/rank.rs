//! Where a unit stands in prose: the lower its rank, the earlier. Its head, or the verb, is at 0.
//!
//! training/anvaya_training/prose_order.py learns the table. The constants are the teachers' conventions
//! where the corpus's prose has others, or none.

use std::sync::LazyLock;

use super::unit::Unit;
use crate::hash;

const TABLE: &str = include_str!("ranks.tsv");

const SUBORDINATE_CLAUSE: f32 = -6.0;
const ADDRESS: f32 = -5.3;
const CONJUNCTION: f32 = -5.0;
/// What describes the subject, and a quotation, lead up to the subject.
const BEFORE_SUBJECT: f32 = -4.2;
/// Also a role that prose had too seldom.
const ATTRIBUTE: f32 = -2.7;
const PREDICATE: f32 = -1.5;
const JUST_BEFORE: f32 = -0.1;
const JUST_AFTER: f32 = 1.0;
const FOLLOWING_CLAUSE: f32 = 8.0;
const CONJUNCT: f32 = 9.0;

fn key(in_clause: bool, role: &str, form: &str) -> u64 {
    hash::mix(hash::mix(hash::of_bytes(role.as_bytes()), in_clause.into()), hash::of_bytes(form.as_bytes()))
}

/// A row of the table, whose ranks have two decimals.
fn row(row: &str) -> Option<(u64, f32)> {
    let (kind, rest) = row.split_once('\t')?;
    let (role, rest) = rest.split_once('/')?;
    let (form, rank) = rest.split_once('\t')?;
    let hundredths: i16 = rank.replace('.', "").parse().ok()?;
    Some((key(kind == "clause", role, form), f32::from(hundredths) / 100.0))
}

fn learned(in_clause: bool, role: &str, unit: &Unit) -> f32 {
    static RANKS: LazyLock<Vec<(u64, f32)>> = LazyLock::new(|| TABLE.lines().filter_map(row).collect());
    // Pronouns come early, and the relative opens its clause.
    let shift = match unit.lemma() {
        "yad" => -2.4,
        _ if unit.is("PRON") => -0.4,
        _ => 0.0,
    };
    let wanted = key(in_clause, role, unit.form);
    RANKS.iter().find(|row| row.0 == wanted).map_or(ATTRIBUTE, |row| row.1) + shift
}

/// Its rank among its head's dependents. `None` for the root, and where the head is elided.
pub(super) fn by_tree(units: &[Unit], index: usize) -> Option<f32> {
    let unit = &units[index];
    let head = unit.head?;
    let has =
        |of: usize, test: fn(&Unit) -> bool| units[of].dependents.iter().any(|&other| test(&units[other]));
    // A clause that follows its head is an afterthought, and stays one.
    let clause = |rank| if index < head { rank } else { FOLLOWING_CLAUSE };
    let postposed = if index < head { JUST_BEFORE } else { JUST_AFTER };
    Some(match (unit.role, unit.lemma()) {
        _ if unit.form == "Voc" => ADDRESS,
        ("orphan", _) => return None,
        ("conj" | "parataxis", _) => CONJUNCT,
        ("cop" | "aux", _) => JUST_AFTER,
        ("flat" | "fixed" | "case", _) | (_, "iti") => postposed,
        ("mark" | "cc", _) => CONJUNCTION,
        (_, "na" | "mā") => JUST_BEFORE,
        ("acl", _) if unit.relation.starts_with("acl:rel") => clause(SUBORDINATE_CLAUSE),
        ("advcl", _) if unit.is_finite || has(index, |other| other.role == "mark") => {
            clause(SUBORDINATE_CLAUSE)
        }
        ("advcl", _) if unit.form == "Nom" => BEFORE_SUBJECT,
        ("ccomp" | "csubj", _) if has(index, |other| other.lemma() == "iti") => BEFORE_SUBJECT,
        ("ccomp" | "csubj", _) => clause(BEFORE_SUBJECT),
        ("acl" | "amod" | "appos", _) => ATTRIBUTE,
        ("nmod", _) if unit.relation == "nmod:appos" => ATTRIBUTE,
        ("xcomp", _) if unit.form != "Inf" => PREDICATE,
        (role, _) => learned(units[head].is("VERB") || has(head, |other| other.role == "nsubj"), role, unit),
    })
}

/// Its rank in a clause by its ending alone, which holds even where the tree is wrong.
pub(super) fn by_ending(unit: &Unit) -> Option<f32> {
    let role = match unit.form {
        _ if unit.is_finite => return Some(0.0),
        "" => return matches!(unit.lemma(), "na" | "mā").then_some(JUST_BEFORE),
        "Nom" => "nsubj",
        "Acc" => "obj",
        "Dat" => "iobj",
        "Gen" => "nmod",
        "Voc" => "vocative",
        "Conv" => "advcl",
        "Inf" => "xcomp",
        _ => "obl",
    };
    Some(learned(true, role, unit))
}

/// Its rank among words that agree with it: pronouns, adjectives, compounds, and then the plain noun.
pub(super) fn in_agreement(unit: &Unit) -> f32 {
    match (unit.is("NOUN"), unit.is_compound) {
        (true, false) => 1.0,
        (true, true) => 0.5,
        _ if unit.is("PRON") => -1.0,
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_the_table_gives_its_rank() {
        for line in TABLE.lines().filter(|line| !line.starts_with('#')) {
            assert_eq!(row(line).unwrap().1, line.rsplit('\t').next().unwrap().parse::<f32>().unwrap());
        }
    }
}
