package soak

import "strings"

// A sort is a type of the generated language, under a name of one word.
type sort struct {
	name, text string
	literals   []string
}

// Sorts are listed so that each kind is a prefix: those with `=`, those that can be printed, and those of any term.
const eqSorts, shownSorts, termSorts = 10, 13, 14

func sorts() []sort {
	return []sort{
		{"int", "int", []string{"0", "1", "2", "3", "(-1)", "(-2)", "5", "9223372036854775807"}},
		{"bool", "bool", []string{"true", "false"}},
		{"option", "(option int)", []string{"(None <: option int)", "(Some 1)"}},
		{"pair", "(int * bool)", []string{"(0, true)", "(2, false)"}},
		{"either", "(either int bool)", []string{"(Inl 1 <: either int bool)", "(Inr true <: either int bool)"}},
		{"shape", "shape", []string{"Dot", "(Line 1)", "(Box 2 true)"}},
		{"point", "point", []string{"({ px = 0; py = 1 })"}},
		{"list", "(list int)", []string{"([] <: list int)", "[1]", "[2; 0]"}},
		{"tree", "tree", []string{"Leaf", "(Node Leaf 1 Leaf)"}},
		{"string", "string", []string{`""`, `"a"`, `"1"`, `"b\\\"|"`, `"é"`}},
		{"map", "(Map.t int int)", []string{"(Map.const #int 0)"}},
		{"set", "(Set.t int)", []string{"(Set.empty #int)", "(Set.singleton 1)"}},
		{"seq", "(Seq.t int)", []string{"(Seq.create 1 2)", "(Seq.upd (Seq.create 2 1) 0 4)", "(Seq.empty #int)"}},
		{"fn", "(int -> int)", []string{"(fun (n:int) -> n + 1)", "(fun (n:int) -> 0 - n)"}},
		{"unit", "unit", []string{"()"}},
		{"prop", "prop", []string{"True", "False"}},
	}
}

// A trait is something that a rule brings into a program.
type trait uint8

const (
	risky     trait = 1 << iota // it may fail when it runs
	modular                     // it is checked for more inputs than reach it, or known by its contract alone
	hard                        // the prover may not settle it: recursion, quantifiers, strings or products
	effectful                   // it needs the file's effect
)

// A rule is one way to write a term. It is given as "SORT: TEMPLATE".
//
// In a template, «int x:bool» stands for an int in which $x is a bool, and $x for a fresh name.
// After « a mark says what the term may do: = be risky but pure, ! neither, ~ be effectful but safe, and + both.
// With no mark it may do what the whole may. T is the sort that is wanted, A is any sort, and Q any with `=`.
// Outside a hole, @T, @A and @Q are those sorts as types.
type rule struct {
	sort, template string
	traits         trait
}

func parseRules(traits trait, text string) (rules []rule) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		name, template, _ := strings.Cut(strings.TrimSpace(line), ": ")
		rules = append(rules, rule{name, template, traits})
	}
	return rules
}

func pureRules() (rules []rule) {
	for _, group := range []struct {
		traits trait
		text   string
	}{
		{0, controlRules}, {0, valueRules}, {0, logicRules}, {risky, riskyRules}, {hard, hardRules},
		{risky | hard, riskyHardRules}, {risky | modular, modularRules}, {risky | modular | hard, recursionRules},
	} {
		rules = append(rules, parseRules(group.traits, group.text)...)
	}
	return rules
}

const controlRules = `
T: if «bool» then «T» else «T»
T: if «int» < «int» then «T» else «T»
T: if «bool» then «T» else if «bool» then «T» else «T»
T: let $x = «A» in «T x:A»
T: let $x = «int» in «T x:int»
T: let $x = «int» in let $y = $x in let $x = $x + «int» in «T x:int y:int»
T: let $x, $y = «pair» in «T x:int y:bool»
T: «unit»; «T»
T: match «option» with | None -> «T» | Some $x -> «T x:int»
T: match «option» with | Some $x when «!bool x:int» -> «T x:int» | Some 1 | None -> «T» | Some $y -> «T y:int»
T: match «int» with | 0 | 2 -> «T» | $x when $x < «!int» -> «T x:int» | _ -> «T»
T: match «either» with | Inl $x -> «T x:int» | Inr true -> «T» | Inr false -> «T»
T: match «shape» with | Line $x | Box $x true -> «T x:int» | _ -> «T»
T: match «shape», «bool» with | Dot, true | Line 0, _ -> «T» | Box $x $y, false -> «T x:int y:bool» | _, $z -> «T z:bool»
T: match «list» with | [] -> «T» | [$x] -> «T x:int» | $x :: _ :: $y -> «T x:int y:list»
T: match «tree» with | Node Leaf $x $y | Node $y $x _ -> «T x:int y:tree» | Leaf -> «T»
T: match «point» with | { px = 0; py = $y } -> «T y:int» | { px = $x } -> «T x:int»
T: same «T»
T: choose #@T «bool» «T» «T»
T: fst (swap («A», «T»))
T: or_else #@T (if «bool» then Some «T» else None) «T»
T: Boxed?.content (Boxed «T»)
T: twice #@T (fun ($x:@T) -> «!T x:T») «T»
T: «A» |> (fun ($x:@A) -> «!T x:A»)
T: let $f ($x:@A) : @T = «!T x:A» in if «bool» then $f «A» else $f «A»`

