// Package static holds the files that the browser fetches: the stylesheet, our ES modules, and
// under lib/ the libraries that `npm run vendor` copies there. It has no logic.
package static

import "embed"

// Files are served under /static/.
//
//go:embed *.css *.svg css js lib
var Files embed.FS
