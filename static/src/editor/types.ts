// The parts of crate-core/src/api that the editor shows. Offsets count UTF-16 code units.

export interface Place {
  line: number;
  from: number;
  to: number;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning" | "note";
  message: string;
  notes: (Place & { message: string })[];
}

export interface TypeHint {
  place: Place;
  inferred: string;
  reasons: string[];
  replaces: Place[];
}

export interface Annotations {
  diagnostics: Diagnostic[];
  breaks: (Place & { step: number; rule: string; message: string })[];
  hints: TypeHint[];
  unchecked: Place[];
}

export interface Symbol {
  place: Place;
  title: string;
  summary: string;
  definition: Place | null;
  uses: Place[];
}

export interface Entry {
  name: string;
  summary: string;
}

/** What stands at an offset. Answers `null` while the text has not been run. */
export type Lookup = (offset: number) => Promise<Symbol | null>;
