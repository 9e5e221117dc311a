/** The catalog's data and look-ups. The pane loads this module on demand. */

import type { Entry, Preset, Profile, ProfileKind, Shape } from "./types";

const PRESETS: readonly Preset[] = [];
const PROFILES: readonly Profile[] = [];
const SHAPES: readonly Shape[] = [];

const ENTRIES: readonly Entry[] = [...PRESETS, ...PROFILES, ...SHAPES];

export function listProfiles(kind?: ProfileKind): readonly Profile[] {
  return kind ? PROFILES.filter((profile) => profile.kind === kind) : PROFILES;
}

export function listShapes(): readonly Shape[] {
  return SHAPES;
}

export function listPresets(): readonly Preset[] {
  return PRESETS;
}

export function findProfile(id: string): Profile | undefined {
  return PROFILES.find((profile) => profile.id === id);
}

export function findShape(id: string): Shape | undefined {
  return SHAPES.find((shape) => shape.id === id);
}

export function findPreset(id: string): Preset | undefined {
  return PRESETS.find((preset) => preset.id === id);
}

/** Entries that hold every word of the query, those that hold them in the title or id first. */
export function search(query: string): readonly Entry[] {
  const words = query.toLowerCase().split(/\s+/);
  const holdsAll = (...texts: string[]): boolean => {
    const text = texts.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const named = ENTRIES.filter((entry) => holdsAll(entry.id, entry.title, entry.kind));
  const described = ENTRIES.filter((entry) =>
    holdsAll(entry.id, entry.title, entry.kind, entry.summary),
  );
  return [...new Set([...named, ...described])];
}
