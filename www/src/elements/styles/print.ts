import { css } from "lit";

/** A handout: the passage with the layers that are on, and none of the controls. */
export const print = css`
  @media print {
    .reader {
      --paper: white;
      --wash: transparent;
      --chosen: transparent;
      --head: transparent;
      --dependent: transparent;
      --head-line: var(--line);
      --dependent-line: var(--line);
    }

    .reader > :not(.spread),
    .side,
    .reader .tools,
    .reader button.layer-name::after {
      display: none;
    }

    .reader span.chosen {
      box-shadow: none;
    }

    .reader .arc {
      stroke-width: 1;
    }

    anvaya-section {
      padding: 1rem 0;
      contain: none;
    }

    .line {
      font-size: 1.2rem;
    }

    .verse {
      break-after: avoid;
    }

    .row,
    .layer {
      break-inside: avoid;
    }

    .scroller {
      overflow: visible;
      background: none;
    }

    .scroller svg {
      max-width: 100%;
      height: auto;
    }

    .colophon {
      display: block;
      color: var(--faint);
      font-size: 0.8rem;
    }
  }
`;
