use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;

/// A block a line. A word is `FORM`, `FORM/HEAD/RELATION` or `FORM/HEAD/RELATION/MISC`, and is its own lemma.
fn conllu(text: &str) -> String {
    let row = |(word, id): (&str, usize)| {
        let parts: Vec<&str> = word.split('/').chain(["_"; 3]).collect();
        let [form, head, relation, misc] = parts[..4] else { unreachable!() };
        let upos = if form.starts_with('|') { "PUNCT" } else { "NOUN" };
        format!("{id}\t{form}\t{form}\t{upos}\t_\t_\t{head}\t{relation}\t_\t{misc}\n")
    };
    text.lines().map(|line| line.split(' ').zip(1..).map(row).collect::<String>() + "\n").collect()
}

fn compare(gold: &str, predicted: &str) -> Result<Report> {
    score("<ours>", &annotation::read(gold)?, &annotation::read(predicted)?)
}

fn figures(gold: &str, predicted: &str) -> Value {
    compare(&conllu(gold), &conllu(predicted)).unwrap().to_json()
}

/// Each group of a breakdown, as `[group, count, column]`.
fn table(figures: &Value, breakdown: &str, column: &str) -> Value {
    let rows = figures["breakdowns"][breakdown].as_array().unwrap();
    rows.iter().map(|row| json!([row["group"], row["count"], row[column]])).collect()
}

#[test]
fn words_are_aligned_across_another_split() {
    let gold = "deva/2/nmod/Line=1 rājaḥ/3/nsubj/Line=1 vanaṃ/4/obj/Line=2 gacchati/0/root/Line=2";
    let scores = &figures(gold, "devarājaḥ/2/obj vanam/3/obj:x gacchati/0/root")["scores"];
    // The anusvāra is folded in a form, but not in a lemma.
    assert_eq!([&scores["form"], &scores["lemma"], &scores["line_form"]], [57.14, 28.57, 50.0]);
    assert_eq!([&scores["uas"], &scores["las"], &scores["uas_macro"]], [85.71, 57.14, 75.0]);
}

#[test]
fn sentences_are_strict_with_no_fault_and_lenient_with_one() {
    let figures = figures("a b\nc d\ne f g h i\nj k", "a b |\nc d e\nf g h i ||\nj\nk ||");
    let scores = &figures["scores"];
    assert_eq!([&scores["boundary_precision"], &scores["boundary_recall"]], [60.0, 75.0]);
    assert_eq!([&scores["boundary"], &scores["boundary_mid_line"]], [66.67, 0.0]);
    assert_eq!([&scores["sentence_exact"], &scores["sentence_lenient"]], [25.0, 75.0]);
    assert_eq!(
        table(&figures, "sentences_by_position", "lenient"),
        json!([["b-m", 1, 100.0], ["b-d", 1, 100.0], ["b-d2", 1, 100.0], ["m-d2", 1, 0.0]])
    );
    assert_eq!(table(&figures, "sentences_by_length", "strict"), json!([["1-4", 3, 33.33], ["5-9", 1, 0.0]]));
}

#[test]
fn arcs_are_grouped_by_their_own_tree() {
    // The gold arc from d to a passes over the root b, and over c, which hangs on b inside it.
    let figures = figures("a/4/x b/0/root c/2/x d/2/x", "a/2/x b/0/root c/2/y d/2/x");
    assert_eq!(
        table(&figures, "arcs_by_length", "labelled_precision"),
        json!([["root", 1, 100.0], ["1", 1, 0.0], ["2", 1, 100.0], ["3", 1, null]])
    );
    assert_eq!(
        table(&figures, "arcs_by_non_projectivity", "recall"),
        json!([["0", 3, 100.0], ["1", 1, 0.0]])
    );
    assert_eq!(
        table(&figures, "arcs_by_depth", "precision"),
        json!([["1", 1, 100.0], ["2", 2, 66.67], ["3", 1, null]])
    );
}

#[test]
fn a_cycle_and_a_head_that_is_no_word_are_scored() {
    let faulty = "a/3/x b/2/x c/1/x d/9/x e/0/root";
    let figures = figures(faulty, faulty);
    assert_eq!(figures["scores"]["uas"], 80.0);
    assert_eq!(table(&figures, "arcs_by_depth", "recall"), json!([["1", 1, 100.0]]));
}

