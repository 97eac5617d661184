import { Picture } from "../draw/picture.ts";

/** The skins that the server lists. No other address is ever loaded, whatever a player names. */
export class Skins {
  /** Addresses by name. */
  readonly urls = new Map<string, string>();
  private readonly pictures = new Map<string, Picture | undefined>();
  /** Settles once the list has come. Without one, everybody plays in plain colours. */
  readonly listed = this.list().catch((error) => console.warn("no list of skins:", error));

  /** Returns a skin once it has loaded. The first call starts loading it. */
  picture(name: string): Picture | undefined {
    if (this.pictures.has(name)) return this.pictures.get(name);
    const url = this.urls.get(name);
    if (url === undefined) return undefined;
    this.pictures.set(name, undefined);
    const image = new Image();
    image.onload = () => this.pictures.set(name, new Picture((pen) => pen.drawImage(image, -1, -1, 2, 2)));
    image.src = url;
    return undefined;
  }

  private async list(): Promise<void> {
    const { skins }: { skins: { name: string; url: string }[] } = await (await fetch("api/skins")).json();
    for (const { name, url } of skins) this.urls.set(name, url);
  }
}
