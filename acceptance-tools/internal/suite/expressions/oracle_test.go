package expressions_test

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/suite/expressions"
	"acceptance/acceptance-tools/internal/suite/javaregex"
	"acceptance/acceptance-tools/internal/testkit"
)

// answer is what testdata/Oracle.java should say to a question.
func answer(t *testing.T, language, pattern string, texts []string) string {
	t.Helper()
	compiled, err := expressions.Compile(pattern, expressions.Builtin(cucumber.NumbersOf(language)))
	if errors.Is(err, javaregex.ErrUnsupported) {
		return "unsupported"
	}
	if err != nil || len(compiled.Unknown) > 0 {
		return "invalid"
	}
	var verdicts strings.Builder
	for _, text := range texts {
		matches, err := compiled.Matches(text)
		if err != nil {
			t.Errorf("%q on %q: %v", pattern, text, err)
		}
		if !matches {
			verdicts.WriteString("-")
			continue
		}
		verdicts.WriteString(strconv.Itoa(compiled.Arguments))
		for _, literal := range compiled.Literals() {
			var found bool
			if _, text, found = strings.Cut(text, literal); !found {
				t.Errorf("%q matches a text without its literal %q", pattern, literal)
			}
		}
	}
	return verdicts.String()
}

func joined(random *rand.Rand, pieces []string, most int) string {
	var text strings.Builder
	for range 1 + random.IntN(most) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

// generated returns questions whose patterns and texts are random runs of pieces.
func generated(count int, prefix string, patternPieces, textPieces []string) (questions [][]string) {
	random := rand.New(rand.NewPCG(seed, uint64(count)))
	for range count {
		question := []string{"en", prefix + joined(random, patternPieces, 6), ""}
		for range 40 {
			question = append(question, joined(random, textPieces, 4))
		}
		questions = append(questions, question)
	}
	return questions
}

const seed = 1

func classQuestions() (questions [][]string) {
	samples := strings.Split("azAZ09_ \t\n\r\v\f-!~^éÉßªǅ٣Ⅷ中αЖ\u00a0\u0085\u2028\u2003\u200d\u0301\x1c\x7f€😀ſKk", "")
	classes := strings.Fields(`. \d \D \s \S \w \W \h \H \v \V \R \pL \PL [[:alpha:]] [a-z&&[^b]] [^a-z&&[^b]] [^\W\d] [\p{L}&&[^\p{Lu}]]
		[a-f[0-9]] [^a[A]] []a] [^]a] [a-] [\--0] [\w-a] [\x41-\x{5A}] [\u00e0-\u00ff] é \0101 \011 \cI \e \uD83D\uDE00 \Qa\E [\Qa-z\E] [à-ÿ] [^é] z`)
	for _, name := range strings.Fields(`Lower Upper ASCII Alpha Digit Alnum Punct Graph Print Blank Cntrl XDigit Space L Lu Ll LC LD L1 all N Nd P Sc
		IsL IsLu IsLatin IsGreek IsHan sc=Cyrillic script=latin gc=Nd IsAlphabetic IsLetter IsDigit IsLowercase IsUppercase IsWhite_Space
		IsPunctuation IsAlnum IsHex_Digit IsIdeographic IsControl IsWord IsLower javaLowerCase javaUpperCase javaWhitespace javaLetter
		javaLetterOrDigit javaDigit javaSpaceChar`) {
		classes = append(classes, `\p{`+name+`}`)
	}
	for _, class := range classes {
		for _, flags := range []string{"", "(?i)", "(?iu)", "(?U)", "(?Ui)", "(?s)", "(?d)"} {
			questions = append(questions, append([]string{"en", "^" + flags + class}, samples...))
		}
	}
	return questions
}

func numberQuestions() (questions [][]string) {
	numbers := strings.Fields("1 -1 +1 1.5 1,5 .5 ,5 1. 1,000.5 1.000,5 1,,0 1E3 1e3 1.5E3 1.55E-3 1,55e3 1E+3 1×3 1^3 1Е3 1٫5 1٬000 ٣ -٣ - . E3 1.2.3 x")
	languages := strings.Fields(`af am amh an ar ast az be bg bm bs ca cs da de el em en eo es et fa fi fr ga gj gl he hi hr ht hu id is it ja jv ka
		kn ko lt lu lv ml mn mr ne nl no pa pl pt ro ru sk sl sv ta te th tlh tr tt uk ur uz vi`)
	for _, language := range languages {
		questions = append(questions, append([]string{language, "{double}"}, numbers...))
	}
	for name := range expressions.Builtin(cucumber.NumbersOf("en")) {
		questions = append(questions, append([]string{"en", "{" + name + "}", "a\u00a0b", `"a\"b"`, `'a'`, `"a'`, "a\nb"}, numbers...))
	}
	return questions
}

func writtenQuestions() [][]string {
	return [][]string{
		{"en", "^foo", "foo", "foo bar"},
		{"en", "foo$", "foo", "a foo"},
		{"en", "/a(b)?/", "a", "ab", "/a/"},
		{"en", "/", "/"},
		{"en", `^(?<n>\w+) and \k<n>$`, "a and a", "a and b"},
		{"en", `^(?i)(a)\1\11?$`, "aA", "aAa1", "aAa"},
		{"en", `^(?<n>a)(?<n>b)$`}, {"en", `^(?<1>a)$`}, {"en", `^\k<n>$`}, {"en", `^\kn`}, {"en", `^(?P<n>a)$`}, {"en", `^(?#a)$`},
		{"en", `^I have {int}$`}, {"en", `^a{2,1}`}, {"en", `^a{,1}`}, {"en", `^[z-a]`}, {"en", `^[&&]`}, {"en", `^\xZZ`}, {"en", `^\08`}, {"en", `^\y`}, {"en", `^\c`},
		{"en", `^(?x) a \  b # note`, "a b", "ab"},
		{"en", `^a{1001}$`, strings.Repeat("a", 1001), "a"},
		{"en", `^(\w+\s?)+ exists$`, "one two three four five six seven eight nine ten eleven twelve!", "one exists"},
		{"en", `^\Q(a)\E$`, "a"}, {"en", `^\Q)\E$`},
		{"en", `^\uD83D\u0041?`, "A"},
	}
}

func TestAgreesWithCucumber(t *testing.T) {
	questions := append(append(classQuestions(), numberQuestions()...), writtenQuestions()...)
	questions = append(questions, generated(6000, "",
		strings.Split(`a,b,a, , ,/,(,),(a),(s),{,},{int},{word},{string},{},{float},\,\/,\(,\{,\ ,.,$,"`+",\u00a0", ","),
		strings.Split(`a|a|b| | |s|1|-1|.|,|E|"a"|'|"|/|(|)|{`, "|"))...)
	questions = append(questions, generated(12000, "^", strings.Fields(`a a b A . ( ) (a) (a|b) (?: (?:a|) (?=a) (?!b) (?<=a) (?<!a) (?>a+) (?i) (?i:a) (?-i) (?m) (?s) (?d) (?x)
		| * + ? *? ++ ?+ {2} {1,} {0,2} { } [ab] [^a] [ ] - && ^ $ \b \B \A \z \Z \G \R \1 \2 \w \s \n \. \Q \E \`),
		[]string{"a", "a", "a", "b", "A", " ", "\n", "\r", ".", "]", "-"})...)
	matched, unsupported := 0, 0
	for i, want := range testkit.AskJava(t, "testdata/Oracle.java", questions) {
		q := questions[i]
		switch got := answer(t, q[0], q[1], q[2:]); {
		case got == "unsupported":
			unsupported++
		case got != want && want != "crashes":
			t.Errorf("%s %q: %s", q[0], q[1], difference(q[2:], got, want))
		case strings.ContainsAny(got, "0123456789"):
			matched++
		}
	}
	if matched < len(questions)/5 || unsupported > len(questions)/500 {
		t.Errorf("of %d patterns, %d match something and %d are unsupported", len(questions), matched, unsupported)
	}
}

func difference(texts []string, got, want string) string {
	if len(got) != len(texts) || len(want) != len(texts) {
		return "got " + got + ", want " + want
	}
	var differing []string
	for i, text := range texts {
		if got[i] != want[i] {
			differing = append(differing, strconv.Quote(text)+" wants "+want[i:i+1])
		}
	}
	return strings.Join(differing, ", ")
}
