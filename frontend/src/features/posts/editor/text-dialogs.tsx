/** The dialogs that put another text in place of the one being edited. */

import { useState } from "preact/hooks";
import { allItems, api } from "../../../api/client";
import type { PostItem } from "../../../api/schema";
import { useLoadable } from "../../../ui/async";
import { Choice, LoadingOrError } from "../../../ui/content/controls";
import { Diff } from "../../../ui/content/diff";
import { showControlCharacters } from "../../../ui/control-characters";
import { FormDialog } from "../../../ui/form-dialog";
import { formatCount } from "../../../ui/format";
import type { Draft } from "./draft";
import type { Text } from "./merge";

export interface DialogProps {
  draft: Draft;
  onClose(): void;
}

export function VersionsDialog({ draft, onClose }: DialogProps) {
  const { params } = draft;
  const list = useLoadable(
    async () => allItems(await api("get", "/api/v1/posts/{post}/versions", { params })),
    [],
  );
  const [chosen, choose] = useState<number>();
  const revision = chosen ?? list.value?.[0]?.revision;
  const read = (revision: number) =>
    api("get", "/api/v1/posts/{post}/versions/{revision}", {
      params: { path: { ...params.path, revision } },
    });
  const version = useLoadable(revision ? () => read(revision) : undefined, [revision]);

  return (
    <FormDialog
      title="Earlier versions"
      action="Restore"
      disabled={!version.value}
      onConfirm={() => draft.replace(version.value as Text)}
      onClose={onClose}
    >
      <p class="editor-wide">
        {list.value?.length === 0 && "There are none yet. "}A version is kept every few minutes, on
        publishing, and before a large deletion. Restoring one keeps the present text as a version.
      </p>
      {!list.value && <LoadingOrError on={list} />}
      {revision && (
        <>
          <label>
            Version
            <select
              value={revision}
              onChange={(event) => choose(Number(event.currentTarget.value))}
            >
              {list.value?.map((each) => (
                <option key={each.revision} value={each.revision}>
                  {formatDate(each.saved_at)} · {formatCount(each.length, "character")}
                </option>
              ))}
            </select>
          </label>
          {version.value ? (
            <OtherText other={version.value} present={draft.text.value} />
          ) : (
            <LoadingOrError on={version} />
          )}
        </>
      )}
    </FormDialog>
  );
}

export function ConflictDialog({ draft, onClose }: DialogProps) {
  const conflicting: PostItem | null = draft.conflicting.value;
  return (
    <FormDialog
      title="Choose a text"
      action="Continue"
      disabled={!conflicting}
      onConfirm={(fields) => draft.choose(fields.get("side") as "mine" | "theirs")}
      onClose={onClose}
    >
      <p class="editor-wide">
        The text that you do not choose is kept under Versions. The other text is shown here.
      </p>
      {conflicting && <OtherText other={conflicting} present={draft.text.value} />}
      <label class="checkbox">
        <input type="radio" name="side" value="mine" required />
        Keep this tab’s text
      </label>
      <label class="checkbox">
        <input type="radio" name="side" value="theirs" required />
        Use the other text{conflicting && `, saved ${formatDate(conflicting.saved_at)}`}
      </label>
    </FormDialog>
  );
}

const VIEWS = ["Its text", "What it would change"] as const;

function OtherText({ other, present }: { other: Text; present: Text }) {
  const [view, setView] = useState<(typeof VIEWS)[number]>(VIEWS[0]);
  const whole = ({ title, markdown }: Text) => (title ? `${title}\n\n${markdown}` : markdown);
  return (
    <div class="editor-other-text">
      <Choice options={[...VIEWS]} chosen={view} onChoose={setView} />
      {view === VIEWS[0] ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <pre tabIndex={0}>{showControlCharacters(whole(other))}</pre>
      ) : (
        <Diff before={whole(present)} after={whole(other)} />
      )}
    </div>
  );
}

function formatDate(moment: string): string {
  return new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}
