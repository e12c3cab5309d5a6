//! A map from runs of sounds to numbers, which is walked a sound at a time.
//!
//! It is one array, written in one pass over sorted keys. A node's children lie side by side, with its
//! value before them, so a step reads one line of the cache.

use crate::sound::{AVAGRAHA, SPACE, Sound};

/// Every sound has a [`code`] below this.
pub(super) const CODES: usize = 64;
/// The code of what is no sound, which no key holds.
pub(super) const NO_SOUND: usize = CODES - 1;
const LONGEST_KEY: usize = 128;
/// A node with this many children has a place for every code instead, so that none is searched for.
const WIDE: u32 = 7;

#[inline(always)]
pub(super) fn code(sound: Sound) -> usize {
    static CODE: [u8; 256] = {
        let mut codes = [NO_SOUND as u8; 256];
        let mut letter = b'A';
        while letter <= b'z' {
            codes[letter as usize] = letter - b'A' + 1;
            letter += 1;
        }
        (codes[SPACE as usize], codes[AVAGRAHA as usize]) = (60, 61);
        codes
    };
    usize::from(CODE[usize::from(sound)]) % CODES
}

/// From the lowest bit: the code that leads to it (6 bits), its number of children up to [`WIDE`] (3),
/// whether it has a value (1), and where its children start (22).
#[derive(Clone, Copy)]
pub(crate) struct Node(u32);

impl Node {
    const HAS_VALUE: u32 = 1 << 9;
    const MOST_CELLS: usize = 1 << 22;

    #[inline(always)]
    fn code(self) -> usize {
        self.0 as usize % CODES
    }

    #[inline(always)]
    fn children(self) -> u32 {
        self.0 >> 6 & WIDE
    }

    #[inline(always)]
    fn start(self) -> usize {
        (self.0 >> 10) as usize
    }

    #[inline(always)]
    pub fn is_leaf(self) -> bool {
        self.children() == 0
    }
}

pub(super) struct Trie {
    cells: Vec<u32>,
    pub root: Node,
}

impl Trie {
    #[inline(always)]
    pub fn child(&self, node: Node, sound: Sound) -> Option<Node> {
        let (start, wanted) = (node.start(), code(sound));
        if node.children() == WIDE {
            let cell = self.cells[start + wanted];
            return (cell != 0).then_some(Node(cell));
        }
        for &cell in &self.cells[start..start + node.children() as usize] {
            if Node(cell).code() == wanted {
                return Some(Node(cell));
            }
        }
        None
    }

    #[inline(always)]
    pub fn value(&self, node: Node) -> Option<[u32; 2]> {
        (node.0 & Node::HAS_VALUE != 0).then(|| [self.cells[node.start() - 2], self.cells[node.start() - 1]])
    }

    pub fn get(&self, key: &[Sound]) -> Option<[u32; 2]> {
        self.value(key.iter().try_fold(self.root, |node, &sound| self.child(node, sound))?)
    }
}

/// A node on the way to the latest key, which may yet get more children.
#[derive(Clone, Copy, Default)]
struct Open {
    /// Where its finished children start among the waiting nodes.
    first_child: usize,
    value: Option<[u32; 2]>,
}

/// Takes keys in alphabetical order, each as a change to the one before. `None` for what is not that.
pub(super) struct Builder {
    cells: Vec<u32>,
    waiting: Vec<u32>,
    /// The root, and a node for each sound of the key.
    path: [Open; LONGEST_KEY + 1],
    key: [Sound; LONGEST_KEY],
    length: usize,
    /// The next sound must be greater than this.
    floor: Sound,
}

impl Builder {
    pub fn with_capacity(cells: usize) -> Self {
        Self {
            cells: Vec::with_capacity(cells.min(Node::MOST_CELLS)),
            waiting: Vec::new(),
            path: [Open::default(); LONGEST_KEY + 1],
            key: [0; LONGEST_KEY],
            length: 0,
            floor: 0,
        }
    }

    pub fn key(&self) -> &[Sound] {
        &self.key[..self.length]
    }

    /// Takes sounds off the end of the key.
    #[inline(always)]
    pub fn drop_last(&mut self, sounds: usize) -> Option<()> {
        let shared = self.length.checked_sub(sounds)?;
        while self.length > shared {
            self.floor = self.key[self.length - 1];
            let node = self.close(code(self.floor))?;
            self.waiting.push(node.0);
            self.length -= 1;
        }
        Some(())
    }

    #[inline(always)]
    pub fn push(&mut self, sound: Sound) -> Option<()> {
        *self.key.get_mut(self.length).filter(|_| sound > self.floor && code(sound) != NO_SOUND)? = sound;
        (self.length, self.floor) = (self.length + 1, 0);
        self.path[self.length] = Open { first_child: self.waiting.len(), value: None };
        Some(())
    }

    /// Gives the key its value.
    #[inline(always)]
    pub fn set(&mut self, value: [u32; 2]) -> Option<()> {
        (self.path[self.length].value.replace(value).is_none() && self.floor == 0).then_some(())
    }

    /// Writes out the value and the children of the deepest open node.
    #[inline(always)]
    fn close(&mut self, code: usize) -> Option<Node> {
        let Open { first_child, value } = self.path[self.length];
        let mut node = code as u32;
        if let Some(value) = value {
            self.cells.extend_from_slice(&value);
            node |= Node::HAS_VALUE;
        }
        let (start, children) = (self.cells.len(), &self.waiting[first_child..]);
        if children.len() < WIDE as usize {
            for &child in children {
                self.cells.push(child);
            }
        } else {
            self.cells.resize(start + CODES, 0);
            for &child in children {
                self.cells[start + Node(child).code()] = child;
            }
        }
        node |= WIDE.min(children.len() as u32) << 6 | (start as u32) << 10;
        self.waiting.truncate(first_child);
        (start < Node::MOST_CELLS).then_some(Node(node))
    }

    pub fn finish(mut self) -> Option<Trie> {
        self.drop_last(self.length)?;
        let root = self.close(0)?;
        self.cells.shrink_to_fit();
        Some(Trie { cells: self.cells, root })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(keys: &[&str]) -> Option<Trie> {
        let mut builder = Builder::with_capacity(0);
        for (key, number) in keys.iter().zip(0..) {
            let shared = key.bytes().zip(builder.key()).take_while(|(a, b)| a == *b).count();
            builder.drop_last(builder.key().len() - shared)?;
            key.bytes().skip(shared).try_for_each(|sound| builder.push(sound))?;
            builder.set([number, 9])?;
        }
        builder.finish()
    }

    #[test]
    fn only_its_keys_are_found() {
        let keys = ["", "'pi", "A", "a", "ca", "ga", "gam", "gata", "i", "na", "sa", "tad"];
        let trie = build(&keys).unwrap();
        assert!(keys.iter().zip(0..).all(|(key, number)| trie.get(key.as_bytes()) == Some([number, 9])));
        assert!(["g", "gat", "gami", "u", "?", "ga?"].iter().all(|key| trie.get(key.as_bytes()).is_none()));
    }

    #[test]
    fn keys_must_be_short_sorted_sounds() {
        let long = "a".repeat(LONGEST_KEY + 1);
        let faulty: [&[&str]; 5] = [&["na", "ca"], &["ca", "ca"], &["gam", "ga"], &["c?"], &[&long]];
        assert!(faulty.iter().all(|keys| build(keys).is_none()));
    }
}
