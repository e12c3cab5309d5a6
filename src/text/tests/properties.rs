use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::script::Scheme;
use crate::text::invariants;

/// Pieces of pastes, to be thrown together. The first few are the likeliest to make Sanskrit.
const SCRAPS: &str = "{0}¦{1}¦ ¦ ¦\n¦\n¦\n\n¦\r\n¦धर्मक्षेत्रे¦rAmaH¦k.r.s.na.h¦arjuna uvāca¦oṃ¦ॐ¦adhyāyaḥ¦the¦है¦q¦ll¦S¦|¦||¦।¦॥¦.¦..¦/¦\
    4¦२-४¦06,024.004a¦06,024.004*0087_01¦MBh_4¦-¦'¦ऽ¦:¦;¦?¦(¦)¦[¦]¦%¦्¦ि¦ँ¦\u{301}¦\u{310}¦\u{200d}¦\u{ad}¦\u{feff}¦\u{a0}¦\
    <p>¦</p>¦<br>¦<lg n='1'>¦<l>¦<note>¦</note>¦<head>¦<lb break='no'/>¦<script>¦&#257;¦&nbsp;¦&¦<¦<![CDATA[¦]]>";

fn pastes() -> impl Strategy<Value = String> {
    let scrap = prop::sample::select(SCRAPS.split('¦').map(fill).collect::<Vec<_>>());
    let indian = prop::char::range('\u{900}', '\u{d7f}').prop_map(String::from);
    let part = prop_oneof![12 => scrap, 1 => indian, 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(part, 1..24).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn nothing_is_lost(source in pastes(), scheme in prop::option::weighted(0.2, prop::sample::select(Scheme::ALL))) {
        if let Ok(stream) = crate::text::read(&source, scheme, &LEXICON) {
            invariants::check(&source, &stream);
        }
    }
}

#[test]
fn endless_repetition_is_read() {
    for unit in
        ["rā", "\u{301}", "्", "(", "| ", "1 ", "' ", "-\n", "arjuna uvāca ", "06024004a ca\n", "<br>", "<"]
    {
        let stream = read(&fill(&format!("{{0}} |\n{{1}}{}", unit.repeat(10_000))));
        assert!(written(&stream).starts_with(HALVES[0]), "for {unit:?}");
    }
}
