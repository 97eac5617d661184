const KEY = "morula.pass";

/**
 * Returns the pass with which the operator's site sent the player here, as ?pass=. It moves out of
 * the address, so that a link to a room can be shared, and lasts as long as the tab.
 */
export function takePass(): string | undefined {
  const address = new URL(location.href);
  const pass = address.searchParams.get("pass") ?? undefined;
  try {
    if (!pass) return sessionStorage.getItem(KEY) ?? undefined;
    sessionStorage.setItem(KEY, pass);
    address.searchParams.delete("pass");
    history.replaceState(history.state, "", address);
  } catch {
    // With no storage, the address has to keep it.
  }
  return pass;
}
