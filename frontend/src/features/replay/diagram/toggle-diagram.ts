/** The page's keys and buttons need these before the diagram's code has loaded. */

import type { WorldEvent } from "../../../api/schema";
import type { Viewer } from "../viewer";

export function toggleDiagram(viewer: Viewer): void {
  if (viewer.selection.diagram.peek()) viewer.selection.diagram.value = null;
  else if (viewer.manifest.world) openDiagram(viewer);
}

export function openDiagram(viewer: Viewer, event?: WorldEvent): void {
  import("./show-diagram")
    .then(({ showDiagram }) => showDiagram(viewer, event))
    .catch(({ message }: Error) => {
      const retry = () => {
        viewer.openError.value = null;
        openDiagram(viewer, event);
      };
      viewer.openError.value = { message, retry };
    });
}
