import { css } from "lit";

export const light = css`
  --paper: var(--anvaya-paper, #fbf8f1);
  --sheet: var(--anvaya-sheet, #fffefb);
  --ink: var(--anvaya-ink, #26211b);
  --faint: var(--anvaya-faint, #665d51);
  --rule: var(--anvaya-rule, #e0d8c8);
  --red: var(--anvaya-accent, #a8301a);
  --line: #857a6b;
  --wash: #f2ecdd;
  --chosen: #f7dc8f;
  --head: #cfe2f1;
  --head-line: #23628f;
  --dependent: #d8e9cb;
  --dependent-line: #3f7429;
`;

export const dark = css`
  --paper: var(--anvaya-paper, #1b1916);
  --sheet: var(--anvaya-sheet, #25221e);
  --ink: var(--anvaya-ink, #e9e2d3);
  --faint: var(--anvaya-faint, #b3a997);
  --rule: var(--anvaya-rule, #3d382f);
  --red: var(--anvaya-accent, #f2957b);
  --line: #948a7a;
  --wash: #2d2923;
  --chosen: #574410;
  --head: #1f3f57;
  --head-line: #86bde6;
  --dependent: #2b4220;
  --dependent-line: #9dcc84;
`;

/** Ink on paper, with red for whatever we add to the text, as a scribe would have it. */
export const theme = css`
  :host,
  anvaya-reader {
    ${light}

    display: block;
    color: var(--ink);
    font-family: var(--anvaya-font, "Gentium Book Plus", "Noto Serif Devanagari", Georgia, serif);
    line-height: 1.45;
  }

  @media screen and (prefers-color-scheme: dark) {
    :host,
    anvaya-reader {
      ${dark}
    }
  }

  .reader {
    background: var(--paper);
  }

  .reader :where(*) {
    box-sizing: border-box;
  }

  .reader :where(p, h2, h3, ul, dl, dd) {
    margin: 0;
  }

  .reader [hidden] {
    display: none;
  }

  .reader :focus-visible {
    outline: 2px solid var(--head-line);
    outline-offset: 1px;
  }

  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }

  .sentence-case {
    display: inline-block;
  }

  .sentence-case::first-letter {
    text-transform: uppercase;
  }

  @media screen and (min-width: 64rem) {
    .spread {
      display: grid;
      grid-template-columns: minmax(0, 1fr) 20rem;
      column-gap: 2.5rem;
    }

    .source,
    .status {
      max-width: calc(100% - 22.5rem);
    }
  }
`;
