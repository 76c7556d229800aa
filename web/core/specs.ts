// The shapes of the tables that are generated from C.

export interface ParamSpec {
  label: string;
  group: "run" | "scene" | "loop" | "display" | "trouble";
  /** The loops or displays for which it matters; all of them when absent. */
  when?: string[];
  /** A choice's keys and their labels. Numbers have `min` and `max` instead. */
  options?: Record<string, string>;
  min?: number;
  max?: number;
  /** An L stands for the scene's unit of length. */
  unit?: string;
  whole?: boolean;
  canBeOff?: boolean;
}

export interface SceneSpec<Settings> {
  unit: string;
  dimensions: number;
  hasEnergy: boolean;
  uses: (keyof Settings)[];
  defaults: Partial<Settings>;
}

export interface FieldSpec {
  label: string;
  unit: string;
  shape: "POINT" | "NUMBER" | "MAYBE" | "FLAG" | "STATUS";
}
