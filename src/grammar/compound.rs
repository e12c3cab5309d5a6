//! A compound's kind, from its arcs and its gender.
//!
//! *tejas* is neuter, so the masculine *mahā-tejāḥ* describes someone else, "whose energy is great": a
//! bahuvrīhi. The masculine *mahā-rathaḥ* could be that or "a great chariot", and gets no kind unless
//! the tree makes it an attribute.

use crate::{Compound, Word};

/// Last members that usually make a bahuvrīhi, even in their own gender.
#[rustfmt::skip]
const OFTEN_POSSESSIVE: &[&str] = &[
    "ātman", "ādi", "ādya", "kāma", "mati", "buddhi", "upamā", "vikrama", "parākrama", "ratha", "dhvaja",
    "bāhu", "bhuja", "hasta", "pāṇi", "skandha", "aṃsa", "keśa", "garbha",
];
/// Last members that name the very person meant, whatever the tree says: *mādrī-putrau* are two sons, not
/// Mādrī and a son, and *mahā-ṛṣiḥ* is a sage, not his owner.
const PERSONS: &[&str] =
    &["putra", "suta", "ātmaja", "nātha", "pati", "indra", "īśvara", "ṛṣi", "deva", "rāja"];
/// The corpus splits these off as if they were members.
const SUFFIXES: &[&str] = &["maya", "vat", "mat", "tva", "tā", "tara", "tama"];
const GOVERNING: &[&str] = &["yathā", "yāvat", "prati", "anu", "upa", "adhi"];
/// Things that the epics list together. The parser tends to chain them: "chariots of horses of elephants".
#[rustfmt::skip]
const STOCK_LISTS: &[&[&str]] = &[
    &["hastin", "gaja", "nāga", "dvipa", "kuñjara", "mātaṅga", "vāraṇa", "aśva", "haya", "vājin", "turaga",
      "turaṃga", "ratha", "syandana", "patti", "padāti", "nara", "manuṣya"],
    &["deva", "sura", "asura", "dānava", "daitya", "gandharva", "yakṣa", "rākṣasa", "rakṣas", "piśāca",
      "uraga", "pannaga", "nāga", "kiṃnara", "siddha", "cāraṇa", "mānuṣa", "manuṣya"],
    &["gadā", "prāsa", "tomara", "śakti", "ṛṣṭi", "asi", "khaḍga", "parigha", "paṭṭiśa", "musala", "śūla"],
    &["brāhmaṇa", "brahman", "kṣatriya", "kṣatra", "vaiśya", "viś", "śūdra"],
    &["kāma", "krodha", "lobha", "moha", "mada", "bhaya"],
    &["dharma", "artha", "kāma", "mokṣa"],
    &["sattva", "rajas", "tamas"],
];

/// The kind of the compound `words[first..=last]`. `own_gender` is that of the last member's lemma.
pub(super) fn kind(words: &[Word], first: usize, last: usize, own_gender: Option<&str>) -> Option<Compound> {
    let whole = &words[last];
    let lemma = whole.analysis.lemma.as_str();
    let role = relation(whole)?.split(':').next()?;
    let gender = whole.feature("Gender")?;
    if SUFFIXES.contains(&lemma) {
        return None;
    }
    let is_neuter_singular = gender == "Neut" && whole.feature("Number") == Some("Sing");
    if GOVERNING.contains(&words[first].analysis.lemma.as_str()) && is_neuter_singular {
        let is_adverb = matches!(role, "advmod" | "advcl" | "obl") && whole.feature("Case") == Some("Acc");
        return is_adverb.then_some(Compound::Avyayibhava);
    }
    // The first member that hangs on the last one marks the compound's main division.
    let hangs_on_last = |member: &&Word| member.attachment.as_ref().is_some_and(|arc| arc.head == Some(last));
    let member = words[first..last].iter().find(hangs_on_last);
    let link = member.and_then(relation).unwrap_or_default();
    let is_attribute = matches!(role, "acl" | "amod");
    let is_noun = whole.analysis.upos == "NOUN";
    let has_other_gender = own_gender.is_some_and(|own| own != gender);
    // Masculine and neuter differ only in these cases; in the others the tag is a guess.
    let shows_gender = matches!(whole.feature("Case"), Some("Nom" | "Acc" | "Voc"))
        || gender == "Fem"
        || own_gender == Some("Fem");
    let is_person = PERSONS.contains(&lemma) && !has_other_gender;
    let may_be_list = is_neuter_singular || whole.feature("Number") != Some("Sing") && !has_other_gender;
    if may_be_list && is_stock_list(&words[first..=last]) {
        return Some(Compound::Dvandva);
    }
    if link == "compound:coord" {
        return (may_be_list && !is_attribute && !is_person).then_some(Compound::Dvandva);
    }
    let member_is =
        |upos: &[&str]| member.is_some_and(|member| upos.contains(&member.analysis.upos.as_str()));
    let link = link.split(':').next()?;
    if !is_noun {
        let is_governed = matches!(link, "obj" | "iobj" | "obl") && member_is(&["NOUN", "PRON"]);
        return (is_governed && !OFTEN_POSSESSIVE.contains(&lemma)).then_some(Compound::Tatpurusha);
    }
    let is_described = matches!(link, "amod" | "acl") && member_is(&["ADJ", "VERB"]);
    // An action noun that governs its object is an adjective too: *pāpa-nāśanaḥ*, "destroying evil".
    let may_be_agent =
        matches!(link, "obj" | "obl") || !is_described && (lemma.ends_with("ana") || lemma.ends_with("aṇa"));
    // A neuter is also what collectives and adverbs are, whatever their last member.
    if has_other_gender && (is_attribute || shows_gender && gender != "Neut")
        || is_attribute && is_described && !is_person
    {
        return (!may_be_agent).then_some(Compound::Bahuvrihi);
    }
    if own_gender != Some(gender) || is_attribute || OFTEN_POSSESSIVE.contains(&lemma) {
        return None;
    }
    match link {
        "nmod" | "obj" | "obl" if member_is(&["NOUN", "PRON"]) => Some(Compound::Tatpurusha),
        // A masculine may be an epithet that stands for its bearer.
        "amod" if is_described && gender != "Masc" => Some(Compound::Karmadharaya),
        _ => None,
    }
}

/// Two are too few to tell: *aśva-rathāḥ* may be chariots drawn by horses.
fn is_stock_list(members: &[Word]) -> bool {
    let holds_all = |list: &&[&str]| members.iter().all(|word| list.contains(&word.analysis.lemma.as_str()));
    members.len() > 2 && STOCK_LISTS.iter().any(holds_all)
}

fn relation(word: &Word) -> Option<&str> {
    word.attachment.as_ref().map(|arc| arc.relation.as_str())
}
