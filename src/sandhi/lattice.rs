//! Every reading of a line that the lexicon allows, and an open path for words that it lacks.

use std::ops::Range;

use super::surface::{Joint, State, Style, Surface};
use crate::features::Token;
use crate::lexicon::{Cursor, Entry, Frequency, Lexicon};
use crate::sound::{AVAGRAHA, Sound};

/// The most letters in an unknown word. A longer run of unknown letters is cut into several.
const LONGEST_UNKNOWN: usize = 28;
/// Most of a line's thousands of words are scraps. Those that counts alone put this far behind are dropped.
const PRIOR_MARGIN: f32 = 14.0;
/// A shorter form is a word only if the corpus has it.
const SHORTEST_UNSEEN: usize = 4;
/// The lemma of an [`Entry`] that is not from the lexicon.
pub(super) const NO_LEMMA: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Origin {
    #[default]
    Lexicon,
    /// An unknown word, analysed by the guess of this rank for its suffix, if there is one.
    Guess(usize),
    /// The reader's own analysis: an index into the lattice's list of them.
    Pinned(usize),
}

/// One word with one analysis, from one state to another.
#[derive(Debug, Clone)]
pub struct Node {
    pub from: usize,
    pub to: usize,
    pub joint: usize,
    pub entry: Entry,
    pub origin: Origin,
    form: Range<usize>,
}

/// A word that must be read at a given place. Each of its analyses is tried; if it has none, it is guessed at.
pub(crate) struct Forced {
    pub start: State,
    pub joint: usize,
    pub form: Vec<Sound>,
    pub analyses: Vec<Result<Entry, Token>>,
}

/// A stretch between two cuts that only forced words may cover.
pub(crate) struct Zone {
    pub cuts: Range<usize>,
    pub words: Vec<Forced>,
}

pub struct Lattice {
    pub surface: Surface,
    /// In the order of their cuts: the first starts the line and the last ends it.
    pub states: Vec<State>,
    /// In the order of their first states.
    pub nodes: Vec<Node>,
    /// For each joint, the state that it leads to.
    targets: Vec<usize>,
    forms: Vec<Sound>,
    pinned: Vec<Token>,
}

impl Lattice {
    pub fn new(surface: Surface, lexicon: &Lexicon) -> Self {
        Self::with_zones(surface, lexicon, &[])
    }

    pub(crate) fn with_zones(surface: Surface, lexicon: &Lexicon, zones: &[Zone]) -> Self {
        let mut states: Vec<State> =
            surface.joints.iter().map(|joint| joint.next).chain([State::default()]).collect();
        states.sort_unstable();
        states.dedup();
        let targets = surface.joints.iter().map(|joint| states.partition_point(|&state| state < joint.next));
        let targets = targets.collect();
        let mut lattice =
            Self { surface, states, nodes: Vec::new(), targets, forms: Vec::new(), pinned: Vec::new() };
        let mut known: Vec<Vec<Node>> =
            (0..lattice.states.len()).map(|from| lattice.known_words(from, lexicon)).collect();
        let starts_word: Vec<bool> = known.iter().map(|words| words.iter().any(Node::is_landmark)).collect();

        // `Some(true)` for a state that is reached and from which an unknown word may start.
        let mut reached = vec![None; lattice.states.len()];
        reached[0] = Some(true);
        for from in 0..lattice.states.len() {
            let Some(anchored) = reached[from] else { continue };
            let start = lattice.states[from];
            let mut words = std::mem::take(&mut known[from]);
            if let Some(zone) = zones.iter().find(|zone| zone.cuts.contains(&start.cut())) {
                words.clear();
                for forced in zone.words.iter().filter(|forced| forced.start == start) {
                    lattice.forced_words(from, forced, lexicon, &mut words);
                }
            } else {
                let limit = zones.iter().map(|zone| zone.cuts.start).filter(|&cut| cut > start.cut()).min();
                if anchored {
                    lattice.unknown_words(from, &starts_word, limit, lexicon, &mut words);
                }
                words.retain(|word| limit.is_none_or(|limit| lattice.states[word.to].cut() <= limit));
            }
            for word in &words {
                let joint = &lattice.surface.joints[word.joint];
                let anchors = word.is_landmark()
                    || joint.spaced
                    || lattice.is_relay(joint)
                    || zones.iter().any(|zone| zone.cuts.end == joint.next.cut());
                reached[word.to] = reached[word.to].max(Some(anchors));
            }
            lattice.nodes.append(&mut words);
        }
        let priors = lattice.nodes.iter().map(|node| Some(node.prior())).collect();
        let mut kept = lattice.promising(priors, PRIOR_MARGIN).into_iter();
        lattice.nodes.retain(|_| kept.next().flatten().is_some());
        lattice
    }

