//! A line's letters, and every place in them where one word could end and the next begin.

use std::ops::Range;

use super::rules::{RULES, Right, RuleSet, VOICED};
use super::states::States;
use crate::sound::{AVAGRAHA, CONSONANTS, SPACE, Sound, Sounds, class_nasal};
use crate::stream::Letter;

/// Where a word starts: at letter `at` or, if sandhi changed its first sound, with `initial` before that letter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub at: usize,
    pub initial: Option<Sound>,
}

impl State {
    /// The state's place along the line, whichever the initial sound is. Every word moves it forward.
    #[inline]
    pub fn cut(self) -> usize {
        2 * self.at - usize::from(self.initial.is_some())
    }
}

impl Ord for State {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.cut(), self.initial).cmp(&(other.cut(), other.initial))
    }
}

impl PartialOrd for State {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// A rule that fits the letters at some place.
#[derive(Debug, Clone, Copy)]
pub struct Joint {
    pub rule: usize,
    /// The first word's letters are unchanged up to here...
    pub at: usize,
    /// ...and end here.
    pub left_end: usize,
    pub right_start: usize,
    pub next: State,
    /// The second word's first sound; a space at the end of the line.
    pub next_sound: Sound,
    pub spaced: bool,
}

impl Joint {
    /// The sounds that the first word ends with, in place of its changed letters.
    #[inline]
    pub fn restored(&self) -> &'static [Sound] {
        RULES[self.rule].left
    }
}

/// How a line uses spaces, which decides what a missing one means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Words are parted wherever they can be: *evam uktvā*.
    Spaced,
    /// A final consonant is joined to the next word, as in Devanagari: *evamuktvā*.
    Closed,
    Solid,
    /// Words are written without sandhi.
    Split,
    /// Lines run together, so that sandhi fails now and then.
    Running,
    /// The words are known already, with a space between each two.
    Given,
}

fn style(sounds: &[Sound]) -> Style {
    let gaps = || sounds.windows(3).filter(|gap| gap[1] == SPACE);
    let unjoined = gaps().any(|gap| gap[0] == b'H' && VOICED.contains(gap[2]));
    if unjoined {
        let joined = gaps().any(|gap| Sounds::of(b"oMSy").contains(gap[0]));
        if joined { Style::Running } else { Style::Split }
    } else if sounds.len() > 25 * (gaps().count() + 1) {
        Style::Solid
    } else if gaps().any(|gap| CONSONANTS.contains(gap[0])) {
        Style::Spaced
    } else {
        Style::Closed
    }
}

/// One way to take the letters at some place as a word's next sound.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// `None` for a letter that is passed over.
    pub sound: Option<Sound>,
    pub to: usize,
    /// The spelling is possible only inside a word.
    pub inner: bool,
}

pub struct Surface {
    pub sounds: Vec<Sound>,
    pub style: Style,
    pub joints: Vec<Joint>,
    /// For each letter, all that it may stand for.
    readings: Vec<Sounds>,
    steps: Vec<Step>,
    /// For each place, and one more, its first joint and its first step.
    firsts: Vec<(usize, usize)>,
}

const VOCALIC_R: Sounds = Sounds::of(b"fF");

impl Surface {
    pub fn new(letters: &[Letter]) -> Self {
        let sounds: Vec<Sound> = letters.iter().map(|letter| letter.sound).collect();
        let readings =
            letters.iter().map(|letter| Sounds::of(&[letter.sound]).union(letter.others)).collect();
        Self::with_joints(style(&sounds), sounds, readings)
    }

    /// For letters that are spelt exactly.
    #[cfg(any(test, feature = "training"))]
    pub fn exact(sounds: Vec<Sound>) -> Self {
        let readings = sounds.chunks(1).map(Sounds::of).collect();
        Self::with_joints(style(&sounds), sounds, readings)
    }

    /// For words that are already split. None may be empty or hold a space.
    pub fn given(forms: &[Vec<Sound>]) -> Self {
        let sounds = forms.join(&SPACE);
        let readings = sounds.chunks(1).map(Sounds::of).collect();
        Self::with_joints(Style::Given, sounds, readings)
    }

    fn with_joints(style: Style, sounds: Vec<Sound>, readings: Vec<Sounds>) -> Self {
        let places = sounds.len() + 1;
        let (joints, firsts) = (Vec::with_capacity(4 * places), Vec::with_capacity(places + 1));
        let mut surface = Self { sounds, style, joints, readings, steps: Vec::new(), firsts };
        let mut steps = Vec::with_capacity(places + places / 4);
        for at in 0..places {
            surface.firsts.push((surface.joints.len(), steps.len()));
            let rules = match style {
                Style::Given if surface.is_gap(at) => RuleSet::UNCHANGED,
                Style::Given => RuleSet::NONE,
                _ => RuleSet::starting_with(surface.readings.get(at).copied().unwrap_or_default()),
            };
            for rule in rules {
                if let Some(joint) = surface.joint(rule, at) {
                    surface.joints.push(joint);
                }
            }
            surface.find_steps(at, &mut steps);
        }
        surface.firsts.push((surface.joints.len(), steps.len()));
        surface.steps = steps;
        surface
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.sounds.len()
    }

