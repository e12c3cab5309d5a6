//! A page that needs no other file and no script: each sentence punctuated, in prose order with its
//! glosses, and as a tree.

mod tree;

use super::danda_sign;
use super::excerpt::{self, Excerpt};
use super::markup::{escaped, language, prose_order, sanskrit};
use super::pieces::{Piece, pieces};
use crate::{Aside, Scheme, Word};

const STYLE: &str = include_str!("style.css");

pub(super) const PAGE_END: &str = "</main>\n</body>\n</html>\n";
pub(super) const ARTICLE_END: &str = "</article>\n";

pub(super) fn page_start(title: &str) -> String {
    let title = escaped(title);
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<main>
"#
    )
}

pub(super) fn article_start(title: &str) -> String {
    let title = escaped(title);
    format!(
        r#"<article>
<h1>{title}</h1>
<p class="key">Each sentence is given as written, in prose order with meanings, and as a tree whose arrows lead
from a word to those that depend on it. The punctuation in red and the analyses come from a model, anvaya, and the
meanings are model-written: all can be wrong. A word with a wavy line under it is not in the lexicon.</p>
"#
    )
}

pub(super) fn notes(source: &str, asides: &[Aside]) -> String {
    let notes: Vec<String> = excerpt::notes(source, asides).map(escaped).collect();
    if notes.is_empty() {
        return String::new();
    }
    format!("<p class=\"note\" lang=\"\">{}</p>\n", notes.join(" "))
}

/// A sentence, after the notes that precede it.
pub(super) fn sentence(excerpt: &Excerpt, script: Scheme) -> String {
    let element = |piece: Piece| match piece {
        Piece::Letters(_, letters) => format!(" {}", sanskrit(&letters, script)),
        Piece::Mark(mark) => format!("<b>{mark}</b>"),
        Piece::Danda(danda) => format!("&#160;<span>{}</span>", escaped(&danda_sign(danda, script))),
        Piece::Cite(cite) => format!(" <small>{}</small>", escaped(cite)),
        Piece::LineEnd => "<br/>".to_owned(),
    };
    let text: String = pieces(excerpt).into_iter().map(element).collect();
    let words = &excerpt.sentence.words;
    let mut order = prose_order(words);
    if order.is_empty() {
        order.extend(0..words.len());
    }
    let prose: String = order.into_iter().map(|index| glossed(&words[index], script)).collect();
    let (number, language) = (excerpt.number, language(script));
    let notes = notes(excerpt.source, excerpt.asides);
    let tree = tree::svg(words, number, script);
    format!(
        "{notes}<section data-sentence=\"{number}\" lang=\"{language}\">\n<p class=\"text\">{text}</p>\n\
         <p class=\"prose\">{prose}</p>\n<div class=\"tree\" tabindex=\"0\">{tree}</div>\n</section>\n"
    )
}

/// A word without sandhi; a hyphen ties a compound's member to the next.
fn form(word: &Word) -> String {
    format!("{}{}", word.analysis.form, if word.is_member() { "-" } else { "" })
}

/// The first meaning stands under the word, and the rest shows on hover.
fn glossed(word: &Word, script: Scheme) -> String {
    let gloss = word.gloss.as_deref().unwrap_or_default();
    let first = gloss.split([';', ',']).flat_map(|part| part.split(" (")).next().unwrap_or_default();
    let (form, gloss, first) = (sanskrit(&form(word), script), escaped(gloss), escaped(first));
    let form = if word.unknown { format!("<u>{form}</u>") } else { form };
    format!("<span>{form} <small lang=\"en\" title=\"{gloss}\">{first}</small></span> ")
}
