// Tells commands from chat. People paste lines with invisible characters and type on keyboards with other slashes,
// and a /login that was taken for chat would show its password to the whole room.

/** White space, controls, zero-width and direction characters, and the letters and symbols that draw nothing. */
const BLANK = String.raw`\s\p{Cc}\p{Cf}\p{Co}\p{Default_Ignorable_Code_Point}\u2800`;
/** The slash, its full-width form, and the fraction, division and big slashes. */
const SLASH = String.raw`/\uff0f\u2044\u2215\u29f8`;
/** A backslash, or the comma that a Chinese keyboard makes of the slash key. These count only before "login". */
const MISTYPED_SLASH = String.raw`\\\u3001`;

const COMMAND = new RegExp(`^[${BLANK}\\p{M}]*[${SLASH}]`, "u");
const IGNORED = new RegExp(`[${BLANK}\\p{M}"]`, "gu");
const LOGIN = new RegExp(`^[${SLASH}${MISTYPED_SLASH}]+log[iı]n$`, "u");
/** A variation selector at the end belongs to the password's last emoji. */
const BLANK_ENDS = new RegExp(`^"?[${BLANK}]+|[\\s\\p{Cc}\\p{Cf}]+$`, "gu");

export type TypedLine =
  | { kind: "login"; password: string }
  | { kind: "logout" }
  /** Chat, or a command that holds no secret. A command starts with a plain slash. */
  | { kind: "text"; text: string };

export function parseLine(line: string): TypedLine {
  // Only the verb is folded, one character at a time, since the password must stay as it was typed.
  let folded = "";
  let length = 0;
  for (const character of line) {
    folded += character.normalize("NFKD").replace(IGNORED, "").toLowerCase();
    length += character.length;
    if (LOGIN.test(folded)) return { kind: "login", password: passwordIn(line.slice(length)) };
  }
  const text = line.replace(COMMAND, "/");
  return text.startsWith("/") && folded.slice(1) === "logout" ? { kind: "logout" } : { kind: "text", text };
}

/** Like any last argument of a command, a password may be put in double quotes. */
function passwordIn(rest: string): string {
  return rest.replace(BLANK_ENDS, "").replace(/^"([^"]*)"$/, "$1");
}
