/**
 * Puts a word's features into a student's words, English or Sanskrit.
 *
 * *uvāca* has `Mood=Ind|Number=Sing|Person=3|Tense=Past`. A finite past with no `Formation` is a perfect, so
 * it is "perfect, third person singular", or "liṭ, prathamapuruṣa ekavacana".
 */
import type { Analysis, Compound, Tense, Verb } from "../engine/index.ts";
import { entry } from "./entry.ts";
import { features, isMember } from "./words.ts";

export type Terms = "english" | "sanskrit";

/** In English, in short, in Sanskrit, and in short Sanskrit where that differs. */
type Term = readonly [string, string, string, string?];
type Glossary = Record<string, Term>;

export const PARTS_OF_SPEECH: Glossary = {
  NOUN: ["noun", "noun", "nāman"],
  ADJ: ["adjective", "adj.", "viśeṣaṇa"],
  PRON: ["pronoun", "pron.", "sarvanāman"],
  NUM: ["numeral", "num.", "saṃkhyā"],
  VERB: ["verb", "verb", "kriyāpada"],
  ADV: ["adverb", "adv.", "avyaya"],
  PART: ["particle", "particle", "nipāta"],
  CCONJ: ["conjunction", "conj.", "nipāta"],
  SCONJ: ["subordinating conjunction", "conj.", "avyaya"],
  ADP: ["preposition or postposition", "prep.", "karmapravacanīya"],
  INTJ: ["interjection", "interj.", "nipāta"],
};

export const FEATURES = {
  Case: {
    Nom: ["nominative", "nom.", "prathamā"],
    Acc: ["accusative", "acc.", "dvitīyā"],
    Ins: ["instrumental", "instr.", "tṛtīyā"],
    Dat: ["dative", "dat.", "caturthī"],
    Abl: ["ablative", "abl.", "pañcamī"],
    Gen: ["genitive", "gen.", "ṣaṣṭhī"],
    Loc: ["locative", "loc.", "saptamī"],
    Voc: ["vocative", "voc.", "sambodhana"],
  },
  Number: {
    Sing: ["singular", "sg.", "ekavacana", "eka."],
    Dual: ["dual", "du.", "dvivacana", "dvi."],
    Plur: ["plural", "pl.", "bahuvacana", "bahu."],
  },
  Gender: {
    Masc: ["masculine", "m.", "puṃliṅga", "puṃ."],
    Fem: ["feminine", "f.", "strīliṅga", "strī."],
    Neut: ["neuter", "n.", "napuṃsakaliṅga", "napuṃ."],
  },
  Person: {
    1: ["first person", "1", "uttamapuruṣa", "uttama."],
    2: ["second person", "2", "madhyamapuruṣa", "madhyama."],
    3: ["third person", "3", "prathamapuruṣa", "prathama."],
  },
  Tense: {
    Pres: ["present", "pres.", "vartamāna"],
    Impf: ["imperfect", "impf.", "laṅ"],
    Past: ["past", "past", "bhūta"],
    Fut: ["future", "fut.", "bhaviṣyat"],
  },
  Mood: {
    Ind: ["indicative", "ind.", "indicative"],
    Imp: ["imperative", "impv.", "loṭ"],
    Opt: ["optative", "opt.", "vidhiliṅ"],
    Cond: ["conditional", "cond.", "lṛṅ"],
    Prec: ["precative", "prec.", "āśīrliṅ"],
    Jus: ["injunctive", "inj.", "luṅ (without augment)", "luṅ"],
    Sub: ["subjunctive", "subj.", "leṭ"],
  },
  VerbForm: {
    Part: ["participle", "ptc.", "kṛdanta"],
    Conv: ["absolutive", "absol.", "ktvā or lyap", "ktvā/lyap"],
    Inf: ["infinitive", "inf.", "tumun"],
    Gdv: ["gerundive", "gerundive", "kṛtya"],
  },
  Voice: { Pass: ["passive", "pass.", "karmaṇi"] },
  Compound: { Yes: ["in compound", "in cpd.", "samāse"] },
} as const satisfies Record<string, Glossary>;

export type Feature = keyof typeof FEATURES;

