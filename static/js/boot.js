// A classic script, so that it runs before the first paint and the theme does not flash.
{
  const theme = localStorage.getItem("theme");
  if (theme) document.documentElement.dataset.theme = theme;

  // Only the page that was opened with the token carries the key. See web/guard.go.
  const key = document.querySelector('meta[name="ckalab-key"]');
  if (key) {
    const given = key.getAttribute("content") ?? "";
    localStorage.setItem("account", key.getAttribute("data-account") ?? "");
    // On a shared computer, the tab may hold the last learner's unsaved file.
    if (!localStorage.getItem("account") && given !== localStorage.getItem("key")) sessionStorage.clear();
    localStorage.setItem("key", given);
    key.remove();
  }
  // A school account gets a new key whenever its sign-in runs out, and keeps its unsaved file.
  const account = localStorage.getItem("account");
  if (account && account !== sessionStorage.getItem("account")) {
    sessionStorage.clear();
    sessionStorage.setItem("account", account);
  }
  const address = new URL(location.href);
  if (address.searchParams.has("token")) {
    address.searchParams.delete("token");
    history.replaceState(null, "", address);
  }
}
