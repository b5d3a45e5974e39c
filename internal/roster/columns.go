package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

type field int

const (
	fullName field = iota
	firstName
	lastName
	email
	number
	fieldCount
)

// headings are the labels of each field's column, the most telling first. Every learning platform
// has an ID of its own too, so the school's comes before it.
var headings = [fieldCount][]string{
	fullName: strings.Fields(`fullname studentname learnername displayname name names student students learner learners participant pupil
		vollstandigername nomcomplet nometprenom nomprenom nombrecompleto nomecompleto volledigenaam nom nombre nome naam navn namn
		schuler teilnehmer eleve etudiant alumno estudiante aluno sortablename фио 姓名 氏名`),
	firstName: strings.Fields(`firstname firstnames givenname givennames forename first vorname prenom primeironome voornaam fornamn fornavn
		etunimi imie имя 名`),
	lastName: strings.Fields(`lastname surname familyname last nachname familienname nomdefamille apellido apellidos sobrenome apelido
		cognome achternaam efternamn efternavn etternavn sukunimi nazwisko фамилия 姓`),
	email: strings.Fields(`email emailaddress studentemail mail emailadresse adresseemail adressemail adressedecourriel courriel correo
		correoelectronico direcciondecorreo direcciondecorreoelectronico enderecodeemail indirizzoemail emailadres epost epostadress
		adresemail адресэлектроннойпочты メールアドレス`),
	number: strings.Fields(`studentid studentnumber studentno idnumber sisuserid sisid studentsisid orgdefinedid matrikelnummer idnummer
		numerodidentification numeroetudiant numerodeid numerodeidentificacion numerodeidentificacao codiceidentificativo matricola
		matricula studentnummer sisloginid loginid username benutzername anmeldename userid identifier id`),
}

// aside is a part of a heading such as "(required)", or Blackboard's "[Total Pts: 10]".
var aside = regexp.MustCompile(`\([^)]*\)|\[[^]]*\]`)

// label keeps only the letters and digits of a heading, in lower case and without Latin accents.
func label(heading string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		// These marks make letters of their own: й, and the voiced kana.
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '\u0306' || r == '\u3099' {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(aside.ReplaceAllString(heading, ""))))
}

// columns holds, for each field, the places of its columns, the most telling first.
type columns [fieldCount][]int

func columnsOf(header []string) (found columns) {
	labels := make([]string, len(header))
	for i, heading := range header {
		labels[i] = label(heading)
	}
	for f, known := range headings {
		for _, heading := range known {
			if at := slices.Index(labels, heading); at >= 0 {
				found[f] = append(found[f], at)
			}
		}
	}
	return found
}

// score is zero for a row that cannot be the header.
func (c columns) score() int {
	score := 0
	for _, places := range c {
		score += min(len(places), 1)
	}
	if score == 1 && len(c[number]) > 0 {
		return 0
	}
	return score
}

// placeholders are what people and programs write in a cell that has no value.
var placeholders = set("", "-", "–", "—", "n/a", "#n/a")

// value is the first cell of a field that is not empty.
func (c columns) value(f field, cells []string) string {
	for _, at := range c[f] {
		if at < len(cells) && !placeholders[strings.ToLower(cells[at])] {
			return cells[at]
		}
	}
	return ""
}

// name puts a row's name together. Beside "Vorname" or "Prénom", a column called "Name" or "Nom"
// is the family name; beside "Surname" or "Apellidos", it is the given name.
func (c columns) name(cells []string) string {
	full, first, last := c.value(fullName, cells), c.value(firstName, cells), c.value(lastName, cells)
	whole := inSpokenOrder(full)
	switch {
	case first != "" && last != "", full == "":
		return tidy(first + " " + last)
	case first != "" && !strings.HasPrefix(whole+" ", first+" "):
		return first + " " + full
	case last != "" && !strings.HasSuffix(" "+whole, " "+last):
		return full + " " + last
	}
	return whole
}

func set(members ...string) map[string]bool {
	made := map[string]bool{}
	for _, member := range members {
		made[member] = true
	}
	return made
}
