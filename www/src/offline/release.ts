/** What the service worker keeps of one build of the site. */
export interface Release {
  id: string;
  /** The Subresource Integrity digest of each file but the page, by its path. */
  digests: Record<string, string>;
  /** The files that this release's page names. Hosts add lines to pages, so a digest would not do for it. */
  pageNames: string[];
}
