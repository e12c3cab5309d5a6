//! The inputs that Hellwig (2016) compares for sentence detection, and the pack of the CRF detector.

mod association;
mod morphological;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use anvaya::Punctuation;
use anvaya::internals::crf::{self, Crf, INDECLINABLE, LEMMA};
use anvaya::internals::{Row, Token, pack};
use anyhow::{Context, Result};
use safetensors::SafeTensors;

use crate::arrays::{Rows, array, save};
use crate::corpus::{Block, Chapter, Corpus, Word};
use crate::networks::floats;
use crate::words::is_complete;
use crate::write_pack;

const INDECLINABLES: usize = 100;
/// The CRF's pack before it has weights.
const UNTRAINED: &str = "untrained-crf";

fn is_stop(word: &Word) -> bool {
    word.punctuation == Some(Punctuation::FullStop)
}

/// An epic's chapter, in lines of verse, with every sentence end marked.
fn is_usable(chapter: &Chapter) -> bool {
    let words: Vec<&Word> = chapter.words().collect();
    let lengths: Vec<usize> = words.split_inclusive(|word| is_stop(word)).map(<[_]>::len).collect();
    chapter.epic && is_complete(&lengths) && !chapter.blocks.iter().any(Block::is_treebank)
}

/// A word as the CRF sees it, which needs no spelling.
fn token(word: &Word) -> Token {
    Token { lemma_id: Some(word.lemma), tag: word.tag, ..Token::default() }
}

fn rows(chapter: &Chapter) -> Vec<Row> {
    let line = |(index, block): (usize, &Block)| {
        crf::rows(Vec::from_iter(block.words.iter().map(token)).iter(), chapter.danda(index))
    };
    chapter.blocks.iter().enumerate().flat_map(line).collect()
}

fn commonest_indeclinables(chapters: &[&Chapter]) -> Vec<u16> {
    let mut counts = BTreeMap::<u16, usize>::new();
    for row in chapters.iter().flat_map(|chapter| rows(chapter)) {
        *counts.entry(row.ids[INDECLINABLE]).or_default() += 1;
    }
    let mut lemmas: Vec<u16> = counts.keys().copied().filter(|&lemma| lemma != 0).collect();
    lemmas.sort_by_key(|lemma| Reverse(counts[lemma]));
    lemmas.truncate(INDECLINABLES);
    lemmas
}

pub fn export(corpus: &Corpus, dcs: &Path, run: &Path) -> Result<()> {
    let lemmas_of = |chapter| Vec::from_iter(rows(chapter).iter().map(|row| row.ids[LEMMA]));
    let texts: Vec<Vec<u16>> = corpus.chapters.iter().map(lemmas_of).collect();
    let synonyms = association::synonyms(corpus, dcs)?;
    let senses_of =
        |lemmas: &Vec<u16>| Vec::from_iter(lemmas.iter().map(|&lemma| synonyms[usize::from(lemma)]));
    let semantic = association::count(&Vec::from_iter(texts.iter().map(senses_of)));
    let chapters: Vec<&Chapter> = corpus.chapters.iter().filter(|chapter| is_usable(chapter)).collect();
    let crf = Crf {
        indeclinables: commonest_indeclinables(&chapters),
        associations: association::count(&texts),
        ..Crf::default()
    };
    write_pack(run, UNTRAINED, corpus.vocabulary(), &crf)?;

    let (mut all_rows, mut tag_ids) = (Rows::default(), HashMap::new());
    let (mut tags, mut indeclinables, mut stops, mut ends) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut lexical_links, mut semantic_links, mut grammar_links) = (Vec::new(), Vec::new(), Vec::new());
    for &chapter in &chapters {
        let (rows, lemmas) = (rows(chapter), lemmas_of(chapter));
        indeclinables.extend(rows.iter().map(|row| crf.indeclinable(row).map_or(0, |rank| rank as u16 + 1)));
        all_rows.extend(rows);
        lexical_links.extend(crf.associations.links(&lemmas));
        semantic_links.extend(semantic.links(&senses_of(&lemmas)));
        grammar_links
            .extend(morphological::links(&Vec::from_iter(chapter.words().map(|word| corpus.token(word)))));
        for word in chapter.words() {
            let next = tag_ids.len() as u16;
            tags.push(*tag_ids.entry(word.tag.folded()).or_insert(next));
            stops.push(u8::from(is_stop(word)));
        }
        // A chapter ends a sentence, whether or not that is marked.
        stops.pop();
        stops.push(1);
        ends.push(stops.len() as i32);
    }
    let text_lengths: Vec<i32> = texts.iter().map(|text| text.len() as i32).collect();
    let texts = texts.concat();
    let arrays = [
        ("rows", all_rows.array()?),
        ("table_size", all_rows.table_size()?),
        ("tags", array(&tags)?),
        ("indeclinables", array(&indeclinables)?),
        ("lexical_links", array(lexical_links.as_flattened())?),
        ("semantic_links", array(semantic_links.as_flattened())?),
        ("morphological_links", array(grammar_links.as_flattened())?),
        ("stops", array(&stops)?),
        ("chapter_ends", array(&ends)?),
        ("corpus_lemmas", array(&texts)?),
        ("corpus_chapter_lengths", array(&text_lengths)?),
    ];
    save(&run.join("boundaries.safetensors"), arrays)
}

/// Joins the trained weights to the tables that their inputs came from.
pub fn write_crf(run: &Path) -> Result<()> {
    let read = |file: String| fs::read(run.join(&file)).with_context(|| format!("the run has no {file} yet"));
    let (mut crf, vocabulary): (Crf, _) = pack::read(UNTRAINED, &read(format!("{UNTRAINED}.pack"))?)?;
    let file = read(format!("{}.safetensors", crf::PACK))?;
    let trained = SafeTensors::deserialize(&file)?;
    crf.weights = floats(&trained.tensor("weights")?);
    crf.transitions = floats(&trained.tensor("transitions")?).as_chunks().0.try_into()?;
    write_pack(run, crf::PACK, vocabulary, &crf)
}
