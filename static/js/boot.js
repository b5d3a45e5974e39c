// A classic script, so that it runs before the first paint and the theme does not flash.
{
  const theme = localStorage.getItem("theme");
  if (theme) document.documentElement.dataset.theme = theme;

  // Only the page that was opened with the token carries the key. See web/guard.go.
  const key = document.querySelector('meta[name="ckalab-key"]');
  if (key) {
    localStorage.setItem("key", key.getAttribute("content") ?? "");
    key.remove();
  }
  // On a shared computer, the tab may hold the last learner's unsaved file. One who signs in again keeps theirs.
  const signIn = document.querySelector('meta[name="ckalab-sign-in"]')?.getAttribute("content") ?? "";
  const [browser, account] = signIn.split("_");
  if (account) {
    if (account !== (sessionStorage.getItem("account") ?? account)) sessionStorage.clear();
    sessionStorage.setItem("account", account);
    // A sign-in changes to another learner only after a merge, and then it keeps its drafts. See drafts.js.
    const [lastBrowser, lastAccount] = (localStorage.getItem("sign-in") ?? "").split("_");
    if (lastBrowser === browser && lastAccount !== account) {
      for (const name of Object.keys(localStorage).filter((stored) => stored.startsWith(`draft/${lastAccount}/`))) {
        const draft = localStorage.getItem(name) ?? "";
        localStorage.removeItem(name);
        localStorage.setItem(name.replace(lastAccount, account), draft);
      }
    }
    localStorage.setItem("sign-in", signIn);
  }
  const address = new URL(location.href);
  if (address.searchParams.has("token")) {
    address.searchParams.delete("token");
    history.replaceState(null, "", address);
  }
}