    /// Keeps the scores of the nodes that are on a path within `margin` of the best path.
    pub(super) fn promising(&self, mut scores: Vec<Option<f32>>, margin: f32) -> Vec<Option<f32>> {
        let mut to_state = vec![f32::NEG_INFINITY; self.states.len()];
        let mut from_state = to_state.clone();
        (to_state[0], from_state[self.states.len() - 1]) = (0.0, 0.0);
        let scored = || self.nodes.iter().zip(&scores).filter_map(|(node, score)| Some((node, (*score)?)));
        for (node, score) in scored() {
            to_state[node.to] = to_state[node.to].max(to_state[node.from] + score);
        }
        for (node, score) in scored().rev() {
            from_state[node.from] = from_state[node.from].max(score + from_state[node.to]);
        }
        let least = from_state[0] - margin;
        for (node, score) in self.nodes.iter().zip(&mut scores) {
            *score = score.filter(|score| to_state[node.from] + score + from_state[node.to] > least);
        }
        scores
    }

    fn store(&mut self, form: &[Sound]) -> Range<usize> {
        let start = self.forms.len();
        self.forms.extend_from_slice(form);
        start..self.forms.len()
    }

    fn node(&self, from: usize, joint: usize, form: &Range<usize>, entry: Entry, origin: Origin) -> Node {
        Node { from, to: self.targets[joint], joint, entry, origin, form: form.clone() }
    }

    fn known_words(&mut self, from: usize, lexicon: &Lexicon) -> Vec<Node> {
        let start = self.states[from];
        let cursors =
            start.initial.map_or([Some(lexicon.root()), None], |sound| lexicon.step(lexicon.root(), sound));
        let mut search = Search {
            surface: &self.surface,
            lexicon,
            start,
            spelt: Vec::from_iter(start.initial),
            found: Vec::new(),
            forms: &mut self.forms,
        };
        for cursor in cursors.into_iter().flatten() {
            search.extend(cursor, start.at, false);
        }
        let found = search.found;
        found
            .iter()
            .map(|(joint, form, entry)| self.node(from, *joint, form, *entry, Origin::Lexicon))
            .collect()
    }

    /// A place in a long run of letters where one unknown word may always hand over to another.
    fn is_relay(&self, joint: &Joint) -> bool {
        let no_gap = |mut places: Range<usize>| places.all(|at| !self.surface.is_gap(at));
        let half = LONGEST_UNKNOWN / 2;
        joint.rule == 0
            && joint.at.is_multiple_of(half)
            && (no_gap(joint.at..joint.at + half) || no_gap(joint.at - half..joint.at))
    }

    /// Adds unknown words that end at a space, before a known word, or at the cut `limit`.
    fn unknown_words(
        &mut self,
        from: usize,
        starts_word: &[bool],
        limit: Option<usize>,
        lexicon: &Lexicon,
        words: &mut Vec<Node>,
    ) {
        let start = self.states[from];
        let longest = if self.surface.style == Style::Given { usize::MAX } else { LONGEST_UNKNOWN };
        let known = words.len();
        for at in (start.at..=self.surface.len()).take(longest.saturating_add(1)) {
            for index in self.surface.joints_at(at) {
                let joint = self.surface.joints[index];
                let length = usize::from(start.initial.is_some()) + at - start.at + joint.restored().len();
                let at_gap = joint.spaced || joint.next == self.surface.end();
                // These keep a path open through any letters at all.
                let needed =
                    limit == Some(joint.next.cut()) || self.is_relay(&joint) || at_gap && joint.rule == 0;
                let plausible = length >= 3 && (at_gap || starts_word[self.targets[index]]);
                let attested =
                    || words[..known].iter().any(|word| word.joint == index && word.entry.frequency.all >= 3);
                if (needed || plausible) && length > 0 && joint.next.cut() > start.cut() && !attested() {
                    let form = self.surface.form(start, &joint);
                    if needed || !form.contains(&AVAGRAHA) {
                        self.guessed_words(from, index, &form, needed, lexicon, words);
                    }
                }
            }
            if self.surface.is_gap(at) {
                break;
            }
        }
    }

    fn guessed_words(
        &mut self,
        from: usize,
        joint: usize,
        form: &[Sound],
        needed: bool,
        lexicon: &Lexicon,
        words: &mut Vec<Node>,
    ) {
        let guesses = lexicon.guesses(form);
        let form = self.store(form);
        let unknown = Entry { lemma: NO_LEMMA, ..Entry::default() };
        for (rank, guess) in guesses.iter().enumerate() {
            let frequency = Frequency { all: guess.level, epic: 0 };
            let entry = Entry { tag: guess.tag, ending: guess.suffix.len() as u16, frequency, ..unknown };
            words.push(self.node(from, joint, &form, entry, Origin::Guess(rank)));
        }
        if guesses.is_empty() && needed {
            words.push(self.node(from, joint, &form, unknown, Origin::Guess(0)));
        }
    }

