// Strings, which are sequences of bytes. `^` joins two.
module String

// The number of bytes.
assume val length : s:string -> nat

// The `len` bytes from position `start`.
assume val sub : s:string -> start:nat -> len:nat{start + len <= length s} -> string
