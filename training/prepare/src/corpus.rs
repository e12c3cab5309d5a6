//! Reads the Digital Corpus of Sanskrit (DCS): one CoNLL-U file a chapter, one block a line of verse.

use std::collections::HashMap;
use std::path::Path;

use anvaya::internals::sound::{self, Sound};
use anvaya::internals::tag::Tag;
use anvaya::internals::{RELATIONS, Token, rules};
use anvaya::{Danda, Punctuation};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressIterator;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

const HELD_OUT: &str = include_str!("../../held-out.txt");
const EPICS: [&str; 3] = ["Mahābhārata", "Rāmāyaṇa", "Harivaṃśa"];

#[derive(Serialize, Deserialize)]
pub struct Corpus {
    /// The most frequent first, an epic's words counting fourfold.
    pub lemmas: Vec<Vec<Sound>>,
    pub chapters: Vec<Chapter>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Chapter {
    pub id: u32,
    pub epic: bool,
    pub blocks: Vec<Block>,
}

/// A line of verse or, in the treebank, a sentence.
#[derive(Default, Serialize, Deserialize)]
pub struct Block {
    /// With sandhi. Empty in the treebank, and where the words could not be fitted to it.
    #[serde(with = "serde_bytes")]
    pub text: Vec<Sound>,
    /// The number of its verse; `None` in the treebank.
    pub verse: Option<u32>,
    pub words: Vec<Word>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Word {
    /// As before a pause. Empty where the corpus has none.
    #[serde(with = "serde_bytes")]
    pub form: Vec<Sound>,
    pub lemma: u32,
    pub tag: Tag,
    pub punctuation: Option<Punctuation>,
    /// The head, counted from 1 with 0 for the root, and an index into [`RELATIONS`].
    pub arc: Option<(u16, u8)>,
}

impl Block {
    pub fn is_treebank(&self) -> bool {
        self.verse.is_none()
    }
}

impl Chapter {
    /// The corpus has no daṇḍas, but a verse ends where its number changes.
    pub fn danda(&self, block: usize) -> Option<Danda> {
        let verse = self.blocks[block].verse?;
        let continues = self.blocks.get(block + 1).is_some_and(|next| next.verse == Some(verse));
        Some(if continues { Danda::Single } else { Danda::Double })
    }

    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.blocks.iter().flat_map(|block| &block.words)
    }
}

/// Gives `visit` the id and text of each chapter that is not held out.
pub fn visit_chapters(folder: &Path, mut visit: impl FnMut(u32, &str)) -> Result<()> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        paths.push(entry?.into_path());
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "conllu"));
    let held_out: Vec<u32> = HELD_OUT.lines().filter_map(|line| line.parse().ok()).collect();
    for path in paths.iter().progress() {
        let text =
            std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let id = text.lines().take(8).find_map(|line| line.strip_prefix("## chapter_id: ")?.parse().ok());
        let id =
            id.with_context(|| format!("{} has no '## chapter_id': is it from the DCS?", path.display()))?;
        if !held_out.contains(&id) {
            visit(id, &text);
        }
    }
    Ok(())
}

impl Corpus {
    pub fn read(folder: &Path) -> Result<Self> {
        let (mut ids, mut chapters) = (HashMap::new(), Vec::new());
        visit_chapters(folder, |id, text| chapters.push(read_chapter(id, text, &mut ids)))?;
        ensure!(!chapters.is_empty(), "no chapters to train on in {}", folder.display());
        chapters.sort_by_key(|chapter| chapter.id);
        Ok(rank_lemmas(chapters, ids))
    }

    pub fn token(&self, word: &Word) -> Token {
        let lemma = self.lemmas[word.lemma as usize].clone();
        Token { form: word.form.clone(), lemma, lemma_id: Some(word.lemma), tag: word.tag }
    }

    /// Tells packs that use these lemma ids from packs that do not.
    pub fn vocabulary(&self) -> u64 {
        anvaya::internals::hash::of_bytes(&self.lemmas.join(&b'\n'))
    }
}

