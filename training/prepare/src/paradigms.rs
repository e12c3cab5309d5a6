//! The regular declensions and conjugations, in SLP1, by which a form is parted into stem and ending.

use anvaya::internals::sound::{Sound, VOWELS};
use anvaya::internals::tables::{Ending, StemKind};
use anvaya::internals::tag::{self, Tag};

/// Singular: all eight cases. Dual: direct, instrumental, genitive. Plural: no ablative or vocative.
#[rustfmt::skip]
const NOMINAL_CELLS: [(&str, &str); 17] = [
    ("Sing", "Nom"), ("Sing", "Acc"), ("Sing", "Ins"), ("Sing", "Dat"), ("Sing", "Abl"), ("Sing", "Gen"),
    ("Sing", "Loc"), ("Sing", "Voc"), ("Dual", "Nom Acc Voc"), ("Dual", "Ins Dat Abl"), ("Dual", "Gen Loc"),
    ("Plur", "Nom Voc"), ("Plur", "Acc"), ("Plur", "Ins"), ("Plur", "Dat Abl"), ("Plur", "Gen"), ("Plur", "Loc"),
];

/// Genders, the letters that all the endings start with, and the endings. `/` parts variants.
type Declension = (&'static str, &'static str, &'static str);

const I_FEMININE: &str = "I Im yA yE yAH yAH yAm i  yO IByAm yoH  yaH IH IBiH IByaH InAm Izu";
const A: &[Declension] = &[
    ("Masc", "", "aH am ena Aya At asya e a  O AByAm ayoH  AH An EH eByaH AnAm ezu"),
    ("Neut", "", "am am ena Aya At asya e a  e AByAm ayoH  Ani Ani EH eByaH AnAm ezu"),
    ("Fem", "", "A Am ayA AyE AyAH AyAH AyAm e  e AByAm ayoH  AH AH ABiH AByaH AnAm Asu"),
];
const AT: &[Declension] = &[
    ("Masc", "", "an/An antam atA ate ataH ataH ati an  antO adByAm atoH  antaH ataH adBiH adByaH atAm atsu"),
    ("Neut", "", "at at atA ate ataH ataH ati at  atI adByAm atoH  anti anti adBiH adByaH atAm atsu"),
    ("Fem", "at", I_FEMININE),
    ("Fem", "ant", I_FEMININE),
];

/// What the stem's lemma may end in, the endings of a compound's member, and the declensions.
#[rustfmt::skip]
const NOMINALS: &[(&str, &str, &[Declension])] = &[
    ("a/A", "a/A", A),
    ("I/a", "I/i", &[("Fem", "", I_FEMININE)]),
    ("at/ant", "at", AT),
    ("i", "i", &[
        ("Masc", "", "iH im inA aye eH eH O e  I iByAm yoH  ayaH In iBiH iByaH InAm izu"),
        ("Fem", "", "iH im yA aye/yE eH/yAH eH/yAH O/yAm e  I iByAm yoH  ayaH IH iBiH iByaH InAm izu"),
        ("Neut", "", "i i inA ine inaH inaH ini i  inI iByAm inoH  Ini Ini iBiH iByaH InAm izu"),
    ]),
    ("u", "u", &[
        ("Masc", "", "uH um unA ave oH oH O o  U uByAm voH  avaH Un uBiH uByaH UnAm uzu"),
        ("Fem", "", "uH um vA ave/vE oH/vAH oH/vAH O/vAm o  U uByAm voH  avaH UH uBiH uByaH UnAm uzu"),
        ("Neut", "", "u u unA une unaH unaH uni u  unI uByAm unoH  Uni Uni uBiH uByaH UnAm uzu"),
    ]),
    ("U", "U", &[("Fem", "", "UH Um vA vE vAH vAH vAm u  vO UByAm voH  vaH UH UBiH UByaH UnAm Uzu")]),
    ("in", "i", &[
        ("Masc", "", "I inam inA ine inaH inaH ini in  inO iByAm inoH  inaH inaH iBiH iByaH inAm izu"),
        ("Neut", "", "i i inA ine inaH inaH ini i  inI iByAm inoH  Ini Ini iBiH iByaH inAm izu"),
        ("Fem", "in", I_FEMININE),
    ]),
    ("an", "a", &[
        ("Masc", "", "A Anam anA/nA ane/ne anaH/naH anaH/naH ani/ni an  AnO aByAm anoH/noH  AnaH anaH/naH aBiH aByaH anAm/nAm asu"),
        ("Neut", "", "a a anA/nA ane/ne anaH/naH anaH/naH ani/ni a  anI aByAm anoH/noH  Ani Ani aBiH aByaH anAm/nAm asu"),
    ]),
    ("as", "aH", &[
        ("Masc Fem", "", "AH asam asA ase asaH asaH asi aH  asO oByAm asoH  asaH asaH oBiH oByaH asAm aHsu"),
        ("Neut", "", "aH aH asA ase asaH asaH asi aH  asI oByAm asoH  AMsi AMsi oBiH oByaH asAm aHsu"),
    ]),
    ("s", "H", &[("Masc Neut", "", "H H/zam zA ze zaH zaH zi H  zO/zI rByAm zoH  zaH zaH rBiH rByaH zAm Hzu")]),
    ("f", "f", &[
        ("Masc", "", "A Aram rA re uH uH ari aH  ArO fByAm roH  AraH Fn fBiH fByaH FRAm fzu"),
        ("Fem", "r", I_FEMININE),
    ]),
    ("t", "t", &[("Masc Fem Neut", "", "t tam tA te taH taH ti t  tO dByAm toH  taH taH dBiH dByaH tAm tsu")]),
    ("d", "t", &[("Masc Fem Neut", "", "t dam dA de daH daH di t  dO dByAm doH  daH daH dBiH dByaH dAm tsu")]),
    ("j", "k", &[("Masc Fem Neut", "", "k jam jA je jaH jaH ji k  jO gByAm joH  jaH jaH gBiH gByaH jAm kzu")]),
];

/// Moods and their endings: third, second and first person, each in three numbers. `_` is a gap.
type Conjugation = &'static [(&'static str, &'static str)];

/// Serves the passive and the future too, whose stems differ.
const THEMATIC: Conjugation = &[
    ("Ind", "ati/ate ataH/ete anti/ante  asi/ase aTaH/eTe aTa/aDve  Ami/e AvaH/Avahe AmaH/Amahe"),
    ("Imp", "atu/atAm atAm antu/antAm  a/asva atam ata/aDvam  Ani Ava Ama"),
    ("Opt", "et/eta etAm eyuH/eran  eH/eTAH etam eta  eyam/eya eva ema/emahi"),
];
const AUGMENTED: Conjugation = &[("Ind", "at/ata atAm/etAm an/anta  aH/aTAH atam ata  am Ava Ama")];
const WEAK_PERFECT: Conjugation = &[("Ind", "e atuH/Ate uH/ire  _ _ _  _ _ _")];
const PERIPHRASTIC: Conjugation = &[("Ind", "Asa AsatuH AsuH  _ _ _  _ _ _")];

struct Paradigm {
    first: u16,
    /// The grammar that its endings decide.
    mask: u32,
    /// Empty for a conjugation.
    lemma_endings: Vec<Vec<Sound>>,
}

pub struct Paradigms {
    pub endings: Vec<Ending>,
    paradigms: Vec<Paradigm>,
}

type Cell = (Vec<Sound>, Tag);

/// Each variant of an ending, and each again with *ṇ* for *n*, as in *rāmeṇa*.
fn variants(prefix: &str, cell: &str) -> Vec<Vec<Sound>> {
    let mut variants: Vec<Vec<Sound>> = Vec::new();
    for variant in cell.split('/').filter(|&variant| variant != "_") {
        let plain: Vec<Sound> = [prefix, variant].concat().into();
        if let Some(at) =
            plain.windows(2).position(|pair| pair[0] == b'n' && (VOWELS.contains(pair[1]) || pair[1] == b'y'))
        {
            variants.push([&plain[..at], b"R", &plain[at + 1..]].concat());
        }
        variants.push(plain);
    }
    variants
}

fn decline(declensions: &[Declension], stem_suffix: &str, compound: &str, base: Tag) -> Vec<Cell> {
    let in_compound = variants(stem_suffix, compound).into_iter();
    let mut cells: Vec<Cell> = in_compound.map(|ending| (ending, base.with(tag::COMPOUND, "Yes"))).collect();
    for (genders, prefix, endings) in declensions {
        for (cell, (number, cases)) in endings.split_whitespace().zip(NOMINAL_CELLS) {
            for (gender, case) in
                genders.split(' ').flat_map(|gender| cases.split(' ').map(move |case| (gender, case)))
            {
                let tag = base.with(tag::GENDER, gender).with(tag::NUMBER, number).with(tag::CASE, case);
                cells.extend(
                    variants(&[stem_suffix, prefix].concat(), cell).into_iter().map(|ending| (ending, tag)),
                );
            }
        }
    }
    cells
}

fn conjugate(conjugation: Conjugation) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (mood, endings) in conjugation {
        for (index, cell) in endings.split_whitespace().enumerate() {
            let tag = Tag::default().with(tag::MOOD, mood).with(tag::PERSON, ["3", "2", "1"][index / 3]);
            let tag = tag.with(tag::NUMBER, ["Sing", "Dual", "Plur"][index % 3]);
            cells.extend(variants("", cell).into_iter().map(|ending| (ending, tag)));
        }
    }
    cells
}

