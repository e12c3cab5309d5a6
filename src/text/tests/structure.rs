use super::*;
use crate::script::{Scheme, transliterate};
use crate::stream::MAX_LINE_LETTERS;

const TWO_VERSES: &str = "{0} | {1} || {2} | {3} ||";

#[test]
fn dandas_are_read_in_every_shape() {
    for (single, double) in [
        ("|", "||"),
        ("|", "| |"),
        ("/", "// MBh_4 //"),
        ("/ap_1.004ab/", "/ap_1.004cd/"),
        ("।", "॥ २-४ ॥"),
        ("।", "।।४।।"),
        ("।", "। ४ ।"),
        (".", ".. 4 .."),
        ("|", "|| BG 2.4 ||"),
        ("|", "|| 2\\-4||"),
        ("|", "(2.4)"),
        ("|", "4"),
        ("|", "\n|| 4 ||"),
        ("", "|| 4 ||"),
        ("", "4"),
        ("", ""),
        ("\n", "\n"),
    ] {
        let source = format!("{{0}} {single}\n{{1}} {double}\n{{2}} {single}\r\n{{3}} {double}");
        assert_reads(&source, TWO_VERSES);
    }
    assert_reads("{0}|{1}||1||{2}|{3}||2||", TWO_VERSES);
    assert_reads("{0} {1} 1 {2} {3} 2", TWO_VERSES);
    assert_reads("saṃjaya uvāca | 6-25-2x\n{2} |\n{3} || 6-25-2a\n6-25-2b", "saṃjaya uvāca | {2} | {3} ||");
    assert_reads("रामो गच्छति l\nसीता च ll १ ll", "rāmo gacchati | sītā ca ||");
}

#[test]
fn every_line_has_its_verses_number() {
    assert_eq!(cites("saṃjaya uvāca\n{0} |\n{1} || 1 ||\n{2} |\n{3} ॥ १-२ ॥"), ["1", "1", "1", "१-२", "१-२"]);
    assert_eq!(cites("1. {0}\n{1}\n2. {2}\n{3}"), ["1", "1", "2", "2"]);
    assert_eq!(cites("BG 1.1\n{0}\n{1}\n\nBG 1.2\n{2}\n{3}"), ["1.1", "1.1", "1.2", "1.2"]);
    assert_eq!(
        cites("||1.1|| {0} |\n{1} ||\nWhat did they do?\n||1.2|| {2} |\n{3} ||"),
        ["1.1", "1.1", "1.2", "1.2"]
    );
    assert_eq!(cites("4. rāmo gacchati.\n\nsītā ca."), ["4", ""]);
    assert_eq!(cites("{0} |\n12\n{1} ||"), ["", ""]);
}

#[test]
fn ids_give_the_dandas() {
    let source = "06,023.001\tdhṛtarāṣṭra uvāca\n06,023.001a\t{0}\n06,023.001c\t{1}\n06,023.002a\t{2}\n06,023.002c\t{3}";
    for source in [source.to_owned(), source.replace([',', '.'], ""), source.replace('\n', " ")] {
        assert_reads(&source, &format!("dhṛtarāṣṭra uvāca | {TWO_VERSES}"));
    }
    assert_eq!(cites(source), ["06,023.001", "06,023.001", "06,023.001", "06,023.002", "06,023.002"]);
    assert_reads("1001001a {0}\n1001001c {1}\n1001001e {2}\n1001002a {3}", "{0} | {1} | {2} || {3} |");
}

#[test]
fn a_starred_passage_is_a_verse_of_its_own() {
    let source = "06,023.001a {0}\n06,023.001b*0087_01 {2}\n06,023.001b*0087_02 {3}\n06,023.001c {1}";
    assert_reads(source, "{0} | {2} | {3} || {1} ||");
    assert_eq!(cites(source), ["06,023.001", "06,023.001b*0087", "06,023.001b*0087", "06,023.001"]);
    let appendix: String = (0..4).map(|line| format!("06,022.022d@001_000{line} {{{line}}}\n")).collect();
    assert_reads(&appendix, TWO_VERSES);
}

#[test]
fn the_semicolon_between_quarters_is_invisible() {
    assert_reads(
        "06024005a gurūn ahatvā hi mahānubhāvāñ; śreyo bhoktuṃ",
        "gurūn ahatvā hi mahānubhāvāñ śreyo bhoktuṃ |",
    );
    assert_reads("06024005a गुरूनहत्वा हि महानुभावा; ञ्श्रेयो भोक्तुं", "gurūnahatvā hi mahānubhāvāñśreyo bhoktuṃ |");
}

#[test]
fn quarters_on_lines_of_their_own_are_paired() {
    let quarters =
        "dharmakṣetre kurukṣetre\nsamavetā yuyutsavaḥ\nmāmakāḥ pāṇḍavāś caiva\nkim akurvata saṃjaya";
    for source in
        [quarters.to_owned(), format!("{quarters} || 1 ||"), quarters.replace("vaḥ\n", "vaḥ |\n") + " ||"]
    {
        assert_reads(&source, "{0} | {1} ||");
    }
}

