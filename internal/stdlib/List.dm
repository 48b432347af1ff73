// Functions on lists.
module List

// The number of elements.
let rec length (#a:Type) (l:list a) : nat = match l with | [] -> 0 | _ :: rest -> 1 + length rest

// Lengths add up.
let rec append_length (#a:Type) (x y:list a)
  : Lemma (length (x @ y) = length x + length y) [SMTPat (length (x @ y))] =
  match x with | [] -> () | _ :: rest -> append_length rest y
