//! Reads the kāraka treebank, whose rows have a form, the treebank's own tag, a head and a relation.

use std::fs;
use std::path::Path;

use anvaya::internals::{KARAKA_RELATIONS, Lexicon, Node, tagged_node};
use anyhow::{Context, Result, bail, ensure};

#[derive(Default, Clone)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// Counted from 1, with 0 for the root.
    pub heads: Vec<usize>,
    /// Indices into [`KARAKA_RELATIONS`].
    pub relations: Vec<usize>,
}

fn tree(block: &[&str], lexicon: &Lexicon) -> Result<Tree> {
    let mut tree = Tree::default();
    for row in block.iter().filter(|line| !line.starts_with('#')) {
        let [_, form, _, _, tag, _, head, relation, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("{row:?} is not a row of CoNLL-U");
        };
        let relation = KARAKA_RELATIONS.iter().position(|&known| known == relation);
        tree.relations.push(relation.with_context(|| format!("{row:?} has no kāraka relation"))?);
        tree.heads.push(head.parse().with_context(|| format!("{row:?} has no head"))?);
        tree.nodes.push(tagged_node(form, tag, lexicon));
    }
    ensure!(tree.heads.iter().all(|&head| head <= tree.nodes.len()), "a head is outside {block:?}");
    Ok(tree)
}

pub fn read(file: &Path, lexicon: &Lexicon) -> Result<Vec<Tree>> {
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let lines: Vec<&str> = text.lines().collect();
    let blocks = lines.split(|line| line.trim().is_empty()).filter(|block| !block.is_empty());
    blocks.map(|block| tree(block, lexicon)).collect()
}
