//! Turns a reader's corrections of words into stretches of the lattice that only those words may cover.

use std::ops::Range;

use super::lattice::{Forced, Zone};
use super::rules::to_pausa;
use super::surface::{Joint, State, Surface};
use crate::doc::Span;
use crate::error::Error;
use crate::features::Token;
use crate::lexicon::{Entry, Lexicon};
use crate::normal::lowercase;
use crate::pin::{Pin, PinnedWord};
use crate::sound::{self, SPACE, Sound};
use crate::stream::Letter;
use crate::tag::Tag;

fn sounds(iast: &str) -> Result<Vec<Sound>, Error> {
    let sounds = sound::from_iast(&lowercase(iast.trim()))
        .filter(|sounds| !sounds.is_empty() && !sounds.contains(&SPACE));
    sounds.ok_or_else(|| Error::Pin(format!("“{iast}” is not one word in IAST")))
}

/// The lexicon's analyses of a form that agree with the reader or, failing any, the reader's own.
fn analyses(
    word: &PinnedWord,
    form: &[Sound],
    lexicon: &Lexicon,
) -> Result<Vec<Result<Entry, Token>>, Error> {
    let lemma = word.lemma.as_deref().map(sounds).transpose()?;
    let tag = |known: Tag| {
        Tag::parse(word.upos.as_deref().unwrap_or(known.upos()), &word.feats.clone().unwrap_or(known.feats()))
    };
    let agrees = |entry: &Entry| {
        entry.tag == tag(entry.tag) && lemma.as_ref().is_none_or(|lemma| lemma == lexicon.lemma(entry.lemma))
    };
    let known: Vec<_> = lexicon.analyses(form).into_iter().filter(agrees).map(Ok).collect();
    if !known.is_empty() || (&word.lemma, &word.upos, &word.feats) == (&None, &None, &None) {
        return Ok(known);
    }
    let lemma = lemma.unwrap_or(form.to_vec());
    let likeliest = lexicon.guesses(form).first().map(|guess| guess.tag).unwrap_or_default();
    Ok(vec![Err(Token {
        form: form.to_vec(),
        lemma_id: lexicon.lemma_id(&lemma),
        lemma,
        tag: tag(likeliest),
    })])
}

fn zone(
    span: Span,
    words: &[PinnedWord],
    letters: &[Letter],
    surface: &Surface,
    lexicon: &Lexicon,
) -> Result<Zone, Error> {
    let mut forms = words.iter().map(|word| sounds(&word.form)).collect::<Result<Vec<_>, _>>()?;
    forms.iter_mut().for_each(|form| to_pausa(form));
    // One character may spell several letters, so more than one joint can lie at either edge of the span.
    let starts_here =
        |joint: &&Joint| letters.get(joint.right_start).is_some_and(|letter| letter.span.start == span.start);
    let line_start = (letters[0].span.start >= span.start).then(State::default);
    let starts =
        surface.joints.iter().filter(starts_here).map(|joint| joint.next).chain(line_start).collect();
    let ends_here = |joint: &Joint| letters[joint.left_end - 1].span.end == span.end;
    let Some(links) = surface.links(starts, &forms, ends_here) else {
        let typed: Vec<&str> = words.iter().map(|word| word.form.as_str()).collect();
        let written =
            letters.iter().filter(|letter| span.start <= letter.span.start && letter.span.end <= span.end);
        let written: String = written.map(|letter| sound::iast(letter.sound)).collect();
        return Err(Error::Pin(format!(
            "“{}” does not give “{}” by sandhi",
            typed.join(" + "),
            written.trim()
        )));
    };
    // Where the words fit in more than one place, they take the one that leaves their neighbours most.
    let first_cut = links[0].iter().map(|link| link.0.cut()).max().unwrap_or_default();
    let starts = links[0].iter().map(|link| link.0).filter(|start| start.cut() == first_cut).collect();
    let links = surface.links(starts, &forms, ends_here).unwrap_or(links);
    let end_cuts = links[links.len() - 1].iter().map(|link| surface.joints[link.1].next.cut());
    let cuts = Range { start: first_cut, end: end_cuts.max().unwrap_or_default() };
    let mut forced = Vec::new();
    for ((word, form), links) in words.iter().zip(forms).zip(links) {
        let analyses = analyses(word, &form, lexicon)?;
        forced.extend(links.into_iter().map(|(start, joint)| Forced {
            start,
            joint,
            form: form.clone(),
            analyses: analyses.clone(),
        }));
    }
    Ok(Zone { cuts, words: forced })
}

/// The span of a correction of words that starts in this line.
pub(crate) fn span_in(pin: &Pin, letters: &[Letter]) -> Option<Span> {
    let line = Span::new(letters.first()?.span.start, letters.last()?.span.end);
    match pin {
        Pin::Words { span, .. } if span.overlaps(line) => Some(*span),
        _ => None,
    }
}

/// The zones of a line. A later correction replaces an earlier one of the same letters.
pub(super) fn zones(
    pins: &[Pin],
    letters: &[Letter],
    surface: &Surface,
    lexicon: &Lexicon,
) -> Result<Vec<Zone>, Error> {
    let mut zones: Vec<Zone> = Vec::new();
    for pin in pins.iter().rev() {
        if let (Some(span), Pin::Words { words, .. }) = (span_in(pin, letters), pin) {
            let zone = zone(span, words, letters, surface, lexicon)?;
            if zones
                .iter()
                .all(|later| zone.cuts.end <= later.cuts.start || later.cuts.end <= zone.cuts.start)
            {
                zones.push(zone);
            }
        }
    }
    Ok(zones)
}
