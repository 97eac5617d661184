import { Picture } from "./picture.ts";

const FONT = '700 100px system-ui, "Segoe UI", "Noto Sans", sans-serif';
/** A line's height and its side margins in the font's pixels, with room for the outline, accents and tall scripts. */
const LINE = 150;
const MARGIN = 14;
const MAX_TEXTS = 4096;

/** A line's height over the height of its letters. */
export const LINE_HEIGHT = LINE / 100;

/** Makes and keeps pictures of text. The browser shapes each whole line, so every script draws correctly. */
export class Lettering {
  private readonly ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  private readonly texts = new Map<string, Picture>();
  /** Numbers change too often to keep, so they are put together from these. */
  readonly digits = Array.from("0123456789", (digit) => this.make(digit));
  /** The step from one digit to the next, over the height of the letters. */
  readonly digitStep = this.ruler.measureText("0").width / 100 + 0.03;

  /** Texts by the number that they stand for. With two digits, or three, there are few enough to keep. */
  private readonly shortened = new Map<number, string>();

  /** Writes a number of at least a thousand as 1.2k, 34k or 5.6M. */
  short(value: number): string {
    const unit = value < 999_500 ? 1e3 : 1e6;
    const step = value < 9.95 * unit ? unit / 10 : unit;
    const rounded = Math.round(value / step) * step;
    let text = this.shortened.get(rounded);
    if (text === undefined) {
      text = `${rounded / unit}${unit === 1e3 ? "k" : "M"}`;
      this.shortened.set(rounded, text);
    }
    return text;
  }

  picture(text: string): Picture {
    let picture = this.texts.get(text);
    if (!picture) {
      if (this.texts.size === MAX_TEXTS) this.texts.clear();
      // Isolated, a line takes its direction from its own first letter rather than from the page.
      picture = this.make(`\u2068${text}\u2069`);
      this.texts.set(text, picture);
    }
    return picture;
  }

  private make(text: string): Picture {
    this.ruler.font = FONT;
    const aspect = (this.ruler.measureText(text).width + 2 * MARGIN) / LINE;
    return new Picture((pen) => {
      pen.scale(2 / LINE, 2 / LINE);
      pen.font = FONT;
      pen.textAlign = "center";
      pen.lineJoin = "round";
      pen.lineWidth = 17;
      pen.strokeStyle = "#0b1020e6";
      pen.fillStyle = "#fff";
      pen.strokeText(text, 0, 35);
      pen.fillText(text, 0, 35);
    }, aspect);
  }
}
