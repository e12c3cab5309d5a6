// The engine's data, as in src/doc.rs and src/pin.rs. Offsets are UTF-16 units.

export type Scheme = "iast" | "devanagari";
export type Danda = "single" | "double";
export type AsideKind = "citation" | "foreign" | "punctuation" | "markup";
export type Punctuation = "comma" | "fullStop";
export interface Span {
  start: number;
  end: number;
}
export interface Doc {
  source: string;
  schemes: Scheme[];
  lines: Line[];
  asides: Aside[];
  sentences: Sentence[];
  notices: Notice[];
}
export interface Line {
  span: Span;
  text: string;
  danda: Danda | null;
  dandaSpan: Span | null;
  cite: string | null;
}
export interface Aside {
  span: Span;
  kind: AsideKind;
}
export interface Notice {
  message: string;
}
export interface Sentence {
  span: Span;
  words: Word[];
}
export interface Analysis {
  form: string;
  lemma: string;
  upos: string;
  feats: string;
}
export interface Word {
  span: Span;
  line: number;
  letters: Span;
  analysis: Analysis;
  unknown: boolean;
  confidence: number;
  alternatives: Alternative[];
  sandhi: Junction | null;
  punctuation: Punctuation | null;
  stopProbability: number;
  attachment: Attachment | null;
  otherAttachments: Attachment[];
}
export interface Alternative {
  span: Span;
  words: Analysis[];
  confidence: number;
}
export interface Junction {
  left: string;
  right: string;
  written: string;
}
export interface Attachment {
  head: number | null;
  relation: string;
  confidence: number;
}
export type Pin =
  | { kind: "words"; span: Span; words: PinnedWord[] }
  | { kind: "stop"; span: Span; punctuation: Punctuation | null }
  | { kind: "arc"; span: Span; head: Span | null; relation: string | null };
export interface PinnedWord {
  form: string;
  lemma?: string | null;
  upos?: string | null;
  feats?: string | null;
}
