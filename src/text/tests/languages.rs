use super::*;
use crate::Error;
use crate::script::{Scheme, transliterate};

const FOREIGN: [&str; 19] = [
    "Dhṛtarāṣṭra said: O Sañjaya, what did my sons and the sons of Pāṇḍu do?",
    "dharma-kṣetre—in the place of pilgrimage; kuru-kṣetre—in the place named Kurukṣetra;",
    "Armies gathered, eager for battle.",
    "Seeing Pandava troops drawn up, Duryodhana approached Drona",
    "Bhagavad Gita",
    "Purport",
    "Mahabharata: Bhismaparvan",
    "Home | Donate | Bhagavad Gita",
    "So he spoke to them. Arjuna, Bhīṣma, Droṇa.",
    "Page 12",
    "- 12 -",
    "https://example.org/gita/1/2",
    "Als Duryodhana das Heer sah, trat er zum Lehrer.",
    "धृतराष्ट्र बोले: हे संजय! मेरे और पाण्डु के पुत्रों ने क्या किया? ॥१॥",
    "राजा दुर्योधन आचार्य के पास जाकर बोला।",
    "धृतराष्ट्र म्हणाले, माझ्या मुलांनी काय केले?",
    "ధృతరాష్ట్రుడు పలికెను: నా పుత్రులు ఏమి చేసిరి?",
    "Дхритараштра спросил",
    "* * *",
];

#[test]
fn other_languages_stay_whole_and_disturb_nothing() {
    for scheme in [Scheme::Iast, Scheme::Devanagari, Scheme::HarvardKyoto] {
        let [first, second] = ["{0} |", "{1} ||"].map(|half| transliterate(&fill(half), scheme));
        for line in FOREIGN {
            let source = [line, &first, line, &second, line].join("\n");
            assert_reads(&source, "{0} | {1} ||");
            assert_eq!(asides(&source, AsideKind::Foreign), [line; 3]);
        }
    }
}

#[test]
fn a_translation_may_share_the_verses_line() {
    assert_reads("{0} | {1} || 1 || What did they do? {2} | {3} || 2 ||", "{0} | {1} || {2} | {3} ||");
    assert_reads("धर्मक्षेत्रे कुरुक्षेत्रे in the field of dharma", "dharmakṣetre kurukṣetre");
}

#[test]
fn a_verse_without_marks_ends_at_its_translation() {
    assert_reads("{0}\n{1}\nWhat did they do?\nrāmo gacchati |", "{0} | {1} || rāmo gacchati |");
}

#[test]
fn sanskrit_titles_are_aside() {
    for title in [
        "atha prathamo 'dhyāyaḥ",
        "॥ श्रीमद्भगवद्गीता ॥",
        "अध्याय १",
        "bhīṣmaparva",
        "arjunaviṣādayogaḥ",
        "Bhagavadgītā, chapter 12",
    ] {
        let source = fill(&format!("{title}\n{{0}} |\n{{1}} ||"));
        assert_reads(&source, "{0} | {1} ||");
        assert_eq!(asides(&source, AsideKind::Foreign), [title]);
    }
    assert_reads("śrīgaṇeśāya namaḥ\n{0} |\n{1} ||", "śrīgaṇeśāya namaḥ || {0} | {1} ||");
}

#[test]
fn short_and_misspelt_sanskrit_is_not_foreign() {
    for text in ["ca", "rāmas", "punar", "manassu", "namonamaḥ", "gacchati", "bhagavadgītā", "ḍiṭṭhāṇuḥ"]
    {
        assert_reads(text, text);
    }
    let misspelt = "dharmakṣetre kurukṣṭere smaavetā yuyutsavaḥ";
    assert_reads(&format!("{misspelt}\n{{1}}"), &format!("{misspelt} | {{1}} ||"));
}

#[test]
fn a_word_is_still_sanskrit_when_it_is_repeated() {
    for word in ["gaja", "nara", "deva", "ashva", "गज"] {
        for (gap, count) in [(" ", 1), (" ", 450), ("\n", 450)] {
            let stream = read(&vec![word; count].join(gap));
            assert!(stream.asides.is_empty(), "{word} {count} times");
        }
    }
    assert_eq!(crate::text::read(&"lorem ipsum ".repeat(450), None, &LEXICON), Err(Error::NoSanskrit));
}

#[test]
fn text_without_sanskrit_is_refused() {
    let refusal = |source: &str| crate::text::read(source, None, &LEXICON).unwrap_err();
    for source in ["", " \n\t", "\u{feff}\r\n"] {
        assert_eq!(refusal(source), Error::Empty);
    }
    for source in
        ["Hello, world!", "12345", "|| 4 ||", "The quick brown fox", "यह किताब मेरी है।", "<p></p>", "你好"]
    {
        assert_eq!(refusal(source), Error::NoSanskrit, "for {source}");
    }
    assert_eq!(refusal("# text = rāmaḥ\n1\trāmaḥ\trāma\tNOUN\t_\t_\t0\troot\t_\t_\n"), Error::AlreadySplit);
    assert!(refusal(&"a".repeat((32 << 20) + 1)).to_string().contains("32 MB"));
}
