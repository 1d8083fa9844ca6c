/** Each side panel by its name. Import this lazily: the first frame needs none of it. */

export { ChatPanel as chat } from "../panels/chat/chat-panel";
export { TranscriptPanel as transcript } from "../panels/transcript/transcript-panel";
export { WorkspacePanel as workspace } from "../panels/workspace/workspace-panel";
