export type { Box } from "./types";
