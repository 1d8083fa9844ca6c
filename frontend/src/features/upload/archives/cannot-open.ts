/** An archive that the browser cannot open, though the server may. */
export class CannotOpen extends Error {
  constructor(readonly archive: File) {
    super(`This browser cannot open ${archive.name}.`);
  }
}
