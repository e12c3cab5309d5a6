use super::*;
use crate::pipeline::Pipeline;
use crate::{DetectorName, Doc, Model, Options, PinnedWord, Punctuation, hash};

/// Lines of a chapter, drawn at random so that no two blocks are alike.
fn long_text() -> Vec<&'static str> {
    let chapter: Vec<&str> = include_str!("../../www/bench/gita-12.txt").lines().collect();
    (0..1600).map(|at| chapter[hash::bucket(hash::mix(hash::mix(0, at), 1), chapter.len())]).collect()
}

/// The reading, and the most words that any stage had to analyse for it.
fn read(model: &Model, source: &str, options: &Options, memory: &Memory) -> (Doc, usize) {
    let sizes = |memory: &Memory| {
        [memory.words.kept().recent_size, memory.marks.kept().recent_size, memory.trees.kept().recent_size]
    };
    let before = sizes(memory);
    let doc = Pipeline::start(model, source, options).unwrap().into_doc(model, source, memory);
    let work = sizes(memory).iter().zip(before).map(|(after, before)| after - before).max().unwrap();
    (doc, work)
}

#[test]
fn one_detector_is_not_recalled_for_another() {
    let (source, mut memory) = ("rāmo gacchati |\nsītā tiṣṭhati ||", Memory::default());
    memory.fit(source);
    for (detector, sentences) in [(DetectorName::Danda, 2), (DetectorName::DoubleDanda, 1)] {
        let options = Options { detector, ..Options::default() };
        assert_eq!(read(Model::builtin(), source, &options, &memory).0.sentences.len(), sentences);
    }
}

#[test]
fn a_change_is_analysed_near_itself_and_gives_what_a_fresh_reading_does() {
    let model = Model::builtin();
    let mut memory = Memory::default();
    memory.fit(&" ".repeat(1 << 20));
    let mut lines = long_text();
    let mut options = Options::default();
    let (doc, whole) = read(model, &lines.join("\n"), &options, &memory);

    let check = |lines: &[&str], options: &Options| {
        let source = lines.join("\n");
        let (again, work) = read(model, &source, options, &memory);
        assert!(again == model.read(&source, options).unwrap());
        assert!(0 < work && work < whole / 3, "{work} of {whole} words");
        assert_eq!(read(model, &source, options, &memory).1, 0);
    };

    let mut sentences = doc.sentences.iter().filter(|sentence| sentence.words.len() > 5).step_by(3);
    let mut words = || &sentences.next().unwrap().words;
    let (stopped, moved, changed) = (&words()[2], words(), &words()[0]);
    let adverb = PinnedWord { upos: Some("INTJ".into()), ..PinnedWord::new(&changed.analysis.form) };
    options.pins = vec![
        Pin::Stop { span: stopped.span, punctuation: Some(Punctuation::FullStop) },
        Pin::Arc { span: moved[0].span, head: Some(moved[3].span), relation: Some("orphan".into()) },
        Pin::Words { span: changed.span, words: vec![adverb] },
    ];
    check(&lines, &options);

    // Everything moves, the corrections too, and a later verse changes.
    let title = "The twelfth chapter";
    lines.insert(0, title);
    lines[200] = "rājā vanaṃ gacchati sītā caiva ||";
    let shift = Shift { bytes: title.len() + 1, lines: 0 };
    options.pins = options.pins.iter().map(|pin| shift.pin(pin)).collect();
    check(&lines, &options);

    lines.remove(150);
    check(&lines, &options);
}

#[test]
fn the_results_that_were_last_used_are_kept() {
    let results = Results::<Vec<u8>> { room: 4, ..Results::default() };
    let is_new = |key: u8| {
        let mut worked = false;
        results.recall(
            |digest| key.hash(digest),
            || {
                worked = true;
                vec![key; 2]
            },
        );
        worked
    };
    assert_eq!([1, 2, 3, 1, 4, 5, 1, 2].map(is_new), [true, true, true, false, true, true, false, true]);
}
