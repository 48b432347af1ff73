package main

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"time"
)

// table runs a section's rows, and prints each as soon as it can. It fails if dm4f gave a wrong answer or none.
func (b *bench) table(s section) error {
	if b.List || len(s.rows) == 0 {
		for _, r := range s.rows {
			fmt.Println(r.name)
		}
		return nil
	}
	fmt.Printf("### %s\n\n", s.title)
	defer fmt.Println()
	if s.compared {
		return b.compare(s.rows)
	}
	return b.scale(s.rows)
}

func printCells(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func printHeader(cells ...string) {
	printCells(cells...)
	fmt.Println("|---" + strings.Repeat("|--:", len(cells)-1) + "|")
}

func showTime(d time.Duration) string {
	if d == 0 {
		return "-"
	}
	if d < 10*time.Millisecond {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.0f ms", d.Seconds()*1000)
}

func showMemory(m measurement) string {
	if m.peakBytes == 0 {
		return "-"
	}
	return fmt.Sprintf("%d MB", m.peakBytes>>20)
}

func showRatio[N time.Duration | int64](a, b N) string {
	if b == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1fx", float64(a)/float64(b))
}

func showResult(m measurement, err error) string {
	if err != nil {
		word, _, _ := strings.Cut(err.Error(), ":")
		return word
	}
	return showTime(m.wall)
}

// compare prints a line for each job, with the time of each tool.
func (b *bench) compare(rows []row) error {
	header := []string{"Job", "dm4f", "Memory"}
	for _, p := range peers(b.Limit) {
		header = append(header, p.name)
	}
	printHeader(append(header, "Lead")...)
	var wrong []error
	for _, r := range rows {
		for _, n := range r.sizes {
			if err := b.compareOne(r, n); err != nil {
				wrong = append(wrong, fmt.Errorf("%s at %d: %w", r.name, n, err))
			}
		}
	}
	return errors.Join(wrong...)
}

func (b *bench) compareOne(r row, n int) error {
	j, dir, err := b.lay(r, n)
	if err != nil {
		return err
	}
	ours, err := b.timeOurs(j, dir)
	name, lead := r.name, "-"
	if len(r.sizes) > 1 {
		name = fmt.Sprint(name, ", ", n)
	}
	cells, best := []string{name, showResult(ours, err), showMemory(ours)}, b.Limit+1
	for _, p := range peers(b.Limit) {
		theirs, missing := measurement{}, errAbsent
		if !b.NoPeers {
			theirs, missing = p.time(j, dir, b.Limit)
		}
		cells = append(cells, showResult(theirs, missing))
		switch {
		case err != nil || p.isFloor:
		case missing == nil && theirs.wall < best:
			best, lead = theirs.wall, showRatio(theirs.wall, ours.wall)
		case errors.Is(missing, errTimeout) && b.Limit < best:
			lead = "over " + showRatio(b.Limit, ours.wall)
		}
	}
	printCells(append(cells, lead)...)
	return err
}

// A growth is what a row cost at its two sizes.
type growth struct {
	row
	small, large measurement
}

func (g growth) factor() float64 { return float64(g.large.wall) / float64(g.small.wall) }

func (g growth) print() {
	printCells(g.name, fmt.Sprint(g.sizes[0], ", ", g.sizes[1]), showTime(g.small.wall), showTime(g.large.wall), showRatio(g.large.wall, g.small.wall),
		showTime(g.large.processor), showMemory(g.large), showRatio(g.large.peakBytes, g.small.peakBytes))
}

// scale prints a line for each row, with how its cost grows.
func (b *bench) scale(rows []row) error {
	printHeader("Job", "Sizes", "Small", "Large", "Growth", "CPU, large", "Memory, large", "Growth")
	var wrong []error
	var worst *growth
	for i, r := range rows {
		g, err := b.grow(r)
		if err != nil {
			printCells(r.name, showResult(measurement{}, err))
			wrong = append(wrong, fmt.Errorf("%s: %w", r.name, err))
		} else if worst == nil || g.factor() > worst.factor() {
			worst = &g
		}
		folds := b.Worst && isShape(r) && i+1 < len(rows) && path.Dir(rows[i+1].name) == path.Dir(r.name)
		if worst != nil && !folds {
			worst.print()
			worst = nil
		}
	}
	return errors.Join(wrong...)
}

func (b *bench) grow(r row) (growth, error) {
	timeAt := func(n int) (measurement, error) {
		j, dir, err := b.lay(r, n)
		if err != nil {
			return measurement{}, err
		}
		return b.timeOurs(j, dir)
	}
	small, err := timeAt(r.sizes[0])
	if err != nil {
		return growth{}, err
	}
	large, err := timeAt(r.sizes[1])
	return growth{r, small, large}, err
}
