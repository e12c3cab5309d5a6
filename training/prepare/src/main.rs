//! The Rust half of training: all that must be done by the same code that the product runs.

mod arrays;
mod boundaries;
mod classic;
mod corpus;
mod karaka;
mod karaka_arrays;
mod karaka_convert;
mod labelled;
mod lexicon;
mod lexicon_tables;
mod networks;
mod paradigms;
mod repair;
mod respell;
mod rounding;
mod sandhi_table;
mod splitter;
mod words;

use std::fs;
use std::path::{Path, PathBuf};

use anvaya::internals::weights::Weights;
use anvaya::internals::{Lexicon, pack};
use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};

use corpus::Corpus;
use networks::Network;
use paradigms::Paradigms;

#[derive(Parser)]
struct Arguments {
    /// The folder that holds this run's arrays, weights and packs.
    run: PathBuf,
    #[command(subcommand)]
    step: Step,
}

#[derive(Subcommand)]
enum Step {
    /// Reads and mends the DCS, and writes its words as arrays.
    Corpus { dcs: PathBuf },
    /// Writes the model-labelled trees as arrays.
    Labelled,
    /// Builds lexicon.pack and trains sandhi.pack.
    Splitter {
        #[arg(long)]
        seed: u64,
    },
    /// Writes the inputs that are compared for sentence detection as arrays.
    Boundaries { dcs: PathBuf },
    /// Writes sentence-crf.pack from its trained weights.
    Crf,
    /// Quantises each trained network into its pack.
    Networks,
    /// Quantises NAME.safetensors into NAME.pack, for each optional network that is named.
    Optional { names: Vec<String> },
    /// Quantises several trained networks into one pack.
    Ensemble { name: String, networks: Vec<String> },
    /// Writes the kāraka treebank's train.conllu as arrays.
    Karaka { treebank: PathBuf },
    /// Converts the DCS's model-labelled or automatic trees to kāraka trees, and writes them as arrays.
    Convert { trees: karaka_arrays::Source },
    /// Trains the kāraka parsers that have hand-made features, and writes their packs.
    Classic {
        treebank: PathBuf,
        #[arg(default_values = ["yap", "l2s", "l2s-case", "ebm"])]
        systems: Vec<classic::System>,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Takes the networks in a folder of packs as the start of this run.
    Unpack { packs: PathBuf },
    /// Writes the weights of the default networks in a folder of packs as NAME.safetensors.
    Weights { packs: PathBuf },
}

fn write_pack(run: &Path, name: &str, vocabulary: u64, body: &impl serde::Serialize) -> Result<()> {
    Ok(fs::write(run.join(format!("{name}.pack")), pack::write(name, vocabulary, body)?)?)
}

/// The run's lexicon, and the vocabulary that its other packs must state.
fn load_lexicon(run: &Path) -> Result<(Lexicon, u64)> {
    let bytes = fs::read(run.join("lexicon.pack")).context("the run has no lexicon.pack yet")?;
    let (tables, vocabulary) = pack::read("lexicon", &bytes)?;
    Ok((Lexicon::new(tables).context("lexicon.pack is faulty")?, vocabulary))
}

fn quantise_optional(run: &Path, name: &str) -> Result<Weights> {
    let file = fs::read(run.join(format!("{name}.safetensors")));
    networks::quantise(
        &file.with_context(|| format!("{name} is not trained yet"))?,
        "",
        rounding::Dense::Fine,
    )
}

/// A pack's weights, and the vocabulary that it states.
fn read_weights(packs: &Path, name: &'static str) -> Result<(Weights, u64)> {
    let path = packs.join(format!("{name}.pack"));
    Ok(pack::read(name, &fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?)?)
}

fn main() -> Result<()> {
    let Arguments { run, step } = Arguments::parse();
    let corpus_path = run.join("corpus.postcard");
    let load_corpus = || -> Result<Corpus> {
        Ok(postcard::from_bytes(&fs::read(&corpus_path).context("run the corpus step first")?)?)
    };
    match step {
        Step::Corpus { dcs } => {
            let mut corpus = Corpus::read(&dcs)?;
            repair::repair(&mut corpus, &Paradigms::new());
            fs::create_dir_all(&run)?;
            fs::write(&corpus_path, postcard::to_allocvec(&corpus)?)?;
            words::export(&corpus, &run.join("words.safetensors"))
        }
        Step::Labelled => labelled::export(&load_corpus()?, &run.join("labelled.safetensors")),
        Step::Splitter { seed } => {
            let corpus = load_corpus()?;
            let paradigms = Paradigms::new();
            let builder = lexicon::Builder::new(&corpus, &paradigms);
            write_pack(&run, "lexicon", corpus.vocabulary(), &builder.tables(None)?)?;
            let weights = splitter::train(&corpus, &builder, &run, seed)?;
            write_pack(&run, "sandhi", corpus.vocabulary(), &sandhi_table::pack(&weights))
        }
        Step::Boundaries { dcs } => boundaries::export(&load_corpus()?, &dcs, &run),
        Step::Crf => boundaries::write_crf(&run),
        Step::Unpack { packs } => {
            let wanted = load_corpus()?.vocabulary();
            for Network { pack: name, restored, .. } in networks::NETWORKS {
                let (weights, vocabulary) = read_weights(&packs, name)?;
                ensure!(vocabulary == wanted, "{name}.pack was trained on another corpus");
                networks::restore(&weights, &run.join(format!("{restored}.safetensors")))?;
            }
            Ok(())
        }
        Step::Weights { packs } => {
            ["lemmas", "morph", "sentence", "syntax"].into_iter().try_for_each(|name| {
                networks::restore(&read_weights(&packs, name)?.0, &run.join(format!("{name}.safetensors")))
            })
        }
        Step::Karaka { treebank } => karaka_arrays::export_treebank(&treebank, &load_lexicon(&run)?.0, &run),
        Step::Convert { trees } => {
            karaka_arrays::export_converted(trees, &load_corpus()?, &load_lexicon(&run)?.0, &run)
        }
        Step::Ensemble { name, networks } => {
            let networks = networks.iter().map(|network| quantise_optional(&run, network));
            write_pack(&run, &name, load_lexicon(&run)?.1, &networks.collect::<Result<Vec<_>>>()?)
        }
        Step::Optional { names } => {
            let (_, vocabulary) = load_lexicon(&run)?;
            for name in names {
                write_pack(&run, &name, vocabulary, &quantise_optional(&run, &name)?)?;
            }
            Ok(())
        }
        Step::Classic { treebank, systems, seed } => {
            classic::train(&systems, &treebank, &run, seed, load_corpus)
        }
        Step::Networks => {
            let read = |file: String| {
                fs::read(run.join(&file)).with_context(|| format!("{file} is not trained yet"))
            };
            let (_, vocabulary) = pack::read::<()>("lexicon", &read("lexicon.pack".into())?)?;
            for Network { pack: name, step, dense, .. } in networks::NETWORKS {
                let weights = networks::quantise(&read(format!("{step}.safetensors"))?, "", dense)?;
                write_pack(&run, name, vocabulary, &weights)?;
            }
            Ok(())
        }
    }
}
