package main

import (
	"fmt"
	"math/rand/v2"
)

// These jobs are written for each tool. Why3 and Dafny have state built in, while dm4f reads a monad for it.

const (
	dmState   = "open State\n"
	why3State = "use int.Int\nval ref s : int\n"
)

func raceRows() []row {
	return []row{
		{"race/sequence", tenfold(200), raceSequence},
		{"race/proved", tenfold(100), func(n int, random *rand.Rand) job { return raceConditionals(n, random, 0) }},
		{"race/refuted", tenfold(100), func(n int, random *rand.Rand) job { return raceConditionals(n, random, 1) }},
		{"race/recursion", tenfold(10), raceRecursion},
		{"race/search", tenfold(5), raceSearch},
		{"race/products", tenfold(10), raceProducts},
	}
}

// A texts is one program for each tool.
type texts struct{ dm, why3, dafny, smt string }

func (t *texts) add(more texts, args ...any) {
	expand := func(format string) string {
		if format == "" {
			return ""
		}
		return fmt.Sprintf(format, args...)
	}
	t.dm, t.why3, t.dafny, t.smt = t.dm+expand(more.dm), t.why3+expand(more.why3), t.dafny+expand(more.dafny), t.smt+expand(more.smt)
}

func (t texts) beside(j job) job {
	return j.with("job.mlw", t.why3).with("job.dfy", t.dafny).with("job.smt2", t.smt)
}

// stateful wraps steps in a function that promises to raise the state by the gain. Why3 gets its mode for compact conditions.
func stateful(steps texts, gain int) texts {
	return texts{
		dm:    fmt.Sprintf("%slet f (_:unit) : STATE int unit (ensures fun old (_, s) -> s >= old + %d) =\n%s  ()\n", dmState, gain, steps.dm),
		why3:  fmt.Sprintf("%slet f () ensures { s >= old s + %d } = [@vc:sp] (\n%s  ())\n", why3State, gain, steps.why3),
		dafny: fmt.Sprintf("method F(start:int) returns (s:int) ensures s >= start + %d {\n  s := start;\n%s}\n", gain, steps.dafny),
	}
}

func raceSequence(n int, random *rand.Rand) job {
	var steps texts
	gain := 0
	for range n {
		k := digit(random)
		steps.add(texts{dm: "  put (get () + %d);\n", why3: "  s <- s + %d;\n", dafny: "  s := s + %d;\n"}, k)
		gain += k
	}
	t := stateful(steps, gain)
	return t.beside(checking(t.dm))
}

// raceConditionals promises the least that its conditionals add, and the excess on top.
func raceConditionals(n int, random *rand.Rand, excess int) job {
	var steps texts
	gain := excess
	for range n {
		less := digit(random)
		steps.add(texts{
			dm:    "  (if get () > %d then put (get () + %d) else put (get () + %d));\n",
			why3:  "  (if s > %d then s <- s + %d else s <- s + %d);\n",
			dafny: "  if s > %d { s := s + %d; } else { s := s + %d; }\n",
		}, random.IntN(5*n), less, less+digit(random))
		gain += less
	}
	t := stateful(steps, gain)
	if excess > 0 {
		return t.beside(refuting(t.dm))
	}
	return t.beside(checking(t.dm))
}

func raceRecursion(n int, random *rand.Rand) job {
	t := texts{dmState, why3State + "use list.List\n", "datatype List = Nil | Cons(hd:int, tl:List)\n",
		"(declare-datatypes ((L 0)) (((nil) (more (hd Int) (tl L)))))\n(declare-fun total (L) Int)\n(declare-const l L)\n(declare-const s Int)\n(declare-const after Int)\n"}
	for i := range n {
		t.add(texts{
			dm: `let rec total%[1]d (l:list int) : int = match l with | [] -> 0 | x :: rest -> %[2]d * x + total%[1]d rest
let rec add%[1]d (l:list int) : STATE int unit (ensures fun old (_, s) -> s = old + total%[1]d l) =
  match l with | [] -> () | x :: rest -> put (get () + %[2]d * x); add%[1]d rest
`,
			why3: `function total%[1]d (l:list int) : int = match l with Nil -> 0 | Cons x rest -> %[2]d * x + total%[1]d rest end
let rec add%[1]d (l:list int) variant { l } ensures { s = old s + total%[1]d l } =
  match l with Nil -> () | Cons x rest -> s <- s + %[2]d * x; add%[1]d rest end
`,
			dafny: `function Total%[1]d(l:List) : int { match l case Nil => 0 case Cons(x, rest) => %[2]d * x + Total%[1]d(rest) }
method Add%[1]d(l:List, start:int) returns (s:int) ensures s == start + Total%[1]d(l) {
  match l case Nil => s := start; case Cons(x, rest) => s := Add%[1]d(rest, start + %[2]d * x);
}
`,
			smt: `(push) ; %[1]d
(assert (= (total l) (ite (= l nil) 0 (+ (* %[2]d (hd l)) (total (tl l))))))
(assert (= after (ite (= l nil) s (+ s (* %[2]d (hd l)) (total (tl l))))))
(assert (distinct after (+ s (total l))))
(check-sat)
(pop)
`,
		}, i, 1+digit(random))
	}
	return t.beside(checking(t.dm))
}

