//! Prints each word of a verse with its lemma and its place in the tree: `cargo run --example read`.

use anvaya::{Error, Model, Options};

fn main() -> Result<(), Error> {
    let doc = Model::builtin().read("āsīd rājā nalo nāma vīrasenasuto balī |", &Options::default())?;
    for sentence in &doc.sentences {
        for word in &sentence.words {
            let Some(arc) = &word.attachment else { continue };
            let head = arc.head.map_or("", |head| &sentence.words[head].analysis.form);
            println!("{}\t{}\t{}\t{head}", word.analysis.form, word.analysis.lemma, arc.relation);
        }
    }
    Ok(())
}
