/** A browser may refuse storage. The page then works, but forgets at a reload. */
class Store {
  readonly #unsaved = new Map<string, string>();

  constructor(private readonly area: "localStorage" | "sessionStorage") {}

  get(key: string): string {
    try {
      return this.#unsaved.get(key) ?? window[this.area].getItem(`fray.${key}`) ?? "";
    } catch {
      return "";
    }
  }

  set(key: string, value: string) {
    try {
      window[this.area].setItem(`fray.${key}`, value);
    } catch {
      this.#unsaved.set(key, value);
    }
  }
}

export const deviceStore = new Store("localStorage");
export const tabStore = new Store("sessionStorage");