func raceSearch(n int, random *rand.Rand) job {
	t := texts{dm: dmState, why3: "use int.Int\nuse int.EuclideanDivision\nuse array.Array\n", smt: `(declare-const a (Array Int Int))
(declare-const key Int) (declare-const lo Int) (declare-const hi Int) (declare-const inner Int)
(define-fun sorted ((lo Int) (hi Int)) Bool (and (<= 0 lo hi)
  (forall ((i Int) (j Int)) (=> (and (<= lo i j) (< j hi)) (<= (select a i) (select a j))))))
(define-fun found ((v Int) (lo Int) (hi Int) (r Int)) Bool (ite (>= r 0) (and (<= lo r) (< r hi) (= (select a r) v))
  (forall ((i Int)) (=> (and (<= lo i) (< i hi)) (distinct (select a i) v)))))
(define-fun call ((v Int) (l Int) (h Int)) Bool (and (sorted l h) (< (- h l) (- hi lo)) (=> (found v l h inner) (found v lo hi inner))))
`}
	for i := range n {
		t.add(texts{
			dm: `let rec find%[1]d (key lo hi:int) : STATE (Map.t int int) int
  (requires fun a -> 0 <= lo /\ lo <= hi /\ (forall (i j:int). lo <= i /\ i <= j /\ j < hi ==> Map.sel a i <= Map.sel a j))
  (ensures fun a (r, after) -> after == a /\ (if r >= 0 then lo <= r /\ r < hi /\ Map.sel a r = key + %[2]d
    else (forall (i:int). lo <= i /\ i < hi ==> Map.sel a i <> key + %[2]d)))
  (decreases hi - lo) =
  if lo = hi then -1 else let mid = lo + (hi - lo) / 2 in let x = Map.sel (get ()) mid in
  if x = key + %[2]d then mid else if x < key + %[2]d then find%[1]d key (mid + 1) hi else find%[1]d key lo mid
`,
			why3: `let rec find%[1]d (a:array int) (key lo hi:int) : int variant { hi - lo }
  requires { 0 <= lo <= hi <= length a /\ forall i j. lo <= i <= j < hi -> a[i] <= a[j] }
  ensures { if result >= 0 then lo <= result < hi /\ a[result] = key + %[2]d else forall i. lo <= i < hi -> a[i] <> key + %[2]d } =
  if lo = hi then -1 else let mid = lo + div (hi - lo) 2 in let x = a[mid] in
  if x = key + %[2]d then mid else if x < key + %[2]d then find%[1]d a key (mid + 1) hi else find%[1]d a key lo mid
`,
			dafny: `method Find%[1]d(a:array<int>, key:int, lo:int, hi:int) returns (r:int) decreases hi - lo
  requires 0 <= lo <= hi <= a.Length && forall i, j :: lo <= i <= j < hi ==> a[i] <= a[j]
  ensures if r >= 0 then lo <= r < hi && a[r] == key + %[2]d else forall i :: lo <= i < hi ==> a[i] != key + %[2]d {
  if lo == hi { return -1; }
  var mid := lo + (hi - lo) / 2;
  if a[mid] == key + %[2]d { r := mid; } else if a[mid] < key + %[2]d { r := Find%[1]d(a, key, mid + 1, hi); } else { r := Find%[1]d(a, key, lo, mid); }
}
`,
			smt: `(push) ; %[1]d
(assert (sorted lo hi))
(assert (not (let ((v (+ key %[2]d)) (mid (+ lo (div (- hi lo) 2)))) (ite (= lo hi) (found v lo hi (- 1))
  (ite (= (select a mid) v) (found v lo hi mid) (ite (< (select a mid) v) (call v (+ mid 1) hi) (call v lo mid)))))))
(check-sat)
(pop)
`,
		}, i, random.IntN(10_000))
	}
	return t.beside(checking(t.dm))
}

// productTexts claims something non-linear, which the built-in prover leaves to the solver.
func productTexts() texts {
	return texts{
		dm:    "let product%[1]d (x y:pos) : r:int{r >= x + %[2]d} = x * (y + %[2]d)\n",
		why3:  "let product%[1]d (x y:int) requires { x > 0 /\\ y > 0 } ensures { result >= x + %[2]d } = x * (y + %[2]d)\n",
		dafny: "method Product%[1]d(x:int, y:int) returns (r:int) requires x > 0 && y > 0 ensures r >= x + %[2]d { r := x * (y + %[2]d); }\n",
		smt:   "(push) ; %[1]d\n(assert (and (> x 0) (> y 0) (< (* x (+ y %[2]d)) (+ x %[2]d))))\n(check-sat)\n(pop)\n",
	}
}

func product(i int, random *rand.Rand) string {
	return fmt.Sprintf(productTexts().dm, i, 10*i+digit(random))
}

func raceProducts(n int, random *rand.Rand) job {
	t := texts{why3: "use int.Int\n", smt: "(declare-const x Int)\n(declare-const y Int)\n"}
	for i := range n {
		t.add(productTexts(), i, 10*i+digit(random))
	}
	return t.beside(checking(t.dm))
}
