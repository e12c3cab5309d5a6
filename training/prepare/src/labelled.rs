//! Model-labelled trees: for the epics, which the treebank hardly covers, and for hard Vedic sentences.

use std::collections::HashMap;
use std::path::Path;

use anvaya::internals::RELATIONS;
use anyhow::{Context, Result, ensure};

use crate::arrays::{array, save};
use crate::corpus::Corpus;

const TREES: &str = include_str!("../../labelled-trees.tsv");

/// A sentence, by its chapter's id and the number of words before it there, with each word's arc.
struct Tree {
    chapter: u32,
    start: usize,
    arcs: Vec<(i32, u8)>,
}

fn tree(line: &str) -> Option<Tree> {
    let [chapter, start, arcs] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
    let arc = |arc: &str| {
        let (head, relation) = arc.split_once(':')?;
        Some((head.parse().ok()?, RELATIONS.iter().position(|&known| known == relation)? as u8))
    };
    let arcs = arcs.split(' ').map(arc).collect::<Option<_>>()?;
    Some(Tree { chapter: chapter.parse().ok()?, start: start.parse().ok()?, arcs })
}

fn trees() -> Result<Vec<Tree>> {
    let lines = TREES.lines().filter(|line| !line.starts_with('#'));
    lines
        .map(|line| tree(line).with_context(|| format!("labelled-trees.tsv has a bad line: {line}")))
        .collect()
}

/// Writes the trees of the chapters that the corpus has, with their places among its words.
pub fn export(corpus: &Corpus, path: &Path) -> Result<()> {
    let (mut chapters, mut end) = (HashMap::new(), 0);
    for chapter in &corpus.chapters {
        let start = end;
        end += chapter.words().count();
        chapters.insert(chapter.id, start..end);
    }
    let (mut starts, mut lengths, mut arcs) = (Vec::new(), Vec::new(), Vec::new());
    for tree in trees()? {
        let Some(words) = chapters.get(&tree.chapter) else { continue };
        ensure!(tree.start + tree.arcs.len() <= words.len(), "chapter {} is of another DCS", tree.chapter);
        starts.push((words.start + tree.start) as i32);
        lengths.push(tree.arcs.len() as i32);
        arcs.extend(tree.arcs);
    }
    let (heads, relations): (Vec<i32>, Vec<u8>) = arcs.into_iter().unzip();
    let arrays = [
        ("starts", array(&starts)?),
        ("lengths", array(&lengths)?),
        ("heads", array(&heads)?),
        ("relations", array(&relations)?),
    ];
    save(path, arrays)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_a_tree_from_a_training_chapter() {
        let held_out: Vec<&str> = include_str!("../../held-out.txt").lines().collect();
        let trees = trees().unwrap();
        assert!(trees.len() > 1000);
        for Tree { chapter, start, arcs } in trees {
            assert!(!held_out.contains(&chapter.to_string().as_str()));
            assert_eq!(arcs.iter().filter(|arc| arc.0 == 0).count(), 1);
            let up = |node: i32| if node == 0 { 0 } else { arcs[node as usize - 1].0 };
            let rooted = arcs.iter().all(|arc| arcs.iter().fold(arc.0, |node, _| up(node)) == 0);
            assert!(rooted, "a cycle in chapter {chapter} at word {start}");
        }
    }
}
