/** CodeMirror for Markdown. */

import { markdown, markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Annotation, EditorSelection } from "@codemirror/state";
import { keymap, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { EditorView, minimalSetup } from "codemirror";
import { editorBase } from "../../../ui/editing/editor-base";
import { changeBetween } from "./merge";

const STYLES = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: "700" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: [tags.url, tags.link], color: "var(--accent)" },
  { tag: tags.monospace, color: "var(--files)" },
  { tag: [tags.processingInstruction, tags.quote], color: "var(--muted)" },
]);

const HINT = `Write in Markdown, and paste or drop pictures.

A link to a replay, a transcript entry, a file or a chart, alone on its line, becomes that thing. To give it a caption, write [the caption](the link).`;

/** Marks a change that the author did not type. */
const fromOutside = Annotation.define<boolean>();

interface Options {
  parent: HTMLElement;
  text: string;
  nonce: string;
  onChange(text: string): void;
  /** Receives the line that the author is at, from 0, as they type, move the cursor or scroll. */
  onLine(line: number): void;
  /** Resolves to the picture's address, or to nothing if it was refused. */
  storePicture(file: File): Promise<string | undefined>;
}

export class MarkdownEditor {
  readonly #view: EditorView;
  readonly #storePicture: Options["storePicture"];
  /** Where pictures go once they are stored. These move with the text. */
  readonly #places = new Set<{ at: number }>();

  constructor({ parent, text, nonce, onChange, onLine, storePicture }: Options) {
    this.#storePicture = storePicture;
    const takeFiles = (data: DataTransfer | null, at?: number | null) => {
      const files = [...(data?.files ?? [])];
      if (files.length) void this.addPictures(files, at ?? undefined);
      return files.length > 0;
    };
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        keymap.of([
          { key: "Mod-b", run: (view) => surround(view, "**") },
          { key: "Mod-i", run: (view) => surround(view, "*") },
        ]),
        minimalSetup,
        markdown({ base: markdownLanguage, completeHTMLTags: false }),
        syntaxHighlighting(STYLES),
        placeholder(HINT),
        editorBase("Text", nonce),
        EditorView.contentAttributes.of({ spellcheck: "true", autocapitalize: "sentences" }),
        EditorView.domEventHandlers({
          // Text copied from an office program comes with a picture of itself.
          paste: ({ clipboardData: data }) => !data?.types.includes("text/rtf") && takeFiles(data),
          drop: (event, view) => takeFiles(event.dataTransfer, view.posAtCoords(event)),
          scroll(_, view) {
            // Hiding the editor, as a phone does for the preview, also counts as scrolling it.
            if (view.scrollDOM.clientHeight > 0) onLine(lineInView(view));
          },
        }),
        EditorView.updateListener.of(({ selectionSet, state }) => {
          if (selectionSet) onLine(state.doc.lineAt(state.selection.main.head).number - 1);
        }),
        EditorView.updateListener.of(({ docChanged, changes, state, transactions }) => {
          if (!docChanged) return;
          for (const place of this.#places) place.at = changes.mapPos(place.at, 1);
          if (!transactions.every((each) => each.annotation(fromOutside))) onChange(`${state.doc}`);
        }),
      ],
    });
  }

  /** Changes as little as it can, so that the cursor stays where it is. */
  show(text: string): void {
    const shown = `${this.#view.state.doc}`;
    const wanted = text.replace(/\r\n?/g, "\n");
    if (wanted === shown) return;
    const changes = changeBetween(shown, wanted);
    this.#view.dispatch({ changes, annotations: fromOutside.of(true) });
  }

  async addPictures(files: File[], at = this.#view.state.selection.main.head): Promise<void> {
    const place = { at };
    this.#places.add(place);
    for (const file of files) {
      const address = await this.#storePicture(file);
      if (!address) continue;
      const line = this.#view.state.doc.lineAt(place.at);
      const name = file.name.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}]+/gu, " ");
      // A blank line before it makes the picture a paragraph of its own.
      const before = this.#view.state.sliceDoc(Math.max(line.to - 2, 0), line.to);
      const gap = line.length ? "\n\n" : before.trim() && "\n";
      const insert = `${gap}![${name}](${address})\n\n`;
      const changes = this.#view.state.changes({ from: line.to, insert });
      this.#view.dispatch({ changes, selection: this.#view.state.selection.map(changes, 1) });
    }
    this.#places.delete(place);
  }

  destroy(): void {
    this.#view.destroy();
  }
}

/** The cursor's line if it is on screen. Otherwise the line as far down as the text is scrolled. */
function lineInView(view: EditorView): number {
  const { scrollTop, scrollHeight, clientHeight } = view.scrollDOM;
  const cursor = view.lineBlockAt(view.state.selection.main.head);
  const showsCursor = cursor.bottom > scrollTop && cursor.top < scrollTop + clientHeight;
  const share = scrollTop / Math.max(scrollHeight - clientHeight, 1);
  const { from } = showsCursor ? cursor : view.lineBlockAtHeight(share * scrollHeight);
  return view.state.doc.lineAt(from).number - 1;
}

function surround(view: EditorView, mark: string): boolean {
  view.dispatch(
    view.state.changeByRange(({ from, to }) => ({
      changes: [from, to].map((at) => ({ from: at, insert: mark })),
      range: EditorSelection.range(from + mark.length, to + mark.length),
    })),
  );
  return true;
}
