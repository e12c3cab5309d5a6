//! Hands kāraka trees to PyTorch: the treebank's, and those converted from the DCS.

use std::fs;
use std::ops::Range;
use std::path::Path;

use anvaya::internals::{Lexicon, Node, Token, karaka_node, karaka_row, tag};
use anvaya::{Conllu, Model};
use anyhow::{Context, Result, ensure};
use safetensors::SafeTensors;

use crate::arrays::{Rows, array, save};
use crate::corpus::Corpus;
use crate::karaka::{self, Tree};
use crate::karaka_convert::convert;

/// The lengths of the DCS's sentences that are worth converting.
const LENGTHS: Range<usize> = 4..26;
/// One in this many of the epics' automatic trees is converted.
const AUTOMATIC_STEP: usize = 2;
/// Particles that lean on the word before them, in the lexicon's letters.
const ENCLITICS: [&[u8]; 10] = [b"ca", b"vA", b"api", b"eva", b"iva", b"tu", b"hi", b"iti", b"sma", b"saha"];

/// The step of training that wrote UD trees.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Source {
    Labelled,
    Silver,
}

fn nodes(trees: &[Tree]) -> impl Iterator<Item = &Node> {
    trees.iter().flat_map(|tree| &tree.nodes)
}

fn write(trees: &[Tree], path: &Path) -> Result<()> {
    let mut rows = Rows::default();
    rows.extend(nodes(trees).map(karaka_row));
    let is =
        |test: fn(&Token) -> bool| nodes(trees).map(|node| test(&node.token).into()).collect::<Vec<u8>>();
    let enclitic = is(|token| ENCLITICS.contains(&&token.lemma[..]));
    let finite = is(|token| token.tag.get(tag::MOOD) != 0);
    let (mut heads, mut relations, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    for tree in trees {
        heads.extend(tree.heads.iter().map(|&head| head as i32));
        relations.extend(tree.relations.iter().map(|&relation| relation as u8));
        ends.push(heads.len() as i32);
    }
    let arrays = [
        ("rows", rows.array()?),
        ("table", rows.table_size()?),
        ("enclitic", array(&enclitic)?),
        ("finite", array(&finite)?),
        ("heads", array(&heads)?),
        ("relations", array(&relations)?),
        ("ends", array(&ends)?),
    ];
    save(path, arrays)
}

/// The file's words as `--retag` analyses them.
fn retagged(file: &Path, model: &Model, lexicon: &Lexicon) -> Result<Vec<Node>> {
    let mut nodes = Vec::new();
    for mut document in Conllu::read("", &fs::read_to_string(file)?, None)? {
        document.retag(model)?;
        let words = document.doc().sentences.iter().flat_map(|sentence| &sentence.words);
        nodes.extend(words.map(|word| karaka_node(word, lexicon)));
    }
    Ok(nodes)
}

/// Writes the training sentences twice: with the treebank's tags, and with those that the run's packs predict.
pub fn export_treebank(treebank: &Path, lexicon: &Lexicon, run: &Path) -> Result<()> {
    let model = Model::from_packs(|name| fs::read(run.join(format!("{name}.pack"))).ok())?;
    let file = treebank.join("train.conllu");
    let mut trees = karaka::read(&file, lexicon)?;
    write(&trees, &run.join("karaka-train.safetensors"))?;
    let predicted = retagged(&file, &model, lexicon)?;
    ensure!(predicted.len() == nodes(&trees).count(), "{} has rows that are not words", file.display());
    trees.iter_mut().flat_map(|tree| &mut tree.nodes).zip(predicted).for_each(|(node, new)| *node = new);
    write(&trees, &run.join("karaka-train-retagged.safetensors"))
}

/// An array of whole numbers below 2³², of any width.
fn numbers(run: &Path, file: &str, name: &str) -> Result<Vec<usize>> {
    let bytes = fs::read(run.join(format!("{file}.safetensors")))
        .with_context(|| format!("run the {file} step first"))?;
    let tensor = SafeTensors::deserialize(&bytes)?.tensor(name)?;
    let number =
        |bytes: &[u8]| bytes.iter().take(4).rfold(0, |number, &byte| number << 8 | usize::from(byte));
    Ok(tensor.data().chunks(tensor.dtype().bitsize() / 8).map(number).collect())
}

pub fn export_converted(source: Source, corpus: &Corpus, lexicon: &Lexicon, run: &Path) -> Result<()> {
    let words: Vec<_> =
        corpus.chapters.iter().flat_map(|chapter| chapter.words().map(|word| (word, chapter.epic))).collect();
    let converted = |start: usize, arcs: &[(usize, usize)]| {
        LENGTHS.contains(&arcs.len()).then_some(())?;
        let tokens: Vec<Token> =
            words[start..][..arcs.len()].iter().map(|word| corpus.token(word.0)).collect();
        convert(&tokens, arcs, lexicon).filter(|tree| tree.nodes.len() > 2)
    };
    let file = match source {
        Source::Labelled => "labelled",
        Source::Silver => "silver",
    };
    let column = |name: &str| numbers(run, file, name);
    let arcs: Vec<(usize, usize)> = column("heads")?.into_iter().zip(column("relations")?).collect();
    let trees: Vec<Tree> = match source {
        Source::Labelled => {
            let mut rest = &arcs[..];
            let sentences = column("starts")?.into_iter().zip(column("lengths")?);
            sentences.filter_map(|(start, length)| converted(start, rest.split_off(..length)?)).collect()
        }
        Source::Silver => {
            let ends = column("ends")?;
            let sentences = ends.windows(2).filter(|ends| words[ends[0]].1).step_by(AUTOMATIC_STEP);
            sentences.filter_map(|ends| converted(ends[0], &arcs[ends[0]..ends[1]])).collect()
        }
    };
    write(&trees, &run.join(format!("karaka-{file}.safetensors")))
}