    #[inline]
    pub fn end(&self) -> State {
        State { at: self.len(), initial: None }
    }

    /// Whether there is a space here, or the line is over.
    #[inline]
    pub fn is_gap(&self, at: usize) -> bool {
        self.sounds.get(at).is_none_or(|&sound| sound == SPACE)
    }

    /// The joints whose [`Joint::at`] is this place.
    #[inline]
    pub fn joints_at(&self, at: usize) -> Range<usize> {
        self.firsts[at].0..self.firsts[at + 1].0
    }

    /// Each way in which a word can go on at this place.
    #[inline]
    pub(super) fn steps(&self, at: usize) -> &[Step] {
        &self.steps[self.firsts[at].1..self.firsts[at + 1].1]
    }

    /// The place after `written`, if it stands at `at`.
    #[inline(always)]
    fn after(&self, written: &[Sound], mut at: usize) -> Option<usize> {
        for &sound in written {
            if *self.sounds.get(at)? != sound
                && (!self.readings[at].contains(sound) || VOCALIC_R.contains(sound))
            {
                return None;
            }
            at += 1;
        }
        Some(at)
    }

    #[inline(always)]
    fn joint(&self, index: usize, at: usize) -> Option<Joint> {
        let rule = &RULES[index];
        let left_end = self.after(rule.left_written, at)?;
        if left_end == 0 || self.is_gap(left_end - 1) {
            return None;
        }
        let spaced = self.sounds.get(left_end) == Some(&SPACE);
        let resumes = left_end + usize::from(spaced);
        let (right_start, next) = match rule.right {
            Right::Before(sounds) if !self.readings.get(resumes)?.meets(sounds) => return None,
            Right::Any | Right::Before(_) => (resumes, State { at: resumes, initial: None }),
            Right::Changed(_, _) if resumes == self.len() => return None,
            Right::Changed(sound, written) => {
                (resumes, State { at: self.after(written, resumes)?, initial: Some(sound) })
            }
            Right::Fused(sound) => {
                // Some editions mark a merged a or ā with avagrahas: sadā'pi.
                let marks = self.sounds[resumes..].iter().take(2).take_while(|&&s| s == AVAGRAHA).count();
                let at = if marks > 0 && rule.left_written == b"A" { resumes + marks } else { left_end };
                (left_end - 1, State { at, initial: Some(sound) })
            }
        };
        let next_sound = next.initial.or(self.sounds.get(next.at).copied()).unwrap_or(SPACE);
        Some(Joint {
            rule: index,
            at,
            left_end,
            right_start,
            next,
            next_sound,
            spaced: spaced && right_start == resumes,
        })
    }

    fn find_steps(&self, at: usize, steps: &mut Vec<Step>) {
        let Some((&letter, rest)) = self.sounds[at..].split_first() else { return };
        let following = self.readings.get(at + 1).copied().unwrap_or_default();
        let mut inner = Sounds::NONE;
        for sound in self.readings[at].iter() {
            let spelt_ri = letter == b'r' && VOCALIC_R.contains(sound);
            if !spelt_ri || !self.is_gap(at + 1) {
                steps.push(Step { sound: Some(sound), to: at + 1 + usize::from(spelt_ri), inner: false });
            }
            for next in following.iter() {
                inner = inner.union(Sounds::of(inner_variant(sound, next).as_slice()));
            }
        }
        for sound in inner.iter().filter(|&sound| !self.readings[at].contains(sound)) {
            steps.push(Step { sound: Some(sound), to: at + 1, inner: true });
        }
        // Editions write kaś cit apart, and older ones double a consonant after r: dharmma.
        let enclitic = letter == SPACE && self.style != Style::Given && is_enclitic(rest);
        let doubled = at > 0 && self.sounds[at - 1] == b'r' && doubles(letter, rest.first().copied());
        if enclitic || doubled {
            steps.push(Step { sound: None, to: at + 1, inner: true });
        }
    }

    /// The joints at which a word of this form, starting in this state, can end.
    pub fn follow(&self, start: State, form: &[Sound]) -> Vec<usize> {
        let mut ends = Vec::new();
        if let Some(rest) = form.strip_prefix(start.initial.as_slice()) {
            self.follow_from(start.at, rest, false, &mut ends);
        }
        ends.retain(|&joint| self.joints[joint].next.cut() > start.cut());
        ends
    }

