/** Each side panel by its name, and their other parts. The first frame needs none of this. */

export { ChatPanel as chat } from "./panels/chat/chat-panel";
export { EventsPanel as events } from "./panels/events/events-panel";
export { HighlightCaption } from "./panels/events/highlight-caption";
export { TranscriptPanel as transcript } from "./panels/transcript/transcript-panel";
export { WorkspacePanel as workspace } from "./panels/workspace/workspace-panel";
