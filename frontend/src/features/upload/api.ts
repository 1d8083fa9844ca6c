/** The server's side of an upload. docs/uploading.md describes the protocol. */

export interface HourProgress {
  run: string;
  agent: string;
  hour: number;
  status:
    | "queued"
    | "running"
    | "cancelled"
    | "imported"
    | "extended"
    | "unchanged"
    | "failed"
    | "removed";
  url: string;
  error: string;
  warnings: string[];
  masked: number;
}

export interface RunLink {
  name: string;
  title: string;
  url: string;
}

export interface Progress {
  id: string;
  title: string;
  add_to: RunLink | null;
  agent: string;
  created_at: string;
  stage: "receiving" | "examining" | "importing" | "done" | "failed" | "cancelled";
  size: number;
  received: number;
  part_size: number;
  missing: { number: number; offset: number }[];
  found: Record<string, number>;
  left_out: { reason: string; count: number; examples: string[] }[];
  notes: string[];
  errors: string[];
  hours: HourProgress[];
  runs: RunLink[];
  can_retry: boolean;
}

export interface ManagedRun {
  name: string;
  title: string;
  agents: string[];
}

export interface Destination {
  name: string;
  add_to: string;
  agent: string;
}
