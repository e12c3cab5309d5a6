//! A table of glosses: each row can be found, and no gloss breaks CoNLL-U.
#![cfg_attr(fuzzing, no_main)]

use anvaya::{Conllu, Error, Glosses};
use anvaya_fuzz::invariants::check_conllu;
use anvaya_fuzz::target;

target!(check);

fn check(bytes: &[u8]) {
    let table = String::from_utf8_lossy(bytes);
    let glosses = match Glosses::from_tsv(&table) {
        Ok(glosses) => glosses,
        Err(Error::Glosses { line }) => return assert!((1..=table.lines().count()).contains(&line)),
        Err(error) => panic!("{error}"),
    };
    for row in table.lines().filter(|row| row.is_ascii() && !row.starts_with('#')) {
        if let [lemma, upos, _] = row.trim().split('\t').map(str::trim).collect::<Vec<_>>()[..] {
            assert!(glosses.get(lemma, upos).is_some_and(|gloss| !gloss.is_empty()), "{row:?}");
        }
    }
    let mut document = Conllu::read("file", "1\tca\tca\tCCONJ\t_\t_\t_\t_\t_\t_", None).unwrap().remove(0);
    document.add_glosses(&glosses);
    check_conllu(&document.to_string());
}
