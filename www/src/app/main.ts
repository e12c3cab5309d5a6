/** Our own page: the reader, kept for use offline. */
import { AnvayaReader } from "../elements/reader.ts";
import { STYLES } from "../elements/styles/index.ts";
import { keepOffline } from "../offline/keep.ts";

const PAUSE_BEFORE_KEEPING_MS = 200;

/** This page has no other styles to keep out, so the text stays in the document, where any tool can find it. */
class PageReader extends AnvayaReader {
  protected override createRenderRoot(): HTMLElement {
    document.adoptedStyleSheets = STYLES.map(({ styleSheet }) => styleSheet as CSSStyleSheet);
    return this;
  }

  protected override firstUpdated(): void {
    super.firstUpdated();
    void this.#keepWhenFree();
    // A file that misses the reader would otherwise replace the page.
    window.ondragover = (event: DragEvent): void => this.onDrag(event);
    window.ondrop = window.ondragover;
  }

  /** After the engine, so that the copy comes from the browser's cache, and after any tree that is waited for. */
  async #keepWhenFree(): Promise<void> {
    const { reading } = this.desk;
    await reading.engineLoaded;
    do await new Promise((resolve) => setTimeout(resolve, PAUSE_BEFORE_KEEPING_MS));
    while (reading.phase === "reading" && reading.sentences.length === 0);
    await keepOffline(document.querySelector("#offline") as HTMLElement);
  }
}

customElements.define("anvaya-reader", PageReader);