const TENSES: Record<Tense, Term> = {
  present: ["present", "pres.", "laṭ"],
  imperfect: ["imperfect", "impf.", "laṅ"],
  perfect: ["perfect", "perf.", "liṭ"],
  periphrasticPerfect: ["periphrastic perfect", "perf.", "liṭ (with ām)", "liṭ"],
  aorist: ["aorist", "aor.", "luṅ"],
  pluperfect: ["pluperfect", "plupf.", "pluperfect"],
  future: ["future", "fut.", "lṛṭ"],
  periphrasticFuture: ["periphrastic future", "fut.", "luṭ"],
};

export const COMPOUND_KINDS: Record<Compound, { name: string; sense: string }> = {
  dvandva: { name: "dvandva", sense: "a list: A and B" },
  karmadharaya: { name: "karmadhāraya", sense: "the first part describes the last" },
  tatpurusha: { name: "tatpuruṣa", sense: "the first part stands in a case to the last" },
  bahuvrihi: { name: "bahuvrīhi", sense: "it describes something else: whose B is A" },
  avyayibhava: { name: "avyayībhāva", sense: "an adverb" },
};

/** For readings that the engine only offers, and has not worked out a `Verb` for. */
function tenseFromFeatures(tense: string | undefined, formation: string | undefined): Tense | undefined {
  const periphrastic = formation === "peri";
  if (tense === "Fut") return periphrastic ? "periphrasticFuture" : "future";
  if (tense === "Past") return periphrastic ? "periphrasticPerfect" : formation ? "aorist" : "perfect";
  const others: Record<string, Tense> = { Pres: "present", Impf: "imperfect", Pqp: "pluperfect" };
  return entry(others, tense);
}

/** A word's grammar as phrases: what kind of form it is, then its ending. */
function phrases(analysis: Analysis, verb: Verb | null): Term[][] {
  const values = features(analysis);
  const terms = (...names: Feature[]): Term[] =>
    names.flatMap((name) => {
      const term = entry<Term>(FEATURES[name], values[name]);
      return term ? [term] : [];
    });
  let kind = terms("Tense", "Voice", "VerbForm");
  if (values.Mood === "Ind") {
    const tense = verb?.tense ?? tenseFromFeatures(values.Tense, values.Formation);
    kind = [...(tense ? [TENSES[tense]] : []), ...terms("Voice")];
  } else if (values.Mood) {
    kind = terms("Mood", "Voice");
  }
  const ending = isMember(analysis) ? terms("Compound") : terms("Person", "Case", "Number", "Gender");
  return [kind, ending].filter((phrase) => phrase.length > 0);
}

function partOfSpeech({ upos }: Analysis): Term {
  return entry(PARTS_OF_SPEECH, upos) ?? ["word", "word", "pada"];
}

export function termName(term: Term, terms: Terms): string {
  return terms === "english" ? term[0] : term[2];
}

/** Such as "noun, accusative singular masculine". */
export function grammarInFull(analysis: Analysis, verb: Verb | null, terms: Terms): string {
  return [[partOfSpeech(analysis)], ...phrases(analysis, verb)]
    .map((phrase) => phrase.map((term) => termName(term, terms)).join(" "))
    .join(", ");
}

/** Such as "acc. sg. m."; a word that does not inflect gives its part of speech. */
export function grammarInShort(analysis: Analysis, verb: Verb | null, terms: Terms): string {
  const found = phrases(analysis, verb).flat();
  return (found.length > 0 ? found : [partOfSpeech(analysis)])
    .map((term) => (terms === "english" ? term[1] : (term[3] ?? term[2])))
    .join(" ");
}

/** Such as "pra + √sthā", in IAST. */
export function derivation({ root, preverbs }: Verb): string | null {
  return root === null ? null : [...preverbs, `√${root}`].join(" + ");
}

/** What lemma and ending tell beyond the features, such as "causative" and "parasmaipada (active)". */
export function verbNotes({ causative, pada }: Verb, terms: Terms): string[] {
  const english = terms === "english";
  const notes = causative ? [english ? "causative" : "ṇijanta"] : [];
  if (pada === "parasmaipada") notes.push(english ? "parasmaipada (active)" : "parasmaipada");
  if (pada === "atmanepada") notes.push(english ? "ātmanepada (middle)" : "ātmanepada");
  return notes;
}
