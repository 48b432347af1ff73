// Strings, which are sequences of bytes. `^` joins two.
module String

// The number of bytes.
assume val length : s:string -> nat

// The `len` bytes from position `start`.
assume val sub : s:string -> start:nat -> len:nat{start + len <= length s} -> string

// The byte at a position, as a string of length one.
let at (s:string) (i:nat{i < length s}) : string = sub s i 1

// The first `n` bytes.
let take (s:string) (n:nat{n <= length s}) : string = sub s 0 n

// What follows the first `n` bytes.
let drop (s:string) (n:nat{n <= length s}) : string = sub s n (length s - n)

// Whether `s` begins with `prefix`.
let starts_with (prefix s:string) : bool =
  length prefix <= length s && take s (length prefix) = prefix

// Whether `s` ends with `suffix`.
let ends_with (suffix s:string) : bool =
  length suffix <= length s && drop s (length s - length suffix) = suffix

// The parts, with `separator` between each two.
let rec concat (separator:string) (parts:list string) : string =
  match parts with
  | [] -> ""
  | [last] -> last
  | part :: rest -> part ^ separator ^ concat separator rest

// `n` copies of `s`.
let rec repeat (n:nat) (s:string) : r:string{length r = n * length s} =
  if n = 0 then "" else s ^ repeat (n - 1) s
