//! What a verb's ending tells: its pada, and which past tense it is.

use crate::{Pada, Tense, Word};

/// Whether `form` has one of the `endings`, which are separated by spaces.
fn ends(form: &str, endings: &str) -> bool {
    endings.split_ascii_whitespace().any(|ending| form.ends_with(ending))
}

/// The form as it is before a pause.
fn final_form(word: &Word) -> String {
    let mut form = word.analysis.form.clone();
    let last = form.pop().map(|last| match last {
        's' | 'r' => 'ḥ',
        'ṃ' => 'm',
        'd' => 't',
        other => other,
    });
    form.extend(last);
    form
}

pub(super) fn tense(word: &Word) -> Option<Tense> {
    if word.feature("Mood")? != "Ind" {
        return None;
    }
    Some(match (word.feature("Tense")?, word.feature("Formation")) {
        ("Pres", _) => Tense::Present,
        ("Impf", _) => Tense::Imperfect,
        ("Pqp" | "Plp", _) => Tense::Pluperfect,
        ("Fut", Some("peri")) => Tense::PeriphrasticFuture,
        ("Fut", _) => Tense::Future,
        ("Past", Some("peri")) => Tense::PeriphrasticPerfect,
        ("Past", Some(_)) => Tense::Aorist,
        // Treebanks call every past tense `Past`, so the ending must agree.
        ("Past", None) if has_perfect_ending(word) => Tense::Perfect,
        _ => return None,
    })
}

fn has_perfect_ending(word: &Word) -> bool {
    let form = final_form(word);
    // The *t* of *papāta* is the root's, and that of *abhāṣata* the ending's.
    let is_root_t = word.analysis.lemma.ends_with('t') && !form.ends_with("tata");
    let is_root_dh = word.analysis.lemma.ends_with("dh") && !form.ends_with("ddha");
    let other_past = ends(&form, "ṭa āma") && word.feature("Number") != Some("Sing")
        || ends(&form, "ṣṭa")
        || ends(&form, "ta") && !is_root_t
        || ends(&form, "dha") && !is_root_dh;
    ends(&form, "a au e uḥ") && !other_past
}

const ACTIVE_PARTICIPLE: &str = "an at ntam ntau ntaḥ nti atā ate ataḥ ati atoḥ atām dbhiḥ dbhyaḥ tsu \
    tī tīm tyā tyai tyāḥ tyām tyau tyaḥ tīḥ tībhiḥ tīnām tīṣu";

pub(super) fn pada(word: &Word) -> Option<Pada> {
    if word.feature("Voice") == Some("Pass") || tense(word) == Some(Tense::PeriphrasticFuture) {
        return None;
    }
    let form = final_form(word);
    let (middle, active) = match word.feature("VerbForm") {
        None => personal_endings(word)?,
        Some("Part") if matches!(word.feature("Tense")?, "Pres" | "Fut") => {
            if is_middle_participle(&form) {
                return Some(Pada::Atmanepada);
            }
            ("", ACTIVE_PARTICIPLE)
        }
        Some(_) => return None,
    };
    (ends(&form, middle).then_some(Pada::Atmanepada)).or(ends(&form, active).then_some(Pada::Parasmaipada))
}

/// The ātmanepada endings, which are tried first, and the parasmaipada endings.
fn personal_endings(word: &Word) -> Option<(&'static str, &'static str)> {
    let is_past = word.feature("Tense") != Some("Pres");
    let is_optative = word.feature("Mood") == Some("Opt");
    if matches!(tense(word), Some(Tense::Perfect | Tense::PeriphrasticPerfect)) {
        return Some(("e", "a au uḥ"));
    }
    Some(match (word.feature("Person")?, word.feature("Number")?) {
        ("1", "Sing") if is_optative => ("ya", "m"),
        ("1", "Sing") if is_past && word.feature("Tense") != Some("Fut") => ("e i", "m"),
        ("1", "Sing") => ("e ai", "mi ni ṇi m"),
        ("1", _) => ("he hi hai", "maḥ vaḥ ma va masi"),
        // The *thāḥ* of *asthāḥ* is the root's.
        ("2", "Sing") if ends(&word.analysis.lemma, "sthā ṣṭhā") && is_past => ("", ""),
        ("2", "Sing") => ("e sva ṣva thāḥ ṭhāḥ ddhāḥ", "si ṣi hi a u ḥ"),
        ("2", "Plur") => ("dhve ḍhve dhvam ḍhvam", "a"),
        ("2", _) => ("e āthām ethām", "aḥ am"),
        ("3", "Sing") => ("e tām ṭām dhām ta ṭa dha", "ti ṭi dhi tu ṭu t n"),
        ("3", "Dual") if is_optative => ("eyātām īyātām", "tām"),
        ("3", "Dual") => ("e etām", "ḥ atām"),
        _ if is_optative => ("ran", "uḥ"),
        _ => ("e tām ta", "ti tu n uḥ"),
    })
}

/// A stem in *-āna* or *-māna*, with an ending of the *a* or *ā* declension.
fn is_middle_participle(form: &str) -> bool {
    const ENDINGS: &str = "a aḥ am ena eṇa āya āt asya e au ayoḥ āḥ ān aiḥ ebhyaḥ ānām āṇām eṣu āni āṇi \
        ā ām ayā āyai āyāḥ āyām ābhiḥ āsu";
    ENDINGS
        .split_ascii_whitespace()
        .filter_map(|ending| form.strip_suffix(ending))
        .any(|stem| ends(stem, "ān āṇ"))
}