fn with_two_lengths() -> Report {
    let gold = "a/0/x\n".repeat(5) + &"a/0/x b/1/x\n".repeat(5) + "a/0/x b/1/x c/1/x";
    compare(&conllu(&gold), &conllu(&gold.replace("b/1", "b/0"))).unwrap()
}

#[test]
fn the_deviation_leaves_out_rare_lengths() {
    let scores = &with_two_lengths().to_json()["scores"];
    assert_eq!([&scores["uas"], &scores["uas_macro"], &scores["uas_length_deviation"]], [66.67, 74.24, 25.0]);
}

#[test]
fn a_plot_has_a_point_for_each_sizeable_group_and_keeps_names_as_text() {
    let svg = plot::svg(trees::BREAKDOWNS[0], &[with_two_lengths()]).unwrap();
    assert!(svg.contains(r#"<polyline points="129.0 30.0 299.0 120.0""#), "{svg}");
    assert!(svg.contains(">&lt;ours&gt;</text>"), "{svg}");
    assert!(plot::svg(sentences::BREAKDOWNS[0], &[with_two_lengths()]).is_none());
}

#[test]
fn prose_order_is_scored_by_pairs() {
    let order = |places: [usize; 3]| {
        let row = |at: usize| {
            format!("{}\t{}{}\tAnvaya={}\n", at + 1, ["a", "b", "c"][at], "\t_".repeat(7), places[at])
        };
        (0..3).map(row).collect::<String>()
    };
    let scores = &compare(&order([3, 1, 2]), &order([2, 1, 3])).unwrap().to_json()["scores"];
    assert_eq!([&scores["prose_order"], &scores["verse_order"]], [66.67, 33.33]);
}

#[test]
fn a_file_saved_another_way_scores_the_same() {
    let clean = format!("# newdoc\n{}", conllu("rāmaḥ/2/nsubj gacchati/0/root\nsītā/0/root"));
    let saved = format!("\u{feff}{}", clean.trim_end().replace('\n', "\t\r\n").replace('ā', "a\u{304}"));
    assert_eq!(compare(&clean, &saved).unwrap().to_json(), compare(&clean, &clean).unwrap().to_json());
}

#[test]
fn files_that_cannot_be_compared_say_why() {
    let gold = conllu("rāmaḥ gacchati");
    for (predicted, cause) in [
        ("# a comment".into(), "it has no words"),
        ("rāmo gacchati".into(), "line 1: a CoNLL-U row has 10 columns"),
        (gold.trim_end().to_owned() + "\n" + &gold, "line 3: the ID is \"1\", but word 3 comes next"),
        (conllu("rāmaḥ/two"), "line 1: the HEAD is \"two\""),
        (format!("{gold}# newdoc\n{gold}"), "it has 2 documents, but the gold file has 1"),
        (conllu("रामः गच्छति"), "it is not in the gold file's script"),
    ] {
        let message = format!("{:#}", compare(&gold, &predicted).err().unwrap());
        assert!(message.starts_with(cause), "{message}");
    }
    assert!(align::best_pairs(90_000, 30_000, |_, _| 1.0).unwrap_err().to_string().contains("too long"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_alignment_equals_brute_force(gains in any::<[[u8; 4]; 5]>()) {
        let gain = |g: usize, p: usize| f64::from(gains[g][p] % 4);
        let members = |set: u32| (0..5).filter(move |index| set >> index & 1 == 1);
        let total = |golds, predicteds| members(golds).zip(members(predicteds)).map(|(g, p)| gain(g, p)).sum();
        let best = (0..32 * 16).map(|sets| total(sets / 16, sets % 16)).fold(0.0, f64::max);
        let pairs = align::best_pairs(5, 4, gain).unwrap();
        prop_assert!(pairs.windows(2).all(|two| two[0].0 > two[1].0 && two[0].1 > two[1].1));
        prop_assert_eq!(pairs.iter().map(|&(g, p)| gain(g, p)).sum::<f64>(), best);
    }
}
