import { LitElement } from "lit";

/** An element inside the reader. It has no shadow root of its own, so one set of styles serves them all. */
export class Part extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  /** Draws any pending change before returning, as printing needs. */
  drawNow(): void {
    this.performUpdate();
  }
}
