// What the page provides to the modules in this folder.

declare const path_to_root: string;

declare const hljs: {
  highlight(
    language: string,
    code: string,
    ignoreIllegals: boolean,
    continuation: unknown,
  ): { value: string; top: unknown };
};

declare const mermaid: {
  initialize(config: object): void;
  render(id: string, source: string): Promise<{ svg: string }>;
};

interface Window {
  /** mdBook's copy button asks this for the text of a `pre`. */
  playground_text(listing: Element): string;
}
