import { CircleAlert } from "lucide-preact";

export function Problem({ text }: { text: string }) {
  return (
    <p class="notice danger" role="alert">
      <CircleAlert size={14} />
      {text}
    </p>
  );
}
