// Parts of records and tuples.
module Fields
open St

type sample = { y : bool; weight : int }
type odd = { _1 : string }

let qualified p : nat = p.Shapes.y
let of_a_constant : nat = Shapes.origin.Shapes.y
let unqualified p : bool = p.y

// expect: type
let other_record (s:sample) = s.Shapes.y

// expect: name
let not_there (s:sample) = s.Shapes.weight

let others_left_out (s:sample) : r:int{r = s.weight} = match s with | { weight = w; _ } -> w
let punned ({ y; _ }:sample) : bool = y

let parts (t:int * bool * nat) : r:nat{t._2 ==> r = t._3} = if t._2 then t._3 else abs t._1
let nested (t:(int * string) * int) : string = t._1._2
let field_first (o:odd) : string = o._1

// expect: type "such a part"
let too_far (t:int * int) = t._3

// expect: type "how many parts"
let any_tuple t = t._2

let dropped () : COUNTER unit (ensures fun n (_, m) -> m = n) = ignore (COUNTER?.get ()); ignore 1

// expect: division
let still_runs (n:int) : unit = ignore (1 / n)

// The names of a refused pattern raise no further errors.
// expect: unsupported "not a pattern"
let first, second = (1, 2)

let sum = first + second