const valueRules = `
int: «int» + «int»
int: «int» - «int»
int: «int» + «int» - «int»
int: 3 * «int»
int: «int» * (-2)
int: -«int»
int: «int» / 2
int: «int» / (-3)
int: «int» % 3
int: «int» % (-2)
int: (2 * «int» - 3) / 2
int: (4 * «int» - 1) % 2
int: abs «int» + 0
int: min «int» «int»
int: max «int» «int»
int: fst «pair»
int: «point».px - «point».py
int: «fn» «int»
int: at_pos (fun $x -> 6 / $x) «int»
int: Map.sel #int #int «map» «int»
int: Seq.length «seq» + 0
int: let $s = «seq» in let $i = «int» in if 0 <= $i && $i < Seq.length $s then Seq.index #int $s $i else «int»
bool: «int» < «int»
bool: «int» <= «int»
bool: «int» > «int»
bool: «int» >= «int»
bool: «int» = «int»
bool: «int» <> «int»
bool: 2 * «int» <= «int»
bool: «Q» = «Q»
bool: «bool» && «bool»
bool: «bool» || «bool»
bool: not «bool»
bool: snd «pair»
bool: Some? «option»
bool: Box? «shape»
bool: Cons? «list»
bool: occurs #@Q «Q» «Q» «Q»
bool: Set.mem «int» «set»
option: Some («int» + 0)
pair: («int» + 0, «bool»)
either: Inl «int» <: either int bool
either: Inr «bool» <: either int bool
shape: Line «int»
shape: Box «int» «bool»
point: { px = «int»; py = «int» }
point: { «point» with py = «int» }
list: «int» :: «list» <: list int
list: [«int»; «int»] <: list int
tree: Node «tree» «int» «tree»
map: Map.upd «map» «int» «int»
map: Map.upd (Map.upd «map» «int» «int») «int» «int»
map: Map.const #int #int «int»
set: Set.add #int «int» «set»
set: Set.remove #int «int» «set»
fn: fun ($x:int) -> «!int x:int» + 0
fn: compose #int #int #int «fn» «fn»
fn: max «int»
unit: if «bool» then «unit»`

const logicRules = `
prop: «bool» == true
prop: «int» <= «int» /\ «prop»
prop: «prop» \/ «bool»
prop: «bool» ==> «prop»
prop: «prop» <==> «bool»
prop: ~«prop»
prop: «Q» =!= «Q»
prop: if «bool» then «prop» else «prop»
prop: match «option» with | Some $x -> «prop x:int» | None -> «prop»
prop: forall ($x:bool). «prop x:bool»
prop: exists ($x:bool). «prop x:bool»`

const riskyRules = `
T: assert «=prop»; «T»
T: assert («=int» <> «=int»); «T»
T: match «option» with | Some $x -> «T x:int»
T: match «int» with | 0 | 1 -> «T» | $x when $x > «!int» -> «T x:int»
T: match «shape» with | Dot -> «T» | Line $x | Box $x false -> «T x:int»
T: let $x : nat = «int» in «T»
T: let $x : option pos = «option» in «T»
T: let $x : nat * bool = «pair» in «T»
T: in_order «=int» «=int»; «T»
int: 6 / «int»
int: 7 % «int»
int: share 12 «int»
int: before «int»
int: halve «int»
int: gap «int» «int» + 0
int: width ({ lo = «int»; hi = «int» }) + 0
int: 6 / («int» <: pos)
int: Some?.v «option»
int: Line?.len «shape»
int: List.hd #int «list»
int: Seq.index #int «seq» «int»
bool: let $x = «int» in $x <> «int» && 6 / $x > 1
bool: let $x = «int» in $x <= «int» || 6 % $x = 0
bool: Inr?.v «either»
tree: Node?.left «tree»
seq: Seq.upd #int «seq» «int» «int»
unit: assert «=prop»`