#[test]
fn an_odd_line_makes_a_verse_of_three() {
    assert_reads("{0}\n{1}\n{2}\n\n{3}\n{0}", "{0} | {1} | {2} || {3} | {0} ||");
}

#[test]
fn a_line_break_in_marked_prose_is_a_space() {
    assert_reads(
        "asti kasmiṃś cid vane bhāsurako nāma\nsiṃhaḥ | sa ca nityam eva\n\n17\n\nanekān mṛgān vyāpādayati |",
        "asti kasmiṃś cid vane bhāsurako nāma siṃhaḥ | sa ca nityam eva anekān mṛgān vyāpādayati |",
    );
}

#[test]
fn a_speaker_line_has_a_single_danda() {
    for end in ["\n", " |\n", " ||\n", ":\n", "-\n", " —\n", " | ", " ", " - "] {
        assert_reads(&format!("dhṛtarāṣṭra uvāca{end}{{0}} |\n{{1}} ||"), "dhṛtarāṣṭra uvāca | {0} | {1} ||");
    }
    for speaker in ["śrībhagavānuvāca", "śrī bhagavān uvāca", "ṛṣaya ūcuḥ", "brahmovāca", "draupady uvāca"]
    {
        assert_reads(&format!("{speaker}\n{{0}} |\n{{1}} ||"), &format!("{speaker} | {{0}} | {{1}} ||"));
    }
    assert_reads(
        "tam uvāca\nhṛṣīkeśaḥ prahasann iva bhārata |",
        "tam uvāca hṛṣīkeśaḥ prahasann iva bhārata |",
    );
}

#[test]
fn running_verse_is_cut_by_its_metre() {
    assert_reads("{0} {1}", "{0} | {1} ||");
    assert_reads("{0} {1} kuntī uvāca {2} {3}", "{0} | {1} || kuntī uvāca | {2} | {3} ||");
    let wrapped = fill("{0} {1} {2} {3}").replace("caiva ", "caiva\n").replace("tu ", "tu\n");
    assert_reads(&wrapped, "{0} | {1} | {2} | {3} ||");
    let long = "gurūn ahatvā hi mahānubhāvāñ śreyo bhoktuṃ bhaikṣam apīha loke";
    assert_reads(&format!("{{0}} {long} {{1}}"), &format!("{{0}} | {long} | {{1}} ||"));
}

const PROSE: &str = "asti kasmiṃś cid vane bhāsurako nāma siṃhaḥ sa ca nityam eva anekān mṛgān vyāpādayati ";

#[test]
fn running_prose_is_parted_only_at_known_speakers() {
    let prose = PROSE.trim();
    assert_reads(&format!("{prose} ca uvāca {prose}"), &format!("{prose} ca uvāca {prose}"));
    assert_reads(&format!("{prose} bhīṣma uvāca {prose}"), &format!("{prose} || bhīṣma uvāca | {prose}"));
}

#[test]
fn an_overlong_line_is_cut_at_spaces() {
    let source = PROSE.repeat(100);
    let stream = read(&source);
    assert_eq!(written(&stream), source.trim());
    assert!(stream.phrases.len() > 3 && stream.phrases[0].letters.len() > MAX_LINE_LETTERS - 20);
}

#[test]
fn hyphens_join() {
    for hyphen in ["-", "-\n", "- ", "\u{ad}\n", "-\n\n12\nThe Book of Bhishma\n"] {
        let source = fill("{0} |\n{1} ||").replace("kurukṣ", &format!("kuru{hyphen}kṣ"));
        assert_reads(&source, "{0} | {1} ||");
        let source = transliterate(&fill("{0} |\n{1} ||"), Scheme::Devanagari);
        assert_reads(&source.replace("कुरु", &format!("कुरु{hyphen}")), "{0} | {1} ||");
    }
}

#[test]
fn modern_punctuation_is_kept_aside() {
    let source = "rāmaḥ vadati, “kutra gacchasi?” sītā vanaṃ gacchati.";
    assert_reads(source, "rāmaḥ vadati kutra gacchasi | sītā vanaṃ gacchati |");
    assert_eq!(asides(source, AsideKind::Punctuation), [", “", "?”"]);
}

#[test]
fn colour_codes_are_not_letters() {
    assert_reads("\u{1b}[1;31m{0}\u{1b}[0m |\n{1} ||", "{0} | {1} ||");
}

#[test]
fn notes_in_brackets_are_aside_and_restorations_are_text() {
    let source = "dharmakṣetre (v.l. dharmaksetre) [kuru]kṣetre1 [samavetā] yuyutsavaḥ | [=MBh_6,23.1]";
    assert_reads(source, "{0} |");
    assert_eq!(asides(source, AsideKind::Foreign), ["(v.l. dharmaksetre)", "1", "[=MBh_6,23.1]"]);
}
