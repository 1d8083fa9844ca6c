import markdownIt, { type Token } from "markdown-it";
import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";
import { Code, Marked, useHighlight } from "./code";
import { languageNamed } from "./languages";
import { Spotted } from "./spots";
import "./markdown.css";

/** Longer text is shown as its source, which is drawn only where it is in view. */
const LONGEST = 300_000;
/** Any other address would run a script or point into this site. */
const SAFE_LINK = /^(https?:\/\/|mailto:)/i;

const parser = markdownIt({ html: false, breaks: true });

/** Built from tokens rather than HTML, so the page gets only the elements made here. */
export function Markdown({ text }: { text: string }) {
  return useMemo(() => {
    if (text.length > LONGEST) return <Code text={text} label="Text" />;
    return <div class="markdown">{build(parser.parse(text, {}).values())}</div>;
  }, [text]);
}

/** Takes tokens up to the one that closes their parent. */
function build(tokens: Iterator<Token>): ComponentChild[] {
  const nodes: ComponentChild[] = [];
  for (let next = tokens.next(); !next.done && next.value.nesting >= 0; next = tokens.next()) {
    nodes.push(next.value.nesting ? branch(next.value, build(tokens)) : leaf(next.value));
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

function leaf(token: Token): ComponentChild {
  switch (token.type) {
    case "inline":
      return build((token.children ?? []).values());
    case "fence":
    case "code_block":
      return <Fence text={token.content} name={token.info.trim().toLowerCase()} />;
    case "code_inline":
      return (
        <code>
          <Spotted text={token.content} />
        </code>
      );
    case "image":
      return link(String(token.attrGet("src")), `[image: ${token.content || "untitled"}]`);
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    default:
      return <Spotted text={token.content} />;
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
  const marks = useHighlight(text, languageNamed(name));
  return (
    <pre class="code code-text">
      <Marked text={text} marks={marks} start={0} end={text.length} />
    </pre>
  );
}
