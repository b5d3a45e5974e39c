// Package translations keeps kubectl from loading its translations from English into English, which
// every process of this binary would do as it starts. Go initialises packages in the order of their
// paths, as far as their imports allow, so this one comes before any that asks for a translation.
package translations

import (
	"cmp"
	"os"
	"strings"

	"k8s.io/kubectl/pkg/util/i18n"
)

func init() {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	if language, _, hasCountry := strings.Cut(locale, "_"); !hasCountry || language == "en" {
		_ = i18n.SetLoadTranslationsFunc(func() error { return nil }) // if this comes too late, the start is only slower
	}
}
