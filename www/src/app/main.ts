/** Our own page: the reader, kept for use offline. */
import { AnvayaReader } from "../elements/reader.ts";
import { STYLES } from "../elements/styles/index.ts";
import { keepOffline } from "../offline/keep.ts";

/** This page has no other styles to keep out, so the text stays in the document, where any tool can find it. */
class PageReader extends AnvayaReader {
  protected override createRenderRoot(): HTMLElement {
    document.adoptedStyleSheets = STYLES.map(({ styleSheet }) => styleSheet as CSSStyleSheet);
    return this;
  }

  protected override firstUpdated(): void {
    super.firstUpdated();
    // Only now, so that the copy comes from the browser's cache and does not slow the first reading.
    void this.desk.reading.engineLoaded.then(() =>
      keepOffline(document.querySelector("#offline") as HTMLElement),
    );
    // A file that misses the reader would otherwise replace the page.
    window.ondragover = (event: DragEvent): void => this.onDrag(event);
    window.ondrop = window.ondragover;
  }
}

customElements.define("anvaya-reader", PageReader);
