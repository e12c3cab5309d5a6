//! Turns a UD tree of the DCS into a kāraka tree, by rule.
//!
//! In UD, *rāmaḥ sītā ca* hangs on *rāmaḥ* and *candraḥ iva* on *candraḥ*. The kāraka treebank makes
//! *ca*, *iva* and the copula heads, and has no compound members. The result is only roughly right, so it
//! prepares the parser for the treebank and does not replace it.

use anvaya::internals::tag::{self, Field};
use anvaya::internals::{KARAKA_RELATIONS, Lexicon, Node, RELATIONS, Token, whole_node};

use crate::karaka::Tree;

/// Adverbs of place and time that do not end in *-tra* or *-dā*, in the lexicon's letters.
const LOCATING: [&[u8]; 9] =
    [b"tatas", b"iha", b"adya", b"kva", b"purA", b"aDunA", b"idAnIm", b"kadAcid", b"paScAt"];

struct Word {
    node: Node,
    head: Option<usize>,
    ud: &'static str,
    /// Set where the structure decides it; otherwise it follows from `ud` and the endings.
    karaka: Option<&'static str>,
}

impl Word {
    fn get(&self, field: Field) -> &'static str {
        self.node.token.tag.value(field)
    }

    fn is(&self, relations: &[&str]) -> bool {
        self.karaka.is_none() && relations.contains(&self.ud.split(':').next().unwrap_or_default())
    }

    fn has_lemma(&self, lemmas: &[&[u8]]) -> bool {
        lemmas.contains(&&self.node.token.lemma[..])
    }
}

fn is_forest(heads: &[usize]) -> bool {
    let up = |node: usize| if node == 0 { 0 } else { heads[node - 1] };
    heads.iter().all(|&head| head <= heads.len())
        && heads.iter().all(|&head| heads.iter().fold(head, |node, _| up(node)) == 0)
}

/// A compound takes the arc by which its last possible member leaves it.
fn merge(tokens: &[Token], arcs: &[(usize, usize)], lexicon: &Lexicon) -> Option<Vec<Word>> {
    let groups: Vec<&[Token]> = tokens.split_inclusive(|token| !token.tag.is_compound()).collect();
    let whole: Vec<usize> =
        groups.iter().enumerate().flat_map(|(index, group)| vec![index; group.len()]).collect();
    let word = |(index, group): (usize, &&[Token])| {
        let own = arcs.iter().zip(&whole).filter(|member| *member.1 == index);
        let arcs = own.map(|(&(head, relation), _)| (head.checked_sub(1).map(|head| whole[head]), relation));
        let (head, relation) = arcs.into_iter().rfind(|arc| arc.0 != Some(index))?;
        let sounds = group.iter().map(|member| member.form.len()).sum();
        let node = whole_node(group.last()?.clone(), group.len() > 1, sounds, lexicon);
        Some(Word { node, head, ud: RELATIONS[relation], karaka: None })
    };
    groups.iter().enumerate().map(word).collect()
}

fn children(words: &[Word], head: usize, relations: &[&str]) -> Vec<usize> {
    (0..words.len()).filter(|&at| words[at].head == Some(head) && words[at].is(relations)).collect()
}

/// Puts `raised` in the place of `word`, which then hangs on it.
fn raise(words: &mut [Word], raised: usize, word: usize, relation: &'static str) {
    (words[raised].head, words[raised].ud, words[raised].karaka) =
        (words[word].head, words[word].ud, words[word].karaka);
    (words[word].head, words[word].karaka) = (Some(raised), Some(relation));
}

fn raise_copulas(words: &mut [Word]) {
    for word in 0..words.len() {
        let Some(&verb) = children(words, word, &["cop", "aux"]).first() else { continue };
        let of_clause = ["nsubj", "csubj", "obl", "advmod", "advcl", "vocative", "mark", "parataxis", "cc"];
        children(words, word, &of_clause).into_iter().for_each(|child| words[child].head = Some(verb));
        raise(words, verb, word, "kartṛsamānādhikaraṇam");
    }
}

fn raise_conjunctions(words: &mut [Word]) {
    for first in 0..words.len() {
        let others = children(words, first, &["conj"]);
        let links = others.iter().chain([&first]).flat_map(|&word| children(words, word, &["cc"]));
        let link = links.filter(|&link| words[link].has_lemma(&[b"ca", b"vA"])).max();
        if let Some(link) = link.filter(|_| !others.is_empty()) {
            let relation = relation(words, first);
            raise(words, link, first, "samuccitam");
            words[link].karaka = Some(relation);
            others.into_iter().for_each(|other| {
                (words[other].head, words[other].karaka) = (Some(link), Some("samuccitam"))
            });
        } else {
            for other in others {
                (words[other].head, words[other].ud, words[other].karaka) =
                    (words[first].head, words[first].ud, words[first].karaka);
            }
        }
    }
}

fn raise_markers(words: &mut [Word]) {
    for word in 0..words.len() {
        let Some(&marker) = children(words, word, &["case", "mark"]).last() else { continue };
        let relations = match words[word].head {
            None => continue,
            _ if words[marker].has_lemma(&[b"iva", b"iti", b"saha", b"prati"]) => ("pratiyogī", "anuyogī"),
            _ if words[marker].ud == "case" => ("upapadasambandhaḥ", "sambandhaḥ"),
            _ => continue,
        };
        raise(words, marker, word, relations.0);
        words[marker].karaka = Some(relations.1);
    }
}

