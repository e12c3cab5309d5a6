//! However a passage is pasted, it gets the same analysis; nothing is lost, and nothing is made up.

use anvaya::{Doc, Model, Options, Scheme, Word, transliterate};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use unicode_normalization::UnicodeNormalization;

/// The start of the story of Nala, Mahābhārata 3.50.
const SPEAKER: &str = "bṛhadaśva uvāca";
const HALVES: [&str; 6] = [
    "āsīd rājā nalo nāma vīrasenasuto balī",
    "upapanno guṇair iṣṭai rūpavān aśvakovidaḥ",
    "atiṣṭhan manujendrāṇāṃ mūrdhni devapatir yathā",
    "upary upari sarveṣām āditya iva tejasā",
    "brahmaṇyo vedavic chūro niṣadheṣu mahīpatiḥ",
    "akṣapriyaḥ satyavādī mahān akṣauhiṇīpatiḥ",
];

fn read(source: &str) -> Doc {
    Model::builtin().read(source, &Options::default()).unwrap_or_else(|error| panic!("{error}: {source}"))
}

fn words(doc: &Doc) -> impl Iterator<Item = &Word> {
    doc.sentences.iter().flat_map(|sentence| &sentence.words)
}

fn forms(source: &str) -> String {
    words(&read(source)).map(|word| word.analysis.form.as_str()).collect::<Vec<_>>().join(" ")
}

/// All that a reader is told about each word, without where it stands in the source.
fn analysis(source: &str) -> Vec<String> {
    let describe = |word: &Word| {
        let arc = word.attachment.as_ref().map(|arc| (arc.head, &arc.relation));
        format!("{:?} {arc:?} {:?}", word.analysis, word.punctuation)
    };
    words(&read(source)).map(describe).collect()
}

/// The passage, with each verse laid out from its number and its two halves.
fn passage(speaker: &str, verse: impl Fn(usize, &str, &str) -> String) -> String {
    let verses = HALVES.chunks(2).zip(1..).map(|(halves, number)| verse(number, halves[0], halves[1]));
    speaker.replace("{}", SPEAKER) + &verses.collect::<String>()
}

fn clean() -> String {
    passage("{}\n", |n, a, c| format!("{a} |\n{c} || {n} ||\n"))
}

fn assert_all_read_as_clean(sources: impl IntoIterator<Item = String>) {
    let expected = analysis(&clean());
    for source in sources {
        assert_eq!(analysis(&source), expected, "for {source}");
    }
}

#[test]
fn every_exact_scheme_gives_the_same_analysis() {
    let exact = Scheme::ALL.iter().filter(|scheme| !matches!(scheme, Scheme::NoDiacritics | Scheme::Bengali));
    assert_all_read_as_clean(exact.map(|&scheme| transliterate(&clean(), scheme)));
}

#[test]
fn every_encoding_gives_the_same_analysis() {
    assert_all_read_as_clean([
        clean().nfd().collect(),
        clean().to_uppercase(),
        clean().replace('ṃ', "ṁ"),
        clean().replace(' ', "\u{a0}").replace("pati", "pa\u{ad}ti"),
        format!("\u{feff}{}", clean().replace('\n', "\r\n")),
        transliterate(&clean(), Scheme::Devanagari).replace('ः', ":").replace('्', "्\u{200d}"),
    ]);
}

#[test]
fn every_layout_gives_the_same_analysis() {
    assert_all_read_as_clean([
        clean().replace('\n', " "),
        clean().replace("vīrasena", "vīra-\nsena-").replace("satya", "satya-"),
        passage("{} /\n", |n, a, c| format!("{a} /\n{c} // MBh_3,50.{n} //\n")),
        passage("03,050.001\t{}\n", |n, a, c| format!("03,050.00{n}a\t{a}\n03,050.00{n}c\t{c}\n")),
        passage("{}:\n", |_, a, c| format!("{a}\n{c}\n")),
        passage("Nalopakhyana\n\n{}\n", |n, a, c| {
            format!("{a} |\n{c} ||\n{n}. There was a king, Nala by name.\n\n")
        }),
        passage("{}\n", |n, a, c| format!("{a} ।\n{c} ॥{n}॥\nअर्थ: नल नाम के एक राजा थे।\n")),
        passage("<TEI><speaker>{}</speaker>", |_, a, c| {
            format!("<lg><l>{a}<note>So K.</note></l><l>{c}</l></lg>")
        }),
        passage("<html><h1>Nala</h1><p>{}</p>", |n, a, c| format!("<p>{a}&nbsp;|<br>{c} ||{n}||</p>")),
    ]);
}

#[test]
fn lossy_spellings_give_nearly_the_same_lemmas() {
    let lemmas =
        |source: &str| words(&read(source)).map(|word| word.analysis.lemma.clone()).collect::<Vec<_>>();
    let expected = lemmas(&clean());
    for source in [
        transliterate(&clean(), Scheme::NoDiacritics),
        transliterate(&clean(), Scheme::Bengali),
        clean().nfd().filter(char::is_ascii).collect(),
        passage("{}\n", |_, a, c| format!("{a}|\n{c}||\n").replace(' ', "")),
    ] {
        let found = lemmas(&source);
        let kept = expected.iter().filter(|lemma| found.contains(lemma)).count();
        assert!(kept * 100 >= expected.len() * 85, "{found:?} for {source}");
    }
}

fn assert_splits(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = (cases.iter().map(|&(source, expected)| (source, forms(source), expected)))
        .filter(|(_, found, expected)| found != expected)
        .collect();
    assert_eq!(wrong, []);
}

