import { api } from "../../api/client";
import { Invalid, request } from "../../api/http";
import type { Mistake, TablesSchema } from "../../api/schema";
import { apiUrl } from "../../api/urls";
import type { Answer } from "./answer";

export type TableDescription = TablesSchema["tables"][number];

type Outcome = { answer?: Answer & { truncated: boolean }; mistake?: Mistake };

export async function ask(query: string, run?: string): Promise<Outcome> {
  try {
    return { answer: await api("post", "/api/v1/sql", { body: { query, run } }) };
  } catch (error) {
    if (!(error instanceof Invalid && "position" in error.body)) throw error;
    return { mistake: error.body as Mistake };
  }
}

/** Fetched rather than linked to, so that a refusal shows on the page and is not saved as a file. */
export async function answerFile(format: "csv" | "parquet", q: string, run?: string) {
  const address = apiUrl(`/api/v1/sql/answer.${format}`, null, run ? { q, run } : { q });
  return (await request(address)).blob();
}
