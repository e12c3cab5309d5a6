/**
 * The relations of UD Sanskrit-Vedic, in plain English, and the kāraka ones.
 *
 * In *rājā vākyam uvāca*, *vākyam* hangs on *uvāca* by `obj`: its arc says "object", and its card "object of
 * uvāca".
 */
import { entry } from "./entry.ts";
import { KARAKAS, MEMBER } from "./karaka.ts";

export interface Relation {
  /** Short enough to stand over a word. */
  label: string;
  /** Is followed by the head. */
  role: string;
  explanation: string;
  /** Its code is a Sanskrit term, which a tree shows in place of the label. */
  isKaraka: boolean;
}

type Entry = readonly [label: string, role: string, explanation: string];

const PLACE: Entry = ["place", "gives the place of", "where it happens, usually a locative"];
const TIME: Entry = ["time", "gives the time of", "when or for how long it happens"];
const WHEN: Entry = ["when", "says what comes before or with", "a clause of time, often an absolutive"];
const WHERE: Entry = ["where", "heads a clause of place under", "a clause that says where"];
const RELATIVE: Entry = ["relative", "heads a relative clause on", "a clause with a form of ya-"];
const APPOSITION: Entry = ["apposition", "is another name for", "a second noun for the same person or thing"];
const LIKE: Entry = ["like", "marks a comparison with", "a word such as iva or yathā"];
const STATE: Entry = ["state", "gives a state that goes with", "how someone is while the action goes on"];

const ENTRIES: Record<string, Entry> = {
  root: ["main word", "main word of the sentence", "the verb or predicate on which the rest depends"],
  nsubj: ["subject", "subject of", "who or what the clause is about, usually a nominative"],
  obj: ["object", "object of", "what the action is done to, usually an accusative"],
  iobj: ["recipient", "indirect object of", "to or for whom it is done"],
  csubj: ["subject clause", "heads the clause that is the subject of", "a clause that acts as a subject"],
  ccomp: ["content", "heads what is said or thought in", "speech or thought, often closed by iti"],
  xcomp: ["complement", "completes", "an infinitive or predicate that the verb needs"],
  "xcomp:result": ["result", "gives the result of", "what something becomes or is made"],
  obl: ["circumstance", "gives a circumstance of", "a noun that is neither subject nor object"],
  "obl:agent": ["agent", "agent of", "by whom a passive action is done"],
  "obl:instr": ["means", "gives the means of", "with what it is done, usually an instrumental"],
  "obl:goal": ["goal", "goal of", "where the movement leads"],
  "obl:source": ["source", "gives the source of", "from where or from whom, usually an ablative"],
  "obl:path": ["path", "gives the path of", "along or through what"],
  "obl:loc": PLACE,
  "obl:lmod": PLACE,
  "obl:temp": TIME,
  "obl:tmod": TIME,
  "obl:manner": ["manner", "gives the manner of", "how it is done"],
  "obl:soc": ["with", "gives the company in", "together with whom"],
  "obl:benef": ["for", "names who gains by", "for whose sake"],
  "obl:grad": ["than", "gives the standard for", "what something is compared with"],
  vocative: ["address", "names who is addressed in the clause of", "the person spoken to"],
  advmod: ["adverb", "modifies", "an adverb or a negation"],
  advcl: ["side clause", "heads a clause that modifies", "a subordinate clause, absolutive or participle"],
  "advcl:temp": WHEN,
  "advcl:tcl": WHEN,
  "advcl:local": WHERE,
  "advcl:lcl": WHERE,
  "advcl:cond": ["if", "gives the condition for", "a clause of condition"],
  "advcl:caus": ["because", "gives the reason for", "a clause of cause"],
  "advcl:fin": ["purpose", "gives the purpose of", "a clause or dative of purpose"],
  "advcl:concess": ["although", "makes a concession to", "a clause that says in spite of what"],
  "advcl:consec": ["so that", "gives the consequence of", "a clause of result"],
  "advcl:manner": ["as", "gives a comparison or manner for", "a simile, or a clause that says how"],
  "advcl:dpct": STATE,
  acl: ["describes", "describes", "a participle, adjective or clause that tells more about a noun"],
  "acl:dpct": STATE,
  "acl:rel": RELATIVE,
  "acl:relcl": RELATIVE,
  amod: ["adjective", "qualifies", "an adjective that agrees with its noun"],
  nmod: ["of", "depends on the noun", "a noun under another: a genitive, or part of a compound"],
  "nmod:appos": APPOSITION,
  appos: APPOSITION,
  nummod: ["number", "counts", "a numeral with its noun"],
  det: ["which", "points out", "a pronoun used with a noun: this, that, all"],
  case: ["preposition", "goes with", "a word such as saha or prati, with its noun"],
  "case:sim": LIKE,
  mark: ["marker", "marks the clause of", "a word such as iti, yadi or yathā"],
  "mark:sim": LIKE,
  cc: ["and/or", "links", "a word such as ca or vā"],
  conj: ["joined", "is joined with", "a further item of a list, or a further clause"],
  cop: ["is", "is the verb ‘to be’ for", "a form of as or bhū that links subject and predicate"],
  aux: ["auxiliary", "is a helping verb of", "a verb that makes a tense with another"],
  discourse: ["particle", "adds emphasis or connection to", "a word such as hi, tu, eva or vai"],
  compound: ["compound", "forms a compound with", "a member of a compound"],
  "compound:coord": ["and", "is listed in a compound with", "a member of a dvandva"],
  "compound:name": ["name", "forms a name with", "a part of a name"],
  flat: ["sequence", "continues", "a further word of a name or a fixed sequence"],
  fixed: ["phrase", "makes a set phrase with", "a part of a fixed expression"],
  parataxis: ["alongside", "heads a clause set beside", "a clause with no linking word"],
  orphan: ["no verb", "shares an omitted verb with", "a word whose own verb is left out"],
  dislocated: ["set apart", "stands outside the clause of", "a topic named before or after its clause"],
  dep: ["depends", "depends on", "a relation of no clear kind"],
};

/** One code for each meaning: the two treebanks spell some subtypes differently. */
export const RELATION_CODES: readonly string[] = Object.keys(ENTRIES).filter(
  (code, at) => Object.values(ENTRIES).indexOf(ENTRIES[code] as Entry) === at,
);

export const KARAKA_CODES: readonly string[] = Object.keys(KARAKAS).filter((code) => code !== MEMBER);

/** A subtype that has no entry is explained by its main type. */
export function relation(code: string): Relation {
  const karaka = entry<Entry>(KARAKAS, code);
  const [label, role, explanation] = karaka ??
    entry(ENTRIES, code) ??
    entry(ENTRIES, code.split(":")[0]) ?? [code, "depends on", "a relation of another scheme"];
  return { label, role, explanation, isKaraka: karaka !== undefined };
}
