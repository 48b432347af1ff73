// run: concat ", " ["a"; repeat 2 "b"; at "xyz" 2] gives "a, bb, z"
open String

let lengths_add (a b:string) : unit = assert (length (a ^ b) = length a + length b)
let two_parts (s:string) (n:nat{n <= length s}) : unit = assert (take s n ^ drop s n = s)
let begins (a b:string) : unit = assert (starts_with a (a ^ b) /\ ends_with b (a ^ b))
let ruler (n:nat) : unit = assert (length (repeat n "--") = 2 * n)
let joined (a b:string) : unit = assert (concat "/" [a; b] = a ^ "/" ^ b)

// expect: refinement confirmed
let first_byte (s:string) : string = at s 0

// expect: assertion confirmed
let begins_with_the_end (a b:string) : unit = assert (starts_with b (a ^ b))
