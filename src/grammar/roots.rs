//! The verbal roots, and the stems that the corpus uses as lemmas in their place.
//!
//! Each list is IAST. `stem:root` gives the root of a stem that no rule derives.

use std::sync::LazyLock;

use crate::hash;
use crate::sound::{self, Sound, VOWELS};

const ROOTS: &str = "\
    ac añc añj aṭ ad an am arc arh av aś as ah āp ās i iṅg indh iṣ īkṣ īḍ īr īś īh ukṣ ujjh ud und uṣ ūh ṛ \
    ṛch ṛdh edh katth kath kam kamp kas kāṅkṣ kāś kuc kuñc kup kūj kṛ kṛt kṛś kṛṣ kṝ kḷp krand kram krī \
    krīḍ krudh kruś klam klid kliś kvath kṣan kṣam kṣar kṣi kṣip kṣud kṣudh kṣubh khan khād khid khyā gad \
    gam garj garh gal gā gāh gup guh gṛ gṛdh gṝ granth gras grah glā ghaṭ ghuṣ ghūrṇ ghṛṣ ghrā cakṣ cam \
    car cal ci cit cud cumb ceṣṭ cyu chad chand chid jan jap jalp jāgṛ ji jīv juṣ jṛmbh jṝ jñā jvar jval \
    takṣ tan tap tam tud tuṣ tṛd tṛp tṛṣ tṝ tyaj trap tras trā tvar daṃś dam day dal dah dā div diś dih \
    dīkṣ dīp du duṣ duh dṛ dṛp dṛś dṛh dṝ dyut drā dru druh dviṣ dham dhā dhāv dhū dhṛ dhṛṣ dhmā dhyā \
    dhvaṃs dhvan nad nand nam nard naś nah nij nind nī nu nud nṛt pac paṭ paṭh pat pad palāy paś pā piṣ \
    puth puṣ pū pṛ pṛc pṝ pyā pracch prath prī plu phal bandh bādh budh bṛṃh brū bhakṣ bhaj bhañj bhaṇ bhā \
    bhāṣ bhās bhikṣ bhid bhī bhuj bhū bhṛ bhraṃś bhram bhrāj majj math mad man mā mārg mil miṣ mih mī mīl \
    muc mud muṣ muh mūrch mṛ mṛj mṛd mṛś mṛṣ mlā yaj yat yam yas yā yāc yu yuj yudh rakṣ rañj rabh ram ras \
    rah rāj rādh ric riṣ ru ruc ruj rud rudh ruṣ ruh lakṣ lag lajj lap labh lamb laṣ las likh lip lih lī \
    luṭh luḍ lup lubh lul lū vac vad vadh vand vap vam valg vas vah vā vāñch vāś vic vij vid vip viś viṣ \
    vīj vṛ vṛj vṛt vṛdh vṛṣ veṣṭ vyath vyadh vye vraj vraśc vrīḍ śaṃs śak śaṅk śap śam śā śās śikṣ śiṣ śī \
    śuc śudh śubh śuṣ śṝ śram śrambh śri śru ślāgh śliṣ śvas sac sañj sad sah sā sādh sic sidh su sū sṛ \
    sṛj sṛp sev skand skhal stan stambh stu stṛ sthā snā snih spand spṛdh spṛś spṛh sphuṭ sphur smi smṛ \
    syand sraṃs sru svaj svad svan svap svid han has hā hi hiṃs hu hṛ hṛṣ heṣ hnu hras hrī hlād hval hvā \
    tṛ:tṝ jṛ:jṝ śṛ:śṝ dīv:div sīv:siv prach:pracch so:sā";

/// Desideratives, and roots of the tenth class, whose *-ay* is no sign of a causative.
const STEMS: &str = "\
    īps:āp cikīrṣ:kṛ jighāṃs:han jigīṣ:ji jijñās:jñā jihīrṣ:hṛ titikṣ:tij dits:dā didṛkṣ:dṛś ninīṣ:nī bubhūṣ:bhū \
    mumukṣ:muc yuyuts:yudh lips:labh vivakṣ:vac śuśrūṣ:śru jugups:gup īpsay:āp \
    arcay:arc arjay:arj arthay:arth arday:ard kathay:kath kāmay:kam kālay:kal kalay:kal kīrtay:kīrt kutsay:kuts \
    kṣālay:kṣal gaṇay:gaṇ garhay:garh ghoṣay:ghuṣ cintay:cint coday:cud coray:cur chāday:chad tarkay:tark \
    tarjay:tarj tāḍay:taḍ tolay:tul pālay:pāl pīḍay:pīḍ pūjay:pūj bhakṣay:bhakṣ bhartsay:bharts bhūṣay:bhūṣ \
    maṇḍay:maṇḍ mantray:mantr marṣay:mṛṣ mārjay:mṛj mṛgay:mṛg mokṣay:mokṣ racay:rac rūpay:rūp lakṣay:lakṣ \
    laṅghay:laṅgh lokay:lok locay:loc vañcay:vañc varay:vṛ varjay:vṛj varṇay:varṇ sāntvay:sāntv sūcay:sūc \
    sūday:sūd spṛhay:spṛh";

