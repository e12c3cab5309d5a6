import { css } from "lit";

/** The most of the window's height that the card takes. Any line is clear of it at one edge or the other. */
export const CARD_HEIGHT = 0.46;

export const cardStyles = css`
  :host {
    display: contents !important;
    container-type: normal;
  }

  .dock {
    --paper: var(--sheet);

    position: fixed;
    z-index: 2147483647;
    inset: auto 0 0;
    box-sizing: border-box;
    max-width: 68rem;
    max-height: ${CARD_HEIGHT * 100}%;
    margin: auto;
    padding: 0.8rem 1.1rem;
    overflow: hidden auto;
    border: 1px solid var(--rule);
    border-radius: 12px 12px 0 0;
    outline: none;
    box-shadow: 0 0 24px #0004;
    overscroll-behavior: contain;
  }

  .dock.top {
    inset: 0 0 auto;
    border-radius: 0 0 12px 12px;
  }

  .dock .close {
    z-index: 1;
  }

  .dock .onward {
    float: right;
    padding: 0 0.5rem;
    color: var(--red);
    line-height: 2.4rem;
  }

  .dock.reader .card {
    all: unset;
    display: block;
    overflow-wrap: anywhere;
  }

  .given .meaning small {
    display: none;
  }

  .dock .credit {
    margin-top: 0.5rem;
  }

  .caption,
  .credit {
    color: var(--faint);
    font-size: 0.8rem;
  }

  @media (min-width: 48rem) {
    .dock.full {
      display: grid;
      grid-template: "card column close" auto / 19rem minmax(0, 1fr) auto;
      column-gap: 1.2rem;
      align-items: start;
    }

    .dock.full .close {
      grid-area: close;
      margin: -0.4rem -0.6rem 0 -1rem;
    }

    .dock.full .onward {
      display: none;
    }

    .dock.full .card {
      grid-area: card;
    }

    .dock.full .column {
      position: sticky;
      top: 0;
      grid-area: column;
    }
  }

  @media print {
    .dock {
      display: none !important;
    }
  }
`;
