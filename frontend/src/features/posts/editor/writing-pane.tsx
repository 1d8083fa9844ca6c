import type { Signal } from "@preact/signals";
import { ImagePlus } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../../../api/client";
import { MAX_TITLE_LENGTH } from "../../../api/constants";
import { ErrorNotice } from "../../../ui/error-notice";
import { IconButton } from "../../../ui/icon-button";
import type { Draft } from "./draft";
import { MarkdownEditor } from "./markdown-editor";

interface Props {
  draft: Draft;
  nonce: string;
  /** Is set to the line that the author is at. */
  line: Signal<number>;
}

export function WritingPane({ draft, nonce, line }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const editor = useRef<MarkdownEditor>(undefined);
  const [uploads, setUploads] = useState(0);
  const [refusal, setRefusal] = useState<string>();

  async function storePicture(file: File): Promise<string | undefined> {
    setRefusal(undefined);
    setUploads((count) => count + 1);
    try {
      const request = { params: draft.params, body: { picture: await dataUrl(file) } };
      return (await api("post", "/api/v1/posts/{post}/pictures", request)).url;
    } catch (error) {
      setRefusal(`${file.name} was not added. ${(error as Error).message}`);
    } finally {
      setUploads((count) => count - 1);
    }
  }

  useLayoutEffect(() => {
    const made = new MarkdownEditor({
      parent: parent.current as HTMLElement,
      text: draft.text.peek().markdown,
      nonce,
      onChange: (markdown) => draft.edit({ markdown }),
      onLine: (number) => {
        line.value = number;
      },
      storePicture,
    });
    editor.current = made;
    const stop = draft.text.subscribe(({ markdown }) => made.show(markdown));
    return () => {
      stop();
      made.destroy();
    };
  }, []);

  return (
    <section class="box editor-writing" aria-label="Markdown">
      <header>
        <input
          aria-label="Title"
          placeholder="Title"
          dir="auto"
          maxLength={MAX_TITLE_LENGTH}
          value={draft.text.value.title}
          onInput={({ currentTarget }) => draft.edit({ title: currentTarget.value })}
        />
        <span role="status">{uploads > 0 && "Adding the picture…"}</span>
        <IconButton
          icon={ImagePlus}
          label="Add a picture"
          onClick={() => chooser.current?.click()}
        />
        <input
          ref={chooser}
          type="file"
          accept="image/png,image/jpeg,image/webp,image/gif"
          multiple
          hidden
          onChange={({ currentTarget: input }) => {
            void editor.current?.addPictures([...(input.files ?? [])]);
            input.value = "";
          }}
        />
      </header>
      <ErrorNotice>{refusal}</ErrorNotice>
      <div ref={parent} class="editor-text" />
    </section>
  );
}

function dataUrl(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
