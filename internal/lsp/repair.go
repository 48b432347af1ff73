package lsp

import (
	"slices"
	"strings"

	"dm4f/internal/source"
	"dm4f/parser"
)

// isolate finds the declaration that holds the end of before.
// It gives the text as far as the end of that declaration, and the declaration's part of before.
func isolate(path, before, after string) (whole string, cut source.Span) {
	file := source.NewFile(path, before+after)
	tree, _ := parser.Parse(file)
	whole, cut = file.Text, source.Span{File: file, End: int32(len(before))}
	for _, decl := range tree.Decls {
		if at := decl.At(); at.Start < cut.End {
			whole, cut.Start = file.Text[:max(at.End, cut.End)], at.Start
		}
	}
	return whole, cut
}

// closers is the text that finishes a declaration which has been cut off after a name.
func closers(cut source.Span) string {
	// open holds, for each unfinished construct, the words that it still needs.
	var open [][]string
	for i, token := range parser.Tokens(source.NewFile("", cut.Text())) {
		word := token.Text()
		// A word that a construct waits for also ends those within it.
		for depth, needs := range slices.Backward(open) {
			if len(needs) > 0 && needs[0] == word {
				open = append(open[:depth], needs[1:])
				break
			}
			if len(needs) > 0 && needs[0] != "else" {
				break
			}
		}
		if needs := wordsAfter(word); word == "let" && (i == 0 || len(open) == 0) {
			open = append(open, []string{"="})
		} else if needs != nil {
			open = append(open, needs)
		}
	}
	var text strings.Builder
	for _, needs := range slices.Backward(open) {
		for _, word := range needs {
			text.WriteString(" " + word + filler(word))
		}
	}
	return text.String()
}

// wordsAfter lists the words that must follow one which opens a construct.
func wordsAfter(word string) []string {
	switch word {
	case "(":
		return []string{")"}
	case "[", "%[":
		return []string{"]"}
	case "{":
		return []string{"}"}
	case "begin":
		return []string{"end"}
	case "let":
		return []string{"=", "in"}
	case "if":
		return []string{"then", "else"}
	case "match":
		return []string{"with"}
	case "when":
		return []string{"->"}
	}
	return nil
}

// filler is what may follow a word at any type.
func filler(word string) string {
	switch word {
	case "=", "in", "then", "else", "->":
		return " admit ()"
	case "with":
		return " _ -> admit ()"
	}
	return ""
}
