// Scopes, modules and `val`.
module Names
module S = St

let qualified () : St.COUNTER int = S.COUNTER?.get ()
let library_needs_no_open (l:list int) : nat = List.length l
let shadowing (x:int) : bool = let x = x > 0 in x
let ordinary_words (by done mod return:int) : int = by + done + mod + return
let value_named_like_a_type (list:list int) (other:list int) : bool = list = other

// expect: name "did you mean `shadowing`?"
let misspelt = shadowng 1

// expect: name "`St.COUNTER`"
let not_opened () : COUNTER int = 1

// expect: name "there is no module `Nowhere`"
let no_module = Nowhere.x

// expect: name "write `let rec`"
let not_recursive (n:nat) : nat = if n = 0 then 0 else not_recursive (n - 1)

// expect: name "unknown name `y`"
let out_of_scope = (let y = 1 in y) + y

// expect: name "has no `let`"
val lonely : int -> int

val later : int -> int

// expect: name "binds nothing until its `let`"
let too_early = later 1

let later n = n

// expect: type
let broken = 1 + true

// One error is enough: these say nothing.
let uses_broken = broken + 1

// expect: type
let broken_body (n:int) : nat = "no"

// A written signature is still known.
let uses_signature : nat = broken_body 1

// expect: unsupported "F*'s `ref`"
let foreign (r:ref int) = r
