/** What the editors for SQL and for Markdown have in common. */

import { insertBracket } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import "./editor-base.css";

/** The nonce lets CodeMirror's stylesheet through the content security policy. */
export function editorBase(label: string, nonce: string): Extension {
  return [
    EditorView.lineWrapping,
    EditorView.cspNonce.of(nonce),
    EditorView.editorAttributes.of({ class: "text-editor" }),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
  ];
}

/** Left to itself, Chrome keeps the old text's colour in an inline style, which the policy forbids. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  const selection = getSelection();
  if (inputType !== "insertText" || !data || selection?.type !== "Range") return false;
  // The browser reports a new selection late, so the editor may not know of this one yet.
  if (view.state.selection.main.empty) {
    const range = selection.getRangeAt(0);
    const anchor = view.posAtDOM(range.startContainer, range.startOffset);
    const head = view.posAtDOM(range.endContainer, range.endOffset);
    view.dispatch({ selection: { anchor, head } });
  }
  const { state } = view;
  const typed = state.update(state.replaceSelection(data), { userEvent: "input.type" });
  view.dispatch(insertBracket(state, data) ?? typed);
  return true;
}
