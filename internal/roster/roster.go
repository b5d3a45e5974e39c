// Package roster reads a class list as spreadsheets and learning platforms export it, and matches
// its rows with the learners that a class already has. It saves nothing.
package roster

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxSize is the most bytes in a roster.
	MaxSize = 1 << 20
	// MaxLearners is the most learners in a class, however they join.
	MaxLearners = 1000

	// headerWithin is how many rows may be searched for the header.
	headerWithin = 20
	// separators are tried in turn, so that a list of one column keeps its commas.
	separators = "\t,;|"
)

var (
	// ErrTooLarge says that a roster is over MaxSize.
	ErrTooLarge = errors.New("the roster is larger than 1 MiB: export only the columns for name, email and ID")
	errNoHeader = errors.New("the roster has no header row that ckalab knows: begin it with a row that names the columns, " +
		"such as “name,email,id” or “first name,last name,email”")
	errNobody = errors.New("the roster has a header row, and no learner below it")
)

// A Person is a row of a roster. Email and Number may be empty.
type Person struct {
	Name, Email, Number string
	Line                int
}

// Problems are all the faults of a roster, each beginning with its line.
type Problems []string

func (p Problems) Error() string { return strings.Join(p, "\n") }

func (p *Problems) add(line int, format string, args ...any) {
	*p = append(*p, fmt.Sprintf("line %d: ", line)+fmt.Sprintf(format, args...))
}

type row struct {
	line  int
	cells []string
}

// Read returns the people of a roster, each once.
func Read(file io.Reader) ([]Person, error) {
	text, err := decode(file)
	if err != nil {
		return nil, err
	}
	separator, header, err := findHeader(text)
	if err != nil {
		return nil, err
	}
	if err := checkQuotes(text, separator); err != nil {
		return nil, err
	}
	var people []Person
	var problems Problems
	found := columnsOf(header.cells)
	for r := range rows(text, separator) {
		if r.line <= header.line || slices.Equal(r.cells, header.cells) || isRemark(r, found) {
			continue
		}
		if person, err := personIn(r, found, len(header.cells)); err != nil {
			problems.add(r.line, "%v", err)
		} else {
			people = addOnce(people, person, &problems)
		}
		if len(people)+len(problems) > MaxLearners {
			return nil, fmt.Errorf("the roster has more than %d learners, which is the most in one class", MaxLearners)
		}
	}
	switch {
	case len(problems) > 0:
		return nil, problems
	case len(people) == 0:
		return nil, errNobody
	}
	return people, nil
}

func decode(file io.Reader) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return "", fmt.Errorf("reading the roster: %w", err)
	}
	if len(raw) > MaxSize {
		return "", ErrTooLarge
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(raw))
	if err != nil {
		return "", fmt.Errorf("reading the roster: %w", err)
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if at := strings.IndexAny(text, "\x00"+string(utf8.RuneError)); at >= 0 {
		return "", fmt.Errorf("line %d is not UTF-8 text: in your spreadsheet, save the roster as “CSV UTF-8”, or copy its cells and paste them",
			1+strings.Count(text[:at], "\n"))
	}
	if strings.TrimSpace(text) == "" {
		return "", errors.New("the roster is empty")
	}
	return text, nil
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// keptAsText matches the two ways of making a spreadsheet leave a cell alone: ="007" and '007.
var keptAsText = regexp.MustCompile(`^="(.*)"$|^'([^\pL].*)`)

// rows yields the rows that are not empty, with their cells tidied.
func rows(text string, separator rune) func(func(row) bool) {
	return func(yield func(row) bool) {
		reader := newReader(text, separator)
		reader.LazyQuotes = true // people type Robert "Bob" Smith
		for {
			cells, err := reader.Read()
			if err != nil { // with lazy quotes, only the end
				return
			}
			for i, cell := range cells {
				cells[i] = keptAsText.ReplaceAllString(tidy(cell), "$1$2")
			}
			line, _ := reader.FieldPos(0)
			if filled(cells) > 0 && !yield(row{line, cells}) {
				return
			}
		}
	}
}

func filled(cells []string) (count int) {
	for _, cell := range cells {
		count += min(len(cell), 1)
	}
	return count
}

// checkQuotes finds a quote that is never closed, which would swallow the rows after it.
func checkQuotes(text string, separator rune) error {
	for reader := newReader(text, separator); ; {
		_, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok && errors.Is(err, csv.ErrQuote) {
			return fmt.Errorf("line %d: a cell begins with a quote, and does not end with one: close the quote, or remove it", fault.StartLine)
		}
	}
}

// findHeader takes the early row, and the separator, that name the most fields.
func findHeader(text string) (separator rune, header row, err error) {
	best := 0
	for _, candidate := range separators {
		seen := 0
		for r := range rows(text, candidate) {
			if score := columnsOf(r.cells).score(); score > best {
				best, separator, header = score, candidate, r
			}
			if seen++; seen == headerWithin {
				break
			}
		}
	}
	if best == 0 {
		err = errNoHeader
	}
	return separator, header, err
}

// notPeople label the rows that Canvas, Google Classroom and spreadsheets put among the learners.
var notPeople = set("pointspossible", "points", "maxpoints", "date", "duedate", "classaverage", "average", "total", "totals", "count")

// isRemark says that a row is about the class, or is a platform's own test account.
func isRemark(r row, found columns) bool {
	name := found.name(r.cells)
	if name == "Test Student" && !strings.Contains(found.value(email, r.cells), "@") || strings.HasSuffix(name, "_PreviewUser") {
		return true
	}
	first := r.cells[slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })]
	topic, _, hasColon := strings.Cut(first, ":")
	switch {
	case strings.Contains(found.value(email, r.cells), "@"):
		return false
	case notPeople[label(topic)]:
		// Date is a family name too.
		return name == first || name == "" || found.value(firstName, r.cells) == "" || found.value(lastName, r.cells) == ""
	case filled(r.cells) == 1 && (hasColon || strings.HasPrefix(first, "#")):
		return true
	}
	return name == "" && found.value(email, r.cells) == "" && found.value(number, r.cells) == ""
}

