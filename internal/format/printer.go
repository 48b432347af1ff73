package format

// A printer collects the items of one declaration at a time, and lays them out on its page.
type printer struct {
	page     page
	items    []item
	original *original // nil unless a file is being formatted

	// The gap before the next token.
	hasGap     bool
	gapIndex   int
	keepsBlank bool

	// inType is true in an annotation, which a bare `=` or `{` would end.
	inType bool
}

// endOfFile is the token after the last one.
const endOfFile = ""

// gap says what separates the last token from the next, and how far a new line there is indented.
func (p *printer) gap(s spacing, offset int) {
	p.hasGap, p.gapIndex = true, len(p.items)
	p.items = append(p.items, item{kind: gapItem, spacing: s, offset: offset})
}

func (p *printer) space() { p.gap(space, step) }

// paragraph is a gap at the margin, which keeps a blank line if the source has one there.
func (p *printer) paragraph(s spacing) {
	p.gap(s, 0)
	p.keepsBlank = true
}

// needGap makes sure that comments before the next token have somewhere to go.
func (p *printer) needGap() {
	if !p.hasGap && p.original != nil {
		p.gap(tight, step)
	}
}

func (p *printer) token(text string) { p.emit(text, false) }

// leader prints a token that starts a line when its group is broken, and a space.
// A comment that followed it at the end of a line stays at the end of that line.
func (p *printer) leader(text string) {
	p.emit(text, true)
	p.space()
}

func (p *printer) emit(text string, leads bool) {
	if p.needGap(); p.original != nil {
		p.items[p.gapIndex].trivia = p.original.advance(text, p.keepsBlank, leads)
	}
	p.items = append(p.items, item{kind: tokenItem, text: text})
	p.hasGap, p.keepsBlank = false, false
}

// word prints a token and a space.
func (p *printer) word(text string) {
	p.token(text)
	p.space()
}

// then prints a space and a token.
func (p *printer) then(text string) {
	p.space()
	p.token(text)
}

func (p *printer) open(a anchor) {
	p.needGap()
	p.items = append(p.items, item{kind: openItem, anchor: a})
}

func (p *printer) close() { p.items = append(p.items, item{kind: closeItem}) }

// fill prints part after a space, or on a new line if it does not fit.
func (p *printer) fill(offset int, part func()) {
	p.open(inFill)
	p.gap(line, offset)
	part()
	p.close()
}

// hug is a gap that breaks only if not even the first line of what follows fits.
func (p *printer) hug() { p.fill(step, func() {}) }

// bracket prints inside between two tokens that shield it from its surroundings.
func (p *printer) bracket(opening, closing string, inside func()) {
	inType := p.inType
	p.inType = false
	p.token(opening)
	inside()
	p.token(closing)
	p.inType = inType
}

// collection prints `[a; b]` or `{ a; b }`, or one element to a line. With packed, lines are filled.
func (p *printer) collection(opening, closing string, count int, packed bool, element func(i int)) {
	edge := soft
	if opening == "{" {
		edge = line
	}
	p.open(atLine)
	p.bracket(opening, closing, func() {
		for i := range count {
			if i > 0 {
				p.token(";")
			}
			switch {
			case i == 0:
				p.gap(edge, step)
				element(i)
			case packed:
				p.fill(step, func() { element(i) })
			default:
				p.gap(line, step)
				p.keepsBlank = true
				element(i)
			}
		}
		if count > 0 {
			p.gap(edge, 0)
		}
	})
	p.close()
}

func (p *printer) flush() {
	p.page.render(p.items)
	p.items = p.items[:0]
}

func (p *printer) finish() string {
	p.flush()
	return p.page.out.String()
}
