import type { Manifest } from "../../api/schema";

/** Such as "Hana, hour 3", which is also the title of a clip that is given none. */
export function hourName({ agent, hour }: Manifest): string {
  return `${agent.title ?? agent.name}, hour ${hour}`;
}