var (
	emailForm = regexp.MustCompile(`^[^@\s,;|<>]+@[^@\s,;|<>]+$`)
	// pointZero is a whole number in a column of decimals.
	pointZero = regexp.MustCompile(`^(\d+)[.,]00?$`)
	// rounded is what a spreadsheet makes of a long number.
	rounded = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
)

func personIn(r row, found columns, width int) (person Person, err error) {
	person = Person{Line: r.line, Email: strings.ToLower(found.value(email, r.cells)), Number: found.value(number, r.cells)}
	// Canvas has no column for it, but most schools sign in by email.
	for _, at := range found[number] {
		if person.Email == "" && at < len(r.cells) && emailForm.MatchString(r.cells[at]) {
			person.Email = strings.ToLower(r.cells[at])
		}
	}
	if strings.EqualFold(person.Number, person.Email) {
		person.Number = ""
	}
	person.Number = pointZero.ReplaceAllString(person.Number, "$1")
	name := found.name(r.cells)
	switch {
	case len(r.cells) > width && filled(r.cells[width:]) > 0:
		return person, errors.New("it has more cells than the header: put a name that holds a comma in quotes")
	case utf8.RuneCountInString(person.Email) > MaxName || utf8.RuneCountInString(person.Number) > MaxName:
		return person, fmt.Errorf("the email or the ID is longer than %d characters", MaxName)
	case person.Email != "" && !emailForm.MatchString(person.Email):
		return person, fmt.Errorf("%q is not an email address: correct it, or leave the cell empty", person.Email)
	case rounded.MatchString(person.Number):
		return person, fmt.Errorf("a spreadsheet has rounded the ID to %s: format the column as text, and export it again", person.Number)
	case name == "" && person.Email == "":
		return person, fmt.Errorf("the ID %s has no name: add one, or remove the row", person.Number)
	case strings.Contains(name, "@") && !emailForm.MatchString(name):
		return person, errors.New("the name runs into an email address: give the header a column for each, with the separator that the rows have")
	}
	person.Name, err = Name(cmp.Or(name, person.Email))
	return person, err
}

// addOnce leaves out a row that repeats a person, as platforms write one for each of their groups.
func addOnce(people []Person, person Person, problems *Problems) []Person {
	key := NameKey(person.Name)
	for _, other := range people {
		byEmail, byNumber := compareEmails(person.Email, other.Email), compareNumbers(person.Number, other.Number)
		switch {
		case byEmail != same && byNumber != same:
			if byEmail == differ || byNumber == differ || !strings.EqualFold(person.Name, other.Name) {
				continue
			}
			problems.add(person.Line, "%s is on line %d too: remove one, or if they are two people give each an email or an ID", person.Name, other.Line)
		case byEmail == differ || byNumber == differ || key != NameKey(other.Name):
			problems.add(person.Line, "%s has the email or the ID of %s on line %d: give each learner their own", person.Name, other.Name, other.Line)
		}
		return people
	}
	return append(people, person)
}
