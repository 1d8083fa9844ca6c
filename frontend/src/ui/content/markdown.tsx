import markdownIt, { type Token } from "markdown-it";
import { type ComponentChild, h } from "preact";
import { useContext, useMemo } from "preact/hooks";
import { Code, StyledText, useHighlight } from "./code";
import { languageNamed } from "./languages";
import { SearchTermContext, useMatches } from "./match";
import "./markdown.css";

/** Longer text is shown as its source, which is drawn only where it is in view. */
const LONGEST = 300_000;
/** Any other address would run a script or point into this site. */
const SAFE_LINK = /^(https?:\/\/|mailto:)/i;

const parser = markdownIt({ html: false, breaks: true });

/** Draws the text of a token. */
type Words = (token: Token) => ComponentChild;

/** Built from tokens rather than HTML, so the page gets only the elements made here. */
export function Markdown({ text }: { text: string }) {
  const term = useContext(SearchTermContext);
  return useMemo(() => {
    if (text.length > LONGEST) return <Code text={text} label="Text" />;
    const tokens = parser.parse(text, {});
    // A phrase may cross several tokens, so it is sought in all of their text at once.
    const { shown, starts } = layOut(tokens);
    const found = term?.rangesIn(shown) ?? [];
    const words: Words = (token) => {
      const start = starts.get(token) ?? 0;
      return (
        <StyledText text={shown} found={found} start={start} end={start + token.content.length} />
      );
    };
    return <div class="markdown">{build(tokens.values(), words)}</div>;
  }, [text, term]);
}

/** The text as it is shown, without Markdown's syntax. */
export function shownText(text: string): string {
  return text.length > LONGEST ? text : layOut(parser.parse(text, {})).shown;
}

function layOut(tokens: Token[]) {
  let shown = "";
  const starts = new Map<Token, number>();
  for (const token of tokens.flatMap((each) => each.children ?? each)) {
    starts.set(token, shown.length);
    shown += token.block || token.type.endsWith("break") ? `${token.content}\n` : token.content;
  }
  return { shown, starts };
}

/** Takes tokens up to the one that closes their parent. */
function build(tokens: Iterator<Token>, words: Words): ComponentChild[] {
  const nodes: ComponentChild[] = [];
  for (let next = tokens.next(); !next.done && next.value.nesting >= 0; next = tokens.next()) {
    const token = next.value;
    nodes.push(token.nesting ? branch(token, build(tokens, words)) : leaf(token, words));
  }
  return nodes;
}

function branch(token: Token, children: ComponentChild[]): ComponentChild {
  if (token.hidden) return children;
  switch (token.type) {
    case "link_open":
      return link(String(token.attrGet("href")), children);
    case "heading_open":
      // An agent's headings are no part of the page's outline.
      return <p class={`markdown-heading ${token.tag}`}>{children}</p>;
    case "table_open":
      return (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        <table tabIndex={0}>{children}</table>
      );
    default:
      return h(token.tag, Object.fromEntries(token.attrs ?? []), children);
  }
}

function leaf(token: Token, words: Words): ComponentChild {
  switch (token.type) {
    case "inline":
      return build((token.children ?? []).values(), words);
    case "fence":
    case "code_block":
      return <Fence text={token.content} name={token.info.trim().toLowerCase()} />;
    case "code_inline":
      return <code>{words(token)}</code>;
    case "image":
      return link(String(token.attrGet("src")), `[image: ${token.content || "untitled"}]`);
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    default:
      return words(token);
  }
}

function link(address: string, children: ComponentChild): ComponentChild {
  if (!SAFE_LINK.test(address)) return <span title={address}>{children}</span>;
  return (
    <a href={address} title={address} target="_blank" rel="noopener noreferrer nofollow">
      {children}
    </a>
  );
}

function Fence({ text, name }: { text: string; name: string }) {
  const styles = useHighlight(text, languageNamed(name));
  const found = useMatches(text);
  return (
    <pre class="code code-text">
      <StyledText text={text} styles={styles} found={found} start={0} end={text.length} />
    </pre>
  );
}