impl Paradigms {
    pub fn new() -> Self {
        let mut paradigms = Self { endings: Vec::new(), paradigms: Vec::new() };
        paradigms.add(vec![(Vec::new(), Tag::default())], "");
        let participle = Tag::default().with(tag::VERB_FORM, "Part");
        let participles = [decline(AT, "", "at", participle), decline(A, "amAn", "a", participle)].concat();
        paradigms.add([conjugate(THEMATIC), participles].concat(), "");
        for conjugation in [AUGMENTED, WEAK_PERFECT, PERIPHRASTIC] {
            paradigms.add(conjugate(conjugation), "");
        }
        for (lemma_endings, compound, declensions) in NOMINALS {
            paradigms.add(decline(declensions, "", compound, Tag::default()), lemma_endings);
        }
        paradigms
    }

    fn add(&mut self, cells: Vec<Cell>, lemma_endings: &str) {
        let first = self.endings.len() as u16;
        let fields =
            [tag::CASE, tag::COMPOUND, tag::GENDER, tag::NUMBER, tag::PERSON, tag::MOOD, tag::VERB_FORM];
        let decided = fields.iter().filter(|&&field| cells.iter().any(|cell| cell.1.get(field) != 0));
        let mask = decided.fold(0, |mask, field| mask | field.mask());
        let lemma_endings = lemma_endings.split_terminator('/').map(Vec::from).collect();
        self.paradigms.push(Paradigm { first, mask, lemma_endings });
        self.endings.extend(cells.into_iter().map(|(sounds, tag)| Ending { paradigm: first, sounds, tag }));
    }

