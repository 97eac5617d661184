import { de } from "./de.ts";
import { en } from "./en.ts";
import { es } from "./es.ts";
import { pt } from "./pt.ts";
import type { Catalogues } from "./translate.ts";
import { zh } from "./zh.ts";

/** The shared client's words. */
export const catalogues: Catalogues = { en, de, es, pt, zh };
