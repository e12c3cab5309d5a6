//! Whole readings of well-known passages, as a check on the models and on how the stages fit together.

use anvaya::{Doc, Model, Options, Sentence};

const NALA: &str = "bṛhadaśva uvāca
āsīd rājā nalo nāma vīrasenasuto balī |
upapanno guṇair iṣṭai rūpavān aśvakovidaḥ ||";

const GITA: &str = "na jāyate mriyate vā kadā cin nāyaṃ bhūtvā bhavitā vā na bhūyaḥ |
ajo nityaḥ śāśvato 'yaṃ purāṇo na hanyate hanyamāne śarīre ||
nainaṃ chindanti śastrāṇi nainaṃ dahati pāvakaḥ |
na cainaṃ kledayanty āpo na śoṣayati mārutaḥ ||";

fn read(text: &str) -> Doc {
    Model::builtin().read(text, &Options::default()).unwrap()
}

fn lemmas(sentence: &Sentence) -> String {
    sentence.words.iter().map(|word| word.analysis.lemma.as_str()).collect::<Vec<_>>().join(" ")
}

/// Each word as `form<relation<head`.
fn arcs(sentence: &Sentence) -> Vec<String> {
    let arc = |word: &anvaya::Word| {
        let attachment = word.attachment.as_ref().unwrap();
        let head = attachment.head.map_or("", |head| &sentence.words[head].analysis.form);
        format!("{}<{}<{head}", word.analysis.form, attachment.relation)
    };
    sentence.words.iter().map(arc).collect()
}

#[test]
fn words_are_split_and_lemmatised() {
    let doc = read(NALA);
    assert_eq!(lemmas(&doc.sentences[0]), "bṛhadaśva vac");
    assert!(lemmas(&doc.sentences[1]).starts_with("as rājan nala nāma vīrasena suta balin"));
}

#[test]
fn a_plain_sentence_gets_its_tree() {
    let doc = read("rājā putrāya dhanaṃ dadāti");
    let expected = ["rājā<nsubj<dadāti", "putrāya<iobj<dadāti", "dhanam<obj<dadāti", "dadāti<root<"];
    assert_eq!(arcs(&doc.sentences[0]), expected);
}

#[test]
fn a_sentence_ends_inside_a_line() {
    let doc = read(
        "kas tvaṃ kasyāsi bhadraṃ te kim arthaṃ tvam ihāgataḥ |\nbrūhi satyaṃ mahābāho śrotum icchāmi tattvataḥ ||",
    );
    let inside = |sentence: &&Sentence| doc.lines.iter().all(|line| line.span.end != sentence.span.end);
    assert!(doc.sentences.iter().filter(inside).count() >= 1);
}

#[test]
fn a_sentence_runs_over_a_verse_end() {
    let doc = read(
        "tasya tad vacanaṃ śrutvā dharmarājo yudhiṣṭhiraḥ |
        bhrātṛbhiḥ sahitaḥ sarvair āmantrya ca pitāmaham ||
        jagāma nagaraṃ rājā prahṛṣṭenāntarātmanā |",
    );
    assert_eq!(doc.sentences.len(), 1);
}

#[test]
fn an_unknown_word_is_marked_and_analysed_by_its_ending() {
    let doc = read("rājā gopharuṭakena saha gacchati");
    let words = &doc.sentences[0].words;
    assert_eq!(words.iter().map(|word| word.unknown).collect::<Vec<_>>(), [false, true, false, false]);
    assert_eq!(words[1].analysis.lemma, "gopharuṭaka");
    assert!(words[1].analysis.feats.contains("Case=Ins"));
}

#[test]
fn fused_words_share_a_letter() {
    let doc = read("caiva");
    let words = &doc.sentences[0].words;
    assert_eq!(
        words.iter().map(|word| &doc.source[word.span.start..word.span.end]).collect::<Vec<_>>(),
        ["cai", "aiva"]
    );
    let junction = words[0].sandhi.as_ref().unwrap();
    assert_eq!([&junction.left, &junction.right, &junction.written], ["a", "e", "ai"]);
}

#[test]
fn a_long_text_keeps_every_line_and_every_sentence_is_a_tree() {
    let doc = read(&[NALA, GITA].repeat(8).join("\n"));
    let mut lines: Vec<usize> = doc.sentences.iter().flat_map(|s| &s.words).map(|word| word.line).collect();
    lines.dedup();
    assert_eq!(lines, Vec::from_iter(0..8 * 7));
    for words in doc.sentences.iter().map(|sentence| &sentence.words) {
        let head = |&word: &usize| words[word].attachment.as_ref().unwrap().head;
        assert_eq!((0..words.len()).filter(|word| head(word).is_none()).count(), 1);
        assert!(
            (0..words.len()).all(|word| std::iter::successors(Some(word), head).nth(words.len()).is_none())
        );
    }
}

#[test]
fn an_endless_sentence_is_cut_with_a_notice() {
    let text = "gajaḥ ".repeat(450);
    let mut options = Options::default();
    let no_stop = |word: usize| anvaya::Pin::Stop {
        span: anvaya::Span::new(8 * word, 8 * word + 7),
        punctuation: None,
    };
    options.pins = (0..450).map(no_stop).collect();
    let doc = Model::builtin().read(&text, &options).unwrap();
    assert!(doc.sentences.iter().all(|sentence| sentence.words.len() <= 200));
    assert_eq!(doc.sentences.iter().map(|sentence| sentence.words.len()).sum::<usize>(), 450);
    assert!(doc.notices.iter().any(|notice| notice.message.contains("was cut")));
}
