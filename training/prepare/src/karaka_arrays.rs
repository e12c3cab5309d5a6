//! Hands the kāraka treebank to PyTorch.

use std::path::Path;

use anvaya::internals::{Lexicon, Row};
use anyhow::Result;

use crate::arrays::{Rows, array, save};
use crate::karaka;

pub fn export(treebank: &Path, lexicon: &Lexicon, run: &Path) -> Result<()> {
    for split in ["train", "dev"] {
        let mut rows = Rows::default();
        let (mut heads, mut relations, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        for tree in karaka::read(&treebank.join(format!("{split}.conllu")), lexicon)? {
            rows.extend(tree.nodes.iter().map(|node| Row::of_word(&node.token, node.doubt)));
            heads.extend(tree.heads.iter().map(|&head| head as i32));
            relations.extend(tree.relations.iter().map(|&relation| relation as u8));
            ends.push(heads.len() as i32);
        }
        let arrays = [
            ("plain", rows.array()?),
            ("heads", array(&heads)?),
            ("relations", array(&relations)?),
            ("ends", array(&ends)?),
        ];
        save(&run.join(format!("stbc-{split}.safetensors")), arrays)?;
    }
    Ok(())
}
