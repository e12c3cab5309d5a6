import { html, render } from "lit";

/** Has the site kept for use without a network, and says in `status` how that went. */
export async function keepOffline(status: HTMLElement): Promise<void> {
  // anvaya.html has no manifest and needs no keeping; a page that is not a secure context cannot be kept.
  if (!document.querySelector("link[rel=manifest]") || !("serviceWorker" in navigator)) return;
  render("Keeping a copy for use offline…", status);
  const kept = await install().catch(() => false);
  const retry = html`<button type="button" @click=${() => keepOffline(status)}>Try again</button>`;
  const failure = "No copy could be kept for use offline: a download failed, or storage is full or denied.";
  render(kept ? "This page now works offline." : html`${failure} ${retry}`, status);
}

/** Whether a whole release is kept, which after a failed update is the one before. */
async function install(): Promise<boolean> {
  const registration = await navigator.serviceWorker.register("service-worker.js");
  // The browser may have begun an update of its own, which can fail for a cause that has since passed.
  await settled(registration);
  // Offline there is nothing to update to.
  if (registration.active) await registration.update().catch(() => {});
  await settled(registration);
  return registration.active !== null;
}

/** Waits until the newest worker has failed, or has taken over and dropped the old releases. */
async function settled(registration: ServiceWorkerRegistration): Promise<void> {
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}