    fn follow_from(&self, at: usize, rest: &[Sound], inner: bool, ends: &mut Vec<usize>) {
        if !(inner && rest.is_empty()) {
            ends.extend(self.joints_at(at).filter(|&joint| self.joints[joint].restored() == rest));
        }
        let Some((&first, tail)) = rest.split_first() else { return };
        for step in self.steps(at) {
            match step.sound {
                None => self.follow_from(step.to, rest, true, ends),
                Some(sound) if sound == first => self.follow_from(step.to, tail, step.inner, ends),
                Some(_) => {}
            }
        }
    }

    /// For each of a run of forms, the states and joints between which it can stand, when the run
    /// goes from one of `starts` to a joint that `ends` it. `None` if the forms do not join so.
    pub fn links(
        &self,
        mut starts: Vec<State>,
        forms: &[Vec<Sound>],
        ends: impl Fn(&Joint) -> bool,
    ) -> Option<Vec<Vec<(State, usize)>>> {
        let mut links: Vec<Vec<(State, usize)>> = Vec::new();
        for form in forms {
            starts = States::new(&mut starts.iter().copied()).all;
            let from = |&start: &State| self.follow(start, form).into_iter().map(move |joint| (start, joint));
            let found: Vec<_> = starts.iter().flat_map(from).collect();
            starts = found.iter().map(|&(_, joint)| self.joints[joint].next).collect();
            links.push(found);
        }
        links.last_mut()?.retain(|&(_, joint)| ends(&self.joints[joint]));
        for word in (1..links.len()).rev() {
            let (earlier, later) = links.split_at_mut(word);
            earlier[word - 1]
                .retain(|&(_, joint)| later[0].iter().any(|link| link.0 == self.joints[joint].next));
        }
        (!links[0].is_empty()).then_some(links)
    }

    /// The form of a word that starts in this state and ends at this joint, letter for letter.
    #[cfg(feature = "training")]
    pub fn form(&self, start: State, joint: &Joint) -> Vec<Sound> {
        [start.initial.as_slice(), &self.sounds[start.at..joint.at], joint.restored()].concat()
    }
}

/// The other spelling of a sound inside a word: *saṃkhye* and *saṅkhye*, *manaḥsu* and *manassu*.
pub(crate) fn inner_variant(sound: Sound, next: Sound) -> Option<Sound> {
    match (sound, next) {
        (b'M', b'n' | b'm') => Some(next),
        (b'M', _) => class_nasal(next),
        (b'H', b's' | b'S' | b'z') => Some(next),
        (b's' | b'S' | b'z', _) if sound == next => Some(b'H'),
        (b'n' | b'm', _) if sound == next => Some(b'M'),
        _ => (class_nasal(next) == Some(sound)).then_some(b'M'),
    }
}

fn is_enclitic(rest: &[Sound]) -> bool {
    matches!(rest, [b'c', b'i', b't' | b'd' | b'c' | b'j' | b'n' | b'l', ..] | [b'c', b'a', b'n', ..])
}

fn doubles(letter: Sound, next: Option<Sound>) -> bool {
    CONSONANTS.contains(letter) && (next == Some(letter) || letter == b'd' && next == Some(b'D'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joins(written: &str, forms: &[&str]) -> bool {
        let surface = Surface::exact(written.into());
        let forms: Vec<Vec<u8>> = forms.iter().map(|&form| form.into()).collect();
        surface.links(vec![State::default()], &forms, |joint| joint.next == surface.end()).is_some()
    }

    #[test]
    fn words_join_by_sandhi() {
        assert!(joins("cEva", &["ca", "eva"]));
        assert!(joins("paSyEtAM", &["paSya", "etAm"]));
        assert!(joins("visfjecCivam", &["visfjet", "Sivam"]));
        assert!(joins("so 'pyAha", &["saH", "api", "Aha"]));
        assert!(joins("maharziH", &["mahA", "fziH"]));
        assert!(joins("sadA''sIt", &["sadA", "AsIt"]));
        assert!(joins("cAhatvA", &["ca", "a", "hatvA"]));
        assert!(joins("kaS cid DarmmaH", &["kaScit", "DarmaH"]));
    }

    #[test]
    fn wrong_sandhi_does_not_join() {
        assert!(!joins("ceva", &["ca", "eva"]));
        assert!(!joins("rAmo tatra", &["rAmaH", "tatra"]));
        assert!(!joins("vilAsabanDuH", &["vilAsam", "banDuH"]));
    }

    #[test]
    fn inner_spellings_are_one_word() {
        assert!(joins("saNKye", &["saMKye"]) && joins("aMgam", &["aNgam"]));
        assert!(joins("manassu", &["manaHsu"]) && joins("manaHsu", &["manassu"]));
    }
}
