// The current route: a screen id and its parameters.

type RouteParameters = Readonly<Record<string, string | undefined>>;

export const HOME_SCREEN = "sell";

let currentRoute = $state.raw<{ screen: string; parameters: RouteParameters }>({ screen: HOME_SCREEN, parameters: {} });

export const getRoute = (): typeof currentRoute => currentRoute;

/** Remounts the screen even if it is already open, so a screen reads its parameters once, on mount. */
export function navigate(screen: string, parameters: RouteParameters = {}): void {
  currentRoute = { screen, parameters };
}