    fn forced_words(&mut self, from: usize, forced: &Forced, lexicon: &Lexicon, words: &mut Vec<Node>) {
        if forced.analyses.is_empty() {
            return self.guessed_words(from, forced.joint, &forced.form, true, lexicon, words);
        }
        let form = self.store(&forced.form);
        for analysis in &forced.analyses {
            let (entry, origin) = match analysis {
                Ok(entry) => (*entry, Origin::Lexicon),
                Err(token) => {
                    self.pinned.push(token.clone());
                    let entry = Entry {
                        lemma: token.lemma_id.unwrap_or(NO_LEMMA),
                        tag: token.tag,
                        ..Entry::default()
                    };
                    (entry, Origin::Pinned(self.pinned.len() - 1))
                }
            };
            words.push(self.node(from, forced.joint, &form, entry, origin));
        }
    }

    pub fn form(&self, node: &Node) -> &[Sound] {
        &self.forms[node.form.clone()]
    }

    /// The cuts at which a node starts and ends.
    pub fn cuts(&self, node: &Node) -> (usize, usize) {
        (self.states[node.from].cut(), self.states[node.to].cut())
    }

    pub fn token(&self, node: &Node, lexicon: &Lexicon) -> Token {
        let form = self.form(node);
        let (lemma, lemma_id) = match node.origin {
            Origin::Pinned(index) => return self.pinned[index].clone(),
            Origin::Lexicon => (lexicon.lemma(node.entry.lemma).to_vec(), Some(node.entry.lemma)),
            Origin::Guess(rank) => {
                let lemma = lexicon.guesses(form).get(rank).map_or(form.to_vec(), |guess| {
                    [&form[..form.len().saturating_sub(guess.strip.into())], &guess.append].concat()
                });
                let id = lexicon.lemma_id(&lemma);
                (lemma, id)
            }
        };
        Token { form: form.to_vec(), lemma, lemma_id, tag: node.entry.tag }
    }
}

impl Node {
    /// Roughly the log of the word's share of the corpus.
    pub(super) fn prior(&self) -> f32 {
        const HALF_OCTAVE: f32 = std::f32::consts::LN_2 / 2.0;
        match (self.origin, self.entry.frequency.all) {
            // Known words cost about this much a letter. Any less, and one unknown word would hide several.
            (Origin::Guess(_), _) => -9.0 - 1.6 * self.form.len() as f32,
            (_, 0) => -18.0 + 0.4 * HALF_OCTAVE * f32::from(self.entry.stem_frequency.all),
            (_, level) => -16.0 + HALF_OCTAVE * f32::from(level),
        }
    }

    /// Whether the word is long and common enough that an unknown word may be looked for beside it.
    fn is_landmark(&self) -> bool {
        let least_length = if self.entry.frequency.all >= 26 { 2 } else { 4 };
        self.origin == Origin::Lexicon && self.entry.frequency.all >= 5 && self.form.len() >= least_length
    }
}

/// A walk through the lexicon along the letters, from one state.
struct Search<'a> {
    surface: &'a Surface,
    lexicon: &'a Lexicon,
    start: State,
    spelt: Vec<Sound>,
    forms: &'a mut Vec<Sound>,
    found: Vec<(usize, Range<usize>, Entry)>,
}

impl Search<'_> {
    fn extend(&mut self, cursor: Cursor, at: usize, inner: bool) {
        let (surface, lexicon) = (self.surface, self.lexicon);
        for index in surface.joints_at(at) {
            let joint = &surface.joints[index];
            if inner && joint.restored().is_empty() || joint.next.cut() <= self.start.cut() {
                continue;
            }
            let form = self.forms.len()..self.forms.len() + self.spelt.len() + joint.restored().len();
            let before = self.found.len();
            lexicon.complete(cursor, joint.restored(), &mut |entry| {
                if entry.frequency.all > 0 || form.len() >= SHORTEST_UNSEEN {
                    self.found.push((index, form.clone(), entry));
                }
            });
            if self.found.len() > before {
                self.forms.extend(self.spelt.iter().chain(joint.restored()));
            }
        }
        surface.steps(at, |step| match step.sound {
            Some(sound) => {
                self.spelt.push(sound);
                for next in lexicon.step(cursor, sound).into_iter().flatten() {
                    self.extend(next, step.to, step.inner);
                }
                self.spelt.pop();
            }
            None if self.spelt.is_empty() => {}
            None => self.extend(cursor, step.to, true),
        });
    }
}
