package catalogue

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/distribution/reference"
)

// ErrUnknownRepository says that only a registry can have an image.
var ErrUnknownRepository = errors.New("not a repository of the catalogue")

// An Image is a catalogue entry under one tag.
type Image struct {
	Entry
	// Reference is the full name, such as docker.io/library/nginx:latest.
	Reference string

	repository, tag string
}

// LookUp finds a name in the catalogue. If a valid name is not there, the image still has its Reference.
func LookUp(name string) (Image, error) {
	named, err := reference.ParseDockerRef(name)
	if err != nil {
		return Image{}, fmt.Errorf("failed to parse image reference %q: %w", name, err)
	}
	entry, known := repositories[named.Name()]
	found := Image{Entry: entry, repository: named.Name(), Reference: named.String()}
	if !known {
		return found, fmt.Errorf("%s: %w", found.repository, ErrUnknownRepository)
	}
	tagged, ok := named.(reference.Tagged)
	if !ok || !found.hasTag(tagged.Tag()) {
		return found, fmt.Errorf("failed to pull and unpack image %[1]q: failed to resolve reference %[1]q: %[1]s: not found", found.Reference)
	}
	found.tag = tagged.Tag()
	return found, nil
}

// ID is the image's id, which differs for each tag.
func (i Image) ID() string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(i.Reference))) }

// DigestReference names the image by its repository and id.
func (i Image) DigestReference() string { return i.repository + "@" + i.ID() }

// version is the release that the tag stands for: the last of a series, or the newest for a word such as latest.
func (i Image) version() string {
	wanted, _, _ := strings.Cut(i.tag, "-")
	numbered := hasSeriesTags.MatchString(wanted)
	for _, release := range slices.Backward(strings.Fields(i.releases)) {
		if hasSeriesTags.MatchString(release) && (strings.HasPrefix(release, wanted+".") || !numbered && strings.Trim(wanted, "0123456789") != "") {
			return release
		}
	}
	return wanted
}

var (
	alpineRelease = regexp.MustCompile(`^alpine3\.[12]?\d$`)
	// hasSeriesTags leaves out releases such as 22.04 and v1.37.2, which have no tag 22 or v1.37.
	hasSeriesTags = regexp.MustCompile(`^\d+(\.(0|[1-9]\d*))+$`)
)

func (e Entry) hasTag(tag string) bool {
	if listed(e.releases, tag) {
		return true
	}
	words := strings.Split(tag, "-")
	if words[0] != "latest" && slices.ContainsFunc(strings.Fields(e.releases), func(last string) bool { return inSeries(words[0], last) }) {
		words = words[1:]
	}
	return !slices.ContainsFunc(words, func(word string) bool { return !listed(e.variants, alpineRelease.ReplaceAllString(word, "alpine")) })
}

// inSeries says whether a tag names a series, or a release of it that is not after the last.
func inSeries(tag, last string) bool {
	if tag == last || hasSeriesTags.MatchString(last) && strings.HasPrefix(last, tag+".") {
		return true
	}
	dot := strings.LastIndex(last, ".") + 1
	end, sameSeries := strings.CutPrefix(tag, last[:dot])
	number, ok := plainNumber(end)
	limit, numbered := plainNumber(last[dot:])
	return dot > 0 && sameSeries && ok && numbered && number <= limit
}

// plainNumber refuses a leading zero or plus sign.
func plainNumber(text string) (int, bool) {
	number, err := strconv.Atoi(text)
	return number, err == nil && strconv.Itoa(number) == text
}

func listed(list, word string) bool { return slices.Contains(strings.Fields(list), word) }
