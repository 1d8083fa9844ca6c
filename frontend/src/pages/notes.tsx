import { render } from "preact";
import { pageData } from "../api/page-data";
import { NoteGroups } from "../features/notes/note-groups";

render(
  <NoteGroups groups={pageData("note_groups")} />,
  document.getElementById("note-groups") as HTMLElement,
);
