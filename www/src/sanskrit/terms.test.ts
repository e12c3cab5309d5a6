import assert from "node:assert/strict";
import { test } from "node:test";
import { shortGloss } from "./gloss.ts";
import { derivation, grammarInFull, grammarInShort, verbNotes } from "./grammar.ts";
import { relation } from "./relations.ts";
import { inScript, toSlp1, typedToIast } from "./script.ts";

const FINITE = "Mood=Ind|Number=Sing|Person=3";

for (const [upos, feats, english, sanskrit, short] of [
  [
    "NOUN",
    "Case=Acc|Gender=Masc|Number=Sing",
    "noun, accusative singular masculine",
    "nāman, dvitīyā ekavacana puṃliṅga",
    "acc. sg. m.",
  ],
  [
    "VERB",
    `${FINITE}|Tense=Past`,
    "verb, perfect, third person singular",
    "kriyāpada, liṭ, prathamapuruṣa ekavacana",
    "perf. 3 sg.",
  ],
  [
    "VERB",
    `Formation=s|${FINITE}|Tense=Past`,
    "verb, aorist, third person singular",
    "kriyāpada, luṅ, prathamapuruṣa ekavacana",
    "aor. 3 sg.",
  ],
  [
    "VERB",
    `${FINITE}|Tense=Impf`,
    "verb, imperfect, third person singular",
    "kriyāpada, laṅ, prathamapuruṣa ekavacana",
    "impf. 3 sg.",
  ],
  [
    "VERB",
    "Mood=Imp|Number=Plur|Person=2|Tense=Pres",
    "verb, imperative, second person plural",
    "kriyāpada, loṭ, madhyamapuruṣa bahuvacana",
    "impv. 2 pl.",
  ],
  [
    "VERB",
    "Compound=Yes|Tense=Past|VerbForm=Part",
    "verb, past participle, in compound",
    "kriyāpada, bhūta kṛdanta, samāse",
    "past ptc. in cpd.",
  ],
  ["PART", "", "particle", "nipāta", "particle"],
]) {
  test(english, () => {
    const analysis = { form: "", lemma: "", upos, feats };
    assert.equal(grammarInFull(analysis, null, "english"), english);
    assert.equal(grammarInFull(analysis, null, "sanskrit"), sanskrit);
    assert.equal(grammarInShort(analysis, null, "english"), short);
  });
}

test("a verb shows its preverbs, root, causative and voice", () => {
  const verb = { root: "sthā", preverbs: ["pra"], causative: true, pada: "atmanepada", tense: null };
  assert.equal(derivation(verb), "pra + √sthā");
  assert.deepEqual(verbNotes(verb, "english"), ["causative", "ātmanepada (middle)"]);
});

test("an unknown subtype is explained by its main type", () => {
  assert.equal(relation("obj:new").role, "object of");
  assert.equal(relation("constructor").label, "constructor");
});

test("a correction may be typed in any script", () => {
  for (const typed of ["कृष्णं च", "ಕೃಷ್ಣಂ ಚ", "Kṛṣṇaṁ ca ", "kṛṣṇaṃ ca".normalize("NFD")]) {
    assert.equal(typedToIast(typed), "kṛṣṇaṃ ca");
  }
  assert.equal(inScript("kṛṣṇaṃ", "devanagari"), "कृष्णं");
  assert.deepEqual(["kṛṣṇa", "oṃ"].map(toSlp1), ["kfzRa", "oM"]);
});

test("a gloss is shortened to what fits under a word", () => {
  assert.equal(shortGloss("say, speak, tell; call"), "say, speak");
  assert.equal(shortGloss("thus (closes a quotation; or a thought)"), "thus");
  assert.equal(shortGloss("son of Pṛthā, usually Arjuna"), "son of Pṛthā");
  assert.equal(shortGloss(null), "");
});
