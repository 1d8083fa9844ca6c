import { FormDialog } from "../../ui/form-dialog";
import { formatBytes } from "../../ui/format";
import type { WholeArchives } from "./uploads";

export function WholeArchivesDialog({ archives, answer }: WholeArchives) {
  const them = archives.length > 1 ? "them" : "it";
  return (
    <FormDialog
      title={archives.length > 1 ? "Send the whole archives?" : "Send the whole archive?"}
      action={`Send all of ${them}`}
      danger
      onConfirm={async () => answer(true)}
      onClose={() => answer(false)}
    >
      <p>
        This browser cannot open{" "}
        {archives.map(({ name, size }) => `${name} (${formatBytes(size)})`).join(", ")}. The server
        can try, but it would receive everything in {them}, including any logins and{" "}
        <code>.env</code> files. It deletes what a replay does not need.
      </p>
      <p>
        To keep those on your machine, unpack {them} and drop the folder, or use{" "}
        <code>replayer upload</code>.
      </p>
    </FormDialog>
  );
}
