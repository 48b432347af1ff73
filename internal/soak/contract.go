package soak

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"dm4f/internal/value"
)

// An observation is what a definition gave at a point. It has no result if the run failed.
type observation struct {
	point  []string
	result value.Value
}

// A contract is the source of a definition whose specification was fitted to its observations.
type contract struct {
	text string
	// entry names what to run, at each of points, to see whether the specification holds.
	entry  string
	points [][]string
}

// draft is the definition with no specification but its guard.
func (d *definition) draft() string { return d.hoare(d.guardText(), "") }

func (d *definition) guardText() string {
	if d.guard == nil {
		return "True"
	}
	return d.guard.String()
}

// restatesItself reports whether a helper's postcondition is its own body, which leaves nothing out.
func (d *definition) restatesItself() bool { return d.guard != nil && d.seed%2 == 0 }

// fit writes the tightest specification of some kind that the observations allow. A flawed one is just past that.
func (d *definition) fit(seen []observation, flawed bool) contract {
	random := rand.New(rand.NewPCG(d.seed, 0))
	var good, bad []observation
	for _, o := range seen {
		if o.result != nil {
			good = append(good, o)
		} else {
			bad = append(bad, o)
		}
	}
	admitted := slices.Clip(good)
	if len(bad) > 0 && (len(good) == 0 || flawed && random.IntN(4) > 0) {
		i := random.IntN(len(bad))
		admitted, flawed = append(admitted, bad[i]), false
		bad = slices.Delete(bad, i, i+1)
	}
	pre := "~(" + d.anyOf(bad) + ")"
	switch {
	case d.guard != nil:
		pre = d.guardText()
	case d.extent == listed:
		pre = d.anyOf(admitted)
	}
	var c contract
	if pointwise := len(admitted) > len(good); pointwise || d.extent == unbounded || random.IntN(6) > 0 {
		c = d.inSomeForm(random, pre, d.claim(random, good, flawed, pointwise), len(good) > 0 && isPlain(good[0].result))
	} else {
		c = contract{entry: d.name(), text: d.wp(pre, d.byCases(random, good, flawed))}
	}
	c.points = each(admitted, func(o observation) []string { return o.point })
	return c
}

// at is the condition for the inputs to be a point.
func (d *definition) at(point []string) string {
	var tests []string
	for i, p := range d.all() {
		switch p.sort {
		case "unit":
		case "fn":
			tests = append(tests, fmt.Sprintf("%s 0 = (%s) 0", p.name, point[i]))
		default:
			tests = append(tests, fmt.Sprintf("%s == (%s)", p.name, point[i]))
		}
	}
	return "(" + strings.Join(tests, ` /\ `) + ")"
}

func (d *definition) anyOf(seen []observation) string {
	return cmp.Or(strings.Join(each(seen, func(o observation) string { return d.at(o.point) }), ` \/ `), "False")
}

// claim is a postcondition on r. One that is pointwise says nothing of other points.
func (d *definition) claim(random *rand.Rand, good []observation, flawed, pointwise bool) string {
	switch {
	case d.restatesItself() && len(d.inputs) > 0:
		return fmt.Sprintf("r == reify (%s <: STACK int) %s", d.body, names(d.inputs))
	case d.restatesItself():
		return "r == " + d.body.String()
	case len(good) == 0:
		return "True"
	}
	kind, flaw := random.IntN(4), random.IntN(len(good))
	results := each(good, func(o observation) value.Value { return o.result })
	switch summary := !pointwise && d.guard == nil; {
	case summary && kind == 0 && results[0].Kind() == value.IntKind:
		return bounds(results, flawed, flaw%2 == 0)
	case summary && kind == 1:
		options := each(results, func(v value.Value) string { return "r == (" + value.Show(v) + ")" })
		if missing := options[flaw]; flawed {
			options = slices.DeleteFunc(options, func(option string) bool { return option == missing })
		}
		return cmp.Or(strings.Join(options, ` \/ `), "False")
	}
	rows := make([]string, len(good))
	for i, o := range good {
		relation := "=="
		if flawed && i == flaw {
			relation = "=!="
		}
		rows[i] = fmt.Sprintf("(%s ==> r %s (%s))", d.at(o.point), relation, value.Show(o.result))
	}
	if flawed {
		return rows[flaw] // a true row that failed to verify would hide a false one that did
	}
	return strings.Join(rows, ` /\ `)
}

