use unicode_normalization::UnicodeNormalization;

use super::*;
use crate::script::{Scheme, transliterate};

const VERSES: &str = "{0} |\n{1} ||\n{2} |\n{3} ||";

#[test]
fn every_exact_scheme_is_found_and_gives_the_same_letters() {
    let iast = fill(VERSES) + "\nyac chreyaḥ syān niścitaṃ brūhi tan me śiṣyas te 'haṃ pitṝn kḷptān ||";
    for &scheme in
        Scheme::ALL.iter().filter(|scheme| !matches!(scheme, Scheme::NoDiacritics | Scheme::Bengali))
    {
        let source = transliterate(&iast, scheme);
        for source in [source.nfd().collect(), source.nfc().collect::<String>()] {
            let stream = read(&source);
            assert_eq!((written(&stream), stream.schemes.ranked()), (iast.replace('\n', " "), vec![scheme]));
            assert_eq!(stream.notices, []);
        }
    }
}

#[test]
fn a_single_line_is_enough() {
    for &scheme in
        Scheme::ALL.iter().filter(|scheme| !matches!(scheme, Scheme::NoDiacritics | Scheme::Bengali))
    {
        HALVES.iter().for_each(|half| assert_reads(&transliterate(half, scheme), half));
    }
}

#[test]
fn schemes_may_change_from_line_to_line() {
    let schemes = [Scheme::Devanagari, Scheme::Slp1, Scheme::Iast, Scheme::Velthuis];
    let lines = VERSES.lines().zip(schemes).map(|(line, scheme)| transliterate(&fill(line), scheme));
    let source = lines.collect::<Vec<_>>().join("\n");
    assert_reads(&source, "{0} | {1} || {2} | {3} ||");
    assert_eq!(read(&source).schemes.ranked().len(), 4);
}

#[test]
fn a_chosen_scheme_overrides_the_lexicon_but_not_an_indian_script() {
    let stream = crate::text::read("rAmaH gacCati |\nसीता च ।", Some(Scheme::Wx), &LEXICON).unwrap();
    assert_eq!(written(&stream), "rāmaḥ gacchaṭi | sītā ca |");
}

#[test]
fn lossy_spellings_keep_the_true_sounds_among_their_readings() {
    let truth = read(&fill(VERSES));
    let stripped: String = fill(VERSES).nfd().filter(char::is_ascii).collect();
    let english = transliterate(&fill(VERSES).replace('ṛ', "r"), Scheme::NoDiacritics);
    let bengali = transliterate(&fill(VERSES), Scheme::Bengali);
    for (source, notices) in [(stripped, 1), (english, 1), (bengali, 0)] {
        let stream = read(&source);
        assert_eq!(stream.notices.len(), notices);
        for (phrase, true_phrase) in stream.phrases.iter().zip(&truth.phrases) {
            assert_eq!(phrase.letters.len(), true_phrase.letters.len());
            for (letter, true_letter) in phrase.letters.iter().zip(&true_phrase.letters) {
                assert!(
                    letter.sound == true_letter.sound || letter.others.contains(true_letter.sound),
                    "{letter:?}"
                );
            }
        }
    }
}

#[test]
fn two_words_without_diacritics_get_the_notice() {
    assert!(read("dharmakshetre kurukshetre").notices[0].message.contains("no diacritics"));
}

#[test]
fn iast_is_read_as_it_is_printed() {
    for source in
        ["Kṛṣṇaṁ Śivaṃ ca", "KṚṢṆAṂ ŚIVAṂ CA", "kṛṣ\u{ad}ṇaṃ\u{a0}śi\u{200b}vaṃ  ca", "kṛṣṇáṃ çivàṃ ca"]
    {
        assert_reads(source, "kṛṣṇaṃ śivaṃ ca");
    }
    assert_reads("dhṛitarāśhtra uvācha\nkuru-kṣhetre gachchhati", "dhṛtarāṣṭra uvāca | kurukṣetre gacchati");
}

#[test]
fn every_avagraha_is_one() {
    for source in
        ["so 'pi gataḥ", "so ’pi gataḥ", "so ‘pi gataḥ", "so ऽpi gataḥ", "so .api gataH", "सो ऽपि गतः"]
    {
        assert_reads(source, "so 'pi gataḥ");
    }
    for source in ["सोऽपि गतः", "सोऽऽपि गतः", "सोSपि गतः", "सो'पि गतः", "so’pi gataḥ", "so' pi gataḥ"]
    {
        assert_reads(source, "so'pi gataḥ");
    }
    assert_reads("तथाऽपि तदाऽऽत्मानं", "tathāpi tadātmānaṃ");
    assert_reads("tathā 'pi tadā''tmānaṃ", "tathāpi tadātmānaṃ");
}

#[test]
fn a_quotation_mark_is_no_avagraha() {
    assert_reads("rāmo 'gaccha vanam' ity āha", "rāmo gaccha vanam ity āha");
    assert_reads("‘so ’pi gataḥ’ iti", "so 'pi gataḥ iti");
}

#[test]
fn a_colon_is_a_visarga_unless_it_introduces() {
    assert_reads("अर्जुन उवाच:\nदु:खं गुरुवच: ।", "arjuna uvāca | duḥkhaṃ guruvacaḥ |");
    assert_reads("rāma: vanaṃ gacchati", "rāmaḥ vanaṃ gacchati");
    assert_reads("rāmaḥ vadati: vanaṃ gaccha", "rāmaḥ vadati vanaṃ gaccha");
}

#[test]
fn a_candrabindu_is_an_anusvara() {
    for source in ["lokām̐l labhate", "lokāṃl labhate", "lokāl̐ labhate", "lokā̃l labhate", "lokA.Nl labhate"]
    {
        assert_reads(source, "lokāṃl labhate");
    }
    assert_reads("लोकाँल्लभते", "lokāṃllabhate");
    assert_reads("लोकाल्ँलभते", "lokāṃllabhate");
}

#[test]
fn vedic_signs_are_read() {
    assert_reads("अ॒ग्निमी॑ळे पु॒रोहि॑तं", "agnimīḍe purohitaṃ");
    assert_reads("agním īḷe puróhitaṃ", "agnim īḍe purohitaṃ");
    for source in ["ॐ नमः शिवाय", "ॐनमः शिवाय", "ॐ namaḥ śivāya", "OM namaH shivAya"]
    {
        assert_reads(source, "oṃ namaḥ śivāya");
    }
}

#[test]
fn southern_and_eastern_letters_are_read() {
    assert_reads("അർജുന ഉവാച\nകൗന്തേയ ഭഗവാൻ", "arjuna uvāca | kaunteya bhagavān");
    assert_reads("সঞ্জয় যুযুৎসুঃ", "sañjaya yuyutsuḥ");
}
