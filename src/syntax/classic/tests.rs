use proptest::prelude::*;

use super::rules;
use super::symbols::Symbols;
use crate::decode::is_tree;
use crate::karaka::{RELATIONS, tagged_node};
use crate::syntax::registry::System;
use crate::syntax::{Link, Node};
use crate::{Labels, Model, Options, ParserName};
use ParserName::{Ebm, EbmStar, L2s, L2sCase, Yap};

/// Forms with the treebank's tags.
const WORDS: &str = "rāmaḥ:nomsgm vīraḥ:nomsgm sītā:nomsgf daśarathasya:gsgm bāṇena:instsgm ghoram:accsgm \
    rākṣasam:accsgm vane:locsgn grāmāt:ablsgm gatvā:abs hanti:prsg3 paśyanti:prpl3 ca:conj iva:conj \
    na:part kṛtam:pp zzz:nomsgm yyy:nomsgm";

fn nodes(words: &str) -> Vec<Node> {
    let lexicon = &Model::builtin().lexicon;
    let words = words.split_whitespace().filter_map(|word| word.split_once(':'));
    words.map(|(form, tag)| tagged_node(form, tag, lexicon)).collect()
}

fn parse(parser: ParserName, nodes: &[Node], pinned: &[Option<usize>]) -> Vec<Link> {
    let options = Options { labels: Labels::Karaka, parser: Some(parser), ..Options::default() };
    let parser = System::chosen(&options).unwrap().load(Model::builtin()).unwrap();
    let unpinned = vec![None; nodes.len() - pinned.len()];
    crate::syntax::links(&*parser, nodes, &[pinned, &unpinned].concat())
        .iter()
        .map(|links| links[0])
        .collect()
}

fn heads(links: &[Link]) -> Vec<usize> {
    links.iter().map(|link| link.head).collect()
}

#[test]
fn each_parses_a_plain_sentence_and_keeps_a_pin() {
    let nodes = nodes("rāmaḥ:nomsgm vane:locsgn daśarathasya:gsgm putram:accsgm paśyati:prsg3");
    for parser in [Yap, L2s, L2sCase, Ebm, EbmStar] {
        let links = parse(parser, &nodes, &[]);
        let relations: Vec<&str> = links.iter().map(|link| RELATIONS[link.relation]).collect();
        assert_eq!(relations, ["kartā", "adhikaraṇam", "ṣaṣṭhīsambandhaḥ", "karma", "root"], "{parser}");
        assert_eq!(heads(&links), [5, 5, 4, 5, 0], "{parser}");
        assert_eq!(heads(&parse(parser, &nodes, &[None, None, Some(1)])), [5, 5, 1, 5, 0], "{parser}");
    }
}

/// Some of [`WORDS`] in any order, and another order for them.
fn sentences() -> impl Strategy<Value = (Vec<Node>, Vec<usize>)> {
    prop::sample::subsequence(nodes(WORDS), 1..=12).prop_shuffle().prop_flat_map(|nodes| {
        let order = Just(Vec::from_iter(0..nodes.len())).prop_shuffle();
        (Just(nodes), order)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_energy_models_give_one_tree_for_any_order((nodes, order) in sentences()) {
        let moved: Vec<Node> = order.iter().map(|&word| nodes[word].clone()).collect();
        for parser in [Ebm, EbmStar] {
            let links = parse(parser, &nodes, &[]);
            for (link, &word) in parse(parser, &moved, &[]).into_iter().zip(&order) {
                let head = link.head.checked_sub(1).map_or(0, |head| order[head] + 1);
                prop_assert_eq!(Link { head, ..link }, links[word]);
            }
        }
    }

    #[test]
    fn any_words_get_a_tree_within_the_rules((nodes, _) in sentences()) {
        for parser in [Yap, L2s, L2sCase, Ebm, EbmStar] {
            let links = parse(parser, &nodes, &[]);
            // Only yap may give a forest, which one more word would make a tree.
            let joined = links.iter().map(|link| if link.head == 0 { nodes.len() + 1 } else { link.head });
            let heads = if parser == Yap { joined.chain([0]).collect() } else { heads(&links) };
            prop_assert!(is_tree(&heads));
            for (node, link) in nodes.iter().zip(&links) {
                prop_assert_eq!(link.head == 0, link.relation == 0);
                prop_assert!((0.0..=1.0).contains(&link.confidence));
                if matches!(parser, L2sCase | EbmStar) && link.head != 0 {
                    prop_assert!(rules::allow(&Symbols::new(node), &Symbols::new(&nodes[link.head - 1]), link.relation));
                }
            }
        }
    }
}
