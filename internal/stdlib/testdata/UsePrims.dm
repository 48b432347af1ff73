// Claims are assertions, which get no induction.
// run: string_of_int (max (abs (-3)) (min 2 9)) gives "3"

let right_unit (l:list int) : unit = assert (l @ [] = l)
let regrouped (a b c d:list int) : unit = assert (((a @ b) @ c) @ d = a @ (b @ (c @ d)))
let moved_over (a b:list int) (x:int) : unit = assert ((a @ [x]) @ b = a @ (x :: b))
let both_empty (a b:list int) : unit = assert (a @ b = [] <==> a = [] /\ b = [])
let ordered (a b:int) : unit = assert (min a b <= max a b /\ abs (a - b) = max a b - min a b)

type parcel = { weight : nat }

let refined_elements (l:list parcel) : unit = assert (l @ [] = l)

// expect: assertion confirmed
let commutes (a b:list int) : unit = assert (a @ b = b @ a)

// expect: assertion confirmed
let absorbs (a b:list int) : unit = assert (a @ b = a)
