import { css } from "lit";

/** The column at the left of a sentence, which holds its number and the names of its layers. */
export const LAYER_NAME_WIDTH = 84;

export const passage = css`
  anvaya-section {
    display: flow-root;
    padding: 1.9rem 0 1.4rem;
    contain: layout style;
  }

  anvaya-section + anvaya-section {
    border-top: 1px solid var(--rule);
  }

  anvaya-section:has(.sentence[hidden]) {
    padding: 1.2rem 0 0;
    border: 0;
  }

  .colophon {
    display: none;
  }

  .verse {
    padding-left: ${LAYER_NAME_WIDTH}px;
  }

  .row {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1rem;
    align-items: baseline;
  }

  .line {
    min-width: 0;
    padding-left: 1.2em;
    font-size: 1.45rem;
    line-height: 1.6;
    text-indent: -1.2em;
    overflow-wrap: anywhere;
  }

  .line:not(:lang(sa-Latn)) {
    line-height: 1.8;
  }

  .danda {
    color: var(--faint);
  }

  .mark {
    padding: 0 0.05em;
    color: var(--red);
    font-weight: 700;
  }

  .mark.doubtful::after {
    content: "?";
    font-size: 0.6em;
    font-weight: 400;
    vertical-align: 0.5em;
  }

  .number::before {
    /* The word joiner keeps the number on its word's line. */
    content: attr(data-number) "\\2060";
    padding-right: 0.15em;
    color: var(--red);
    font-size: 0.8rem;
    line-height: 0;
    vertical-align: 0.7em;
  }

  .reader .margin {
    display: flex;
    gap: 0.7rem;
    margin-left: auto;
    overflow-wrap: anywhere;
  }

  .margin,
  .aside,
  .fault,
  .scansion {
    color: var(--faint);
    font-size: 0.9rem;
  }

  .metre {
    font-style: italic;
  }

  .reader p.aside {
    margin: 0.4rem 0;
    font-size: 1rem;
    white-space: pre-line;
    overflow-wrap: anywhere;
  }

  .fault {
    color: var(--red);
  }

  .scansion,
  .quarter {
    display: flex;
    flex-wrap: wrap;
    gap: 0.2rem 0.3rem;
    align-items: end;
  }

  .scansion {
    column-gap: 1.5rem;
    margin: 0.3rem 0 0.6rem;
  }

  .syllable {
    display: grid;
    justify-items: center;
  }

  .syllable > [role="img"] {
    width: 0.7rem;
    height: 0.4rem;
    border-bottom: 1.5px solid var(--red);
  }

  .syllable > .light {
    width: 0.6rem;
    border-inline: 1.5px solid var(--red);
    border-radius: 0 0 0.4rem 0.4rem;
  }

  [data-word] {
    cursor: pointer;
    scroll-margin: 4rem 2rem 1rem;
  }

  .word:hover,
  .cell:hover .form {
    color: var(--red);
  }

  .word.in-sentence {
    background: var(--wash);
    /* Covers the space after it too. */
    box-shadow: 0.3em 0 var(--wash);
  }

  :is(span, button):is(.chosen, .head, .dependent) {
    border-radius: 3px;
    color: var(--ink);
  }

  /* A word's letters may be in several parts, which must not show a seam. */
  .reader .word > span {
    border-radius: 0;
  }

  span.chosen {
    background: var(--chosen);
    box-shadow: 0 2px var(--red);
  }

  :is(span, button).head {
    background: var(--head);
  }

  :is(span, button).dependent {
    background: var(--dependent);
  }

  span:is(.doubtful, .unknown):not(.mark) {
    text-decoration: underline dotted var(--faint) 1.5px;
    text-underline-offset: 0.28em;
  }

  span.unknown:not(.mark) {
    text-decoration: underline wavy var(--red) 1px;
  }

  .sentence {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.8rem;
    margin-top: 1.6rem;
  }

  .sentence h3 {
    position: absolute;
    color: var(--red);
    font-size: 1rem;
    font-weight: 400;
    line-height: 1.7rem;
  }

  .layer {
    display: grid;
    grid-template-columns: ${LAYER_NAME_WIDTH}px minmax(0, 1fr);
    align-items: start;
  }

  .reader .layer-name {
    padding: 0 0 0 2rem;
    color: var(--faint);
    font-size: 0.8rem;
    line-height: 1.75rem;
    text-align: left;
    white-space: nowrap;
  }

  .cells,
  .compound {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 1.1rem;
  }

  .prose .cells {
    justify-self: start;
    max-width: 100%;
    margin-left: -0.6rem;
    padding: 0.3rem 0.6rem 0.45rem;
    border-radius: 4px;
    background: var(--wash);
  }

  .reader .prose .layer-name {
    padding-top: 0.3rem;
  }

  .compound {
    column-gap: 0.55rem;
    min-width: 0;
  }

  .cell {
    display: flex;
    flex-direction: column;
    align-items: start;
    min-width: 0;
    overflow-wrap: anywhere;
  }

  .cell .form {
    font-size: 1.1rem;
    line-height: 1.7rem;
  }

  .lemma,
  .tags,
  .gloss {
    color: var(--faint);
    font-size: 0.85rem;
    line-height: 1.25;
  }

  .lemma :lang(sa-Latn) {
    font-style: italic;
  }

  .gloss {
    max-width: 9rem;
    font-size: 0.9rem;
  }

  .scroller {
    overflow-x: auto;
    /* Shadows show at an edge only while there is more beyond it. */
    background:
      linear-gradient(to right, var(--paper) 40%, transparent) left / 40px 100% no-repeat local,
      linear-gradient(to left, var(--paper) 40%, transparent) right / 40px 100% no-repeat local,
      linear-gradient(to right, var(--rule), transparent) left / 14px 100% no-repeat,
      linear-gradient(to left, var(--rule), transparent) right / 14px 100% no-repeat;
  }

  .scroller svg {
    display: block;
    -webkit-user-select: none;
    user-select: none;
  }

  .thread {
    stroke: var(--head-line);
    stroke-width: 2;
    pointer-events: none;
  }

  .scroller .node[data-aimed] rect {
    fill: var(--head);
    stroke: var(--head-line);
  }

  .node.disputed rect {
    stroke: var(--red);
  }

  anvaya-comparison {
    display: grid;
    gap: 0.3rem;
    padding-left: 0.7rem;
    border-left: 3px solid var(--rule);
    font-size: 0.92rem;
  }

  .dispute {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.5rem;
    min-width: 0;
    margin: 0.4rem 0 0;
    padding: 0;
    border: 0;
    overflow-wrap: anywhere;
  }

  .dispute legend {
    /* Only a floated legend joins its fieldset's row. */
    float: left;
    min-width: 7rem;
    padding: 0;
    font-size: 1.1rem;
  }

  .dispute > div {
    display: flex;
    flex: 1 1 20rem;
    flex-wrap: wrap;
    gap: 0.3rem;
  }

  .reader .dispute button {
    padding: 0.15rem 0.5rem;
    border-style: solid;
    border-radius: 4px;
    color: var(--ink);
    line-height: 1.25;
    text-align: left;
  }

  .reader .dispute [aria-pressed="false"]:not(:hover) {
    border-color: var(--rule);
  }

  .dispute small {
    display: block;
    color: var(--faint);
  }

  .arc {
    stroke: var(--line);
  }

  .arc.chosen {
    stroke: var(--head-line);
    stroke-width: 2;
  }

  .arc.dependent {
    stroke: var(--dependent-line);
    stroke-width: 2;
  }

  text.form,
  .node:is(.chosen, .head, .dependent) text.label {
    fill: var(--ink);
  }

  text.label {
    fill: var(--faint);
  }

  .root text.label,
  .node:hover text.form {
    fill: var(--red);
  }

  .scroller rect {
    pointer-events: all;
  }

  .node.chosen rect {
    fill: var(--chosen);
  }

  .node.head rect {
    fill: var(--head);
  }

  .node.dependent rect {
    fill: var(--dependent);
  }

  .fold {
    cursor: pointer;
  }

  .fold rect {
    fill: var(--wash);
  }

  .tools {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1rem;
    font-size: 0.9rem;
  }

  @media screen and (max-width: 38rem) {
    .verse {
      padding: 0;
    }

    .line {
      font-size: 1.25rem;
    }

    .layer {
      grid-template-columns: minmax(0, 1fr);
    }

    .sentence h3 {
      position: static;
      margin-bottom: -0.8rem;
      line-height: 1.2;
    }

    .sentence h3 .unseen {
      all: unset;
    }

    .reader .layer-name {
      justify-self: start;
      padding: 0;
    }
  }
`;
