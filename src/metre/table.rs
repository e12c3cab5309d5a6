//! The metres that count syllables. In a pattern `-` is heavy, `u` is light, and `x` is either.

/// A variety's name, empty if it has none, and its pattern.
pub(super) type Shape = (&'static str, &'static str);

pub(super) struct Prosody {
    pub name: &'static str,
    /// What the first and third quarters of a verse may be. On a tie the earlier shape wins.
    pub odd: &'static [Shape],
    pub even: &'static [Shape],
}

/// The second and third syllables are never both light, and a vipulā follows a heavy fourth.
#[rustfmt::skip]
const SHLOKA_ODD: &[Shape] = &[
    ("pathyā", "x-xxu--x"), ("pathyā", "xu-xu--x"),
    ("na-vipulā", "x-x-uuux"), ("na-vipulā", "xu--uuux"),
    ("bha-vipulā", "x-x--uux"), ("bha-vipulā", "xu---uux"),
    ("ma-vipulā", "x-x----x"), ("ma-vipulā", "xu-----x"),
    ("ra-vipulā", "x-x--u-x"), ("ra-vipulā", "xu---u-x"),
    // Two light syllables may stand for the first, as in *janamejayasya rājarṣeḥ*.
    ("hypermetric", "uuxxxu--x"), ("hypermetric", "uuxx-xxxx"),
];
/// Nor are the second to fourth syllables `-u-`.
const SHLOKA_EVEN: &[Shape] =
    &[("", "x--xu-ux"), ("", "x-uuu-ux"), ("", "xu-xu-ux"), ("hypermetric", "uuxxxu-ux")];

/// In the epic only the last four syllables are fixed, and one more may come before them.
#[rustfmt::skip]
const TRISHTUBH_OR_JAGATI: &[Shape] = &[
    ("indravajrā", "--u--uu-u-x"), ("upendravajrā", "u-u--uu-u-x"),
    ("śālinī", "-----u--u-x"), ("vātormī", "----uu--u-x"),
    ("", "xxxxxxx-u-x"), ("hypermetric", "xxxxxxxx-u-x"),
    ("vaṃśastha", "u-u--uu-u-ux"), ("indravaṃśā", "--u--uu-u-ux"),
    ("", "xxxxxxx-u-ux"), ("hypermetric", "xxxxxxxx-u-ux"),
];
const TRISHTUBH: &[Shape] = TRISHTUBH_OR_JAGATI.split_at(6).0;
const JAGATI: &[Shape] = TRISHTUBH_OR_JAGATI.split_at(6).1;

macro_rules! fixed {
    ($name:literal, $all:literal) => {
        fixed!($name, $all, $all)
    };
    ($name:literal, $odd:literal, $even:literal) => {
        Prosody { name: $name, odd: &[("", $odd)], even: &[("", $even)] }
    };
}

/// The first that fits names the line, so the looser metres come last.
pub(super) const PROSODIES: &[Prosody] = &[
    fixed!("pramāṇikā", "u-u-u-ux"),
    fixed!("rathoddhatā", "-u-uuu-u-ux"),
    fixed!("svāgatā", "-u-uuu-uu-x"),
    fixed!("dodhaka", "-uu-uu-uu-x"),
    fixed!("drutavilambita", "uuu-uu-uu-ux"),
    fixed!("toṭaka", "uu-uu-uu-uux"),
    fixed!("bhujaṅgaprayāta", "u--u--u--u-x"),
    fixed!("sragviṇī", "-u--u--u--ux"),
    fixed!("pramitākṣarā", "uu-u-uuu-uux"),
    fixed!("vaiśvadevī", "------u--u-x"),
    fixed!("praharṣiṇī", "---uuuu-u-u-x"),
    fixed!("rucirā", "u-u-uuuu-u-ux"),
    fixed!("mañjubhāṣiṇī", "uu-u-uuu-u-ux"),
    fixed!("mattamayūra", "-----uu--uu-x"),
    fixed!("vasantatilakā", "--u-uuu-uu-u-x"),
    fixed!("mālinī", "uuuuuu---u--u-x"),
    fixed!("pañcacāmara", "u-u-u-u-u-u-u-ux"),
    fixed!("śikhariṇī", "u-----uuuuu--uuux"),
    fixed!("mandākrāntā", "----uuuuu--u--u-x"),
    fixed!("hariṇī", "uuuuu-----u-uu-ux"),
    fixed!("pṛthvī", "u-uuu-u-uuu-u--ux"),
    fixed!("śārdūlavikrīḍita", "---uu-u-uuu---u--ux"),
    fixed!("sragdharā", "----u--uuuuuu--u--u-x"),
    fixed!("viyoginī", "uu-uu-u-ux", "uu--uu-u-ux"),
    fixed!("mālabhāriṇī", "uu-uu-u-u-x", "uu--uu-u-u-x"),
    fixed!("aparavaktra", "uuuuuu-u-ux", "uuuu-uu-u-ux"),
    fixed!("puṣpitāgrā", "uuuuuu-u-u-x", "uuuu-uu-u-u-x"),
    Prosody { name: "śloka", odd: SHLOKA_ODD, even: SHLOKA_EVEN },
    Prosody { name: "triṣṭubh", odd: TRISHTUBH, even: TRISHTUBH },
    Prosody { name: "jagatī", odd: JAGATI, even: JAGATI },
    Prosody { name: "triṣṭubh-jagatī", odd: TRISHTUBH_OR_JAGATI, even: TRISHTUBH_OR_JAGATI },
];
