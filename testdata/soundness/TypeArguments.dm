// A type argument that nobody writes is held to all that a written one is.
module TypeArguments
open St

let pick (#a:Type) (x:a) (f:unit -> a) : a = x
let no () : bool = false
let secret (n:int) : GTot bool = if (forall (k:int). k * k <> n) then true else false
let never () (n:int) : bool = false

let among_bools () : int = if pick true no then 1 else 1 / 0
let among_props () : Lemma (pick (forall (k:int). k + 0 = k) no) = ()
let among_ghosts () : GTot bool = let g = pick secret never in g 2

// A bool that stands for a proposition does not make the proposition a bool.
// expect: type "expected `bool`, but this is `prop`"
let steered () : int = let b = pick (forall (k:int). k * k >= 0) no in if b then 1 else 1 / 0

// expect: effect "GTot"
let steered_by_a_ghost () : int = let g = pick secret never in if g 2 then 1 else 2

// expect: type
let second (#a:Type) (l:list a) (x:a) (f:unit -> a) : a = x
let erased_argument (l:list prop) : int = let b = second l (secret 2) no in if b then 1 else 2

// A lift may need an eqtype.
let rd (h a:Type) = h * h -> M a
let ret (h a:Type) (x:a) : rd h a = fun _ -> x
let seq (h a b:Type) (m:rd h a) (f:a -> rd h b) : rd h b = fun s -> let x = m s in f x s
new_effect { RD (h:Type) : a:Type -> Effect with repr = rd h; return = ret h; bind = seq h }
let up (h:eqtype) (a:Type) (m:rd h a) : st (h * h) a =
  fun s -> let x = m s in if fst s = snd s then x, (snd s, fst s) else x, s
sub_effect RD (h:eqtype) ~> STATE (h * h) { lift = up h }
let one (#h:Type) () : RD h int = 1
let lifted () : STATE (int * int) int = one #int ()

// expect: type "not an eqtype"
let lifted_functions () : STATE ((int -> int) * (int -> int)) int = one #(int -> int) ()

// So may the datatype of a pattern or a field.
type twins (a:eqtype) = { left : a; right : a{left = right} }
let by_field t = t.left
let by_pattern t = match t with | { right = x } -> x
let at_int (t:twins int) : int = by_field t + by_pattern t

// expect: type "not an eqtype"
let field_at_functions () = by_field #(int -> int)

// expect: type "not an eqtype"
let pattern_at_functions () = by_pattern #(int -> int)
