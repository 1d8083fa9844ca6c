/** A time as a clock: `12:34`, `1:02:03`, or with decimals, `12:34.5`. */
export function formatClock(t: number, decimals = 0): string {
  const ms = Math.round(Math.abs(t) * 1000);
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (value: number, width = 2) => String(value).padStart(width, "0");
  const whole = `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
  const fraction = decimals ? `.${pad(ms % 1000, 3).slice(0, decimals)}` : "";
  return `${t < 0 ? "−" : ""}${whole}${fraction}`;
}

/** A length of time such as: `0.4 s`, `12 s`, `7 min`, `2.5 h`. Templates use `length_of_time`. */
export function formatDuration(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  if (bytes < 1e6) return `${(bytes / 1e3).toFixed(bytes < 1e4 ? 1 : 0)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

/** `1 reply`, `1,300 replies`. */
export function formatCount(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