/// Empty for anything but IAST. The corpus garbles two rare letters.
pub fn sounds(text: &str) -> Vec<Sound> {
    let mended =
        || sound::from_iast(&text.replace('\u{ffb1}', "ḷ").replace('\u{ffde}', "ṝ").replace('ṁ', "ṃ"));
    sound::from_iast(text).or_else(mended).unwrap_or_default()
}

/// The index of a relation, which the DCS sometimes names differently from UD.
fn relation(name: &str) -> Option<u8> {
    let name = match name {
        "acl:rel" => "acl:relcl",
        "advcl:temp" => "advcl:tcl",
        "advcl:local" => "advcl:lcl",
        "obl:loc" => "obl:lmod",
        "obl:temp" => "obl:tmod",
        other => other,
    };
    let index = |name: &str| RELATIONS.iter().position(|&known| known == name);
    index(name).or_else(|| index(name.split_once(':')?.0)).map(|index| index as u8)
}

fn read_chapter(id: u32, text: &str, lemma_ids: &mut HashMap<Vec<Sound>, u32>) -> Chapter {
    let mut chapter = Chapter { id, ..Chapter::default() };
    for line in text.lines() {
        if let Some(title) = line.strip_prefix("## text: ") {
            chapter.epic = EPICS.contains(&title);
        } else if let Some(text) = line.strip_prefix("# text = ") {
            let text = sounds(&text.split_whitespace().collect::<Vec<_>>().join(" "));
            chapter.blocks.push(Block { text, ..Block::default() });
        } else if let Some(block) = chapter.blocks.last_mut() {
            if let Some(verse) = line.strip_prefix("# sent_counter =") {
                block.verse = Some(verse.trim().parse().unwrap_or_default());
            }
            block.words.extend(read_word(line, lemma_ids));
        }
    }
    chapter.blocks.retain(|block| !block.words.is_empty());
    chapter
}

fn read_word(line: &str, lemma_ids: &mut HashMap<Vec<Sound>, u32>) -> Option<Word> {
    let [id, _, lemma, upos, _, feats, head, deprel, _, misc] = line.split('\t').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    id.parse::<u32>().ok()?;
    let note = |name: &str| misc.split('|').find_map(|note| note.strip_prefix(name));
    let mut form = sounds(note("Unsandhied=").unwrap_or_default());
    form.retain(|&sound| sound != sound::SPACE);
    rules::to_pausa(&mut form);
    let punctuation = note("Punctuation=")
        .map(|mark| if mark == "comma" { Punctuation::Comma } else { Punctuation::FullStop });
    let next_id = lemma_ids.len() as u32;
    let lemma = *lemma_ids.entry(sounds(lemma)).or_insert(next_id);
    let arc = head.parse().ok().and_then(|head| Some((head, relation(deprel)?)));
    Some(Word { form, lemma, tag: Tag::parse(upos, feats), punctuation, arc })
}

fn rank_lemmas(mut chapters: Vec<Chapter>, ids: HashMap<Vec<Sound>, u32>) -> Corpus {
    let mut counts = vec![0u32; ids.len()];
    for chapter in &chapters {
        chapter.words().for_each(|word| counts[word.lemma as usize] += if chapter.epic { 4 } else { 1 });
    }
    let mut lemmas: Vec<(Vec<Sound>, u32)> = ids.into_iter().collect();
    // Counts are rounded so that long runs of lemmas are alphabetical, which compresses well.
    let level = |id: u32| anvaya::internals::tables::level(counts[id as usize].into());
    lemmas.sort_by(|a, b| level(b.1).cmp(&level(a.1)).then(a.0.cmp(&b.0)));
    let mut ranks = vec![0; lemmas.len()];
    for (rank, (_, id)) in lemmas.iter().enumerate() {
        ranks[*id as usize] = rank as u32;
    }
    for word in chapters.iter_mut().flat_map(|chapter| &mut chapter.blocks).flat_map(|block| &mut block.words)
    {
        word.lemma = ranks[word.lemma as usize];
    }
    Corpus { lemmas: lemmas.into_iter().map(|(lemma, _)| lemma).collect(), chapters }
}
