use proptest::prelude::*;

use super::*;

const SHLOKA: &str = "dharmakṣetre kurukṣetre samavetā yuyutsavaḥ";

fn scanned(texts: &[&str]) -> Vec<Option<Metre>> {
    let mut lines: Vec<Line> =
        texts.iter().map(|&text| Line { text: text.into(), ..Line::default() }).collect();
    scan(&mut lines);
    lines.into_iter().map(|line| line.metre).collect()
}

fn describe(metre: &Option<Metre>) -> String {
    let Some(metre) = metre else { return "none".into() };
    let varieties = metre.quarters.iter().filter_map(|quarter| quarter.variety.as_deref());
    [metre.name.as_str()]
        .into_iter()
        .chain(varieties)
        .chain(metre.fault.as_deref())
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn syllables_are_weighed_across_words() {
    let text = "tat kiṃ na śreyo 'ham";
    let shown = |syllable: &Syllable| {
        format!(
            "{}{}",
            &text[syllable.letters.start..syllable.letters.end],
            if syllable.heavy { "-" } else { "u" }
        )
    };
    let syllables: Vec<_> = syllable::syllables(text).iter().map(shown).collect();
    assert_eq!(syllables, ["tat -", "kiṃ -", "na -", "śre-", "yo -", "'ham-"]);
}

#[test]
fn well_known_lines_are_named() {
    let cases = [
        (SHLOKA, "śloka, pathyā"),
        ("dhṛṣṭaketuś cekitānaḥ kāśirājaś ca vīryavān", "śloka, ra-vipulā"),
        ("yasyāṃ jāgrati bhūtāni sā niśā paśyato muneḥ", "śloka, pathyā"),
        ("na jāyate mriyate vā kadācin nāyaṃ bhūtvā bhavitā vā na bhūyaḥ", "triṣṭubh, vātormī"),
        ("vaktrāṇi te tvaramāṇā viśanti daṃṣṭrākarālāni bhayānakāni", "triṣṭubh, indravajrā"),
        ("asty uttarasyāṃ diśi devatātmā himālayo nāma nagādhirājaḥ", "triṣṭubh, indravajrā, upendravajrā"),
        (
            "śriyaḥ kurūṇām adhipasya pālanīṃ prajāsu vṛttiṃ yam ayuṅkta veditum",
            "jagatī, vaṃśastha, vaṃśastha",
        ),
        ("taruṇīṃ rūpasampannāṃ pradveṣīṃ nāma brāhmaṇīm", "śloka, pathyā"),
        ("taṃ caturdaśabhir bāṇair bāṇaṃ cicheda sātyakiḥ", "śloka, pathyā"),
        ("kaścit kāntāvirahaguruṇā svādhikārāt pramattaḥ", "mandākrāntā"),
        ("yā kundendutuṣārahāradhavalā yā śubhravastrāvṛtā", "śārdūlavikrīḍita"),
        ("yā sṛṣṭiḥ sraṣṭur ādyā vahati vidhihutaṃ yā havir yā ca hotrī", "sragdharā"),
        ("ramyāṇi vīkṣya madhurāṃś ca niśamya śabdān", "vasantatilakā"),
        ("sarasijam anuviddhaṃ śaivalenāpi ramyam", "mālinī"),
        ("anāghrātaṃ puṣpaṃ kisalayam alūnaṃ kararuhaiḥ", "śikhariṇī"),
        ("sahasā vidadhīta na kriyām avivekaḥ paramāpadāṃ padam", "viyoginī"),
    ];
    for (line, expected) in cases {
        assert_eq!(describe(&scanned(&[line])[0]), expected, "{line}");
    }
}

#[test]
fn the_two_lines_of_an_arya_confirm_each_other() {
    let verse = [
        "ā paritoṣād viduṣāṃ na sādhu manye prayogavijñānam",
        "balavad api śikṣitānām ātmany apratyayaṃ cetaḥ",
    ];
    assert_eq!(scanned(&verse).iter().map(describe).collect::<Vec<_>>(), ["āryā", "āryā"]);
}

#[test]
fn a_typo_is_flagged_but_a_speaker_is_not() {
    let found = scanned(&[
        "dhṛtarāṣṭra uvāca",
        SHLOKA,
        "māmakāḥ pāṇḍavāś caiva kim akurvata saṃjāya",
        SHLOKA,
        "māmakāḥ pāṇḍavāś caiva kim kurvata saṃjaya",
    ]);
    let expected = [
        "none",
        "śloka, pathyā",
        "śloka, syllable 15 is heavy, where śloka has a light one",
        "śloka, pathyā",
        "śloka, it has 15 syllables, where śloka has 16",
    ];
    assert_eq!(found.iter().map(describe).collect::<Vec<_>>(), expected);
}

#[test]
fn prose_has_no_metre() {
    let prose =
        ["asti kasmiṃścid vane siṃhaḥ", "sa ca pratidinaṃ bahūn mṛgān vyāpādayati sma", "atha te militāḥ"];
    assert_eq!(scanned(&prose), [None, None, None]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_syllables_of_a_line_cover_it(text in "([kt]?r?[aāi]ṃ? ?){12,20}t?") {
        let metre = scanned(&[SHLOKA, &text, SHLOKA]).remove(1);
        prop_assume!(metre.is_some());
        let syllables = metre.into_iter().flat_map(|metre| metre.quarters).flat_map(|quarter| quarter.syllables);
        let joined: String = syllables.map(|syllable| &text[syllable.letters.start..syllable.letters.end]).collect();
        prop_assert_eq!(joined, text);
    }
}
