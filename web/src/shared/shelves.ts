/** Where a shared file keeps what is not a file: drafts, choices and the last answers. */
import { PlainShelf, type Shelf } from "../state/stored";
import { about } from "./parts";
import { opened, Seal } from "./sealing";

export const seal = new Seal(about.key);

export class SealedShelf implements Shelf {
  private readonly plain: Shelf;

  constructor(private readonly seal: Seal) {
    this.plain = new PlainShelf(seal.place);
  }

  get(name: string): string | null {
    const sealed = this.plain.get(this.seal.text(name));
    return sealed && this.seal.openText(sealed);
  }

  set(name: string, text: string | null): void {
    this.plain.set(this.seal.text(name), text && this.seal.text(text));
  }

  names(): string[] {
    return opened(this.plain.names(), (each) => this.seal.openText(each));
  }
}

export const ownShelf = new SealedShelf(seal);

/** Those of release 2's shared files. */
export function plainShelves(): { id: string; name: string; shelf: Shelf }[] {
  const keys = opened([window], (each) => Object.keys(each.localStorage)).flat();
  return keys.flatMap((key) => {
    const [, path, id, name] = /^(\/shared\/(\w+)\/(.*)):choice$/.exec(key) ?? [];
    return path ? [{ id: id!, name: name!, shelf: new PlainShelf(path) }] : [];
  });
}

const namesOn = (shelf: Shelf) => opened([shelf], (each) => each.names()).flat();

/** Copies what `shelf` lacks. */
export function takeFrom(other: Shelf, shelf: Shelf = ownShelf): void {
  opened(namesOn(other), (name) => shelf.get(name) ?? shelf.set(name, other.get(name)));
}

/** Likewise, and leaves on `other` only what `shelf` doesn't then hold. */
export function moveFrom(other: Shelf, shelf: Shelf = ownShelf): void {
  takeFrom(other, shelf);
  opened(namesOn(other), (name) => shelf.get(name) === other.get(name) && other.set(name, null));
}
