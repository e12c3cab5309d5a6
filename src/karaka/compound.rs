//! Makes one word of each compound: *dharma* and *kṣetre* become *dharma-kṣetre*.

use crate::doc::{Analysis, Attachment, Span, Word};
use crate::sort::sort_by;

/// What ties a member to its compound's last member, where given words must stay apart.
const MEMBER: &str = "samāsaḥ";

fn whole(members: &[Word]) -> Word {
    let (first, last) = (&members[0], &members[members.len() - 1]);
    if members.len() == 1 {
        return last.clone();
    }
    let joined = |part: fn(&Analysis) -> &str| {
        members.iter().map(|member| part(&member.analysis)).collect::<Vec<_>>().join("-")
    };
    let inner =
        |word: &Word| Word { attachment: None, other_attachments: Vec::new(), anvaya: None, ..word.clone() };
    Word {
        span: Span::new(first.span.start, last.span.end),
        letters: Span::new(first.letters.start, last.letters.end),
        analysis: Analysis {
            form: joined(|analysis| &analysis.form),
            lemma: joined(|analysis| &analysis.lemma),
            ..last.analysis.clone()
        },
        unknown: members.iter().any(|member| member.unknown),
        confidence: members.iter().map(|member| member.confidence).fold(1.0, f32::min),
        alternatives: Vec::new(),
        gloss: None,
        verb: None,
        members: members.iter().map(inner).collect(),
        ..last.clone()
    }
}

/// The words with their compounds whole, and their prose order counted anew. No compound spans two lines.
pub(crate) fn merge(words: &[Word]) -> Vec<Word> {
    let mut merged: Vec<Word> = words.chunk_by(|a, b| a.is_member() && a.line == b.line).map(whole).collect();
    let mut places: Vec<usize> = merged.iter().filter_map(|word| word.anvaya).collect();
    sort_by(&mut places, Ord::cmp);
    for word in &mut merged {
        word.anvaya = word.anvaya.map(|place| places.partition_point(|&other| other <= place));
    }
    merged
}

/// Gives `words` the tree of what [`merge`] made of them. A compound's arcs go to its last member.
pub(crate) fn unmerge(merged: Vec<Word>, words: &mut [Word]) {
    let mut lasts = Vec::new();
    for word in &merged {
        lasts.push(lasts.last().map_or(0, |last| last + 1) + word.members.len().saturating_sub(1));
    }
    let moved = |arc: Attachment| Attachment { head: arc.head.map(|head| lasts[head]), ..arc };
    for (whole, &last) in merged.into_iter().zip(&lasts) {
        for member in &mut words[last - whole.members.len().saturating_sub(1)..last] {
            member.attachment =
                Some(Attachment { head: Some(last), relation: MEMBER.into(), confidence: 1.0 });
            member.other_attachments.clear();
        }
        words[last].attachment = whole.attachment.map(moved);
        words[last].other_attachments = whole.other_attachments.into_iter().map(moved).collect();
    }
}
