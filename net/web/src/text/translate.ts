/** Messages by key. A message may hold {placeholders}. */
export type Catalogue = Record<string, string>;

/** Catalogues by language code. */
export type Catalogues = { en: Catalogue } & Record<string, Catalogue>;

/** Returns a message as plain text, or its key if there is none. Numbers are written in the player's language. */
export type Translate = (key: string, values?: Record<string, string | number>) => string;

/** The shared client's languages, each by its own name. All but English are model-translated. */
export const LANGUAGES: Record<string, string> = {
  en: "English",
  de: "Deutsch",
  es: "Español",
  pt: "Português",
  zh: "简体中文",
};

/** Returns the first of the wanted language tags that there is a catalogue for. */
export function chooseLanguage(wanted: readonly string[]): string {
  const codes = wanted.map((tag) => tag.toLowerCase().split("-")[0]);
  return codes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
}

/** Looks messages up in each source in turn: in the current language, and then in English. */
export function translator(language: () => string, ...sources: Catalogues[]): Translate {
  return (key, values = {}) => {
    const catalogue = sources
      .flatMap((source) => [source[language()], source.en])
      .find((candidate) => candidate && Object.hasOwn(candidate, key));
    const fill = (whole: string, name: string) => (values[name] ?? whole).toLocaleString(language());
    return (catalogue?.[key] ?? key).replace(/\{(\w+)\}/g, fill);
  };
}

/** Writes a time as minutes and seconds. */
export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
