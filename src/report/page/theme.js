// Light or dark: the system's choice, until the user makes one.

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Hears of each `change`. */
export const themes = new EventTarget();
prefersDark.addEventListener("change", () => themes.dispatchEvent(new Event("change")));

export function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme === undefined ? prefersDark.matches : dataset.theme === "dark";
  dataset.theme = isDark ? "light" : "dark";
  themes.dispatchEvent(new Event("change"));
}