fn is_passive(words: &[Word], verb: usize) -> bool {
    let has_agent = words.iter().any(|word| word.head == Some(verb) && word.ud == "obl:agent");
    has_agent || words[verb].get(tag::VOICE) == "Pass" || words[verb].get(tag::VERB_FORM) == "Gdv"
}

fn relation(words: &[Word], at: usize) -> &'static str {
    let word = &words[at];
    let Some(head) = word.head else { return "root" };
    if let Some(relation) = word.karaka {
        return relation;
    }
    let (case, lemma) = (word.get(tag::CASE), &word.node.token.lemma);
    let is_participle = word.get(tag::VERB_FORM) == "Part";
    match (word.ud, case) {
        (_, "Voc") if words[head].get(tag::CASE) != "Voc" => "sambodhyaḥ",
        ("nsubj", _) if is_passive(words, head) => "karma",
        ("nsubj" | "obl:agent", _) => "kartā",
        ("obj", _) => "karma",
        _ if word.get(tag::VERB_FORM) == "Conv" => "pūrvakālaḥ",
        _ if word.get(tag::VERB_FORM) == "Inf" => "prayojanam",
        (_, "") if word.get(tag::UPOS) != "ADV" || !word.is(&["advmod"]) => "sambandhaḥ",
        (_, "") if word.has_lemma(&LOCATING) || lemma.ends_with(b"tra") || lemma.ends_with(b"dA") => {
            "adhikaraṇam"
        }
        (_, "") => "kriyāviśeṣaṇam",
        ("nmod:appos", _) => "viśeṣaṇam",
        _ if word.is(&["amod", "det", "nummod", "acl", "appos", "flat"]) => "viśeṣaṇam",
        (_, "Gen") => "ṣaṣṭhīsambandhaḥ",
        ("nmod", _) if case == words[head].get(tag::CASE) => "viśeṣaṇam",
        (_, "Loc") if is_participle && word.is(&["advcl"]) => "pūrvakālaḥ",
        ("obl:tmod" | "obl:lmod", _) | (_, "Loc") => "adhikaraṇam",
        ("obl:manner" | "advmod", _) => "kriyāviśeṣaṇam",
        ("obl:source", _) => "apādānam",
        (_, "Abl") => "hetuḥ",
        (_, "Ins") => "karaṇam",
        ("iobj", "Dat") => "sampradānam",
        (_, "Dat") => "tādarthyam",
        (_, "Acc") if word.is(&["xcomp", "advcl"]) => "karmasamānādhikaraṇam",
        (_, "Acc") => "karma",
        _ if is_participle && word.get(tag::TENSE) == "Pres" => "bhāvalakṣaṇasaptamī",
        _ if word.is(&["xcomp", "advcl"]) => "kartṛsamānādhikaraṇam",
        _ => "sambandhaḥ",
    }
}

/// `arcs` has each word's head, from 1, and its index in UD's relations. `None` if they make no forest.
pub fn convert(tokens: &[Token], arcs: &[(usize, usize)], lexicon: &Lexicon) -> Option<Tree> {
    is_forest(&arcs.iter().map(|arc| arc.0).collect::<Vec<_>>()).then_some(())?;
    let mut words = merge(tokens, arcs, lexicon)?;
    words.iter_mut().filter(|word| word.ud == "parataxis").for_each(|word| word.head = None);
    raise_copulas(&mut words);
    raise_conjunctions(&mut words);
    raise_markers(&mut words);
    let index = |at: usize| KARAKA_RELATIONS.iter().position(|&known| known == relation(&words, at));
    let relations = (0..words.len()).map(index).collect::<Option<_>>()?;
    let heads: Vec<usize> = words.iter().map(|word| word.head.map_or(0, |head| head + 1)).collect();
    is_forest(&heads).then(|| Tree {
        nodes: words.into_iter().map(|word| word.node).collect(),
        heads,
        relations,
    })
}

#[cfg(test)]
mod tests {
    use anvaya::internals::tag::Tag;

    use super::*;

    #[test]
    fn links_become_heads_and_compounds_one_word() {
        let lexicon =
            crate::load_lexicon(concat!(env!("CARGO_MANIFEST_DIR"), "/../../models").as_ref()).unwrap().0;
        // rāmaḥ sītā ca deva-dūtau iva gacchataḥ
        let words = [
            ("rAma", "NOUN", "Case=Nom", 7, "nsubj"),
            ("sItA", "NOUN", "Case=Nom", 1, "conj"),
            ("ca", "CCONJ", "", 2, "cc"),
            ("deva", "NOUN", "Compound=Yes", 5, "nmod"),
            ("dUta", "NOUN", "Case=Nom", 7, "advcl:manner"),
            ("iva", "PART", "", 5, "mark:sim"),
            ("gam", "VERB", "Mood=Ind", 0, "root"),
        ];
        let tokens = words.map(|(lemma, upos, feats, ..)| Token {
            lemma: lemma.into(),
            tag: Tag::parse(upos, feats),
            ..Token::default()
        });
        let arcs =
            words.map(|(.., head, ud)| (head, RELATIONS.iter().position(|&known| known == ud).unwrap()));
        let tree = convert(&tokens, &arcs, &lexicon).unwrap();
        assert_eq!(tree.heads, [3, 3, 6, 5, 6, 0]);
        let relations: Vec<&str> = tree.relations.iter().map(|&at| KARAKA_RELATIONS[at]).collect();
        assert_eq!(relations, ["samuccitam", "samuccitam", "kartā", "pratiyogī", "anuyogī", "root"]);
        assert!(tree.nodes[3].is_compound);
    }
}
