//! Trees in Pāṇini's terms.
//!
//! A kāraka is the part that a thing plays in an action, whatever its case. In *rāmeṇa rāvaṇaḥ hataḥ*,
//! Rāma is the agent (*kartā*) though instrumental, and Rāvaṇa the object (*karma*) though nominative.
//! These relations hold between inflected words (*pada*), so a compound is one word.

mod compound;
mod treebank_tag;

use crate::doc::{Analysis, Word};
use crate::features::Token;
use crate::lexicon::Lexicon;
use crate::syntax::Node;
pub(crate) use compound::{merge, unmerge};
pub(crate) use treebank_tag::analyse;

/// The relations of the Sanskrit Tree Bank Corpus. Parsers score them in this order.
#[rustfmt::skip]
pub const RELATIONS: [&str; 23] = [
    "root", "sambandhaḥ", "kartā", "karma", "karaṇam", "sampradānam", "apādānam", "adhikaraṇam", "viśeṣaṇam",
    "ṣaṣṭhīsambandhaḥ", "samuccitam", "pūrvakālaḥ", "kartṛsamānādhikaraṇam", "karmasamānādhikaraṇam",
    "kriyāviśeṣaṇam", "pratiyogī", "anuyogī", "prayojanam", "hetuḥ", "bhāvalakṣaṇasaptamī", "sambodhyaḥ",
    "upapadasambandhaḥ", "tādarthyam",
];

/// A word as the parsers take it. A compound's members are told by the hyphens in its lemma.
pub(crate) fn node(word: &Word, lexicon: &Lexicon) -> Node {
    let Analysis { form, lemma, .. } = &word.analysis;
    let last = |text: &str| text.rsplit('-').next().unwrap_or_default().to_owned();
    let analysis = Analysis { form: last(form), lemma: last(lemma), ..word.analysis.clone() };
    let mut token = Token::new(&analysis, lexicon);
    crate::sandhi::rules::to_pausa(&mut token.form);
    token.tag = token.tag.folded();
    let confidence = word.members.last().unwrap_or(word).confidence;
    Node { token, doubt: 1.0 - confidence, is_compound: lemma.contains('-') }
}

/// A word of the treebank, from its form in IAST and its tag, exactly as `parse` would take it.
#[cfg(feature = "training")]
pub fn tagged_node(form: &str, tag: &str, lexicon: &Lexicon) -> Node {
    let untagged = || Analysis { form: form.into(), ..Analysis::default() };
    let analysis = analyse(form, tag, lexicon).unwrap_or_else(untagged);
    node(&Word { analysis, confidence: 1.0, ..Word::default() }, lexicon)
}
