package roster

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ckalab/ckalab/internal/store"
)

type likeness int

const (
	unknown likeness = iota
	same
	differ
)

func compareEmails(a, b string) likeness {
	switch {
	case a == "" || b == "":
		return unknown
	// A class may hold the mark that Brightspace puts before a value, as earlier imports kept it.
	case strings.EqualFold(strings.TrimPrefix(a, "#"), strings.TrimPrefix(b, "#")):
		return same
	}
	return differ
}

// compareNumbers allows for a spreadsheet having dropped the leading zeros, or grouped the digits.
func compareNumbers(a, b string) likeness { return compareEmails(bareNumber(a), bareNumber(b)) }

var ungroup = strings.NewReplacer(",", "", ".", "", " ", "", "'", "", "’", "")

func bareNumber(number string) string {
	number = strings.TrimPrefix(number, "#")
	if strings.Trim(number, "0123456789,. '’") == "" && strings.ContainsAny(number, ",. '’") {
		number = ungroup.Replace(number)
	}
	return strings.TrimLeft(number, "0")
}

// A Plan is what importing a roster does to a class. It removes nobody.
type Plan struct {
	// Save holds the new learners, who have no ID, and those whose details change.
	Save []store.Member
	// Added, Updated and Unchanged count the roster's people.
	Added, Updated, Unchanged int
	// Notes are what the teacher should look over.
	Notes []string
}

// Match finds each person in the class by their email, or else their ID, or else their name.
func Match(class []store.Member, people []Person) (Plan, error) {
	m := matcher{class: class, keys: make([]string, len(class)), spellings: make([]Spelling, len(class)), taken: map[string]bool{}}
	for i, member := range class {
		m.keys[i], m.spellings[i] = NameKey(member.Name), Spell(member.Name)
	}
	found := make([]store.Member, len(people))
	for _, rule := range []func(Person) store.Member{m.byEmail, m.byNumber, m.byName} {
		for i, person := range people {
			if found[i].ID == "" {
				found[i] = rule(person)
				m.taken[found[i].ID] = true
			}
		}
	}
	if len(m.problems) > 0 {
		return Plan{}, m.problems
	}
	for i, person := range people {
		m.enter(person, found[i])
	}
	if size := len(class) + m.plan.Added; size > MaxLearners {
		return Plan{}, fmt.Errorf("the class would have %d learners, and the most is %d: erase those who have left", size, MaxLearners)
	}
	return m.plan, nil
}

// A matcher's rules return a member with no ID if they find nobody.
type matcher struct {
	class     []store.Member
	keys      []string
	spellings []Spelling
	taken     map[string]bool
	plan      Plan
	problems  Problems
}

func (m *matcher) byEmail(person Person) store.Member {
	for _, member := range m.class {
		if compareEmails(person.Email, member.Email) == same {
			return member
		}
	}
	return store.Member{}
}

// byNumber wants the name to agree too, since two lists may each count from 1.
func (m *matcher) byNumber(person Person) store.Member {
	key := NameKey(person.Name)
	var holder store.Member
	for i, member := range m.class {
		if m.taken[member.ID] || compareNumbers(person.Number, member.Number) != same {
			continue
		}
		if m.keys[i] == key {
			return member
		}
		if compareEmails(person.Email, member.Email) == unknown {
			holder = member
		}
	}
	if holder.ID != "" {
		m.problems.add(person.Line, "%s has the ID %s, which in this class is that of %s: if they are one person, rename them first; if not, remove the ID",
			person.Name, person.Number, holder.Name)
	}
	return store.Member{}
}

func (m *matcher) byName(person Person) store.Member {
	key := NameKey(person.Name)
	var found store.Member
	for i, member := range m.class {
		// An account may have chosen its own name, and must not get another's email by it.
		if m.keys[i] != key || m.taken[member.ID] || member.Linked && person.Email != "" ||
			compareEmails(person.Email, member.Email) == differ || compareNumbers(person.Number, member.Number) == differ {
			continue
		}
		if found.ID != "" {
			m.problems.add(person.Line, "the class has more than one %s: add the email or the ID of the one that is meant", person.Name)
			break
		}
		found = member
	}
	return found
}

func (m *matcher) enter(person Person, was store.Member) {
	now := was
	now.Email = cmp.Or(person.Email, was.Email)
	if compareNumbers(person.Number, was.Number) != same || strings.HasPrefix(was.Number, "#") {
		now.Number = cmp.Or(person.Number, was.Number)
	}
	if was.ID == "" || person.Name != person.Email {
		now.Name = person.Name
	}
	key := NameKey(now.Name)
	switch {
	case now == was:
		m.plan.Unchanged++
		return
	case was.ID == "":
		m.plan.Added++
		spelling := Spell(now.Name)
		for i, member := range m.class {
			switch {
			case m.taken[member.ID]:
			case m.keys[i] == key:
				m.note("%s was added, though the class has somebody of that name with another email or ID. If they are one person, merge the two learners.", now.Name)
			case spelling.Alike(m.spellings[i]):
				m.note("%s was added, though the class has %s. If they are one person, merge the two learners.", now.Name, member.Name)
			}
		}
	default:
		m.plan.Updated++
		if key != NameKey(was.Name) {
			m.note("%s is now called %s.", was.Name, now.Name)
		} else if was.Email+was.Number == "" && now.Email+now.Number != "" && !was.Joined.IsZero() {
			m.note("%s had already joined, and was matched by name alone. If that was somebody else, revoke the sign-in.", now.Name)
		}
	}
	m.plan.Save = append(m.plan.Save, now)
}

func (m *matcher) note(format string, args ...any) {
	m.plan.Notes = append(m.plan.Notes, fmt.Sprintf(format, args...))
}
