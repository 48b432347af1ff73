// Refinements, data, matches and Euclidean division, with no effect at all.
module Values

type shape = | Dot | Square : side:pos -> shape | Rect : w:pos -> h:pos -> shape
type span = { lo : int; len : nat }
type percent = n:int{0 <= n /\ n <= 100}

let perimeter (s:shape) : nat =
  match s with | Dot -> 0 | Square n -> 4 * n | Rect w h -> 2 * (w + h)

let clamp (n:int) : percent = if n < 0 then 0 else if n > 100 then 100 else n
let widen (s:span) (by:nat) : r:span{r.lo + r.len = s.lo + s.len + by} = { s with len = s.len + by }
let head (#a:Type) (l:list a{Cons? l}) : a = match l with | x :: _ -> x
let half (n:int) : Pure int (requires n % 2 = 0) (ensures fun r -> r + r = n) = n / 2

let euclid () : Lemma ((-7) / 2 = -4 /\ (-7) % 2 = 1 /\ 7 / (-2) = -3 /\ 7 % (-2) = 1) = ()
let unbounded () : Lemma (9223372036854775807 + 1 > 9223372036854775807) = ()
let sees_definitions (n:int) : Lemma (clamp (clamp n) = clamp n) = ()

// expect: refinement
let narrow (s:span) : span = { s with len = s.len - 1 }

// expect: match
let side (s:shape) : int = match s with | Square n -> n | Rect w _ -> w

// expect: refinement
let head_of_nothing () : int = head #int []

// expect: precondition
let odd () : int = half 7

// expect: division
let bad_spec (x y:int) : Lemma (x / y = x / y) = ()

let guarded_spec (x y:int) : Lemma (y <> 0 ==> x / y = x / y) = ()
