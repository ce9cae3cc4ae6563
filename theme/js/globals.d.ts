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

/** What an example's steps.json holds. */
interface Recording {
  /** "Dispose" or "Drop", if the stepper offers it. */
  clean_up: string | null;
  steps: Step[];
}

interface Step {
  /** What has just happened, as a sentence. */
  event: string;
  /** Where the machine stopped, counting from 1. */
  line: number | null;
  /** Its id in the diagram; null once the machine is gone. */
  state: string | null;
  /** A value is null if its type is not `Debug`. */
  fields: { name: string; value: string | null }[];
  /** The output since the step before. */
  printed: string;
  /** What disposing of the machine here does. */
  clean_up?: Step;
}
