// A classic script, so that it runs before the first paint and the theme does not flash.
{
  const theme = localStorage.getItem("theme");
  if (theme) document.documentElement.dataset.theme = theme;

  // Only the page that was opened with the token carries the key. See web/guard.go.
  const key = document.querySelector('meta[name="ckalab-key"]');
  if (key) {
    const given = key.getAttribute("content") ?? "";
    // On a shared computer, the tab may hold the last learner's unsaved file.
    if (given !== localStorage.getItem("key")) sessionStorage.clear();
    localStorage.setItem("key", given);
    key.remove();
  }
  const address = new URL(location.href);
  if (address.searchParams.has("token")) {
    address.searchParams.delete("token");
    history.replaceState(null, "", address);
  }
}
