import { css } from "lit";

/** The card stands in the margin of a wide window, and rises from the foot of a narrow one. */
export const card = css`
  .key {
    display: grid;
    gap: 0.7rem;
    padding: 1rem 0;
    border-top: 1px solid var(--rule);
    color: var(--faint);
    font-size: 0.92rem;
  }

  .key ul {
    display: grid;
    gap: 0.25rem;
    padding: 0;
    list-style: none;
  }

  .sample {
    display: inline-block;
    width: 2rem;
    color: var(--ink);
  }

  .reader .card {
    position: fixed;
    z-index: 3;
    inset: auto 0 0;
    max-height: 52vh;
    padding: 0.8rem 1.1rem 1rem;
    overflow: hidden auto;
    border: 1px solid var(--rule);
    border-radius: 12px 12px 0 0;
    background: var(--sheet);
    box-shadow: 0 -4px 20px #0003;
    overflow-wrap: anywhere;
    overscroll-behavior: contain;
  }

  .reader .close {
    position: sticky;
    top: 0;
    float: right;
    width: 2.4rem;
    margin-right: -0.6rem;
    padding: 0;
    border-radius: 50%;
    background: var(--sheet);
    color: var(--faint);
    font-size: 1.6rem;
    line-height: 2.4rem;
  }

  .card h2 {
    font-size: 1.6rem;
    font-weight: 400;
  }

  .card small {
    color: var(--faint);
    font-size: 0.85rem;
  }

  .meaning {
    font-size: 1.08rem;
  }

  .meaning small {
    font-style: italic;
    white-space: nowrap;
  }

  .card .notice {
    font-size: 0.9rem;
  }

  .card dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.35rem 0.8rem;
    align-items: baseline;
    margin: 0.7rem 0;
    padding-top: 0.7rem;
    border-top: 1px solid var(--rule);
  }

  .card :is(dt, legend, .legend, .field label) {
    color: var(--faint);
    font-size: 0.85rem;
  }

  .card dd p + p {
    margin-top: 0.3rem;
  }

  .card dd p:has(> small:only-child) {
    line-height: 1.2;
  }

  .reader .word-link {
    margin-bottom: 2px;
    padding: 0 0.2rem;
    text-align: left;
  }

  .word-link:hover {
    text-decoration: underline;
  }

  .links a {
    margin-right: 0.5rem;
  }

  .entries,
  .correct {
    padding-top: 0.3rem;
    border-top: 1px solid var(--rule);
  }

  .entries > div {
    display: grid;
    gap: 0.3rem;
    max-height: 13rem;
    margin-bottom: 0.5rem;
    overflow-y: auto;
    font-size: 0.9rem;
  }

  .correct :is(fieldset, form, details) {
    min-width: 0;
    margin: 0.7rem 0 0;
    padding: 0;
    border: 0;
  }

  .outcome > .sentence-case:empty {
    display: none;
  }

  .correct legend {
    padding: 0;
  }

  .correct :is(form button, .offer) {
    padding: 0.2rem 0.6rem;
    border: 1px solid var(--line);
    border-radius: 4px;
  }

  .correct :is(form button, .offer):hover {
    background: var(--wash);
  }

  .correct :is(.offer, form .offer) {
    display: block;
    width: 100%;
    margin-bottom: 0.3rem;
    border-color: var(--rule);
    text-align: left;
  }

  .offer small:not(.detail) {
    float: right;
  }

  .offer .detail {
    display: block;
  }

  .marks button + button {
    margin-left: 0.25rem;
  }

  .beside {
    display: flex;
    gap: 0.4rem;
    white-space: nowrap;
  }

  .correct .field {
    margin-bottom: 0.3rem;
  }

  .correct .field label {
    flex: 0 0 4.8rem;
  }

  .correct :is(input, select) {
    flex: 1;
    width: 0;
  }

  @media screen and (width < 64rem) {
    .with-card {
      padding-bottom: 52vh;
    }

    .with-card .passage [data-word] {
      scroll-margin-bottom: 55vh;
    }
  }

  @media screen and (min-width: 64rem) {
    .side {
      padding-top: 1.9rem;
    }

    .key {
      position: sticky;
      top: 4rem;
      padding-top: 0.5rem;
      border: 0;
    }

    .reader .card {
      position: sticky;
      z-index: 1;
      inset: 4rem auto auto;
      max-height: calc(100vh - 5rem);
      border-radius: 8px;
      box-shadow: 0 1px 6px #0001;
    }
  }
`;