    /// The regular ways to part a form: its stem's length and kind, and its ending's id.
    pub fn partings<'a>(
        &'a self,
        form: &'a [Sound],
        lemma: &'a [Sound],
        tag: Tag,
    ) -> impl Iterator<Item = (usize, StemKind, u16)> + 'a {
        let is_verb = tag.upos() == "VERB";
        self.paradigms[1..].iter().flat_map(move |paradigm| {
            let cells = (paradigm.first..).zip(&self.endings[paradigm.first.into()..]);
            cells.take_while(|(_, ending)| ending.paradigm == paradigm.first).filter_map(
                move |(id, ending)| {
                    if tag.0 & paradigm.mask != ending.tag.0 {
                        return None;
                    }
                    let stem = form.strip_suffix(&ending.sounds[..]).filter(|stem| !stem.is_empty())?;
                    let cited = |end: &Vec<Sound>| lemma.strip_prefix(stem) == Some(end);
                    let kind = StemKind { paradigm: paradigm.first, tag: Tag(tag.0 & !paradigm.mask) };
                    (is_verb || paradigm.lemma_endings.iter().any(cited)).then_some((stem.len(), kind, id))
                },
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stem(form: &str, lemma: &str, upos: &str, feats: &str) -> Option<String> {
        let paradigms = Paradigms::new();
        let parting = paradigms.partings(form.as_bytes(), lemma.as_bytes(), Tag::parse(upos, feats)).next();
        parting.map(|(length, ..)| form[..length].into())
    }

    #[test]
    fn regular_forms_are_parted() {
        assert_eq!(stem("rAmeRa", "rAma", "NOUN", "Case=Ins|Gender=Masc|Number=Sing").unwrap(), "rAm");
        assert_eq!(
            stem("gacCeyuH", "gam", "VERB", "Mood=Opt|Number=Plur|Person=3|Tense=Pres").unwrap(),
            "gacC"
        );
        assert_eq!(stem("BAratEH", "BArata", "NOUN", "Case=Voc|Gender=Masc|Number=Sing"), None);
    }

    #[test]
    fn every_declension_has_every_cell() {
        for (_, _, endings) in NOMINALS.iter().flat_map(|nominal| nominal.2) {
            assert_eq!(endings.split_whitespace().count(), NOMINAL_CELLS.len(), "{endings}");
        }
    }
}
