package builds

import (
	"slices"
	"strings"
)

// Script is a Gradle script, in Groovy or in Kotlin.
type Script struct {
	Path string
	// Exists is false for a script that has yet to be written.
	Exists bool

	text       string
	statements []statement
	variables  map[string][]string
}

// statement is a statement of a script, or a block.
type statement struct {
	// text has no comments. For a block, it is what stands before the brace.
	text string
	// within names the blocks around it, the outermost first. A block such as "a.b {" counts as two.
	within []string
	// open is the offset after a block's "{", or 0 for a statement that is no block.
	open int
	// end is the offset after the statement, or after the block's "}".
	end int
}

func isScript(file string) bool {
	return strings.HasSuffix(file, ".gradle") || strings.HasSuffix(file, ".gradle.kts")
}

// Kotlin reports whether the script is in the Kotlin DSL.
func (s *Script) Kotlin() bool {
	return strings.HasSuffix(s.Path, ".kts")
}

func (r *Repository) script(file string) *Script {
	if r.scripts[file] == nil {
		text, exists := r.text(file)
		script := &Script{Path: file, Exists: exists, text: text, statements: parseScript(text)}
		script.variables = variablesOf(script.statements)
		r.scripts[file] = script
	}
	return r.scripts[file]
}

// firstScript returns the first of the scripts that exists in either DSL, or nil. The stems have no extension.
func (r *Repository) firstScript(stems ...string) *Script {
	for _, stem := range stems {
		for _, file := range []string{stem + ".gradle", stem + ".gradle.kts"} {
			if slices.Contains(r.paths, file) {
				return r.script(file)
			}
		}
	}
	return nil
}

// missingScript returns a script that has yet to be written.
func missingScript(stem string, kotlin bool) *Script {
	if kotlin {
		return &Script{Path: stem + ".gradle.kts"}
	}
	return &Script{Path: stem + ".gradle"}
}

// names returns what the statements of a block lie within.
func (s statement) names() []string {
	if pattern(`^[\w.]+$`).MatchString(s.text) {
		return slices.Concat(s.within, strings.Split(s.text, "."))
	}
	return slices.Concat(s.within, []string{s.text})
}

// inside reports whether one of the blocks around the statement has one of the names.
func (s statement) inside(names ...string) bool {
	return slices.ContainsFunc(s.within, func(name string) bool { return slices.Contains(names, name) })
}

// spelledOut returns the statement after the names of its blocks: "java.toolchain.x = 1" for "x = 1".
func (s statement) spelledOut() string {
	return strings.Join(slices.Concat(s.within, []string{s.text}), ".")
}

// blocks returns the blocks that have exactly these names, the outermost first.
func (s *Script) blocks(names ...string) []statement {
	var found []statement
	for _, candidate := range s.statements {
		if candidate.open > 0 && slices.Equal(candidate.names(), names) {
			found = append(found, candidate)
		}
	}
	return found
}

// scriptParser splits a script into statements. It knows brackets, and nothing else of either language.
type scriptParser struct {
	code       string
	statements []statement
	// start is the offset of the statement that is being read.
	start int
	// blocks holds the index of each block that is open.
	blocks []int
}

func parseScript(text string) []statement {
	code, shape := blank(text)
	p := scriptParser{code: code}
	depth := 0 // Between parentheses, neither a brace nor a new line ends the statement.
	for at := range len(shape) {
		character := shape[at]
		switch {
		case character == '(' || character == '[':
			depth++
		case character == ')' || character == ']':
			depth = max(depth-1, 0)
		case depth > 0:
		case character == '{':
			p.openBlock(at)
		case character == '}':
			p.closeBlock(at)
		case character == ';' || (character == '\n' && !continues(shape[p.start:at])):
			p.endStatement(at)
		}
	}
	p.endStatement(len(code))
	return p.statements
}

// continues reports whether a statement that has got this far goes on in the next line.
func continues(soFar string) bool {
	soFar = strings.TrimSpace(soFar)
	return strings.HasSuffix(soFar, ",") || strings.HasSuffix(soFar, "=") || strings.HasSuffix(soFar, "+")
}

func (p *scriptParser) endStatement(at int) {
	text := p.code[p.start:at]
	end := p.start + len(strings.TrimRight(text, " \t\n"))
	p.start = at + 1
	if text = strings.TrimSpace(text); text == "" {
		return
	}
	var within []string
	if len(p.blocks) > 0 {
		within = p.statements[p.blocks[len(p.blocks)-1]].names()
	}
	p.statements = append(p.statements, statement{text: text, within: within, end: end})
}

// openBlock makes a block of the last statement, which may stand in the line before the brace.
func (p *scriptParser) openBlock(at int) {
	p.endStatement(at)
	last := len(p.statements) - 1
	if last < 0 || p.statements[last].open > 0 { // A closure that stands alone.
		p.statements = append(p.statements, statement{})
		last++
	}
	p.statements[last].open = at + 1
	p.statements[last].end = len(p.code)
	p.blocks = append(p.blocks, last)
}

func (p *scriptParser) closeBlock(at int) {
	p.endStatement(at)
	if len(p.blocks) == 0 {
		return
	}
	p.statements[p.blocks[len(p.blocks)-1]].end = at + 1
	p.blocks = p.blocks[:len(p.blocks)-1]
}

// blank returns text with spaces for its comments, and that again with underscores for its strings.
func blank(text string) (code, shape string) {
	const (
		comment     = `\A#!.*|//.*|/\*(?s:.*?)\*/`
		longString  = `"""(?s:.*?)"""|'''(?s:.*?)'''`
		shortString = `"(?:\\.|\$\{[^}\n]*\}|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`
	)
	withoutComments, withoutStrings := []byte(text), []byte(text)
	for _, found := range pattern(comment+"|"+longString+"|"+shortString).FindAllStringIndex(text, -1) {
		isString := text[found[0]] == '"' || text[found[0]] == '\''
		for at := found[0]; at < found[1]; at++ {
			if isString {
				withoutStrings[at] = '_'
			} else if text[at] != '\n' {
				withoutComments[at], withoutStrings[at] = ' ', ' '
			}
		}
	}
	return string(withoutComments), string(withoutStrings)
}
