// One accepted and one rejected program for each form of term.
// run: sections gives (6, [2; 3], 7)
// run: piped gives 3
module Terms

let rec fold (#a #b:Type) (f:b -> a -> b) (z:b) (l:list a) : b =
  match l with | [] -> z | x :: r -> fold f (f z x) r
let rec map (f:'a -> 'b) = function | [] -> [] | x :: r -> f x :: map f r
let plus (a b:int) : int = a + b
let sections = fold (+) 0 [1; 2; 3], map ((+) 1) [1; 2], 3 `plus` 4
let piped = [1; 2] |> fold plus 0
let unapplied = map Some (map fst [(1, true)]), map not [true], map Some? [None #int]
let strings : string = "a" ^ string_of_int (0 - 1)
let no_else (b:bool) : unit = if b then ()
let ascribed = (1 <: nat) + (2 : pos)
let flat (t:int * bool * string) : int = let a, _, _ = t in a
let nested (t:(int & bool) & string) : int = fst (fst t)
let simultaneous (x:int) : bool =
  let x = true
  and y = x in
  x && y > 0
let bools_are_props (b:bool) : prop = b /\ (if b then True else b)
let bools_stay_bools (a:int) : bool =
  let b = if a > 9 then true else if a < 3 then a < 0 else false in
  b
let one_prop_is_enough (a:int) : prop =
  let p = if a > 9 then true else if a < 3 then False else false in
  p
let props_choose_in_specs (p:prop) : Lemma ((if p then 1 else 0) >= 0) = ()
let local_contract (n:nat) : nat =
  let twice (k:nat) : Pure nat (requires True) (ensures fun r -> r >= k) = 2 * k in
  twice n

// expect: type "expected `int`, but this is `string`"
let operand = 1 + "a"

// expect: type "expected `bool`, but this is `int`"
let condition = if 1 then 2 else 3

// expect: type
let arms (b:bool) = if b then 1 else "a"

// expect: type "without an `else`"
let missing_else (b:bool) : int = if b then 1

// expect: type "let _ ="
let dropped = 1; 2

// expect: type "one too many"
let too_many = plus 1 2 3

// expect: type "is an argument missing?"
let too_few : int = plus 1

// expect: type "not a function"
let not_a_function = 1 2

// expect: type "this is a function"
let unexpected_function : int = fun x -> x

// expect: type
let triple_is_flat (t:int * bool * string) : int = fst t

// expect: type
let mixed_list = [1; true]

// expect: type
let occurs = fun x -> x x

// expect: type "is a type"
let type_as_term = plus int 1

// expect: type "expected a type"
let term_as_type (x:1 + 1) = x

// expect: type "not an eqtype"
let compares_functions = plus = plus

// expect: type "not an eqtype"
let compares_sets (s:Set.t int) = s = s

// expect: type "declare it as `(#a:eqtype)`"
let compares_anything (x y:'a) : bool = x = y

// expect: type "cannot steer"
let prop_in_code (p:prop) : int = if p then 1 else 0

// expect: type
let prop_as_bool (p:prop) : bool = not p

let ghost (n:int) : GTot int = if (exists (k:int). k + k = n) then 1 else 0
let ghost_in_spec (n:int) : Lemma (ghost n >= 0) = ()
let ghost_as_lemma_argument (n:int) : unit = ghost_in_spec (ghost n)

// expect: effect "GTot"
let ghost_in_code (n:int) : int = ghost n

// expect: type
let ghost_passed_to_code = map ghost [1]
