package smt

// maxFoldedString bounds the literals that Concat makes, since doubling a string is exponential.
const maxFoldedString = 1 << 16

// Concat joins strings.
func (b *Builder) Concat(parts ...*Term) *Term {
	mustHaveSort(b.StringSort(), parts...)
	joined := b.Str("")
	for _, part := range parts {
		switch {
		case joined.Op == OpStr && joined.text == "":
			joined = part
		case part.Op == OpStr && part.text == "":
		case joined.Op == OpStr && part.Op == OpStr && len(joined.text)+len(part.text) <= maxFoldedString:
			joined = b.Str(joined.text + part.text)
		default:
			joined = b.node(OpConcat, b.StringSort(), joined, part)
		}
	}
	return joined
}

// StrLen counts a string's bytes.
func (b *Builder) StrLen(s *Term) *Term {
	mustHaveSort(b.StringSort(), s)
	if s.Op == OpStr {
		return b.Int64(int64(len(s.text)))
	}
	return b.node(OpStrLen, b.IntSort(), s)
}

// Substr is the bytes of s from start, at most length of them. It is empty if start is outside s.
func (b *Builder) Substr(s, start, length *Term) *Term {
	mustHaveSort(b.StringSort(), s)
	mustHaveSort(b.IntSort(), start, length)
	if s.Op != OpStr || start.Op != OpInt || length.Op != OpInt {
		return b.node(OpSubstr, s.Sort, s, start, length)
	}
	if start.number.sign() < 0 || length.number.sign() < 0 || start.number.cmp(small(int64(len(s.text)))) > 0 {
		return b.Str("")
	}
	rest := s.text[start.number.small:]
	if length.number.cmp(small(int64(len(rest)))) < 0 {
		rest = rest[:length.number.small]
	}
	return b.Str(rest)
}

// StringOfInt spells an integer in decimal, after "-" if it is negative.
func (b *Builder) StringOfInt(n *Term) *Term {
	mustHaveSort(b.IntSort(), n)
	if n.Op == OpInt {
		return b.Str(n.number.String())
	}
	return b.node(OpStringOfInt, b.StringSort(), n)
}
