//! How each romanisation spells each sound.

use std::sync::OnceLock;

use super::Scheme;
use crate::sound::{Sound, Sounds};

/// The order of every alphabet below.
const SOUNDS: &[Sound] = b"aAiIuUfFxXeEoOMHkKgGNcCjJYwWqQRtTdDnpPbBmyrlvSzsh'";

/// The standard spellings, which are the ones we write.
fn alphabet(scheme: Scheme) -> &'static str {
    match scheme {
        Scheme::Iso15919 => {
            "a ā i ī u ū r̥ r̥̄ l̥ l̥̄ ē ai ō au ṁ ḥ k kh g gh ṅ c ch j jh ñ ṭ ṭh ḍ ḍh ṇ t th d dh n p ph b bh m \
             y r l v ś ṣ s h ’"
        }
        Scheme::HarvardKyoto => {
            "a A i I u U R RR lR lRR e ai o au M H k kh g gh G c ch j jh J T Th D Dh N t th d dh n p ph b bh m \
             y r l v z S s h '"
        }
        Scheme::Itrans => {
            "a A i I u U RRi RRI LLi LLI e ai o au M H k kh g gh ~N ch Ch j jh ~n T Th D Dh N t th d dh n \
             p ph b bh m y r l v sh Sh s h .a"
        }
        Scheme::Slp1 => {
            "a A i I u U f F x X e E o O M H k K g G N c C j J Y w W q Q R t T d D n p P b B m y r l v S z s h '"
        }
        Scheme::Velthuis => {
            "a aa i ii u uu .r .rr .l .ll e ai o au .m .h k kh g gh \"n c ch j jh ~n .t .th .d .dh .n \
             t th d dh n p ph b bh m y r l v \"s .s s h .a"
        }
        Scheme::Wx => {
            "a A i I u U q Q L LY e E o O M H k K g G f c C j J F t T d D N w W x X n p P b B m y r l v S R s h '"
        }
        Scheme::Devotional => {
            "a ā i ī u ū ṛi ṝi ḷi ḹi e ai o au ṁ ḥ k kh g gh ṅ ch chh j jh ñ ṭ ṭh ḍ ḍh ṇ t th d dh n \
             p ph b bh m y r l v śh ṣh s h '"
        }
        Scheme::NoDiacritics => {
            "a a i i u u ri ri li li e ai o au m h k kh g gh n ch chh j jh n t th d dh n t th d dh n \
             p ph b bh m y r l v sh sh s h '"
        }
        _ => {
            "a ā i ī u ū ṛ ṝ ḷ ḹ e ai o au ṃ ḥ k kh g gh ṅ c ch j jh ñ ṭ ṭh ḍ ḍh ṇ t th d dh n p ph b bh m \
             y r l v ś ṣ s h '"
        }
    }
}

/// Further spellings, as `letters=sounds`. After a `/` come the other sounds that the last could be.
/// The sound `~` is a candrabindu.
fn variants(scheme: Scheme) -> &'static str {
    match scheme {
        Scheme::HarvardKyoto => "~=~ L=q/l",
        Scheme::Itrans => {
            "aa=A ii=I ee=I uu=U oo=U R^i=f R^I=F L^i=x L^I=X Ri=f .n=M .m=M .N=~ {\\m+}=M N^=N JN=Y c=c chh=C \
             cch=cC shh=z S=z x=kz ksh=kz kshh=kz GY=jY dny=jY w=v L=q/l OM=oM AUM=oM .h= _= {}="
        }
        Scheme::Slp1 => "~=~ L=q/l Z=H V=H",
        Scheme::Velthuis => ".R=F .L=X ~m=~ .o=oM ;n=N ;s=S {}=",
        Scheme::Wx => "z=~ Z='",
        Scheme::Devotional => "ṛī=F w=v sh=S/z ksh=kz kśh=kz śht=zw ṣht=zw sht=zw cch=cC Ch=C ï=i ü=u",
        Scheme::NoDiacritics => {
            "a=a/A i=i/I u=u/U aa=A ee=I ii=I oo=U uu=U t=t/w th=T/W d=d/q dh=D/Q n=n/RYNM m=m/M h=h/H s=s/Sz \
             sh=S/z ksh=kz x=kz ch=c/C chh=C cch=cC w=v jn=jY"
        }
        _ => "ï=i ü=u",
    }
}

/// A way of spelling one sound or a few.
pub(super) struct Entry {
    pub letters: Vec<char>,
    pub sounds: &'static [Sound],
    pub others: Sounds,
}

/// A scheme's spellings by their first letter, the longest first.
pub(super) struct Table(Vec<Vec<Entry>>);

impl Table {
    const BUCKETS: usize = 128;

    pub fn of(scheme: Scheme) -> &'static Self {
        static TABLES: [OnceLock<Table>; Scheme::ALL.len()] = [const { OnceLock::new() }; Scheme::ALL.len()];
        TABLES[scheme as usize].get_or_init(|| Self::new(scheme))
    }

    /// Of two entries with the same letters the earlier counts.
    fn new(scheme: Scheme) -> Self {
        let standard = |scheme| {
            let spellings = alphabet(scheme).split(' ').zip(SOUNDS.chunks(1));
            spellings.filter(|(letters, _)| *letters != "'").map(|(letters, sounds)| (letters, sounds, ""))
        };
        let mut entries: Vec<_> = (variants(scheme).split(' ').filter_map(|entry| entry.split_once('=')))
            .map(|(letters, sounds)| (letters, sounds.split_once('/').unwrap_or((sounds, ""))))
            .map(|(letters, (sounds, others))| (letters, sounds.as_bytes(), others))
            .collect();
        // ISO 15919's own letters are folded into IAST's before they are looked up.
        if !matches!(scheme, Scheme::Iso15919 | Scheme::NoDiacritics) {
            entries.extend(standard(scheme));
        }
        if !is_ascii(scheme) {
            entries.extend(standard(Scheme::Iast));
        }
        let mut buckets: Vec<Vec<Entry>> = (0..Self::BUCKETS).map(|_| Vec::new()).collect();
        for (letters, sounds, others) in entries {
            let letters: Vec<char> = letters.chars().collect();
            let bucket = &mut buckets[letters[0] as usize % Self::BUCKETS];
            let place = bucket.partition_point(|entry| entry.letters.len() >= letters.len());
            bucket.insert(place, Entry { letters, sounds, others: Sounds::of(others.as_bytes()) });
        }
        Self(buckets)
    }

    /// The entries that may start with a letter.
    pub fn starting(&self, first: char) -> &[Entry] {
        &self.0[first as usize % Self::BUCKETS]
    }
}

/// Whether a scheme has ASCII's letters only, and so tells capitals from small letters.
pub(super) fn is_ascii(scheme: Scheme) -> bool {
    matches!(scheme, Scheme::HarvardKyoto | Scheme::Itrans | Scheme::Slp1 | Scheme::Velthuis | Scheme::Wx)
}

pub(super) fn spell(sound: Sound, scheme: Scheme) -> &'static str {
    alphabet(scheme)
        .split(' ')
        .zip(SOUNDS)
        .find(|(_, known)| **known == sound)
        .map_or("", |(letters, _)| letters)
}
