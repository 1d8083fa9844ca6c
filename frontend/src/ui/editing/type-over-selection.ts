import { insertBracket } from "@codemirror/autocomplete";
import type { EditorView } from "@codemirror/view";

/** Left to itself, Chrome keeps the old text's colour in an inline style, which the policy forbids. */
export function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  const { state } = view;
  if (inputType !== "insertText" || !data || state.selection.main.empty) return false;
  const typed = state.update(state.replaceSelection(data), { userEvent: "input.type" });
  view.dispatch(insertBracket(state, data) ?? typed);
  return true;
}
