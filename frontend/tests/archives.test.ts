import { packTar } from "modern-tar";
import { expect, test } from "vitest";
import { openArchives } from "../src/features/upload/archives";
import { partsOf } from "../src/features/upload/contents";
import { chosenFiles, type PickedFile } from "../src/features/upload/picking";

const TEXTS = [5, 0, 700, 3, 300_000, 512, 9, 40].map((size, index) => `${index}`.repeat(size));

async function textOf(file: PickedFile, start: number): Promise<string> {
  let text = "";
  for await (const { bytes } of partsOf(file, start, 4096)) text += new TextDecoder().decode(bytes);
  return text;
}

test.each([[[0, 1, 2, 3, 4, 5, 6, 7]], [[2, 4, 7]], [[3, 6]], [[7, 4, 0]]])(
  "the files %j of a tar are read whole, whatever is skipped between them",
  async (wanted) => {
    const entries = TEXTS.map((body, i) => ({ header: { name: `${i}`, size: body.length }, body }));
    const archive = new File([(await packTar(entries)) as BlobPart], "run.tar");
    const { files } = await openArchives(chosenFiles([archive]));
    const starts = TEXTS.map((text) => text.length >> 1);
    const read = await Promise.all(wanted.map((index) => textOf(files[index], starts[index])));
    expect(read).toEqual(wanted.map((index) => TEXTS[index].slice(starts[index])));
  },
);
