/** Loaded on demand, by `useHighlight`. */

import hljs from "highlight.js/lib/core";
import bash from "highlight.js/lib/languages/bash";
import diff from "highlight.js/lib/languages/diff";
import go from "highlight.js/lib/languages/go";
import javascript from "highlight.js/lib/languages/javascript";
import json from "highlight.js/lib/languages/json";
import lua from "highlight.js/lib/languages/lua";
import markdown from "highlight.js/lib/languages/markdown";
import python from "highlight.js/lib/languages/python";
import typescript from "highlight.js/lib/languages/typescript";
import type { Language } from "./languages";
import type { StyledRange } from "./text";

/** Some grammars take quadratic time on a long line or a long blank run. Such text stays plain. */
const LONGEST_TEXT = 100_000;
const TOO_COSTLY = /^.{2000}|(?<!\s)\s{200}/m;

const grammars = { bash, diff, go, javascript, json, lua, markdown, python, typescript };
for (const [name, grammar] of Object.entries(grammars)) hljs.registerLanguage(name, grammar);

/** Reads the highlighter's HTML back into offsets, so that none of it has to enter the page. */
export function highlight(text: string, language: Language): StyledRange[] {
  if (text.length > LONGEST_TEXT || TOO_COSTLY.test(text)) return [];
  const html = hljs.highlight(text, { language }).value;
  const styles: StyledRange[] = [];
  const open: string[] = [];
  let start = 0;
  for (const [, opened, escaped] of html.matchAll(/<span class="([^"]*)">|<\/span>|([^<]+)/g)) {
    if (opened !== undefined) open.push(opened);
    else if (escaped === undefined) open.pop();
    else {
      const end = start + escaped.replace(/&[^;]+;/g, "&").length;
      if (open.length > 0) styles.push({ start, end, class: open[open.length - 1] });
      start = end;
    }
  }
  return styles;
}
