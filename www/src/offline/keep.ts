import { html, render } from "lit";

const WORKER = "service-worker.js";

/** Has the site kept for use without a network, and says in `status` how that went. */
export async function keepOffline(status: HTMLElement): Promise<void> {
  // anvaya.html has no manifest and needs no keeping; a page that is not a secure context cannot be kept.
  if (!document.querySelector("link[rel=manifest]") || !("serviceWorker" in navigator)) return;
  // A network that never answers leaves this standing, so it has to be true by itself.
  const hasCopy = navigator.serviceWorker.controller?.scriptURL === new URL(WORKER, document.baseURI).href;
  render(
    hasCopy ? "A copy is kept for use offline. Looking for a newer one…" : "Keeping a copy for use offline…",
    status,
  );
  const kept = await install().catch(() => false);
  const retry = html`<button type="button" @click=${() => keepOffline(status)}>Try again</button>`;
  const failure = "No copy could be kept for use offline: a download failed, or storage is full or denied.";
  render(kept ? "This page now works offline." : html`${failure} ${retry}`, status);
}

/** Whether a whole release is kept, which after a failed update is the one before. */
async function install(): Promise<boolean> {
  const registration = await navigator.serviceWorker.register(WORKER);
  // The browser may have begun an update of its own, which can fail for a cause that has since passed.
  await installed(registration);
  // Offline there is nothing to update to.
  if (registration.active) await registration.update().catch(() => {});
  await installed(registration);
  return [registration.installing, registration.waiting, registration.active].some(
    (worker) => worker && !["parsed", "installing", "redundant"].includes(worker.state),
  );
}

/** Waits until a new worker has kept its release or failed to. When it takes over makes no difference. */
async function installed({ installing }: ServiceWorkerRegistration): Promise<void> {
  while (installing?.state === "parsed" || installing?.state === "installing") {
    await new Promise((resolve) => installing.addEventListener("statechange", resolve, { once: true }));
  }
}
