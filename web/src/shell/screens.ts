import { Dices, FileCode2, House, Layers, type LucideIcon, Percent, Scale, SlidersHorizontal } from "lucide-preact";
import type { ComponentType } from "preact";
import type { ScreenName } from "../state/route";

export interface Screen {
  name: ScreenName;
  title: string;
  icon: LucideIcon;
  /** It asks Python nothing, so it can show while that starts. */
  standsAlone?: boolean;
  load: () => Promise<ComponentType>;
}

const SLOTS: Omit<Screen, "load">[] = [
  { name: "start", title: "Start", icon: House },
  { name: "rules", title: "Rules", icon: FileCode2 },
  { name: "cards", title: "Cards", icon: Layers },
  { name: "house", title: "House rules", icon: SlidersHorizontal },
  { name: "odds", title: "Odds", icon: Percent },
  { name: "balance", title: "Balance", icon: Scale },
  { name: "play", title: "Play", icon: Dices },
];

const loaders = import.meta.glob<ComponentType>("../screens/*/index.tsx", { import: "default" });

export const screens: Screen[] = SLOTS.flatMap((slot) => {
  const load = loaders[`../screens/${slot.name}/index.tsx`];
  return load ? [{ ...slot, load }] : [];
});