const IRREGULAR_CAUSATIVES: &str = "\
    arpay:ṛ kṣapay:kṣi ghātay:han jñapay:jñā dāray:dṝ dūṣay:duṣ pāyay:pā pūray:pṝ pyāyay:pyā prīṇay:prī bhīṣay:bhī \
    ropay:ruh lambhay:labh snapay:snā";

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Stem {
    pub root: &'static str,
    pub causative: bool,
}

/// In the order of the stems' hashes. A stem that two roots share has neither.
type Table = Vec<(u64, Option<Stem>)>;

fn find(table: &Table, sounds: &[Sound]) -> Result<usize, usize> {
    table.binary_search_by_key(&hash::of_bytes(sounds), |entry| entry.0)
}

/// A stem's entry, which is `new` if it had none.
fn entry<'a>(table: &'a mut Table, sounds: &[Sound], new: Stem) -> &'a mut Option<Stem> {
    let index = find(table, sounds).unwrap_or_else(|index| {
        table.insert(index, (hash::of_bytes(sounds), Some(new)));
        index
    });
    &mut table[index].1
}

/// What a lemma without preverbs is, if it is known.
pub(super) fn stem(sounds: &[Sound]) -> Option<Stem> {
    static TABLE: LazyLock<Table> = LazyLock::new(table);
    TABLE[find(&TABLE, sounds).ok()?].1
}

fn entries(list: &'static str) -> impl Iterator<Item = (Vec<Sound>, &'static str)> {
    let pairs = list.split_ascii_whitespace().map(|entry| entry.split_once(':').unwrap_or((entry, entry)));
    pairs.filter_map(|(stem, root)| Some((sound::from_iast(stem)?, root)))
}

fn table() -> Table {
    let mut table = Table::new();
    for (sounds, root) in entries(ROOTS) {
        for grade in causative_grades(&sounds) {
            let known =
                entry(&mut table, &[grade.as_slice(), b"ay"].concat(), Stem { root, causative: true });
            // Two roots have this causative. Those in ṛ and ṝ are taken as one.
            if known.is_some_and(|known| known.root.replace('ṝ', "ṛ") != root.replace('ṝ', "ṛ")) {
                *known = None;
            }
        }
    }
    for (list, causative) in [(ROOTS, false), (STEMS, false), (IRREGULAR_CAUSATIVES, true)] {
        for (sounds, root) in entries(list) {
            let stem = Stem { root, causative };
            *entry(&mut table, &sounds, stem) = Some(stem);
        }
    }
    table
}

/// What may stand before the causative's *-ay*: *sthāp*, *kār*, *bodh*, *pāt*, *jīv*.
fn causative_grades(root: &[Sound]) -> Vec<Vec<Sound>> {
    let Some(at) = root.iter().rposition(|&sound| VOWELS.contains(sound)) else { return Vec::new() };
    let (onset, coda) = (&root[..at], &root[at + 1..]);
    let vowels: &[&[Sound]] = match (root[at], coda.len()) {
        (b'A', 0) => &[b"Ap"],
        (b'i' | b'I', 0) => &[b"Ay"],
        (b'u' | b'U', 0) => &[b"Av"],
        (b'f' | b'F', 0) => &[b"Ar"],
        (b'a', 1) if onset.is_empty() => &[b"A"],
        (b'a', 1) => &[b"a", b"A"],
        (b'i', 1) => &[b"e"],
        (b'u', 1) => &[b"o"],
        (b'f', 1) => &[b"ar"],
        (b'x', 1) => &[b"al"],
        _ => return vec![root.to_vec()],
    };
    vowels.iter().map(|&vowel| [onset, vowel, coda].concat()).collect()
}