#[test]
fn a_final_anusvara_is_an_m() {
    assert_splits(&[
        ("paśyaitāṃ", "paśya etām"),
        ("vanaṃ", "vanam"),
        ("रामं", "rāmam"),
        ("gacchāmyahaṃ", "gacchāmi aham"),
    ]);
}

#[test]
fn an_r_before_a_voiced_sound_is_a_visarga() {
    assert_splits(&[("śrīrapi", "śrīḥ api"), ("agniriva", "agniḥ iva"), ("gururbravīti", "guruḥ bravīti")]);
}

#[test]
fn cch_may_be_t_and_sh() {
    assert_splits(&[
        ("visṛjecchivam", "visṛjet śivam"),
        ("tacchrutvā", "tat śrutvā"),
        ("gacchecchīghram", "gacchet śīghram"),
    ]);
}

#[test]
fn words_without_a_verb_or_a_danda_have_a_tree() {
    for (source, expected) in
        [("namonamaḥ", "namaḥ namaḥ"), ("punaḥpunaḥ", "punaḥ punaḥ"), ("rāmāya namaḥ", "rāmāya namaḥ")]
    {
        assert_eq!(forms(source), expected);
        let heads: Vec<_> = words(&read(source)).map(|word| word.attachment.as_ref().unwrap().head).collect();
        assert!(heads == [None, Some(0)] || heads == [Some(1), None], "{heads:?} for {source}");
    }
}

#[test]
fn a_final_s_or_r_is_a_visarga() {
    for (spelt, in_pausa) in
        [("rāmas", "rāmaḥ"), ("punar", "punaḥ"), ("agnis", "agniḥ"), ("prātar", "prātaḥ")]
    {
        assert_eq!(analysis(in_pausa).len(), 1, "for {in_pausa}");
        assert_eq!(forms(spelt), forms(in_pausa));
    }
}

#[test]
fn two_spellings_of_a_word_have_one_analysis() {
    for (one, other) in
        [("manassu", "manaḥsu"), ("dussaham", "duḥsaham"), ("saṅkhye", "saṃkhye"), ("śāṃtiḥ", "śāntiḥ")]
    {
        assert_eq!(analysis(one), analysis(other));
    }
}

#[test]
fn a_compounds_first_member_gets_no_ending() {
    assert_splits(&[
        ("vilāsabandhuḥ", "vilāsa bandhuḥ"),
        ("dharmabandhuḥ", "dharma bandhuḥ"),
        ("vanagajaḥ", "vana gajaḥ"),
    ]);
}

/// A line of the passage, the same with one letter changed, and the number of the written word that has it.
fn misspelt() -> impl Strategy<Value = (&'static str, String, usize)> {
    (select(&HALVES[..]), any::<Index>(), select(vec!['ṭ', 'ḍ', 'ṅ', 'g', 'ū', 'p'])).prop_map(
        |(line, place, letter)| {
            let mut letters: Vec<char> = line.chars().collect();
            let inner = |&at: &usize| !letters[at - 1..=at + 1].contains(&' ');
            let at = *place.get(&(1..letters.len() - 1).filter(inner).collect::<Vec<_>>());
            letters[at] = letter;
            (line, letters.iter().collect(), letters[..at].iter().filter(|&&c| c == ' ').count())
        },
    )
}

/// The words of a line, grouped by the written word in which they start.
fn by_written_word(doc: &Doc) -> Vec<Vec<&Word>> {
    let mut groups = vec![Vec::new(); doc.source.split(' ').count()];
    words(doc).for_each(|word| groups[doc.source[..word.span.start].matches(' ').count()].push(word));
    groups
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn every_character_is_in_the_output(
        insertions in prop::collection::vec((any::<Index>(), "[ -~\n।॥ऽ्ि]{1,3}|\\PC"), 0..12),
    ) {
        let mut source = clean();
        for (place, text) in insertions {
            let at = place.get(&source.char_indices().collect::<Vec<_>>()).0;
            source.insert_str(at, &text);
        }
        let doc = read(&source);
        let spans: Vec<_> = (words(&doc).map(|word| word.span))
            .chain(doc.asides.iter().map(|aside| aside.span))
            .chain(doc.lines.iter().filter_map(|line| line.danda_span))
            .collect();
        for (at, c) in source.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            prop_assert!(spans.iter().any(|span| span.start <= at && at < span.end), "{c:?} at {at} of {source}");
        }
    }

    #[test]
    fn a_misspelt_word_spoils_only_itself((line, source, spoilt) in misspelt()) {
        let (right, wrong) = (read(&format!("{line}|")), read(&format!("{source}|")));
        let (right, wrong) = (by_written_word(&right), by_written_word(&wrong));
        for at in (0..right.len()).filter(|&at| at != spoilt) {
            prop_assert_eq!(right[at].len(), wrong[at].len(), "word {} of {}", at, source);
        }
        prop_assert!(wrong[spoilt].len() <= right[spoilt].len() + 2, "{source} was chopped up: {}", forms(&source));
    }

    #[test]
    fn the_words_rejoin_to_the_letters((_, source, _) in misspelt()) {
        let doc = read(&format!("{source}|"));
        let (mut joined, mut eaten) = (String::new(), "");
        for word in words(&doc) {
            let rest = word.analysis.form.strip_prefix(eaten);
            prop_assert!(rest.is_some(), "{eaten} does not start {}", word.analysis.form);
            joined += rest.unwrap();
            eaten = "";
            if let Some(junction) = &word.sandhi {
                prop_assert!(joined.ends_with(&junction.left), "{joined} does not end in {}", junction.left);
                joined.replace_range(joined.len() - junction.left.len().., &junction.written);
                eaten = &junction.right;
            }
        }
        prop_assert_eq!(joined.replace(' ', ""), source.replace(' ', ""));
    }
}
