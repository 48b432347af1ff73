// Choices that an oracle makes: `CHOICE t`. The oracle is an input, so a proof holds for every choice,
// and a counterexample lists the choices that break it. A contract reads
// `(ensures fun _ (result, _) -> ...)`, and `reify e [3; 0; 1]` runs with those choices.
module Choice

// The choices still to come. After the last, each is zero.
type oracle = list int

// A computation uses up some of the oracle.
type choice (a:Type) = oracle -> M (a * oracle)

private let choice_return (a:Type) (x:a) : choice a = fun o -> x, o
private let choice_bind (a b:Type) (m:choice a) (f:a -> choice b) : choice b =
  fun o -> let x, o' = m o in f x o'
private let choice_next (_:unit) : choice int =
  fun o -> match o with | [] -> 0, [] | n :: rest -> n, rest

// The effect. Its one action is `any_int`.
new_effect {
  CHOICE : a:Type -> Effect
  with repr = choice; return = choice_return; bind = choice_bind; any_int = choice_next
}

// Any integer.
let any_int (_:unit) : CHOICE int = CHOICE?.any_int ()

// Either truth value: `false` for the choice zero.
let any_bool (_:unit) : CHOICE bool = any_int () <> 0

// Any integer from `lo` to `hi`, both included. A choice outside them gives the nearer.
let between (lo:int) (hi:int{lo <= hi}) : CHOICE (n:int{lo <= n /\ n <= hi}) =
  max lo (min hi (any_int ()))

// Any element, chosen by its position.
let one_of (#a:Type) (l:list a{Cons? l}) : CHOICE a = List.index l (between 0 (List.length l - 1))