// byCases is a WP that names the outcome at each point. A flawed one leaves a point out, and so denies that it has any.
func (d *definition) byCases(random *rand.Rand, good []observation, flawed bool) string {
	rows := each(good, func(o observation) string { return fmt.Sprintf("(%s ==> p (%s))", d.at(o.point), value.Show(o.result)) })
	if flawed {
		rows[random.IntN(len(rows))] = "True"
	}
	return strings.Join(rows, ` /\ `)
}

// isPlain reports whether a value is made of numbers, booleans and tuples, over which a solver can quantify quickly.
func isPlain(v value.Value) bool {
	if d, ok := v.(*value.Datum); ok {
		return d.Con == nil && !slices.ContainsFunc(d.Fields, func(field value.Value) bool { return !isPlain(field) })
	}
	return v.Kind() == value.IntKind || v.Kind() == value.BoolKind
}

func bounds(results []value.Value, flawed, below bool) string {
	order := func(a, b value.Value) int { return value.BigInt(a).Cmp(value.BigInt(b)) }
	least, most := value.Show(slices.MinFunc(results, order)), value.Show(slices.MaxFunc(results, order))
	switch {
	case !flawed:
		return fmt.Sprintf(`(%s) <= r /\ r <= (%s)`, least, most)
	case below:
		return fmt.Sprintf("(%s) < r", least)
	}
	return fmt.Sprintf("r < (%s)", most)
}

// inSomeForm writes a precondition and a postcondition in one of the ways that the language has.
func (d *definition) inSomeForm(random *rand.Rand, pre, post string, plain bool) contract {
	c, inputs, result := contract{entry: d.name()}, names(d.inputs), d.body.sort.text
	switch form := random.IntN(6); {
	case form == 1 && plain:
		c.text = d.wp(pre, "(forall r. ("+post+") ==> p r)")
	case form == 2 && len(d.inputs) == 0:
		c.text = d.define(fmt.Sprintf("%s (u:unit{%s})", binders(d.params[:len(d.params)-1]), pre), fmt.Sprintf("r:%s{%s}", result, post))
	case form == 3:
		call := d.name() + " " + names(d.params)
		if len(d.inputs) > 0 {
			call = "reify (" + call + ") " + inputs
		}
		c.entry += "_lemma"
		c.text = d.hoare(pre, "") + fmt.Sprintf("let %s %s\n  : Lemma (requires %s) (ensures (let r = %s in %s)) = ()\n", c.entry, binders(d.all()), pre, call, post)
	default:
		c.text = d.hoare(pre, post)
	}
	return c
}

func (d *definition) wp(pre, rest string) string {
	label := "PURE"
	if len(d.inputs) > 0 {
		label = "STACK"
	}
	return d.define(binders(d.params), fmt.Sprintf(`%s %s (fun %s p -> (%s) /\ %s)`, label, d.body.sort.text, names(d.inputs), pre, rest))
}

// hoare is the definition with `requires` and `ensures`. With no postcondition, that of an effect is inferred.
func (d *definition) hoare(pre, post string) string {
	result, inputs := d.body.sort.text, names(d.inputs)
	if len(d.inputs) == 0 {
		return d.define(binders(d.params), fmt.Sprintf("Pure %s (requires %s) (ensures fun r -> %s)", result, pre, cmp.Or(post, "True")))
	}
	if post != "" {
		post = fmt.Sprintf(" (ensures fun %s r -> %s)", inputs, post)
	}
	return d.define(binders(d.params), fmt.Sprintf("STACK %s (requires fun %s -> %s)%s", result, inputs, pre, post))
}

func (d *definition) define(binders, computation string) string {
	return fmt.Sprintf("let %s %s\n  : %s =\n  %s\n", d.name(), binders, computation, d.body)
}
