import { css } from "lit";

export const controls = css`
  .reader :where(button, select, input, textarea) {
    color: inherit;
    font: inherit;
  }

  .reader :where(button, summary, .picker) {
    padding: 0.2rem 0;
    border: 0;
    background: none;
    cursor: pointer;
  }

  .reader :where(select, input:not([type="file"]), textarea) {
    min-width: 0;
    max-width: 100%;
    padding: 0.2rem 0.4rem;
    border: 1px solid var(--line);
    border-radius: 4px;
    background: var(--sheet);
  }

  .reader :is(button:disabled, [aria-disabled="true"]) {
    cursor: default;
    opacity: 0.45;
  }

  .reader hr {
    width: 100%;
    margin: 0.4rem 0;
    border: 0;
    border-top: 1px solid var(--rule);
  }

  .picker {
    position: relative;
  }

  .picker:has(:focus-visible) {
    outline: 2px solid var(--head-line);
  }

  :is(.source, .status, .toast, .tools, .outcome) :is(button, .picker),
  .links a {
    color: var(--red);
    text-decoration: underline;
    text-decoration-color: color-mix(in srgb, currentColor 35%, transparent);
    text-underline-offset: 0.2em;
  }

  .field {
    display: flex;
    gap: 0.5rem;
    align-items: baseline;
  }

  .field label,
  .hint {
    color: var(--faint);
  }

  .source > label {
    display: block;
    margin-bottom: 0.35rem;
  }

  .box {
    position: relative;
  }

  .reader :is(textarea, .opening) {
    display: block;
    width: 100%;
    padding: 0.6rem 0.8rem;
    font-size: 1.05rem;
    line-height: 1.55;
    resize: vertical;
  }

  .long textarea:not(:focus) {
    content-visibility: hidden;
  }

  .reader .long textarea {
    height: calc(4 * 1.55em + 1.2rem + 2px);
    /* A web font comes in parts, and changing between them at each diacritic slows layout. */
    font-family: serif;
  }

  .reader .opening {
    position: absolute;
    inset: 1px;
    width: auto;
    overflow: hidden;
    border-radius: 4px;
    background: var(--sheet);
    font-family: serif;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    pointer-events: none;
    resize: none;
  }

  .reader textarea:focus + .opening {
    display: none;
  }

  .beneath,
  .examples {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.9rem;
    align-items: baseline;
    justify-content: space-between;
  }

  .beneath {
    margin-top: 0.4rem;
    font-size: 0.95rem;
  }

  .beneath .field {
    max-width: 100%;
    white-space: nowrap;
  }

  .beneath select {
    width: 11.5rem;
    padding-block: 0.1rem;
    border-color: var(--rule);
  }

  .examples {
    justify-content: start;
    color: var(--faint);
  }

  .status {
    margin: 0.3rem 0 0.6rem;
    font-size: 0.95rem;
  }

  .progress {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.8rem;
    align-items: center;
    min-height: 1.9rem;
    color: var(--faint);
  }

  .progress progress {
    width: 10rem;
    accent-color: var(--red);
  }

  .reader .notice {
    margin: 0.4rem 0;
    padding: 0.3rem 0.7rem;
    border-left: 3px solid var(--line);
    background: var(--wash);
    overflow-wrap: anywhere;
  }

  .reader .error {
    border-color: var(--red);
  }

  .toast {
    position: fixed;
    z-index: 4;
    inset: auto 1rem 1rem;
    display: flex;
    flex-wrap: wrap;
    gap: 0.3rem 1rem;
    align-items: baseline;
    width: fit-content;
    max-width: min(36rem, 100% - 2rem);
    margin: auto;
    padding: 0.6rem 1rem;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--sheet);
    box-shadow: 0 4px 18px #0003;
    overflow-wrap: anywhere;
  }

  .toast input {
    flex: 1;
  }

  .toolbar,
  .layers,
  .actions,
  .actions > div {
    display: flex;
    flex-wrap: wrap;
    gap: 0.35rem;
    align-items: center;
  }

  .toolbar {
    position: relative;
    z-index: 2;
    justify-content: space-between;
    padding: 0.5rem 0;
    border-block: 1px solid var(--rule);
    background: var(--paper);
    font-size: 0.95rem;
  }

  /* The label switch stays by the layers, so that nothing moves when Undo appears. */
  .actions {
    flex: auto;
    gap: 0.3rem 1rem;
    justify-content: space-between;
  }

  .actions > div {
    gap: 0 1rem;
  }

  .reader [aria-pressed] {
    padding: 0.15rem 0.7rem;
    border: 1px dashed var(--line);
    border-radius: 1rem;
    color: var(--faint);
  }

  .reader [aria-pressed="true"] {
    border-style: solid;
    background: var(--wash);
    color: var(--ink);
  }

  .actions > div > select {
    padding-block: 0.1rem;
    border-color: var(--rule);
  }

  .menu > summary {
    list-style: none;
  }

  .menu > summary::-webkit-details-marker {
    display: none;
  }

  .menu > summary::after,
  button.layer-name::after {
    content: "";
    display: inline-block;
    margin-left: 0.35em;
    border: 0.28em solid transparent;
    border-top-color: var(--line);
    vertical-align: -0.05em;
  }

  .panel {
    position: absolute;
    top: 100%;
    right: 0;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.3rem;
    width: min(20rem, 100%);
    padding: 0.8rem 1rem;
    border: 1px solid var(--rule);
    border-radius: 6px;
    background: var(--sheet);
    box-shadow: 0 6px 20px #0002;
  }

  .panel .field {
    flex-direction: column;
    gap: 0;
    align-items: stretch;
  }

  .systems .field {
    margin-top: 0.3rem;
  }

  .karakas {
    padding: 0.3rem 0;
    border-bottom: 1px solid var(--rule);
    font-size: 0.92rem;
  }

  .karakas dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr));
    gap: 0.5rem 2rem;
    padding: 0.4rem 0 0.6rem;
  }

  .karakas :lang(sa-Latn) {
    font-style: italic;
  }

  .karakas :is(summary, dd) {
    color: var(--faint);
  }

  .panel button {
    overflow-wrap: anywhere;
    text-align: left;
  }

  .panel :is(button:enabled, .picker):hover {
    color: var(--red);
  }

  @media screen and (min-width: 64rem) {
    .toolbar {
      position: sticky;
      top: 0;
    }

    /* It sticks with the toolbar, so the page cannot scroll its foot into view. */
    .panel {
      max-height: calc(100vh - 6rem);
      overflow-y: auto;
    }
  }

  /* Only the layers stay at the top of a narrow window, in one row. */
  @media screen and (width < 64rem) {
    .toolbar {
      display: contents;
    }

    .layers {
      position: sticky;
      z-index: 2;
      top: 0;
      padding: 0.4rem 0;
      background: var(--paper);
      /* The prose order's shading starts in the margin. */
      box-shadow: -0.6rem 0 var(--paper);
    }

    .actions {
      position: relative;
      z-index: 2;
      padding-bottom: 0.4rem;
      border-bottom: 1px solid var(--rule);
    }

    .actions:not(:has([open])) {
      z-index: 1;
    }
  }

  @media screen and (max-width: 38rem) {
    .layers {
      gap: 0.2rem;
    }

    .reader .layers button {
      flex: auto;
      padding-inline: 0.25rem;
      font-size: 0.82rem;
    }

    .reader .actions [aria-pressed] {
      font-size: 0.82rem;
    }

    .layers .spare {
      display: none;
    }
  }

  @media (pointer: coarse) {
    .reader :where(button, summary, .picker),
    .reader [aria-pressed] {
      padding-block: 0.35rem;
    }

    /* A phone zooms in on any smaller field. */
    .reader :is(input, select) {
      font-size: 1rem;
    }
  }
`;