const hardRules = `
int: «int» * «int»
int: List.length «list» + 0
int: List.fold_left #int #int (fun ($x:int) ($y:int) -> «!int x:int y:int» + 0) 0 «list»
int: size «tree» + 0
int: triangle («int» % 3) + 0
int: String.length «string» + 0
int: let rec $f ($n:nat) : int = if $n = 0 then «!int» else $f ($n - 1) + «!int n:int» in $f («int» % 3)
int: let rec $f ($l:list int) : int = match $l with | [] -> 0 | $x :: $r -> «!int x:int» - $f $r in $f «list»
bool: even («int» % 3)
bool: List.mem #int «int» «list»
bool: Set.subset «set» «set»
list: «list» @ «list»
list: List.rev «list»
list: List.map #int #int «fn» «list»
list: List.filter (fun ($x:int) -> «!bool x:int») «list»
tree: mirror «tree»
string: «string» ^ «string»
string: string_of_int («int» % 12 - 1)
set: Set.union «set» «set»
set: Set.intersect «set» «set»
seq: Seq.append «seq» «seq»
int: Seq.index #int (Seq.append (Seq.create #int 1 «int») (Seq.upd #int (Seq.create 2 «int») 1 «int»)) («int» % 3)
seq: Seq.create #int («int» % 3) «int»
prop: forall ($x:small). «prop x:int»
prop: exists ($x:around). $x = «int» /\ «prop x:int»
prop: forall ($x:int). 0 <= $x /\ $x < 2 ==> «prop x:int»
prop: exists ($x:pos). $x <= «int»
prop: forall ($x:nat). $x > «int»
prop: (exists ($x:never). «prop») \/ «prop»
prop: «map» == «map»
prop: «set» =!= «set»
prop: «seq» == «seq»`

const riskyHardRules = `
int: «int» / «int»
int: List.index #int «list» «int»
int: let $l : list nat = «list» in or_else #int (List.nth $l 0) 0
string: String.sub «string» «int» 1
seq: Seq.slice «seq» «int» «int»
unit: assert (forall ($x:small). $x <> «=int»)
unit: assert (exists ($x:small). $x = «=int»)`

const modularRules = `
T: let $f ($x:never) : r:int{False} = $x in «T»
T: let $f ($x:small) : @T = «=T x:int» in $f «int»
int: let $f ($x:small) : nat = «=int x:int» in 6 / ($f «int» + 1)
int: let $f ($x:int) : Pure int (requires «!bool x:int») (ensures fun $r -> «!bool r:int x:int») = «=int x:int» in $f «int»
int: by_result (fun $x -> «=int x:int») «int»
int: by_result (fun $x -> abs $x + «!int») «int»
int: twice #int (share 6) «int»
int: let $f : int -> int = before in $f «int»
int: at_pos (fun ($x:int{$x > «!int»}) -> 6 / $x) «int»
unit: let $f ($x:small) : Lemma (requires «!bool x:int») (ensures «!prop x:int») = () in $f «=int»`

// recursionRules may run for ever, and then promise what no result could give.
const recursionRules = `
int: let rec $f ($n:int) : int = if $n <= 0 then 0 else $f ($n - «!int» % 3) in $f («int» % 4)
int: let rec $f ($n:int) : int = if $n = 0 then 0 else $f ($n - 1) in $f («int» % 4 - 1)
int: let rec $f ($n:nat) : Tot int (decreases $n) = if $n = 0 || «!bool» then 1 else $f (if «!bool» then $n - 1 else $n) in $f («int» % 3)
int: let rec $f ($a:nat) ($b:nat) : int = if $a = 0 then $b else if $b = 0 then $f ($a - «!int» % 2) 1 else $f $a ($b - 1) in $f («int» % 3) 1
int: let rec $f ($l:list int) : int = match $l with | [] -> 0 | $x :: $r -> $f (if «!bool x:int» then $r else $l) in $f «list»
unit: let rec $f ($n:small) : Lemma ($n <> «!int») = if $n > 0 then $f ($n - «!int» % 2) in $f («=int» % 3)`
