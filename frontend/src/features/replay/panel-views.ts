/** The side panels, by name. They are one bundle, which loads after the first frame. */

export { ChatPanel as chat } from "./panels/chat/chat-panel";
export { EventsPanel as events } from "./panels/events/events-panel";
export { HighlightCaption } from "./panels/events/highlight-caption";
export { NotesPanel as notes } from "./panels/notes/notes-panel";
export { TranscriptPanel as transcript } from "./panels/transcript/transcript-panel";
export { WorkspacePanel as workspace } from "./panels/workspace/workspace-panel";
