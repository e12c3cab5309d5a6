/**
 * Trees in Pāṇini's terms.
 *
 * A kāraka is the part that a thing plays in an action, whatever its case: in *rāmeṇa rāvaṇaḥ hataḥ*, Rāma is
 * the agent (*kartā*) though instrumental. These relations hold between inflected words, so the engine gives a
 * compound as one word, with its members inside it.
 */
import type { Attachment, Sentence, Word } from "../engine/index.ts";

/** What ties a member to its compound's last member. */
export const MEMBER = "samāsaḥ";

/** The labels of the Sanskrit Tree Bank Corpus: an English name, a role that the head follows, and the sense. */
export const KARAKAS: Record<string, readonly [english: string, role: string, explanation: string]> = {
  kartā: ["agent", "agent of", "who acts: a nominative, or an instrumental with a passive"],
  karma: ["object", "object of", "what the action aims at: an accusative, or a nominative with a passive"],
  karaṇam: ["instrument", "instrument of", "the means by which it is done, an instrumental"],
  sampradānam: ["recipient", "recipient of", "to whom something is given, usually a dative"],
  apādānam: ["source", "gives the source of", "the point from which something parts, an ablative"],
  adhikaraṇam: ["locus", "gives the place or time of", "where or when it happens, usually a locative"],
  kartṛsamānādhikaraṇam: ["said of the agent", "is said of the agent of", "what the agent is or becomes"],
  karmasamānādhikaraṇam: [
    "said of the object",
    "is said of the object of",
    "what the object is made or thought to be",
  ],
  viśeṣaṇam: ["qualifier", "qualifies", "an adjective, pronoun or participle that agrees with its noun"],
  kriyāviśeṣaṇam: ["adverb", "gives the manner of", "how the action is done"],
  ṣaṣṭhīsambandhaḥ: ["of", "is a genitive under", "an owner, a relative or a whole, in the sixth case"],
  pūrvakālaḥ: ["earlier action", "comes before", "an absolutive in -tvā or -ya: having done"],
  bhāvalakṣaṇasaptamī: [
    "meanwhile",
    "happens along with",
    "a locative absolute, or a participle of what goes on meanwhile",
  ],
  hetuḥ: ["cause", "gives the cause of", "why it happens, an instrumental or an ablative"],
  prayojanam: ["purpose", "gives the purpose of", "what it is done for, often an infinitive"],
  tādarthyam: ["for", "names what is served by", "for whose or what sake, a dative"],
  sambodhyaḥ: ["addressed", "names who is addressed in the clause of", "the person spoken to, a vocative"],
  samuccitam: ["joined", "is an item joined by", "one of the words or clauses that ca or vā lists"],
  pratiyogī: [
    "linked",
    "is introduced by",
    "the word or clause that a link such as iva, iti or yadi brings in",
  ],
  anuyogī: [
    "link",
    "makes a link to",
    "a word such as iva, iti or tarhi, which ties its clause or word to another",
  ],
  upapadasambandhaḥ: [
    "governed",
    "takes its case from",
    "a noun whose case a word such as saha or prati demands",
  ],
  sambandhaḥ: ["related", "goes with", "any other tie, mostly of a particle such as eva, api or na"],
  [MEMBER]: ["compound", "forms a compound with", "a member of a compound, which has its role as a whole"],
};

/** A sentence whose compounds are taken apart again, as the page draws them. A last member has the whole's arcs. */
export function withMembersApart(sentence: Sentence): Sentence {
  const groups = sentence.words.map((word) => (word.members?.length ? word.members : [word]));
  let count = 0;
  const lasts = groups.map(({ length }) => {
    count += length;
    return count - 1;
  });
  if (count === groups.length) return sentence;
  const moved = (arc: Attachment): Attachment => ({ ...arc, head: lasts[arc.head ?? -1] ?? null });
  const words = sentence.words.flatMap(({ attachment, otherAttachments, anvaya }, at) =>
    (groups[at] ?? []).map((member, nth, { length }): Word => {
      const arcs =
        nth < length - 1
          ? { attachment: { head: lasts[at] ?? null, relation: MEMBER, confidence: 1 } }
          : { attachment: attachment && moved(attachment), otherAttachments: otherAttachments.map(moved) };
      return { ...member, ...arcs, anvaya };
    }),
  );
  return { ...sentence, words };
}

/** The index of the word that has the arcs of `words[index]`: itself, or in a kāraka tree its last member. */
export function bearer(words: readonly Word[], index: number): number {
  const arc = words[index]?.attachment;
  return arc?.relation === MEMBER ? (arc.head ?? index) : index;
}

/** The words that are one node to the parser along with `words[index]`. */
export function pada(words: readonly Word[], index: number): Word[] {
  return words.filter((_, at) => bearer(words, at) === bearer(words, index));
}

/** Their forms, joined by hyphens. */
export function padaForm(words: readonly Word[], index: number): string {
  return pada(words, index)
    .map(({ analysis }) => analysis.form)
    .join("-");
}
