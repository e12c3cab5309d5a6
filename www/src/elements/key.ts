import { html, type TemplateResult } from "lit";

/** What the marks mean. It stands in the margin until a word's card takes its place. */
export function key(): TemplateResult {
  return html`<div class="key">
    <p>Choose any word for its meaning, grammar and role, or to correct it.</p>
    <ul>
      <li><span class="sample"><span class="mark">. ,</span></span> punctuation that anvaya added</li>
      <li><span class="sample"><span class="number" data-number="2"></span></span> where a sentence starts</li>
      <li><span class="sample"><span class="doubtful">abc</span></span> a doubtful word</li>
      <li><span class="sample"><span class="unknown">abc</span></span> an unknown word</li>
      <li><span class="sample"><span class="head">abc</span></span> the chosen word's head</li>
      <li><span class="sample"><span class="dependent">abc</span></span> its dependents</li>
      <li><span class="sample"><span class="mark doubtful">.</span></span> a doubtful stop; a doubtful arc is dashed</li>
    </ul>
    <p>The word “Tree” beside a tree lets you compare the parsers on that sentence, or save the picture.</p>
    <p>Analyses come from a model, and meanings are model-written. Both can be wrong.</p>
  </div>`;
}
