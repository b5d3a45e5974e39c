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
  const address = new URL(location.href);
  if (address.searchParams.has("token")) {
    address.searchParams.delete("token");
    history.replaceState(null, "", address);
  }
}
