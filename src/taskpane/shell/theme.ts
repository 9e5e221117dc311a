import { type Theme, webDarkTheme, webLightTheme } from "@fluentui/react-components";
import { useSyncExternalStore } from "react";

const systemDark = window.matchMedia("(prefers-color-scheme: dark)");

/** Excel raises no event for a change of theme, but the pane gets the focus back after one. */
function subscribe(onChange: () => void): () => void {
  systemDark.addEventListener("change", onChange);
  window.addEventListener("focus", onChange);
  return () => {
    systemDark.removeEventListener("change", onChange);
    window.removeEventListener("focus", onChange);
  };
}

/** Follows Office's background, a color such as "#262626", or else the system's setting. */
export function useTheme(officeBackground: () => string | undefined): Theme {
  const dark = useSyncExternalStore(subscribe, () => {
    const green = officeBackground()?.match(/^#?..(..)..$/)?.[1];
    return green ? parseInt(green, 16) < 128 : systemDark.matches;
  });
  return dark ? webDarkTheme : webLightTheme;
}
