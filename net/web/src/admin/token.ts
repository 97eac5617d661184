const KEY = "morula.adminToken";

/** Keeps the token for this tab alone. */
export function keepToken(token: string): void {
  try {
    sessionStorage.setItem(KEY, token);
  } catch {
    // With storage blocked, a reload asks for the token again.
  }
}

/** Returns the token in the link that the server printed, and takes it out of the address. Or else, the tab's. */
export function takeToken(): string {
  const linked = new URLSearchParams(location.hash.slice(1)).get("token");
  if (linked) {
    history.replaceState(null, "", location.pathname + location.search);
    keepToken(linked);
    return linked;
  }
  try {
    return sessionStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}
