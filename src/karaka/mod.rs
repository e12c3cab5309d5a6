//! Trees in Pāṇini's terms.
//!
//! A kāraka is the part that a thing plays in an action, whatever its case. In *rāmeṇa rāvaṇaḥ hataḥ*,
//! Rāma is the agent (*kartā*) though instrumental, and Rāvaṇa the object (*karma*) though nominative.
//! These relations hold between inflected words (*pada*), so a compound is one word.

mod compound;
pub mod input;
mod treebank_tag;

use crate::doc::{Analysis, Word};
use crate::features::Token;
use crate::lexicon::Lexicon;
use crate::sandhi::rules::to_pausa;
use crate::syntax::Node;
use crate::{sound, tag};
pub(crate) use compound::{merge, unmerge};
pub(crate) use treebank_tag::apply_tag;
use treebank_tag::take_last_member;

/// The relations of the Sanskrit Tree Bank Corpus. Parsers score them in this order.
#[rustfmt::skip]
pub const RELATIONS: [&str; 23] = [
    "root", "sambandhaḥ", "kartā", "karma", "karaṇam", "sampradānam", "apādānam", "adhikaraṇam", "viśeṣaṇam",
    "ṣaṣṭhīsambandhaḥ", "samuccitam", "pūrvakālaḥ", "kartṛsamānādhikaraṇam", "karmasamānādhikaraṇam",
    "kriyāviśeṣaṇam", "pratiyogī", "anuyogī", "prayojanam", "hetuḥ", "bhāvalakṣaṇasaptamī", "sambodhyaḥ",
    "upapadasambandhaḥ", "tādarthyam",
];

/// A word as the parsers take it. A compound's members are told by the hyphens in its lemma, or else by
/// the lexicon.
pub fn node(word: &Word, lexicon: &Lexicon) -> Node {
    let Analysis { form, lemma, .. } = &word.analysis;
    let last = |text: &str| text.rsplit('-').next().unwrap_or_default().to_owned();
    let analysis = Analysis { form: last(form), lemma: last(lemma), ..word.analysis.clone() };
    let mut token = Token::new(&analysis, lexicon);
    let is_compound = lemma.contains('-') || take_last_member(&mut token, lexicon);
    let sounds = sound::from_iast(&form.replace(['-', '_', ' '], "")).map_or(0, |sounds| sounds.len());
    let doubt = 1.0 - word.members.last().unwrap_or(word).confidence;
    Node { doubt, treebank_kind: word.treebank_kind, ..whole_node(token, is_compound, sounds, lexicon) }
}

/// A word, or a compound by its last member.
pub fn whole_node(mut token: Token, is_compound: bool, sounds: usize, lexicon: &Lexicon) -> Node {
    to_pausa(&mut token.form);
    token.tag = token.tag.folded();
    let (usual, gender) = (lexicon.usual_gender(&sound::to_iast(&token.lemma)), token.tag.value(tag::GENDER));
    let has_other_gender = token.tag.upos() == "NOUN" && usual.is_some_and(|usual| usual != gender);
    Node { token, is_compound, has_other_gender, sounds, ..Node::default() }
}

/// A word of the treebank, from its form in IAST and its tag, exactly as `parse` would take it.
#[cfg(any(feature = "training", all(test, feature = "builtin-models")))]
pub fn tagged_node(form: &str, tag: &str, lexicon: &Lexicon) -> Node {
    let mut word = Word { confidence: 1.0, ..Word::default() };
    word.analysis.form = form.into();
    apply_tag(&mut word, tag, lexicon);
    node(&word, lexicon)
}
