/** Our own page: the reader, and the links that hold a passage. */
import { AnvayaReader } from "../elements/reader.ts";
import { STYLES } from "../elements/styles/index.ts";
import { keepOffline } from "../offline/keep.ts";
import { holdsWork } from "../work/link.ts";

/** This page has no other styles to keep out, so the text stays in the document, where any tool can find it. */
class PageReader extends AnvayaReader {
  protected override createRenderRoot(): HTMLElement {
    document.adoptedStyleSheets = STYLES.map(({ styleSheet }) => styleSheet as CSSStyleSheet);
    return this;
  }

  protected override firstUpdated(): void {
    super.firstUpdated();
    addEventListener("hashchange", () => this.#followLink());
    this.#followLink();
    // Only now, so that the copy comes from the browser's cache and does not slow the first reading.
    void this.desk.reading.engineLoaded.then(() =>
      keepOffline(document.querySelector("#offline") as HTMLElement),
    );
    // A file that misses the reader would otherwise replace the page.
    for (const type of ["dragover", "drop"] as const) addEventListener(type, (event) => this.onDrag(event));
  }

  #followLink(): void {
    if (!holdsWork(location.hash)) return;
    void this.desk.openLink(location.hash);
    // Left in the address, the link would undo the student's own corrections at the next reload.
    history.replaceState(null, "", location.pathname + location.search);
  }
}

customElements.define("anvaya-reader", PageReader);
