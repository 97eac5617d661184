// All but English are model-translated.
import type { Catalogues } from "morula";

export const catalogues: Catalogues = {
  en: {
    title: "Gems",
    tagline: "Gather gems, dodge the traps, and swallow anyone smaller.",
    gems: "Gems",
    "setting.TRAP_COUNT": "Traps",
  },
  de: {
    title: "Juwelen",
    tagline: "Sammle Juwelen, meide die Fallen und verschlinge alle Kleineren.",
    gems: "Juwelen",
    "setting.TRAP_COUNT": "Fallen",
  },
  es: {
    title: "Gemas",
    tagline: "Recoge gemas, esquiva las trampas y trágate a los más pequeños.",
    gems: "Gemas",
    "setting.TRAP_COUNT": "Trampas",
  },
  pt: {
    title: "Gemas",
    tagline: "Colete gemas, desvie das armadilhas e engula quem for menor.",
    gems: "Gemas",
    "setting.TRAP_COUNT": "Armadilhas",
  },
  zh: { title: "宝石", tagline: "收集宝石，躲开陷阱，吞掉比你小的对手。", gems: "宝石", "setting.TRAP_COUNT": "陷阱" },
};
